"""Rows into a table: which are titles, which the header, and which data.

When in doubt a row counts as data. Then it is either read or refused, and
so is never lost.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from perceptron.tools._numbers import PASTED, is_number
from perceptron.tools._text import listing, plural, quote
from perceptron.tools.reading.rows import (
    GLIMPSE,
    SEPARATORS,
    Row,
    choose_separator,
    split,
    usual_width,
)

__all__: list[str] = []

MOST_LINES, MOST_COLUMNS, MOST_VALUES = 4_000_000, 100_000, 20_000_000
MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>"}
DAMAGED = re.compile(r"[-+.]*(\d|inf$|$)|#[a-z/0]+[!?]")
Note = Callable[[str], object]


class Table:
    """A header, if there is one, and rows of equal width.

    `columns` lists those that hold anything, counting from 0.

    >>> from perceptron.tools.reading.table import Table
    >>> table = Table("My data\\nsize;class\\n1,5;big;\\n", False, print)
    skipped above the table: line 1 ('My data')
    >>> table.names, list(table.rows())
    (['size', 'class'], [Row(line=3, cells=['1,5', 'big', ''])])
    """

    def __init__(self, text: str, header: bool, note: Note) -> None:
        if max(text.count("\n"), text.count("\r")) > MOST_LINES:
            raise ValueError(f"over the limit of {MOST_LINES:,} lines")
        self.note = note
        self.lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        longest = max(self.lines, key=len)
        if (
            len(re.split(r"[\s,;，]+", longest, maxsplit=MOST_COLUMNS))
            > MOST_COLUMNS
        ):
            raise ValueError(f"over the limit of {MOST_COLUMNS:,} columns")
        self.separator = choose_separator(self.lines)
        self.top = list(islice(split(self.lines, self.separator), GLIMPSE))
        if not self.top:
            raise ValueError("there is no data, only blank lines or comments")
        self.width = usual_width(self.top)
        if self.width * (len(self.lines) - self.lines.count("")) > MOST_VALUES:
            raise ValueError(f"over the limit of {MOST_VALUES:,} values")
        self.survey()
        self.allow_for_row_names()
        heading, self.skip = self.find_start(header)
        self.names = None
        if heading:
            cells = heading.cells[: self.width]
            self.names = [" ".join(cell.split()) for cell in cells]
        body = self.top[self.skip :]
        if all(map(self.is_remark, body)):
            raise ValueError("there is no row of data under the header")
        self.first_line = body[0].line
        filled = [r for r in body + [heading] if r and r.fits(self.width)]
        self.columns = [
            j for j in range(self.width) if any(r.cells[j] for r in filled)
        ] or list(range(self.width))
        skipped = [row for row in self.top[: self.skip] if row is not heading]
        if skipped:
            note(f"skipped above the table: {self.cite(skipped)}")
        self.numbered = not heading and counts_columns(body[0])
        if self.numbered:
            note(
                f"line {self.first_line} is read as data; if it numbers the "
                "columns, add --header"
            )

    def rows(self) -> Iterator[Row]:
        """Every row of data, one at a time, so that none need be stored."""
        comments: list[int] = []
        remarks: list[Row] = []
        empty: list[int] = []
        line = self.first_line
        blank = set(range(self.width)) - set(self.columns)
        rows = split(self.lines, self.separator, comments.append)
        for row in islice(rows, self.skip, None):
            empty += filter(self.is_empty, range(line + 1, row.line))
            line = row.line
            if self.is_remark(row):
                remarks.append(row)
                continue
            if not row.fits(self.width):
                raise ValueError(
                    f"line {row.line} has {plural(row.length, 'column')}, "
                    f"where other lines have {self.width}: "
                    f"{self.text(row)}{self.advice(row)}"
                )
            for j in blank:
                if row.cells[j]:
                    raise ValueError(
                        f"line {row.line}, column {j + 1}: a value in a "
                        "column that is empty above"
                    )
            yield row
        if remarks:
            self.note(f"skipped as prose, not data: {self.cite(remarks)}")
        if empty:
            self.note(f"skipped as empty rows: line {listing(empty)}")
        if comments:
            self.note(f"skipped as comments: line {listing(comments)}")

    def is_empty(self, line: int) -> bool:
        """Is it a row whose cells are all empty, and not just a blank line?"""
        text = self.lines[line - 1]
        has_cells = self.width == 1 or bool(text.strip(" "))
        return has_cells and not text.strip(SEPARATORS + '"')

    def cite(self, rows: list[Row]) -> str:
        return listing(f"line {row.line} ({self.text(row)})" for row in rows)

    def text(self, row: Row) -> str:
        return quote(self.lines[row.line - 1].strip())

    def is_remark(self, row: Row) -> bool:
        """A line of prose among the rows, such as "Source: the census"."""
        if row.fits(self.width):
            alone = row.length == 1 < self.width and 0 in self.numeric
        else:
            alone = row.length == 1 or self.separator == " "
        if not alone:
            return False
        tokens = " ".join(row.cells).split()
        prose = len(tokens) > 1 + 2 * sum(not is_word(t) for t in tokens)
        return prose and not self.is_data(row)

    def advice(self, row: Row) -> str:
        """What else a bad row might be."""
        if row.line != self.first_line or self.names:
            return ""
        header = (
            "; if it is a header, add --header" if row.fits(self.width) else ""
        )
        return f"{header}; if it is a title, put # before it"

    def survey(self) -> None:
        """Which columns hold numbers, and what words the others hold."""
        fitting = [row for row in self.top if row.fits(self.width)]
        self.data = [r for r in fitting if any(map(is_number, r.cells))]
        if not self.data:
            raise ValueError(
                "there is no row of data: no line has numbers (a line that "
                "starts with # is a comment)"
            )
        self.numeric = {
            j
            for j in range(self.width)
            if 2 * sum(is_number(r.cells[j]) for r in self.data)
            >= len(self.data)
        }
        self.words = {
            (j, cell.casefold())
            for row in self.data
            for j, cell in enumerate(row.cells)
            if j not in self.numeric and is_word(cell)
        }

    def allow_for_row_names(self) -> None:
        """R and pandas write no name over a first column of row numbers."""
        above = self.top[: self.top.index(self.data[0])]
        firsts = [row.cells[0] for row in self.data]
        if above and len(firsts) > 2 and is_counting(firsts):
            cells = above[-1].cells
            if len(cells) == self.width - 1 > 1 and all(map(is_word, cells)):
                cells.insert(0, "")

    def find_start(self, forced: bool) -> tuple[Row | None, int]:
        """The header, and the number of rows before the first of data."""
        above = []
        for row in self.top:
            if row.fits(self.width) and all(
                is_number(row.cells[j]) for j in self.numeric
            ):
                break
            above.append(row)
        if forced:
            wide = (i for i, r in enumerate(self.top) if self.could_head(r))
            at = next(wide, 0)
            if not self.top[at].fits(self.width):
                raise self.odd_header(self.top[at])
            return self.top[at], at + 1
        headings = [
            i
            for i, row in enumerate(above)
            if self.could_head(row) and not self.is_data(row)
        ]
        if headings:
            at = headings[-1]
            twice = self.separator != " " and at - 1 in headings
            if twice and all(above[at - 1].cells[j] for j in self.numeric):
                raise ValueError(
                    f"line {above[at].line} has no numbers, and line "
                    f"{above[at - 1].line} is a header already; if one of "
                    "them is not needed, put # before it"
                )
            return above[at], at + 1
        for at, row in enumerate(above):
            if self.is_data(row) and not self.is_counts(row, len(above)):
                return None, at
        if above and self.separator != " ":
            last = above[-1]
            words = [cell for cell in last.cells if is_word(cell)]
            if len(words) == last.length > 1 and not self.is_prose(last):
                raise self.odd_header(last)
        return None, len(above)

    def odd_header(self, row: Row) -> ValueError:
        return ValueError(
            f"line {row.line} names {plural(row.length, 'column')}, but the "
            f"rows have {self.width}; correct it, or put # before it"
        )

    def could_head(self, row: Row) -> bool:
        """As wide as the table, and more than one cell in a corner?"""
        filled = sum(map(bool, row.cells))
        wide = row.fits(self.width) and filled >= min(2, self.width)
        return wide and not self.is_prose(row)

    def is_prose(self, row: Row) -> bool:
        """Commas with spaces, then a number, over a table that has none?"""
        spaced = [", " in self.lines[r.line - 1] for r in (row, self.top[-1])]
        sentence = not row.fits(self.width) or any(
            other.line > row.line and not any(map(is_number, other.cells))
            for other in self.top
            if other.fits(self.width)
        )
        return spaced == [True, False] and sentence

    def is_data(self, row: Row) -> bool:
        """Could this be a row of data with a hole or a typo?"""
        cells = [cell.casefold() for cell in row.cells[: row.length]]
        familiar = not self.words.isdisjoint(enumerate(cells))
        if row.fits(self.width):
            words = sum(is_word(row.cells[j]) for j in self.numeric)
            several = sum(map(bool, row.cells)) >= min(2, self.width)
            return (
                any(map(is_number, row.cells))
                or (familiar and words <= 1)
                or (several and words == 0)
            )
        familiar = familiar or (self.width - 1, cells[-1]) in self.words
        tokens = re.findall(r"[^\s,;，]+", " ".join(cells))
        numbers = sum(map(is_number, tokens))
        lead = bool(tokens) and not is_word(tokens[0]) and numbers > 0
        return familiar or 2 * numbers + lead > len(tokens)

    def is_counts(self, row: Row, above: int) -> bool:
        """Does it say how many rows, columns or classes there are?"""
        cells = row.cells[: row.length]
        rows = sum(1 for _ in split(self.lines, self.separator)) - above
        if cells[:2] == [str(rows), str(self.width - 1)] and cells[2:]:
            return all(map(is_word, cells[2:])) and len(cells) > 3
        cells = " ".join(cells).split()
        if not all(re.fullmatch(r"[0-9]{1,9}", cell) for cell in cells):
            return False
        counts = list(map(int, cells))
        if row.fits(self.width):
            return counts == [rows]
        others = [count for count in counts if count != rows]
        stated = any(
            str(rows) in r.cells[0].split() + r.cells for r in self.top[:above]
        )
        small = all(0 < count <= self.width for count in others)
        return stated and small and len(counts) < self.width

    def title(self, j: int) -> str:
        """A column, as messages name it."""
        named = (
            f" ({quote(self.names[j])})" if self.name(j) and self.names else ""
        )
        return f"column {j + 1}{named}"

    def name(self, j: int) -> str | None:
        return self.names[j] or None if self.names else None


def is_word(cell: str) -> bool:
    """Is it text that no number could have decayed into?"""
    cell = cell.translate(PASTED).casefold()
    return cell not in MISSING and not DAMAGED.match(cell)


def counts_columns(row: Row) -> bool:
    """Does it run 0, 1, 2, … or 1, 2, 3, …, but for a last name?"""
    cells = [cell for cell in row.cells if cell]
    if not is_number(cells[-1]):
        cells.pop()
    return len(cells) > 2 and is_counting(cells)


def is_counting(cells: list[str]) -> bool:
    return any(
        cells == [str(start + j) for j in range(len(cells))] for start in (0, 1)
    )
