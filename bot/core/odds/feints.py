"""A blow's odds against a random guard, with and without a feint."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Generic, Protocol, TypeVar

from bot.core.dice import Dice
from bot.core.odds.answer import Line, percent
from bot.core.odds.outcomes import ADVICE, UnknownDice, chance_of, every_outcome
from bot.core.odds.trial_blow import Fact, TrialBlow
from bot.core.odds.trial_fight import TrialFight
from bot.core.resolve.blows import AttackRolled
from bot.core.rules.checks import Check, total
from bot.core.rulesets.guards.events import Revealed, Unguarded
from bot.core.state import picks
from bot.core.words import signed

# Against random guards one line is as good as another, unless a new rule favours one.
PLAIN = picks.Pick(picks.Line.HIGH)
FEINT = picks.Pick(picks.Line.HIGH, picks.Line.LOW)


class _Result(Protocol):
    @property
    def guarded(self) -> bool: ...

    def __hash__(self) -> int: ...


R = TypeVar("R", bound=_Result)


@dataclass(frozen=True, slots=True)
class BlowOdds(Generic[R]):
    trial: TrialBlow
    plain: Mapping[R, Fraction]
    feinting: Mapping[R, Fraction]
    """Empty where there is no guard, or one that can't be feinted."""
    feint: Check | None
    """One such feint, for its numbers."""
    guards_spent: bool

    def chance(self, test: Callable[[R], object]) -> Fraction:
        return chance_of(self.plain, test)

    @property
    def guarded(self) -> Fraction:
        return self.chance(lambda result: result.guarded)

    def once_past(self, test: Callable[[R], object]) -> Fraction:
        past = self.chance(lambda result: not result.guarded and test(result))
        return past / (1 - self.guarded)

    def both(self, test: Callable[[R], object]) -> str:
        plain, feinting = percent(self.chance(test)), chance_of(self.feinting, test)
        return f"{plain}, or {percent(feinting)} with a feint" if feinting else plain

    def guard_lines(self) -> list[Line]:
        if self.guards_spent:
            return [("Guard", "taken to have none left until its next turn")]
        past = self.both(lambda result: not result.guarded)
        lines = [("Past a random guard", past)] if self.guarded else []
        if lines and not self.trial.fight().shortcuts:
            feinting = f", or “{FEINT}”" if self.feinting else ""
            lines.append(("Strike", f"taken to be “{PLAIN}”{feinting}"))
        return lines

    def add_feint_facts(self, ours: list[Fact], theirs: list[Fact]) -> None:
        if self.feint:
            ours.append(("deception", "deception", signed(total(self.feint.modifiers))))
            theirs.append(("bluff_defense", "bluff_defense", self.feint.target))


def with_and_without_feint(
    trial: TrialBlow, play: Callable[[TrialBlow, UnknownDice], R], advice: str = ADVICE
) -> BlowOdds[R]:
    # One run shows whether a guard is met and a feint is rolled. Its dice decide neither.
    sample, who = trial.fight(Dice(lambda sides: 1)), trial.target.who.id
    if not trial.blow.given:
        trial.but(pick=FEINT).play(sample, AttackRolled)
    feint = next((each.feint for each in sample.all(Revealed) if each.defender.id == who), None)
    spent = any(each.who.id == who for each in sample.all(Unguarded))
    plain = every_outcome(partial(play, trial.but(pick=PLAIN)), advice)
    feinting = every_outcome(partial(play, trial.but(pick=FEINT)), advice) if feint else {}
    return BlowOdds(trial, plain, feinting, feint, spent)


def was_guarded(fight: TrialFight, who: int) -> bool:
    return any(each.stopped and each.defender.id == who for each in fight.all(Revealed))


def guard_checkpoint(
    fight: TrialFight, dice: UnknownDice, label: str, roller: int | None
) -> tuple[object, ...] | None:
    """The many ways past a guard mostly leave the fight in the same state, so they are merged."""
    if label not in ("line", "attack") or fight.all(AttackRolled):
        return None
    stopped = tuple(each.stopped for each in fight.all(Revealed))
    if label == "attack":
        # The second die of a roll with advantage depends on the first.
        is_first = not dice.totals[label, roller]
        return (fight.state(), stopped) if stopped and is_first else None
    # Of several guards held at once, those behind the first are in no order.
    lines = dice.totals[label, roller]
    if len(lines) < 2:
        return None
    return fight.state(), stopped, roller, len(lines), lines[0], frozenset(lines[1:])
