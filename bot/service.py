"""All reads and changes of tables go through the service.

A change takes the table's lock, applies the action, commits the state, the log and the outbox in
one transaction, and releases the lock. The caller talks to Discord afterwards.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot import workers
from bot.core.actions.base import Action
from bot.core.actions.encounters.lifecycle import Resume
from bot.core.actions.encounters.server import ServerChange
from bot.core.dice import Draw
from bot.core.engine import history, run, unused, waits
from bot.core.engine.history.undoing import undoes_ending
from bot.core.engine.owed import messages_due
from bot.core.engine.step import Step
from bot.core.errors import Refusal
from bot.core.state import rights
from bot.core.state.log import LogEntry
from bot.core.state.people import Actor, Server
from bot.core.state.table import Seats, Table, differences
from bot.core.views.cards import CardView, EntryView, Viewer, for_author, posted, see_entry
from bot.core.views.table import TableView, see_table
from bot.locks import Locks
from bot.storage import tables, timers
from bot.storage.database import Database
from bot.system_dice import system_dice

T = TypeVar("T")

KILOBYTES_OF_TABLES = 16_000
"""The size of the table cache. The longest-idle tables are dropped first."""
CHANGES_AT_ONCE = 50
"""The most changes in progress at once. Each holds its table in memory until it is on disk."""
CHANGES_IN_A_SERVER = 10
"""So that one server's slow tables can't take all of that room."""
ENTRIES_AT_ONCE = 10
"""A long log is rendered in batches of this size, so that other tables' views can run between."""
ENCOUNTER = ("open", "paused", "ended")


@dataclass(frozen=True, slots=True)
class Request:
    id: int
    """The interaction's id. A request with the same id is never applied twice."""
    actor: Actor
    table: int | None = None
    """With None, the encounter in the actor's channel, or else that channel's loose table."""
    typed: tuple[tuple[str, object], ...] = ()
    """A command's options, by name."""


@dataclass(frozen=True, slots=True)
class Outcome:
    table: int
    channel: int
    number: int
    kind: str
    """The kind of the action."""
    public: tuple[CardView, ...]
    private: tuple[CardView, ...]
    discreet: bool
    owed: tuple[str, ...]
    calls_still_open: frozenset[str]
    ticket: int
    """The last question ticket that was issued."""


class Service:
    def __init__(
        self, database: Database, draw: Draw = system_dice, clock: Callable[[], float] = time.time
    ) -> None:
        self.database, self.draw, self.clock = database, draw, clock
        self._locks: Locks[int] = Locks()
        self._tables: LRUCache[int, Table] = LRUCache(KILOBYTES_OF_TABLES, _kilobytes)
        self._room = asyncio.Semaphore(CHANGES_AT_ONCE)
        self._room_in: Locks[int | None] = Locks(CHANGES_IN_A_SERVER)
        self._encounters: LRUCache[int, int | None] = LRUCache(10_000)
        self._servers: LRUCache[int, Server] = LRUCache(2_000)

    # Changes

    async def act(self, request: Request, action: Action) -> Outcome:
        table_id = await self._locate(request)
        async with self._changing(request, table_id):
            table, server = await self._seen_from(request, table_id)
            rules = partial(unused.apply, table, action, request.actor, server, dict(request.typed))
            step = await workers.play(workers.for_action(table, action), rules, self.draw)
            return await self._commit(request, table, step)

    async def start(self, request: Request, action: Action, channel: int | None = None) -> Outcome:
        """Start an encounter. Its id is the id of the interaction that starts it."""
        actor = request.actor
        assert actor.guild is not None
        seats = Seats(
            id=request.id, guild=actor.guild, channel=channel or actor.channels[0], status="open"
        )
        table, server = Table(seats=seats), await self.server(actor.guild)
        return await self._commit(request, table, await self._apply(table, action, actor, server))

    async def undo(self, request: Request) -> Outcome:
        table_id = await self._locate(request)
        async with self._changing(request, table_id):
            table, server, last = await self._with_history(request, table_id)
            if undoes_ending(table, last):
                step = await self._apply(table, Resume(), request.actor, server)
                return await self._commit(request, table, step)
            worker = workers.for_history(table, last)
            step = await worker.run(history.undo, table, request.actor, server, last)
            return await self._commit(request, table, step, last)

    async def preview_fix(self, request: Request, what: str, value: str) -> Outcome:
        table_id = await self._locate(request)
        async with self._changing(request, table_id):
            table, server, last = await self._with_history(request, table_id)
            preview = partial(
                history.preview_fix, table, request.actor, server, last, what=what, value=value
            )
            step = await workers.play(workers.for_history(table, last), preview, self.draw)
            return await self._commit(request, table, step)

    async def apply_fix(self, request: Request, ticket: int) -> Outcome:
        table_id = await self._locate(request)
        async with self._changing(request, table_id):
            table, server, last = await self._with_history(request, table_id)
            fix = partial(history.apply_fix, table, request.actor, server, last, ticket=ticket)
            earlier, step = await workers.play(workers.for_history(table, last), fix, self.draw)
            return await self._commit(request, table, step, last, undo_to=earlier)

    async def act_on_timers(self, table_id: int, request_id: int) -> Outcome | None:
        """Send the reminder that is due at a table, or else hand over. None if neither is due."""
        async with self._locks[table_id], self._room:
            table = await self._table(table_id)
            if table is None:
                return None
            seats, now = table.seats, self.clock()
            stored = await self.database.read(timers.of_table, table_id)
            late = [
                (wait, timer.reminds_next(wait, seats.pace))
                for wait in await workers.for_view(table).run(waits.waits_of, table)
                if (timer := stored.get(wait.key)) and timer.is_due(wait, seats.pace, now)
            ]
            actor = Actor(0, "The timer", seats.guild, (seats.channel,), manager=True)
            request = Request(request_id, actor, table_id)
            if to_remind := [wait for wait, reminds in late if reminds]:
                step = waits.reminder(table, to_remind, actor)
                return await self._commit(request, table, step, ran_out=to_remind)
            if not late:
                return None
            absent = [wait for wait, _ in late]
            server = await self.server(seats.guild)
            step = await self._apply(table, waits.hand_over(absent), actor, server)
            return await self._commit(request, table, step, ran_out=absent)

    @asynccontextmanager
    async def _changing(self, request: Request, table_id: int) -> AsyncIterator[None]:
        async with self._locks[table_id], self._room_in[request.actor.guild], self._room:
            yield

    async def _apply(self, table: Table, action: Action, actor: Actor, server: Server) -> Step:
        rules = partial(run.apply, table, action, actor, server)
        return await workers.play(workers.for_action(table, action), rules, self.draw)

    async def _commit(
        self,
        request: Request,
        old: Table,
        step: Step,
        takes_back: history.Undoable | None = None,
        undo_to: Table | None = None,
        ran_out: Collection[waits.Awaited] = (),
    ) -> Outcome:
        seats = step.table.seats
        if step.logged:
            seats = seats.but(revision=old.seats.revision + 1)
        new = step.table.but(seats=seats)
        entry = LogEntry(
            number=seats.revision,
            order=step.order,
            cards=step.cards,
            rolls=step.rolls,
            spare_rolls=step.spare_rolls,
            plans=step.plans,
            started=step.started,
            retyped=step.retyped,
        )
        changed = differences(old, new)
        undone = differences(undo_to, new) if undo_to else changed
        moved = (old.seats.channel, old.seats.status) != (seats.channel, seats.status)
        author, now = request.actor.id, self.clock()
        due, timer_update = await workers.for_view(new).run(
            lambda: (
                messages_due(old, new, step, changed),
                timers.update_for(old, new, changed, author, now, ran_out),
            )
        )
        change = tables.Change(
            seats=seats,
            reseated=moved or not old.seats.revision,
            parts={key: after for key, (_, after) in changed.items()},
            replaced={key: before for key, (before, _) in changed.items()},
            request=request.id,
            entry=entry if step.logged else None,
            before={k: v[0] for k, v in undone.items() if k != "seats"} if step.undoable else None,
            takes_back=takes_back.entry.number if takes_back else None,
            owed=due.keys,
            timers=timer_update,
        )
        try:
            await self.database.write(tables.commit, change)
        except asyncio.CancelledError:
            # The commit may have gone through all the same.
            self._tables.pop(seats.id, None)
            raise
        finally:
            if change.reseated:
                self._encounters.pop(old.seats.channel, None)
                self._encounters.pop(seats.channel, None)
        self._tables[seats.id] = new
        return Outcome(
            table=seats.id,
            channel=seats.channel,
            number=seats.revision,
            kind=step.order.kind,
            public=posted(entry),
            private=for_author(entry, Viewer.at(new, request.actor.id), step.discreet),
            discreet=step.discreet,
            owed=tuple(change.owed),
            calls_still_open=due.calls_still_open,
            ticket=seats.serial,
        )

    async def change_server(self, actor: Actor, change: ServerChange) -> Server:
        assert actor.guild is not None
        async with self._locks[-actor.guild]:
            server = change.applied(await self.server(actor.guild), actor)
            await self.database.write(tables.save_server, actor.guild, server)
            self._servers[actor.guild] = server
        return server

    @asynccontextmanager
    async def holding_table(self, table_id: int) -> AsyncIterator[None]:
        """Lock a table while its stored rows are changed directly. It is reloaded afterwards."""
        async with self._locks[table_id]:
            try:
                yield
            finally:
                self._tables.pop(table_id, None)
                for channel in [c for c, found in self._encounters.items() if found == table_id]:
                    del self._encounters[channel]

    @asynccontextmanager
    async def holding_server(self, guild: int) -> AsyncIterator[None]:
        """Like `holding_table`, for a server's settings."""
        async with self._locks[-guild]:
            try:
                yield
            finally:
                self._servers.pop(guild, None)

    # Reads

    async def look(
        self,
        request: Request,
        see: Callable[[Table, Viewer], T],
        statuses: tuple[str, ...] = ENCOUNTER,
        by_direct_message: bool = False,
    ) -> T:
        """Apply a view function from `bot.core.views` to the table, as the actor."""
        table, server = await self._seen_from(request, await self._locate(request))
        run.admit(table, request.actor, server, by_direct_message)
        run.require_status(table, statuses)
        return await workers.for_view(table).run(see, table, Viewer.at(table, request.actor.id))

    async def peek(self, table_id: int, see: Callable[[Table], T]) -> T:
        """Apply a view function with no actor, for messages that the bot sends unprompted."""
        table = await self._table(table_id)
        if table is None:
            raise Refusal("That table no longer exists.")
        return await workers.for_view(table).run(see, table)

    async def peek_entry(self, table_id: int, number: int, see: Callable[[LogEntry], T]) -> T:
        found = await self.database.read(tables.entries, table_id, number, 1)
        entry = await workers.VIEWS.run(found[0].parsed) if found else None
        if entry is None or entry.number != number:
            raise Refusal("That is too old to look up.")
        return await workers.VIEWS.run(see, entry)

    async def rehearse(self, request: Request, action: Action) -> None:
        """Run an action without storing it, so that any refusal is raised early."""
        table, server = await self._seen_from(request, await self._locate(request))
        await self._apply(table, action, request.actor, server)

    async def details(self, request: Request, number: int | None) -> tuple[int, EntryView]:
        """A table's id and one log entry, by default the last that the actor may read."""
        table_id, viewer = await self.look(request, _identify, ("loose", *ENCOUNTER))
        if number:
            return table_id, await self.peek_entry(table_id, number, lambda e: see_entry(e, viewer))
        for stored in await self.database.read(tables.entries, table_id, 2**62, 50):
            (view,) = await workers.VIEWS.run(_see_entries, [stored], viewer)
            if view.cards:
                return table_id, view
        raise Refusal("Nothing has happened here yet.")

    async def log(self, request: Request, count: int, last: int = 2**62) -> list[EntryView]:
        """Log entries, newest first. An entry that the actor may not read has no cards."""
        table_id, viewer = await self.look(request, _identify)
        found = await self.database.read(tables.entries, table_id, last, count)
        views = []
        for start in range(0, len(found), ENTRIES_AT_ONCE):
            some = found[start : start + ENTRIES_AT_ONCE]
            views += await workers.VIEWS.run(_see_entries, some, viewer)
        return views

    async def fixable(self, request: Request) -> dict[str, str]:
        table, server, last = await self._with_history(request, await self._locate(request))
        worker = workers.for_history(table, last)
        return await worker.run(history.fixable, table, request.actor, server, last)

    async def encounters(self, actor: Actor, own_only: bool = False) -> list[TableView]:
        if not own_only:
            rights.require_manager(actor, "list this server's tables")
        assert actor.guild is not None
        found = await self.database.read(tables.encounters_of, actor.guild)
        views = [await self.peek(each, lambda table: see_table(table, Viewer())) for each in found]
        return [view for view in views if not own_only or actor.id in view.gms]

    async def latest_in(self, channel: int) -> int | None:
        """The channel's encounter, or else the last one that ended there."""
        return await self.database.read(tables.encounter_in, channel, ended_too=True)

    async def server(self, guild: int) -> Server:
        if guild not in self._servers:
            self._servers[guild] = await self.database.read(tables.server, guild)
        return self._servers[guild]

    # Finding tables

    async def _locate(self, request: Request) -> int:
        if request.table is not None:
            return request.table
        channel = request.actor.channels[0]
        if channel not in self._encounters:
            self._encounters[channel] = await self.database.read(tables.encounter_in, channel)
        return self._encounters[channel] or channel

    async def _table(self, table_id: int) -> Table | None:
        # Reads and writes finish in the order that they began, so this never caches a stale table.
        table = self._tables.get(table_id)
        if table is None and (table := await self.database.read(tables.load, table_id)):
            self._tables[table_id] = table
        if table:
            workers.SERVER.set(table.seats.guild)
        return table

    async def _seen_from(self, request: Request, table_id: int) -> tuple[Table, Server]:
        table, actor = await self._table(table_id), request.actor
        if table is None:
            if actor.guild is None or table_id not in actor.channels[:1]:
                raise Refusal("That table no longer exists.")
            table = Table(seats=Seats(id=table_id, guild=actor.guild, channel=table_id))
        server = await self.server(table.seats.guild)
        if not table.is_encounter and table.setup.rules != server.rules:
            table = table.but(setup=table.setup.but(rules=server.rules))
        return table, server

    async def _with_history(
        self, request: Request, table_id: int
    ) -> tuple[Table, Server, history.Undoable | None]:
        table, server = await self._seen_from(request, table_id)
        return table, server, await self.database.read(tables.last_undoable, table_id)


def _kilobytes(table: Table) -> int:
    """A table's approximate size, capped at the cache's size so that the cache accepts it."""
    sheets = {id(who.sheet) for who in table.combatants.values()}
    size = 5 + 2 * len(table.combatants) + 5 * len(sheets) + 25 * len(table.pending)
    return min(size, KILOBYTES_OF_TABLES)


def _see_entries(stored: list[tables.StoredEntry], viewer: Viewer) -> list[EntryView]:
    return [see_entry(each.parsed(), viewer) for each in stored]


def _identify(table: Table, viewer: Viewer) -> tuple[int, Viewer]:
    return table.seats.id, viewer
