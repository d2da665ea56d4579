"""Every ready-made fight is laid out soundly, and plays to an end."""

import re
from pathlib import Path

import pytest

from benchmarks.behemoths import parties
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.rules.checks import Base
from bot.core.space import positions
from bot.core.state.grid import read_square
from bot.library.ready_fights import ready_fights
from bot.playtest.scenario import scenario_of
from bot.playtest.simulator import play
from tests.library.ready import with_its_party

FIGHTS = [
    (key, base)
    for key, fight in ready_fights().items()
    for base in ((fight.base,) if fight.base is Base.EXALTED else HIT_POINT_BASES)
]


@pytest.mark.parametrize(("key", "base"), FIGHTS)
def test_everyone_has_ground_of_their_own(key, base):
    table = with_its_party(ready_fights()[key], base)
    everyone = table.combatants.values()
    squares = [square for who in everyone for square in positions.footprint(who)]
    assert all(who.square for who in everyone)
    assert all(map(table.grid.holds, squares))
    assert len(set(squares)) == len(squares)
    assert not set(squares) & set(map(read_square, table.grid.features))
    assert {who.orders for who in everyone if who.player is None} == {"auto"}


@pytest.mark.parametrize("key", [key for key in ready_fights() if key != "siege"])
def test_one_side_wins(key):
    scenario = scenario_of(with_its_party(ready_fights()[key]))
    assert play(scenario.variants[0].table, 1, 0).winner in scenario.sides


def test_the_docs_have_every_fight_and_the_books_party_for_every_behemoth():
    page = (Path(__file__).parents[2] / "docs/fights.md").read_text()
    assert all(page.count(f"| {fight.name} |") == 2 for fight in ready_fights().values())
    rows = re.findall(r"^\| ([\w ]+) \| `(\w+)` \| (\d+) \|", page, re.MULTILINE)
    assert {(name, Base(base)): int(heroes) for name, base, heroes in rows} == parties()
