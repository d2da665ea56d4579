"""`/join` with the starter book's heroes and monsters."""

import pytest

from tests.club import refused, text


@pytest.fixture
async def fight(club):
    await club.gm("encounter start")
    return club


async def next_fight(club):
    await club.gm("encounter end", confirm=True)
    await club.gm("encounter start")


async def sheet(person, name):
    return text(await person("combatant show", name=name))


@pytest.mark.parametrize(("base", "hp"), [("classic", 38), ("d20", 57)])
async def test_a_first_fight_needs_no_sheet(club, base, hp):
    assert "/join" in text(await club.gm("encounter start", base=base))
    assert f"{hp}/{hp} hp" in text(await club.ann("join", name="fighter"))
    await club.gm("join", name="orcs", count=3)
    await club.gm("initiative", rolled="1 9")
    assert "Orc ×3" in club.tracker and club.with_control("Attack Orc")


async def test_a_renamed_hero_is_saved_and_carries_its_hurts(fight):
    assert "Saved" in text(await fight.ann("join", name="Cleric", called="Odo"))
    await fight.gm("combatant edit", name="Odo", hp=20)
    await fight.restart()
    await next_fight(fight)
    assert "Odo joins" in text(await fight.ann("join"))
    shown = await sheet(fight.ann, "Odo")
    assert "20/31" in shown and "hold person" in shown
    assert "nothing saved" in text(await fight.bob("character list"))


async def test_a_hero_never_replaces_a_saved_character(fight):
    await fight.ann("character save", name="Odo", hp=9)
    await fight.ann("character save", name="Wizard of Oz", hp=11)
    assert "Odo already" in refused(await fight.ann("join", name="Cleric", called="Odo"))
    assert "9/9" in text(await fight.ann("join", name="Odo"))
    assert "11/11" in text(await fight.ann("join", name="Wizard"))
    own, book = await fight.ann.suggestions("join", "name", "wiz")
    assert own.startswith("Wizard of Oz") and book.startswith("Wizard (book) — ready-made hero")
    assert "24/24" in text(await fight.ann("join", name=book))


async def test_a_refused_join_saves_nothing(fight):
    await fight.ann("join", name="Thief")
    assert "another name with called" in refused(await fight.bob("join", name="Thief"))
    assert "Only a monster" in refused(await fight.bob("join", name="Wizard", count=2))
    assert "nothing saved" in text(await fight.bob("character list"))


async def test_a_hero_whose_join_is_undone_can_join_again(fight):
    await fight.ann("join", name="Thief")
    await fight.gm("undo")
    assert "Thief joins" in text(await fight.ann("join", name="Thief"))


@pytest.mark.parametrize(
    ("typed", "name"),
    [("dragon", "Red Dragon"), ("WOLVES", "Wolf"), ("harpies", "Harpy"), ("manti", "Manticore")],
)
async def test_names_are_forgiving(fight, typed, name):
    await fight.gm("join", name=typed)
    fight.find(f"{name} joins")


async def test_a_name_that_is_unclear_or_unknown_is_refused(fight):
    assert "Giant Rat or Giant Spider" in refused(await fight.gm("join", name="giant"))
    assert "starter book has none" in refused(await fight.gm("join", name="xorn"))
    assert "such as Fighter" in refused(await fight.ann("join"))


async def test_a_player_gets_only_the_published_figures(fight):
    offered = await fight.ann.suggestions("join", "name")
    await fight.gm("join", name="Troll")
    assert "30" not in await sheet(fight.ann, "Troll") + text(fight.find("Troll joins"))
    await fight.gm("combatant edit", name="Troll", max_hp=7919)
    await fight.gm("character save", name="Troll")
    assert await fight.ann.suggestions("join", "name") == offered
    assert "30/30" in text(await fight.ann("join", name="Troll", called="Pet"))
    assert "add a behemoth" in refused(await fight.ann("join", name="Roc"))


async def test_exalted_offers_its_own_brawlers(club):
    await club.gm("encounter start", base="exalted")
    assert (await club.ann.suggestions("join", "name"))[0].startswith("Solar")
    refused(await club.ann("join", name="Fighter"))
