"""Actions that are lost, or that need a new preview, in words."""

from bot.core.narrate.writer import CardWriter, Wording, asks, tells
from bot.core.resolve.aftermath import ActionLost
from bot.core.resolve.landing import GO_AHEAD, HOLD_BACK, CatchChanged
from bot.core.state.names import group_name, with_verb


@tells(ActionLost)
def _action_lost(card: CardWriter, event: ActionLost) -> None:
    if event.fallen:  # The fall is told already.
        return
    card.cite("interruptions")
    loses = "loses" if len(event.members) == 1 else "lose"
    who = with_verb(event.members, "is", "are")
    text = f"{who} {event.cause}, and {loses} the action: {event.what}"
    if event.whole:
        card.headline, card.tone = text, "miss"
    else:
        card.line("", text, major=True)


@asks(CatchChanged)
def _catch_changed(prompt: CatchChanged) -> Wording:
    caught = [group_name(prompt.foes, 8)] if prompt.foes else []
    if prompt.allies:
        allies = "your ally" if len(prompt.allies) == 1 else "your allies"
        warning = "⚠ " if prompt.harmful else ""
        caught.append(f"{warning}{allies} {group_name(prompt.allies, 8)}")
    text = f"{prompt.what} would now catch {', and '.join(caught) or 'nobody'}. Go ahead?"
    return Wording(text, {GO_AHEAD: "Go ahead", HOLD_BACK: "Hold it back"})
