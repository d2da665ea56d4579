"""Saves in words."""

from bot.core.fight.questions import RealDie
from bot.core.narrate import rolls
from bot.core.narrate.writer import CardWriter, Wording, asks, tells
from bot.core.resolve.saves import Evaded, GroupSaveBegan, GroupSaved, Saved, VictimBegan

SAVES_IN_THE_DICE_LINE = 2


class SaveLayout:
    caught = 1
    result: GroupSaved | None = None


def save_line(card: CardWriter, label: str, event: Saved, in_dice_line: bool = True) -> None:
    save, verdict = event.save, "saves" if event.check.passed else "fails"
    card.detail(label, *rolls.against(save.who, event.check, save.owner, str(save.needs), verdict))
    if in_dice_line and card.notes(SaveLayout).caught <= SAVES_IN_THE_DICE_LINE:
        rolls.note_check(card, f"{save.who.name}'s save", save.who, event.check, save.owner)


@asks(RealDie)
def _real_die(prompt: RealDie) -> Wording:
    return Wording(f"roll a d20 to {prompt.label}")


@tells(GroupSaveBegan)
def _group_save_began(card: CardWriter, event: GroupSaveBegan) -> None:
    card.notes(SaveLayout).caught = len(event.caught)


@tells(Saved)
def _saved(card: CardWriter, event: Saved) -> None:
    who = event.save.who
    save_line(card, who.name, event)
    against = f" against {card.cause}" if card.cause else ""
    card.befalls(who, ("saves" if event.check.passed else "fails to save") + against)


@tells(VictimBegan)
def _victim_began(card: CardWriter, event: VictimBegan) -> None:
    card.cause = ""


@tells(GroupSaved)
def _group_saved(card: CardWriter, event: GroupSaved) -> None:
    card.notes(SaveLayout).result = event
    card.tone = "hit" if event.failed else "miss"


@tells(Evaded)
def _evaded(card: CardWriter, event: Evaded) -> None:
    card.befalls(event.who, "evades it" if event.wholly else "evades the worst of it")
