"""The context of a command or press: the user, the service and the reply."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any, Protocol, TypeVar, cast

import discord
from pydantic import ValidationError

from bot import workers
from bot.core.actions.base import Action
from bot.core.errors import Refusal
from bot.core.fields import refusal_for
from bot.core.model import Frozen
from bot.core.views.picks import see_own_turn_picker
from bot.core.views.table import TableView, see_table
from bot.erasing import Eraser
from bot.playtest.desk import Playtests
from bot.service import Outcome, Request, Service
from bot.storage.database import StorageError
from bot.storage.tables import Repeated
from bot.ui.discord_api.failures import FAILURES, reported
from bot.ui.discord_api.markup import plain
from bot.ui.discord_api.message import Message, handler_id
from bot.ui.interactions.access import actor_of
from bot.ui.interactions.drafts import Drafts
from bot.ui.interactions.reply import Responder
from bot.ui.messages.prompts import picker_message
from bot.ui.outbox.scheduler import OutboxScheduler


class BotClient(Protocol):
    service: Service
    scheduler: OutboxScheduler
    eraser: Eraser
    drafts: Drafts
    playtests: Playtests


class Context:
    def __init__(self, interaction: discord.Interaction, table: int | None = None) -> None:
        host = cast(BotClient, interaction.client)
        self.interaction, self.service, self.scheduler = interaction, host.service, host.scheduler
        self.eraser, self.drafts = host.eraser, host.drafts
        self.playtests = host.playtests
        self.actor = actor_of(interaction)
        self.request = Request(interaction.id, self.actor, table, tuple(interaction.namespace))
        workers.SERVER.set(self.actor.guild)

    @property
    def reply(self) -> Responder:
        return reply_to(self.interaction)

    async def commit(self, change: Awaitable[Outcome]) -> Outcome:
        outcome = await change
        self.reply.committed = True
        return outcome

    async def announce(self, change: Awaitable[Outcome]) -> None:
        outcome = await self.commit(change)
        await self.scheduler.deliver(outcome, self.reply)
        if f"dm:{self.actor.id}" in outcome.owed:
            await self._offer_picks(outcome.table)

    async def _offer_picks(self, table: int) -> None:
        """The picker of a turn comes in the channel too. If that fails, it can be opened again."""
        user = self.actor.id
        if picker := await self.service.peek(table, lambda t: see_own_turn_picker(t, user)):
            with suppress(*FAILURES):
                await self.reply.private(picker_message(picker))

    async def play(self, action: Action) -> None:
        await self.announce(self.service.act(self.request, action))

    async def table(self) -> TableView:
        """The encounter, as this user may see it."""
        return await self.service.look(self.request, see_table)

    async def or_latest(self) -> "Context":
        """A context for this channel's encounter, or else the last one that ended here."""
        return Context(self.interaction, await self.service.latest_in(self.actor.channels[0]))

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        return list(cast(dict[str, Any], self.interaction.data).get("values", ()))

    @property
    def fields(self) -> dict[str, str]:
        """What was entered in a form. A checkbox gives yes or no, and a menu its choice."""
        return dict(_inputs(cast(dict[str, Any], self.interaction.data)))


def _inputs(node: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if isinstance(node.get("value"), bool):
        yield node["custom_id"], "yes" if node["value"] else "no"
    elif "values" in node:
        yield node["custom_id"], ", ".join(node["values"] or ())
    elif "value" in node:
        yield node["custom_id"], node["value"] or ""
    for child in (*node.get("components", ()), *filter(None, [node.get("component")])):
        yield from _inputs(child)


def reply_to(interaction: discord.Interaction) -> Responder:
    if "reply" not in interaction.extras:
        interaction.extras["reply"] = Responder(interaction)
    return cast(Responder, interaction.extras["reply"])


Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
HANDLERS: dict[str, Callable[..., Awaitable[None]]] = {}


def press(verb: str) -> Callable[[Handler], Handler]:
    """Register the handler of a button, menu or form. It gets a Context and the id's arguments."""

    def register(handler: Handler) -> Handler:
        if verb in HANDLERS:
            raise ValueError(f"The control {verb!r} already has a handler.")
        HANDLERS[verb] = handler
        return handler

    return register


async def route(interaction: discord.Interaction) -> None:
    """Call a control's handler. Controls hold no state, so old messages work after a restart."""
    scheduler = cast(BotClient, interaction.client).scheduler
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.archived:
        # Unlike a command, a press does not unarchive its thread, and edits fail until then.
        with suppress(*FAILURES):
            await scheduler.transport.unarchive(interaction.channel.id)
    try:
        custom_id = cast(dict[str, Any], interaction.data)["custom_id"]
        verb, table, *args = handler_id(custom_id).split("|")
        if verb not in HANDLERS:
            raise Refusal("That button is from an older version, and does nothing now.")
        await HANDLERS[verb](Context(interaction, int(table) or None), *args)
    except Exception as error:
        await explain(interaction, error)
    await scheduler.clear_menu(reply_to(interaction))


async def explain(interaction: discord.Interaction, error: Exception) -> None:
    """Tell the user privately what went wrong, and whether the action happened."""
    reply = reply_to(interaction)
    if isinstance(error, ValidationError):
        error = refusal_for(Frozen, error)
    if isinstance(error, Refusal):
        text = plain(str(error), 1900)
        if reply.committed:
            text = f"That is saved. {text}"
    elif isinstance(error, Repeated):
        text = "That was already done, and counted once."
    else:
        reference = reported(error, f"interaction {interaction.id} failed")
        cause = "a fault of mine"
        if isinstance(error, StorageError):
            cause = "the database is busy, full or damaged"
        elif isinstance(error, FAILURES):
            cause = "Discord did not take my request"
        state = "It happened and is saved" if reply.committed else "Nothing was changed"
        text = f"Sorry, that went wrong: {cause}. {state}. The bot's log has it under {reference}."
    with suppress(*FAILURES):
        await reply.private(Message(text))
