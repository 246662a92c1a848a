"""`perceptron predict`."""

from collections import Counter
from typing import Any

from perceptron.dataset import TrainingSet
from perceptron.model import sign
from perceptron.tools._numbers import to_float, to_json
from perceptron.tools._scores import converted, scores
from perceptron.tools._text import aligned, plural, quote
from perceptron.tools.commands.console import note, percentage, say
from perceptron.tools.commands.options import Options
from perceptron.tools.models import modelfile
from perceptron.tools.models.matching import match
from perceptron.tools.reading.columns import Values, read_label
from perceptron.tools.reading.labels import Labels, choose, key, spellings
from perceptron.tools.reading.source import Source
from perceptron.tools.reading.table import Table

__all__: list[str] = []


def main(options: Options) -> int:
    saved = modelfile.load(options.model)
    source = options.source
    with source.table(note) as table:
        features, target = match(table, saved, source.features, source.label)
        values, points, cells = Values(table, features), [], []
        for row in table.rows():
            points.append(values.read(row))
            if target is not None:
                cells.append((row.line, row.cells[target]))
        values.finish()
        truth = true_signs(table, target, cells, saved.labels, source)
    data = TrainingSet(points, [+1] * len(points))
    if saved.arithmetic == "float":
        data = converted(data, to_float)
    predicted = list(map(sign, scores(saved.model, data)))
    names = list(map(saved.labels.name, predicted))
    pairs = Counter((y, p) for y, p in zip(truth, predicted) if y)
    right, count = pairs[+1, +1] + pairs[-1, -1], pairs.total()
    if options.json:
        result: dict[str, Any] = {"predictions": names}
        say(to_json(result | ({"accuracy": right / count} if count else {})))
        return 0
    say(*names)
    if count:
        name = saved.labels.name
        rows = [["", *(f"predicted {name(p)}" for p in (+1, -1))]] + [
            [f"actual {name(y)}", *(f"{pairs[y, p]:,}" for p in (+1, -1))]
            for y in (+1, -1)
        ]
        say("", f"accuracy {percentage(right, count)}", *aligned(rows))
    return 0


def true_signs(
    table: Table,
    target: int | None,
    cells: list[tuple[int, str]],
    labels: Labels,
    source: Source,
) -> list[int]:
    """Each row's class, with 0 for one that is left out; or none at all."""
    chosen = source.positive, source.negative
    unknown = {"", "?"} - {labels.positive, labels.negative}
    if target is None or all(text in unknown for _, text in cells):
        if chosen != (None, None):
            raise ValueError("--positive and --negative need a label column")
        return []
    allowed = *chosen, labels.positive, labels.negative
    found = spellings(
        read_label(table, line, target, text, allowed) for line, text in cells
    )
    if chosen != (None, None):
        labels = choose(found, *chosen, table.title(target))
    signs = [labels.sign(text) for _, text in cells]
    if labels.others == "error" and 0 in signs:
        line, text = cells[signs.index(0)]
        raise ValueError(
            f"line {line}, {table.title(target)}: the label {quote(text)} is "
            f"neither {quote(labels.positive)} nor {quote(labels.negative)}; "
            "if this file spells them otherwise, add --positive L"
        )
    if 0 in signs:
        note(
            f"the accuracy leaves out {plural(signs.count(0), 'row')} with "
            "other labels"
        )
    elif labels.others == "negative" and key(labels.positive) not in found:
        note(
            f"warning: no label is {quote(labels.positive)}, so all count as "
            "negative"
        )
    return signs
