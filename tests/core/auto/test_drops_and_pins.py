"""Climbing out of a drop, sending a foe over one, and who is worth standing over."""

import pytest

from bot.core.actions.roles import role
from bot.core.auto.manoeuvres import best_manoeuvre
from bot.core.auto.orders import SetOrders
from bot.core.engine.loop import Loop
from bot.core.errors import Refusal
from bot.core.resolve.aftermath import ActionLost
from bot.core.state.people import Server
from bot.core.systems.hit_points.acts import Recover, Wait
from bot.core.systems.hit_points.climbing_out import ClimbedOut, ClimbOut
from bot.core.systems.hit_points.timing import Initiative
from tests.arena import ANN, Arena, play_on
from tests.core.auto.fights import seeded
from tests.core.auto.test_choices import change
from tests.map_arena import MapArena

TITAN = {"strength": 23, "lifting": 27, "size": "small", "weapons": "fist 1d6+6"}


def in_a_pit(drawing="b___.. .___..", depth=20, wheel=True):
    """A is on D1, and has a sling."""
    arena = MapArena(drawing, rules={"wheel": wheel})
    grid = arena.table.grid
    features = {at: each.but(drop=depth) for at, each in grid.features.items()}
    arena.table = arena.table.but(grid=grid.but(features=features))
    arena.put("A", (3, 0), {"weapons": "sword, sling", "speed": 30}, player=ANN)
    return arena


def played(arena):
    arena.do(Initiative())
    loop = Loop(arena.table, Server(), seeded(1), rounds=4)
    events = list(play_on(loop))
    arena.table = loop.table
    return events


def test_a_climb_takes_as_long_as_walking_its_height_and_ends_on_the_nearest_level_square():
    arena = in_a_pit(depth=30)
    arena.start_wheel(A=0)
    arena.do(ClimbOut(who=role("A")), ANN)
    assert (arena.at("A"), arena.now) == ("E1", 10)


@pytest.mark.parametrize(
    ("depth", "condition", "cause"),
    [(5, (), "not at the foot of a drop"), (65, (), "65 ft down"), (20, ("prone",), "prone")],
)
def test_a_climb_is_refused_with_its_cause(depth, condition, cause):
    arena = in_a_pit(depth=depth)
    arena.set("A", *condition)
    with pytest.raises(Refusal, match=cause):
        arena.do(ClimbOut(who=role("A")), ANN)


@pytest.mark.parametrize("wheel", [True, False])
def test_auto_climbs_out_rather_than_shoot_from_below(wheel):
    assert any(isinstance(event, ClimbedOut) for event in played(in_a_pit(wheel=wheel)))


def test_auto_leaves_the_fight_from_a_drop_too_deep_to_climb():
    arena = in_a_pit(depth=100)
    played(arena)
    assert "fled" in arena.conditions("A")


@pytest.mark.parametrize(("drawing", "kind"), [(".___..", "attack"), ("._._..", "climb out")])
def test_auto_stays_down_only_with_a_foe_whom_it_can_walk_to(drawing, kind):
    arena = in_a_pit(drawing)
    arena.put("b", (1, 0))
    arena.start_wheel(A=0)
    arena.set("b", turn=arena["b"].turn.but(at=1))
    arena.do(SetOrders(do="auto", name="A"))
    assert arena["A"].turn.plan.order.kind == kind


@pytest.mark.parametrize("state", [(), ("prone",)])
@pytest.mark.parametrize("hp", [200, 50])
def test_a_drop_to_one_side_makes_a_flight_the_best_choice(state, hp):
    arena = MapArena("____ .... Ab.. ....", A=TITAN)
    arena.set("b", *state, hp=hp)
    arena.start_wheel(A=0)
    best = best_manoeuvre(arena.table, arena["A"])
    assert (best.kind, best.beats_attack) == ("send flying", True)
    assert best.action.direction.startswith("north")


def test_a_drop_that_the_flight_would_hardly_reach_is_no_reason_for_one():
    """Strength 18 needs 16 on the die for 5 ft, and so can't send a man 10."""
    arena = MapArena("____ .... Ab.. ....", A={"strength": 18})
    arena.start_wheel(A=0)
    assert not best_manoeuvre(arena.table, arena["A"]).beats_attack


def felling(hp=100):
    arena = Arena()
    arena.add("Kit", ANN)
    arena.add("Pip", ANN)
    arena.add("Orc", level=5, weapons="sword 1")
    change(arena, "Kit", hp=hp)
    arena.do(SetOrders(do="auto", name="Orc"))
    return arena


@pytest.mark.parametrize(("hp", "pinned"), [(100, True), (0, False)])
def test_auto_does_not_stand_over_a_hero_who_only_wants_to_leave(hp, pinned):
    arena = felling(hp)
    arena.attack("Orc", "Kit", "attack 20")
    assert "prone" in arena.conditions("Kit")
    assert ("stood over" in arena.conditions("Kit")) == pinned


def test_auto_does_not_stand_over_a_foe_while_another_attacks_it():
    arena = felling()
    arena.start("10 1 10")
    arena.attack("Pip", "Orc", "attack 1", user=ANN)
    arena.do(Initiative(stop=True))
    arena.attack("Orc", "Kit", "attack 20")
    assert arena.conditions("Kit") == {"prone"}


def test_a_hero_on_auto_who_is_stood_over_gives_up_at_0_hit_points():
    arena = felling()
    arena.attack("Orc", "Kit", "attack 20")
    change(arena, "Kit", hp=0)
    played(arena)
    assert "surrendered" in arena.conditions("Kit")


def pinned_by_the_orc():
    """The GM plays the orc, which has felled Kit and stands over her."""
    arena = felling()
    arena.attack("Orc", "Kit", "attack 20")
    arena.do(SetOrders(do="ask", name="Orc"))
    return arena


def test_whoever_is_stood_over_is_offered_a_push():
    arena = pinned_by_the_orc()
    arena.start("1 10 10")
    best = best_manoeuvre(arena.table, arena["Kit"])
    assert (best.kind, best.foe.name, best.beats_attack) == ("push", "Orc", False)


@pytest.mark.parametrize(
    ("target", "came_up", "pinned"),
    [("Pip", False, False), ("Pip", True, True), ("Kit", False, True)],
)
def test_with_no_map_going_for_another_foe_lets_the_fallen_one_up(target, came_up, pinned):
    arena = pinned_by_the_orc()
    change(arena, "Pip", closed_with=(arena["Orc"].id,) if came_up else ())
    arena.start("10 10 1")
    arena.attack("Orc", target, "attack 1")
    assert ("stood over" in arena.conditions("Kit")) == pinned


def test_no_manoeuvre_is_offered_against_a_troll_that_is_down():
    arena = Arena()
    arena.add("Kit", ANN, attack=8, weapons="sword")
    arena.add("Troll", traits="regeneration 3 stopped by fire")
    arena.start("1 10")
    assert best_manoeuvre(arena.table, arena["Kit"]).kind == "knock down"
    change(arena, "Troll", hp=-1)
    assert arena.stats("Troll").out and not arena.stats("Troll").beaten
    assert best_manoeuvre(arena.table, arena["Kit"]) is None


def test_getting_up_that_is_lost_is_called_what_it_was_announced_as():
    arena = felling()
    arena.do(SetOrders(do="ask", name="Orc"))
    arena.condition("Kit", "prone")
    arena.start("1 10 2")
    arena.do(Recover(who=role("Kit"), what="stand"), ANN)
    arena.condition("Kit", "floored")
    assert arena.do(Wait(who=role("Orc"), segments=9)).one(ActionLost).what == "stand up"
