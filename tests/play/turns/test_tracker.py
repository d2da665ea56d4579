"""One pinned message that shows the fight, whatever happens to it."""

from tests.club import labels, text
from tests.play.skirmish import calls, skirmish


def trackers(club):
    return [message for message in club.public if text(message).startswith("Encounter: ")]


async def test_it_is_one_pinned_message_edited_in_place(club):
    await skirmish(club, "1 3")
    (first,) = trackers(club)
    await club.gm("condition", target="Orc", condition="sickened", rounds=1)
    await club.ann("attack", target="Orc")
    assert [m.id for m in trackers(club)] == [m.id for m in club.channel.pinned_messages()]
    assert trackers(club)[0].id == first.id
    assert club.tracker.splitlines() == [
        "Encounter: segment 2",
        "Waiting for: Orc",
        "Next: Kit, in 2 segments",
        "▰▰▰▰▰▰ ▶ Orc: unhurt, sickened (1 round)",
        "▰▰▰▰▰▰ Kit: 200/200 hp · sword at Orc in 2",
    ]


async def test_a_deleted_tracker_or_call_comes_back_and_the_fight_goes_on(club):
    await skirmish(club)
    for message in (*trackers(club), *calls(club)):
        await message.delete()
        await club.env.settle()
    assert [m.id for m in trackers(club)] == [m.id for m in club.channel.pinned_messages()]
    await club.ann.press(calls(club)[0], "Attack Orc")
    assert "segment 4" in club.tracker and len(trackers(club)) == 1


async def test_it_works_without_the_right_to_pin(club):
    club.env.inject_error("PUT", "*/pins/*", status=403, code=50013, times=None)
    await skirmish(club)
    await club.ann("attack", target="Orc")
    assert "segment 4" in club.tracker and len(trackers(club)) == 1
    assert club.channel.pinned_messages() == []


async def test_whoever_is_up_shows_among_two_hundred_long_names(club):
    await club.gm("encounter start")
    roster = [f"{number:03} " + "_*Grimbold*_ " * 4 + "Esq" for number in range(199)]
    for name in roster:
        await club.gm("combatant add", name=name)
    await club.ann("combatant add", name="Z" * 60)
    await club.gm("initiative", rolled="5 " * 199 + "1")
    assert f"Waiting for: {'Z' * 60}\n" in club.tracker and f"▶ {'Z' * 60}" in club.tracker
    await club.ann.choose(calls(club)[0], "Attack", roster[3])
    assert "segment 4" in club.tracker and f"▶ {roster[0]}" in club.tracker
    assert "wait for the next" in text(await club.gm("next"))
    page, read = (await club.ann("tracker")).response, ""
    while "Next" in labels(page):
        read += text(page)
        await club.ann.press(page, "Next")
        page = [message for message in club.ann.seen if message.flags.ephemeral][-1]
    assert all(name in read + text(page) for name in roster)


async def test_a_channel_and_its_thread_keep_separate_fights(club):
    await club.bob("encounter start", name="Cellar", thread=True)
    (thread,) = club.channel.threads
    await skirmish(club)
    await club.ann("combatant add", channel=thread, name="Kit", weapons="dagger")
    await club.bob("combatant add", channel=thread, name="Rat")
    await club.bob("initiative", channel=thread, rolled="1 10")
    await club.ann("attack", channel=thread, target="Rat", rolled="attack 1", strike="low")
    (tracker,) = thread.pinned_messages()
    assert "Cellar: segment 3" in text(tracker) and "Orc" not in text(tracker)
    assert "segment 0" in club.tracker and "Rat" not in club.tracker
