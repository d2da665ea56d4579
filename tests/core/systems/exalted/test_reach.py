"""Whom a brawler can get at on the map, and when a hold ends."""

import pytest

from bot.core.actions.maps import Build
from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.resolve.aftermath import ActionLost
from bot.core.space.positions import gap
from bot.core.systems.exalted import events as e
from bot.core.systems.hit_points.move import Place
from tests.core.systems.exalted.brawl import FRESH, Brawl, rolls


def on_map(**options):
    brawl = Brawl(**options)
    brawl.lay_out(Ruby="A2", Mug="A1", Thug="B2")
    return brawl


def with_bravos(**options):
    """Bravo 1 is 45 ft from Ruby, and Bravo 2 next to her."""
    brawl = on_map(**options)
    brawl.enter("Bravo", count=2, defends="nothing")
    brawl.lay_out(**{"Bravo 1": "J2", "Bravo 2": "B3"})
    return brawl


@pytest.mark.parametrize("move", ["attack", "grab", "swing"])
def test_melee_does_not_reach_down_a_drop(move):
    brawl = on_map(held=move == "swing")
    brawl.do(Build(what="ledge", at="B2", drop=100))
    with pytest.raises(Refusal, match="100 ft above Thug"):
        brawl.blow(move, "Ruby", "Thug")


def test_a_step_down_is_within_reach():
    brawl = on_map(held=False)
    brawl.do(Build(what="ledge", at="B2", drop=5))
    assert brawl.blow("attack", "Ruby", "Thug").has(e.Exchanged)


def test_a_bow_shoots_down_a_drop():
    brawl = on_map(held=False, ruby={"weapon_damage": 2, "weapon_ranged": True})
    brawl.do(Build(what="ledge", at="B2", drop=100))
    assert brawl.blow("attack", "Ruby", "Thug").has(e.Exchanged)


def test_the_depth_of_a_drop_counts_for_a_throw():
    brawl = on_map()
    brawl.do(Build(what="ledge", at="B2", drop=100))
    with pytest.raises(Refusal, match="20 ft at most, and that is 100"):
        brawl.throw()


def test_a_throw_at_a_unit_goes_to_its_nearest_member():
    thrown = with_bravos().blow("throw", "Ruby", "Bravo", rolled=rolls(**FRESH))
    assert thrown.one(e.BodyLanded).mapped_feet == 5


def test_a_grab_at_a_unit_takes_its_nearest_member():
    brawl = with_bravos(held=False)
    brawl.blow("grab", "Ruby", "Bravo", held=True)
    assert brawl.fighter("Ruby").victim.name == "Bravo 2" and brawl.square("Bravo 1") == "J2"


def test_a_punch_at_a_unit_goes_to_its_nearest_member():
    began = with_bravos(held=False).blow("attack", "Ruby", "Bravo").one(e.BrawlAttackBegan)
    assert began.targets == ["Bravo 2"]


def test_those_of_a_unit_who_are_down_a_drop_do_not_strike():
    brawl = with_bravos(held=False)
    brawl.edit("Ruby", defends="nothing")
    brawl.do(Build(what="ledge", at="J2", drop=30))
    assert len(brawl.blow("attack", "Bravo", "Ruby").all(e.Exchanged)) == 1


@pytest.mark.parametrize(
    "parting", [Place(who=role("Mug"), to="J5"), Build(what="ledge", at="A1", drop=50)]
)
def test_a_hold_ends_when_the_victim_is_no_longer_beside_the_holder(parting):
    brawl = on_map()
    assert brawl.do(parting).has(e.HoldLapsed)
    with pytest.raises(Refusal, match="holds nobody"):
        brawl.swing()


def test_a_hold_lasts_when_the_victim_is_placed_on_the_holders_other_side():
    brawl = on_map()
    brawl.do(Place(who=role("Mug"), to="A3"))
    assert brawl.fighter("Ruby").victim and gap(brawl["Ruby"], brawl["Mug"]) == 5


def test_a_holder_who_is_placed_down_a_drop_takes_the_body_along():
    brawl = on_map()
    brawl.do(Build(what="ledge", at="H4", drop=50))
    brawl.do(Place(who=role("Ruby"), to="H4"))
    assert brawl.fighter("Ruby").victim and brawl.square("Mug") == "H4"


def test_a_throw_that_waited_for_a_defence_is_judged_when_it_goes_on():
    brawl = on_map()
    brawl.edit("Thug", defends="ask", dodge=2)
    brawl.throw(rolled=rolls(**FRESH))
    brawl.do(Place(who=role("Thug"), to="J2"))
    assert brawl.choose("dodge").one(ActionLost).cause == "out of range"
    assert brawl.fighter("Ruby").victim
