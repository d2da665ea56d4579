"""Criticals in words."""

from bot.core.narrate import rolls
from bot.core.narrate.writer import CardWriter, secret, tells
from bot.core.resolve.blows import Threatened


@tells(Threatened)
def _threatened(card: CardWriter, event: Threatened) -> None:
    card.cite("criticals")
    check = event.confirmation
    if check is None:
        card.detail(
            "Threat", "no critical", secret(event.target, f": {event.target.name} is immune")
        )
        return
    verdict = f"critical, ×{event.multiplier}" if check.passed else "an ordinary hit"
    needs = f"AC {check.target}"
    card.detail("Confirm", *rolls.against(event.attacker, check, event.target, needs, verdict))
    rolls.note_check(card, "to confirm", event.attacker, check, event.target, "AC ")
    if check.passed and card.blow:
        card.blow.kinds.append("a critical")
