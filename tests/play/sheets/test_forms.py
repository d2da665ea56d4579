"""The forms that edit a sheet."""

import pytest
from discord import ComponentType

from bot.core.state.exalted import ExaltedSheet
from bot.core.state.sheet import Sheet
from tests.club import form_controls, labels, refused, text


@pytest.fixture
async def ogre(club):
    await club.gm("encounter start")
    await club.gm("combatant add", name="Ogre", hp=20, weapons="club")
    return club


async def shown(club):
    return text(await club.gm("combatant show", name="Ogre"))


async def every_control(club):
    sheet = await club.gm.press(await club.gm("combatant show", name="Ogre"), "More")
    found = {}
    for label in labels(sheet):
        controls = form_controls(await club.gm.press(sheet, label))
        assert len(controls) <= 5
        found |= controls
    return found


def of_type(controls, kind):
    return {field for field, control in controls.items() if control["type"] == kind.value}


async def test_every_field_has_a_control_that_suits_it(ogre):
    controls = await every_control(ogre)
    assert controls.keys() == Sheet.model_fields.keys() - {"abilities", "from_class"}
    menus = {"size", "weight", "minion", "shield_material", "defender", "reaction", "creature_type"}
    assert of_type(controls, ComponentType.select) == menus
    boxes = {"warrior", "mindless", "own_dice", "immune", "stable", "hurler", "cleave"}
    assert of_type(controls, ComponentType.checkbox) >= boxes


async def test_so_has_every_field_in_exalted(club):
    await club.gm("encounter start", base="exalted")
    await club.gm("brawl add", name="Ogre")
    controls = await every_control(club)
    assert controls.keys() == ExaltedSheet.model_fields.keys()
    assert of_type(controls, ComponentType.select) == {"weapon_harm", "body", "defends"}
    boxes = {"exalt", "extra", "weapon_ranged", "grounded", "reflexive", "anima_immune"}
    assert of_type(controls, ComponentType.checkbox) == boxes


@pytest.mark.parametrize(("base", "saves"), [("classic", "Saves"), ("d20", "d20 saves")])
async def test_a_sheet_opens_with_one_row_of_buttons(club, base, saves):
    await club.gm("encounter start", base=base)
    await club.gm("combatant add", name="Ogre")
    first = ["Edit Basics", "Edit Attack", "Edit Special", f"Edit {saves}", "More"]
    assert labels(await club.gm("combatant show", name="Ogre")) == first


async def test_a_box_is_ticked_and_cleared_and_a_choice_goes_back_to_its_default(ogre):
    await ogre.gm.fill_in("Ogre", "Knock-back", stable=True, weight="huge")
    assert "Weight class huge, Stable yes" in await shown(ogre)
    await ogre.gm.fill_in("Ogre", "Knock-back", stable=False, weight="default")
    assert "Weight" not in await shown(ogre) and "Stable" not in await shown(ogre)


async def test_deleting_a_long_text_empties_the_field(ogre):
    await ogre.gm.fill_in("Ogre", "Special", traits="resist fire 10", notes="Fears geese")
    opened = await ogre.gm.open_form("Ogre", "Special")
    assert form_controls(opened)["traits"]["value"] == "resist fire 10"
    await ogre.gm.submit(opened, notes="")
    assert "resist fire 10" in await shown(ogre) and "geese" not in await shown(ogre)


async def test_a_form_left_open_undoes_no_other_edit(ogre):
    forms = "Body", "Basics", "Attack"
    body, basics, attack = [await ogre.gm.open_form("Ogre", form) for form in forms]
    await ogre.gm("combatant edit", name="Ogre", warrior=True, size="Large", weapons="flail")
    await ogre.gm.submit(body, strength=19)
    await ogre.gm.submit(basics, level=4)
    await ogre.gm.submit(attack, attack=5)
    sheet = await shown(ogre)
    assert all(part in sheet for part in ("Warrior yes", "level 4, Large", "flail +5", "Str 19"))


async def test_a_refused_form_reopens_with_what_was_entered(ogre):
    before = await shown(ogre)
    wrong = await ogre.gm.fill_in("Ogre", "Body", strength="mighty", warrior=True, minion="no")
    assert "Strength can't be “mighty”" in refused(wrong) and await shown(ogre) == before
    again = await ogre.gm.press(wrong, "Correct it")
    assert form_controls(again)["strength"]["value"] == "mighty"
    await ogre.gm.submit(again, strength=19)
    sheet = await shown(ogre)
    assert all(part in sheet for part in ("Str 19", "Warrior yes", "Minion no"))


async def test_a_refusal_quotes_what_was_entered_however_long(ogre):
    short = await ogre.gm.fill_in("Ogre", "Special", traits="smelly", notes="@everyone *geese*")
    assert "“smelly” is not a trait" in refused(short) and "@everyone *geese*" in text(short)
    long = await ogre.gm.fill_in("Ogre", "Special", notes="geese " * 400)
    assert "2000 characters" in refused(long)
    assert long.response.message.attachments[0].size > 2000


async def test_notes_stay_off_the_public_card(ogre):
    await ogre.ann("combatant add", name="Marra")
    await ogre.ann.fill_in("Marra", "Special", notes="Secretly a goose", traits="backstab x2")
    public = text(*ogre.bob.seen)
    assert "backstab x2" in public and "goose" not in public
