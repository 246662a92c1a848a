"""Choosing a table's columns, and reading their cells."""

import re
from collections.abc import Iterable
from typing import Any

from perceptron.tools._numbers import PASTED, is_number, parse
from perceptron.tools._text import listing, quote
from perceptron.tools.reading.labels import key
from perceptron.tools.reading.rows import Row
from perceptron.tools.reading.table import MISSING, Table

__all__: list[str] = []

GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
ERROR_VALUE = re.compile(r"#[A-Z/0]+[!?]")


def named(table: Table, name: str) -> list[int]:
    """The columns with this name; failing that, with it in another case."""
    names = list(enumerate(table.names or []))
    name = " ".join(name.split())
    return [j for j, other in names if other == name] or [
        j for j, other in names if other.casefold() == name.casefold()
    ]


def column(table: Table, text: str) -> int:
    """The column with this number, counted from 1, or this name."""
    text, matches = text.strip(), named(table, text)
    if re.fullmatch(r"[0-9]{1,9}", text) and 1 <= int(text) <= table.width:
        if matches and int(text) - 1 not in matches:
            table.note(f"{text} is taken as a column's number, not its name")
        return int(text) - 1
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise ValueError(
            f"{quote(text)} is the name of columns "
            f"{listing(j + 1 for j in matches)}; give the number"
        )
    names = f": {listing(map(quote, table.names), 12)}" if table.names else ""
    raise ValueError(
        f"there is no column {quote(text)}; they are numbered 1 to "
        f"{table.width}{names or ', and there is no header'}"
    )


def columns(table: Table, text: str) -> list[int]:
    """A list of columns and ranges, such as `1,3-5,height`."""
    chosen: list[int] = []
    for part in [text] if named(table, text) else re.split("[,，]", text):
        span = re.fullmatch(r"\s*([0-9]+)\s*[-–]\s*([0-9]+)\s*", part)
        if span and not named(table, part):
            low, high = column(table, span[1]), column(table, span[2])
            if low > high:
                raise ValueError(f"the range {quote(part)} runs backwards")
            chosen += range(low, high + 1)
        else:
            chosen.append(column(table, part))
    if len(set(chosen)) < len(chosen):
        raise ValueError(f"--features {text} names a column twice")
    return chosen


def read_label(
    table: Table, line: int, j: int, cell: str, allowed: Iterable[Any]
) -> str:
    """A label that is really there. "NA" counts only if it was asked for."""
    try:
        if cell.casefold() in MISSING or ERROR_VALUE.fullmatch(cell):
            if key(cell) not in [key(name) for name in allowed if name]:
                what = f" ({quote(cell)})" if cell else ""
                raise ValueError(f"the label is missing{what}")
        elif len(cell) > 4:
            key(cell)  # which refuses a number past the limits
    except ValueError as error:
        raise ValueError(f"line {line}, {table.title(j)}: {error}")
    return cell


class Values:
    """Reads the chosen columns as numbers, and minds the decimal mark.

    "1,234" may be a little over one, or over a thousand. It is read as a
    decimal only if another cell, such as "0,5", shows that commas are that.
    """

    def __init__(self, table: Table, features: list[int]) -> None:
        self.table, self.features = table, features
        self.decimal_comma = False
        self.doubts: dict[str, str] = {}

    def read(self, row: Row) -> list[Any]:
        values = []
        for j in self.features:
            cell = row.cells[j]
            try:
                if "," in cell or cell[-4:-3] == "." or not cell.isascii():
                    cell = self.with_point(row, j)
                values.append(parse(cell))
            except ValueError as error:
                raise self.refusal(row, j, error)
        return values

    def with_point(self, row: Row, j: int) -> str:
        cell = row.cells[j]
        if not cell.isascii():
            cell = cell.translate(PASTED)
        grouped = GROUPED.fullmatch(cell)
        if grouped and grouped[1] not in self.doubts:
            where = f"line {row.line}, {self.table.title(j)}: {quote(cell)}"
            self.doubts[grouped[1]] = where
        if "," not in cell or not is_number(cell):
            return cell
        name = self.table.name(j) or ""
        if self.table.separator in " \t" and re.fullmatch(r"\w+,\w+", name):
            raise ValueError(
                f"{quote(cell)} could be one number or two; use one separator "
                "throughout"
            )
        self.decimal_comma |= not grouped
        return cell.replace(",", ".")

    def refusal(self, row: Row, j: int, error: ValueError) -> ValueError:
        table, cell = self.table, row.cells[j]
        problem = str(error) if cell else "the value is missing"
        if j not in table.numeric:
            problem += (
                "; a feature's cells must be plain numbers, and --label COL "
                "and --features COLS choose the columns"
            )
        else:
            problem += table.advice(row)
        return ValueError(f"line {row.line}, {table.title(j)}: {problem}")

    def finish(self) -> None:
        """Call this after the last row."""
        doubt = self.doubts.get("." if self.decimal_comma else ",")
        if doubt:
            raise ValueError(
                f"{doubt} could be a decimal or have a thousands mark; write "
                "all decimals with a point, and thousands with no mark"
            )
        if self.decimal_comma:
            self.table.note("commas within numbers are read as decimal marks")
