"""Slots, bonus actions, concentration and repeated saves in words."""

from bot.core.narrate import rolls
from bot.core.narrate.writer import CardWriter, secret, tells
from bot.core.resolve.saves import Saved
from bot.core.state.names import sentence
from bot.core.systems.hit_points.abilities import lasting
from bot.core.systems.hit_points.abilities.events import BonusActionTaken, SlotSpent


@tells(SlotSpent)
def _slot_spent(card: CardWriter, event: SlotSpent) -> None:
    card.cite("spell-slots")
    text = f"{event.ability.name} spends one of level {event.level}, which leaves {event.left}"
    card.detail("", secret(event.who, f"Slot: {text}"))


@tells(BonusActionTaken)
def _bonus_action_taken(card: CardWriter, event: BonusActionTaken) -> None:
    card.cite("fifth-turns")
    card.close_with(f"That was a bonus action, so {sentence(event.users, 'is still up')}")


def _show_save(card: CardWriter, event: Saved) -> None:
    save, verdict = event.save, "saves" if event.check.passed else "fails"
    parts = rolls.against(save.who, event.check, save.owner, str(save.needs), verdict)
    card.detail(save.who.name, *parts)


@tells(lasting.ConcentrationSaved)
def _concentration_saved(card: CardWriter, event: lasting.ConcentrationSaved) -> None:
    card.cite("concentration")
    _show_save(card, event)
    card.tone = "miss" if event.check.passed else "hit"
    if event.check.passed:
        card.befalls(event.save.who, f"keeps concentrating on {event.spell or 'the spell'}")


@tells(lasting.ConcentrationEnded)
def _concentration_ended(card: CardWriter, event: lasting.ConcentrationEnded) -> None:
    card.cite("concentration")
    card.befalls(event.who, f"stops concentrating on {event.spell or 'the spell'}")


@tells(lasting.SavedAgain)
def _saved_again(card: CardWriter, event: lasting.SavedAgain) -> None:
    card.cite("fifth-turns")
    _show_save(card, event)
    passed = event.check.passed
    card.befalls(event.save.who, "saves" if passed else f"fails a save and stays {event.effect}")
