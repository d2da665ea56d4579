"""Modifiers, armour class and saves."""

from bisect import bisect_right

from bot.core.effects.stacking import stacked
from bot.core.fight.stats import Stats
from bot.core.rules.checks import Modifier, Modifiers, SaveKind, d20_modifier
from bot.core.rules.weapons import Weapon

SAVES = {
    SaveKind.DEATH: "death_save",
    SaveKind.WANDS: "wands_save",
    SaveKind.PARALYSIS: "save",
    SaveKind.BREATH: "breath",
    SaveKind.SPELLS: "spells_save",
}
_BY_LEVEL = {
    SaveKind.DEATH: (12, 10, 8, 6, 4),
    SaveKind.WANDS: (13, 11, 9, 7, 5),
    SaveKind.PARALYSIS: (14, 12, 10, 8, 6),
    SaveKind.BREATH: (15, 13, 10, 8, 5),
    SaveKind.SPELLS: (16, 14, 12, 10, 8),
}
"""A fighter's or a monster's saves, which improve every third level."""


def modifier(score: int) -> int:
    return d20_modifier(score) if score > 18 else bisect_right((4, 6, 9, 13, 16, 18), score) - 3


def damage_bonus(stats: Stats, weapon: Weapon) -> Modifier:
    return Modifier(modifier(stats.sheet.strength) if weapon.melee else 0, "Strength")


def armor_effects(stats: Stats, melee: bool, touch: bool, unaware: bool) -> Modifiers:
    effects = stacked(stats.effects.values("ac", "melee_ac" if melee else "missile_ac"))
    flat_footed = unaware or stats.prevented("dexterity")
    return effects + stats.without_dexterity if flat_footed else effects


def save_needs(stats: Stats, kind: SaveKind) -> int:
    sheet = stats.sheet
    # A blank save against breath is the one against paralysis, as stored sheets expect.
    by_level = _BY_LEVEL[SaveKind.PARALYSIS if kind is SaveKind.BREATH else kind]
    given: int | None = getattr(sheet, SAVES[kind])
    return given or sheet.save or by_level[min(4, max(0, sheet.level - 1) // 3)]


def reflex(stats: Stats) -> Modifiers:
    own = stats.given_or_score(stats.sheet.reflex, "Reflex", "dexterity")
    return own + stats.bonuses("exertion", "saves", "reflex")
