"""Turns a run's events into its card. Each type of event has one function that words it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from bot.core.fight.hooks import E, Event
from bot.core.fight.questions import Ask, Prompt
from bot.core.narrate.story import MOST_SENTENCES, Experience, Stage, sentences
from bot.core.resolve.blows import BlowResolved
from bot.core.state.cards import Card, CardKind, CardLine, Offer, Part, Secret, TimedEffect, Tone
from bot.core.state.combatant import Combatant
from bot.core.state.grid import Sketch
from bot.core.state.names import sentence
from bot.core.state.prompts import Option, Question
from bot.core.words import with_full_stop

P = TypeVar("P", bound=Prompt)
T = TypeVar("T")

LONGEST_HEADLINE = 200
MOST_DICE = 4


class _Sum(CardLine):
    """A line of arithmetic. Whether it is folded is known only when the card is complete."""


@dataclass(slots=True)
class BlowSummary:
    """What a headline may say of one blow at one target. The wording of its events fills it in."""

    die: str = ""
    damage: int | None = None
    kinds: list[str] = field(default_factory=list)
    """What sort of hit it was, as in `critical`."""
    wounds: int = 0
    note: str = ""
    """Follows the damage, as in `its left leg is severed`."""
    outcome: str = ""
    """What became of the target, as in `flies 21 ft and lands prone`."""
    headline: str = ""
    """In place of the usual one, if this is the action's only blow."""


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
        self.prefix = ""
        """Goes before the headline of the blows that follow."""
        self.aside = False
        """The next blows interrupt the action, so they leave its headline alone."""
        self.leads_with_outcome = False
        """A lone blow's headline says only what became of its target."""
        self.lines: list[CardLine] = []
        self.folded = False
        """Lines are shown under Details only while this is set."""
        self.blow = BlowSummary()
        self.blows: list[tuple[BlowResolved, BlowSummary]] = []
        self.fates: dict[int, tuple[Combatant, str]] = {}
        """Those who were felled, and how."""
        self.health: dict[int, tuple[Combatant, Combatant]] = {}
        """Those who were hurt, before and after."""
        self.timed_effects: list[TimedEffect] = []
        self.offers: list[Offer] = []
        self._players_act = False
        self._experiences: dict[int, Experience] = {}
        self._sentences: dict[object, tuple[Part, ...]] = {}
        self._closing: list[str] = []
        self._dice: list[tuple[Part, ...]] = []
        self._topics: dict[str, None] = {}
        self._sketch: Sketch | None = None
        self._notes: dict[type[Any], Any] = {}

    # The story

    def opening(self, members: Sequence[Combatant], *clauses: str) -> None:
        """The headline: who did what. Write each clause for one, beginning with its verb."""
        self.headline = sentence(members, *clauses)
        self._players_act |= any(who.player for who in members)

    def befalls(self, who: Combatant, clause: str, stage: Stage = Stage.DEED) -> None:
        """Add to the sentence about this combatant. Everyone reads it, so it holds no secret."""
        self.experience(who).clauses[clause] = stage

    def experience(self, who: Combatant) -> Experience:
        if who.id not in self._experiences:
            self._experiences[who.id] = Experience(who)
        return self._experiences[who.id]

    def say(self, *parts: Part, key: object = None) -> None:
        """A whole sentence, full stop and all. It replaces an earlier one with the same key."""
        self._sentences[key or parts] = parts

    def close_with(self, text: str) -> None:
        """A whole sentence that comes after all the others."""
        self._closing.append(text)

    # The arithmetic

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

    def track_health(self, before: Combatant, after: Combatant) -> None:
        first = self.health[before.id][0] if before.id in self.health else before
        self.health[before.id] = first, after

    def fate(self, who: Combatant) -> str:
        """`dead`, `down` or `unconscious`, if this run made them so."""
        return self.fates[who.id][1] if who.id in self.fates else ""

    def card(self) -> Card:
        experiences = self._experiences.values()
        fell = any(each.fall for each in experiences)
        headline, told = self.headline, [*sentences(experiences)]
        if told and not headline:
            headline = told.pop(0)
        elif fell and self._has_room_for(told[0]):
            headline = f"{with_full_stop(headline)} {told.pop(0)}"
        story = *self._sentences.values(), *((with_full_stop(t),) for t in (*told, *self._closing))
        lines = [CardLine(label="", parts=parts, major=True) for parts in story]
        lines += self._dice_line()
        lines += map(self._as_stored, self.lines)
        of_players = self._players_act or any(each.who.player for each in experiences)
        return Card(
            headline=headline,
            lines=tuple(lines),
            tone="grave" if fell else self.tone,
            kind=self.kind,
            topics=tuple(self._topics),
            sketch=self._sketch,
            timed_effects=tuple(self.timed_effects),
            offers=tuple(self.offers),
            vital=self.by_person or of_players or bool(self._closing),
            moment=self.moment,
        )

    def _has_room_for(self, fall: str) -> bool:
        """In the headline, if nothing has to be told before it."""
        simple = not self._sentences and len(self._experiences) <= MOST_SENTENCES
        return simple and len(self.headline + fall) < LONGEST_HEADLINE

    def _dice_line(self) -> list[CardLine]:
        if self.shows_sums or not (self.by_person and self._dice):
            return []
        parts = [part for roll in self._dice[:MOST_DICE] for part in (" · ", *roll)][1:]
        if len(self._dice) > MOST_DICE:
            parts.append(" · …")
        return [CardLine(label="", parts=tuple(parts), dice=True)]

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
