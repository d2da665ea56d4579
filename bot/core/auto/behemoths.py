"""How to hurt a behemoth, and when a behemoth slams or sweeps."""

from collections.abc import Iterator

from bot.core.actions.base import Action
from bot.core.actions.roles import Role, ids_of
from bot.core.auto import targets
from bot.core.auto.outlook import Outlook
from bot.core.dice import parse
from bot.core.effects import conditions as c
from bot.core.fight.arms import arms_of, usable_choices
from bot.core.fight.stats import Stats
from bot.core.resolve.approach import distance_to
from bot.core.resolve.attacks import damage_formula
from bot.core.resolve.blows import Blow
from bot.core.rules.checks import total
from bot.core.rules.weapons import Weapon
from bot.core.rulesets.behemoths import RULES, areas, arithmetic, locations
from bot.core.rulesets.behemoths.area_attacks import Slam, Sweep
from bot.core.rulesets.behemoths.climbing import (
    HARMLESS_FALL,
    ClimbBehemoth,
    goal_of,
    grapple_bonus,
)
from bot.core.rulesets.behemoths.limbs import limb_threshold
from bot.core.rulesets.behemoths.switches import LIMB_EFFECTS
from bot.core.state.behemoth import Location
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.attack import Attack

GOOD_GRIP = 4
"""A grapple bonus with which a climb is worth the risk."""
HOPELESS_GRIP = 15
"""A grapple bonus so far below the behemoth's wins less than once in 25 tries."""
THRESHOLD_FOR_EACH_POOL = 3
"""A guess at a hidden limb threshold, from the pools that go with its size."""


def area_attacks(view: Outlook) -> Iterator[Action]:
    """A behemoth's, if they catch two foes, and no ally or sleeper."""
    me, grid = view.me, view.table.grid
    if not view.rules[RULES.module]:
        return
    who, giant = Role(ids=(me.id,)), view.stats(me.id)
    slammed = swept = [foe for foe in view.foes() if not foe.climb]
    if grid and me.square:
        exposed = [each for each in view.present() if areas.exposed(me, view.stats(each.id))]
        slammed = areas.inside(areas.slam_squares(grid, giant), exposed)
        swept = areas.swept(view.table, me, areas.best_facing(view.table, me))
    slammed = [w for w in slammed if view.stats(w.id).can_act and not w.effect(c.PRONE)]
    for action, caught in ((Slam(who=who), slammed), (Sweep(who=who), swept)):
        if len(caught) > 1 and not any(w.team == me.team or view.lets_sleep(w) for w in caught):
            yield action


def attacks(view: Outlook, members: list[Combatant], giant: Combatant) -> Iterator[Action]:
    """The best first: a weak spot, a leg, a climb, and then any blow that costs hit points.

    From far off it first shoots at what may be a weak spot, which could spare it the walk.
    """
    if not (giant.behemoth and view.rules[RULES.module]):
        return
    me, stats = view.me, view.stats(view.me.id)
    who, places = Role(ids=ids_of(members)), _body(giant)
    arms = view.worth_trying(giant, _arms(stats))

    def blows(at: list[Location], weapons: dict[str, Weapon]) -> Iterator[Action]:
        target = (Role(ids=(giant.id,)),)
        for name, weapon in weapons.items():
            for place in at:
                if not locations.barrier(place, stats, weapon, giant):
                    yield Attack(who=who, targets=target, weapon=name, location=place.name)

    def closing_in(wishes: list[Action]) -> Iterator[Action]:
        yield from wishes
        if wishes and not me.climb:
            yield from targets.moves_towards(view, who, [[giant]])

    main = next(iter(arms))
    blade = {main: arms[main]} if arms[main].melee else {}
    missiles = {name: weapon for name, weapon in arms.items() if not weapon.melee}
    promising = _promising(giant)
    if distance_to(me, giant) > stats.speed:
        yield from blows(promising, missiles)
    if any(place.known_weak for place in promising) or me.climb or giant.effect(c.PRONE):
        yield from closing_in([*blows(promising, arms)])
    if me.climbs(giant):
        yield from _moves_on_it(view, giant)
    elif blade and not giant.effect(c.PRONE):
        yield from closing_in([*blows(promising, blade)])
        if _can_wound(view, giant, main):
            yield from closing_in([*blows(_legs(giant), blade)])
        if could_climb(view, giant) and (climbs_well(view) or not missiles):
            yield from closing_in([climb(view, giant)])
    yield from closing_in([*blows([*promising, *places], arms)])
    if me.climbs(giant):
        yield from blows(_legs(giant), arms)


def _arms(stats: Stats) -> dict[str, Weapon]:
    """By name, in the order of the sheet. A climber has one hand free."""
    names = usable_choices(stats) or ["", "unarmed"]
    arms = {name: arms_of(stats, name).as_one_weapon(stats) for name in names}
    return {name: each for name, each in arms.items() if not (stats.who.climb and each.two_handed)}


def _body(giant: Combatant) -> list[Location]:
    """The places that cost hit points, as players know them."""
    assert giant.behemoth
    places = giant.behemoth.as_found().locations
    return [place for place in places if not locations.takes_wounds(place, giant.sheet.size)]


def _promising(giant: Combatant) -> list[Location]:
    """The weak spots that have been found, or else the usual ones that nobody has tried."""
    places = _body(giant)
    untried = [each for each in places if each.name in arithmetic.WEAK_SPOTS and not each.tried]
    return [each for each in places if each.known_weak] or untried


# Legs


def _legs(giant: Combatant) -> list[Location]:
    """Those that are left, the worst wounded first."""
    assert giant.behemoth
    legs = (leg for leg in giant.behemoth.as_found().legs if leg.wounds < arithmetic.SEVERED)
    return sorted(legs, key=lambda leg: -leg.wounds)


def _can_wound(view: Outlook, giant: Combatant, arms: str) -> bool:
    """Whether a good roll of its damage is likely to wound a leg, and so to help fell it."""
    assert giant.behemoth
    stats, size = view.stats(view.me.id), giant.sheet.size
    formula = damage_formula(stats, Blow(view.me.id, (), arms_of(stats, arms).attacks[0][0]))
    if not (formula and view.rules[LIMB_EFFECTS] and arithmetic.has_limb_wounds(size)):
        return False
    least, most = parse(formula.dice).root.bounds()
    good = formula.dealt(most - (most - least) // 4)
    threshold = THRESHOLD_FOR_EACH_POOL * arithmetic.scale(size).pools
    if view.user.knows(giant):
        threshold = limb_threshold(view.stats(giant.id))
    return good >= threshold and good > giant.behemoth.withstood


# Climbing


def could_climb(view: Outlook, giant: Combatant) -> bool:
    """Whether a climb would bring more of its body within reach, and is not hopeless."""
    me, stats = view.me, view.stats(view.me.id)
    if me.climb or me.behemoth or giant.effect(c.PRONE) or not view.rules[RULES.module]:
        return False
    wanted = _promising(giant) or _body(giant)[:1]
    blade = next(weapon for weapon in (*stats.weapons, stats.weapon("unarmed")) if weapon.melee)
    if not any(locations.barrier(place, stats, blade, giant) for place in wanted):
        return False
    host = view.stats(giant.id)
    if not (view.user.knows(giant) and host.can_act):
        return True
    skilled = arithmetic.climb_chance(me.sheet.climb or 0, giant.sheet.strength) > 0
    return skilled or total(grapple_bonus(host)) - total(grapple_bonus(stats)) < HOPELESS_GRIP


def climbs_well(view: Outlook) -> bool:
    stats = view.stats(view.me.id)
    return bool(stats.sheet.climb) or total(grapple_bonus(stats)) >= GOOD_GRIP


def climb(view: Outlook, giant: Combatant) -> ClimbBehemoth:
    who, host = Role(ids=(view.me.id,)), Role(ids=(giant.id,))
    return ClimbBehemoth(who=who, host=host, to=_next_place(view.me, giant).name)


def _next_place(climber: Combatant, giant: Combatant) -> Location:
    height = climber.climb.height if climber.climb else 0
    places = _promising(giant) or _body(giant)[:1] or _legs(giant)
    return min(places, key=lambda place: abs(place.height - height))


def _moves_on_it(view: Outlook, giant: Combatant) -> Iterator[Action]:
    hold = view.me.climb
    assert hold and giant.behemoth
    if goal_of(hold, giant.behemoth) != _next_place(view.me, giant).height:
        yield climb(view, giant)


def way_down(view: Outlook) -> Iterator[Action]:
    """For a climber who wants to leave. There is nothing to do while they are on their way."""
    hold, who = view.me.climb, Role(ids=(view.me.id,))
    assert hold
    giant = view.get(hold.host).behemoth
    legs = giant.as_found().legs if giant else []
    if hold.height <= HARMLESS_FALL or not legs:
        yield ClimbBehemoth(who=who, let_go=True)
    elif hold.goal != 0:
        yield ClimbBehemoth(who=who, to=legs[0].name)
