"""A turn on `auto` in the hit-point games."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.core.actions.base import Action
from bot.core.actions.roles import Role, ids_of
from bot.core.auto import abilities, behemoths, manoeuvres, targets
from bot.core.auto.outlook import Outlook
from bot.core.auto.retreat import Retreat, is_hero_at_zero, wants_to_leave
from bot.core.auto.targets import Unit
from bot.core.effects import conditions as c
from bot.core.fight.arms import arms_of, sheathed_weapon, usable_choices
from bot.core.rules.switches import ROUND_SEGMENTS
from bot.core.rulesets.shoves.events import STOOD_OVER
from bot.core.space import positions
from bot.core.state.combatant import Combatant
from bot.core.state.grid import FEET
from bot.core.systems.hit_points.acts import Recover, Wait
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.climbing_out import ClimbOut, depth_of
from bot.core.systems.hit_points.flying import Fly
from bot.core.systems.hit_points.leaving import Flee, Surrender
from bot.core.systems.hit_points.strike import Strike, most_attackers
from bot.core.turns.current import order_of

MOST_ON_A_MAP = 25
"""How many of a unit find their way in one action."""


def choose(view: Outlook, up: list[Combatant]) -> Action | None:
    """For the first of those who are up, and any like it. None if there is nobody to fight."""
    action = _best_action(view, _alike(view, up))
    return action.but(spares_sleepers=True) if isinstance(action, Strike) else action


def _best_action(view: Outlook, members: list[Combatant]) -> Action | None:
    me, who = members[0], Role(ids=ids_of(members))
    units = targets.ranked(view, members)
    if not units:
        return None
    if me.effects and (recovery := view.first_allowed(_recoveries(me, who))):
        return recovery
    if me.effect(c.CHARMED):
        return wait(view, who)
    if wants_to_leave(me) and (way_out := _way_out(view, who)):
        return way_out
    if me.square and is_stranded(view) and (way_up := _way_up(view, who)):
        return way_up
    if special := _special(view, members, units):
        return special
    if me.sheet.fly and _should_fly(view, units[0][0]) and (flight := view.allowed(Fly(who=who))):
        return flight
    if _may_attack(view, me):
        if not _needs_checking(me, units):
            winds_up, aimed = order_of(view.table).winds_up, targets.spread(view, members, units)
            return Attack(who=who, targets=aimed, timed=winds_up, in_round=not winds_up)
        if attack := view.first_allowed(_attacks(view, members, who, units)):
            return attack
        if move := view.first_allowed(targets.moves_towards(view, who, units)):
            return move
    return wait(view, who)


def wait(view: Outlook, who: Role) -> Action:
    return Wait(who=who, segments=max(1, view.rules[ROUND_SEGMENTS] // 2))


def _alike(view: Outlook, up: list[Combatant]) -> list[Combatant]:
    first = up[0]
    if len(up) == 1 or not first.unit:
        return [first]

    def state(who: Combatant) -> object:
        place = who.square and depth_of(view, who)
        bare = place, who.climb, who.feet_moved, who.spent, is_hero_at_zero(who)
        return who.unit, who.team, view.stats(who.id).conditions, bare

    wanted = state(first)
    alike = [who for who in up if state(who) == wanted]
    most = most_attackers(alike)
    return alike[: min(most, MOST_ON_A_MAP) if first.square else most]


def _recoveries(me: Combatant, who: Role) -> Iterator[Action]:
    if me.effect(c.PRONE):
        yield Recover(who=who, what="stand")
    if me.effect(c.DISARMED) or me.effect(c.SHIELD_LOST):
        yield Recover(who=who, what="pick up")


def _should_fly(view: Outlook, foe: Combatant) -> bool:
    """To get at a flyer, to shoot from out of reach, or to cross a long way faster."""
    me, stats = view.me, view.stats(view.me.id)
    if me.effect(c.AIRBORNE) or me.feet_moved or me.behemoth:
        return False
    far = (positions.gap(me, foe) or 0) > 2 * stats.speed and me.sheet.fly > me.sheet.speed
    return far or bool(foe.effect(c.AIRBORNE)) or not arms_of(stats).as_one_weapon(stats).melee


def _way_out(view: Outlook, who: Role) -> Action | None:
    """One who is stood over gives up. None for another who can't walk away, and so fights on."""
    if view.me.effect(STOOD_OVER):
        return view.allowed(Surrender(who=who))
    if view.me.climb:
        return view.first_allowed(behemoths.way_down(view)) or wait(view, who)
    return view.allowed(Retreat(who=who))


def is_stranded(view: Outlook) -> bool:
    """At the foot of a drop, with no foe there to walk up to."""
    if not depth_of(view, view.me):
        return False
    below = islice((foe for foe in view.foes() if depth_of(view, foe)), targets.TRIED)
    return not any(positions.approach(view, view.me, foe, FEET) for foe in below)


def _way_up(view: Outlook, who: Role) -> Action | None:
    """Whoever can neither fly nor climb out has no more part in the fight."""
    return view.first_allowed((Fly(who=who), ClimbOut(who=who), Flee(who=who)))


def _may_attack(view: Outlook, me: Combatant) -> bool:
    hindered = order_of(view.table).hindrance(me, "attack")
    return not (hindered or view.stats(me.id).prevented("attack"))


def _needs_checking(me: Combatant, units: list[Unit]) -> bool:
    """With no map, heights or behemoths, nothing can refuse a plain attack or make it futile."""
    foes = (foe for unit in units for foe in unit)
    limited = me.square or me.climb or me.effects or me.behemoth or units[0][0].seen_immune
    return bool(limited) or any(foe.climb or foe.behemoth or foe.effect(c.AIRBORNE) for foe in foes)


def _attacks(
    view: Outlook, members: Sequence[Combatant], who: Role, units: list[Unit]
) -> Iterator[Action]:
    """Its usual arms if they reach, and otherwise a missile or a walk towards the foe."""
    me, stats = members[0], view.stats(members[0].id)
    usual, names = arms_of(stats).as_one_weapon(stats), ("", *usable_choices(stats))
    carried = {name: arms_of(stats, name).as_one_weapon(stats) for name in names}
    carried = view.worth_trying(units[0][0], carried)
    blades = [name for name in carried if carried[name].melee and name not in ("", "unarmed")]
    missiles = [name for name in carried if name and not carried[name].melee]
    feet = positions.gap(me, units[0][0]) or 0
    first, sheathed = "", sheathed_weapon(stats)
    closes_in = (usual.melee or sheathed in blades) and _has_done_shooting(me, units[0][0])
    if closes_in:
        first = sheathed
    elif usual.melee and missiles and feet > stats.speed:
        first = missiles[0]
    elif not usual.melee and blades and feet == FEET:
        first = blades[0]
    # On the wheel, a long walk is made in stages, since the foe will have moved by its end.
    far = feet > stats.reach(usual) + 2 * stats.speed
    wished = dict.fromkeys((first, "", *missiles[:1], *blades[:1]))
    for weapon in (name for name in wished if name in carried):
        melee = carried[weapon].melee
        for place in range(0 if melee and far else min(len(units), targets.TRIED)):
            aimed = targets.spread(view, members, units[place:])
            attack = Attack(who=who, targets=aimed, weapon=weapon)
            if melee and feet > stats.speed and not place:
                yield attack.but(charge=True)
            yield attack
        if closes_in and weapon == first and feet > stats.speed and not me.feet_moved:
            yield from targets.moves_towards(view, who, units[:1])


def _has_done_shooting(me: Combatant, foe: Combatant) -> bool:
    """It gets one opening shot, or two sides with bows would never come to blows."""
    keeps_back = any(each.is_spell for each in me.sheet.abilities) and not me.sheet.warrior
    return bool(me.last_plan) and not (keeps_back or foe.effect(c.AIRBORNE))


def _special(view: Outlook, members: list[Combatant], units: list[Unit]) -> Action | None:
    """Something better than a plain attack, for the first of them."""
    me = members[0]
    if me.sheet.abilities:
        if use := abilities.choose(view, units):
            return use
        if me.square and not me.feet_moved and (move := _to_the_fallen(view)):
            return move
    if not _may_attack(view, me):
        return None
    if me.behemoth and (area := view.first_allowed(behemoths.area_attacks(view))):
        return area
    foe = units[0][0]
    better = manoeuvres.better_than_an_attack(view, foe)
    return view.first_allowed(better) or view.first_allowed(behemoths.attacks(view, members, foe))


def _to_the_fallen(view: Outlook) -> Action | None:
    """A healer walks to an ally who is down and out of range."""
    patients = (who for each in abilities.usable(view) for who in abilities.patients(view, each))
    fallen = [[who] for who in patients if not view.stats(who.id).can_act]
    if not fallen:
        return None
    return view.first_allowed(targets.moves_towards(view, Role(ids=(view.me.id,)), fallen))
