"""# Pictures

Each function gives a `Picture`: SVG that Jupyter displays, and that you
can save. `train --plot` and `check --plot` draw the same ones.

>>> from perceptron import TrainingSet, examples, primal
>>> from perceptron.tools.pictures import hulls, plot
>>> data = examples.book()
>>> picture = plot(data, primal.train(data).model)
>>> picture.svg[:4]
'<svg'
"""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from perceptron._typing import AnyNumber
from perceptron.beyond.kernel import KernelPerceptron
from perceptron.beyond.separability import decide
from perceptron.dataset import TrainingSet, require
from perceptron.model import Perceptron
from perceptron.tools._files import write_whole
from perceptron.tools.drawing.notation import feature_names
from perceptron.tools.drawing.plots import draw_model, draw_verdict

__all__ = ["Picture", "hulls", "plot"]


@dataclass(frozen=True)
class Picture:
    """A finished picture, whose text is `svg`."""

    svg: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file."""
        write_whole(path, self.svg + "\n")

    def _repr_svg_(self) -> str:
        return self.svg


def plot(
    data: TrainingSet,
    model: Perceptron | KernelPerceptron,
    *,
    alpha: Iterable[AnyNumber] | None = None,
    history: Iterable[tuple[int, Perceptron]] = (),
    names: Sequence[str] | None = None,
    labels: tuple[str, str] = ("+1", "−1"),
    caption: str = "",
) -> Picture:
    """The samples, the boundary and the mistakes.

    Given the dual form's `alpha`, points are sized by it. `names` are the
    features', and `labels` the positive and the negative class's.

    More than two features cannot be drawn, so the scores are. Give a
    `history` of (epoch, model) pairs to see the mistakes per epoch too:

    >>> from perceptron import primal
    >>> data = TrainingSet([(3, 3, 0), (4, 3, 1), (1, 1, 1)], [+1, +1, -1])
    >>> history = [(step.epoch, step.model) for step in primal.steps(data)]
    >>> "epoch" in plot(data, history[-1][1], history=history).svg
    True
    """
    require(data, "x", "a TrainingSet")
    require(model, "score", "a Perceptron")
    names = feature_names(data, names)
    return Picture(
        draw_model(data, model, alpha, history, names, labels, caption)
    )


def hulls(
    data: TrainingSet,
    *,
    bias: bool = True,
    names: Sequence[str] | None = None,
    labels: tuple[str, str] = ("+1", "−1"),
) -> Picture:
    """Both convex hulls, with the best separator or a point that they share.

    >>> from perceptron import examples
    >>> "Not separable" in hulls(examples.xor_gate()).svg
    True
    """
    require(data, "x", "a TrainingSet")
    if data.dimension != 2:
        raise ValueError(f"hulls need 2 features, not {data.dimension}")
    names = feature_names(data, names)
    verdict = decide(data, bias=bias)
    return Picture(draw_verdict(data, verdict, bias, names, labels))
