"""A fight that is played only to see what happens, and is then thrown away."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from pydantic import ValidationError

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event, Intent, N
from bot.core.fight.questions import Waiting
from bot.core.odds.outcomes import UnknownDice
from bot.core.odds.shortcuts import allows_shortcuts
from bot.core.odds.visible_table import VisibleTable
from bot.core.resolve import aftermath
from bot.core.state.people import Actor
from bot.core.state.prompts import Answer, Order
from bot.core.state.table import Job, Table

R = TypeVar("R")
ODDS_JOB = Job(order=Order(kind="odds", options={}, user=0))


class _Finished(Exception):
    pass


def _no_dice(sides: int) -> int:
    raise Refusal(f"A rule rolls a d{sides} before the blow is made, so I can't give exact odds.")


def _never(event: Event) -> bool:
    return False


class TrialFight(Fight):
    """It also records what was proposed and imposed, and can stop at an event."""

    def __init__(
        self,
        known: VisibleTable,
        table: Table | None = None,
        dice: Dice | None = None,
        answers: dict[str, Answer] | None = None,
    ) -> None:
        actor, job = Actor(known.viewer.user or 0), ODDS_JOB.but(answers=answers or {})
        super().__init__(table or known.table, actor, known.server, dice or Dice(_no_dice), job)
        self.intents: list[Intent] = []
        self.imposed: set[tuple[int, str]] = set()
        self.shortcuts = allows_shortcuts(self.hooks)
        if isinstance(dice, UnknownDice):
            dice.shortcuts = self.shortcuts
        self.map_ends_at: tuple[type[Event], ...] = ()
        """From the first event of these kinds on, there is nothing to be thrown against."""
        self._is_last: Callable[[Event], bool] = _never

    def play(self, rules: Callable[[], object], until: Callable[[Event], bool] = _never) -> None:
        """Run the rules, as far as the first event that `until` accepts, and its hooks."""
        self._is_last = until
        try:
            with suppress(_Finished):
                rules()
                if not self.shortcuts:
                    self._settle()
        except Waiting:
            raise Refusal("That hangs on somebody's choice, so I can't give exact odds.") from None
        except (TypeError, ValidationError) as error:
            if self.shortcuts:
                raise
            raise Refusal(
                "A rule uses a roll in a way that I can't follow, so I can't give exact odds."
            ) from error

    def _settle(self) -> None:
        aftermath.settle(self)
        if any(not job.optional for _, job in self.next_jobs):
            raise Refusal("A rule sets off another action, so I can't give exact odds.")

    def propose(self, intent: N) -> N:
        self.intents.append(intent)
        return super().propose(intent)

    def emit(self, event: Event) -> None:
        if isinstance(event, self.map_ends_at):
            self.table = self.table.but(grid=None)
        super().emit(event)
        if self._is_last(event):
            raise _Finished

    def impose(
        self,
        who: int,
        name: str,
        until: int | None = None,
        source: int | None = None,
        note: str = "",
    ) -> None:
        self.imposed.add((who, name))
        super().impose(who, name, until, source, note)

    def gained(self, who: int, name: str) -> bool:
        """Whether the run gave them an effect, anew or again, that they still have."""
        before = self.touched[who].who if who in self.touched else self.get(who)
        given = (who, name) in self.imposed or not before.effect(name)
        return given and self.get(who).effect(name) is not None

    def all(self, kind: type[R]) -> list[R]:
        """The events or intents of that kind, in order."""
        return [each for each in (*self.events, *self.intents) if isinstance(each, kind)]

    def first(self, kind: type[R]) -> R | None:
        return next(iter(self.all(kind)), None)

    def state(self) -> bytes:
        """All that the rules have changed or noted so far, in a form that can be compared."""
        changed = [self.get(who) for who in self.touched]
        return pickle.dumps((changed, self.table.grid, self._notes, self.intents))
