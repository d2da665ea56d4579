"""What happened, in plain text. Only `views` may turn a card into something to show."""

from typing import Literal

from bot.core.model import Frozen
from bot.core.state.grid import Sketch

Audience = Literal["table", "log", "gms", "gms only", "actor"]
"""`log` is public but not posted; `gms` is the actor and the GMs; `actor` is the actor alone."""
FOR_GMS = ("gms", "gms only")

Tone = Literal["plain", "hit", "miss", "grave", "good", "waiting"]
CardKind = Literal["result", "declaration", "round", "time"]
"""A `round` card marks a new round. A `time` card has only the time for its headline."""


class Secret(Frozen):
    """Text for the GMs and its keeper. Everyone else reads `otherwise`."""

    text: str
    otherwise: str = ""
    keeper: int | None = None


Part = str | Secret


class CardLine(Frozen):
    label: str
    parts: tuple[Part, ...]
    folded: bool = False
    """Shown under Details only."""
    major: bool = False
    """It is shown whenever its card is. With no label, it is a sentence after the headline."""
    dice: bool = False
    """The short line of a person's own picks and dice, which Details has in full."""

    @property
    def is_sentence(self) -> bool:
        return self.major and not self.label


class TimedEffect(Frozen):
    """An effect that the card offers to end, because no turn order is running to end it."""

    name: str
    ids: tuple[int, ...]
    """The combatants who gained it."""


class Offer(Frozen):
    """A button that holds nobody up."""

    kind: Literal["morale", "end", "rest", "join", "initiative"]
    name: str = ""
    """The hero of the book to join as."""
    side: str = ""
    member: int = 0
    fallen: int = 0
    """For morale: the side's name, one of its members, and how many of it are out."""


class Card(Frozen):
    headline: str
    lines: tuple[CardLine, ...] = ()
    tone: Tone = "plain"
    kind: CardKind = "result"
    audience: Audience = "table"
    topics: tuple[str, ...] = ()
    pings: tuple[int, ...] = ()
    sketch: Sketch | None = None
    timed_effects: tuple[TimedEffect, ...] = ()
    offers: tuple[Offer, ...] = ()
    vital: bool = False
    """It changes a player's combatant, or decides the fight, so no message may leave it out."""
    personal: bool = False
    """A person chose it, or a player's combatant did something by it."""
    moment: bool = False
    """A flight, a reveal or a fall, which stands out."""
    notice: bool = False
    """True for the card that announces a `/fix`."""
