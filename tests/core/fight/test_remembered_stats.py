"""Stats are kept between actions, and must never be out of date."""

import pickle

import pytest

from bot.core.actions.encounters.settings import SetRules
from bot.core.actions.roles import role
from bot.core.engine.loop import Loop
from bot.core.engine.waits import may_change_waits, waits_of
from bot.core.fight.arms import arms_of
from bot.core.fight.stats import Stats, stats_of
from bot.core.rulesets.wounds.actions import Wound
from bot.core.state.people import Server
from bot.core.state.table import differences
from bot.core.views.table import how_hurt
from tests.arena import Arena
from tests.core.auto.fights import GAMES, melee, seeded


def figures(stats):
    health = stats.conditions, stats.can_act, stats.out, how_hurt(stats)
    return *health, stats.weapons, arms_of(stats)


@pytest.mark.parametrize(("base", "wheel"), GAMES[:4])
def test_kept_stats_match_fresh_ones_throughout_a_fight(base, wheel):
    arena = melee(base, wheel, mapped=False)
    arena.start("")
    loop = Loop(arena.table, Server(), seeded(1), rounds=10)
    while loop.advance():
        setup = loop.table.setup
        for who in loop.table.combatants.values():
            assert stats_of(who, setup).who is who
            assert figures(stats_of(who, setup)) == figures(Stats(who, setup))
    assert any(stats_of(who, setup).out for who in loop.table.combatants.values())


def test_a_change_of_rules_reaches_a_combatant_that_has_not_changed():
    arena = Arena()
    arena.add("Orc", max_hp=10)
    arena.do(Wound(target=role("Orc"), damage="6"))
    assert stats_of(arena["Orc"], arena.table.setup).conditions == ("fatigued",)
    arena.do(SetRules(changes={"wounds": False}))
    assert stats_of(arena["Orc"], arena.table.setup).conditions == ()


def test_what_is_remembered_does_not_go_to_a_worker():
    arena = Arena()
    arena.add("Orc")
    setup = arena.table.setup.but()
    before = pickle.dumps(setup)
    arms_of(stats_of(arena["Orc"], setup))
    assert pickle.dumps(setup) == before


@pytest.mark.parametrize(("damage", "changes"), [("1", False), ("100", True)])
def test_harm_changes_who_is_awaited_only_with_a_condition(damage, changes):
    arena = Arena()
    arena.add("Orc")
    arena.add("Elf", side="Elves")
    arena.start("1 1")
    old = arena.table
    arena.do(Wound(target=role("Orc"), damage=damage))
    new = arena.table
    assert may_change_waits(old, new, differences(old, new)) is changes
    assert (waits_of(old) != waits_of(new)) is changes
