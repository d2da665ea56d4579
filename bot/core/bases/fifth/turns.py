"""Initiative in ordinary rounds."""

from bot.core.effects.conditions import SURPRISED
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.resolve.d20_tests import D20Test, roll_d20
from bot.core.rules.checks import Modifier, total
from bot.core.systems.hit_points.surprise import Unready
from bot.core.turns.order import Members
from bot.core.turns.rounds import D20Rounds, Entrant, initiative_bonus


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
    return initiative_bonus(stats) + total(stats.exertion)
