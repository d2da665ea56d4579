"""Agrippa's wounds: the threshold, the twelve states, and healing."""

import pytest

from bot.core.base_game import game_of
from bot.core.rules.checks import Base, flip_ac, total
from bot.core.rulesets.wounds import arithmetic as rules

TIRED, SICK = ("fatigued",), ("fatigued", "sickened")
SPENT, WRETCHED = ("sickened", "exhausted"), ("exhausted", "nauseated")


def leonard(hp, wounds, **options):
    """Constitution 14, 40 hit points, and a base threshold of 21."""
    return rules.state(hp, 40, wounds, 14, 21, **options)


def test_leonards_threshold_is_27_and_his_ac_is_1():
    plate = 9 - 3
    assert total(rules.threshold(14, 4, True, plate)) == 27
    assert flip_ac(10 + plate + game_of(Base.CLASSIC).modifier(16)) == 1


@pytest.mark.parametrize(
    ("armor", "bracers", "rings", "bonus"), [(6, 4, 0, 6), (2, 4, 0, 4), (2, 4, 1, 5)]
)
def test_bracers_do_not_stack_with_armour_but_rings_do(armor, bracers, rings, bonus):
    assert total(rules.threshold(10, 1, False, armor, bracers, rings)) == 11 + bonus


@pytest.mark.parametrize(
    ("hit_points", "row"),
    [
        ((40, 21), [(), TIRED, SICK, SPENT]),
        ((20, 1), [TIRED, SICK, SPENT, WRETCHED]),
        ((0,), [SICK, SPENT, WRETCHED, ("disabled",)]),
        ((-1, -20), [SICK, SPENT, WRETCHED, ("unconscious",)]),
    ],
)
def test_the_twelve_states_at_both_ends_of_each_band(hit_points, row):
    for hp in hit_points:
        for band, state in zip([(0,), (1, 6), (7, 13), (14,)], row, strict=True):
            assert {leonard(hp, wounds) for wounds in band} == {state}


def test_half_an_odd_constitution_rounds_up():
    assert [rules.state(40, 40, wounds, 13, 20) for wounds in (6, 7)] == [TIRED, SICK]


def test_more_wounds_than_constitution_is_unconscious_at_any_hit_points():
    assert leonard(40, 15) == ("unconscious",)


def test_death_comes_at_minus_the_base_threshold():
    assert (leonard(-20, 0), leonard(-21, 0)) == (SICK, ("dead",))


def test_minions_drop_at_0():
    assert [leonard(hp, 0, minion=True) for hp in (1, 0, -21)] == [TIRED, ("down",), ("dead",)]


def test_the_harsh_reading_uses_the_worse_state_between_two():
    assert leonard(39, 0, harsh=True) == TIRED
    assert [leonard(40, n, harsh=True) for n in (1, 2, 7, 8)] == [TIRED, SICK, SICK, SPENT]
    assert rules.state(40, 40, 1, 2, 3, harsh=True) == rules.state(40, 40, 1, 2, 3) == SICK


def test_rests_and_care():
    assert [rules.healed_by_rest("short", care) for care in (1, 2, 3)] == [1, 2, 3]
    assert [rules.healed_by_rest("long", care) for care in (1, 2, 3)] == [3, 6, 9]


def test_magic_heals_a_wound_for_each_10_rounded_up():
    assert [rules.healed_by_magic(n) for n in (0, 1, 10, 11, 20, 21)] == [0, 1, 1, 2, 2, 3]
