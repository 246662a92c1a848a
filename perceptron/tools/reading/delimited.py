"""CSV and its relatives: cells between tabs, semicolons, commas or spaces."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from perceptron.tools._numbers import PASTED, is_number
from perceptron.tools.reading.cells import Row, could_be_data, usual_width
from perceptron.tools.reading.text import Line

__all__: list[str] = []

SEPARATORS = "\t;，, "  # in order of preference; " " is any run of blanks
# A remark has a word in it, or follows a number; "Lot # 1" is not one.
REMARK = re.compile(r'(?:(?<=[\d\s])\s#\s|\s#\s(?=.*[^\W\d]{2}))[^"]*$')
TWO_VALUES = re.compile(r"[-+]?[\d.]+([eE][-+]?\d+)?([,;]|\s+[-+.]*\d)")


def choose_separator(head: list[Line]) -> str:
    """The one that gives the most rows of one width, with no cell that
    still holds two numbers.

    >>> from perceptron.tools.reading.delimited import choose_separator
    >>> [choose_separator([(1, t)]) for t in ("1,5;2;a", "1 2\\ta", "1\\t2 a")]
    [';', ' ', '\\t']
    """

    def merit(separator: str) -> tuple[int, ...]:
        if separator != " " and not any(separator in t for _, t in head):
            return ()
        found = [r.stripped() for r in rows(head, separator, strict=False)]
        width = usual_width(found)
        data = [r for r in found if r.fits(width) and could_be_data(r)]
        split = [r for r in data if not any(map(holds_two, r.cells[:99]))]
        if separator in ",，" and width == 2:  # "0,9 yes" has a decimal comma
            split = [r for r in split if not re.match(r"\d+\s", r.cells[1])]
        return len(split), len(data)

    return max(SEPARATORS, key=merit)


def holds_two(cell: str) -> bool:
    two = TWO_VALUES.match(cell.translate(PASTED))
    return bool(two) and not is_number(cell)


def rows(
    lines: Iterable[Line],
    separator: str,
    skipped: dict[str, set[int]] | None = None,
    strict: bool = True,
) -> Iterator[Row]:
    """Each row. A cell in quotes may run over several lines.

    >>> from perceptron.tools.reading.delimited import rows
    >>> lines = ['1, "a, b"', '2,"c', 'd"', "3,e  # odd"]
    >>> [(r.line, r.cells) for r in rows(enumerate(lines, 1), ",")]
    [(1, ['1', 'a, b']), (2, ['2', 'c\\nd']), (4, ['3', 'e'])]
    """
    taken: list[Line] = []
    skipped = defaultdict(set) if skipped is None else skipped
    delimiter = separator.translate(PASTED)

    def prepared() -> Iterator[str]:
        for number, line in lines:
            taken.append((number, line))
            if "#" in line and (remark := REMARK.search(line)):
                skipped["ignored a # remark at the end of"].add(number)
                line = line[: remark.start()]
            if separator == " ":
                line = " ".join(line.split()).rstrip(",;，")
            yield line.replace(separator, delimiter).rstrip(" ") + "\n"

    def is_whole_row(line: str, width: int) -> bool:
        cells = line.replace(separator, delimiter).split(delimiter)
        return len(cells) >= width and any(
            map(is_number, map(str.strip, cells))
        )

    reader = csv.reader(prepared(), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if strict and len(taken) > 1:
                within = "".join(c for c in cells if "\n" in c).split("\n")[1:]
                if any(is_whole_row(line, len(cells)) for line in within):
                    raise csv.Error  # a stray quote has swallowed rows
            yield Row(taken[0][0], cells, taken[0][1])
            taken.clear()
    except csv.Error:
        if strict:
            raise ValueError(
                f"line {taken[0][0]}: a quote is not closed in its row, or a "
                "cell is far too long"
            )
