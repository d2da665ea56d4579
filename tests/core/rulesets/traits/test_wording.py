"""The line of dice accounts for all of a blow's damage."""

import pytest

from tests.arena import ANN, Arena
from tests.club import text
from tests.core.narrate.channel import message_of


@pytest.mark.parametrize(
    ("base", "sneak", "weapon", "total", "dice"),
    [
        ("d20", "sneak attack 3d6", "sword 1d8", 8, "sneak attack 3d6 [2, 2, 2] = 6"),
        ("d20", "", "sword 1d8 plus 1d6 fire", 4, "plus fire 1d6 [2] = 2"),
        ("classic", "backstab x3", "sword 1d8", 6, "× 3 for a backstab"),
    ],
)
def test_what_is_added_to_the_weapons_dice_is_shown(base, sneak, weapon, total, dice):
    arena = Arena(base, not_just_damage=False)
    arena.add("Kit", player=ANN, weapons=weapon, traits=sneak)
    arena.add("Orc")
    arena.condition("Orc", "surprised")
    words = text(message_of(arena.attack("Kit", "Orc", "attack 15", user=ANN).step.cards))
    assert words.startswith(f"Kit hits Orc for {total}")
    assert words.endswith(f"damage 1d8 [2] = 2 · {dice}")
