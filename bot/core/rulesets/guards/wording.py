"""Strikes, guards and feints in words."""

from bot.core.narrate import rolls
from bot.core.narrate.writer import CardWriter, Wording, asks, tells
from bot.core.rulesets.guards import events as e
from bot.core.state.combatant import Combatant, PickHabit
from bot.core.state.names import group_name
from bot.core.words import listed


@asks(e.WhereToStrike)
def _where_to_strike(prompt: e.WhereToStrike) -> Wording:
    text = f"striking at {listed(dict.fromkeys(foe.name for foe in prompt.foes), 4)}"
    if not prompt.feints:
        why = "a duel needs bluff_defense for one" if prompt.foes[0].stand_in else "mindless"
        text += f" (no feint: {why})"
    return Wording(text, notes=_so_far("guarded", [(foe, s.guards) for foe, s in prompt.seen]))


@asks(e.WhereToGuard)
def _where_to_guard(prompt: e.WhereToGuard) -> Wording:
    text = f"guarding against {listed(dict.fromkeys(foe.name for foe in prompt.foes), 3)}"
    return Wording(text, notes=_so_far("struck", [(foe, s.strikes) for foe, s in prompt.seen]))


def _so_far(did: str, seen: list[tuple[Combatant, tuple[str, ...]]]) -> tuple[tuple[str, str], ...]:
    return tuple((f"{foe.name} has {did}", " → ".join(picks)) for foe, picks in seen[:3] if picks)


def _habit(habit: PickHabit, own: bool) -> str:
    if isinstance(habit, tuple):
        return listed(map(str, habit), last="then")
    usual = "asked with each turn" if own else "the player's secret"
    return {"random": "at random", "ask": "asked each time", None: usual}[habit]


@tells(e.PlanSet)
def _plan_set(card: CardWriter, event: e.PlanSet) -> None:
    plan = event.shown
    card.cite("guards")
    card.headline = f"{group_name(event.members)}: standing plan"
    card.line("Guards", _habit(plan.guards, event.own))
    card.line("Strikes", _habit(plan.strikes, event.own))
    if plan.feint is not None:
        card.line("Feints", "with random strikes" if plan.feint else "never")
    card.line("", f"{event.held} guards are used, in order, between one action and the next.")
    if plan.give_ground:
        card.line("Gives ground", f"up to {plan.give_ground} squares a hit")


@tells(e.Unguarded)
def _unguarded(card: CardWriter, event: e.Unguarded) -> None:
    card.detail("Unguarded", f"{event.who.name} has no guards left")
    if card.by_person:
        card.say(f"{event.who.name} has no guards left.")


@tells(e.Revealed)
def _revealed(card: CardWriter, event: e.Revealed) -> None:
    card.cite("guards")
    strike, feint, held = event.strike, event.feint, event.guards[0]
    guard = f"guards {event.guard_shown}"
    if feint:
        card.cite("feints")
        needs, verdict = (
            f"Bluff Defense {feint.target}",
            "it works" if feint.passed else "seen through",
        )
        parts = rolls.against(event.attacker, feint, event.defender, needs, verdict)
        card.detail(f"Feint {strike.feint}", *parts)
        if feint.passed and held is not strike.feint:
            guard = f"is drawn from {held} to {strike.feint}"
    result = f"{event.defender.name} {guard}: {'stopped' if event.stopped else 'open'}"
    if event.spoiled:
        result = "spoiled by the failed feint"
    card.detail(f"Strike {strike.line}", result)
    own_guard = event.defender.player and event.defender.orders == "ask" and not event.attacker.unit
    own_feint = card.by_person and event.attacker.player and feint
    if event.formal or event.chosen or own_guard or own_feint:
        card.reveal(_reveal(event))
        outwitted = event.chosen and feint and feint.passed and held is strike.line
        card.moment |= event.formal or bool(outwitted)


def _reveal(event: e.Revealed) -> str:
    strike, attacker, defender = event.strike, event.attacker.name, event.defender.name
    if not event.feint:
        if event.stopped:
            return f"{attacker} strikes {strike.line}, and {defender} guards there."
        return f"{attacker} strikes {strike.line}, past {defender}'s {event.guard_shown} guard."
    meets = f"sees through it, but guards {event.guard_shown}"
    if event.feint.passed:
        meets = "falls for it"
    elif event.spoiled:
        meets = "sees through it, which spoils the strike"
    elif event.stopped:
        meets = "sees through it and guards there"
    return f"{attacker} feints {strike.feint} and strikes {strike.line}; {defender} {meets}."
