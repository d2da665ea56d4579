"""Every stretch of a stat block ends in a figure, a rule or the notes."""

import random
import re

import pytest

from bot.core.errors import Refusal
from bot.core.reading.collection import read_blocks
from bot.core.rules.checks import Base
from bot.core.rules.traits import read_traits
from tests.core.reading import blocks
from tests.core.reading.test_stat_blocks import blows, figures, read, scores, sheet_of
from tests.core.reading.test_stat_lines import GNOLLS

TEXTS = [*blocks.EVERY.values(), *GNOLLS.values()]
STRETCHES = ("zorble", "Zorble quux", "(zorble)", "Zorble: quux.", ", zorble 77,", "or 1 zorble")


def with_stretch(draw, stretch):
    """A block with this put in between any two of its words, and what reading it gives."""
    text = draw.choice(TEXTS)
    text = text.replace("\n", draw.choice("\n "))
    at = draw.choice([*(gap.start() for gap in re.finditer(r"\s", text)), len(text)])
    text = f"{text[:at]} {stretch}{text[at:]}"
    try:
        return text, read(text, draw.choice([Base.CLASSIC, Base.D20]))
    except Refusal:
        return text, None


@pytest.mark.parametrize("seed", range(4))
def test_a_stretch_put_anywhere_ends_up_on_the_sheet(seed):
    draw, accepted = random.Random(seed), 0
    for _ in range(200):
        stretch = draw.choice(STRETCHES)
        text, reading = with_stretch(draw, stretch)
        if reading:
            accepted += 1
            kept = reading.recruit.model_dump_json().lower()
            assert all(word in kept for word in re.findall(r"\w{2,}", stretch.lower())), text
    assert accepted > 150


@pytest.mark.parametrize("seed", range(2))
def test_a_rule_put_anywhere_is_never_lost_in_silence(seed):
    draw = random.Random(seed)
    for _ in range(150):
        text, reading = with_stretch(draw, "; zorble drains a level;")
        if not reading:
            continue
        recruit = reading.recruit
        names = [each.name for each in (recruit, *recruit.sheet.weapons)]
        if "zorble" not in " ".join(names):
            assert "zorble" in recruit.sheet.notes and reading.warnings, text


# These say again what another figure says: average damage, a score's modifier, speed by the turn
# or in squares, descending AC beside ascending, and attacks that are then listed in full.
REPEATS = re.compile(
    r"(?<=Hit:)\W*\d+|(?<=plus )\d+ \(|\([-+−]\d\)|(?:(?<=\d )|(?<=\d \D\d ))[-+−]\d\b(?! to)"
    r"|\d+’ \(|MV 90|\d+ squares|ATTACKS: 3|20\b(?<=[-–]20)|(?<=\n)20"
    r"|5 ?\[14|\[5\]|(?<=\nAttack:).*"
)


@pytest.mark.parametrize("text", TEXTS, ids=lambda text: text[:12])
def test_every_number_counts_for_something(text):
    before = read(text, Base.CLASSIC)
    repeats = {at for each in REPEATS.finditer(text) for at in range(*each.span())}
    for number in re.finditer(r"\d+", text):
        other = f"{text[: number.start()]}{int(number[0]) + 1}{text[number.end() :]}"
        try:
            after = read(other, Base.CLASSIC)
        except Refusal:
            continue
        assert after != before or number.start() in repeats, text[: number.end() + 10][-50:]


FIFTH = (
    "Raider Medium Humanoid AC 15 HP 10 (3d6) Speed 30 ft. "
    "Str 8 −1 −1 Dex 15 +2 +2 Con 10 +0 +0 Int 10 +0 +0 Wis 8 −1 −1 Cha 8 −1 −1 CR 1 Actions {}"
)
D20 = (
    "Gaunt Medium Undead Hit Dice: 2d12 (13 hp) Speed: 30 ft. Armor Class: 14, touch 12 "
    "Attack: Bite +2 melee (1d6+1{}) Saves: Fort +0, Ref +2, Will +5 "
    "Abilities: Str 18, Dex 15, Con 12, Int 13, Wis 14, Cha 10 {}"
)
OLD = "Brute: AC 4 [15], HD 6, MV 120' (40'), {}"


@pytest.mark.parametrize("when", ["if the attack roll had Advantage", "when it charges"])
def test_damage_that_depends_on_something_is_not_dealt_by_every_hit(when):
    text = FIFTH.format(
        "Scimitar. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Slashing damage, "
        f"plus 2 (1d4) Slashing damage {when}."
    )
    reading = read(text)
    assert reading.recruit.sheet.weapons[0].extra == ()
    assert f"(1d4) Slashing damage {when}" in reading.recruit.sheet.notes
    assert "(1d4) Slashing damage" in reading.notes[0][1] and reading.notes[0][0] == "Check"


def test_a_breath_straight_after_the_scores():
    breath = "Breath Weapon (Su): 15-foot cone, damage 4d6 cold, Reflex DC 16 half"
    reading = read(D20.format("", breath))
    (ability,) = reading.recruit.sheet.abilities
    assert (ability.name, reading.warnings) == ("breath weapon", ())
    assert figures(ability) == {
        "area": {"shape": "cone", "feet": 15},
        "save": "reflex",
        "dc": 16,
        "damage": "4d6",
        "damage_type": "cold",
    }


def test_the_figure_before_a_title_is_no_part_of_it():
    prose = (
        "Environment: Any Paralysis (Ex): Whoever it bites needs a DC 12 Fortitude save "
        "or be paralyzed for 1d4+1 rounds."
    )
    (rider,) = sheet_of(D20.format(" plus paralysis", prose)).abilities
    assert (rider.name, rider.on_hit, rider.dc, rider.lasts) == (
        "paralysis",
        ("bite",),
        12,
        "1d4+1",
    )


def test_a_power_is_not_named_after_the_environment():
    prose = "Environment: Any Frost Spit (Su): 20-foot line, 2d6 cold damage, Reflex DC 14 half."
    assert [each.name for each in sheet_of(D20.format("", prose)).abilities] == ["frost spit"]


def test_a_weapon_for_melee_or_range_is_both():
    text = FIFTH.format(
        "Multiattack. It makes two javelin attacks. Javelin. Melee or Ranged Weapon Attack: "
        "+5 to hit, reach 5 ft. or range 30/120 ft., one target. Hit: 6 (1d6 + 3) piercing damage."
    )
    weapons = [(each.name, each.range) for each in sheet_of(text).weapons]
    assert weapons == [("javelin", 0), ("thrown javelin", 120)]
    assert blows(text) == blows(text, weapon="thrown javelin") == ["+5 1d6+3"] * 2


def test_a_bonus_action_with_a_save_is_an_ability():
    text = FIFTH.format(
        "Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage. Bonus Actions "
        "Tail Flick (Recharge 6). Strength Saving Throw: DC 15, one creature. "
        "Failure: 7 (2d6) Bludgeoning damage, and the target has the Prone condition."
    )
    (flick,) = sheet_of(text).abilities
    assert (flick.name, flick.dc, flick.damage, flick.recharge) == ("tail flick", 15, "2d6", "6-6")
    assert flick.effect.name == "prone"


@pytest.mark.parametrize(
    ("printed", "dice"),
    [
        ("Attacks: 2 claws/1 bite Damage: 1-8 each", ["1d8"] * 3),
        ("#AT 2 claws/1 bite; D 1-3/1-3/1-6 + hug", ["1d3", "1d3", "1d6"]),
    ],
)
def test_two_claws_and_a_bite_are_three_blows(printed, dice):
    assert [each.split()[1] for each in blows(OLD.format(printed), Base.CLASSIC)] == dice


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        (OLD.format("D 1-6, ML 11; can only be hit by magic weapons"), "harmed only by magic"),
        (
            OLD.format(
                "D 1-6, ML 10 Regeneration: Once hurt, it starts regaining 3hp per round. "
                "Lost limbs grow back. Fire and acid: Cannot regenerate damage of these kinds."
            ),
            "regeneration 3 stopped by fire or acid",
        ),
        (
            D20.format(
                "",
                "Special Qualities: Regeneration 5, scent Environment: Bogs "
                "Regeneration (Ex): Fire and acid deal normal damage to it.",
            ),
            "regeneration 5 stopped by fire or acid",
        ),
    ],
)
def test_traits_are_found_wherever_they_stand(text, traits):
    reading = read(text, Base.CLASSIC)
    assert reading.recruit.sheet.traits == read_traits(traits)
    assert not any("did not apply" in each for each in reading.warnings)


def test_a_characters_scores_and_magic_add_to_thac0():
    text = (
        "Bram: AC 2 [17], hp 24, Att 1 × battle axe +1 (1d8+3) or crossbow (1d6), THAC0 17, "
        "STR 17 INT 9 WIS 10 DEX 11 CON 14 CHA 8"
    )
    assert blows(text, Base.CLASSIC) == ["+5 1d8+3"]
    assert blows(text, Base.CLASSIC, weapon="crossbow") == ["+2 1d6"]


def test_a_casters_line_keeps_her_level_dagger_and_spells():
    reading = read(
        "Ilse, Magic-User 5, AC 9, hp 13, dagger, Str 8 Int 16 Wis 11 Dex 12 Con 9 Cha 12. "
        "Spells: sleep, web",
        Base.CLASSIC,
    )
    sheet = reading.recruit.sheet
    assert (sheet.level, [each.name for each in sheet.weapons]) == (5, ["dagger"])
    assert [each.name for each in sheet.abilities] == ["sleep", "web"]
    assert not sheet.notes and not reading.warnings


def test_a_rule_that_was_not_understood_goes_under_check():
    reading = read(D20.format("", "Special Attacks: Rend 2d6+7 Feats: Toughness"))
    assert reading.warnings == ("I did not apply “Special Attacks Rend 2d6+7”. See its notes.",)


@pytest.mark.parametrize("line_break", ["\n", " "])
@pytest.mark.parametrize(
    ("base", "expected"),
    [(Base.D20, [14, 12, 14, 10, 12, 9]), (Base.CLASSIC, [16, 13, 16, 10, 13, 8])],
)
def test_shadowdark(base, expected, line_break):
    text = blocks.REED_HAG.replace("\n", line_break)
    reading = read(text, base)
    it = reading.recruit.sheet
    assert (reading.recruit.name, it.ac, it.max_hp, it.level, it.speed) == (
        "REED HAG",
        13,
        22,
        5,
        30,
    )
    assert scores(it) == expected
    assert [(each.name, each.range) for each in it.weapons] == [("claw", 0), ("dart", 30)]
    assert blows(text, base) == ["+4 1d6"] * 2 and blows(text, base, weapon="dart") == ["+2 1d4"]
    assert ["DC 12" in each for each in reading.warnings] == [True]


def test_in_shadowdark_a_plus_after_a_weapon_is_the_attack_bonus():
    text = (
        "GUARD AC 15 (chainmail + shield), HP 4, ATK 1 mace +1 (1d6) or 1 spear (close/near) +1 "
        "(1d6) or 1 spell +2, MV double near, S +2, D +0, C +0, I +0, W +1, Ch +0, AL L, LV 1"
    )
    it = sheet_of(text)
    assert blows(text) == ["+1 1d6"] and it.weapons[0].materials == ()
    weapons = [(each.name, each.range) for each in it.weapons]
    assert weapons == [("mace", 0), ("spear", 0), ("thrown spear", 30)]
    assert (it.shield, it.speed) == (2, 60) and "spells: 1 at +2" in it.notes


def test_a_shadowdark_rider_has_the_figures_of_its_talent():
    text = blocks.REED_HAG.replace("(1d6)", "(1d6 + paralyze)")
    (rider,) = sheet_of(f"{text} Paralyze. DC 14 CON or paralyzed 1d4 rounds.").abilities
    assert (rider.dc, rider.effect.name, rider.lasts) == (14, "paralysed", "1d4")


@pytest.mark.parametrize(
    ("block", "before"),
    [("RIME_WYRM", "slashing from"), ("RIME_WYRM", "aren't"), ("TOLL_KEEPER", "Attacks sneak")],
)
def test_a_word_within_a_long_phrase_or_name_is_kept(block, before):
    assert "zorble" in sheet_of(blocks.EVERY[block].replace(before, f"zorble {before}")).notes


def test_a_file_of_shadowdark_blocks():
    text = f"{blocks.REED_HAG}\n{blocks.REED_HAG.replace('REED', 'SILT')}"
    assert [each.recruit.name for each in read_blocks(text, Base.D20)] == ["REED HAG", "SILT HAG"]


@pytest.mark.parametrize("when", ["against good foes", "vs. undead", "on a charge"])
def test_in_a_list_of_attacks_damage_that_depends_on_something_is_left_to_the_gm(when):
    sheet = sheet_of(D20.format(f" plus 1d6 fire {when}", ""))
    assert (sheet.weapons[0].damage, sheet.weapons[0].extra) == ("1d6+1", ())
    assert f"1d6 fire {when}" in sheet.notes
    assert [(each.on_hit, each.needs_ruling) for each in sheet.abilities] == [(("bite",), True)]
