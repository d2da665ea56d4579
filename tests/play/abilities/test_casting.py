"""Abilities and routines from the turn's buttons: how many taps, and who sees what."""

import re

import discord
import pytest

from tests.club import controls, labels, refused, text
from tests.play.skirmish import calls

SQUARES = {"Mage": "A5", "Kit": "H5", "Ogre": "I5", "Orc 1": "K5", "Orc 2": "K6"}


async def fight(club, *spells, mapped=False, rolled="1 10 10 10", wheel="on"):
    """Ann's level 5 Mage is up first, with Bob's Kit against an Ogre and two Orcs."""
    await club.gm("encounter start")
    for rule, value in (("guards", "off"), ("not_just_damage", "off"), ("wheel", wheel)):
        await club.gm("gm rules", rule=rule, value=value)
    sturdy = {"hp": 100, "constitution": 40}
    await club.ann("combatant add", name="Mage", level=5, **sturdy)
    await club.bob("combatant add", name="Kit", **sturdy)
    await club.gm("combatant add", name="Ogre", **sturdy)
    await club.gm("combatant add", name="Orc", count=2, **sturdy)
    for name in spells:
        await club.ann("ability add", name=name, uses=1)
    if mapped:
        await club.gm("map new")
        for name, square in SQUARES.items():
            await club.gm("move", name=name, to=square)
    if rolled:
        await club.gm("initiative", rolled=rolled)


def options(message, placeholder):
    menus = (each for each in controls(message) if isinstance(each, discord.SelectMenu))
    menu = next(each for each in menus if each.placeholder.startswith(placeholder))
    return [each.label for each in menu.options]


async def hit_points(club, *names):
    shown = text(await club.gm("gm screen"))
    after = (shown[re.search(rf"[▰▱] (. )?{name}", shown).start() :] for name in names)
    return [int(each.split("/100")[0].split()[-1]) for each in after]


async def test_a_spell_on_oneself_is_one_tap_and_is_then_left_out(club):
    await fight(club, "shield", "sleep")
    assert {"Shield (5) · 1 left", "Sleep (5) · 1 left"} <= {*labels(calls(club)[0])}
    await club.ann.press(calls(club)[0], "Shield")
    assert "Mage is up" in text(calls(club)[0]) and "shield" in club.tracker
    assert not [each for each in labels(calls(club)[0]) if "shield" in each.lower()]


async def test_a_spell_on_the_whole_party_is_one_tap(club):
    await fight(club, "haste")
    await club.ann.press(calls(club)[0], "Haste")
    assert club.tracker.count("hasted") == 2


async def test_a_spell_at_one_foe_is_two_taps(club):
    await fight(club, "magic missile", "shield", "sleep", "haste")
    step = await club.ann.choose(calls(club)[0], "Cast or use", "Magic missile (1 left)")
    assert step.ephemeral and options(step, "Choose a target") == [
        *("Ogre", "Orc ×2", "Orc 1", "Orc 2")
    ]
    club.dice.load(4)
    await club.ann.press(step, "Ogre")
    assert await hit_points(club, "Ogre") == [95]


async def test_the_silenced_are_offered_no_spells(club):
    await fight(club, "sleep", "potion of healing")
    await club.gm("wound", target="Mage", damage="1")
    await club.gm("condition", target="Mage", condition="silenced")
    offered = [each for each in labels(calls(club)[0]) if each.endswith("left")]
    assert offered == ["Potion of healing (5) · 1 left"]
    assert "silenced" in refused(await club.ann("use", ability="sleep", targets="Orc"))


async def test_a_healer_sees_who_is_hurt(club):
    await fight(club, "cure light")
    await club.gm("combatant edit", name="Kit", hp=60)
    step = await club.ann.press(calls(club)[0], "Cure light wounds")
    assert labels(step) == ["Mage (100/100 hp)", "Kit (60/100 hp)"]
    club.dice.load(6)
    await club.ann.press(step, "Kit")
    assert await hit_points(club, "Kit") == [67]


async def test_with_no_map_an_area_catches_those_who_are_ticked(club):
    await fight(club, "fireball")
    step = await club.ann.press(calls(club)[0], "Fireball")
    assert "All foes" in labels(step)
    club.dice.load(1, 1, *[2] * 5)
    await club.ann.choose(step, "Tick", "Ogre", "Kit (ally)")
    assert await hit_points(club, "Ogre", "Kit", "Mage") == [90, 90, 100]


async def test_an_area_on_the_map_is_shown_first_at_the_aim_that_spares_allies(club):
    await fight(club, "fireball", mapped=True)
    before = len(club.public)
    step = await club.ann.press(calls(club)[0], "Fireball")
    assert step.ephemeral and step.response.attachments and len(club.public) == before
    assert "Foes caught: " in text(step) and "Ogre" in text(step) and "Orc ×2" in text(step)
    assert "Allies" not in text(step)
    club.dice.load(1, 1, 1, *[2] * 5)
    await club.ann.press(step, "Cast it")
    assert await hit_points(club, "Ogre", "Kit") == [90, 100]


async def test_another_aim_is_a_third_tap_and_marks_the_allies(club):
    await fight(club, "fireball", mapped=True)
    step = await club.ann.press(calls(club)[0], "Fireball")
    rash = next(each for each in options(step, "Aim") if each.endswith("3 foes and 1 ally"))
    step = await club.ann.choose(step, "Aim", rash)
    assert "Allies caught: Kit" in text(step)
    assert "Allies are caught on H5" in step.response.attachments[0].description
    club.dice.load(1, 1, 1, 1, *[2] * 5)
    await club.ann.press(step, "Cast it")
    assert await hit_points(club, "Ogre", "Kit") == [90, 90]


async def test_a_square_can_be_typed(club):
    await fight(club, "fireball", mapped=True)
    step = await club.ann.press(calls(club)[0], "Fireball")
    form = await club.ann.press(step, "Type a square")
    assert "off the map" in refused(await club.ann.member.submit_modal(form, {"at": "Z40"}))
    form = await club.ann.press(step, "Type a square")
    step = await club.ann.member.submit_modal(form, {"at": "o5"})
    assert "fireball at O5\nFoes caught: Orc ×2" in text(step)


async def test_a_line_is_aimed_by_direction(club):
    await fight(club, "lightning bolt", mapped=True)
    step = await club.ann.press(calls(club)[0], "Lightning bolt")
    assert "lightning bolt east, towards" in text(step)


async def test_a_private_step_survives_a_restart_and_counts_once(club):
    await fight(club, "fireball", mapped=True)
    step = await club.ann.press(calls(club)[0], "Fireball")
    twin = await club.ann("use", ability="fireball")
    await club.restart()
    await club.ann.press(step, "Cast it")
    assert "That turn has been taken" in refused(await club.ann.press(twin, "Cast it"))


async def test_use_shows_an_area_first_unless_it_is_confirmed_or_rolled(club):
    await fight(club, "fireball", mapped=True, rolled="")
    assert "Cast it" in labels(await club.ann("use", ability="fire", targets="Orc"))
    assert "Allies caught: Kit" in text(await club.ann("use", ability="fire", at="I5"))
    club.dice.load(1, 1, 1)
    await club.ann("use", ability="fire", at="M5", rolled="damage 20")
    assert await hit_points(club, "Ogre") == [80]
    assert "has no uses left" in refused(await club.ann("use", ability="fire", at="M5"))


async def test_use_with_no_target_asks_for_one(club):
    await fight(club, "magic missile", rolled="10 1 10 10")
    assert "Ogre" in labels(await club.ann("use", ability="magic missile"))
    step = await club.gm("use", ability="magic missile", combatant="Mage", now=True)
    club.dice.load(1)
    await club.gm.press(step, "Ogre")
    assert await hit_points(club, "Ogre") == [98]


async def test_ordinary_rounds_have_the_same_buttons(club):
    await fight(club, "magic missile", wheel="off", rolled="6 1")
    call = club.with_control("Magic missile")
    club.dice.load(4)
    await club.ann.press(await club.ann.press(call, "Magic missile"), "Ogre")
    assert await hit_points(club, "Ogre") == [95]


async def test_a_name_alone_waits_for_the_gm(club):
    await fight(club, "hex")
    await club.ann.press(await club.ann.press(calls(club)[0], "Hex"), "Orc")
    prompt = club.with_control("It works")
    assert f"<@{club.gm.id}>" in prompt.content and not calls(club)
    assert set(labels(prompt)) - {"Details"} >= {"It works", "Call for a roll…", "Refuse"}
    assert "hex at Orc ×2" in text(prompt)
    refused(await club.ann.press(prompt, "It works"))
    await club.gm("wound", target="Ogre", damage="5")
    await club.gm.press(prompt, "It works")
    assert "Mage is up" in text(*calls(club)) and await hit_points(club, "Ogre") == [95]


async def ogre_is_up(club):
    await fight(club, rolled="10 10 1 10")
    await club.gm(
        "combatant edit", name="Ogre", routine="maul: claw 1d4, claw, bite 1d8; hurl: rock 2d6"
    )
    await club.gm("ability add", name="belch", combatant="Ogre", kind="breath", damage="7", uses=1)


async def test_a_hidden_monsters_call_looks_the_same_whatever_it_has(club):
    await fight(club, rolled="10 10 1 10")
    plain = labels(calls(club)[0])
    assert "no routine or ability" in text(await club.gm.press(calls(club)[0], "Routines"))
    await club.gm("combatant edit", name="Ogre", routine="maul: claw 1d4, claw; hurl: rock 2d6")
    await club.gm("ability add", name="belch", combatant="Ogre", kind="breath", damage="7")
    assert labels(calls(club)[0]) == plain
    assert "did nothing" in refused(await club.ann.press(calls(club)[0], "Routines"))
    assert await club.ann.suggestions("use", "ability", combatant="Ogre") == []
    assert await club.ann.suggestions("ability remove", "name", combatant="Ogre") == []
    assert not {"belch", "maul", "hurl"} & {*text(*club.ann.seen).lower().split()}


async def test_same_again_does_not_tell_whether_a_hidden_ability_is_spent(club):
    await fight(club, rolled="10 10 1 10")
    await club.gm("ability add", name="belch", combatant="Ogre", kind="breath", damage="7")
    await club.gm("use", ability="belch", targets="Kit")
    assert "Ogre is up" in text(calls(club)[0])
    assert not [each for each in labels(calls(club)[0]) if each.startswith("Same again")]


async def test_each_routine_is_one_tap_in_the_gms_private_step(club):
    await ogre_is_up(club)
    step = await club.gm.press(calls(club)[0], "Routines")
    assert step.ephemeral and labels(step) == [
        *("Maul at Mage (4)", "Maul at Kit (4)", "Hurl at Mage (4)", "Hurl at Kit (4)"),
        "Belch (5) · 1 left",
    ]
    club.dice.load(19, 3, 4)
    await club.gm.press(step, "Hurl at Kit")
    assert await hit_points(club, "Kit") == [93]


async def test_a_revealed_monster_has_them_on_its_call_until_it_is_hidden(club):
    await ogre_is_up(club)
    await club.gm("gm reveal", name="Ogre")
    secrets = {"Attack Kit (4)", "Hurl at Kit (4)", "Belch (5) · 1 left"}
    assert secrets <= {*labels(calls(club)[0])}
    await club.gm("gm hide", name="Ogre")
    assert not secrets & {*labels(calls(club)[0])}
    assert "Hurl" not in str(labels(calls(club)[0]))


@pytest.mark.parametrize("count", [3, 25])
async def test_the_largest_call_fits_in_a_message(club, count):
    await fight(club, *(f"{'long name ' * 3}{n}" for n in range(count)))
    routines = "; ".join(f"way {n}: sword, dagger" for n in range(6))
    await club.ann("combatant edit", name="Mage", routine=routines)
    step = await club.ann.choose(calls(club)[0], "Routine", "way 5")
    await club.ann.press(step, "Attack Ogre")
    assert "attack Ogre with the way 5" in await club.read(club.find("Mage hits Ogre"))


async def test_a_unit_uses_an_ability_together_and_a_blocks_leader_alone(club):
    await fight(club, rolled="")
    await club.gm("combatant edit", name="Ogre", block="Orc")
    await club.gm("ability add", name="spit", combatant="Orc", kind="power", damage="3")
    await club.gm("ability add", name="belch", combatant="Ogre", kind="power", damage="7")
    await club.gm("initiative", rolled="10 10 1")
    step = await club.gm.press(calls(club)[0], "Routines")
    assert labels(step) == ["Ogre: belch (5)", "Orc: spit (5)"]
    await club.gm.press(await club.gm.press(step, "Orc: spit"), "Kit")
    step = await club.gm.press(club.with_control("Routines"), "Routines")
    await club.gm.press(await club.gm.press(step, "Belch"), "Mage")
    assert await hit_points(club, "Kit", "Mage") == [94, 93]


async def test_in_ordinary_rounds_what_has_been_lost_is_not_offered(club):
    await fight(club, "sleep", "potion of healing", wheel="off", rolled="6 1")
    await club.gm("combatant edit", name="Mage", wounds=1)
    await club.gm("gm rules", rule="not_just_damage", value="on")
    push = {"manoeuvre": "knock back", "rolled": "attack 19, save 1"}
    await club.gm("attack", attacker="Ogre", target="Mage", now=True, **push)
    offered = labels(club.with_control("Potion of healing"))
    assert not [each for each in offered if each.startswith(("Sleep", "Attack"))]


async def test_an_extra_blow_names_the_effect_that_gives_it(club):
    await fight(club, rolled="")
    await club.gm("condition", target="Kit", condition="haste")
    assert "Hasted: 1 extra blow" in await club.read(await club.bob("attack", target="Ogre"))


async def test_the_headline_says_when_a_failed_save_comes_to_nothing(club):
    await fight(club, "hold person", rolled="")
    await club.gm("combatant edit", name="Ogre", traits="immune paralysis")
    club.dice.load(1)
    card = await club.ann("use", ability="hold person", targets="Ogre")
    assert "Ogre fails to save and is not held after all" in text(card)
