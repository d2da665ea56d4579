"""Spell slots, which any sheet may have, on any base."""

import re

from bot.core.fight.stats import Stats
from bot.core.state.abilities import Ability, times_used
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.abilities import figures


def slot_name(level: int) -> str:
    """Their name among the things that a combatant has spent."""
    return f"level {level} slots"


def takes_slot(who: Combatant, ability: Ability) -> bool:
    own_limit = ability.uses or ability.recharge
    return bool(who.sheet.slots and ability.is_spell and ability.level and not own_limit)


def slots_left(who: Combatant) -> dict[int, int]:
    """By level."""
    return {
        level: max(0, count - times_used(who.spent, slot_name(level)))
        for level, count in enumerate(who.sheet.slots, 1)
    }


def slot_for(who: Combatant, ability: Ability, wanted: int | None = None) -> int | None:
    """The level of the slot that it would spend: the one wanted, or the lowest that will do."""
    if not takes_slot(who, ability):
        return None
    fitting = (n for n, left in slots_left(who).items() if left and n >= ability.level)
    return next((level for level in fitting if wanted in (None, level)), None)


def from_slot(user: Stats, ability: Ability, wanted: int | None) -> Ability:
    """With what a slot above its own level adds."""
    levels = (slot_for(user.who, ability, wanted) or ability.level) - ability.level
    if not (levels and ability.upcast):
        return ability
    if ability.upcast_adds_targets:
        count = str((figures.most_targets(user, ability) or 1) + levels * int(ability.upcast))
        if ability.missiles:
            return ability.but(missiles=count)
        return ability.but(targets=count) if figures.most_targets(user, ability) else ability
    amount = figures.amount(user, ability)
    for _ in range(levels):
        amount = _plus(amount, ability.upcast)
    return ability.but(damage=amount) if ability.damage else ability.but(healing=amount)


def _plus(amount: str, more: str) -> str:
    """`8d6` and `1d6` are `9d6`."""
    added = re.fullmatch(r"(\d+)(d\d+)", more)
    own = re.fullmatch(rf"(\d+){added[2]}([-+].*)?", amount) if added else None
    if added and own:
        return f"{int(own[1]) + int(added[1])}{added[2]}{own[2] or ''}"
    return f"{amount}+{more}"
