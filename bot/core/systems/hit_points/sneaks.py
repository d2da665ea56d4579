"""A backstab or a sneak attack at a foe who is not plainly unaware needs the GM's word."""

from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.hooks import Event
from bot.core.fight.reruns import opening_stats
from bot.core.narrate.writer import CardWriter, Wording, asks, tells
from bot.core.resolve.blows import Blow
from bot.core.resolve.helpless_and_unseen import is_unaware
from bot.core.state.combatant import Combatant

YES, NO = "yes", "no"


class IsOffGuard(questions.Prompt):
    attacker: Combatant
    target: Combatant


class WasOnGuard(Event):
    target: Combatant


def as_allowed(fight: Fight, blow: Blow) -> Blow:
    """A plain blow, if the GM says that its target is on guard."""
    if not blow.sneak or fight.user.is_gm or not fight.table.is_encounter:
        return blow
    attacker = opening_stats(fight, blow.attacker)
    foes = [opening_stats(fight, who) for who in blow.targets[0]]
    target = min(foes, key=lambda foe: foe.target_rank)
    if is_unaware(attacker, target):
        return blow
    prompt, key = IsOffGuard(attacker.who, target.who), f"off guard {blow.attacker} {target.who.id}"
    if questions.ask(fight, questions.Ask(key, "choice", None, prompt, (YES, NO)))[0] == (YES,):
        return blow
    fight.emit(WasOnGuard(target.who))
    return blow._replace(sneak=False)


@asks(IsOffGuard)
def _is_off_guard(prompt: IsOffGuard) -> Wording:
    text = f"Does {prompt.attacker.name} catch {prompt.target.name} unaware?"
    return Wording(text, {YES: "Unaware", NO: "On guard"})


@tells(WasOnGuard)
def _was_on_guard(card: CardWriter, event: WasOnGuard) -> None:
    card.cite("sneak-attacks")
    card.say(f"The GM rules that {event.target.name} is on guard.")
