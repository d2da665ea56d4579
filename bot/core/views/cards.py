"""Cards as one viewer may read them."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.state.cards import FOR_GMS, Card, CardKind, Offer, Part, Secret, TimedEffect, Tone
from bot.core.state.grid import Sketch
from bot.core.state.log import LogEntry
from bot.core.state.table import Table


@dataclass(frozen=True, slots=True)
class Viewer:
    user: int | None = None
    gm: bool = False

    @classmethod
    def at(cls, table: Table, user: int) -> "Viewer":
        return cls(user, user in table.seats.gms)

    def keeps(self, keeper: int | None) -> bool:
        return self.gm or (keeper is not None and keeper == self.user)


EVERYONE = Viewer()
GM_SCREEN = Viewer(gm=True)


@dataclass(frozen=True, slots=True)
class CardView:
    headline: str
    lines: tuple[tuple[str, str], ...] = ()
    """Each a label and plain text."""
    tone: Tone = "plain"
    topics: tuple[str, ...] = ()
    pings: tuple[int, ...] = ()
    sketch: Sketch | None = None
    timed_effects: tuple[TimedEffect, ...] = ()
    offers: tuple[Offer, ...] = ()
    kind: CardKind = "result"
    sentences: int = 0
    """How many of the first lines are sentences that go on from the headline."""
    dice: str = ""
    vital: bool = False
    personal: bool = False
    moment: bool = False
    has_details: bool = False


@dataclass(frozen=True, slots=True)
class EntryView:
    number: int
    who: str
    cards: tuple[CardView, ...]
    undone: bool = False


def _read(part: Part, viewer: Viewer) -> str:
    if isinstance(part, str):
        return part
    return part.text if viewer.keeps(part.keeper) else part.otherwise


def see_card(card: Card, viewer: Viewer, details: bool = False) -> CardView:
    """A line with nothing left to read is dropped, label and all."""
    texts = ((line, "".join(_read(part, viewer) for part in line.parts)) for line in card.lines)
    readable = [(line, text) for line, text in texts if text]
    lines = [(line, text) for line, text in readable if details or not line.folded]
    sentences = [("", text) for line, text in lines if line.is_sentence]
    others = [(line.label, text) for line, text in lines if not (line.is_sentence or line.dice)]
    return CardView(
        card.headline,
        (*sentences, *others),
        card.tone,
        card.topics,
        card.pings,
        card.sketch,
        card.timed_effects,
        card.offers,
        card.kind,
        len(sentences),
        next((text for line, text in lines if line.dice), ""),
        vital=card.vital or any(line.major and line.label for line, _ in lines),
        personal=card.personal,
        moment=card.moment or card.tone == "grave",
        has_details=bool(card.topics) or len(lines) < len(readable),
    )


def vital_length(card: Card) -> int:
    """The characters of it that its message must have, however long that is."""
    if card.audience != "table" or not (card.vital or card.tone == "grave"):
        return 0
    view = see_card(card, EVERYONE)
    return len(view.headline) + sum(len(text) for _, text in view.lines[: view.sentences])


def timed_effects(cards: Iterable[CardView]) -> list[TimedEffect]:
    """Each effect once, with all who gained it on any of these cards."""
    ids: dict[str, tuple[int, ...]] = {}
    for effect in (each for card in cards for each in card.timed_effects):
        ids[effect.name] = (*ids.get(effect.name, ()), *effect.ids)
    return [TimedEffect(name=name, ids=tuple(dict.fromkeys(ids[name]))) for name in ids]


def may_read(card: Card, author: int, viewer: Viewer) -> bool:
    if card.audience in ("table", "log"):
        return True
    if viewer.gm and card.audience in FOR_GMS:
        return True
    return viewer.user == author and card.audience != "gms only"


def see_entry(entry: LogEntry, viewer: Viewer) -> EntryView:
    """All of it that the viewer may know, folded lines too."""
    cards = (card for card in entry.cards if may_read(card, entry.order.user, viewer))
    views = tuple(see_card(card, viewer, details=True) for card in cards)
    return EntryView(entry.number, entry.order.user_name, views, entry.undone)


def posted(entry: LogEntry) -> tuple[CardView, ...]:
    """What goes to the channel."""
    return tuple(see_card(card, EVERYONE) for card in entry.cards if card.audience == "table")


def has_secrets(card: Card) -> bool:
    """Whether a GM would read more of it than the channel does."""
    if card.audience != "table":
        return card.audience in FOR_GMS
    return any(isinstance(p, Secret) and p.text for line in card.lines for p in line.parts)


def for_gms(entry: LogEntry, private_only: bool = False) -> tuple[CardView, ...]:
    cards = (c for c in entry.cards if (c.audience in FOR_GMS if private_only else has_secrets(c)))
    return tuple(see_card(card, GM_SCREEN, details=True) for card in cards)


def for_author(entry: LogEntry, viewer: Viewer, discreet: bool) -> tuple[CardView, ...]:
    """The private answer: cards that the channel does not get, and all of a discreet action's.

    It has no Details button, so nothing is folded away.
    """
    shown = ("gms", "actor", "table") if discreet else ("gms", "actor")
    cards = (card for card in entry.cards if card.audience in shown)
    return tuple(see_card(card, viewer, details=True) for card in cards)
