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
from bot.core.words import listed

MOST_SENTENCES = 4
"""With more than this to tell of the GM's combatants, they are a crowd."""
MOST_NAMES = 20


class Stage(IntEnum):
    """Where a clause goes in its sentence. Damage and wounds come after the deeds."""

    DEED = 0
    STATE = 1
    UPSHOT = 2


@dataclass(slots=True)
class Experience:
    who: Combatant
    clauses: dict[str, Stage] = field(default_factory=dict)
    losses: Counter[str] = field(default_factory=Counter)
    """Damage that the headline does not give, by the words that follow it: `from the fall`."""
    wounds: int = 0
    fall: str = ""
    """The clause that tells how they left the fight."""
    conditions: set[str] = field(default_factory=set)
    """Those whose coming or going has been told."""

    def at(self, stage: Stage) -> list[str]:
        return [clause for clause, place in self.clauses.items() if place is stage]

    def told(self, with_harm: bool = True) -> tuple[str, ...]:
        harm = self._harm() if with_harm else []
        clauses = *self.at(Stage.DEED), *harm, *self.at(Stage.STATE), self.fall
        return tuple(filter(None, (*clauses, *self.at(Stage.UPSHOT))))

    def _harm(self) -> list[str]:
        harm = [f"{amount} {cause}".strip() for cause, amount in self.losses.items() if amount]
        clauses = [f"takes {listed(harm)}"] if harm else []
        if self.wounds and (self.who.player or not self.fall):
            clauses.append(f"suffers {'a wound' if self.wounds == 1 else f'{self.wounds} wounds'}")
        return clauses


def sentences(experiences: Iterable[Experience]) -> list[str]:
    """Falls come first."""
    everyone = sorted((each for each in experiences if each.told()), key=lambda e: not e.fall)
    others = [each for each in everyone if not each.who.player]
    if len(_one_by_one(others)) <= MOST_SENTENCES:
        return _one_by_one(everyone)
    return _summed_up(others) + _one_by_one([each for each in everyone if each.who.player])


def _one_by_one(experiences: Sequence[Experience]) -> list[str]:
    alike: dict[tuple[str, ...], list[Combatant]] = {}
    for each in experiences:
        alike.setdefault(each.told(), []).append(each.who)
    return [sentence(members, *clauses, most=MOST_NAMES) for clauses, members in alike.items()]


def _summed_up(crowd: Sequence[Experience]) -> list[str]:
    """The range of the damage, every fall, and the commonest of the rest."""
    told = []
    if hurt := [each for each in crowd if each.losses.total()]:
        amounts = [each.losses.total() for each in hurt]
        least, most = min(amounts), max(amounts)
        clause = f"takes {least}" if least == most else f"takes from {least} to {most}"
        told.append(sentence([each.who for each in hurt], clause, most=MOST_NAMES))
    by_clause: dict[str, list[Combatant]] = {}
    for each in crowd:
        for clause in (each.fall,) if each.fall else each.told(with_harm=False):
            by_clause.setdefault(clause, []).append(each.who)
    falls = list(dict.fromkeys(each.fall for each in crowd if each.fall))
    rest = sorted(
        (each for each in by_clause if each not in falls), key=lambda c: -len(by_clause[c])
    )
    chosen = *falls, *rest[:MOST_SENTENCES]
    return told + [sentence(by_clause[clause], clause, most=MOST_NAMES) for clause in chosen]
