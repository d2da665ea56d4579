"""A whole evening from the starter book, played by taps beside a referee with paper.

After each turn the bot must agree with the paper on the dice thrown, the total and target number of
every d20, each change of hit points, everyone's wounds and conditions, the time, and who is up.
That holds on any seed: `BATTLEWHEEL_FUZZ_SEEDS=8` plays each kind of evening on eight more.
"""

import os
from itertools import product

import pytest

from tests.play.evening.evening import GAMES, Evening
from tests.play.evening.sheets import SCORES

OLDER_FIGHTS = (
    ({"Orc": 5, "Ghoul": 2, "Troll": 1, "White Dragon": 1}, "long"),
    ({"Orc": 5, "Ghoul": 2}, None),
)
FIFTH_FIGHTS = (
    ({"Orc": 2, "Wolf": 2, "Skeleton": 1, "Ghoul": 1, "Giant Spider": 1}, "short"),
    ({"Orc": 2, "White Dragon": 1}, "long"),
    ({"Orc": 2}, None),
)
"""The foes of each fight, and the rest that follows it."""

OLDER = {
    *("bless", "cure light wounds", "hold person"),
    *("magic missile", "sleep", "shield", "haste", "fireball"),
    *("held", "asleep", "paralysed", "breath", "regeneration", "morale", "a long rest"),
    *("an extra blow", "a sneak's blow", "the fallen troll regenerates"),
}
ON_D20 = OLDER | {"a critical", "an effect ends"}
HOUSE = {
    *("a feint", "a guard", "a wound", "fatigued", "sickened", "a push", "a free strike"),
    *("stand up", "a massive blow", "a shield is tested"),
}
FIFTH = {
    *("advantage", "disadvantage", "they cancel", "a critical", "a sneak's blow"),
    *(f"a save of {score}" for score in SCORES),
    *("a save that fails unrolled", "saving again", "concentration breaks"),
    *("prone", "held", "asleep", "restrained", "blessed", "hasted", "fireball", "breath"),
    *("resistance", "vulnerability", "a higher slot", "a bonus action"),
    *("dying", "damage at 0 hit points", "waking prone", "a hit die", "a long rest"),
}
ON_THE_WHEEL = {"they cancel", "saving again", "concentration breaks", "a bonus action", "dying"}
EVENINGS = {
    ("classic", "wheel", "plain", 1079): OLDER - {"breath"},
    ("classic", "wheel", "plain", 0): {"breath"},
    ("classic", "rounds", "plain", 1544): OLDER,
    ("d20", "wheel", "plain", 442): ON_D20,
    ("d20", "rounds", "plain", 42): ON_D20,
    ("fifth", "wheel", "plain", 92): ON_THE_WHEEL,
    ("fifth", "rounds", "plain", 478): FIFTH,
    ("classic", "wheel", "house", 105): HOUSE,
    ("classic", "wheel", "house", 6): {"a push"},
    ("d20", "rounds", "house", 16): HOUSE,
    ("fifth", "wheel", "house", 29): HOUSE,
}
"""The two agree on any seed. With these seeds, all of these things come up."""


async def play(club, monkeypatch, base, order, rules, seed):
    """Each fight begins with the saved heroes, who must be as the paper has them."""
    evening = Evening(club, monkeypatch, base, order == "wheel", rules == "house", seed)
    giant = {"Ettin": 1} if rules == "house" else {}
    for foes, rest in FIFTH_FIGHTS if base == "fifth" else OLDER_FIGHTS:
        await evening.gather(foes | giant)
        await evening.fight()
        if not rest or all("dead" in who.state for who in evening.paper.cast if who.is_hero):
            break
        await evening.rest(rest)
        await club.restart()
        giant = {}
    return evening.paper.happened


@pytest.mark.parametrize(("base", "order", "rules", "seed"), list(EVENINGS))
async def test_an_evening_with_no_paper(club, monkeypatch, base, order, rules, seed):
    happened = await play(club, monkeypatch, base, order, rules, seed)
    assert happened >= EVENINGS[base, order, rules, seed], "They agree, but too little came up."


KINDS = list(product(GAMES, ("wheel", "rounds"), ("plain", "house")))
MORE_SEEDS = range(int(os.environ.get("BATTLEWHEEL_FUZZ_SEEDS", "0")))

if MORE_SEEDS:

    @pytest.mark.parametrize("seed", MORE_SEEDS)
    @pytest.mark.parametrize(("base", "order", "rules"), KINDS)
    async def test_any_seed(club, monkeypatch, base, order, rules, seed):
        await play(club, monkeypatch, base, order, rules, seed)
