"""A fallen character that joins under another name is a new hero."""

import pytest

from tests.club import refused, text


async def fighter_dies(club):
    await club.gm("encounter start")
    await club.ann("join", name="Fighter")
    await club.gm("wound", target="Fighter", damage="500")


async def sheet(club, name):
    return text(await club.ann("combatant show", name=name))


@pytest.mark.parametrize("same_fight", [True, False])
async def test_a_dead_heros_successor_is_unhurt_and_is_saved(club, same_fight):
    await fighter_dies(club)
    if not same_fight:
        await club.gm("encounter end", confirm=True)
        await club.gm("encounter start")
    await club.ann("join", name="Fighter", called="Brand")
    assert "38/38" in await sheet(club, "Brand") and "dead" not in await sheet(club, "Brand")
    await club.gm("combatant edit", name="Brand", hp=30)
    await club.gm("encounter end", confirm=True)
    await club.gm("encounter start")
    await club.ann("join", name="Brand")
    await club.ann("join", name="Fighter")
    assert "30/38" in await sheet(club, "Brand") and "dead" in await sheet(club, "Fighter")


async def test_a_successor_never_replaces_a_saved_character(club):
    await club.ann("character save", name="Brand", hp=9)
    await fighter_dies(club)
    assert "Brand already" in refused(await club.ann("join", name="Fighter", called="Brand"))


async def test_a_hero_who_still_stands_keeps_its_hurts_under_another_name(club):
    await club.gm("encounter start")
    await club.ann("join", name="Fighter")
    await club.gm("combatant edit", name="Fighter", hp=30)
    await club.ann("join", name="Fighter", called="Brand")
    assert "30/38" in await sheet(club, "Brand")
