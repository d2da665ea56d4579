"""The channel's message for one step: its cards in order, and the call or question that follows."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.core.state.cards import Offer
from bot.core.views.cards import CardView, timed_effects
from bot.ui.discord_api.markup import mention, without_mentions
from bot.ui.discord_api.message import (
    BUTTONS_IN_A_ROW,
    Control,
    Message,
    button,
    control_id,
    packed_rows,
)
from bot.ui.messages import cards
from bot.ui.messages.telling import tell
from bot.ui.pictures.attach import attach
from bot.ui.pictures.drawing import Picture

ROOM_FOR_PROMPT = 2500
PROMPT_EMBEDS = 4


def step_message(
    table: int,
    number: int,
    views: Sequence[CardView],
    prompt: Message | None = None,
    picture: Picture | None = None,
) -> Message:
    """The public cards of one log entry, then their picture, then a call or question.

    If the cards have a picture and it is not given, an edit must leave the embeds as they are.
    """
    pings = list(dict.fromkeys(user for card in views for user in card.pings))[:50]
    message = Message(" ".join(map(mention, pings)), pings=pings)
    message.known_by = control_id("details", table, number)
    buttons = _buttons(table, number, views, always_details=prompt is not None)
    message.keeps_embeds = has_picture(views) and picture is None
    prompt = prompt or Message(rows=buttons)  # Its own buttons keep their rows.
    above, below = prompt.content, list(prompt.embeds)
    shown = tell(views, cards.MESSAGE_BUDGET - sum(map(len, below)) - len(above))
    first, *rest = above.splitlines() or [""]
    if rest and not message.keeps_embeds:
        # A message's text is above its embeds. What there is to decide belongs by the buttons.
        moved = without_mentions("\n".join(rest))
        below = [discord.Embed(description=moved, colour=cards.COLOURS["waiting"]), *below]
        above = "\n".join([first, *(line for line in rest if without_mentions(line) != line)])
    message.content = f"{message.content} {above}".strip()
    message.embeds = [*shown, *below]
    message.rows, _ = packed_rows(prompt.rows, [each for row in buttons for each in row])
    message.pings = [*pings, *prompt.pings]
    if picture:
        attach(message, "map.png", picture, len(shown) - 1)
    return message


def only_declares(views: Sequence[CardView]) -> bool:
    """Whether nothing has landed, so that the cards need no message of their own."""
    return is_quiet(views) and len(views) <= PROMPT_EMBEDS


def is_quiet(views: Sequence[CardView]) -> bool:
    return all(card.kind == "declaration" and not (card.pings or card.sketch) for card in views)


def with_declarations(
    table: int, number: int, earlier: Sequence[CardView], declared: Sequence[CardView]
) -> Message:
    """What an answered call becomes: the cards of entry `number`, if it had any, and the answer."""
    if not earlier:
        return Message(embeds=tell(declared, cards.MESSAGE_BUDGET))
    message = step_message(table, number, earlier)
    above = tell(earlier, cards.MESSAGE_BUDGET - ROOM_FOR_PROMPT)
    message.embeds = [*above, *tell(declared, ROOM_FOR_PROMPT)]
    return message


def can_be_a_sequel(views: Sequence[CardView]) -> bool:
    """Whether the cards are only words, which an edit can add to the message before them."""
    has_more = any(card.pings or card.offers for card in views)
    return not (has_more or has_picture(views) or timed_effects(views))


def as_sequel(
    table: int, number: int, views: Sequence[CardView], question: Message | None
) -> Message:
    """An entry's cards and its question, to stand as the prompt below an earlier entry's cards."""
    question = question or Message()
    embeds = [*tell(views, cards.MESSAGE_BUDGET), *question.embeds]
    details = button("Later details", control_id("details", table, number))
    return replace(question, embeds=embeds, rows=[*question.rows, [details]])


def has_picture(views: Sequence[CardView]) -> bool:
    return any(view.sketch for view in views)


def has_room(table: int, number: int, views: Sequence[CardView], prompt: Message) -> bool:
    """Whether the prompt and all of the cards' own buttons fit on one message."""
    # After a restart a pictured message keeps its embeds, so a question's would never go.
    if prompt.attachments or (prompt.embeds and has_picture(views)):
        return False
    if len(prompt.embeds) > PROMPT_EMBEDS or sum(map(len, prompt.embeds)) > ROOM_FOR_PROMPT:
        return False
    buttons = [each for row in _buttons(table, number, views, always_details=True) for each in row]
    return not packed_rows(prompt.rows, buttons)[1]


def _buttons(
    table: int, number: int, views: Sequence[CardView], always_details: bool
) -> list[list[Control]]:
    explained = always_details or len(views) > 1 or any(card.has_details for card in views)
    details = [button("Details", control_id("details", table, number))] if explained else []
    timed = timed_effects(views)[: BUTTONS_IN_A_ROW - 1]
    ends = [
        button(f"End {effect.name}", control_id("end effect", table, number, index))
        for index, effect in enumerate(timed)
    ]
    latest = {
        (offer.kind, offer.side, offer.name): offer for card in views for offer in card.offers
    }
    if any(offer.kind == "end" for offer in latest.values()):
        latest = {key: offer for key, offer in latest.items() if offer.kind != "morale"}
    offers = [each for offer in latest.values() for each in _offered(table, number, offer)]
    return [details + ends, offers[:BUTTONS_IN_A_ROW]]


def _offered(table: int, number: int, offer: Offer) -> list[Control]:
    if offer.kind == "end":
        return [cards.end_button(table, number)]
    if offer.kind == "morale":
        pressed = control_id("morale", table, number, offer.member, offer.fallen)
        return [button(f"Morale: {offer.side}", pressed, "primary")]
    if offer.kind == "join":
        return [button(f"Join as {offer.name}", control_id("join", table, offer.name), "primary")]
    if offer.kind == "initiative":
        return [button("GM: roll initiative", control_id("initiative", table, number))]
    return [
        button("Long rest", control_id("rest", table, number, "long")),
        button("Short rest", control_id("rest", table, number, "short")),
    ]
