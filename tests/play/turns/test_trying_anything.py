"""Stunts, rulings, one's own rolls and a potion for a friend, as each person sees them."""

import pytest

from tests.club import form_controls, labels, refused, text
from tests.play.skirmish import calls, skirmish

PASTED = "Kit: AC 12, hp 30, Fort +6, Ref +4, Will +1"
STUNT = "kick the campfire into the goblins"


async def try_it(club, person=None, what=STUNT):
    person = person or club.ann
    await person.submit(await person.press(club.with_control("Try anything"), "Try"), what=what)
    return club.with_control("It works")


async def rule(club, opened, whom=(), move=None, needs=None, **typed):
    """Fill in the GM's form. Its menus' options are named by their labels."""
    chosen = {"for": whom, "move": [move], "needs": [needs] if needs else None}
    for name, control in form_controls(opened).items():
        if "options" in control:
            wanted = chosen[name] or [
                each["label"] for each in control["options"] if each["default"]
            ]
            typed[name] = [each["value"] for each in control["options"] if each["label"] in wanted]
    return await club.gm.member.submit_modal(opened, typed)


async def call_for(club, roll):
    return await club.gm.choose(club.with_control("It works"), "Call for a roll", roll)


async def test_a_stunt_is_described_ruled_on_told_and_undone(club):
    await skirmish(club, count=2)
    card = await try_it(club)
    assert f"<@{club.gm.id}>" in card.content and f"Kit tries “{STUNT}”" in text(card)
    assert STUNT in text(await club.bob("waiting")) and not calls(club)
    refused(await club.ann.press(card, "It works, and"))

    bad = await rule(club, await call_for(club, "Breath save"), ["Orc ×2"], damage="lots")
    assert "lots" in refused(bad)
    club.dice.load(2, 19, 3, 4)
    await rule(club, await call_for(club, "Breath save"), ["Orc ×2"], "Pushed 5 ft", damage="2d6")
    told = text(club.find("Orc 1 fails to save"))
    assert "is pushed 5 ft and takes 7" in told and "Orc 2 saves and takes 3" in told
    assert "Nothing is waiting" not in text(await club.gm("waiting")) and calls(club)

    await club.gm("undo")
    assert "193" not in text(await club.gm("gm screen"))
    await club.gm.press(club.with_control("Refuse"), "Refuse")
    assert club.find("but the GM rules it out") and "Kit is up" in text(*calls(club))


async def test_a_ruling_outlives_a_restart_and_has_buttons_in_private(club):
    await skirmish(club)
    await try_it(club, what="@everyone **duck**")
    await club.restart()
    opened = await club.gm.press(await club.gm("answer"), "Dexterity check")
    club.dice.load(15)
    await rule(club, opened, ["Orc"], needs="15", condition="prone")
    told = club.find("and it works")
    assert "Orc is prone" in text(told) and not told.mention_everyone


async def test_two_stunts_that_land_together_are_ruled_on_one_by_one(club):
    await skirmish(club, rolled="")
    await club.bob("combatant add", name="Bo", hp=50)
    await club.gm("initiative", rolled="1 10 1")
    await club.ann("act other", what="cut the rope")
    await club.bob("act other", what="leap for the ledge")
    picker = await club.gm.press(club.with_control("Give my answer"), "Give my answer")
    assert "cut the rope" in text(picker)
    await rule(club, await club.gm.press(picker, "It works, and"), ["Orc"], damage="5")
    assert club.find("Orc takes 5") and not calls(club)
    await club.gm.press(club.with_control("It works"), "It works")
    assert club.find("Bo tries “leap for the ledge”, and it works") and len(calls(club)) == 2


async def test_fix_changes_a_die_of_a_ruling(club):
    await skirmish(club)
    await try_it(club)
    club.dice.load(3)
    await rule(club, await call_for(club, "Strength check"), ["Orc"], damage="5")
    assert club.find("but it fails")
    await club.gm("fix", what="check", value="18", confirm=True)
    assert "195/200" in text(await club.gm("gm screen"))


async def test_a_ruling_shows_no_hidden_number_and_offers_nobody_staged(club):
    await skirmish(club, ac=17)
    await club.gm("combatant add", name="Lurker", staged=True)
    await try_it(club)
    opened = await call_for(club, "Ranged attack")
    assert "Lurker" not in str(opened.modal)
    club.dice.load(18)
    await rule(club, opened, ["Orc"], damage="6")
    read = await club.read(club.find("Orc takes 6"))
    assert "17" not in read.partition("is up")[2] and "194" not in read


async def test_an_ability_that_is_only_a_name_comes_with_its_targets_ticked(club):
    await skirmish(club)
    await club.ann("ability add", name="hex", uses=1)
    await club.ann.press(await club.ann.press(calls(club)[0], "Hex"), "Orc")
    opened = await club.gm.press(club.with_control("It works"), "It works, and")
    await rule(club, opened, condition="blinded for 2 rounds")
    assert club.find("Kit casts hex at Orc, and it works. Orc is blinded for 2 rounds")


async def test_a_crowd_that_an_ability_reached_is_one_tick_even_before_initiative(club):
    await skirmish(club, rolled="", count=40)
    await club.ann("ability add", name="hex", targets="30")
    await club.ann("use", ability="hex", targets="Orc x30")
    opened = await club.gm.press(club.with_control("It works"), "It works, and")
    await rule(club, opened, condition="dazed")
    assert club.find("Orc ×30 are dazed")


async def test_in_exalted_a_stunt_is_a_pool_and_health_levels(club):
    await club.gm("encounter start", base="exalted")
    await club.ann("brawl add", name="Kit", dexterity=2, athletics=1)
    await club.gm("brawl add", name="Sot")
    await club.gm("initiative", rolled="10 1")
    await try_it(club)
    club.dice.load(7, 8, 2)
    opened = await call_for(club, "Dexterity + Athletics")
    await rule(club, opened, ["Sot"], "Pushed 5 ft", needs="2", damage="2 lethal")
    told = text(club.find("and it works"))
    assert "Sot takes 2 lethal" in told and "Sot is up" in told


async def test_giving_up_becomes_a_button_for_those_who_are_losing(club):
    await skirmish(club)
    assert "Surrender" not in labels(calls(club)[0])
    await club.gm("combatant edit", name="Kit", hp=100)
    await club.ann.press(calls(club)[0], "Surrender")
    assert club.find("Kit surrenders") and club.with_control("GM: end the fight")


async def test_a_potion_is_given_to_a_friend_who_is_down(club):
    await skirmish(club, rolled="")
    await club.gm("gm rules", rule="wounds", value="off")
    await club.bob("combatant add", name="Bo", hp=20)
    await club.ann("ability add", name="potion of healing")
    await club.gm("initiative", rolled="1 10 10")
    await club.gm("combatant edit", name="Bo", hp=1)
    await club.gm("condition", target="Bo", condition="unconscious")
    step = await club.ann.choose(calls(club)[0], "Something else", "Give a potion")
    club.dice.load(4)
    await club.ann.choose(step, "Give a potion", "Bo: potion of healing")
    assert "Bo regains 5 hp" in text(club.find("Kit gives potion of healing to Bo"))
    assert "no uses left" in refused(await club.ann("use", ability="potion of healing"))


@pytest.mark.parametrize(
    ("base", "typed", "total", "figure"),
    [
        ("classic", "d20+str", 12, "Strength +2"),
        ("d20", "d20 + Strength - dex sneak-attack", 14, "Strength +3, Dexterity −1"),
        ("d20", "d20+fort", 16, "Fortitude save +6"),
        ("fifth", "d20+dex save+level", 13, "Dexterity save −1, level +4"),
    ],
)
async def test_a_roll_takes_figures_from_the_rollers_combatant(club, base, typed, total, figure):
    await club.gm("encounter start", base=base)
    await club.ann(
        "combatant add", name=PASTED if base == "d20" else "Kit", strength=16, dexterity=8, level=4
    )
    shown = text(await club.ann("roll", expression=typed, rolled="10"))
    assert f"rolls {total}" in shown and f"Kit: {figure}" in shown


async def test_a_roll_with_no_encounter_takes_the_saved_character(club):
    assert "whose" in refused(await club.ann("roll", expression="d20+str"))
    await club.ann("character save", name="Kit", hp=9, strength=18)
    await club.ann("roll", expression="1d8", save_as="Sword")
    assert "rolls 7" in text(await club.ann("roll", expression="Sword+str", rolled="4"))
    assert "luck" in refused(await club.ann("roll", expression="d20+luck"))


async def test_a_hidden_figure_is_rolled_only_by_its_keeper_and_in_private(club):
    await skirmish(club, strength=18)
    roll = {"expression": "d20+str", "combatant": "Orc"}
    assert "not yours" in refused(await club.ann("roll", **roll, visibility="me"))
    assert "hidden" in refused(await club.gm("roll", **roll))
    shown = await club.gm("roll", **roll, visibility="me")
    assert shown.ephemeral and "Strength +3" in text(shown)


async def test_a_player_rolls_their_own_save_and_nobody_elses(club):
    await club.gm("encounter start", base="d20")
    await club.ann("combatant add", name=PASTED)
    await club.gm("combatant add", name="Orc")
    assert "Kit rolls 13" in text(await club.ann("save", against="reflex", rolled="save 9"))
    assert "Kit saves" in text(await club.ann("save", against="reflex", needs=13, rolled="save 9"))
    assert "DC" in refused(await club.ann("save", against="reflex", damage="5"))
    assert "not yours" in refused(await club.ann("save", targets="Kit, Orc", needs=10))
