"""A text or Markdown file of many stat blocks."""

import re
from dataclasses import replace
from itertools import chain

from bot.core import work
from bot.core.errors import Refusal
from bot.core.reading.characters import describes_character
from bot.core.reading.labels import KIND, LABELS, without_markup
from bot.core.reading.statline import Reading, read_block
from bot.core.rules.checks import Base
from bot.core.state.names import MAX_NAME, checked_name
from bot.core.words import clip

MAX_BLOCKS = 1000
MAX_BLOCK = 20_000
"""Characters, with the description that follows the figures."""

_CORE = re.compile(
    r"\b(?:(?P<ac>ac|armou?r class)|(?P<dice>hd|hit dice)|(?P<points>hp|hit points))"
    r"(?:[:=]? ?[-−–]?[\d½¼]|(?<=class)|(?<=dice):)",
    re.I,
)
_OTHER_FIGURE = re.compile(
    r"\b(?:init(?:iative)?|speed|thac0|lv|mv|move(?:ment)?):? ?[-+−–]?\d", re.I
)
_RATED = re.compile(r"[^.]{1,70} \(?CR [\d½¼][\d/]*\)?(?:/MR \d+)?(?: XP [\d,]+)?")
_NOT_A_NAME = re.compile(r"\(|(?:fe)?male |.*(?:[.,;]|[-+–]\d+\)?)$", re.I)
_NAME_LABEL = re.compile(r"(?:character )?name:", re.I)
_PLAIN_NAME = re.compile(r"[^\W\da-z][^\d:;,.]{0,40}(?:$|[,(].*\d)")
_LEADING_NAME = re.compile(r"[A-Z][^,;]*")
_PIECE = re.compile(r".{1,30000}(?:\n|\Z)|.{30000}", re.S)
"""Whole lines where it can be. One search of a whole file would hold up every other thread."""
_LOOK_BACK = 25


def read_blocks(text: str, base: Base) -> tuple[Reading, ...]:
    """Every block in the text, or a refusal that names the one at fault."""
    pieces = (without_markup(piece[0]) for piece in _PIECE.finditer(text))
    lines = "\n".join(filter(None, pieces)).split("\n")
    starts = _starts(lines)
    if not starts:
        raise Refusal("I found no stat block in it. Each needs a name, then AC or Hit Dice.")
    readings = []
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True), 1):
        try:
            readings.append(_read("\n".join(lines[start:end]), base))
        except Refusal as refusal:
            raise Refusal(f"Block {number} ({clip(lines[start], 40)}): {refusal}") from None
    if starts[0]:
        skipped = "Not used", f"what comes before it: {clip(' '.join(lines[: starts[0]]), 100)}"
        readings[0] = replace(readings[0], notes=(*readings[0].notes, skipped))
    return tuple(readings)


def _read(text: str, base: Base) -> Reading:
    if len(text) > MAX_BLOCK:
        raise Refusal(f"A block can have {MAX_BLOCK:,} characters at most. Leave out the prose.")
    work.spend(len(text))
    reading = read_block(text, base, {}, None)
    if reading is None:
        raise Refusal("It has no figure for AC, Hit Dice or hit points.")
    checked_name(reading.recruit.name)
    return reading


def _core_figures(line: str) -> tuple[set[str | None], str]:
    """Which of AC, Hit Dice and hit points a line gives, and the words before them."""
    found = list(_CORE.finditer(line, 0, MAX_BLOCK))
    if not found or (not found[0].start() and line[0].islower() and found[0].lastgroup != "points"):
        return set(), ""
    keys, head = {each.lastgroup for each in found}, line[: found[0].start()]
    whole_block = len(keys) > 1 and _OTHER_FIGURE.search(line)
    in_prose = re.search(r"\. |(?: [a-z]+){4}| (?:has|have|with) $", head) or (
        "(" in head and len(keys) < 2
    )
    if head and not whole_block and (in_prose or _has_label(head)):
        return set(), ""
    return keys, head


def _has_label(line: str) -> bool:
    """Whether it begins with one, as no name does."""
    found = [labels.match(line.lower()) for labels in LABELS.values()]
    if any(label and line[: label.end()].isupper() and not line.isupper() for label in found):
        return True  # As in `SIZE Large`.
    return any(
        label
        and (":" in label[0] or not re.match(r"[A-Z][a-z]+(?:$|:| [A-Z])", line[label.end() :]))
        for label in found
    )


def _starts(lines: list[str]) -> list[int]:
    """A new block has begun when AC, Hit Dice or hit points come again, or after another name."""
    starts: list[int] = []
    seen: set[str | None] = set()
    last, named_in_line = -1, False
    for number, line in enumerate(lines):
        keys, head = _core_figures(line)
        # Pathfinder prints hp and no Hit Dice, so Hit Dice that come later are another's.
        again = keys & seen or ("dice" in keys and seen >= {"ac", "points"} and number > last + 1)
        renamed = (
            named_in_line and _LEADING_NAME.fullmatch(head) and lines[number - 1][-1] not in ",;"
        )
        if keys and (again or renamed or not starts or (head and len(keys) > 1)):
            starts.append(number if head else _name_line(lines, last + 1, number))
            seen, named_in_line = set(), bool(head)
            if len(starts) > MAX_BLOCKS:
                raise Refusal(f"A file can have {MAX_BLOCKS:,} stat blocks at most.")
        if keys:
            seen, last = seen | keys, number
    return starts


def _name_line(lines: list[str], earliest: int, figures: int) -> int:
    above = range(figures - 1, max(earliest, figures - _LOOK_BACK) - 1, -1)
    rated = (n for n in above if _RATED.fullmatch(lines[n]))
    named = (n for n in above if _could_be_a_name(lines[n], lines[n + 1]))
    labelled = (n for n in above if _NAME_LABEL.match(lines[n]))
    found = next(chain(rated, labelled, named), above[0] if above else figures)
    # A character's class and scores come between its name and its figures.
    past = next((n for n in above if n <= found and not describes_character(lines[n])), found)
    return past if _PLAIN_NAME.match(lines[past]) else found


def _could_be_a_name(line: str, following: str) -> bool:
    if len(line) > MAX_NAME + 10 or _NOT_A_NAME.match(line):
        return False
    return bool(KIND.match(following)) or not (KIND.match(line) or _has_label(line))
