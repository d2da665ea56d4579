"""What the card says of a massive blow that kills or is guarded."""

import pytest

from bot.core.actions.roles import role
from bot.core.rulesets.guards.actions import SetGuard
from bot.core.rulesets.massive.actions import Massive
from tests.arena import Arena


def giant_and(**kit):
    arena = Arena(guards=True)
    arena.add("Giant", size="huge")
    arena.add("Kit", **kit)
    return arena


def test_the_slain_are_only_dead():
    arena = giant_and(max_hp=5, constitution=10)
    words = arena.do(Massive(who=role("Giant"), targets=(role("Kit"),), damage="60")).words
    assert words.splitlines()[0] == "Giant hits Kit for 60 with massive force. Kit falls dead"


@pytest.mark.parametrize(
    ("shield", "then"), [(1, "Kit's shield breaks"), (0, "Kit is thrown 4 ft and lands prone")]
)
def test_a_guarded_blow_says_what_its_force_did(shield, then):
    arena = giant_and(shield=shield)
    arena.do(SetGuard(name="Kit", plan="high"))
    words = arena.attack("Giant", "Kit", picks="high", damage="70").words
    assert (
        words.startswith("Kit stops Giant's strike, but not its massive force\n") and then in words
    )
