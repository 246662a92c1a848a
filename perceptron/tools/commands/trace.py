"""The book's Tables 2.1 and 2.2, for any run."""

from collections.abc import Callable
from typing import Any

from perceptron.dual import Gram
from perceptron.model import Perceptron
from perceptron.tools._driver import Driver, Update
from perceptron.tools._numbers import exact
from perceptron.tools._text import aligned, listing

__all__: list[str] = []

FEW = 12  # samples, for which a table has room for all of α and G


def vector(values: Any) -> str:
    return f"({', '.join(map(exact, values))})"


class Trace:
    """Watches a run. `restore` brings a model back to the file's units."""

    def __init__(
        self, driver: Driver, restore: Callable[[Perceptron], Perceptron]
    ) -> None:
        self.data, self.form, self.restore = (
            driver.plan.data,
            driver.form,
            restore,
        )
        self.start = restore(driver.plan.start)
        driver.watchers.append(self.watch)
        self.rows: list[tuple[list[int], Perceptron, list[Any]]] = []

    def watch(self, update: Update) -> None:
        alpha = list(update.alpha or [])
        if alpha and len(alpha) > FEW:
            alpha = [alpha[update.corrected[0]]]
        samples = [i + 1 for i in update.corrected]
        self.rows.append((samples, self.restore(update.after), alpha))

    def as_json(self) -> list[dict[str, Any]]:
        batch = self.form == "batch"
        who = "corrected" if batch else "sample"
        return [
            {"k": k, who: samples if batch else samples[0], "w": f.w, "b": f.b}
            for k, (samples, f, _) in enumerate(self.rows, 1)
        ]

    def lines(self) -> list[str]:
        n, dual = len(self.data), self.form == "dual"
        alphas = (
            [f"alpha{i + 1}" for i in range(n)] if n <= FEW else ["its alpha"]
        )
        who = "corrected" if self.form == "batch" else "sample"
        table = [["k", who, *(alphas if dual else ["w"]), "b"]]
        first: Any = [], self.start, [0] * len(alphas)
        for k, (samples, model, alpha) in enumerate([first, *self.rows]):
            middle = map(exact, alpha) if dual else [vector(model.w)]
            table.append([str(k), listing(samples), *middle, exact(model.b)])
        return (self.gram() if dual else []) + aligned(table)

    def gram(self) -> list[str]:
        gram, n = Gram(self.data, keep=False), len(self.data)
        corner = range(min(n, FEW))
        part = f", its first {FEW} rows and columns of {n:,}" if n > FEW else ""
        rows = [
            ["", *(exact(gram.entry(i, j)) for j in corner)] for i in corner
        ]
        return [f"Gram matrix{part}:", *aligned(rows), ""]
