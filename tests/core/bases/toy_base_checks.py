"""The toy base at play. `test_new_base.py` runs these in a copy of the source that has it."""

import pytest

from bot.core.actions.roles import role
from bot.core.resolve.blows import AttackRolled
from bot.core.resolve.saves import Saved
from bot.core.rules.checks import SaveKind
from bot.core.systems.hit_points.group_saves import CrowdSave
from bot.core.systems.hit_points.timing import Initiative
from bot.playtest import simulator
from tests.arena import Arena
from tests.club import text


def duel(**rules):
    arena = Arena("toy", **rules)
    arena.add("Kit", side="Us", level=3, strength=13, charisma=12, weapons="club")
    arena.add("Orc", side="Them", ac=12, wisdom=9, traits="vulnerable bludgeoning", max_hp=40)
    arena.add("Ogre", side="Them", ac=12, size="large")
    return arena


@pytest.fixture
def arena():
    return duel(wheel=False, wounds=False)


def test_its_modifiers_conditions_criticals_and_dying(arena):
    arena.condition("Orc", "prone")
    check = arena.attack("Kit", "Orc", "attack 11, damage 1").one(AttackRolled).check
    assert (check.total, check.target) == (14, 5)
    assert arena["Orc"].hp == 40 - dealt(1)
    arena.attack("Kit", "Orc", "attack 12, damage 2, damage 2, damage 2")
    assert arena["Orc"].hp == 40 - dealt(1) - 3 * dealt(2)
    assert "dead" in arena.conditions("Orc")


def dealt(die):
    """With 2 for Charisma, and three times that to the vulnerable."""
    return (die + 2) * 3


def test_its_own_hook(arena):
    check = arena.attack("Kit", "Ogre", "attack 3 10").one(AttackRolled).check
    assert (check.natural, check.edge.advantage) == (10, ("smaller",))


def test_its_save(arena):
    save = CrowdSave(caught=role("Kit"), against=SaveKind.BREATH, rolled="save 8")
    check = arena.do(save).one(Saved).check
    assert (check.total, check.target) == (11, 11)


def test_its_initiative_and_surprise(arena):
    arena.do(Initiative(surprised="roll", rolled="initiative 5 20 4"))
    assert (arena.up, arena.conditions("Orc")) == (["Kit"], {"surprised"})


@pytest.mark.parametrize("wheel", [True, False])
def test_a_whole_fight_with_the_house_rules(wheel):
    table = duel(wheel=wheel, guards=True).table
    on_auto = {key: who.but(orders="auto") for key, who in table.combatants.items()}
    assert simulator.play(table.but(combatants=on_auto), seed=1, number=0).winner


async def test_the_commands_take_its_name(club):
    await club.gm("encounter start", base="toy")
    await club.gm("gm rules", rule="guards", value="off")
    await club.gm("combatant add", name="Kit", hp=20, damage="1")
    await club.gm("combatant add", name="Ogre: AC 8 [11], HD 4, hp 20, Att 1 club (1d10)")
    await club.gm("combatant edit", name="Ogre", size="Large")
    # Kit is the smaller, and needs an 11 on either of two dice.
    assert "75" in text(await club.gm("odds attack", attacker="Kit", target="Ogre", attack=0))
    importing = club.env.bot.tree.get_command("combatant").get_command("import")
    assert "toy" in [each.value for each in importing.get_parameter("base").choices]
