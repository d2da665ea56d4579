"""Picks are made with the turn, and play waits only for one that a blow needs."""

import pytest

from bot.core.actions.answers import Hurry
from bot.core.actions.combatants.roster import Assign
from bot.core.auto.declaring import Withdraw
from bot.core.auto.orders import SetOrders
from bot.core.errors import Refusal
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.rulesets.guards.arithmetic import guards_held
from bot.core.rulesets.guards.events import Revealed
from bot.core.rulesets.guards.turn_picks import LockTurnPicks, TapTurnPick
from bot.core.state.picks import AHEAD
from bot.core.systems.hit_points.acts import Deed, Wait
from bot.core.views.picks import open_turn_picks, see_turn_picker
from tests.arena import ANN, BOB, GM, Arena


def duel(troll=None, rolled="1 3", **rules):
    """Ann is up on segment 0 and the Troll on 2. Each blow takes 4."""
    arena = Arena(guards=True, not_just_damage=False, **rules)
    arena.add("Ann", ANN, weapons="sword")
    arena.add("Troll", **{"level": 6, "weapons": "sword"} | (troll or {}))
    arena.start(rolled)
    return arena


def lock_in(arena, name, user, strikes=(), guards=(), at=None):
    turn = {"who": arena[name].id, "at": at or arena.table.picks[arena[name].id].at}
    for of, picks in (("strikes", strikes), ("guards", guards)):
        for keep, pick in enumerate(picks):
            arena.do(TapTurnPick(of=of, keep=keep, pick=pick, **turn), user)
    return arena.do(LockTurnPicks(**turn), user)


def to_pick(arena):
    return [arena.table.combatants[who].name for _, who, _ in open_turn_picks(arena.table)]


def asked(arena):
    return [(each.question.name, each.question.kind) for each in arena.questions]


def met(happened):
    return [(str(each.strike), *each.guards) for each in happened.all(Revealed)]


@pytest.mark.parametrize(
    ("sheet", "picks"),
    [
        ({"level": 2}, True),
        ({"level": 2, "minion": True}, True),
        ({"level": 1, "warrior": True}, True),
        ({"level": 1}, False),
        ({"level": 1, "minion": False}, False),
        ({"level": 6, "count": 2}, False),
    ],
)
@pytest.mark.parametrize("orders", ["ask", "auto"])
def test_picks_are_made_against_a_lone_foe_of_two_hit_dice_or_a_warrior(sheet, picks, orders):
    arena = duel(sheet, "1 10")
    arena.do(SetOrders(do=orders, name="Troll"))
    arena.attack("Ann", "Troll", user=ANN)
    assert ("Ann" in to_pick(arena)) == picks
    assert (("Ann", "strikes") in asked(arena)) == picks


def test_picks_made_with_the_turn_ask_nobody_as_the_blows_land():
    arena = duel()
    arena.attack("Ann", "Troll", user=ANN)
    assert (arena.up, to_pick(arena), asked(arena)) == (["Troll"], ["Troll", "Ann"], [])
    lock_in(arena, "Ann", ANN, ["low"], ["left", "right"])
    arena.attack("Troll", "Ann")
    assert asked(arena) == [("Troll", "guards")]
    assert met(lock_in(arena, "Troll", GM, ["left"], ["high", "low"])) == [("low", "high")]
    arena.attack("Ann", "Troll", user=ANN)
    assert met(lock_in(arena, "Ann", ANN, ["low"], ["right", "high"])) == [("left", "right")]
    assert (arena.up, asked(arena)) == (["Troll"], [])


@pytest.mark.parametrize("base", ["classic", "d20", "fifth"])
@pytest.mark.parametrize("wheel", [True, False])
def test_the_guards_before_a_first_turn_are_picked_as_initiative_is_rolled(base, wheel):
    last, first = (10, 1) if wheel else (1, 6)
    arena = duel(rolled=f"{last} {first}", base=base, wheel=wheel)
    assert (arena.up, to_pick(arena)) == (["Troll"], ["Ann"])
    lock_in(arena, "Ann", ANN, guards=["left"])
    assert met(arena.attack("Troll", "Ann", picks="left")) == [("left", "left")]


def test_a_latecomer_picks_guards_as_they_join():
    arena = duel()
    arena.add("Bob", BOB, rolled="initiative 9")
    assert "Bob" in to_pick(arena)


def test_guards_are_used_in_order_and_the_rest_are_picked_at_random():
    arena = duel({"attacks": 2})
    arena.do(Deed(segments=9), ANN)
    lock_in(arena, "Ann", ANN, guards=["right"])
    arena.attack("Troll", "Ann")
    # A die that is not loaded shows 2, which is low.
    assert met(lock_in(arena, "Troll", GM, ["high", "left"])) == [
        ("high", "right"),
        ("left", "low"),
    ]


def test_a_draft_is_not_used_until_it_is_locked_in():
    arena = duel(rolled="1 10")
    arena.do(SetGuard(name="Troll", plan="high"))
    arena.attack("Ann", "Troll", user=ANN)
    arena.do(TapTurnPick(who=arena["Ann"].id, at=0, of="strikes", pick="right"), ANN)
    happened = arena.do(Hurry(ticket=arena.questions[0].ticket, how="random"))
    assert happened.one(Revealed).strike.line == "low"
    assert see_turn_picker(arena.table, ANN, arena["Ann"].id, 0).picks.strikes_wanted == 0


def test_guards_that_no_blow_has_met_hold_through_a_turn_with_no_strike():
    arena = duel(rolled="1 10")
    arena.do(Deed(), ANN)
    lock_in(arena, "Ann", ANN, guards=["right", "left"])
    arena.do(Deed(), ANN)
    assert "Ann" not in to_pick(arena)
    assert met(arena.attack("Troll", "Ann", picks="high", now=True)) == [("high", "right")]


def test_an_attack_out_of_turn_does_not_use_the_strikes_of_the_turn():
    arena = duel()
    arena.do(SetGuard(name="Troll", plan="high"))
    arena.attack("Ann", "Troll", user=ANN)
    lock_in(arena, "Ann", ANN, ["right"])
    arena.attack("Ann", "Troll", now=True)
    assert met(arena.answer("left")) == [("left", "high")]
    assert met(arena.do(Wait(segments=5))) == [("right", "high")]


def test_in_ordinary_rounds_one_picker_holds_the_strike_and_the_guards():
    arena = duel(rolled="6 1", wheel=False)
    arena.do(SetGuard(name="Troll", plan="high", strikes="left"))
    arena.attack("Ann", "Troll", user=ANN)
    assert met(lock_in(arena, "Ann", ANN, ["low"], ["right", "left"])) == [("low", "high")]
    arena.dice.load(1, 1, 6)  # The Troll misses, and goes first in the next round.
    assert met(arena.attack("Troll", "Ann")) == [("left", "right")]
    assert met(arena.attack("Troll", "Ann")) == [("left", "left")]


@pytest.mark.parametrize(("wheel", "rolled"), [(True, "3 1"), (False, "1 6")])
def test_whoever_declares_ahead_picks_then_and_is_not_waited_for(wheel, rolled):
    arena = duel(rolled=rolled, wheel=wheel)
    arena.do(SetGuard(name="Troll", plan="high", strikes="left"))
    arena.attack("Ann", "Troll", user=ANN)
    lock_in(arena, "Ann", ANN, ["right"], ["left", "low"], at=AHEAD)
    assert met(arena.do(Wait(segments=20))) == [("right", "high")]
    assert met(arena.attack("Troll", "Ann", now=True)) == [("left", "left")]
    assert (to_pick(arena), asked(arena), arena["Ann"].standing.picks_ahead) == ([], [], None)


def test_the_picks_of_what_is_withdrawn_are_not_used():
    arena = duel(rolled="3 1")
    arena.do(SetGuard(name="Troll", plan="high"))
    arena.attack("Ann", "Troll", user=ANN)
    lock_in(arena, "Ann", ANN, ["right"], at=AHEAD)
    arena.do(Withdraw(), ANN)
    arena.do(Wait(segments=20))
    arena.attack("Ann", "Troll", user=ANN)
    assert asked(arena) == [("Ann", "strikes")]


@pytest.mark.parametrize("user", [GM, BOB])
def test_nobody_else_sees_or_changes_a_players_picks(user):
    arena = duel()
    arena.attack("Ann", "Troll", user=ANN)
    with pytest.raises(Refusal, match="not yours"):
        see_turn_picker(arena.table, user, arena["Ann"].id, 0)
    with pytest.raises(Refusal, match="not yours"):
        arena.do(LockTurnPicks(who=arena["Ann"].id, at=0), user)


def test_picks_do_not_pass_to_another_player():
    arena = duel()
    arena.attack("Ann", "Troll", user=ANN)
    lock_in(arena, "Ann", ANN, ["right"])
    arena.do(Assign(name="Ann", player=BOB))
    assert arena["Ann"].id not in arena.table.picks


@pytest.mark.parametrize(
    "stop",
    [SetGuard(plan="random"), SetOrders(do="auto"), LockTurnPicks(who=1, at=0, stop_asking=True)],
)
def test_a_plan_or_orders_close_the_picker_and_open_no_other(stop):
    arena = duel()
    arena.do(SetGuard(name="Troll", plan="random"))
    arena.attack("Ann", "Troll", user=ANN)
    arena.do(stop, ANN)
    assert to_pick(arena) == []
    assert arena.attack("Troll", "Ann").has(Revealed)
    if arena.up == ["Ann"]:
        arena.attack("Ann", "Troll", user=ANN)
    assert (to_pick(arena), asked(arena)) == ([], [])


@pytest.mark.parametrize(
    ("attacks", "condition", "held"),
    [(1, "", 2), (2, "", 2), (3, "", 3), (2, "hasted", 4), (1, "hasted", 2), (3, "slowed", 2)],
)
def test_everyone_has_a_guard_for_each_attack_that_they_could_make_and_at_least_two(
    attacks, condition, held
):
    arena = duel({"attacks": attacks})
    if condition:
        arena.condition("Troll", condition)
    assert guards_held(arena.stats("Troll")) == held
