"""On fifth a blow ends being turned, so `auto` spares the turned while others fight."""

import pytest

from bot.core.state.effects import Effect
from bot.playtest import simulator
from tests.arena import ANN, Arena


@pytest.mark.parametrize("wheel", [True, False])
def test_a_fight_goes_on_when_the_only_foe_left_is_turned(wheel):
    arena = Arena("fifth", wheel=wheel)
    arena.add("Kit", ANN, attack=20, damage="50")
    arena.add("Wight", max_hp=10)
    arena.start("initiative 1 10" if wheel else "initiative 20 1")
    wight = arena["Wight"].but(effects=(Effect(name="turned", ends_when_hurt=True),))
    table = arena.table.but(combatants=arena.table.combatants | {wight.id: wight})
    assert arena.up == ["Kit"]
    assert simulator.play(table, seed=1, number=0).winner == "Players"
