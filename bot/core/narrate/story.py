"""The sentences of one card: who did what, what befell each combatant, and why.

Those to whom the same things happened share a sentence. A crowd is summed up, but a player's
combatant never is.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from bot.core.state.cards import Part
from bot.core.state.combatant import Combatant
from bot.core.state.names import seen, sentence
from bot.core.words import counted, listed, with_full_stop

MOST_SENTENCES = 4
"""With more than this to tell of the GM's combatants, they are a crowd."""
ROOM_FOR_NAMES = 360
"""The characters that one sentence may spend on its subjects."""
MOST_REASONS = 10
LONGEST_HEADLINE = 200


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


class Story:
    def __init__(self) -> None:
        self.headline = ""
        self.lead = ""
        """A clause that goes before those of the next headline, as in `takes a free strike`."""
        self.walks: dict[int, str] = {}
        """By combatant, the clause for a move that is only the way to the action."""
        self.prologue: list[str] = []
        """Sentences for what came before the action that the headline tells."""
        self.actors: Sequence[Combatant] = ()
        self.closing: list[str] = []
        self._deeds: tuple[str, ...] = ()
        self._opened = ""
        """The headline as `opening` wrote it."""
        self._experiences: dict[int, Experience] = {}
        self._reasons: dict[object, tuple[Part, ...]] = {}

    def opening(self, members: Sequence[Combatant], *clauses: str) -> None:
        """The headline: who did what. Write each clause for one, beginning with its verb."""
        walks = [self.walks[who.id] for who in members if who.id in self.walks]
        walk = "" if not walks else walks[0] if len(members) == 1 else "closes in"
        if walks:
            for who in members:
                self.experience(who).clauses.pop(self.walks.get(who.id, ""), None)
        self.actors, self._deeds = members, (walk, self.lead, *clauses)
        self.headline = self._opened = sentence(members, *self._deeds, most=3)

    def approaches(self, who: Combatant, clause: str) -> None:
        """A move on the way to the action. It goes before the deed, even one already told."""
        self.walks[who.id] = clause
        if who.player:
            self.befalls(who, clause)
        if [each.id for each in self.actors] == [who.id] and self.headline == self._opened:
            self.opening(self.actors, *self._deeds[2:])

    def befalls(self, who: Combatant, clause: str, stage: Stage = Stage.DEED) -> None:
        """Add to the sentence about this combatant. Everyone reads it, so it holds no secret."""
        self.experience(who).clauses[clause] = stage

    def leaves(self, who: Combatant, condition: str, clause: str) -> None:
        """As `befalls`, for the clause that tells how a condition came or went."""
        self.befalls(who, clause, Stage.STATE)
        self.experience(who).conditions.add(condition)

    def experience(self, who: Combatant) -> Experience:
        if who.id not in self._experiences:
            self._experiences[who.id] = Experience(who)
        return self._experiences[who.id]

    def say(self, *parts: Part, key: object = None) -> None:
        """A reason, as a whole sentence with its full stop. It replaces one with the same key."""
        self._reasons[key or parts] = parts

    def close_with(self, text: str) -> None:
        """A whole sentence that comes after all the others."""
        self.closing.append(text)

    def take_back(self, key: object) -> None:
        """Leave out the reason with that key."""
        self._reasons.pop(key, None)

    def public_experiences(self) -> list[Experience]:
        shown = {who.id for who in seen(each.who for each in self._experiences.values())}
        return [each for who, each in self._experiences.items() if who in shown]

    def told(self) -> tuple[str, list[tuple[Part, ...]]]:
        """The headline, and then what befell whom, the reasons for it and the closing sentences."""
        experiences = self.public_experiences()
        texts = [*self.prologue, *self._main_sentences(experiences)]
        count = len(self.prologue) + 1
        is_crowd = len(experiences) > MOST_SENTENCES
        if self.headline and not is_crowd and any(each.fall for each in experiences):
            count += 1  # The headline runs on as far as the fall.
        if sum(map(len, texts[:count])) > LONGEST_HEADLINE:
            count = 1
        first, rest = texts[:count], texts[count:]
        return " ".join([*map(with_full_stop, first[:-1]), *first[-1:]]), [
            *((with_full_stop(text),) for text in rest),
            *list(self._reasons.values())[:MOST_REASONS],
            *((with_full_stop(text),) for text in self.closing),
        ]

    def _main_sentences(self, experiences: Sequence[Experience]) -> list[str]:
        """An action that befalls only the one who took it is one sentence."""
        concerned = [each.who.id for each in experiences]
        alone = len(concerned) == 1 and concerned == [who.id for who in self.actors]
        if alone and self.headline == self._opened:
            return [sentence(self.actors, *self._deeds, *experiences[0].told())]
        return [*filter(None, [self.headline]), *_sentences(experiences)]


def _sentences(experiences: Iterable[Experience]) -> list[str]:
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
    told = []
    for group in alike.values():
        members = [each.who for each in group]
        # Players who are too many for one sentence go on in another.
        size = _most_names(members) if any(who.player for who in members) else len(members)
        for start in range(0, len(members), size):
            some = members[start : start + size]
            told.append(_about(some, *group[0].told(shared=len(some) > 1)))
    return told


def _summed_up(crowd: Sequence[Experience]) -> list[str]:
    """The range of the damage, every fall, and the commonest of the rest."""
    told = []
    if hurt := [each for each in crowd if each.losses.total()]:
        amounts = [each.losses.total() for each in hurt]
        least, most = min(amounts), max(amounts)
        clause = f"takes {least}" if least == most else f"takes from {least} to {most}"
        clause += " each" if len(hurt) > 1 else ""
        told.append(_about([each.who for each in hurt], clause))
    by_clause: dict[str, list[Combatant]] = {}
    for each in crowd:
        for clause in (each.fall,) if each.fall else each.told(with_figures=False):
            by_clause.setdefault(clause, []).append(each.who)
    falls = list(dict.fromkeys(each.fall for each in crowd if each.fall))
    rest = sorted(
        (each for each in by_clause if each not in falls), key=lambda c: -len(by_clause[c])
    )
    chosen = *falls, *rest[:MOST_SENTENCES]
    told += [_about(by_clause[clause], clause) for clause in chosen]
    if len(rest) > MOST_SENTENCES:
        told.append("The tracker has the rest")
    return told


def _most_names(members: Sequence[Combatant]) -> int:
    return ROOM_FOR_NAMES // max(len(who.name) + len(", ") for who in members)


def _about(members: Sequence[Combatant], *clauses: str) -> str:
    return sentence(members, *clauses, most=_most_names(members))
