"""Wounds to a behemoth's limbs, and what they cost it. All but the wounds is our own ruling."""

from math import ceil

from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.arms import UsableAttacks
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.resolve.aftermath import interrupt
from bot.core.resolve.damage import wounds_from
from bot.core.rules.weapons import Weapon
from bot.core.rulesets.behemoths import arithmetic, locations
from bot.core.rulesets.behemoths import events as e
from bot.core.rulesets.behemoths.arithmetic import DISABLED, SEVERED
from bot.core.rulesets.behemoths.switches import LIMB_EFFECTS, RULES
from bot.core.state.behemoth import Behemoth, Location
from bot.core.words import fold


def whole_threshold(stats: Stats) -> int:
    return arithmetic.threshold(stats.sheet.constitution, stats.sheet.level, stats.sheet_ac)


def limb_threshold(stats: Stats) -> int:
    by_rule = arithmetic.threshold_of_limb(whole_threshold(stats))
    return (stats.who.behemoth and stats.who.behemoth.threshold) or by_rule


def wound_limb(fight: Fight, who: int, limb: Location, damage: int, rolled: int = 0) -> None:
    """`rolled` is a blow's damage before any reduction."""
    giant = fight.stats(who)
    threshold, before = limb_threshold(giant), giant.who.behemoth
    assert before
    wounds = wounds_from(giant, damage, threshold)
    limb = next(place for place in before.locations if place.name == limb.name)
    limb = limb.but(wounds=limb.wounds + wounds, tried=True)
    withstood = before.withstood if wounds else max(before.withstood, rolled)
    fight.update(who, behemoth=locations.replaced(before, limb).but(withstood=withstood))
    fight.emit(e.LimbHit(giant.who, limb, damage, threshold, wounds))
    if wounds:
        follow_wounds(fight, who, before)


def follow_wounds(fight: Fight, who: int, before: Behemoth) -> None:
    """Only a change has any effect, so a condition that the GM has cleared stays cleared."""
    stats = fight.stats(who)
    after = stats.who.behemoth
    if after is None or stats.out or not fight.rules[LIMB_EFFECTS]:
        return
    _follow_legs(fight, who, _lameness(before), _lameness(after))
    if _arms_ruined(after) > _arms_ruined(before):
        left = len(after.arms) - _arms_ruined(after)
        fight.emit(e.ArmRuined(stats.who, left))
        if not left:
            interrupt(fight, who, "attack", cause="left with no arm")


def _lameness(giant: Behemoth) -> int:
    """The wounds that at least half of its legs have, or 1 if any leg has one."""
    wounds = sorted((leg.wounds for leg in giant.legs), reverse=True)
    if not any(wounds):
        return 0
    return max(1, min(wounds[(len(wounds) - 1) // 2], SEVERED))


def _follow_legs(fight: Fight, who: int, before: int, after: int) -> None:
    if after < before:
        fight.lift(who, *([e.FLOORED] if after else [e.FLOORED, e.LAMED]))
    if after <= before:
        return
    if not before:
        fight.impose(who, e.LAMED)
        fight.emit(e.Lamed(fight.get(who)))
    if after < DISABLED:
        return
    rounds = None if after == SEVERED else fight.dice.roll("prone", arithmetic.TOPPLE_ROUNDS)
    fight.impose(who, c.PRONE)
    if rounds is None:
        fight.impose(who, e.FLOORED)
    elif fight.table.clock.running:
        fight.impose(who, e.FLOORED, fight.after_rounds(rounds.total))
    fight.emit(e.Toppled(fight.get(who), rounds))


def _arms_ruined(giant: Behemoth) -> int:
    return sum(arm.wounds >= DISABLED for arm in giant.arms)


def _share_of_arms(stats: Stats) -> float:
    """The share of its arms that it can still strike with."""
    giant = stats.who.behemoth
    if not (giant and giant.arms and stats.rules[LIMB_EFFECTS] and stats.rules[RULES.module]):
        return 1
    return 1 - _arms_ruined(giant) / len(giant.arms)


def _needs_an_arm(weapon: Weapon) -> bool:
    words = (word.removesuffix("s") for word in fold(weapon.name).split())
    return arithmetic.ARMLESS_ATTACKS.isdisjoint(words)


def require_an_arm(stats: Stats, weapon: Weapon) -> None:
    if not _share_of_arms(stats) and _needs_an_arm(weapon):
        raise Refusal(
            f"{stats.who.name} has no arm left for its {weapon.name}. It can still slam. "
            "The GM can mend an arm with /behemoth location."
        )


@RULES.modifies(UsableAttacks)
def lose_blows(usable: UsableAttacks) -> None:
    share = _share_of_arms(usable.stats)
    if share == 1:
        return
    by_arm = [place for place, (weapon, _) in enumerate(usable.attacks) if _needs_an_arm(weapon)]
    lost = by_arm[ceil(len(by_arm) * share) :]
    usable.attacks = tuple(each for place, each in enumerate(usable.attacks) if place not in lost)
