"""RangerWickett's knock-back: its tables, its two examples, and our rulings."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.base_game import game_of
from bot.core.dice import Dice, Roll, parse_rolled
from bot.core.fight.hooks import BLOW_LABELS
from bot.core.rules.checks import (
    Base,
    Check,
    d20_modifier,
    falling_dice,
    modifiers,
    total,
)
from bot.core.rules.sizes import Size
from bot.core.rulesets.knockback import flight as rules
from bot.core.rulesets.knockback.flight import Block, Crash, Landing, Mark
from bot.core.space.trajectory import Bystander, Ledge, Solid

ATTACKER, VICTIM = 1, 2


def feet(die, effective, weight):
    return rules.distance(
        Check(Roll(die, ""), (rules.strength_bonus(effective),), weight.knockback_dc)
    )


def plain_rolls(dice):
    """A block and an aimed shot, with no rule to change them."""
    return (
        lambda who, terms: Check(dice.roll("block", "d20", who.id), terms, 0),
        lambda mark, cover: Check(dice.roll("aim", "d20"), mark.attack, mark.ac + cover, True),
    )


class Flown:
    """A flight with these dice, and 1s for the rest. Those not `blocking` try to get `clear`."""

    def __init__(self, feet, *obstacles, rolled="", size=Size.MEDIUM, blocking=(), clear=()):
        dice = Dice(lambda sides: 1, parse_rolled(rolled, BLOW_LABELS))
        self.dodged = []

        def react(who):
            return "block" if who.id in blocking else "dodge"

        def dodges(who):
            self.dodged.append(who.id)
            return who.id in clear

        flight = rules.Flight(dice, ATTACKER, VICTIM, size, feet, react, dodges, *plain_rolls(dice))
        self.events = list(flight.events(obstacles))
        self.feet, self.stopped_by = flight.feet, flight.stopped_by
        self.damage = {event.who: event.damage for event in self.of(Landing)}
        assert not dice.entries, "a die was entered and never used"

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def goblin(at, who):
    return Bystander(at, who, Size.SMALL, 11, modifiers((1, "Reflex")))


@pytest.mark.parametrize(
    ("size", "adjustment", "dc"),
    [
        (Size.FINE, -15, 4),
        (Size.DIMINUTIVE, -10, 8),
        (Size.TINY, -5, 12),
        (Size.SMALL, -2, 16),
        (Size.MEDIUM, 0, 20),
        (Size.LARGE, 5, 24),
        (Size.HUGE, 10, 28),
        (Size.GARGANTUAN, 15, 32),
        (Size.COLOSSAL, 20, 36),
    ],
)
def test_the_size_table(size, adjustment, dc):
    assert total(rules.effective_strength(10, size, 0)) == 10 + adjustment
    assert size.knockback_dc == dc


@pytest.mark.parametrize(
    ("strength", "size", "powers", "effective", "bonus"),
    [
        (23, Size.SMALL, 15 + 12, 48, 19),
        (47, Size.COLOSSAL, 0, 67, 28),
        (2, Size.FINE, 0, -13, -12),
    ],
    ids=["Zidi", "the dragon", "no floor"],
)
def test_effective_strength(strength, size, powers, effective, bonus):
    assert total(rules.effective_strength(strength, size, powers)) == effective
    assert d20_modifier(effective) == bonus


@pytest.mark.parametrize(
    ("die", "effective", "flies", "apex"),
    [(4, 67, 21, 5.25), (18, 67, 35, 8.75), (12, 48, 20, 5)],
    ids=["first kobold", "second kobold", "Zidi's goblin"],
)
def test_the_examples_distances(die, effective, flies, apex):
    assert feet(die, effective, Size.SMALL) == flies
    assert rules.apex(flies) == apex


def test_a_tie_is_5_ft_and_no_die_decides_by_itself():
    assert [feet(die, 10, Size.SMALL) for die in (15, 16, 17)] == [0, 5, 6]
    assert feet(20, 10, Size.LARGE) == 0
    assert feet(1, 67, Size.SMALL) == 18


@pytest.mark.parametrize("push", range(1, 21))
def test_zidis_goblins(push):
    rolled = f"push {push}, push 3, block 19, landing 2, landing 6"
    flown = Flown(20, goblin(5, 3), goblin(15, 4), rolled=rolled, size=Size.SMALL, blocking=[4])
    first, second = flown.of(Block)
    assert (first.block.natural, first.flies_on) == (1, 15)
    assert (second.left, total(second.push.modifiers), second.flies_on) == (5, 5 - 4, 0)
    assert flown.damage == {VICTIM: 2 + 5, 3: 6 + 5}
    assert flown.feet == 15


@pytest.mark.parametrize(
    ("wall", "damage", "lands"), [(0, 24, 0), (8, 16, 8), (20, 4, 20), (21, 4, 20)]
)
def test_a_wall_costs_the_feet_left_on_top_of_the_landing(wall, damage, lands):
    flown = Flown(20, Solid(wall), rolled="landing 4")
    assert (flown.damage, flown.feet) == ({VICTIM: damage}, lands)


@pytest.mark.parametrize(
    ("left", "dealt", "broke", "flies_on"),
    [(4, 0, False, 0), (14, 9, False, 0), (15, 10, True, 0), (20, 15, True, 5)],
)
def test_breaking_through_a_door(left, dealt, broke, flies_on):
    flown = Flown(5 + left, Solid(5, "door", 5, 10))
    (crash,) = flown.of(Crash)
    assert (crash.dealt, crash.broke, flown.feet) == (dealt, broke, 5 + flies_on)
    assert flown.damage == {VICTIM: left + 1}


def test_after_a_door_it_may_strike_more_and_lands_once():
    flown = Flown(30, Solid(10), Solid(5, "door", 5, 10), rolled="landing 3")
    assert flown.damage == {VICTIM: 25 + 5 + 3}


def test_whoever_dodges_is_not_swept_along():
    assert Flown(20, Bystander(5, 3), clear=[3]).damage == {VICTIM: 1}


@pytest.mark.parametrize(("push", "block", "flies_on"), [(5, 12, 3), (20, 2, 10), (5, 16, 0)])
def test_a_failed_block_flies_the_lesser_of_the_margin_and_the_feet_left(push, block, flies_on):
    flown = Flown(15, Bystander(5, 3), rolled=f"push {push}, block {block}", blocking=[3])
    assert flown.feet == 5 + flies_on
    assert flown.damage == ({VICTIM: 1, 3: 1} if flies_on else {VICTIM: 10 + 1})


def test_a_blocker_has_real_strength_size_and_stability():
    horse = Bystander(5, 3, Size.LARGE, 16, stable=True)
    (block,) = Flown(15, horse, size=Size.TINY, blocking=[3]).of(Block)
    assert (total(block.push.modifiers), total(block.block.modifiers)) == (10 - 8, 3 + 4 + 4)


@pytest.mark.parametrize(
    ("strength", "rolled", "flies_on"),
    [
        (10, "push 10, block 12", 1),
        (18, "push 12, block 10", 0),
        (14, "push 10, block 10, push 9, block 10", 0),
        (14, "push 10, block 10, push 12, block 10", 2),
    ],
)
def test_a_tie_goes_to_the_higher_modifier_and_then_to_a_reroll(strength, rolled, flies_on):
    flown = Flown(7, Bystander(5, 3, strength=strength), rolled=rolled, blocking=[3])
    assert flown.feet == 5 + flies_on


def test_a_pile_pushes_with_its_largest_member():
    ogre, man = Bystander(5, 3, Size.LARGE), Bystander(10, 4)
    flown = Flown(30, ogre, man, rolled="push 20", size=Size.SMALL, blocking=[3, 4])
    assert total(flown.of(Block)[1].push.modifiers) == 20 + 4


def test_whoever_joins_late_is_spared_earlier_collisions():
    flown = Flown(40, Solid(5, "door", 5, 10), Bystander(10, 3), Solid(20), rolled="push 20")
    assert flown.damage == {VICTIM: 35 + 5 + 1, 3: 5 + 1}


def test_the_helpless_are_passed_over_and_a_spent_flight_moves_nobody():
    flown = Flown(10, Bystander(5, 3, helpless=True), Bystander(10, 4))
    assert [each.why for each in flown.of(rules.WentBy)] == ["helpless", "spent"]
    assert flown.damage == {VICTIM: 1}


def test_a_real_drop_adds_falling_damage():
    assert Flown(20, Ledge(10, 35), rolled="landing 2, fall 11").damage == {VICTIM: 13}
    assert [falling_dice(ft) for ft in (9, 10, 19, 200, 500)] == ["0", "1d6", "1d6", "20d6", "20d6"]


@pytest.mark.parametrize(("at", "penalty"), [(5, -4), (6, -6), (10, -6), (11, -8), (20, -10)])
def test_aiming_costs_4_and_2_for_each_5_ft_after_the_first(at, penalty):
    assert total(rules.aim_penalties(at, proficient=False)) == penalty
    assert total(rules.aim_penalties(at, proficient=True)) == penalty + 4


@pytest.mark.parametrize(
    ("die", "result", "damage", "lands"),
    [(15, "hit", 11, 10), (14, "touch", 11, 10), (12, "touch", 11, 10), (11, "miss", 1, 20)],
)
def test_an_aimed_shot(die, result, damage, lands):
    flown = Flown(20, Mark(10, 3, (), 15, 12), rolled=f"aim {die}")
    assert (flown.events[0].result, flown.damage, flown.feet) == (result, {VICTIM: damage}, lands)


@pytest.mark.parametrize(("blocking", "ac"), [([], 15), ([4], 19), ([4, 5], 19), ([6], 15)])
def test_those_who_stand_firm_before_the_mark_give_cover_once_and_nobody_saves(blocking, ac):
    crowd = Bystander(5, 4), Bystander(10, 5), Bystander(20, 6)
    flown = Flown(30, Mark(15, 3, (), 15, 12), *crowd, blocking=blocking)
    assert flown.of(rules.Shot)[0].attack.target == ac
    assert not flown.dodged + flown.of(Block)


def test_a_perfect_shot_by_zidi_would_have_dealt_the_leader_nothing():
    shot = Flown(20, Mark(20, 3, (), 15, 12), rolled="aim 20").events[0]
    assert (shot.result, shot.left) == ("hit", 0)


def test_old_school_ability_modifiers():
    table = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert [game_of(Base.CLASSIC).modifier(score) for score in range(3, 19)] == table
    assert (game_of(Base.D20).modifier(16), game_of(Base.CLASSIC).modifier(24)) == (3, 7)


AT = st.integers(0, 50)
OBSTACLE = (
    st.builds(Solid, AT, st.just("door"), st.integers(0, 9), st.none() | st.integers(1, 20))
    | st.builds(Ledge, AT, st.integers(0, 50))
    | st.builds(Bystander, AT, st.integers(3, 9), st.sampled_from(Size))
)


@given(st.integers(1, 60), st.lists(OBSTACLE, max_size=6), st.integers(0, 999))
def test_nothing_in_the_way_ever_lengthens_a_flight(feet, obstacles, seed):
    seeded = random.Random(seed)
    dice = Dice(lambda sides: seeded.randint(1, sides))
    flight = rules.Flight(
        dice,
        ATTACKER,
        VICTIM,
        Size.MEDIUM,
        feet,
        lambda who: "block",
        lambda who: False,
        *plain_rolls(dice),
    )
    landings = [event for event in flight.events(obstacles) if isinstance(event, Landing)]
    assert 0 <= flight.feet <= feet
    assert landings[0].who == VICTIM
    assert all(0 <= each.collisions <= landings[0].collisions for each in landings)
