"""What the rule book promises of long climbs, a slam's round, and a behemoth's figures."""

import pytest

from tests.club import refused, text


@pytest.fixture
async def lair(club):
    """A Gargantuan beast with four pools of 20, its torso 25 ft up and its head 45."""
    await club.gm("encounter start")
    for rule in ("guards", "not_just_damage"):
        await club.gm("gm rules", rule=rule, value="off")
    await club.ann("combatant add", name="Kit", hp=60, weapons="dagger damage 10, greatsword")
    await club.gm(
        "behemoth create",
        name="Grond",
        size="Gargantuan",
        type="beast",
        hit_dice=4,
        hp=20,
        roll_scores=False,
    )
    return club


async def seen_by_gm(club):
    return text(await club.gm("tracker"))


async def climb_for_three_rounds(club, *then):
    """Kit wins by 1, so has a hold on segment 5 and is 15 ft up on 35. Grond is far too slow."""
    await club.gm("initiative", rolled="1 10")
    await club.gm("initiative", combatant="Grond", segment=100)
    club.dice.load(10, *then)
    await club.ann("behemoth climb", rolled="grapple 15, rounds 1")
    await club.ann("act wait", segments=40)


async def test_on_the_wheel_a_climber_is_checked_again_and_goes_on(lair):
    await climb_for_three_rounds(lair, 20, 1, 2)
    lair.find("Kit keeps climbing Grond")
    assert "25 ft up" in lair.tracker  # One more round by segment 45, at double speed.


async def test_a_failed_second_check_is_a_fall(lair):
    await climb_for_three_rounds(lair, 1, 20, 4)
    lair.find("Kit loses hold of Grond, falls 15 ft")
    assert "56/60 hp" in lair.tracker and "prone" in lair.tracker


async def test_a_climber_has_one_hand_free_and_can_let_go(lair):
    await lair.gm("behemoth climb", climber="Kit", rolled="grapple 20, resist 1")
    assert "one hand" in refused(await lair.ann("attack", target="Grond", weapon="greatsword"))
    await lair.ann("behemoth climb", let_go=True, rolled="fall 3")
    assert "57/60 hp" in lair.tracker and "ft up" not in lair.tracker


async def test_no_other_attack_lands_in_a_slams_round_and_it_recharges_in_three(lair):
    await lair.gm("combatant edit", name="Grond", weapons="jab 1d4 speed 3 natural")
    await lair.gm("initiative", rolled="10 1")
    await lair.gm("initiative", combatant="Kit", segment=12)
    await lair.gm("behemoth slam", caught="Kit", rolled="save 20")
    # It slammed on segment 6, and would be up on 13 for its jab to land on 16.
    await lair.gm("initiative", combatant="Grond", segment=12)
    await lair.gm("initiative", combatant="Kit", segment=100)
    assert "no other attack for another 4 segments" in refused(
        await lair.gm("attack", target="Kit")
    )
    assert "again for 3 rounds" in refused(await lair.gm("behemoth slam", caught="Kit"))
    await lair.gm("act wait", segments=1)
    await lair.gm("attack", target="Kit", rolled="attack 1")
    lair.find("Grond misses Kit")


async def test_the_gm_can_change_the_pools_and_the_threshold(lair):
    await lair.gm("wound", target="Grond", damage="20")
    await lair.gm("behemoth edit", name="Grond", pools=6, pool_hp=30, threshold=5)
    assert "30/30 hp +4 pools" in await seen_by_gm(lair)
    await lair.ann("attack", target="Grond", location="left leg", rolled="attack 19")
    lair.find("has its left leg disabled")
    assert "at most" in refused(await lair.gm("behemoth edit", name="Grond", spare_pools=6))


async def test_a_weak_spot_of_the_gms_own_is_unknown_until_it_is_marked_found(lair):
    place = {"name": "Grond", "location": "heel"}
    await lair.gm("behemoth location", **place, multiplier=3, height=0, covered=False)
    assert "heel" not in text(*lair.ann.seen)
    refused(await lair.ann("attack", target="Grond", location="heel"))
    await lair.gm("behemoth edit", name="Grond", pool_hp=50)
    await lair.gm("behemoth location", **place, found=True)
    lair.find("has a weak spot: its heel")
    await lair.ann("attack", target="Grond", rolled="attack 19")
    assert "20/50 hp" in await seen_by_gm(lair)


@pytest.mark.parametrize(("state", "hp"), [("prone", 55), ("airborne", 60), ("helpless", 60)])
async def test_a_slam_spares_the_airborne_and_the_incapacitated(lair, state, hp):
    await lair.gm("combatant edit", name="Grond", damage="5")
    await lair.gm("condition", target="Kit", condition=state)
    await lair.gm("behemoth slam", caught="Kit", rolled="save 1")
    assert f"{hp}/60 hp" in lair.tracker
