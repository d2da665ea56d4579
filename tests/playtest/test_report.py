"""The figures on the card are what their labels say."""

import pytest

from bot.playtest.report import FIGHTING_ON, as_json, report
from bot.playtest.running import Playtest
from bot.playtest.scenario import scenario_of
from bot.playtest.simulator import play
from bot.ui.pictures.playtest_chart import draw_playtest
from tests.arena import ANN, Arena
from tests.playtest.fights import results_of


def played(table, fights, compare=""):
    playtest = Playtest(scenario_of(table, compare), fights, 1)
    playtest.results = results_of(playtest.scenario, fights)
    return playtest


def duel():
    """The hero has a threshold of 11, so is never wounded and dies at −11 hp."""
    arena = Arena(not_just_damage=False)
    arena.add("Zoë", ANN, max_hp=4, constitution=10, level=1, ac=10, damage="1d4")
    arena.add("Orc", max_hp=6, minion=True, attack=5, ac=10, damage="1d10")
    return arena


def test_with_wounds_on_heroes_at_0_hp_withdraw_unless_they_die_or_win_first():
    arena = duel()
    playtest = played(arena.table, 50)
    table = playtest.scenario.variants[0].table
    ends = [play(table, 1, n).table.combatants[arena["Zoë"].id] for n in range(50)]
    dead = sum(who.hp <= -11 for who in ends)
    fled = sum(who.hp > -11 for who in ends if who.effect("fled"))
    standing = sum(who.hp <= 0 for who in ends) - dead - fled
    assert dead and fled and standing
    card, notes = report(playtest)
    assert dict(card.lines)["Zoë"] == (
        f"drops {2 * dead}%, dies {2 * dead}%, ends standing at 0 hp or less {2 * standing}%, "
        f"flees {2 * fled}%"
    )
    assert ("", FIGHTING_ON) in notes.lines
    assert draw_playtest(playtest.scenario, playtest.results).legend == ()


def test_a_comparison_tests_deaths_apart_from_drops():
    playtest = played(duel().table, 50, "wounds")
    compared = as_json(playtest)["compare"]
    on, off = (compared["variants"][f"wounds {each}"]["heroes"]["Zoë"] for each in ("on", "off"))
    assert off["standing_at_zero"] == 0 < off["died"] == off["dropped"]  # Classic: dead at 0.
    assert compared["heroes_died"]["difference"] == pytest.approx((on["died"] - off["died"]) / 50)
    said = dict(report(playtest)[0].lines)["Heroes who die"]
    assert said == f"{on['died'] / 50:.2f} against {off['died'] / 50:.2f}: more than noise"


def test_a_rare_wound_is_given_as_a_chance():
    playtest = played(duel().table, 10)
    (tally,), (hero,) = playtest.results.tallies, playtest.scenario.heroes
    tally.wounds[hero, 0], tally.wounds[hero, 2] = 9, 1
    assert dict(report(playtest)[0].lines)["Zoë"].endswith(", wounded 10%")


def test_a_side_that_loses_by_running_is_said_to_flee():
    arena = Arena()
    arena.add("Kobold", count=4, side="Warren", max_hp=1, minion=True, morale=2, attack=-20)
    arena.add("Ogre", max_hp=500, attack=20)
    heroes = as_json(playtest := played(arena.table, 5))["heroes"].values()
    assert sum(each["fled"] for each in heroes) > 0
    assert all(each["fled"] + each["dropped"] == 5 for each in heroes)
    assert "flees" in dict(report(playtest)[0].lines)["Kobold 4"]
