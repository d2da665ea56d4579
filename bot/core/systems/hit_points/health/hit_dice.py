"""The Hit Dice that a short rest spends. The wound rules take their rests from fifth edition."""

from bot.core.dice import Roll
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.stats import Stats
from bot.core.narrate.writer import CardWriter, secret, tells
from bot.core.rules.sizes import Size
from bot.core.state.abilities import times_used
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.abilities import uses
from bot.core.words import plural, with_bonus

HIT_DICE = "Hit Dice"
"""Their name among the things that a combatant has spent."""
_HIT_DIE = {Size.SMALL: 6, Size.MEDIUM: 8, Size.LARGE: 10, Size.HUGE: 12}


class HitDiceSpent(Event):
    who: Combatant
    rolls: list[Roll]
    left: int


def spend_hit_dice(fight: Fight, stats: Stats) -> int:
    """One at a time, for as long as an average roll would not be wasted."""
    who, sheet = stats.who, stats.sheet
    if who.stand_in or who.hp is None:
        return 0
    usual = 4 if sheet.size.above(Size.SMALL) < 0 else _HIT_DIE.get(sheet.size, 20)
    sides, bonus = sheet.hit_die or usual, stats.modifier(sheet.constitution)
    left = max(1, sheet.level) - times_used(who.spent, HIT_DICE)
    healed, rolls = 0, list[Roll]()
    while len(rolls) < left and stats.max_hp - who.hp - healed >= max(1, sides // 2 + bonus):
        rolls.append(fight.dice.roll("healing", with_bonus(f"1d{sides}", bonus), who.id))
        healed += max(1, rolls[-1].total)
    if rolls:
        uses.use_up(fight, who.id, HIT_DICE, len(rolls))
        fight.emit(HitDiceSpent(who, rolls, left - len(rolls)))
    return healed


@tells(HitDiceSpent)
def _hit_dice_spent(card: CardWriter, event: HitDiceSpent) -> None:
    card.cite("healing")
    card.say(f"{event.who.name} spends {plural(len(event.rolls), 'Hit Die', 'Hit Dice')}.")
    dice = ", ".join(roll.text for roll in event.rolls)
    card.detail("Hit Dice", secret(event.who, f"{event.who.name}: {dice}, with {event.left} left"))
