"""Odds on fifth edition equal the engine's on every face, and the SRD's arithmetic."""

from fractions import Fraction

import pytest

from bot.core.odds.ability import ability_chances
from bot.core.odds.attack import attack_chances
from bot.core.odds.knockback import knockback_chances
from bot.core.odds.outcomes import chance_of, gathered
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.state.abilities import Ability
from bot.core.state.grid import Grid
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.obstacles import Obstacles
from tests.arena import ANN, Arena
from tests.core.odds.tables import fighter, known, played, share, table_of
from tests.core.odds.test_blow_odds import NAMED, figure, what_befell


def fifth(*everyone, **rules):
    return table_of(*everyone, base="fifth", **{"not_just_damage": False} | rules)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [([], ["prone"]), (["poisoned"], []), (["poisoned"], ["prone"]), (["blessed"], ["paralysed"])],
)
def test_an_attack_against_the_engine(ours, theirs):
    ann, foe = (
        fighter("Ann", ours, attack=2, damage="1d2+1"),
        fighter("Foe", theirs, ac=14, max_hp=4),
    )
    table, action = fifth(ann, foe), Attack(**NAMED)
    # The attack hits from a 12, or with the bless from 8 to 11.
    alike = {20: {7: 7, 8: 1, 9: 1, 10: 1, 11: 1, 12: 8, 20: 1}}
    odds, real = attack_chances(known(table), action), played(table, action, what_befell, (), alike)
    for name in ("hits", "drops"):
        assert figure(odds, name) == share(real, lambda facts, name=name: name in facts)


def test_advantage_past_a_guard():
    table = fifth(fighter("Ann", attack=0), fighter("Foe", ["prone"], ac=11), guards=True)
    odds = attack_chances(known(table), Attack(**NAMED))
    assert odds.once_past(lambda result: result.hits) == Fraction(3, 4)
    assert odds.once_past(lambda result: result.critical) == Fraction(39, 400)


def test_a_check_and_a_dodge_with_two_dice():
    ann = fighter("Ann", ["poisoned", "advantage"], attack=30, strength=40)
    table = fifth(ann, fighter("Foe"), fighter("Kit", ["dodging"], strength=999))
    action = Knockback(**NAMED, distance=10, obstacles=Obstacles(bystander="Kit", bystander_at=5))
    odds = knockback_chances(known(table), action)
    # The check passes from a 5, on the worse of two dice. Kit fails a DC 10 save on the better.
    flies = Fraction(16, 20) ** 2
    assert sum(odds.flights.values()) == flies
    # On a 5 the body reaches Kit with nothing left.
    assert odds.stops(odds.path.obstacles[0]) == Fraction(15, 20) ** 2 * Fraction(9, 20) ** 2


@pytest.mark.parametrize(
    ("foe", "fails"),
    [
        ({"traits": "magic resistance"}, Fraction(1, 4)),
        ({"has": ["restrained"]}, Fraction(3, 4)),
        ({"has": ["stunned"]}, 1),
    ],
)
def test_a_save(foe, fails):
    flame = Ability(name="flame", save="dexterity", dc=11, damage="1d4")
    table = fifth(fighter("Ann"), fighter("Foe", **foe))
    chances = ability_chances(known(table), table, 1, flame, 2)
    assert chance_of(chances, lambda result: result.fails) == fails


def damage_by_odds_and_by_play(table, action, foe, user=1):
    odds = attack_chances(known(table, user), action).plain
    hp, table = table.combatants[foe].hp, table.but(seats=table_of().seats)
    real = played(table, action, lambda step: hp - step.table.combatants[foe].hp)
    return gathered((each.damage, chance) for each, chance in odds.items()), real


@pytest.mark.parametrize("user", [1, ANN])
@pytest.mark.parametrize("trait", ["pack tactics", "sneak attack 1d2"])
def test_with_no_map_an_ally_is_beside_the_foe_that_it_last_attacked(trait, user):
    arena = Arena("fifth", wheel=False, not_just_damage=False)
    arena.add("Ann", ANN, side="Us", weapons="club damage 1", traits=trait)
    arena.add("Hound", side="Us")
    arena.add("Foe", side="Them", ac=10)
    arena.start("initiative 10 20 1")
    attack = Attack(**NAMED, now=True)
    alone, _ = damage_by_odds_and_by_play(arena.table, attack, arena["Foe"].id, user)
    arena.attack("Hound", "Foe")
    odds, real = damage_by_odds_and_by_play(arena.table, attack, arena["Foe"].id, user)
    assert odds == real != alone


@pytest.mark.parametrize(("base", "has"), [("d20", []), ("fifth", ["blessed"])])
def test_a_long_shot_past_cover(base, has):
    table = table_of(
        fighter("Ann", has, {"square": (0, 0)}, weapons="bow damage 1 range 20/140"),
        fighter("Foe", who={"square": (10, 0)}, ac=12),
        fighter("Ox", who={"square": (5, 0)}),
        base=base,
        grid=Grid(width=12, height=4),
        not_just_damage=False,
    )
    odds, real = damage_by_odds_and_by_play(table, Attack(**NAMED), 2)
    assert odds == real
