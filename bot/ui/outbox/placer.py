"""Puts one composed message in its place: posts it, edits it if it has changed, or retires it."""

from contextlib import suppress
from functools import partial

import discord
from cachetools import LRUCache

from bot.core.views import cards
from bot.core.views.cards import CardView
from bot.service import Outcome, Service
from bot.storage import tables
from bot.storage.outbox import Owed, Posted
from bot.ui.discord_api.failures import FAILURES, is_refusal, is_too_fast
from bot.ui.discord_api.message import Message
from bot.ui.interactions.reply import Responder
from bot.ui.messages import steps
from bot.ui.outbox.composers import OVER, PROMPTS, Outgoing
from bot.ui.outbox.transport import UNREACHED, Origin, Transport
from bot.ui.pictures.drawing import Picture

Key = tuple[int, str]
BYTES_OF_PICTURES = 16_000_000


class Placer:
    def __init__(self, service: Service, transport: Transport) -> None:
        self.service, self.transport = service, transport
        self.in_doubt: set[Key] = set()
        """Keys whose messages may have arrived already.

        The channel is searched before resending.
        """
        self._shown: LRUCache[int, int] = LRUCache(4000)
        self._pinged: LRUCache[tuple[int, int], set[int]] = LRUCache(4000)
        """By table and revision, the users who know of that step already."""
        self._pictures: LRUCache[tuple[int, int], Picture] = LRUCache(
            BYTES_OF_PICTURES, lambda picture: len(picture.png)
        )
        """By table and entry, those above a call.

        An edit of the embeds must send the picture again, and a new one would show a later moment.
        """

    def forget_shown(self, message: int) -> None:
        """It is being changed by other means, so its next edit must not be skipped."""
        self._shown.pop(message, None)

    def keep_picture(self, table: int, entry: int, picture: Picture) -> None:
        self._pictures[table, entry] = picture

    def ping_once(self, item: Owed, prompt: Message, reply: Responder | None) -> None:
        """Leave out those whom the same step has pinged, and whoever has just acted."""
        aware = set(self._pinged.get((item.table, item.revision), ()))
        if reply and reply.is_watching:
            aware.add(reply.interaction.user.id)
        prompt.pings = [user for user in prompt.pings if user not in aware]

    async def cards_of(
        self, table: int, number: int, outcome: Outcome | None
    ) -> tuple[tuple[CardView, ...], str]:
        if outcome:
            return outcome.public, outcome.kind
        return await self.service.peek_entry(
            table, number, lambda e: (cards.posted(e), e.order.kind)
        )

    async def as_edit(self, table: int, old: Posted, prompt: Message | None) -> Message:
        """The prompt with the cards that it was sent below, if any. With none, the cards alone."""
        if prompt and not old.entry:
            return prompt
        if old.sequel:
            later, _ = await self.cards_of(table, old.sequel, None)
            prompt = steps.as_sequel(table, old.sequel, later, prompt)
        views, _ = await self.cards_of(table, old.entry, None)
        picture = self._pictures.get((table, old.entry))
        return steps.step_message(table, old.entry, views, prompt, picture)

    async def place(
        self, item: Owed, outgoing: Outgoing, old: Posted | None, reply: Responder | None
    ) -> Posted | None:
        if old == UNREACHED:
            return old
        key = item.table, item.key
        if outgoing.channel is None and outgoing.user is None:
            self.in_doubt.discard(key)
            if old:
                await self._retire(item, old, outgoing, reply)
            return None
        if old and outgoing.channel not in (None, old.channel):
            with suppress(*FAILURES):
                await self._retire(item, old, OVER, None)
        elif old and await self._refresh(item.table, old, outgoing, reply):
            self.in_doubt.discard(key)
            return old
        request = partial(self.service.database.read, tables.request_of, item.table, item.revision)
        origin = Origin(request, key in self.in_doubt)
        try:
            posted = await self._send_new(outgoing, reply, origin)
        except FAILURES as error:
            if not is_refusal(error):
                self.in_doubt.add(key)
            raise
        self.in_doubt.discard(key)
        if outgoing.message.pings:
            self._pinged.setdefault((item.table, item.revision), set()).update(
                outgoing.message.pings
            )
        return posted

    async def _send_new(
        self, outgoing: Outgoing, reply: Responder | None, origin: Origin
    ) -> Posted:
        if outgoing.user:
            try:
                return await self.transport.send_direct(outgoing.user, outgoing.message, origin)
            except FAILURES as error:
                # The picker also opens from the channel, so don't wait for a retry.
                if outgoing.live and not is_too_fast(error):
                    return UNREACHED
                raise
        assert outgoing.channel
        posted = await self.transport.send(
            outgoing.channel, outgoing.message, reply, outgoing.pinned, origin
        )
        if outgoing.live and posted.message:
            self._shown[posted.message] = outgoing.message.fingerprint()
        if outgoing.pinned:
            await self.transport.pin(posted)
        return posted

    async def _refresh(
        self, table: int, old: Posted, outgoing: Outgoing, reply: Responder | None
    ) -> bool:
        """Edit the message if it has changed. Returns False if it must be sent as new."""
        assert old.message
        message = await self.as_edit(table, old, outgoing.message)
        fingerprint = message.fingerprint()
        # Drop the cached fingerprint first, since an edit that fails may still have arrived.
        shown = self._shown.pop(old.message, None) == fingerprint
        if shown or await self.transport.edit(old, message, reply):
            self._shown[old.message] = fingerprint
            return True
        return False

    async def _retire(
        self, item: Owed, old: Posted, outgoing: Outgoing, reply: Responder | None
    ) -> None:
        """Make the final edit, or delete a message that has nothing left to say.

        A refusal is ignored, since stale buttons are safe.
        """
        assert old.message
        self._shown.pop(old.message, None)
        try:
            if old.entry:
                await self.transport.edit(old, await self.as_edit(item.table, old, None), reply)
                self._pictures.pop((item.table, old.entry), None)
            elif outgoing is not OVER:
                await self.transport.edit(old, outgoing.message, reply)
            # A picker that was just locked in shows the picks, and the way back to the channel.
            elif not (reply and reply.on_own_message and reply.pressed == old.message):
                await self.transport.remove(old, item.key.startswith(PROMPTS))
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
        if outgoing.pinned:
            await self.transport.pin(old, pinned=False)
