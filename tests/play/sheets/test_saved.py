"""Saved characters, monsters and encounters."""

import pytest

from bot.storage import saved
from tests.club import refused, text


@pytest.fixture
async def joined(club):
    """Ann has typed Marra once, and has joined a fight with her."""
    await club.ann("character save", name="Marra", hp=20, ac=15, weapons="mace")
    await club.gm("encounter start", name="First")
    await club.ann("join")
    return club


async def kept(person):
    listing = await person("character list")
    assert listing.ephemeral
    return text(listing)


async def next_fight(club, **options):
    await club.gm("encounter end", confirm=True)
    await club.gm("encounter start", name="Second", **options)


async def test_hurts_and_edits_carry_over_without_saving_again(joined):
    await joined.gm("combatant edit", name="Marra", hp=7, wounds=1, level=3)
    await next_fight(joined)
    await joined.restart()
    card = text(await joined.ann("join"))
    assert all(part in card for part in ("7/20 hp", "AC 15", "level 3", "mace", "1 wound"))


async def test_a_combatant_saved_mid_fight_is_followed_even_past_an_undo(club):
    await club.gm("encounter start")
    await club.ann("combatant add", name="Marra", hp=20)
    await club.gm("wound", target="Marra", damage="3")
    assert "17/20" in text(await club.ann("character save"))
    await club.gm("undo")
    assert "Marra: 20 hp" in await kept(club.ann)
    await club.gm("wound", target="Marra", damage="2")
    assert "18/20" in await kept(club.ann)


async def test_leaving_mid_fight_keeps_the_hurts(joined):
    await joined.gm("wound", target="Marra", damage="3")
    await joined.gm("combatant remove", name="Marra")
    assert "17/20" in text(await joined.ann("join", name="mar"))
    for _ in ("the join", "the removal", "the blow"):
        await joined.gm("undo")
    assert "Marra: 20 hp" in await kept(joined.ann)


async def test_an_ending_taken_back_goes_on_counting(joined):
    await joined.gm("encounter end", confirm=True)
    await joined.gm("encounter resume")
    await joined.gm("wound", target="Marra", damage="3")
    assert "17/20" in await kept(joined.ann)


async def test_a_stand_in_player_hurts_the_owners_copy(joined):
    await joined.gm("gm assign", name="Marra", player=joined.bob)
    await joined.gm("wound", target="Marra", damage="3")
    await joined.gm("gm assign", name="Marra")
    await joined.gm("combatant edit", name="Marra", strength=777)
    listing = await kept(joined.ann)
    assert "17/20" in listing and "777" not in listing and "Marra" not in await kept(joined.bob)


async def test_typed_numbers_change_a_saved_sheet_and_keep_its_hurts(joined):
    await joined.gm("wound", target="Marra", damage="3")
    assert "17/26 hp, AC 15" in text(await joined.ann("character save", name="marra", hp=26))


async def test_exalted_health_levels_carry_over(club):
    await club.gm("encounter start", base="exalted")
    await club.ann("combatant add", name="Kesh", strength=5)
    await club.ann("character save")
    await club.gm("wound", target="Kesh", damage="2")
    await club.gm.press(club.with_control("Lethal"), "Lethal")
    before = text(await club.ann("combatant show", name="Kesh"))
    await next_fight(club, base="exalted")
    assert "Still hurt" in text(await club.ann("join"))
    assert text(await club.ann("combatant show", name="Kesh")) == before


async def test_cleave_is_for_each_gm_to_grant(joined):
    await joined.gm.fill_in("Marra", "Skills", cleave=True)
    await next_fight(joined)
    assert "for this GM to grant" in text(await joined.ann("join"))
    assert "Cleave" not in text(await joined.ann("combatant show", name="Marra"))


async def test_nobody_saves_or_sees_what_is_not_theirs(joined):
    await joined.gm("combatant add", name="Ogre", hp=173)
    await joined.gm("combatant add", name="Wolf", staged=True)
    assert "not yours" in refused(await joined.ann("character save", name="Ogre"))
    assert "no combatant called" in refused(await joined.ann("character save", name="Wolf"))
    assert "173" not in text(await joined.ann("character save", name="Ogre", level=2))
    assert "Only this" in refused(await joined.ann("encounter save"))
    assert "no sheet saved" in refused(await joined.bob("join", name="Marra"))
    assert await joined.bob.suggestions("join", "name", "Marra") == []
    assert "Marra — character" in await joined.ann.suggestions("join", "name")


async def test_sheets_stay_in_their_server(joined):
    elsewhere = joined.env.create_guild("Elsewhere")
    member, channel = elsewhere.add_member(joined.ann.user), elsewhere.create_text_channel("x")
    assert "nothing saved" in text(await member.slash(channel, "character list"))


async def test_a_monster_joins_fresh_hidden_and_in_numbers(joined):
    await joined.gm("character save", name="Gnoll: AC 5 [14], HD 2, hp 91")
    await joined.gm("combatant add", name="Ogre", hp=173)
    await joined.gm("combatant edit", name="Ogre", hp=2)
    await joined.gm("character save", name="Ogre")
    await next_fight(joined)
    assert "Gnoll ×3: 91/91" in text(await joined.gm("join", name="gn", count=3))
    assert "Grug: 173/173" in text(await joined.gm("join", name="Ogre", called="Grug"))
    assert "173" not in text(*joined.public) and "91/" not in text(*joined.public)
    assert "Only a monster" in refused(await joined.ann("join", count=2))


async def test_a_saved_encounter_starts_a_fight_or_joins_one(joined):
    await joined.gm("combatant add", name="Goblin", count=3, hp=41)
    await joined.gm("combatant add", name="Wolf", staged=True)
    await joined.gm("map new", width=9, height=8)
    await joined.gm("move", name="Goblin 2", to="C4")
    await joined.gm("combatant edit", name="Goblin 2", hp=0)
    await joined.gm("encounter end", confirm=True)
    assert "4 combatants" in text(await joined.gm("encounter save", name="Cave"))
    assert "no saved or ready-made" in refused(await joined.ann("encounter load", name="Cave"))

    await joined.gm("encounter load", name="cave")
    assert "Cave" in joined.tracker and "Marra" not in joined.tracker
    assert "Goblin 2: 41/41" in text(await joined.gm("combatant show", name="Goblin"))
    assert "already a combatant" in refused(await joined.gm("encounter load", name="Cave"))

    await next_fight(joined)
    await joined.ann("join")
    await joined.gm("encounter load", name="Cave")
    assert "Marra" in joined.tracker and "Goblin ×3" in joined.tracker
    assert "Wolf" not in text(*joined.public) and "41/" not in text(*joined.public)


async def test_deleting_one_or_all(joined):
    await joined.ann("character save", name="Pony", kind="monster", hp=9)
    await joined.bob("character save", name="Marra", hp=31)
    assert "whole name" in refused(await joined.ann("character delete", name="Mar"))
    await joined.ann("character delete", name="marra")
    await joined.gm("wound", target="Marra", damage="3")
    assert "Marra" not in await kept(joined.ann) and "Marra" in joined.tracker
    question = await joined.ann("character delete", everything=True)
    assert "Pony" in await kept(joined.ann)
    await joined.ann.press(question, "Delete all")
    assert "nothing saved" in await kept(joined.ann) and "Marra: 31 hp" in await kept(joined.bob)


async def test_the_limit_refuses_a_new_sheet_but_not_a_change(joined, monkeypatch):
    monkeypatch.setattr(saved, "MAX_SAVED", 1)
    assert "Make room" in refused(await joined.ann("character save", name="Pell", hp=5))
    assert "updated" in text(await joined.ann("character save", name="Marra", level=2))
