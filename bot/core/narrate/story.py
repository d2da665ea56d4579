"""What befell each combatant in one run, gathered into a sentence for each.

Those to whom the same things happened share a sentence. A crowd is summed up, but a player's
combatant never is.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from bot.core.state.combatant import Combatant
from bot.core.state.names import sentence
from bot.core.words import counted, listed

MOST_SENTENCES = 4
"""With more than this to tell of the GM's combatants, they are a crowd."""
MOST_NAMES = 20


class Stage(IntEnum):
    """Where a clause goes in its sentence. Damage and wounds come after the deeds."""

    DEED = 0
    STATE = 1
    UPSHOT = 2
    STANDING = 3
    """It is left out if they fall."""


@dataclass(slots=True)
class Experience:
    who: Combatant
    clauses: dict[str, Stage] = field(default_factory=dict)
    losses: Counter[str] = field(default_factory=Counter)
    """Damage that the headline does not give, by the words that follow it: `from the fall`."""
    gains: Counter[str] = field(default_factory=Counter)
    """Hit points regained, likewise."""
    wounds: int = 0
    fall: str = ""
    """The clause that tells how they left the fight."""
    why_standing: str = ""
    """A sentence that explains why they have not."""
    conditions: set[str] = field(default_factory=set)
    """Those whose coming or going has been told."""

    def at(self, stage: Stage) -> list[str]:
        return [clause for clause, place in self.clauses.items() if place is stage]

    def told(self, with_figures: bool = True, shared: bool = False) -> tuple[str, ...]:
        """`shared` is for a sentence about several, to whom the same things happened."""
        figures = self._figures(shared) if with_figures else []
        states = self.at(Stage.STATE) if self.who.player or not self.fall else []
        ending = [self.fall] if self.fall else self.at(Stage.STANDING)
        return *self.at(Stage.DEED), *figures, *states, *ending, *self.at(Stage.UPSHOT)

    def forget(self) -> None:
        """The headline has told all of it but a fall."""
        self.clauses, self.losses, self.gains, self.wounds = {}, Counter(), Counter(), 0

    def _figures(self, shared: bool) -> list[str]:
        clauses = []
        if self.losses:
            losses = sorted(self.losses.items(), key=lambda loss: bool(loss[0]))
            unnamed = "from the blow" if len(self.losses) > 1 else ""
            harm = (f"{n or 'nothing'} {cause or unnamed}" for cause, n in losses)
            clauses.append(f"takes {listed(map(str.strip, harm))}{' each' if shared else ''}")
        if self.wounds and (self.who.player or not self.fall):
            clauses.append(f"suffers {counted(self.wounds, 'wound')}")
        return clauses + [f"regains {n} hp {cause}".strip() for cause, n in self.gains.items()]


def sentences(experiences: Iterable[Experience]) -> list[str]:
    """Falls come first."""
    everyone = sorted((each for each in experiences if each.told()), key=lambda e: not e.fall)
    others = [each for each in everyone if not each.who.player]
    if len(_one_by_one(others)) <= MOST_SENTENCES:
        return _one_by_one(everyone)
    return _summed_up(others) + _one_by_one([each for each in everyone if each.who.player])


def _one_by_one(experiences: Sequence[Experience]) -> list[str]:
    alike: dict[tuple[str, ...], list[Experience]] = {}
    for each in experiences:
        alike.setdefault(each.told(), []).append(each)
    return [
        sentence(
            [each.who for each in group], *group[0].told(shared=len(group) > 1), most=MOST_NAMES
        )
        for group in alike.values()
    ]


def _summed_up(crowd: Sequence[Experience]) -> list[str]:
    """The range of the damage, every fall, and the commonest of the rest."""
    told = []
    if hurt := [each for each in crowd if each.losses.total()]:
        amounts = [each.losses.total() for each in hurt]
        least, most = min(amounts), max(amounts)
        clause = f"takes {least}" if least == most else f"takes from {least} to {most}"
        clause += " each" if len(hurt) > 1 else ""
        told.append(sentence([each.who for each in hurt], clause, most=MOST_NAMES))
    by_clause: dict[str, list[Combatant]] = {}
    for each in crowd:
        for clause in (each.fall,) if each.fall else each.told(with_figures=False):
            by_clause.setdefault(clause, []).append(each.who)
    falls = list(dict.fromkeys(each.fall for each in crowd if each.fall))
    rest = sorted(
        (each for each in by_clause if each not in falls), key=lambda c: -len(by_clause[c])
    )
    chosen = *falls, *rest[:MOST_SENTENCES]
    return told + [sentence(by_clause[clause], clause, most=MOST_NAMES) for clause in chosen]
