"""A playtested fight is a real one."""

from fractions import Fraction
from functools import cache
from itertools import count

import pytest

from bot.core.actions.encounters.lifecycle import Start
from bot.core.actions.encounters.settings import SetRules
from bot.core.auto.orders import GoOn, SetOrders
from bot.core.fight import hooks
from bot.core.resolve.aftermath import is_decided
from bot.core.rule_order import RULE_ORDER
from bot.core.state.people import Actor
from bot.core.systems.hit_points.timing import Initiative
from bot.playtest.counting import BLOWS, Counted
from bot.playtest.scenario import scenario_of
from bot.playtest.simulator import MAX_ROUNDS, dice_for, finished, narrating, play
from bot.playtest.statistics import margin
from bot.service import Request, Service
from bot.storage import tables
from bot.storage.database import Database
from tests import flaming
from tests.arena import ANN, GM, Arena
from tests.playtest.fights import brawl, from_the_book, results_of, skirmish


def mapped():
    arena = from_the_book({"Hill Giant": 1, "Orc": 2})
    foes = {"Hill Giant": "H3", "Orc": "J9"}
    arena.on_map(Fighter="B2", Thief="B4", Cleric="A3", Wizard="A6", **foes)
    return arena


FIGHTS = {
    "classic": lambda: from_the_book({"Troll": 1, "Goblin": 5}),
    "d20": lambda: from_the_book({"Hill Giant": 1, "Ghoul": 2}, "d20"),
    "fifth": lambda: from_the_book({"Ogre": 1, "Ghoul": 2}, "fifth", wheel=False),
    "rounds": lambda: from_the_book({"Ogre": 3}, "d20", wheel=False),
    "behemoth": lambda: from_the_book({"Walking Oak": 1}),
    "map": mapped,
    "exalted": brawl,
}


def state(table):
    """All but who takes orders, and the tickets and authors of plans."""

    def fighting(who):
        turn = who.turn and who.turn.but(plan=None)
        return who.but(orders="ask", turn=turn, last_plan=None)

    return [*map(fighting, table.combatants.values())], table.clock, table.brawl, table.grid


@pytest.mark.parametrize("name", FIGHTS)
@pytest.mark.parametrize("number", range(2))
async def test_the_same_dice_through_the_service_end_in_the_same_state(tmp_path, name, number):
    start = FIGHTS[name]().table
    database, ids = await Database.open(tmp_path / "fight.sqlite3"), count(2)
    try:
        service, gm = Service(database, dice_for(7, number)), Actor(GM, "GM", 1, (1,))
        await service.start(Request(start.seats.id, gm), Start())

        class SetUp(SetRules):
            def resolve(self, fight):
                seats = fight.table.seats.but(serial=start.seats.serial)
                fight.table = start.but(seats=seats)

        await service.act(Request(next(ids), gm), SetUp(changes={}))
        await service.act(Request(next(ids), gm), SetOrders(do="auto", name="Players, Foes"))
        await service.act(Request(next(ids), gm), Initiative())
        while not await service.peek(start.seats.id, is_decided):
            await service.act(Request(next(ids), gm), GoOn())
        stored = await database.read(tables.load, start.seats.id)
    finally:
        await database.close()
    result = play(scenario_of(start).variants[0].table, 7, number)
    assert is_decided(stored) and result.counts[BLOWS]
    assert state(result.table) == state(stored)


def test_a_fight_depends_on_its_seed_and_number_alone():
    table = skirmish().table
    first = [play(table, 3, number) for number in range(5)]
    assert [play(table, 3, number) for number in range(4, -1, -1)] == first[::-1]
    assert len({repr(each.table) for each in (*first, play(table, 4, 0))}) == 6


PLAIN = dict.fromkeys(("guards", "wounds", "not_just_damage", "criticals", "massive"), False)


def duel(base, **rules):
    """Ann hits 12 times in 20 for 1d6, and the ogre 9 times in 20 for 1d8."""
    arena = Arena(base, **PLAIN, **rules)
    arena.add("Ann", player=ANN, max_hp=7, ac=12, attack=3, weapons="club 1d6")
    arena.add("Ogre", max_hp=9, ac=12, attack=0, weapons="club 1d8", morale=12)
    return arena


HITS = {"Ann": (Fraction(12, 20), 6), "Ogre": (Fraction(9, 20), 8)}


def after_a_blow(striker, hp):
    chance, sides = HITS[striker]
    return [(hp, 1 - chance), *((hp - face, chance / sides) for face in range(1, sides + 1))]


@cache
def ann_wins(ann, ogre, first):
    """Exactly, with Ann striking first in each round with the chance `first`."""
    won = repeated = 0
    for foe, ours in after_a_blow("Ann", ogre):
        for own, theirs in after_a_blow("Ogre", ann):
            if (own, foe) == (ann, ogre):
                repeated += ours * theirs
            elif foe <= 0:
                won += ours * theirs * (1 if own > 0 else first)
            elif own > 0:
                won += ours * theirs * ann_wins(own, foe, first)
    return won / (1 - repeated)


@pytest.mark.parametrize(("rolled", "first"), [("20 1", 1), ("1 20", 0), (None, Fraction(21, 40))])
def test_a_duel_agrees_with_its_exact_odds(rolled, first):
    """A tie for initiative goes to the player. Only who strikes a killing blow first matters."""
    arena = duel("d20", wheel=False)
    if rolled:
        arena.start(rolled)
    (tally,) = results_of(scenario_of(arena.table), 800).tallies
    wins = tally.wins("Players")
    assert abs(wins / 800 - ann_wins(7, 9, first)) < 1.5 * margin(wins, 800)
    assert wins + tally.wins("Foes") == 800
    # At exactly 0 hp she is disabled, and withdraws if she can.
    assert tally.dropped[arena["Ann"].id] + tally.fled[arena["Ann"].id] == tally.wins("Foes")


def test_a_duel_of_one_blow_each_has_its_exact_length():
    arena = Arena("d20", **PLAIN, wheel=False)
    arena.add("Ann", player=ANN, max_hp=1, ac=16, attack=0, weapons="club")
    arena.add("Rat", max_hp=1, ac=16, attack=0, weapons="club", morale=12)
    (tally,) = results_of(scenario_of(arena.table), 800).tallies
    assert tally.rounds[1] / 800 == pytest.approx(1 - 0.75**2, abs=0.05)
    assert tally.counts[BLOWS] / 800 == pytest.approx(4, abs=0.4)


@pytest.mark.parametrize("wheel", [True, False])
def test_a_fight_that_will_not_end_is_a_draw(wheel):
    arena = Arena(**PLAIN, wheel=wheel)
    arena.add("Ann", player=ANN, max_hp=9000)
    arena.add("Wall", max_hp=9000)
    result = play(arena.table, 1, 0)
    assert (result.winner, result.standing) == (None, ("Players", "Foes"))
    assert result.rounds == MAX_ROUNDS


@pytest.mark.parametrize("make", [skirmish, lambda: skirmish(wheel=False), brawl])
def test_a_fight_in_which_nobody_can_act_is_a_draw(make):
    arena = make()
    arena.condition("Players, Foes", "stunned")
    assert play(arena.table, 1, 0).winner is None


def test_a_new_rule_set_is_counted_without_being_named():
    hooks.install((*RULE_ORDER, flaming.RULES))
    try:
        (tally,) = results_of(scenario_of(skirmish().table), 5).tallies
    finally:
        hooks.install(RULE_ORDER)
    assert tally.fights_with["flaming"] == 5
    assert 5 <= tally.counts[Counted("flaming", "burned")] <= tally.counts[BLOWS]


def test_a_rule_that_was_only_tested_has_not_come_into_play():
    arena = Arena(**PLAIN | {"massive": True})
    arena.add("Ann", player=ANN, max_hp=200, weapons="club 1d4+40")
    arena.add("Twin", max_hp=200, weapons="club 1d4+40")
    assert "massive" not in results_of(scenario_of(arena.table), 3).tallies[0].fights_with


def test_the_log_is_of_the_fight_that_was_counted():
    arena = duel("d20", wheel=False)
    (tally,) = results_of(scenario_of(arena.table), 30).tallies
    number, ending = tally.typical()
    result = play(arena.table, 1, number)
    assert (result.winner, result.rounds) == (ending.winner, ending.rounds)
    assert tally.wins(ending.winner) >= 15
    log = finished(narrating(arena.table, 1, number))
    blows = [card for card in log if card.tone in ("hit", "miss", "grave")]
    assert len(blows) == result.counts[BLOWS]
