"""Initiative, and the Hit Dice that a short rest spends."""

from bot.core.dice import Roll
from bot.core.effects.conditions import SURPRISED
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.stats import Stats
from bot.core.resolve.d20_tests import D20Test, roll_d20
from bot.core.rules.checks import Modifier, d20_modifier, total
from bot.core.rules.sizes import Size
from bot.core.state.abilities import times_used
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.abilities import uses
from bot.core.systems.hit_points.surprise import Unready
from bot.core.turns.order import Members
from bot.core.turns.rounds import D20Rounds, Entrant

HIT_DICE = "Hit Dice"
"""Their name among the things that a combatant has spent."""
_HIT_DIE = {Size.SMALL: 6, Size.MEDIUM: 8, Size.LARGE: 10, Size.HUGE: 12}


class HitDiceSpent(Event):
    who: Combatant
    rolls: list[Roll]
    left: int


class FifthRounds(D20Rounds):
    """Initiative is a Dexterity check, which a block's slowest member makes for it."""

    def roll(self, fight: Fight, members: Members) -> Entrant:
        slowest = min((fight.stats(who.id) for who in members), key=_initiative)
        terms = (Modifier(_initiative(slowest), "initiative"),)
        test = D20Test(slowest, "check", "initiative", terms, 0, score="dexterity")
        if slowest.who.id in fight.notes(Unready):
            test.disadvantage.append(SURPRISED)
        check = roll_d20(fight, test)
        return Entrant(members, check.roll, total(check.modifiers))


def _initiative(stats: Stats) -> int:
    """The sheet's adjustment is in segments, so a negative one is quicker."""
    adjustment = stats.sheet.initiative
    own = d20_modifier(stats.sheet.dexterity) if adjustment is None else -adjustment
    return own + total(stats.exertion)


def spend_hit_dice(fight: Fight, stats: Stats) -> int:
    """One at a time, for as long as an average roll would not be wasted."""
    who, sheet = stats.who, stats.sheet
    if who.stand_in or who.hp is None:
        return 0
    usual = 4 if sheet.size.above(Size.SMALL) < 0 else _HIT_DIE.get(sheet.size, 20)
    sides, bonus = sheet.hit_die or usual, d20_modifier(sheet.constitution)
    left = max(1, sheet.level) - times_used(who.spent, HIT_DICE)
    healed, rolls = 0, list[Roll]()
    while len(rolls) < left and stats.max_hp - who.hp - healed >= max(1, sides // 2 + bonus):
        rolls.append(fight.dice.roll("healing", f"1d{sides}{bonus:+}".removesuffix("+0"), who.id))
        healed += max(1, rolls[-1].total)
    if rolls:
        uses.use_up(fight, who.id, HIT_DICE, len(rolls))
        fight.emit(HitDiceSpent(who, rolls, left - len(rolls)))
    return healed
