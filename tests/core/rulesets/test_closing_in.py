"""With no map, the first attack on a foe counts as closing in, so that reach matters."""

import pytest

from bot.core.rulesets.reach.hooks import FreeAttack
from bot.core.systems.hit_points.acts import Wait
from tests.arena import ANN, Arena


def guarded_by_spears(weapon, wheel=True, count=1):
    arena = Arena(not_just_damage=False, wheel=wheel)
    arena.add("Ann", ANN, weapons=weapon)
    arena.add("Guard", weapons="longspear", count=count)
    arena.start("1 2" if wheel else "6 1")
    return arena


def free_attacks_in_a_turn(arena):
    happened = [arena.attack("Ann", "Guard", user=ANN)]
    if arena.up != ["Ann"]:
        happened.append(arena.do(Wait(segments=100)))
    return [event.holder.name for each in happened for event in each.all(FreeAttack)]


@pytest.mark.parametrize("wheel", [True, False])
def test_only_the_first_attack_draws_a_free_one(wheel):
    arena = guarded_by_spears("dagger", wheel)
    assert free_attacks_in_a_turn(arena) == ["Guard"]
    assert [free_attacks_in_a_turn(arena) for _ in range(5)] == [[], [], [], [], []]
    assert arena.now >= 13  # More than a round later, so the free attack was there to be made.


@pytest.mark.parametrize("weapon", ["sword", "sling"])
def test_a_weapon_that_is_not_light_and_a_missile_draw_none(weapon):
    assert free_attacks_in_a_turn(guarded_by_spears(weapon)) == []


def test_a_unit_is_closed_with_once_and_at_a_member_who_is_standing():
    arena = guarded_by_spears("dagger", count=3)
    arena.condition("Guard 1", "dead")
    assert [free_attacks_in_a_turn(arena) for _ in range(2)] == [["Guard 2"], []]
