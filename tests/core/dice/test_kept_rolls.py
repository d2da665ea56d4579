"""`4d6-L`, `2d20-H`, `max(1d8!, 1d6!)` and `{1d8!, 1d6!}kh1`."""

from fractions import Fraction

import pytest

from bot.core.dice import Dice, parse, parse_request, parse_requests
from bot.core.errors import Refusal
from bot.core.odds.distributions import distribution_of
from tests.core.odds.test_dice_odds import chances, every_face


def rolled(text, *faces):
    left = iter(faces)
    return Dice(lambda sides: next(left)).roll("roll", text)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("4d6-L", (2, 5, 1, 3), 10),
        ("4d6 - l + 2", (2, 5, 1, 3), 12),
        ("2d20-H", (8, 17), 8),
        ("max(1d8!, 1d6!)", (7, 6, 2), 8),
        ("{1d8!, 1d6!}kh1", (8, 1, 5), 9),
        ("{1d8, 1d6, 1d4}kl1+1", (5, 2, 3), 3),
        ("MIN(1d8+2,1d6)", (1, 5), 3),
        ("max(1d4-3, 1)", (2,), 1),
    ],
)
def test_totals(text, faces, total):
    assert rolled(text, *faces).total == total


def test_a_group_takes_a_type_a_target_and_a_label():
    assert rolled("max(1d8, 1d6)[fire]+2[cold]", 3, 4).by_type == (("fire", 4), ("cold", 2))
    first, second = parse_requests("max(d8!, d6!) shooting vs 4; {d8, d6}kh")
    assert (first.target.number, first.label, second.notation) == (4, "shooting", "{d8, d6}kh")
    assert parse_request("d20 max effort").label == "max effort"


@pytest.mark.parametrize(
    "text",
    [
        *("max(1d8)", "max(1d8, 1d6", "{1d8, 1d6}", "{1d8, 1d6, 1d4}kh2", "{1d8, 1d6}kh12"),
        *("max(1d8[fire], 1d6)", "1d6-L", "4d6-L-H", "4d6-low", "max(" * 30 + "1"),
    ],
)
def test_refusals(text):
    with pytest.raises(Refusal):
        parse_request(text)


@pytest.mark.parametrize("text", ["4d4-L", "2d20-H", "max(1d8, 2d4)+1", "{1d8, 1d6-2, 3}kl1"])
def test_the_odds_are_the_roller_on_every_face(text):
    root = parse(text).root
    assert chances(text) == every_face(lambda draw: root.roll(draw, False)[0])


def exploding_reaches(sides, number):
    explosions, rest = divmod(number - 1, sides)
    return Fraction(sides - rest, sides ** (explosions + 1))


@pytest.mark.parametrize("number", [1, 4, 7, 9, 13, 30])
def test_the_odds_of_exploding_dice_are_exact(number):
    eight, six = exploding_reaches(8, number), exploding_reaches(6, number)
    expected = {
        "max(1d8!, 1d6!)": 1 - (1 - eight) * (1 - six),
        "{1d8!, 1d6!}kh1": 1 - (1 - eight) * (1 - six),
        "min(1d8!, 1d6!)": eight * six,
        "min(1d8!, 10)": eight if number <= 10 else 0,
    }
    for text, chance in expected.items():
        assert distribution_of(parse(text), number).at_least(number) == chance, text
