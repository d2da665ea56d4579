"""Where conditions differ from data/conditions.toml, and how their bonuses stack."""

from bot.core.effects.definitions import DEFINITIONS, Stacking, conditions_with

CONDITIONS = conditions_with(
    {
        "fatigued": {"bonuses": {"attack": -1, "ac": -1, "exertion": -1, "strength": -1}},
        "exhausted": {"bonuses": {"attack": -3, "ac": -3, "exertion": -3, "strength": -3}},
        "blinded": {"prevents": ["attack"]},
        "invisible": {"bonuses": {"ac": 4}},
        "always invisible": {"bonuses": {"ac": 4}},
        "entangled": {"prevents": ["walk"]},
        "hasted": {"bonuses": {"speed_percent": 100, "attacks_percent": 100}},
        "blessed": {"bonuses": {"attack": 1, "damage": 1, "morale": 1}},
        "blighted": {"bonuses": {"attack": -1, "damage": -1, "morale": -1}},
    }
)


def stacking_group(name: str, stacking: Stacking) -> str:
    """Spells never add to each other. Conditions and circumstances do."""
    is_spell = stacking != "circumstance" and (stacking != "untyped" or name not in DEFINITIONS)
    return "spell" if is_spell else ""
