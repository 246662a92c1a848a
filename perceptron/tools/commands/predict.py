"""`perceptron predict`."""

from collections import Counter
from typing import Any

from perceptron.model import sign
from perceptron.tools._numbers import to_json
from perceptron.tools._scores import converted, scaled_margins
from perceptron.tools._text import aligned
from perceptron.tools.commands.console import percentage, reading, say
from perceptron.tools.commands.options import Options
from perceptron.tools.models import modelfile
from perceptron.tools.models.matching import read_for_model

__all__: list[str] = []


def main(options: Options) -> int:
    saved, source = modelfile.load(options.model), options.source
    with reading(source, saved.layout) as table:
        data, truth = read_for_model(table, source, saved.layout, saved.labels)
    if saved.arithmetic == "float":
        data = converted(data, float)
    predicted = list(map(sign, scaled_margins(saved.model, data)))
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
