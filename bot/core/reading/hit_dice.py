"""The ways in which old-school stat blocks write Hit Dice."""

import re
from typing import NamedTuple

from bot.core.errors import Refusal
from bot.core.words import clip

WHOLE_NUMBER = r"\d{1,6}(?!\d|[.,]\d{3}\b|\.\d)"
_HP = r" ?(?:hp|hit points)"
_NO_MORE = r"(?! ?(?:[-/+]|to) ?\d)"

_POINTS_ROLLED = re.compile(rf"1-([2-8]){_HP}")
_SEVERAL = re.compile(r"(\d\d?)(\+\d)?(?: ?(?:to|or|[-/]) ?\d\d?(?:\+\d)?)+\b")
_NOT_SEVERAL = re.compile(r"1/[248]|\d+ ?- ?1")
_PLUS_ROLLED = re.compile(rf"(\d\d?) ?\+ ?1[-d](\d)\b(?:{_HP})?")
_PART = re.compile(r"(½|1/2|0?[.,]5)|¼|1/[48]|0?[.,]25")
_POINTS = re.compile(r"(\d{1,3}) ?(?:hp|hit points?)", re.I)
_DICE = re.compile(
    rf"({WHOLE_NUMBER})(?:d(\d{{1,3}}))?( ?\+ ?{WHOLE_NUMBER}| ?- ?1\b|(?<=d\d)-\d)?"
    rf"( ?hp| hit points)?{_NO_MORE}",
    re.I,
)


class OldHitDice(NamedTuple):
    printed: str
    rest: str
    """What follows them."""
    level: int
    hp: int
    has_plus: bool = False
    taken: str = ""
    """What was settled on, where the block leaves a choice."""
    several: bool = False


def read_hit_dice(text: str) -> OldHitDice:
    if found := _POINTS_ROLLED.match(text):  # 1-4 hp
        return _read(found, 0, _average(1, int(found[1])))
    if (found := _SEVERAL.match(text)) and not _NOT_SEVERAL.fullmatch(found[0]):  # 6 to 8
        return _first_of_several(found)
    if found := _PLUS_ROLLED.match(text):  # 8+1-4 hp
        dice, plus = int(found[1]), _average(1, int(found[2]))
        return _read(found, dice, _average(dice, 8) + plus, plus)._replace(taken="the average")
    if found := _PART.match(text):
        return _read(found, 0, 2 if found[1] else 1)
    if found := _POINTS.match(text):
        return _read(found, 0, int(found[1]))
    if found := _DICE.match(text):  # 3+1, 2d6, or 1d4 hp
        dice, sides, plus = int(found[1]), found[2], int((found[3] or "0").replace(" ", ""))
        only_points = found[4] and sides and not plus
        hp = _average(dice, int(sides or 8)) + plus
        return _read(found, 0 if only_points else dice, hp, plus)
    raise Refusal(f"“{clip(text, 40)}” should be Hit Dice, such as 2, 3+1 or 1/2.")


def _first_of_several(found: re.Match[str]) -> OldHitDice:
    first = found[1] + (found[2] or "")
    dice = read_hit_dice(first + found.string[found.end() :])
    return dice._replace(printed=found[0], taken=first, several=True)


def _average(count: int, sides: int) -> int:
    return count * (sides + 1) // 2


def _read(found: re.Match[str], level: int, hp: int, plus: int = 0) -> OldHitDice:
    """Stars after Hit Dice mark special powers, which change no figure."""
    rest = found.string[found.end() :].lstrip("*")
    return OldHitDice(found[0], rest, level, hp, plus > 0)
