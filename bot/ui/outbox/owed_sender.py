"""Sends one outbox message exactly once, and removes it from the outbox."""

from contextlib import AsyncExitStack, suppress
from functools import partial

import discord
from cachetools import LRUCache

from bot.core.engine.owed import SCREEN, TRACKER
from bot.core.errors import Refusal
from bot.core.views import cards
from bot.core.views.cards import CardView
from bot.locks import Locks
from bot.service import Outcome, Service
from bot.storage import outbox, tables
from bot.storage.outbox import Owed, Posted
from bot.ui.discord_api.failures import FAILURES, is_refusal, is_too_fast
from bot.ui.discord_api.message import Message, clear_choice
from bot.ui.interactions.reply import Responder
from bot.ui.messages import steps, whispers
from bot.ui.outbox import composers
from bot.ui.outbox.composers import OVER, PROMPTS, Outgoing, TableReader
from bot.ui.outbox.transport import UNREACHED, Origin, Transport
from bot.ui.pictures.drawing import Picture

Key = tuple[int, str]
Sent = list[tuple[Owed, Posted | None]]
"""The keys that went out as one message, each with where it is kept up to date, if it is."""
BYTES_OF_PICTURES = 16_000_000


class OwedSender:
    def __init__(self, client: discord.Client, service: Service, transport: Transport) -> None:
        self.client, self.service, self.transport = client, service, transport
        self.in_doubt: set[Key] = set()
        """Keys whose messages may have arrived already.

        The channel is searched before resending.
        """
        self._locks: Locks[Key] = Locks()
        self._shown: LRUCache[int, int] = LRUCache(4000)
        self._caught_up: LRUCache[Key, None] = LRUCache(4000)
        self._pinged: LRUCache[tuple[int, int], set[int]] = LRUCache(4000)
        """By table and revision, the users who know of that step already."""
        self._pictures: LRUCache[tuple[int, int], Picture] = LRUCache(
            BYTES_OF_PICTURES, lambda picture: len(picture.png)
        )
        """By table and entry, those above a call.

        An edit of the embeds must send the picture again, and a new one would show a later moment.
        """
        self._unrecorded: dict[Key, Sent] = {}
        """Messages that were sent but are not yet recorded in the database."""

    async def send(
        self, item: Owed, reply: Responder | None = None, outcome: Outcome | None = None
    ) -> None:
        """Send or update one message. `outcome` is the action that has just queued it, if any."""
        key, database = (item.table, item.key), self.service.database
        async with self._locks[key]:
            await self._record(key)
            if outcome is None or key in self._caught_up:
                current = await database.read(outbox.still_owed, item)
                if current is None:
                    return
                item, self._caught_up[key] = current, None
            if item.key.startswith((SCREEN, "secrets")) and not await self._sees_server(item):
                return  # Who may read the screen is not known, so it stays owed.
            reader = TableReader(self.client, self.service, item.table)
            if item.key.startswith("card"):
                await self._send_cards(reader, item, reply, outcome)
                return
            old = await database.read(outbox.posted, *key)
            outgoing = await composers.compose(reader, item.key)
            if outgoing and old is None and item.key.startswith(PROMPTS):
                self._ping_once(item, outgoing.message, reply)
            posted = await self._place(item, outgoing, old, reply) if outgoing else None
            if posted == UNREACHED and item.key.startswith("whisper"):
                await self._offer_in_channel(reader, item, reply)
            await self._sent([(item, posted if outgoing and outgoing.live else None)])
        if posted == UNREACHED and old is None and item.key.startswith("dm"):
            await self._show_unreached(item)

    async def _sees_server(self, item: Owed) -> bool:
        guild = self.client.get_guild(await self.service.database.read(outbox.server_of, item))
        return guild is not None and not guild.unavailable

    async def _offer_in_channel(
        self, reader: TableReader, whisper: Owed, reply: Responder | None
    ) -> None:
        """Leave a GM whom no direct message reaches a button that shows the secret."""
        number, gm = map(int, whisper.key.split(":")[1:])
        audiences = await self.service.peek_entry(
            whisper.table, number, lambda entry: [card.audience for card in entry.cards]
        )
        # Otherwise even the player who acted must not learn of it, so it is only in the GM's log.
        if "gms" not in audiences:
            return
        offer = whispers.for_the_channel(whisper.table, number, gm)
        await self._place(whisper, Outgoing(offer, (await reader.seats()).channel), None, None)
        if reply and reply.answered:
            with suppress(*FAILURES):
                await reply.private(whispers.for_its_author(gm))

    async def _show_unreached(self, item: Owed) -> None:
        """Bring the waiting cards up to date, since they say who could not be reached."""
        database = self.service.database
        keys = await database.read(outbox.kept, item.table, "ask")
        await database.write(outbox.owe, item.table, item.revision, keys)
        for key in keys:
            await self.send(Owed(item.table, key, item.revision))

    def _ping_once(self, item: Owed, prompt: Message, reply: Responder | None) -> None:
        """Leave out those whom the same step has pinged, and whoever has just acted."""
        aware = set(self._pinged.get((item.table, item.revision), ()))
        if reply and reply.is_watching:
            aware.add(reply.interaction.user.id)
        prompt.pings = [user for user in prompt.pings if user not in aware]

    async def _send_cards(
        self, reader: TableReader, item: Owed, reply: Responder | None, outcome: Outcome | None
    ) -> None:
        """Send an entry's cards, with the step's first new prompt below them if it fits."""
        number = int(item.key.partition(":")[2])
        try:
            views, kind = await self._cards_of(item.table, number, outcome)
            channel = outcome.channel if outcome else (await reader.seats()).channel
        except Refusal:
            await self._sent([(item, None)])
            return
        async with AsyncExitStack() as held:
            follower, prompt = await self._next_prompt(reader, item, outcome, held)
            answers_a_call = reply and reply.pressed and outcome and not prompt
            if answers_a_call and await self._onto_its_call(reader, item, views, reply):
                return
            if prompt and not steps.has_room(item.table, number, views, prompt):
                follower = prompt = None
            if prompt:
                self._ping_once(item, prompt, reply)
            if reply and follower and prompt and self.transport.pressed_newest(channel, reply):
                asking = follower, prompt
                if await self._ask_on_its_call(reader, item, views, asking, reply):
                    return
            picture = await composers.picture_of(reader, views)
            if picture and prompt:
                self._pictures[item.table, number] = picture
            outgoing = composers.public_cards(
                item.table, channel, number, kind, views, prompt, picture
            )
            if reply and outcome and await self._in_place(reader, outgoing, reply, outcome):
                posted: Posted | None = Posted(channel, reply.pressed)
            else:
                posted = await self._place(item, outgoing, None, reply)
            sent: Sent = [(item, None)]
            if follower and posted:
                sent.append((follower, posted._replace(entry=number)))
                self._caught_up[follower.table, follower.key] = None
            await self._sent(sent)

    async def _onto_its_call(
        self, reader: TableReader, card: Owed, views: tuple[CardView, ...], reply: Responder | None
    ) -> bool:
        """Put a mere declaration in the place of the call that it answers. True if that was done.

        If it is cut short, the call is still owed and loses the edit, and the card is sent anew.
        """
        database = self.service.database
        if not steps.only_declares(views):
            return False
        for item in await database.read(outbox.owed, card.table):
            if item.revision != card.revision or not item.key.startswith("call"):
                continue
            async with self._locks[item.table, item.key]:
                await self._record((item.table, item.key))
                old = await database.read(outbox.posted, item.table, item.key)
                if old is None or await composers.compose(reader, item.key) is not OVER:
                    continue
                earlier = (
                    (await self._cards_of(item.table, old.entry, None))[0] if old.entry else ()
                )
                message = steps.with_declarations(item.table, old.entry, earlier, views)
                if steps.has_picture(earlier) or not await self.transport.edit(old, message, reply):
                    return False
                await self._sent([(card, None), (item, None)])
                self._caught_up[item.table, item.key] = None
                return True
        return False

    async def _ask_on_its_call(
        self,
        reader: TableReader,
        card: Owed,
        views: tuple[CardView, ...],
        asking: tuple[Owed, Message],
        reply: Responder,
    ) -> bool:
        """Put a question in the place of the call whose answer led to it. True if that was done.

        Whatever has landed in between is told above it. Mere declarations are left to the log.
        """
        database, (question, prompt) = self.service.database, asking
        # An edit pings nobody.
        if prompt.pings or not (question.key.startswith("ask") and steps.can_be_a_sequel(views)):
            return False
        sequel = 0 if steps.is_quiet(views) else int(card.key.partition(":")[2])
        if sequel:
            prompt = steps.as_sequel(card.table, sequel, views, prompt)
        for table, key, _ in await database.read(outbox.among, [reply.pressed or 0]):
            call = Owed(table, key, card.revision)
            if not key.startswith("call") or call not in await database.read(outbox.owed, table):
                continue
            async with self._locks[table, key]:
                await self._record((table, key))
                old = await database.read(outbox.posted, table, key)
                if not (old and old.entry) or await composers.compose(reader, key) is not OVER:
                    continue
                earlier, _ = await self._cards_of(table, old.entry, None)
                if not steps.has_room(table, old.entry, earlier, prompt):
                    return False
                self._shown.pop(reply.pressed or 0, None)
                message = steps.step_message(table, old.entry, earlier, prompt)
                if not await self.transport.edit(old, message, reply):
                    return False
                shared = old._replace(sequel=sequel)
                await self._sent([(card, None), (call, None), (question, shared)])
                self._caught_up[table, key] = self._caught_up[table, question.key] = None
                return True
        return False

    async def _cards_of(
        self, table: int, number: int, outcome: Outcome | None
    ) -> tuple[tuple[CardView, ...], str]:
        if outcome:
            return outcome.public, outcome.kind
        return await self.service.peek_entry(
            table, number, lambda e: (cards.posted(e), e.order.kind)
        )

    async def _next_prompt(
        self, reader: TableReader, card: Owed, outcome: Outcome | None, held: AsyncExitStack
    ) -> tuple[Owed | None, Message | None]:
        """The first new call or question of the card's step. Its lock is added to `held`."""
        database = self.service.database
        # A card that may have arrived already is looked for, and kept, without a prompt.
        if (card.table, card.key) in self.in_doubt:
            return None, None
        if outcome and not any(key.startswith(PROMPTS) for key in outcome.owed):
            return None, None
        # Outside an encounter the log is trimmed, so the cards could not be written again.
        if (await reader.seats()).status == "loose":
            return None, None
        for item in await database.read(outbox.unposted, card.table, card.revision):
            key = item.table, item.key
            if not item.key.startswith(PROMPTS) or key in self.in_doubt:
                continue
            outgoing = await composers.compose(reader, item.key)
            if not (outgoing and outgoing.live):
                continue
            await held.enter_async_context(self._locks[key])
            await self._record(key)
            if item in await database.read(outbox.unposted, card.table, card.revision):
                return item, outgoing.message
            break
        return None, None

    async def _in_place(
        self, reader: TableReader, card: Outgoing, reply: Responder, outcome: Outcome
    ) -> bool:
        """Replace the pressed call or question with the card, if it is over. True if replaced."""
        database, pressed = self.service.database, reply.pressed or 0
        # An edit pings nobody.
        if card.message.pings or not self.transport.pressed_newest(outcome.channel, reply):
            return False
        for table, key, _ in await database.read(outbox.among, [pressed]):
            if table != outcome.table or key not in outcome.owed or key in (TRACKER, SCREEN):
                continue
            old = await database.read(outbox.posted, table, key)
            if old is None or old.entry or await composers.compose(reader, key) is not OVER:
                continue
            async with self._locks[table, key]:
                if await database.read(outbox.posted, table, key) != old:
                    continue
                # Settle it first, or a restart would delete the card as a prompt that is over.
                await database.write(outbox.settle, Owed(table, key, outcome.number), None)
                self._shown.pop(pressed, None)
                if reply.fresh and await self.transport.replace_pressed(card.message, reply):
                    return True
                await self.transport.delete(old)
        return False

    async def _sent(self, sent: Sent) -> None:
        self._unrecorded |= {(item.table, item.key): sent for item, _ in sent}
        await self._record((sent[0][0].table, sent[0][0].key))

    async def _record(self, key: Key) -> None:
        if sent := self._unrecorded.get(key):
            await self.service.database.write(outbox.settle_all, sent)
            for item, _ in sent:
                self._unrecorded.pop((item.table, item.key), None)

    async def forget(self, table: int, key: str, only: int | None = None) -> Posted | None:
        """Queue a message to be sent as new, and return where it was.

        With `only`, queue it only if it still has that message id.
        """
        async with self._locks[table, key]:
            await self._record((table, key))
            old = await self.service.database.read(outbox.posted, table, key)
            if only is None or (old and old.message == only):
                await self.service.database.write(outbox.owe_anew, table, key)
            return old

    async def clear_menu(self, message: int, menu: str) -> None:
        """Clear a menu's choice. The message is recomposed, since the press's copy may be stale."""
        database = self.service.database
        for table, key, _ in await database.read(outbox.among, [message]):
            async with self._locks[table, key]:
                await self._record((table, key))
                old = await database.read(outbox.posted, table, key)
                outgoing = await composers.compose(
                    TableReader(self.client, self.service, table), key
                )
                if not (old and old.message == message and outgoing and outgoing.live):
                    return
                shown = await self._as_edit(table, old, outgoing.message)
                if clear_choice(shown.controls, menu):
                    self._shown.pop(message, None)
                    await self.transport.edit(old, shown)

    async def _as_edit(self, table: int, old: Posted, prompt: Message | None) -> Message:
        """The prompt with the cards that it was sent below, if any. With none, the cards alone."""
        if prompt and not old.entry:
            return prompt
        if old.sequel:
            later, _ = await self._cards_of(table, old.sequel, None)
            prompt = steps.as_sequel(table, old.sequel, later, prompt)
        views, _ = await self._cards_of(table, old.entry, None)
        picture = self._pictures.get((table, old.entry))
        return steps.step_message(table, old.entry, views, prompt, picture)

    async def _place(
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
        message = await self._as_edit(table, old, outgoing.message)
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
                await self.transport.edit(old, await self._as_edit(item.table, old, None), reply)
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
