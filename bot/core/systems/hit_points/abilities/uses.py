"""Uses and recharges."""

from bot.core.dice import Roll
from bot.core.effects import conditions as c
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.state.abilities import Ability, Spent, recharge_roll, times_used
from bot.core.state.combatant import Combatant
from bot.core.state.table import Table
from bot.core.systems.hit_points.abilities import slots
from bot.core.systems.hit_points.abilities.events import SlotSpent, UseSpent
from bot.core.systems.hit_points.abilities.figures import caster_level

_LONGEST_RECHARGE = 30


def _spent(who: Combatant, ability: Ability) -> Spent:
    found = (each for each in who.spent if each.name == ability.name)
    return next(found, None) or Spent(name=ability.name)


def use_up(fight: Fight, who: int, name: str, times: int = 1) -> None:
    body = fight.get(who)
    new = Spent(name=name, uses=times_used(body.spent, name) + times)
    fight.update(who, spent=(*(each for each in body.spent if each.name != name), new))


def uses_left(who: Combatant, ability: Ability) -> int | None:
    """None if there is no limit. For a spell that takes a slot, the slots that would do."""
    if slots.takes_slot(who, ability):
        return sum(slots.slots_that_fit(who, ability).values())
    return None if ability.uses is None else max(0, ability.uses - _spent(who, ability).uses)


def is_limited(who: Combatant, ability: Ability) -> bool:
    return bool(ability.uses or ability.recharge or slots.takes_slot(who, ability))


def unavailable(table: Table, user: Stats, ability: Ability, slot: int | None = None) -> str:
    """Why it cannot be used now, in words that follow its name. Empty if it can."""
    if slots.takes_slot(user.who, ability):
        if slot and slot < ability.level:
            return f"needs a slot of level {ability.level} or higher"
        if (
            slot
            and slot <= len(user.sheet.slots)
            and slot not in slots.slots_that_fit(user.who, ability)
        ):
            return f"needs a slot of level {ability.level}"
        if not slots.slot_for(user.who, ability, slot):
            return f"has no level {slot} slot left" if slot else "has no slot left"
        if user.who.effect(c.SLOT_SPENT):
            return "needs a slot, and one has been spent this turn"
    elif slot:
        return "spends no slot. Leave that out"
    if ability.bonus_action and user.who.effect(c.BONUS_SPENT):
        return "is a bonus action, and this turn's has been taken"
    if uses_left(user.who, ability) == 0:
        return "has no uses left"
    ready_at = _spent(user.who, ability).ready_at
    if ready_at and ready_at > table.clock.now and table.has_turn_order:
        return "is still recharging"
    if ability.is_spell and (cause := user.prevented("cast")):
        return f"cannot be cast while {cause}"
    if not caster_level(user, ability):
        return "is a spell, and this behemoth has no casting. The GM can edit the behemoth"
    return ""


def spend(fight: Fight, who: int, ability: Ability, slot: int | None = None) -> None:
    if level := slots.slot_for(fight.get(who), ability, slot):
        use_up(fight, who, slots.slot_name(level))
        fight.emit(
            SlotSpent(fight.get(who), ability, level, slots.slots_left(fight.get(who))[level])
        )
    breath = ability.kind == "breath" and not ability.on_hit and fight.table.has_turn_order
    if ability.uses is None and ability.recharge is None and not breath:
        return
    rolls: list[Roll] = []
    rounds = 1 if breath else 0
    if ability.recharge and fight.table.has_turn_order:
        if needs := recharge_roll(ability.recharge):
            # One d6 for each round to come, rolled now so that nothing is rolled between turns.
            while len(rolls) < _LONGEST_RECHARGE and not (rolls and rolls[-1].total >= needs):
                rolls.append(fight.dice.roll("recharge", "d6", who))
            rounds = len(rolls)
        else:
            rolls.append(fight.dice.roll("recharge", ability.recharge, who))
            rounds = rolls[0].total
    body = fight.get(who)
    old = _spent(body, ability)
    new = old.but(
        uses=old.uses + 1 if ability.uses else 0,
        ready_at=fight.after_rounds(rounds) if rounds else None,
    )
    fight.update(who, spent=(*(each for each in body.spent if each is not old), new))
    fight.emit(UseSpent(body, ability, uses_left(fight.get(who), ability), rolls, rounds))


def restore_uses(fight: Fight, who: int, long: bool) -> None:
    """After a rest. Potions never come back."""
    body = fight.get(who)
    abilities = body.sheet.abilities
    if long:
        potions = {each.name for each in abilities if each.kind == "potion"}
        kept = (each for each in body.spent if each.name in potions)
    else:
        back = {each.name for each in abilities if each.short_rest or not each.uses}
        kept = (each for each in body.spent if each.name not in back)
    fight.update(who, spent=tuple(kept))
