"""Turns and conditions in words."""

from bot.core.dice.cup import ENTERED_MARK
from bot.core.fight.fight import DiceSetAside, DiceUnused
from bot.core.narrate.writer import CardWriter, shared_secret, tells
from bot.core.resolve.aftermath import (
    SideLeftStanding,
    TimedWithoutTurns,
)
from bot.core.state.cards import Offer, TimedEffect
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
    card.shows_sums = True
    _initiative_line(card, f"Initiative of {_entrant_name(event.entrant)}", event.entrant)


def _entrant_name(entrant: Entrant) -> str:
    return entrant.side or group_name(entrant.members, 2)


def _initiative_line(card: CardWriter, label: str, entrant: Entrant) -> None:
    if entrant.side:
        card.detail(label, entrant.roll.text)
        return
    bonus = f" {signed(entrant.modifier)}" if entrant.modifier else ""
    sums = f"{entrant.roll.text}{bonus} = {entrant.score}"
    card.detail(label, shared_secret(sums, "rolled in secret", *entrant.members))


@tells(JoinedLate)
def _joined_late(card: CardWriter, event: JoinedLate) -> None:
    block = group_name(seen(event.members))
    card.line("Initiative", f"{block}: {event.roll.text}, up on {event.at}")


@tells(TimedWithoutTurns)
def _timed_without_turns(card: CardWriter, event: TimedWithoutTurns) -> None:
    card.timed_effects.append(TimedEffect(name=event.effect, ids=tuple(event.ids)))


@tells(SideLeftStanding)
def _side_left_standing(card: CardWriter, event: SideLeftStanding) -> None:
    side = event.side
    card.close_with(f"Only the {side} side is left standing" if side else "Nobody is left standing")
    card.offers.append(Offer(kind="end"))


@tells(DiceSetAside)
def _dice_set_aside(card: CardWriter, event: DiceSetAside) -> None:
    card.line("Real dice", f"what was entered for {listed(event.labels)} did not fit the roll")


@tells(DiceUnused)
def _dice_unused(card: CardWriter, event: DiceUnused) -> None:
    card.line("Not used", f"what was entered for {listed(event.labels)}")
