"""What a map's pictures show, what is said of a fight's end, and what its buttons do."""

import pytest

from bot.core.rulebook import topics
from bot.core.state.grid import Moment, Sketch
from bot.core.views.cards import EVERYONE, CardView
from bot.core.views.table import see_table
from bot.ui.pictures.attach import map_of
from tests.arena import Arena
from tests.club import labels, refused, text

END = "GM: end the fight"


def pictures(club):
    return [message for message in club.public if message.attachments]


def alt(message):
    return message.attachments[0].description


async def test_setting_up_a_map_updates_one_picture(club):
    await club.gm("encounter start")
    await club.gm("map new")
    await club.gm("map wall", at="F1-F4")
    for number in range(1, 9):
        await club.gm("combatant add", name=f"Band{number}")
        await club.gm("move", name=f"Band{number}", to=f"B{number}")
    (picture,) = pictures(club)
    assert all(f"Band{number} on B{number}" in alt(picture) for number in range(1, 9))
    await club.gm("undo")
    await club.gm("combatant add", name="Lurker", staged=True)
    await club.gm("move", name="Lurker", to="H8")
    (picture,) = pictures(club)
    assert "Band7" in alt(picture) and "Band8" not in alt(picture) and "Lurker" not in alt(picture)
    await club.gm("map remove")
    assert not pictures(club)


async def doorway(club):
    await club.gm("encounter start", base="d20")
    await club.gm("gm rules", rule="guards", value="off")
    await club.gm("gm rules", rule="wheel", value="off")
    await club.ann("combatant add", name="Kit", hp=90, strength=40, weapons="maul 1d4+30")
    await club.gm("combatant add", name="Orc", hp=900, constitution=99)
    await club.gm("combatant add", name="Rat", hp=9)
    await club.gm("map new")
    await club.gm("map door", at="E3", hardness=0, hp=1)
    for name, square in {"Kit": "B3", "Orc": "C3", "Rat": "I7"}.items():
        await club.gm("move", name=name, to=square)
    await club.gm("orders", do="auto", combatant="Foes")
    await club.gm("initiative", rolled="20 10 5")


async def test_a_flight_is_pictured_as_it_ended_though_foes_on_auto_moved_after_it(club):
    await doorway(club)
    await club.ann("knockback", target="Orc", distance=25, rolled="attack 15, check 19")
    shown = alt(pictures(club)[-1])
    landing = shown.partition("A flight from C3 to ")[2].partition(".")[0]
    assert shown.startswith("Pictured: Kit sends Orc flying") and "A move" not in shown
    assert f"Orc on {landing}" in shown and "Rat on I7" in shown and "Broken on E3" in shown
    assert "Rat on I7" not in alt((await club.ann("map show")).response)


async def test_the_caption_of_a_push_tells_of_the_push():
    arena = Arena()
    arena.add("Kit")
    arena.on_map(Kit="A1")
    pushed = (("", "Orc is knocked back 10 ft."),)
    sketch = Sketch(moment=Moment(figures=()))
    card = CardView("Kit hits Orc for 1", pushed, sketch=sketch, sentences=1)
    picture = await map_of(see_table(arena.table, EVERYONE), [card])
    assert picture.legend[0] == "Pictured: Kit hits Orc for 1. Orc is knocked back 10 ft"


async def brawl_at_the_inn(club, **kit):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.gm("gm rules", rule="not_just_damage", value="off")
    await club.ann("combatant add", name="Kit", hp=40, level=3, attack=20, damage="7", **kit)
    await club.gm("combatant add", name="Rat", count=2, hp=2)
    await club.gm("initiative", rolled="1 10")


async def test_the_end_says_who_won_and_recalls_only_what_still_stands(club):
    await brawl_at_the_inn(club)
    await club.gm("attack", attacker="Kit", target="Rat", now=True, damage="9", rolled="attack 9")
    await club.gm("undo")
    for _ in range(2):
        await club.gm("attack", attacker="Kit", target="Rat", now=True, rolled="attack 9")
    decided = club.find("The players win the fight")
    assert "dealing 7 to Rat 1" in text(decided) and "Kit felled 2 foes." in text(decided)
    rows = club.with_control(END).components
    ending = next(each for row in rows for each in row.children if each.label == END)
    assert ending.style.name == "secondary"
    over = text(await club.gm("encounter end", confirm=True))
    assert "The players win the fight" in over and "Kit felled 2 foes." in over


async def test_a_fight_that_is_broken_off_has_no_winner(club):
    await brawl_at_the_inn(club)
    assert "Nobody has won" in text(await club.gm("encounter end", confirm=True))


async def test_each_rest_does_what_it_says_once_and_undo_takes_back_only_that(club):
    async def sheet():
        return text(await club.ann("character list"))

    await club.ann("character save", name="Kit", hp=40, level=2)
    await club.gm("encounter start")
    await club.ann("join", name="Kit")
    await club.ann("ability add", name="shield", uses=1)
    await club.ann("use", ability="shield")
    await club.gm("combatant edit", name="Kit", hp=10)
    card = await club.gm("encounter end", confirm=True)
    club.dice.load(5, 6)
    short = text(await club.gm.press(card, "Short rest"))
    assert "2 Hit Dice" in short and "regains shield" not in short and "21/40" in await sheet()
    assert "has had that rest" in refused(await club.gm.press(card, "Short rest"))
    assert (
        "shield" in text(await club.gm.press(card, "Long rest")) and "Kit: 40 hp" in await sheet()
    )
    assert "still over" in text(await club.gm("undo")) and "21/40" in await sheet()
    await club.gm("undo")
    assert "10/40" in await sheet()
    assert "on again" in text(await club.gm("undo"))
    assert "gone on since" in refused(await club.gm.press(card, "Long rest"))


async def test_a_ready_made_fight_is_joined_and_begun_by_taps(club):
    card = await club.gm("encounter load", name="giant")
    join = next(label for label in labels(card) if label.startswith("Join as"))
    assert "Nobody has joined" in refused(await club.gm.press(card, "GM: roll"))
    await club.ann.press(card, join)
    assert join.removeprefix("Join as ") in club.tracker
    assert "in this fight already" in refused(await club.ann.press(card, join))
    assert "GM" in refused(await club.ann.press(card, "GM: roll"))
    await club.gm.press(card, "GM: roll")
    assert "rolled already" in refused(await club.gm.press(card, "GM: roll"))


async def test_a_dying_friend_is_helped_with_one_tap(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="dying", value="on")
    await club.ann("combatant add", name="Kit", hp=40)
    await club.bob("combatant add", name="Pip", hp=5)
    await club.gm("combatant add", name="Orc")
    await club.gm("initiative", rolled="1 10 10")
    assert "dying" in text(await club.gm("wound", target="Pip", damage="6"))
    await club.ann.press(club.with_control("Help Pip"), "Help Pip (5)")
    assert club.find("Kit tends to Pip") and "Stabilised: Pip" in club.tracker


async def test_a_backstab_is_offered_only_at_an_unaware_foe(club):
    await club.gm("encounter start")
    await club.ann("combatant add", name="Kit", hp=40, traits="backstab x2")
    await club.gm("combatant add", name="Orc")
    await club.gm("initiative", rolled="1 10")
    assert "backstab" not in " ".join(labels(club.with_control("Wait"))).lower()
    await club.gm("condition", target="Orc", condition="stunned")
    assert "backstab" in " ".join(labels(club.with_control("Wait"))).lower()


async def test_the_second_preview_of_an_area_has_its_picture(club):
    await club.gm("encounter start")
    await club.ann("combatant add", name="Kit", hp=40, level=5)
    await club.ann("ability add", name="fireball")
    await club.bob("combatant add", name="Pip", hp=40)
    await club.gm("combatant add", name="Orc", hp=40)
    await club.gm("map new")
    for name, square in {"Kit": "A1", "Pip": "A2", "Orc": "M9"}.items():
        await club.gm("move", name=name, to=square)
    await club.gm("initiative", rolled="1 2 10")
    await club.ann.press(await club.ann.press(club.with_control("Fireball"), "Fireball"), "Cast it")
    await club.gm("move", name="Pip", to="M10", place=True)
    await club.bob("act wait", segments=20)
    assert "Allies are caught on M10" in alt(club.with_control("Go ahead"))


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("cover", "Cover and long range"),
        ("grapple", "Grappling"),
        ("grappling", "Grappling"),
        ("dice", "Rolling dice"),
        ("death save", "Dying and death saves"),
        ("opportunity", "Leaving a foe's reach"),
    ],
)
def test_everyday_words_find_what_people_mean(typed, title):
    assert topics.find(typed)[0].title == title
