"""A number that depends on dice whose faces have not been chosen yet.

The rules use it as they would an int. Arithmetic only builds a formula. A comparison, or any use
that needs a plain int, asks the run to decide, and the run is repeated for each other answer.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from numbers import Real
from typing import Any

Decide = Callable[["Unknown"], Any]
Operator = Callable[..., Any]


def _formula(apply: Operator, swapped: bool = False) -> Operator:
    def method(self: "Unknown", other: object) -> Any:
        if not isinstance(other, int | Unknown | Real):
            return NotImplemented
        return Unknown(self.decide, apply, (other, self) if swapped else (self, other))

    return method


def _comparison(apply: Operator) -> Operator:
    def method(self: "Unknown", other: object) -> Any:
        if not isinstance(other, int | Unknown | Real):
            return NotImplemented
        return self.decide(Unknown(self.decide, apply, (self, other)))

    return method


def _on_the_value(apply: Operator) -> Operator:
    return lambda self, *others: apply(self.decide(self), *others)


class Unknown:
    """`apply(*terms)`, or with no `apply`, the total of the roll whose number is the one term."""

    __slots__ = ("apply", "decide", "terms")

    def __init__(self, decide: Decide, apply: Operator | None, terms: tuple[Any, ...]) -> None:
        self.decide, self.apply, self.terms = decide, apply, terms

    def rolls(self) -> set[int]:
        """The numbers of the rolls that it depends on."""
        if self.apply is None:
            return set(self.terms)
        return {n for term in self.terms if isinstance(term, Unknown) for n in term.rolls()}

    def values(self, totals: Mapping[int, Sequence[int]]) -> Sequence[Any]:
        """Its value in each case, given each roll's total in each case."""
        if self.apply is None:
            return totals[self.terms[0]]
        terms = (t.values(totals) if isinstance(t, Unknown) else repeat(t) for t in self.terms)
        return list(map(self.apply, *terms))

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that `isinstance(total, int)` is true, as it is in play."""
        return int

    def __neg__(self) -> "Unknown":
        return Unknown(self.decide, operator.neg, (self,))

    def __abs__(self) -> "Unknown":
        return Unknown(self.decide, abs, (self,))

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (self.decide(self),)

    __add__, __radd__ = _formula(operator.add), _formula(operator.add, True)
    __sub__, __rsub__ = _formula(operator.sub), _formula(operator.sub, True)
    __mul__, __rmul__ = _formula(operator.mul), _formula(operator.mul, True)
    __pow__, __rpow__ = _formula(operator.pow), _formula(operator.pow, True)
    __mod__, __rmod__ = _formula(operator.mod), _formula(operator.mod, True)
    __floordiv__, __rfloordiv__ = _formula(operator.floordiv), _formula(operator.floordiv, True)
    __truediv__, __rtruediv__ = _formula(operator.truediv), _formula(operator.truediv, True)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __index__, __int__ = _on_the_value(operator.index), _on_the_value(int)
    __float__, __round__ = _on_the_value(float), _on_the_value(round)
    __hash__, __repr__, __format__ = _on_the_value(hash), _on_the_value(repr), _on_the_value(format)
