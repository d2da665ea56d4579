"""Asking the GM for a ruling, and the conditions and movement that follow one in every game."""

from collections.abc import Sequence

from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.questions import Ask, Prompt
from bot.core.resolve.effects import apply_effect
from bot.core.resolve.forced_moves import SendFlying, is_immovable, push
from bot.core.space import positions
from bot.core.space.trajectory import plot
from bot.core.state.combatant import Combatant
from bot.core.state.rulings import Ruling


class StuntTried(Event):
    members: Sequence[Combatant]
    what: str


class WhatComesOfIt(Prompt):
    aimed_at: Sequence[Combatant]


class Ruled(Event):
    ruling: Ruling
    worked: bool
    """False if its check failed, its attack hit nobody, or everyone saved."""


class StoodFirm(Event):
    who: Combatant


class PushedAway(Event):
    who: Combatant
    feet: int
    drop: int | None


def ask_for_ruling(fight: Fight, aimed_at: Sequence[Combatant] = ()) -> Ruling:
    """A refusal never comes back here. It drops the action, which so spends no turn and no use."""
    suggested = tuple(str(who.id) for who in aimed_at)
    asked = Ask("ruling", "ruling", None, WhatComesOfIt(aimed_at), suggested)
    return Ruling.from_answer(questions.ask(fight, asked)[0])


def targets_of(fight: Fight, ruling: Ruling) -> list[Combatant]:
    """Those who are still here."""
    ids = [who for who in ruling.targets if fight.is_present(who)]
    fight.cast += ids
    return [fight.get(who) for who in ids]


def apply_consequences(
    fight: Fight, ruling: Ruling, actor: Combatant, victims: Sequence[Combatant]
) -> None:
    """The ruling's conditions, and then its push or flight."""
    for who in victims:
        if fight.stats(who.id).out:
            continue
        for spec in ruling.conditions:
            apply_effect(fight, who.id, spec, actor.id)
    if ruling.feet:
        # The farthest go first, so that they are not in the way of the others.
        for who in sorted(victims, key=lambda who: -(positions.gap(actor, who) or 0)):
            _move(fight, ruling, _origin(fight, actor, who), who.id)


def _origin(fight: Fight, actor: Combatant, victim: Combatant) -> Combatant:
    """Whom the victim goes away from. Someone who is their own victim leaves the nearest foe."""
    if victim.id != actor.id:
        return actor
    foes = (who for who in fight.present() if who.team != actor.team and who.square)
    return min(foes, key=lambda foe: positions.gap(actor, foe) or 0, default=actor)


def _move(fight: Fight, ruling: Ruling, origin: Combatant, who: int) -> None:
    mover, victim = fight.stats(origin.id), fight.stats(who)
    if is_immovable(mover, victim, intended=True):
        fight.emit(StoodFirm(victim.who))
    elif ruling.flies:
        fight.propose(SendFlying(mover, victim, ruling.feet))
    else:
        feet, drop = push(fight, plot(fight, origin, victim.who), who, ruling.feet)
        fight.emit(PushedAway(victim.who, feet, drop))
