"""Picks that are made with a turn, while play goes on: its strikes, and the guards that follow."""

from itertools import islice
from typing import Literal

from pydantic import Field

from bot.core.actions.answers import answer_at_random
from bot.core.actions.base import Action, load
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.resolve.blows import Guardable
from bot.core.rulesets.guards import arithmetic, choosing
from bot.core.rulesets.guards.switches import RULES
from bot.core.state.combatant import Combatant, PickHabit
from bot.core.state.picks import AHEAD, Pick, TurnPicks, read_picks
from bot.core.state.prompts import Order
from bot.core.systems.hit_points.events import TurnTaken
from bot.core.systems.hit_points.strike import Strike
from bot.core.turns.current import Seated, order_of
from bot.core.turns.order import is_held
from bot.core.views.picks import own_open_picks, picks_of

FOES_SHOWN = 3


def store(fight: Fight, who: int, picks: TurnPicks | None) -> None:
    if picks and picks.at == AHEAD:
        _store_ahead(fight, who, picks)
        return
    others = {key: each for key, each in fight.table.picks.items() if key != who}
    fight.table = fight.table.but(picks=others | {who: picks} if picks else others)


def _store_ahead(fight: Fight, who: int, picks: TurnPicks | None) -> None:
    fight.update(who, standing=fight.get(who).standing.but(picks_ahead=picks))


def drop_picks_made_by_plan(fight: Fight, who: Combatant) -> None:
    """Picks that are still open are not asked for once a standing plan makes them."""
    for picks in (fight.table.picks.get(who.id), who.standing.picks_ahead):
        if picks is None or picks.locked:
            continue
        if who.standing.strikes not in (None, "ask"):
            picks = picks.but(strikes_wanted=0, strikes=())
        if who.standing.guards not in (None, "ask"):
            picks = picks.but(guards_wanted=0, guards=())
        store(fight, who.id, picks)


def take_strikes(fight: Fight, who: int) -> tuple[Pick, ...] | None:
    """Those locked in for the turn that is landing, if any were. The rest are no longer wanted."""
    # In ordinary rounds, what was declared ahead lands before its picks have become the turn's.
    picks = picks_of(fight.table, who, None if fight.job.landing else AHEAD)
    if not (picks and picks.strikes_wanted and fight.job.holds_wheel):
        return None
    store(fight, who, picks.but(strikes_wanted=0, strikes=()))
    this_turn = fight.job.landing or picks.at in (fight.now, AHEAD)
    return picks.strikes if picks.locked and this_turn else None


def guards_locked_in(fight: Fight, who: int) -> TurnPicks | None:
    picks = fight.table.picks.get(who)
    return picks if picks and picks.locked and picks.guards_wanted else None


def use_guard(fight: Fight, who: int) -> tuple[Pick, ...]:
    """The guards that were locked in, of which the first is now used up."""
    picks = guards_locked_in(fight, who)
    if picks is None:
        return ()
    store(fight, who, picks.but(guards=picks.guards[1:], guards_wanted=picks.guards_wanted - 1))
    return picks.guards


@RULES.after(TurnTaken)
def open_picks(fight: Fight, event: TurnTaken) -> None:
    for before in event.members:
        who = fight.get(before.id)
        ahead = who.standing.picks_ahead
        if ahead:
            _store_ahead(fight, who.id, None)
        # A blow that waits for an answer has yet to renew the guards.
        renewed = is_held(fight.table) or (who.turn and not who.turn.guards_used)
        if ahead and before.declared:
            store(fight, who.id, ahead.but(at=fight.now))
        elif renewed and not order_of(fight.table).is_up(fight.table, who):
            plan = who.turn.plan if who.turn else None
            picks = _wanted(fight, fight.stats(who.id), plan.order if plan else None, fight.now)
            store(fight, who.id, picks.but(locked=True) if picks and event.unattended else picks)


@RULES.after(Seated)
def open_first_guards(fight: Fight, event: Seated) -> None:
    """Blows may land before someone's first turn. Whoever is up at once picks with that turn."""
    for who in (fight.get(each.id) for each in event.members if each.orders != "auto"):
        is_up = order_of(fight.table).is_up(fight.table, who)
        if not (is_up or who.unit or who.id in fight.table.picks):
            store(fight, who.id, _wanted(fight, fight.stats(who.id), None, fight.now))


def open_ahead(fight: Fight, who: int, declared: Order) -> None:
    """Whoever declares ahead picks now, so that the fight need not stop for them later."""
    in_force = fight.rules[RULES.module] and fight.table.clock.running
    picks = _wanted(fight, fight.stats(who), declared, AHEAD) if in_force else None
    _store_ahead(fight, who, picks if picks and picks.at == AHEAD else None)


def _wanted(fight: Fight, me: Stats, order: Order | None, at: int) -> TurnPicks | None:
    who, old = me.who, fight.table.picks.get(me.who.id)
    strikes, targets = _strikes_wanted(fight, me, order) if order else _strikes_awaited(fight, who)
    attackers = _attackers(fight, who)
    guards = arithmetic.guards_held(me) if _asked(me, who.standing.guards, attackers) else 0
    if not strikes and old and old.guards_wanted >= guards > 0:
        return old.but(strikes_wanted=0, strikes=())  # No guard was used, so they still hold.
    if not (strikes or guards):
        return None
    foes = dict.fromkeys(foe.who.id for foe in (*targets, *attackers))
    return TurnPicks(
        at=at,
        foes=tuple(foes)[:FOES_SHOWN],
        strikes_wanted=strikes,
        guards_wanted=guards,
        feints=choosing.offers_feint(targets),
    )


def _asked(me: Stats, standing: PickHabit, foes: list[Stats]) -> bool:
    """Whoever keeps attacking picks at random, unless they have said otherwise."""
    wants_to = standing == "ask" or me.who.orders == "ask"
    return bool(foes) and wants_to and choosing.is_asked(me, standing, has_reader=True)


def _strikes_awaited(fight: Fight, who: Combatant) -> tuple[int, list[Stats]]:
    """In ordinary rounds a blow lands at once, so it is waiting for its strikes already."""
    for job in fight.table.pending.values():
        if not job.holds_wheel:
            continue
        for question in job.unanswered:
            if question.kind == "strikes" and question.who == who.id:
                aimed = filter(fight.is_present, load(job.order).aimed_at())
                return question.count, [*map(fight.stats, aimed)]
    return 0, []


def _strikes_wanted(fight: Fight, me: Stats, order: Order) -> tuple[int, list[Stats]]:
    """How many strikes are to be picked, and at whom."""
    who, action = me.who, load(order)
    if not isinstance(action, Strike):
        return 0, []
    blows = action.blows(fight, [who], [[role.cast(fight) for role in action.targets]])
    aimed_at = [(blow, fight.stats(ids[0])) for blow in blows for ids in blow.targets]
    guarded = [(b, foe) for b, foe in aimed_at if choosing.can_be_guarded(fight, b, foe)]
    foes = [
        foe
        for blow, foe in guarded
        if not blow.pick
        and (
            who.standing.strikes == "ask" or choosing.is_worth_reading(foe, foe.who.standing.guards)
        )
    ]
    count = sum(not blow.pick and any(blow is each for each, _ in guarded) for blow in blows)
    return (count, foes) if _asked(me, who.standing.strikes, foes) else (0, [])


def _attackers(fight: Fight, me: Combatant) -> list[Stats]:
    """A few foes whose strikes are worth guarding against, first those who last aimed at me."""
    foes = [who for who in fight.present() if who.team != me.team]
    foes.sort(key=lambda foe: not (foe.last_plan and me.id in foe.last_plan.targets))
    worthy = (
        foe
        for foe in (fight.stats(who.id) for who in foes)
        if me.standing.guards == "ask" or choosing.is_worth_reading(foe, foe.who.standing.strikes)
        if not foe.beaten and foe.ask(Guardable(foe.who, me)).allowed
    )
    return list(islice(worthy, FOES_SHOWN))


class TurnPickAction(Action):
    by_direct_message = True

    who: int
    at: int
    """When the turn was taken, so that the picker of an earlier one does nothing."""

    def find(self, fight: Fight) -> TurnPicks:
        return own_open_picks(fight.table, fight.actor.id, self.who, self.at)


class TapTurnPick(TurnPickAction):
    """It says what a pick should become, so a double tap counts once."""

    kind = "tap turn pick"
    logged = False

    of: Literal["strikes", "guards"]
    keep: int = Field(default=0, ge=0)
    """How many of the picks so far stay as they are."""
    pick: str = ""

    def resolve(self, fight: Fight) -> None:
        picks, new = self.find(fight), read_picks(self.pick)
        if any(each.feint for each in new) and not (self.of == "strikes" and picks.feints):
            raise Refusal("There is no feint to make there.")
        if self.of == "strikes":
            picks = picks.but(strikes=(*picks.strikes[: self.keep], *new)[: picks.strikes_wanted])
        else:
            picks = picks.but(guards=(*picks.guards[: self.keep], *new)[: picks.guards_wanted])
        store(fight, self.who, picks)


class LockTurnPicks(TurnPickAction):
    """Whatever has not been chosen is picked at random. A blow that waits for them goes on."""

    kind = "lock turn picks"

    stop_asking: bool = False

    def resolve(self, fight: Fight) -> None:
        picks = self.find(fight).but(locked=True)
        store(fight, self.who, picks)
        if self.stop_asking:
            old = fight.get(self.who).standing
            guards, strikes = _without_asking(old.guards), _without_asking(old.strikes)
            fight.update(self.who, standing=old.but(guards=guards, strikes=strikes))
        if picks.at == AHEAD:
            return
        for key, job in fight.table.pending.items():
            own = [each for each in job.unanswered if each.who == self.who]
            if covered := [each for each in own if picks.wanted(each.kind)]:
                answer_at_random(fight, key, job, covered)


def _without_asking(standing: PickHabit) -> PickHabit:
    return standing if isinstance(standing, tuple) else "random"
