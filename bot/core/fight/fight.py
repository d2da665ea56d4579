"""One run of one action: the table as it changes, the dice, and the events so far."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from bot.core import work
from bot.core.dice import Dice, Entry
from bot.core.errors import Refusal
from bot.core.fight.hooks import Event, Intent, N
from bot.core.fight.stats import Stats, in_force, stats_of
from bot.core.fight.user import User
from bot.core.rules.switches import PLAYER_DICE, ROUND_SEGMENTS, Switch
from bot.core.state.cards import Audience, Card
from bot.core.state.combatant import Combatant
from bot.core.state.effects import Effect
from bot.core.state.people import Actor, Server
from bot.core.state.prompts import Answer, Order
from bot.core.state.sheet import Sheet
from bot.core.state.table import Job, Table

if TYPE_CHECKING:
    from bot.core.fight.questions import Ask

T = TypeVar("T")
_OF_THE_TURN = frozenset(("turn", "last_plan", "closed_with"))
WORK_OF_AN_EVENT, WORK_OF_A_CHANGE = 15, 15


class Orderable(Protocol):
    """An action. They are defined in a higher layer."""

    def order(self, actor: Actor) -> Order: ...


class DiceSetAside(Event):
    """Real dice were entered for these rolls, and did not fit them."""

    labels: tuple[str, ...]


class DiceUnused(Event):
    """Real dice were entered for these rolls, which were not made."""

    labels: tuple[str, ...]


class Recording(Intent):
    """A run of live play is over, and people are about to be told of it. Playtests have none."""


@dataclass(slots=True)
class ReplyPlan:
    """Who is told of a run, and what is sent besides its card."""

    audience: Audience = "table"
    discreet: bool = False
    """The command's options hold secrets, so its answer must be private."""
    pings: list[int] = field(default_factory=list)
    extra_cards: list[Card] = field(default_factory=list)
    owed: list[str] = field(default_factory=list)


class Fight:
    def __init__(self, table: Table, actor: Actor, server: Server, dice: Dice, job: Job) -> None:
        self.start = self.table = table
        self.actor, self.server, self.dice, self.job = actor, server, dice, job
        self._setup = table.setup
        rules = in_force(self._setup)
        self.base, self.rules, self.hooks = rules.base, rules.rules, rules.hooks
        self.game, self._stats = rules.game, rules.stats
        # Weakly, or the cycle would keep each old table alive until the collector came by.
        me = weakref.proxy(self)
        dice.check_entry = lambda entry, roller: _require_own_roll(me, entry, roller)

        self.answer_unasked: Callable[[Fight, Ask], Answer | None] | None = None
        """How standing orders answer a question, if they do."""
        self.events: list[Event] = []
        self.reply = ReplyPlan()
        self.next_jobs: list[tuple[int | None, Job]] = []
        self.cast: list[int] = []
        """The combatants whom the action names."""
        self.touched: dict[int, Stats] = {}
        """Everyone who was changed, as they were before."""

        self._stand_ins: dict[int, Combatant] = {}
        self._overrides: dict[int, Combatant] = {}
        self._notes: dict[type[Any], Any] = {}

    @property
    def user(self) -> User:
        return User(self.actor.id, self.actor.id in self.table.seats.gms)

    # Rule sets

    def propose(self, intent: N) -> N:
        """Let the rule sets change or refuse what is about to happen."""
        for hook in self.hooks[type(intent)]:
            hook(self, intent)
        return intent

    def emit(self, event: Event) -> None:
        """Record what has happened, and let the rule sets react."""
        work.spend(WORK_OF_AN_EVENT)
        self.events.append(event)
        for hook in self.hooks[type(event)]:
            hook(self, event)

    def notes(self, kind: type[T]) -> T:
        """This run's one value of that class, in which a rule keeps count of things."""
        if kind not in self._notes:
            self._notes[kind] = kind()
        found: T = self._notes[kind]
        return found

    def then(self, action: Orderable, *, optional: bool = False) -> None:
        """Run another action after this one, on a card of its own."""
        order = action.order(self.actor)
        job = Job(order=order, optional=optional, holds_wheel=self.job.holds_wheel)
        self.next_jobs.append((None, job))

    # Reading combatants

    def get(self, who: int) -> Combatant:
        found = self.table.combatants.get(who) or self._stored(who)
        if who in self._overrides:
            other = self._overrides[who]
            return found.but(sheet=other.sheet, exalted=other.exalted)
        return found

    def _stored(self, who: int) -> Combatant:
        found = self.table.combatants.get(who) or self._stand_ins.get(who)
        if found is None:
            raise Refusal("Someone it concerns is no longer in the encounter.")
        return found

    def stats(self, who: int) -> Stats:
        known, table = self._stats.get(who), self.table
        usual = table.setup is self._setup and not self._overrides
        if usual and known and known.who is table.combatants.get(who):
            return known
        return stats_of(self.get(who), table.setup)

    def is_present(self, who: int) -> bool:
        found = self.table.combatants.get(who)
        return found is not None and not found.staged

    def present(self) -> list[Combatant]:
        return self.table.present()

    # Changing combatants

    def add_stand_in(self, name: str, sheet: Sheet, player: int | None = None) -> int:
        who = -1 - len(self._stand_ins)
        self._stand_ins[who] = Combatant(id=who, name=name, sheet=sheet, player=player)
        return who

    def override(self, who: Combatant) -> None:
        """Use this copy's sheets for this run only."""
        self._overrides[who.id] = who

    def put(self, who: Combatant) -> None:
        everyone = self.table.combatants.copy()
        everyone[who.id] = who
        self.table = self.table.but(combatants=everyone)

    def update(self, who: int, /, **changes: Any) -> None:
        before = self._stored(who)
        if changes.items() <= vars(before).items():
            return
        work.spend(WORK_OF_A_CHANGE + 2 * len(before.effects))
        was, after = stats_of(before, self.table.setup), before.but(**changes)
        self.touched.setdefault(who, was)
        if _OF_THE_TURN.issuperset(changes):
            in_force(self.table.setup).stats[who] = was.with_turn_of(after)
        elif after.shrugged and (after.hp, after.wounds) != (before.hp, before.wounds):
            after = after.but(shrugged=())
        if who < 0:
            self._stand_ins[who] = after
        else:
            self.put(after)

    def impose(
        self,
        who: int,
        name: str,
        until: int | None = None,
        source: int | None = None,
        note: str = "",
    ) -> None:
        """Add an effect. If it is already there, the later end stands."""
        old = self.get(who).effect(name)
        if old and until is not None:
            until = None if old.until is None else max(until, old.until)
        new = old or Effect(name=name)
        self.put_effect(who, new.but(until=until, source=source, note=note))

    def put_effect(self, who: int, effect: Effect) -> None:
        """In place of any that has its name."""
        effects = {each.name: each for each in (*self.get(who).effects, effect)}
        self.update(who, effects=tuple(effects.values()))

    def lift(self, who: int, *names: str) -> None:
        kept = tuple(each for each in self.get(who).effects if each.name not in names)
        self.update(who, effects=kept)

    # Time and ids

    @property
    def now(self) -> int:
        return self.table.clock.now

    def after_rounds(self, rounds: int) -> int:
        return self.now + rounds * self.rules[ROUND_SEGMENTS]

    def new_id(self) -> int:
        seats = self.table.seats
        self.table = self.table.but(seats=seats.but(serial=seats.serial + 1))
        return self.table.seats.serial


def require_module(fight: Fight, module: Switch[bool]) -> None:
    if not fight.rules[module]:
        raise Refusal(f"The {module.name} rules are off here. The GM turns them on with /gm rules.")


def require_real_dice(fight: Fight) -> None:
    if not (fight.rules[PLAYER_DICE] or fight.user.is_gm):
        raise Refusal("The GM has turned off real dice here. Let the bot roll.")


def _require_own_roll(fight: Fight, entry: Entry, roller: int | None) -> None:
    if entry.user in fight.table.seats.gms:
        return
    who = None if roller is None else fight.get(roller)
    if who and who.player != entry.user and not (who.stand_in and who.player is None):
        raise Refusal(f"{entry.label} is {who.name}'s roll. You can enter only your own dice.")
