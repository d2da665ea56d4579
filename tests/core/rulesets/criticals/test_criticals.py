"""Threats, confirmation and multiples."""

from fractions import Fraction

import pytest

from bot.core.actions.roles import role
from bot.core.odds.attack import attack_chances
from bot.core.odds.outcomes import gathered
from bot.core.resolve.blows import Threatened
from bot.core.resolve.damage import Damaged
from bot.core.rulesets.criticals.hooks import RULES
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.state.table import Setup
from bot.core.systems.hit_points.attack import Attack
from bot.upgrades import walk1
from tests.arena import Arena
from tests.core.odds.tables import fighter, known, played, table_of


def duel(base="d20", traits="", **rules):
    arena = Arena(base, **rules)
    arena.add("Kit", attack=5, level=2, weapons="axe 1d8+3 19-20/x3 plus 1d6 fire")
    arena.add("Orc", side="Them", ac=15, traits=traits)
    return arena


@pytest.mark.parametrize(
    ("rolled", "damage"),
    [
        ("attack 19, confirm 10, damage 1, damage 5, damage 8, extra 4", 4 + 8 + 11 + 4),
        ("attack 19, confirm 9, damage 5, extra 4", 8 + 4),
        ("attack 18, damage 5, extra 4", 8 + 4),
    ],
)
def test_a_confirmed_threat_rolls_damage_for_each_multiple(rolled, damage):
    assert duel().attack("Kit", "Orc", rolled).one(Damaged).damage.amount == damage


def test_a_blow_that_is_meant_to_send_flying_can_be_a_critical_too():
    rolled = "attack 20, confirm 19, damage 1, damage 5, damage 8, extra 4"
    blow = Knockback(who=role("Kit"), targets=(role("Orc"),), rolled=rolled)
    assert duel().do(blow).all(Damaged)[0].damage.amount == 4 + 8 + 11 + 4


def test_a_threat_must_hit():
    assert not duel().attack("Kit", "Orc", "attack 19", bonus=-10).has(Threatened)


@pytest.mark.parametrize(
    "setting", [{"base": "classic"}, {"criticals": False}, {"traits": "immune criticals"}]
)
def test_where_there_are_none(setting):
    arena = duel(**setting)
    arena.dice.load(19, 5, 4)
    assert arena.attack("Kit", "Orc").one(Damaged).damage.amount == 8 + 4


def test_a_typed_multiplier_is_not_confirmed_and_leaves_extra_dice_alone():
    happened = duel().attack("Kit", "Orc", "attack 19, damage 5, extra 4", critical=2)
    assert not happened.has(Threatened) and happened.one(Damaged).damage.amount == 16 + 4


@pytest.mark.parametrize("confirm", [1, 20])
def test_a_natural_20_fells_whether_or_not_it_is_confirmed(confirm):
    arena = duel()
    assert arena.attack("Kit", "Orc", f"attack 20, confirm {confirm}").has(Threatened)
    assert "prone" in arena.conditions("Orc")


def test_an_encounter_of_format_1_goes_on_without_them():
    assert Setup(base="d20").rules[RULES.module]
    assert not Setup.model_validate(walk1.setup({"base": "d20"})).rules[RULES.module]


ATTACK = Attack(who=role("Ann"), targets=(role("Foe"),), weapon="sneak attack")


def test_the_odds_equal_play_on_every_face():
    ann = fighter("Ann", weapons="axe 1d3-1 19-20/x2 plus 1d2 fire", traits="sneak attack 1d2")
    foe = fighter("Foe", ac=18, traits="DR 2/silver, vulnerable fire")
    table = table_of(ann, foe, base="d20", not_just_damage=False)
    odds = attack_chances(known(table), ATTACK)
    alike = {20: {17: 17, 18: 1, 19: 2}}
    real = played(table, ATTACK, lambda step: 200 - step.table.combatants[2].hp, alike=alike)
    assert gathered((result.damage, chance) for result, chance in odds.plain.items()) == real


def test_the_odds_follow_many_dice():
    ann = fighter("Ann", weapons="scythe 2d6+9 18-20/x4 plus 2d6 fire", traits="sneak attack 9d6")
    table = table_of(ann, fighter("Foe", ac=11, traits="resist fire 5"), base="d20", guards=True)
    odds = attack_chances(known(table), ATTACK)
    assert odds.once_past(lambda result: result.critical) == Fraction(3, 20) / 2
