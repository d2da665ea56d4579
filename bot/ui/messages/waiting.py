"""The answer to `/waiting`."""

from collections.abc import Sequence

from bot.core.engine.waits import Awaited
from bot.core.views.cards import CardView
from bot.core.views.prompts import WaitingView
from bot.core.words import listed
from bot.ui.discord_api.markup import mention
from bot.ui.discord_api.message import Message, button, control_id
from bot.ui.messages import cards
from bot.ui.messages.prompts import waiting_message

MAX_NAMED = 40


def overview_message(table: int, turns: Sequence[Awaited], views: Sequence[WaitingView]) -> Message:
    """A lone waiting action comes with its own buttons. Anything more is a list."""
    if len(views) == 1 and not turns:
        whole = waiting_message(views, private=True)
        return Message(embeds=whole.embeds, rows=whole.rows)
    shown = []
    users = [each.user for each in turns]
    if turns:
        lines = tuple((each.name, each.task) for each in turns)
        if turns[0].suspended:
            lines += (("", "The encounter is paused."),)
        names = listed((each.name for each in turns), most=6)
        shown.append(CardView(f"Waiting for {names}", lines, "waiting"))
    if views:
        late = [[each for each in view.questions if not each.answered] for view in views]
        users += [each.user for asked in late for each in asked if each.user]
        lines = tuple(
            (view.card.headline, listed(each.question.name for each in asked))
            for view, asked in zip(views, late, strict=True)
        )
        count = "1 action is" if len(views) == 1 else f"{len(views)} actions are"
        shown.append(CardView(f"{count} waiting for someone", lines, "waiting"))
    return Message(
        " ".join(map(mention, list(dict.fromkeys(users))[:MAX_NAMED])),
        [cards.embed(card, cards.MESSAGE_BUDGET // 2 - 200, "that do not fit") for card in shown],
        [[button("Nudge", control_id("nudge", table))]],
    )
