"""A base game is one folder, tests/toy_base/. It plays the same under any base's name."""

from dataclasses import MISSING, fields

import pytest

from bot.core.actions.roles import role
from bot.core.base_game import BaseGame
from bot.core.bases import BASE_GAMES
from bot.core.fight import hooks
from bot.core.resolve.blows import AttackRolled
from bot.core.resolve.saves import Saved
from bot.core.rule_order import RULE_ORDER
from bot.core.rules.checks import SaveKind
from bot.core.systems.hit_points.group_saves import CrowdSave
from bot.core.systems.hit_points.timing import Initiative
from bot.playtest import simulator
from tests import toy_base
from tests.arena import Arena


@pytest.fixture(autouse=True)
def toy_under_every_name():
    hooks.install(RULE_ORDER, dict.fromkeys(BASE_GAMES, toy_base.GAME))
    yield
    hooks.install(RULE_ORDER, BASE_GAMES)


def duel(base, **rules):
    arena = Arena(base, **rules)
    arena.add("Kit", side="Us", level=3, strength=13, charisma=12, weapons="club")
    arena.add("Orc", side="Them", ac=12, wisdom=9, traits="vulnerable bludgeoning", max_hp=40)
    arena.add("Ogre", side="Them", ac=12, size="large")
    return arena


@pytest.fixture(params=BASE_GAMES)
def arena(request):
    return duel(request.param, wheel=False, wounds=False)


def test_its_modifiers_conditions_criticals_and_dying(arena):
    arena.condition("Orc", "prone")
    check = arena.attack("Kit", "Orc", "attack 11, damage 1").one(AttackRolled).check
    assert (check.total, check.target) == (14, 5)
    assert arena["Orc"].hp == 40 - dealt(1)
    arena.attack("Kit", "Orc", "attack 12, damage 2, damage 2, damage 2")
    assert arena["Orc"].hp == 40 - dealt(1) - 3 * dealt(2)
    assert "dead" in arena.conditions("Orc")


def dealt(die):
    """With 2 for Charisma, and three times that to the vulnerable."""
    return (die + 2) * 3


def test_its_own_hook(arena):
    check = arena.attack("Kit", "Ogre", "attack 3 10").one(AttackRolled).check
    assert (check.natural, check.edge.advantage) == (10, ("smaller",))


def test_its_save(arena):
    save = CrowdSave(caught=role("Kit"), against=SaveKind.BREATH, rolled="save 8")
    check = arena.do(save).one(Saved).check
    assert (check.total, check.target) == (11, 11)


def test_its_initiative_and_surprise(arena):
    arena.do(Initiative(surprised="roll", rolled="initiative 5 20 4"))
    assert (arena.up, arena.conditions("Orc")) == (["Kit"], {"surprised"})


@pytest.mark.parametrize("wheel", [True, False])
def test_its_name_changes_nothing_in_a_whole_fight(wheel):
    ends = []
    for base in BASE_GAMES:
        table = duel(base, wheel=wheel, guards=True).table
        on_auto = {key: who.but(orders="auto") for key, who in table.combatants.items()}
        ends.append(simulator.play(table.but(combatants=on_auto), seed=1, number=0))
    assert ends[0].winner
    assert all(end.table.combatants == ends[0].table.combatants for end in ends)


def test_a_base_game_can_leave_nothing_out():
    assert all(each.default is each.default_factory is MISSING for each in fields(BaseGame))
