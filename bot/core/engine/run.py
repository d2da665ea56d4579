"""Runs one action, and then plays on until someone has to be asked."""

from collections.abc import Iterable

from bot.core import work
from bot.core.actions.answers import PromptAction
from bot.core.actions.base import Action, load
from bot.core.auto.declaring import KeepAttacking, ahead_of_turn
from bot.core.auto.orders import GoOn, SetOrders, can_go_on, groups_up
from bot.core.dice import Dice, Draw, Tape, Thrown
from bot.core.engine import captions, highlights, pictures
from bot.core.engine.exalted_commands import in_exalted
from bot.core.engine.loop import AUTO, Loop, author
from bot.core.engine.step import Step
from bot.core.errors import NotUp, Refusal
from bot.core.fight import pending
from bot.core.fight.fight import Fight, Recording, require_real_dice
from bot.core.fight.questions import Ask
from bot.core.fight.reruns import Pins
from bot.core.narrate.endings import verdict_card
from bot.core.narrate.writer import narrate, question
from bot.core.resolve.aftermath import SideLeftStanding, is_decided
from bot.core.resolve.blows import BlowResolved
from bot.core.rules.checks import Base
from bot.core.state import preferences, rights
from bot.core.state.cards import Card
from bot.core.state.combatant import Combatant
from bot.core.state.people import Actor, Server
from bot.core.state.prompts import Answer, Order
from bot.core.state.table import (
    MAX_PENDING_EACH,
    MAX_PENDING_OF_PLAYERS,
    WRONG_STATUS,
    Job,
    Table,
    differences,
)
from bot.core.systems.exalted.actions.order import NextUp
from bot.core.systems.exalted.actions.turn import BrawlTurn
from bot.core.systems.hit_points.acts import Abort
from bot.core.systems.hit_points.timing import Next
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.views.cards import EVERYONE, see_card, vital_length
from bot.core.views.halts import is_halted
from bot.core.views.queries import round_number, time_name

ROUNDS_IN_A_RUN = 10
MOST_TO_TELL = 3200
"""The characters of falls and of changes to players after which orders stop, to fit one message."""
BUDGET = 450_000
"""The work of one action and all that it sets off. Past it, the table waits for **Go on**."""
BUDGET_FOR_ORDERS = BUDGET * 2 // 3
"""Orders stop first, so that a long run usually ends at a turn that can be taken by hand."""
WORK_OF_A_JOB, WORK_OF_A_CARD, WORK_OF_A_LINE = 100, 700, 20
"""A card counts for more than its writing, since it is also stored, sent and read."""


def admit(table: Table, actor: Actor, server: Server, by_direct_message: bool = False) -> None:
    """Refuse an actor from another server, or in a channel where the bot is not allowed."""
    if actor.guild != table.seats.guild and not (actor.guild is None and by_direct_message):
        raise Refusal("That belongs to a table in another place, so it does nothing here.")
    if not actor.manager and table.seats.screen not in actor.channels:
        rights.require_allowed(actor.channels, server)


def require_status(table: Table, statuses: Iterable[str]) -> None:
    if table.seats.status not in statuses:
        raise Refusal(WRONG_STATUS[table.seats.status])


def apply(table: Table, action: Action, actor: Actor, server: Server, draw: Draw) -> Step:
    """Raises Refusal, or returns what the action did."""
    admit(table, actor, server, action.by_direct_message)
    require_status(table, action.statuses)
    fight = preparing(table, action, actor, server, draw)
    action = prepared(fight, action)
    return _Run(table, server, draw, discreet=fight.reply.discreet).start(action, actor)


def preparing(table: Table, action: Action, actor: Actor, server: Server, draw: Draw) -> Fight:
    """The run in which an action is checked. Its changes are dropped."""
    unprepared = Order(kind=action.kind, options={}, user=actor.id)
    return Fight(table, actor, server, Dice(draw), Job(order=unprepared))


def prepared(fight: Fight, action: Action) -> Action:
    """Checked, and as it will be run at this table. Raises Refusal."""
    if isinstance(action, Next) and can_go_on(fight):
        action = GoOn()
    if fight.base is Base.EXALTED:
        action = in_exalted(action)
    if fight.base not in action.bases:
        raise Refusal(f"That is not part of the rules of this {fight.base} encounter.")
    rolled = action.rolled
    try:
        action = action.prepare(fight)
    except NotUp as early:
        if not isinstance(action, TurnAction | BrawlTurn):
            raise
        action = ahead_of_turn(fight, action, early.ids)
    if rolled and (fight.cast or not action.statuses.count("loose")):
        require_real_dice(fight)
    return action


def replay(table: Table, order: Order, server: Server, draw: Draw, rolls: Tape) -> Step:
    """An action that was allowed once, run again with the same dice."""
    return _Run(table, server, draw, rolls).start(load(order), author(order, table))


def _sets_off_orders(table: Table, action: Action) -> bool:
    """Orders that an undo or a long run has left waiting stay so while the GM sets things right."""
    if isinstance(action, Abort) or not action.logged:
        return False
    if isinstance(action, TurnAction | BrawlTurn | PromptAction | Next | NextUp):
        return True
    if isinstance(action, SetOrders | KeepAttacking | GoOn):
        return True
    up = [who for group in groups_up(table) for who in group]
    return not (any(who.has_orders for who in up) or is_halted(table))


def _require_few_open(table: Table, actor: Actor) -> None:
    authors = [job.order.user for job in table.pending.values() if job.questions]
    gms = table.seats.gms
    if authors.count(actor.id) > MAX_PENDING_EACH:
        raise Refusal(f"You have {MAX_PENDING_EACH} exchanges open here. Finish or cancel one.")
    of_players = sum(author not in gms for author in authors)
    if table.is_encounter and actor.id not in gms and of_players > MAX_PENDING_OF_PLAYERS:
        raise Refusal(
            f"The players have {MAX_PENDING_OF_PLAYERS} exchanges open here. "
            "Some must be finished or cancelled first: see /waiting."
        )


def _card(fight: Fight) -> Card:
    card = narrate(fight.events, fight.table.is_encounter, fight.job.order.user_name != AUTO)
    card = card.but(audience=fight.reply.audience, pings=tuple(fight.reply.pings))
    # Only public cards have buttons, which are numbered the same for every reader.
    return card if card.audience == "table" else card.but(timed_effects=())


class _Run(Loop):
    """Live play: people are asked, cards are written, and the work is kept to a budget."""

    def __init__(
        self,
        table: Table,
        server: Server,
        draw: Draw,
        fixed: Tape | None = None,
        discreet: bool = False,
    ) -> None:
        super().__init__(table, server, draw, ROUNDS_IN_A_RUN)
        self.before, self.fixed, self.discreet = table, fixed, discreet
        self.cards: list[Card] = []
        self.cards_before: dict[int, int] = {}
        self.sketched: dict[int, Table] = {}
        """The table as each public card with a sketch left it, by the card's place."""
        self.vital_length = 0
        self.rolls: list[Thrown] = []
        self.owed: list[str] = []
        self.cast: set[int] = set()
        self.batch, self.round = 0, round_number(table)
        self.sets_off = self.stays_halted = self.by_gm = False
        self.work = work.WorkCount()
        self.crowd = sum(not who.staged for who in table.combatants.values())
        self.lent: set[int] = set()
        """Those who follow `auto` for one turn."""

    def on_auto(self, who: Combatant) -> bool:
        return who.orders == "auto" or who.id in self.lent

    def does_as_told(self, who: Combatant) -> bool:
        return who.declared is not None or not self.on_auto(who)

    def may_follow_orders(self) -> bool:
        has_room = self.work.units < BUDGET_FOR_ORDERS and self.vital_length < MOST_TO_TELL
        return self.sets_off and has_room and super().may_follow_orders()

    def _may_advance(self) -> bool:
        within_budget = self.work.units < BUDGET
        if self.queue:
            # What merely follows from an action, such as a morale check, is always finished.
            return within_budget or not any(job.landing for _, job in self.queue)
        return within_budget and not self.stays_halted

    def unanswered(self, ask: Ask) -> Answer | None:
        return None

    def start(self, action: Action, actor: Actor) -> Step:
        order = action.order(actor)
        self.sets_off = _sets_off_orders(self.table, action)
        self.by_gm = actor.id in self.table.seats.gms
        self.lent = set(action.once) if isinstance(action, GoOn) else set()
        self.stays_halted = not self.sets_off and is_halted(self.table)
        resumes = self.sets_off and self.table.pending and self.table.seats.status == "open"
        resumed = self._take_postponed(order) if resumes else []
        self._run_first(action, actor, Job(order=order))
        self.queue += resumed  # After a blow that this action has answered.
        had_results = bool(self.queue or self.cards)
        while self._may_advance() and self.advance():
            had_results = True
        if self.queue:
            self._postpone(self.queue, order)
        self.cards = pictures.with_one_picture(self.cards, self.sketched, self.table)
        if any(type(each) is SideLeftStanding for each in self.events) and is_decided(self.table):
            if self.cards[-1].kind == "round" and not vital_length(self.cards[-1]):
                self.cards.pop()  # Nobody will play it.
            self.cards.append(verdict_card(self.table))
        if captions.are_stale(self.before, self.table):
            self.table = captions.rewritten(self.new_fight(Job(order=order)))
        changed = any(
            key != "seats" and not preferences.only_plans_differ(*pair)
            for key, pair in differences(self.before, self.table).items()
        )
        took_part = [*filter(None, map(self.before.combatants.get, sorted(self.cast)))]
        if took_part and not changed:
            # A miss or a stopped blow changes nothing, yet it is what /undo and /fix mean next.
            changed = bool(self.rolls) or any(isinstance(e, BlowResolved) for e in self.events)
        return Step(
            table=self.table,
            order=order,
            cards=self._cards_confirming(order),
            cards_before=self.cards_before,
            events=tuple(self.events),
            rolls=tuple(self.rolls),
            plans={who.id: preferences.plans_of(who) for who in took_part},
            started=tuple(sorted(self.started)),
            logged=action.logged,
            undoable=bool(changed and had_results and self.before.seats.revision),
            discreet=self.discreet,
            owed=(*self.owed, *pictures.map_due(order.kind, self.before, self.table)),
        )

    def _cards_confirming(self, order: Order) -> tuple[Card, ...]:
        """A declaration is news only if it was the action itself, and has yet to land."""
        if self.cards and self.cards[0].kind == "declaration":
            plans = (who.turn.plan for who in self.table.combatants.values() if who.turn)
            unlanded = any(plan and plan.order == order for plan in plans)
            return self.cards[0].but(vital=unlanded), *self.cards[1:]
        return tuple(self.cards)

    def _take_postponed(self, order: Order) -> list[tuple[int | None, Job]]:
        fight = self.new_fight(Job(order=order))
        pending.resume_postponed(fight)
        self.table = fight.table
        return fight.next_jobs

    def _postpone(self, jobs: Iterable[tuple[int | None, Job]], order: Order) -> None:
        fight = self.new_fight(Job(order=order))
        pending.postpone(fight, jobs)
        self.table = fight.table

    def run_queued(self, key: int | None, job: Job) -> None:
        """A blow that stopped halfway has yet to keep its changes, such as the guards that it used.

        So whatever lands on or from one of its parties waits behind it.
        """
        busy = {who.id for each in self.table.pending.values() for who in each.parties_midway}
        if busy and job.landing and busy.intersection((*job.landing, *load(job.order).aimed_at())):
            self._postpone([(key, job)], job.order)
        else:
            super().run_queued(key, job)

    def _run_first(self, action: Action, actor: Actor, job: Job) -> None:
        before = self.table.pending
        fight = self.take(action, actor, job, strict=True)
        waits = len(self.table.pending) > len(before)
        self.discreet |= fight.reply.discreet or (waits and bool(action.rolled))
        if waits:
            _require_few_open(self.table, actor)

    def take(self, action: Action, actor: Actor, job: Job, strict: bool = False) -> Fight:
        offers = any(each.optional for each in self.table.pending.values())
        fight = super().take(action, actor, job, strict)
        if isinstance(action, TurnAction) and strict:
            self._require_pinned_unchanged()
        if isinstance(action, TurnAction | BrawlTurn):
            self.lent.difference_update(action.who.ids)
        if action.moves_on and offers:
            kept = {k: v for k, v in self.table.pending.items() if not v.optional or v.holds_wheel}
            self.table = self.table.but(pending=kept)
        return fight

    def _require_pinned_unchanged(self) -> None:
        """A blow that stopped halfway is run again, so its parties must stay as they were."""
        for job in self.before.pending.values():
            for who in job.parties_midway:
                before = self.before.combatants.get(who.id)
                if before is not self.table.combatants.get(who.id):
                    raise Refusal(
                        f"{who.name} is part of a blow that is waiting for an answer. "
                        "Settle that first: see /waiting."
                    )

    def _count(self, card: Card) -> None:
        """Most jobs look over everyone at the table, and end in a card."""
        work.spend(WORK_OF_A_JOB + 2 * self.crowd + WORK_OF_A_LINE * len(card.lines))
        if card.headline or card.lines:
            work.spend(WORK_OF_A_CARD)

    def record(self, fight: Fight) -> None:
        fight.propose(Recording())
        highlights.keep(fight)
        self.table = fight.table
        self.rolls += fight.dice.thrown
        self.owed += fight.reply.owed
        self.cast.update(fight.cast, *fight.notes(Pins).targets)
        if not self.by_gm and any(type(each) is SideLeftStanding for each in fight.events):
            fight.reply.pings += self.table.seats.gms[:1]  # Only a GM can end the fight.
        card = _card(fight)
        self._count(card)
        untitled = card.lines and not card.headline and card.audience == "table"
        if untitled and not see_card(card, EVERYONE, details=True).lines:
            # An empty card in the channel would show that something secret had happened.
            card = card.but(audience="gms only")
        self.cards_before.setdefault(fight.now, len(self.cards))
        last_round, self.round = self.round, round_number(self.table)
        if 0 < last_round < self.round and card.kind != "round":
            self.cards.append(Card(headline=f"Round {self.round}", kind="round"))
        self.vital_length += vital_length(card)
        if card.sketch and card.audience == "table" and (card.headline or card.lines):
            if pictures.is_setting_up(fight.job.order.kind, self.table):
                card = card.but(sketch=None)
            else:
                self.sketched[len(self.cards)] = self.table
        if card.headline:
            self.cards.append(card)
        elif card.lines:
            headline = time_name(fight.table, fight.now).capitalize()
            self.cards.append(card.but(headline=headline, kind="time"))
        self.events += fight.events
        self.cards += fight.reply.extra_cards

    def wait(self, key: int | None, fight: Fight, asks: list[Ask]) -> None:
        """Keep the run's dice and questions, and none of its changes."""
        card, pins = _card(fight).but(tone="waiting", sketch=None), fight.notes(Pins)
        self._count(card)
        fight.table = self.table
        ticket = fight.new_id()
        self.batch = self.batch or ticket
        job = fight.job.but(
            ticket=ticket,
            batch=self.batch,
            card=card,
            questions=tuple(map(question, asks)),
            drafts={},
            entries=tuple(fight.dice.entries),
            rolls=tuple(fight.dice.thrown),
            pins=pins.combatants if fight.dice.thrown else {},
            struck=tuple(pins.targets) if fight.dice.thrown else (),
            cast=tuple(dict.fromkeys(fight.cast)),
        )
        pending.store(fight, key or ticket, job)
        self.table = fight.table
        self.rolls += fight.dice.thrown
        self.cast.update(fight.cast, *pins.targets)
        self.cards.append(card.but(audience="log"))
        self.events += fight.events
