"""What makes a blow massive, who can tumble out of one, and who can take one for another."""

import pytest

from bot.core.actions.roles import Role
from bot.core.rulesets.massive.actions import Massive
from bot.core.rulesets.massive.events import MassiveTested, ShieldBattered, Staggered
from tests.arena import ANN, BOB, Arena


def giant_and_kit(weapon="club 1d2+28", **kit):
    arena = Arena()
    arena.add("Kit", ANN, **kit)
    arena.add("Giant", size="huge", attack=10, weapons=weapon)
    return arena


@pytest.mark.parametrize(("blow", "force"), [(20, None), (25, 25)])
def test_only_kinetic_damage_counts(blow, force):
    arena = giant_and_kit(f"club 1d2+{blow - 2} plus 1d8 fire")
    happened = arena.attack("Giant", "Kit", "attack 15, extra 8")
    assert [each.damage for each in happened.all(Staggered)] == ([force] if force else [])


def test_fire_does_not_batter_a_shield_either():
    arena = giant_and_kit("club 1d2+18 plus 1d8 fire", ac=22, shield=2)
    assert not arena.attack("Giant", "Kit", "attack 11, extra 8").has(ShieldBattered)


@pytest.mark.parametrize(("size", "unmet"), [("medium", ["size"]), ("large", []), (None, [])])
def test_the_attacker_must_be_large_or_bigger(size, unmet):
    attacker = Role(numbers={"size": size} if size else {})
    blow = Massive(who=attacker, targets=(Role(numbers={"size": "tiny"}),), damage="27")
    assert Arena().do(blow).one(MassiveTested).unmet == unmet


@pytest.mark.parametrize("condition", [None, "paralysed", "stunned", "grappled"])
def test_acrobatics_needs_a_body_that_can_move(condition):
    arena = giant_and_kit(acrobatics=100)
    if condition:
        arena.condition("Kit", condition)
    arena.dice.load(*([] if condition == "paralysed" else [15]), 2, 100)
    arena.attack("Giant", "Kit")
    assert ("prone" in arena.conditions("Kit")) == bool(condition)


def guarded(square="B1", **master):
    arena = giant_and_kit()
    arena.add("Bran", BOB, **{"shield": 2, "defender": "master"} | master)
    arena.on_map(Kit="A1", Bran=square, Giant="A2")
    arena.attack("Giant", "Kit", "attack 15")
    return arena


def test_a_master_defender_may_take_an_allys_massive_blow_on_the_shield():
    arena = guarded()
    arena.dice.load(20, 100)
    battered = arena.choose("intercept").one(ShieldBattered)
    assert (battered.target.who.name, battered.test.chance) == ("Bran", 25 + 6 * 5)
    assert arena["Kit"].hp == arena["Bran"].hp == 100 and not arena.conditions("Kit")


def test_if_the_master_passes_the_blow_lands():
    arena = guarded()
    arena.choose("pass")
    assert arena["Kit"].hp == 70


@pytest.mark.parametrize("unfit", [{"square": "H1"}, {"shield": 0}, {"defender": "ordinary"}])
def test_only_a_master_with_a_shield_beside_them_is_asked(unfit):
    arena = guarded(**unfit)
    assert not arena.questions and arena["Kit"].hp == 70
