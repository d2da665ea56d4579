"""`/fix` plays a turn that was declared ahead once, as `/undo` does."""

from tests.monkey.table import Table, words_of


async def fight(club, damage, declared=True):
    """Kit strikes the Orc, which Bo has declared an attack on. Then it is the Ogre's turn.

    The Orc has 10 hp. If it lives, the GM is asked for its turn before Bo's comes.
    """
    table = Table(club, "fight")
    await table("gm", "encounter start", base="d20")
    for rule in ("wheel", "guards", "not_just_damage", "wounds", "criticals"):
        await table("gm", "gm rules", rule=rule, value="off")
    await table("ann", "combatant add", name="Kit", attack=30)
    await table("gm", "combatant add", name="Orc", hp=10)
    await table("bob", "combatant add", name="Bo", attack=30)
    await table("gm", "combatant add", name="Ogre", hp=100)
    await table("gm", "initiative", rolled="20 15 10 5")
    if declared:
        await table("bob", "attack", target="Ogre", damage="7", rolled="attack 10")
    await table("ann", "attack", target="Orc", damage=str(damage), rolled="attack 10")
    return table


async def fix(table, damage):
    await table("gm", "fix", what="damage", value=str(damage), confirm=True)


async def ogre_and_declared(table):
    service = table.club.env.bot.service
    state = await service.peek(await service.latest_in(table.channel.id), lambda each: each)
    everyone = {who.name: who for who in state.combatants.values()}
    return everyone["Ogre"].hp, everyone["Bo"].declared is not None


async def test_a_shorter_run_gives_the_declaration_back(club):
    table = await fight(club, 10)
    assert await ogre_and_declared(table) == (93, False)
    await fix(table, 1)
    assert await ogre_and_declared(table) == (100, True)
    await table("gm", "next")
    assert await ogre_and_declared(table) == (93, False)


async def test_a_longer_run_uses_the_declaration_up(club):
    table = await fight(club, 1)
    assert await ogre_and_declared(table) == (100, True)
    await fix(table, 10)
    assert await ogre_and_declared(table) == (93, False)


async def test_fixing_back_and_undoing_restore_the_declaration(club):
    table = await fight(club, 1)
    for damage, expected in ((10, (93, False)), (1, (100, True)), (10, (93, False))):
        await fix(table, damage)
        assert await ogre_and_declared(table) == expected
    await table("gm", "undo")
    assert await ogre_and_declared(table) == (100, True)


async def test_what_was_declared_since_is_left_alone(club):
    table = await fight(club, 10)
    await table("bob", "attack", target="Ogre", damage="7", rolled="attack 10")
    await fix(table, 11)
    assert await ogre_and_declared(table) == (93, True)


async def test_a_declaration_that_an_undo_left_waiting_still_waits(club):
    table = await fight(club, 10, declared=False)
    for damage in ("1", "7"):  # One on Bo's turn, and one ahead of the next.
        await table("bob", "attack", target="Ogre", damage=damage, rolled="attack 10")
    await table("gm", "undo")
    assert await ogre_and_declared(table) == (100, True)
    await fix(table, 11)
    assert await ogre_and_declared(table) == (100, True)


async def test_every_face_of_a_large_roll_can_be_fixed(club):
    table = await fight(club, "150d6")
    await table("gm", "fix", what="damage", value="1 " * 150, confirm=True)
    assert "Kit hits Orc for 150" in " ".join(map(words_of, table.messages.values()))
