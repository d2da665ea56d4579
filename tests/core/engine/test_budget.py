"""An action does only so much work. The rest waits for Go on, and none of it is lost."""

import pytest

from bot.core import work
from bot.core.actions.maps import NewMap
from bot.core.actions.roles import role
from bot.core.auto.orders import GoOn, SetOrders
from bot.core.engine import run
from bot.core.errors import Refusal
from bot.core.resolve.blows import BlowResolved
from bot.core.resolve.each_round import RoundEffectBegan
from bot.core.state.effects import EachRound, Effect
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.acts import Wait
from bot.core.systems.hit_points.move import Place
from bot.core.systems.hit_points.timing import Initiative, Next
from tests.arena import ANN, Arena
from tests.core.auto.fights import GAMES, melee, seeded

RIDERS = [{"name": f"burn {n}", "on_hit": "any", "damage": "1"} for n in range(25)]


def held_kit(rounds, wheel=True):
    """Nobody can act until her hold ends, and two effects fall due in every round."""
    arena = Arena(wheel=wheel)
    arena.add("Kit", player=ANN)
    arena.add("Orc")
    arena.start("1 2" if wheel else "6 1")
    arena.condition("Kit", "itching", each_round="1")
    arena.condition("Kit", "mending", each_round="heal 1")
    arena.condition("Orc", "asleep")
    return arena, arena.condition("Kit", "held", rounds=rounds)


def itches(happened):
    return sum(each.effect.name == "itching" for each in happened.all(RoundEffectBegan))


@pytest.mark.parametrize("wheel", [True, False])
def test_the_clock_stops_at_the_budget_and_go_on_loses_no_round(wheel):
    arena, happened = held_kit(1000, wheel)
    assert not arena.up and 0 < itches(happened) < 1000
    total = itches(happened)
    while not arena.up:
        total += itches(arena.do(GoOn()))
    assert total == 1000 and arena.up == ["Kit"] and arena.now // 10 == 1000


def test_the_gm_can_set_things_right_while_it_waits_and_next_goes_on():
    arena, _ = held_kit(10_000)
    stopped_at = arena.now
    arena.condition("Kit", "itching", clear=True)
    arena.condition("Kit", "mending", clear=True)
    assert arena.now == stopped_at
    arena.do(Next())
    assert arena.up == ["Kit"] and arena.now // 10 == 10_000


def test_two_units_with_twenty_effects_each_wait_for_go_on():
    arena = Arena()
    for side in ("Red", "Blue"):
        arena.add(side, side=side, count=20, max_hp=5000, constitution=99)
        for number in range(20):
            arena.condition(side, f"itch {number}", each_round="1")
    arena.start("1 1")
    arena.do(Wait(who=role("Red"), segments=1000))
    arena.do(Wait(who=role("Blue"), segments=1000))
    assert not arena.up and arena.now < 1000
    assert arena["Red 1"].hp == 5000 - 20 * (arena.now // 10)


def test_in_ordinary_rounds_a_sleeper_who_burns_wakes_in_that_round():
    arena = Arena(wheel=False)
    arena.add("Kit", player=ANN)
    arena.add("Orc")
    arena.start("6 1")
    arena.condition("Orc", "burning", each_round="1 fire")
    arena.condition("Orc", "asleep")
    arena.condition("Kit", "held", rounds=50)
    assert arena.up == ["Orc"] and arena["Orc"].hp == 99


def riders_about_to_land():
    """Each of 38 attacks by itself, with 25 riders, and all land on one segment."""
    arena = Arena(not_just_damage=False)
    arena.add("Ogre", max_hp=100_000, constitution=99, weapons="pike")
    names = [f"Imp{number:02}" for number in range(38)]
    for name in names:
        arena.add(name, side="Imps", attack=30, attacks=4, damage="1", abilities=RIDERS)
    arena.start(" ".join("1" * 39))
    for name in names:
        arena.attack(name, "Ogre")
    return arena


def test_riders_stop_a_segment_halfway_and_the_rest_of_it_lands_after_go_on():
    arena = riders_about_to_land()
    blows = [len(arena.do(Wait(who=role("Ogre"), segments=100)).all(BlowResolved))]
    assert 0 < blows[0] < 38 * 4 and not (arena.up or arena.questions)
    with pytest.raises(Refusal):
        arena.attack("Imp00", "Ogre")
    while not arena.up:
        blows.append(len(arena.do(GoOn()).all(BlowResolved)))
    assert sum(blows) == 38 * 4 and arena["Ogre"].hp == 100_000 - 38 * 4 * (1 + 25)


@pytest.mark.parametrize(("base", "wheel"), [game for game in GAMES if game[0] != "exalted"])
def test_a_fight_is_the_same_wherever_its_budget_runs_out(monkeypatch, base, wheel):
    def fought():
        arena = melee(base, wheel, True)
        arena.do(Initiative())
        arena._draw = seeded(1)
        steps = [arena.do(SetOrders(do="auto", name="Players, Foes")).step]
        while len(steps) < 500 and steps[-1].cards:
            steps.append(arena.do(GoOn()).step)
        health = [(who.hp, who.wounds, who.square) for who in arena.table.combatants.values()]
        return len(steps), [roll for step in steps for roll in step.rolls], health

    few, *whole = fought()
    monkeypatch.setattr(run, "BUDGET", 3000)
    many, *in_pieces = fought()
    assert few < many < 500 and in_pieces == whole


def test_an_effect_of_too_many_dice_is_refused_when_it_is_set():
    arena = Arena()
    arena.add("Kit")
    with pytest.raises(Refusal, match="100 dice at most"):
        arena.condition("Kit", "itching", each_round="1000d1-999")
    arena.condition("Kit", "itching", each_round="100d1-99")


def test_stored_effects_of_that_many_dice_do_not_stop_the_clock():
    arena = Arena()
    arena.add("Rat", count=3)
    arena.start("1")
    each_round = EachRound(amount="1000d1-999")
    rats = {
        key: who.but(
            effects=tuple(
                Effect(name=f"itch {key} {n}", each_round=each_round, next_at=5) for n in range(7)
            )
        )
        for key, who in arena.table.combatants.items()
    }
    arena.table, arena._draw = arena.table.but(combatants=rats), lambda sides: 1
    arena.do(Wait(who=role("Rat"), segments=10))
    assert arena["Rat 1"].hp == 100 - 7


def test_a_unit_with_too_many_riders_is_refused_at_once_and_auto_attacks_in_parts():
    arena = Arena(not_just_damage=False)
    arena.add("Ogre", max_hp=100_000, constitution=99)
    arena.add("Imp", side="Imps", count=100, attack=30, damage="1", abilities=RIDERS)
    arena.start("10 1")
    with pytest.raises(Refusal, match="2,000 blows and riders at most"):
        arena.attack("Imp", "Ogre")
    arena.do(SetOrders(do="auto", name="Imp"))
    while arena.up != ["Ogre"]:
        arena.do(GoOn())
    assert arena["Ogre"].hp <= 100_000 - 100 * (1 + 25)


def test_a_crowd_of_casters_goes_some_at_a_time():
    arena = Arena()
    arena.add("Mage", count=100, abilities=[{"name": "blast", "area": "burst 20", "damage": "1"}])
    arena.add("Rat", side="Rats", count=100)
    blast = UseAbility(who=role("Mage"), ability="blast", targets=role("Rat"))
    with pytest.raises(Refusal, match="25 at most"):
        arena.do(blast)
    arena.start("1 10")
    arena.do(blast)
    assert len(arena.up) == 75


def test_the_searches_of_auto_count_against_the_budget():
    """Every burst would catch allies, so each turn is a long search and then a plain walk."""
    bursts = [{"name": f"blast {n}", "area": "burst 500", "damage": "9d6"} for n in range(8)]
    arena = Arena()
    arena.do(NewMap(width=52, height=52))
    for side, squares in (("Red", "A1-A10"), ("Blue", "AZ1-AZ10")):
        for number in range(10):
            arena.add(f"{side}{number}", side=side, abilities=bursts)
            arena.do(Place(who=role(f"{side}{number}"), to=squares))
    arena.start(" ".join("1" * 20))
    arena.do(SetOrders(do="auto", name="Red, Blue"))
    assert 0 < len(arena.up) < 20 and arena.now < 2


def test_skipped_rounds_in_which_an_effect_does_nothing_count_as_work():
    def work_of(rounds):
        arena = Arena()
        arena.add("Kit")
        arena.start("")
        arena.condition("Kit", "mending", each_round="heal 1")
        count = work.WorkCount()
        arena.do(Wait(who=role("Kit"), segments=10 * rounds))
        return count.units

    assert work_of(100) >= work_of(10) + 90
