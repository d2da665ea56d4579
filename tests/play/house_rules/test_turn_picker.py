"""The picker that comes with a turn, in the channel and by direct message."""

from tests.club import labels, refused, text
from tests.play.skirmish import calls, skirmish


async def attacking(club, rolled="1 3"):
    """Kit has tapped her attack. Returns the private picker that came with it."""
    await skirmish(club, rolled, guards=True, level=3)
    await club.gm("guard", combatant="Orc", plan="high", strikes="left")
    (picker,) = (await club.ann.press(calls(club)[0], "Attack Orc")).followups
    assert picker.ephemeral
    return picker


async def test_it_is_there_at_once_in_both_places_and_says_what_picks_do(club):
    picker = await attacking(club)
    assert labels(picker) == labels(club.ann.dms[-1])
    assert {"High", "Guard high", "Lock in"} <= set(labels(picker)) and len(labels(picker)) == 10
    assert "A guard on the line of a strike stops it. A feint" in text(picker)
    assert "waiting for you" not in text(picker) and "Orc" in calls(club)[0].content
    assert "Make my pick" not in [label for each in club.public for label in labels(each)]


async def test_locking_in_shows_nothing_in_the_channel_and_closes_both(club):
    picker = await attacking(club)
    before = text(*club.public)
    for label in ("Low", "Guard right", "Guard high", "Back", "Guard left"):
        await club.ann.press(picker := club.ann.dms[-1], label)
    locked = await club.ann.press(picker, "Lock in")
    assert "low" in text(locked) and "right, then left" in text(locked) and not labels(locked)
    assert text(*club.public) == before
    assert "Nothing is waiting" in refused(await club.ann("answer"))


async def test_a_blow_that_lands_on_an_open_pick_waits_and_the_same_picker_answers_it(club):
    picker = await attacking(club)
    await club.ann.press(picker, "High")
    await club.gm("act wait", segments=9)
    reopened = await club.ann.press(club.with_control("Make my pick"), "Make my pick")
    assert "Your strike: high" in text(reopened) and "A blow is waiting" in text(reopened)
    await club.ann.press(picker, "Lock in")
    await club.ann.press(calls(club)[0], "Same again")
    assert "Orc has guarded: high" in text(club.ann.dms[-1])


async def test_undo_asks_again_for_the_picks_that_were_revealed(club):
    await attacking(club)
    await club.ann.pick("Low", "Guard left")
    await club.gm("act wait", segments=9)
    await club.gm("undo")
    assert "Your strike: at random" in text(await club.ann("answer"))
    assert "Your guards: at random" in text(club.ann.dms[-1])
