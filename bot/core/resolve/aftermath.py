"""The last step of every run: what follows from conditions gained and lost."""

from collections.abc import Sequence
from operator import attrgetter

from bot.core.effects import conditions as c
from bot.core.effects.definitions import DEFINITIONS
from bot.core.fight import pending
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event, Intent
from bot.core.fight.stats import Stats, stats_of
from bot.core.state.combatant import Combatant, Purpose
from bot.core.state.table import Table

_health = attrgetter("hp", "wounds", "effects", "shrugged", "sheet", "player")


class Settling(Intent):
    """The action is done, and its consequences are about to be drawn."""


class ConditionsGained(Event):
    who: Combatant
    gained: frozenset[str]


class Interrupted(Event):
    who: Combatant
    up_at: int | None
    """None if they cannot act."""
    what: str
    cause: str
    """As in `ActionLost`."""


class ActionLost(Event):
    """They could no longer do it when it landed, or they fell first."""

    members: Sequence[Combatant]
    what: str
    """The action's caption: `long sword at Ogre`."""
    cause: str
    """What they are, that stops them: `blinded`, or `35 ft from Titan`."""
    whole: bool = False
    """Nobody is left to do it."""
    fallen: bool = False
    """They went out of the fight while winding it up."""


class Departed(Event):
    """Someone is leaving the fight, or being staged."""

    who: Combatant


class ConditionsChanged(Event):
    """For everyone in sight whose conditions the run changed: who, before and after."""

    changes: Sequence[tuple[Combatant, tuple[str, ...], tuple[str, ...]]]


class TimedWithoutTurns(Event):
    """These combatants gained a timed effect, and no turn order is running to end it."""

    effect: str
    ids: Sequence[int]


class SideLeftStanding(Event):
    side: str | None


def interrupt(fight: Fight, who: int, *purposes: Purpose, cause: str) -> bool:
    """A wound-up action is lost, if it is for one of these purposes or none is given.

    They declare again when it would have landed.
    """
    body = fight.get(who)
    if not (body.turn and body.turn.plan) or (purposes and body.turn.plan.purpose not in purposes):
        return False
    fight.update(who, turn=body.turn.but(plan=None, first=False))
    stats, what = fight.stats(who), body.turn.plan.text
    if stats.out:
        fight.emit(ActionLost([body], what, stats.prevented("fight"), fallen=True))
    else:
        fight.emit(Interrupted(body, body.turn.at if stats.can_act else None, what, cause))
    return True


def settle(fight: Fight) -> None:
    fight.propose(Settling())
    changed = _changed(fight)
    for was in changed:
        _react(fight, was, fight.stats(was.who.id))
    beaten = bool(changed) and _report_conditions(fight)
    if not fight.table.has_turn_order:
        _report_timed_effects(fight)
    if beaten and fight.table.has_turn_order and is_decided(fight.table):
        fight.emit(SideLeftStanding(next(iter(sides_standing(fight.table)), None)))


def _report_conditions(fight: Fight) -> bool:
    """Returns whether anyone has been beaten."""
    changes, clock = [], fight.table.clock
    opening, opening_hp, beaten = dict(clock.opening), dict(clock.opening_hp), False
    for was in _changed(fight):
        before, now = was.who, fight.stats(was.who.id)
        if before.staged or before.stand_in:
            continue
        beaten = beaten or (now.beaten and not was.beaten)
        if fight.job.holds_wheel and before.sheet.abilities and before.hp is not None:
            opening_hp.setdefault(before.id, before.hp)
        if was.conditions == now.conditions:
            continue
        if fight.job.holds_wheel:
            opening.setdefault(before.id, was.conditions)
        if not now.who.staged:
            changes.append((now.who, was.conditions, now.conditions))
    if changes:
        fight.emit(ConditionsChanged(changes))
    if (opening, opening_hp) != (clock.opening, clock.opening_hp):
        fight.table = fight.table.but(clock=clock.but(opening=opening, opening_hp=opening_hp))
    return beaten


def _changed(fight: Fight) -> list[Stats]:
    """Those still here whose health or effects have changed, as they were before."""
    everyone = fight.table.combatants
    return [
        was
        for who, was in fight.touched.items()
        if (who < 0 or who in everyone) and _health(fight.get(who)) != _health(was.who)
    ]


def _react(fight: Fight, was: Stats, stats: Stats) -> None:
    who = was.who.id
    lost = set(was.conditions).difference(stats.conditions)
    if lost:
        fight.lift(who, *(name for name, each in DEFINITIONS.items() if each.needs in lost))
    gained = frozenset(stats.conditions).difference(was.conditions)
    if gained & c.CANNOT_ACT or c.PRONE in gained:
        interrupt(fight, who, cause=stats.prevented("act") or c.PRONE)
    elif stats.who.wounds > was.who.wounds:
        interrupt(fight, who, "spell", cause="wounded")
    if c.DISARMED in gained and stats.dropped_weapon == was.weapon().name:
        interrupt(fight, who, "attack", cause=c.DISARMED)
    if gained:
        fight.emit(ConditionsGained(stats.who, gained))
    if gained & c.CANNOT_ACT:
        pending.excuse(fight, who)


def _report_timed_effects(fight: Fight) -> None:
    gained: dict[str, list[int]] = {}
    for who, was in fight.touched.items():
        if fight.is_present(who) and not fight.stats(who).out:
            for effect in fight.get(who).effects:
                if effect.until and effect not in was.who.effects:
                    gained.setdefault(effect.name, []).append(who)
    for name, ids in gained.items():
        fight.emit(TimedWithoutTurns(name, ids))


def sides_standing(table: Table) -> set[str]:
    sides: set[str] = set()
    for who in table.combatants.values():
        if not (who.staged or who.team in sides or stats_of(who, table.setup).beaten):
            sides.add(who.team)
    return sides


def is_decided(table: Table) -> bool:
    """Of several sides in sight, one at most is still in the fight."""
    sides = {who.team for who in table.combatants.values() if not who.staged}
    return len(sides) > 1 and len(sides_standing(table)) < 2
