"""Two things that fifth-edition blocks print: immunity to prone, and an initiative bonus."""

import pytest

from bot.core.actions.roles import role
from bot.core.rulesets.knockback.actions import Knockback
from bot.core.rulesets.massive.actions import Massive
from bot.core.rulesets.traits.hooks import ImmuneByTrait
from bot.core.systems.hit_points.obstacles import Obstacles
from bot.core.views.cards import GM_SCREEN, see_card
from tests.arena import Arena

NAMED = {"who": role("Kit"), "targets": (role("Ooze"),)}
WAYS_DOWN = {
    "a knock-down": lambda arena: arena.attack("Kit", "Ooze", "attack 19", shove="down"),
    "a knock-back": lambda arena: arena.do(Knockback(**NAMED, rolled="attack 19, check 19")),
    "a massive blow": lambda arena: arena.do(
        Massive(**NAMED, damage="30", rolled="attack 19, strength 99")
    ),
    "a drop": lambda arena: arena.do(
        Knockback(
            **NAMED,
            obstacles=Obstacles(in_the_way="ledge at 5 drop 20"),
            rolled="attack 19, check 19",
        )
    ),
}


@pytest.mark.parametrize("immune", [True, False])
@pytest.mark.parametrize("way", WAYS_DOWN)
def test_nothing_knocks_down_whoever_is_immune_to_prone(way, immune):
    arena = Arena("fifth")
    arena.add("Kit", strength=30, size="huge")
    arena.add("Ooze", max_hp=500, traits="immune prone" if immune else "")
    happened = WAYS_DOWN[way](arena)
    assert ("prone" in arena.conditions("Ooze")) is not immune
    assert happened.has(ImmuneByTrait) is immune
    told = str([see_card(card, GM_SCREEN) for card in happened.step.cards])
    assert ("lands prone" in told or "knocked prone" in told) is not immune


@pytest.mark.parametrize("base", ["d20", "fifth"])
@pytest.mark.parametrize(("die", "first"), [(6, "Drake"), (4, "Kit")])
def test_improved_initiative_adds_to_the_d20(base, die, first):
    arena = Arena(base, wheel=False)
    arena.add("Kit")
    arena.add("Drake", traits="improved initiative 10")
    arena.start(f"initiative 15 {die}")
    assert arena.up == [first]
