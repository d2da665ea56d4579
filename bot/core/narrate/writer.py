"""Turns a run's events into its card. Each type of event has one function that words it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from bot.core.effects import conditions as c
from bot.core.fight.hooks import E, Event
from bot.core.fight.questions import Ask, Prompt
from bot.core.narrate.story import Story
from bot.core.state.cards import Card, CardKind, CardLine, Offer, Part, Secret, TimedEffect, Tone
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Sketch
from bot.core.state.prompts import Option, Question

P = TypeVar("P", bound=Prompt)
T = TypeVar("T")

MOST_DICE = 4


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
    revealed: bool = False
    """Its strike and guard have been told."""


class CardWriter(Story):
    """A card is a story, with its dice and its arithmetic, and what it offers and draws."""

    def __init__(self, in_fight: bool = False, by_person: bool = True) -> None:
        super().__init__()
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
        self.aside = False
        """The next blows interrupt the action, so they leave its headline alone."""
        self.lines: list[CardLine] = []
        self.blow: BlowSummary | None = None
        """The blow that is being told, if one is."""
        self.timed_effects: list[TimedEffect] = []
        self.offers: list[Offer] = []
        self._picks: list[str] = []
        self._dice: list[tuple[Part, ...]] = []
        self._topics: dict[str, None] = {}
        self._sketch: Sketch | None = None
        self._notes: dict[type[Any], Any] = {}

    def reveal(self, text: str) -> None:
        """A sentence for secret picks that have met. It shares the line of dice."""
        self._picks.append(text)
        if self.blow:
            self.blow.revealed = True

    def extend_reveal(self, text: str) -> None:
        self._picks[-1] += f" {text}"

    def dice(self, *parts: Part) -> None:
        """A roll in a few words, for the one line of dice that a person's own action keeps."""
        if not self.aside:
            self._dice.append(parts)

    def detail(self, label: str, *parts: Part) -> None:
        """Arithmetic. In a fight it goes under Details."""
        self.lines.append(_Sum(label=label, parts=parts))

    def line(self, label: str, *parts: Part, folded: bool = False) -> None:
        """A line of a list or a form, which the channel shows while there is room."""
        self.lines.append(CardLine(label=label, parts=parts, folded=folded))

    def extend_line(self, *parts: Part) -> None:
        self.lines[-1] = self.lines[-1].but(parts=(*self.lines[-1].parts, *parts))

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
        experiences = self.public_experiences()
        headline, sentences = self.told()
        lines = [CardLine(label="", parts=parts, major=True) for parts in sentences]
        players_act = any(who.player for who in self.actors)
        players_move = players_act and bool(self._sketch and self._sketch.trails)
        changes_players = players_move or any(each.who.player for each in experiences)
        comes_or_goes = any(each.conditions.intersection(c.OUT) for each in experiences)
        return Card(
            headline=headline,
            lines=(*lines, *self._dice_line(), *map(self._as_stored, self.lines)),
            tone="grave" if any(each.fall for each in experiences) else self.tone,
            kind=self.kind,
            topics=tuple(self._topics),
            sketch=self._sketch,
            timed_effects=tuple(self.timed_effects),
            offers=tuple(self.offers),
            vital=changes_players or comes_or_goes or bool(self.closing),
            personal=self.by_person or bool(self._picks) or (players_act and self.tone != "miss"),
            moment=self.moment,
        )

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
        return CardLine(label=line.label, parts=line.parts, folded=not self.shows_sums)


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
    sketch: Sketch | None = None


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
    text, labels, notes, sketch = _WORDING[type(ask.prompt)](ask.prompt)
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
        sketch=sketch,
    )
