"""Which manoeuvre is worth using, by the figures that a side knows.

`auto` uses one that beats a plain attack. A turn's call offers the best, whether or not it does.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.core.actions.base import Action
from bot.core.actions.roles import Role
from bot.core.auto import behemoths, exalted, targets
from bot.core.auto.outlook import Outlook, outlook_of
from bot.core.effects import conditions as c
from bot.core.resolve.attack_rolls import attack_test
from bot.core.resolve.blows import Blow, Manoeuvre
from bot.core.resolve.forced_moves import is_immovable
from bot.core.rules.checks import Base, total
from bot.core.rulesets import knockback, shoves
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.knockback.hooks import roll_needed
from bot.core.rulesets.shoves.actions import ShoveAttack
from bot.core.rulesets.shoves.arithmetic import FEET as PUSHED
from bot.core.rulesets.shoves.arithmetic import ShoveKind
from bot.core.rulesets.shoves.events import STOOD_OVER, Shove
from bot.core.space import positions
from bot.core.space.trajectory import Bystander, Ledge, Obstacle, Solid, headings_away, plot
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET
from bot.core.state.sheet import most_attacks
from bot.core.state.table import Table
from bot.core.views.queries import Hurt

LIKELY, EVEN, FAIR, POSSIBLE = 7, 11, 13, 16
"""Rolls of a d20, which are reached 70%, 50%, 40% and 25% of the time."""
SKILLED = 4
"""An attack bonus that can spare a knock-down's penalty."""
GANG = 2

ForcedMove = Literal["send flying", "push", "knock down"]
_SHOVES: dict[ForcedMove, ShoveKind] = {"push": "back", "knock down": "down"}


class Prospect(NamedTuple):
    kind: ForcedMove | Literal["climb", "grab"]
    action: Action
    foe: Combatant
    beats_attack: bool


def best_manoeuvre(table: Table, who: Combatant) -> Prospect | None:
    """For someone who is up. It is never a hopeless one, or one that would be refused."""
    view = outlook_of(table, who)
    units = targets.ranked(view, [who])
    if view.base is Base.EXALTED:
        found = [Prospect("grab", grab, foe, True) for grab, foe in exalted.grabs(view, units)]
    else:
        foes = [unit[0] for unit in units[: targets.TRIED]]
        found = [each for foe in foes for each in (*_climbs(view, foe), *_forced_moves(view, foe))]
    found.sort(key=lambda each: not each.beats_attack)
    return next((each for each in found if view.allowed(each.action)), None)


def _climbs(view: Outlook, foe: Combatant) -> Iterator[Prospect]:
    if foe.behemoth and behemoths.could_climb(view, foe):
        yield Prospect("climb", behemoths.climb(view, foe), foe, behemoths.climbs_well(view))


def better_than_an_attack(view: Outlook, foe: Combatant) -> Iterator[Action]:
    """The forced moves that `auto` would use, the best first."""
    for kind, beats_attack in _openings(view, foe):
        if beats_attack and (action := _forced_move(view, foe, kind)):
            yield action


def _forced_moves(view: Outlook, foe: Combatant) -> Iterator[Prospect]:
    for kind, beats_attack in _openings(view, foe):
        if action := _forced_move(view, foe, kind):
            yield Prospect(kind, action, foe, beats_attack)


def _openings(view: Outlook, foe: Combatant) -> Iterator[tuple[ForcedMove, bool]]:
    """Those that have a fair chance, and if each beats an attack."""
    me, stats = view.me, view.stats(view.me.id)
    weapon, gap = stats.weapon(), positions.gap(me, foe) or 0
    if not weapon.melee or me.climbs(foe):
        return
    near, behind = not gap or gap <= stats.reach(weapon), None
    if not near and gap > stats.reach(weapon) + stats.speed:
        return
    over_the_edge = view.rules[knockback.RULES.module] and _way_over_the_edge(view, foe)
    if over_the_edge:
        yield "send flying", not _another_is_trying(view, foe)
    if foe.effect(c.PRONE) or view.stats(foe.id).out:
        return
    if (held := me.effect(STOOD_OVER)) and held.source == foe.id:
        yield "push", False
    if near and me.square and foe.square:
        behind = plot(view, me, foe, (), "").first(PUSHED)
    at_a_ledge = isinstance(behind, Ledge)
    timely = near and (at_a_ledge or not (_just_tried(me) or view.hurt(foe) >= Hurt.BLOODIED))
    may_fly = view.rules[knockback.RULES.module] and not over_the_edge
    if may_fly and (needed := _roll_needed(view, foe)) <= POSSIBLE:
        yield "send flying", timely and _is_worth_a_flight(view, foe, behind, needed)
    if view.rules[shoves.RULES.module] and not foe.behemoth:
        timely = timely and most_attacks(me.sheet) == 1
        if at_a_ledge:
            yield "push", timely
        if stats.melee_bonus >= SKILLED:
            yield "knock down", timely and not me.unit and _is_worth_felling(view, foe)


def _roll_needed(view: Outlook, foe: Combatant) -> int:
    """For the shortest flight. A hidden foe is as heavy as it looks."""
    weight = (foe.sheet.weight if view.user.knows(foe) else None) or foe.sheet.size
    return roll_needed(view.stats(view.me.id), weight)


def _way_over_the_edge(view: Outlook, foe: Combatant) -> str:
    """The direction of the nearest drop that a flight has a fair chance to reach, if any."""
    me, grid = view.me, view.table.grid
    if not (grid and me.square and foe.square):
        return ""
    feet = FEET + POSSIBLE - _roll_needed(view, foe)  # Each point over the DC is a foot more.
    if feet < FEET or not any(feature.drop for feature in grid.features.values()):
        return ""
    met = {name: plot(view, me, foe, (), name).first(feet) for name in headings_away(me, foe)}
    drops = {name: each.at for name, each in met.items() if isinstance(each, Ledge)}
    return min(drops, key=drops.__getitem__, default="")


def _is_worth_a_flight(view: Outlook, foe: Combatant, behind: Obstacle | None, needed: int) -> bool:
    me = view.me
    if me.sheet.size.above(foe.sheet.size) > 0:
        enough = FAIR
    elif most_attacks(me.sheet) == 1 and (isinstance(behind, Solid) or _purpose(foe)):
        enough = EVEN
    else:
        enough = LIKELY
    at_a_friend = isinstance(behind, Bystander) and view.get(behind.id).team == me.team
    return needed <= enough and not (at_a_friend or _another_is_trying(view, foe))


def _is_worth_felling(view: Outlook, foe: Combatant) -> bool:
    """It is casting a spell, or is outnumbered."""
    return _purpose(foe) == "spell" or (not foe.unit and view.survey.engaged[foe.id] > GANG)


def _forced_move(view: Outlook, foe: Combatant, kind: ForcedMove) -> Action | None:
    """None if the foe is known to be too firm to move, or too hard to hit."""
    stats, shove = view.stats(view.me.id), _SHOVES.get(kind)
    if view.user.knows(foe) and is_immovable(stats, view.stats(foe.id), intended=True):
        return None
    if not _can_hit(view, foe, Shove(shove) if shove else None):
        return None
    who, aimed = Role(ids=(view.me.id,)), (Role(ids=(foe.id,)),)
    if shove:
        return ShoveAttack(who=who, targets=aimed, shove=shove)
    return Knockback(who=who, targets=aimed, direction=_way_over_the_edge(view, foe))


def _can_hit(view: Outlook, foe: Combatant, manoeuvre: Manoeuvre | None) -> bool:
    """With less than a natural 20. An AC that is hidden is taken to be no obstacle."""
    if not view.user.knows(foe):
        return True
    me, target = view.stats(view.me.id), view.stats(foe.id)
    blow = Blow(view.me.id, ((foe.id,),), me.weapon(), manoeuvre=manoeuvre)
    test = attack_test(blow, me, target)
    return test.needs - total(test.modifiers) < 20


def _purpose(foe: Combatant) -> str:
    """That of what it is winding up, which everyone can see."""
    return foe.turn.plan.purpose if foe.turn and foe.turn.plan else ""


def _just_tried(me: Combatant) -> bool:
    kind = me.last_plan.order.kind if me.last_plan else ""
    return kind in (Knockback.kind, ShoveAttack.kind)


def _another_is_trying(view: Outlook, foe: Combatant) -> bool:
    """So the members of a unit do not all try it on one foe."""
    plans = (who.last_plan for who in view.allies() if who.id != view.me.id and who.last_plan)
    return any(plan.order.kind == Knockback.kind and foe.id in plan.targets for plan in plans)
