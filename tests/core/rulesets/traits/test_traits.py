"""Defences, regeneration, immunity to conditions, backstabs and sneak attacks."""

import pytest

from bot.core.actions.roles import role
from bot.core.resolve.aftermath import SideLeftStanding
from bot.core.resolve.blows import AttackRolled
from bot.core.resolve.damage import Damaged
from bot.core.rules.checks import total
from bot.core.rulesets.massive.events import Staggered
from bot.core.rulesets.traits.hooks import StillRegenerating
from bot.core.state.abilities import Ability
from bot.core.systems.hit_points.abilities.editing import AddAbility
from bot.core.systems.hit_points.acts import Wait
from bot.core.systems.hit_points.group_saves import CrowdSave
from bot.core.views.turns import calls, see_call
from tests.arena import Arena
from tests.core.spells import use


def against(traits, weapons="mace 1d20", own="", rules=None, **beast):
    arena = Arena(not_just_damage=False, **rules or {})
    arena.add("Kit", side="Heroes", attack=0, weapons=weapons, traits=own)
    arena.add("Beast", ac=10, traits=traits, **beast)
    return arena


def burn(arena, damage, kind="fire", **options):
    save = CrowdSave(
        caught=role("Beast"), damage=str(damage), type=kind, rolled="save 1", **options
    )
    return arena.do(save)


@pytest.mark.parametrize(
    ("traits", "weapon", "taken"),
    [
        ("DR 10/silver", "mace 1d20", 5),
        ("DR 10/silver", "silver mace 1d20", 15),
        ("DR 10/silver, DR 3/-", "mace 1d20", 5),
        ("DR 10/silver, DR 3/-", "silver mace 1d20", 12),
        ("DR 20/magic", "mace 1d20", 0),
        ("DR 20/magic", "mace +1 1d20", 15),
        ("DR 5/silver and magic", "silver mace 1d20", 10),
        ("DR 5/bludgeoning", "mace 1d20", 15),
        ("DR 5/bludgeoning", "dagger 1d20", 10),
        ("DR 5/-", "ray 1d20 fire", 15),
        ("harmed only by silver or magic", "mace 1d20 plus 4 fire", 0),
        ("harmed only by silver or magic", "mace 1d20 magic plus 4 fire", 19),
        ("resist piercing", "dagger 1d20", 7),
        ("DR 20/magic, vulnerable fire", "mace 1d20 plus 4 fire", 6),
        ("resist fire 10", "mace 1d20 plus 4 fire", 15),
    ],
)
def test_a_blow_of_15(traits, weapon, taken):
    happened = against(traits, weapon).attack("Kit", "Beast", "attack 15, damage 15")
    assert happened.one(Damaged).damage.amount == taken


@pytest.mark.parametrize(
    ("traits", "kind", "taken"),
    [
        ("resist fire 10", "fire", 11),
        ("resist fire", "fire", 10),
        ("immune fire", "fire", 0),
        ("immune fire", "cold", 21),
        ("vulnerable fire", "fire", 31),
        ("harmed only by magic, DR 9/-", "fire", 21),
        ("harmed only by fire", "cold", 0),
        ("harmed only by fire", None, 21),
    ],
)
def test_a_spell_of_21(traits, kind, taken):
    assert burn(against(traits), 21, kind).one(Damaged).damage.amount == taken


def test_two_types_are_one_blow_for_wounds_but_only_the_kinetic_one_can_be_massive():
    arena = Arena()
    arena.add("Giant", size="huge", weapons="club 1d20 plus 15 fire", attack=0)
    arena.add("Kit", ac=10, constitution=19, traits="resist fire 1")
    assert not arena.attack("Giant", "Kit", "attack 15, damage 15").has(Staggered)
    assert (arena["Kit"].hp, arena["Kit"].wounds) == (71, 1)


@pytest.mark.parametrize(("condition", "takes"), [("asleep", False), ("dazed", True)])
def test_immunity_to_a_condition(condition, takes):
    arena = against("immune sleep")
    burn(arena, 1, condition=condition)
    assert (condition in arena.conditions("Beast")) is takes


def hp_by_round(arena, rounds=3):
    """Both keep missing until the clock has passed each round's end."""
    arena.start("1 2")
    found, length = [], 10
    while len(found) < rounds:
        if arena.now >= length * (len(found) + 1):
            found.append(arena["Beast"].hp)
        else:
            arena.attack(arena.up[0], "Post", "attack 1")
    return found


@pytest.mark.parametrize("wheel", [True, False])
@pytest.mark.parametrize(
    ("traits", "damage", "kind", "hp"),
    [
        ("regeneration 3", 7, "fire", [16, 19, 20]),
        ("regeneration 3 stopped by fire", 7, "fire", [13, 16, 19]),
        ("regeneration 3 stopped by fire", 24, "cold", [-1, 2, 5]),
        ("regeneration 3 stopped by fire", 24, "fire", [-4, -4, -4]),
        ("fast healing 2", 7, "fire", [15, 17, 19]),
        ("fast healing 2", 24, "cold", [-4, -4, -4]),
    ],
)
def test_healing_each_round(wheel, traits, damage, kind, hp):
    arena = against(traits, rules={"wheel": wheel}, max_hp=20)
    arena.add("Post", side="Posts")
    arena.condition("Post", "dazed")
    burn(arena, damage, kind)
    assert hp_by_round(arena) == hp
    assert arena.stats("Beast").out is (hp[-1] < 0)


def test_a_side_is_not_beaten_while_a_fallen_member_regenerates():
    arena = against("regeneration 3 stopped by fire", max_hp=20)
    arena.start("1 10")
    felled = burn(arena, 22, "cold")
    assert felled.has(StillRegenerating) and not felled.has(SideLeftStanding)
    (token,) = calls(arena.table)
    call = see_call(arena.table, token)
    assert not call.decided and [each.name for each in call.targets] == ["Beast"]
    torch = {"name": "torch", "kind": "power", "damage": "1", "damage_type": "fire"}
    arena.do(AddAbility(name="Kit", ability=Ability(**torch)))
    assert use(arena, "torch", who="Kit").one(SideLeftStanding).side == "Heroes"


def test_the_wheel_stops_for_a_creature_that_regenerates_to_its_feet():
    arena = against("regeneration 3", max_hp=20)
    arena.start("1 2")
    burn(arena, 21)
    arena.do(Wait(who=role("Kit"), segments=25))
    assert (arena.now, arena.up, arena["Beast"].hp) == (10, ["Beast"], 2)


def test_a_regenerating_creature_that_is_dead_or_has_fled_is_beaten():
    for fate in ("dead", "fled"):
        arena = against("regeneration 3 stopped by fire")
        arena.start("1 10")
        assert arena.condition("Beast", fate).has(SideLeftStanding)


def test_a_finishing_blow_ends_plain_regeneration():
    arena = against("regeneration 3", max_hp=20)
    burn(arena, 21)
    assert not arena["Beast"].regeneration_stopped
    arena.attack("Kit", "Beast", "attack 15")
    assert arena["Beast"].regeneration_stopped


@pytest.mark.parametrize(
    ("own", "traits", "options", "bonus", "taken"),
    [
        ("backstab x3", "", {}, 0, 5),
        ("backstab x3", "", {"weapon": "backstab"}, 4, 15),
        ("backstab x3", "immune backstab", {"weapon": "back"}, 4, 5),
        ("sneak attack 2d6", "", {}, 0, 5),
        ("sneak attack 2d6", "DR 6/-", {"weapon": "sneak attack"}, 0, 5 + 4 - 6),
        ("sneak attack 2d6", "", {"weapon": "sneak attack", "critical": 2}, 0, 10 + 4),
    ],
)
def test_a_declared_sneak(own, traits, options, bonus, taken):
    happened = against(traits, own=own).attack("Kit", "Beast", "attack 15, damage 5", **options)
    assert total(happened.one(AttackRolled).check.modifiers) == bonus
    assert happened.one(Damaged).damage.amount == taken


def test_a_stunned_foe_is_off_guard():
    arena = against("", own="backstab")
    arena.condition("Beast", "stunned")
    assert arena.attack("Kit", "Beast", "attack 15, damage 5").one(Damaged).damage.amount == 10


@pytest.mark.parametrize(("ally", "taken"), [("D3", 11), ("D4", 5), ("E3", 5), ("B2", 5)])
def test_flanking(ally, taken):
    arena = against("", own="sneak attack 3d6")
    arena.add("Ally", side="Heroes")
    arena.on_map(Kit="B3", Beast="C3", Ally=ally)
    assert arena.attack("Kit", "Beast", "attack 15, damage 5").one(Damaged).damage.amount == taken
