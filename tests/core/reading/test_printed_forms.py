import re

import pytest

from bot.core.reading.collection import read_blocks
from bot.core.rules.checks import Base
from bot.core.rules.traits import read_traits
from bot.files import creature_files
from tests.core.reading.test_stat_blocks import blows, read, sheet_of

OSRIC = (
    "REED LURKER FREQUENCY Very Rare NO. ENCOUNTERED 1d3 SIZE Large (9ft) ALIGNMENT Neutral "
    "MOVE 60ft; 120ft swimming ARMOUR CLASS 6 [14] HIT DICE 4+1 MELEE ATTACKS {} "
    "SENSES Keen; Detect invisible 5% LAIR CHANCE 10% INTELLIGENCE Semi- (2-4) MORALE 65 "
    "LOOT Nil EXPERIENCE 75 +3/hp"
)
PATHFINDER = (
    "Wisp CR 3 N Medium fey Init +1 AC 15, touch 12 hp 20 (4d6+6) Fort +2, Ref +5, Will +4 "
    "{} Speed 30 ft. Melee {}"
)


@pytest.mark.parametrize(
    ("attacks", "dice"),
    [
        ("3 (1d3/1d3/1d8)", ["1d3", "1d3", "1d8"]),
        ("1 bite (1d8) plus 2 claws (1d6)", ["1d8", "1d6", "1d6"]),
        ("1d4+1/1d4+1", ["1d4+1", "1d4+1"]),
        ("2 claws (1d4 slashing) and 1 bite (2d6)", ["1d4", "1d4", "2d6"]),
    ],
)
def test_an_osric_table_has_no_colons(attacks, dice):
    reading = read(OSRIC.format(attacks), Base.CLASSIC)
    sheet = reading.recruit.sheet
    assert reading.recruit.name == "REED LURKER"
    assert (sheet.size, sheet.ac, sheet.level, sheet.speed) == ("large", 14, 4, 20)
    assert [each.split()[1] for each in blows(OSRIC.format(attacks), Base.CLASSIC)] == dice
    assert ["morale" in each for each in reading.warnings] == [True]


@pytest.mark.parametrize(("hit_dice", "bonus"), [(1, 1), (10, 10), (18, 15)])
def test_swords_and_wizardry_adds_the_hit_dice_to_hit(hit_dice, bonus):
    line = f"Mud Eel: HD {hit_dice}; AC 7[12]; Atk bite (1d6); Move 9; Save 12; CL/XP 4/120"
    assert sheet_of(line, Base.CLASSIC).attack == bonus


def test_a_classed_foe_keeps_level_magic_weapons_and_backstab():
    line = (
        "Fence (Thf4): HP 12; AC 7[12]; Atk kick (1d2) and +1 dagger (1d4+1) or +2 sling (1d4+2); "
        "Move 12; Save 12; CL/XP 4/120; Special: backstab (x3). Equipment: rope"
    )
    sheet = sheet_of(line, Base.CLASSIC)
    assert (sheet.level, sheet.traits) == (4, read_traits("backstab x3"))
    weapons = [(each.bonus, each.materials) for each in sheet.weapons]
    assert weapons == [(0, ()), (1, ("magic",)), (2, ("magic",))]


def test_extra_damage_and_a_defence_are_not_more_blows():
    table = (
        "Kiln Armor Class: 16 Hit Dice: 5 No. of Attacks: 1 fist + steam, defensive spray "
        "Damage: 2d6 fist + 1d4 steam, 1d8 spray Movement: 20'"
    )
    assert blows(table, Base.CLASSIC) == ["+5 2d6+1d4"]


def test_hero_lab_lists_reductions_under_one_label():
    sheet = sheet_of(PATHFINDER.format("DR 10/good, 10/silver; SR 12", "bite +3 (1d4)"))
    assert sheet.traits == read_traits("DR 10/good, DR 10/silver")


def test_a_times_sign_from_a_symbol_font():
    sheet = sheet_of(PATHFINDER.format("", "maul +3 (1d8/\uf0d73)"))
    assert sheet.weapons[0].critical.multiplier == 3


@pytest.mark.parametrize(
    ("attack", "touch"),
    [
        ("shock +3 touch (1d6)", True),
        ("incorporeal touch +3 (1d6)", True),
        ("claw +3 incorporeal (1d6)", True),
        ("claw +3 (1d6)", False),
    ],
)
def test_touch_attacks(attack, touch):
    assert sheet_of(PATHFINDER.format("", attack)).weapons[0].touch_attack is touch


def test_resistance_to_nonmagical_attacks():
    reading = read(
        "Barrow Guard Medium undead Armor Class 14 Hit Points 30 (4d8+12) Speed 30 ft. "
        "STR DEX CON INT WIS CHA 14 (+2) 10 (+0) 16 (+3) 9 (-1) 10 (+0) 8 (-1) "
        "Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks "
        "that aren't silvered Challenge 2 Actions "
        "Axe. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 6 (1d8+2) slashing damage.",
        Base.FIFTH,
    )
    traits = "resist slashing and piercing and bludgeoning except magic or silver, resist cold"
    assert (reading.recruit.sheet.traits, reading.warnings) == (read_traits(traits), ())


def test_a_file_of_osric_tables_with_prose_between():
    table = re.sub(r" (?=[A-Z]{4,} )(?<!NO. )(?<!HIT )(?<!MELEE )", "\n", OSRIC.format("1d6"))
    table = table.replace("ARMOUR\n", "ARMOUR ").replace("LAIR\n", "LAIR ")
    table = table.replace("REED\n", "REED ").replace(" NO.", "\nNO.").replace(" HIT", "\nHIT")
    text = f"{table}\nIts nest has AC 12 and HP 20.\n{table.replace('REED', 'SILT')}"
    names = [each.recruit.name for each in read_blocks(text, Base.CLASSIC)]
    assert names == ["REED LURKER", "SILT LURKER"]


@pytest.mark.parametrize(
    "attack",
    [
        "longbow (1d6+1) x2",
        "1 longbow (1d6+1) x2",
        "1 × longbow (1d6+1) ×2",
        "2 longbow (1d6+1) x2",
        "longbow (1d6+1) (x2)",
        "longbow 1d6+1 x2",
    ],
)
def test_a_count_after_the_damage_is_the_number_of_shots(attack):
    shots = blows(f"Archer: AC 5, HD 1, Att {attack}", Base.CLASSIC)
    assert [each.split()[1] for each in shots] == ["1d6+1", "1d6+1"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Gnoll: AC 5\nOrc: HD 1", ["Gnoll", "Orc"]),
        ("Gnoll HD 2\nThey hunt at night.\nOrc AC 6\nRat: hp 1", ["Gnoll", "Orc", "Rat"]),
        ("Gnoll: AC 5\nHD 2", ["Gnoll"]),
        ("Gnoll: AC 5,\nLeader HD 2", ["Gnoll"]),
    ],
)
def test_a_line_with_its_own_name_is_another_creature(text, names):
    assert [each.recruit.name for each in read_blocks(text, Base.CLASSIC)] == names


@pytest.mark.parametrize(
    "text",
    [
        "\x1b[1;31mRed Orc\x1b[0m: AC \x1b[32m6\x1b(B\x1b[m, HD 1, hp \x1b[32m7\x1b[0m",
        "Name,HP\n\x1b[1;31mRed Orc\x1b[0m,\x1b[32m7\x1b[0m",
    ],
)
def test_a_terminals_colour_codes_are_dropped(text):
    (orc,) = creature_files.read_text(text, Base.CLASSIC, for_fight=True).recruits
    assert (orc.name, orc.sheet.max_hp) == ("Red Orc", 7)
    assert read("\x1b[1;31mRed Orc\x1b[0m").recruit.name == "Red Orc"
    assert read("\x1b[1;31mRed Orc\x1b[0m: AC 6", Base.CLASSIC).recruit.name == "Red Orc"
