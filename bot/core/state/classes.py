"""Filling in a sheet from its class and level.

A sheet records what was filled in. After any change that is taken out and filled in afresh, so it
follows the level and the scores, and whatever the user gave stays as it is.
"""

from collections.abc import Collection, Mapping
from typing import Any

from bot.core.base_game import DEFAULT_BASE, game_of
from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.rules.checks import Base
from bot.core.rules.classes import CharacterClass
from bot.core.rules.traits import Trait
from bot.core.state import spell_book
from bot.core.state.abilities import Ability
from bot.core.state.sheet import FromClass, Sheet
from bot.core.words import clip, fold, listed

Parts = dict[str, Any]
"""A sheet's fields by name, its traits by kind, and its abilities by name in capitals."""
_LISTS = ("traits", "abilities", "from_class")


def class_called(name: str, base: Base) -> CharacterClass | None:
    return game_of(base).classes.get(fold(name))


def class_choices(base: Base) -> str:
    return listed(sorted({each.name for each in game_of(base).classes.values()}), 20, "or")


def require_class(name: str, base: Base) -> None:
    if name.strip() and class_called(name, base) is None:
        raise Refusal(
            f"The {base} base has no class called “{clip(name, 40)}”. "
            f"Choose {class_choices(base)}, or default for none."
        )


def with_class(
    sheet: Sheet, before: Sheet, typed: Mapping[str, Any], base: Base | None = None
) -> Sheet:
    """The sheet, just changed from `before`, filled in for `base` or else for its own.

    What is in `typed` is the user's even if it did not change. None there gives it back.
    """
    if not (sheet.character_class or before.from_class):
        return sheet
    record = before.from_class or FromClass(base=base or DEFAULT_BASE)
    if base is None or base is Base.EXALTED or not class_called(sheet.character_class, base):
        base = record.base  # In a game without its class, it keeps the figures of its own.
    old, new = _parts(before), _parts(sheet)
    edited = {key for key in old | new if old.get(key) != new.get(key)} | typed.keys()
    sheet = _without(sheet, filled_parts(before).keys() - edited)
    if not sheet.character_class:
        return sheet.but(from_class=None)
    given, offered = _parts(sheet).keys(), _class_parts(sheet, base)
    reset = {key for key, value in typed.items() if value is None}
    if "traits" in reset:
        reset |= {key for key, part in offered.items() if isinstance(part, Trait)}
    declined = {*record.declined, *edited} - given - reset - {*_LISTS}
    parts = {key: part for key, part in offered.items() if key not in given | declined}
    record = FromClass(base=base, filled=tuple(parts), declined=tuple(sorted(declined)))
    return _with(sheet, parts).but(from_class=record)


def on_base(sheet: Sheet, base: Base) -> Sheet:
    """With the figures that its class, and its spells from the book, have in that game."""
    if sheet.from_class is None:
        return sheet
    if base is not sheet.from_class.base:
        sheet = with_class(sheet, sheet, {}, base)
    filled = filled_parts(sheet)
    abilities = (
        each if _key(each) in filled else spell_book.on_base(each, base) for each in sheet.abilities
    )
    return sheet.but(abilities=tuple(abilities))


def filled_parts(sheet: Sheet) -> Parts:
    """Those that its class filled in, less any that a rule has changed since."""
    if sheet.from_class is None:
        return {}
    filled, parts = sheet.from_class.filled, _parts(sheet)
    offered = _class_parts(_without(sheet, filled), sheet.from_class.base)
    return {key: parts[key] for key in filled if key in parts and parts[key] == offered.get(key)}


def _class_parts(sheet: Sheet, base: Base) -> Parts:
    """All that its class gives. A base game names an ability with the figures that it changes."""
    character_class = class_called(sheet.character_class, base)
    if character_class is None:
        return {}
    figures = game_of(base).class_figures(sheet, character_class.at_level(sheet.level))
    fields = {key: value for key, value in figures.items() if key in Sheet.model_fields}
    abilities = [
        spell_book.ability(name, own, base) for name, own in figures.items() if name not in fields
    ]
    return _parts(changed(Sheet(), fields | {"abilities": abilities}))


def _key(part: Trait | Ability) -> str:
    return part.kind.value if isinstance(part, Trait) else part.name.upper()


def _parts(sheet: Sheet) -> Parts:
    """Without the fields that are at their defaults."""
    parts = {
        key: value
        for key, value in sheet
        if key not in _LISTS and value != Sheet.model_fields[key].default
    }
    listed_parts: list[Trait | Ability] = [*sheet.traits, *sheet.abilities]
    return parts | {_key(each): each for each in listed_parts}


def _without(sheet: Sheet, keys: Collection[str]) -> Sheet:
    fields: Parts = {key: None for key in keys if key in Sheet.model_fields}
    traits = [each for each in sheet.traits if _key(each) not in keys]
    abilities = [each for each in sheet.abilities if _key(each) not in keys]
    return changed(sheet, fields | {"traits": traits, "abilities": abilities})


def _with(sheet: Sheet, parts: Parts) -> Sheet:
    fields = {key: value for key, value in parts.items() if key in Sheet.model_fields}
    traits = [*sheet.traits, *(each for each in parts.values() if isinstance(each, Trait))]
    abilities = [*sheet.abilities, *(each for each in parts.values() if isinstance(each, Ability))]
    return changed(sheet, fields | {"traits": traits, "abilities": abilities})
