"""The table as the asker knows it. Every sum is done on this copy, so none can use a secret."""

from dataclasses import dataclass
from typing import Any

from bot.core.rules.checks import Base
from bot.core.state.behemoth import Behemoth
from bot.core.state.combatant import Combatant, Plan, Standing, Turn
from bot.core.state.effects import Effect
from bot.core.state.exalted import DEFAULT_DOTS, BrawlRound, BrawlState, ExaltedSheet
from bot.core.state.people import Server
from bot.core.state.sheet import MAX_HP, Sheet
from bot.core.state.table import Table
from bot.core.systems.exalted.fighter import Fighter
from bot.core.systems.exalted.turn_order import those_up
from bot.core.views.cards import Viewer
from bot.core.views.table import knows, see_combatant, visible

HIDDEN_NOTE = "", "Hidden numbers play no part. Give your own guesses as options."
AT_RANDOM = Standing(guards="random", strikes="random")


@dataclass(frozen=True, slots=True)
class VisibleTable:
    table: Table
    viewer: Viewer
    guessed: frozenset[int]
    """Those whose sheets are blank here, because the real ones are hidden."""
    server: Server


def visible_table(table: Table, viewer: Viewer, server: Server) -> VisibleTable:
    everyone = {
        who.id: _without_orders(who) if knows(viewer, who) else _as_seen(table, who, viewer)
        for who in visible(table, viewer)
    }
    copy = Table(
        seats=table.seats.but(fix=None),
        setup=table.setup,
        clock=table.clock.but(opening={}, opening_hp={}),
        brawl=_order_as_seen(table),
        grid=table.grid,
        combatants=everyone,
    )
    hidden = (who for who in everyone if not knows(viewer, table.combatants[who]))
    return VisibleTable(copy, viewer, frozenset(hidden), server)


def _without_orders(who: Combatant) -> Combatant:
    """Standing orders and picks made ahead are kept even from the GM."""
    return who.but(standing=AT_RANDOM, last_plan=_last_attack(who), turn=_public_turn(who))


def _public_turn(who: Combatant) -> Turn | None:
    """The guards that it has used were revealed at the table. A plan may hold picks."""
    turn = who.turn
    if turn is None:
        return None
    return turn.but(plan=turn.plan and _without_options(turn.plan), wounds=0)


def _last_attack(who: Combatant) -> Plan | None:
    """The table saw whom it was at. With no map, that says who is beside whom."""
    plan = who.last_plan
    return _without_options(plan) if plan and plan.purpose == "attack" else None


def _without_options(plan: Plan) -> Plan:
    return plan.but(order=plan.order.but(options={}))


def _as_seen(table: Table, who: Combatant, viewer: Viewer) -> Combatant:
    """Built afresh from what the table can see, so a field added later is left out by default."""
    seen = see_combatant(table, who, viewer)
    exalted = table.setup.base is Base.EXALTED
    looks = _body_as_seen(Fighter(table, who)) if exalted else {}
    return Combatant(
        id=seen.id,
        name=seen.name,
        unit=seen.unit,
        block=who.block,
        side=seen.team,
        player=seen.player,
        square=seen.square,
        sheet=Sheet(size=seen.size, max_hp=MAX_HP),
        exalted=DEFAULT_DOTS.but(**looks) if exalted else None,
        brawl=who.brawl and _holds_as_seen(who.brawl),
        hp=MAX_HP,
        effects=tuple(_effect_as_seen(who, name) for name in seen.conditions),
        standing=AT_RANDOM,
        last_plan=_last_attack(who),
        turn=_public_turn(who),
        behemoth=who.behemoth and _giant_as_seen(who.behemoth),
        climb=who.climb and who.climb.but(feet_a_round=0, rounds_left=0, next_at=0),
    )


def _effect_as_seen(who: Combatant, name: str) -> Effect:
    effect = who.effect(name)
    if effect and effect.public:
        return Effect(name=name, bonuses=effect.bonuses, stacking=effect.stacking)
    return Effect(name=name)


def _giant_as_seen(giant: Behemoth) -> Behemoth:
    return Behemoth(
        type="", hit_die=8, pools=1, spare_pools=0, locations=giant.as_found().locations
    )


def _body_as_seen(me: Fighter) -> dict[str, Any]:
    """What a body is worth in the hand is public. Spikes and an anima show, but not their dice."""
    figures = {f"body_{name}": value for name, value in me.body}
    return {name: value for name, value in figures.items() if name in ExaltedSheet.model_fields} | {
        "body": me.sheet.body,
        "grounded": me.body.flying is None,
        "spikes": min(1, me.sheet.spikes),
        "anima": min(1, me.anima),
    }


def _holds_as_seen(state: BrawlState) -> BrawlState:
    return BrawlState(
        hold=state.hold,
        carried=state.carried,
        winded=state.winded,
        under=state.under,
        defences=state.defences,
        guarding=state.guarding,
        ruined=state.ruined,
    )


def _order_as_seen(table: Table) -> BrawlRound:
    """Who is up, without the scores that put them there."""
    up = those_up(table)
    return BrawlRound(turn=table.brawl.turn if up else 0, scores={who.id: 1 for who in up})
