"""Turns and conditions in words."""

from bot.core.dice.cup import ENTERED_MARK
from bot.core.effects import conditions as c
from bot.core.effects.definitions import COOLDOWNS
from bot.core.fight.fight import DiceSetAside, DiceUnused
from bot.core.narrate.effects import Announced
from bot.core.narrate.writer import CardWriter, shared_secret, tells
from bot.core.resolve.aftermath import (
    ConditionsChanged,
    Interrupted,
    SideLeftStanding,
    TimedWithoutTurns,
)
from bot.core.state.cards import Offer, TimedEffect
from bot.core.state.combatant import Combatant
from bot.core.state.names import group_name, seen
from bot.core.turns.rounds import Entrant, JoinedRound, RoundBegan
from bot.core.turns.wheel import InitiativeRolled, JoinedLate
from bot.core.words import listed, plural, signed


@tells(InitiativeRolled)
def _initiative_rolled(card: CardWriter, event: InitiativeRolled) -> None:
    card.cite("wheel")
    card.headline = f"The wheel turns: {plural(len(event.blocks), 'roll')} of 1d10, lowest first"
    all_entered = all(roll.entered for _, roll, _ in event.blocks)
    if all_entered:
        card.headline += f" {ENTERED_MARK}"
    tied: dict[tuple[int, int], list[str]] = {}
    for members, roll, start in event.blocks:
        mark = f" {ENTERED_MARK}" if roll.entered and not all_entered else ""
        tied.setdefault((start, roll.total), []).append(group_name(members) + mark)
    for (start, face), names in sorted(tied.items()):
        card.line(f"Segment {start}", f"[{face}] ", "; ".join(names))


@tells(RoundBegan)
def _round_began(card: CardWriter, event: RoundBegan) -> None:
    if not event.entrants:
        return
    card.cite("ordinary-rounds")
    card.kind = "round"
    card.headline = f"Round {event.number}: {_entrant_name(event.entrants[0])} first"
    for entrant in event.entrants:
        _initiative_line(card, _entrant_name(entrant), entrant)


@tells(JoinedRound)
def _joined_round(card: CardWriter, event: JoinedRound) -> None:
    _initiative_line(card, f"Initiative of {_entrant_name(event.entrant)}", event.entrant)


def _entrant_name(entrant: Entrant) -> str:
    return entrant.side or group_name(entrant.members, 2)


def _initiative_line(card: CardWriter, label: str, entrant: Entrant) -> None:
    if entrant.side:
        card.line(label, entrant.roll.text)
        return
    bonus = f" {signed(entrant.modifier)}" if entrant.modifier else ""
    sums = f"{entrant.roll.text}{bonus} = {entrant.score}"
    card.line(label, shared_secret(sums, "rolled in secret", *entrant.members))


@tells(JoinedLate)
def _joined_late(card: CardWriter, event: JoinedLate) -> None:
    block = group_name(seen(event.members))
    card.line("Initiative", f"{block}: {event.roll.text}, up on {event.at}")


@tells(Interrupted)
def _interrupted(card: CardWriter, event: Interrupted) -> None:
    again = "" if event.up_at is None else f", and is up on {event.up_at}"
    card.line("Interrupted", f"{event.who.name} is {event.cause}, and loses the action{again}")


@tells(ConditionsChanged)
def _conditions_changed(card: CardWriter, event: ConditionsChanged) -> None:
    alike: dict[str, list[Combatant]] = {}
    told = card.notes(Announced).gained
    for who, was, now in event.changes:
        if all((who.id, name) in told for name in set(was) ^ set(now)):
            continue
        if text := _change(was, now):
            alike.setdefault(text, []).append(who)
    for text, members in alike.items():
        in_headline = text in c.OUT and card.tone == "grave"
        card.line("Now", f"{group_name(members, 8)}: {text}", folded=False, major=not in_headline)


def _change(was: tuple[str, ...], now: tuple[str, ...]) -> str:
    was, now = (tuple(name for name in each if name not in COOLDOWNS) for each in (was, now))
    if set(was) == set(now):
        return ""
    if out := [name for name in now if name in c.OUT]:
        return "" if out[0] in was else out[0]
    if set(now) - set(was):
        return listed(now)
    return f"no longer {listed((name for name in was if name not in now), last='or')}"


@tells(TimedWithoutTurns)
def _timed_without_turns(card: CardWriter, event: TimedWithoutTurns) -> None:
    card.timed_effects.append(TimedEffect(name=event.effect, ids=tuple(event.ids)))


@tells(SideLeftStanding)
def _side_left_standing(card: CardWriter, event: SideLeftStanding) -> None:
    card.line("Left standing", f"only {event.side}" if event.side else "nobody", major=True)
    card.offers.append(Offer(kind="end"))


@tells(DiceSetAside)
def _dice_set_aside(card: CardWriter, event: DiceSetAside) -> None:
    card.line("Real dice", f"what was entered for {listed(event.labels)} did not fit the roll")


@tells(DiceUnused)
def _dice_unused(card: CardWriter, event: DiceUnused) -> None:
    card.line("Not used", f"what was entered for {listed(event.labels)}")
