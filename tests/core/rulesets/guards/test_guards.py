"""Agrippa's strikes, guards and feints."""

from itertools import product

import pytest

from bot.core.dice import Dice, Roll
from bot.core.errors import Refusal
from bot.core.rules.checks import Check, modifiers
from bot.core.rulesets.guards import arithmetic as guards
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.rulesets.guards.events import PlanSet, Revealed, Unguarded
from bot.core.state.picks import Line, Pick, read_picks
from bot.core.systems.hit_points.acts import Deed, Wait
from tests.arena import ANN, Arena


def pair(base="classic", ann=None, orc=None, **rules):
    arena = Arena(base, **{"not_just_damage": False} | rules)
    arena.add("Ann", ANN, **{"weapons": "sword, short bow"} | (ann or {}))
    arena.add("Orc", **{"ac": 14} | (orc or {}))
    return arena


def feint(die, bonus, defense):
    return Check(Roll(die, ""), modifiers((bonus, "Deception")), defense)


@pytest.mark.parametrize(("strike", "guard"), list(product(Line, Line)))
def test_only_the_guard_of_the_same_name_stops_a_strike(strike, guard):
    assert guards.is_stopped(Pick(strike), [guard], None) == (strike == guard)


def test_the_bluff_defense_of_sir_desmond_and_his_men():
    def defense(wisdom, intelligence):
        return guards.bluff_defense(
            pair(orc={"wisdom": wisdom, "intelligence": intelligence}).stats("Orc")
        )

    assert defense(16, 15) == 17
    assert {defense(wisdom, 12) for wisdom in range(8, 12)} == {13}


@pytest.mark.parametrize(("die", "total"), [(9, 21), (6, 18), (1, 13)])
def test_steffans_feint_draws_the_right_guard_away_even_on_a_tie(die, total):
    check = feint(die, 12, 13)
    assert check.total == total
    assert not guards.is_stopped(Pick(Line.LEFT, Line.HIGH), [Line.LEFT], check)


def test_a_failed_feint_meets_the_planned_guard_at_no_further_cost():
    strike, failed = Pick(Line.LEFT, Line.HIGH), feint(20, 0, 21)
    assert [line for line in Line if guards.is_stopped(strike, [line], failed)] == [Line.LEFT]


def test_random_picks_cover_every_strike_and_feint_once():
    picks = set()
    for faces in map(iter, product(range(1, 5), range(1, 4))):
        picks.add(guards.random_pick(Dice(lambda _, f=faces: next(f)).of(1), feint=True))
    assert picks == {Pick(true, false) for true, false in product(Line, Line) if true != false}


@pytest.mark.parametrize(
    ("typed", "picks"),
    [
        ("High, LOW", ["high", "low"]),
        ("h then r.", ["high", "right"]),
        ("left (feint high), lo", ["left feint high", "low"]),
        ("strike left with a feint high", ["left feint high"]),
        ("", []),
    ],
)
def test_typed_picks(typed, picks):
    assert list(map(str, read_picks(typed))) == picks


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("l", "could be low or left"),
        ("middle", "no line called"),
        ("left feint left", "a different false one"),
        ("feint high", "Name the true strike"),
        ("left feint high feint low", "Name the true strike"),
        ("left feint", "which line the feint shows"),
    ],
)
def test_unclear_picks_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_picks(typed)


def test_a_standing_plan_is_used_in_order_runs_out_and_refills_with_an_action():
    arena = pair(guards=True)
    arena.do(SetGuard(plan="high low"), ANN)
    arena.start("1 10")

    def stopped(line):
        return any(
            each.stopped for each in arena.attack("Orc", "Ann", picks=line, now=True).all(Revealed)
        )

    assert [stopped(line) for line in ("low", "low", "high")] == [False, True, False]
    arena.do(Wait(segments=1), ANN)
    assert not stopped("high")
    arena.do(Deed(), ANN)
    assert stopped("high") and arena.questions == []


def test_random_guards_and_missiles_ask_nobody():
    arena = pair(orc={"warrior": True}, guards=True)
    arena.attack("Ann", "Orc", weapon="short bow")
    arena.do(SetGuard(plan="random"), ANN)
    arena.do(SetGuard(name="Orc", plan="random"))
    assert arena.attack("Ann", "Orc", weapon="sword").has(Revealed)
    assert arena.questions == []


def test_the_gm_is_not_shown_a_players_plan():
    arena = pair(guards=True)
    assert arena.do(SetGuard(plan="high low"), ANN).one(PlanSet).shown.guards == read_picks(
        "high low"
    )
    assert arena.do(SetGuard(name="Ann")).one(PlanSet).shown.guards is None


def test_a_defender_who_is_felled_meanwhile_is_no_longer_asked_to_guard():
    arena = Arena(guards=True)
    arena.add("Orc", attack=0)
    arena.add("Kit", player=2)
    arena.attack("Orc", "Kit", "attack 15, damage 4", picks="high")
    assert [asked.question.kind for asked in arena.questions] == ["guards"]
    arena.condition("Kit", "helpless")
    assert (arena["Kit"].hp, arena.questions) == (96, [])


def test_a_third_blow_finds_the_guards_used_up():
    arena = Arena(guards=True)
    arena.add("Orc", attacks=3)
    arena.add("Rat")
    assert arena.attack("Orc", "Rat").one(Unguarded).who.name == "Rat"


@pytest.mark.parametrize(
    ("risky", "die", "guard", "stopped", "spoiled"),
    [
        (False, 1, "low", False, False),
        (True, 1, "low", True, True),
        (True, 1, "left", True, False),
        (True, 20, "left", False, False),
    ],
)
def test_a_feint_that_is_seen_through_spoils_the_strike_only_by_the_switch(
    risky, die, guard, stopped, spoiled
):
    arena = pair(guards=True, **({"risky_feints": True} if risky else {}))
    arena.do(SetGuard(name="Orc", plan=guard))
    happened = arena.attack("Ann", "Orc", f"feint {die}, attack 19", picks="left feint high")
    assert (happened.one(Revealed).stopped, happened.one(Revealed).spoiled) == (stopped, spoiled)
    assert (arena["Orc"].hp == 100) == stopped


@pytest.mark.parametrize("risky", [False, True])
def test_random_strikes_feint_unasked_only_while_it_is_free(risky):
    arena = pair(guards=True, risky_feints=risky)
    assert (arena.attack("Ann", "Orc").one(Revealed).strike.feint is None) == risky
