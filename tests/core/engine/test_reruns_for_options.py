"""An action is run again only to try an option that might have gone unused."""

from unittest.mock import patch

import pytest

from bot.core.actions.roles import role
from bot.core.engine import run, unused
from bot.core.rulesets.wounds.actions import Wound
from bot.core.state.people import Actor, Server
from tests.arena import Arena


@pytest.mark.parametrize(("numbers", "runs"), [({}, 1), ({"constitution": 18}, 2)])
def test_the_damage_of_a_wound_needs_no_trial(numbers, runs):
    arena = Arena()
    arena.add("Orc", max_hp=30)
    seats = arena.table.seats
    gm = Actor(seats.gms[0], "GM", seats.guild, (seats.channel,))
    wound = Wound(target=role("Orc", **numbers), damage="15")
    typed = {"target": "Orc", "damage": "15", **numbers}
    with patch.object(run, "apply", wraps=run.apply) as applied:
        unused.apply(arena.table, wound, gm, Server(), typed, lambda sides: 1)
    assert applied.call_count == runs
