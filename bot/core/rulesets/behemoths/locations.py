"""The places on a behemoth, and where a blow can land."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from bot.core.effects import conditions as c
from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.fight.stats import Stats
from bot.core.rules.sizes import Size
from bot.core.rules.weapons import Weapon
from bot.core.rulesets.behemoths import arithmetic
from bot.core.state import names
from bot.core.state.behemoth import MAX_LOCATIONS, Behemoth, Location
from bot.core.state.combatant import Combatant
from bot.core.words import fold, listed, match


def anatomy(size: Size) -> tuple[Location, ...]:
    """The torso comes first: it is where area effects land."""
    scale = arithmetic.scale(size)
    torso, head = scale.torso, scale.head
    return (
        Location(name="torso", height=torso),
        Location(name="left leg", limb=True),
        Location(name="right leg", limb=True),
        Location(name="left arm", limb=True, height=torso),
        Location(name="right arm", limb=True, height=torso),
        Location(name="head", height=head),
        Location(name="neck", height=head),
        Location(name="lower back", height=torso, covered=True),
        Location(name="mid chest", height=torso, covered=True),
        Location(name="soft palate", height=head, covered=True),
    )


def replaced(giant: Behemoth, place: Location) -> Behemoth:
    """With this in place of the location of the same name."""
    places = (place if each.name == place.name else each for each in giant.locations)
    return giant.but(locations=tuple(places))


def with_location(giant: Behemoth, name: str, changes: dict[str, Any]) -> Behemoth:
    """A new weak spot is covered, and players know nothing of it until it is found."""
    name = names.checked_name(name, "A location").lower()
    by_name = {fold(place.name): place for place in giant.locations}
    if old := by_name.get(fold(name)):
        tried = old.tried and changes.keys().isdisjoint(("multiplier", "found"))
        return replaced(giant, changed(old, changes).but(tried=tried))
    if "height" not in changes and (near := _near_matches(fold(name), by_name)):
        raise Refusal(
            f"There is no “{name}”. Did you mean {listed(near, last='or')}? "
            "To add a place of that name, give its height with /behemoth location."
        )
    if len(giant.locations) >= MAX_LOCATIONS:
        raise Refusal(f"A behemoth has {MAX_LOCATIONS} locations at most.")
    secret = changes.get("multiplier", 1) > 1
    torso = giant.locations[0]
    blank = Location(name="new", height=torso.height, covered=secret, listed=not secret)
    return giant.but(locations=(*giant.locations, changed(blank, changes | {"name": name})))


def _near_matches(typed: str, known: Collection[str]) -> list[str]:
    """Names that begin with what was typed, have a word that does, or are spelt much like it."""
    parts = [name for name in known if f" {typed}" in f" {name}"]
    return parts or get_close_matches(typed, known, cutoff=0.8)


def takes_wounds(place: Location, size: Size) -> bool:
    """A weak spot costs hit points, even on a limb."""
    return place.limb and not place.weak and arithmetic.has_limb_wounds(size)


def meaning(place: Location, size: Size) -> str:
    """What a hit there does, as far as players know."""
    if place.known_weak:
        effect = f"weak spot, ×{place.multiplier} damage"
    elif place.limb and arithmetic.has_limb_wounds(size):
        effect = "1 wound lames it, 2 fell it" if place.is_leg else "2 wounds stop its blow"
    elif place.tried and not place.weak:
        effect = "no weak spot: a fifth of the damage"
    else:
        effect = "a fifth of the damage"
    height = f"{place.height} ft up" if place.height else "on the ground"
    return f"{effect}; {height}{', covered' if place.covered else ''}"


def barrier(place: Location, attacker: Stats, weapon: Weapon, host: Combatant) -> str:
    """Why the attacker cannot strike there, if it cannot."""
    if host.effect(c.PRONE):
        return ""
    climb = attacker.who.climb
    aboard = climb if climb and climb.host == host.id else None
    if place.covered and not aboard:
        return "is covered: only a climber can get at it"
    if attacker.who.stand_in or not (weapon.melee or place.covered):
        return ""
    height, reach = aboard.height if aboard else 0, attacker.reach(weapon)
    if place.height > height + reach:
        return f"is {place.height} ft up, and {attacker.who.name} reaches {height + reach} ft"
    if _top_of(place, host) < height - reach:
        return f"is out of reach below {attacker.who.name}, who is {height} ft up"
    return ""


def _top_of(place: Location, host: Combatant) -> int:
    """Legs go up to the torso, and the torso up to the head."""
    assert host.behemoth
    torso = host.behemoth.locations[0]
    if place.name == torso.name:
        return max(torso.height, arithmetic.scale(host.sheet.size).head)
    return torso.height if place.is_leg else place.height


def named(host: Combatant, typed: str) -> Location:
    """Of the places that players know of."""
    assert host.behemoth
    known = {place.name: place for place in host.behemoth.locations if place.known}
    return match(typed, known | {"body": host.behemoth.locations[0]}, "location")


def aim_at(attacker: Stats, weapon: Weapon, host: Combatant, typed: str) -> Location:
    """The named place. With no name: a found weak spot, else the body, else a limb in reach."""
    assert host.behemoth
    if typed:
        place = named(host, typed)
        if why := barrier(place, attacker, weapon, host):
            raise Refusal(f"{host.name}'s {place.name} {why}. Climb with /behemoth climb.")
        return place
    known = (place for place in host.behemoth.locations if place.known)
    open_to_us = [each for each in known if not barrier(each, attacker, weapon, host)]
    if not open_to_us:
        raise Refusal(f"{attacker.who.name} can reach no part of {host.name} with that.")
    return min(open_to_us, key=lambda p: (not p.known_weak, p.limb, p.wounds >= arithmetic.SEVERED))
