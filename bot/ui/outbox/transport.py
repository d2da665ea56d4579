"""Sends and edits messages, using an interaction's token where possible.

Requests made with a token do not count toward Discord's global limit, so a recent public
interaction in the channel is used while its token lasts. Discord labels messages sent with a
command's token "So-and-so used /command", so that token is used only for its own command. A press's
token is reused for later presses.

Discord shows a message that is sent with a token as a reply: a first response to the pressed
message, and a follow-up to the first response. So a message that has a reply is never deleted.
"""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

import discord
from cachetools import LRUCache

from bot.core.state.people import FORGOTTEN
from bot.locks import Locks
from bot.storage.outbox import Posted
from bot.ui.discord_api.failures import (
    FAILURES,
    THREAD_ARCHIVED,
    TOO_MANY_OLD_EDITS,
    UNKNOWN_MESSAGE,
    is_closed_inbox,
    is_refusal,
)
from bot.ui.discord_api.message import Message
from bot.ui.interactions.reply import Responder

T = TypeVar("T")

TOKEN_SECONDS = 14 * 60
CLOSED_DM_SECONDS = 10 * 60
MESSAGES_SEARCHED = 100
UNREACHED = Posted(0, None)
ANSWERED = "-# Answered."


@dataclass(frozen=True, slots=True)
class _Token:
    webhook: discord.Webhook
    expires: float
    response: int
    """The message that its follow-ups reply to."""


@dataclass(frozen=True, slots=True)
class Origin:
    """The information needed to check whether a message has already been sent."""

    request: Callable[[], Awaitable[int]]
    """Looks up the id of the interaction that queued the message."""
    in_doubt: bool
    """An earlier try failed or was cut short, and may have arrived."""


class Transport:
    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self._by_place: LRUCache[tuple[int, int], _Token] = LRUCache(4000)
        self._by_message: LRUCache[int, _Token] = LRUCache(4000)
        self._newest: LRUCache[int, int] = LRUCache(4000)
        self._has_reply: LRUCache[int, bool] = LRUCache(20_000)
        """By message. It lacks those that are deleted, and those of an earlier run."""
        self._closed: LRUCache[int, float] = LRUCache(2000)
        self._direct_locks: Locks[int] = Locks()
        self._private_channels: LRUCache[int, int] = LRUCache(4000)

    def _keep_token(self, reply: Responder, message: int | None) -> None:
        """`message` is its first response. None if that replaced the pressed message."""
        response = message or reply.pressed or 0
        self._has_reply.setdefault(response, message is None)
        token = _Token(reply.interaction.followup, time.monotonic() + TOKEN_SECONDS, response)
        self._by_place[reply.interaction.channel_id or 0, _token_key(reply)] = token
        if message:
            self._by_message[message] = token

    @staticmethod
    def _live(token: _Token | None) -> _Token | None:
        return token if token and token.expires > time.monotonic() else None

    async def send(
        self,
        channel: int,
        message: Message,
        reply: Responder | None = None,
        lasting: bool = False,
        origin: Origin | None = None,
    ) -> Posted:
        """Send a message, through `reply` if possible.

        A `lasting` message is never the first response, and never uses a press's token.
        """
        if lasting and reply and (reply.fresh or reply.pressed):
            reply = None
        sent, in_doubt = None, bool(origin and origin.in_doubt)
        if reply and not in_doubt:
            try:
                sent = await self._send_by_token(channel, message, reply)
            except FAILURES as error:
                in_doubt = not is_refusal(error)
        if origin and in_doubt and (found := await self._find(channel, message, origin)):
            return found
        if sent is None:
            place = self.client.get_partial_messageable(channel)
            sent = (await self._unarchiving(channel, lambda: place.send(**message.to_send()))).id
        self._newest[channel] = sent
        self._has_reply.setdefault(sent, False)
        return Posted(channel, sent)

    async def _send_by_token(self, channel: int, message: Message, reply: Responder) -> int | None:
        if reply.fresh and reply.interaction.channel_id == channel:
            if reply.pressed:
                self._has_reply[reply.pressed] = True
            sent = await reply.public(message)
            self._keep_token(reply, sent)
            return sent
        place = channel, _token_key(reply)
        token = self._live(self._by_place.get(place))
        if token is None or token.response not in self._has_reply:
            return None
        self._has_reply[token.response] = True
        try:
            followup = await token.webhook.send(wait=True, **message.to_send())
        except FAILURES:
            self._by_place.pop(place, None)
            raise
        self._by_message[followup.id] = token
        return followup.id

    def pressed_newest(self, channel: int, reply: Responder) -> bool:
        """Whether the press, still unanswered, was on the last message that we sent there."""
        return reply.fresh and reply.pressed == self._newest.get(channel, 0)

    async def replace_pressed(self, message: Message, reply: Responder) -> bool:
        try:
            await reply.update(message)
        except FAILURES:
            return False
        if reply.interaction.guild_id:
            self._keep_token(reply, None)
        return True

    async def _find(self, channel: int, message: Message, origin: Origin) -> Posted | None:
        """Search the channel for the message.

        Without permission, None: a duplicate beats a loss.
        """
        request, place = await origin.request(), self.client.get_partial_messageable(channel)
        with suppress(discord.Forbidden):
            async for sent in place.history(limit=MESSAGES_SEARCHED):
                if sent.author != self.client.user or not message.is_shown_by(sent):
                    continue
                if sent.components:
                    # It may have been composed before the latest action.
                    await self._edit_as_bot(Posted(channel, sent.id), message)
                    return Posted(channel, sent.id)
                if request and _could_answer(sent, request):
                    return Posted(channel, sent.id)
        return None

    async def edit(self, posted: Posted, message: Message, reply: Responder | None = None) -> bool:
        """Edit a message.

        Returns False if it is gone, or was too old to edit.
        """
        assert posted.message
        pressed = reply and reply.fresh and reply.pressed == posted.message
        if reply and pressed and await self.replace_pressed(message, reply):
            return True
        if await self._edit_by_token(posted, message):
            return True
        try:
            await self._edit_as_bot(posted, message)
        except (discord.HTTPException, discord.RateLimited) as error:
            if _is_too_old(posted.message, error):
                if not posted.entry:  # Cards are a record, and stale buttons on them are safe.
                    await self.delete(posted)
            elif getattr(error, "code", 0) != UNKNOWN_MESSAGE:
                raise
            return False
        return True

    async def _edit_by_token(self, posted: Posted, message: Message) -> bool:
        assert posted.message
        if token := self._live(self._by_message.get(posted.message)):
            with suppress(*FAILURES):
                await token.webhook.edit_message(posted.message, **message.to_edit())
                return True
            self._by_message.pop(posted.message, None)
        return False

    async def _edit_as_bot(self, posted: Posted, message: Message) -> None:
        await self._unarchiving(
            posted.channel, lambda: self._partial(posted).edit(**message.to_edit())
        )

    async def _unarchiving(self, channel: int, request: Callable[[], Awaitable[T]]) -> T:
        """Make a request.

        If it fails because the thread is archived, unarchive it and try again.
        """
        try:
            return await request()
        except discord.HTTPException as error:
            if error.code != THREAD_ARCHIVED:
                raise
        await self.unarchive(channel)
        return await request()

    async def unarchive(self, thread: int) -> None:
        await self.client.http.edit_channel(thread, archived=False)

    async def send_direct(
        self, user: int, message: Message, origin: Origin | None = None
    ) -> Posted:
        """Send a direct message. A user with closed DMs is not tried again for a while."""
        if user == FORGOTTEN:
            return UNREACHED
        async with self._direct_locks[user]:
            return await self._send_direct(user, message, origin)

    async def _send_direct(self, user: int, message: Message, origin: Origin | None) -> Posted:
        if self._closed.get(user, 0) > time.monotonic():
            return UNREACHED
        try:
            channel = self._private_channels.get(user)
            channel = channel or (await self.client.create_dm(discord.Object(user))).id
            self._private_channels[user] = channel
            return await self.send(channel, message, origin=origin)
        except discord.HTTPException as error:
            if not is_closed_inbox(error):
                raise
            self._closed[user] = time.monotonic() + CLOSED_DM_SECONDS
            return UNREACHED

    async def pin(self, posted: Posted, pinned: bool = True) -> None:
        """Pin or unpin. Failures are ignored, since the tracker works without a pin."""
        with suppress(*FAILURES):
            message = self._partial(posted)
            await self._unarchiving(posted.channel, message.pin if pinned else message.unpin)

    async def remove(self, posted: Posted, is_prompt: bool = False) -> None:
        """Delete a message, or empty it if it has a reply. An earlier run's prompt may have one."""
        assert posted.message
        if self._has_reply.get(posted.message, is_prompt):
            await self._empty(posted)
            return
        self._has_reply.pop(posted.message, None)
        if token := self._live(self._by_message.pop(posted.message, None)):
            with suppress(*FAILURES):
                await token.webhook.delete_message(posted.message)
                return
        await self._unarchiving(posted.channel, self._partial(posted).delete)

    async def _empty(self, posted: Posted) -> None:
        if not await self._edit_by_token(posted, Message(ANSWERED)):
            await self._edit_as_bot(posted, Message(ANSWERED))

    async def delete(self, posted: Posted) -> None:
        """Like `remove`, but failures are ignored."""
        with suppress(*FAILURES):
            await self.remove(posted)

    def _partial(self, posted: Posted) -> discord.PartialMessage:
        assert posted.message
        channel = self.client.get_partial_messageable(posted.channel)
        return channel.get_partial_message(posted.message)


def _token_key(reply: Responder) -> int:
    """The key under which a token is kept: the command's id, or 0 for any press."""
    return 0 if reply.pressed else reply.interaction.id


def _could_answer(sent: discord.Message, request: int) -> bool:
    """Whether `sent` could be this request's answer. Two rolls can have the same text."""
    if sent.edited_at:
        return sent.edited_at > discord.utils.snowflake_time(request)
    cause = sent.interaction_metadata
    own = cause is None or cause.id == request or bool(cause.original_response_message_id)
    return own and sent.id > request


def _is_too_old(message: int, error: discord.HTTPException | discord.RateLimited) -> bool:
    """Whether an edit failed because the message is old.

    When the wait is long, the library raises RateLimited and drops Discord's error code.
    """
    if isinstance(error, discord.HTTPException):
        return error.code == TOO_MANY_OLD_EDITS
    return discord.utils.utcnow() - discord.utils.snowflake_time(message) > timedelta(hours=1)
