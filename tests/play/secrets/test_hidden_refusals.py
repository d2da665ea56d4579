"""A refusal is free and private, so it must not depend on a hidden number."""

from tests.club import refused, text
from tests.play.ring import edit
from tests.play.skirmish import skirmish


async def shoving(club, rolled="", **orc):
    await skirmish(club, rolled, **orc)
    await club.gm("gm rules", rule="not_just_damage", value="on")
    await club.ann("combatant edit", name="Kit", warrior=True, level=3)


async def test_several_attempts_at_hidden_strong_foes_become_one(club):
    await shoving(club, level=2, count=2)
    card = text(await club.ann("attack", target="Orc", manoeuvre="knock down", attempts=2))
    assert "one attempt" in card and "Orc 2" not in card
    await club.gm("gm reveal", name="Orc")
    told = refused(await club.ann("attack", target="Orc", manoeuvre="knock down", attempts=2))
    assert "1 Hit Die" in told


async def test_a_shove_at_a_hidden_quicker_foe_lands_as_a_plain_attack(club):
    await shoving(club, "1 1", weapons="dagger")
    wound_up = await club.ann(
        "attack", target="Orc", manoeuvre="knock down", rolled="attack 15, damage 6"
    )
    assert "will take 4 segments" in text(wound_up) and "slow" not in text(wound_up)
    await club.gm("act wait", segments=9)
    assert "no superior initiative" in text(club.find("Kit hits Orc for 6"))


async def test_a_knock_back_at_a_hidden_immune_foe_is_rolled_and_moves_nobody(club):
    await shoving(club)
    await edit(club.gm, "Orc", "Knock-back", immune="yes")
    card = text(await club.ann("knockback", target="Orc", rolled="attack 19, damage 2"))
    assert "Kit hits Orc for 2" in card and "cannot be moved" in card


async def test_a_feint_is_offered_against_a_hidden_mindless_foe_and_does_nothing(club):
    await skirmish(club, "", guards=True, warrior=True)
    await edit(club.gm, "Orc", "Mind", mindless="yes")
    await club.gm("guard", combatant="Orc", plan="low")
    await club.ann("attack", target="Orc")
    await club.ann.pick("Low", "Feint high")
    assert "Orc guards low: stopped" in await club.read(club.find("Orc stops Kit's strike"))
