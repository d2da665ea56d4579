"""A table that waits for **Go on** with nobody up, because an action used up its budget."""

from dataclasses import dataclass

from bot.core.errors import Refusal
from bot.core.state.table import Table
from bot.core.turns.current import order_of
from bot.core.views.queries import time_name


@dataclass(frozen=True, slots=True)
class HaltView:
    table: int
    token: str
    gm: int
    when: str
    landing: bool
    """Some of this segment's actions have yet to land."""


def _has_postponed_jobs(table: Table) -> bool:
    """Those that wait behind a blow's question need no tap, since its answer sets them off."""
    jobs = table.pending.values()
    return any(not job.questions for job in jobs) and not any(job.parties_midway for job in jobs)


def is_halted(table: Table) -> bool:
    if table.seats.status != "open":
        return False
    return _has_postponed_jobs(table) or order_of(table).is_idle(table)


def halt_token(table: Table) -> str:
    """It changes whenever the fight has gone on. Empty if the table is not halted."""
    if not is_halted(table):
        return ""
    clock = table.clock
    return f"h{clock.now}.{clock.place}.{len(table.pending)}.{table.seats.epoch}"


def see_halt(table: Table, token: str) -> HaltView:
    if token != halt_token(table):
        raise Refusal("The fight has gone on since then.")
    seats, when = table.seats, time_name(table, table.clock.now)
    return HaltView(seats.id, token, seats.gms[0], when, _has_postponed_jobs(table))
