"""A table as a training set."""

from dataclasses import dataclass

from perceptron.dataset import TrainingSet
from perceptron.tools._numbers import is_number
from perceptron.tools._text import listing, plural
from perceptron.tools.reading import doubts
from perceptron.tools.reading.columns import Values, column, columns, read_label
from perceptron.tools.reading.labels import Labels, choose, spellings
from perceptron.tools.reading.table import Table

__all__: list[str] = []


@dataclass(frozen=True)
class Column:
    """Its header, if any, and its place among the file's columns, from 1."""

    name: str | None
    place: int


@dataclass(frozen=True)
class Layout:
    """Where the training file kept what, so that `predict` can do likewise."""

    features: list[Column]
    label: Column
    width: int

    @property
    def names(self) -> list[str]:
        """The headers, or else x1, x2, …; [2024] is a name, not a factor."""
        if not any(c.name for c in self.features):
            return [f"x{j + 1}" for j in range(len(self.features))]
        names = [c.name or f"column{c.place}" for c in self.features]
        return [f"[{name}]" if is_number(name) else name for name in names]


@dataclass(frozen=True)
class Samples:
    """A training set, with its names, its labels and each sample's line."""

    data: TrainingSet
    layout: Layout
    labels: Labels
    lines: list[int]
    remark: str  # on labels beyond the two

    def describe(self) -> str:
        """The first line of a report."""
        data, labels = self.data, self.labels
        return (
            f"{plural(len(data), 'sample')}, "
            f"{plural(data.dimension, 'feature')}; "
            f"positive: {labels.positive} ({data.y.count(+1):,}), "
            f"negative: {labels.negative} ({data.y.count(-1):,}){self.remark}"
        )


def read_samples(
    table: Table,
    label: str | None = None,
    features: str | None = None,
    positive: str | None = None,
    negative: str | None = None,
) -> Samples:
    """The label is the last column, and the rest are features, unless named."""
    if len(table.columns) < 2:
        raise ValueError(
            f"line {table.first_line} has one column, but a feature and a "
            "label are needed, separated by a comma, semicolon, tab or spaces"
        )
    target = table.columns[-1] if label is None else column(table, label)
    chosen = [j for j in table.columns if j != target]
    if features is not None:
        chosen = columns(table, features)
    if target in chosen:
        raise ValueError(
            f"{table.title(target)} is both a feature and the label; "
            "change --features, or name the label with --label COL"
        )
    values, points, texts, lines = Values(table, chosen), [], [], []
    for row in table.rows():
        points.append(values.read(row))
        cell, allowed = row.cells[target], (positive, negative)
        texts.append(read_label(table, row.line, target, cell, allowed))
        lines.append(row.line)
    values.finish()
    doubts.warn_of_row_numbers(table, chosen, points)
    found = spellings(texts)
    doubts.warn_of_the_first_row(table, target, texts)
    where = f"the label column, {table.title(target)},"
    labels = choose(found, positive, negative, where)
    if positive is None and negative is None:
        doubts.warn_of_the_default(table, labels)
    signs = {text: labels.sign(text) for text in set(texts)}
    kept = [i for i, text in enumerate(texts) if signs[text]]
    remark = ""
    if len(kept) < len(texts):
        remark = f"; {plural(len(texts) - len(kept), 'other row')} left out"
    elif len(found) > 2:
        rest = (text for text in found.values() if labels.sign(text) < 0)
        remark = f", that is, {listing(rest)}"

    def place(j: int) -> Column:
        return Column(table.name(j), places[j])

    places = {j: i for i, j in enumerate(table.columns, 1)}
    return Samples(
        TrainingSet((points[i] for i in kept), (signs[texts[i]] for i in kept)),
        Layout(list(map(place, chosen)), place(target), len(table.columns)),
        labels,
        [lines[i] for i in kept],
        remark,
    )
