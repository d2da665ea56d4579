"""A climber is always next to the behemoth, and a sweep catches whom it was shown to."""

import pytest

from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.resolve.aftermath import ActionLost
from bot.core.rulesets.behemoths.area_attacks import Slam, Sweep
from bot.core.rulesets.behemoths.climbing import ClimbBehemoth
from bot.core.systems.hit_points.move import Place
from bot.core.systems.hit_points.timing import Next
from tests.core.rulesets.behemoths.lair import GROND, KIT, climb, lair


def on_map(**options):
    """Grond fills B2 to D4."""
    arena = lair(**options)
    arena.on_map(Grond="B2", Kit="A2")
    return arena


def winding_up_to_climb():
    arena = on_map()
    arena.start("1 2")
    arena.do(ClimbBehemoth(who=KIT))
    arena.dice.load(20, 1, 2)
    return arena


def test_a_behemoth_that_has_gone_cannot_be_climbed():
    arena = winding_up_to_climb()
    arena.do(Place(who=GROND, to="I2"))
    landed = arena.do(Next())
    assert not arena["Kit"].climb and arena["Kit"].square == (0, 1)
    assert landed.one(ActionLost).cause == "no longer next to Grond"


def test_a_behemoth_that_has_only_shifted_can_be():
    arena = winding_up_to_climb()
    arena.do(Place(who=GROND, to="B3"))
    arena.do(Next())
    assert arena["Kit"].climbs(arena["Grond"])


def test_a_behemoth_that_has_fallen_cannot_be_climbed():
    arena = winding_up_to_climb()
    arena.condition("Grond", "prone")
    assert arena.do(Next()).one(ActionLost).cause == "left with nothing to climb"


def test_a_climber_who_is_placed_elsewhere_is_on_the_ground_unhurt():
    arena = on_map(weak_spots="lower back")
    climb(arena, 2)
    arena.do(Place(who=KIT, to="L12"))
    assert (arena["Kit"].climb, arena["Kit"].hp) == (None, 100)
    with pytest.raises(Refusal):
        arena.attack("Kit", "Grond", location="lower back")


def test_a_climber_goes_along_when_the_behemoth_is_placed():
    arena = on_map()
    climb(arena, 2)
    arena.do(Place(who=GROND, to="I9"))
    assert arena["Kit"].climb.height == 20


def test_a_climb_with_no_map_ends_if_the_climber_is_then_placed_apart():
    arena = lair()
    climb(arena, 2)
    arena.on_map(Grond="B2", Kit="L12")
    assert not arena["Kit"].climb


@pytest.mark.parametrize(("answer", "hurt"), [("go ahead", True), ("hold back", False)])
def test_a_sweep_that_would_catch_an_ally_whom_no_preview_showed_asks_again(answer, hurt):
    arena = on_map(rules={"massive": False})
    arena.add("Orc")
    arena.do(Place(who=role("Orc"), to="L12"))
    arena.start("2 1 10")
    arena.do(Sweep(who=GROND, facing="west", previewed=arena.table.seats.revision))
    arena.do(Place(who=role("Orc"), to="A3"))
    arena.dice.load(19)
    arena.do(Next())
    assert arena["Orc"].hp == 100
    arena.choose(answer)
    assert (arena["Orc"].hp < 100) == hurt


@pytest.mark.parametrize("attack", [Slam, Sweep])
@pytest.mark.parametrize(
    ("first", "then", "hurt"), [("A2", "L12", False), ("A2", "A3", True), ("L12", "L11", True)]
)
def test_someone_named_as_caught_escapes_by_getting_out_of_range(attack, first, then, hurt):
    """The GM's word stands for someone who was out of range all along."""
    arena = on_map(rules={"massive": False})
    arena.do(Place(who=KIT, to=first))
    arena.start("2 1")
    arena.do(attack(who=GROND, caught=KIT, rolled="attack 19" if attack is Sweep else ""))
    arena.do(Place(who=KIT, to=then))
    arena.do(Next())
    assert (arena["Kit"].hp < 100) == hurt
