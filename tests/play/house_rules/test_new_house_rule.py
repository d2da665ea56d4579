"""A new on-hit house rule is one folder, tests/flaming/, and one line in the list of rule sets."""

import pytest

from bot.core.fight import hooks
from bot.core.rule_order import RULE_ORDER
from tests import flaming
from tests.club import refused, text


@pytest.fixture
def installed():
    """It outlasts the club, whose database is checked at the end and holds the rule's switch."""
    hooks.install((*RULE_ORDER, flaming.RULES))
    yield
    hooks.install(RULE_ORDER)


@pytest.fixture
async def table(installed, club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.gm("combatant add", name="Ogre", hp=40, ac=12, constitution=30)
    await club.ann("combatant add", name="Marra", hp=30, damage="1d8")
    return club


async def ogre(club):
    return text(await club.gm("combatant show", name="Ogre"))


async def test_its_odds(table):
    odds = text(await table.ann("odds attack", target="Ogre"))
    assert "Damage on a hit: 2 to 14, 8 on average" in odds
    # With 14 hp left, only 8 and 6 together fell it: one hit in 48, of the 60% that hit.
    felling = await table.ann("odds attack", target="Ogre", ac=9, hp=14)
    assert "Out of the fight: 1.3%" in text(felling)


async def test_its_die_is_rolled_or_entered(table):
    table.dice.load(15, 3, 4)
    hit = await table.ann("attack", target="Ogre")
    assert "Ogre takes 4 from the flames" in text(hit)
    assert "Flames: 1d6 [4] = 4 fire" in await table.read(hit)
    assert "33/40" in await ogre(table)
    await table.ann("attack", target="Ogre", rolled="attack 15, damage 2, fire 6")
    assert "25/40" in await ogre(table)
    assert "fire" in refused(await table.ann("attack", target="Ogre", rolled="fire 7"))


async def test_it_is_fixed_and_undone(table):
    await table.ann("attack", target="Ogre", rolled="attack 15, damage 2, fire 6")
    assert "32/40" in await ogre(table)
    await table.gm("fix", what="fire", value="1", confirm=True)
    assert "37/40" in await ogre(table)
    await table.gm("undo")
    assert "40/40" in await ogre(table)


async def test_its_switch(table):
    assert "flaming on" in text(await table.gm("gm rules"))
    assert "flaming" in str(await table.gm.suggestions("gm rules", "rule", "fla"))
    await table.gm("gm rules", rule="flaming", value="off")
    assert "Damage on a hit: 1 to 8" in text(await table.ann("odds attack", target="Ogre"))
    hit = await table.ann("attack", target="Ogre", rolled="attack 15, damage 2")
    assert "Flames" not in await table.read(hit) and "38/40" in await ogre(table)
