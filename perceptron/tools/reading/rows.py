"""Text into rows of cells: comments, quotes and the choice of separator."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from perceptron.tools._numbers import PASTED, is_number

__all__: list[str] = []

SEPARATORS = "\t;,， "  # in order of preference; " " is any run of blanks
GLIMPSE = 300  # rows that decide the form of a file

# "#N/A" is a spreadsheet's missing value, and "#," a column's name.
COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?]|[,;]\w)")
REMARK = re.compile(r'^(\s*[-+−.\d][^"#]*\s)#\s[^"]*$')
DATA = re.compile(r"\n\s*[-+−]?[\d.]+[\s,;，]")
UNSPLIT = re.compile(r"[-+]?[\d.]+([eE][-+]?\d+)?[\s,;]")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def length(self) -> int:
        """The cells up to the last that holds anything."""
        count = len(self.cells)
        while not self.cells[count - 1]:
            count -= 1
        return count

    def fits(self, width: int) -> bool:
        """Has it so many cells, trailing separators aside?"""
        return self.length <= width <= len(self.cells)


def split(
    lines: list[str],
    separator: str,
    comment: Callable[[int], object] = id,
    strict: bool = True,
) -> Iterator[Row]:
    """The rows that hold anything. `comment` is told of each `#` line.

    >>> from perceptron.tools.reading.rows import choose_separator, split
    >>> list(split(["# two rows", '1, "a, b"', ",", "2,c  # odd"], ","))
    [Row(line=2, cells=['1', 'a, b']), Row(line=4, cells=['2', 'c'])]
    """
    done = 0

    def prepared() -> Iterator[str]:
        for number, line in enumerate(lines, 1):
            if "#" in line and number == done + 1:  # so not within quotes
                if COMMENT.match(line):
                    comment(number)
                    line = ""
                line = REMARK.sub(r"\1", line)
            if line.startswith("```"):  # pasted from a chat or a notebook
                line = ""
            if separator == " ":
                line = " ".join(line.split()).rstrip(",;，")
            elif separator == "，":
                line = line.replace("，", ",")
            yield line.rstrip(" ") + "\n"

    reader = csv.reader(
        prepared(),
        delimiter=separator.translate(PASTED),
        skipinitialspace=True,
    )
    try:
        for cells in reader:
            # Only a heading may run over lines: elsewhere that loses rows.
            if strict and reader.line_num > done + 1 and holds_data(cells):
                raise csv.Error
            first, done = done + 1, reader.line_num
            cells = [cell.strip() for cell in cells]
            if any(cells):
                yield Row(first, cells)
    except csv.Error:
        if strict:
            raise ValueError(
                f"line {done + 1}: a quote is not closed on its line, or a "
                "cell is far too long"
            )


def holds_data(cells: list[str]) -> bool:
    return any(is_number(cell.strip()) or DATA.search(cell) for cell in cells)


def usual_width(rows: list[Row]) -> int:
    """The width of most rows that have a number and a second cell."""
    counts = Counter(len(row.cells) for row in rows if is_plausible(row))
    if not counts:
        return 1
    usual = max(counts, key=lambda width: (counts[width], width))
    return max(row.length for row in rows if len(row.cells) == usual)


def is_plausible(row: Row) -> bool:
    return len(row.cells) > 1 and any(map(is_number, row.cells))


def choose_separator(lines: list[str]) -> str:
    """The one that leaves the most rows equally wide and fully split.

    >>> choose_separator(["1,5;2;yes"]), choose_separator(["1 2\\tyes"])
    (';', ' ')
    """

    def merit(separator: str) -> tuple[int, int, int]:
        rows = list(islice(split(lines, separator, strict=False), GLIMPSE))
        width = usual_width(rows)
        fitting = [row for row in rows if row.fits(width) and width > 1]
        plausible = list(filter(is_plausible, fitting))
        clean = [r for r in plausible if not any(map(is_unsplit, r.cells))]
        return len(clean), len(plausible), len(fitting)

    return max(SEPARATORS, key=merit)


def is_unsplit(cell: str) -> bool:
    return bool(UNSPLIT.match(cell.translate(PASTED))) and not is_number(cell)
