"""Where the fights begin."""

import json
from pathlib import Path

import pytest

from bot.core.actions.answers import GiveAnswer
from bot.core.actions.combatants.roster import Add, Recruit
from bot.core.actions.encounters.lifecycle import Pause
from bot.core.errors import Refusal
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.state.sheet import Sheet
from bot.playtest.counting import BLOWS
from bot.playtest.scenario import scenario_of, scenario_of_export
from bot.playtest.simulator import finished, narrating, play
from bot.playtest.statistics import p_value
from tests.arena import ANN, BOB, Arena
from tests.playtest.fights import brawl, exported, from_the_book, results_of, skirmish

OLD_EXPORTS = json.loads(
    (Path(__file__).parents[1] / "storage/formats/1.exports.json").read_text("utf-8")
)


def staged(arena, name):
    sheet = Sheet(max_hp=500, attack=30, weapons="club 9d6")
    arena.do(Add(recruits=(Recruit(name=name, sheet=sheet, staged=True),)))


def tally_of(arena, fights=5):
    return results_of(scenario_of(arena.table), fights).tallies[0]


def test_the_staged_are_left_out_of_a_fight_that_has_two_sides():
    arena = skirmish()
    before = tally_of(arena)
    staged(arena, "Dragon")
    assert tally_of(arena) == before
    assert scenario_of(arena.table).notes == ("Staged, and left out: Dragon.",)


@pytest.mark.parametrize("running", [False, True])
def test_the_staged_come_in_if_there_is_nobody_else_to_fight(running):
    arena = Arena()
    arena.add("Ann", player=ANN, max_hp=10, constitution=10)
    staged(arena, "Dragon")
    if running:
        arena.start("1")
    assert tally_of(arena).wins("Foes") == 5


def test_one_side_is_refused():
    arena = Arena()
    with pytest.raises(Refusal, match="there is nobody"):
        scenario_of(arena.table)
    arena = skirmish()
    arena.condition("Orc", "fled")
    with pytest.raises(Refusal, match="only Players"):
        scenario_of(arena.table)


def test_three_sides_fight_until_one_is_left():
    arena = Arena(wounds=False)
    for side in ("Red", "Green", "Blue"):
        arena.add(f"{side} knight", side=side, max_hp=8, weapons="mace", morale=12)
    tally = tally_of(arena, 60)
    assert all(tally.wins(side) for side in ("Red", "Green", "Blue")) and not tally.unfinished
    assert [*scenario_of(arena.table).heroes.values()] == ["Red knight"]


def test_a_pause_makes_no_difference():
    arena = skirmish()
    before = tally_of(arena)
    arena.do(Pause())
    assert tally_of(arena) == before


def test_what_is_wound_up_lands():
    arena = Arena(wounds=False)
    arena.add("Ann", player=ANN, max_hp=500, attack=-40, weapons="dagger")
    arena.add("Rat", max_hp=30, attack=-40, morale=12)
    arena.start("1 2")
    arena.attack("Ann", "Rat", user=ANN, bonus=90, damage="500")
    assert arena["Ann"].turn.plan
    assert tally_of(arena, 20).rounds[1] >= 15


def asked_to_pick(strike, guard, plan):
    """Marra has struck with a secret pick, and Pell has locked in a guard. Both still wait."""
    arena = skirmish()
    arena.add("Boss", max_hp=20, minion=False, level=2, weapons="mace")
    arena.do(SetGuard(name="Pell", strikes=plan), BOB)
    arena.attack("Marra", "Boss", user=ANN, picks=strike)
    arena.attack("Boss", "Pell")
    asked = arena.questions[-1]
    assert asked.question.kind == "guards" and asked.question.name == "Pell"
    arena.do(GiveAnswer(ticket=asked.ticket, index=asked.index, typed=guard), BOB)
    assert len(arena.table.pending) == 2
    return arena


def test_players_secrets_make_no_difference():
    one, other = asked_to_pick("high", "left", "low"), asked_to_pick("low", "right", "high")
    assert one.table != other.table
    assert scenario_of(one.table) == scenario_of(other.table)


def test_open_questions_are_answered_and_their_blows_land():
    table = scenario_of(asked_to_pick("high", "left", "low").table).variants[0].table
    log = finished(narrating(table, 1, 0))
    assert "Marra" in log[0].headline + str(log[0].lines) and "Boss" in log[0].headline
    assert not play(table, 1, 0).table.pending


def test_a_secret_pick_that_is_being_wound_up_makes_no_difference():
    scenarios = []
    for pick in ("high", "low"):
        arena = skirmish()
        arena.start("1 10 10")
        arena.attack("Marra", "Orc", user=ANN, picks=pick)
        scenarios.append(scenario_of(arena.table))
    assert scenarios[0] == scenarios[1]


@pytest.mark.parametrize("make", [skirmish, brawl, lambda: from_the_book({"Ogre": 2}, "d20")])
def test_an_export_plays_as_its_table_does(make):
    table = make().table
    assert results_of(scenario_of_export(exported(table)), 5) == results_of(scenario_of(table), 5)


@pytest.mark.parametrize("name", OLD_EXPORTS)
def test_an_export_of_version_1_plays(name):
    assert OLD_EXPORTS[name]["version"] == 1
    (tally,) = results_of(scenario_of_export(json.dumps(OLD_EXPORTS[name]).encode()), 3).tallies
    assert tally.fights == 3 and tally.counts[BLOWS] and not tally.unfinished


def test_a_rule_that_never_comes_up_changes_no_fight():
    results = results_of(scenario_of(skirmish().table, "massive"), 10)
    assert results.tallies[0] == results.tallies[1]
    assert results.win_changes == results.round_changes == {0: 10}


def test_a_rule_that_matters_is_more_than_noise():
    """Only with wounds on does a champion of the GM's with one hit point fight on past 0."""
    arena = Arena()
    arena.add("Ann", player=ANN, max_hp=12, attack=5, weapons="dagger")
    arena.add("Orc", max_hp=1, constitution=40, attack=5, weapons="mace", minion=False)
    scenario = scenario_of(arena.table, "Wounds")
    results = results_of(scenario, 30)
    assert [each.label for each in scenario.variants] == ["wounds on", "wounds off"]
    assert results.win_changes[-1] > 15 and p_value(results.win_changes) < 0.001


def test_comparing_the_wheel_rolls_initiative_afresh_for_both():
    arena = skirmish()
    fresh = results_of(scenario_of(arena.table, "wheel"), 3)
    arena.start("1 10 10")
    assert results_of(scenario_of(arena.table, "wheel"), 3) == fresh


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("shove save", ["shove_save paralysis", "shove_save breath"]),
        ("round_segments=6", ["round_segments 10", "round_segments 6"]),
    ],
)
def test_a_rule_with_values_is_compared_by_them(typed, labels):
    assert [each.label for each in scenario_of(skirmish().table, typed).variants] == labels


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("gravity", "no house rule"),
        ("criticals", "changes nothing"),
        ("clinch_rolls", "changes nothing"),
        ("round_segments", "give another value"),
        ("round_segments=10", "already"),
        ("round_segments=0", "round.segments"),
    ],
)
def test_a_comparison_that_cannot_be_made_is_refused(typed, cause):
    with pytest.raises(Refusal, match=f"(?i){cause}"):
        scenario_of(skirmish().table, typed)
