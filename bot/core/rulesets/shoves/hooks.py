"""Exact hits, natural 20s, intended shoves and giving ground, applied to combatants."""

from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.resolve import aftermath
from bot.core.resolve.approach import ClosedIn
from bot.core.resolve.blows import AttackBonus, DamageFormula, Hit, Pursuit, Struck, VolleyEnded
from bot.core.resolve.damage import Damage
from bot.core.resolve.effects import Affliction
from bot.core.resolve.forced_moves import (
    Displaced,
    force_move,
    force_off_ledge,
    is_immovable,
    knock_prone,
    push,
)
from bot.core.resolve.saves import Save, roll_save, save_of
from bot.core.rules import initiative
from bot.core.rules.checks import Modifiers, SaveKind, modifiers
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.rulesets.shoves import arithmetic
from bot.core.rulesets.shoves import events as e
from bot.core.rulesets.shoves.follow_ups import Follow, FollowUp, follow
from bot.core.rulesets.shoves.switches import BRUTALITY, RULES, SHOVE_SAVE, TRADE_DAMAGE
from bot.core.space.positions import Walked
from bot.core.space.trajectory import Ledge, plot
from bot.core.state.combatant import Combatant
from bot.core.state.effects import EffectSpec
from bot.core.state.grid import FEET
from bot.core.systems.hit_points.events import GroundOffered


@RULES.modifies(AttackBonus, "always")
def penalise_intent(bonus: AttackBonus) -> None:
    if isinstance(shove := bonus.blow.manoeuvre, e.Shove):
        bonus.modifiers += modifiers((arithmetic.ATTACK_PENALTY[shove.kind], f"knock-{shove.kind}"))


@RULES.modifies(DamageFormula, "always")
def lessen_damage(formula: DamageFormula) -> None:
    if isinstance(shove := formula.blow.manoeuvre, e.Shove):
        formula.halved = True
        formula.fixed = arithmetic.PUSH_DAMAGE if shove.kind == "back" else None


def save_against(who: Stats, foe: Stats, extra: Modifiers = ()) -> Save:
    """The save against being pushed or felled."""
    agile = who.rules[SHOVE_SAVE] == "breath"
    kind = SaveKind.DEXTERITY if agile else SaveKind.STRENGTH
    if who.rules[BRUTALITY]:
        extra += arithmetic.bulk_bonus(who.sheet.size)
    return save_of(who, kind, foe.strength_dc, foe, extra)


@RULES.after(Struck)
def shove(fight: Fight, event: Struck) -> None:
    hit = event.hit
    blow, attacker, target, who = hit.blow, hit.attacker, hit.target, hit.target.who.id
    intent = blow.manoeuvre.kind if isinstance(blow.manoeuvre, e.Shove) else None
    if hit.attack is None or hit.moved or (blow.manoeuvre and not intent):
        return
    trigger = arithmetic.triggered(hit.attack, attacker.sheet.level, target.sheet.level, intent)
    if trigger is None or not _can_shove(hit) or fight.stats(who).out:
        return
    immune = is_immovable(attacker, target, intended=bool(intent))
    fight.emit(e.ShoveTriggered(target.who, trigger, bool(intent), immune))
    if immune:
        return
    if trigger.save is not None:
        save = roll_save(fight, save_against(target, attacker, trigger.save), e.ShoveResisted)
        if save.passed:
            return
        if save.natural == 1 and fight.rules[BRUTALITY]:
            _brutalise(fight, who, trigger.kind)
    hit.moved = True
    if trigger.kind == "back":
        _push(fight, hit)
        return
    if not knock_prone(fight, who):
        return
    aftermath.interrupt(fight, who, cause="knocked down")
    fight.emit(e.KnockedDown(target.who))
    fight.then(FollowUp(attacker=attacker.who.id, foe=who), optional=True)


def _can_shove(hit: Hit) -> bool:
    real = not (hit.attacker.who.stand_in or hit.target.who.stand_in)
    return real and hit.single and hit.blow.weapon.melee and not (hit.blow.free or hit.blow.ability)


def _brutalise(fight: Fight, who: int, kind: arithmetic.ShoveKind) -> None:
    fight.emit(e.Brutalised())
    if kind == "down":
        until = initiative.end_of_next_round(fight.now, fight.rules[ROUND_SEGMENTS])
        if not fight.propose(Affliction(who, EffectSpec(name=c.STUNNED), None)).stopped:
            fight.impose(who, c.STUNNED, until)
        return
    weapon = fight.stats(who).weapon()
    if not weapon.natural and not fight.get(who).effect(c.DISARMED):
        fight.impose(who, c.DISARMED, note=weapon.name)


def _push(fight: Fight, hit: Hit) -> None:
    attacker, target = hit.attacker.who, fight.get(hit.target.who.id)
    path = plot(fight, attacker, target, hit.blow.waypoints, hit.blow.direction)
    feet, drop = push(fight, path, target.id, arithmetic.FEET)
    unmapped = target.square is None or attacker.square is None
    fight.emit(e.Pushed(attacker, target, feet, drop, not fight.table.clock.running, unmapped))
    if drop is None:
        _lose_attack(fight, fight.get(target.id))
        fight.notes(Pushes).append((attacker.id, target.id))


def _lose_attack(fight: Fight, who: Combatant) -> None:
    """Unless they have attacked this round: the one that is wound up, or else their next in it."""
    if who.turn is None:
        return
    length, attacked = fight.rules[ROUND_SEGMENTS], who.turn.attacked
    until = initiative.end_of_round(fight.now, length)
    if attacked is not None and attacked >= until - length:
        return
    if not aftermath.interrupt(fight, who.id, "attack", cause="pushed back"):
        fight.impose(who.id, c.ATTACK_LOST, until)
        fight.emit(e.AttackLost(who, until))


class Pushes(list[tuple[int, int]]):
    """Each attacker who may yet follow, with the foe that was pushed."""


@RULES.before(Pursuit)
def follow_between_blows(fight: Fight, pursuit: Pursuit) -> None:
    pushes, pair = fight.notes(Pushes), (pursuit.blow.attacker, pursuit.target)
    if pair in pushes:
        pushes[:] = [each for each in pushes if each != pair]
        attacker, foe = map(fight.get, pair)
        pursuit.followed = follow(fight, attacker, foe, pursuit.blow.weapon, between_blows=True)


@RULES.after(VolleyEnded)
def offer_to_follow(fight: Fight, event: VolleyEnded) -> None:
    pushes = fight.notes(Pushes)
    for attacker, foe in dict.fromkeys(pushes):
        if (
            fight.get(attacker).square
            and fight.get(foe).square != fight.start.combatants[foe].square
        ):
            fight.then(Follow(attacker=attacker, foe=foe), optional=True)
    pushes.clear()


@RULES.before(GroundOffered, "always")
def require_trading(fight: Fight, offer: GroundOffered) -> None:
    if not fight.rules[TRADE_DAMAGE]:
        raise Refusal("Giving ground is off here. The GM turns on trade_damage in /gm rules.")


@RULES.before(Damage, "always")
def give_ground(fight: Fight, damage: Damage) -> None:
    """A defender in the stance trades damage for squares."""
    hit = damage.hit
    if hit is None or not (willing := hit.target.who.standing.give_ground):
        return
    blow, who = hit.blow, hit.target.who
    ordinary = blow.weapon.melee and not (blow.manoeuvre or hit.overwhelming)
    if not (fight.rules[TRADE_DAMAGE] and hit.target.can_act and ordinary):
        return
    path = plot(fight, hit.attacker.who, who, blow.waypoints)
    obstacle, room = path.first(willing * FEET), willing
    if obstacle:
        room = obstacle.at // FEET if isinstance(obstacle, Ledge) else obstacle.at // FEET - 1
    squares = arithmetic.squares_given(damage.amount, willing, max(0, room))
    if not squares:
        return
    saved = squares * arithmetic.HP_PER_SQUARE
    fight.emit(e.GaveGround(who, squares * FEET, damage.amount, saved))
    damage.amount, hit.moved = damage.amount - saved, True
    if isinstance(obstacle, Ledge) and obstacle.at <= squares * FEET:
        force_off_ledge(fight, path, who.id, obstacle)
    else:
        force_move(fight, path, who.id, squares * FEET)


# Standing over a foe


def _step_off(fight: Fight, who: int) -> None:
    """Whoever this combatant stood over is free to rise."""
    for other in fight.table.combatants.values():
        if other.effects and (held := other.effect(e.STOOD_OVER)) and held.source == who:
            fight.lift(other.id, e.STOOD_OVER)


@RULES.after(Walked, "always")
def step_off_by_walking(fight: Fight, event: Walked) -> None:
    _step_off(fight, event.who)


@RULES.after(ClosedIn, "always")
def step_off_to_attack(fight: Fight, event: ClosedIn) -> None:
    """With no map, going for another foe is a move, unless that foe has come up already."""
    for foe in map(fight.get, event.foes):
        held = foe.effect(e.STOOD_OVER)
        if event.who in foe.closed_with or (held and held.source == event.who):
            return
    _step_off(fight, event.who)


def part_by_force(fight: Fight, event: Displaced | aftermath.Departed) -> None:
    fight.lift(event.who.id, e.STOOD_OVER)
    _step_off(fight, event.who.id)


RULES.after(Displaced, "always")(part_by_force)
RULES.after(aftermath.Departed, "always")(part_by_force)


@RULES.after(aftermath.ConditionsGained, "always")
def step_off_when_felled(fight: Fight, event: aftermath.ConditionsGained) -> None:
    if event.gained & {*c.CANNOT_ACT, c.PRONE, c.DISABLED}:
        _step_off(fight, event.who.id)
