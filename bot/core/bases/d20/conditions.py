"""Where conditions differ from data/conditions.toml, and how their bonuses stack."""

from bot.core.effects.definitions import Stacking, conditions_with

_UNSEEN = {"bonuses": {"attack": 2}, "prevents": ["be seen"]}
CONDITIONS = conditions_with(
    {
        "fatigued": {
            "bonuses": {"attack": -1, "ac": -1, "exertion": -1, "strength": -2, "melee_damage": -1}
        },
        "exhausted": {
            "bonuses": {"attack": -3, "ac": -3, "exertion": -3, "strength": -6, "melee_damage": -3}
        },
        "blinded": {"bonuses": {"ac": -2}, "prevents": ["see", "dexterity", "full speed"]},
        "prone": {"note": "cannot shoot a bow, which the GM must enforce"},
        "stunned": {"note": "drops what it holds, for which the GM sets disarmed"},
        "in darkness": {"bonuses": {}, "concealment": 20},
        "invisible": _UNSEEN | {"spells_end_it": False},
        "always invisible": _UNSEEN,
        "entangled": {
            "bonuses": {"attack": -2, "ac": -2, "reflex": -2},
            "prevents": ["run", "full speed"],
        },
        "slowed": {"bonuses": {"attack": -1, "ac": -1, "reflex": -1}},
        "hasted": {
            "bonuses": {"attack": 1, "ac": 1, "reflex": 1}
            | {"speed": 30, "speed_percent": 100, "extra_attacks": 1}
        },
        "blessed": {"bonuses": {"attack": 1}},
        "blighted": {"bonuses": {"attack": -1}},
    }
)


def stacking_group(name: str, stacking: Stacking) -> str:
    """Bonuses of one type do not add, but for these three."""
    return "" if stacking in ("untyped", "circumstance", "dodge") else stacking
