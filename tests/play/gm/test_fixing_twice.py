"""A second `/fix` builds on the first, and what a fix previews is what it does."""

from tests.club import refused, text
from tests.play.skirmish import skirmish


async def orc(club):
    return text(await club.gm("combatant show", name="Orc"))


async def test_a_number_that_was_typed_at_the_wind_up_stays_corrected(club):
    await skirmish(club, rolled="1 2")
    await club.ann("attack", target="Orc", damage="5", rolled="attack 15")
    await club.gm("act wait", segments=20)
    assert "195/200" in await orc(club)
    await club.gm("fix", what="damage", value="9", confirm=True)
    await club.gm("fix", what="attack", value="16", confirm=True)
    assert "191/200" in await orc(club)
    await club.gm("fix", what="damage", value="5", confirm=True)
    assert "195/200" in await orc(club)


async def test_a_sum_is_refused_for_a_pool_that_had_waited_for_a_defence(club):
    await club.gm("encounter start", base="exalted")
    await club.ann("brawl add", name="Kit", brawl=3, dodge=3)
    await club.gm("brawl add", name="Sot", brawl=3)
    await club.gm("brawl attack", attacker="Sot", target="Kit")
    await club.ann.press(club.with_control("Dodge"), "Dodge")
    assert "each face" in refused(await club.gm("fix", what="dodge", value="19", confirm=True))
