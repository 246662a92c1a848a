"""Numbers, points and planes as a picture or a page writes them."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from perceptron.beyond._integers import as_integers
from perceptron.dataset import TrainingSet
from perceptron.model import Perceptron
from perceptron.tools._numbers import exact, exactly, short
from perceptron.tools.drawing.svg import shorten, with_minus

__all__: list[str] = []

MOST_SHOWN = 6  # components of a long vector


def feature_names(data: TrainingSet, names: Iterable[str] | None) -> list[str]:
    default = [f"x{j + 1}" for j in range(data.dimension)]
    names = default if names is None else list(map(str, names))
    if len(names) != data.dimension:
        raise ValueError(f"{len(names)} names for {data.dimension} features")
    return names


def typeset(value: Any) -> str:
    """`short`, with a true minus sign."""
    return with_minus(short(value, 10))


def is_rounded(values: Iterable[Any]) -> bool:
    return any(short(value, 10) != exact(value) for value in values)


def point(values: Iterable[Any]) -> str:
    """
    >>> from perceptron import Perceptron
    >>> from perceptron.tools.drawing.notation import equation, point, simplest
    >>> point([1, -2]), point(range(9))
    ('(1, −2)', '(0, 1, 2, 3, 4, 5, …)')
    """
    items = list(values)
    texts = [typeset(value) for value in items[:MOST_SHOWN]]
    if len(items) > MOST_SHOWN:
        texts.append("…")
    return f"({', '.join(texts)})"


def equation(model: Perceptron, names: Sequence[str]) -> str:
    """
    >>> equation(Perceptron([-1, 2], -3), ["a-b", "c*"])
    '−a-b + 2·c* − 3 = 0'
    """
    if not any(model.w):
        return f"w = 0, b = {typeset(model.b)}"
    with exactly():  # braces stand in for names, which must not be altered
        slots = [f"{{{j}}}" for j in range(len(names))]
        text = with_minus(model.equation(slots, typeset)).replace("*", "·")
    text = text.format(*(shorten(name, 220) for name in names))
    return f"{text} (rounded)" if is_rounded(model.augmented) else text


def simplest(model: Perceptron) -> Perceptron:
    """The same plane in small integers, if there are such.

    >>> simplest(Perceptron([0.5, 1], -1.5))
    Perceptron(Vector([1, 2]), -3)
    """
    w_hat, _ = as_integers(model.augmented)
    common, largest = math.gcd(*w_hat), max(map(abs, w_hat))
    if largest >= 10**6 * common:
        return model
    return Perceptron.from_augmented(v // common for v in w_hat)
