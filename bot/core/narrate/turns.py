"""Turns and conditions in words."""

from bot.core.dice.cup import ENTERED_MARK
from bot.core.fight.fight import DiceSetAside, DiceUnused
from bot.core.narrate.writer import CardWriter, shared_secret, tells
from bot.core.resolve.aftermath import (
    SideLeftStanding,
    TimedWithoutTurns,
)
from bot.core.state.cards import Offer, TimedEffect
from bot.core.state.combatant import GM_SIDE, PLAYERS_SIDE
from bot.core.state.names import group_name, seen, sentence
from bot.core.turns.rounds import Entrant, JoinedRound, RoundBegan
from bot.core.turns.wheel import InitiativeRolled, JoinedLate
from bot.core.words import listed, plural, signed

TURN_ORDER = "turn order"
"""The key of the sentence that gives it."""
MOST_IN_ORDER = 10


@tells(InitiativeRolled)
def _initiative_rolled(card: CardWriter, event: InitiativeRolled) -> None:
    card.cite("wheel")
    card.headline = "The wheel turns"
    card.detail("", f"{plural(len(event.blocks), 'roll')} of 1d10, lowest first")
    tied: dict[tuple[int, int], list[str]] = {}
    blocks = sorted(event.blocks, key=lambda block: block[2])
    for members, roll, start in blocks:
        mark = f" {ENTERED_MARK}" if roll.entered else ""
        tied.setdefault((start, roll.total), []).append(group_name(members) + mark)
        card.dice(f"{group_name(members, 2)} [{roll.total}]{mark}")
    for (start, face), names in sorted(tied.items()):
        card.detail(f"Segment {start}", f"[{face}] ", "; ".join(names))
    first = [who for members, _, start in blocks if start == blocks[0][2] for who in members]
    later = [group_name(members, 2) for members, _, start in blocks if start > blocks[0][2]]
    then = f", then {listed(later, MOST_IN_ORDER)}" if later else ""
    card.say(f"{sentence(first, 'is up first', most=4)}{then}.", key=TURN_ORDER)


@tells(RoundBegan)
def _round_began(card: CardWriter, event: RoundBegan) -> None:
    if not event.entrants:
        return
    card.cite("ordinary-rounds")
    card.kind = "round"
    card.headline = f"Round {event.number}: {_entrant_name(event.entrants[0])} first"
    for entrant in event.entrants:
        _initiative_line(card, _entrant_name(entrant), entrant)
    if len(event.entrants) > 2:
        later = listed(map(_entrant_name, event.entrants[1:]), MOST_IN_ORDER)
        card.say(f"Then come {later}.", key=TURN_ORDER)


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
    if event.side in (PLAYERS_SIDE, GM_SIDE):
        card.close_with(f"Only the {event.side.lower()} are left standing")
    elif event.side:
        card.close_with(f"Only the {event.side} side is left standing")
    else:
        card.close_with("Nobody is left standing")
    card.offers.append(Offer(kind="end"))


@tells(DiceSetAside)
def _dice_set_aside(card: CardWriter, event: DiceSetAside) -> None:
    card.line("Real dice", f"what was entered for {listed(event.labels)} did not fit the roll")


@tells(DiceUnused)
def _dice_unused(card: CardWriter, event: DiceUnused) -> None:
    card.line("Not used", f"what was entered for {listed(event.labels)}")
