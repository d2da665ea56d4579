"""A part in an action, played by named combatants or by a stand-in made from typed numbers."""

from typing import Any, Self

from pydantic import Field

from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.fight.fight import Fight
from bot.core.model import Frozen
from bot.core.state import names
from bot.core.state.combatant import Combatant
from bot.core.state.sheet import Sheet
from bot.core.state.table import WRONG_STATUS


class Role(Frozen):
    name: str = ""
    """As typed. `bound` turns it into ids."""
    ids: tuple[int, ...] = ()
    numbers: dict[str, Any] = Field(default_factory=dict)
    """Sheet fields that hold for this action only."""
    alias: str = ""
    player: int | None = None
    """A stand-in's name, and who answers for it."""

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        # Pydantic would copy each action's default role, which never changes, because of its dict.
        return self

    @property
    def named(self) -> bool:
        return bool(self.name or self.ids)

    def without(self, *fields: str) -> "Role":
        return self.but(numbers={k: v for k, v in self.numbers.items() if k not in fields})

    def bound(self, fight: Fight) -> "Role":
        found = self.but(name="", ids=ids_of(find(fight, self.name))) if self.name else self
        if found.numbers:
            for who in map(fight.get, found.ids):
                fight.user.require_control(who, "change the numbers of")
        return found

    def each_bound(self, fight: Fight, apart: bool = False) -> list["Role"]:
        """As `bound`, for a list of names and sides. `apart` is as in `names.find_each`."""
        if not self.name:
            return [self.bound(fight)]
        require_open(fight)
        groups = names.find_each(fight.present(), self.name, apart)
        return [self.but(name="", ids=ids_of(group)).bound(fight) for group in groups]

    def cast(self, fight: Fight, stand_in: str = "") -> tuple[int, ...]:
        """Those still here who play the part."""
        if not self.ids:
            sheet = changed(Sheet(), self.numbers)
            return (fight.add_stand_in(self.alias or stand_in, sheet, player=self.player),)
        present = tuple(filter(fight.is_present, self.ids))
        fight.cast += present
        if self.numbers:
            for who in map(fight.get, present):
                fight.override(who.with_numbers(self.numbers))
                fight.reply.discreet |= who.hidden
        return present

    def one(self, fight: Fight, stand_in: str = "") -> Combatant:
        """The combatant, or a unit's next standing member."""
        members = self.cast(fight, stand_in)
        if not members:
            raise Refusal("Someone it concerns is no longer in the encounter.")
        return fight.get(min(members, key=lambda who: fight.stats(who).target_rank))


def role(name: str | None = None, **numbers: Any) -> Role:
    """A role from a command's options, leaving out those that were not given."""
    given = {field: value for field, value in numbers.items() if value is not None}
    return Role(name=(name or "").strip(), numbers=given)


def ids_of(members: list[Combatant]) -> tuple[int, ...]:
    return tuple(who.id for who in members)


def require_open(fight: Fight) -> None:
    if not fight.table.is_encounter:
        raise Refusal(
            "Names need an encounter, and there is none here. "
            "Give numbers instead, or begin one with /encounter start."
        )
    if fight.table.seats.status == "paused":
        raise Refusal(WRONG_STATUS["paused"])


def find(fight: Fight, typed: str) -> list[Combatant]:
    """Among those in the fight."""
    require_open(fight)
    if fight.user.is_gm and (found := find_any(fight, typed)) and all(who.staged for who in found):
        staged, them = names.sentence(found, "is still staged"), "it" if len(found) == 1 else "them"
        raise Refusal(f"{staged}. Bring {them} in with /gm reveal.")
    return names.find(fight.present(), typed)


def find_several(fight: Fight, typed: str) -> list[Combatant]:
    """Sides, units and combatants, with commas between."""
    ids = (who for each in Role(name=typed).each_bound(fight) for who in each.ids)
    return [*map(fight.get, dict.fromkeys(ids))]


def find_any(fight: Fight, typed: str, several: bool = False) -> list[Combatant]:
    """Among all that the actor may know of. With `several`, it may be a list or a side."""
    everyone = list(fight.table.combatants.values()) if fight.user.is_gm else fight.present()
    groups = names.find_each(everyone, typed) if several else [names.find(everyone, typed)]
    found = list({who.id: who for group in groups for who in group}.values())
    fight.reply.discreet |= any(who.staged for who in found)
    return found


def own(fight: Fight) -> list[Combatant]:
    return [who for who in fight.present() if who.player == fight.actor.id]


def find_own(fight: Fight, typed: str, to: str, several: bool = False) -> list[Combatant]:
    """The named combatants, or with no name the actor's only one. Either way, theirs to change."""
    found = find_any(fight, typed, several) if typed else own(fight)
    if not typed and not names.are_one(found):
        raise Refusal("Name the combatant that you mean.")
    for who in found:
        fight.user.require_control(who, to)
    if all(who.staged for who in found):
        fight.reply.audience = "gms"
    return found
