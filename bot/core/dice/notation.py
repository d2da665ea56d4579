"""Reads dice notation. Whatever it does not understand is refused, never skipped."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.core.dice.modifiers import SIGN, read_modifiers
from bot.core.dice.pool import Comparison, Pool
from bot.core.dice.tree import (
    Brackets,
    Negative,
    Node,
    Number,
    OneOf,
    Operation,
    Typed,
    typed_parts,
)
from bot.core.errors import Refusal
from bot.core.words import clip, one_line

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000
MAX_DEPTH = 20
MAX_REPEATS = 20
MAX_AMOUNT = 100_000
FEW_DICE = 3

_FLAGS = re.IGNORECASE | re.ASCII
_DICE = re.compile(r"\s*(\d*) ?d(\d+|%|f(?![a-wyz]))", _FLAGS)
_NUMBER = re.compile(r"\s*(\d+)", _FLAGS)
_TYPE = re.compile(r"\s*\[ ?([^\W\d_](?:[^\W\d_]|[ '-]){0,29})\]")
_DASHES = re.compile("[\\u2010-\\u2015−]")
_ADD = re.compile(r"\s*([-+])")
_MULTIPLY = re.compile(r"\s*([*×/÷]|x(?=\s*[\d(]))", _FLAGS)
_OPEN, _CLOSE = re.compile(r"\s*\("), re.compile(r"\s*\)")
_GROUP = re.compile(r"\s*(?:(max|min) ?\(|\{)", _FLAGS)
_COMMA, _GROUP_END = re.compile(r"\s*,"), re.compile(r"\s*\} ?k([hl])?1?(?!\w)", _FLAGS)
_EDGE_WORDS = r"(adv|advantage|dis|disadv|disadvantage)\b"
_EDGE = re.compile(rf"\s*(?:with )?{_EDGE_WORDS}", _FLAGS)
_REPEAT = re.compile(r"\s*(\d+)(?:\s*#| (?=\d+d[\d%f]))", _FLAGS)
_VERSUS = r"(?:(?:vs\.?|versus) ?(?:[ad]c ?)?|dc ?)"
_NOT_FOES = r"(?!(?:vs\.?|versus) ?\d+ (?!vs |dc )[^\W\d])"
"""`vs 2 goblins` is a label."""
_TARGET = re.compile(rf" ?{_NOT_FOES}(?:{_VERSUS}|(?=[<>=]))({SIGN})? ?(-?\d+)(?= |$)", _FLAGS)
_TARGET_LAST = re.compile(rf" {_VERSUS}({SIGN})? ?(-?\d+)$", _FLAGS)
DICE_START = re.compile(r"\s*(?:[-+(\d]|d(?:[\d%]|f\b)|(?:m(?:ax|in) ?\(|\{) ?d?[\d%])", _FLAGS)
_NEXT_ROLL = re.compile(rf";(?={DICE_START.pattern})(?! ?\d+ [a-z]{{3}})", _FLAGS)
"""`; 2 goblins` is more of a label."""
_MODIFIERS = r"[kdp][hl]|r[roa]?|i[er]|min?|max?|c[sf]|tt?|[kef]"
_NOTATION_IN_LABEL = re.compile(
    "|".join(
        (
            r"^[-+*×/÷)!<>=#%.,;^{\d]|^\((?![a-z])",
            rf"^([a-z][a-z]?\d|({_MODIFIERS}|d)\s*[<>=]*\d|([kdp][hl]|r[ro]|i[er]|e|ea)( |$))",
            rf"\b({_MODIFIERS})\d+\b|[<>=]\s*-?\d|\b{_NOT_FOES}{_VERSUS}-?\d",
            r"\b\d*d(\d|%|f\b)",
            r"(^|\s)([-+*×/÷x]|plus|minus|times)\s*\d|[+*×]\d",
            r"\b(keep|drop|reroll) (the )?(\d|high|low|best|worst)|^(reroll|explode|exploding)$",
            r"^(tn|diff|difficulty|explode|minimum|maximum) ?\d+$|^[krt]$",
            rf"\b{_EDGE_WORDS}",
        )
    ),
    _FLAGS,
)
_SIGNS = {"+": "+", "/": "/", "÷": "/", "*": "×", "×": "×", "x": "×", "X": "×"}


@dataclass(frozen=True, slots=True)
class Expression:
    root: Node
    pools: tuple[Pool, ...]
    dice: str
    """The dice alone. Faces are reused only for an expression with the same dice."""
    types: tuple[str, ...] = ()
    """Its damage types, as they first appear."""
    few_dice: tuple[int, ...] = ()
    """The sides of each die, if there are a few, each of which is thrown once."""

    @property
    def flat_bonus(self) -> int:
        """The plain numbers added at the top level: 3 for `1d8+3`."""
        return sum(sign * term.value for sign, term in self.terms() if isinstance(term, Number))

    def by_type(self, faces: Iterable[int], summed: bool) -> tuple[tuple[str, int], ...]:
        if not self.types:
            return ()
        left = iter(faces)
        return self.type_totals(lambda pool: pool.roll(lambda sides: next(left), summed)[0])

    def type_totals(self, roll: Callable[[Pool], int]) -> tuple[tuple[str, int], ...]:
        """The total of each damage type. Whatever has no type goes to the first."""
        total, parts = typed_parts(self.root, roll)
        parts[self.types[0]] += total - sum(parts.values())
        return tuple((name, parts[name]) for name in self.types)

    def terms(self) -> list[tuple[int, Node]]:
        """The top-level terms of the sum, each with its sign and without its type."""
        terms, node = [], self.root
        while isinstance(node, Operation) and node.sign in "+−":
            terms.append((1 if node.sign == "+" else -1, node.right))
            node = node.left
        terms.append((1, node))
        return [(sign, t.inner if isinstance(t, Typed) else t) for sign, t in reversed(terms)]


@dataclass(frozen=True, slots=True)
class RollRequest:
    """One roll as `/roll` takes it: `2#d20+5 stealth vs 15`."""

    expression: Expression
    repeats: int
    label: str
    target: Comparison | None
    notation: str
    """The expression as it was typed."""


class NumberExpected(Refusal):
    def __init__(self, rest: str) -> None:
        place = f"at “{clip(rest, 20)}”" if rest else "at the end"
        super().__init__(f"Dice or a number should come {place}. Try something like 2d6+3.")
        self.rest = rest


class _Parser:
    def __init__(self, text: str, start: int, edge: str = "") -> None:
        self.text, self.at = text, start
        self.pools: list[Pool] = []
        self.types: list[str] = []
        self.edge_to_apply = edge
        self.edge_found = ""

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def sum(self, depth: int = 0) -> Node:
        node = self.product(depth)
        while found := self.take(_ADD):
            node = Operation(_SIGNS.get(found[1], "−"), node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        before = len(self.types)
        node = self.factor(depth)
        while found := self.take(_MULTIPLY):
            sign, so_far = _SIGNS[found[1]], len(self.types)
            node = Operation(sign, node, self.factor(depth))
            if len(self.types) > so_far and (sign == "/" or so_far > before):
                raise Refusal("Put the type after the whole product, as in (2d6/2)[fire].")
        return node

    def factor(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise Refusal(f"Brackets and signs can nest {MAX_DEPTH} deep at most.")
        if found := self.take(_ADD):
            inner = self.factor(depth + 1)
            return inner if found[1] == "+" else Negative(inner)
        node = self.atom(depth)
        if (found := _TYPE.match(self.text, self.at)) and not _NOTATION_IN_LABEL.search(found[1]):
            self.at = found.end()
            self.types.append(found[1].strip().lower())
            node = Typed(node, self.types[-1])
        if found := self.take(_EDGE):
            if self.edge_found:
                raise Refusal("Give adv or dis only once.")
            self.edge_found = found[1][:3].lower()
        return node

    def atom(self, depth: int) -> Node:
        if found := self.take(_DICE):
            self.pools.append(self.pool(found))
            return self.pools[-1]
        if found := self.take(_NUMBER):
            if int(found[1]) > MAX_NUMBER:
                raise Refusal(f"Numbers go up to {MAX_NUMBER:,}.")
            return Number(int(found[1]))
        if self.take(_OPEN):
            inner = self.sum(depth + 1)
            if not self.take(_CLOSE):
                raise Refusal("A bracket is opened and never closed.")
            return Brackets(inner)
        if found := self.take(_GROUP):
            return self.one_of((found[1] or "").lower(), depth)
        raise NumberExpected(self.text[self.at :].strip())

    def one_of(self, function: str, depth: int) -> OneOf:
        """What follows `max(` or `min(`, or with no function a brace."""
        types, parts = len(self.types), [self.sum(depth + 1)]
        while self.take(_COMMA):
            parts.append(self.sum(depth + 1))
        end = self.take(_CLOSE if function else _GROUP_END)
        if not end or len(parts) < 2:
            raise Refusal("Keep one of two or more rolls, as in max(1d8, 1d6) or {1d8, 1d6}kh1.")
        if len(self.types) > types:
            raise Refusal("Put the type after the whole group, as in max(1d8, 1d6)[fire].")
        return OneOf(function or ("min" if end[1] in ("l", "L") else "max"), tuple(parts))

    def pool(self, found: re.Match[str]) -> Pool:
        count = int(found[1] or 1)
        fudge = found[2] in "fF"
        sides = 3 if fudge else 100 if found[2] == "%" else int(found[2])
        if not 1 <= count <= MAX_DICE:
            raise Refusal(f"A roll takes from 1 to {MAX_DICE:,} dice.")
        if not 1 <= sides <= MAX_SIDES:
            raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides.")
        pool, self.at = read_modifiers(Pool(count, sides, count, fudge=fudge), self.text, self.at)
        if self.edge_to_apply and (count, sides) == (1, 20):
            pool = replace(pool, count=2, lowest=self.edge_to_apply == "dis")
            self.edge_to_apply = ""
        return pool


def tidied_signs(text: str) -> str:
    """Phones and other keyboards have their own digits, signs and dashes."""
    text = _DASHES.sub("-", one_line(unicodedata.normalize("NFKC", text)))
    return text.replace("≥", ">=").replace("≤", "<=")


def tidied(text: str) -> str:
    text = tidied_signs(text)
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll can be {MAX_LENGTH} characters long at most.")
    return text


def parse_requests(text: str) -> tuple[RollRequest, ...]:
    """All that `/roll` takes: one roll, or several with semicolons between."""
    requests = tuple(map(parse_request, _NEXT_ROLL.split(tidied(text).rstrip("; "))))
    if sum(each.repeats for each in requests) > MAX_REPEATS:
        raise Refusal(f"One command makes {MAX_REPEATS} rolls at most, counting repeats.")
    _check_dice_in_all(requests)
    return requests


def _check_dice_in_all(requests: Iterable[RollRequest]) -> None:
    if sum(r.repeats * pool.count for r in requests for pool in r.expression.pools) > MAX_DICE:
        raise Refusal(f"A roll takes from 1 to {MAX_DICE:,} dice in all.")


@lru_cache(maxsize=1024)
def parse_request(text: str) -> RollRequest:
    text = tidied(text)
    repeat = _REPEAT.match(text)
    repeats, start = (int(repeat[1]), repeat.end()) if repeat else (1, 0)
    if not 1 <= repeats <= MAX_REPEATS:
        raise Refusal(f"A roll can be repeated from 1 to {MAX_REPEATS} times.")
    parser = _Parser(text, start)
    root = parser.sum()
    if parser.edge_found:
        # `adv` follows the die that it changes, so it takes a second reading.
        parser = _Parser(text, start, parser.edge_found)
        root = parser.sum()
        if parser.edge_to_apply:
            raise Refusal("adv and dis need a single d20, as in d20+1 adv.")
    target, label = _target_and_label(text[parser.at :])
    dice, types = " ".join(map(str, parser.pools)), tuple(dict.fromkeys(parser.types))
    expression = Expression(root, tuple(parser.pools), dice, types, _few_dice(parser.pools))
    request = RollRequest(expression, repeats, label, target, text[start : parser.at].strip())
    _check_dice_in_all([request])
    root.bounds()  # Refuses a division by zero before any die is thrown.
    return request


def _few_dice(pools: list[Pool]) -> tuple[int, ...]:
    if sum(pool.count for pool in pools) > FEW_DICE or not all(pool.is_plain for pool in pools):
        return ()
    return tuple(pool.sides for pool in pools for _ in range(pool.count))


def _target_and_label(rest: str) -> tuple[Comparison | None, str]:
    """What follows the dice. Either may come first."""
    if not rest:
        return None, ""
    target = None
    if found := _TARGET.match(rest) or _TARGET_LAST.search(rest):
        target = Comparison.of(found[1] or ">=", int(found[2]))
        rest = rest[: found.start()] + rest[found.end() :]
    label = rest.strip().removeprefix("#").strip()
    if rest and (rest[0] != " " or _NOTATION_IN_LABEL.search(label)):
        raise Refusal(
            f"“{clip(rest.strip(), 30)}” looks like notation that I can't read. "
            "Put all the dice first and any label last, as in 1d20+2 stealth."
        )
    return target, label


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """A bare expression: no repeats, target or label."""
    request = parse_request(text)
    if request.label or request.target or request.repeats > 1:
        raise Refusal(f"“{clip(text, 40)}” should be just a number or dice, such as 7 or 2d6+3.")
    return request.expression


@lru_cache(maxsize=1024)
def parse_amount(text: str) -> Expression:
    """Damage or healing."""
    expression = parse(text)
    # A tiny creature's printed damage, such as 1d3-4, never reaches 0. A hit still deals 1.
    feeble = re.fullmatch(r"1d[2-4] ?- ?[1-5]", text)
    if not (feeble or 0 <= expression.root.bounds()[1] <= MAX_AMOUNT):
        raise Refusal(f"“{clip(text, 40)}” must come to between 0 and {MAX_AMOUNT:,}.")
    return expression
