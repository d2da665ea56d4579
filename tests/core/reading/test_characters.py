"""Characters as people write them."""

import pytest

from bot.core.errors import Refusal
from bot.core.reading.collection import read_blocks
from bot.core.reading.statline import read_recruit
from bot.core.rules.checks import Base
from bot.files import rosters


def read(text, base=Base.CLASSIC, **options):
    return read_recruit(text, base, options, None)


@pytest.mark.parametrize(
    ("text", "name", "character_class", "level"),
    [
        ("Dwarf Fighter 5", "Dwarf Fighter 5", "fighter", 5),
        ("Evil Cleric 3: AC 4, hp 12", "Evil Cleric 3", "cleric", 3),
        ("Pell, a 6th-level thief", "Pell", "thief", 6),
        ("Pell the thief, level 6, 18 hp", "Pell", "thief", 6),
        ("Pell, thief: AC 7, hp 3", "Pell", "thief", 1),
        ("Guard (Ftr3): AC 4, hp 15", "Guard", "fighter", 3),
        ("Osric, F5: AC 3, HD 5", "Osric", "fighter", 5),
        ("Osric\nHuman Fighter, Level 5\nAC 3\nHP 30", "Osric", "fighter", 5),
        ("Name: Ilse Race: Elf Class: Mage Level: 4 AC: 9", "Ilse", "magic-user", 4),
        ("Aelar, Fighter/Magic-User 4/3: AC 5, hp 20", "Aelar", "", 4),
        ("Roland, Paladin 5: AC 2, hp 30", "Roland", "paladin", 5),
        ("Thief", "Thief", "", 1),
        ("Anselm | Cleric 5 | AC 2 | 24 HP", "Anselm", "cleric", 5),
        ("Pike - Life Cleric 5 - AC 2", "Pike", "cleric", 5),
        ("Nix, Arcane Trickster Rogue 5", "Nix", "thief", 5),
        ("Osric lvl5 fighter ac3 hp30", "Osric", "fighter", 5),
        ("Osric Fighter 5 AC 3 hp 30", "Osric Fighter 5", "fighter", 5),
        ("Zoe\u0308, Tabaxi Rogue 5", "Zoë", "thief", 5),
        ("Goblin 2", "Goblin 2", "", 1),
        ("Elf 2", "Elf 2", "", 1),
        ("Magic User 2", "Magic User 2", "", 1),
        ("Goblin Mage 3", "Goblin Mage 3", "", 1),
        ("Thief 2: AC 7, hp 4", "Thief 2", "", 1),
        ("Guard (C3)", "Guard (C3)", "", 1),
        ("Elf 3: AC 5, HD 1+1", "Elf 3", "", 1),
        ("Dwarf: AC 4, hp 5", "Dwarf", "", 1),
    ],
)
def test_name_class_and_level(text, name, character_class, level):
    recruit = read(text).recruit
    sheet = recruit.sheet
    assert (recruit.name, sheet.character_class, sheet.level) == (name, character_class, level)


@pytest.mark.parametrize("text", ["Aelar, Fighter 2/Thief 3", "Roland, Paladin 5"])
def test_it_says_when_it_can_fill_in_nothing(text):
    assert "nothing is filled in" in " ".join(read(text).warnings)


@pytest.mark.parametrize("text", ["Thief", "Thief 2", "Pell, thief", "Pell, Thief 1"])
def test_the_level_may_be_an_option(text):
    assert read(text, level=6).recruit.sheet.base_attack == 2


@pytest.mark.parametrize(
    "pasted",
    [
        "Osric – 5th level Fighter – AC 3 [16] – 22/30 HP – Str 16 – Mace – Sling – "
        "2 healing potions",
        "Osric - Fighter 5 - AC - 3 - HP - 22/30 - STR - 16 - mace - sling - 2 potions of CLW",
        "Osric | Fighter 5 | AC 3 | 22/30 HP | STR 16 +2 | mace, sling | Potions: healing x2",
        "Osric, F5, AC 3, hp 22/30, S16 I7 W9 D10 C14 Ch8, mace, sling & 20 stones, "
        "2 healing potions",
        "Name: Osric\nClass: Fighter\nLevel: 5\nStrength: 16\nArmor Class: 3\n"
        "Hit Point Maximum: 30\nCurrent Hit Points: 22\nWeapons:\n- Mace\n- Sling\n"
        "Equipment:\n- Potion of Healing (2)\n- 50' rope",
    ],
)
@pytest.mark.parametrize("line_break", ["\n", " "])
def test_one_character_in_several_hands(pasted, line_break):
    reading = read(pasted.replace("\n", line_break))
    recruit, sheet = reading.recruit, reading.recruit.sheet
    assert (recruit.name, sheet.level, recruit.hp, sheet.max_hp) == ("Osric", 5, 22, 30)
    assert (sheet.ac, sheet.strength, reading.warnings) == (16, 16, ())
    assert [each.name for each in sheet.weapons] == ["mace", "sling"]
    assert [(each.name, each.uses) for each in sheet.abilities] == [("potion of healing", 2)]


@pytest.mark.parametrize("figures", ["{} (1d6+2)", "{} 1d6+2 bludgeoning"])
def test_lines_that_discord_has_run_together(figures):
    arms = f"Quarterstaff {figures.format('+5')} Mace {figures.format('+4')}"
    sheet = read(f"Ilse, Wizard 5: AC 12, hp 16. Spells: web, haste {arms}", Base.D20).recruit.sheet
    assert [each.name for each in sheet.abilities] == ["web", "haste"]
    assert [each.name for each in sheet.weapons] == ["quarterstaff", "mace"]


@pytest.mark.parametrize("slots", ["4/4/3/2", "4/3/2"])
def test_a_d20_list_of_slots_may_begin_at_level_0(slots):
    pasted = f"Ilse, Wizard 5: AC 12, hp 16. Spells prepared ({slots}): sleep"
    assert read(pasted, Base.D20).recruit.sheet.slots == (4, 3, 2)


@pytest.mark.parametrize("unread", ["16/12/14/10/10/8", "DEX +4", "bow"])
def test_it_says_what_it_could_not_read(unread):
    extra = " and 20 arrows" if unread == "bow" else ""
    warnings = read(f"Osric, Fighter 5: AC 3, hp 44, mace, {unread}{extra}").warnings
    assert len(warnings) == 1 and unread in warnings[0]


def test_what_it_gives_wins():
    pasted = "Pell, Thief 5: AC 7, hp 9/15, THAC0 15, SV 11, backstab x3, climb 95%"
    recruit = read(pasted).recruit.with_numbers({"level": 9})
    sheet = recruit.sheet
    assert (recruit.hp, sheet.max_hp, sheet.base_attack, sheet.climb) == (9, 15, 4, 95)
    assert (sheet.save, sheet.death_save, sheet.traits[0].amount) == (11, None, 3)


@pytest.mark.parametrize(
    "figures", ["+7 (1d8+4)", "+7, 1d8+4", "+7 to hit, 1d8+4 slashing", "(+7, 1d8+4)"]
)
def test_a_modern_attack_bonus_is_whole_and_the_class_gives_the_second_attack(figures):
    pasted = f"Osric, Fighter 5: AC 18, hp 44, Str 16, longsword {figures}, javelin. Saves: Str +7"
    sheet = read(pasted, Base.FIFTH).recruit.sheet
    assert (sheet.attack, sheet.attacks, sheet.routines) == (7, 2, ())
    assert sheet.weapons[0].damage == "1d8+4" and not sheet.notes
    assert (sheet.strength_save, sheet.constitution_save) == (7, 3)
    assert [each.name for each in sheet.weapons] == ["long sword", "javelin"]


@pytest.mark.parametrize(
    "spells",
    [
        "Spells: sleep, knock (2nd) and fireball.",
        "Spells: 1) sleep 2) knock 3) fire ball.",
        "Memorized: 1st - sleep, 2nd - knock, 3rd - fireball -",
        "Spells: 1 - sleep, 2 - knock, 3 - fireball.",
        "Spells: 1st: sleep 2nd: knock 3rd: fireball",
        "\nSpells:\n- Sleep\nLevel 2: Knock\nLevel 3: Fireball\n",
        "Spells prepared: 1st—sleep; 2nd—knock; 3rd—fireball;",
    ],
)
def test_spells_take_slots_and_one_that_the_book_lacks_is_a_name(spells):
    sheet = read(f"Ilse, Magic-User 5: AC 9, hp 13. {spells} Weapons: dagger").recruit.sheet
    found = [(each.name, each.level, each.uses, each.needs_ruling) for each in sheet.abilities]
    assert found == [
        ("sleep", 1, None, False),
        ("knock", 2, None, True),
        ("fireball", 3, None, False),
    ]
    assert sheet.weapons[0].name == "dagger" and not sheet.notes


def test_with_no_class_a_spell_has_a_use_for_each_time_that_it_is_listed():
    pasted = "Ilse: AC 9, hp 13. Spells: sleep x2, shield. Potions: healing (3), gaseous form"
    assert {each.name: each.uses for each in read(pasted).recruit.sheet.abilities} == {
        "sleep": 2,
        "shield": 1,
        "potion of healing": 3,
        "potion of gaseous form": 1,
    }


@pytest.mark.parametrize(
    ("rest", "figures"),
    [
        ("Attacks: 2, sword", {"attacks": 2}),
        ("Attack +4, sword", {"attack": 4, "base_attack": 2}),
        ("Melee: +4, Ranged: +3, sword", {"attack": 4, "ranged": 3}),
        ("sword +3 to hit (1d8+1)", {"attack": 3}),
        ("sword (silver hilt)", {"notes": "sword (silver hilt)"}),
    ],
)
def test_figures_beside_a_weapon(rest, figures):
    sheet = read(f"Osric, Fighter 5: AC 3, hp 30, {rest}").recruit.sheet
    assert [each.name for each in sheet.weapons] == ["sword"] and not sheet.routines
    assert {field: getattr(sheet, field) for field in figures} == figures


def test_a_weapons_own_dice_still_get_strength_and_magic():
    pasted = "Osric, Fighter 5: AC 3, hp 30, Att 1 × mace +1 (1d6) or sword (1d8+2)"
    found = [(each.damage, each.complete) for each in read(pasted).recruit.sheet.weapons]
    assert found == [("1d6+1", False), ("1d8+2", True)]


def test_the_books_spells_need_no_label_and_take_the_dc_that_is_given():
    pasted = "Ilse, Wizard 5: AC 12, hp 27, Spell save DC 16, Spell attack +8, fireball, shield"
    sheet = read(pasted, Base.FIFTH).recruit.sheet
    assert [(each.name, each.dc) for each in sheet.abilities] == [("fireball", 16)]
    assert sheet.attack is None and "shield" in sheet.notes


def test_slots_that_it_gives_are_its_own():
    recruit = read("Ilse, Magic-User 5: hp 13, slots 3/3/1").recruit
    assert recruit.with_numbers({"level": 9}).sheet.slots == (3, 3, 1)


def test_the_rest_goes_into_the_notes():
    pasted = "Osric, Fighter 5, lawful: AC 3, hp 30. Gear: rope, mace, plate mail, shield"
    sheet = read(pasted).recruit.sheet
    assert [each.name for each in sheet.weapons] == ["mace"] and not sheet.abilities
    assert all(word in sheet.notes for word in ("lawful", "rope", "plate mail", "shield"))


def test_a_roster_may_have_a_column_for_the_class():
    roster = rosters.read(b"Name,Class,Level,HP\nOsric,Paladin,6,41\nFang,Beast,2,9\n", Base.D20)
    osric, fang = (each.sheet for each in roster.recruits)
    assert (osric.base_attack, osric.max_hp, fang.character_class) == (6, 41, "")
    assert "class “Beast”" in str(roster.notes)


def test_a_party_in_one_file():
    text = "Osric, Fighter 5: AC 3, hp 30, mace\nIlse, Magic-User 5: AC 9, hp 13. Spells: sleep"
    osric, ilse = (each.recruit.sheet for each in read_blocks(text, Base.CLASSIC))
    assert osric.warrior and ilse.slots == (2, 2, 1)


def test_a_file_of_characters_who_each_take_several_lines():
    text = (
        "Osric, Fighter 5\nStr 16 Dex 12\nAC 3\nHP 30\nMace\n\n"
        "Name: Zoë\nRace: Human\nClass: Thief\nLevel: 6\nAC: 5\nHP: 17\nWeapons: sling\n\n"
        "Ilse\nMagic-User 3\nInt 17\nAC 9\nHP 8\n\n"
        "Elf 2\nAC 5\nHP 4\n\nDwarf Cleric 4\nAC 2\nHP 20"
    )
    party = (each.recruit for each in read_blocks(text, Base.CLASSIC))
    assert [(each.name, each.sheet.character_class, each.sheet.level) for each in party] == [
        ("Osric", "fighter", 5),
        ("Zoë", "thief", 6),
        ("Ilse", "magic-user", 3),
        ("Elf 2", "", 1),
        ("Dwarf Cleric 4", "cleric", 4),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Osric, Fighter 5: Str 0", "Strength can't be"),
        ("Osric, Fighter 5: hp 40/30", "more than its maximum"),
        (
            "Ilse, Wizard 5. Spells: "
            + ", ".join(f"ward {c}x" for c in "abcdefghijklmnopqrstuvwxyz"),
            "holds 25",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
