"""# The scikit-learn interface

How do I use it with scikit-learn? Course notes write `fit` and `predict`,
with whatever labels the data came with. Here is Algorithm 2.1 with that
interface. It needs nothing installed, and it also works in scikit-learn's
pipelines, cross-validation and grid searches.

>>> from perceptron.beyond.estimator import PerceptronClassifier
>>> clf = PerceptronClassifier(shuffle=False)
>>> clf = clf.fit([[3, 3], [4, 3], [1, 1]], ["yes", "yes", "no"])
>>> clf.coef_, clf.intercept_, clf.n_iter_
([[1, 1]], [-3], 6)
>>> clf.predict([[5, 5], [0, 1]])
['yes', 'no']

Lists are answered with lists; arrays and data frames with arrays.

## Where it differs from scikit-learn's `Perceptron`

- There is no `tol`. A run ends on a clean pass, or at `max_iter` with a
  warning; never because the loss has stopped falling.
- There is no penalty, and there are no class or sample weights. (Their
  `alpha` is the penalty's strength. The step is `eta0`, here as there.)
- A score of zero predicts the positive class, by (2.2). Theirs predicts
  the negative one.
- Shuffling uses `dice`, so the same `random_state` gives another order.
- Numbers keep their kind: integers and fractions are not made floats.
"""

import secrets
import warnings
from collections.abc import Iterable
from typing import Any

from perceptron import primal
from perceptron._typing import AnyNumber, Number
from perceptron.beyond import packed
from perceptron.dataset import TrainingSet, common_kind
from perceptron.model import Perceptron
from perceptron.training import Run, count_mistakes

__all__ = ["ConvergenceWarning", "NotFittedError", "PerceptronClassifier"]

PARAMETERS = ("eta0", "fit_intercept", "max_iter", "random_state", "shuffle")


class ConvergenceWarning(UserWarning):
    """`fit` reached `max_iter` with mistakes left."""


class NotFittedError(ValueError, AttributeError):
    """There are no weights yet."""


class PerceptronClassifier:
    """One perceptron for two classes; one for each class, if there are more.

    Of two classes, the later in sorted order is the positive one. With
    more, each perceptron learns its own class *against the rest* (一对其余),
    and the highest score wins.

    >>> x, y = [[4, 0], [0, 4], [-3, -3]], ["east", "north", "south-west"]
    >>> PerceptronClassifier().fit(x, y).predict([[9, 1], [-5, -4]])
    ['east', 'south-west']
    """

    def __init__(
        self,
        *,
        eta0: AnyNumber = 1,
        max_iter: int = 1000,
        fit_intercept: bool = True,
        shuffle: bool = True,
        random_state: int | None = 0,
    ) -> None:
        self.eta0 = eta0
        self.max_iter = max_iter
        self.fit_intercept = fit_intercept
        self.shuffle = shuffle
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> "PerceptronClassifier":
        """Learn from zero. `n_iter_` is the epochs of the longest run."""
        y = plain(y)
        classes = classes_of(y)
        runs = [
            self._train(data, None, self.max_iter, 0)
            for data in against_the_rest(X, y, classes)
        ]
        self._remember(X, classes, runs)
        if not all(run.converged for run in runs):
            warnings.warn(
                f"mistakes are left after max_iter={self.max_iter} epochs; "
                "perceptron.beyond.separability.decide says if more would help",
                ConvergenceWarning,
                stacklevel=2,
            )
        return self

    def partial_fit(
        self, X: Any, y: Any, classes: Any = None
    ) -> "PerceptronClassifier":
        """One epoch over these samples, from the weights so far.

        A batch may lack some class, so the first call names them all.

        >>> clf = PerceptronClassifier()
        >>> clf.partial_fit([[3, 3]], [1], classes=[0, 1]).coef_
        [[3, 3]]
        >>> clf.partial_fit([[1, 1]], [0]).coef_
        [[2, 2]]
        """
        if not hasattr(self, "classes_"):
            if classes is None:
                raise ValueError("the first partial_fit needs classes=[...]")
            classes = classes_of(classes)
            sets = against_the_rest(X, y, classes)
            runs = [self._train(data, None, 1, 0) for data in sets]
            self._remember(X, classes, runs)
            return self
        if classes is not None and classes_of(classes) != self._classes:
            raise ValueError(f"the classes were {self._classes} before")
        sets = against_the_rest(self._points(X).x, y, self._classes)
        self._calls += 1
        self._models: list[Perceptron] = [
            self._train(data, start, 1, self._calls).model
            for data, start in zip(sets, self._models)
        ]
        self.n_iter_ = 1
        return self

    def decision_function(self, X: Any) -> Any:
        """Each sample's score w·x + b; a row of them for over two classes."""
        rows = self._scores(X)
        return like(X, [row if len(row) > 1 else row[0] for row in rows])

    def predict(self, X: Any) -> Any:
        """Each sample's class. Of equal highest scores, the first wins."""
        chosen = [
            row.index(max(row)) if len(row) > 1 else int(row[0] >= 0)
            for row in self._scores(X)
        ]
        return like(X, [self._classes[i] for i in chosen])

    def score(self, X: Any, y: Any) -> float:
        """The accuracy: the share of samples predicted correctly."""
        predicted, labels = plain(self.predict(X)), plain(y)
        if len(predicted) != len(labels):
            raise ValueError(f"{len(predicted)} points, {len(labels)} labels")
        if isinstance(labels[0], (list, tuple)):
            raise ValueError("y must be a flat list of labels")
        right = [p for p, q in zip(predicted, labels) if p == q]
        return len(right) / len(labels)

    @property
    def coef_(self) -> Any:
        """The weights, one row for each perceptron."""
        rows = [list(f.w) for f in self._fitted()]
        return like(self.classes_, rows)

    @property
    def intercept_(self) -> Any:
        """The biases, one for each perceptron."""
        biases = [f.b for f in self._fitted()]
        return like(self.classes_, biases)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, from which scikit-learn clones."""
        return {name: getattr(self, name) for name in PARAMETERS}

    def set_params(self, **params: Any) -> "PerceptronClassifier":
        """Change some of them, as a grid search does."""
        for name in params.keys() - PARAMETERS:
            raise ValueError(f"{name!r} is not one of {PARAMETERS}")
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        parts = (f"{name}={v!r}" for name, v in self.get_params().items())
        return f"{type(self).__name__}({', '.join(parts)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
        )

    def _train(
        self,
        data: TrainingSet,
        start: Perceptron | None,
        epochs: int,
        calls: int,
    ) -> Run:
        eta, bias = self.eta0, self.fit_intercept
        exact = not issubclass(common_kind(data.kind, plain([eta])), float)
        if exact and not self.shuffle and start is None:
            return packed.train(data, eta=eta, bias=bias, max_epochs=epochs)
        seed = self.random_state
        seed = secrets.randbits(32) if seed is None else seed
        return primal.train(
            data,
            eta=eta,
            order="shuffled" if self.shuffle else "cyclic",
            seed=(int(seed) + calls) % 2**32 if calls else seed,
            start=start,
            bias=bias,
            max_epochs=epochs,
        )

    def _remember(self, X: Any, classes: list[Any], runs: list[Run]) -> None:
        self._classes, self._calls = classes, 0
        self._names = list(getattr(X, "columns", []))
        self._models = [run.model for run in runs]
        self.classes_ = like(X, Labels(classes))
        self.n_iter_ = max(run.epochs for run in runs)
        self.n_features_in_ = len(runs[0].model.w)

    def _fitted(self) -> list[Perceptron]:
        if not hasattr(self, "classes_"):
            raise NotFittedError("there are no weights yet: call fit first")
        return self._models

    def _points(self, X: Any) -> TrainingSet:
        n, names = len(self._fitted()[0].w), list(getattr(X, "columns", []))
        if names and self._names and names != self._names:
            raise ValueError(f"the columns were {self._names}, not {names}")
        rows = plain(X)
        points = TrainingSet(rows, [1] * len(rows))
        if points.dimension != n:
            raise ValueError(f"{points.dimension} features; fit was given {n}")
        return points

    def _scores(self, X: Any) -> list[list[Number]]:
        points = self._points(X)
        columns = [[f.score(x) for x in points.x] for f in self._models]
        for column in columns:
            count_mistakes(column)  # refuses overflow
        return [list(row) for row in zip(*columns)]


class Labels(list[Any]):
    """A list that scikit-learn's scorers can treat as an array."""

    def tolist(self) -> list[Any]:
        return list(self)


def plain(values: Any) -> list[Any]:
    """An array, data frame, series or sparse matrix, as Python's own."""
    for method in "toarray", "to_numpy", "tolist":
        if hasattr(values, method):
            values = getattr(values, method)()
    return [v.tolist() if hasattr(v, "tolist") else v for v in values]


def like(question: Any, answer: list[Any]) -> Any:
    """The answer as an array if the question was one. Then numpy is there."""
    if not hasattr(question, "shape"):
        return answer
    import numpy

    return numpy.array(answer)


def classes_of(y: Iterable[Any]) -> list[Any]:
    """The distinct labels, in order."""
    try:
        classes = sorted(set(plain(y)))
    except TypeError:
        raise ValueError("y must be a flat list of labels of one type")
    if any(label != label for label in classes):
        raise ValueError("a label is missing (NaN)")
    if len(classes) < 2:
        raise ValueError(f"two classes are needed, and y has only {classes}")
    return classes


def against_the_rest(X: Any, y: Any, classes: list[Any]) -> list[TrainingSet]:
    """A training set for each perceptron, with +1 for its class."""
    rows, labels = plain(X), plain(y)
    for i, label in enumerate(labels):
        if label not in classes:
            raise ValueError(f"sample {i + 1}: {label!r} is not in {classes}")
    return [
        TrainingSet(rows, [+1 if label == c else -1 for label in labels])
        for c in (classes if len(classes) > 2 else classes[1:])
    ]


# Next: `tools`, if you want to know how files and pictures are made.
