"""Small helpers for reading and writing plain text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from bot.core.errors import Refusal

T = TypeVar("T")

_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_COLOUR_CODES = re.compile(r"\x1b(?:\[[\d;:?]{0,40}[A-Za-z]|\(B)")
_IGNORED_IN_NAMES = re.compile("[\u0300-\u036f\u115f\u1160\u2800\ufe00-\ufe0f]")
"""Latin accents, blank letters, and variation selectors."""

_FIRST_VERB = re.compile(r"^((?:no longer|so|also|still) )?([a-z]+)")
_IRREGULAR_VERBS = {"is": "are", "was": "were", "has": "have", "dies": "die", "lies": "lie"}

MINUTES_IN = {"day": 24 * 60, "hour": 60, "minute": 1}


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def with_bonus(dice: str, bonus: int) -> str:
    """In dice notation: `1d8+2`, `1d8-1`, or `1d8` alone."""
    return f"{dice}{bonus:+}" if bonus else dice


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count} {noun if count == 1 else many or noun + 's'}"


def counted(count: int, noun: str) -> str:
    """As a sentence has it: `no wound`, `a wound` or `2 wounds`."""
    if count > 1:
        return plural(count, noun)
    article = "an" if noun[0] in "aeiou" else "a"
    return f"{article if count else 'no'} {noun}"


def agree(clause: str, count: int) -> str:
    """A clause written for one, such as `flies 10 ft`, as it is said of `count`: `fly 10 ft`."""
    if count == 1:
        return clause
    return _FIRST_VERB.sub(lambda found: (found[1] or "") + _plural_verb(found[2]), clause)


def _plural_verb(verb: str) -> str:
    if verb in _IRREGULAR_VERBS:
        return _IRREGULAR_VERBS[verb]
    if verb.endswith("ies"):
        return verb.removesuffix("ies") + "y"
    if verb.endswith(("sses", "shes", "ches", "xes", "oes")):
        return verb.removesuffix("es")
    return verb.removesuffix("s")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the capitals of names alone."""
    return text[:1].upper() + text[1:]


def with_full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def duration(minutes: int) -> str:
    parts = []
    for unit, length in MINUTES_IN.items():
        count, minutes = divmod(minutes, length)
        if count:
            parts.append(plural(count, unit))
    return " ".join(parts)


def listed(items: Iterable[str], most: int = 12, last: str = "and") -> str:
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def without_direction_controls(text: str) -> str:
    """They would reverse the words around the text as well."""
    return _DIRECTION_CONTROLS.sub("", text)


def without_colour_codes(text: str) -> str:
    """Text that was saved from a terminal has them."""
    return _COLOUR_CODES.sub("", text)


def one_line(text: str) -> str:
    """The text with control characters and runs of white space as single spaces."""
    text = without_colour_codes(without_direction_controls(text))
    return " ".join("".join(" " if c < " " else c for c in text).split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """What is compared when names are matched: no case, accents or invisible characters."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    kept = (c for c in _IGNORED_IN_NAMES.sub("", letters) if unicodedata.category(c) != "Cf")
    return " ".join("".join(kept).split())


def is_visible(text: str) -> bool:
    """Whether it has more than spaces, controls, and marks that sit on another letter."""
    return any(not unicodedata.category(c).startswith(("Z", "M", "Cc")) for c in fold(text))


def match(typed: str, candidates: Mapping[str, T], what: str) -> T:
    """The candidate with that name, or the only one that begins with it. Never a guess."""
    wanted = fold(typed)
    found = [name for name in candidates if fold(name) == wanted]
    if not found and wanted:
        found = [name for name in candidates if fold(name).startswith(wanted)]
    if len(found) == 1:
        return candidates[found[0]]
    shown = clip(typed, 60)
    if found:
        raise Refusal(f"“{shown}” could be {listed(found, last='or')}. Type more of the name.")
    choices = f" Choose from {listed(candidates, last='or')}." if candidates else ""
    raise Refusal(f"There is no {what} called “{shown}”.{choices}")
