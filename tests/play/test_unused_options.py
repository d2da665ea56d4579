"""An option that made no difference is named, and one that made a difference is not."""

import pytest

from tests.club import refused, text


def not_used(message):
    return [line for line in text(message).splitlines() if "made no difference" in line]


@pytest.mark.parametrize(
    ("command", "options", "named"),
    [
        ("massive", {"damage": "33", "shield": "metal"}, "shield"),
        ("knockback", {"strength": 18, "ranged": 5, "direction": "north"}, "direction and ranged"),
        ("odds knockback", {"strength": 18, "direction": "north"}, "direction"),
    ],
)
async def test_it_is_named(club, command, options, named):
    (line,) = not_used(await club.ann(command, **options))
    assert all(word in line for word in named.split()) and "strength" not in line


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("massive", {"damage": "33", "shield": "metal", "deflected": True}),
        # These only say what would have been assumed.
        ("knockback", {"strength": 10, "size": "Medium", "target_size": "Medium"}),
        ("wound", {"damage": "7", "constitution": 10, "warrior": False}),
    ],
)
async def test_nothing_is_named(club, command, options):
    assert not_used(await club.ann(command, **options)) == []


async def test_the_check_draws_no_dice_of_its_own(club):
    club.dice.load(*[1] * 30)
    await club.ann("knockback", strength=18)
    usual = 30 - len(club.dice.faces)
    await club.ann("knockback", strength=18, ranged=5, wall=90)
    assert len(club.dice.faces) == 30 - 2 * usual


async def test_a_duel_with_an_ac_needs_an_attack_bonus(club):
    duel = {"opponent": club.bob, "ac": 15, "damage": "1d8", "rolled": "attack 3"}
    assert "give attack too" in refused(await club.ann("strike-guard", **duel))


async def test_only_the_gm_learns_what_had_no_bearing_on_a_hidden_foe(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.ann("combatant add", name="Kit", hp=30)
    await club.gm("combatant add", name="Ogre", hp=90)
    await club.gm("gm hide", name="Ogre")
    blow = {"attacker": "Kit", "target": "Ogre", "wall": 50}
    await club.ann("attack", **blow)
    assert not_used(await club.gm("details")) == []
    await club.gm("attack", **blow)
    assert len(not_used(await club.gm("details"))) == 1
    assert not_used(await club.ann("details")) == []
    assert "made no difference" not in text(*club.public)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm rules", {"value": "off"}),
        ("move", {"to": "C4", "place": True, "run": True}),
        ("odds roll", {"pool": 6, "difficulty": 2, "at_least": 3}),
    ],
)
async def test_options_that_would_be_dropped_are_refused(club, command, options):
    cause = refused(await club.gm(command, **options))
    assert any(name in cause for name in options)
