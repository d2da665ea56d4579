"""A reach weapon strikes first at those who close in, and keeps its wielder clear of backlash."""

from bot.core.dice import Roll
from bot.core.effects.conditions import FREE_ATTACK_SPENT
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.reruns import opening_stats
from bot.core.fight.stats import Reach, Stats
from bot.core.resolve import attacks
from bot.core.resolve.approach import ClosedIn, distance_to
from bot.core.resolve.blows import Blow, Struck
from bot.core.resolve.damage import Damage, deal
from bot.core.rules.weapons import Weapon, reach_switch
from bot.core.rulesets.reach.switches import MAY_REACH, RULES
from bot.core.state.combatant import Combatant

REACH_FEET = 5


class FreeAttack(Event):
    holder: Combatant
    closer: Combatant


class Backlash(Event):
    source: Combatant
    roll: Roll | None
    """None if the attacker was too far away."""


class SpentThisRun(set[int]):
    """Those who have made their free attack, for when no turn order keeps count."""


@RULES.modifies(Reach)
def lengthen(reach: Reach) -> None:
    weapon, switch = reach.weapon, MAY_REACH.get(reach_switch(reach.weapon))
    if weapon.melee and (weapon.reach or (switch and reach.stats.rules[switch])):
        reach.extra = REACH_FEET


def draws_free_attack(closer: Stats, weapon: Weapon, foe: Stats) -> bool:
    """With no shield, and at most a light weapon. A natural one that is outreached is none."""
    outreached = weapon.natural and closer.reach(weapon) < foe.reach(foe.weapon())
    return (weapon.light or outreached) and not closer.shield


@RULES.after(ClosedIn)
def strike_first(fight: Fight, event: ClosedIn) -> None:
    who = event.who
    if who < 0 or event.stopped:
        return
    closer = opening_stats(fight, who)
    for foe in (opening_stats(fight, each) for each in event.foes):
        if draws_free_attack(closer, event.weapon, foe) and _threatens(fight, foe, fight.get(who)):
            holder = foe.who.id
            fight.notes(SpentThisRun).add(holder)
            fight.emit(FreeAttack(foe.who, fight.get(who)))
            blow = Blow(holder, ((who,),), foe.weapon(), guarded=False, free=True)
            with fight.dice.interrupted():
                attacks.volley(fight, [blow])
            if fight.table.clock.running:
                fight.impose(holder, FREE_ATTACK_SPENT, fight.after_rounds(1))
            if not fight.stats(who).can_act:
                event.stopped = True
                return


def _threatens(fight: Fight, foe: Stats, closer: Combatant) -> bool:
    holder, weapon = fight.get(foe.who.id), foe.weapon()
    if holder.id in fight.notes(SpentThisRun) or holder.effect(FREE_ATTACK_SPENT):
        return False
    if foe.prevented("act", "attack") or not foe.has_reach(weapon):
        return False
    return distance_to(closer, foe.who) < foe.reach(weapon)


@RULES.after(Struck, "always")
def suffer_backlash(fight: Fight, event: Struck) -> None:
    attacker, target, weapon = event.hit.attacker, event.hit.target, event.hit.blow.weapon
    if not (target.sheet.backlash and weapon.melee):
        return
    if attacker.has_reach(weapon):
        fight.emit(Backlash(target.who, None))
        return
    roll = fight.dice.roll("backlash", target.sheet.backlash, target.who.id)
    fight.emit(Backlash(target.who, roll))
    deal(fight, Damage(attacker.who.id, max(0, roll.total)))
