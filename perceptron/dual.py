"""# §2.3.3 The dual form (对偶形式)

What if we count mistakes instead of keeping weights? From a zero start, w
is just the sum of the corrections. If sample i has been corrected nᵢ
times, and αᵢ = nᵢη, then

    w = Σ αᵢyᵢxᵢ                                                  (2.14)
    b = Σ αᵢyᵢ                                                    (2.15)

So we can keep α, one number for each sample, and never compute w at all.
Put (2.14) into the score of a sample, and the points appear only in
inner products with one another:

    w·xᵢ + b = Σⱼ αⱼyⱼ(xⱼ·xᵢ) + b

So the model is f(x) = sign(Σⱼ αⱼyⱼ(xⱼ·x) + b). It is the same algorithm, and
in exact arithmetic it makes the same updates. (Floats round the two sums
differently, so their runs can differ.)

It is not faster by itself: a test sums over the samples, not over the
features, and the inner products must be computed too. It helps in three
cases:

- on a long run with many more features than samples;
- when all the scores are stored and updated (`beyond.lanes`);
- when x·z is replaced by another measure of similarity (`beyond.kernel`).

The book computes all the inner products first. We compute them when they
are needed. Course notes often write β for α, and α for η.

>>> from perceptron import TrainingSet, examples
>>> from perceptron.dual import Gram, most_corrected, recover, steps, train
"""

import sys

from perceptron._typing import AnyNumber, Generator, Iterable, Number
from perceptron.dataset import TrainingSet, preview, require
from perceptron.model import Perceptron
from perceptron.training import Plan, Progress, Run, count_mistakes
from perceptron.vector import Vector

__all__ = [
    "DualRun",
    "DualStep",
    "Gram",
    "most_corrected",
    "recover",
    "steps",
    "train",
]


class Gram:
    """The Gram matrix (Gram 矩阵) G = [xᵢ·xⱼ].

    It is all that the dual form knows of the points.

    >>> from perceptron import examples
    >>> Gram(examples.book())
    Gram([[18, 21, 6], [21, 25, 7], [6, 7, 2]])

    G is symmetric. It is also positive semidefinite (半正定): for any cᵢ,
    Σᵢⱼ cᵢcⱼGᵢⱼ = ‖Σ cᵢxᵢ‖², which cannot be negative.

    Some courses put the bias into x̂ = (x, 1). Their matrix is G + 1:

    >>> from perceptron.model import augment
    >>> data = examples.book()
    >>> Gram(TrainingSet(map(augment, data.x), data.y)).row(0)
    Vector([19, 22, 7])

    G has N² entries, which is soon too many to store. With `keep=True` a
    row is stored once used; with `keep=False` each entry is computed on
    demand. The default keeps rows for up to 1,000 samples, or 30 on
    MicroPython.
    """

    def __init__(self, data: TrainingSet, *, keep: bool | None = None) -> None:
        require(data, "x", "a TrainingSet")
        few = 30 if sys.implementation.name == "micropython" else 1000
        self._keep = len(data) <= few if keep is None else keep
        self._x = data.x
        self._rows: dict[int, list[Number]] = {}

    def _product(self, x: Vector, z: Vector) -> Number:
        return x @ z

    def row(self, i: int) -> Vector:
        """The inner products of xᵢ with every sample."""
        return Vector(self._product(self._x[i], z) for z in self._x)

    def entry(self, i: int, j: int) -> Number:
        """Gᵢⱼ."""
        if not self._keep:
            return self._product(self._x[i], self._x[j])
        if i not in self._rows:
            self._rows[i] = list(self.row(i))
        return self._rows[i][j]

    def __repr__(self) -> str:
        rows = preview(range(len(self._x)), lambda i: preview(self.row(i)))
        return f"Gram({rows})"


def support(
    data: TrainingSet, alpha: Iterable[Number]
) -> list[tuple[int, Number]]:
    """The pairs (j, αⱼyⱼ) that the sums need: those with αⱼ > 0.

    >>> from perceptron import examples
    >>> from perceptron.dual import support
    >>> support(examples.book(), [2, 0, 5])
    [(0, 2), (2, -5)]
    """
    return [(j, a * data.y[j]) for j, a in enumerate(alpha) if a]


def gram_sum(terms: list[tuple[int, Number]], gram: Gram, i: int) -> Number:
    """Σⱼ αⱼyⱼGⱼᵢ. It equals w·xᵢ, but needs no w.

    For x₂ at the end of the book's example, it is 2·21 − 5·7:

    >>> from perceptron import examples
    >>> from perceptron.dual import gram_sum
    >>> gram_sum([(0, 2), (2, -5)], Gram(examples.book()), 1)
    7
    """
    total: Number = 0
    for j, alpha_y in terms:
        total += alpha_y * gram.entry(j, i)
    return total


def algorithm(plan: Plan, gram: Gram) -> Generator["DualStep", None, int]:
    """**Algorithm 2.2**, which pauses after each update to show it.

    1. Set α = 0 and b = 0.
    2. Pick a sample.
    3. If yᵢ(Σⱼ αⱼyⱼGⱼᵢ + b) ≤ 0, then αᵢ ← αᵢ + η and b ← b + ηyᵢ.
    4. Go back to 2, until no sample is a mistake.

    As in the primal form, `plan.samples` is lines 2 and 4. Lines 1 and 3
    keep α in place of w. `terms` lists the products αⱼyⱼ that are not zero.
    """
    y, eta = plan.data.y, plan.eta

    def margin(i: int) -> Number:
        return y[i] * (gram_sum(terms, gram, i) + b)

    alpha: list[Number] = [0] * len(y)  # 1. α = 0
    b: Number = 0  # and b = 0
    terms = support(plan.data, alpha)
    for i in plan.samples(margin):  # 2. pick, and 4. go back
        if margin(i) <= 0:  # 3. test
            alpha[i] = alpha[i] + eta  # αᵢ ← αᵢ + η
            if plan.bias:
                b = b + eta * y[i]  # b ← b + ηyᵢ
            terms = support(plan.data, alpha)
            plan.k += 1
            yield DualStep(plan, i, Vector(alpha), b)
    return plan.epoch


class DualStep(Progress):
    """One column of Table 2.2: the sample corrected, then α and b."""

    _fields = Progress._fields + ["index", "alpha", "b"]

    def __init__(self, plan: Plan, i: int, alpha: Vector, b: Number) -> None:
        super().__init__(plan)
        self.index, self.alpha, self.b = i, alpha, b


def steps(
    data: TrainingSet,
    *,
    eta: AnyNumber = 1,
    order: str | Iterable[int] = "cyclic",
    seed: int = 0,
    bias: bool = True,
    max_epochs: int | None = None,
    max_updates: int | None = None,
    gram: Gram | None = None,
) -> Generator[DualStep, None, int]:
    """The updates of Algorithm 2.2, one at a time.

    This is Example 2.2 and its Table 2.2. The samples and the biases are
    those of Table 2.1, as they must be.

    >>> from perceptron import examples
    >>> for step in steps(examples.book()):  # prints k, the sample, α and b
    ...     print(step.k, f"x{step.index + 1}", tuple(step.alpha), step.b)
    1 x1 (1, 0, 0) 1
    2 x3 (1, 0, 1) 0
    3 x3 (1, 0, 2) -1
    4 x3 (1, 0, 3) -2
    5 x1 (2, 0, 3) -1
    6 x3 (2, 0, 4) -2
    7 x3 (2, 0, 5) -3

    There is no `start`: (2.14) holds only if w began at zero.
    """
    plan = Plan(data, eta, order, seed, None, bias, max_epochs, max_updates)
    return algorithm(plan, checked_gram(data, gram))


def recover(
    data: TrainingSet, alpha: Iterable[AnyNumber], b: AnyNumber
) -> Perceptron:
    """Get w from α, by (2.14). Here w = 2·(3, 3) − 5·(1, 1).

    >>> from perceptron import examples
    >>> recover(examples.book(), [2, 0, 5], -3)
    Perceptron(Vector([1, 1]), -3)

    Algorithm 2.2 keeps b as it goes, and (2.15) agrees: 2 − 5 = −3.
    """
    require(data, "x", "a TrainingSet")
    w = Vector([0] * data.dimension)
    for j, alpha_y in support(data, Vector(alpha)):
        w = w + alpha_y * data.x[j]
    return Perceptron(w, b)


def most_corrected(alpha: Iterable[AnyNumber]) -> list[int]:
    """The samples that were corrected, the most corrected first.

    The other samples had no effect on the run.

    >>> from perceptron import examples
    >>> most_corrected([2, 0, 5])
    [2, 0]

    A large α marks a sample that was hard to get right. The book adds that
    it lies near the final plane; that is a tendency, not a rule. Of these
    eight points, the most corrected is the second farthest at the end:

    >>> data = examples.eight_points()
    >>> run = train(data)
    >>> hardest = data.x[most_corrected(run.alpha)[0]]
    >>> hardest, sorted(data.x, key=run.model.distance)[-2]
    (Vector([1, 3]), Vector([1, 3]))
    """
    return [i for _, i in sorted((-a, i) for i, a in enumerate(alpha) if a)]


class DualRun(Run):
    """A run that also has its α."""

    _fields = Run._fields + ["alpha"]

    def __init__(self, run: Run, alpha: Vector) -> None:
        super().__init__(run.model, run.updates, run.epochs, run.mistakes)
        self.alpha = alpha


def train(
    data: TrainingSet,
    *,
    eta: AnyNumber = 1,
    order: str | Iterable[int] = "cyclic",
    seed: int = 0,
    bias: bool = True,
    max_epochs: int | None = None,
    max_updates: int | None = None,
    gram: Gram | None = None,
) -> DualRun:
    """Run Algorithm 2.2 to its end, and recover the plane.

    >>> from perceptron import examples
    >>> run = train(examples.book())
    >>> run.alpha, run.model
    (Vector([2, 0, 5]), Perceptron(Vector([1, 1]), -3))
    """
    plan = Plan(data, eta, order, seed, None, bias, max_epochs, max_updates)
    gram, last = checked_gram(data, gram), None
    for step in algorithm(plan.limited(), gram):
        last = step
    return result(plan, gram, last)


def result(plan: Plan, gram: Gram, last: DualStep | None) -> DualRun:
    """The run that ends with this step; `last` is None if it had no step."""
    data = plan.data
    alpha, b = (last.alpha, last.b) if last else (Vector([0] * len(data)), 0)
    if plan.kind is float:  # G can overflow where w·x does not; raise then
        terms = support(data, alpha)
        count_mistakes(gram_sum(terms, gram, i) for i in range(len(data)))
    return DualRun(plan.result(recover(data, alpha, b)), alpha)


def checked_gram(data: TrainingSet, gram: Gram | None) -> Gram:
    """The caller's Gram matrix, or a new one."""
    if gram is None:
        return Gram(data)
    require(gram, "entry", "a Gram")
    if gram._x != data.x:
        raise ValueError("the Gram matrix was made from other data")
    return gram


# Next: `batch`, a method that the book does not use.
