"""An option that made no difference is named, and one that made a difference is not."""

from unittest.mock import Mock

import pytest

from bot.core.engine import run
from tests.club import refused, text


def not_used(*messages):
    return [line for line in text(*messages).splitlines() if "made no difference" in line]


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
    await club.gm("combatant edit", name="Kit", size="Huge")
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


async def on_the_wheel(club, order="1 2", **rules):
    """Kit is up, and then the wheel waits for the hidden Ogre."""
    await club.gm("encounter start")
    for rule, value in rules.items():
        await club.gm("gm rules", rule=rule, value=value)
    await club.ann("combatant add", name="Kit", hp=30, weapons="sword, longbow")
    await club.gm("combatant add", name="Ogre", hp=90, level=4)
    await club.gm("gm hide", name="Ogre")
    await club.gm("initiative", rolled=order)


@pytest.mark.parametrize(
    ("rules", "order"),
    [({}, "1 2"), ({}, "2 1"), ({"wheel": "off"}, "6 1")],
    ids=["wound up", "declared ahead", "ordinary rounds"],
)
@pytest.mark.parametrize(
    ("command", "options", "named"),
    [
        ("attack", {"wall": 10, "bonus": 2}, "wall"),
        ("attack", {"weapon": "longbow", "strike": "high"}, "strike"),
        (
            "knockback",
            {"attacker": "Kit", "ranged": 5, "direction": "north", "wall": 10},
            "direction and ranged",
        ),
    ],
)
async def test_what_can_have_no_bearing_is_named_when_it_is_declared(
    club, rules, order, command, options, named
):
    await on_the_wheel(club, order, **rules)
    await club.ann(command, target="Ogre", **options)
    (line,) = not_used(*club.ann.seen)
    assert {word for word in options if word in line} == set(named.split()) - {"and"}


async def test_what_may_yet_matter_is_not_named(club):
    await on_the_wheel(club)
    await club.gm("combatant edit", name="Kit", size="Large")
    await club.ann("attack", target="Ogre", wall=10, strike="high", critical=2, move=10)
    assert not not_used(*club.ann.seen)


async def test_feet_to_walk_are_named_where_the_map_measures_them(club):
    await on_the_wheel(club)
    await club.gm("map new", width=9, height=9)
    await club.gm("move", name="Kit", to="A1", place=True)
    await club.gm("move", name="Ogre", to="A5", place=True)
    await club.ann("attack", target="Ogre", move=10)
    assert "move made no difference" in text(*club.ann.seen)


@pytest.mark.parametrize(("options", "runs"), [({}, (1, 1)), ({"bonus": 2}, (1, 3))])
async def test_a_wound_up_attack_is_run_once(club, monkeypatch, options, runs):
    """An option costs a check of the action with it, and one without."""
    await on_the_wheel(club)
    applied, prepared = Mock(wraps=run.apply), Mock(wraps=run.prepared)
    monkeypatch.setattr(run, "apply", applied)
    monkeypatch.setattr(run, "prepared", prepared)
    await club.gm("attack", attacker="Kit", target="Ogre", weapon="sword", **options)
    assert (applied.call_count, prepared.call_count) == runs


async def test_a_fix_does_not_list_the_unused_as_a_change(club):
    await club.gm("encounter start")
    await club.gm("combatant add", name="Kit", hp=30)
    await club.gm("combatant add", name="Ogre", hp=90)
    await club.gm("gm reveal", name="Ogre")
    await club.gm("gm reveal", name="Kit")
    blow = {"attacker": "Kit", "target": "Ogre", "rolled": "attack 19, damage 3"}
    await club.gm("attack", wall=10, **blow)
    assert "made no difference" in text(*club.public)
    preview = await club.gm("fix", what="damage", value="1")
    assert "Becomes" in text(preview) and not not_used(preview)
