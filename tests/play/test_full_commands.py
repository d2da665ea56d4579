"""Commands with as many options as Discord allows still take all that their relatives do."""

from tests.club import refused, text


async def test_a_new_combatants_attacks_are_a_number_or_a_routine(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.gm("combatant add", name="Wall", hp=500, ac=40)
    await club.gm("combatant add", name="Orc", attacks="2")
    await club.gm(
        "combatant add", name="Cat", weapons="claw, bite", attacks="claw, claw, bite at -5"
    )
    for name, blows in (("Orc", 2), ("Cat", 3)):
        club.dice.load(2, 2, 2)
        await club.gm("attack", attacker=name, target="Wall")
        assert text(await club.gm("details")).count("[2]") == blows
    assert "Attacks" in refused(await club.gm("combatant add", name="Imp", attacks="9"))


async def test_the_odds_of_a_knockback_take_a_bonus(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.gm("combatant add", name="Ogre", attack=2, strength=30)
    await club.gm("combatant add", name="Kit", ac=15)
    odds = await club.gm("odds knockback", attacker="Ogre", target="Kit", bonus=3)
    assert "Hits: 55%" in text(odds)
