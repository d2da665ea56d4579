"""`/waiting`: who is up, who has yet to answer, and nudging them."""

from tests.club import refused, text
from tests.play.skirmish import skirmish
from tests.play.tavern import tavern


def pinged(message):
    return [user.id for user in message.mentions]


async def test_it_names_whoever_is_up_and_pings_nobody(club):
    await skirmish(club)
    shown = await club.bob("waiting")
    assert shown.ephemeral
    assert text(shown) == f"<@{club.ann.id}>\nWaiting for Kit\nKit: to take a turn"


async def test_a_nudge_pings_whoever_is_up(club):
    await skirmish(club)
    await club.gm("waiting", do="nudge")
    await club.gm.press(await club.gm("waiting"), "Nudge")
    nudges = [each for each in club.public if "Still waiting for Kit" in text(each)]
    assert [pinged(each) for each in nudges] == [[club.ann.id], [club.ann.id]]


async def test_a_player_nudges_the_gm_and_not_themselves(club):
    await skirmish(club, rolled="1 1")
    await club.ann("waiting", do="nudge")
    assert pinged(club.find("Still waiting for Orc")) == [club.gm.id]
    assert "no part" in refused(await club.bob("waiting", do="nudge"))


async def test_it_knows_who_is_up_in_ordinary_rounds(club):
    await skirmish(club, rolled="")
    await club.gm("gm rules", rule="wheel", value="off")
    await club.gm("initiative", rolled="6 1")
    assert "Waiting for Kit\n" in text(await club.gm("waiting"))


async def test_it_knows_who_is_up_in_a_brawl(club):
    await tavern(club, held=False)
    await club.gm("initiative", rolled="10 1 1")
    assert "Waiting for Ruby\n" in text(await club.gm("waiting"))
    await club.gm("waiting", do="nudge")
    assert pinged(club.find("Still waiting for Ruby")) == [club.ann.id]


async def test_a_paused_fight_says_so_and_nudges_nobody(club):
    await skirmish(club)
    await club.gm("encounter pause")
    assert "paused" in text(await club.gm("waiting"))
    assert "paused" in refused(await club.gm("waiting", do="nudge"))


async def test_a_turn_is_not_picked_at_random_or_cancelled(club):
    await skirmish(club)
    assert "/next" in refused(await club.gm("waiting", do="random"))


async def test_a_duel_from_before_the_encounter_is_listed_nudged_and_answered(club):
    await club.ann("strike-guard", opponent=club.bob)
    await skirmish(club)
    shown = text(await club.gm("waiting"))
    assert "Kit: to take a turn" in shown and "Ann and Bob" in shown
    await club.bob("waiting", do="nudge")
    assert pinged(club.find("Still waiting for Ann")) == [club.ann.id]
    assert len(await club.bob.suggestions("waiting", "question")) == 2
    await club.ann("answer", choice="low")
    await club.bob("answer", choice="low")
    assert club.find("Bob stops Ann's strike")


async def test_a_duel_from_before_the_encounter_can_be_withdrawn(club):
    await club.ann("strike-guard", opponent=club.bob)
    await club.gm("encounter start")
    assert "Bob is choosing" in text(await club.ann("waiting"))
    await club.ann("waiting", do="cancel")
    assert "Nothing is waiting" in refused(await club.ann("waiting"))
