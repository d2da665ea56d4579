"""The second step of a manoeuvre: which way to send a foe flying, or where on a behemoth."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.core.actions.roles import Role
from bot.core.auto.outlook import Outlook, outlook_of
from bot.core.errors import FOE_IS_GONE, Refusal
from bot.core.resolve.approach import distance_to
from bot.core.rulesets.behemoths import locations
from bot.core.rulesets.behemoths.climbing import ClimbBehemoth
from bot.core.space import positions
from bot.core.space.trajectory import Bystander, Ledge, Obstacle, Solid, headings_away, plot
from bot.core.state.combatant import Combatant
from bot.core.state.table import Table
from bot.core.systems.hit_points.attack import Attack
from bot.core.systems.hit_points.turn import TurnAction
from bot.core.views.cards import Viewer
from bot.core.views.turns import see_own_call

FEET_PREVIEWED, OBSTACLES_PREVIEWED = 30, 3


class InTheWay(NamedTuple):
    feet: int
    name: str = ""
    drop: int = 0
    ally: bool = False


class Direction(NamedTuple):
    name: str
    meets: tuple[InTheWay, ...]


@dataclass(frozen=True, slots=True)
class FlightPreview:
    table: int
    token: str
    foe: int
    name: str
    directions: tuple[Direction, ...]
    """The most promising first."""


class PlaceChoice(NamedTuple):
    name: str
    meaning: str
    climb: bool
    """It is out of reach, but can be climbed to."""


@dataclass(frozen=True, slots=True)
class PlacesView:
    table: int
    token: str
    foe: int
    name: str
    places: tuple[PlaceChoice, ...]


def _outlook_and_foe(
    table: Table, viewer: Viewer, token: str, key: int
) -> tuple[Outlook, Combatant]:
    """The outlook of whoever is up, and the nearest of the target's members."""
    call = see_own_call(table, viewer, token)
    view = outlook_of(table, table.combatants[call.ids[0]])
    members = [view.get(who) for foe in call.targets if foe.key == key for who in foe.ids]
    if not members:
        raise Refusal(FOE_IS_GONE)
    return view, min(members, key=lambda foe: distance_to(view.me, foe))


def see_flights(table: Table, viewer: Viewer, token: str, key: int) -> FlightPreview | None:
    """None where there is nothing to choose: off the map, or with open ground all round."""
    view, foe = _outlook_and_foe(table, viewer, token, key)
    if not (view.me.square and foe.square):
        return None
    allowed, straight = headings_away(view.me, foe), positions.heading(view.me, foe)
    directions = []
    for name in sorted(allowed, key=lambda each: allowed[each] != straight):
        obstacles = sorted(plot(view, view.me, foe, (), name).obstacles, key=lambda each: each.at)
        near = [each for each in obstacles if each.at <= FEET_PREVIEWED][:OBSTACLES_PREVIEWED]
        directions.append(Direction(name, tuple(_seen(view, each) for each in near)))
    if not any(each.meets for each in directions):
        return None
    directions.sort(key=_rank)
    return FlightPreview(table.seats.id, token, foe.id, foe.name, tuple(directions))


def _seen(view: Outlook, obstacle: Obstacle) -> InTheWay:
    if isinstance(obstacle, Bystander):
        who = view.get(obstacle.id)
        return InTheWay(obstacle.at, who.name, ally=who.team == view.me.team)
    if isinstance(obstacle, Ledge):
        return InTheWay(obstacle.at, drop=obstacle.drop)
    assert isinstance(obstacle, Solid)
    return InTheWay(obstacle.at, f"the {obstacle.name}")


def _rank(direction: Direction) -> tuple[bool, int, int]:
    """Lower is better: clear of allies, then the nearest drop, then the nearest thing to hit."""
    meets, never = direction.meets, FEET_PREVIEWED + 1
    drop = min((each.feet for each in meets if each.drop), default=never)
    return any(each.ally for each in meets), drop, meets[0].feet if meets else never


def at_a_place(giant: int, place: str, climb: bool) -> TurnAction:
    host = Role(ids=(giant,))
    return ClimbBehemoth(host=host, to=place) if climb else Attack(targets=(host,), location=place)


def see_places(table: Table, viewer: Viewer, token: str, key: int) -> PlacesView:
    """The places that the table knows of, and that can be struck or else climbed to."""
    view, giant = _outlook_and_foe(table, viewer, token, key)
    known = [each for each in giant.behemoth.locations if each.known] if giant.behemoth else []
    who, places = Role(ids=(view.me.id,)), []
    for place in sorted(known, key=lambda each: not each.known_weak):
        for climb in (False, True):
            if view.allowed(at_a_place(giant.id, place.name, climb).but(who=who)):
                places.append(
                    PlaceChoice(place.name, locations.meaning(place, giant.sheet.size), climb)
                )
                break
    if not places:
        raise Refusal(f"{view.me.name} can reach no part of {giant.name} from here. Move first.")
    places.sort(key=lambda each: each.climb)
    return PlacesView(table.seats.id, token, giant.id, giant.name, tuple(places))
