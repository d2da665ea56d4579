"""`/undo`, `/fix` and `/encounter log`."""

import pytest

from tests.club import refused, text
from tests.play.skirmish import calls, skirmish


async def hp(club, name="Orc"):
    rows = text(await club.gm("tracker")).splitlines()
    row = next(line for line in rows if f"{name}:" in line)
    return int(row.partition("/")[0].split()[-1])


async def test_undo_goes_sixty_deep_across_restarts(club):
    await skirmish(club)
    await club.gm("initiative", combatant="Orc", segment=1000)
    trackers = []
    for turn in range(60):
        trackers.append(club.tracker if turn % 10 == 0 else None)
        await club.ann("attack", target="Orc", rolled="attack 15, damage 1")
    assert await hp(club) == 140
    for turn in reversed(range(60)):
        if turn % 25 == 0:
            await club.restart()
        card = text(await club.gm("undo"))
        assert "Kit hits Orc for 1" in card and f"back to segment {turn * 4}." in card
        assert trackers[turn] is None or trackers[turn] == club.tracker
    assert await hp(club) == 200


async def test_undo_is_the_gms_and_stops_at_the_start(club):
    await club.gm("encounter start")
    await club.ann("combatant add", name="Kit")
    assert "GM" in refused(await club.ann("undo"))
    undone = await club.gm("undo")
    assert not undone.ephemeral and "Ann's last action\nTaken back: Kit joins" in text(undone)
    assert "no action left" in refused(await club.gm("undo"))


async def test_buttons_from_before_an_undo_are_dead(club):
    await skirmish(club)
    step = await club.ann.choose(calls(club)[0], "Something else", "Move")
    await club.ann("attack", target="Orc")
    await club.gm("undo")
    assert "taken or undone" in refused(await club.ann.choose(step, "How far", "15 ft"))
    (call,) = calls(club)
    assert "Segment 0: Kit" in text(call)


@pytest.mark.parametrize("typed", [{}, {"strike": "low"}])
async def test_a_revealed_exchange_asks_both_sides_for_fresh_picks(club, typed):
    await skirmish(club, guards=True, warrior=True)
    await club.ann("attack", target="Orc", **typed)
    if not typed:
        await club.ann.pick("Low")
    await club.gm.pick("Guard low")
    assert club.find("Orc stops Kit's strike")
    await club.gm("undo")
    await club.gm.pick("Guard low")
    blank = "Strike: not chosen yet" if typed else "Your strike: at random"
    assert "Waiting for: Kit" in club.tracker and blank in text(club.ann.dms[-1])
    await club.ann.pick("High")
    assert club.find("Kit strikes high, past Orc's low guard")


async def test_a_strike_typed_with_a_wound_up_blow_is_asked_for_after_undo(club):
    await skirmish(club, "1 1", guards=True, warrior=True)
    await club.gm("guard", combatant="Orc", plan="low")
    await club.ann("attack", target="Orc", strike="low")
    await club.gm("act wait", segments=9)
    await club.gm("undo")
    await club.gm("act wait", segments=9)
    assert "not chosen yet" in text(club.ann.dms[-1])


async def test_undoing_something_else_keeps_a_pick_that_is_still_secret(club):
    await skirmish(club, guards=True, warrior=True)
    await club.ann("attack", target="Orc")
    await club.gm("condition", target="Orc", condition="cursed")
    await club.ann.pick("Low")
    await club.gm("undo")
    await club.gm.pick("Guard low")
    assert club.find("Orc stops Kit's strike")


async def test_undo_names_no_secret(club):
    await skirmish(club, guards=True)
    await club.gm("combatant add", name="Lurker", staged=True)
    await club.ann("guard", plan="left right")
    assert "left" not in text(await club.gm("undo"))
    said = text(*club.public)
    assert "Lurker" not in said and "left" not in said and said.count("in private") == 1


async def test_next_carries_on_from_an_undo_into_a_pause(club):
    await skirmish(club)
    await club.gm("encounter pause")
    await club.gm("condition", target="Kit", condition="dazed")
    await club.gm("encounter resume")
    assert "/next" in text(await club.gm("undo"))
    await club.gm("next")
    assert "Segment 9: Orc" in text(*calls(club))


async def test_fix_shows_the_difference_keeps_the_other_dice_and_is_one_action(club):
    await skirmish(club)
    club.dice.load(15, 6)
    await club.ann("attack", target="Orc")
    assert "attack — d20: 15, for Kit" in await club.gm.suggestions("fix", "what")
    preview = await club.gm("fix", what="damage", value="2")
    assert preview.ephemeral and await hp(club) == 194
    assert "Was: Kit hits Orc for 6\nBecomes: Kit hits Orc for 2" in text(preview)
    await club.restart()
    await club.gm.press(preview, "Apply")
    assert "attack d20 [15]" in text(club.find("Gwen corrects")) and await hp(club) == 198
    assert "corrects" not in text(await club.gm("fix", what="damage", value="3"))
    await club.gm("undo")
    assert await hp(club) == 200 and "segment 0" in club.tracker


async def test_dice_that_a_fix_calls_for_are_rolled_once_and_applied_as_shown(club):
    await skirmish(club)
    club.dice.load(2, 7, 1)
    await club.ann("attack", target="Orc")
    preview = await club.gm("fix", what="attack", value="12")
    assert "Becomes: Kit hits Orc for 7" in text(preview)
    await club.gm.press(preview, "Apply")
    assert await hp(club) == 193


async def test_a_preview_goes_stale_when_anything_happens(club):
    await skirmish(club, rolled="")
    await club.ann("attack", target="Orc", rolled="attack 15, damage 6")
    preview = await club.gm("fix", what="damage", value="2")
    await club.ann("attack", target="Orc", rolled="attack 15, damage 1")
    assert "Run /fix again" in refused(await club.gm.press(preview, "Apply"))
    assert await hp(club) == 193


@pytest.mark.parametrize(
    ("what", "value", "cause"),
    [
        ("attack", "21", "impossible"),
        ("damage", "six", "six"),
        ("bonus", "lots", "bonus can't be"),
        ("bonus", "0", "change nothing"),
        ("luck", "1", "Choose from attack"),
    ],
)
async def test_a_bad_fix_is_refused(club, what, value, cause):
    await skirmish(club, rolled="")
    await club.ann("attack", target="Orc", rolled="attack 15, damage 6")
    assert cause in refused(await club.gm("fix", what=what, value=value))


async def test_fix_reaches_a_number_typed_before_the_picks(club):
    await skirmish(club, guards=True, warrior=True)
    await club.ann("attack", target="Orc", damage="31", strike="low", rolled="attack 15")
    await club.gm.pick("Guard high")
    await club.gm("fix", what="damage", value="13", confirm=True)
    assert await hp(club) == 187


@pytest.mark.parametrize("landed", [False, True])
async def test_fix_reaches_a_blow_on_the_wheel_even_in_a_pause(club, landed):
    await skirmish(club, "1 1")
    await club.ann("attack", target="Orc", damage="31", rolled="attack 15")
    if landed:
        await club.gm("act wait", segments=9)
    await club.gm("encounter pause")
    await club.gm("fix", what="damage", value="13", confirm=True)
    assert "paused" in club.tracker
    await club.gm("encounter resume")
    if not landed:
        await club.gm("act wait", segments=9)
    assert await hp(club) == 187


async def test_fix_corrects_a_latecomers_roll_and_keeps_the_others(club):
    await skirmish(club)
    club.dice.load(8)
    await club.gm("combatant add", name="Imp")
    await club.gm("fix", what="initiative", value="3", confirm=True)
    assert "Imp: unhurt · up in 2" in club.tracker and club.tracker.count("Imp:") == 1


async def test_the_log_shows_who_did_what_as_far_as_the_reader_may_know(club):
    await skirmish(club, guards=True)
    await club.gm("combatant add", name="Lurker", staged=True)
    await club.ann("guard", plan="left right")
    await club.ann("act wait", segments=3)
    await club.gm("undo")
    gms, anns, bobs = [text(await each("encounter log")) for each in (club.gm, club.ann, club.bob)]
    assert all("Ann: Kit waits until segment 3 (undone)" in log for log in (gms, anns, bobs))
    assert ["Lurker" in log for log in (gms, anns, bobs)] == [True, False, False]
    assert ["standing plan" in log for log in (gms, anns, bobs)] == [False, True, False]


async def test_a_fix_that_turns_a_kill_into_a_scratch_shows_both_and_marks_the_old(club):
    await skirmish(club)
    club.dice.load(15)
    await club.ann("attack", target="Orc", damage="500")
    preview = await club.gm("fix", what="damage", value="2")
    assert "Was: Kit hits Orc for 500. Orc falls dead" in text(preview)
    assert "Becomes: Kit hits Orc for 2" in text(preview)
    await club.gm.press(preview, "Apply")
    told = text(club.find("Gwen corrects"))
    old = "Taken back: Kit hits Orc for 500. Orc falls dead\nTaken back: The players win the fight"
    assert f"{old}\nKit hits Orc for 2" in told
