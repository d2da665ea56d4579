"""`/roll` and `/condition` in words."""

from collections.abc import Sequence

from bot.core.actions.combatants.set_condition import ConditionCleared, ConditionSet
from bot.core.actions.roll import DiceRolled
from bot.core.dice import Roll, RollRequest
from bot.core.narrate.conditions import gained, lost
from bot.core.narrate.notation import in_words, readings
from bot.core.narrate.writer import CardWriter, tells
from bot.core.state.combatant import Combatant
from bot.core.state.names import seen
from bot.core.words import plural


@tells(DiceRolled)
def _dice_rolled(card: CardWriter, event: DiceRolled) -> None:
    outcomes, verdicts = [], set()
    for request, rolls in event.results:
        outcome = ", ".join(_outcome(request, roll) for roll in rolls)
        outcomes.append(f"{outcome}: {request.label}" if request.label else outcome)
        for roll in rolls:
            text = f"{roll.text} = {roll.total}"
            if len(roll.by_type) > 1:
                text += f" ({', '.join(f'{amount} {name}' for name, amount in roll.by_type)})"
            if request.target:
                verdicts.add(request.target.holds(roll.total))
                text += f", and the total needs {in_words(request.target)}"
            card.line("", text)
    card.headline = f"{event.roller} rolls {'; '.join(outcomes)}"
    if event.figures:
        card.line("", event.figures)
    for line in readings(request for request, _ in event.results):
        card.line(*line)
    if len(verdicts) == 1:
        card.tone = "good" if True in verdicts else "miss"


def _outcome(request: RollRequest, roll: Roll) -> str:
    """`16`, `3 successes` or `16 (pass)`."""
    text, pools = str(roll.total), request.expression.pools
    if pools and all(pool.success for pool in pools):
        text = plural(roll.total, "success", "successes")
    if request.target:
        text += " (pass)" if request.target.holds(roll.total) else " (fail)"
    return text


@tells(ConditionSet)
def _condition_set(card: CardWriter, event: ConditionSet) -> None:
    _tell_by_hand(card, event.members, event.name, gained(event.name))
    if event.waits_for_turns:
        card.line("", "Rounds pass once the GM has rolled /initiative.")


@tells(ConditionCleared)
def _condition_cleared(card: CardWriter, event: ConditionCleared) -> None:
    _tell_by_hand(card, event.members, event.name, lost(event.name))


def _tell_by_hand(card: CardWriter, members: Sequence[Combatant], name: str, clause: str) -> None:
    card.cite("conditions")
    card.opening(seen(members), clause)
    card.shows_sums = True
    for who in members:
        card.experience(who).forget()
        card.experience(who).conditions.add(name)
