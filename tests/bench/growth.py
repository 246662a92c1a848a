"""Growth: time and peak memory, on noisy rows of 20 features."""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from perceptron.beyond import packed
from perceptron.training import Plan
from tests.bench.work import noisy, noisy_rows

COMMANDS = [
    (20_000, "--max-epochs 1"),
    (200_000, "--max-epochs 1"),
    (200_000, "--max-epochs 1 --standardize"),
    (100_000, "--form dual --max-updates 200"),
]

# A child's peak memory starts at its parent's, so a small parent measures it.
PARENT = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def whole_command(path, flags):
    words = [sys.executable, "-m", "perceptron", "train", path, *flags.split()]
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", PARENT, *words])
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, int(peak) * unit / 10**6


def packed_epochs(data, epochs):
    """Seconds for each epoch after the first; and then, traced, the peak MB."""
    trainer = packed.Trainer(Plan(data, max_epochs=epochs))
    ends = [time.perf_counter() for _ in trainer.epochs()]
    tracemalloc.start()
    packed.train(data, max_epochs=epochs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (ends[-1] - ends[0]) / (epochs - 1), peak / 10**6


def main(sonar):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "noisy.csv")
        for count, flags in COMMANDS:
            with path.open("w") as file:
                for x, y in noisy_rows(count, places=6):
                    print(*x, y, sep=",", file=file)
            seconds, peak = whole_command(path, flags)
            print(
                f"  {count:7,} rows, {flags:31}{seconds:7.2f} s {peak:6.0f} MB"
            )
    for count, epochs in (10_000, 20), (100_000, 20), (10_000, 200):
        seconds, peak = packed_epochs(noisy(count), epochs)
        work = f"packed, each of {epochs} epochs"
        print(f"  {count:7,} rows, {work:31}{seconds:7.4f} s {peak:6.1f} MB")
