"""The call to whoever is up in an `exalted` encounter."""

from dataclasses import dataclass, field, replace

from bot.core.errors import Refusal
from bot.core.narrate.endings import verdict
from bot.core.rules.checks import Base, modifiers
from bot.core.state import names
from bot.core.state.table import Table
from bot.core.systems.exalted import shown
from bot.core.systems.exalted.fighter import Fighter
from bot.core.systems.exalted.switches import CHILD_BODIES
from bot.core.systems.exalted.turn_order import call_token, those_up
from bot.core.views.cards import EVERYONE, CardView, Viewer
from bot.core.views.situation import Situation, see_situation
from bot.core.views.table import knows, visible
from bot.core.views.turns import OVER, OrdersView, see_orders


@dataclass(frozen=True, slots=True)
class BrawlTarget:
    """Someone to hit or grab, or those of a unit who are in the same state."""

    name: str
    ids: tuple[int, ...]
    hint: str


@dataclass(frozen=True, slots=True)
class BrawlCall:
    table: int
    token: str
    user: int
    turn: int
    decided: str
    """Who has won, once a side is beaten."""
    """A side is beaten, so the fight can end."""
    name: str = ""
    ids: tuple[int, ...] = ()
    """Empty if nobody is left to act this turn."""
    situation: Situation | None = None
    pools: tuple[tuple[str, str], ...] = ()
    offers: frozenset[str] = frozenset()
    again: str = ""
    orders: OrdersView = field(default_factory=OrdersView)
    foes: tuple[BrawlTarget, ...] = ()
    bodies: tuple[BrawlTarget, ...] = ()
    best_grab: BrawlTarget | None = None
    """Whoever is most worth wielding, if anyone is."""


def see_brawl_call(table: Table, token: str) -> BrawlCall:
    """As the channel sees it."""
    return _see(table, token, EVERYONE, 0)


def see_own_brawl_call(table: Table, viewer: Viewer, token: str, stunt: int) -> BrawlCall:
    view = _see(table, token, viewer, stunt)
    if not viewer.keeps(table.combatants[view.ids[0]].player if view.ids else None):
        raise Refusal(f"That is {view.name or 'the GM'}'s turn, so your press did nothing.")
    return view


def see_pools(table: Table, viewer: Viewer, typed: str, stunt: int) -> CardView:
    if table.setup.base is not Base.EXALTED:
        raise Refusal("Only an Exalted encounter has pools. /brawl swing can preview bare numbers.")
    everyone = visible(table, viewer)
    mine = [who for who in those_up(table) if viewer.keeps(who.player)]
    mine = mine or [who for who in everyone if who.player == viewer.user]
    if not typed and not names.are_one(mine):
        raise Refusal("Name the combatant that you mean.")
    me = Fighter(table, (names.find(everyone, typed) if typed else mine)[0])
    if not knows(viewer, me.who):
        raise Refusal(f"{me.name}'s numbers are hidden.")
    lines = shown.turn_lines(me, modifiers((stunt, "stunt"))) + shown.defence_lines(me)
    return CardView(f"{me.name}'s pools", tuple(lines))


def _see(table: Table, token: str, viewer: Viewer, stunt: int) -> BrawlCall:
    if not token or token != call_token(table):
        raise Refusal(OVER)
    up, seats = those_up(table), table.seats
    call = BrawlCall(seats.id, token, seats.gms[0], table.brawl.turn, verdict(table))
    if not up:
        return call
    me = Fighter(table, up[0])
    known = knows(viewer, me.who)
    others = [
        Fighter(table, w) for w in table.combatants.values() if not w.staged and w.id != me.id
    ]
    held = {each.victim.id for each in (me, *others) if each.victim}
    mine = me.victim.id if me.victim else None
    foes = [f for f in others if f.who.team != me.who.team and not f.out and f.id != mine]
    loose = [each for each in others if each.id not in held]
    if not table.setup.rules[CHILD_BODIES]:
        loose = [each for each in loose if not each.body.compassion]
    loose.sort(key=lambda each: (each.who.team == me.who.team and not each.out, each.out))
    return replace(
        call,
        user=me.who.player or call.user,
        name=names.group_name(up),
        ids=tuple(who.id for who in up),
        situation=see_situation(table, [who.id for who in up]),
        pools=tuple(shown.turn_lines(me, modifiers((stunt, "stunt")))) if known else (),
        offers=frozenset(_offers(me, known)),
        again=me.who.last_plan.text if me.who.last_plan and not me.prone else "",
        orders=see_orders(table, me.who),
        foes=_grouped(foes),
        bodies=_grouped(loose),
    )


def _offers(me: Fighter, known: bool) -> set[str]:
    """A button that is missing must not tell of a hidden number."""
    rest = "rest" if me.state.winded else "wait"
    if me.prone:
        return {"rise", rest}
    if me.victim:
        throws = not known or me.sheet.strength_dots >= me.victim.body.throw
        able = {"throw": throws, "shield": not me.victim.state.ruined}
        return {"swing", "drop", "keep", *(offer for offer in able if able[offer])}
    if me.holder:
        return {"attack", "intercept", rest} | (set() if me.state.aborted else {"escape"})
    return {"attack", "grab", "cover", rest}


def _grouped(everyone: list[Fighter]) -> tuple[BrawlTarget, ...]:
    groups: dict[tuple[str, str], list[Fighter]] = {}
    for each in everyone:
        state = each.life.value if each.out else ""
        groups.setdefault((each.who.unit or each.name, state), []).append(each)
    marks = []
    for (name, state), members in groups.items():
        first = members[0]
        hint = f"{state} {first.sheet.body}, Strength {first.body.lift} to lift".strip()
        label = (name if len(members) > 1 else first.name) + (f" ({state})" if state else "")
        marks.append(BrawlTarget(label, tuple(each.id for each in members), hint))
    return tuple(marks)
