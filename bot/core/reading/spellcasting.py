"""The spell lists of a fifth-edition block. Those that the starter book has become abilities."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.core.rules.checks import Base
from bot.core.state import spell_book
from bot.core.state.abilities import Ability
from bot.core.systems.hit_points.abilities.slots import upcast

MOST_LISTS = 20
_LIST_BEGINS = re.compile(
    r"\b(?:cantrips? \(at will\)|at will|(?P<uses>[1-9])/day(?: each)?"
    r"|(?P<level>[1-9])(?:st|nd|rd|th)[- ]level \((?P<slots>[1-9]) slots?\)) ?:"
)
_LIST_ENDS = re.compile(r"\. |\b(?:bonus |legendary )?(?:re)?actions\b")
_PREAMBLE = re.compile(r"spellcasting(?: ability[^:.]{0,120})?|the following (?:\w+ )?spells")
_DC = re.compile(r"spell save dc ([1-9]\d?)")
_CASTER_LEVEL = re.compile(r"\b([1-9]\d?)(?:st|nd|rd|th)-level spellcaster")


class Spellcasting(NamedTuple):
    slots: tuple[int, ...]
    spells: list[Ability]
    understood: list[str]
    """The text that they were read from."""


def read_spellcasting(prose: str, base: Base) -> Spellcasting:
    text = prose.lower()
    lists = list(_LIST_BEGINS.finditer(text))[:MOST_LISTS]
    by_level = {int(each["level"]): int(each["slots"]) for each in lists if each["level"]}
    slots = tuple(by_level.get(level, 0) for level in range(1, max(by_level, default=0) + 1))
    spells, understood = [], [each[0] for each in lists]
    understood += _PREAMBLE.findall(text) if lists else []
    for begins, following in zip(lists, [*lists[1:], None], strict=False):
        names = _LIST_ENDS.split(text[begins.end() : following.start() if following else None])[0]
        for spell, found in _in_book(base, names):
            at_will = spell.level and not (begins["uses"] or begins["level"])
            if at_will and slots:
                continue  # It would take a slot, so it stays a note.
            spell = upcast(spell, int(found["version"] or spell.level) - spell.level)
            spells.append(spell.but(**_own_figures(spell, text[: begins.end()], begins["uses"])))
            understood.append(found[0].strip(", "))
    return Spellcasting(slots, spells, understood)


def _in_book(base: Base, names: str) -> Iterator[tuple[Ability, re.Match[str]]]:
    """Without line breaks the last name runs into the next title, so only its start is matched."""
    version = r"(?: \(level (?P<version>[1-9]) version\))?"
    for name, spell in spell_book.spells(base).items():
        pattern = rf"(?:^|,) ?{re.escape(name)}\b(?! (?:of|and|from)\b){version}"
        if found := re.search(pattern, names):
            yield spell, found


def _own_figures(spell: Ability, before: str, uses: str | None) -> dict[str, Any]:
    """A block may have two kinds of spellcasting, so the nearest DC before the list counts."""
    figures: dict[str, Any] = {"uses": int(uses) if uses else None}
    if spell.save and (dcs := _DC.findall(before)):
        figures["dc"] = int(dcs[-1])
    if levels := _CASTER_LEVEL.findall(before):
        figures["caster_level"] = int(levels[-1])
    return figures
