"""How long each turn and question has been waited for. Times are in Unix seconds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.engine.waits import Awaited, may_change_waits, waits_of
from bot.core.state.table import Differences, Pace, Table
from bot.storage.erasures import REMOVED_SERVERS


class Timer(NamedTuple):
    since: float
    """When the wait began, moved later by any time that does not count."""
    stopped: float | None = None
    reminded: bool = False

    def reminds_next(self, wait: Awaited, pace: Pace) -> bool:
        """Whether its next event is the reminder. Otherwise it is the hand-over, or nothing."""
        if self.reminded or pace.remind is None:
            return False
        return pace.auto is None or not wait.may_hand_over or pace.remind < pace.auto

    def due(self, wait: Awaited, pace: Pace) -> float | None:
        minutes = pace.auto if wait.may_hand_over else None
        if self.reminds_next(wait, pace):
            minutes = pace.remind
        return None if minutes is None or self.stopped is not None else self.since + 60 * minutes

    def is_due(self, wait: Awaited, pace: Pace, now: float) -> bool:
        due = self.due(wait, pace)
        return due is not None and due <= now


@dataclass(frozen=True, slots=True)
class Update:
    """A table's waits as they stand after a change."""

    now: float
    pace: Pace
    waits: Sequence[Awaited]
    restarted: Collection[str]
    ran_out: Collection[str]
    """The keys of those whose reminder or hand-over this change is."""

    def timer(self, wait: Awaited, stored: Timer | None) -> Timer:
        timer = Timer(self.now) if stored is None or wait.key in self.restarted else stored
        if wait.key in self.ran_out and stored and stored.reminds_next(wait, self.pace):
            # However late the reminder is, the player has the full time from it to the hand-over.
            assert self.pace.remind
            timer = Timer(self.now - 60 * self.pace.remind, reminded=True)
        elif wait.key in self.ran_out:
            timer = Timer(self.now)
        runs = wait.timed and not wait.suspended
        if runs and timer.stopped is not None:
            return timer._replace(since=timer.since + self.now - timer.stopped, stopped=None)
        if not runs and timer.stopped is None:
            return timer._replace(stopped=self.now)
        return timer


def update_for(
    old: Table,
    new: Table,
    changes: Differences,
    author: int,
    now: float,
    ran_out: Collection[Awaited],
) -> Update | None:
    """What a change does to the timers, if anything."""
    if not (ran_out or may_change_waits(old, new, changes)):
        return None
    before, after = waits_of(old), waits_of(new)
    if before == after and old.seats.pace == new.seats.pace and not ran_out:
        return None
    earlier = {each.key: each.user for each in before}
    restarted = {each.key for each in after if earlier.get(each.key) != each.user}
    remaining = {(each.key, each.ids) for each in after}
    if any(each.user == author and (each.key, each.ids) not in remaining for each in before):
        # Someone who has just taken one of their turns is not absent from the others.
        restarted |= {each.key for each in after if each.user == author}
    return Update(now, new.seats.pace, after, restarted, {each.key for each in ran_out})


def of_table(connection: Connection, table: int) -> dict[str, Timer]:
    query = "SELECT key, since, stopped, reminded FROM timers WHERE table_id = ?"
    return {key: Timer(*rest) for key, *rest in connection.execute(query, (table,))}


def write(connection: Connection, table: int, update: Update) -> None:
    stored, rows = of_table(connection, table), []
    for wait in update.waits:
        timer = update.timer(wait, stored.get(wait.key))
        rows.append((table, wait.key, *timer, timer.due(wait, update.pace)))
    connection.execute("DELETE FROM timers WHERE table_id = ?", (table,))
    connection.executemany("INSERT OR REPLACE INTO timers VALUES (?, ?, ?, ?, ?, ?)", rows)


def tables_due(connection: Connection, now: float) -> list[int]:
    """Longest overdue first. One is left while its cards can't be posted, or the bot is away."""
    rows = connection.execute(
        "SELECT table_id FROM timers JOIN tables ON id = table_id "
        f"WHERE due <= ? AND guild_id NOT IN ({REMOVED_SERVERS}) AND NOT EXISTS "
        "(SELECT 1 FROM outbox WHERE table_id = timers.table_id AND key LIKE 'card:%') "
        "ORDER BY due",
        (now,),
    )
    return list(dict.fromkeys(table for (table,) in rows))


def disarm(connection: Connection, table: int, now: float) -> None:
    """The timers that are due do nothing more until the table's waits change."""
    connection.execute("UPDATE timers SET due = NULL WHERE table_id = ? AND due <= ?", (table, now))
