"""How a fight reads in the channel: one message between decisions, and no stubs."""

import pytest

from tests.club import labels, pings, text
from tests.play.skirmish import calls, skirmish

MISS = {"rolled": "attack 1"}


async def test_a_step_and_the_next_call_are_one_message_and_the_last_call_leaves_its_cards(club):
    await skirmish(club, "1 3")
    (opening,) = calls(club)
    before = len(club.public)
    await club.ann.press(opening, "Attack Orc")
    (step,) = club.public[before:]
    assert "Kit starts to attack Orc with the sword. It will take 4 segments." in text(
        step
    ) and calls(club) == [step]
    left = club.find("The wheel turns")
    assert (left.id, left.content, labels(left)) == (opening.id, "", ["Details"])


async def test_a_call_on_its_cards_is_still_taken_off_after_a_restart(club):
    await skirmish(club)
    await club.restart()
    await club.gm("encounter pause")
    assert not calls(club) and labels(club.find("The wheel turns")) == ["Details"]


@pytest.mark.parametrize("first", ["ann", "gm"])
async def test_of_two_who_are_up_the_first_declaration_takes_its_calls_place(club, first):
    await skirmish(club, "1 1")
    person, before = getattr(club, first), len(club.public)
    (call,) = [each for each in calls(club) if str(person.id) in each.content]
    await person.press(call, "Attack")
    assert len(club.public) == before and len(calls(club)) == 1
    assert club.find("starts to attack").id == call.id and club.find("The wheel turns")


async def test_a_private_step_and_a_call_that_is_over_leave_nothing(club):
    await skirmish(club, "1 1")
    step = await club.ann.choose(calls(club)[0], "Something else", "Move")
    await club.ann.choose(step, "How far", "15 ft")
    await club.gm("encounter pause")
    assert not [
        text(message) for message in club.ann.seen if not (message.embeds or message.is_system())
    ]


async def test_a_new_round_is_marked_once(club):
    await skirmish(club)
    await club.ann("act wait", segments=12)
    await club.gm("act wait", segments=5)
    await club.ann("act wait", segments=1)
    assert text(*club.public).count("Round 2") == 1 and "Round 1" not in text(*club.public)


async def test_a_long_run_is_headlines_and_details_has_every_page(club):
    await skirmish(club, rolled="")
    await club.gm("orders", do="auto", combatant="Kit, Orc")
    await club.gm("initiative")
    run = club.find("Lesser events are under Details")
    assert "d20" not in text(run)
    page = await club.ann.press(run, "Details")
    assert "d20 [" in text(page) and labels(page)[:2] == ["Next", "Last"]
    last = await club.ann.press(page, "Last")
    assert labels(last)[:2] == ["First", "Previous"]


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_map_is_above_its_call_and_stays_as_it_was_when_that_is_taken_off(club, restarted):
    await skirmish(club, rolled="")
    await club.gm("map new", width=10, height=10)
    await club.gm("move", name="Kit", to="A1")
    await club.gm("move", name="Orc", to="J10")
    await club.gm("initiative", rolled="1 10")
    await club.ann("move", to="A3")
    (moved,) = calls(club)
    story, call = moved.embeds
    assert story.image.url and "Kit moves" in story.description
    assert "200/200 hp" in call.description and "200/200" not in moved.content
    picture = moved.attachments[0].description
    if restarted:
        await club.restart()
    await club.gm("move", name="Orc", to="E5")
    await club.gm("encounter pause")
    (after,) = [each for each in club.public if each.id == moved.id]
    assert "Orc on J10" in picture and [each.description for each in after.attachments] == [picture]
    assert after.embeds[0].image.url and not after.content
    assert restarted or len(after.embeds) == 1


async def test_a_call_invites_those_whose_orders_will_need_a_choice(club):
    await skirmish(club, rolled="")
    await club.bob("combatant add", name="Pell", hp=200, constitution=40, weapons="sword")
    await club.gm("orders", do="keep attacking", combatant="Kit, Pell")
    await club.gm("initiative", rolled="1 10 2")
    (call,) = calls(club)
    assert (pings(club, club.ann), pings(club, club.bob)) == (1, 1)
    await club.bob.choose(await club.bob.press(call, "My next turn"), "Pell attacks", "Orc")
    assert "Pell" not in calls(club)[0].content
    await club.ann.press(calls(club)[0], "Attack Orc")
    assert "Pell: 200/200 hp · sword at Orc" in club.tracker and pings(club, club.bob) == 1


# Secret picks


async def test_two_picks_at_once_are_one_message_one_picker_and_one_ping(club):
    await skirmish(club, rolled="", guards=True, warrior=True)
    await club.gm("guard", combatant="Orc", plan="high", strikes="low")
    await club.gm("initiative", rolled="1 1")
    await club.ann("attack", target="Orc", **MISS)
    before = pings(club, club.ann)
    await club.gm("attack", target="Kit", **MISS)
    (asking,) = [each for each in club.public if "Make my pick" in labels(each)]
    (picker,) = club.ann.dms
    assert text(asking).count("Kit is choosing") == 2 and "strike and guard" in text(picker)
    assert pings(club, club.ann) == before + 1 and picker.flags.silent
    await club.ann.pick("High", "Guard low")
    assert len(club.ann.dms) == 1 and "choosing" not in text(*club.public)
    assert club.find("Orc stops Kit's strike") and club.find("Kit stops Orc's strike")


@pytest.mark.parametrize("plan", ["usual", "high, low"])
@pytest.mark.parametrize(
    ("orc", "orders", "asked"),
    [
        ({"warrior": True}, "ask", True),
        ({"warrior": True}, "auto", True),
        ({"warrior": True, "count": 2}, "ask", False),
        ({}, "ask", False),
    ],
)
async def test_picks_are_asked_against_a_warrior_whatever_their_plan(
    club, orc, orders, asked, plan
):
    await skirmish(club, rolled="", guards=True, **orc)
    await club.gm("orders", do=orders, combatant="Orc")
    await club.gm("guard", combatant="Orc", plan=plan, strikes=plan)
    await club.gm("attack", attacker="Orc", target="Kit")
    await club.ann("attack", target="Orc")
    assert text(*club.public).count("Kit is choosing") == (2 if asked else 0)


async def test_a_player_may_ask_to_pick_against_a_die_and_stop_again(club):
    await skirmish(club, rolled="", guards=True)
    await club.ann("guard", plan="ask")
    await club.gm("attack", attacker="Orc", target="Kit")
    await club.ann.pick("High")
    assert "asked with each turn" in text(await club.ann("guard", plan="usual"))
    await club.gm("attack", attacker="Orc", target="Kit")
    assert "choosing" not in text(*club.public)


async def test_a_duellist_sees_what_the_opponent_has_revealed_and_nothing_sooner(club):
    for strike, guard in (("Left", "High"), ("Low", "Low")):
        await club.ann("strike-guard", opponent=club.bob)
        await club.ann.pick(strike)
        assert strike.lower() not in text(club.bob.dms[-1])
        await club.bob.pick(guard)
    await club.restart()
    await club.ann("strike-guard", opponent=club.bob)
    assert "Bob has guarded: high → low" in text(club.ann.dms[-1])
    assert "Ann has struck: left → low" in text(club.bob.dms[-1])


# Wording


async def test_a_unit_enters_in_the_plural(club):
    await club.gm("encounter start")
    await club.gm("combatant add", name="Orc", count=2, staged=True)
    assert "Orc ×2 enter!" in text(await club.gm("gm reveal", name="Orc"))


async def test_fix_does_not_suggest_the_dice_behind_random_picks(club):
    await skirmish(club, rolled="", guards=True)
    club.dice.load(1, 2, 15, 3)
    await club.gm("attack", attacker="Orc", target="Kit")
    suggested = [each.split()[0] for each in await club.gm.suggestions("fix", "what")]
    assert "attack" in suggested and not {"line", "false"} & set(suggested)


async def test_a_question_that_follows_a_mere_declaration_takes_its_calls_place(club):
    await skirmish(club, "1 10", guards=True, warrior=True)
    await club.gm("guard", combatant="Orc", plan="high", strikes="left")
    (call,) = calls(club)
    before = len(club.public)
    (picker,) = (await club.ann.press(call, "Attack Orc")).followups
    assert "Lock in" in labels(picker)
    asking = club.with_control("Make my pick")
    assert len(club.public) == before and asking.id == call.id
    assert "The wheel turns" in text(asking) and "Kit is choosing where to strike" in text(asking)
    await club.restart()
    await club.ann.pick("High")
    assert club.find("Orc stops Kit's strike") and "choosing" not in text(*club.public)
    assert labels(club.find("The wheel turns")) == ["Details"]


async def waiting_after_a_blow(club):
    """The orc's blow meets Kit's planned guard, and then her own lands on her open strike."""
    await skirmish(club, "", guards=True, warrior=True)
    await club.gm("guard", combatant="Orc", plan="high", strikes="left")
    await club.ann("guard", plan="left")
    await club.gm("orders", do="auto", combatant="Orc")
    await club.gm("initiative", rolled="2 1")
    (call,) = calls(club)
    await club.ann.press(call, "Attack Orc")
    return call


async def test_what_lands_before_ones_own_open_pick_is_added_to_the_call_and_stays(club):
    call = await waiting_after_a_blow(club)
    asking = club.public[-1]
    assert asking.id == call.id and "Make my pick" in labels(asking)
    shown = text(asking)
    places = [shown.index(each) for each in ("The wheel turns", "Kit stops Orc's", "is choosing")]
    assert places == sorted(places)
    await club.restart()
    await club.ann.pick("High")
    left = club.find("The wheel turns")
    assert "Kit stops Orc's strike" in text(left) and "choosing" not in text(left)
    assert sorted(labels(left)) == ["Details", "Later details"]
    assert "Kit stops Orc's strike" in text(await club.bob.press(left, "Later details"))


async def test_whoever_locks_in_by_direct_message_and_is_up_is_told_there_and_not_pinged(club):
    await waiting_after_a_blow(club)
    before = pings(club, club.ann)
    locked = await club.ann.pick("High")
    assert f"<#{club.channel.id}>" in text(locked) and "waiting for you" in text(locked)
    assert "Kit" in calls(club)[0].content and pings(club, club.ann) == before


async def test_whoever_locks_in_and_is_not_up_is_not_sent_back(club):
    await skirmish(club, "1 3", guards=True, warrior=True)
    await club.ann.press(calls(club)[0], "Attack Orc")
    assert "waiting for you" not in text(await club.ann.pick("High"))


async def test_a_hidden_trolls_regeneration_reaches_the_gm_without_a_notification(club):
    await skirmish(club, "", traits="regeneration 3")
    await club.gm("wound", target="Orc", damage="9")
    await club.gm("initiative", rolled="1 10")
    await club.gm("orders", do="auto", combatant="Orc")
    await club.ann("act wait", segments=12)
    told = [each for each in club.gm.dms if "regeneration" in text(each)]
    assert told and all(each.flags.silent for each in told)


async def test_once_the_fight_is_decided_those_who_are_up_are_called_one_at_a_time(club):
    await skirmish(club, "", hp=1)
    await club.bob("combatant add", name="Pell", weapons="sword")
    await club.gm("gm rules", rule="wounds", value="off")
    await club.gm("initiative", rolled="1 10 1")
    await club.bob("attack", target="Orc", **MISS)
    await club.ann("attack", target="Orc", rolled="attack 19")
    (first,) = [each for each in club.public if "Wait" in labels(each)]
    assert "Kit" in first.content
    await club.ann.press(first, "Wait")
    (second,) = [each for each in club.public if "Wait" in labels(each)]
    assert "Pell" in second.content
