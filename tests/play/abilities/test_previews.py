"""An area goes off as it was previewed, or its user sees whom it catches now."""

import re

from tests.club import labels, text
from tests.play.abilities.test_casting import fight


async def hit_points(club, *names):
    sheets = [text(await club.gm("combatant show", name=name)) for name in names]
    return [int(re.search(r"(\d+)/100", each)[1]) for each in sheets]


async def preview(club):
    """A fireball at M5 catches the Ogre and both Orcs, and not Kit."""
    step = await club.ann("use", ability="fireball", at="M5")
    assert "Orc" in text(step) and "Kit" not in text(step)
    return step


async def place(club, name, square):
    await club.gm("move", name=name, to=square, place=True)


async def pass_until_asked(club, label):
    for _ in range(12):
        if any(label in labels(message) for message in club.public):
            break
        await club.gm("next")
    return club.with_control(label)


async def test_an_ally_who_walks_in_before_the_tap_brings_a_new_preview(club):
    await fight(club, "fireball", mapped=True, wheel="off", rolled="6 1")
    step = await preview(club)
    await club.bob("move", to="J4")
    again = await club.ann.press(step, "Cast it")
    assert await hit_points(club, "Kit", "Ogre") == [100, 100]
    assert "Allies caught" in text(again) and "Kit" in text(again)
    await club.ann.press(again, "Cast it")
    assert max(await hit_points(club, "Kit", "Ogre")) < 100


async def test_a_change_elsewhere_needs_no_new_preview(club):
    await fight(club, "fireball", mapped=True, wheel="off", rolled="6 1")
    step = await preview(club)
    await club.bob("move", to="G5")
    await club.ann.press(step, "Cast it")
    kit, ogre = await hit_points(club, "Kit", "Ogre")
    assert kit == 100 > ogre


async def test_an_ally_who_walks_in_while_it_is_wound_up_is_shown_first(club):
    await fight(club, "fireball", mapped=True, rolled="1 2 2 2")
    await club.ann.press(await preview(club), "Cast it")
    await place(club, "Kit", "J4")
    asked = await pass_until_asked(club, "Hold it back")
    assert "your ally Kit" in text(asked) and f"<@{club.ann.id}>" in asked.content
    await club.ann.press(asked, "Hold it back")
    assert await hit_points(club, "Kit", "Ogre") == [100, 100]
    assert "1 of 1 use left" in text(await club.ann("ability list"))


async def test_an_answer_holds_only_for_the_catch_that_was_asked_about(club):
    await fight(club, "fireball", mapped=True, rolled="1 2 2 2")
    await club.ann.press(await preview(club), "Cast it")
    await place(club, "Ogre", "B8")
    asked = await pass_until_asked(club, "Go ahead")
    await place(club, "Kit", "J4")
    await club.ann.press(asked, "Go ahead")
    assert await hit_points(club, "Kit") == [100]
    await club.ann.press(club.with_control("Go ahead"), "Go ahead")
    kit, ogre = await hit_points(club, "Kit", "Ogre")
    assert kit < ogre == 100


async def test_a_foe_who_has_fallen_since_needs_no_new_preview(club):
    await fight(club, "fireball", mapped=True, rolled="1 2 2 2")
    await club.ann.press(await preview(club), "Cast it")
    await club.gm("condition", target="Orc 1", condition="dead")
    await club.gm("next")
    assert (await hit_points(club, "Ogre"))[0] < 100


async def test_an_area_that_is_turned_on_another_foe_is_previewed_again(club):
    await fight(club, "fireball", mapped=True, rolled="1 2 2 2")
    await club.ann.press(await preview(club), "Cast it")
    for name, square in (("Kit", "B1"), ("Ogre", "A1"), ("Orc 1", "A3"), ("Orc 2", "B3")):
        await place(club, name, square)
    await club.ann.press(await pass_until_asked(club, "Ogre"), "Ogre")
    assert await hit_points(club, "Kit", "Ogre") == [100, 100]
    assert "your all" in text(club.with_control("Go ahead"))


async def test_a_spell_is_declared_before_ones_turn(club):
    await fight(club, "magic missile", wheel="off", rolled="1 6")
    declared = await club.ann("use", ability="magic missile", targets="Ogre")
    assert declared.ephemeral and await hit_points(club, "Ogre") == [100]
    club.dice.load(4)
    await club.gm("next")
    assert await hit_points(club, "Ogre") == [95]


async def test_an_area_that_was_declared_ahead_is_held_to_its_preview(club):
    await fight(club, "fireball", mapped=True, wheel="off", rolled="1 6")
    await club.ann.press(await preview(club), "Cast it")
    await place(club, "Kit", "J4")
    assert "your ally Kit" in text(await pass_until_asked(club, "Go ahead"))
    assert await hit_points(club, "Kit") == [100]
