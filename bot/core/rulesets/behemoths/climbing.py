"""`/behemoth climb`: the checks, the height gained round by round, and the ways down."""

from collections.abc import Sequence
from math import dist
from typing import ClassVar, Self

from bot.core.actions.base import Action
from bot.core.actions.roles import Role, ids_of
from bot.core.dice import Labels
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight, require_module
from bot.core.fight.stats import Stats
from bot.core.resolve.aftermath import ConditionsGained, Departed, Settling
from bot.core.resolve.approach import can_strike
from bot.core.resolve.d20_tests import D20Test, roll_d20
from bot.core.resolve.forced_moves import Displaced, fall
from bot.core.rules import initiative
from bot.core.rules.checks import Check, Modifiers, modifiers
from bot.core.rulesets.behemoths import arithmetic, locations
from bot.core.rulesets.behemoths import events as e
from bot.core.rulesets.behemoths.switches import RULES
from bot.core.space import positions
from bot.core.state.behemoth import Behemoth, Climb
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET, block
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.turns.clock import TimePassed
from bot.core.turns.order import Movement

HARMLESS_FALL = 9
_LABELS: Labels = {
    "grapple": "d20",
    "resist": "d20",
    "climb": "d100",
    "rounds": "1d2",
    "fall": None,
}


class ClimbBehemoth(TurnAction):
    """On the wheel, the height then grows by itself. Without it, each use is a round's climbing."""

    kind = "climb"
    repeatable = False
    labels: ClassVar[Labels] = _LABELS

    host: Role = Role()
    to: str = ""
    """The place to climb up or down to."""
    let_go: bool = False

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        require_module(fight, RULES.module)
        if len(members) > 1:
            raise Refusal("Climbers go one at a time. Name one member of the unit.")
        climber = members[0]
        if self.let_go:
            if self.to:
                raise Refusal("Either let go or name a place to climb to, and not both.")
            if not climber.climb:
                raise Refusal(f"{climber.name} is not climbing.")
            return self
        host = self._host(fight, climber)
        to = locations.named(host, self.to).name if self.to else ""
        nothing_new = fight.table.clock.running and not to
        if climber.climb and (nothing_new or climber.climb.host != host.id):
            raise Refusal(
                f"{climber.name} is climbing already, and is checked again when it is due."
            )
        if host.effect(c.PRONE):
            raise Refusal(f"{host.name} is prone, so all of it is in reach from the ground.")
        if climber.effect(c.PRONE):
            raise Refusal(f"{climber.name} is prone. Stand up first.")
        if not climber.climb and not positions.within(fight, climber, host, FEET):
            raise Refusal(f"{climber.name} must be next to {host.name}. Use /move first.")
        return self.but(host=Role(ids=ids_of([host])), to=to)

    def _host(self, fight: Fight, climber: Combatant) -> Combatant:
        if self.host.named:
            hosts = [self.host.bound(fight).one(fight)]
        elif climber.climb:
            hosts = [fight.get(climber.climb.host)]
        else:
            hosts = [w for w in fight.present() if w.behemoth and not fight.stats(w.id).out]
        hosts = [who for who in hosts if who.behemoth and who.id != climber.id]
        if len(hosts) != 1 or fight.stats(hosts[0].id).out:
            raise Refusal("Name a behemoth that is still standing, to climb.")
        return hosts[0]

    def speed(self, fight: Fight, members: Sequence[Combatant]) -> int:
        return 1 if members[0].climb else initiative.OTHER

    def movement(self, fight: Fight, members: Sequence[Combatant]) -> Movement:
        """Making for another place takes the place of a move."""
        if members[0].climb and self.to:
            return Movement(fight.stats(members[0].id).speed, alone=True)
        return Movement()

    def intent(self, fight: Fight, members: Sequence[Combatant]) -> str:
        if self.let_go:
            return "let go"
        return f"climb {self.host.one(fight).name}" + (f" to its {self.to}" if self.to else "")

    def lapse(self, fight: Fight, who: Combatant) -> str:
        if cause := super().lapse(fight, who):
            return cause
        if self.let_go:
            return "" if who.climb else "no longer climbing"
        host = fight.get(self.host.ids[0]) if self.host.cast(fight) else None
        if host is None or not host.behemoth or fight.stats(host.id).out or host.effect(c.PRONE):
            return "left with nothing to climb"
        return "" if can_strike(fight, who, host, FEET) else f"no longer next to {host.name}"

    def land(self, fight: Fight, members: Sequence[Combatant]) -> None:
        climber = members[0]
        fight.emit(e.ClimbChosen(climber, self.let_go))
        if self.let_go:
            _fall_off(fight, climber.id)
            return
        host = self.host.one(fight)
        if not (climber.climb and climber.climb.rounds_left > 0):
            _try_for_a_hold(fight, climber.id, host.id)
        if self.to and (climb := fight.get(climber.id).climb):
            place = locations.named(host, self.to)
            fight.update(climber.id, climb=climb.but(goal=place.height))
            fight.emit(e.ClimbAimed(climber, place))
        if fight.get(climber.id).climb and not fight.table.clock.running:
            _climb_a_round(fight, climber.id)


class KeepHold(Action):
    """The check that comes round every three or four rounds."""

    kind = "keep hold"

    climber: int

    def resolve(self, fight: Fight) -> None:
        if climb := fight.get(self.climber).climb:
            _try_for_a_hold(fight, self.climber, climb.host)


def _try_for_a_hold(fight: Fight, who: int, host_id: int) -> None:
    climber, host = fight.stats(who), fight.stats(host_id)
    if helpless := host.prevented("defend"):
        fight.emit(e.Unresisting(host.who, helpless))
        speed = arithmetic.FAST_CLIMB_FEET
    else:
        speed = arithmetic.climb_speed(_grapple(fight, climber, host), _skill(fight, climber, host))
    rounds = fight.dice.roll("rounds", arithmetic.CLIMB_ROUNDS, who) if speed else None
    fight.emit(e.HoldTried(climber.who, host.who, speed, rounds))
    if rounds is None:
        _fall_off(fight, who)
        return
    climb = Climb(
        host=host_id,
        height=climber.who.climb.height if climber.who.climb else 0,
        goal=climber.who.climb.goal if climber.who.climb else None,
        feet_a_round=speed,
        rounds_left=rounds.total,
        next_at=fight.after_rounds(1),
    )
    fight.update(who, climb=climb)
    if not climber.who.climb:
        _step_aboard(fight, climber.who, host.who)


def _step_aboard(fight: Fight, climber: Combatant, host: Combatant) -> None:
    """The token goes onto the nearest of the host's squares."""
    spare = host.sheet.size.squares - climber.sheet.size.squares
    if (start := climber.square) and host.square and spare >= 0:
        nearest = min(block(host.square, spare + 1), key=lambda square: dist(square, start))
        positions.relocate(fight, climber.id, nearest)


def _step_down(fight: Fight, who: int) -> None:
    fight.update(who, climb=None)
    if square := fight.get(who).square:
        free = positions.nearest_free(fight, fight.get(who), square)
        positions.relocate(fight, who, free or square)


def _grapple(fight: Fight, climber: Stats, host: Stats) -> int | None:
    """The margin, if the climber wins."""
    won = None
    while won is None:
        ours = _grapple_roll(fight, climber, "grapple")
        theirs = _grapple_roll(fight, host, "resist")
        won = arithmetic.wins_grapple(ours, theirs)
    fight.emit(e.Grappled(climber.who, host.who, ours, theirs, won))
    return ours.total - theirs.total if won else None


def grapple_bonus(who: Stats) -> Modifiers:
    bonus = modifiers((who.base_attack, "attack"), (who.modifier(who.sheet.strength), "Strength"))
    return bonus + who.exertion


def _grapple_roll(fight: Fight, who: Stats, label: str) -> Check:
    test = D20Test(who, "check", label, grapple_bonus(who), 0, score="strength")
    if not who.can_act:
        test.disadvantage.append(who.prevented("act"))
    return roll_d20(fight, test)


def _skill(fight: Fight, climber: Stats, host: Stats) -> int | None:
    """The margin in percentage points, if the climber has the skill and passes."""
    if climber.sheet.climb is None:
        return None
    chance = arithmetic.climb_chance(climber.sheet.climb, host.sheet.strength)
    roll = fight.dice.roll("climb", "d100", climber.who.id)
    fight.emit(e.ClimbSkillRolled(climber.who, host.who, roll, climber.sheet.climb, chance))
    return chance - roll.total if roll.total <= chance else None


def goal_of(climb: Climb, giant: Behemoth) -> int:
    """The height that the climber is making for."""
    if climb.goal is not None:
        return climb.goal
    weak = [place.height for place in giant.locations if place.known_weak]
    if weak:
        return min(weak, key=lambda height: abs(height - climb.height))
    return max(climb.height, *(place.height for place in giant.locations if place.known))


def _climb_a_round(fight: Fight, who: int) -> None:
    climber = fight.get(who)
    climb = climber.climb
    assert climb
    giant = fight.get(climb.host).behemoth
    to_go = goal_of(climb, giant) - climb.height if giant else 0
    height = climb.height + max(-climb.feet_a_round, min(to_go, climb.feet_a_round))
    left = climb.rounds_left - 1
    fight.update(
        who, climb=climb.but(height=height, rounds_left=left, next_at=fight.after_rounds(1))
    )
    if height != climb.height:
        fight.emit(e.Climbed(climber, height))
    if left <= 0 and fight.table.clock.running:
        fight.then(KeepHold(climber=who))


def _fall_off(fight: Fight, who: int) -> None:
    if climb := fight.get(who).climb:
        _step_down(fight, who)
        if climb.height > HARMLESS_FALL:
            fall(fight, who, climb.height)


def _set_down_climbers(fight: Fight, host: Combatant) -> None:
    for climber in fight.present() if host.behemoth else ():
        if climber.climbs(host):
            _step_down(fight, climber.id)
            fight.emit(e.RodeDown(climber))


@RULES.after(TimePassed, "always")
def climb_on(fight: Fight, event: TimePassed) -> None:
    for who in fight.table.combatants.values():
        if who.climb and who.climb.next_at <= event.now:
            _climb_a_round(fight, who.id)


@RULES.before(positions.Relocation, "always")
def carry_climbers(fight: Fight, move: positions.Relocation) -> None:
    """They are then drawn on top of it."""
    if not move.who.behemoth:
        return
    for rider in fight.present():
        fits = rider.sheet.size.squares <= move.who.sheet.size.squares
        if rider.square and rider.climbs(move.who) and fits:
            fight.update(rider.id, square=move.to)


@RULES.after(Displaced, "always")
def fall_when_displaced(fight: Fight, event: Displaced) -> None:
    _fall_off(fight, event.who.id)


@RULES.after(ConditionsGained, "always")
def fall_when_felled(fight: Fight, event: ConditionsGained) -> None:
    if event.gained & c.CANNOT_ACT or c.PRONE in event.gained:
        _fall_off(fight, event.who.id)
    if event.gained & c.OUT or c.PRONE in event.gained:
        _set_down_climbers(fight, event.who)


@RULES.before(Settling, "always")
def end_climb_when_apart(fight: Fight, settling: Settling) -> None:
    """A token that is put down away from its behemoth is on the ground, and has not fallen."""
    if not (fight.table.grid and fight.touched):
        return
    for who in fight.present():
        if who.climb and not positions.within(fight, who, host := fight.get(who.climb.host), FEET):
            fight.update(who.id, climb=None)
            fight.emit(e.ClimbEnded(who, host))


@RULES.after(Departed, "always")
def part_on_leaving(fight: Fight, event: Departed) -> None:
    fight.update(event.who.id, climb=None)
    _set_down_climbers(fight, event.who)
