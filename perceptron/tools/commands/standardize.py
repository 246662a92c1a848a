"""Centring and scaling, by short decimals that are applied exactly.

Rounding each z-score to a float moves each point a little differently, and
can separate hulls that touch. Rounding the mean and 1/σ instead moves
all the points alike, so no plane is gained or lost.
"""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from perceptron.dataset import TrainingSet
from perceptron.model import Perceptron
from perceptron.tools._numbers import (
    approximate,
    as_decimal,
    as_fractions,
    exactly,
    square_root,
)

__all__: list[str] = []

DIGITS = 4


class Scaling:
    """z = (x − centre)·scale, for each feature of exact data.

    A plane with no bias must keep its origin, so then nothing is centred.

    >>> from perceptron import TrainingSet
    >>> from perceptron.tools.commands.standardize import Scaling
    >>> scaling = Scaling(TrainingSet([[20, 7], [21, 7]], [-1, +1]), True)
    >>> [float(v) for v in scaling.centres + scaling.scales]
    [20.5, 7.0, 2.0, 1.0]
    """

    def __init__(self, data: TrainingSet, bias: bool) -> None:
        self.centres: list[Any] = []
        self.scales: list[Any] = []
        for j in range(data.dimension):
            column = [x[j] for x in data.x]
            with exactly():
                mean = Fraction(sum(column)) / len(data) if bias else Fraction()
                square = Fraction(sum(v * v for v in column)) / len(data)
            variance, scale = square - mean**2, Decimal(1)
            if variance:
                scale = approximate(square_root(1 / variance), DIGITS)
                mean = round(mean, DIGITS + scale.adjusted())
            self.centres.append(as_decimal(mean))
            self.scales.append(scale)

    def apply(self, data: TrainingSet) -> TrainingSet:
        pairs = list(zip(self.centres, self.scales))
        with exactly():
            rows = (
                [(v - c) * s for v, (c, s) in zip(x, pairs)] for x in data.x
            )
            return TrainingSet(rows, data.y)

    def restore(self, model: Perceptron) -> Perceptron:
        """The same scores, from the file's own units."""
        w = [Fraction(v) * Fraction(s) for v, s in zip(model.w, self.scales)]
        return Perceptron(w, Fraction(model.b) - self.shift(w))

    def convert(self, model: Perceptron) -> Perceptron:
        """The reverse of `restore`."""
        w = as_fractions(model.w)
        scaled = [v / Fraction(s) for v, s in zip(w, self.scales)]
        return Perceptron(scaled, Fraction(model.b) + self.shift(w))

    def shift(self, w: list[Fraction]) -> Fraction:
        return sum(
            (v * Fraction(c) for v, c in zip(w, self.centres)), Fraction()
        )
