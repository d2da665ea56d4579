"""Healing and rests in words."""

from bot.core.narrate.writer import CardWriter, secret, tells
from bot.core.state.names import group_name, sentence
from bot.core.systems.hit_points.health import events as e
from bot.core.words import listed, plural


@tells(e.HealthSet)
def _health_set(card: CardWriter, event: e.HealthSet) -> None:
    who = event.who
    card.line(f"{who.name} is set to", secret(who, f"{who.hp} hp, {plural(who.wounds, 'wound')}"))


@tells(e.HealthRolled)
def _amount_rolled(card: CardWriter, event: e.HealthRolled) -> None:
    if event.roll.faces:
        text = f"{event.roll.text} = {max(0, event.roll.total)}"
        card.line(event.of.capitalize(), secret(event.keeper, text) if event.keeper else text)


def _gains(hp: int, wounds: int, verbs: tuple[str, str] = ("", "")) -> str:
    gains = ((hp, f"{verbs[0]}{hp} hp"), (wounds, verbs[1] + plural(wounds, "wound")))
    return listed(text for amount, text in gains if amount)


@tells(e.CureGiven)
def _cure_given(card: CardWriter, event: e.CureGiven) -> None:
    card.cite("healing")
    before, after = event.before, event.after
    hp, wounds = (after.hp or 0) - (before.hp or 0), before.wounds - after.wounds
    if before.hidden or not event.amount:
        outcome = f"is healed for {event.amount}"
    else:
        outcome = _gains(hp, wounds, ("regains ", "heals ")) or "is already at full hit points"
    card.headline, card.tone, card.shows_sums = f"{before.name} {outcome}", "good", True
    card.experience(before).forget()
    if event.healer:
        card.line("Healer", event.healer.name)


@tells(e.UsesRestored)
def _uses_restored(card: CardWriter, event: e.UsesRestored) -> None:
    card.line(event.who.name, secret(event.who, f"regains {listed(event.abilities, 30)}"))


@tells(e.CuresGiven)
def _cures_given(card: CardWriter, event: e.CuresGiven) -> None:
    card.cite("healing")
    card.opening(event.healed, f"is healed for {event.amount}")
    card.tone, card.shows_sums = "good", True
    for who in event.healed:
        card.experience(who).forget()
    if event.dead:
        card.line("Not healed", sentence(event.dead, "is dead"))
    if event.healer:
        card.line("Healer", event.healer.name)


@tells(e.Rested)
def _rested(card: CardWriter, event: e.Rested) -> None:
    card.cite("healing")
    card.headline, card.tone = f"{group_name(event.party)}: a {event.length} rest", "good"
    card.shows_sums = True
    for who in event.party:
        card.experience(who).forget()
    if not any(who.hidden for who in event.party):
        gains = _gains(event.hp, event.wounds)
        card.headline += (
            " restores their uses" if event.uses and not gains else f" heals {gains or 'nothing'}"
        )
    if hurt := event.lacks_amount:
        card.line("", secret(hurt, "To regain hit points in a short rest, give amount."))
