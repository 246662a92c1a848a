"""Growth: time and peak memory, on noisy rows of 20 features."""

import tempfile
from pathlib import Path

from tests.bench.files import measure, write_noisy

COMMANDS = [
    (10_000, "--max-epochs 10"),
    (100_000, "--max-epochs 10"),
    (100_000, "--max-epochs 10 --standardize"),
    (100_000, "--form dual --max-updates 200"),
    (1_000_000, "--max-epochs 10"),
]


def main(sonar):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "noisy.csv")
        for count, flags in COMMANDS:
            write_noisy(path, count)
            words = "-m", "perceptron", "train", path, "--json", *flags.split()
            seconds, peak, _ = measure(*words, repeats=1)
            print(
                f"  {count:9,} rows, {flags:31}{seconds:7.2f} s {peak:6.0f} MB"
            )
