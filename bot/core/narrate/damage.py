"""Damage and healing in words."""

from collections import Counter

from bot.core.narrate import rolls
from bot.core.narrate.conditions import gained
from bot.core.narrate.writer import CardWriter, secret, tells
from bot.core.resolve.damage import Damage, Damaged, Defended, Felled, Protected, TempHpLost
from bot.core.resolve.defences import Defence
from bot.core.resolve.healing import Healed
from bot.core.rules.traits import write_trait
from bot.core.state.combatant import Combatant


def note_loss(card: CardWriter, who: Combatant, damage: Damage, lost: int | None) -> None:
    """A blow's own damage is for the headline, and any other for the victim's sentence."""
    losses = card.experience(who).losses
    if damage.hit and card.blow:
        card.blow.damage = lost
    elif lost is not None:
        losses[_source(card, damage)] += lost


def note_not_lost(card: CardWriter, who: Combatant, damage: Damage, excess: int) -> None:
    """Take a part of the damage that was last noted off its figure. Of none, nothing is said."""
    if damage.hit and card.blow:
        card.blow.damage = (card.blow.damage or 0) - excess or None
    else:
        card.experience(who).losses -= Counter({_source(card, damage): excess})


def _source(card: CardWriter, damage: Damage) -> str:
    return f"from {card.cause}" if card.cause and not damage.hit else ""


@tells(Protected)
def _protected(card: CardWriter, event: Protected) -> None:
    left = max(0, event.rolled - event.prot)
    label = "PROT" if event.damage.hit else f"PROT of {event.who.name}"
    card.detail(label, secret(event.who, f"{event.rolled} − {event.prot} = {left}"))


@tells(Defended)
def _defended(card: CardWriter, event: Defended) -> None:
    for step in event.steps:
        change = f"{step.before} {step.type or 'damage'} becomes {step.after}"
        card.detail(event.who.name, secret(event.who, f"{write_trait(step.trait)}: {change}"))
        if step.after != step.before and not event.who.hidden:
            card.befalls(event.who, _defence_clause(step))
    if not event.who.hidden:
        card.cite("traits")


def _defence_clause(step: Defence) -> str:
    if step.after > step.before:
        return f"is vulnerable to {step.type or 'it'}"
    return f"shrugs off {'some of ' if step.after else ''}the {step.type or 'damage'}"


@tells(Damaged)
def _damaged(card: CardWriter, event: Damaged) -> None:
    before, amount = event.before, event.damage.amount + event.damage.on_temp_hp
    note_loss(card, before, event.damage, amount)
    if before.stand_in and not event.damage.explain:
        return
    card.detail(before.name, f"takes {amount}")
    if before.hp is not None:
        card.extend_line(secret(before, f", hp {before.hp} → {event.after.hp}"))


@tells(TempHpLost)
def _temp_hp_lost(card: CardWriter, event: TempHpLost) -> None:
    who = event.before
    card.detail("", secret(who, f"{who.name}: temporary hp {who.temp_hp} → {event.after.temp_hp}"))
    if not who.hidden:
        card.befalls(who, "loses temporary hit points first")


@tells(Felled)
def _felled(card: CardWriter, event: Felled) -> None:
    card.experience(event.who).fall = gained(event.condition)


@tells(Healed)
def _healed(card: CardWriter, event: Healed) -> None:
    who = event.before
    if who.hp is None or not event.regained:
        return
    change = f"hp {rolls.number(who.hp)} → {rolls.number(who.hp + event.regained)}"
    card.detail(who.name, secret(who, change))
    if not who.hidden:
        card.experience(who).gains[f"from {card.cause}" if card.cause else ""] += event.regained
