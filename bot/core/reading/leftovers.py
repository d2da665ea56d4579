"""What is left of a stat block once its figures and rules have been read."""

import re
from collections.abc import Iterable

from bot.core.reading.attacks import singular, split
from bot.core.reading.labels import EDGES, TABLE, Field

_NOTATION, _RULE = (
    re.compile(TABLE["leftovers"][name].replace("\n", "")) for name in ("notation", "rule")
)
_WORD = re.compile(r"\d+|[^\W\d_]{2,}")
_SENTENCE_END = re.compile(r"(?<!ft)\. |  ")
_CLAUSE = re.compile(r"(?:\([^()]{0,200}\)|ft\.|[^,;.])+")


def _lower(text: str) -> str:
    """Of the same length, so that a place in one is the same place in the other."""
    return text.replace("İ", "I").lower()


def _words(text: str) -> set[str]:
    return set(map(singular, _WORD.findall(text)))


def unaccounted(fields: Iterable[Field], notes: Iterable[str], shown: Iterable[str]) -> list[str]:
    """The clauses with a word or number that is neither in the notes nor `shown` as read.

    The readers of figures, attacks and traits may each pass over text, so this checks them all.
    """
    noted, to_check = _lower("\n".join(notes)), []
    for field in fields:
        for sentence in _SENTENCE_END.split(field.value):
            sentence = sentence.strip(EDGES)
            copied = _lower(sentence)
            if copied not in noted:
                to_check += [(field, clause) for clause in split(sentence, "[,;]")]
            elif " " in copied:
                # A note that is a copy of one sentence accounts for no other.
                noted = noted.replace(copied, " ", 1)
    known = _words(f"{noted} {_lower(' '.join(shown))}")
    return [
        clause if field.key == "prose" else f"{field.label} {clause}"
        for field, clause in to_check
        if _words(_NOTATION.sub(" ", _lower(clause))) - known - _words(field.label.lower())
    ]


def rules_in(notes: str, understood: Iterable[str]) -> list[str]:
    """The clauses that sound like rules, apart from those that were `understood`."""
    left = _lower(notes)
    sentences = {each.strip(EDGES) for text in understood for each in _SENTENCE_END.split(text)}
    for sentence in sorted(sentences, key=lambda each: (-len(each), each)):
        left = left.replace(sentence, " " * len(sentence))
    clauses = (each for each in _CLAUSE.finditer(notes) if _RULE.search(left, *each.span()))
    return list(dict.fromkeys(each[0].strip() for each in clauses))
