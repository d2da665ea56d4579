"""What can cut an ability's effect short: broken concentration, and a save that is made again.

Each save is an action of its own, so that it can wait for real dice even when the clock calls it.
"""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from bot.core.actions.base import Action
from bot.core.dice import Labels
from bot.core.effects.conditions import CONCENTRATING
from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import BLOW_LABELS, HIT_POINT_BASES, Event
from bot.core.resolve.effects import apply_effect
from bot.core.resolve.saves import Saved, roll_save, save_of
from bot.core.rules.checks import SaveKind
from bot.core.state.abilities import Ability
from bot.core.state.combatant import Combatant
from bot.core.state.effects import Effect, EffectSpec
from bot.core.state.table import Job

LEAST_DC, MOST_DC = 10, 30


class ConcentrationSaved(Saved):
    spell: str


class ConcentrationEnded(Event):
    who: Combatant
    spell: str


class SavedAgain(Saved):
    effect: str
    worsens: bool
    """A failure changes the effect into a worse one."""


def queue(fight: Fight, action: Action) -> None:
    """Nobody takes a turn until it is done."""
    job = Job(order=action.order(fight.actor), holds_wheel=fight.table.clock.running)
    fight.next_jobs.append((None, job))


def begin_concentrating(fight: Fight, who: int, ability: Ability) -> None:
    end_concentration(fight, who)
    fight.impose(who, CONCENTRATING, note=ability.name)


def end_concentration(fight: Fight, who: int) -> None:
    for other, effect in _held_by(fight, who):
        fight.lift(other, effect.name)
    caster = fight.table.combatants.get(who)
    if caster and (focus := caster.effect(CONCENTRATING)):
        fight.lift(who, CONCENTRATING)
        fight.emit(ConcentrationEnded(caster, focus.note))


def _held_by(fight: Fight, who: int) -> list[tuple[int, Effect]]:
    return [
        (other.id, effect)
        for other in fight.table.combatants.values()
        for effect in other.effects
        if effect.concentration and effect.source == who
    ]


def settle_concentration(fight: Fight, who: int) -> None:
    """It ends if it has been cleared, its caster can't act, or its effect is on nobody."""
    focus = fight.get(who).effect(CONCENTRATING) if fight.is_present(who) else None
    if not (focus and fight.stats(who).can_act):
        end_concentration(fight, who)
        return
    spells = fight.get(who).sheet.abilities
    has_effect = any(each.name == focus.note and each.effect for each in spells)
    if has_effect and all(fight.stats(other).beaten for other, _ in _held_by(fight, who)):
        end_concentration(fight, who)


class KeepConcentration(Action):
    kind = "keep concentration"
    bases = HIT_POINT_BASES
    labels: ClassVar[Labels] = BLOW_LABELS

    who: int
    damage: int

    def resolve(self, fight: Fight) -> None:
        focus = fight.get(self.who).effect(CONCENTRATING) if fight.is_present(self.who) else None
        if focus is None:
            return
        stats, dc = fight.stats(self.who), min(MOST_DC, max(LEAST_DC, self.damage // 2))
        questions.ask_for_dice(fight, "save", [stats.who])
        save = save_of(stats, SaveKind.CONSTITUTION, dc, None)
        if not roll_save(fight, save, partial(ConcentrationSaved, spell=focus.note)).passed:
            end_concentration(fight, self.who)


class SaveAgain(Action):
    """Against each of their effects that a save ends."""

    kind = "save again"
    bases = HIT_POINT_BASES
    labels: ClassVar[Labels] = BLOW_LABELS

    effects: tuple[tuple[int, str], ...]
    """Each as its victim's id and its name."""

    def resolve(self, fight: Fight) -> None:
        for who, name in self.effects:
            effect = fight.get(who).effect(name) if fight.is_present(who) else None
            if effect is None or (ending := effect.ending_save) is None:
                continue
            questions.ask_for_dice(fight, "save", [fight.get(who)], f"{name}:")
            source = effect.source
            cause = fight.stats(source) if source and source in fight.table.combatants else None
            save = replace(
                save_of(fight.stats(who), ending.kind, ending.dc, cause), magical=ending.magical
            )
            event = partial(SavedAgain, effect=name, worsens=bool(ending.worsens_to))
            if roll_save(fight, save, event).passed:
                fight.lift(who, name)
            elif ending.worsens_to:
                _worsen(fight, who, effect, ending.worsens_to)


def _worsen(fight: Fight, who: int, effect: Effect, name: str) -> None:
    """The worse condition takes its place for the time that is left, with no more saves."""
    fight.lift(who, effect.name)
    source = effect.source if effect.source in fight.table.combatants else None
    rounds = fight.table.rounds_until(effect.until)
    spec = EffectSpec(name=name, rounds=str(rounds) if rounds else None)
    apply_effect(fight, who, spec, source, concentration=effect.concentration)


def call_for_saves(fight: Fight, among: list[Combatant], due_by: int | None = None) -> None:
    """Queue the saves that these make again: all of them, or those that are due by a segment."""
    effects = []
    for who in among:
        for effect in who.effects:
            ending = effect.ending_save
            if ending and (due_by is None or ending.due <= due_by) and not fight.stats(who.id).out:
                next_time = ending.but(due=fight.after_rounds(1))
                fight.put_effect(who.id, effect.but(ending_save=next_time))
                effects.append((who.id, effect.name))
    if effects:
        queue(fight, SaveAgain(effects=tuple(effects)))
