"""What a massive blow does to a shield, and to whoever it hits."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.resolve.blows import Blow, Deflected, Hit, Miss, Parry, Struck
from bot.core.resolve.d20_tests import roll_check
from bot.core.resolve.damage import IMPACT, Damage, deal
from bot.core.resolve.forced_moves import (
    force_move,
    force_off_ledge,
    is_immovable,
    knock_prone,
    strike_objects,
)
from bot.core.resolve.possible_outcomes import PossibleOutcomes
from bot.core.rules.checks import modifiers, total
from bot.core.rules.damage_types import PHYSICAL, DamageType
from bot.core.rulesets.massive import arithmetic
from bot.core.rulesets.massive import events as e
from bot.core.rulesets.massive.arithmetic import THRESHOLD, TUMBLE_DC, Requirement
from bot.core.rulesets.massive.interceptions import interceptor
from bot.core.rulesets.massive.switches import MIN_SIZE, RULES
from bot.core.space.trajectory import Bystander, Ledge, Trajectory, plot, travel
from bot.core.state.grid import COMPASS, FEET


def unmet(blow: Blow, attacker: Stats, target: Stats, damage: int) -> list[Requirement]:
    weapon = blow.weapon
    return arithmetic.unmet(
        damage,
        attacker.sheet.size,
        target.sheet.size,
        melee=weapon.melee,
        kinetic=not (weapon.energy or weapon.spell),
        smallest=attacker.rules[MIN_SIZE],
    )


def _force(damage: int | None, extra: Mapping[DamageType, int]) -> int:
    """The kinetic part of a blow's damage."""
    return (damage or 0) - sum(amount for kind, amount in extra.items() if kind not in PHYSICAL)


def _is_massive(fight: Fight, blow: Blow, attacker: Stats, target: Stats, damage: int) -> bool:
    """The test is recorded only where the damage is big enough to wonder."""
    if blow.manoeuvre or (damage < THRESHOLD and not blow.explain):
        return False
    missing = unmet(blow, attacker, target, damage)
    fight.emit(e.MassiveTested(blow, attacker, target, damage, missing))
    return not missing


@RULES.before(PossibleOutcomes)
def foresee_throws(fight: Fight, possible: PossibleOutcomes) -> None:
    for blow in possible.blows:
        attacker = fight.stats(blow.attacker)
        # Against itself only the gap is missing. The foe's size may be hidden, or the foe change.
        possible.may_move_the_foe |= unmet(blow, attacker, attacker, THRESHOLD) == ["size gap"]


@RULES.before(Miss)
def strike_the_shield(fight: Fight, miss: Miss) -> None:
    """A deflection matters only if enough damage would make the blow massive."""
    if arithmetic.deflected(miss.attack, miss.target.shield) and not miss.blow.manoeuvre:
        miss.deflected = not unmet(miss.blow, miss.attacker, miss.target, THRESHOLD)


@RULES.before(Parry)
def strike_the_guard(fight: Fight, parry: Parry) -> None:
    if not parry.blow.manoeuvre:
        parry.forceful = not unmet(parry.blow, parry.attacker, parry.target, THRESHOLD)


@RULES.after(Deflected)
def take_the_force(fight: Fight, event: Deflected) -> None:
    """On the shield, or on Strength where a guard stopped the blow without one."""
    blow, attacker, target = event.blow, event.attacker, event.target
    damage = _force(event.damage, event.extra)
    if not _is_massive(fight, blow, attacker, target, damage):
        return
    if target.shield or blow.given:
        _batter_shield(fight, target, damage)
    else:
        _stagger(fight, blow, attacker, target, damage)


def _batter_shield(fight: Fight, target: Stats, damage: int) -> None:
    who, sheet, lands_on = target.who, target.sheet, None
    needs, hand = arithmetic.shield_save_needed(sheet), fight.dice.of(who.id)
    test = arithmetic.try_shield(hand, damage, needs, sheet.shield_magic, sheet.defender)
    if test.distance and test.direction and fight.table.grid and who.square:
        step = list(COMPASS.values())[test.direction.total - 1]
        lands_on, _ = travel(fight.table.grid, 1, who.square, step, test.distance.total)
    fight.emit(e.ShieldBattered(target, test, lands_on))
    if test.result != "kept":
        fight.impose(who.id, c.SHIELD_BROKEN if test.result == "broken" else c.SHIELD_LOST)


@RULES.before(Hit)
def weigh_the_hit(fight: Fight, hit: Hit) -> None:
    force = _force(hit.damage, hit.extra)
    hit.overwhelming = _is_massive(fight, hit.blow, hit.attacker, hit.target, force)
    if hit.overwhelming and (master := interceptor(fight, hit)):
        hit.intercepted = True
        fight.emit(e.Intercepted(master.who, hit.target.who))
        _batter_shield(fight, master, force)


def strength_now(target: Stats) -> int:
    return target.sheet.strength + total(target.bonuses("strength"))


@RULES.after(Struck)
def stagger(fight: Fight, event: Struck) -> None:
    hit = event.hit
    if hit.overwhelming and not fight.stats(hit.target.who.id).out:
        force = _force(hit.damage, hit.extra)
        hit.moved = _stagger(fight, hit.blow, hit.attacker, hit.target, force)


def _stagger(fight: Fight, blow: Blow, attacker: Stats, target: Stats, damage: int) -> bool:
    """Returns whether it has settled where the target ends up."""
    who = target.who
    if is_immovable(attacker, target, intended=False):
        fight.emit(e.Unmoved())
        return True
    nimble = target.can_act and not target.prevented("walk")
    hand, skill = fight.dice.of(who.id), target.sheet.acrobatics if nimble else None
    terms = modifiers((skill or 0, "Acrobatics"))
    check = partial(roll_check, fight, target, "acrobatics", "dexterity", terms, TUMBLE_DC)
    tumbles = None if fight.game.percent_skills else check
    result = arithmetic.stagger(hand, damage, strength_now(target), skill, tumbles)
    if result.prone and not who.stand_in:
        result = replace(result, prone=knock_prone(fight, who.id))
    fight.emit(e.Staggered(target, damage, result))
    if result.distance:
        path = plot(fight, attacker.who, who, blow.waypoints, blow.direction)
        _throw(fight, blow, path, who.id, result.distance.total, result.prone)
    return result.prone or result.distance is not None


def _throw(fight: Fight, blow: Blow, path: Trajectory, who: int, feet: int, prone: bool) -> None:
    other = None
    obstacle = path.first(feet)
    if obstacle is None:
        force_move(fight, path, who, feet)
    elif isinstance(obstacle, Ledge):
        force_off_ledge(fight, path, who, obstacle)
    else:
        impact = fight.dice.roll("impact", arithmetic.IMPACT)
        other = fight.get(obstacle.id) if isinstance(obstacle, Bystander) else None
        fight.emit(e.Impacted(impact, obstacle, other))
        deal(fight, Damage(who, impact.total, IMPACT))
        if other:
            deal(fight, Damage(other.id, impact.total, IMPACT))
        else:
            strike_objects(fight, path, obstacle.at, 0)
        force_move(fight, path, who, obstacle.at - FEET)
    fight.emit(e.ThrownBack(feet, obstacle, other, prone, blow.waypoints))
