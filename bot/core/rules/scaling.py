"""Amounts that grow with caster level, such as `1d6 per level max 10`."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from bot.core.dice import parse_amount
from bot.core.dice.notation import MAX_AMOUNT
from bot.core.errors import Refusal
from bot.core.words import clip, one_line, with_bonus

_PER_LEVEL = re.compile(
    r"(?:(?P<fixed>.+?) ?\+ ?)?(?P<step>\d{1,3})(?P<die>d\d{1,4})?(?: per | a | ?/ ?)"
    r"(?:(?P<every>[1-9]\d?) )?levels?(?: after (?P<after>\d{1,2}))?"
    r"(?:,? max \+?(?P<most>[1-9]\d{0,2})(?P=die)?)?"
)
_PER_TIER = re.compile(r"(\d{1,2})(d\d{1,4})? per tier")
_TIERS = (1, 5, 11, 17)
"""The levels at which a fifth-edition cantrip grows."""
_MODIFIER = re.compile(r" ?\+ ?modifier$")
_MOST_DICE = 100


@lru_cache(maxsize=1024)
def at_level(text: str, level: int, modifier: int = 0) -> str:
    """The number or dice for a caster of that level and casting modifier.

    `max` caps the number of dice that grow, or else the plain number: `1d8 + 1 per level max 5`
    stops at 1d8+5, and `1 + 1 per 2 levels after 1 max 5` at 5.
    """
    if _MODIFIER.search(text):
        return with_bonus(at_level(_MODIFIER.sub("", text), level), modifier)
    if tiered := _PER_TIER.fullmatch(text):
        return f"{int(tiered[1]) * bisect_right(_TIERS, max(1, level))}{tiered[2] or ''}"
    found = _PER_LEVEL.fullmatch(text)
    if found is None:
        return text
    fixed, die = found["fixed"] or "", found["die"] or ""
    steps = max(0, level - int(found["after"] or 0)) // int(found["every"] or 1)
    count = int(found["step"]) * (steps if fixed else max(1, steps))
    if fixed.isdecimal() and not die:
        fixed, count = "", count + int(fixed)
    count = min(count, int(found["most"] or count))
    grown = f"{min(count, _MOST_DICE)}{die}" if die else str(min(count, MAX_AMOUNT))
    if not fixed:
        return grown
    return f"{fixed}+{grown}" if count else fixed


def checked_scaled(text: str) -> str:
    text = one_line(text).lower()
    if "level" in text and not _PER_LEVEL.fullmatch(text):
        raise Refusal(
            f"I can't read “{clip(text, 40)}”. Write it like 1d6 per level max 10, "
            "1d8 + 1 per level max 5, or 1 + 1 per 2 levels after 1."
        )
    for level in (1, 999):
        parse_amount(at_level(text, level))
    return text


def _checked_count(text: str) -> str:
    text = checked_scaled(text)
    if not all(at_level(text, level, 1).isdecimal() for level in (1, 999)):
        raise Refusal(f"“{clip(text, 40)}” should be a number, such as 3 or 1 per level.")
    if not int(at_level(text, 1)):
        raise Refusal("The number of targets or missiles should be 1 or more.")
    return text


Scaled = Annotated[str, AfterValidator(checked_scaled)]
ScaledCount = Annotated[str, AfterValidator(_checked_count)]
"""As `Scaled`, without dice."""
