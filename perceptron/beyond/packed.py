"""# Packed margins

Can pure Python make millions of updates in seconds? Not one
multiplication at a time. But Python's integers have no size limit, and
adding two long ones is a tight loop in C. If we can turn a whole update
into one addition, the interpreter has almost nothing left to do.

The dual form shows how. Write zᵢ = yᵢx̂ᵢ, so that sample j has the margin
ŵ·zⱼ. Correcting sample i adds zᵢ to ŵ, and so adds zᵢ·zⱼ to the margin of
every j: **an update adds one row of a Gram matrix to the list of
margins.** Keep that list running, and a test is only a look at a sign.

Then keep the list in a single integer. In base 1000 the trick is easy to
see. Each *lane* of three digits adds up on its own, so one addition gives
(18, 21, 6) + (6, 7, 2):

>>> f"{18_021_006 + 6_007_002:_}"
'24_028_008'

The result is exactly Algorithm 2.1 in cyclic order from zero:

>>> from perceptron import TrainingSet, examples, primal
>>> from perceptron.beyond.packed import Block, lane_width, pack, train
>>> train(examples.and_gate()) == primal.train(examples.and_gate())
True

Lanes hold integers, so fractions are first multiplied through by their
common denominator, and η is put back at the end: from zero, neither
changes which samples are mistakes. Floats are refused. Their run depends
on the rounding of each sum, which these sums would not repeat.
"""

import math
from collections.abc import Iterator, Sequence
from decimal import MAX_PREC, Context, localcontext

from perceptron._typing import AnyNumber
from perceptron.beyond._integers import Row, dot, signed_rows
from perceptron.dataset import TrainingSet
from perceptron.model import Perceptron
from perceptron.training import Plan, Run

__all__ = ["train"]

ONE_BLOCK = 2**16  # bits: all the margins share one integer if they fit this
BLOCK = 2**12  # bits to a block if they do not


def pack(values: Sequence[int], width: int) -> int:
    """Values side by side, `width` bits apart, the first one highest.

    >>> hex(pack([1, 2, 3], 8))
    '0x10203'

    A negative value borrows from its neighbour, and the lanes look
    wrong. That does no harm: packing is linear, so when a sum brings every
    lane back between 0 and 2ʷⁱᵈᵗʰ, every lane is right again.

    >>> hex(pack([1, -2, 3], 8)), hex(pack([1, -2, 3], 8) + pack([4, 4, 4], 8))
    ('0xfe03', '0x50207')
    """
    if len(values) > 64:  # by halves, so that long integers are seldom copied
        half = len(values) // 2
        high = pack(values[:-half], width)
        return (high << half * width) + pack(values[-half:], width)
    packed = 0
    for value in values:
        packed = (packed << width) + value
    return packed


def lane_width(radius_squared: int, updates: int) -> int:
    """How many bits a margin can need: a use for Novikoff's proof.

    By (2.13), which holds on any data, ‖ŵ‖ ≤ √k·R after k updates. So no
    margin is larger than ‖ŵ‖·R ≤ √k·R². One more bit, for the sign, and
    overflow is impossible. A million updates of the book's example:

    >>> lane_width(26, 10**6)
    16
    """
    return math.isqrt(updates * radius_squared**2).bit_length() + 1


class Block:
    """Consecutive samples, whose margins share one integer.

    A lane holds 2ʷⁱᵈᵗʰ⁻¹ − margin. Its top bit, the *flag*, is therefore
    set exactly when the margin is ≤ 0. Here is the book's first epoch:

    >>> block = Block([(3, 3, 1), (4, 3, 1), (-1, -1, -1)], 8)
    >>> hex(block.lanes)
    '0x808080'
    >>> block.sweep()
    [0, 2]
    >>> [128 - lane for lane in block.lanes.to_bytes(3, "big")]
    [12, 14, -4]
    """

    def __init__(self, z: Sequence[Row], width: int) -> None:
        self.z, self.width = z, width
        self.columns = [-pack(column, width) for column in zip(*z)]
        self.lanes = self.flags = pack([1 << width - 1] * len(z), width)
        self.known: dict[int, tuple[int, int, int]] = {}

    def enter(self, w_hat: Row) -> None:
        """Compute the margins afresh. A packed column holds one feature of
        every sample, so one inner product scores them all."""
        self.lanes = self.flags + dot(w_hat, self.columns)

    def prepare(self, top: int) -> tuple[int, int, int]:
        """What to do when the highest flag is bit number `top`: whose it
        is, that sample's Gram row, and the flags of the samples after it.

        Most samples are never corrected, so we work this out on first use.
        """
        i = len(self.z) - top // self.width
        later = self.flags & (1 << top - 1) - 1
        self.known[top] = i, dot(self.z[i], self.columns), later
        return self.known[top]

    def sweep(self) -> list[int]:
        """One pass in order, giving the samples corrected.

        The mask keeps the flags still ahead of us, and `bit_length` jumps
        to the first that is set, over any number of correct samples.
        """
        lanes, ahead, known = self.lanes, self.flags, self.known
        corrected = []
        while top := (lanes & ahead).bit_length():
            i, row, ahead = known.get(top) or self.prepare(top)
            lanes += row
            corrected.append(i)
        self.lanes = lanes
        return corrected


class Trainer:
    """A run in progress. Its state is the dual form's: `counts`, the nᵢ.

    With N samples in one block the Gram rows could fill N² lanes. So a
    large set is cut into blocks of a fixed size, each with the rows of its
    own samples only. A block then misses the updates made elsewhere, and
    catches up from ŵ on entry. Memory grows with N, and never with time.
    """

    def __init__(self, plan: Plan) -> None:
        if issubclass(plan.kind, float):
            raise ValueError(
                "packed training is exact, and floats are not: convert data "
                "and eta, e.g. by Fraction(str(v)), or use primal.train"
            )
        self.z, self.scale = signed_rows(plan.data, plan.bias)
        self.plan, self.counts = plan, [0] * len(plan.data)

    def blocks(self) -> list[tuple[int, Block]]:
        """Each block with the index of its first sample. The lanes allow
        for all the updates that the limits do, and a last sweep in full."""
        z, n = self.z, len(self.z)
        epochs = self.plan.max_epochs
        limits = [self.plan.max_updates, epochs and epochs * n]
        most = n + int(min(limit for limit in limits if limit is not None))
        width = lane_width(max(map(dot, z, z)), most)
        size = n if n * width <= ONE_BLOCK else max(8, BLOCK // width)
        return [(i, Block(z[i : i + size], width)) for i in range(0, n, size)]

    def epochs(self) -> Iterator[int]:
        """Train, and pause after each epoch."""
        blocks, counts, plan = self.blocks(), self.counts, self.plan
        several, w_hat = len(blocks) > 1, [0] * len(self.z[0])
        limit = plan.max_updates
        for epoch in plan.epochs():
            for first, block in blocks:
                if several:
                    block.enter(w_hat)
                corrected = block.sweep()
                if limit is not None:
                    del corrected[limit - plan.k :]
                plan.k += len(corrected)
                for i in corrected:
                    counts[first + i] += 1
                if several and corrected:
                    rows = [block.z[i] for i in corrected]
                    w_hat = list(map(sum, zip(w_hat, *rows)))
            yield epoch

    def run(self) -> Run:
        """The run so far: ŵ by (2.14) and (2.15), in the data's own units."""
        plan = self.plan
        rows = [row for row, count in zip(self.z, self.counts) if count]
        counts = [count for count in self.counts if count]
        w_hat = [dot(counts, column) for column in zip(*rows)]
        w_hat = w_hat or [0] * len(self.z[0])
        mistakes = sum(dot(w_hat, row) <= 0 for row in self.z)
        with localcontext(Context(prec=MAX_PREC)):  # a Decimal must not round
            if plan.kind is not int:
                w_hat = [plan.kind(v) / self.scale for v in w_hat]
            model = Perceptron.from_augmented(plan.eta * v for v in w_hat)
        return Run(model, plan.k, plan.epoch, mistakes)


def train(
    data: TrainingSet,
    *,
    eta: AnyNumber = 1,
    bias: bool = True,
    max_epochs: int | None = None,
    max_updates: int | None = None,
) -> Run:
    """What `primal.train` returns for these arguments, sooner.

    Two points that keep the plain loop busy for a while:

    >>> run = train(TrainingSet([[200], [201]], [-1, +1]), max_epochs=10**6)
    >>> run.converged, run.model
    (True, Perceptron(Vector([2]), -401))
    """
    plan = Plan(data, eta, "cyclic", 0, None, bias, max_epochs, max_updates)
    trainer = Trainer(plan.limited())
    for _ in trainer.epochs():
        pass
    return trainer.run()


# Next: `estimator`, the interface that scikit-learn expects.
