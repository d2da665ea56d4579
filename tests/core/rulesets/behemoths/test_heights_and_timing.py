"""Where on a behemoth a blow can land, and how soon its attacks follow one another."""

import pytest

from bot.core.actions.combatants.editing import Edit
from bot.core.errors import Refusal
from bot.core.rulesets.behemoths.area_attacks import Slam
from bot.core.rulesets.behemoths.climbing import ClimbBehemoth
from bot.core.rulesets.behemoths.events import Grappled, LimbHit
from bot.core.state.abilities import Ability
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.acts import Wait
from bot.core.systems.hit_points.events import WoundUp
from tests.core.rulesets.behemoths.lair import GROND, KIT, climb, lair

BREATH = Ability(name="breath", kind="breath", damage="1d6")


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("location", ["left leg", "right arm", "lower back"])
def test_a_sword_does_not_reach_far_below_its_climber(location, mapped):
    arena = lair(size="Colossal")
    if mapped:
        arena.on_map(Kit="A1", Grond="B1")
    climb(arena, 7)
    with pytest.raises(Refusal, match="below Kit, who is 70 ft up"):
        arena.attack("Kit", "Grond", location=location)


def test_a_climber_cannot_shoot_a_covered_place_that_is_far_off():
    arena = lair(size="Colossal")
    climb(arena)
    with pytest.raises(Refusal, match="70 ft up"):
        arena.attack("Kit", "Grond", location="soft palate", weapon="sling")


def test_a_climber_goes_down_to_a_named_place_and_stays_there():
    arena = lair()
    climb(arena, 3)
    assert arena["Kit"].climb.height == 25
    arena.do(ClimbBehemoth(who=KIT, to="lower back"))
    climb(arena, 2)
    assert arena["Kit"].climb.height == 15


@pytest.mark.parametrize("condition", ["paralysed", "asleep", "held"])
def test_a_helpless_behemoth_cannot_resist_a_climber(condition):
    arena = lair(strength=40)
    arena.condition("Grond", condition)
    assert not arena.do(ClimbBehemoth(who=KIT)).has(Grappled)
    assert arena["Kit"].climb.height == 10


@pytest.mark.parametrize(("location", "lost"), [("left leg", 0), ("torso", 5 // 5 + 9)])
def test_fire_that_rides_on_a_blow_lands_where_the_blow_did(location, lost):
    arena = lair()
    fire = Ability(name="flame", damage="9", damage_type="fire", on_hit=("any",))
    arena.do(Edit(name="Kit", numbers={"abilities": [fire]}))
    happened = arena.attack(
        "Kit", "Grond", "attack 19", location=location, weapon="sling", damage="5"
    )
    assert arena["Grond"].hp == 100 - lost
    assert [each.wounds for each in happened.all(LimbHit)] == ([] if lost else [0, 1])


def strike(arena, how):
    if how == "slam":
        return arena.do(Slam(who=GROND, caught=KIT))
    if how == "breath":
        return arena.do(UseAbility(who=GROND, ability="breath", targets=KIT))
    return arena.attack("Grond", "Kit")


@pytest.mark.parametrize(
    "order", [("blow", "slam"), ("breath", "slam"), ("slam", "blow"), ("slam", "breath")]
)
def test_no_other_attack_lands_within_a_round_of_a_slam(order):
    arena, landed = lair(abilities=[BREATH], damage="1"), []
    arena.start("1 2")
    arena.do(Wait(who=KIT, segments=1000))
    for how in order:
        # With nobody else up, the wheel turns on until it has landed.
        landed.append(strike(arena, how).one(WoundUp).lands)
    assert landed[1] - landed[0] in (10, 11)


@pytest.mark.parametrize("touch", [{"attack": "touch"}, {"range": 5}])
@pytest.mark.parametrize(("rounds_climbed", "lost"), [(0, 0), (4, 9)])
def test_a_touch_spell_costs_hit_points_only_if_it_reaches_the_body(touch, rounds_climbed, lost):
    arena = lair(size="Colossal")
    arena.do(Edit(name="Kit", numbers={"abilities": [Ability(name="shock", damage="9", **touch)]}))
    climb(arena, rounds_climbed)
    happened = arena.do(UseAbility(who=KIT, ability="shock", targets=GROND))
    assert arena["Grond"].hp == 100 - lost and happened.has(LimbHit) == (not lost)


@pytest.mark.parametrize("uses", [None, 3])
def test_a_breath_comes_once_a_round(uses):
    arena = lair(abilities=[BREATH.but(uses=uses)])
    arena.start("1 2")
    arena.do(Wait(who=KIT, segments=1000))
    assert strike(arena, "breath").one(WoundUp).lands == arena.now
    with pytest.raises(Refusal, match="recharging"):
        strike(arena, "breath")
    arena.do(Wait(who=GROND, segments=10))
    strike(arena, "breath")


def test_a_breath_of_its_hit_points_counts_every_pool():
    arena = lair(max_hp=20, abilities=[BREATH.but(damage="hp")])
    arena.attack("Kit", "Grond", "attack 19", location="torso", weapon="sling", damage="25")
    strike(arena, "breath")
    assert arena["Kit"].hp == 100 - (3 * 20 - 5)
