"""How many ways each total of a dice expression can come up.

Exploding dice have no highest total, so their spread is cut at a horizon: every total below it
is exact, and the horizon itself stands for "this or more".
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb, lcm
from typing import NamedTuple

from bot.core.dice import Expression
from bot.core.dice.pool import Pool
from bot.core.dice.tree import OPERATORS, Brackets, Negative, Node, Number, OneOf, Operation, Typed
from bot.core.errors import Refusal

MAX_STEPS = 2_000_000
BITS_A_STEP = 2000
"""Counts of ways grow long. Each so many bits make a sum cost about one step more."""
TAIL = Fraction(1, 100)
"""A horizon is pushed out until no more than this lies beyond it."""


@dataclass(frozen=True, slots=True)
class Distribution:
    ways: Mapping[int, int]
    """In order of total."""
    horizon: int | None = None

    @classmethod
    def of(cls, chances: Mapping[int, Fraction]) -> "Distribution":
        """In proportion to the chances, which need not add up to 1."""
        scale = lcm(*(chance.denominator for chance in chances.values()))
        return _cut({total: int(chance * scale) for total, chance in chances.items()})

    @property
    def low(self) -> int:
        return next(iter(self.ways))

    @property
    def high(self) -> int:
        return max(self.ways)

    def chances(self) -> Iterator[tuple[int, Fraction]]:
        every = sum(self.ways.values())
        return ((total, Fraction(ways, every)) for total, ways in self.ways.items())

    def at_least(self, number: int) -> Fraction:
        assert self.horizon is None or number <= self.horizon
        enough = sum(ways for total, ways in self.ways.items() if total >= number)
        return Fraction(enough, sum(self.ways.values()))

    def quantile(self, share: Fraction) -> int:
        """The lowest total that this share of all rolls comes to or falls under."""
        needed = -(-sum(self.ways.values()) * share.numerator // share.denominator)
        running = zip(self.ways, accumulate(self.ways.values()), strict=True)
        return next(total for total, so_far in running if so_far >= needed)

    @property
    def mean(self) -> Fraction:
        assert self.horizon is None
        whole = sum(total * ways for total, ways in self.ways.items())
        return Fraction(whole, sum(self.ways.values()))


def distribution_of(
    expression: Expression, up_to: int | None = None, one_of: int = 1
) -> Distribution:
    """Exact for every total, or with exploding dice at least as far as `up_to`.

    The limit on work is shared, if this is `one_of` several expressions.
    """
    rolls, steps = 2, 0
    while True:
        steps += _estimate(expression.root, rolls).steps
        if steps * one_of > MAX_STEPS:
            raise Refusal(
                "That would take too long to work out exactly. Use fewer or smaller dice"
                + (", or a lower at_least." if rolls > 2 else ".")
            )
        found = _distribution(expression.root, rolls)
        if found.horizon is None:
            return found
        if found.at_least(found.horizon) <= TAIL and (up_to is None or up_to <= found.horizon):
            return found
        rolls *= 2


def _cut(ways: Mapping[int, int], horizon: int | None = None) -> Distribution:
    merged: Counter[int] = Counter()
    for total in sorted(ways):
        merged[total if horizon is None else min(total, horizon)] += ways[total]
    return Distribution(dict(merged), horizon)


def _distribution(node: Node, rolls: int) -> Distribution:
    """An exploding die is followed for so many `rolls`."""
    match node:
        case Number():
            return Distribution({node.value: 1})
        case Brackets() | Typed():
            return _distribution(node.inner, rolls)
        case OneOf():
            return _distribution(node.in_pairs(), rolls)
        case Negative():
            return combined("−", Distribution({0: 1}), _distribution(node.inner, rolls))
        case Operation():
            return combined(
                node.sign, _distribution(node.left, rolls), _distribution(node.right, rolls)
            )
        case Pool():
            return _pool(node, rolls)


def combined(sign: str, left: Distribution, right: Distribution) -> Distribution:
    return _cut(_paired(sign, left.ways, right.ways), _horizon(sign, left, right))


def _paired(sign: str, left: Mapping[int, int], right: Mapping[int, int]) -> Mapping[int, int]:
    apply = OPERATORS[sign]
    ways: defaultdict[int, int] = defaultdict(int)
    for one, these in left.items():
        for other, those in right.items():
            ways[apply(one, other)] += these * those
    return ways


def _horizon(sign: str, left: Distribution, right: Distribution) -> int | None:
    """The lowest total that a cut-off explosion could be part of."""
    apply, ends = OPERATORS[sign], []
    for side, other in ((left, right), (right, left)):
        if side.horizon is None:
            continue
        if sign == "min":
            if other.horizon is not None or other.high > side.horizon:
                ends.append(side.horizon)
            continue
        lowers = sign in "−/" and side is right
        flips = sign in "×/" and (other.low < 1 or side.horizon < 0)
        if lowers or flips:
            raise Refusal(
                "Exploding dice have no highest total, so I can be exact only where they raise "
                "the result. Add them, or multiply or divide them by something above 0."
            )
        ends += [apply(side.horizon, other.low), apply(side.horizon, other.high)]
    return min(ends, default=None)


def _die(pool: Pool, rolls: int) -> Distribution:
    """What one die adds. If only some are kept it is the die's value, by which they are ranked."""
    ending: Counter[int] = Counter()
    exploding: Counter[int] = Counter()
    for face, weight in pool.face_weights().items():
        value = pool.value(face) if pool.keep < pool.count else pool.score(pool.value(face))
        (exploding if pool.explodes and pool.explodes.holds(face) else ending)[value] += weight
    if not exploding:
        return _cut(ending)
    if min(exploding) < 1:
        raise Refusal("I can be exact only if every die that explodes is a success.")
    every, horizon = ending.total() + exploding.total(), rolls * min(exploding) + min(ending)
    ways: Counter[int] = Counter()
    going: Mapping[int, int] = {0: 1}
    for left in reversed(range(rolls)):
        scale = every**left
        for total, these in _paired("+", going, ending).items():
            ways[total] += these * scale
        going = _paired("+", going, exploding)
    ways[horizon] += sum(going.values())
    return _cut(ways, horizon)


def _pool(pool: Pool, rolls: int) -> Distribution:
    die = _die(pool, rolls)
    if pool.keep < pool.count:
        return _cut(_kept(pool, die), die.horizon and die.horizon + (pool.keep - 1) * die.low)
    if not pool.is_plain:
        found = die
        for _ in range(pool.count - 1):
            found = combined("+", found, die)
        return found
    ways, sides = [1], pool.sides
    for _ in range(pool.count):
        # With one more die, each total gathers the `sides` totals just below it.
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [upper - lower for lower, upper in zip(running, running[sides:], strict=False)]
    return Distribution(dict(enumerate(ways, pool.count)))


def _kept(pool: Pool, die: Distribution) -> Mapping[int, int]:
    """Hands out the dice to the faces, best face first, until enough are kept."""
    done: Counter[int] = Counter()
    sums: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(pool.keep - 1))]
    worse = sum(die.ways.values())
    for face, weight in sorted(die.ways.items(), reverse=not pool.lowest):
        worse, score = worse - weight, pool.score(face)
        for placed in reversed(range(pool.keep)):
            free, wanted = pool.count - placed, pool.keep - placed
            short = [comb(free, showing) * weight**showing for showing in range(wanted)]
            enough = (weight + worse) ** free - sum(
                ways * worse ** (free - showing) for showing, ways in enumerate(short)
            )
            for total, ways in sums[placed].items():
                done[total + wanted * score] += ways * enough
                for showing in range(1, wanted):
                    sums[placed + showing][total + showing * score] += ways * short[showing]
    return done


class _Cost(NamedTuple):
    steps: int
    totals: int
    bits: int
    low: int
    high: int


def _estimate(node: Node, rolls: int) -> _Cost:
    """What `_distribution` would take, found without doing any of it."""
    match node:
        case Number():
            return _Cost(1, 1, 1, node.value, node.value)
        case Brackets() | Typed():
            return _estimate(node.inner, rolls)
        case OneOf():
            return _estimate(node.in_pairs(), rolls)
        case Negative():
            return _estimate(Operation("−", Number(0), node.inner), rolls)
        case Pool():
            return _pool_cost(node, rolls if node.explodes else 1)
        case Operation():
            left, right = _estimate(node.left, rolls), _estimate(node.right, rolls)
            apply, pairs = OPERATORS[node.sign], left.totals * right.totals
            ends = [apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
            totals, bits = min(pairs, max(ends) - min(ends) + 1), left.bits + right.bits
            steps = left.steps + right.steps + (pairs + 10 * totals) * (1 + bits // BITS_A_STEP)
            return _Cost(steps, totals, bits, min(ends), max(ends))


def _pool_cost(pool: Pool, rolls: int) -> _Cost:
    low, high = pool.value(1), pool.value(pool.sides)
    if pool.success:
        low, high = -1 if pool.failure else 0, 1
    faces = high * rolls - low + 1
    totals = pool.keep * (faces - 1) + 1
    bits = pool.count * rolls * pool.sides.bit_length() * (2 if pool.rerolls_once else 1)
    length = 1 + bits // BITS_A_STEP
    if pool.keep < pool.count:
        ranks = max(faces, pool.sides)
        steps = ranks * (totals * (pool.keep**2 - 1) // 8 + 10 * length * pool.keep**2)
    elif pool.explodes:
        steps = (pool.count - 1) * faces * (faces + pool.count)
    elif pool.is_plain:
        steps = pool.count * totals // 4
    else:
        steps = (pool.count - 1) * totals * (faces + 10) // 2
    if pool.explodes and len(pool.explodes.faces(pool.sides)) > 1:
        steps += rolls * faces * (high - low + 1)
    steps += 10 * (totals + pool.sides)
    return _Cost(steps * length, totals, bits, pool.keep * low, pool.keep * high * rolls)
