"""Whoever joins a side that is on `auto` is on `auto`."""

import pytest

from bot.core.actions.combatants.editing import Edit
from bot.core.actions.combatants.roster import Conceal
from bot.core.auto.orders import SetOrders
from tests.arena import ANN, BOB, Arena


def table(on_auto):
    arena = Arena()
    arena.add("Kit", ANN)
    arena.add("Orc", count=2)
    arena.add("Ogre")
    arena.do(SetOrders(do="auto", name=on_auto))
    return arena


@pytest.mark.parametrize(("on_auto", "orders"), [("Foes", "auto"), ("Orc", "ask"), ("Kit", "ask")])
def test_a_foe_follows_its_side(on_auto, orders):
    arena = table(on_auto)
    arena.add("Wolf", count=2)
    assert (arena["Wolf 1"].orders, arena["Wolf 2"].orders) == (orders, orders)


def test_a_new_side_and_a_players_combatant_are_asked():
    arena = table("Foes, Players")
    arena.add("Bear", side="Beasts")
    arena.add("Bo", BOB)
    assert (arena["Bear"].orders, arena["Bo"].orders) == ("ask", "ask")


def test_it_takes_its_turn_without_the_gm():
    arena = table("Foes")
    arena.start("1 10 10")
    arena.add("Wolf", rolled="initiative 1")
    assert arena.up == ["Kit"] and arena["Wolf"].turn.plan.purpose == "attack"


@pytest.mark.parametrize(("on_auto", "orders"), [("Orc, Ogre", "auto"), ("Orc", "ask")])
def test_a_foe_that_is_revealed_or_changes_sides_follows_its_side(on_auto, orders):
    arena = table("Kit")
    arena.add("Lurker", count=2)
    arena.add("Bear", side="Beasts")
    arena.do(Conceal(name="Lurker", staged=True))
    arena.do(SetOrders(do="auto", name=on_auto))
    arena.do(Conceal(name="Lurker"))
    arena.do(Edit(name="Bear", side="Foes"))
    assert {arena[name].orders for name in ("Lurker 1", "Lurker 2", "Bear")} == {orders}
