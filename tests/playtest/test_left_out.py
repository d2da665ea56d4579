"""A playtest says what it could not play, and does not call a helpless side's loss a draw."""

from bot.playtest.report import as_json, report
from tests.arena import ANN, Arena
from tests.playtest.test_report import played


def against(*abilities, **sheet):
    arena = Arena(not_just_damage=False)
    arena.add("Kit", ANN, damage="0")
    arena.add("Wight", count=2, attack=30, abilities=abilities, **sheet)
    return arena.table


def test_what_only_a_gm_can_rule_on_is_named():
    table = against(
        {"name": "drain", "on_hit": "any"},
        {"name": "gaze", "save": "spells", "effect": {"name": "charmed"}},
        {"name": "venom", "on_hit": "any", "effect": {"name": "poisoned"}},
    )
    playtest = played(table, 1)
    assert as_json(playtest)["not_played"] == ["Wight's drain", "Wight's gaze"]
    assert "Wight's drain and Wight's gaze" in dict(report(playtest)[0].lines)["Not played"]


def test_a_fight_with_nothing_left_out_has_no_such_line():
    assert "Not played" not in dict(report(played(against(), 1))[0].lines)


def test_heroes_who_end_paralysed_have_lost():
    touch = {"name": "touch", "on_hit": "any", "effect": {"name": "paralysed"}}
    results = as_json(played(against(touch, damage="0"), 2))
    assert (results["wins"]["Foes"], results["draws"]) == (2, 0)
    assert results["heroes"]["Kit"]["dropped"] == 2 and max(results["rounds"]) < 10
