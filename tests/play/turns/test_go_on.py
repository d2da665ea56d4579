"""What the table sees when an action has used up its budget."""

import pytest

from bot.core.engine import run
from tests.club import labels, text
from tests.play.skirmish import calls, skirmish


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(run, "BUDGET", 10_000)


def halts(club):
    return [message for message in club.public if "has stopped here" in text(message)]


async def test_the_gm_is_called_to_go_on_once_and_a_restart_loses_nothing(club):
    await skirmish(club, rolled="1 2")
    await club.gm("condition", target="Kit", condition="itching", each_round="0")
    await club.gm("condition", target="Orc", condition="asleep")
    await club.gm("condition", target="Kit", condition="held", rounds=15)
    (halt,) = halts(club)
    assert "Go on" in labels(halt) and calls(club) == [halt]
    assert "to tap Go on" in text(await club.ann("waiting"))
    await club.restart()
    await club.gm.press(halt, "Go on")
    assert not halts(club) and "Kit" in text(*calls(club)) and "segment 15" in club.tracker
    await club.gm("undo")
    assert len(halts(club)) == 1 and calls(club) == halts(club)


async def test_real_dice_wait_with_a_blow_that_has_yet_to_land(club, monkeypatch):
    await skirmish(club, rolled="1 1")
    await club.ann("attack", target="Orc", rolled="attack 19, damage 3")
    monkeypatch.setattr(run, "BUDGET", 900)
    await club.gm("act wait", segments=50)
    assert "yet to land" in text(*halts(club)) and "[19]" not in text(*club.public)
    assert "to tap Go on" in text(await club.gm("waiting"))
    monkeypatch.setattr(run, "BUDGET", 10_000)
    await club.gm("next")
    await club.gm("undo")
    await club.gm.press(halts(club)[0], "Go on")
    assert not halts(club) and "[19]" in text(await club.gm("details"))
