"""A parsed dice expression, and how it is rolled."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce

from bot.core.dice.pool import Draw, Pool
from bot.core.errors import Refusal

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
    "max": max,
    "min": min,
}


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def roll(self, draw: Draw, summed: bool) -> tuple[int, str]:
        return self.value, str(self.value)

    def bounds(self) -> tuple[int, int]:
        return self.value, self.value


@dataclass(frozen=True, slots=True)
class Typed:
    """Damage of one type: `2d6[fire]`."""

    inner: "Node"
    type: str

    def roll(self, draw: Draw, summed: bool) -> tuple[int, str]:
        value, text = self.inner.roll(draw, summed)
        return value, f"{text} {self.type}"

    def bounds(self) -> tuple[int, int]:
        return self.inner.bounds()


@dataclass(frozen=True, slots=True)
class Negative:
    inner: "Node"

    def roll(self, draw: Draw, summed: bool) -> tuple[int, str]:
        value, text = self.inner.roll(draw, summed)
        return -value, f"−{text}"

    def bounds(self) -> tuple[int, int]:
        low, high = self.inner.bounds()
        return -high, -low


@dataclass(frozen=True, slots=True)
class Brackets:
    inner: "Node"

    def roll(self, draw: Draw, summed: bool) -> tuple[int, str]:
        value, text = self.inner.roll(draw, summed)
        return value, f"({text})"

    def bounds(self) -> tuple[int, int]:
        return self.inner.bounds()


@dataclass(frozen=True, slots=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"

    def roll(self, draw: Draw, summed: bool) -> tuple[int, str]:
        left, left_text = self.left.roll(draw, summed)
        right, right_text = self.right.roll(draw, summed)
        if self.sign == "/" and right == 0:
            raise Refusal("That divides by zero.")
        return OPERATORS[self.sign](left, right), f"{left_text} {self.sign} {right_text}"

    def bounds(self) -> tuple[int, int]:
        lefts, rights = self.left.bounds(), self.right.bounds()
        if self.sign == "/" and rights[0] <= 0 <= rights[1]:
            raise Refusal("That could divide by zero. The divisor must never be 0.")
        ends = [OPERATORS[self.sign](left, right) for left in lefts for right in rights]
        return min(ends), max(ends)


@dataclass(frozen=True, slots=True)
class OneOf:
    """The highest or lowest of several rolls: `max(1d8, 1d6)` or `{1d8, 1d6}kh1`."""

    sign: str
    """`max` or `min`."""
    parts: tuple["Node", ...]

    def roll(self, draw: Draw, summed: bool) -> tuple[int, str]:
        values, texts = zip(*(part.roll(draw, summed) for part in self.parts), strict=True)
        return reduce(OPERATORS[self.sign], values), f"{self.sign}({', '.join(texts)})"

    def bounds(self) -> tuple[int, int]:
        return self.in_pairs().bounds()

    def in_pairs(self) -> "Node":
        """The same result, as operations on two values at a time."""
        return reduce(partial(Operation, self.sign), self.parts)


Node = Number | Pool | Typed | Negative | Brackets | Operation | OneOf


def typed_parts(node: Node, roll: Callable[[Pool], int]) -> tuple[int, dict[str, int]]:
    """The total, and how much of it has each type. The rest has none."""
    match node:
        case Brackets():
            return typed_parts(node.inner, roll)
        case OneOf():
            return typed_parts(node.in_pairs(), roll)
        case Negative():
            return typed_parts(Operation("−", Number(0), node.inner), roll)
        case Typed():
            total, parts = typed_parts(node.inner, roll)
            untyped = total - sum(parts.values())
            return total, parts | {node.type: parts.get(node.type, 0) + untyped}
        case Operation():
            left, lefts = typed_parts(node.left, roll)
            right, rights = typed_parts(node.right, roll)
            apply = OPERATORS[node.sign]
            if node.sign in "+−":
                parts = {t: apply(lefts.get(t, 0), rights.get(t, 0)) for t in lefts | rights}
            elif lefts:
                parts = {t: apply(part, right) for t, part in lefts.items()}
            else:
                parts = {t: apply(left, part) for t, part in rights.items()}
            return apply(left, right), parts
        case Number():
            return node.value, {}
        case _:
            return roll(node), {}
