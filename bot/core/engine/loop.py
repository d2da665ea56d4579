"""The loop that plays a table on: queued jobs, then standing orders, then the passing of time.

Live play and playtests share it. It words nothing; `run.py` adds the cards.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.core.actions.answers import Hurry
from bot.core.actions.base import Action, load
from bot.core.actions.roles import Role, ids_of
from bot.core.auto import answers, offers, orders
from bot.core.auto.declaring import declared_action
from bot.core.auto.outlook import Outlook, Survey
from bot.core.auto.policies import policy_of
from bot.core.dice import Dice, Draw, Tape, parse_rolled
from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight.fight import DiceSetAside, DiceUnused, Fight
from bot.core.fight.hooks import Event
from bot.core.fight.questions import Ask, Waiting
from bot.core.fight.stats import Stats
from bot.core.resolve import aftermath, landing
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.state.combatant import Combatant
from bot.core.state.people import Actor, Server
from bot.core.state.prompts import Answer, Order
from bot.core.state.table import Job, Table
from bot.core.systems.exalted.actions.holds import Rise
from bot.core.systems.exalted.actions.turn import BrawlTurn
from bot.core.systems.hit_points.acts import Recover
from bot.core.systems.hit_points.events import TurnTaken
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.turns.current import order_of
from bot.core.views.prompts import open_job

AUTO = "Auto"
_NO_JOB = Job(order=Order(kind=orders.GoOn.kind, options={}, user=0, user_name=AUTO))


def author(order: Order, table: Table) -> Actor:
    return Actor(order.user, order.user_name, table.seats.guild)


class Loop:
    """By itself it is a playtest: everyone is on `auto`, and every question has an answer.

    Call `advance` until it returns False, reading and clearing `events`. Then read `table`.
    """

    def __init__(self, table: Table, server: Server, draw: Draw, rounds: int) -> None:
        self.table, self.server, self.draw = table, server, draw
        self.fixed: Tape | None = None
        self.ends_at = table.clock.now + rounds * table.setup.rules[ROUND_SEGMENTS]
        self.events: list[Event] = []
        self.queue: deque[tuple[int | None, Job]] = deque()
        self.started: set[int] = set()
        """Those whose turn has come for what they declared ahead."""
        self._up: deque[list[Combatant]] = deque()
        self._survey = Survey(table)
        self._left_up: set[int] = set()
        self._called_off: set[int] = set()
        """Those whose turn was cancelled halfway, and whose orders would only take it again."""

    def advance(self) -> bool:
        """Do the next thing. False once someone must be asked, or the fight or time is over."""
        if self.queue:
            self.run_queued(*self.queue.popleft())
        elif not (self.may_follow_orders() and self._follow_orders()):
            order = order_of(self.table)
            if not order.is_idle(self.table):
                return False
            self._up.clear()
            fight = self.new_fight(_NO_JOB)
            fight.dice.limited = False  # A refusal here would stop time for good.
            self.finish(fight, order.tick)
        return True

    # What live play does differently

    def on_auto(self, who: Combatant) -> bool:
        return True

    def does_as_told(self, who: Combatant) -> bool:
        """Whether a person has chosen its turn, which the policy then leaves alone."""
        return False

    def may_follow_orders(self) -> bool:
        return self.table.clock.now < self.ends_at

    def unanswered(self, ask: Ask) -> Answer | None:
        """A question for the GM, such as a ruling on a spell."""
        return ask.options[:1]

    def record(self, fight: Fight) -> None:
        self.events += fight.events

    def wait(self, key: int | None, fight: Fight, asks: list[Ask]) -> None:
        raise NotImplementedError

    # Jobs

    def new_fight(self, job: Job, actor: Actor | None = None, strict: bool = False) -> Fight:
        dice = Dice(self.draw, job.entries, kept=job.rolls, fixed=self.fixed, strict=strict)
        fight = Fight(self.table, actor or author(job.order, self.table), self.server, dice, job)
        fight.answer_unasked = self._answer
        return fight

    def play(
        self, key: int | None, job: Job, action: Action, actor: Actor, strict: bool = False
    ) -> Fight:
        if action.rolled and job.card is None:  # One that has waited has its entries.
            job = job.but(entries=parse_rolled(action.rolled, action.labels, actor.id))
        fight = self.new_fight(job, actor, strict)
        try:
            self.finish(fight, action.resolve)
        except Waiting as waiting:
            self.wait(key, fight, waiting.asks)
        return fight

    def finish(self, fight: Fight, resolve: Callable[[Fight], None]) -> None:
        resolve(fight)
        aftermath.settle(fight)
        if fight.dice.set_aside or fight.dice.entries:
            _report_entered_dice(fight)
        self.table = fight.table
        self.queue += fight.next_jobs
        for who, action in offers.take_up(fight, self.on_auto):
            job = Job(order=action.order(self._controller(who)), optional=True)
            self.queue.append((None, job))
        self.record(fight)

    def run_queued(self, key: int | None, job: Job) -> None:
        try:
            self.play(key, job, load(job.order), author(job.order, self.table))
        except Refusal as refusal:
            if not job.optional:  # The changes of earlier jobs stand.
                fight = self.new_fight(job.but(entries=(), rolls=()))
                self.finish(fight, partial(landing.refuse, reason=str(refusal)))

    # Orders

    def _answer(self, fight: Fight, ask: Ask) -> Answer | None:
        who = answers.concerns(fight, ask)
        if who and self.on_auto(who):
            return answers.answer(fight, ask, who)
        if who and who.orders == "keep attacking":
            return answers.answer_when_repeating(fight, ask, who)
        return self.unanswered(ask)

    def _controller(self, who: Combatant) -> Actor:
        seats = self.table.seats
        return Actor(who.player or next(iter(seats.gms), 0), AUTO, seats.guild)

    def _follow_orders(self) -> bool:
        """Take one turn for someone who is up and has orders."""
        for fresh in (False, True):
            if fresh and (groups := orders.groups_up(self.table)):
                self._up = deque(_by_unit(groups))
                self._survey = Survey(self.table)
            while self._up:
                if ready := self._ready(self._up.popleft()):
                    self._take_turn(ready)
                    return True
        return False

    def _ready(self, group: list[Combatant]) -> list[Combatant]:
        """Those of them who are still up, and need not be asked."""
        table = self.table
        now = (table.combatants[who.id] for who in group if who.id not in self._left_up)
        found = [who for who in now if self.on_auto(who) or who.has_orders]
        return [who for who in found if policy_of(table).is_still_up(table, who)]

    def _take_turn(self, up: list[Combatant]) -> None:
        first, actor = up[0], self._controller(up[0])
        if self.does_as_told(first):
            self._do_as_told(up, actor)
            return
        view = Outlook(self.table, actor, self.server, Dice(self.draw), _NO_JOB)
        view.me, view.survey = first, self._survey
        policy = policy_of(self.table)
        if stopped := self._called_off.intersection(ids_of(up)):
            self._called_off -= stopped
            self._act(policy.wait(view, Role(ids=tuple(sorted(stopped)))), actor)
            return
        action = policy.choose(view, [who for who in up if not self.does_as_told(who)])
        if action is None:
            self._left_up.update(ids_of(up))
            return
        try:
            self._act(action, actor)
        except Refusal:
            self._act(policy.wait(view, Role(ids=(first.id,))), actor)

    def _do_as_told(self, up: list[Combatant], actor: Actor) -> None:
        """What was declared, or else the last attack again. If it can't be, they are asked."""
        first = up[0]
        members = [who for who in up if who.declared == first.declared]
        if first.declared:
            self.started.update(ids_of(members))
        else:
            members = [w for w in members if w.is_repeating and w.last_plan == first.last_plan]
        actor = (
            author(first.declared, self.table)
            if first.declared
            else replace(actor, name=first.name)
        )
        trial = Fight(self.table, actor, self.server, Dice(self.draw), _NO_JOB)
        try:
            if first.declared:
                self._act(declared_action(trial, first.declared), actor)
            else:
                self._act(orders.repeated_attack(trial, members), actor)
        except Refusal as refusal:
            what = "What was declared can't be done" if first.declared else "Stopped attacking"
            reason = f"{what}. {refusal}"
            self._change(members, lambda who: who.but(repeating=None, why_asked=reason))
        self._change(members, lambda who: who.but(declared=None))

    def _act(self, action: Action, actor: Actor) -> None:
        self.take(action, actor, _NO_JOB.but(order=action.order(actor)))

    def take(self, action: Action, actor: Actor, job: Job, strict: bool = False) -> Fight:
        """Play a new action. If it is someone's turn, note what `keep attacking` needs of it."""
        before = self.table
        fight = self.play(None, job, action, actor, strict)
        if isinstance(action, Hurry) and action.how == "cancel":
            self._call_off(open_job(before, action.ticket)[1])
        if isinstance(action, (TurnAction, BrawlTurn)) and action.takes_turn:
            members = [w for w in map(before.combatants.get, action.who.ids) if w]
            if noted := [
                w for w in members if w.orders == "keep attacking" or w.why_asked or w.declared
            ]:
                self._change(noted, lambda who: _after_turn(before, who, action))
            if isinstance(action, TurnAction):
                self._announce_turn([who for who in members if who.orders != "auto"], job)
        return fight

    def _call_off(self, job: Job) -> None:
        """They still have their turn. On `auto` they let it go by, and a player is asked."""
        action = load(job.order)
        if isinstance(action, TurnAction | BrawlTurn) and action.takes_turn and not job.landing:
            members = [who for who in map(self.table.combatants.get, action.who.ids) if who]
            self._called_off.update(who.id for who in members if self.on_auto(who))
            self._change(
                [who for who in members if who.is_repeating],
                lambda who: who.but(repeating=None, why_asked="The attack was called off."),
            )

    def _announce_turn(self, members: list[Combatant], job: Job) -> None:
        """Apart from the action's own run, whose changes are dropped if it has to wait."""
        if members:
            fight = self.new_fight(job)
            present = [who for who in members if fight.is_present(who.id)]
            fight.emit(TurnTaken(present, unattended=self.on_auto(members[0])))
            self.table = fight.table

    def _change(self, members: list[Combatant], change: Callable[[Combatant], Combatant]) -> None:
        everyone = self.table.combatants
        changed = {who.id: change(everyone[who.id]) for who in members if who.id in everyone}
        self.table = self.table.but(combatants=everyone | changed)


def _report_entered_dice(fight: Fight) -> None:
    if set_aside := dict.fromkeys(fight.dice.set_aside):
        fight.emit(DiceSetAside(tuple(set_aside)))
    if unused := [each.label for each in fight.dice.entries if each.label not in set_aside]:
        fight.emit(DiceUnused(tuple(dict.fromkeys(unused))))


def _by_unit(groups: list[list[Combatant]]) -> list[list[Combatant]]:
    """A block's units, and its other members, each choose for themselves."""
    units: dict[tuple[int, str | int], list[Combatant]] = {}
    for number, group in enumerate(groups):
        for who in group:
            units.setdefault((number, who.unit or who.id), []).append(who)
    return list(units.values())


def _after_turn(before: Table, who: Combatant, action: Action) -> Combatant:
    """An attack is repeated, and so is the last one after getting up. Anything else ends that."""
    attacks = action.purpose() == "attack"
    resumes = isinstance(action, Recover | Rise) and orders.last_attacked(before, who)
    repeats = who.orders == "keep attacking" and (attacks or resumes)
    since = orders.vitals(Stats(before.combatants[who.id], before.setup)) if repeats else None
    if since and resumes:
        since = since.but(
            conditions=tuple(n for n in since.conditions if n not in (c.PRONE, c.DISARMED))
        )
    return who.but(repeating=since, why_asked="", declared=None)
