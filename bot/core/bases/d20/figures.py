"""Modifiers, armour class and saves."""

from bot.core.effects.stacking import stacked
from bot.core.fight.stats import Stats
from bot.core.resolve.attack_rolls import AttackTest
from bot.core.rules.checks import Modifier, Modifiers, SaveKind, d20_modifier, modifiers
from bot.core.rules.weapons import Weapon
from bot.core.state.abilities import Ability

HELPLESS_IN_MELEE = -4


def damage_bonus(stats: Stats, weapon: Weapon) -> Modifier:
    bonus = d20_modifier(stats.sheet.strength) if weapon.melee else 0
    return Modifier(bonus * 3 // 2 if weapon.two_handed and bonus > 0 else bonus, "Strength")


def armor_effects(stats: Stats, melee: bool, touch: bool, unaware: bool) -> Modifiers:
    """A bonus of the same type as what is worn counts only by as much as it is better."""
    flat_footed = unaware or stats.prevented("dexterity")
    worn = {
        "armor": max(stats.armor, stats.sheet.bracers),
        "shield": stats.shield,
        "natural armor": 0,
    }
    values = []
    for each, value in stats.effects.values("ac", "melee_ac" if melee else "missile_ac"):
        if value > 0 and each.stacking in worn:
            values.append((each, 0 if touch else max(0, value - worn[each.stacking])))
        elif not (value > 0 and each.stacking == "dodge" and flat_footed):
            values.append((each, value))
    if helpless := stats.prevented("defend"):
        in_melee = modifiers((HELPLESS_IN_MELEE if melee else 0, helpless))
        return stacked(values) + _dexterity_0(stats) + in_melee
    return stacked(values) + stats.without_dexterity if flat_footed else stacked(values)


def _dexterity_0(stats: Stats) -> Modifiers:
    return modifiers((d20_modifier(0) - d20_modifier(stats.sheet.dexterity), "Dexterity 0"))


def reflex(stats: Stats) -> Modifiers:
    own = stats.given_or_score(stats.sheet.reflex, "Reflex", "dexterity")
    return own + stats.bonuses("exertion", "saves", "reflex")


def save_modifiers(stats: Stats, kind: SaveKind) -> Modifiers:
    sheet = stats.sheet
    if kind is SaveKind.REFLEX:
        return reflex(stats) + _dexterity_0(stats) if stats.prevented("defend") else reflex(stats)
    if kind is SaveKind.WILL:
        own = stats.given_or_score(sheet.will, "Will", "wisdom")
    else:
        own = stats.given_or_score(sheet.fortitude, "Fortitude", "constitution")
    return own + stats.bonuses("saves")


def strength_dc(stats: Stats) -> int:
    return 10 + stats.sheet.level // 2 + d20_modifier(stats.sheet.strength)


def ability_dc(user: Stats, ability: Ability) -> int:
    """A spell's comes from the best mental score, and any other's from Constitution."""
    sheet = user.sheet
    if ability.is_spell:
        return 10 + ability.level + user.casting_modifier
    if ability.kind == "potion":
        return 10 + ability.level + ability.level // 2
    return 10 + sheet.level // 2 + d20_modifier(sheet.constitution)


def long_range(test: AttackTest, feet: int) -> None:
    """−2 for each range increment after the first."""
    increments = (feet - 1) // test.blow.weapon.short_range
    test.modifiers += modifiers((-2 * increments, "range"))
