"""The map as people use it, through commands."""

import io

from PIL import Image

from tests.club import labels, refused, text
from tests.scenes import stage


def picture(message):
    message = getattr(message, "response", message)
    return getattr(message, "message", message).attachments[0]


def alt(message):
    return picture(message).description


def legend(message):
    return getattr(message, "response", message).embeds[0].footer.text.replace("\xa0", " ")


async def lay_out(club, **size):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.gm("map new", **size)


async def test_zidis_example_from_tokens_and_one_direction(club):
    await lay_out(club)
    zidi = {"strength": 23, "size": "Small", "lifting": 27, "attack": 10, "hp": 50}
    await club.ann("combatant add", name="Zidi", **zidi)
    await club.gm("combatant add", name="Goblin", count=3, size="Small", strength=11, hp=40, ac=15)
    await club.gm("combatant add", name="Leader", size="Huge", hp=90)
    await club.ann("move", to="B5")
    await club.gm("move", name="Goblin", to="C5, D5, F5")
    await club.gm("move", name="Leader", to="G4")

    await club.ann(
        "knockback", target="Goblin 1", direction="east", damage="0", rolled="attack 15, check 12"
    )
    club.dice.load(2, 10)  # The dodge fails; Zidi's push.
    await club.gm.press(club.with_control("Dodge"), "Dodge")
    club.dice.load(5, 15, 3, 4)  # Her second push, the block, and two landings.
    await club.gm.press(club.with_control("Block"), "Block")

    card = club.find("Goblin 1 flying 15 ft")
    for figure in ("48", "= 31", "20 ft", "+15 feet left", "+5 feet left", "= 8", "= 9"):
        assert figure in await club.read(card)
    assert "Goblin 1 on F5, prone. Goblin 2 on F5, prone. Goblin 3 on F5. Leader on G4" in alt(card)
    health = text(await club.gm("tracker"))
    assert all(f"{hp}/40" in health for hp in (40 - 3 - 5, 40 - 4 - 5, 40)) and "90/90" in health


async def test_the_sample_fight_ends_through_a_door_and_undo_mends_it(club):
    people = {"GM": club.gm.member, "Ann": club.ann.member, "Bob": club.bob.member}
    await stage("map", club.channel, people)
    card = club.find("through the door into Ogre Cook")
    assert "A flight from D5 to I5" in alt(card) and "Broken on F5" in alt(card)
    assert Image.open(io.BytesIO(await picture(card).read())).format == "PNG"
    assert "Door" not in text(await club.ann("map show"))

    await club.gm("undo")
    shown = await club.ann("map show")
    assert "Door: F5 (hardness 5, 10 hp)" in text(shown) and "Doorman on D5." in alt(shown)


async def test_building_and_removing_are_undone_and_survive_a_restart(club):
    await lay_out(club)
    await club.ann("combatant add", name="Marra")
    await club.ann("move", to="a1")
    await club.gm("map wall", at="B1-B3", hardness=8, hp=30)
    await club.gm("map clear", at="B2")
    await club.gm("map remove")
    assert "no map" in refused(await club.ann("map show"))
    await club.restart()
    await club.gm("undo")
    shown = await club.ann("map show")
    assert "B1 and B3 (hardness 8, 30 hp)" in text(shown) and "Marra on A1" in alt(shown)
    await club.gm("undo")
    assert "B1, B2 and B3" in text(await club.ann("map show"))


async def test_only_the_gm_lays_out_a_map_and_only_one(club):
    assert "no encounter" in refused(await club.gm("map new"))
    await club.gm("encounter start")
    assert "GM" in refused(await club.boss("map new"))
    await club.gm("map new")
    assert "already" in refused(await club.gm("map new"))


async def test_the_staged_are_on_the_gms_picture_alone(club):
    await lay_out(club)
    await club.gm("combatant add", name="Marauder", staged=True, side="Raiders")
    await club.ann("combatant add", name="Marra")
    await club.ann("move", to="C3")
    before, posts = await picture(await club.ann("map show")).read(), len(club.public)

    placed = await club.gm("move", name="Marauder", to="D3")
    assert placed.ephemeral and "Marauder on D3, staged" in alt(placed)
    assert len(club.public) == posts
    assert legend(await club.gm("map show")) == "Ma = Marra · Mr = Marauder"
    assert await picture(await club.ann("map show")).read() == before
    assert await picture(await club.gm("map show", public=True)).read() == before
    for asker, public in ((club.ann, False), (club.gm, True)):
        assert "no token" in refused(await asker("map show", around="Marauder", public=public))


async def test_materials_and_doors_are_suggested(club):
    await lay_out(club)
    await club.gm("map door", at="C2", material="iron")
    assert await club.ann.suggestions("map open", "at") == ["C2 — iron door, hardness 10, 60 hp"]
    walls = await club.gm.suggestions("map wall", "material")
    assert "stone wall — hardness 8, 90 hp" in walls and "door" not in "".join(walls)


async def test_in_a_pause_the_gm_can_place_but_nobody_walks(club):
    await lay_out(club)
    await club.ann("combatant add", name="Marra")
    await club.gm("encounter pause")
    assert "placed at B2" in text(await club.gm("move", name="Marra", to="B2"))
    assert "paused" in refused(await club.ann("move", to="B3"))


async def test_names_in_any_script_are_in_the_legend(club):
    await lay_out(club)
    names = ["龍王", "Леонард", "Éowyn", "@everyone **x**"]
    for number, name in enumerate(names, 1):
        await club.gm("combatant add", name=name)
        await club.gm("move", name=name, to=f"A{number}")
    assert legend(await club.ann("map show")) == (
        "A = 龍王 · B = Леонард · Eo = Éowyn · Ex = @everyone **x**"
    )


async def test_the_largest_map_zooms_by_menu_or_by_name(club):
    await lay_out(club, width=52, height=52)
    await club.ann("combatant add", name="Marra")
    await club.ann("move", to="AZ52")
    whole = await club.ann("map show")
    assert "A1-AZ52" in alt(whole) and labels(whole) == ["Zoom to…"]
    assert "AQ45-AZ52" in whole.response.message.attachments[1].description
    await club.ann.choose(whole, "Zoom", "Around Marra")
    zoomed = club.ann.seen[-1]
    assert alt(zoomed) == alt(await club.ann("map show", around="marra"))
    assert "AQ45-AZ52" in alt(zoomed)


async def test_the_tracker_can_show_the_wheel(club):
    await club.gm("encounter start")
    await club.ann("combatant add", name="Marra")
    await club.gm("combatant add", name="Rat", count=12)
    await club.gm("combatant add", name="Lurker", staged=True)
    await club.gm("initiative", rolled="2 6")
    await club.gm("tracker", picture=True)
    tracker = club.with_control("My view")
    assert alt(tracker) == "The wheel at segment 0. On 0: Marra. On 4: Rat ×12."
    assert legend(tracker) == "Ma = Marra · r = Rat"
    await club.gm("tracker", picture=False)
    assert not club.with_control("My view").attachments


async def test_the_revealed_and_the_grown_find_room(club):
    await lay_out(club, width=4, height=2)
    await club.gm("combatant add", name="Lurker", staged=True)
    await club.gm("move", name="Lurker", to="D1")
    await club.gm("map wall", at="C1-D2")
    await club.gm("map clear", at="C1")
    await club.gm("gm reveal", name="Lurker")
    assert "Lurker on C1" in alt(await club.ann("map show"))
    await club.gm("combatant edit", name="Lurker", size="Large")
    assert "Lurker on A1" in alt(await club.ann("map show"))
