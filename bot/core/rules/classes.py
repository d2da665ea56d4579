"""A base game's character classes, read from data/classes/."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import data

Row = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class CharacterClass:
    name: str
    row: Row

    def at_level(self, level: int) -> Row:
        """Its figures at that level, with `level` itself kept within its table."""
        level = max(1, min(level, self.row.get("last_level", 20)))
        return {"sheet": {}} | _at_level(self.row, level) | {"level": level}


def _at_level(row: Row, level: int) -> dict[str, Any]:
    figures = {}
    for key, value in row.items():
        if key == "sheet":
            figures[key] = _at_level(value, level)
        elif not isinstance(value, dict):
            figures[key] = value
        elif reached := [int(first) for first in value if int(first) <= level]:
            figures[key] = value[str(max(reached))]
    return figures


def load_classes(file: str) -> dict[str, CharacterClass]:
    """By each of their names."""
    tables = data.load(f"classes/{file}")
    classes: dict[str, CharacterClass] = {}
    for name, row in tables["classes"].items():
        slots = {"slots": tables["slots"][row["slots"]]} if "slots" in row else {}
        one = CharacterClass(name, row | slots)
        classes |= dict.fromkeys((name, *row.get("also", ())), one)
    return classes


def average_hp(hit_die: int, dice: int, modifier: int) -> int:
    """Each die brings at least 1."""
    return max(dice, dice * (hit_die + 1) // 2 + dice * modifier)
