"""Coursework: 2,000 pocket runs; and `packed` where it has least to gain."""

import json
import random
import tempfile
from fractions import Fraction
from pathlib import Path
from subprocess import check_output
from sys import executable

from perceptron import TrainingSet, examples, primal
from perceptron.beyond import packed
from tests.bench.races import report
from tests.bench.work import noisy, timed

FLAGS = "--order random --keep pocket --max-updates 100 --repeat 2000 --json"
PEER = """
import sys, numpy as np
def signed(path):
    table = np.loadtxt(path)
    return table[:, -1:] * np.c_[table[:, :-1], np.ones(len(table))]
z, test = map(signed, sys.argv[1:])
rng, errors = np.random.default_rng(0), []
for _ in range(2000):
    w = best = np.zeros(z.shape[1])
    wrong, fewest = np.arange(len(z)), len(z)
    for _ in range(100):
        w = w + z[wrong[rng.integers(len(wrong))]]
        wrong = np.flatnonzero(z @ w <= 0)
        if len(wrong) < fewest:
            best, fewest = w, len(wrong)
    errors.append(np.mean(test @ best <= 0))
print(np.mean(errors))
"""


def write_like_ntu(path, rng):
    """500 rows of 4 features in [0, 1], with 10% of the labels flipped."""
    with open(path, "w") as file:
        for _ in range(500):
            x = [rng.random() for _ in range(4)]
            side = x[0] + 2 * x[1] - x[2] - 2 * x[3] > 0
            y = 1 if side != (rng.random() < 0.1) else -1
            print(*(f"{v:.5g}" for v in x), y, file=file)


def hard_cases():
    rng = random.Random(0)
    wide = [[rng.randint(-9, 9) for _ in range(3000)] for _ in range(20)]
    odd = [[Fraction(1, rng.randint(1, 10**4))] * 2 for _ in range(300)]
    many = noisy(5000)
    yield "the book", examples.book(), {}
    yield "one update of 5,000", many, {"max_updates": 1}
    yield "one random update", many, {"max_updates": 1, "order": "random"}
    yield "first mistakes", many, {"max_updates": 300, "order": "first"}
    yield "20 x 3,000", TrainingSet(wide, [1, -1] * 10), {"order": "random"}
    yield "odd fractions", TrainingSet(odd, [1, -1] * 150), {"max_epochs": 3}


def main(sonar):
    with tempfile.TemporaryDirectory() as folder:
        train, test, rng = (
            Path(folder, "a"),
            Path(folder, "b"),
            random.Random(0),
        )
        for path in train, test:
            write_like_ntu(path, rng)
        words = "-m", "perceptron", "train", train, "--test", test
        ours, result = timed(
            lambda: check_output([executable, *words, *FLAGS.split()])
        )
        theirs, error = timed(
            lambda: check_output([executable, "-c", PEER, train, test])
        )
    assert (
        abs(1 - json.loads(result)["mean_test_accuracy"] - float(error)) < 0.003
    )
    report("2,000 pocket runs", ours, "numpy script", theirs, 3)
    for name, data, options in hard_cases():
        quick, plain = (
            timed(lambda: form.train(data, **options))[0]  # noqa: B023
            for form in (packed, primal)
        )
        report(name, quick, "primal", plain)
