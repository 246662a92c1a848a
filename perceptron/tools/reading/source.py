"""Where samples come from: a file, standard input or a built-in example."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from perceptron import examples
from perceptron.dataset import TrainingSet
from perceptron.tools.reading.samples import Samples, read_samples
from perceptron.tools.reading.table import Note, Table

__all__: list[str] = []

MOST_BYTES = 256 * 2**20
EXAMPLES: dict[str, Callable[[], TrainingSet]] = {
    "book": examples.book,
    "eight-points": examples.eight_points,
    "and": examples.and_gate,
    "or": examples.or_gate,
    "nand": examples.nand_gate,
    "xor": examples.xor_gate,
    "squares": examples.squares,
    "clouds": examples.clouds,
}
BUILT_IN = [*EXAMPLES, "iris"]


@dataclass(frozen=True)
class Source:
    """What to read, and how. The fields are the flags of the same names."""

    name: str = ""
    label: str | None = None
    features: str | None = None
    positive: str | None = None
    negative: str | None = None
    header: bool = False
    encoding: str | None = None

    @contextmanager
    def table(self, note: Note) -> Iterator[Table]:
        """An error in reading the table will name the source."""
        try:
            yield read_table(self.name, self.header, self.encoding, note)
        except ValueError as error:
            name = "standard input" if self.name == "-" else self.name
            raise ValueError(f"{name}: {error}")

    def samples(self, note: Note) -> Samples:
        with self.table(note) as table:
            choice = self.label, self.features, self.positive, self.negative
            return read_samples(table, *choice)


def read_table(
    source: str, header: bool, encoding: str | None, note: Note
) -> Table:
    """A file, `-` for standard input, or a built-in name."""
    if source in BUILT_IN:
        if os.path.isfile(source):
            note(f"reading the file {source}, not the built-in example")
        elif header or encoding:
            raise ValueError("--header and --encoding are only for files")
        else:
            return Table(built_in(source), True, note)
    try:
        text = read_bytes(source).decode(encoding or "utf-8")
    except LookupError:
        raise ValueError(f"unknown encoding {encoding!r}; try gbk or utf-16")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise ValueError(
            f"this is not {encoding or 'UTF-8'} text. Name its encoding, as "
            "in --encoding gbk or --encoding utf-16; save a workbook as CSV"
        )
    return Table(text.lstrip("\ufeff"), header, note)


def read_bytes(source: str) -> bytes:
    try:
        with open(
            0 if source == "-" else source, "rb", closefd=source != "-"
        ) as file:
            content = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise ValueError(
            "there is no such file; the built-in names are "
            + ", ".join(BUILT_IN)
        )
    if len(content) > MOST_BYTES:
        raise ValueError(f"over the limit of {MOST_BYTES >> 20} MiB")
    return content


def built_in(name: str) -> str:
    """An example as the text of a file, so that every flag applies to it."""
    if name == "iris":
        text = Path(__file__).with_name("iris.csv").read_text("utf-8")
        return text.split("\n", 2)[2]  # past the credit
    low = 0 if name == "clouds" else -1
    rows = (f"{x[0]},{x[1]},{max(y, low)}\n" for x, y in EXAMPLES[name]())
    return "x1,x2,y\n" + "".join(rows)
