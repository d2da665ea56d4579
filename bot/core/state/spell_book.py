"""The starter book's spells and potions, and how any of its entries is read for a base game."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import data
from bot.core.base_game import GAMES
from bot.core.rules.checks import Base
from bot.core.state.abilities import Ability

Row = dict[str, Any]


@cache
def book_rows(file: str) -> dict[str, Row]:
    return data.load(f"book/{file}")


def is_on(base: Base, row: Row) -> bool:
    """An entry that names any base is only on those that it names."""
    return base in row or row.keys().isdisjoint(GAMES)


def row_on(base: Base, row: Row) -> Row:
    """What the bases share, and what is this one's own."""
    shared = {key: value for key, value in row.items() if key not in GAMES}
    return shared | dict(row.get(base, {}))


def ability(name: str, own: Row, base: Base) -> Ability:
    """The book's, if it has one of that name, with its holder's `own` figures on top."""
    in_book = row_on(base, book_rows("spells").get(name, {}))
    return Ability.model_validate({"name": name} | in_book | row_on(base, own))


@cache
def spells(base: Base) -> Mapping[str, Ability]:
    """Spells and potions, by name."""
    rows = book_rows("spells") if base in GAMES else {}
    return {name: ability(name, {}, base) for name, row in rows.items() if is_on(base, row)}


def on_base(known: Ability, base: Base) -> Ability:
    """That game's version, if this is any game's from the book with only its own uses and DC."""
    own: Row = {"uses": known.uses, "dc": known.dc}
    versions = (spells(each).get(known.name) for each in GAMES)
    if known.name in spells(base) and any(each and each.but(**own) == known for each in versions):
        return spells(base)[known.name].but(**own)
    return known
