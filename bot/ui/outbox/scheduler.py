"""Decides when outbox messages are sent: after each action, at start-up, and after a failure."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from cachetools import LRUCache

from bot.core.engine.owed import SCREEN, TRACKER
from bot.locks import Locks
from bot.service import Outcome, Service
from bot.storage import outbox
from bot.storage.database import StorageError
from bot.storage.outbox import Owed
from bot.ui.discord_api.delays import Delays
from bot.ui.discord_api.failures import (
    FAILURES,
    cause_of,
    is_hopeless,
    is_refusal,
    is_too_fast,
    reported,
)
from bot.ui.discord_api.message import Message
from bot.ui.interactions.reply import Responder
from bot.ui.messages import cards
from bot.ui.outbox.owed_sender import OwedSender
from bot.ui.outbox.placer import Key
from bot.ui.outbox.transport import Transport

log = logging.getLogger(__name__)

_BOARDS = (TRACKER, SCREEN)
_PLACES = {"dm": "direct", "whisper": "direct", SCREEN: "screen", "secrets": "screen"}
_SETBACKS = (*FAILURES, StorageError)


class OutboxScheduler:
    def __init__(self, client: discord.Client, service: Service, delays: Delays) -> None:
        self.client, self.service, self.delays = client, service, delays
        self.transport = Transport(client)
        self._sender = OwedSender(client, service, self.transport)
        self._tasks: set[asyncio.Task[None]] = set()
        self._draining: Locks[int] = Locks()
        self._scheduled: set[int] = set()
        self._retrying: set[int] = set()
        self._in_hand: set[Key] = set()
        self._trouble: LRUCache[int, str] = LRUCache(2000)
        self._next_turn = 0.0

    async def deliver(
        self, outcome: Outcome, reply: Responder | None = None, private: Message | None = None
    ) -> None:
        """Answer the user, then schedule the tracker and any older outbox messages.

        `private` is sent in place of the outcome's private cards.
        """
        later = set(_BOARDS)
        if reply and not reply.pressed:
            # So that a GM's run of commands edits the open call once, as it does the tracker.
            later |= outcome.calls_still_open
        items = [Owed(outcome.table, k, outcome.number) for k in outcome.owed if k not in later]
        in_hand = {(item.table, item.key) for item in items} - self._in_hand
        self._in_hand |= in_hand
        failed = True
        try:
            if reply and not reply.answered and not _answers_publicly(outcome, items, reply):
                await self._acknowledge(outcome, reply, private)
            error = await self._send_each(items, reply, outcome)
            # A database error after the answer loses nothing, so the user is not told.
            if reply and error and not (reply.answered and isinstance(error, StorageError)):
                await _tell(reply, _apology(outcome, cause_of(error)))
            elif reply and not reply.answered:
                await self._acknowledge(outcome, reply, private)
            failed = error is not None
        finally:
            self._in_hand -= in_hand
            if failed or len(items) < len(outcome.owed) or outcome.table in self._trouble:
                self.catch_up(outcome.table, self.delays.board_delay, None if failed else reply)

    async def _acknowledge(
        self, outcome: Outcome, reply: Responder, private: Message | None
    ) -> None:
        elsewhere = reply.interaction.channel_id != outcome.channel
        if not outcome.private and (reply.pressed or (outcome.owed and not elsewhere)):
            await reply.without_a_word()
            return
        done = f"Done: see <#{outcome.channel}>." if elsewhere else "Done."
        message = private or Message("" if outcome.private else done, cards.embeds(outcome.private))
        if not await _tell(reply, message) and outcome.private:
            late = replace(message, content="Discord dropped my answer, but this did happen:")
            self._spawn(self._send_direct_later(reply.interaction.user.id, late))

    async def _send_direct_later(self, user: int, message: Message) -> None:
        for pause in (0, *self.delays.retries):
            await asyncio.sleep(pause)
            try:
                await self.transport.send_direct(user, message)
                return
            except FAILURES as error:
                if not is_too_fast(error):
                    return

    async def clear_menu(self, reply: Responder) -> None:
        """Clear the used menu of a call or question that is still open, so it can be used again."""
        if reply.menu and reply.pressed:
            try:
                await self._sender.clear_menu(reply.pressed, reply.menu)
            except _SETBACKS as error:
                log.warning("Could not clear the menu of message %s: %r", reply.pressed, error)

    def catch_up(self, table: int, delay: float = 0, reply: Responder | None = None) -> None:
        """Start a task that sends everything in a table's outbox. Tables take turns."""
        if table not in self._scheduled:
            self._scheduled.add(table)
            self._spawn(self._drain(table, delay, reply))

    async def mark_in_doubt(self) -> None:
        """Mark queued messages as possibly sent, since the last run may have stopped mid-send.

        Called before connecting.
        """
        owed = await self.service.database.read(outbox.owed)
        self._sender.placer.in_doubt |= {(item.table, item.key) for item in owed}
        for item in owed:
            self._trouble[item.table] = ""

    async def resume(self, guild: int | None = None) -> None:
        """Send what is owed in one server, or in every server that the bot is still in."""
        for table in await self.service.database.read(outbox.tables_owed, guild):
            self.catch_up(table)

    async def replace_deleted(self, messages: list[int]) -> None:
        for table, key, message in await self.service.database.read(outbox.among, messages):
            await self._sender.forget(table, key, only=message)
            self.catch_up(table)

    async def send_anew(self, table: int, key: str) -> None:
        old = await self._sender.forget(table, key)
        if old and old.message:
            await self.transport.delete(old)
        self.catch_up(table)

    async def close(self) -> None:
        """Cancel the sending tasks. Unsent messages stay in the outbox for the next start."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _drain(self, table: int, delay: float, reply: Responder | None) -> None:
        await asyncio.sleep(delay)
        await self._take_turn()
        async with self._draining[table]:
            self._scheduled.discard(table)
            known = self._trouble.get(table)
            error = await self._send_owed(table, reply)
        if error and not is_refusal(error):
            await self._retry(table)
        elif error and reply and cause_of(error) != known:
            text = f"That is saved, but a message can't be posted: {cause_of(error)}."
            await _tell(reply, Message(text))

    async def _take_turn(self) -> None:
        now = time.monotonic()
        turn = max(now, self._next_turn)
        self._next_turn = turn + self.delays.board_gap
        await asyncio.sleep(turn - now)

    async def _retry(self, table: int) -> None:
        """Retry a table's outbox. After the last try, it waits for an action or a reconnection."""
        if table in self._retrying:
            return
        self._retrying.add(table)
        try:
            for pause in self.delays.retries:
                await asyncio.sleep(pause)
                await self._take_turn()
                async with self._draining[table]:
                    error = await self._send_owed(table)
                if error is None or is_refusal(error):
                    return
        finally:
            self._retrying.discard(table)

    async def _send_owed(self, table: int, reply: Responder | None = None) -> Exception | None:
        try:
            items = await self.service.database.read(outbox.owed, table)
        except StorageError as error:
            log.warning("Could not read what table %s is owed: %r", table, error)
            return error
        free = [i for i in items if (i.table, i.key) not in self._in_hand or not i.revision]
        failure = await self._send_each(free, reply)
        if failure is None:
            self._trouble.pop(table, None)
        return failure

    async def _send_each(
        self, items: list[Owed], reply: Responder | None = None, outcome: Outcome | None = None
    ) -> Exception | None:
        """Send the items, and return the error to act on, if any.

        A destination is skipped after its first failure, since Discord bans bots that make many.
        """
        failures: dict[str, Exception] = {}
        for item in items:
            place = _PLACES.get(item.key.partition(":")[0], "channel")
            if place in failures:
                continue
            try:
                await self._sender.send(
                    item, reply if outcome or item.key == TRACKER else None, outcome
                )
            except Exception as error:
                if isinstance(error, _SETBACKS) and not is_hopeless(error):
                    log.warning("Could not send %s of table %s: %r", item.key, item.table, error)
                    failures[place] = error
                else:
                    await self._give_up(item, error, reply)
        # Prefer an error that can be retried.
        worst = min(failures.values(), key=is_refusal, default=None)
        if worst:
            self._trouble[items[0].table] = cause_of(worst)
        return worst

    async def _give_up(self, item: Owed, error: Exception, reply: Responder | None) -> None:
        """Drop a message that can never be sent, so that it does not block later ones."""
        reference = reported(error, f"gave up on {item.key} of table {item.table}")
        with suppress(StorageError):
            await self.service.database.write(outbox.cancel, item)
        if reply:
            text = "Sorry, a message about that can't be posted. It happened and is saved."
            await _tell(reply, Message(f"{text} The bot's log has it under {reference}."))


def _answers_publicly(outcome: Outcome, items: list[Owed], reply: Responder) -> bool:
    source = reply.interaction.message
    return bool(
        items
        and items[0].key.startswith(("card", "ask"))
        and reply.interaction.channel_id == outcome.channel
        and not (outcome.private or outcome.discreet or (source and source.flags.ephemeral))
    )


def _apology(outcome: Outcome, cause: str) -> Message:
    text = f"That happened and is saved, but I can't post all of it yet: {cause}."
    return Message(text, cards.embeds(outcome.public))


async def _tell(reply: Responder, message: Message) -> bool:
    try:
        await reply.privately_in_place(message)
    except FAILURES as error:
        log.warning("Could not answer interaction %s: %r", reply.interaction.id, error)
        return False
    return True
