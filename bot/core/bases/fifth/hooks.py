"""What fifth edition adds to a roll: its own bonuses, causes of disadvantage, and criticals."""

from bot.core.bases.fifth import figures
from bot.core.bases.fifth.conditions import CRITICAL_FROM_NEAR, KINDS_OF_UNCONSCIOUS
from bot.core.effects.conditions import PRONE
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import RuleSet
from bot.core.fight.reruns import opening_stats
from bot.core.resolve.aftermath import Settling
from bot.core.resolve.attack_rolls import AttackTest, has_ally_beside, is_near
from bot.core.resolve.blows import AttackBonus, CriticalHit, DamageBoost, Hit
from bot.core.resolve.d20_tests import D20Test
from bot.core.rules.checks import NO_EDGE, Modifier, modifiers
from bot.core.rules.traits import CRITICALS, TraitKind, is_immune, trait_of
from bot.core.space import positions
from bot.core.state.grid import FEET

RULES = RuleSet("fifth", labels={"bless": "1d4", "bane": "1d4"})


@RULES.modifies(AttackBonus)
def aim_spell(bonus: AttackBonus) -> None:
    """A spell attack has a bonus of its own, in place of the one for weapons."""
    if bonus.blow.ability:
        spell_attack = figures.proficiency(bonus.attacker) + bonus.attacker.casting_modifier
        others = tuple(each for each in bonus.modifiers if each.name != "attack")
        bonus.modifiers = modifiers((spell_attack, "spell attack")) + others


@RULES.before(D20Test)
def add_bless_and_bane(fight: Fight, test: D20Test) -> None:
    if test.kind == "check" or test.fails:
        return
    for name, label, sign in (("blessed", "bless", 1), ("blighted", "bane", -1)):
        if name in test.roller.conditions:
            roll = fight.dice.roll(label, "1d4", test.roller.who.id)
            test.modifiers += (Modifier(sign * roll.total, name),)


@RULES.before(AttackTest)
def hamper_attack(fight: Fight, test: AttackTest) -> None:
    attacker = test.roller.who
    held = attacker.effect("grappled")
    if held and held.source not in (None, test.target.who.id):
        test.disadvantage.append("grappled by another")
    if attacker.square and not test.blow.weapon.melee and test.label == "attack":
        foes = (who for who in fight.present() if who.team != attacker.team)
        near = (
            opening_stats(fight, who.id) for who in foes if positions.gap(attacker, who) == FEET
        )
        if not test.roller.unseen and any(
            f.can_act and "blinded" not in f.conditions for f in near
        ):
            test.disadvantage.append("a foe within 5 ft")


@RULES.before(Settling)
def wake_prone(fight: Fight, settling: Settling) -> None:
    """Whoever comes round in a fight is still on the ground."""
    for who, was in list(fight.touched.items()):
        if KINDS_OF_UNCONSCIOUS.isdisjoint(was.conditions) or not fight.is_present(who):
            continue
        now = fight.stats(who)
        awake = not now.out and KINDS_OF_UNCONSCIOUS.isdisjoint(now.conditions)
        if awake and fight.table.has_turn_order and PRONE not in now.conditions:
            fight.impose(who, PRONE)


class Sneaked(set[int]):
    """Those who have had their one sneak attack of this action."""


@RULES.before(DamageBoost)
def allow_sneak_attack(fight: Fight, boost: DamageBoost) -> None:
    """Once in a turn: with advantage, or with an ally beside the foe and no disadvantage."""
    who, foe = boost.attacker.who, boost.target.who
    if not (boost.blow.is_plain and trait_of(who.sheet.traits, TraitKind.SNEAK_ATTACK)):
        return
    edge = boost.attack.edge if boost.attack else NO_EDGE
    open_to_it = bool(edge.advantage) if edge.dice == 2 else has_ally_beside(fight, who, foe)
    boost.off_guard = (boost.blow.sneak or open_to_it) and who.id not in fight.notes(Sneaked)
    if boost.off_guard:
        fight.notes(Sneaked).add(who.id)


def _helpless_and_near(hit: DamageBoost | Hit) -> str:
    """The target's condition that makes any hit a critical, if it has one."""
    if not is_near(hit.blow, hit.attacker, hit.target):
        return ""
    return next((name for name in hit.target.conditions if name in CRITICAL_FROM_NEAR), "")


def is_critical(hit: DamageBoost | Hit) -> bool:
    """On a 20, or in a threat range that was typed, and on any near hit at the helpless."""
    if hit.attack is None or is_immune(hit.target.sheet.traits, CRITICALS):
        return False
    own = hit.blow.weapon.own_critical
    return hit.attack.natural >= (own.threat if own else 20) or bool(_helpless_and_near(hit))


def strike_critically(fight: Fight, boost: DamageBoost) -> None:
    if is_critical(boost):
        boost.dice_twice = True
        fight.emit(CriticalHit(boost.attacker.who, boost.target.who, _helpless_and_near(boost)))


def long_range(test: AttackTest, feet: int) -> None:
    if feet > figures.normal_range(test.blow.weapon):
        test.disadvantage.append("long range")
