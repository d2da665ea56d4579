"""An effect that players may not know of leaves no trace in what they receive."""

import re

import pytest

from tests.club import labels, open_club, text


async def ann_receives(path, wheel, target, effect):
    """From the moment that the effect is set, while she passes her turns."""
    async with open_club(path) as club:
        await club.gm("encounter start")
        await club.gm("gm rules", rule="wheel", value=wheel)
        await club.ann("combatant add", name="Marra", hp=30)
        await club.gm("combatant add", name="Ogre", hp=30)
        await club.gm("combatant add", name="Lurker", hp=30, staged=True)
        await club.gm("condition", target=target, condition="hasted", **effect)
        await club.gm("initiative", rolled="1 9" if wheel == "on" else "6 1")
        await club.gm("initiative", combatant="Ogre", segment=25)
        for _ in range(3):
            await club.ann("next")
        shown = [(text(each), labels(each)) for each in club.ann.seen]
        return re.sub(r"\d{17,}", "#", repr(shown))


@pytest.mark.parametrize("wheel", ["on", "off"])
@pytest.mark.parametrize(
    ("target", "usual", "secret"),
    [
        ("Lurker", {}, {"segments": 3}),
        ("Lurker", {}, {"rounds": 1, "each_round": "2"}),
        ("Ogre", {"attack": 1}, {"each_round": "heal 2"}),
    ],
)
async def test_it_neither_stops_the_clock_nor_adds_a_line(tmp_path, wheel, target, usual, secret):
    without = await ann_receives(tmp_path / "one", wheel, target, usual)
    assert await ann_receives(tmp_path / "other", wheel, target, secret) == without
    assert "Marra" in without
