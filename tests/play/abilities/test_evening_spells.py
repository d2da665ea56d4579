"""Turning and lingering areas from the turn's buttons, and their options in `/ability add`."""

import pytest

from tests.club import refused, text
from tests.play.abilities.test_casting import fight
from tests.play.skirmish import calls


async def test_darkness_is_laid_on_the_map_by_taps(club):
    await fight(club, "darkness", mapped=True)
    preview = await club.ann.press(calls(club)[0], "Darkness")
    await club.ann.press(preview, "Cast it")
    assert "darkness at" in club.tracker and "in darkness" in club.tracker


async def test_the_undead_are_turned_by_taps(club):
    await fight(club, "turn undead", rolled="")
    await club.gm("combatant add", name="Skeleton")
    await club.gm("initiative", rolled="1 10 10 10 10")
    step = await club.ann.press(calls(club)[0], "Turn undead")
    await club.ann.press(step, "Skeleton")
    assert club.find("Skeleton is destroyed")


async def test_an_ability_of_ones_own_can_have_the_new_limits(club):
    await fight(club, rolled="")
    more = "only undead or fiend; largest size large; stopped by shield; lingers; ends when hurt"
    await club.ann("ability add", name="ward", area="burst 10", condition="dazed", more=more)
    shown = text(await club.ann("ability list"))
    for words in ("undead or fiend only", "none over Large", "stopped by shield", "stays on the"):
        assert words in shown


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("only teapots", "creature type"),
        ("lingers", "needs an area"),
        ("second failure dead", "save ends"),
    ],
)
async def test_limits_that_make_no_sense_are_refused(club, more, cause):
    await fight(club, rolled="")
    answer = await club.ann("ability add", name="ward", condition="dazed", more=more)
    assert cause in refused(answer)
