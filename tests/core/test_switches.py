"""Each switch does in play what the rule book says of it: one fight, with it off and then on."""

import pytest

from bot.core.actions.encounters.settings import SetRules
from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.rulesets.behemoths.making import CreateBehemoth
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.massive.actions import Massive
from bot.core.rulesets.wounds.actions import Wound
from tests.arena import ANN, Arena

both_ways = pytest.mark.parametrize("on", [False, True])


def hero(arena, **sheet):
    """Threshold 10 + 1, with 30 hit points."""
    arena.add("Hero", player=ANN, **{"max_hp": 30, "constitution": 10} | sheet)


def giant(arena):
    """Three pools of 50."""
    numbers = {"max_hp": 50, "ac": 10}
    made = CreateBehemoth(
        name="Giant", size="huge", type="beast", hit_dice=10, roll_scores=False, numbers=numbers
    )
    arena.do(made)


def wound(arena, name, damage):
    arena.do(Wound(target=role(name), damage=str(damage)))


@both_ways
def test_landing_prone(on):
    arena = Arena(landing_prone=on)
    hero(arena, strength=30)
    arena.add("Orc")
    arena.do(Knockback(who=role("Hero"), targets=(role("Orc"),), rolled="attack 15, check 15"))
    assert arena.conditions("Orc") == ({"prone"} if on else set())


@pytest.mark.parametrize(("smallest", "falls"), [("large", True), ("huge", False)])
def test_massive_min_size(smallest, falls):
    arena = Arena(massive_min_size=smallest)
    arena.add("Halfling", size="small")
    arena.add("Ogre", size="large")
    arena.do(
        Massive(who=role("Ogre"), targets=(role("Halfling"),), damage="25", rolled="strength 45")
    )
    assert ("prone" in arena.conditions("Halfling")) == falls


@both_ways
def test_pool_overflow(on):
    arena = Arena(pool_overflow=on)
    giant(arena)
    wound(arena, "Giant", 70)
    assert (arena["Giant"].hp, arena["Giant"].behemoth.spare_pools) == (30 if on else 50, 1)


@both_ways
def test_fifth_for_all(on):
    arena = Arena(fifth_for_all=on)
    giant(arena)
    hero(arena, weapons="bolt damage 20 range 60 spell")
    arena.attack("Hero", "Giant", "attack 15", location="torso")
    assert arena["Giant"].hp == 50 - (4 if on else 20)


@both_ways
def test_size_table_for_all(on):
    arena = Arena(size_table_for_all=on, not_just_damage=False)
    hero(arena, damage="5")
    arena.add("Troll", size="huge", ac=12)
    arena.attack("Hero", "Troll", "attack 10")
    assert arena["Troll"].hp == (95 if on else 100)


@both_ways
def test_one_wound(on):
    arena = Arena(one_wound=on)
    hero(arena)
    wound(arena, "Hero", 22)
    assert arena["Hero"].wounds == (1 if on else 2)


@both_ways
def test_harsh_states(on):
    arena = Arena(harsh_states=on)
    hero(arena)
    wound(arena, "Hero", 1)
    assert arena.conditions("Hero") == ({"fatigued"} if on else set())


@both_ways
def test_armor_delays_death(on):
    arena = Arena(armor_delays_death=on)
    hero(arena, armor=6)
    wound(arena, "Hero", 30 + 11)
    assert ("dead" in arena.conditions("Hero")) != on


def test_player_dice():
    arena = Arena(player_dice=False, not_just_damage=False)
    hero(arena, damage="5")
    arena.add("Orc")
    with pytest.raises(Refusal, match="real dice"):
        arena.attack("Hero", "Orc", "attack 15", user=ANN)
    arena.attack("Hero", "Orc", "attack 15")
    assert arena["Orc"].hp == 95


@both_ways
def test_the_wounds_module(on):
    arena = Arena(wounds=on)
    hero(arena)
    wound(arena, "Hero", 30)
    assert arena.conditions("Hero") == ({"sickened", "exhausted"} if on else {"dead"})


@both_ways
def test_the_behemoths_module(on):
    arena = Arena(not_just_damage=False)
    giant(arena)
    hero(arena, weapons="longbow damage 20")
    arena.do(SetRules(changes={"behemoths": on}))
    arena.attack("Hero", "Giant", "attack 15")
    assert arena["Giant"].hp == 50 - (4 if on else 20)
