"""How a behemoth takes blows: the size table, locations, limbs and pools."""

from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.stats import HealthState, Reach
from bot.core.resolve.blows import AttackBonus, BlowResolved, Declaration, Guardable, Hit
from bot.core.resolve.damage import (
    COLLISION,
    EXACT,
    FALL,
    IMPACT,
    Damage,
    WoundThreshold,
    spend_temp_hp,
)
from bot.core.resolve.forced_moves import Immovable
from bot.core.rules.checks import Modifier, modifiers
from bot.core.rules.weapons import UNARMED
from bot.core.rulesets.behemoths import arithmetic, locations
from bot.core.rulesets.behemoths import events as e
from bot.core.rulesets.behemoths.limbs import limb_threshold, require_an_arm, wound_limb
from bot.core.rulesets.behemoths.switches import (
    FIFTH_FOR_ALL,
    POOL_OVERFLOW,
    RULES,
    SIZE_TABLE_FOR_ALL,
)
from bot.core.state.behemoth import Behemoth, Location
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.abilities.events import AbilityAimed, AbilityEnded, CasterLevel
from bot.core.views.queries import time_left


class PlacesStruck(dict[int, Location | None]):
    """By behemoth, the limb that a blow or touch has just hit, or None if it reached no place."""


@RULES.modifies(WoundThreshold, "always")
def give_threshold(query: WoundThreshold) -> None:
    if query.stats.who.behemoth:
        query.terms, query.limbs = (Modifier(limb_threshold(query.stats), ""),), True


@RULES.modifies(HealthState, "always")
def never_weaken(state: HealthState) -> None:
    """It is down when its last pool is gone, whatever the base game says of dying."""
    if state.stats.who.behemoth:
        state.settled, state.conditions = True, (c.DOWN,) if state.hp <= 0 else ()


@RULES.modifies(Reach, "always")
def use_own_reach(reach: Reach) -> None:
    if giant := reach.stats.who.behemoth:
        reach.natural = giant.reach or reach.natural


@RULES.modifies(AttackBonus, "always")
def apply_size_table(bonus: AttackBonus) -> None:
    attacker, target, rules = bonus.attacker, bonus.target, bonus.attacker.rules
    giant = (attacker.who.behemoth or target.who.behemoth) and rules[RULES.module]
    if giant or rules[SIZE_TABLE_FOR_ALL]:
        by_size = arithmetic.size_modifier(attacker.sheet.size, target.sheet.size)
        bonus.modifiers += modifiers((by_size, "size"))


@RULES.modifies(CasterLevel, "always")
def cast_at_own_share(query: CasterLevel) -> None:
    if giant := query.stats.who.behemoth:
        level = arithmetic.caster_level(giant.pseudo_level or query.level, giant.casting)
        query.level = 0 if giant.casting == "none" else max(1, level)


@RULES.modifies(Immovable)
def stand_firm(query: Immovable) -> None:
    giant = query.target.who
    if giant.behemoth and (not query.intended or query.attacker.who.climbs(giant)):
        query.immune = True


@RULES.modifies(Guardable, "always")
def leave_climbers_unguarded(query: Guardable) -> None:
    if query.attacker.climbs(query.target):
        query.allowed = False


@RULES.before(Declaration, "always")
def check_declaration(fight: Fight, attack: Declaration) -> None:
    target = attack.target
    giant = target if target and target.behemoth and fight.rules[RULES.module] else None
    if target and attack.location and not giant:
        raise Refusal(f"{target.name} is no behemoth, so has no locations. Leave that out.")
    for who, weapon in zip(attack.members, attack.weapons, strict=True):
        if target and who.climb and weapon.two_handed:
            raise Refusal(f"{who.name} is climbing and has one hand free. Name another weapon.")
        if target and who.behemoth:
            require_an_arm(fight.stats(who.id), weapon)
        if giant:
            locations.aim_at(fight.stats(who.id), weapon, giant, attack.location)
        busy = who.effect(e.SLAMMING)
        if busy and busy.until and attack.lands is not None and attack.lands < busy.until:
            left = time_left(fight.table, busy.until)
            raise Refusal(f"{who.name} slammed, and lands no other attack for another {left}.")


@RULES.before(Damage)
def reduce_damage(fight: Fight, damage: Damage) -> None:
    body = fight.get(damage.target)
    if body.behemoth is None:
        return
    struck = fight.notes(PlacesStruck)
    if damage.hit:
        _strike_location(fight, damage, damage.hit, body, body.behemoth)
    elif body.id in struck and damage.type not in (COLLISION, IMPACT, FALL, EXACT):
        # A touch's damage, or the fire or poison that rides on a blow, lands on the same place.
        damage.absorbed = True
        if limb := struck[body.id]:
            wound_limb(fight, body.id, limb, damage.amount)
        damage.amount = 0
    elif fight.rules[FIFTH_FOR_ALL] and damage.type != EXACT:
        _cut_to_a_fifth(fight, damage, damage.amount)
    elif damage.type in (COLLISION, IMPACT):
        _cut_to_a_fifth(fight, damage, damage.amount - damage.from_fall)


def _cut_to_a_fifth(fight: Fight, damage: Damage, part: int) -> None:
    damage.amount += arithmetic.fifth(part) - part
    fight.emit(e.CutToAFifth(fight.get(damage.target), part, arithmetic.fifth(part)))


def _strike_location(
    fight: Fight, damage: Damage, hit: Hit, body: Combatant, giant: Behemoth
) -> None:
    weapon, place, dealt = hit.blow.weapon, giant.locations[0], damage.amount
    if hit.single:
        try:
            place = locations.aim_at(hit.attacker, weapon, body, hit.blow.location)
        except Refusal:
            damage.amount, damage.absorbed = 0, True
            fight.notes(PlacesStruck)[body.id] = None
            fight.emit(e.LocationMissed())
            return
    if locations.takes_wounds(place, body.sheet.size):
        damage.absorbed = True
        fight.notes(PlacesStruck)[body.id] = place
        wound_limb(fight, body.id, place, dealt, hit.damage or 0)
        return
    spell = weapon.spell and not fight.rules[FIFTH_FOR_ALL]
    full = weapon.siege or spell or hit.attacker.who.behemoth is not None
    seen = place.but(found=True, listed=True) if place.weak else place
    fight.update(body.id, behemoth=locations.replaced(giant, seen.but(tried=True)))
    if place.weak:
        damage.amount = dealt * place.multiplier
    elif not full:
        damage.amount = arithmetic.fifth(dealt)
    fight.emit(e.LocationHit(place, dealt, damage.amount, full))


@RULES.after(AbilityAimed)
def place_a_touch(fight: Fight, event: AbilityAimed) -> None:
    """A touch gets no higher than a fist would."""
    struck, ability = fight.notes(PlacesStruck), event.ability
    struck.clear()
    if not (ability.is_touch or ability.attack in ("melee", "touch")):
        return
    for giant in (who for who in event.targets if who.behemoth and who.id != event.user.id):
        try:
            place = locations.aim_at(fight.stats(event.user.id), UNARMED, giant, "")
        except Refusal:
            struck[giant.id] = None
            continue
        if locations.takes_wounds(place, giant.sheet.size):
            struck[giant.id] = place


@RULES.after(AbilityEnded)
def end_touch(fight: Fight, event: AbilityEnded) -> None:
    fight.notes(PlacesStruck).clear()


@RULES.after(BlowResolved)
def end_blow(fight: Fight, event: BlowResolved) -> None:
    if event.target.who.behemoth:
        fight.notes(PlacesStruck).clear()


@RULES.before(Damage, "always")
def drain_pools(fight: Fight, damage: Damage) -> None:
    body = fight.get(damage.target)
    giant = body.behemoth
    if giant is None or damage.absorbed:
        return
    spend_temp_hp(fight, damage)
    damage.absorbed, pool = True, fight.stats(body.id).max_hp
    hp, spare = arithmetic.drain_pools(
        body.hp or 0, giant.spare_pools, pool, damage.amount, fight.rules[POOL_OVERFLOW]
    )
    fight.update(body.id, hp=hp, behemoth=giant.but(spare_pools=spare))
    fight.emit(e.PoolDrained(body, fight.get(body.id), damage, spare))
    if hp and spare < giant.spare_pools:
        daze = fight.dice.roll("daze", arithmetic.DAZE_ROUNDS)
        fight.impose(body.id, c.DAZED, fight.after_rounds(daze.total))
        fight.emit(e.PoolLost(body, daze))
