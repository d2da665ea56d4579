"""Everything about one table: an encounter, or a channel's loose rolls and duels."""

from collections.abc import Mapping
from math import ceil
from typing import Any, Literal

from pydantic import Field

from bot.core.dice import Entry, Thrown
from bot.core.model import Frozen
from bot.core.rules.checks import Base
from bot.core.rules.switches import ROUND_SEGMENTS, HouseRules
from bot.core.state.cards import Card
from bot.core.state.combatant import Combatant
from bot.core.state.exalted import BrawlRound
from bot.core.state.grid import Grid
from bot.core.state.highlights import Highlights
from bot.core.state.picks import Reveals, TurnPicks
from bot.core.state.prompts import Answer, Order, Question

MAX_COMBATANTS = 500
MAX_PENDING_EACH = 25
MAX_PENDING_OF_PLAYERS = 100

Status = Literal["loose", "open", "paused", "ended"]
WRONG_STATUS: dict[Status, str] = {
    "loose": "There is no encounter here. Begin one with /encounter start.",
    "open": "This encounter is already under way.",
    "paused": "This encounter is paused. The GM carries on with /encounter resume.",
    "ended": "That encounter has ended. Its GM can take that back with /encounter resume.",
}


class FixOffer(Frozen):
    """A previewed correction, with its dice, so that what is applied is what was shown."""

    ticket: int
    revision: int
    order: Order
    rolls: tuple[Thrown, ...]


class Pace(Frozen):
    """Minutes of real time that a turn or question waits before each of these. None is never."""

    remind: int | None = 24 * 60
    auto: int | None = None


class Seats(Frozen):
    """Where the table is and who runs it. Undo leaves this alone."""

    id: int
    guild: int
    channel: int
    status: Status = "loose"
    gms: tuple[int, ...] = ()
    screen: int | None = None
    revision: int = 0
    """The number of the last log entry."""
    serial: int = 0
    """The last id or ticket given out. Undo keeps it, so old buttons match nothing."""
    epoch: int = 0
    """Goes up with each undo, so that earlier turn buttons stop working."""
    fix: FixOffer | None = None
    pace: Pace = Pace()
    ended_after: int = 0
    """The number of the last log entry before it was last ended."""


class RestsTaken(Frozen):
    buttons: tuple[tuple[int, str], ...] = ()
    """The buttons for rests that have been used: the log entry that has each, and its length."""


class Setup(Frozen):
    name: str = ""
    base: Base = Base.CLASSIC
    rules: HouseRules = HouseRules()
    wheel_picture: bool = False


class Clock(Frozen):
    running: bool = False
    now: int = 0
    round: int = 0
    """From 1 up while ordinary rounds are running."""
    place: int = 0
    """In ordinary rounds, the place in the order that is acting."""
    opening: dict[int, tuple[str, ...]] = Field(default_factory=dict)
    """By combatant, the conditions at this segment's start. Its simultaneous blows use these."""
    opening_hp: dict[int, int] = Field(default_factory=dict)
    """Likewise the hit points of those with abilities, since a breath may deal that many."""


class Job(Frozen):
    """An action to run, with all that is known so far. Stored while it waits for answers."""

    order: Order
    landing: tuple[int, ...] = ()
    """The ids of the combatants who wound this action up."""
    holds_wheel: bool = False
    optional: bool = False
    """An offer, which lapses when the fight moves on."""
    entries: tuple[Entry, ...] = ()
    rolls: tuple[Thrown, ...] = ()
    pins: dict[str, Combatant] = Field(default_factory=dict)
    struck: tuple[tuple[int, ...], ...] = ()
    """With `pins`: whom each blow was at, once its dice have been shown."""
    cast: tuple[int, ...] = ()
    answers: dict[str, Answer] = Field(default_factory=dict)

    ticket: int = 0
    batch: int = 0
    """The first ticket among the jobs that one step left waiting. They share a message."""
    card: Card | None = None
    questions: tuple[Question, ...] = ()
    drafts: dict[str, Answer] = Field(default_factory=dict)
    """By question and user, so that one GM never sees another's."""

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions if question.key not in self.answers]

    @property
    def parties_midway(self) -> list[Combatant]:
        """Those in a blow that has shown some dice and stopped for an answer."""
        return list(self.pins.values()) if self.questions and not self.optional else []


class Table(Frozen):
    seats: Seats
    setup: Setup = Setup()
    clock: Clock = Clock()
    brawl: BrawlRound = BrawlRound()
    reveals: Reveals = Reveals()
    highlights: Highlights = Highlights()
    rests: RestsTaken = RestsTaken()
    grid: Grid | None = None
    combatants: dict[int, Combatant] = Field(default_factory=dict)
    pending: dict[int, Job] = Field(default_factory=dict)
    picks: dict[int, TurnPicks] = Field(default_factory=dict)
    """By combatant. They are secret even from the GM."""

    @property
    def is_encounter(self) -> bool:
        return self.seats.status != "loose"

    @property
    def has_turn_order(self) -> bool:
        """Without one no time passes, so timed effects do not run out."""
        return self.clock.running or bool(self.brawl.turn)

    def present(self) -> list[Combatant]:
        """Everyone but the staged."""
        return [who for who in self.combatants.values() if not who.staged]

    def rounds_until(self, segment: int | None) -> int | None:
        """A part of a round counts as a whole one."""
        if segment is None:
            return None
        return max(1, ceil((segment - self.clock.now) / self.setup.rules[ROUND_SEGMENTS]))

    def waiting_on(self, ticket: int) -> tuple[int, Job] | None:
        return next((item for item in self.pending.items() if item[1].ticket == ticket), None)


# A table is stored in parts, so that an action writes, and undo restores, only what changed.
Parts = Mapping[str, Frozen | None]
Differences = dict[str, tuple[Frozen | None, Frozen | None]]
_SINGLE: dict[str, type[Frozen]] = {
    "seats": Seats,
    "setup": Setup,
    "clock": Clock,
    "brawl": BrawlRound,
    "reveals": Reveals,
    "highlights": Highlights,
    "rests": RestsTaken,
    "grid": Grid,
}
_MANY: dict[str, type[Frozen]] = {"combatants": Combatant, "pending": Job, "picks": TurnPicks}


def part_type(key: str) -> type[Frozen]:
    return _SINGLE.get(key) or _MANY[key.partition("/")[0]]


def differences(old: Table, new: Table) -> Differences:
    """Each part that is not the very same value in both, before and after."""
    pairs = {name: (getattr(old, name), getattr(new, name)) for name in _SINGLE}
    for name in _MANY:
        before, after = getattr(old, name), getattr(new, name)
        if before is not after:
            keys = [key for key, part in after.items() if before.get(key) is not part]
            keys += before.keys() - after.keys()
            pairs |= {f"{name}/{key}": (before.get(key), after.get(key)) for key in keys}
    return {key: pair for key, pair in pairs.items() if pair[0] is not pair[1]}


def with_parts(table: Table, parts: Parts) -> Table:
    many = {name: dict(getattr(table, name)) for name in _MANY}
    for key, part in parts.items():
        name, _, number = key.partition("/")
        if number:
            many[name][int(number)] = part
    changes: dict[str, Any] = {key: part for key, part in parts.items() if key in _SINGLE}
    for name, found in many.items():
        changes[name] = {key: found[key] for key in sorted(found) if found[key]}
    return table.but(**changes)
