"""A declared knock-back, from the Strength check to the landing."""

from dataclasses import replace
from functools import partial

from bot.core.dice import parse
from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.reruns import opening_stats, pinned_stats
from bot.core.fight.stats import Stats, remembered
from bot.core.resolve.attack_rolls import AttackTest, attack_test
from bot.core.resolve.blows import Blow, DamageFormula, Struck
from bot.core.resolve.d20_tests import roll_check, roll_d20
from bot.core.resolve.damage import COLLISION, Damage, deal
from bot.core.resolve.forced_moves import (
    SendFlying,
    force_move,
    is_immovable,
    knock_prone,
    strike_objects,
)
from bot.core.resolve.helpless_and_unseen import misses_unseen
from bot.core.resolve.saves import Save, roll_save
from bot.core.rules.checks import Check, Modifiers, SaveKind, modifiers, total
from bot.core.rules.sizes import Size
from bot.core.rules.weapons import PLAIN
from bot.core.rulesets.knockback import events as e
from bot.core.rulesets.knockback import flight as f
from bot.core.rulesets.knockback.switches import LANDING_PRONE, RULES
from bot.core.space.trajectory import Bystander, Reaction, Trajectory, plot
from bot.core.state.sheet import Sheet


@RULES.modifies(DamageFormula, "always")
def leave_strength_out(formula: DamageFormula) -> None:
    """Strength goes into the flight, and not into the damage."""
    blow = formula.blow
    if not isinstance(blow.manoeuvre, e.Hurl):
        return
    dice = parse(formula.dice)
    if blow.damage and not dice.pools:
        return  # A plain number is what was dealt.
    strength = formula.attacker.strength_damage(blow.weapon)
    if blow.damage or blow.weapon.complete:
        written = max(0, min(strength, dice.flat_bonus))
        formula.strength = modifiers((-written, "Strength left out"))
    else:
        formula.strength = modifiers((min(0, strength), "Strength"))


@RULES.after(Struck, "always")
def knock_back(fight: Fight, event: Struck) -> None:
    hit, hurl = event.hit, event.hit.blow.manoeuvre
    if not isinstance(hurl, e.Hurl):
        return
    if is_immovable(hit.attacker, hit.target, intended=True):
        fight.emit(e.TooFirm(hit.target.who))
    elif feet := check_strength(fight, hit.attacker, hit.target, hurl.at_most):
        hit.moved = True
        _send_flying(fight, hit.blow, hurl.aim, hit.attacker, hit.target, feet)


@RULES.before(SendFlying, "always")
def fly_as_ruled(fight: Fight, flight: SendFlying) -> None:
    blow = Blow(flight.attacker.who.id, ((flight.target.who.id,),), PLAIN)
    _send_flying(fight, blow, None, flight.attacker, flight.target, flight.feet)


@remembered
def _strength(attacker: Stats) -> tuple[Modifiers, Modifiers]:
    """Its effective Strength, and the modifiers of its check."""
    sheet = attacker.sheet
    strength = f.effective_strength(sheet.strength, sheet.size, sheet.lifting)
    return strength, (f.strength_bonus(total(strength)), *attacker.exertion)


def roll_needed(attacker: Stats, weight: Size) -> int:
    """The least roll with which its Strength check sends that weight flying."""
    return weight.knockback_dc - total(_strength(attacker)[1])


def check_strength(fight: Fight, attacker: Stats, target: Stats, at_most: int | None) -> int:
    """The feet that the target is sent, which is 0 if the check fails."""
    weight = target.sheet.weight or target.sheet.size
    strength, terms = _strength(attacker)
    check = roll_check(fight, attacker, "check", "strength", terms, weight.knockback_dc)
    feet = min(f.distance(check), at_most or f.distance(check))
    fight.emit(e.StrengthChecked(attacker.who, target.who, strength, weight, check, feet))
    return feet


def _send_flying(
    fight: Fight, blow: Blow, aim: e.Aim | None, attacker: Stats, target: Stats, feet: int
) -> None:
    if aim and aim.who and not fight.is_present(aim.who):
        fight.emit(e.AimLost(aim.name, aim.at, None))
        aim = None
    toward, victim = aim.who if aim else None, target.who.id
    path = plot(fight, attacker.who, target.who, blow.waypoints, blow.direction, toward)
    shot = take_aim(fight, path, aim, attacker, feet) if aim else None
    others = (each.id for each in path.obstacles if isinstance(each, Bystander | f.Mark))
    fight.emit(e.FlightBegan(attacker.who, target.who, {who: fight.get(who) for who in others}))

    def react(who: Bystander) -> Reaction:
        return _reaction(fight, path, who, victim, flight.feet - who.at)

    def blocks(who: Bystander, terms: Modifiers) -> Check:
        return roll_check(fight, opening_stats(fight, who.id), "block", "strength", terms)

    def shoots(mark: f.Mark, cover: int) -> Check:
        assert shot
        return _shoot(fight, replace(shot, needs=shot.needs + cover), mark.touch_ac + cover)

    choices = react, partial(dodges, fight), blocks, shoots
    flight = f.Flight(fight.dice, attacker.who.id, victim, target.sheet.size, feet, *choices)
    joined_at = {victim: 0}
    for event in flight.events(path.obstacles):
        fight.emit(event)
        match event:
            case f.Crash():
                strike_objects(fight, path, event.solid.at, event.left)
            case f.Block() if event.flies_on:
                joined_at[event.who.id] = event.who.at
            case f.Shot(result="hit"):
                deal(fight, Damage(event.mark.id, event.left, COLLISION))
            case f.Landing():
                fall = event.fall.total if event.fall else 0
                deal(fight, Damage(event.who, event.damage, COLLISION, from_fall=fall))
                force_move(fight, path, event.who, flight.flown - joined_at[event.who])
                if _lands_prone(fight, flight) and event.who > 0:
                    knock_prone(fight, event.who)
    prone = _lands_prone(fight, flight)
    fight.emit(e.FlightEnded(flight.flown, flight.stopped_by, prone, blow.waypoints))


def _lands_prone(fight: Fight, flight: f.Flight) -> bool:
    return fight.rules[LANDING_PRONE] or isinstance(flight.stopped_by, Bystander)


def take_aim(
    fight: Fight, path: Trajectory, aim: e.Aim, attacker: Stats, feet: int
) -> AttackTest | None:
    """Put the mark in the path. Returns the attack roll to be made, if the body gets that far."""
    who = aim.who or fight.add_stand_in(aim.name, Sheet())
    mark = pinned_stats(fight, who)
    if typed := aim.model_dump(include={"ac", "touch_ac"}, exclude_none=True):
        mark = Stats(mark.who.but(sheet=mark.sheet.but(**typed)), fight.table.setup)
    if feet <= aim.at:
        fight.emit(e.AimLost(mark.who.name, aim.at, feet))
    if feet < aim.at:
        return None
    if feet == aim.at and not attacker.who.stand_in:
        choice = questions.choose(fight, "aim", attacker.who, e.AimAnyway(), ("direction", "aim"))
        if choice == "direction":
            return None
    shot = attack_test(Blow(attacker.who.id, ((who,),), PLAIN.but(range=aim.at)), attacker, mark)
    shot.label = "aim"
    shot.modifiers += f.aim_penalties(aim.at, attacker.sheet.hurler)
    touch = total(mark.armor_class(melee=False, touch=True))
    others = [o for o in path.obstacles if not (isinstance(o, Bystander) and o.id == who)]
    path.obstacles = [f.Mark(aim.at, who, shot.modifiers, shot.needs, touch), *others]
    return shot


def _shoot(fight: Fight, shot: AttackTest, touch_ac: int) -> Check:
    attack = roll_d20(fight, shot)
    touches = attack.passed or replace(attack, target=touch_ac).passed
    if touches and misses_unseen(fight, shot.roller, shot.target):
        return replace(attack, fails="unseen")
    return attack


def _reaction(
    fight: Fight, path: Trajectory, bystander: Bystander, flyer: int, feet_left: int
) -> Reaction:
    who = fight.get(bystander.id)
    choice: str = path.reactions.get(who.id) or who.sheet.reaction
    if choice == "ask" and not who.stand_in:
        aimed = any(isinstance(each, f.Mark) for each in path.obstacles)
        prompt = e.DodgeOrBlock(fight.get(flyer), feet_left, aimed)
        choice = questions.choose(fight, f"react:{who.id}", who, prompt, ("dodge", "block"))
    return "block" if choice == "block" else "dodge"


def dodges(fight: Fight, who: Bystander) -> bool:
    save = Save(fight.get(who.id), who.reflex, f.DODGE_DC, label="dodge", kind=SaveKind.REFLEX)
    return roll_save(fight, save, partial(e.Dodged, at=who.at)).passed
