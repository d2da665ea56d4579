"""The starter book's spells, monsters and heroes, read from data/book/ when first wanted."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from bot.core.fields import changed
from bot.core.rules.checks import Base
from bot.core.rulesets.behemoths.making import new_behemoth
from bot.core.rulesets.behemoths.switches import DIVIDE_POOLS, RULES
from bot.core.state.abilities import Ability
from bot.core.state.behemoth import Behemoth
from bot.core.state.classes import with_class
from bot.core.state.exalted import ExaltedSheet
from bot.core.state.saved import Kind, SavedSheet
from bot.core.state.sheet import SCORES, Sheet, max_hp_of, save_fields
from bot.core.state.spell_book import Row, ability, book_rows, is_on, row_on
from bot.core.state.spell_book import spells as spells
from bot.core.state.table import Setup
from bot.core.words import fold, match

_FILES: dict[Kind, str] = {"character": "heroes", "monster": "monsters"}


class BookCreature(NamedTuple):
    name: str
    kind: Kind
    about: str
    other_names: tuple[str, ...]
    sheet: Sheet
    behemoth: Behemoth | None
    exalted: ExaltedSheet | None = None

    def for_fight(self, setup: Setup) -> SavedSheet:
        """Where the rules for behemoths are off, one is an ordinary monster."""
        sheet = self.sheet
        behemoth = self.behemoth if setup.rules[RULES.module] else None
        if behemoth and setup.rules[DIVIDE_POOLS]:
            sheet = sheet.but(max_hp=max_hp_of(sheet) // behemoth.pools)
        return SavedSheet(name=self.name, sheet=sheet, behemoth=behemoth, exalted=self.exalted)

    def at_level(self, level: int) -> "BookCreature":
        """A hero, without the spells that it can't yet cast."""
        sheet = with_class(self.sheet.but(level=level), self.sheet, {})
        highest = len(sheet.slots) if any(sheet.slots) else 0
        known = (each for each in sheet.abilities if not each.is_spell or each.level <= highest)
        return self._replace(sheet=sheet.but(abilities=tuple(known)))


def spell(name: str, base: Base) -> Ability:
    return match(name, spells(base), "spell or potion in the starter book")


def _creature(name: str, kind: Kind, row: Row, base: Base) -> BookCreature:
    fields = row_on(base, row)
    about, other_names = fields.pop("about"), tuple(fields.pop("also", ()))
    behemoth = fields.pop("behemoth", None)
    for key, names in (("scores", SCORES), ("saves", save_fields(base))):
        if key in fields:
            fields.update(zip(names, fields.pop(key), strict=True))
    if "abilities" in fields:
        listed = fields["abilities"].items()
        fields["abilities"] = [
            ability(called, own, base) for called, own in listed if is_on(base, own)
        ]
    sheet = with_class(changed(Sheet(), fields), Sheet(), fields, base)
    giant = new_behemoth(behemoth["type"], sheet.size, behemoth["weak_spots"]) if behemoth else None
    return BookCreature(name, kind, about, other_names, sheet, giant)


def _brawler(name: str, kind: Kind, row: Row) -> BookCreature:
    fields = dict(row)
    about = fields.pop("about")
    return BookCreature(name, kind, about, (), Sheet(), None, changed(ExaltedSheet(), fields))


@cache
def creatures(base: Base) -> Mapping[str, BookCreature]:
    """Heroes and then monsters, by name."""
    if base is Base.EXALTED:
        return {
            name: _brawler(name, kind, row)
            for kind in _FILES
            for name, row in book_rows("brawlers")[kind].items()
        }
    return {
        name: _creature(name, kind, row, base)
        for kind, file in _FILES.items()
        for name, row in book_rows(file).items()
        if is_on(base, row)
    }


def creature_called(typed: str, base: Base) -> BookCreature | None:
    """By its whole name, its plural, or another name that the book gives it."""
    wanted = fold(typed)
    for each in creatures(base).values():
        for name in map(fold, (each.name, *each.other_names)):
            if wanted in (name, f"{name}s", f"{name[:-1]}ies", f"{name[:-1]}ves"):
                return each
    return None
