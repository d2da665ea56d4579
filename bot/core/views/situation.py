"""How things stand for whoever is choosing a turn. It holds only what the table can see."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.state.combatant import Combatant, Plan
from bot.core.state.names import group_name
from bot.core.state.table import Table
from bot.core.views.cards import EVERYONE
from bot.core.views.table import CombatantView, see_combatants, visible
from bot.core.views.turns import TargetView, targets_of

FOES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class FoeView:
    """A lone foe, or those of a unit who are still standing."""

    members: Sequence[CombatantView]
    feet: int
    """0 without a map."""
    soonest: CombatantView
    """The member whose action matters first."""
    threatens: bool
    """That action is aimed at the one who is choosing, or may catch them."""


@dataclass(frozen=True, slots=True)
class Situation:
    name: str
    own: Sequence[CombatantView]
    foes: Sequence[FoeView]
    """Those who threaten come first, the soonest of them first, and then the nearest."""
    more: int
    """How many other foes and units there are."""
    now: int


def see_situation(table: Table, ids: Sequence[int]) -> Situation:
    present = {who.id: who for who in visible(table, EVERYONE)}
    own = [present[who] for who in ids]
    targets = targets_of(table, own[0], list(present.values()))
    threats = {target.key: _first_to_strike(table, target, own) for target in targets}

    def urgency(target: TargetView) -> tuple[bool, int]:
        threat = threats[target.key]
        return threat is None, _time(threat) if threat else 0

    shown = sorted(targets, key=urgency)[:FOES_SHOWN]
    wanted = [*own, *(present[who] for target in shown for who in target.ids)]
    seen = {who.id: who for who in see_combatants(table, wanted, EVERYONE)}
    foes = []
    for target in shown:
        threat, members = threats[target.key], [seen[who] for who in target.ids]
        soonest = min(members, key=lambda who: (who.at is None, who.at or 0, who.place is None))
        foes.append(
            FoeView(members, target.feet, seen[threat.id] if threat else soonest, bool(threat))
        )
    more = len(targets) - len(shown)
    return Situation(group_name(own), [seen[who] for who in ids], foes, more, table.clock.now)


def _time(who: Combatant) -> int:
    return who.turn.at if who.turn else 0


def _first_to_strike(table: Table, foes: TargetView, own: list[Combatant]) -> Combatant | None:
    ours = {who.id for who in own}
    members = (table.combatants[who] for who in foes.ids)
    aiming = (w for w in members if w.turn and w.turn.plan and _threatens(w.turn.plan, ours))
    return min(aiming, key=_time, default=None)


def _threatens(plan: Plan, ours: set[int]) -> bool:
    """An attack with no target, as a slam or a sweep, may catch anyone."""
    return not ours.isdisjoint(plan.targets) if plan.targets else plan.purpose == "attack"
