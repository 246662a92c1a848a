"""Notes on a file that reads cleanly, but perhaps not as it was meant."""

from collections.abc import Iterator
from typing import Any

from perceptron.tools._numbers import is_number
from perceptron.tools._text import quote
from perceptron.tools.reading.labels import Labels, key, spellings
from perceptron.tools.reading.table import Table

__all__: list[str] = []

NAYS = ("负", "負", "阴", "陰", "错", "錯")
INDEX_NAMES = {
    "",
    "#",
    "id",
    "index",
    "no",
    "no.",
    "unnamed: 0",
    "编号",
    "序号",
    "学号",
    "样本",
    "样本编号",
}


def warn_of_the_default(table: Table, labels: Labels) -> None:
    """The Chinese for "negative" sorts after the Chinese for "positive"."""
    if labels.positive.startswith(NAYS):
        table.note(
            f"{labels.positive} is the positive class, being later in text "
            f"order; you may want --positive {labels.negative}"
        )


def warn_of_the_first_row(table: Table, target: int, texts: list[str]) -> None:
    """Its label can show that a header was taken for data, or the reverse."""
    classes = spellings(texts[0 if table.names else 1 :])
    if table.names:
        name = table.names[target]
        if key(name) in classes and not is_number(name):
            table.note(
                f"the row above line {table.first_line} is read as the header, "
                f"though {quote(name)} is also a label"
            )
    elif (
        len(classes) > 1 and key(texts[0]) not in classes and not table.numbered
    ):
        table.note(
            f"line {table.first_line} is read as data, though no other row has "
            f"the label {quote(texts[0])}; if it is a header, add --header"
        )


def warn_of_row_numbers(
    table: Table, chosen: list[int], points: list[list[Any]]
) -> None:
    """In a file sorted by class, the row number alone separates the data."""

    def values(place: int) -> Iterator[Any]:
        return (point[place] for point in points)

    for place, j in enumerate(chosen if len(chosen) > 1 else []):
        start = points[0][place]
        counting = len(points) > 2 and start in (0, 1)
        counting = counting and all(
            v == start + i for i, v in enumerate(values(place))
        )
        suspect = j == table.columns[0] and len(points) >= 30
        if table.names:
            suspect = table.names[j].casefold() in INDEX_NAMES
        if counting or (
            suspect
            and all(v == int(v) for v in values(place))
            and len(set(values(place))) == len(points)
        ):
            table.note(
                f"warning: {table.title(j)} looks like a row number or an "
                "index, which can make data falsely separable; leave it out "
                "with --features COLS"
            )
