"""One pasted stat block, from `Gnoll: AC 5 [14], HD 2, hp 9` to a whole page of figures."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from bot.core.errors import Refusal
from bot.core.fields import changed, refusal_for, title_of
from bot.core.reading.block_reader import BlockReader
from bot.core.reading.characters import describe_character, read_character, with_listed
from bot.core.reading.labels import (
    take_apart,
    without_markup,
)
from bot.core.rules.checks import Base
from bot.core.rules.weapons import Weapon
from bot.core.state.classes import filled_parts
from bot.core.state.creature import with_routines_shifted
from bot.core.state.recruit import Recruit, require_room
from bot.core.state.sheet import Sheet
from bot.core.words import clip, one_line

MAX_LINE = 6000
"""The most that Discord lets a command's option hold."""
WARNING = "Check"
_BAR_AFTER_NAME = re.compile(r"^([^|\n\d]{1,40}) \| ")


@dataclass(frozen=True, slots=True)
class Reading:
    recruit: Recruit
    notes: tuple[tuple[str, str], ...] = ()
    """What was understood and what was not used, each with a label. Empty for a plain name."""
    warnings: tuple[str, ...] = ()
    """What is missing or ambiguous. The notes begin with these."""


def read_recruit(text: str, base: Base, options: dict[str, Any], count: int | None) -> Reading:
    """A name or a stat block. The command's own options overrule the block."""
    if len(text) > MAX_LINE:
        raise Refusal(
            f"A stat block can have {MAX_LINE:,} characters at most. Leave out the prose."
        )
    if reading := read_block(
        without_markup(_BAR_AFTER_NAME.sub(r"\1, ", text)), base, options, count
    ):
        return reading
    return Reading(Recruit(name=one_line(text), count=count or 1).with_numbers(options))


def read_block(text: str, base: Base, options: dict[str, Any], count: int | None) -> Reading | None:
    """Of a text `without_markup`. None if it is neither a stat block nor a character."""
    character = None if base is Base.EXALTED else read_character(text, base, "level" in options)
    block = character.block if character else take_apart(text)
    if block is None:
        return None
    if base is Base.EXALTED:
        raise Refusal("A stat line is for the games with hit points. Give just a name here.")
    try:
        reader = BlockReader(block, base, character)
    except ValidationError as error:
        raise refusal_for(Weapon, error) from None
    figures = reader.figures
    max_hps = figures.max_hps if len(figures.max_hps) > 1 and "max_hp" not in options else ()
    count = count or block.count or len(max_hps) or 1
    require_room(count)
    if max_hps and len(max_hps) != count:
        raise Refusal(f"The line gives hit points for {len(max_hps)}, but the count is {count}.")
    sheet = _overruled(figures.numbers, options)
    filled_in = []
    if character:
        sheet = with_listed(sheet, character, figures.numbers | options, base)
        filled_in = describe_character(sheet, character)
    for points in max_hps:
        changed(sheet, {"max_hp": points})
    warnings = tuple(dict.fromkeys(reader.warnings(options, sheet)))
    notes = [(WARNING, clip(" ".join(warnings), 1000))] if warnings else []
    notes += [("Count", str(count))] if count > 1 else []
    for field, told in figures.told.items():
        title = title_of(Sheet, field) if field in Sheet.model_fields else field.capitalize()
        notes.append((title, "as in your option" if field in options else clip(told, 500)))
    notes += filled_in
    if "size" not in {*figures.numbers, *options, *filled_parts(sheet)}:
        notes.append(("Size", "not given, so Medium"))
    if sheet.notes:
        notes.append(("Kept as notes", clip(sheet.notes, 1000)))
    recruit = Recruit(name=block.name, sheet=sheet, count=count, max_hps=max_hps)
    if character and character.hp is not None:
        recruit = recruit.but(hp=character.hp)
    return Reading(recruit, tuple(notes), warnings)


def _overruled(numbers: dict[str, Any], options: dict[str, Any]) -> Sheet:
    """A printed routine would hide the options that it disagrees with."""
    if "weapons" in options or "attacks" in options:
        numbers = numbers | {"routines": ()}
    sheet = changed(Sheet(), numbers | options)
    printed = sheet.but(attack=numbers.get("attack"), ranged=numbers.get("ranged"))
    return with_routines_shifted(sheet, printed)
