"""An ability from the options of `/ability add`."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from bot.core.effects.definitions import Selector, known_name
from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.rules.creature_types import read_creature_types
from bot.core.rules.damage_types import read_damage_type
from bot.core.state.abilities import Ability
from bot.core.state.effects import EffectSpec, read_each_round
from bot.core.words import clip, fold, listed, match

MORE = {
    "missiles": "missiles",
    "hit dice": "hit_dice",
    "most hit dice": "max_level",
    "caster level": "caster_level",
    "save bonus": "save_bonus",
    "speed": "speed",
    "upcast": "upcast",
    "stacking": "stacking",
    "only": "only",
    "largest size": "max_size",
    "stopped by": "stopped_by",
    "second failure": "second_failure",
}
"""The rarer figures, which share the option `more`, by the words that name them there."""
MARKS = {
    "concentration": "concentration",
    "bonus action": "bonus_action",
    "save ends": "save_ends",
    "short rest": "short_rest",
    "save advantage": "save_advantage",
    "lingers": "lingers",
    "turning": "turning",
    "adds up": "adds_up",
    "ends when hurt": "ends_when_hurt",
}
"""Those that are true if they are named in `more`, unless `no` follows."""
RESULTS = ("damage", "healing", "condition", "bonuses", "temp_hp", "each_round", "cures")
"""The options that say what an ability does."""
_EFFECT_OPTIONS = (
    "condition",
    "bonuses",
    "temp_hp",
    "each_round",
    "stacking",
    "adds_up",
    "ends_when_hurt",
)
_FIELDS = {"type": "damage_type", "rounds": "lasts"}
_SELECTORS = {each.replace("_", " "): each for each in get_args(Selector)}


def with_options(ability: Ability, options: Mapping[str, Any]) -> Ability:
    """The ability with the typed figures in place of its own. `none` takes a figure away."""
    typed = dict(options)
    typed |= _read_more(typed.pop("more", ""))
    values = {key: None if fold(str(value)) == "none" else value for key, value in typed.items()}
    of_effect = {key: values.pop(key) for key in _EFFECT_OPTIONS if key in values}
    if damage_type := values.get("type"):
        values["type"] = read_damage_type(damage_type).value
    if only := values.get("only"):
        values["only"] = read_creature_types(only)
    if of_effect:
        values["effect"] = _effect(ability, of_effect)
        if values["effect"] is None:
            values.setdefault("rounds", None)
    if "damage" in values and values["damage"] is None:
        values = {"type": None, "missiles": None} | values
    new = changed(ability, {_FIELDS.get(key, key): value for key, value in values.items()})
    if new.effect and "rounds" in values:
        return new.but(effect=new.effect.but(rounds=None))
    return new


def _read_more(text: str) -> dict[str, str]:
    """`missiles 3; caster level 5`."""
    values = {}
    for piece in filter(None, map(fold, re.split(r";|,(?! ?max)", text))):
        if mark := next((each for each in MARKS if piece.startswith(each)), ""):
            values[MARKS[mark]] = piece.removeprefix(mark).strip(" :") or "yes"
            continue
        words = next((each for each in MORE if piece.startswith(each)), "")
        value = piece.removeprefix(words).strip(" :")
        if not (words and value):
            raise Refusal(
                f"I can't read “{clip(piece, 40)}” in more. "
                f"It takes {listed(MORE, last='or')}, each with its figure, "
                f"and {listed(MARKS, last='or')}."
            )
        values[MORE[words]] = value
    return values


def _effect(ability: Ability, typed: dict[str, Any]) -> EffectSpec | None:
    """Without a condition, the effect is named after the ability."""
    effect = ability.effect or EffectSpec(name=fold(ability.name))
    if "condition" in typed:
        condition = typed.pop("condition")
        if condition is None and not typed:
            return None
        name = condition or ability.name
        effect = changed(effect, {"name": known_name(name) or name})
    if typed.get("bonuses"):
        typed["bonuses"] = _read_bonuses(typed["bonuses"])
    if typed.get("each_round"):
        typed["each_round"] = read_each_round(typed["each_round"])
    return changed(effect, typed)


def _read_bonuses(text: str) -> dict[str, int]:
    """`attack +1, saves +1`, or `+4 AC`."""
    bonuses = {}
    for piece in filter(None, map(fold, re.split(r"[,;]", text.replace("−", "-")))):
        found = re.fullmatch(r"([a-z ]*?)[ :]*([-+]?\d{1,4})(?: to)? ?([a-z ]*)", piece)
        if not found or bool(found[1]) == bool(found[3]):
            raise Refusal(f"I can't read “{clip(piece, 40)}”. Write bonuses like attack +1, AC +2.")
        bonuses[match(found[1] or found[3], _SELECTORS, "bonus")] = int(found[2])
    return bonuses
