"""What a class and a level fill in. The figures are typed from the SRDs."""

import pytest

from bot.core.base_game import game_of
from bot.core.fight.arms import arms_of
from bot.core.fight.stats import Stats
from bot.core.reading.statline import read_recruit
from bot.core.rules.checks import Base
from bot.core.rules.traits import write_traits
from bot.core.state.classes import on_base
from bot.core.state.combatant import Combatant
from bot.core.state.creature import Creature
from bot.core.state.sheet import Sheet
from bot.core.state.table import Setup
from bot.core.systems.hit_points.abilities.editing import with_ability
from bot.core.systems.hit_points.abilities.uses import uses_left

CLASSIC, D20, FIFTH = Base.CLASSIC, Base.D20, Base.FIFTH


def made(base, character_class, level, **numbers):
    typed = {"character_class": character_class, "level": level, **numbers}
    return Creature(name="Kit").with_numbers(typed, base)


@pytest.mark.parametrize(
    ("base", "name", "level", "scores", "figures"),
    [
        (CLASSIC, "thief", 6, {}, {"base_attack": 2, "climb": 92, "save": 11, "warrior": False}),
        (CLASSIC, "fighter", 13, {}, {"base_attack": 9, "breath": 5, "max_hp": 48}),
        (CLASSIC, "dwarf", 10, {}, {"base_attack": 7, "death_save": 2, "stable": True}),
        (CLASSIC, "elf", 14, {}, {"base_attack": 7, "slots": (3, 3, 3, 3, 2), "warrior": True}),
        (CLASSIC, "halfling", 4, {"dexterity": 16}, {"base_attack": 2, "ranged": 5}),
        (CLASSIC, "cleric", 1, {}, {"slots": (0,)}),
        (CLASSIC, "cleric", 5, {"wisdom": 16}, {"wands_save": 8, "breath": 14, "spells_save": 10}),
        (CLASSIC, "cleric", 6, {}, {"slots": (2, 2, 1, 1)}),
        (D20, "fighter", 16, {}, {"base_attack": 16, "attacks": 4, "fortitude": 10, "will": 5}),
        (D20, "rogue", 7, {}, {"base_attack": 5, "attacks": 1}),
        (D20, "monk", 8, {}, {"base_attack": 6, "attacks": 2, "reflex": 6, "will": 6}),
        (D20, "paladin", 4, {"wisdom": 12, "charisma": 14}, {"slots": (1,), "fortitude": 6}),
        (D20, "ranger", 4, {}, {"slots": (0,), "reflex": 4}),
        (D20, "sorcerer", 4, {"charisma": 20}, {"slots": (8, 4), "base_attack": 2}),
        (FIFTH, "fighter", 11, {"constitution": 14}, {"attacks": 3, "max_hp": 92}),
        (FIFTH, "paladin", 6, {"charisma": 16}, {"slots": (4, 2), "charisma_save": 9}),
        (FIFTH, "warlock", 5, {}, {"slots": (0, 0, 2), "wisdom_save": 3, "hit_die": 8}),
        (FIFTH, "rogue", 15, {}, {"wisdom_save": 5, "strength_save": None}),
    ],
)
def test_figures(base, name, level, scores, figures):
    sheet = made(base, name, level, **scores).sheet
    assert {field: getattr(sheet, field) for field in figures} == figures


@pytest.mark.parametrize("base", [CLASSIC, D20, FIFTH])
def test_a_changed_level_gives_what_that_level_would_have(base):
    for name in {each.name for each in game_of(base).classes.values()}:
        who = made(base, name, 0, constitution=3)
        for level in (20, 4, 999, 2):
            who = who.with_numbers({"level": level})
            assert who.sheet == made(base, name, level, constitution=3).sheet


def test_what_is_given_stays_even_if_the_class_gave_the_same():
    osric = made(CLASSIC, "fighter", 5, base_attack=2, warrior=False, max_hp=30)
    sheet = osric.with_numbers({"breath": 13}).with_numbers({"level": 7}).sheet
    assert (sheet.base_attack, sheet.warrior, sheet.max_hp, sheet.breath) == (2, False, 30, 13)
    assert sheet.death_save == 8


def test_default_gives_a_figure_back_to_the_class():
    osric = made(CLASSIC, "fighter", 7, base_attack=1, warrior=False)
    sheet = osric.with_numbers({"base_attack": None, "warrior": None}).sheet
    assert (sheet.base_attack, sheet.warrior) == (5, True)


@pytest.mark.parametrize(
    ("typed", "at_seventh"),
    [
        ("sneak attack 3d6, resist fire", "resist fire, sneak attack 4d6"),
        ("sneak attack 5d6", "sneak attack 5d6"),
        ("none", ""),
        (None, "sneak attack 4d6, evasion"),
    ],
)
def test_a_trait_follows_the_level_unless_it_is_changed(typed, at_seventh):
    pell = made(D20, "rogue", 5).with_numbers({"traits": typed}).with_numbers({"level": 7})
    assert write_traits(pell.sheet.traits) == at_seventh


def test_an_ability_that_is_removed_stays_removed():
    cleric = made(FIFTH, "cleric", 5)
    assert [each.uses for each in cleric.with_numbers({"level": 6}).sheet.abilities] == [3]
    without = cleric.but(sheet=with_ability(cleric, "turn undead", None))
    assert without.with_numbers({"level": 6}).sheet.abilities == ()


def test_hit_points_that_a_rule_has_set_stay():
    osric = made(CLASSIC, "fighter", 5)
    pooled = osric.but(sheet=osric.sheet.but(max_hp=100))
    assert pooled.with_numbers({"level": 6}).sheet.max_hp == 100


def test_a_stored_sheet_keeps_its_figures():
    old = Creature(name="Kit", sheet=Sheet(level=5, base_attack=2, max_hp=20))
    assert old.with_numbers({"level": 9}, CLASSIC).sheet == old.sheet.but(level=9)
    classed = old.with_numbers({"character_class": "fighter"}, CLASSIC)
    assert classed.with_numbers({"level": 9}).sheet.base_attack == 2
    assert classed.with_numbers({"character_class": None}).sheet == old.sheet


def test_in_another_game_it_has_that_games_figures_or_else_keeps_its_own():
    assert on_base(made(CLASSIC, "fighter", 7).sheet, D20) == made(D20, "fighter", 7).sheet
    paladin = made(D20, "paladin", 7).sheet
    assert on_base(paladin, CLASSIC) == paladin


@pytest.mark.parametrize(("base", "adjusts"), [(D20, [0, -5, -10]), (FIFTH, [0, 0, 0])])
def test_further_attacks_are_made_with_any_weapon(base, adjusts):
    sheet = made(base, "fighter", 11, weapons="sword, longbow").sheet
    stats = Stats(Combatant(id=1, name="Kit", sheet=sheet), Setup(base=base))
    for weapon in ("", "longbow"):
        assert [part.adjust if part else 0 for _, part in arms_of(stats, weapon).attacks] == adjusts


@pytest.mark.parametrize(("base", "castings"), [(CLASSIC, 2), (D20, 6), (FIFTH, 9)])
def test_only_the_old_game_keeps_a_spell_to_slots_of_its_own_level(base, castings):
    sheet = read_recruit("Ilse, Wizard 5. Spells: magic missile", base, {}, None).recruit.sheet
    assert uses_left(Combatant(id=1, name="Ilse", sheet=sheet), sheet.abilities[0]) == castings
