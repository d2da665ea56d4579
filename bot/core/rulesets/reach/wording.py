"""Free attacks and backlash in words."""

from bot.core.narrate import rolls
from bot.core.narrate.writer import CardWriter, tells
from bot.core.rulesets.reach.hooks import Backlash, FreeAttack


@tells(FreeAttack)
def _free_attack(card: CardWriter, event: FreeAttack) -> None:
    card.cite("reach")
    card.detail("Reach", f"{event.holder.name} strikes free as {event.closer.name} closes in")
    card.aside = True


@tells(Backlash)
def _backlash(card: CardWriter, event: Backlash) -> None:
    card.cite("reach")
    card.cause = f"touching {event.source.name}"
    if event.roll:
        card.detail("Backlash", rolls.amount(event.source, event.roll, (), event.roll.total))
    else:
        card.detail("Reach", "too far away for the backlash")
