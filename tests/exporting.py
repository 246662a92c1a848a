"""Models to export, with what each predictor must say of its training rows."""

import csv
import io
import random
from typing import NamedTuple

from perceptron.tools.sources import load
from tests.command import answer, attempt, run


class Job(NamedTuple):
    source: object
    flags: str = ""
    scale: int | None = None
    positive: str = "1"
    export: str = ""


class Export(NamedTuple):
    code: str
    warning: str
    rows: list
    signs: list


EXACT = [
    Job("book"),
    Job("book", "--max-updates 3 --start 1,1,-6"),
    Job("and", "--max-updates 1 --start 1,1,-2"),
    Job("eight-points", "--keep average", 1),
    Job("iris", "", 10, "setosa"),
    Job("iris", "--keep pocket --max-epochs 40", 10, "virginica"),
    Job("iris", "--standardize --keep average --max-epochs 9", 10, "virginica"),
    Job("clouds", "--max-epochs 3", 1000),
    Job("book", export="--bits 8"),
    Job("iris", "", 10, "setosa", "--bits 16"),
    Job("clouds", "--max-epochs 3", 1000, export="--bits 32"),
]
FLOAT = [
    Job("iris", "", None, "setosa"),
    Job("clouds", "--max-epochs 3 --arithmetic float"),
]
HOSTILE = [
    '*/ "; exit(1); /*',
    "'''\"\"\"; raise SystemExit #",
    "??/ \\",
    "%s {0} \\x41",
    "好瓜1",
]


def hostile_file(write, text):
    file = io.StringIO()
    csv.writer(file).writerows([[text, "y"], [5, text], [2, "no"], [1, "no"]])
    return Job(write(file.getvalue()), positive=text)


def exported(folder, job, language):
    model, choice = folder / "model.json", f"--positive={job.positive}"
    run("train", job.source, choice, *job.flags.split(), "--save", model)
    scale = ["--scale", job.scale] if job.scale else []
    outcome = attempt(
        "export", model, "--to", language, *scale, *job.export.split()
    )
    assert outcome.status == 0, outcome.err
    data = load(job.source, positive=job.positive)
    kind = int if job.scale or data.kind is int else float
    labels = answer("predict", model, job.source)["predictions"]
    return Export(
        outcome.out,
        outcome.err,
        [[kind(v * (job.scale or 1)) for v in x] for x in data.x],
        [1 if label == job.positive else -1 for label in labels],
    )


def images(count, seed=0):
    """Lines of 784 pixels and a label, mostly black as digits are."""
    dice = random.Random(seed)
    return "".join(
        "".join(
            f"{dice.choice([0, 0, 255, dice.randrange(256)])},"
            for _ in range(784)
        )
        + f"{i % 2}\n"
        for i in range(count)
    )
