"""One d20 test and one attack roll, whoever makes them and with whatever."""

import pytest

from bot.core.actions.roles import role
from bot.core.fight import hooks
from bot.core.resolve.blows import AttackRolled, Struck
from bot.core.resolve.d20_tests import D20Test
from bot.core.resolve.saves import Saved
from bot.core.rule_order import RULE_ORDER
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.knockback.events import StrengthChecked
from bot.core.rulesets.knockback.flight import Shot
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.group_saves import CrowdSave
from tests.arena import Arena

RAY = {"name": "ray", "attack": "ranged touch", "damage": "1d6+1", "damage_type": "cold"}
LUCK = hooks.RuleSet("luck")


@LUCK.before(D20Test)
def by_notes(fight, test):
    if "lucky" in test.roller.conditions:
        test.advantage.append("lucky")
    if "jinxed" in test.roller.conditions:
        test.disadvantage.append("jinxed")


@pytest.fixture
def arena():
    hooks.install((*RULE_ORDER, LUCK))
    arena = Arena("d20")
    arena.add("Kit", attack=0, ranged=0, damage="1d8", strength=30, abilities=[RAY])
    arena.add("Orc", ac=12)
    arena.add("Elf", ac=12)
    yield arena
    hooks.install(RULE_ORDER)


def cast(arena, rolled):
    return arena.do(UseAbility(who=role("Kit"), ability="ray", targets=role("Orc"), rolled=rolled))


def hurl(arena, rolled, **options):
    return arena.do(Knockback(who=role("Kit"), targets=(role("Orc"),), rolled=rolled, **options))


@pytest.mark.parametrize(("note", "kept"), [("lucky", 17), ("jinxed", 14)])
def test_one_hook_reaches_every_kind_of_roll(arena, note, kept):
    arena.condition("Kit", note)
    save = CrowdSave(caught=role("Kit"), needs=10, rolled="save 14 17")
    hurled = hurl(arena, "attack 14 17, check 14 17, aim 17 14", aim_at="Elf", aim_distance=5)
    checks = [
        arena.attack("Kit", "Elf", "attack 14, attack 17").one(AttackRolled).check,
        cast(arena, "attack 17 14").one(AttackRolled).check,
        arena.do(save).one(Saved).check,
        hurled.one(StrengthChecked).check,
        hurled.one(Shot).attack,
    ]
    assert [check.natural for check in checks] == [kept] * 5
    assert all(note in (*check.edge.advantage, *check.edge.disadvantage) for check in checks)


def test_advantage_and_disadvantage_cancel(arena):
    arena.condition("Kit", "lucky")
    arena.condition("Kit", "jinxed")
    arena.dice.load(3, 20)
    check = arena.attack("Kit", "Orc").one(AttackRolled).check
    assert (check.roll.faces, check.edge) == ((3,), (("lucky",), ("jinxed",)))


def test_a_spell_that_hits_has_struck(arena):
    assert cast(arena, "attack 15, damage 4").one(Struck).hit.damage == 5
    assert not cast(arena, "attack 2").has(Struck)


def test_a_spell_sets_off_no_rider_sneak_attack_or_shove():
    arena = Arena("d20")
    touch = RAY | {"attack": "touch"}
    venom = {"name": "venom", "on_hit": "any", "damage": "10"}
    arena.add("Kit", attack=0, traits="sneak attack 2d6", abilities=[touch, venom])
    arena.add("Orc", ac=12)
    arena.condition("Orc", "stunned")
    cast(arena, "attack 20, confirm 1, damage 4")
    assert (arena["Orc"].hp, arena.conditions("Orc")) == (95, {"stunned"})


def test_a_spell_can_be_critical_on_d20(arena):
    cast(arena, "attack 20, confirm 15, damage 4, damage 2")
    assert arena["Orc"].hp == 100 - 5 - 3


def test_a_knock_back_can_be_critical_on_d20(arena):
    happened = hurl(arena, "attack 20, confirm 15, damage 4, damage 3, check 1")
    assert happened.one(Struck).hit.damage == 7
