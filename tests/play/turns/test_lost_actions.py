"""The channel says that an action was lost, and why."""

import pytest

from tests.club import text
from tests.play.skirmish import skirmish


@pytest.mark.parametrize("condition", ["blinded", "prone"])
async def test_the_cause_is_told_with_the_loss(club, condition):
    await skirmish(club, rolled="1 2")
    await club.ann("attack", target="Orc", weapon="sling")
    await club.gm("condition", target="Kit", condition=condition)
    await club.gm("act wait", segments=20)
    told = [each for each in map(text, club.public) if "loses" in each or "lost" in each]
    assert len(told) == 1 and "Kit" in told[0] and condition in told[0]
