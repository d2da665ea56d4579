"""A weapon's damage takes the dice that `/roll` does, and none of them ends up in its name."""

import pytest

from bot.core.rules.weapons import read_weapon, write_weapon
from bot.core.state.sheet import Sheet


@pytest.mark.parametrize(
    "dice",
    [
        *("4d6-L", "2d20-H+1", "4d6kh3", "2d6kh", "1d8!", "2d6r1+3", "1d8*2"),
        *("max(1d8!, 1d6!)", "{1d8!, 1d6!}kh1+2"),
    ],
)
def test_the_dice_are_kept_whole(dice):
    first, second = Sheet.model_validate({"weapons": f"axe {dice} speed 3, club (1d4)"}).weapons
    assert (first.name, first.damage, first.speed) == ("axe", dice, 3)
    assert (second.name, second.damage) == ("club", "1d4")
    assert read_weapon(write_weapon(first)) == first


def test_a_critical_multiplier_is_no_part_of_the_dice():
    weapon = read_weapon("axe 1d8x3")
    assert (weapon.damage, weapon.critical.multiplier) == ("1d8", 3)
