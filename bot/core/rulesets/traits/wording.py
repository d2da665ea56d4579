"""Traits in words. A hidden combatant's are named only to its keeper."""

from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter, secret, tells
from bot.core.rulesets.traits.hooks import (
    CaughtOffGuard,
    ImmuneByTrait,
    Regenerating,
    RegenerationStopped,
    StillRegenerating,
)
from bot.core.words import counted


@tells(Regenerating)
def _regenerating(card: CardWriter, event: Regenerating) -> None:
    who, trait = event.who, event.trait
    card.cause = str(trait.kind)
    card.detail(who.name, secret(who, f"{trait.kind} {trait.amount} a round"))


@tells(RegenerationStopped)
def _regeneration_stopped(card: CardWriter, event: RegenerationStopped) -> None:
    words = "regenerates no more" if event.for_good else "does not regenerate this round"
    card.detail(event.who.name, secret(event.who, words))
    if not event.who.hidden:
        card.befalls(event.who, words, Stage.UPSHOT)


@tells(StillRegenerating)
def _still_regenerating(card: CardWriter, event: StillRegenerating) -> None:
    """For everyone, since the fight goes on and the buttons still offer it as a target."""
    card.cite("regeneration")
    card.close_with(f"{event.who.name}'s wounds are closing, so it may rise again")


@tells(CaughtOffGuard)
def _caught_off_guard(card: CardWriter, event: CaughtOffGuard) -> None:
    card.cite("sneak-attacks")
    if event.immune:
        why = secret(event.target, f": {event.target.name} is immune")
        card.say(f"The {event.trait.kind} adds nothing", why, ".")
    elif card.blow:
        card.blow.kinds.append(counted(1, event.trait.kind))


@tells(ImmuneByTrait)
def _unaffected(card: CardWriter, event: ImmuneByTrait) -> None:
    who = event.who
    card.detail(who.name, f"is not {event.effect}", secret(who, ": immune"))
    card.befalls(
        who, f"is not {event.effect} after all" if who.hidden else f"cannot be {event.effect}"
    )
