"""Proficiency, modifiers, saves and DCs."""

from bot.core.effects.definitions import Selector
from bot.core.effects.stacking import stacked
from bot.core.fight.stats import Stats
from bot.core.rules.checks import Modifier, Modifiers, SaveKind, d20_modifier, modifiers
from bot.core.rules.weapons import Weapon
from bot.core.state.abilities import Ability
from bot.core.state.sheet import SCORES
from bot.core.words import fold

SAVES = {SaveKind(score): f"{score}_save" for score in SCORES}
BASE_DC = 8
POTION_DC = 13
_FINESSE = ("dagger", "dart", "rapier", "scimitar", "short sword", "shortsword", "whip")
_THROWN = ("axe", "hammer", "javelin", "spear", "trident", "rock", "boulder")
_NORMAL_RANGES = {"longbow": 150, "bow": 80, "sling": 30, "javelin": 30, "dart": 20, "spear": 20}
"""By a word in the weapon's name. The first that fits counts."""
_SAVE_BONUSES: dict[SaveKind, tuple[Selector, ...]] = {
    SaveKind.STRENGTH: ("exertion",),
    SaveKind.DEXTERITY: ("exertion", "reflex"),
}
_D20_FIELDS = {
    SaveKind.CONSTITUTION: "fortitude",
    SaveKind.DEXTERITY: "reflex",
    SaveKind.WISDOM: "will",
}
"""A sheet that was made for d20 has these in place of the six."""


def proficiency_at(level: int) -> int:
    return min(9, 2 + max(0, level - 1) // 4)


def proficiency(stats: Stats) -> int:
    sheet = stats.sheet
    return proficiency_at(sheet.level) if sheet.proficiency is None else sheet.proficiency


def weapon_modifier(stats: Stats, weapon: Weapon) -> Modifier:
    """Strength in melee and for what is thrown, Dexterity to shoot, or the better with finesse."""
    name = fold(weapon.name)
    strength = Modifier(d20_modifier(stats.sheet.strength), "Strength")
    dexterity = Modifier(d20_modifier(stats.sheet.dexterity), "Dexterity")
    if any(word in name for word in _FINESSE):
        return max(strength, dexterity)
    return strength if weapon.melee or any(word in name for word in _THROWN) else dexterity


def normal_range(weapon: Weapon) -> int:
    """As it was typed, or else the SRD's for a weapon of that name."""
    known = (feet for word, feet in _NORMAL_RANGES.items() if word in fold(weapon.name))
    return weapon.own_short_range or next(known, weapon.short_range)


def finesse(stats: Stats, weapon: Weapon) -> Modifiers:
    counted = d20_modifier(stats.sheet.strength if weapon.melee else stats.sheet.dexterity)
    value, score = weapon_modifier(stats, weapon)
    return modifiers((value - counted, f"by {score}"))


def armor_effects(stats: Stats, melee: bool, touch: bool, unaware: bool) -> Modifiers:
    """Nobody loses their Dexterity bonus. Being caught out gives the attacker advantage."""
    return stacked(stats.effects.values("ac", "melee_ac" if melee else "missile_ac"))


def save_modifiers(stats: Stats, kind: SaveKind) -> Modifiers:
    given = getattr(stats.sheet, SAVES[kind])
    if given is None and kind in _D20_FIELDS:
        given = getattr(stats.sheet, _D20_FIELDS[kind])
    own = stats.given_or_score(given, kind.capitalize(), kind)
    return own + stats.bonuses("saves", *_SAVE_BONUSES.get(kind, ()))


def strength_dc(stats: Stats) -> int:
    return BASE_DC + proficiency(stats) + d20_modifier(stats.sheet.strength)


def ability_dc(user: Stats, ability: Ability) -> int:
    """Spells and turning use the best mental score, and other powers use Constitution."""
    if ability.kind == "potion":
        return POTION_DC
    mental = ability.is_spell or ability.turning
    modifier = user.casting_modifier if mental else d20_modifier(user.sheet.constitution)
    return BASE_DC + proficiency(user) + modifier
