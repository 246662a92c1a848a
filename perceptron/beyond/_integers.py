"""Exact data as integers, on which Python's arithmetic is quickest."""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from decimal import MAX_PREC, Context, Decimal, localcontext
from fractions import Fraction
from itertools import chain
from typing import Any

from perceptron.dataset import TrainingSet

Row = Sequence[int]


def _dot(a: Iterable[int], b: Iterable[int]) -> int:
    total: int = sum(map(operator.mul, a, b))
    return total


# Python 3.12 has the same thing built in.
dot: Callable[[Iterable[int], Iterable[int]], int]
dot = getattr(math, "sumprod", _dot)


def as_integers(values: Iterable[Any]) -> tuple[list[int], int]:
    """Integers in the same proportions, and the factor that made them."""
    parts = [Fraction(value) for value in values]
    factor = math.lcm(*(part.denominator for part in parts))
    return [int(part * factor) for part in parts], factor


def signed_rows(data: TrainingSet, bias: bool) -> tuple[list[Row], int]:
    """Each yᵢx̂ᵢ times a scale that makes them all integers; and that scale.

    The added 1 is scaled too, so no margin changes its sign.

    >>> from fractions import Fraction
    >>> from perceptron import TrainingSet
    >>> from perceptron.beyond._integers import signed_rows
    >>> data = TrainingSet([[Fraction(1, 2)], [3]], [+1, -1])
    >>> signed_rows(data, bias=True)
    ([(1, 2), (-6, -2)], 2)
    """
    with localcontext(Context(prec=MAX_PREC)):
        scale = _scale(data.kind, chain.from_iterable(data.x))
        one = scale if bias else 0
        return [
            (*_times(data.kind, x, y * scale), y * one) for x, y in data
        ], scale


def _scale(kind: type, values: Iterable[Any]) -> int:
    if kind is int:
        return 1
    if kind is Decimal:  # an exact sum has the places of its longest term
        return int(10 ** -int(sum(values, Decimal(0)).as_tuple().exponent))
    return math.lcm(*{v.as_integer_ratio()[1] for v in values})


def _times(kind: type, x: Iterable[Any], factor: int) -> Iterable[int]:
    if kind is int:
        return x if factor == 1 else map(operator.neg, x)
    if kind is Decimal:
        return map(int, map(Decimal(factor).__mul__, x))
    return [factor // q * p for p, q in [v.as_integer_ratio() for v in x]]
