"""Where conditions differ from data/conditions.toml. Most give advantage in place of a number."""

from typing import Any

from bot.core.effects.definitions import conditions_with

Row = dict[str, Any]

KINDS_OF_UNCONSCIOUS = frozenset(("asleep", "unconscious", "down", "dying", "stabilised"))
CRITICAL_FROM_NEAR = KINDS_OF_UNCONSCIOUS | {"paralysed", "held"}
"""A hit on someone with one of these, from within 5 ft, is a critical."""

_NO_DODGING: Row = {"replaces": ["dodging"]}
_OPEN_TO_ATTACK: Row = _NO_DODGING | {
    "advantage": ["attacks on it"],
    "fails": ["its Strength saves", "its Dexterity saves"],
}
_HELPLESS: Row = _OPEN_TO_ATTACK | {"note": "a hit on it from 5 ft is a critical"}
_UNCONSCIOUS: Row = _HELPLESS | {"disadvantage": ["attacks on it from afar"]}  # It lies prone.
_HAMPERED: Row = {"bonuses": {}, "replaces": [], "disadvantage": ["its attacks", "its checks"]}
_RESTRAINED: Row = _NO_DODGING | {
    "bonuses": {},
    "prevents": ["walk"],
    "advantage": ["attacks on it"],
    "disadvantage": ["its attacks", "its Dexterity saves"],
}
_INVISIBLE: Row = {
    "advantage": ["its attacks", "its initiative"],
    "disadvantage": ["attacks on it"],
}
_EITHER_WAY = ["its attacks", "attacks on it"]
"""Where neither of two can see the other, each has a cause of both."""

_OWN: dict[str, Row] = {
    "exhausted": {
        "bonuses": {"attack": -2, "saves": -2, "checks": -2, "speed": -5},
        "prevents": [],
        "levels": 6,
        "note": "each new level adds as much again, the sixth kills, and a long rest ends one",
    },
    "prone": {
        "bonuses": {},
        "advantage": ["attacks on it from 5 ft"],
        "disadvantage": ["its attacks", "attacks on it from afar"],
    },
    "incapacitated": _NO_DODGING | {"disadvantage": ["its initiative"]},
    "stunned": _OPEN_TO_ATTACK | {"bonuses": {}, "prevents": ["act"]},
    "paralysed": _HELPLESS,
    "held": _HELPLESS,
    "asleep": _UNCONSCIOUS,
    "unconscious": _UNCONSCIOUS,
    "down": _UNCONSCIOUS,
    "dying": _UNCONSCIOUS,
    "stabilised": _UNCONSCIOUS,
    "helpless": _OPEN_TO_ATTACK,
    "bound": _OPEN_TO_ATTACK,
    "petrified": _OPEN_TO_ATTACK,
    "blinded": {"advantage": ["attacks on it"], "disadvantage": ["its attacks"]},
    "in darkness": {"bonuses": {}, "advantage": _EITHER_WAY, "disadvantage": _EITHER_WAY},
    "invisible": _INVISIBLE,
    "always invisible": _INVISIBLE,
    "frightened": _HAMPERED | {"note": "goes no nearer to what it fears"},
    "poisoned": _HAMPERED,
    "cowering": {"prevents": ["act"]},
    "entangled": _RESTRAINED,
    "restrained": _RESTRAINED,
    "grappled": _NO_DODGING
    | {"prevents": ["walk"], "note": "disadvantage to attack any but the grappler"},
    "slowed": {"bonuses": {"ac": -2, "reflex": -2}},
    "hasted": {
        "bonuses": {"ac": 2, "speed_percent": 100, "extra_attacks": 1},
        "advantage": ["its Dexterity saves"],
    },
    "blessed": {"note": "+1d4 to attacks and saves"},
    "blighted": {"note": "−1d4 to attacks and saves"},
}
CONDITIONS = conditions_with(_OWN)
