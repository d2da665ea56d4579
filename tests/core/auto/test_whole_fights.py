"""Fights in which everyone is on `auto`."""

import pytest

from bot.core.auto.orders import GoOn, SetOrders
from bot.core.engine.loop import Loop
from bot.core.resolve.aftermath import is_decided
from bot.core.state.people import Server
from bot.core.systems.hit_points.morale import MoraleDue, MoraleSettled
from bot.core.systems.hit_points.timing import Initiative
from tests.arena import Arena, play_on
from tests.core.auto.fights import GAMES, melee, seeded

EVERYONE = SetOrders(do="auto", name="Players, Foes")


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize(("base", "wheel"), GAMES)
def test_a_playtest_is_the_same_fight_as_live_play_and_ends(base, wheel, mapped):
    arena = melee(base, wheel, mapped)
    arena.do(Initiative())
    start = arena.table
    loop = Loop(start, Server(), seeded(1), rounds=100)
    silent = [type(event) for event in play_on(loop)]
    assert is_decided(loop.table)

    arena._draw = seeded(1)
    live = [type(event) for event in arena.do(EVERYONE).events[1:]]
    assert live == silent[: len(live)] and len(live) > 20
    assert not arena.questions


def stalemate(count=1, **rules):
    """Every die shows 2, so nobody ever hits."""
    arena = Arena(**rules)
    for side in ("Red", "Blue"):
        arena.add(side, side=side, count=count, ac=30, weapons="sword")
    arena.do(Initiative())
    return arena


@pytest.mark.parametrize("wheel", [True, False])
def test_with_nobody_to_ask_it_stops_after_ten_rounds_and_can_go_on(wheel):
    arena = stalemate(wheel=wheel)
    began = arena.now
    arena.do(SetOrders(do="auto", name="Red, Blue"))
    assert 100 <= arena.now - began < 110 and arena.up
    arena.do(GoOn())
    assert 200 <= arena.now - began < 220


def test_a_run_of_five_hundred_is_cut_short():
    arena = stalemate(count=250)
    step = arena.do(SetOrders(do="auto", name="Red, Blue")).step
    assert 500 <= len(step.rolls) <= 2500
    assert arena.now < 100 and arena.up


def test_a_side_on_auto_checks_its_own_morale():
    arena = Arena()
    arena.add("Kit", player=2, attack=20, damage="50", weapons="sword")
    arena.add("Rat", count=3, max_hp=1, weapons="pike")
    arena.start("1 10")
    arena.do(SetOrders(do="auto", name="Rat"))
    happened = arena.attack("Kit", "Rat", user=2)
    assert happened.has(MoraleSettled) and not happened.has(MoraleDue)
