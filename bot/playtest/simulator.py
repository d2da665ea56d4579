"""One fight, as a pure function of a table, a seed and the fight's number.

The engine's own loop plays it, so no rule is written here.
"""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from bot.core.actions.base import Action
from bot.core.actions.combatants.roster import bring_in
from bot.core.dice import Draw
from bot.core.effects import conditions as c
from bot.core.engine.loop import AUTO, Loop
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.narrate.writer import narrate
from bot.core.resolve.aftermath import ConditionsChanged, is_decided
from bot.core.rules.checks import Base
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.state.people import Actor, Server
from bot.core.state.table import Job, Table
from bot.core.systems.exalted.actions.order import NewTurn, RollOrder
from bot.core.systems.exalted.turn_order import those_up
from bot.core.systems.hit_points.timing import Initiative
from bot.core.views.cards import GM_SCREEN, CardView, see_card
from bot.core.views.queries import time_name
from bot.core.words import plural
from bot.playtest.counting import COUNTERS, Counted

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that yields now and then, so that it can be set aside, and returns its result."""

MAX_ROUNDS = 100
"""A fight that is still going after so many rounds is a draw."""
MAX_LOG_CARDS, MAX_LOG_LINES = 400, 40
DROPPED = c.OUT - {c.FLED, c.SURRENDERED}


@dataclass(slots=True)
class FightResult:
    table: Table
    """As the fight left it."""
    standing: tuple[str, ...] = ()
    """The sides that are left."""
    rounds: int = 0
    dropped: set[int] = field(default_factory=set)
    """All who were down at any time, or ended the fight helpless."""
    counts: Counter[Counted] = field(default_factory=Counter)

    @property
    def winner(self) -> str | None:
        return self.standing[0] if len(self.standing) == 1 else None


def dice_for(seed: int, number: int) -> Draw:
    random = Random(f"{seed}:{number}").random
    return lambda sides: int(random() * sides) + 1


def play(table: Table, seed: int, number: int) -> FightResult:
    return finished(playing(table, dice_for(seed, number)))


def finished(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result


def playing(table: Table, draw: Draw) -> Steps[FightResult]:
    loop, result = Loop(table, Server(), draw, MAX_ROUNDS), FightResult(table)
    last_fall = table.clock.now
    for _ in _advancing(loop):
        for event in loop.events:
            if counter := COUNTERS[type(event)]:
                counter(event, result.counts)
            elif isinstance(event, ConditionsChanged) and _note_falls(event, result.dropped):
                last_fall = loop.table.clock.now
        loop.events.clear()
        yield
    end = result.table = loop.table
    everyone = [Stats(who, end.setup) for who in end.combatants.values()]
    result.standing = tuple(dict.fromkeys(each.who.team for each in everyone if not each.beaten))
    helpless = {each.who.id for each in everyone if each.prevented("defend")}
    if len(result.standing) > 1:  # A side that is left helpless has lost.
        fighting = (each.who for each in everyone if not (each.beaten or each.who.id in helpless))
        result.standing = tuple(dict.fromkeys(who.team for who in fighting))
    result.dropped.update(e.who.id for e in everyone if not DROPPED.isdisjoint(e.conditions))
    result.dropped.update(helpless)
    # What was wound up still lands after the last foe falls, which is no part of the length.
    ended = last_fall if len(result.standing) < 2 else end.clock.now
    length = table.setup.rules[ROUND_SEGMENTS]
    result.rounds = min(MAX_ROUNDS, ended // length - table.clock.now // length + 1)
    return result


def _note_falls(event: ConditionsChanged, dropped: set[int]) -> bool:
    """Returns whether anyone has gone out of the fight, or become helpless."""
    fell = False
    for who, before, after in event.changes:
        if not DROPPED.isdisjoint((*before, *after)):
            dropped.add(who.id)
        gained = set(after).difference(before)
        fell = fell or (c.OUT.isdisjoint(before) and bool(gained & (c.OUT | c.HELPLESS)))
    return fell


def _advancing(loop: Loop) -> Iterator[None]:
    """Settle what was waiting, bring in the staged, roll initiative if need be, and play on."""
    table = loop.table
    gm, exalted = (
        Actor(table.seats.gms[0], AUTO, table.seats.guild),
        table.setup.base is Base.EXALTED,
    )

    def take(action: Action) -> None:
        loop.take(action, gm, Job(order=action.order(gm)))

    loop.queue += table.pending.items()
    loop.table = table.but(pending={})
    while loop.queue:
        loop.advance()
        yield
    if staged := [who.id for who in table.combatants.values() if who.staged]:
        entrance = loop.new_fight(Job(order=Initiative().order(gm)))
        loop.finish(entrance, lambda fight: bring_in(fight, staged))
    if not (loop.table.has_turn_order or is_decided(loop.table)):
        take(RollOrder() if exalted else Initiative())
    yield
    while loop.table.clock.now <= loop.ends_at:
        if not loop.advance():
            # An Exalted turn in which nobody can act waits for the GM to begin the next.
            if not exalted or those_up(loop.table) or is_decided(loop.table):
                return
            take(NewTurn())
        yield


class _Narrated(Loop):
    """Keeps the GM's view of the first and last cards."""

    def __init__(self, table: Table, draw: Draw) -> None:
        super().__init__(table, Server(), draw, MAX_ROUNDS)
        self.cards: list[CardView] = []
        self.left_out = 0

    def record(self, fight: Fight) -> None:
        card = see_card(narrate(fight.events, in_fight=True, by_person=False), GM_SCREEN)
        if not (card.headline or card.lines):
            return
        when = time_name(fight.table, fight.now).capitalize()
        lines = card.lines[:MAX_LOG_LINES]
        if more := len(card.lines) - len(lines):
            lines += (("", f"…and {plural(more, 'more line')}"),)
        self.cards.append(CardView(card.headline or when, lines, card.tone))
        if len(self.cards) > MAX_LOG_CARDS:
            del self.cards[MAX_LOG_CARDS // 2]
            self.left_out += 1


def narrating(table: Table, seed: int, number: int) -> Steps[list[CardView]]:
    """The same fight as `play` gives, in words."""
    loop = _Narrated(table, dice_for(seed, number))
    yield from _advancing(loop)
    if loop.left_out:
        loop.cards.insert(MAX_LOG_CARDS // 2, CardView(f"…{plural(loop.left_out, 'card')} later"))
    return loop.cards
