"""Sends one outbox message exactly once, and removes it from the outbox."""

from contextlib import AsyncExitStack, suppress

import discord
from cachetools import LRUCache

from bot.core.engine.owed import SCREEN, TRACKER
from bot.core.errors import Refusal
from bot.core.views.cards import CardView
from bot.locks import Locks
from bot.service import Outcome, Service
from bot.storage import outbox
from bot.storage.outbox import Owed, Posted
from bot.ui.discord_api.failures import FAILURES
from bot.ui.discord_api.message import Message, clear_choice
from bot.ui.interactions.reply import Responder
from bot.ui.messages import steps, whispers
from bot.ui.outbox import composers
from bot.ui.outbox.composers import OVER, PROMPTS, Outgoing, TableReader
from bot.ui.outbox.placer import Key, Placer
from bot.ui.outbox.transport import UNREACHED, Transport

Sent = list[tuple[Owed, Posted | None]]
"""The keys that went out as one message, each with where it is kept up to date, if it is."""


class OwedSender:
    def __init__(self, client: discord.Client, service: Service, transport: Transport) -> None:
        self.client, self.service, self.transport = client, service, transport
        self.placer = Placer(service, transport)
        self._locks: Locks[Key] = Locks()
        self._caught_up: LRUCache[Key, None] = LRUCache(4000)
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
                self.placer.ping_once(item, outgoing.message, reply)
            posted = await self.placer.place(item, outgoing, old, reply) if outgoing else None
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
        await self.placer.place(
            whisper, Outgoing(offer, (await reader.seats()).channel), None, None
        )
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

    async def _send_cards(
        self, reader: TableReader, item: Owed, reply: Responder | None, outcome: Outcome | None
    ) -> None:
        """Send an entry's cards, with the step's first new prompt below them if it fits."""
        number = int(item.key.partition(":")[2])
        try:
            views, kind = await self.placer.cards_of(item.table, number, outcome)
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
                self.placer.ping_once(item, prompt, reply)
            if reply and follower and prompt and self.transport.pressed_newest(channel, reply):
                asking = follower, prompt
                if await self._ask_on_its_call(reader, item, views, asking, reply):
                    return
            picture = await composers.picture_of(reader, views)
            if picture and prompt:
                self.placer.keep_picture(item.table, number, picture)
            outgoing = composers.public_cards(
                item.table, channel, number, kind, views, prompt, picture
            )
            if reply and outcome and await self._in_place(reader, outgoing, reply, outcome):
                posted: Posted | None = Posted(channel, reply.pressed)
            else:
                posted = await self.placer.place(item, outgoing, None, reply)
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
                    (await self.placer.cards_of(item.table, old.entry, None))[0]
                    if old.entry
                    else ()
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
                earlier, _ = await self.placer.cards_of(table, old.entry, None)
                if not steps.has_room(table, old.entry, earlier, prompt):
                    return False
                self.placer.forget_shown(reply.pressed or 0)
                message = steps.step_message(table, old.entry, earlier, prompt)
                if not await self.transport.edit(old, message, reply):
                    return False
                shared = old._replace(sequel=sequel)
                await self._sent([(card, None), (call, None), (question, shared)])
                self._caught_up[table, key] = self._caught_up[table, question.key] = None
                return True
        return False

    async def _next_prompt(
        self, reader: TableReader, card: Owed, outcome: Outcome | None, held: AsyncExitStack
    ) -> tuple[Owed | None, Message | None]:
        """The first new call or question of the card's step. Its lock is added to `held`."""
        database = self.service.database
        # A card that may have arrived already is looked for, and kept, without a prompt.
        if (card.table, card.key) in self.placer.in_doubt:
            return None, None
        if outcome and not any(key.startswith(PROMPTS) for key in outcome.owed):
            return None, None
        # Outside an encounter the log is trimmed, so the cards could not be written again.
        if (await reader.seats()).status == "loose":
            return None, None
        for item in await database.read(outbox.unposted, card.table, card.revision):
            key = item.table, item.key
            if not item.key.startswith(PROMPTS) or key in self.placer.in_doubt:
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
                self.placer.forget_shown(pressed)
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
                shown = await self.placer.as_edit(table, old, outgoing.message)
                if clear_choice(shown.controls, menu):
                    self.placer.forget_shown(message)
                    await self.transport.edit(old, shown)
