"""Which columns of a new file are a saved model's features and label?"""

from perceptron.tools._text import listing, plural, quote
from perceptron.tools.models.modelfile import Saved
from perceptron.tools.reading.columns import column, columns, named
from perceptron.tools.reading.labels import key
from perceptron.tools.reading.table import Table

__all__: list[str] = []

REMEDY = "name the model's features, in its order, with --features COLS"


def match(
    table: Table, saved: Saved, features: str | None, label: str | None
) -> tuple[list[int], int | None]:
    """By flag; else by name, if both sides have names; else by place."""
    layout = saved.layout
    target = None if label is None else column(table, label)
    by_name = table.names and any(c.name for c in layout.features)
    if target is None and table.names and layout.label.name:
        target = next(iter(named(table, layout.label.name)), None)
    if features is not None:
        chosen = columns(table, features)
        if len(chosen) != len(layout.features):
            raise ValueError(
                f"--features gives {plural(len(chosen), 'column')}, but the "
                f"model has {plural(len(layout.features), 'feature')}"
            )
        if (
            target is None
            and not by_name
            and len(table.columns) == layout.width
        ):
            usual = table.columns[layout.label.place - 1]
            target = None if usual in chosen else usual
    elif by_name:
        chosen = match_names(table, saved)
    else:
        chosen, target = match_places(table, saved, target)
        if not table.names and table.first_line > 1 and layout.features[0].name:
            table.note(
                "there is no header, so the columns are taken in the order of "
                "training: " + listing(layout.names)
            )
    if target in chosen:
        raise ValueError(
            f"{table.title(target)} cannot be both a feature and the label"
        )
    if target is None and len(table.columns) >= max(
        layout.width, len(chosen) + 1
    ):
        table.note(
            "no label column was found; for the accuracy, add --label COL"
        )
    return chosen, target


def match_names(table: Table, saved: Saved) -> list[int]:
    """A name that is blank or repeated must be in its old place."""
    chosen = []
    names = [feature.name for feature in saved.layout.features]
    for feature in saved.layout.features:
        found = named(table, feature.name or "")
        if len(found) > 1 or names.count(feature.name) > 1:
            place = table.columns[feature.place - 1 : feature.place]
            found = [j for j in found if j in place]
        if not found:
            raise ValueError(
                f"no one column is named {quote(feature.name or '')}; the "
                f"header has {listing(map(quote, table.names or []))}. To "
                f"match otherwise, {REMEDY}"
            )
        chosen += found
    return chosen


def match_places(
    table: Table, saved: Saved, target: int | None
) -> tuple[list[int], int | None]:
    """The training file's columns, with or without its label; or the
    features alone."""
    layout, n = saved.layout, len(saved.layout.features)
    rest = [j for j in table.columns if j != target]
    if target is None and len(rest) == layout.width:
        target = rest.pop(layout.label.place - 1)
    elif target is None and len(rest) == layout.width - 1 > n:
        known = key(saved.labels.positive), key(saved.labels.negative)
        cells = [r.cells[rest[-1]] for r in table.data]
        if len(rest) == n + 1 and all(key(cell) in known for cell in cells):
            raise ValueError(
                f"{table.title(rest[-1])} could be a feature or the label; "
                f"{REMEDY}"
            )
    if len(rest) == layout.width - 1:
        places = [
            c.place - (c.place > layout.label.place) for c in layout.features
        ]
        return [rest[place - 1] for place in places], target
    if len(rest) == n:
        return rest, target
    raise ValueError(
        f"it has {plural(len(table.columns), 'column')}, but the model was "
        f"trained on {plural(n, 'feature')} among {layout.width} columns; "
        f"{REMEDY}"
    )
