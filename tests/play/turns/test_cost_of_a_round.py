"""What a round of ten segments costs four players, against every set of foes that is measured."""

import pytest

from bot.core.rulesets.guards import arithmetic
from tests.play.party import BOSSES, FOES, ONE_BLOW_FOES, cost_of_a_fight, per_round

GOAL_WITH_ORDERS = 2, 4, 1
"""Waits, messages and pings."""
MISSED_AGAINST_WEAK_FOES = 2.6, 4.4, 1.7
"""Each fall asks for a new target. These are the figures of the last release, and not a goal."""


@pytest.mark.parametrize(
    ("foes", "most"), [(FOES, GOAL_WITH_ORDERS), (ONE_BLOW_FOES, MISSED_AGAINST_WEAK_FOES)]
)
async def test_the_waits_messages_and_pings_of_a_round_with_orders(tmp_path, foes, most):
    costs = [await cost_of_a_fight(tmp_path, seed, True, foes) for seed in range(1, 6)]
    counted = per_round(costs)
    assert all(0 < each <= limit for each, limit in zip(counted, most, strict=True)), counted


@pytest.mark.parametrize("foes", [FOES, ONE_BLOW_FOES])
async def test_with_no_orders_a_round_is_twelve_messages(tmp_path, foes):
    costs = [await cost_of_a_fight(tmp_path, seed, False, foes) for seed in range(1, 4)]
    _, messages, _ = per_round(costs)
    assert 0 < messages <= 12


async def test_against_the_gms_boss_a_round_is_eight_waits_with_every_pick_made_by_a_person(
    tmp_path, monkeypatch
):
    by_dice, roll = [], arithmetic.random_pick

    def counted(*args, **options):
        by_dice.append(args)
        return roll(*args, **options)

    monkeypatch.setattr(arithmetic, "random_pick", counted)
    costs = [
        await cost_of_a_fight(tmp_path, seed, False, boss) for boss in BOSSES for seed in (1, 2, 3)
    ]
    waits, messages, _ = per_round(costs)
    assert 0 < waits <= 8 and messages <= 12 and not by_dice
