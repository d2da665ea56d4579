"""A blow that stops halfway for an answer keeps its place among those of its segment."""

import pytest

from bot.core.actions.answers import Hurry
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.rulesets.guards.events import Revealed, Unguarded
from bot.core.views.halts import is_halted
from tests.arena import ANN, BOB, Arena


def pushed_and_asked_to_follow(bobs_target="Orc"):
    """Ann's first blow hits on the very number, which pushes. Bob's lands on the same segment."""
    arena = Arena(guards=True)
    arena.add("Ann", ANN, level=3, attack=2, attacks=2, weapons="sword")
    arena.add("Bob", BOB, level=3, attack=2, weapons="sword")
    arena.add("Orc", ac=14)
    arena.add("Rat", ac=14)
    for name in ("Orc", "Rat"):
        arena.do(SetGuard(name=name, plan="high left"))
    arena.start("1 1 10 10")
    arena.attack("Ann", "Orc", "attack 12 15", picks="low low")
    arena.attack("Bob", bobs_target, "attack 15", picks="left")
    assert "follow" in arena.offered
    return arena


def test_a_later_blow_at_the_same_foe_finds_the_guards_spent():
    arena = pushed_and_asked_to_follow()
    assert (arena["Orc"].hp, is_halted(arena.table)) == (100, False)
    landed = arena.choose("follow")
    assert [(each.attacker.name, *each.guards) for each in landed.all(Revealed)] == [
        ("Ann", "high"),
        ("Ann", "left"),
    ]
    assert landed.one(Unguarded).who.name == "Orc"
    assert (arena["Orc"].hp, arena.table.pending) == (100 - 3 * 2, {})


def test_a_blow_at_someone_else_does_not_wait():
    assert pushed_and_asked_to_follow("Rat")["Rat"].hp == 98


@pytest.mark.parametrize("meanwhile", [False, True])
def test_the_later_blow_lands_once_the_first_is_called_off(meanwhile):
    arena = pushed_and_asked_to_follow()
    if meanwhile:
        arena.condition("Rat", "prone")
        assert (arena["Orc"].hp, len(arena.questions)) == (100, 1)
    landed = arena.do(Hurry(ticket=arena.questions[0].ticket, how="cancel"))
    assert [(each.attacker.name, *each.guards) for each in landed.all(Revealed)] == [
        ("Bob", "high")
    ]
    assert (arena["Orc"].hp, arena.table.pending) == (98, {})
