"""What the GM makes of a stunt, or of an ability that is only a name."""

from typing import Literal

from pydantic import Field

from bot.core.model import Frozen
from bot.core.rules.weapons import Amount
from bot.core.state.effects import EffectSpec
from bot.core.state.prompts import Answer

WORKS, REFUSED = "works", "refuse"
MAX_CONDITIONS = 5

RollKind = Literal["check", "save", "attack"]


class Ruling(Frozen):
    """By default it simply works, and nothing follows."""

    roll: RollKind | None = None
    rolled_with: str = ""
    """The score of a check, the kind of a save, or `melee`, `ranged` or `touch`."""
    needs: int | None = Field(default=None, ge=1, le=100)
    targets: tuple[int, ...] = ()
    damage: Amount | None = None
    lethal: bool = False
    """In Exalted, the damage is not bashing."""
    halves: bool = True
    """Those who save take half the damage."""
    conditions: tuple[EffectSpec, ...] = Field(default=(), max_length=MAX_CONDITIONS)
    feet: int = Field(default=0, ge=0, le=1000)
    flies: bool = False
    """The `feet` are a flight, and not a push."""

    @property
    def has_consequences(self) -> bool:
        return bool(self.damage or self.conditions or self.feet)

    def as_answer(self) -> Answer:
        return WORKS, self.model_dump_json(exclude_defaults=True)

    @classmethod
    def from_answer(cls, answer: Answer) -> "Ruling":
        return cls.model_validate_json(answer[1]) if answer[1:] else cls()
