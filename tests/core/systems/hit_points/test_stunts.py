"""Trying anything, the GM's ruling on it, and leaving a fight."""

import pytest

from bot.core.actions.answers import GiveAnswer
from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.resolve.aftermath import SideLeftStanding
from bot.core.state.grid import square_name
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.acts import Deed
from bot.core.systems.hit_points.events import WoundUp
from bot.core.systems.hit_points.leaving import Flee, Surrender
from tests.arena import ANN, GM, Arena

BASES = ("classic", "d20", "fifth")


def ready(base="d20", wheel=True, **kit):
    """Kit is up, and the goblins and the ogre are not for 9 segments."""
    arena = Arena(base, wheel=wheel)
    arena.add("Kit", ANN, **kit)
    arena.add("Goblin", count=2, ac=12)
    arena.add("Ogre", ac=18)
    in_rounds = "6 1" if base == "classic" else "20 2 1"
    arena.start("1 10 10" if wheel else in_rounds)
    assert arena.up == ["Kit"]
    return arena


def tried(*args, **options):
    arena = ready(*args, **options)
    arena.do(Deed(what="kick the campfire"), ANN)
    return arena


def rule(arena, typed, dice="", user=GM):
    asked = arena.questions[0]
    return arena.do(GiveAnswer(ticket=asked.ticket, index=0, typed=typed, dice=dice), user)


def hit_points(arena):
    return [arena[name].hp for name in ("Goblin 1", "Goblin 2", "Ogre")]


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("wheel", [True, False])
def test_a_stunt_takes_its_time_and_then_waits_for_the_gm(base, wheel):
    arena = tried(base, wheel)
    assert not arena.up and [asked.user for asked in arena.questions] == [GM]
    assert arena.now == 5 or not wheel
    rule(arena, "works; for Goblin; damage 7; condition prone, blinded for 2 rounds")
    assert hit_points(arena) == [93, 93, 100] and not arena.questions
    assert arena.conditions("Goblin 2") == {"prone", "blinded"}
    assert arena["Goblin 2"].effect("blinded").until == (25 if wheel else 20)
    assert (arena.up == ["Kit"]) == wheel


def test_a_refusal_gives_the_turn_back_in_rounds_and_spends_no_use():
    arena = ready(wheel=False, abilities=[{"name": "hex", "uses": 1}])
    arena.do(Deed(sort="spell", what="hex"), ANN)
    rule(arena, "refuse")
    assert arena.up == ["Kit"] and not arena["Kit"].spent and not arena.questions


@pytest.mark.parametrize(("die", "asked"), [(2, ["ruling"]), (20, [])])
def test_an_ability_that_its_target_saves_against_needs_no_ruling(die, asked):
    arena = ready(wheel=False, abilities=[{"name": "hex", "save": "will"}])
    arena.dice.load(die)
    arena.do(UseAbility(ability="hex", targets=role("Ogre")), ANN)
    assert [each.question.kind for each in arena.questions] == asked


@pytest.mark.parametrize(("base", "least"), [("classic", 13), ("d20", 12), ("fifth", 12)])
def test_a_check_adds_the_base_games_modifier(base, least):
    """Strength 16 is +2 on classic, and +3 on the others."""
    for die, hp in ((least - 1, 100), (least, 96)):
        arena = tried(base, strength=16)
        rule(arena, "strength check; needs 15; for Ogre; damage 4", f"check {die}")
        assert arena["Ogre"].hp == hp


@pytest.mark.parametrize(
    ("base", "save"),
    [
        ("classic", "breath save"),
        ("d20", "reflex save; needs 13"),
        ("fifth", "dexterity save; needs 13"),
    ],
)
@pytest.mark.parametrize(("damage", "on_a_save"), [("9", 96), ("9 or none", 100)])
def test_whoever_saves_takes_half_and_nothing_else(base, save, damage, on_a_save):
    arena = tried(base)
    rule(arena, f"{save}; for Goblin; damage {damage}; condition prone", "save 2, save 19")
    assert hit_points(arena) == [91, on_a_save, 100]
    assert [arena.conditions(f"Goblin {n}") for n in (1, 2)] == [{"prone"}, set()]


@pytest.mark.parametrize("base", BASES)
def test_one_attack_roll_is_held_against_each_armour_class(base):
    arena = tried(base, attack=2)
    rule(arena, "melee attack; for Goblin, Ogre; damage 5", "attack 10")
    assert hit_points(arena) == [95, 95, 100]


def test_a_resistance_holds_against_the_type_that_is_ruled():
    arena = Arena("fifth")
    arena.add("Kit", ANN)
    arena.add("Imp", traits="resist fire")
    arena.do(Deed(what="throw burning oil"), ANN)
    rule(arena, "works; for Imp; damage 8 fire")
    assert arena["Imp"].hp == 96


def test_those_who_roll_real_dice_are_asked_for_them():
    arena = tried(own_dice=True)
    rule(arena, "dexterity check; needs 15; for Ogre; damage 4")
    assert [asked.user for asked in arena.questions] == [ANN]
    arena.answer("15")
    assert arena["Ogre"].hp == 96


@pytest.mark.parametrize(
    ("move", "square", "hp", "conditions"),
    [("push 10", "E2", 100, set()), ("flight 20", "G2", 98, {"prone"})],
)
def test_a_push_or_a_flight_goes_away_from_whoever_tries_it(move, square, hp, conditions):
    arena = ready()
    arena.on_map(Kit="B2", Ogre="C2")
    arena.do(Deed(what="heave"), ANN)
    rule(arena, f"works; for Ogre; {move}")
    ogre = arena["Ogre"]
    assert (square_name(ogre.square), ogre.hp, arena.conditions("Ogre")) == (square, hp, conditions)


def test_whoever_is_their_own_victim_goes_away_from_the_nearest_foe():
    arena = ready()
    arena.on_map(Kit="E2", Ogre="F2")
    arena.do(Deed(what="swing on the rope"), ANN)
    rule(arena, "works; for Kit; push 15")
    assert square_name(arena["Kit"].square) == "B2"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("maybe", "no ruling called"),
        ("works; damage 5", "for whom"),
        ("melee attack", "for whom"),
        ("strength check", "needs a difficulty"),
        ("works; needs 12", "no difficulty"),
        ("strength check; needs 0", "can't be"),
        ("works; for Ogre; damage lots", "lots"),
        ("works; for Ogre; damage 5 or none", "no save"),
        ("works; for Ogre; push far", "whole number"),
        ("works; for Ogre; push 5; flight 5", "once"),
        ("works; for Ogre; condition prone 0", "1 round"),
        ("works; for Nobody", "Nobody"),
        ("works; with gusto", "no part of a ruling"),
        ("refuse; for Ogre", "alone"),
    ],
)
def test_a_bad_ruling_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        rule(tried(), typed)


def test_only_a_gm_rules():
    with pytest.raises(Refusal, match="The GM to answer"):
        rule(tried(), "works", user=ANN)


@pytest.mark.parametrize(
    "deed", [Deed(), Deed(what="glow", sort="mutation"), Deed(what="hum", lasts=2)]
)
def test_what_needs_no_ruling_waits_for_none(deed):
    arena = ready()
    arena.do(deed, ANN)
    assert (arena.now, arena.up, arena.questions) == (5, ["Kit"], [])


def test_whoever_cannot_attack_can_still_try_something():
    arena = ready()
    arena.condition("Kit", "nauseated")
    arena.do(Deed(what="crawl under the cart"), ANN)
    assert arena.questions[0].question.kind == "ruling"


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("wheel", [True, False])
@pytest.mark.parametrize(
    ("action", "fate", "segment"), [(Flee, "fled", 5), (Surrender, "surrendered", 0)]
)
def test_leaving_the_fight(base, wheel, action, fate, segment):
    arena = ready(base, wheel)
    happened = arena.do(action(), ANN)
    assert arena.conditions("Kit") == {fate} and "Kit" not in arena.up
    assert happened.one(SideLeftStanding).side == arena["Ogre"].team
    assert [each.lands for each in happened.all(WoundUp)] == (
        [segment] if wheel and segment else []
    )


def test_whoever_cannot_walk_can_surrender_and_not_flee():
    arena = ready()
    arena.condition("Kit", "restrained")
    with pytest.raises(Refusal, match="restrained"):
        arena.do(Flee(), ANN)
    arena.do(Surrender(), ANN)
    assert arena.stats("Kit").out
