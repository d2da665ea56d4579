"""The queries through which rule sets and base games change what people are shown."""

from enum import IntEnum
from typing import NamedTuple

from bot.core.fight.hooks import Query, hooks_for
from bot.core.fight.stats import Stats
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.state.combatant import Combatant
from bot.core.state.table import Table
from bot.core.turns.rounds import round_at
from bot.core.words import plural


class SheetLines(Query):
    """Labelled lines on a sheet, for those who may know its numbers."""

    stats: Stats
    lines: list[tuple[str, str]]


class AbilityOffer(NamedTuple):
    key: str
    """For a control's id."""
    name: str
    owner: str
    uses_left: int | None
    text: str
    speed: int
    is_spell: bool
    bonus_action: bool
    needless: bool
    """It is a healing potion, and its owner is unhurt."""


class AbilityOffers(Query):
    """What a combatant can use on its turn, for those who may know its numbers."""

    table: Table
    stats: Stats
    offers: list[AbilityOffer]


class TrackerNotes(Query):
    """What anyone can see of a combatant."""

    stats: Stats
    notes: list[str]
    locations: list[tuple[str, str]]
    """The places that a blow can be aimed at, each with what a hit there does."""


class Hurt(IntEnum):
    """How hurt someone looks. Everyone may know this much."""

    UNHURT = 0
    HURT = 1
    BLOODIED = 2
    NEAR_DEATH = 3


class HowHurt(Query):
    stats: Stats
    level: Hurt


class HealthText(Query):
    stats: Stats
    numbers: bool
    """The viewer may know them."""
    text: str


class HealthLeft(Query):
    """From 0 to 1, for those who may know its numbers."""

    stats: Stats
    share: float


class SheetSummary(Query):
    """The main numbers in one line."""

    stats: Stats
    text: str


class SheetPage(Query):
    """A whole sheet. A base game with a sheet of its own replaces all of it."""

    who: Combatant
    looks: list[str]
    known_lines: list[tuple[str, str]]
    public_lines: list[tuple[str, str]]
    forms: dict[str, tuple[str, ...]]


class HoldNotes(Query):
    """What anyone can see of a combatant among the others, even when it is out of the fight."""

    table: Table
    who: Combatant
    notes: list[str]


class TurnPlaces(Query):
    """A turn order other than the wheel: who is up, and how far the others are from acting."""

    table: Table
    places: dict[int, int]
    up: set[int]
    turn: int = 0


class Deadline(Query):
    """A time on the clock, as the turn order counts it."""

    table: Table
    number: int
    unit: str = "segment"


def deadline(table: Table, segment: int) -> Deadline:
    if table.clock.round:
        return Deadline(table, round_at(table, segment), "round")
    query = Deadline(table, segment)
    return hooks_for(table.setup.base, table.setup.rules).ask(query)


def round_number(table: Table) -> int:
    """The round in play, from 1 up, or 0 if neither the wheel nor ordinary rounds are running."""
    if not table.clock.running:
        return 0
    return table.clock.round or table.clock.now // table.setup.rules[ROUND_SEGMENTS] + 1


def time_left(table: Table, segment: int) -> str:
    """In rounds, or in segments if the wheel gets there within one."""
    segments = segment - table.clock.now
    if table.clock.round:
        return plural(round_at(table, segment) - table.clock.round, "round")
    if segments < table.setup.rules[ROUND_SEGMENTS]:
        return plural(segments, "segment")
    return plural(table.rounds_until(segment) or 1, "round")


def time_name(table: Table, segment: int) -> str:
    time = deadline(table, segment)
    return f"{time.unit} {time.number}"
