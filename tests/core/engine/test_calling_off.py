"""A blow that the GM calls off is not made again at once by standing orders."""

from bot.core.actions.answers import Hurry
from bot.core.auto.orders import SetOrders
from bot.core.systems.hit_points.timing import Next
from tests.arena import ANN, Arena


def call_off(arena):
    return arena.do(Hurry(ticket=arena.questions[0].ticket, how="cancel"))


def rounds():
    arena = Arena(guards=True, wheel=False)
    arena.add("Kit", ANN, level=3)
    arena.add("Orc", level=3)
    return arena


def test_on_auto_the_turn_goes_by():
    arena = rounds()
    arena.do(SetOrders(do="auto", name="Orc"))
    arena.start("1 6")
    call_off(arena)
    assert not arena.questions and arena.up == ["Kit"]
    arena.dice.load(1, 6)
    arena.do(Next())
    assert arena.questions and arena["Orc"].orders == "auto"


def test_whoever_keeps_attacking_is_asked():
    arena = rounds()
    arena.do(SetOrders(do="keep attacking", name="Kit"))
    arena.start("6 1")
    arena.attack("Kit", "Orc")
    call_off(arena)
    assert not arena.questions and arena.up == ["Kit"]


def test_whoever_chose_the_blow_chooses_again():
    arena = rounds()
    arena.start("6 1")
    arena.attack("Kit", "Orc")
    call_off(arena)
    assert not arena.questions and arena.up == ["Kit"]
