"""Reminders and `/gm pace`, on a clock that the tests move."""

import pytest

from tests.club import refused, text
from tests.play.skirmish import skirmish
from tests.play.tavern import tavern


@pytest.fixture
async def fight(club):
    """Ann's Kit is up."""
    await skirmish(club)
    return club


def reminded(club):
    """Whom each reminder so far has pinged."""
    found = [each for each in club.public if "Reminder: still waiting" in text(each)]
    return [[user.name for user in each.mentions] for each in found]


async def is_reminded_in_just(club, hours):
    before = len(reminded(club))
    await club.let_pass(hours=hours, seconds=-1)
    early = len(reminded(club)) - before
    await club.let_pass(seconds=1)
    return (early, len(reminded(club)) - before) == (0, 1)


async def test_one_reminder_goes_out_after_a_day_and_nothing_is_played(fight):
    tracker = fight.tracker
    assert await is_reminded_in_just(fight, hours=24)
    for _ in range(3):
        await fight.let_pass(days=40)
    assert reminded(fight) == [["Ann"]]
    assert fight.tracker == tracker


async def test_each_turn_has_a_timer_of_its_own(fight):
    await fight.let_pass(hours=20)
    await fight.ann("act wait", segments=2)
    assert await is_reminded_in_just(fight, hours=24)


async def test_all_who_are_late_share_one_reminder(club):
    await skirmish(club, rolled="1 1")
    await club.let_pass(days=1)
    assert [sorted(names) for names in reminded(club)] == [["Ann", "Gwen"]]


async def test_unrelated_actions_do_not_reset_it(fight):
    await fight.let_pass(hours=20)
    await fight.ann("roll", expression="1d6")
    await fight.ann("guard", plan="random")
    await fight.gm("wound", target="Kit", damage="1")
    await fight.gm("undo")
    await fight.gm("combatant edit", name="Kit", ac=15)
    await fight.gm("waiting", do="nudge")
    assert await is_reminded_in_just(fight, hours=4)


async def test_a_new_player_gets_the_whole_time(fight):
    await fight.let_pass(hours=20)
    await fight.gm("gm assign", name="Kit", player=fight.bob)
    assert await is_reminded_in_just(fight, hours=24)
    assert reminded(fight) == [["Bob"]]


async def test_a_unit_keeps_its_timer_as_it_thins(club):
    await skirmish(club, rolled="")
    await club.bob("combatant add", name="Hound", count=3, hp=2)
    await club.gm("initiative", rolled="10 10 1")
    await club.let_pass(hours=20)
    await club.gm("wound", target="Hound 1", damage="50")
    assert await is_reminded_in_just(club, hours=4)


async def test_a_player_who_takes_one_of_two_turns_gets_the_whole_time_again(club):
    await skirmish(club, rolled="")
    await club.ann("combatant add", name="Pony")
    await club.gm("initiative", rolled="1 10 1")
    await club.let_pass(hours=20)
    await club.ann("act wait", combatant="Pony", segments=2)
    assert await is_reminded_in_just(club, hours=24)


async def test_it_stops_while_paused(fight):
    await fight.let_pass(hours=20)
    await fight.gm("encounter pause")
    await fight.let_pass(days=9)
    await fight.restart()
    await fight.gm("encounter resume")
    assert await is_reminded_in_just(fight, hours=4)
    await fight.gm("encounter pause")
    await fight.gm("encounter resume")
    await fight.let_pass(days=9)
    assert len(reminded(fight)) == 1


async def test_it_survives_a_restart_and_is_not_sent_again_after_one(fight):
    await fight.let_pass(hours=20)
    await fight.restart()
    assert await is_reminded_in_just(fight, hours=4)
    await fight.restart()
    await fight.let_pass(days=9)
    assert len(reminded(fight)) == 1


async def test_a_reminder_that_discord_drops_is_sent_once_later(fight):
    fight.env.inject_error("POST", f"/channels/{fight.channel.id}/messages", status=403, code=50013)
    await fight.let_pass(days=1)
    assert not reminded(fight)
    await fight.restart()
    await fight.let_pass(days=1)
    assert reminded(fight) == [["Ann"]]


async def test_a_fight_that_is_over_reminds_nobody(fight):
    await fight.gm("condition", target="Orc", condition="fled")
    await fight.let_pass(days=9)
    await fight.gm("undo")
    await fight.gm("encounter end", confirm=True)
    await fight.let_pass(days=9)
    assert not reminded(fight)


async def test_a_question_is_timed_whatever_the_other_side_does(club):
    await club.ann("strike-guard", opponent=club.bob)
    await club.let_pass(hours=20)
    await club.ann("answer", choice="low")
    assert await is_reminded_in_just(club, hours=4)
    assert reminded(club) == [["Bob"]]


async def test_a_turn_in_a_brawl_is_timed(club):
    await tavern(club, held=False)
    await club.gm("initiative", rolled="10 1 1")
    assert await is_reminded_in_just(club, hours=24)
    assert reminded(club) == [["Ann"]]


async def test_the_gm_changes_the_time_of_a_wait_that_has_begun(fight):
    await fight.let_pass(hours=1)
    assert "one, after 3 hours" in text(await fight.gm("gm pace", remind="3h"))
    assert await is_reminded_in_just(fight, hours=2)


async def test_the_gm_stops_reminders_and_undo_leaves_that_alone(fight):
    await fight.gm("wound", target="Kit", damage="1")
    await fight.gm("gm pace", remind="never")
    await fight.gm("undo")
    await fight.let_pass(days=90)
    assert not reminded(fight)
    shown = await fight.ann("gm pace")
    assert shown.ephemeral and "Reminders: none" in text(shown)


def handed_over(club):
    return sum("Auto plays one turn for Kit" in text(each) for each in club.public)


async def test_an_absent_player_follows_auto_for_one_turn(fight):
    await fight.gm("gm pace", auto="2 days")
    await fight.let_pass(days=1)
    assert "In 1 day, auto" in text(fight.find("Reminder"))
    await fight.let_pass(days=1, seconds=-1)
    assert not handed_over(fight)
    await fight.let_pass(seconds=1)
    assert handed_over(fight) == 1
    await fight.let_pass(hours=1)
    assert handed_over(fight) == 1
    # Her sword lands on segment 5, and the Orc is not up until 10.
    assert "Waiting for Kit\n" in text(await fight.gm("waiting"))
    assert "segment 1\n" not in fight.tracker and "Orc" in text(fight.find("Auto plays"))


async def test_undo_gives_the_turn_back_with_the_whole_time(fight):
    await fight.gm("gm pace", remind="never", auto="1h")
    tracker = fight.tracker
    await fight.let_pass(hours=1)
    assert fight.tracker != tracker
    await fight.gm("undo")
    await fight.let_pass(minutes=59)
    assert fight.tracker == tracker


async def test_downtime_costs_one_reminder_and_then_one_turn(fight):
    await fight.gm("gm pace", remind="1h", auto="3h")
    await fight.restart()
    await fight.let_pass(days=20)
    await fight.let_pass(hours=2, seconds=-1)
    assert (len(reminded(fight)), handed_over(fight)) == (1, 0)
    await fight.restart()
    await fight.let_pass(days=20)
    await fight.let_pass(minutes=59)
    assert (len(reminded(fight)), handed_over(fight)) == (1, 1)


async def test_auto_answers_an_absent_players_secret_pick(club):
    await skirmish(club, rolled="", guards=True)
    await club.gm("guard", combatant="Orc", strikes="low")
    await club.ann("guard", plan="ask")
    await club.gm("gm pace", auto="1h")
    await club.gm("strike-guard", attacker="Orc", defender="Kit")
    assert "Kit is choosing" in text(await club.gm("waiting"))
    await club.let_pass(hours=1)
    assert handed_over(club) == 1 and club.find("Kit guards")
    assert "Nothing is waiting" in refused(await club.gm("waiting"))


async def test_auto_never_takes_the_gms_turn_or_a_duel(club):
    await skirmish(club, rolled="10 1")
    await club.gm("gm pace", auto="1h")
    await club.ann("strike-guard", opponent=club.bob)
    before = text(await club.gm("waiting"))
    for _ in range(3):
        await club.let_pass(days=2)
    assert text(await club.gm("waiting")) == before
    assert len(reminded(club)) == 1


async def test_a_turns_timer_stops_while_a_blow_awaits_someone_else(club):
    await skirmish(club, rolled="", guards=True)
    await club.bob("combatant add", name="Bo", hp=50)
    await club.gm("gm rules", rule="wheel", value="off")
    await club.gm("initiative", rolled="6 1")
    await club.bob("guard", strikes="ask")
    await club.let_pass(hours=20)
    await club.bob("attack", target="Orc")
    await club.let_pass(hours=10)
    await club.bob("answer", choice="low")
    assert await is_reminded_in_just(club, hours=4)
    assert reminded(club) == [["Ann"]]


async def test_times_are_read_as_people_type_them(fight):
    for typed, read in {
        "90m": "1 hour 30 minutes",
        "1.5 Days": "1 day 12 hours",
        "1 day, 2 hours and 1 min": "1 day 2 hours 1 minute",
        "2w": "14 days",
    }.items():
        assert f"after {read}\n" in text(await fight.gm("gm pace", remind=typed))
    for typed in ("12", "soon", "-3h", "2 months", "3h or so"):
        assert "can't read" in refused(await fight.gm("gm pace", remind=typed))
    for typed in ("0.1m", "31d"):
        assert "1 minute to 30 days" in refused(await fight.gm("gm pace", auto=typed))
