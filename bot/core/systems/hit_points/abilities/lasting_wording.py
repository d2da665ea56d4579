"""Slots, bonus actions, concentration, repeated saves, turning and lingering areas in words."""

from bot.core.effects.conditions import CONCENTRATING
from bot.core.narrate import rolls
from bot.core.narrate.saves import save_line
from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter, secret, tells
from bot.core.state.names import sentence
from bot.core.systems.hit_points.abilities import lasting
from bot.core.systems.hit_points.abilities.events import BonusActionTaken, SlotSpent
from bot.core.systems.hit_points.abilities.turning import Destroyed, TurningRolled
from bot.core.systems.hit_points.abilities.wording import AbilitySummary
from bot.core.systems.hit_points.abilities.zones import ZoneEntered, ZoneLaid


@tells(SlotSpent)
def _slot_spent(card: CardWriter, event: SlotSpent) -> None:
    card.cite("spell-slots")
    text = f"{event.ability.name} spends one of level {event.level}, which leaves {event.left}"
    card.detail("", secret(event.who, f"Slot: {text}"))


@tells(BonusActionTaken)
def _bonus_action_taken(card: CardWriter, event: BonusActionTaken) -> None:
    card.cite("fifth-turns")
    card.close_with(f"That was a bonus action, so {sentence(event.users, 'is still up')}")


@tells(lasting.ConcentrationSaved)
def _concentration_saved(card: CardWriter, event: lasting.ConcentrationSaved) -> None:
    card.cite("concentration")
    save_line(card, event.save.who.name, event, in_dice_line=False)
    card.tone = "miss" if event.check.passed else "hit"
    if event.check.passed:
        card.befalls(
            event.save.who, f"keeps concentrating on {event.spell or 'the spell'}", Stage.STANDING
        )


@tells(lasting.ConcentrationEnded)
def _concentration_ended(card: CardWriter, event: lasting.ConcentrationEnded) -> None:
    card.cite("concentration")
    card.befalls(event.who, f"stops concentrating on {event.spell or 'the spell'}", Stage.UPSHOT)
    card.experience(event.who).conditions.add(CONCENTRATING)


@tells(lasting.SavedAgain)
def _saved_again(card: CardWriter, event: lasting.SavedAgain) -> None:
    card.cite("fifth-turns")
    save_line(card, event.save.who.name, event, in_dice_line=False)
    who = event.save.who
    if event.check.passed:
        card.befalls(who, "saves")
    elif event.worsens:
        card.leaves(who, event.effect, "fails a second save")
    else:
        card.befalls(who, f"is still {event.effect}, after a failed save")


@tells(TurningRolled)
def _turning_rolled(card: CardWriter, event: TurningRolled) -> None:
    card.cite("turning")
    card.detail("Turning", rolls.amount(event.user, event.roll, (), event.roll.total))
    rolls.note_amount(card, "turning", event.user, event.roll, event.roll.total)


@tells(Destroyed)
def _destroyed(card: CardWriter, event: Destroyed) -> None:
    card.experience(event.who).fall = "is destroyed"


@tells(ZoneLaid)
def _zone_laid(card: CardWriter, event: ZoneLaid) -> None:
    card.cite("lingering-areas")
    card.notes(AbilitySummary).worked = True
    card.leaves(event.caster, event.name, f"leaves the {event.name} on the map")


@tells(ZoneEntered)
def _zone_entered(card: CardWriter, event: ZoneEntered) -> None:
    card.cite("lingering-areas")
    card.opening([event.who], f"enters the {event.name}")
