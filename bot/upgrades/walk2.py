"""Where format 2 nests each kind of value.

This describes a released format, so it does not change when the models do.
"""

from typing import Any

from bot.upgrades import format3
from bot.upgrades.format3 import Json

_CREATURE = {"sheet": "sheet", "exalted": "exalted_sheet", "behemoth": "behemoth"}
_ENCOUNTER = {"setup": "setup", "grid": "grid", "combatants": "combatant"}
_ROLES = ("who", "target", "targets", "caught", "host", "healer", "others")

NESTED: dict[str, dict[str, str]] = {
    "sheet": {"weapons": "weapon", "traits": "trait", "abilities": "ability"},
    "combatant": {
        **_CREATURE,
        "effects": "effect",
        "turn": "turn",
        "last_plan": "plan",
        "declared": "order",
    },
    "recruit": _CREATURE,
    "saved_sheet": _CREATURE,
    "turn": {"plan": "plan"},
    "plan": {"order": "order"},
    "order": {"options": "options"},
    "options": {
        **dict.fromkeys(_ROLES, "role"),
        "numbers": "numbers",
        "waypoints": "waypoint",
        "recruits": "recruit",
        "ability": "ability",
        "declared": "order",
        "first": "order",
        "snapshot": "export",
        "saved": "saved_encounter",
    },
    "role": {"numbers": "numbers"},
    "waypoint": {"creature": "numbers"},
    "setup": {"rules": "rules"},
    "server": {"rules": "rules"},
    "seats": {"fix": "fix"},
    "fix": {"order": "order"},
    "job": {"order": "order", "card": "card", "pins": "combatant"},
    "log_entry": {"order": "order", "cards": "card", "plans": "preferences"},
    "preferences": {"declared": "order"},
    "saved_encounter": _ENCOUNTER,
    "export": {**_ENCOUNTER, "clock": "clock", "brawl": "brawl_round", "actions": "order"},
}
"""For each kind: its fields that hold other kinds, singly or in a list."""

_MAPS = ("pins", "plans")
"""Fields that hold their values by key."""
_LEFT_OUT = ("sheet", "rules", "clock", "brawl_round")
"""Kinds that were left out whole when all of their fields held their defaults."""


def upgraded(kind: str, value: Any) -> Any:
    """A value and all that it holds. What is not of its kind is left for validation to refuse."""
    if isinstance(value, list):
        return [upgraded(kind, each) for each in value]
    if not isinstance(value, dict):
        return value
    for field, inner in NESTED.get(kind, {}).items():
        if field not in value:
            if inner in _LEFT_OUT and (spelt_out := upgraded(inner, {})):
                value[field] = spelt_out
        elif field in _MAPS:
            value[field] = {key: upgraded(inner, each) for key, each in value[field].items()}
        else:
            value[field] = upgraded(inner, value[field])
    upgrade = format3.UPGRADES.get(kind)
    return upgrade(value) if upgrade else value


def export(value: Json) -> Json:
    result: Json = upgraded("export", value)
    return result
