"""Actions that are lost, or that need a new preview, in words."""

from bot.core.narrate.story import Stage
from bot.core.narrate.writer import CardWriter, Wording, asks, tells
from bot.core.resolve.aftermath import ActionLost, Interrupted
from bot.core.resolve.landing import GO_AHEAD, HOLD_BACK, CatchChanged, LandingRefused
from bot.core.space.positions import footprint
from bot.core.state.cards import Secret
from bot.core.state.grid import Sketch
from bot.core.state.names import group_name


@tells(ActionLost)
def _action_lost(card: CardWriter, event: ActionLost) -> None:
    loses = f"loses the action “{event.what}”"
    if event.fallen:
        for who in (each for each in event.members if each.player):
            card.befalls(who, loses, Stage.STATE)  # The fall ends the sentence.
        return
    card.cite("interruptions")
    if event.whole:
        card.tone = "miss"
    for who in event.members:
        card.befalls(who, f"is {event.cause}")
        card.befalls(who, f"so {loses}", Stage.UPSHOT)


@tells(LandingRefused)
def _landing_refused(card: CardWriter, event: LandingRefused) -> None:
    if not card.public_experiences():
        card.headline, card.tone = f"{event.author.name}'s action comes to nothing", "miss"
    card.line("Why", Secret(text=event.reason, keeper=event.author.id))


@asks(CatchChanged)
def _catch_changed(prompt: CatchChanged) -> Wording:
    caught = [group_name(prompt.foes, 8)] if prompt.foes else []
    if prompt.allies:
        allies = "your ally" if len(prompt.allies) == 1 else "your allies"
        warning = "⚠ " if prompt.harmful else ""
        caught.append(f"{warning}{allies} {group_name(prompt.allies, 8)}")
    text = f"{prompt.what} would now catch {', and '.join(caught) or 'nobody'}. Go ahead?"
    sketch = Sketch(
        area=tuple(sorted(prompt.area)),
        allies=tuple(who.square for who in prompt.allies if who.square and prompt.harmful),
        focus=tuple(footprint(prompt.user)),
    )
    return Wording(text, {GO_AHEAD: "Go ahead", HOLD_BACK: "Hold it back"}, sketch=sketch)


@tells(Interrupted)
def _interrupted(card: CardWriter, event: Interrupted) -> None:
    """Whatever did it is earlier in the same sentence."""
    who, turn = event.who, event.who.turn
    purpose = turn.plan.purpose if turn and turn.plan else "other"
    action = "action" if purpose == "other" or event.what.startswith(purpose) else purpose
    card.befalls(who, f"loses the {action} “{event.what}”", Stage.UPSHOT)
    again = "" if event.up_at is None else f", and is up on {event.up_at}"
    card.detail("Interrupted", f"{who.name} is {event.cause}, and loses the action{again}")
