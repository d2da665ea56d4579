"""Under rules that they were not written for, the odds equal the engine's or are refused."""

from contextlib import contextmanager
from fractions import Fraction

import pytest

from bot.core.actions.roles import role
from bot.core.errors import Refusal
from bot.core.fight import hooks, questions
from bot.core.fight.hooks import RuleSet
from bot.core.odds import shortcuts
from bot.core.odds.ability import ability_chances
from bot.core.odds.attack import attack_chances
from bot.core.odds.knockback import knockback_chances
from bot.core.odds.massive import massive_chances
from bot.core.odds.outcomes import gathered
from bot.core.resolve import blows as b
from bot.core.resolve.aftermath import Settling
from bot.core.resolve.attack_rolls import AttackTest
from bot.core.resolve.d20_tests import D20Test
from bot.core.resolve.damage import Damage, deal
from bot.core.resolve.effects import apply_effect
from bot.core.resolve.healing import Healing
from bot.core.rule_order import RULE_ORDER
from bot.core.rules.checks import Base, modifiers
from bot.core.rulesets.guards.events import Revealed
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.knockback.events import FlightEnded
from bot.core.rulesets.massive.actions import Massive
from bot.core.state.effects import EffectSpec
from bot.core.state.grid import Feature, Grid
from bot.core.state.picks import Line
from bot.core.systems.hit_points.abilities.events import AbilityEnded
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.events import AttackBegan
from bot.core.systems.hit_points.obstacles import Obstacles
from tests.arena import Happened
from tests.core.odds.tables import fighter, known, played, table_of

NAMED = {"who": role("Ann"), "targets": (role("Foe"),)}
ANN, FOE = 1, 2
PLAIN = {"not_just_damage": False, "wounds": False}
NOT_EXALTED = [base.value for base in Base if base is not Base.EXALTED]


@contextmanager
def house_rule(kind, hook):
    """Tables must be made inside it, since each keeps the hooks that it first had."""
    rules = RuleSet("unfamiliar")
    rules.after(kind)(hook)
    hooks.install((*RULE_ORDER, rules))
    try:
        yield
    finally:
        hooks.install(RULE_ORDER)


def earlier(fight, kind):
    return [event for event in fight.events if isinstance(event, kind)]


def after_a_feint(fight, event):
    if any(each.feint and each.feint.passed for each in earlier(fight, Revealed)):
        deal(fight, Damage(FOE, 4))


def parting_blow(fight, event):
    deal(fight, Damage(FOE, 3))


def opening_die(fight, event):
    deal(fight, Damage(FOE, fight.dice.roll("opening", "1d2").total))


def best_part_again(fight, event):
    """It reads one part of a sum, and the sum."""
    if event.hit.damage > 3:
        deal(fight, Damage(FOE, earlier(fight, b.DamageRolled)[0].roll.total))


def odd_attack_die(fight, event):
    die = next(each for each in fight.dice.thrown if each.label == "attack").faces[0]
    if isinstance(die, int) and die % 2:
        deal(fight, Damage(FOE, 2))


def typed_burn(fight, event):
    roll = fight.dice.roll("burn", "1d2[fire]+1d2[cold]")
    deal(fight, Damage(FOE, roll.total, by_type=roll.by_type))


def against_a_wall(fight, event):
    if fight.table.grid and fight.table.grid.at((2, 0)):
        deal(fight, Damage(FOE, 5))


def trips(fight, event):
    apply_effect(fight, FOE, EffectSpec(name="prone", rounds="1d2"))


def favours_high(fight, event):
    if event.hit.blow.pick.line is Line.HIGH:
        deal(fight, Damage(FOE, 1))


def advantage(fight, test):
    test.advantage.append("luck")


RULES = {
    "after a feint": (b.Struck, after_a_feint),
    "when a volley ends": (b.VolleyEnded, parting_blow),
    "as the action settles": (Settling, parting_blow),
    "as the action begins": (AttackBegan, opening_die),
    "a part of the sum": (b.Struck, best_part_again),
    "the dice so far": (b.Struck, odd_attack_die),
    "typed dice": (b.Struck, typed_burn),
    "the map": (b.Struck, against_a_wall),
    "the line struck": (b.Struck, favours_high),
    "an effect": (b.Struck, trips),
}


def duel(base="classic", **rules):
    grid = Grid(width=4, height=4, features={"C1": Feature(kind="wall", name="wall")})
    ann = fighter("Ann", who={"square": (0, 0)}, weapons="sword 1d2 + 1d2 acid", attack=-4)
    foe = fighter("Foe", who={"square": (1, 0)}, traits="immune fire", ac=12)
    return table_of(ann, foe, base=base, grid=grid, **PLAIN | rules)


def harm(step):
    foe = step.table.combatants[FOE]
    return 200 - foe.hp, bool(foe.effect("prone"))


def harm_by_the_odds(results):
    return gathered(((each.damage, each.down), chance) for each, chance in results.items())


@pytest.mark.parametrize("name", RULES)
def test_an_attack_with_and_without_a_feint(name):
    # The attack hits from a 16, and the feint works from a 10. Each has an odd and an even face.
    alike = {20: {9: 9, 10: 6, 17: 2, 18: 3}}
    with house_rule(*RULES[name]):
        table = duel(guards=True)
        odds = attack_chances(known(table), Attack(**NAMED))
        for picks, results in (("high", odds.plain), ("high feint low", odds.feinting)):
            real = played(table, Attack(**NAMED, picks=picks), harm, alike=alike)
            assert harm_by_the_odds(results) == real
        assert ("Strike", "taken to be “high”, or “high feint low”") in odds.guard_lines()


@pytest.mark.parametrize("base", NOT_EXALTED)
@pytest.mark.parametrize("checked", [True, False])
def test_advantage_behind_a_guard(monkeypatch, base, checked):
    if checked:
        monkeypatch.setattr(shortcuts, "CHECKED", (*shortcuts.CHECKED, __name__))
    # The attack hits from a 16, and on d20 a sword threatens from a 19.
    alike = {20: {15: 15, 16: 3, 19: 1, 20: 1}}
    with house_rule(AttackTest, advantage):
        table = duel(base, guards=True)
        odds = attack_chances(known(table), Attack(**NAMED, damage="1"))
        real = played(table, Attack(**NAMED, damage="1", picks="left"), harm, alike=alike)
        assert harm_by_the_odds(odds.plain) == real


def steadier_against_a_light_blow(fight, test):
    if test.label in ("dodge", "block") and fight.get(FOE).hp == 199:
        test.modifiers += modifiers((30, "a light blow"))


@pytest.mark.parametrize(
    ("hook", "checked"), [(steadier_against_a_light_blow, False), (advantage, True)]
)
def test_a_flight_through_a_bystander(monkeypatch, hook, checked):
    if checked:
        monkeypatch.setattr(shortcuts, "CHECKED", (*shortcuts.CHECKED, __name__))
    path = Obstacles(in_the_way="huge ox at 5 str 99 reflex +0 dodges")
    action = Knockback(**NAMED, obstacles=path, distance=10, damage="1d2")

    def feet(step):
        return sum(event.feet for event in Happened(step).all(FlightEnded))

    with house_rule(D20Test, hook):
        table = table_of(fighter("Ann", strength=99), fighter("Foe"), **PLAIN)
        odds = knockback_chances(known(table), action).flights
        # The odds are of blows that hit, and the check can't fail. The dodge works from a 10.
        entered = action.but(rolled="attack 10, check 10")
        real = played(table, entered, feet, (6,), {20: {1: 1, 9: 8, 10: 11}})
        assert gathered((each.feet, chance) for each, chance in odds.items()) == real


def doubled(fight, healing):
    healing.amount *= 2


@pytest.mark.parametrize(
    ("ability", "kind", "hook"),
    [
        ({"damage": "1d4", "attack": "ranged"}, b.Struck, opening_die),
        ({"damage": "1d4", "save": "breath"}, AbilityEnded, parting_blow),
        ({"healing": "1d4"}, Healing, doubled),
    ],
)
def test_an_ability(ability, kind, hook):
    with house_rule(kind, hook):
        mage = fighter("Ann", abilities=[{"name": "spell", **ability}])
        table = table_of(mage, fighter("Foe", who={"hp": 100}), **PLAIN)
        spell = table.combatants[ANN].sheet.abilities[0]
        odds = ability_chances(known(table), table, ANN, spell, FOE)
        action = UseAbility(who=role("Ann"), ability="spell", targets=role("Foe"))
        real = played(table, action, lambda step: abs(100 - step.table.combatants[FOE].hp))
        assert gathered((each.amount, chance) for each, chance in odds.items()) == real


@pytest.mark.parametrize(
    ("hook", "why"),
    [
        (lambda fight, _: fight.then(Attack(**NAMED)), "another action"),
        (lambda fight, _: max(fight.dice.roll("best", "2d6").faces), "each face"),
        (lambda fight, _: fight.dice.roll("bits", "1d6").total >> 1, "can't follow"),
        (lambda f, _: questions.choose(f, "which", f.get(ANN), None, "ab"), "somebody's choice"),
    ],
)
def test_what_cannot_be_followed_is_refused(hook, why):
    with house_rule(b.Struck, hook), pytest.raises(Refusal, match=why):
        attack_chances(known(duel(guards=True)), Attack(**NAMED))


def test_a_rule_that_bears_on_the_attack_roll_sees_the_map_even_with_shortcuts(monkeypatch):
    def sheltered(fight, test):
        test.needs += 4 if fight.table.grid else 0

    monkeypatch.setattr(shortcuts, "CHECKED", (*shortcuts.CHECKED, __name__))
    with house_rule(AttackTest, sheltered):
        odds = attack_chances(known(duel()), Attack(**NAMED))
    assert odds.chance(lambda result: result.hits) == Fraction(1, 20)


@pytest.mark.parametrize("base", NOT_EXALTED)
def test_the_shortcuts_change_no_figure_under_the_checked_rules(monkeypatch, base):
    ann = fighter("Ann", size="huge", strength=24, attacks=2, weapons="maul 1d2+23 + 1d2 cold")
    foe = fighter("Foe", shield=1, backlash="1d2", traits="resist cold 1")
    path = Obstacles(in_the_way="small rat at 5 reflex +3 dodges, door at 7 hardness 0 hp 1")

    def figures():
        pair = fighter("Ann", damage="1"), fighter("Foe", mindless=True)
        guarded = known(table_of(*pair, base=base, guards=True, any_guard=True, **PLAIN))
        plain = known(table_of(ann, foe, base=base, wounds=False))
        return (
            attack_chances(guarded, Attack(**NAMED)).plain,
            attack_chances(plain, Attack(**NAMED)).plain,
            knockback_chances(
                plain, Knockback(**NAMED, obstacles=path, distance=9, damage="1")
            ).flights,
            massive_chances(plain, Massive(**NAMED, damage="26", obstacles=Obstacles(wall=10))).hit,
        )

    with_shortcuts = figures()
    monkeypatch.setattr(shortcuts, "CHECKED", ())
    assert figures() == with_shortcuts
