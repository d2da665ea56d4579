"""Answers an interaction within Discord's deadline, and never publicly by accident."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, cast

import discord

from bot.ui.discord_api.failures import ALREADY_ANSWERED, FAILURES
from bot.ui.discord_api.message import Message, clear_choice

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 2.0
GIVE_UP_AFTER_SECONDS = 3.5
"""Discord accepts a first response for three seconds, so longer waits are useless."""


def _menu_used(interaction: discord.Interaction) -> str | None:
    data = cast(dict[str, Any], interaction.data)
    is_menu = data.get("component_type") == discord.ComponentType.select.value
    return data["custom_id"] if is_menu else None


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.answered = False
        self.committed = False
        """Whether the action has been stored."""
        self.is_watching = interaction.guild_id is not None
        """Whether the user is in the channel, or has been sent back to it, and needs no ping."""
        self.menu = _menu_used(interaction)
        """The id of the menu that was used, for as long as it still shows the choice."""
        self._thinking = False
        self._lock = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._running_late)

    @property
    def fresh(self) -> bool:
        """Whether the first response has yet to be sent."""
        return not (self.answered or self._deferring)

    @property
    def pressed(self) -> int | None:
        """The id of the message whose control was used."""
        return self.interaction.message.id if self.interaction.message else None

    @property
    def on_own_message(self) -> bool:
        """Whether the control was on a message that only this user can see."""
        source = self.interaction.message
        return source is not None and (source.flags.ephemeral or self.interaction.guild_id is None)

    def _running_late(self) -> None:
        if self.fresh:
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Defer privately, since a deferral fixes who will see the answer.
        async with self._lock:
            if self.answered:
                return
            if self.on_own_message and await self._clear_menu():
                return
            try:
                await self.interaction.response.defer(ephemeral=True, thinking=True)
                self._thinking = True
            except FAILURES as error:
                log.warning("Could not defer interaction %s: %r", self.interaction.id, error)

    def _begin(self) -> None:
        self._timer.cancel()
        self.answered = True

    async def private(self, message: Message) -> None:
        self._begin()
        async with self._lock:
            if self.on_own_message:
                await self._clear_menu()
            if self._thinking:
                self._thinking = False
                await self.interaction.edit_original_response(**message.to_edit())
            elif self.interaction.response.is_done() or not await self._respond(message):
                await self.interaction.followup.send(ephemeral=True, **message.to_send())

    async def revise(self, message: Message) -> None:
        """Answer a command privately, in place of its last answer if it has had one."""
        if self.answered and self.interaction.response.is_done():
            await self.interaction.edit_original_response(**message.to_edit())
        else:
            await self.private(message)

    async def acknowledge(self) -> None:
        """Accept a press, and change no message."""
        if self.fresh:
            self._begin()
            await self.interaction.response.defer()
        else:
            await self.private(Message("Done."))

    async def without_a_word(self) -> None:
        """Answer with nothing, since the channel shows the result. A private step is removed."""
        self._begin()
        async with self._lock:
            leaves_a_message = self._thinking or self.pressed is None or self.on_own_message
            self._thinking = False
            with suppress(*FAILURES):
                if not self.interaction.response.is_done():
                    await self.interaction.response.defer(ephemeral=True, thinking=not self.pressed)
                if leaves_a_message:
                    await self.interaction.delete_original_response()

    async def clear_menu(self) -> None:
        """Use the first response to clear the menu. Only for a message that nothing else edits."""
        self._begin()
        async with self._lock:
            await self._clear_menu()

    async def _clear_menu(self) -> bool:
        """Clear the menu's choice.

        Otherwise choosing the same option again sends no interaction.
        """
        source = self.interaction.message
        if not (self.menu and source) or self.interaction.response.is_done():
            return False
        view = discord.ui.View.from_message(source, timeout=None)
        view.stop()
        clear_choice(view.children, self.menu)
        self.menu = None
        with suppress(*FAILURES):
            await self.interaction.response.edit_message(
                view=view, allowed_mentions=discord.AllowedMentions.none()
            )
        return self.interaction.response.is_done()

    async def _respond(self, message: Message) -> bool:
        """Send the first response. Returns False if one that seemed to fail had already arrived."""
        try:
            await self.interaction.response.send_message(ephemeral=True, **message.to_send())
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            return False
        return True

    async def public(self, message: Message) -> int | None:
        """Answer publicly, and return the message's id. Valid only while `fresh`."""
        self._begin()
        async with asyncio.timeout(None if message.attachments else GIVE_UP_AFTER_SECONDS):
            return (await self.interaction.response.send_message(**message.to_send())).message_id

    async def update(self, message: Message) -> None:
        """Replace the pressed message, or failing that answer privately."""
        if not self.fresh or self.pressed is None:
            await self.private(message)
            return
        self._begin()
        if self.menu:
            clear_choice(message.controls, self.menu)
        await self.interaction.response.edit_message(**message.to_edit())
        self.menu = None

    async def privately_in_place(self, message: Message) -> None:
        """Replace the pressed message if only this user can see it, and otherwise answer anew."""
        await (self.update if self.on_own_message else self.private)(message)

    async def ask(self, modal: discord.ui.Modal) -> None:
        if not self.fresh:
            await self.private(Message("That took too long to open. Please try again."))
            return
        self._begin()
        await self.interaction.response.send_modal(modal)
