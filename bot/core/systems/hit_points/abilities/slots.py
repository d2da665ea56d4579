"""Spell slots, which any sheet may have, on any base."""

import re
from typing import Any

from bot.core.base_game import game_of
from bot.core.fight.stats import Stats
from bot.core.state.abilities import Ability, times_used
from bot.core.state.combatant import Combatant
from bot.core.state.sheet import Sheet
from bot.core.systems.hit_points.abilities import figures


def slot_name(level: int) -> str:
    """Their name among the things that a combatant has spent."""
    return f"level {level} slots"


def takes_slot(who: Combatant, ability: Ability) -> bool:
    own_limit = ability.uses or ability.recharge
    return bool(who.sheet.slots and ability.is_spell and ability.level and not own_limit)


def running_out(sheet: Sheet, ability: Ability, uses: int = 1) -> Ability:
    """A new spell that has no limit gets `uses`, unless the sheet has a slot of its level."""
    if not (ability.is_spell and ability.level) or ability.uses or ability.recharge:
        return ability
    return ability if any(sheet.slots[ability.level - 1 :]) else ability.but(uses=uses)


def slots_left(who: Combatant) -> dict[int, int]:
    """By level."""
    return {
        level: max(0, count - times_used(who.spent, slot_name(level)))
        for level, count in enumerate(who.sheet.slots, 1)
    }


def slots_that_fit(who: Combatant, ability: Ability) -> dict[int, int]:
    """Those left that it could spend, by level."""
    from_class = who.sheet.from_class
    higher = from_class is None or game_of(from_class.base).higher_slots
    return {
        level: left
        for level, left in slots_left(who).items()
        if level == ability.level or (higher and level > ability.level)
    }


def slot_for(who: Combatant, ability: Ability, wanted: int | None = None) -> int | None:
    """The level of the slot that it would spend: the one wanted, or the lowest that will do."""
    if not takes_slot(who, ability):
        return None
    fitting = (level for level, left in slots_that_fit(who, ability).items() if left)
    return next((level for level in fitting if wanted in (None, level)), None)


def from_slot(user: Stats, ability: Ability, wanted: int | None) -> Ability:
    """With what a slot above its own level adds."""
    levels = (slot_for(user.who, ability, wanted) or ability.level) - ability.level
    if not (levels and ability.upcast):
        return ability
    # What grows with its user's level is worked out first.
    growing = ("damage", "healing", "missiles", "targets")
    texts = {name: text for name in growing if (text := getattr(ability, name))}
    plain: dict[str, Any] = {
        name: figures.scaled(user, ability, text) for name, text in texts.items()
    }
    return upcast(ability.but(**plain), levels)


def upcast(ability: Ability, levels: int) -> Ability:
    """As cast so many levels above its own."""
    more = ability.upcast
    if not more:
        return ability
    for _ in range(levels):
        if ability.missiles:
            ability = ability.but(missiles=_plus(ability.missiles, more))
        elif ability.damage:
            ability = ability.but(damage=_plus(ability.damage, more))
        elif ability.healing:
            ability = ability.but(healing=_plus(ability.healing, more))
        elif ability.targets or not (ability.area or ability.hit_dice):
            ability = ability.but(targets=_plus(ability.targets or "1", more))
    return ability


def _plus(amount: str, more: str) -> str:
    """`8d6` and `1d6` are `9d6`."""
    if amount.isdecimal() and more.isdecimal():
        return str(int(amount) + int(more))
    added = re.fullmatch(r"(\d+)(d\d+)", more)
    own = re.fullmatch(rf"(\d+){added[2]}( ?[-+].*)?", amount) if added else None
    if added and own:
        return f"{int(own[1]) + int(added[1])}{added[2]}{own[2] or ''}"
    return f"{more}+{amount}"
