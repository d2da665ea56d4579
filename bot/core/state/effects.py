"""An effect on a combatant, and the description from which one is made."""

import re
from typing import Annotated

from pydantic import Field

from bot.core.dice import parse
from bot.core.effects.definitions import Selector, Stacking
from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.model import Frozen
from bot.core.rules.checks import SaveKind
from bot.core.rules.damage_types import read_damage_type
from bot.core.rules.scaling import Scaled
from bot.core.rules.weapons import Amount
from bot.core.state.grid import MAX_SIDE, Square
from bot.core.words import fold

HEALING = "healing"
MAX_EFFECTS = 20
MAX_ROUNDS = 10_000
MAX_DICE_EACH_ROUND = 100
MAX_BONUS = 100
MAX_TEMP_HP = 10_000


class EachRound(Frozen):
    amount: Amount
    type: str = Field(default="untyped", min_length=1, max_length=40)
    """A type of damage, or `healing`."""


def read_each_round(text: str) -> EachRound:
    """`1d6 fire`, `heal 3` or `+3`. Anything not marked as healing is damage."""
    if text.count("[") == 1:  # With one type, `6[fire]` is `6 fire`.
        text = re.sub(r"[\[\]]", " ", text)
    words = fold(text).replace("−", "-").split()
    amount = " ".join(word for word in words if not word.isalpha())
    named = [word for word in words if word.isalpha() and word not in ("damage", "hp")]
    heals = [word for word in named if word.startswith(("heal", "regen"))]
    mixed = heals and (amount.startswith("-") or "damage" in words)
    if not amount or len(named) > 1 or mixed:
        raise Refusal("Give each_round an amount and a type, as in “1d6 fire” or “heal 3”.")
    if heals or (amount.startswith("+") and len(words) == 1):
        kind = HEALING
    else:
        kind = read_damage_type(named[0]).value if named else "untyped"
    each = changed(EachRound(amount="1", type=kind), {"amount": amount.lstrip("+- ")})
    if sum(pool.count for pool in parse(each.amount).pools) > MAX_DICE_EACH_ROUND:
        raise Refusal(f"each_round can roll {MAX_DICE_EACH_ROUND} dice at most. Give fewer.")
    return each


def write_each_round(each: EachRound) -> str:
    return f"{each.amount} {'damage' if each.type == 'untyped' else each.type}"


class EndingSave(Frozen):
    """A save that is made again as each turn ends, and ends an effect."""

    kind: SaveKind
    dc: int = Field(ge=0, le=10_000)
    magical: bool = False
    due: int = Field(ge=0, le=1_000_000_000)
    """The segment, for the wheel, where it is made once a round."""
    worsens_to: str = Field(default="", max_length=60)
    """The condition that takes the effect's place if the save fails."""


class _Figures(Frozen):
    name: str
    """What a known name does is in data/conditions.toml."""
    bonuses: dict[Selector, Annotated[int, Field(ge=-MAX_BONUS, le=MAX_BONUS)]] = Field(
        default_factory=dict
    )
    """Each takes the place of the known name's own figure for the same thing."""
    stacking: Stacking = "untyped"
    each_round: EachRound | None = None
    ends_when_hurt: bool = False
    """Whatever its name says of that."""


class EffectSpec(_Figures):
    """What an ability, a rider or `/condition` applies."""

    name: str = Field(min_length=1, max_length=60)
    temp_hp: Scaled | None = None
    adds_up: bool = False
    """Each time it is received, its bonuses add to those that it has given."""
    rounds: Amount | None = None
    """With none, it lasts until it is lifted."""

    @property
    def has_figures(self) -> bool:
        return bool(self.bonuses or self.temp_hp or self.each_round)


class Zone(Frozen):
    """An area that stays on the map, and gives an effect to whoever stands in it."""

    squares: tuple[Square, ...] = Field(max_length=MAX_SIDE**2)
    effect: EffectSpec
    save: EndingSave | None = None
    """It is made on entering, to avoid the effect."""
    save_ends: bool = False


class Effect(_Figures):
    """A condition, a cooldown, a spell's effect or a note."""

    until: int | None = None
    """The segment on which it runs out."""
    source: int | None = None
    note: str = ""
    temp_hp: int = Field(default=0, ge=0, le=MAX_TEMP_HP)
    """Those that are left."""
    next_at: int | None = None
    """The segment on which `each_round` is next due."""
    level: int = Field(default=0, ge=0, le=100)
    """How many times it has been received, if it is one that adds to itself."""
    ending_save: EndingSave | None = None
    concentration: bool = False
    """It lasts only while its source concentrates."""
    zone: Zone | None = None
    """It keeps this area on the map. Its bearer is the caster."""
    from_zone: bool = False
    """It ends when its bearer stands in no zone that gives it."""
    gm_lifts: bool = False
    """The GM or a foe imposed it."""
    public: bool = False
    """The table was told its figures, so they are no secret even on a hidden combatant."""

    @property
    def has_figures(self) -> bool:
        return bool(self.bonuses or self.temp_hp or self.each_round)
