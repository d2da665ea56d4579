"""Whom a table is waiting for, and the cards that call on them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.actions.base import Action
from bot.core.auto.orders import GoOn
from bot.core.engine.step import Step
from bot.core.errors import Refusal
from bot.core.fight.fight import Fight
from bot.core.fight.stats import Stats
from bot.core.narrate.notices import Notice
from bot.core.resolve.aftermath import is_decided
from bot.core.state.cards import Card, CardLine
from bot.core.state.combatant import Combatant
from bot.core.state.names import group_name
from bot.core.state.people import Actor
from bot.core.state.prompts import Order
from bot.core.state.table import Differences, Table
from bot.core.systems.exalted.turn_order import awaits_answer, those_up
from bot.core.turns.current import order_of
from bot.core.turns.order import is_held
from bot.core.views.cards import Viewer
from bot.core.views.halts import halt_token
from bot.core.views.prompts import is_duel, people_in, questions_of
from bot.core.words import duration, listed


@dataclass(frozen=True, slots=True)
class Awaited:
    """One turn that is to be taken, or one question that is to be answered."""

    key: str
    """The same for as long as it lasts, whatever else happens."""
    user: int
    name: str
    suspended: bool
    """They can't act now, since the fight is paused or a blow must be settled first."""
    timed: bool
    may_hand_over: bool
    """It is a player's, in the fight itself."""
    ids: tuple[int, ...]
    """The combatants who are up or asked."""
    ticket: int = 0
    """The question's, or 0 for a turn."""
    task: str = "to take a turn"


def waits_of(table: Table) -> list[Awaited]:
    if table.seats.status == "ended":
        return []
    return _turns(table) + _questions(table)


def waits_for(table: Table, user: int) -> bool:
    return any(each.user == user and not each.suspended for each in waits_of(table))


def may_change_waits(old: Table, new: Table, changes: Differences) -> bool:
    """Harm or healing that changes no condition does not, which saves looking at everyone."""
    if old.seats.but(revision=new.seats.revision) != new.seats:
        return True
    for key, (was, now) in changes.items():
        if isinstance(was, Combatant) and isinstance(now, Combatant):
            before, after = Stats(was, old.setup), Stats(now, new.setup)
            same = was.but(hp=now.hp, wounds=now.wounds) == now
            if not same or before.out or before.conditions != after.conditions:
                return True
        elif key != "seats":
            return True
    return False


def _groups_up(table: Table) -> tuple[list[list[Combatant]], bool]:
    """Those whose turn it is, and whether they have to wait for a blow to be settled."""
    if table.brawl.turn:
        return [up] if (up := those_up(table)) else [], awaits_answer(table)
    held = is_held(table)
    return order_of(table).up_groups(table.but(pending={}) if held else table), held


def _for_the_gm(table: Table, key: str, task: str, suspended: bool, timed: bool) -> Awaited:
    gm = table.seats.gms[0]
    return Awaited(key, gm, "the GM", suspended, timed, may_hand_over=False, ids=(), task=task)


def _turns(table: Table) -> list[Awaited]:
    groups, held = _groups_up(table)
    suspended = held or table.seats.status == "paused"
    if (held or not groups) and (halt := halt_token(table)):
        return [_for_the_gm(table, halt, "to tap Go on", suspended=False, timed=True)]
    if groups and is_decided(table):
        return [_for_the_gm(table, "end", "to end the fight", suspended, timed=False)]
    when = table.brawl.turn or table.clock.now
    # A group is known by its first member, up or not, so that its key holds as it thins.
    firsts = {
        (who.initiative_group, who.player): who.id
        for who in (reversed(table.combatants.values()) if groups else ())
    }
    return [
        Awaited(
            key=f"turn:{when}:{firsts[group[0].initiative_group, group[0].player]}",
            user=group[0].player or table.seats.gms[0],
            name=group_name(group),
            suspended=suspended,
            timed=True,
            may_hand_over=group[0].player is not None,
            ids=tuple(who.id for who in group),
        )
        for group in groups
    ]


def _questions(table: Table) -> list[Awaited]:
    return [
        Awaited(
            key=f"question:{key}:{asked.question.key}",
            user=asked.user,
            name=asked.question.name,
            suspended=table.seats.status == "paused",
            timed=job.holds_wheel or not job.optional,
            may_hand_over=asked.question.user is not None and not is_duel(job),
            ticket=job.ticket,
            task="to answer",
            ids=(asked.question.who,) if asked.question.who else (),
        )
        for key, job in table.pending.items()
        for asked in questions_of(table, job)
        if asked.user and not asked.answered
    ]


def see_turns_awaited(table: Table, viewer: Viewer) -> list[Awaited]:
    held = _groups_up(table)[1]
    return [] if held and not halt_token(table) else _turns(table)


def to_nudge(table: Table, viewer: Viewer) -> list[Awaited]:
    """Anyone in the fight may nudge anyone. A duel concerns only its two sides and the GM."""
    in_fight = viewer.gm or any(who.player == viewer.user for who in table.combatants.values())
    jobs = table.pending.values()
    closed = {job.ticket for job in jobs if is_duel(job) and not viewer.gm}
    own = {job.ticket for job in jobs if viewer.user in people_in(job)}
    late = [
        each
        for each in waits_of(table)
        if not each.suspended and (each.ticket in own or (in_fight and each.ticket not in closed))
    ]
    return [each for each in late if each.user != viewer.user] or late


def _names(waits: Sequence[Awaited]) -> str:
    return listed(dict.fromkeys(each.name for each in waits), most=6)


class NudgeEveryone(Action):
    kind = "nudge"
    statuses = ("loose", "open")

    def resolve(self, fight: Fight) -> None:
        late = to_nudge(fight.table, Viewer.at(fight.table, fight.actor.id))
        if not late and waits_of(fight.table):
            raise Refusal("You have no part in this one, so you can't nudge anyone.")
        if not late:
            raise Refusal("Nothing is waiting.")
        fight.emit(Notice(f"Still waiting for {_names(late)}", tone="waiting"))
        fight.reply.pings += dict.fromkeys(each.user for each in late)


def reminder(table: Table, late: Sequence[Awaited], author: Actor) -> Step:
    """It is not run as an action, so that it never moves the fight on."""
    pace = table.seats.pace
    lines = [(each.name, each.task) for each in late]
    left = pace.auto - pace.remind if pace.auto and pace.remind else 0
    if left > 0 and any(each.may_hand_over for each in late):
        lines.append(("", f"In {duration(left)}, auto plays one turn for any player who has not."))
    card = Card(
        headline=f"Reminder: still waiting for {_names(late)}",
        lines=tuple(CardLine(label=label, parts=(text,)) for label, text in dict.fromkeys(lines)),
        tone="waiting",
        pings=tuple(dict.fromkeys(each.user for each in late)),
    )
    order = Order(kind="reminder", options={}, user=author.id, user_name=author.name)
    return Step(table, order, (card,))


class HandOver(GoOn):
    """The timer that the GM has set gives one turn to `auto`. No command builds this."""

    kind = "hand over"

    def prepare(self, fight: Fight) -> Action:
        return self

    def resolve(self, fight: Fight) -> None:
        names = group_name([fight.get(who) for who in self.once])
        waited = duration(fight.table.seats.pace.auto or 0)
        line = ("", f"The GM's limit of {waited} has run out. /undo takes this back.")
        fight.emit(Notice(f"Auto plays one turn for {names}", [line]))
        super().resolve(fight)


def hand_over(late: Sequence[Awaited]) -> HandOver:
    return HandOver(once=tuple(dict.fromkeys(who for each in late for who in each.ids)))
