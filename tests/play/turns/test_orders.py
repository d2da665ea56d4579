"""Standing orders and declaring ahead, as the people at the table meet them."""

from tests.club import labels, text
from tests.play.skirmish import calls, skirmish
from tests.scenes import stage


async def test_one_tap_keeps_attacking_and_the_next_call_says_why_it_stopped(club):
    await skirmish(club, rolled="1 2")
    await club.ann.press(calls(club)[0], "Keep attacking")
    await club.gm("condition", target="Kit", condition="sickened")
    await club.gm("orders", do="auto", combatant="Orc")
    (call,) = calls(club)
    assert "Stopped attacking. Kit is now sickened." in text(call)


async def test_one_undo_takes_back_a_run_and_does_not_set_it_off_again(club):
    await skirmish(club)
    before = club.tracker
    await club.gm("orders", do="auto", combatant="Kit, Orc")
    assert "Orders for Kit and Orc: auto" in text(*club.public) and club.tracker != before
    await club.gm("undo")
    assert club.tracker == before
    await club.gm("condition", target="Orc", condition="sickened")
    assert "segment 0" in club.tracker or "segment 1" in club.tracker.splitlines()[0]
    await club.ann.press(calls(club)[0], "Go on")
    assert "segment 10" in club.tracker and "Go on" in labels(calls(club)[0])


async def test_declaring_ahead_is_private_and_is_no_step_for_undo(club):
    await skirmish(club, rolled="5 1")
    public = text(*club.public)
    panel = await club.ann.press(club.with_control("My next turn"), "My next turn")
    assert "Next for Kit: sword at Orc" in text(await club.ann.choose(panel, "Kit attacks", "Orc"))
    changed = await club.ann("attack", target="Orc", weapon="sling")
    assert changed.ephemeral and "This replaces" in text(changed)
    assert "next is sling at Orc" in text(
        await club.ann.press(club.with_control("My next"), "My next")
    )
    assert text(*club.public) == public
    assert "sling" not in text(await club.gm("encounter log"), await club.bob("encounter log"))
    await club.restart()
    await club.gm("act wait", segments=20)
    told = "".join([await club.read(each) for each in club.public[-2:]])
    assert "attack Orc with the sling" in told


async def test_declaring_ahead_leaves_undo_to_the_action_before(club):
    await skirmish(club, rolled="5 1")
    await club.ann("attack", target="Orc")
    await club.gm("undo")
    assert "before initiative" in club.tracker


async def test_the_siege_is_fought_to_its_end_on_auto(club):
    people = {"GM": club.gm.member, "Ann": club.ann.member, "Bob": club.bob.member}
    await stage("siege", club.channel, people)
    await club.gm("orders", do="auto", combatant="Players, Foes")
    for _ in range(5):
        if "Go on" in labels(calls(club)[0]):
            await club.gm.press(calls(club)[0], "Go on")
    assert "GM: end the fight" in labels(calls(club)[0])


async def test_undo_gives_back_what_was_declared_ahead_and_used_up(club):
    await skirmish(club, rolled="5 1")
    await club.ann("attack", target="Orc", weapon="sling")
    await club.gm("act wait", segments=20)
    told = "".join([await club.read(each) for each in club.public[-2:]])
    assert "attack Orc with the sling" in told
    await club.gm("undo")
    panel = await club.ann.press(club.with_control("My view"), "My next turn")
    assert "next is sling at Orc" in text(panel)


async def test_undo_does_not_give_back_what_was_withdrawn(club):
    await skirmish(club, rolled="10 1")
    await club.ann("attack", target="Orc", weapon="sling")
    await club.gm("attack", target="Kit", rolled="attack 19")
    await club.ann("orders", do="ask")
    await club.gm("undo")
    panel = await club.ann.press(club.with_control("My view"), "My next turn")
    assert "next is" not in text(panel)
