"""All saves go through `roll_save`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.reruns import opening_stats
from bot.core.fight.stats import Stats
from bot.core.resolve.d20_tests import D20Test, roll_d20
from bot.core.rules.checks import NO_EDGE, Check, Edge, Modifiers, SaveKind
from bot.core.rules.traits import TraitKind, trait_of
from bot.core.state.combatant import Combatant


@dataclass(frozen=True, slots=True)
class Save:
    who: Combatant
    modifiers: Modifiers
    needs: int
    owner: Combatant | None = None
    """Whose number `needs` is, if anybody's."""
    label: str = "save"
    """The die's name in `rolled`."""
    kind: SaveKind | None = None
    magical: bool = False
    edge: Edge = NO_EDGE
    """Besides what conditions and rules give."""


class Saved(Event):
    """A save was rolled. A rule set may emit a subclass, to have it worded its own way."""

    save: Save
    check: Check


class GroupSaveBegan(Event):
    caught: Sequence[Combatant]


class GroupSaved(Event):
    caught: Sequence[Combatant]
    failed: Sequence[Combatant]


class VictimBegan(Event):
    """What follows befalls this one of the victims."""

    who: Combatant
    victims: int


class Evaded(Event):
    who: Combatant
    wholly: bool


class GroupSaveEnded(Event):
    pass


def save_of(
    saver: Stats, kind: SaveKind, dc: int, cause: Stats | None, extra: Modifiers = ()
) -> Save:
    """`cause` is whose DC it is, if anybody's. It counts only in a game that has DCs."""
    terms, needs = saver.save(kind, dc)
    owner = cause if saver.game.saves_have_dc else saver
    return Save(saver.who, terms + extra, needs, owner.who if owner else None, kind=kind)


def roll_save(fight: Fight, save: Save, event: Callable[[Save, Check], Saved] = Saved) -> Check:
    saver = opening_stats(fight, save.who.id)
    kind = saver.game.nearest_save(save.kind) if save.kind else ""
    test = D20Test(saver, "save", save.label, save.modifiers, save.needs, score=kind)
    test.magical = save.magical
    test.advantage += save.edge.advantage
    test.disadvantage += save.edge.disadvantage
    check = roll_d20(fight, test)
    fight.emit(event(save, check))
    return check


def save_or_suffer(
    fight: Fight,
    caught: Sequence[Combatant],
    save_for: Callable[[Stats], Save],
    roll_damage: Callable[[], int],
    suffer: Callable[[Stats, int, bool], None],
    halves: bool = False,
) -> None:
    """Everyone saves at once, and they share one damage roll.

    `suffer` gets each victim, their share of the damage, and whether they failed.
    """
    fight.emit(GroupSaveBegan(caught))
    questions.ask_for_dice(fight, "save", caught)
    everyone = [opening_stats(fight, who.id) for who in caught]
    failed = {each.who.id for each in everyone if not roll_save(fight, save_for(each)).passed}
    fight.emit(GroupSaved(caught, [who for who in caught if who.id in failed]))
    victims = [each for each in everyone if halves or each.who.id in failed]
    damage = roll_damage() if victims else 0
    for victim in victims:
        fight.emit(VictimBegan(victim.who, len(victims)))
        fails = victim.who.id in failed
        share = damage if fails else damage // 2
        if halves and _evades(victim, save_for, fails):
            fight.emit(Evaded(victim.who, wholly=not fails))
            share = damage // 2 if fails else 0
        suffer(victim, share, fails)
    fight.emit(GroupSaveEnded())


def _evades(victim: Stats, save_for: Callable[[Stats], Save], fails: bool) -> bool:
    game = victim.game
    if not trait_of(victim.sheet.traits, TraitKind.EVASION) or not victim.can_act:
        return False
    kind = save_for(victim).kind
    agile = kind and game.nearest_save(kind) is game.nearest_save(SaveKind.REFLEX)
    return bool(agile) and (game.evasion_halves_failure or not fails)
