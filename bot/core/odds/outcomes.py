"""The exact chance of each outcome of a piece of the real rules.

Every roll comes to an `Unknown`, so the rules are run once for each path through their code, and
not once for each face. Faces that the rules treat alike are counted together.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from graphlib import TopologicalSorter
from typing import Any, NamedTuple, TypeVar, cast

from bot.core import work
from bot.core.dice import Dice, Expression, Roll, Thrown, parse
from bot.core.errors import Refusal
from bot.core.odds.distributions import Distribution, combined, distribution_of
from bot.core.odds.unknowns import Unknown

T = TypeVar("T", bound=Hashable)
NEVER, ALWAYS = Fraction(0), Fraction(1)
MAX_TOTALS = 1000
MAX_ROLLS = 150
"""In one run."""
MAX_RUNS = 2500
MAX_CASES = 2_000_000
"""Combinations of totals looked at, over all runs."""
ADVICE = "Use fewer or smaller dice."
TOO_MANY = "There are too many ways for that to go to work it out exactly. "


def gathered(chances: Iterable[tuple[T, Fraction]]) -> dict[T, Fraction]:
    """Each outcome once, with its chances added up."""
    found: dict[T, Fraction] = {}
    for outcome, chance in chances:
        found[outcome] = found[outcome] + chance if outcome in found else chance
    return found


def chance_of(chances: Mapping[T, Fraction], test: Callable[[T], object]) -> Fraction:
    return sum((chance for outcome, chance in chances.items() if test(outcome)), NEVER)


class _Cases(NamedTuple):
    """What some rolls may still have come to: each one's total in each case, and its weight."""

    totals: Mapping[int, Sequence[int]]
    ways: Sequence[int]

    def only(self, kept: Sequence[int]) -> "_Cases":
        totals = {roll: [column[n] for n in kept] for roll, column in self.totals.items()}
        return _Cases(totals, [self.ways[n] for n in kept])

    def crossed(self, other: "_Cases") -> "_Cases":
        ours = {r: [t for t in column for _ in other.ways] for r, column in self.totals.items()}
        theirs = {roll: list(column) * len(self.ways) for roll, column in other.totals.items()}
        return _Cases(ours | theirs, [one * two for one in self.ways for two in other.ways])


class _Path(NamedTuple):
    """How to repeat a run as far as a point where it could have gone another way."""

    fixed: tuple[int, ...] | None
    """The totals of the rolls before the checkpoint that it starts from, if any."""
    answers: tuple[Any, ...]
    cases: Mapping[int, _Cases]
    chance: Fraction


@dataclass(frozen=True, slots=True)
class _Checkpoint:
    state: tuple[Any, ...]


class _CheckpointReached(Exception):
    pass


class _Budget:
    def __init__(self, advice: str) -> None:
        self.advice, self.runs, self.cases = advice, 0, 0

    def spend(self, runs: int = 0, cases: int = 0) -> None:
        work.spend(cases)
        self.runs, self.cases = self.runs + runs, self.cases + cases
        if self.runs > MAX_RUNS or self.cases > MAX_CASES:
            raise Refusal(TOO_MANY + self.advice)


@lru_cache(maxsize=64)
def _totals_of(label: str, dice: Expression) -> Mapping[int, int]:
    if any(pool.explodes for pool in dice.pools):
        raise Refusal(
            "Exploding dice have no highest total, so I can't follow every blow exactly. "
            f"Give {label} without the !, or ask /odds roll about the dice alone."
        )
    ways = distribution_of(dice).ways
    if len(ways) > MAX_TOTALS:
        raise Refusal(
            f"That {label} has more than {MAX_TOTALS:,} totals, which is too many to follow. "
            "Give fewer dice, or a number."
        )
    return ways


class _UnfollowedFaces:
    def __init__(self, label: str) -> None:
        self.label = label

    def _refuse(self, *_: object) -> Any:
        raise Refusal(f"A rule reads each face of {self.label}, so I can't give exact odds.")

    __iter__ = __len__ = __getitem__ = __eq__ = _refuse


def unfollowed_faces(label: str) -> tuple[int, ...]:
    """In place of the faces of several dice, of which only the total is followed."""
    return cast(tuple[int, ...], _UnfollowedFaces(label))


class UnknownDice(Dice):
    """The dice of one run. Where it could go several ways it takes one, and queues the others."""

    def __init__(self, path: _Path, queue: list[_Path], budget: _Budget) -> None:
        super().__init__(self._refuse_to_draw)
        self._path, self._queue, self._budget = path, queue, budget
        self._cases, self._chance = path.cases, path.chance
        self._answers: list[Any] = []
        self._rolls: list[Mapping[int, int]] = []
        self.totals: defaultdict[tuple[str, int | None], list[int]] = defaultdict(list)
        """Of the rolls so far, by label and roller."""
        self.shortcuts = True
        """If not, no runs are merged, and sums keep their parts."""
        self.checkpoint: Callable[[str, int | None], tuple[Any, ...] | None] = lambda *_: None
        """Called before each roll, with its label and roller. It may return all that the outcome
        still depends on. Runs that return the same are merged, and only one of them goes on."""

    @staticmethod
    def _refuse_to_draw(sides: int) -> int:
        raise Refusal(f"A rule draws a d{sides} with no label, so I can't give exact odds.")

    def roll(self, label: str, dice: str | Expression, roller: int | None = None) -> Roll:
        expression = parse(dice) if isinstance(dice, str) else dice
        if not expression.pools:
            return super().roll(label, expression, roller)
        roll = self._unknown_roll(label, expression, roller)
        self.thrown.append(Thrown(label, roller, expression.dice, roll.faces))
        return roll

    def _unknown_roll(self, label: str, expression: Expression, roller: int | None) -> Roll:
        if expression.types:
            by_type = expression.type_totals(
                lambda pool: self.total(
                    label, _totals_of(label, Expression(pool, (pool,), str(pool))), roller
                )
            )
            total = sum(part for _, part in by_type)
            return Roll(total, "", unfollowed_faces(label), by_type=by_type)
        total = self.total(label, _totals_of(label, expression), roller)
        pool = expression.pools[0]
        one_die = expression.root == pool and pool.count == 1 and pool.is_plain
        return Roll(total, "", (total,) if one_die else unfollowed_faces(label))

    def total(self, label: str, ways: Mapping[int, int], roller: int | None) -> int:
        """A roll that comes to each of these totals in so many ways."""
        number, fixed = len(self._rolls), self._path.fixed
        may_merge = self.shortcuts and (fixed is None or number > len(fixed))
        if may_merge and (state := self.checkpoint(label, roller)):
            raise _CheckpointReached(*state)
        if number >= MAX_ROLLS:
            raise Refusal(TOO_MANY + self._budget.advice)
        self._rolls.append(ways)
        total = cast(int, Unknown(self._decide, None, (number,)))
        if fixed and number < len(fixed):
            total = fixed[number]
        self.totals[label, roller].append(total)
        return total

    def add_up(self, amounts: Iterable[int]) -> int:
        """The sum stands as one new roll, so that its parts' cases are never crossed."""
        if not self.shortcuts:
            return sum(amounts)
        whole = Distribution({0: 1})
        for amount in amounts:
            ways: dict[int, int] = {}
            if isinstance(amount, Unknown):
                cases, groups = self._group(amount)
                ways = {value: sum(cases.ways[n] for n in kept) for value, kept in groups.items()}
            self._budget.spend(cases=len(whole.ways) * len(ways))
            whole = combined("+", whole, Distribution(dict(sorted(ways.items())) or {amount: 1}))
        return self.total("sum", whole.ways, None)

    def _decide(self, question: Unknown) -> Any:
        if len(self._answers) < len(self._path.answers):
            self._answers.append(self._path.answers[len(self._answers)])
            return self._answers[-1]
        cases, groups = self._group(question)
        before, chance, whole = self._cases, self._chance, sum(cases.ways)
        paths = []
        for answer, kept in groups.items():
            left, share = cases, chance
            if len(groups) > 1:
                left = cases.only(kept)
                share *= Fraction(sum(left.ways), whole)
            narrowed = {**before, **dict.fromkeys(cases.totals, left)}
            paths.append(_Path(self._path.fixed, (*self._answers, answer), narrowed, share))
        taken = paths.pop()
        self._budget.spend(runs=len(paths))
        self._queue += paths
        self._cases, self._chance = taken.cases, taken.chance
        self._answers.append(taken.answers[-1])
        return self._answers[-1]

    def _cases_of(self, roll: int) -> _Cases:
        ways = self._rolls[roll]
        return self._cases.get(roll) or _Cases({roll: list(ways)}, list(ways.values()))

    def _group(self, question: Unknown) -> tuple[_Cases, dict[Any, list[int]]]:
        """The cases that bear on the question, and which of them give each answer."""
        first, *others = sorted(question.rolls())
        cases = self._cases_of(first)
        for roll in others:
            if roll not in cases.totals:
                more = self._cases_of(roll)
                self._budget.spend(cases=len(cases.ways) * len(more.ways))
                cases = cases.crossed(more)
        self._budget.spend(cases=len(cases.ways))
        groups = defaultdict(list)
        for number, answer in enumerate(question.values(cases.totals)):
            groups[answer].append(number)
        return cases, groups

    def _rows(self, row: tuple[Any, ...]) -> Iterator[tuple[Any, Fraction, Mapping[int, int]]]:
        """Each value that the row may have, its chance, and some totals that give it."""
        if not any(isinstance(each, Unknown) for each in row):
            yield row, self._chance, {}
            return
        cases, groups = self._group(Unknown(self._decide, lambda *values: values, row))
        share = self._chance / sum(cases.ways)
        for values, kept in groups.items():
            example = {roll: column[kept[0]] for roll, column in cases.totals.items()}
            yield values, share * sum(cases.ways[n] for n in kept), example

    def _totals_so_far(self, example: Mapping[int, int]) -> tuple[int, ...]:
        """Totals for all rolls so far that lead down this run's path."""
        fixed = self._path.fixed or ()
        later = range(len(fixed), len(self._rolls))
        return (*fixed, *(example.get(n, self._cases_of(n).totals[n][0]) for n in later))


def every_outcome(play: Callable[[UnknownDice], T], advice: str = ADVICE) -> dict[T, Fraction]:
    """The chance of each result of `play`: a NamedTuple, whose fields may depend on the dice."""
    budget, start = _Budget(advice), _Checkpoint(())
    starts: dict[_Checkpoint, tuple[int, ...] | None] = {start: None}
    leads_to: dict[_Checkpoint, dict[Any, Fraction]] = {}
    unexplored = [start]
    while unexplored:
        here, found = unexplored.pop(), list[tuple[Any, Fraction]]()
        queue = [_Path(starts[here], (), {}, ALWAYS)]
        while queue:
            dice = UnknownDice(queue.pop(), queue, budget)
            try:
                row: Any = play(dice)
            except _CheckpointReached as reached:
                for state, chance, example in dice._rows(reached.args):
                    found.append((there := _Checkpoint(state), chance))
                    if there not in starts:
                        budget.spend(runs=1)
                        starts[there] = dice._totals_so_far(example)
                        unexplored.append(there)
            else:
                found += [(type(row)(*values), chance) for values, chance, _ in dice._rows(row)]
        leads_to[here] = gathered(found)
    return _chances_from(start, leads_to)


def _chances_from(
    start: _Checkpoint, leads_to: Mapping[_Checkpoint, Mapping[Any, Fraction]]
) -> dict[Any, Fraction]:
    later = {
        here: [there for there in ends if there in leads_to and there != here]
        for here, ends in leads_to.items()
    }
    chances: dict[Any, Fraction] = {start: ALWAYS}
    for here in reversed(list(TopologicalSorter(later).static_order())):
        # A run that comes back to its checkpoint is a tie, rolled again until it is settled.
        reached = chances.pop(here) / (1 - leads_to[here].get(here, NEVER))
        for there, share in leads_to[here].items():
            if there != here:
                chances[there] = chances.get(there, NEVER) + reached * share
    return chances
