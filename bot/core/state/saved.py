"""What a user keeps between encounters."""

from collections.abc import Mapping
from typing import Any, Literal

from bot.core.model import Frozen
from bot.core.state.abilities import Ability, Spent
from bot.core.state.behemoth import Behemoth
from bot.core.state.classes import on_base
from bot.core.state.combatant import Combatant
from bot.core.state.creature import Creature
from bot.core.state.exalted import Injuries
from bot.core.state.grid import Grid
from bot.core.state.recruit import Recruit
from bot.core.state.sheet import MAX_HP, Sheet, hp_after_edit, max_hp_of
from bot.core.state.table import Setup

Kind = Literal["character", "monster", "encounter", "roll", "ability"]
MAX_SAVED = 200
"""For one user in one server, monsters aside."""
MAX_MONSTERS = 2000
IMPORT = "import"
JOIN = "join"
"""The kind of the action that brings a saved sheet into a fight."""
EDIT = "edit"
"""The kind of the action that sets a combatant's numbers by hand."""


class SavedSheet(Creature):
    hp: int | None = None
    """None is unhurt."""
    wounds: int = 0
    injuries: Injuries = Injuries()
    spent: tuple[Spent, ...] = ()
    behemoth: Behemoth | None = None

    @classmethod
    def of(cls, who: Combatant, kind: Kind, name: str) -> "SavedSheet":
        """The sheet to save: a character with its current health, or a monster unhurt."""
        if kind == "monster":
            return cls(
                name=name, sheet=who.sheet, exalted=who.exalted, behemoth=as_new(who).behemoth
            )
        saved = cls(
            name=name, exalted=who.exalted, wounds=who.wounds, injuries=who.brawl_state.injuries
        ).but(spent=_lasting(who.spent))
        return saved._with(who.sheet, hp_after_edit(who.hp, who.sheet, who.sheet))

    def _with(self, sheet: Sheet, hp: int) -> "SavedSheet":
        return self.but(sheet=sheet, hp=None if hp >= max_hp_of(sheet) else max(hp, -MAX_HP))

    def edited(self, numbers: Mapping[str, Any]) -> "SavedSheet":
        new = self.with_numbers(numbers)
        return new._with(new.sheet, hp_after_edit(self.hp, self.sheet, new.sheet))

    def recruit(self, **options: Any) -> Recruit:
        return Recruit(**dict(self) | options)

    def following(self, before: Combatant, after: Combatant, owner: int) -> "SavedSheet":
        """This sheet, updated for a change to its combatant in a fight.

        Edits count only while its owner plays it, so the fight's sheet may differ from this one.
        Hit points and wounds therefore move by as much as they moved in the fight.
        """
        sheet, dots = self.sheet, self.dots
        if before.player == after.player == owner:
            edits = _edits(before.sheet, after.sheet)
            if edits and before.sheet.from_class:  # They are of that game's figures.
                sheet = on_base(sheet, before.sheet.from_class.base)
            sheet = sheet.but(**edits)
            dots = dots.but(**_edits(before.dots, after.dots))
        gained = (after.hp or 0) - hp_after_edit(before.hp, before.sheet, after.sheet)
        saved = self._with(sheet, hp_after_edit(self.hp, self.sheet, sheet) + gained).with_dots(
            dots
        )
        if before.brawl_state.injuries != after.brawl_state.injuries:
            saved = saved.but(injuries=after.brawl_state.injuries)
        if before.spent != after.spent:
            saved = saved.but(spent=_lasting(after.spent))
        return saved.but(wounds=max(0, self.wounds + after.wounds - before.wounds))


def _lasting(spent: tuple[Spent, ...]) -> tuple[Spent, ...]:
    """Spent uses carry over to the next fight, and recharges do not."""
    return tuple(each.but(ready_at=None) for each in spent if each.uses)


def _edits(old: Frozen, new: Frozen) -> dict[str, Any]:
    return {field: value for field, value in new if value != vars(old)[field]}


class SavedEncounter(Frozen):
    """The GM's side of a fight, ready to be played again."""

    name: str
    setup: Setup
    grid: Grid | None = None
    combatants: tuple[Combatant, ...] = ()

    # Only a ready-made fight has the rest.
    scene: str = ""
    party: tuple[str, ...] = ()
    """The starter book's heroes whom it suits."""


class SavedRoll(Frozen):
    name: str
    expression: str


Saved = SavedSheet | SavedEncounter | SavedRoll | Ability


def as_new(who: Combatant) -> Combatant:
    """What the GM prepared, without anything that a fight has done to it."""
    return Combatant(
        id=who.id,
        name=who.name,
        sheet=who.sheet,
        exalted=who.exalted,
        hp=max_hp_of(who.sheet),
        hidden=True,
        staged=who.staged,
        side=who.side,
        unit=who.unit,
        block=who.block,
        standing=who.standing,
        orders=who.orders,
        square=who.square,
        behemoth=who.behemoth and who.behemoth.as_new(),
    )
