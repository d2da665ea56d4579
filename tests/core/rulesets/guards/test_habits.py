"""Foes on `auto` are worth reading: each has a habit, and the clever feint and adapt."""

from collections import Counter

import pytest

from bot.core.auto.orders import SetOrders
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.rulesets.guards.events import Revealed
from tests.arena import ANN, Arena

LEANS = 8
"""The face of the d8 that gives the favourite line."""


def sparring(**troll):
    """With no turn order, so that blows land at once and guards never run out."""
    arena = Arena(guards=True, not_just_damage=False)
    arena.add("Ann", ANN, ac=40)
    arena.add("Troll", level=6, ac=40, **troll)
    arena.do(SetOrders(do="auto", name="Troll"))
    arena.do(SetGuard(plan="high"), ANN)
    return arena


def guard_against(arena, strike, *faces):
    arena.dice.load(*faces)
    return arena.attack("Ann", "Troll", picks=strike).one(Revealed).guards[0]


def strike_of(arena, *faces):
    arena.dice.load(*faces)
    return arena.attack("Troll", "Ann").one(Revealed).strike


def test_it_keeps_to_a_favourite_guard_five_times_in_eight():
    arena = sparring()
    guard_against(arena, "high", 1, 4, LEANS)  # It favours striking high and guarding right.
    guards = Counter(guard_against(arena, "high", face) for face in range(1, 9))
    assert guards == {"right": 5, "high": 1, "low": 1, "left": 1}
    assert strike_of(arena, LEANS) == ("high", None)


def test_what_it_has_revealed_is_shown_to_whoever_picks_against_it():
    arena = sparring()
    guard_against(arena, "high", 1, 4, LEANS)
    guard_against(arena, "high", 3)
    arena.attack("Ann", "Troll")
    assert arena.table.reveals.by[arena["Troll"].id].guards == ("right", "left")
    assert "right → left" in str(arena.questions[0].question.notes)


@pytest.mark.parametrize(
    ("sheet", "clever"),
    [
        ({}, False),
        ({"intelligence": 12}, True),
        ({"warrior": True}, True),
        ({"warrior": True, "mindless": True}, False),
    ],
)
def test_only_the_clever_feint_and_adapt(sheet, clever):
    arena = sparring(**sheet)
    assert guard_against(arena, "left", 1, 4, LEANS) == "right"
    assert guard_against(arena, "left", LEANS) == "right"
    assert guard_against(arena, "left", LEANS) == ("left" if clever else "right")
    strikes = [strike_of(arena, LEANS) for _ in range(3)]
    assert [each.line for each in strikes] == ["high", "high", "low" if clever else "high"]
    assert all(bool(each.feint) == clever for each in strikes)


@pytest.mark.parametrize("plan", ["random", "low"])
def test_a_plan_of_the_gms_takes_the_place_of_its_habit(plan):
    arena = sparring()
    arena.do(SetGuard(name="Troll", plan=plan))
    assert guard_against(arena, "high") == "low"
    assert arena["Troll"].standing.habit is None
