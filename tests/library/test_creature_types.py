"""Creature types: where they come from, and what they keep off."""

import pytest

from bot.core.actions.combatants.editing import Edit
from bot.core.actions.combatants.roster import Add, Join, Recruit
from bot.core.actions.roles import role
from bot.core.reading.statline import read_recruit
from bot.core.rules.checks import Base
from bot.core.rules.traits import write_traits
from bot.core.systems.hit_points.abilities.events import Unaffected
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.views.cards import Viewer, see_card
from tests.arena import ANN, Arena
from tests.library.casting import BASES, cast, with_caster


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(
    ("spell", "effect"), [("hold person", "held"), ("charm person", "charmed")]
)
@pytest.mark.parametrize(("foe", "works"), [("Orc", True), ("Wolf", False), ("Zombie", False)])
def test_a_spell_for_people_takes_only_people(base, spell, effect, foe, works):
    arena = with_caster(base, spell, foe, wisdom=20)
    cast(arena, foe)
    assert (effect in arena.conditions(foe)) == works


def test_a_player_cannot_tell_a_hidden_foes_type_from_its_hit_dice():
    seen = []
    for sheet in ({"creature_type": "undead"}, {"creature_type": "beast"}, {"level": 9}):
        arena = with_caster("classic", "hold person")
        arena.add("Stranger", **sheet)
        assert arena["Stranger"].hidden
        use = UseAbility(who=role("Caster"), ability="hold person", targets=role("Stranger"))
        happened = arena.do(use, ANN)
        assert happened.has(Unaffected)
        seen.append([see_card(card, Viewer(ANN), details=True) for card in happened.step.cards])
    assert seen[0] == seen[1] == seen[2]


@pytest.mark.parametrize(
    ("name", "player", "kind"),
    [
        ("Skeleton", None, "undead"),
        ("Dire Wolves", None, "beast"),
        ("Giant Rat", None, "beast"),
        ("Stone Giant", None, "giant"),
        ("Vampire Hunter", None, "humanoid"),
        ("Wolf", ANN, "humanoid"),
    ],
)
def test_with_none_on_its_sheet_it_goes_by_its_name(name, player, kind):
    arena = Arena()
    arena.add(name, player=player)
    assert arena.stats(name).creature_type == kind


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(
    ("kind", "tires"), [("undead", False), ("construct", False), ("fey", True)]
)
def test_the_unliving_do_not_tire(base, kind, tires):
    arena = Arena(base)
    arena.add("Thing", creature_type=kind)
    arena.do(Edit(name="Thing", hp=50))
    assert ("fatigued" in arena.conditions("Thing")) == tires


@pytest.mark.parametrize(("arrival", "immune"), [(Add, True), (Join, False)])
def test_a_name_brings_immunities_to_a_new_sheet_but_not_to_a_saved_one(arrival, immune):
    arena = with_caster("classic", "sleep")
    arena.do(arrival(recruits=(Recruit(name="Skeleton"),)))
    cast(arena, "Skeleton")
    assert ("asleep" not in arena.conditions("Skeleton")) == immune
    assert arena.stats("Skeleton").creature_type == "undead"


D20 = "Hit Dice: 2d8 (9 hp)\nInitiative: +1\nSpeed: 30 ft.\nArmor Class: 14, touch 11"
FIFTH = "Armor Class 12\nHit Points 9 (2d8)\nSpeed 30 ft.\nChallenge 1 (200 XP)"


@pytest.mark.parametrize(
    ("block", "kind"),
    [
        (f"Grue\nMedium Undead\n{D20}", "undead"),
        (f"Grue\nSize/Type: Large Magical Beast\n{D20}", "monstrosity"),
        (f"Grue\nSize/Type: Medium Monstrous Humanoid\n{D20}", "monstrosity"),
        (f"Grue\nSize/Type: Small Animal\n{D20}", "beast"),
        (f"Grue\nSmall Fey (Goblinoid), Neutral\n{FIFTH}", "fey"),
        (f"Grue\nMedium swarm of Tiny beasts, unaligned\n{FIFTH}", "beast"),
        ("Grue: AC 7 [12], HD 2, Att 1 × claw (1d6), ML 12. Undead: makes no noise", "undead"),
        ("Grue: AC 7 [12], HD 2, Att 1 × claw (1d6), ML 12\nUndead: silent", "undead"),
        ("Grue: AC 7 [12], HD 2, Att 1 × claw (1d6), ML 9. It hates the undead.", None),
    ],
)
def test_it_is_read_from_a_stat_block(block, kind):
    assert read_recruit(block, Base.D20, {}, None).recruit.sheet.creature_type == kind


def test_evasion_having_no_body_and_turn_resistance_are_read_too():
    qualities = "Special Qualities: Evasion, incorporeal traits, +2 turn resistance"
    reading = read_recruit(f"Grue\nMedium Undead\n{D20}\n{qualities}", Base.D20, {}, None)
    assert write_traits(reading.recruit.sheet.traits) == "evasion, incorporeal, turn resistance 2"
    assert "resistance" not in " ".join(reading.warnings)


def test_evasion_is_read_from_a_fifth_edition_block():
    scores = "STR DEX CON INT WIS CHA\n10 (+0) 16 (+3) 12 (+1) 13 (+1) 10 (+0) 13 (+1)"
    block = f"Grue\nSmall Fey, Neutral\n{FIFTH}\n{scores}\nEvasion. It dodges blasts."
    traits = read_recruit(block, Base.FIFTH, {}, None).recruit.sheet.traits
    assert [each.kind for each in traits] == ["evasion"]
