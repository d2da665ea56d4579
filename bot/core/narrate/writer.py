"""Turns a run's events into its card. Each type of event has one function that words it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from bot.core.fight.hooks import E, Event
from bot.core.fight.questions import Ask, Prompt
from bot.core.narrate.story import MOST_SENTENCES, Experience, Stage, sentences
from bot.core.state.cards import Card, CardKind, CardLine, Offer, Part, Secret, TimedEffect, Tone
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Sketch
from bot.core.state.names import seen, sentence
from bot.core.state.prompts import Option, Question
from bot.core.words import with_full_stop

P = TypeVar("P", bound=Prompt)
T = TypeVar("T")

LONGEST_HEADLINE = 200
MOST_DICE = 4
MOST_REASONS = 10


class _Sum(CardLine):
    """A line of arithmetic. Whether it is folded is known only when the card is complete."""


@dataclass(slots=True)
class BlowSummary:
    """What a headline may say of one blow at one target. The wording of its events fills it in."""

    damage: int | None = None
    """What it really cost. None if that is not known, or is not to be told."""
    kinds: list[str] = field(default_factory=list)
    """What sort of hit it was, as in `a critical`."""
    place: str = ""
    """The part of the target that it struck."""
    deed: str = ""
    """A clause in place of `hits Orc for 9`, as in `sends Orc flying 15 ft`."""


class CardWriter:
    """A card is a headline, the sentences that go on from it, and lines for those who ask why."""

    def __init__(self, in_fight: bool = False, by_person: bool = True) -> None:
        self.headline = ""
        self.tone: Tone = "plain"
        self.kind: CardKind = "result"
        self.moment = False
        """A flight or a reveal, which stands out in its message. A fall always does."""
        self.by_person = by_person
        """A person chose the action, and not `auto` or the clock."""
        self.shows_sums = not in_fight
        """The arithmetic is the answer, as a calculator's is, so it is not put under Details."""
        self.cause = ""
        """What the next damage comes from, as in `the fall`."""
        self.lead = ""
        """A clause that goes before those of the next headline, as in `takes a free strike`."""
        self.walks: dict[int, str] = {}
        """By combatant, the clause for a move that is only the way to the action."""
        self.prologue: list[str] = []
        """Sentences for what came before the action that the headline tells."""
        self.aside = False
        """The next blows interrupt the action, so they leave its headline alone."""
        self.lines: list[CardLine] = []
        self.folded = False
        """Lines are shown under Details only while this is set."""
        self.blow: BlowSummary | None = None
        """The blow that is being told, if one is."""
        self.timed_effects: list[TimedEffect] = []
        self.offers: list[Offer] = []
        self._actors: Sequence[Combatant] = ()
        self._deeds: tuple[str, ...] = ()
        self._opened = ""
        """The headline as `opening` wrote it."""
        self._picks: list[str] = []
        self._experiences: dict[int, Experience] = {}
        self._reasons: dict[object, tuple[Part, ...]] = {}
        self._closing: list[str] = []
        self._dice: list[tuple[Part, ...]] = []
        self._topics: dict[str, None] = {}
        self._sketch: Sketch | None = None
        self._notes: dict[type[Any], Any] = {}

    # The story

    def opening(self, members: Sequence[Combatant], *clauses: str) -> None:
        """The headline: who did what. Write each clause for one, beginning with its verb."""
        walks = [self.walks[who.id] for who in members if who.id in self.walks]
        walk = "" if not walks else walks[0] if len(members) == 1 else "closes in"
        for who in members if walks else ():
            self.experience(who).clauses.pop(self.walks.get(who.id, ""), None)
        self._actors, self._deeds = members, (walk, self.lead, *clauses)
        self.headline = self._opened = sentence(members, *self._deeds, most=3)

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
        self._closing.append(text)

    # The arithmetic

    def reveal(self, text: str) -> None:
        """A sentence for secret picks that have met. It shares the line of dice."""
        self._picks.append(text)

    def dice(self, *parts: Part) -> None:
        """A roll in a few words, for the one line of dice that a person's own action keeps."""
        self._dice.append(parts)

    def detail(self, label: str, *parts: Part) -> None:
        """Arithmetic. In a fight it goes under Details."""
        self.lines.append(_Sum(label=label, parts=parts, folded=self.folded))

    def line(
        self, label: str, *parts: Part, folded: bool | None = None, major: bool = False
    ) -> None:
        """A line of a list or a form, which the channel shows while there is room."""
        hidden = self.folded if folded is None else folded
        self.lines.append(CardLine(label=label, parts=parts, folded=hidden, major=major))

    def extend_line(self, *parts: Part) -> None:
        self.lines[-1] = self.lines[-1].but(parts=(*self.lines[-1].parts, *parts))

    # The rest of the card

    def cite(self, *topics: str) -> None:
        """Offer these topics of the rule book."""
        self._topics |= dict.fromkeys(topics)

    def draw(self, sketch: Sketch) -> None:
        self._sketch = self._sketch + sketch if self._sketch else sketch

    def notes(self, kind: type[T]) -> T:
        """This card's one value of that class, in which wording remembers earlier events."""
        if kind not in self._notes:
            self._notes[kind] = kind()
        found: T = self._notes[kind]
        return found

    def card(self) -> Card:
        shown = {who.id for who in seen(each.who for each in self._experiences.values())}
        experiences = [each for who, each in self._experiences.items() if who in shown]
        headline, story = self._story(experiences)
        lines = [CardLine(label="", parts=parts, major=True) for parts in story]
        players_act = any(who.player for who in self._actors)
        players_move = players_act and bool(self._sketch and self._sketch.trails)
        changes_players = players_move or any(each.who.player for each in experiences)
        return Card(
            headline=headline,
            lines=(*lines, *self._dice_line(), *map(self._as_stored, self.lines)),
            tone="grave" if any(each.fall for each in experiences) else self.tone,
            kind=self.kind,
            topics=tuple(self._topics),
            sketch=self._sketch,
            timed_effects=tuple(self.timed_effects),
            offers=tuple(self.offers),
            vital=changes_players or bool(self._closing),
            personal=self.by_person or bool(self._picks) or (players_act and self.tone != "miss"),
            moment=self.moment,
        )

    def _story(self, experiences: Sequence[Experience]) -> tuple[str, list[tuple[Part, ...]]]:
        """The headline, and then what befell whom, the reasons for it and the closing sentences."""
        told = [self.headline] if self.headline else []
        only_the_actor = [each.who.id for each in experiences] == [who.id for who in self._actors]
        if only_the_actor and len(experiences) == 1 and self.headline == self._opened:
            told = [sentence(self._actors, *self._deeds, *experiences[0].told())]
        else:
            told += sentences(experiences)
        told = [*self.prologue, *told]
        # The headline runs on as far as a fall, where that is not far.
        count = len(self.prologue) + 1
        if len(experiences) <= MOST_SENTENCES and any(each.fall for each in experiences):
            count += bool(self.headline)
        if sum(map(len, told[:count])) > LONGEST_HEADLINE:
            count = 1
        headline = " ".join([*map(with_full_stop, told[:count][:-1]), *told[:count][-1:]])
        footnotes = dict.fromkeys(each.why_standing for each in experiences if not each.fall)
        return headline, [
            *((with_full_stop(text),) for text in told[count:]),
            *list(self._reasons.values())[:MOST_REASONS],
            *((with_full_stop(text),) for text in (*footnotes, *self._closing) if text),
        ]

    def _dice_line(self) -> list[CardLine]:
        parts: list[Part] = [f"{text} " for text in self._picks[:MOST_DICE]]
        if self.by_person and not self.shows_sums:
            for number, roll in enumerate(self._dice[:MOST_DICE]):
                parts += [" · " if number else "🎲 ", *roll]
            parts += [" · …"] if len(self._dice) > MOST_DICE else []
        return [CardLine(label="", parts=tuple(parts), dice=True)] if parts else []

    def _as_stored(self, line: CardLine) -> CardLine:
        if not isinstance(line, _Sum):
            return line
        return CardLine(
            label=line.label, parts=line.parts, folded=line.folded or not self.shows_sums
        )


def secret(who: Combatant, text: str, otherwise: str = "") -> Part:
    """Text that gives away the combatant's numbers."""
    return Secret(text=text, otherwise=otherwise, keeper=who.player) if who.hidden else text


def shared_secret(text: str, otherwise: str, *owners: Combatant) -> Part:
    """Text that gives away the numbers of any of these."""
    keepers = {who.player for who in owners if who.hidden}
    if not keepers:
        return text
    keeper = keepers.pop() if len(keepers) == 1 else None
    return Secret(text=text, otherwise=otherwise, keeper=keeper)


class Wording(NamedTuple):
    """A question's text, and the label of each option that it may have."""

    text: str
    labels: Mapping[str, str] = {}
    notes: tuple[tuple[str, str], ...] = ()


Teller = Callable[[CardWriter, E], None]
Asker = Callable[[P], Wording]
_WORDING: dict[type[Any], Callable[..., Any]] = {}


def _registrar(kind: type[Any]) -> Callable[[Any], Any]:
    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        if kind in _WORDING:
            raise ValueError(f"{kind.__name__} is worded twice")
        _WORDING[kind] = function
        return function

    return register


def tells(kind: type[E]) -> Callable[[Teller[E]], Teller[E]]:
    """Register the function that words an event. An event with none leaves no mark on the card."""
    return _registrar(kind)


def asks(kind: type[P]) -> Callable[[Asker[P]], Asker[P]]:
    """Register the function that words a question."""
    return _registrar(kind)


def narrate(events: Iterable[Event], in_fight: bool = False, by_person: bool = True) -> Card:
    writer = CardWriter(in_fight, by_person)
    for event in events:
        if tell := _WORDING.get(type(event)):
            tell(writer, event)
    return writer.card()


def question(ask: Ask) -> Question:
    text, labels, notes = _WORDING[type(ask.prompt)](ask.prompt)
    who = ask.who
    return Question(
        key=ask.key,
        kind=ask.kind,
        who=who.id if who else None,
        name=who.name if who else "The GM",
        user=who.player if who else None,
        text=text,
        options=tuple(Option(value=value, label=labels[value]) for value in ask.options),
        count=ask.count,
        feints=ask.feints,
        notes=notes,
    )
