"""Turns a command's words for what is in the way into combatants, objects and ledges."""

from dataclasses import replace
from typing import Any

from bot.core.actions.roles import find
from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.fight.fight import Fight
from bot.core.model import Frozen
from bot.core.rules import objects
from bot.core.rules.sizes import Size
from bot.core.space.trajectory import Waypoint
from bot.core.state.sheet import Sheet
from bot.core.systems.hit_points import path_words
from bot.core.systems.hit_points.path_words import Mention
from bot.core.words import capitalised, clip, fold

DEFAULT_DROP = 10
BYSTANDER = "Bystander"


class Obstacles(Frozen):
    """The options of a command that say what is in the way."""

    wall: int | None = None
    wall_of: str | None = None
    bystander: str | None = None
    bystander_at: int | None = None
    in_the_way: str | None = None

    def waypoints(self, fight: Fight) -> tuple[Waypoint, ...]:
        if self.wall_of and self.wall is None:
            raise Refusal(f"Say how many feet away the {clip(self.wall_of, 40)} is, with wall.")
        if self.bystander and self.bystander_at is None:
            raise Refusal("Say how many feet along the path the bystander is, with bystander_at.")
        points: list[Waypoint] = []
        if self.wall is not None:
            mention = path_words.read(self.wall_of or "wall", self.wall)
            if not mention.reaction:  # In "stone block", "block" was read as a reaction.
                mention = replace(mention, name=objects.with_noun(mention.name, "wall"))
            points.append(_ledge(mention) or _object(mention))
        if self.bystander_at is not None:
            name, at = self.bystander or BYSTANDER, self.bystander_at
            exact = is_combatant(fight, name)
            mention = Mention(name, at, {}, None) if exact else path_words.read(name, at)
            points.append(_waypoint(fight, mention, points, is_creature=True))
        if not self.in_the_way:
            return tuple(points)
        known = {name for who in fight.present() for name in (who.name, who.unit)}
        for item in path_words.split(self.in_the_way, known):
            if is_combatant(fight, item):  # "Goblin 2" is a name, not a goblin at 2 ft.
                raise path_words.unclear(item)
            points.append(_waypoint(fight, path_words.read(item), points))
        return tuple(points)


def is_combatant(fight: Fight, name: str) -> bool:
    wanted = fold(name)
    return any(wanted in (fold(who.name), fold(who.unit or who.name)) for who in fight.present())


def _waypoint(
    fight: Fight, mention: Mention, before: list[Waypoint], is_creature: bool = False
) -> Waypoint:
    """In a blow between combatants, a creature that is not described must be one of them."""
    name, figures = mention.name, mention.figures
    if not figures and is_combatant(fight, name):
        return _combatant(fight, mention, before)
    if ledge := _ledge(mention):
        return ledge
    noun = objects.noun_of(name)
    solid = noun in objects.THINGS
    if solid or figures.keys() & {"hardness", "hp"} or not (name or mention.reaction or figures):
        return _object(mention)
    if any(who > 0 for who in fight.cast) and not (figures or _size_in(name) or name == BYSTANDER):
        return _combatant(fight, mention, before)
    described = figures or mention.reaction or _size_in(name) or noun in objects.CREATURES
    if is_creature or described:
        return _creature(mention)
    if name[:1].isupper():
        return _creature(mention).but(guessed=True)
    raise Refusal(
        f"Is “{name}” a creature or a thing? Write medium {name} at {mention.at}, "
        f"or {as_a_thing(name, mention.at)}."
    )


def as_a_thing(name: str, at: int) -> str:
    """What to type for an object that the bot does not know."""
    return f"{name} at {at} hardness 5 hp 20"


def _ledge(mention: Mention) -> Waypoint | None:
    if "drop" not in mention.figures and objects.noun_of(mention.name) not in objects.LEDGES:
        return None
    drop = max(0, mention.figures.get("drop", DEFAULT_DROP))
    return Waypoint(at=mention.at, name="ledge", drop=drop)


def _object(mention: Mention) -> Waypoint:
    """What cannot be named, or has no hit points, does not break."""
    name, noun = mention.name or "wall", objects.noun_of(mention.name)
    figures = objects.toughness(name) | mention.figures
    if "hp" not in figures and (noun in objects.BREAKABLE or "hardness" in figures):
        raise Refusal(f"How tough is the {name}? Write it like: {name} hardness 5 hp 20.")
    hp = max(1, figures["hp"]) if "hp" in figures else None
    return Waypoint(at=mention.at, name=name, hardness=max(0, figures.get("hardness", 0)), hp=hp)


def _combatant(fight: Fight, mention: Mention, before: list[Waypoint]) -> Waypoint:
    members = sorted(find(fight, mention.name), key=lambda who: fight.stats(who.id).out)
    # A blow at a whole unit strikes only the first who is standing.
    cast = sorted(map(fight.get, fight.cast), key=lambda who: fight.stats(who.id).out)
    busy = {who.unit or who.id: who.id for who in reversed(cast)}.values()
    free = [who for who in members if who.id not in (*busy, *(point.who for point in before))]
    if not free:
        raise Refusal(f"{mention.name} is already part of this blow, so can't be in the way too.")
    who = free[0]
    if mention.reaction:
        fight.user.require_control(who, "choose for")
    return Waypoint(at=mention.at, name=who.name, who=who.id, reaction=mention.reaction)


def _size_in(name: str) -> Size | None:
    return next((size for size in Size if size.value in fold(name).split()), None)


def _creature(mention: Mention) -> Waypoint:
    name, figures = mention.name, mention.figures
    numbers: dict[str, Any] = {
        "size": _size_in(name),
        "strength": figures.get("str", figures.get("strength")),
        "reflex": figures.get("reflex"),
    }
    changed(Sheet(), numbers)  # Refuses a number that no sheet could hold.
    title = capitalised(name) or BYSTANDER
    return Waypoint(at=mention.at, name=title, creature=numbers, reaction=mention.reaction)
