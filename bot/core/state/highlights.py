"""The best moments of a fight so far. Everything here was told to the whole table."""

from pydantic import Field

from bot.core.model import Frozen


class Feat(Frozen):
    doer: str
    victim: str
    amount: int


class Highlights(Frozen):
    hardest: Feat | None = None
    """The most damage that one action dealt to one foe."""
    farthest: Feat | None = None
    """The longest flight, in feet."""
    felled_by: dict[int, str] = Field(default_factory=dict)
    """For each who has fallen, the name of whoever first felled them."""
