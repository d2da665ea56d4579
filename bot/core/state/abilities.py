"""A spell, breath, potion, power or on-hit rider, as plain data."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from bot.core.dice import parse_amount
from bot.core.effects.conditions import HELPFUL
from bot.core.effects.definitions import known_name
from bot.core.errors import Refusal
from bot.core.fields import described as _
from bot.core.model import Frozen
from bot.core.rules.checks import SaveKind
from bot.core.rules.creature_types import CreatureType, read_creature_types
from bot.core.rules.damage_types import DamageType, read_damage_type
from bot.core.rules.scaling import Scaled, ScaledCount, checked_scaled
from bot.core.rules.sizes import Size
from bot.core.rules.weapons import Amount
from bot.core.state.effects import HEALING, EffectSpec
from bot.core.state.grid import FEET
from bot.core.words import clip, fold, is_visible, one_line

MAX_ABILITIES = 25
OWN_HP = "hp"
"""As an ability's damage: the current hit points of its user."""

AbilityKind = Literal["spell", "breath", "potion", "power"]
Affects = Literal["self", "allies", "foes", "anyone"]
AttackRoll = Literal["melee", "ranged", "touch", "ranged touch"]
OnASave = Literal["half", "nothing"]
AreaShape = Literal["burst", "cone", "line"]


class SpellArea(Frozen):
    shape: AreaShape
    feet: int = Field(ge=5, le=500)
    """A burst's radius, or the length of a cone or a line."""

    def __str__(self) -> str:
        return f"{self.feet} ft {self.shape}"


def _read_area(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    words = re.sub(r"\b(ft|feet|foot)\b|[-.']", " ", re.sub(r"(\d+)", r" \1 ", value.lower()))
    found = re.fullmatch(r"(\d{1,4}) (burst|cone|line)", " ".join(sorted(words.split())))
    if found is None:
        raise Refusal(f"“{clip(value, 40)}” is no area. Write burst 20, cone 15 or line 60.")
    return {"shape": found[2], "feet": int(found[1])}


def _read_type(value: Any) -> Any:
    return read_damage_type(value) if isinstance(value, str) else value


def _checked_name(text: str) -> str:
    if not is_visible(text) or len(one_line(text)) > 40:
        raise Refusal("An ability's name needs from 1 to 40 visible characters.")
    return one_line(text)


def _checked_damage(text: str) -> str:
    return OWN_HP if fold(text) == OWN_HP else checked_scaled(text)


def recharge_roll(text: str) -> int | None:
    """The d6 that a recharge such as `5-6` needs each round. None for a number of rounds."""
    found = re.fullmatch(r"([2-6]) ?[-–] ?6", text)
    return int(found[1]) if found else None


def _checked_recharge(text: str) -> str:
    text = one_line(text).lower().removesuffix(" rounds")
    if recharge_roll(text) is None and parse_amount(text).root.bounds()[0] < 1:
        raise Refusal("A recharge is rounds, as in 3 or 1d4, or a d6 roll, as in 5-6.")
    return text


def _read_names(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return tuple(fold(name) for name in value.split(",") if name.strip())


Names = Annotated[
    tuple[Annotated[str, Field(max_length=60)], ...],
    BeforeValidator(_read_names),
    Field(max_length=10),
]


def _read_creature_types(value: Any) -> Any:
    return read_creature_types(value) if isinstance(value, str) else value


CreatureTypes = Annotated[
    tuple[CreatureType, ...], BeforeValidator(_read_creature_types), Field(max_length=15)
]
EffectName = Annotated[str, Field(min_length=1, max_length=60)]


class Ability(Frozen):
    """With no damage, healing, effect or cure it is only a name, and the GM rules on it."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: Annotated[str, AfterValidator(_checked_name), _("Name")]
    kind: Annotated[AbilityKind, _("Kind", "Only a spell is lost to a wound")] = "spell"
    level: Annotated[int, _("Level", "The spell's level", 0, 20)] = 1
    caster_level: Annotated[int | None, _("Caster level", "Default: its user's", 1, 100)] = None
    speed: Annotated[int | None, _("Speed", "Segments. Default: by kind", 1, 1000)] = None
    bonus_action: Annotated[bool, _("Bonus action", "It leaves its user the turn")] = False
    on_hit: Annotated[Names, _("On a hit with", "Weapons. It is then a rider")] = ()

    affects: Annotated[Affects | None, _("Affects", "Default: by what it does")] = None
    targets: Annotated[ScaledCount | None, _("Targets", "Default: 1, or all in the area")] = None
    hit_dice: Annotated[Scaled | None, _("Hit Dice", "Spent on the weakest first: 2d8")] = None
    max_level: Annotated[int | None, _("Most Hit Dice", "Of any one target", 0, 999)] = None
    max_size: Annotated[Size | None, _("Largest size", "Of any one target")] = None
    only: Annotated[CreatureTypes, _("Only", "The creature types that it affects")] = ()
    stopped_by: Annotated[Names, _("Stopped by", "Effects on a target that keep it off")] = ()
    turning: Annotated[bool, _("Turning", "It works by the base game's rule for turning")] = False
    area: Annotated[SpellArea | None, BeforeValidator(_read_area), _("Area", "burst 20")] = None
    range: Annotated[int | None, _("Range", "Feet. 0 centres a burst on its user", 0, 9999)] = None

    attack: Annotated[AttackRoll | None, _("Attack roll")] = None
    save: Annotated[SaveKind | None, _("Save")] = None
    dc: Annotated[int | None, _("DC", "Default: by level and caster", 1, 100)] = None
    save_bonus: Annotated[int, _("Save bonus", "Added to the target's roll", -20, 20)] = 0
    save_advantage: Annotated[bool, _("Save advantage", "The target has advantage")] = False
    on_a_save: Annotated[OnASave, _("On a save", "Of the damage. The effect is avoided")] = "half"

    damage: Annotated[Annotated[str, AfterValidator(_checked_damage)] | None, _("Damage")] = None
    damage_type: Annotated[DamageType | None, BeforeValidator(_read_type), _("Damage type")] = None
    missiles: Annotated[ScaledCount | None, _("Missiles", "Each rolls the damage")] = None
    healing: Annotated[Scaled | None, _("Healing")] = None
    effect: EffectSpec | None = None
    lasts: Annotated[Scaled | None, _("Lasts", "Rounds, in place of the effect's own")] = None
    save_ends: Annotated[bool, _("Save ends", "The target saves again as each turn ends")] = False
    second_failure: Annotated[
        EffectName | None, _("Second failure", "What the effect becomes if that save fails too")
    ] = None
    lingers: Annotated[bool, _("Lingers", "Its area stays on the map while it lasts")] = False
    concentration: Annotated[bool, _("Concentration", "Harm to its user may end it")] = False
    upcast: Annotated[Amount | None, _("Upcast", "What each higher slot adds: 1d6")] = None
    cures: Annotated[Names, _("Cures", "Conditions that it ends")] = ()

    uses: Annotated[int | None, _("Uses", "Between rests. Default: no limit", 1, 100)] = None
    recharge: Annotated[
        Annotated[str, AfterValidator(_checked_recharge)] | None, _("Recharge", "3, 1d4 or 5-6")
    ] = None
    short_rest: Annotated[bool, _("Short rest", "Fifth. A short rest restores its uses")] = False
    note: Annotated[str, Field(title="Note", max_length=300)] = ""

    @model_validator(mode="after")
    def _check_parts_fit(self) -> Self:
        if self.damage and self.healing:
            raise Refusal("An ability deals damage or heals. Give one of the two.")
        if (self.missiles or self.damage_type) and not self.damage:
            raise Refusal("Missiles and a damage type need damage. Give that too.")
        if self.lasts and not self.effect:
            raise Refusal("Rounds are how long an effect lasts. Name the condition too.")
        if (self.dc or self.save_bonus) and not self.save:
            raise Refusal("A DC or a save bonus needs a save. Say which.")
        if self.save_ends and not (self.save and self.effect):
            raise Refusal("To be ended by a save, an ability needs a save and a condition.")
        if self.second_failure and not self.save_ends:
            raise Refusal("A second failure needs a second save. Add save ends.")
        if self.lingers and not (self.area and self.only_effect):
            raise Refusal("To linger, an ability needs an area, and a condition with no damage.")
        if self.turning and not self.effect:
            raise Refusal("Turning needs a condition for those who are turned, such as turned.")
        if self.on_hit and (self.concentration or self.bonus_action):
            raise Refusal("A rider happens by itself, with no concentration or bonus action.")
        if self.upcast and self.upcast_adds_targets and not self.upcast.isdecimal():
            raise Refusal(
                "A higher slot gives this more targets or missiles. Give a number: upcast 1."
            )
        if self.missiles and (self.area or self.hit_dice or self.targets):
            raise Refusal("Each missile has one target. Leave out the area, Hit Dice and targets.")
        if self.on_hit and (self.area or self.attack or self.missiles or self.targets):
            raise Refusal("A rider affects whoever is hit. It has no area, attack roll or targets.")
        return self

    @property
    def is_spell(self) -> bool:
        return self.kind == "spell" and not self.on_hit

    @property
    def upcast_adds_targets(self) -> bool:
        """Otherwise a higher slot adds to its damage or healing."""
        return bool(self.missiles or not (self.damage or self.healing))

    @property
    def is_touch(self) -> bool:
        """It goes to one target within arm's length."""
        several = self.area or self.targets or self.missiles or self.hit_dice
        return self.range is not None and self.range <= FEET and not several

    @property
    def needs_ruling(self) -> bool:
        return not (self.damage or self.healing or self.effect or self.cures)

    @property
    def only_effect(self) -> EffectSpec | None:
        """Its effect, if it does nothing else."""
        return None if self.damage or self.healing or self.cures else self.effect

    @property
    def halves(self) -> bool:
        """Whether those who save take half its damage."""
        return bool(self.save and self.damage and self.on_a_save == "half")

    @property
    def _only_hinders(self) -> bool:
        """All that it brings is an effect that nobody would want. A potion is drunk even so."""
        effect = self.only_effect
        if effect is None or effect.temp_hp or self.kind == "potion":
            return False
        if effect.each_round:
            return effect.each_round.type != HEALING
        if effect.bonuses:
            return max(effect.bonuses.values()) < 0
        return known_name(effect.name) not in (None, *HELPFUL)

    @property
    def aim(self) -> Affects:
        """Whom it is for. A harmful area catches friends too, unless `affects` says otherwise."""
        if self.affects:
            return self.affects
        if self.damage or self.save or self.attack or self.hit_dice or self._only_hinders:
            return "anyone" if self.area else "foes"
        return "anyone" if self.needs_ruling else "allies"


class Spent(Frozen):
    """How far one of a combatant's abilities is used up."""

    name: str
    uses: int = Field(default=0, ge=0)
    ready_at: int | None = None
    """The segment on which it has recharged."""


def times_used(spent: tuple[Spent, ...], name: str) -> int:
    """Of anything that a rest restores: an ability, the slots of one level, Hit Dice."""
    return sum(each.uses for each in spent if each.name == name)
