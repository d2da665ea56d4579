"""The one attack roll, which weapons, spells and aimed bodies all make."""

from bot.core.dice import Roll
from bot.core.effects.definitions import Rolls
from bot.core.fight.arms import printed_bonus
from bot.core.fight.fight import Fight
from bot.core.fight.reruns import opening_stats
from bot.core.fight.stats import Stats
from bot.core.resolve import blows as b
from bot.core.resolve.blows import Blow, Verdict
from bot.core.resolve.d20_tests import D20Test, roll_d20
from bot.core.resolve.helpless_and_unseen import hits_helpless, misses_unseen
from bot.core.rules.checks import Check, Modifiers, modifiers, total
from bot.core.space import positions
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET


class AttackTest(D20Test):
    blow: Blow
    target: Stats
    armor: Modifiers
    """The terms of the AC that it `needs`."""

    def weigh_conditions(self, fight: Fight) -> None:
        self.weigh(fight, self.roller, {"its attacks"})
        if self.target.conditions:
            near = is_near(self.blow, self.roller, self.target)
            distance: Rolls = "attacks on it from 5 ft" if near else "attacks on it from afar"
            self.weigh(fight, self.target, {"attacks on it", distance}, " target")


def is_near(blow: Blow, attacker: Stats, target: Stats) -> bool:
    """Within 5 ft. With no map, a melee attack is taken to be."""
    feet = positions.gap(attacker.who, target.who)
    return blow.weapon.melee if feet is None else feet <= FEET


def has_ally_beside(fight: Fight, who: Combatant, foe: Combatant) -> bool:
    """One who can act. With no map, one of its unit, or one whose latest attack is at that foe."""
    for ally in fight.present():
        if ally.team == who.team and ally.id != who.id and opening_stats(fight, ally.id).can_act:
            feet = positions.gap(ally, foe)
            together = ally.last_attacked(foe) or (who.unit and ally.unit == who.unit)
            is_beside = together if feet is None else feet <= FEET
            if is_beside:
                return True
    return False


def attack_modifiers(attacker: Stats, target: Stats, blow: Blow) -> Modifiers:
    weapon, part = blow.weapon, blow.part
    printed = part.printed if part else None
    if part is None and attacker.sheet.routines:
        printed = printed_bonus(attacker, weapon)
    own = attacker.attack(weapon.melee, printed) + attacker.weapon_bonus(weapon, printed)
    own += modifiers((part.adjust if part else 0, "routine"), (blow.bonus, "bonus"))
    return attacker.ask(b.AttackBonus(blow, attacker, target, own)).modifiers


def attack_test(blow: Blow, attacker: Stats, target: Stats) -> AttackTest:
    """Its figures, before any die is rolled."""
    weapon, unaware = blow.weapon, bool(attacker.prevented("be seen"))
    touch = weapon.touch_attack and attacker.game.touch_attacks
    armor = target.armor_class(weapon.melee, touch, unaware)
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
