"""The odds of any dice."""

from collections.abc import Sequence
from fractions import Fraction

from bot.core.actions.roll import RollDice
from bot.core.dice import RollRequest, parse_requests
from bot.core.dice.pool import Comparison
from bot.core.errors import Refusal
from bot.core.narrate.notation import in_words, readings
from bot.core.odds.answer import Answer, Chart, answer, bars, exactly, number, percent, span
from bot.core.odds.distributions import Distribution, distribution_of
from bot.core.odds.pools import botch, successes
from bot.core.odds.trial_fight import TrialFight
from bot.core.odds.visible_table import VisibleTable
from bot.core.systems.exalted.actions.pool_roll import RollPool
from bot.core.systems.exalted.words import dice
from bot.core.words import clip, one_line, plural

UNUSUAL = Fraction(1, 11)
"""The share at each end. Few dice divide by 11, so both ends are trimmed alike."""


def roll_odds(known: VisibleTable, action: RollDice, at_least: int | None) -> Answer:
    action.prepare(TrialFight(known))
    if isinstance(action, RollPool):
        if action.difficulty and at_least is not None:
            raise Refusal("Give difficulty or at_least. For a pool they mean the same.")
        needed = action.difficulty or (1 if at_least is None else at_least)
        return pool_odds(action.pool, needed, action.damage)
    return dice_odds(action.expression or "d20", at_least)


def pool_odds(size: int, needed: int, damage: bool) -> Answer:
    spread, noun = successes(size, damage), ("level", "") if damage else ("success", "successes")
    lines = [("Pool", f"{dice(size)}, {number(spread.mean)} on average")]
    if not damage:
        lines.append(("Botch", percent(botch(size))))
    drawn = tuple(bars(spread.ways, mark_from=needed))
    chart = Chart("Levels" if damage else "Successes", drawn, f"{number(needed)} or more")
    headline = f"{exactly(spread.at_least(needed))} for at least {plural(needed, *noun)}"
    return answer(headline, lines, chart)


def dice_odds(text: str, at_least: int | None = None) -> Answer:
    requests = parse_requests(text)
    if len(requests) > 1:
        return _several_odds(requests, at_least)
    (request,) = requests
    spread, target = _spread_and_target(request, at_least)
    name, endless = clip(one_line(text), 80), spread.horizon is not None
    middle = f"median {number(spread.quantile(Fraction(1, 2)))}"
    if endless:
        lines = [("Range", f"{number(spread.low)} and up, {middle}")]
    else:
        lines = [("Range", f"{span(spread.low, spread.high)}, average {number(spread.mean)}")]
    headline = f"{name}: {middle if endless else f'{number(spread.mean)} on average'}"
    if spread.low < spread.high:
        low, high = spread.quantile(UNUSUAL), spread.quantile(1 - UNUSUAL)
        usual = spread.at_least(low) - spread.at_least(high + 1)
        lines.append(("Usually", f"{span(low, high)}, {percent(usual)} of the time"))
    marked, mark_from = "", None
    if target:
        chance = _chance(spread, target)
        headline = f"{exactly(chance)} to roll {in_words(target)}"
        if target.sign == ">=":
            marked, mark_from = in_words(target), target.number
        lines.insert(0, ("Dice", name))
        if request.repeats > 1:
            some, every = 1 - (1 - chance) ** request.repeats, chance**request.repeats
            both = f"at least one {percent(some)}, all of them {percent(every)}"
            lines.insert(1, (f"Of {request.repeats} rolls", both))
    title = "Total of each roll" if request.repeats > 1 else "Total"
    chart = Chart(title, tuple(bars(spread.ways, "", mark_from, endless)), marked)
    return answer(headline, [*lines, *readings(requests)], chart)


def _several_odds(requests: Sequence[RollRequest], at_least: int | None) -> Answer:
    lines = []
    for request in requests:
        spread, target = _spread_and_target(request, at_least, len(requests))
        if spread.horizon is None:
            text = f"{span(spread.low, spread.high)}, average {number(spread.mean)}"
        else:
            text = f"{number(spread.low)} and up, median {number(spread.quantile(Fraction(1, 2)))}"
        if target:
            text += f"; {exactly(_chance(spread, target))} to roll {in_words(target)}"
        lines.append((request.notation, text))
    return answer("Each roll by itself", [*lines, *readings(requests)])


def _spread_and_target(
    request: RollRequest, at_least: int | None, one_of: int = 1
) -> tuple[Distribution, Comparison | None]:
    """`at_least` takes the place of the roll's own target."""
    target = request.target if at_least is None else Comparison(">=", at_least)
    up_to = None
    if target:
        up_to = target.number if target.sign == ">=" else target.number + 1
    return distribution_of(request.expression, up_to, one_of), target


def _chance(spread: Distribution, target: Comparison) -> Fraction:
    if target.sign == ">=":
        return spread.at_least(target.number)
    start = Fraction(1) if target.sign == "<=" else spread.at_least(target.number)
    return start - spread.at_least(target.number + 1)
