"""Routines, traits and criticals through the commands, and what stays secret."""

from tests.club import refused, text
from tests.play.skirmish import skirmish

TROLL = {
    "hp": 40,
    "attack": 6,
    "traits": "regeneration 3 stopped by fire, DR 7/silver",
}


def everything_public(club):
    return "\n".join(map(text, club.public))


async def test_a_troll_fights_as_typed_and_keeps_its_traits_to_itself(club):
    await skirmish(club, rolled="", **TROLL)
    await club.gm("combatant edit", name="Orc", routine="2 claws 1d4, bite 1d10 at -5")
    sheet = text(await club.gm("combatant show", name="Orc"))
    assert "2 × claw, bite at -5" in sheet and "DR 7/silver" in sheet
    rolled = "attack 15 1 15, damage 3, damage 9"
    card = await club.read(await club.gm("attack", attacker="Orc", target="Kit", rolled=rolled))
    assert "hits Kit for 12 with 2 of 3 blows" in card and "Orc at Kit, bite" in card
    card = text(await club.ann("attack", target="Orc", rolled="attack 15, damage 8"))
    assert card.startswith("Kit hits Orc for 1")
    await club.gm("initiative", rolled="1 10")
    for _ in range(3):
        await club.ann("attack", target="Orc", rolled="attack 1")
    await club.gm("attack", target="Kit", rolled="attack 1 1 1")
    assert "40/40" in text(await club.gm("tracker"))
    seen = everything_public(club) + text(await club.ann("combatant show", name="Orc"))
    assert "silver" not in seen and "regenerat" not in seen
    assert "Segment 12\n" not in seen


async def test_editing_routines_and_traits(club):
    await skirmish(club, rolled="", attacks="2")
    card = await club.read(
        await club.ann("combatant edit", name="Kit", routine="sword +6/+1", traits="backstab")
    )
    assert "sword +6/+1" in card and "backstab x2" in card
    assert "not a trait" in refused(await club.ann("combatant edit", name="Kit", traits="lucky"))
    await club.ann("attack", target="Orc", weapon="backstab", rolled="attack 9, damage 4")
    card = await club.read(await club.gm.press(club.with_control("Unaware"), "Unaware"))
    assert "for 8 with a backstab" in card and "+6 attack +4 backstab" in card
    await club.ann("combatant edit", name="Kit", routine="none", traits="none")
    assert "Routine" not in await club.read(await club.ann("combatant show", name="Kit"))


async def test_a_critical_shows_every_die(club):
    await club.gm("encounter start", base="d20")
    await club.gm("gm rules", rule="guards", value="off")
    await club.ann("combatant add", name="Kit", weapons="scimitar 1d6+2 plus 1d6 fire")
    await club.gm("combatant add", name="Orc", hp=50, ac=13, constitution=30)
    rolled = "attack 18, confirm 13, damage 3, damage 6, extra 4"
    card = await club.read(await club.ann("attack", target="Orc", rolled=rolled))
    assert card.startswith("Kit hits Orc for 17 with a critical") and "5 + 8 + 4 = 17" in card
    assert "AC 13" not in card
    odds = text(await club.ann("odds attack", target="Orc"))
    assert "Critical" in odds


async def test_a_roster_gives_routines_traits_and_private_notes(club):
    await club.gm("encounter start")
    rows = (
        "Name,Routine,Weapons,Traits,Notes\n"
        'Troll,"claw, claw","claw 1d4",regeneration 3,fears goats\nBat,,,echolocation,\n'
    )
    added = text(await club.gm("combatant import", file=("cave.csv", rows.encode())))
    assert "echolocation” in row 3" in added
    await club.gm("gm reveal", name="Troll")
    mine = text(await club.gm("combatant show", name="Troll"))
    theirs = text(await club.ann("combatant show", name="Troll"))
    assert "fears goats" in mine and "2 × claw" in theirs and "regeneration 3" in theirs
    assert "goats" not in theirs + everything_public(club)
