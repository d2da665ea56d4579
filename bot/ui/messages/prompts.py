"""The card of a waiting action, and the private picker."""

from collections.abc import Collection, Sequence

import discord

from bot.core.state.prompts import AT_RANDOM
from bot.core.views.cards import CardView
from bot.core.views.picks import TurnPickerView
from bot.core.views.prompts import PickerView, QuestionView, WaitingView
from bot.core.words import capitalised
from bot.ui.discord_api.markup import mention, plain
from bot.ui.discord_api.message import (
    MAX_OPTIONS,
    Control,
    Message,
    button,
    control_id,
    menu,
    option,
)
from bot.ui.messages import cards, pickers
from bot.ui.messages.rulings import ruling_rows

MAX_BUTTONS = 5
TICK_MENUS = 4
OPENERS = {"ticks": "Tick them", "die": "Enter my roll"}


def _status(asked: QuestionView, unreached: bool) -> tuple[str, str]:
    """A line of the card: an open question with the name as its label, or else a sentence."""
    name, question = asked.question.name, asked.question
    if asked.answered:
        return "", f"{name} has {'locked in' if question.secret else 'answered'}."
    if not question.secret:
        return name, question.text
    no_dm = " I can't DM them, so use Make my pick." if unreached else ""
    return "", f"{name} is choosing where to {question.kind.removesuffix('s')}…{no_dm}"


def waiting_message(
    views: Sequence[WaitingView], unreached: Collection[int] = (), private: bool = False
) -> Message:
    """All that one step left waiting. `unreached` are the users who take no direct messages."""
    shown = [card for view in views for card in _waiting_cards(view, unreached)]
    open_now = [each for view in views for each in view.questions if not each.answered]
    pings = list(dict.fromkeys(each.user for each in open_now if each.user))[:50]
    first = views[0]
    if len(views) == 1 and open_now[0].question.kind == "ruling":
        ids = first.table, first.ticket, open_now[0].index
        rows = [*ruling_rows(ids, open_now[0].rolls, private), _hurrying(first)]
    elif len(views) == 1:
        rows = [_answering(first, open_now[0]), [] if first.optional else _hurrying(first)]
    else:
        only_picks = all(each.question.secret for each in open_now)
        mine = control_id("mine", first.table, open_now[0].batch)
        held = next((view for view in views if not view.optional), None)
        rows = [
            [button("Make my pick" if only_picks else "Give my answer", mine, "primary")],
            _hurrying(held, among_others=True) if held else [],
        ]
    return Message(" ".join(map(mention, pings)), cards.embeds(shown), rows, pings)


def _waiting_cards(view: WaitingView, unreached: Collection[int]) -> list[CardView]:
    lines = tuple(_status(q, q.user in unreached) for q in view.questions)
    if len(view.card.lines) + len(lines) <= 12:
        return [CardView(view.card.headline, (*view.card.lines, *lines), "waiting")]
    return [view.card, CardView("Waiting for", lines, "waiting")]


def _answering(view: WaitingView, asked: QuestionView) -> list[Control]:
    question, ids = asked.question, (view.table, view.ticket, asked.index)
    if question.kind != "choice":
        label = OPENERS.get(question.kind, "Make my pick")
        return [button(label, control_id("mine", view.table, asked.batch), "primary")]
    if len(question.options) > MAX_BUTTONS:
        choices = question.options[: MAX_OPTIONS - 1] + question.options[MAX_OPTIONS - 1 :][-1:]
        return [
            menu("Choose…", control_id("reply", *ids), (option(o.label, o.value) for o in choices))
        ]
    return [
        button(o.label, control_id("reply", *ids, o.value), "primary") for o in question.options
    ]


def _hurrying(view: WaitingView, among_others: bool = False) -> list[Control]:
    labels = {"nudge": "Nudge", "random": "GM: random", "cancel": "GM: cancel"}
    if view.duel:
        labels["cancel"] = "Withdraw"
    if among_others:
        labels["cancel"] = f"GM: cancel {view.card.headline}"
    kind = view.questions[0].question.kind
    if kind == "ruling" and not among_others:
        del labels["cancel"]  # Its Refuse button does that.
    if not view.has_gm or kind in ("ticks", "ruling"):
        del labels["random"]
    return [
        button(text, control_id("hurry", view.table, view.ticket, how))
        for how, text in labels.items()
    ]


def picker_message(view: PickerView | TurnPickerView, server: str = "") -> Message:
    """`server` is given for a direct message, which has to say what table it is for."""
    place = f"{plain(view.table_name or 'A duel')} in <#{view.channel}>, {plain(server)}"
    card, rows = pickers.turn_picker(view) if isinstance(view, TurnPickerView) else _picker(view)
    return Message(place if server else "", [cards.embed(card)], rows)


def _picker(view: PickerView) -> pickers.Picker:
    question, ids = view.asked.question, (view.table, view.asked.ticket, view.asked.index)
    if question.secret:
        card, rows = pickers.question_picker(view)
    elif view.asked.answered:
        card, rows = CardView(f"{question.name} has answered"), []
    elif question.kind == "ruling":
        card = CardView(view.about, (("", question.text.capitalize()),), "waiting")
        rows = ruling_rows(ids, view.asked.rolls, private=True)
    elif question.kind == "ticks":
        card, rows = _ticks_picker(view, ids)
    elif question.kind == "die":
        card = CardView(f"{question.name}: {question.text}")
        faces = (option(str(face), face) for face in range(1, 21))
        rows = [
            [menu("The number on your d20", control_id("die", *ids), faces)],
            [button("Roll for me", control_id("reply", *ids, AT_RANDOM[0]))],
        ]
    else:
        card = CardView(f"{question.name}: {question.text}")
        choices = (option(each.label, each.value) for each in question.options)
        rows = [[menu("Choose…", control_id("reply", *ids), choices)]]
    return card, rows


def _ticks_picker(view: PickerView, ids: tuple[int, ...]) -> pickers.Picker:
    question = view.asked.question
    rows: list[list[Control]] = []
    for page in range(TICK_MENUS):
        offered: list[discord.SelectOption] = [
            option(each.label, each.value, ticked=each.value in view.draft)
            for each in question.options[page * MAX_OPTIONS : (page + 1) * MAX_OPTIONS]
        ]
        if offered:
            span = f"{offered[0].label} … {offered[-1].label}"
            rows.append([menu(span, control_id("tick", *ids, page), offered, 0, MAX_OPTIONS)])
    done = f"Done: {len(view.draft)} ticked" if view.draft else "Nobody"
    rows.append(
        [
            button(done, control_id("reply", *ids, ""), "success"),
            button("Everyone", control_id("reply", *ids, "all")),
        ]
    )
    too_many = len(question.options) > TICK_MENUS * MAX_OPTIONS
    lines = (("", "For those not listed, give all the names to /answer."),) if too_many else ()
    return CardView(capitalised(question.text), lines, "waiting"), rows
