"""Massive attacks: the tests, the shield, and staying up."""

import pytest

from bot.core.actions.roles import role
from bot.core.dice import Dice, Roll, parse_rolled
from bot.core.fight.hooks import BLOW_LABELS
from bot.core.resolve.blows import DamageRolled, LeftReach
from bot.core.rules.checks import Base, Check, total
from bot.core.rules.sizes import Size
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.rulesets.massive import arithmetic as rules
from bot.core.rulesets.massive.actions import Massive
from bot.core.rulesets.massive.events import ShieldBattered, Staggered
from bot.core.state.sheet import Defender
from bot.core.systems.hit_points.obstacles import Obstacles
from tests.arena import Arena


def hand(rolled):
    return Dice(lambda sides: 1, parse_rolled(rolled, BLOW_LABELS)).of(1)


@pytest.mark.parametrize(
    ("damage", "penalty", "torn", "stay_up"),
    [
        (25, 0, [25, 25, 25], [40, 64, 72]),
        (28, 0, [40, 37, 43], [28, 52, 60]),
        (29, -1, [45, 41, 49], [24, 48, 56]),
        (33, -2, [65, 57, 73], [8, 32, 40]),
        (38, -3, [90, 77, 100], [-12, 12, 20]),
        (40, -3, [100, 85, 100], [-20, 4, 12]),
        (44, -4, [100, 100, 100], [-36, -12, -4]),
    ],
)
def test_the_numbers_for_each_blow(damage, penalty, torn, stay_up):
    assert total(rules.shield_save(Roll(10, ""), damage, 10).modifiers) == penalty
    assert [rules.tear_chance(damage, defender) for defender in Defender] == torn
    assert [rules.stay_up_target(damage, strength) for strength in (10, 16, 18)] == stay_up


@pytest.mark.parametrize(
    ("damage", "attacker", "target", "options", "failed"),
    [
        (25, Size.HUGE, Size.MEDIUM, {}, []),
        (25, Size.LARGE, Size.SMALL, {}, []),
        (24, Size.HUGE, Size.MEDIUM, {}, ["damage"]),
        (25, Size.LARGE, Size.MEDIUM, {}, ["size gap"]),
        (25, Size.HUGE, Size.MEDIUM, {"melee": False}, ["melee"]),
        (25, Size.HUGE, Size.MEDIUM, {"kinetic": False}, ["kinetic"]),
        (25, Size.LARGE, Size.TINY, {"smallest": Size.HUGE}, ["size"]),
    ],
)
def test_what_makes_a_blow_massive(damage, attacker, target, options, failed):
    assert rules.unmet(damage, attacker, target, **options) == failed


@pytest.mark.parametrize(
    ("die", "ac", "deflected"),
    [(15, 15, False), (14, 15, True), (13, 15, True), (12, 15, False), (1, 2, False)],
)
def test_deflected_is_a_miss_by_no_more_than_the_shield(die, ac, deflected):
    assert rules.deflected(Check(Roll(die, ""), (), ac, decisive=True), 2) == deflected


def test_shield_saves_by_material():
    needs = {"leather": 3, "metal": 7, "thick wood": 10, "thin wood": 13, "bone": 16}
    assert needs == rules.SHIELD_SAVES


@pytest.mark.parametrize(
    ("rolled", "magic", "result"),
    [
        ("shield 11", 0, "broken"),
        ("shield 11, grip 66", 1, "kept"),
        ("shield 12, grip 66", 0, "kept"),
        ("shield 12, grip 65", 0, "torn"),
    ],
)
def test_a_shield_that_survives_may_be_torn_away(rolled, magic, result):
    test = rules.try_shield(hand(rolled), 33, 10, magic)
    assert test.result == result
    assert (test.grip is None) == (result == "broken")


@pytest.mark.parametrize(
    ("damage", "die", "stance"),
    [(25, 40, "up"), (25, 41, "down"), (25, 50, "down"), (25, 51, "thrown"), (38, 1, "thrown")],
)
def test_failing_by_10_is_down_and_by_more_is_thrown(damage, die, stance):
    result = rules.stagger(hand(f"strength {die}"), damage, 10)
    assert (result.stance, result.prone) == (stance, stance != "up")
    assert bool(result.distance) == (stance == "thrown")


def test_the_very_strong_stay_up_even_on_100():
    assert rules.stagger(hand("strength 100"), 25, 25).stance == "up"


@pytest.mark.parametrize(
    ("base", "skill", "die", "prone"),
    [
        (Base.CLASSIC, 40, 40, False),
        (Base.CLASSIC, 40, 41, True),
        (Base.D20, 5, 10, False),
        (Base.D20, 5, 9, True),
        (Base.FIFTH, 5, 10, False),
    ],
)
def test_acrobatics_cancels_the_fall_but_not_the_distance(base, skill, die, prone):
    arena = Arena(base)
    arena.add("Giant", size="huge", damage="25")
    arena.add("Kit", acrobatics=skill)
    rolled = f"attack 15, strength 99, distance 11, acrobatics {die}"
    result = arena.attack("Giant", "Kit", rolled).one(Staggered).result
    assert (result.prone, result.distance.total) == (prone, 11)


def test_acrobatics_is_rolled_only_after_a_failure():
    assert rules.stagger(hand("strength 40"), 25, 10, 50).acrobatics is None


def giant_and(giant=None, rules=None, **kit):
    arena = Arena(**rules or {})
    arena.add("Giant", **{"size": "huge", "level": 8} | (giant or {}))
    arena.add("Kit", **kit)
    return arena


@pytest.mark.parametrize("damage", ["24", "26"])
def test_a_natural_20_fells_a_lower_level_whom_the_massive_rule_leaves_standing(damage):
    arena = giant_and()
    arena.attack("Giant", "Kit", "attack 20, strength 1", damage=damage)
    assert "prone" in arena.conditions("Kit")


def test_a_killing_blow_asks_for_no_strength_roll():
    arena = giant_and(max_hp=5, constitution=10)
    assert not arena.attack("Giant", "Kit", "attack 15", damage="60").has(Staggered)
    assert "dead" in arena.conditions("Kit")


def test_prot_comes_off_the_impact_and_a_bystander_shares_it():
    arena = giant_and(prot=2)
    arena.add("Imp")
    behind, rolled = (
        Obstacles(bystander="Imp", bystander_at=5),
        "strength 99, distance 11, impact 9",
    )
    arena.do(
        Massive(
            who=role("Giant"), targets=(role("Kit"),), damage="25", obstacles=behind, rolled=rolled
        )
    )
    assert (arena["Kit"].hp, arena["Imp"].hp) == (100 - 23 - 7, 100 - 9)


def guarded(damage, giant=None, **kit):
    arena = giant_and(giant, {"guards": True}, **kit)
    arena.do(SetGuard(name="Kit", plan="high"))
    return arena, arena.attack("Giant", "Kit", picks="high", damage=damage)


@pytest.mark.parametrize(
    ("shield", "test", "left"), [(1, ShieldBattered, "shield broken"), (0, Staggered, "prone")]
)
def test_a_guarded_massive_blow_costs_no_hit_points_but_tests_shield_or_strength(
    shield, test, left
):
    arena, happened = guarded("60", shield=shield)
    assert happened.has(test)
    assert (arena["Kit"].hp, arena.conditions("Kit")) == (100, {left})


def test_a_guard_stops_any_other_blow_outright():
    arena, _ = guarded("24")
    assert (arena["Kit"].hp, arena.conditions("Kit")) == (100, set())
    assert not guarded("60", {"size": "large"})[1].has(DamageRolled)


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize(("feet", "blows"), [(5, 2), (20, 1)])
def test_a_second_blow_lands_only_on_a_foe_thrown_within_reach(mapped, feet, blows):
    arena = giant_and({"attacks": 2})
    if mapped:
        arena.on_map(Giant="A4", Kit="D5")
    rolled = f"attack 15 15, strength 99 1, distance {feet}"
    happened = arena.attack("Giant", "Kit", rolled, damage="25")
    assert (arena["Kit"].hp, happened.has(LeftReach)) == (100 - 25 * blows, blows == 1)
