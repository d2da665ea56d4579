"""The call is where a player decides: how things stand, and what can be done, with its time."""

import pytest

from tests.club import controls, labels, text
from tests.play.skirmish import calls, skirmish

FULL = "▰▰▰▰▰▰"


def call(club):
    return calls(club)[-1]


def others(message):
    (menu,) = [c for c in controls(message) if getattr(c, "placeholder", "") == "Something else…"]
    return {option.label: option.description for option in menu.options}


async def field(club, kit=None, foe=None, base="classic", **squares):
    """Kit is up first, against an Orc. They are on a map if squares are given."""
    await club.gm("encounter start", base=base)
    await club.gm("gm rules", rule="guards", value="off")
    await club.ann("combatant add", name="Kit", **{"hp": 60, "weapons": "sword"} | (kit or {}))
    await club.gm("combatant add", name="Orc", **{"hp": 90, "weapons": "sword"} | (foe or {}))
    if squares:
        await club.gm("map new", width=20, height=10)
    for name, square in squares.items():
        await club.gm("move", name=name, to=square)


async def begin(club):
    await club.gm("initiative", rolled="1 10")
    return call(club)


async def test_it_shows_own_health_the_foes_state_and_what_is_coming(club):
    await skirmish(club, "3 1")
    await club.gm("wound", target="Kit", damage="30")
    await club.gm("condition", target="Kit", condition="sickened")
    await club.gm("attack", target="Kit")
    assert "▰▰▰▰▰▱ Kit: 170/200 hp, sickened" in text(call(club))
    assert f"{FULL} Orc: unhurt\n⚠ sword at Kit in 2" in text(call(club))
    assert labels(call(club))[0] == "Attack Orc (4)"


async def test_an_open_call_follows_the_fight(club):
    await skirmish(club)
    await club.gm("wound", target="Orc", damage="20")
    assert "▰▰▰▰▱▱ Orc: hurt · up in 9" in text(call(club))
    assert "180" not in text(call(club))


async def test_a_buttons_time_is_when_its_blow_lands(club):
    await field(club, {"dexterity": 18, "weapons": "sword"}, Kit="A1", Orc="H1")
    # 30 ft at a speed of 30 takes 10 segments, less 2 for Dexterity on a first action.
    assert labels(await begin(club))[0] == "Attack Orc (8)"
    await club.ann.press(call(club), "Attack Orc")
    assert "segment 8" in club.tracker


async def test_a_hidden_combatants_call_gives_no_time_and_no_manoeuvre(club):
    await skirmish(club, "10 1", strength=30)
    assert "Attack Orc" not in labels(call(club)) and "Attack Kit" in labels(call(club))
    assert not any(char.isdigit() for char in " ".join(labels(call(club))))
    assert not any("segment" in hint for name, hint in others(call(club)).items() if name != "Move")
    own = await club.gm.press(call(club), "Routines and abilities")
    assert labels(own) == ["Send Kit flying (4)"]


async def test_a_fighter_is_offered_no_spell_and_an_archer_no_manoeuvre(club):
    await field(club, {"weapons": "short bow", "strength": 25})
    offered = others(await begin(club))
    assert not {"Cast a spell", "Send flying", "Push", "Knock down", "Charge"} & offered.keys()
    assert {"Move", "Run", "Try anything"} <= offered.keys()


async def test_a_caster_finds_her_spells_on_the_call_and_under_cast_a_spell(club):
    await field(club)
    await club.ann("ability add", name="magic missile", uses=2)
    assert "Magic missile (5) · 2 left" in labels(await begin(club))
    step = await club.ann.choose(call(club), "Something else", "Cast a spell")
    await club.ann.press(await club.ann.press(step, "Magic missile"), "Orc")
    assert "Orc: hurt" in club.tracker


@pytest.mark.parametrize("wheel", ["on", "off"])
async def test_a_spell_is_declared_ahead_under_my_next_turn(club, wheel):
    await field(club)
    await club.gm("gm rules", rule="wheel", value=wheel)
    await club.ann("ability add", name="magic missile", uses=2)
    await club.gm("initiative", rolled="3 1" if wheel == "on" else "1 6")
    panel = await club.ann.press(club.with_control("My view"), "My next turn")
    assert "Kit: 60/60 hp" in text(panel)
    step = await club.ann.choose(panel, "Cast or use", "Magic missile (2 left)")
    await club.ann.press(step, "Orc")
    assert "Orc: unhurt" in club.tracker
    await club.gm("act wait", segments=20)
    assert "Orc: hurt" in club.tracker


@pytest.mark.parametrize(
    ("strength", "size", "offered"), [(24, "Medium", True), (8, "Gargantuan", False)]
)
async def test_send_flying_is_a_button_unless_it_is_hopeless(club, strength, size, offered):
    await field(club, {"strength": strength, "attack": 0}, {"size": size})
    assert ("Send Orc flying (4)" in labels(await begin(club))) == offered


async def test_a_flights_direction_is_chosen_from_what_it_would_meet(club):
    await field(club, {"strength": 30}, Kit="D5", Orc="E5")
    await club.gm("map wall", at="G5")
    await club.gm("map ledge", at="E3", drop=30)
    await club.bob("combatant add", name="Bo")
    await club.gm("move", name="Bo", to="E6")
    await club.gm("initiative", rolled="1 10 10")
    preview = await club.ann.press(call(club), "Send Orc flying")
    assert preview.ephemeral and labels(preview) == [
        "North",
        "East",
        "Northeast",
        "Southeast",
        "South",
    ]
    for line in (
        "North: a 30 ft drop at 10 ft",
        "East: the wall at 10 ft",
        "Northeast: nothing within 30 ft",
        "South: ⚠ your ally Bo at 5 ft",
    ):
        assert line in text(preview)
    club.dice.load(15, 1, 20)
    await club.ann.press(preview, "North")
    assert "30 ft down" in club.tracker


async def test_an_attack_that_would_not_reach_is_made_with_what_does(club):
    await field(club, {"weapons": "sword, sling"}, Kit="D5", Orc="F5")
    await club.gm("map ledge", at="F5", drop=30)
    assert labels(await begin(club))[0] == "Attack Orc: sling (3)"
    await club.ann.press(call(club), "Attack Orc")
    assert "segment 3" in club.tracker


@pytest.mark.parametrize(
    ("weapons", "square", "label"),
    [
        ("sword, sling", "E5", "Attack Orc: sword (4)"),
        ("sword, sling", "H5", "Attack Orc (3)"),
        ("sling, sword", "E5", "Attack Orc (3)"),
    ],
)
async def test_after_a_shot_the_sword_comes_out_again_at_close_quarters(
    club, weapons, square, label
):
    await field(club, {"weapons": weapons}, Kit="D5", Orc="J5")
    await club.ann("attack", target="Orc", weapon="sling", rolled="attack 1")
    await club.gm("move", name="Orc", to=square)
    assert labels(await begin(club))[0] == label


async def test_with_no_foe_in_reach_it_offers_the_way_there(club):
    await field(club, Kit="A1", Orc="T1")
    await club.gm("gm rules", rule="wheel", value="off")
    await club.gm("initiative", rolled="6 1")
    assert labels(call(club))[0] == "Move towards Orc"
    await club.ann.press(call(club), "Move towards Orc")
    assert "65 ft off" in text(call(club))


async def test_a_place_on_a_behemoth_is_chosen_from_a_menu_that_hides_its_weak_spots(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.ann("combatant add", name="Kit", hp=60, weapons="sword")
    giant = {"size": "Colossal", "type": "beast", "hit_dice": 8, "weak_spots": "gizzard"}
    await club.gm("behemoth create", name="Titan", **giant)
    step = await club.ann.press(await begin(club), "Aim at Titan")
    places = [option.label for option in controls(step)[0].options]
    assert places[0] == "Strike the left leg" and "Climb to the neck" in places
    assert "gizzard" not in " ".join(places)
    await club.ann.choose(step, "Choose a place", "Strike the right leg")
    assert "Titan (right leg)" in " ".join(labels(call(club)))


async def test_an_exalted_call_shows_health_and_the_grab_that_is_worth_making(club):
    await club.gm("encounter start", base="exalted")
    await club.ann("join", name="Solar")
    await club.gm("join", name="Bravo")
    await club.gm("join", name="Bouncer")
    await club.gm("initiative", rolled="10 1 1")
    called = club.with_control("Stunt")
    assert f"{FULL} Solar:" in text(called) and f"{FULL} Bravo: unhurt · yet to act" in text(called)
    assert "grab" in text(await club.ann.press(called, "Grab B")).lower()


async def test_it_fits_with_five_hundred_combatants_of_long_names(club):
    await club.gm("encounter start")
    await club.ann("combatant add", name="_*Z*_" * 12)
    for number in range(25):
        await club.gm("combatant add", name=f"{number} " + "_*Grim*_" * 6, count=20 - (not number))
    await club.gm("initiative", rolled="1" + " 5" * 25)
    await club.ann("act wait", segments=1)
    assert "more foes on the tracker" in text(call(club)) and "Attack…" in labels(call(club))
    assert len(text(call(club))) < 1500


async def test_the_tracker_shows_health_at_a_glance_and_who_is_next(club):
    await skirmish(club, "1 3")
    await club.gm("wound", target="Kit", damage="39")
    assert club.tracker.splitlines()[1:] == [
        "Waiting for: Kit",
        "Next: Orc, in 2 segments",
        "▰▰▰▰▰▱ ▶ Kit: 161/200 hp",
        f"{FULL} Orc: unhurt · up in 2",
    ]
