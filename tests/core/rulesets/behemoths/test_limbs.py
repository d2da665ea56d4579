"""What wounded limbs cost a behemoth. Grond's limb threshold is (16 + 8 + 0) / 3 = 8."""

import pytest

from bot.core.errors import Refusal
from bot.core.resolve.blows import BlowResolved
from bot.core.rulesets.behemoths.area_attacks import Slam, Sweep
from bot.core.rulesets.behemoths.events import ArmRuined, Lamed, LimbHit, Toppled
from bot.core.rulesets.behemoths.making import EditLocation
from bot.core.systems.hit_points.acts import Recover
from tests.arena import ANN, Arena
from tests.core.auto.fights import from_book
from tests.core.rulesets.behemoths.lair import GROND, KIT, climb, lair, place


def hack(arena, damage, limb="left leg", rolled="", **options):
    rolled = f"attack 19, {rolled}".strip(", ")
    return arena.attack("Kit", "Grond", rolled, location=limb, damage=str(damage), **options)


def set_wounds(arena, limb, wounds):
    return arena.do(EditLocation(name="Grond", location=limb, changes={"wounds": wounds}))


@pytest.mark.parametrize("base", ["classic", "d20"])
def test_the_books_fighter_can_wound_the_walking_oak_and_the_wizard_cannot(base):
    arena = Arena(base)
    for name in ("Fighter", "Wizard"):
        from_book(arena, name, player=ANN)
    from_book(arena, "Walking Oak")
    for name, best_roll, wounds in (("Wizard", 4, 0), ("Fighter", 8, 1)):
        happened = arena.attack(name, "Walking Oak", f"attack 18, damage {best_roll}", free=True)
        assert happened.one(LimbHit).wounds == wounds


def test_a_wounded_leg_halves_its_speed():
    arena = lair(speed=40)
    assert not hack(arena, 7).has(Lamed)
    happened = hack(arena, 8)
    assert happened.has(Lamed) and not happened.has(Toppled)
    assert arena.stats("Grond").speed == 20 and arena.stats("Grond").prevented("run")


def test_a_disabled_leg_fells_it_for_a_while_and_brings_its_body_within_reach():
    arena = lair()
    arena.start("1 10")
    assert hack(arena, 16, rolled="prone 3", now=True).one(Toppled).rounds.total == 3
    assert arena["Grond"].effect("floored").until == arena.now + 30
    hack(arena, 10, "soft palate", now=True)
    assert arena["Grond"].hp == 98


def test_a_severed_leg_fells_it_until_the_gm_mends_it():
    arena = lair()
    assert hack(arena, 24).one(Toppled).rounds is None
    with pytest.raises(Refusal, match="floored"):
        arena.do(Recover(who=GROND, what="stand"))
    set_wounds(arena, "left leg", 0)
    arena.do(Recover(who=GROND, what="stand"))
    assert not arena.conditions("Grond")


def test_with_four_legs_it_falls_when_two_are_disabled():
    arena = lair()
    for arm in ("left arm", "right arm"):
        arena.do(EditLocation(name="Grond", location=arm, changes={"height": 0}))
    hack(arena, 24)
    assert arena.conditions("Grond") == {"lamed"}
    assert hack(arena, 16, "left arm").one(Toppled).rounds


def test_its_climbers_ride_it_down():
    arena = lair()
    climb(arena, 2)
    set_wounds(arena, "left leg", 2)
    assert (arena["Kit"].climb, arena["Kit"].hp) == (None, 100)


def blows(arena):
    return [each.blow.weapon.name for each in arena.attack("Grond", "Kit").all(BlowResolved)]


def test_each_ruined_arm_loses_its_blow_and_a_bite_needs_none():
    arena = lair(weapons="bite 1d6, claw 1d6", routines="bite, claw, claw")
    hack(arena, 8, "left arm", weapon="sling")
    assert blows(arena) == ["bite", "claw", "claw"]
    assert hack(arena, 8, "left arm", weapon="sling").one(ArmRuined).arms_left == 1
    assert blows(arena) == ["bite", "claw"]
    set_wounds(arena, "right arm", 3)
    assert blows(arena) == ["bite"]


def test_with_no_arm_left_it_can_only_slam():
    arena = lair()
    set_wounds(arena, "left arm", 2)
    assert blows(arena) == ["blow"]
    set_wounds(arena, "right arm", 2)
    for attack in (lambda: blows(arena), lambda: arena.do(Sweep(who=GROND, caught=KIT))):
        with pytest.raises(Refusal, match="no arm left"):
            attack()
    arena.do(Slam(who=GROND, caught=KIT, rolled="save 1"))
    assert arena["Kit"].hp < 100


def test_the_gm_can_turn_it_all_off():
    arena = lair(rules={"limb_effects": False})
    for limb in ("left leg", "left arm", "right arm"):
        hack(arena, 24, limb, weapon="sling")
    assert place(arena, "left leg").wounds == 3
    assert not arena.conditions("Grond") and blows(arena) == ["blow"]
