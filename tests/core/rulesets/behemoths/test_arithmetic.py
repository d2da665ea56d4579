import pytest

from bot.core.dice import Roll
from bot.core.rules.checks import Check, modifiers
from bot.core.rules.sizes import Size
from bot.core.rulesets.behemoths import arithmetic as behemoths

NORTH, EAST, SOUTH, WEST = (0, -1), (1, 0), (0, 1), (-1, 0)
GIANTS = (Size.LARGE, Size.HUGE, Size.GARGANTUAN, Size.COLOSSAL)


def drawn(size, facing):
    """The body as b and the cone as h, row by row."""
    side = size.squares
    cone = behemoths.cone(side, size.reach // 5, facing)
    body = {(x, y) for x in range(side) for y in range(side)}
    xs, ys = zip(*cone | body, strict=True)
    return [
        "".join(
            "h" if (x, y) in cone else "b" if (x, y) in body else "-"
            for x in range(min(xs), max(xs) + 1)
        )
        for y in range(min(ys), max(ys) + 1)
    ]


def turned_clockwise(rows):
    return ["".join(column) for column in zip(*reversed(rows), strict=True)]


@pytest.mark.parametrize(
    ("size", "widths", "squares"),
    [
        (Size.LARGE, [2, 4], 6),
        (Size.HUGE, [3, 5, 7], 15),
        (Size.GARGANTUAN, [4, 6, 8, 10], 28),
        (Size.COLOSSAL, [6, 8, 10, 12, 14, 16], 66),
    ],
)
def test_cones_have_the_drawn_shape_in_every_facing(size, widths, squares):
    shape = [("h" * width).center(widths[-1], "-") for width in reversed(widths)]
    shape += [("b" * widths[0]).center(widths[-1], "-")] * widths[0]
    assert "".join(shape).count("h") == squares
    for facing in (NORTH, EAST, SOUTH, WEST):
        assert drawn(size, facing) == shape
        shape = turned_clockwise(shape)


def test_pools_and_slams_by_size():
    rows = [behemoths.scale(size) for size in GIANTS]
    assert [(row.pools, row.radius, row.save, row.prone) for row in rows] == [
        (2, 10, 0, "1d3"),
        (3, 20, -1, "1d4"),
        (4, 30, -3, "1d4+1"),
        (5, 40, -6, "1d6+1"),
    ]


def test_hit_dice_by_type():
    by_dice = {}
    for kind, dice in behemoths.HIT_DICE.items():
        by_dice.setdefault(tuple(dice), set()).add(kind)
    assert by_dice == {
        (8, 10): {"fae", "demonic", "deific"},
        (8,): {"air elemental", "fire elemental", "plant", "beast", "humanoid"},
        (10,): {"water elemental", "draconic"},
        (12,): {"earth elemental", "construct"},
    }


@pytest.mark.parametrize(
    ("gap", "bonus"), [(0, 0), (1, 1), (2, 2), (3, 4), (4, 8), (5, 16), (8, 16)]
)
def test_size_table(gap, bonus):
    assert behemoths.size_modifier(Size.FINE, Size.FINE.grown(gap)) == bonus
    assert behemoths.size_modifier(Size.FINE.grown(gap), Size.FINE) == -bonus


@pytest.mark.parametrize(
    ("scores", "breaches"),
    [
        ((13, 16, 16, 6, 7, 7), 0),
        ((12, 16, 16, 10, 10, 10), 1),
        ((16, 15, 15, 18, 18, 18), 1),
        ((16, 10, 16, 6, 6, 10), 1),
    ],
)
def test_ability_constraints(scores, breaches):
    assert len(behemoths.score_breaches(scores)) == breaches


def test_the_best_rolls_go_to_strength_and_constitution():
    assert behemoths.arranged([9, 20, 11, 12, 17, 13]) == [20, 9, 17, 11, 12, 13]


def test_casting_rounds_down():
    shares = ("none", "half", "three quarters", "full")
    assert [behemoths.caster_level(11, share) for share in shares] == [0, 5, 8, 11]


def test_threshold_is_constitution_hit_dice_and_armour():
    assert behemoths.threshold(16, 10, 14) == 16 + 10 + (9 - 5)
    assert [behemoths.threshold_of_limb(whole) for whole in (2, 29, 30)] == [1, 9, 10]


def test_a_fifth_rounds_down_to_at_least_one():
    assert [behemoths.fifth(damage) for damage in (0, 1, 4, 9, 10, 24)] == [0, 1, 1, 1, 2, 4]


def test_two_wounds_disable_a_limb_and_three_sever_it():
    states = [behemoths.limb_state(wounds) for wounds in range(5)]
    assert states == ["sound", "wounded", "disabled", "severed", "severed"]
    assert [behemoths.has_limb_wounds(size) for size in GIANTS] == [False, True, True, True]


@pytest.mark.parametrize(
    ("damage", "overflow", "left"),
    [
        (9, False, (1, 2)),
        (10, False, (40, 1)),
        (200, False, (40, 1)),
        (15, True, (35, 1)),
        (50, True, (40, 0)),
        (200, True, (0, 0)),
    ],
)
def test_pools_empty_in_order(damage, overflow, left):
    assert behemoths.drain_pools(10, 2, 40, damage, overflow) == left


def test_climbing_loses_two_percent_a_point_of_strength_over_ten():
    assert [behemoths.climb_chance(87, strength) for strength in (8, 10, 11, 24)] == [
        87,
        87,
        85,
        59,
    ]


@pytest.mark.parametrize(
    ("grapple", "skill", "feet"),
    [
        (None, None, 0),
        (0, None, 5),
        (4, 24, 5),
        (None, 0, 5),
        (5, None, 10),
        (None, 25, 10),
        (9, 40, 10),
    ],
)
def test_climbing_speed(grapple, skill, feet):
    assert behemoths.climb_speed(grapple, skill) == feet


def test_a_tied_grapple_goes_to_the_higher_modifier_and_then_is_rolled_again():
    def side(die, bonus):
        return Check(Roll(die, ""), modifiers((bonus, "")), 0)

    assert behemoths.wins_grapple(side(10, 5), side(12, 3)) is True
    assert behemoths.wins_grapple(side(12, 3), side(10, 5)) is False
    assert behemoths.wins_grapple(side(10, 5), side(10, 5)) is None


def test_sweep_difficulties():
    assert behemoths.sweep_dc("reflex", 24, 10, 10) == 10 + 7 + 10
    assert behemoths.sweep_dc("dexterity", 24, 10, 10) == 8 + 7 + 4
