"""What a strike, a guard and a feint come to."""

from collections.abc import Sequence

from bot.core.dice import Hand
from bot.core.fight.stats import Stats, remembered
from bot.core.rules.checks import Check, Modifiers, modifiers, total
from bot.core.rules.routines import MAX_ATTACKS
from bot.core.state.picks import Line, Pick
from bot.core.state.sheet import most_attacks

_LINES = tuple(Line)


def random_pick(hand: Hand, feint: bool = False, favourite: Line | None = None) -> Pick:
    """A favourite line comes up five times in eight, and each of the others once."""
    if favourite:
        line = (*_LINES, *[favourite] * 4)[hand.roll("habit", "1d8").total - 1]
    else:
        line = _LINES[hand.roll("line", "1d4").total - 1]
    if not feint:
        return Pick(line)
    others = [each for each in _LINES if each is not line]
    return Pick(line, others[hand.roll("false", "1d3").total - 1])


@remembered
def guards_held(stats: Stats) -> int:
    """One for each attack, with those that haste adds or slowness takes, and at least two."""
    attacks = most_attacks(stats.sheet)
    return max(2, attacks + min(total(stats.extra_attacks(attacks)), MAX_ATTACKS))


@remembered
def deception(stats: Stats) -> Modifiers:
    sheet = stats.sheet
    bonus = sheet.deception
    if bonus is None and not stats.who.stand_in:
        bonus = stats.modifier(max(sheet.charisma, sheet.intelligence, sheet.dexterity))
        bonus += sheet.level
    return modifiers((bonus or 0, "Deception")) + stats.bonuses("checks")


@remembered
def bluff_defense(stats: Stats) -> int | None:
    """None if it cannot be feinted, or if nobody has said what it is."""
    sheet = stats.sheet
    if sheet.mindless:
        return None
    if sheet.bluff_defense is not None or stats.who.stand_in:
        return sheet.bluff_defense
    return max(sheet.wisdom, sheet.intelligence) + sheet.level


def is_stopped(strike: Pick, guards: Sequence[Line], feint: Check | None) -> bool:
    """A feint that works draws the guard to the false line, so nothing meets the true one."""
    return not (feint and feint.passed) and strike.line in guards
