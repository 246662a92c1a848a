"""A model's scores on data, whatever kinds of number the two hold."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from perceptron.beyond._integers import as_integers
from perceptron.dataset import TrainingSet
from perceptron.model import Perceptron
from perceptron.tools._numbers import exactly
from perceptron.training import count_mistakes
from perceptron.vector import Vector


def converted(data: TrainingSet, kind: Callable[[Any], Any]) -> TrainingSet:
    return TrainingSet((map(kind, x) for x in data.x), data.y)


def converted_model(
    model: Perceptron, kind: Callable[[Any], Any] = Fraction
) -> Perceptron:
    return Perceptron.from_augmented(map(kind, model.augmented))


def scores(model: Perceptron, data: TrainingSet) -> list[Any]:
    """Each sample's score: in floats if there are any, and else exact."""
    if float in (data.kind, *map(type, model.augmented)):
        f = converted_model(model, float)
        found = [f.score(Vector(map(float, x))) for x in data.x]
        count_mistakes(found)  # which refuses overflow
        return found
    w_hat, factor = as_integers(model.augmented)
    f = Perceptron.from_augmented(w_hat)
    with exactly():
        return [Fraction(f.score(x)) / factor for x in data.x]


def mistake_set(found: list[Any], data: TrainingSet) -> list[int]:
    """The mistake set, from the scores."""
    pairs = enumerate(zip(found, data.y))
    return [i for i, (s, y) in pairs if (s <= 0 if y > 0 else s >= 0)]
