"""What is said of picks and feints."""

import pytest

from bot.core.actions.roles import Role, role
from bot.core.rulesets.guards.actions import SetGuard, StrikeGuard
from tests.arena import ANN, BOB, Arena
from tests.club import text
from tests.core.narrate.channel import message_of


@pytest.mark.parametrize("bluff_defense", [None, 12])
def test_a_duel_offers_a_feint_or_says_what_it_needs(bluff_defense):
    arena = Arena(guards=True)
    opponent = role(bluff_defense=bluff_defense).but(alias="Bob", player=BOB)
    arena.do(StrikeGuard(who=Role(), targets=(opponent,)), ANN)
    strike = arena.questions[0].question
    assert strike.feints == (bluff_defense is not None)
    assert ("bluff_defense" in strike.text) != strike.feints


def test_a_player_is_told_how_their_guard_met_a_blow_even_if_it_was_not_picked_by_hand():
    arena = Arena(guards=True)
    arena.add("Kit", ANN, warrior=True)
    arena.add("Orc", warrior=True)
    arena.do(SetGuard(name="Kit", plan="high"), ANN)
    arena.do(SetGuard(name="Orc", strikes="low"))
    words = text(message_of(arena.attack("Orc", "Kit", "attack 19").step.cards))
    assert "Orc strikes low, past Kit's high guard." in words


def test_a_blow_that_waits_for_a_pick_tells_the_walk_before_the_strike():
    arena = Arena(guards=True)
    arena.add("Kit", ANN, warrior=True)
    arena.add("Orc", warrior=True)
    arena.on_map(Kit="A1", Orc="D1")
    arena.do(SetGuard(name="Kit", strikes="ask"), ANN)
    words = arena.attack("Kit", "Orc", user=ANN).words
    assert arena.questions and "Kit moves 10 ft to C1 and strikes at Orc" in words


def test_a_standing_plan_is_shown_to_its_author_alone():
    arena = Arena(guards=True)
    arena.add("Ann", ANN)
    assert "high then low" in arena.do(SetGuard(plan="high low"), ANN).words
    assert "high" not in arena.do(SetGuard(name="Ann")).words
