"""A name with its two sheets. They share no field name, so a field's name says which it is on."""

from collections.abc import Mapping
from typing import Any, Self

from bot.core.fields import changed, title_of
from bot.core.model import Frozen
from bot.core.rules.checks import Base
from bot.core.rules.creature_types import UNLIVING, type_by_name
from bot.core.rules.routines import find_weapon
from bot.core.state.classes import with_class
from bot.core.state.exalted import DEFAULT_DOTS, ExaltedSheet
from bot.core.state.sheet import Sheet

SHEET_FIELDS = Sheet.model_fields | ExaltedSheet.model_fields


def sheet_with(field: str) -> type[Frozen]:
    return ExaltedSheet if field in ExaltedSheet.model_fields else Sheet


def field_title(field: str) -> str:
    return title_of(sheet_with(field), field)


class Creature(Frozen):
    name: str
    sheet: Sheet = Sheet()
    exalted: ExaltedSheet | None = None
    """None until one of its numbers is set."""

    @property
    def dots(self) -> ExaltedSheet:
        """The sheet that it uses in an Exalted fight."""
        return self.exalted or DEFAULT_DOTS

    @property
    def numbers(self) -> dict[str, Any]:
        """Both sheets' values, by field."""
        numbers = vars(self.sheet) | vars(self.dots)
        del numbers["from_class"]
        return numbers

    def with_dots(self, dots: ExaltedSheet) -> Self:
        return self.but(exalted=None if dots == DEFAULT_DOTS else dots)

    def with_type_by_name(self) -> Self:
        """For a new monster, so that it has the immunities that its name suggests."""
        kind = type_by_name(self.name)
        if self.sheet.creature_type or kind not in UNLIVING:
            return self
        return self.but(sheet=self.sheet.but(creature_type=kind))

    def with_numbers(self, numbers: Mapping[str, Any], base: Base | None = None) -> Self:
        """With new values on either sheet, which may be text as typed. None restores a default.

        Its class fills in the rest, for `base` or else for the game that it was made for.
        """
        dots = {name: value for name, value in numbers.items() if name in ExaltedSheet.model_fields}
        rest = {name: value for name, value in numbers.items() if name not in dots}
        sheet = changed(self.sheet, rest)
        if sheet.routines and sheet.routines == self.sheet.routines:
            sheet = with_routines_shifted(sheet, self.sheet)
        new = self.but(sheet=with_class(sheet, self.sheet, rest, base))
        return new.with_dots(changed(self.dots, dots)) if dots else new


def with_routines_shifted(sheet: Sheet, before: Sheet) -> Sheet:
    """A routine's printed bonuses move as far as the sheet's and the weapon's own have."""
    routines = [each.model_dump() for each in sheet.routines]
    was = {True: before.attack, False: before.ranged}
    for blow in (blow for routine in routines for blow in routine["attacks"]):
        weapon = find_weapon(blow["weapon"], sheet.weapons)
        if weapon is None or blow["printed"] is None:
            continue
        old_weapon = find_weapon(blow["weapon"], before.weapons) or weapon
        old, new = was[weapon.melee], sheet.attack if weapon.melee else sheet.ranged
        if old is None:  # The first printed bonus stood in for the sheet's.
            old = was[weapon.melee] = blow["printed"] - old_weapon.bonus
        blow["printed"] += weapon.bonus - old_weapon.bonus + (0 if new is None else new - old)
    return changed(sheet, {"routines": routines}) if routines else sheet
