"""`/encounter load` with the starter book's fights."""

from tests.club import refused, text
from tests.files import exported


async def everyone(club):
    return {who["name"]: who for who in (await exported(club.gm))["combatants"]}


async def test_load_join_and_initiative_make_a_fight_on_a_map(club):
    offered = await club.gm.suggestions("encounter load", "name")
    assert len(offered) >= 6
    await club.gm("encounter load", name=next(each for each in offered if "bridge" in each))
    scene = club.find("only bridge over the gorge")
    assert scene.attachments or scene.embeds[0].image
    await club.ann("join", name="Titan")
    await club.bob("join", name="Halfling")
    here = await everyone(club)
    assert here["Titan"]["square"] == [2, 3]
    assert here["Halfling"]["square"] != here["Titan"]["square"]
    await club.gm("initiative")
    assert f"<@{club.gm.id}>" not in text(await club.gm("waiting"))


async def test_it_takes_the_open_encounters_base_and_places_those_already_here(club):
    await club.gm("encounter start", base="d20")
    await club.ann("join", name="Fighter")
    await club.gm("encounter load", name="bridge")
    here = await everyone(club)
    assert here["Toll Troll"]["hp"] == 63
    assert here["Fighter"]["square"] == [2, 3]


async def test_a_fight_for_another_kind_of_game_is_refused(club):
    await club.gm("encounter start")
    assert "classic base" in refused(await club.gm("encounter load", name="Closing time"))
    assert "Nobody is here" in club.tracker


async def test_the_brawl_starts_an_exalted_fight_that_book_heroes_join(club):
    await club.gm("encounter load", name="Closing time")
    await club.ann("join", name="Solar", called="Ruby")
    assert (await everyone(club))["Ruby"]["exalted"]["strength_dots"] == 5


async def test_ones_own_encounter_has_first_claim_on_a_name(club):
    await club.gm("encounter start", name="The toll bridge")
    await club.gm("join", name="Kobold")
    await club.gm("encounter save")
    await club.gm("encounter end", confirm=True)
    await club.gm("encounter load", name="The toll bridge")
    assert list(await everyone(club)) == ["Kobold"]
    await club.gm("encounter end", confirm=True)
    await club.gm("encounter load", name="The toll bridge (book)")
    assert "Toll Troll" in await everyone(club)
