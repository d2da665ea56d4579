"""Every ready-made fight is laid out soundly, and plays to an end."""

import pytest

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
