"""The one attack roll, which weapons, spells and aimed bodies all make."""

from bot.core.dice import Roll
from bot.core.fight.arms import printed_bonus
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.resolve import blows as b
from bot.core.resolve.advantage import hits_helpless, misses_unseen
from bot.core.resolve.blows import Blow, Verdict
from bot.core.resolve.d20_tests import D20Test, roll_d20
from bot.core.rules.checks import Check, Modifiers, modifiers, total


class AttackTest(D20Test):
    blow: Blow
    target: Stats
    armor: Modifiers
    """The terms of the AC that it `needs`."""


def attack_modifiers(attacker: Stats, target: Stats, blow: Blow) -> Modifiers:
    weapon, part = blow.weapon, blow.part
    printed = part.printed if part else None
    if part is None and attacker.sheet.routines:
        printed = printed_bonus(attacker, weapon)
    own = attacker.attack(weapon.melee, printed) + modifiers(
        (weapon.bonus if printed is None else 0, "weapon"),
        (part.adjust if part else 0, "routine"),
        (blow.bonus, "bonus"),
    )
    return attacker.ask(b.AttackBonus(blow, attacker, target, own)).modifiers


def attack_test(blow: Blow, attacker: Stats, target: Stats) -> AttackTest:
    """Its figures, before any die is rolled."""
    weapon, unaware = blow.weapon, bool(attacker.prevented("be seen"))
    armor = target.armor_class(weapon.melee, weapon.touch_attack, unaware)
    terms = attack_modifiers(attacker, target, blow)
    return AttackTest(attacker, "attack", "attack", terms, total(armor), blow, target, armor)


def roll_attack(
    fight: Fight, test: AttackTest, single: bool, shared: list[Roll] | None = None
) -> tuple[Verdict, Check | None]:
    """How the blow fares, and its roll if it needs one. It is `single` if it has one target."""
    blow, attacker, target = test.blow, test.roller, test.target
    if hits_helpless(fight, target, blow.weapon.melee):
        return "hit", None
    attack = roll_d20(fight, test, shared)
    unknown_bonus = attacker.who.stand_in and attacker.sheet.attack is None
    verdict: Verdict = "hit"
    if unknown_bonus or (target.who.stand_in and target.sheet.ac is None):
        verdict = "unjudged"
    elif not attack.passed:
        miss = fight.propose(b.Miss(blow, attacker, target, attack))
        verdict = "deflected" if miss.deflected else "miss"
    fight.emit(b.AttackRolled(attacker.who, target.who, attack, test.armor, verdict, single))
    if verdict == "hit" and misses_unseen(fight, attacker, target):
        verdict = "miss"
    return verdict, attack
