"""An action is judged again as it lands, and one that is lost says why."""

import pytest

from bot.core.actions.combatants.editing import Edit
from bot.core.actions.maps import Build
from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.resolve.aftermath import ActionLost, Interrupted
from bot.core.resolve.blows import BlowBegan
from bot.core.resolve.landing import LandingRefused
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.knockback.events import AimLost
from bot.core.rulesets.wounds.actions import Wound
from bot.core.systems.hit_points.acts import Deed, Walk
from bot.core.systems.hit_points.move import Move, Place
from bot.core.systems.hit_points.timing import Next
from bot.core.views.cards import Viewer, see_card
from tests.arena import ANN, BOB, Arena
from tests.core.rulesets.behemoths.lair import climb, lair
from tests.core.spells import FIREBALL, MISSILE, table, use


def duel(base="classic", **rules):
    """Kit is up on segment 0, and the Orc on 1, where the wheel waits for the GM."""
    arena = Arena(base, not_just_damage=False, **rules)
    arena.add("Kit", ANN, weapons="longbow, sword", abilities=[MISSILE])
    arena.add("Orc")
    arena.start("1 2")
    return arena


def until_it_lands(arena):
    return arena.do(Next())


def losses(happened):
    return [(who.name, each.cause) for each in happened.all(ActionLost) for who in each.members]


@pytest.mark.parametrize("condition", ["blinded", "nauseated", "panicked"])
def test_an_archer_who_can_only_move_loses_the_shot(condition):
    arena = duel()
    arena.attack("Kit", "Orc", "attack 20, damage 5")
    arena.condition("Kit", condition)
    landed = until_it_lands(arena)
    assert arena["Orc"].hp == 100
    assert losses(landed) == [("Kit", condition)] and "Kit" in arena.up


def test_a_condition_that_is_over_by_then_costs_nothing():
    arena = duel()
    arena.attack("Kit", "Orc", "attack 19, damage 5")
    arena.condition("Kit", "blinded")
    arena.condition("Kit", "blinded", clear=True)
    assert not losses(until_it_lands(arena)) and arena["Orc"].hp == 95


def test_a_blow_is_not_made_with_another_weapon_than_the_one_that_was_dropped():
    arena = duel()
    arena.attack("Kit", "Orc", "attack 19")
    assert arena.condition("Kit", "disarmed").one(Interrupted).cause == "disarmed"
    until_it_lands(arena)
    assert arena["Orc"].hp == 100


def test_a_blow_with_a_weapon_that_has_left_the_sheet_is_lost():
    arena = duel()
    arena.attack("Kit", "Orc", "attack 19", weapon="longbow")
    arena.do(Edit(name="Kit", numbers={"weapons": "sword"}))
    assert losses(until_it_lands(arena)) == [("Kit", "without that weapon")]


@pytest.mark.parametrize(
    ("action", "condition"),
    [
        (Walk(feet=30), "grappled"),
        (Walk(feet=30, running=True), "fatigued"),
        (Deed(sort="spell", lasts=2), "silenced"),
        (Deed(what="pick the lock", lasts=2), "nauseated"),
    ],
)
def test_any_other_action_is_judged_too(action, condition):
    arena = duel()
    arena.do(action.but(who=role("Kit")))
    arena.condition("Kit", condition)
    assert losses(until_it_lands(arena)) == [("Kit", condition)]
    assert arena.conditions("Kit") == {condition}


def test_a_stunt_is_still_the_gms_to_rule_on_while_its_maker_can_act_at_all():
    arena = duel()
    arena.do(Deed(who=role("Kit"), what="pick the lock"))
    arena.condition("Kit", "nauseated")
    assert losses(until_it_lands(arena)) == []
    assert len(arena.questions) == 1


def test_a_runner_who_tires_stays_on_their_square():
    arena = duel()
    arena.on_map(Orc="L12")
    arena.do(Place(who=role("Kit"), to="A1"))
    arena.do(Move(who=role("Kit"), to="G1", running=True))
    arena.condition("Kit", "fatigued")
    until_it_lands(arena)
    assert arena["Kit"].square == (0, 0)


def test_a_spell_that_is_silenced_spends_no_use():
    arena = duel()
    use(arena, "magic missile", "Orc", who="Kit")
    arena.condition("Kit", "silenced")
    assert losses(until_it_lands(arena)) == [("Kit", "silenced")]
    assert arena["Orc"].hp == 100 and not arena["Kit"].spent


def test_of_a_unit_only_those_who_are_prevented_lose_the_attack():
    arena = Arena(not_just_damage=False)
    arena.add("Orc", count=2, damage="3")
    arena.add("Kit", ANN)
    arena.start("1 2")
    arena.attack("Orc", "Kit")
    arena.condition("Orc 1", "blinded")
    arena.dice.load(19, 19)
    assert losses(until_it_lands(arena)) == [("Orc 1", "blinded")]
    assert arena["Kit"].hp == 97


def test_a_blow_that_waited_for_a_guard_is_judged_when_it_goes_on():
    arena = Arena(guards=True, wheel=False)
    arena.add("Kit", ANN, warrior=True)
    arena.add("Orc", warrior=True)
    arena.start("6 1")
    arena.attack("Kit", "Orc", "attack 19, damage 5", picks="low")
    arena.condition("Kit", "blinded")
    assert losses(arena.answer("high")) == [("Kit", "blinded")]
    assert arena["Orc"].hp == 100 and arena.up == ["Kit"]


@pytest.mark.parametrize("condition", ["prone", "stunned"])
def test_an_interruption_names_its_cause(condition):
    arena = duel()
    arena.attack("Kit", "Orc")
    lost = arena.condition("Kit", condition).one(Interrupted)
    assert (lost.cause, lost.what) == (condition, "longbow at Orc")


def test_the_fallen_lose_what_they_were_winding_up():
    arena = duel(wounds=False)
    arena.attack("Kit", "Orc")
    assert losses(arena.do(Wound(target=role("Kit"), damage="200"))) == [("Kit", "dead")]


def test_a_free_strike_needs_the_fallen_foe_in_reach():
    arena = Arena()
    arena.add("Kit", ANN, level=3, attack=2, weapons="sword")
    arena.add("Orc", level=2, ac=14)
    arena.on_map(Kit="A1", Orc="B1")
    arena.attack("Kit", "Orc", "attack 19, damage 1", shove="down")
    assert "strike" in arena.offered
    arena.do(Place(who=role("Kit"), to="L12"))
    arena.dice.load(19)
    assert not arena.choose("strike").has(BlowBegan)


def test_a_knock_back_is_aimed_at_where_its_mark_now_stands():
    arena = Arena(not_just_damage=False)
    arena.add("Kit", ANN, lifting=30, weapons="sword")
    arena.add("Orc")
    arena.add("Ogre")
    arena.on_map(Kit="A1", Orc="B1", Ogre="C1")
    arena.start("1 2 10")
    aimed = {"targets": (role("Orc"),), "aim_at": "Ogre", "distance": 20}
    arena.do(Knockback(who=role("Kit"), rolled="attack 19, check 19", **aimed))
    arena.do(Place(who=role("Ogre"), to="L1"))
    assert until_it_lands(arena).one(AimLost).at == 50


def test_a_cleave_is_lost_if_its_foes_have_moved_apart():
    arena = Arena(not_just_damage=False)
    for name in ("Kit", "Orc", "Ogre"):
        arena.add(name, ANN if name == "Kit" else None)
    arena.on_map(Kit="B2", Orc="C2", Ogre="C3")
    arena.start("1 2 10")
    arena.attack("Kit", "Orc, Ogre", cleave=True)
    arena.do(Place(who=role("Ogre"), to="A2"))
    landed = until_it_lands(arena)
    assert losses(landed) and not landed.has(BlowBegan)


# Height


def beside_a_drop(drop, *abilities):
    """The Ogre is at the foot of the drop, next to an Orc on level ground."""
    arena = table(*abilities)
    arena.on_map(**{"Mage": "A1", "Ogre": "C1", "Orc 1": "C2"})
    arena.do(Build(what="ledge", at="C1", drop=drop))
    return arena


@pytest.mark.parametrize(
    ("area", "at", "drop", "hp"),
    [
        ({"area": "burst 20"}, "G2", 100, 100),
        ({"area": "burst 20"}, "G2", 20, 96),
        ({"area": "burst 20", "range": 0}, "", 25, 100),
        ({"area": "cone 30"}, "D2", 100, 100),
        ({"area": "cone 30"}, "D2", 30, 96),
        ({"area": "line 30"}, "D1", 100, 100),
    ],
)
def test_an_area_goes_no_farther_down_than_across(area, at, drop, hp):
    arena = beside_a_drop(drop, {"name": "blast", "damage": "4"} | area)
    use(arena, "blast", at=at)
    assert arena["Ogre"].hp == hp


def test_a_burst_that_is_aimed_down_a_drop_goes_off_at_its_foot():
    arena = beside_a_drop(100, FIREBALL | {"damage": "4", "save": None})
    use(arena, "fireball", at="C1")
    assert [arena[name].hp for name in ("Ogre", "Orc 1", "Mage")] == [96, 5, 100]


def test_the_depth_of_a_drop_counts_for_the_range_of_a_burst():
    with pytest.raises(Refusal, match="105 ft away"):
        use(beside_a_drop(105, FIREBALL), "fireball", at="C1")


@pytest.mark.parametrize(("rounds", "hp"), [(2, 96), (7, 100)])
def test_a_burst_on_the_ground_spares_a_climber_above_it(rounds, hp):
    arena = lair(size="Colossal")
    arena.add("Mage", abilities=[{"name": "blast", "damage": "4", "area": "burst 20"}])
    arena.on_map(Grond="B2", Kit="A2", Mage="L12")
    climb(arena, rounds)
    assert arena["Kit"].climb.height == 10 * rounds
    use(arena, "blast", at="A1")
    assert arena["Kit"].hp == hp


def test_a_move_to_a_square_that_has_been_walled_up_is_lost():
    arena = duel()
    arena.on_map(Kit="A1", Orc="L12")
    arena.do(Move(who=role("Kit"), to="A8"))
    arena.do(Build(what="wall", at="A8"))
    assert losses(until_it_lands(arena)) == [("Kit", "blocked from A8")]
    assert arena["Kit"].square == (0, 0) and "Kit" in arena.up


def test_a_landing_that_a_rule_refuses_is_lost_and_only_its_author_reads_why(monkeypatch):
    def refuse(action, fight, members):
        raise Refusal("Its AC is 17.")

    arena = duel()
    arena.do(Deed(who=role("Kit"), what="pray"), ANN)
    monkeypatch.setattr(Deed, "land", refuse)
    landed = until_it_lands(arena)
    assert landed.one(ActionLost).what == "pray" and "Kit" in arena.up
    assert landed.one(LandingRefused).reason == "Its AC is 17."
    for user, reads in ((ANN, True), (BOB, False)):
        views = [see_card(card, Viewer(user), details=True) for card in landed.step.cards]
        assert ("Its AC is 17." in repr(views)) == reads
        assert any(view.vital and "pray" in repr(view) for view in views)
