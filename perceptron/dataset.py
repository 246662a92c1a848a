"""# The training set (训练数据集)

What is a training set? N points of n features each, every one labelled
+1 or −1:

    T = {(x₁, y₁), …, (x_N, y_N)}

The book can assume that. A program has to check it, and ours does so
here, once, so that no algorithm has to check the samples again.

The book also has one kind of number, where Python has several. The
perceptron asks whether a score is *exactly* zero, so the kind matters:

>>> 0.1 + 0.2 - 0.3 == 0
False
>>> from fractions import Fraction
>>> Fraction("0.1") + Fraction("0.2") - Fraction("0.3") == 0
True

Our rule is that numbers keep their kind. Integers and fractions give the
results you would get on paper; floats give those of a C program. A
`Decimal` works too, and is exact up to the precision of your decimal
context (28 digits unless you raise it).
"""

import math

from perceptron._typing import (
    Any,
    AnyNumber,
    Fraction,
    Iterable,
    Iterator,
    Number,
)
from perceptron.vector import Vector

__all__ = ["TrainingSet"]


class TrainingSet:
    """Points `x` and labels `y`, copied from any iterables and checked.

    >>> from perceptron import TrainingSet
    >>> data = TrainingSet([(3, 3), (4, 3), (1, 1)], [+1, +1, -1])
    >>> len(data), data.dimension
    (3, 2)
    >>> data.x[2], data.y[2]
    (Vector([1, 1]), -1)
    >>> [y for x, y in data]
    [1, 1, -1]

    For a pandas data frame, pass `frame.values`.

    The labels (类标记) are not only names: the algorithm multiplies by them.
    With a label 0, every correction would be zero.

    >>> TrainingSet([(3, 3), (1, 1)], [1, 0])
    Traceback (most recent call last):
    ValueError: sample 2: label 0 is not +1 or -1 (for 0/1, use 2*y - 1)
    """

    def __init__(
        self, x: Iterable[Iterable[AnyNumber]], y: Iterable[AnyNumber]
    ) -> None:
        if hasattr(x, "columns") or hasattr(y, "columns"):
            raise ValueError("a data frame is not rows: pass frame.values")
        rows, labels = list(x), list(y)
        if len(rows) != len(labels):
            raise ValueError(f"{len(rows)} points but {len(labels)} labels")
        if not rows:
            raise ValueError("the training set is empty")
        points: list[Vector] = []
        self.kind: type = int
        for row, label in zip(rows, labels):
            try:
                values = numbers(row)
                if points and len(values) != len(points[0]):
                    n = len(points[0])
                    raise ValueError(f"{len(values)} features, not {n}")
                if label not in (+1, -1):
                    hint = " (for 0/1, use 2*y - 1)" if label == 0 else ""
                    raise ValueError(
                        f"label {repr(label)} is not +1 or -1{hint}"
                    )
                self.kind = common_kind(self.kind, values)
            except ValueError as error:
                raise ValueError(f"sample {len(points) + 1}: {error}")
            points.append(Vector(values))
        self.x = tuple(points)
        self.y = tuple(+1 if label == 1 else -1 for label in labels)
        self.dimension = len(points[0])

    def __len__(self) -> int:
        return len(self.y)

    def __iter__(self) -> Iterator[tuple[Vector, int]]:
        return zip(self.x, self.y)

    def __getitem__(self, which: slice | Iterable[int]) -> "TrainingSet":
        """Some of the samples: a slice, or those with the listed indices.

        >>> data = TrainingSet([[10], [11], [12]], [+1, +1, -1])
        >>> data[1:]
        TrainingSet([[11], [12]], [1, -1])
        >>> data[[2, 0]]
        TrainingSet([[12], [10]], [-1, 1])
        """
        chosen = indices(which, len(self))
        x, y = [self.x[i] for i in chosen], [self.y[i] for i in chosen]
        return TrainingSet(x, y)

    def __repr__(self) -> str:
        return f"TrainingSet({preview(self.x, preview)}, {preview(self.y)})"


def indices(which: Any, n: int) -> list[int]:
    """A slice of n samples, or a list of them. True is not taken for 1."""
    if isinstance(which, slice):
        return list(range(n)[which])
    chosen = [True] if is_finite(which) else list(which)
    if any(str(i) in ("True", "False") for i in chosen):
        raise TypeError("give a slice or a list of indices, as in data[[0, 2]]")
    return chosen


def preview(items: Any, show: Any = repr) -> str:
    """The start of a list, as text.

    >>> TrainingSet([[i] for i in range(9)], [+1] * 9)
    TrainingSet([[0], [1], [2], [3], ...], [1, 1, 1, 1, ...])
    """
    shown = [show(items[i]) for i in range(min(len(items), 4))]
    return "[" + ", ".join(shown) + (", ...]" if len(items) > 4 else "]")


def require(value: Any, attribute: str, wanted: str) -> None:
    """Refuse an argument of the wrong type, and say what was wanted."""
    if not hasattr(value, attribute):
        hint = "; pass its .model" if hasattr(value, "model") else ""
        raise TypeError(f"expected {wanted}, got {type(value).__name__}{hint}")


def numbers(row: Any) -> list[Number]:
    """One or more finite numbers, as Python's own types.

    A numpy number has a fixed width, in which 16·16 may be 0. Its `item`
    method gives a Python number, and we need not import numpy.

    >>> TrainingSet([(1, float("nan"))], [+1])
    Traceback (most recent call last):
    ValueError: sample 1: nan is not a finite number
    """
    if isinstance(row, (dict, set, frozenset)) or hasattr(row, "columns"):
        raise ValueError(f"a {type(row).__name__} is not a list of features")
    try:
        values = [v.item() if getattr(v, "size", 0) == 1 else v for v in row]
    except TypeError:
        raise ValueError(repr(row) + " is not a list of features")
    if not values:
        raise ValueError("no features")
    for value in values:
        if not is_finite(value):
            if isinstance(value, (Vector, list, tuple)) or hasattr(value, "T"):
                raise ValueError("expected one point, got a matrix of them")
            raise ValueError(repr(value) + " is not a finite number")
    return [int(v) if isinstance(v, bool) else v for v in values]


def is_finite(value: Any) -> bool:
    """Is it a number, and neither infinite nor NaN?"""
    if isinstance(value, float):
        return math.isfinite(value)
    if hasattr(value, "is_finite"):  # a Decimal
        return bool(value.is_finite())
    return isinstance(value, (int, bool)) or hasattr(value, "denominator")


def is_count(value: Any) -> bool:
    """Is it one of 0, 1, 2, …, as an integer of Python's or of numpy's?"""
    integer = isinstance(value, int) or hasattr(value, "__index__")
    return integer and bool(value >= 0)


def common_kind(kind: type, values: Iterable[Number]) -> type:
    """The one kind that these values and `kind` share.

    An integer mixes with any kind. Any other mix is refused: one float
    among fractions would turn an exact run into a rounded one, unseen.

    >>> from perceptron.dataset import common_kind
    >>> common_kind(int, [1, 2.5]) is float
    True
    """
    for other in set(map(type, values)):
        if kind is int:
            kind = other
        elif other not in (int, kind):
            raise ValueError(
                f"{kind.__name__} and {other.__name__} do not mix: convert "
                + "data, eta and start to one kind, e.g. by Fraction(str(v))"
            )
    return kind


def ratio(a: Number, b: Number, kind: type = int) -> Number:
    """a/b in the given kind, where Python's `/` would round two integers.

    MicroPython has no fractions, so there an uneven ratio is a float.

    >>> from perceptron.dataset import ratio
    >>> ratio(468, 4)
    117
    >>> from fractions import Fraction
    >>> ratio(4, 18) == Fraction(2, 9)
    True
    """
    if kind is int and isinstance(a, int) and isinstance(b, int):
        if a % b == 0:
            return a // b
        kind = Fraction or float  # type: ignore[truthy-function]
    exact: Number = a if kind is int else kind(a)
    return exact / b


# Next: `model`, and the book's first section.
