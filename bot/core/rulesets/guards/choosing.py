"""Who is asked for a pick, and how the bot picks for those who are not."""

from collections import Counter
from collections.abc import Iterable

from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.resolve.blows import Blow, Guardable
from bot.core.rulesets.guards import arithmetic
from bot.core.rulesets.guards.switches import RISKY_FEINTS
from bot.core.state.combatant import Combatant, PickHabit
from bot.core.state.picks import Habit, Line, Pick, Shown, read_picks

CLEVER_INTELLIGENCE = 12
REVEALS_TO_ADAPT = 2


def is_guardable(blow: Blow) -> bool:
    return blow.guarded and blow.weapon.melee and blow.given is None


def can_be_guarded(fight: Fight, blow: Blow, target: Stats) -> bool:
    ordinary = is_guardable(blow) and target.can_act
    return ordinary and target.ask(Guardable(fight.get(blow.attacker), target.who)).allowed


def picks_lines(stats: Stats) -> bool:
    """Everyone does but units, and the GM's non-warriors of one Hit Die or less."""
    who, sheet = stats.who, stats.sheet
    return not who.unit and (who.in_party or who.stand_in or sheet.warrior or sheet.level > 1)


def is_worth_reading(foe: Stats, standing: PickHabit, formal: bool = False) -> bool:
    """A plan is secret, so having one changes nothing here."""
    return picks_lines(foe) or (not foe.who.unit and (formal or standing == "ask"))


def is_asked(stats: Stats, standing: PickHabit, has_reader: bool, formal: bool = False) -> bool:
    """Against a die no line is better than another, so then only those who want to are asked."""
    if standing == "ask":
        return not stats.who.unit
    return standing is None and has_reader and is_worth_reading(stats, standing, formal)


def offers_feint(foes: Iterable[Stats]) -> bool:
    """That a hidden foe is mindless is one of its secrets."""
    return any(foe.who.hidden or arithmetic.bluff_defense(foe) is not None for foe in foes)


def is_clever(stats: Stats) -> bool:
    sheet = stats.sheet
    trained = sheet.warrior or sheet.deception is not None
    return not sheet.mindless and (trained or sheet.intelligence >= CLEVER_INTELLIGENCE)


def bots_strike(fight: Fight, attacker: Stats, foe: Combatant) -> Pick:
    who, feint = attacker.who, attacker.who.standing.feint
    if feint is None:
        cunning = who.orders == "auto" and picks_lines(attacker) and is_clever(attacker)
        feint = (who.player is not None or cunning) and not fight.rules[RISKY_FEINTS]
    favourite = None
    if _has_habit(attacker, who.standing.strikes, foe):
        favourite = _habit(fight, who.id).strike
        if guarded := _lines_read(attacker, _shown_by(fight, foe).guards):
            favourite = min((favourite, *Line), key=guarded.__getitem__)
    return arithmetic.random_pick(fight.dice.of(who.id), feint and not who.stand_in, favourite)


def bots_guard(fight: Fight, defender: Stats, foe: Combatant) -> Pick:
    who, favourite = defender.who, None
    if _has_habit(defender, who.standing.guards, foe):
        favourite = _habit(fight, who.id).guard
        if struck := _lines_read(defender, _shown_by(fight, foe).strikes):
            favourite = max((favourite, *Line), key=struck.__getitem__)
    return arithmetic.random_pick(fight.dice.of(who.id), favourite=favourite)


def _has_habit(stats: Stats, standing: PickHabit, foe: Combatant) -> bool:
    """Only against someone who could read it. Against dice it would change no odds."""
    plays_itself = stats.who.orders == "auto" and standing != "random" and picks_lines(stats)
    return plays_itself and foe.orders != "auto" and not foe.unit


def _habit(fight: Fight, who: int) -> Habit:
    """It is rolled when first needed, and kept."""
    standing = fight.get(who).standing
    if standing.habit:
        return standing.habit
    hand = fight.dice.of(who)
    habit = Habit(arithmetic.random_pick(hand).line, arithmetic.random_pick(hand).line)
    fight.update(who, standing=standing.but(habit=habit))
    return habit


def _shown_by(fight: Fight, foe: Combatant) -> Shown:
    return fight.table.reveals.by.get(foe.id, Shown())


def _lines_read(reader: Stats, shown: tuple[str, ...]) -> Counter[Line]:
    """How often each line was revealed. Empty unless the reader is clever and has seen enough."""
    if len(shown) < REVEALS_TO_ADAPT or not is_clever(reader):
        return Counter()
    return Counter(pick.line for pick in read_picks(" ".join(shown)))
