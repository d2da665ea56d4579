"""The call to whoever is up. It is posted in the channel, so it holds only what is public."""

from dataclasses import dataclass, replace

from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fight import arms
from bot.core.fight.stats import Stats, stats_of
from bot.core.narrate.endings import verdict
from bot.core.resolve.helpless_and_unseen import is_unaware
from bot.core.rules.switches import HouseRules
from bot.core.space import positions
from bot.core.state import names
from bot.core.state.combatant import Combatant
from bot.core.state.table import Table
from bot.core.turns.current import order_of
from bot.core.turns.order import repeatable
from bot.core.views.cards import Viewer
from bot.core.views.queries import AbilityOffer, AbilityOffers, time_name

OVER = "That turn has been taken or undone, so this button does nothing now."


@dataclass(frozen=True, slots=True)
class TargetView:
    key: int
    """The first member's id, standing or not, so that it holds while a unit thins."""
    name: str
    ids: tuple[int, ...]
    feet: int
    """0 without a map."""


@dataclass(frozen=True, slots=True)
class OrdersView:
    """What a call says of standing orders."""

    waiting: bool = False
    """They would be followed, but for an undo or the end of a long run."""
    why_asked: str = ""
    repeats: bool = False
    """The next attack will be repeated."""


def see_orders(table: Table, who: Combatant) -> OrdersView:
    # A refusal may speak of the combatant's own numbers.
    why = "Its orders have stopped." if who.hidden and who.why_asked else who.why_asked
    foes = (each for each in table.combatants.values() if each.team != who.team and not each.staged)
    waiting = who.has_orders and any(not stats_of(foe, table.setup).out for foe in foes)
    return OrdersView(waiting, why, who.orders == "keep attacking")


@dataclass(frozen=True, slots=True)
class CallView:
    table: int
    token: str
    user: int
    ping: bool
    when: str
    """Such as `segment 4` or `round 2`."""
    name: str
    ids: tuple[int, ...]
    conditions: tuple[str, ...]
    again: str
    targets: tuple[TargetView, ...]
    """Foes still standing, nearest first."""
    rules: HouseRules
    orders: OrdersView
    can_strike: bool
    can_stand: bool
    can_pick_up: bool
    mapped: bool
    behemoth: bool
    decided: str
    """Who has won, once a side is beaten and the fight can end."""
    hidden: bool
    """If so, its routines and abilities are only in the view of whoever takes the turn."""
    routines: tuple[tuple[int, str], ...] = ()
    """And sneaks. Each has its place in `weapons`."""
    abilities: tuple[AbilityOffer, ...] = ()
    weapons: tuple[str, ...] = ()
    """Routines, sneaks and weapons. Only in the view of whoever takes the turn."""


def calls(table: Table) -> dict[str, tuple[int, list[Combatant]]]:
    """One group for each user who is up, by a token that changes when that turn is over."""
    seats = table.seats
    found: dict[int, list[Combatant]] = {}
    if seats.status == "open":
        for group in order_of(table).up_groups(table):
            found.setdefault(group[0].player or seats.gms[0], group)
    return {_token(table, user, group): (user, group) for user, group in found.items()}


def _token(table: Table, user: int, group: list[Combatant]) -> str:
    token = f"{group[0].id}.{table.clock.now}.{table.seats.epoch}.{user}"
    if any(who.effect(c.BONUS_SPENT) for who in group):
        token += "b"
    moved = sum(who.feet_moved for who in group)
    return f"{token}.{moved}" if moved else token


def see_call(table: Table, token: str) -> CallView:
    call = calls(table).get(token)
    if call is None:
        raise Refusal(OVER)
    user, group = call
    first, now = group[0], table.clock.now
    members = [stats_of(who, table.setup) for who in group]
    shared = set.intersection(*(set(each.conditions) for each in members))
    others = table.present()
    declared = (who for who in others if who.turn and who.turn.since == now)
    decided = verdict(table)
    view = CallView(
        table=table.seats.id,
        token=token,
        user=user,
        ping=not (decided or any(who.player == first.player for who in declared)),
        when=time_name(table, now),
        name=names.group_name(group),
        ids=tuple(who.id for who in group),
        conditions=tuple(name for name in members[0].conditions if name in shared),
        again=repeatable(table, first),
        targets=targets_of(table, first, others),
        rules=table.setup.rules,
        orders=see_orders(table, first),
        can_strike=any(not each.prevented("attack") for each in members),
        can_stand=any(each.who.effect(c.PRONE) and not each.prevented("stand") for each in members),
        can_pick_up=any(who.effect(c.DISARMED) or who.effect(c.SHIELD_LOST) for who in group),
        decided=decided,
        mapped=first.square is not None,
        behemoth=first.behemoth is not None,
        hidden=any(who.hidden for who in group),
    )
    if all(order_of(table).hindrance(who, "attack") for who in group):
        attacked = first.last_plan and first.last_plan.purpose == "attack"
        view = replace(view, targets=(), again="" if attacked else view.again)
    return view if view.hidden else _with_sheet_choices(table, view, with_default=False)


def _with_sheet_choices(table: Table, view: CallView, with_default: bool) -> CallView:
    """The first routine is the default, which the plain attack button makes."""
    members = [Stats(table.combatants[who], table.setup) for who in view.ids]
    first, offers = members[0], dict[tuple[str, str], AbilityOffer]()
    special = {each.name for each in first.sheet.routines}
    foes = (table.combatants[who] for target in view.targets for who in target.ids)
    if first.sheet.traits and any(is_unaware(first, stats_of(foe, table.setup)) for foe in foes):
        special.update(arms.SNEAKS)
    routines = [each for each in enumerate(arms.choices(first)) if each[1] in special]
    if first.sheet.routines and not with_default:
        routines = routines[1:]
    for stats in members:
        if stats.sheet.abilities and not stats.prevented("attack"):
            for each in stats.ask(AbilityOffers(table, stats, [])).offers:
                offers.setdefault((each.owner, each.name), each)
    return replace(view, routines=tuple(routines), abilities=tuple(offers.values()))


def see_own_call(table: Table, viewer: Viewer, token: str) -> CallView:
    view = see_call(table, token)
    first = table.combatants[view.ids[0]]
    if not viewer.keeps(first.player):
        raise Refusal(f"That is {view.name}'s turn, so your press did nothing.")
    view = _with_sheet_choices(table, view, with_default=True)
    return replace(view, weapons=arms.choices(stats_of(first, table.setup)))


def targets_of(table: Table, first: Combatant, others: list[Combatant]) -> tuple[TargetView, ...]:
    foes: dict[str, list[Combatant]] = {}
    for who in others:
        if who.team != first.team:
            foes.setdefault(who.unit or who.name, []).append(who)
    targets = []
    for name, members in foes.items():
        if standing := [who for who in members if not stats_of(who, table.setup).beaten]:
            feet = min(filter(None, (positions.gap(first, who) for who in standing)), default=0)
            targets.append(TargetView(members[0].id, name, tuple(w.id for w in standing), feet))
    return tuple(sorted(targets, key=lambda target: target.feet))
