"""A run, recorded and written as the replay's page."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from string import Template
from typing import Any

from perceptron.dataset import TrainingSet
from perceptron.loss import gradient_over
from perceptron.tools._driver import Driver, Update
from perceptron.tools._numbers import exactly
from perceptron.tools._scores import mistake_set, scores
from perceptron.tools._text import listing, plural
from perceptron.tools.drawing import frames, notation
from perceptron.tools.drawing.sampling import Sampler, most_models
from perceptron.tools.drawing.svg import escape, tag

__all__: list[str] = []


class Recording:
    """Watches a run, and keeps as many of its updates as a page can hold."""

    def __init__(self, driver: Driver) -> None:
        self.plan = plan = driver.plan
        self.data, self.batch = plan.data, driver.form == "batch"
        self.eta = plan.eta
        if driver.mean:
            self.eta = Fraction(plan.eta) / len(plan.data)
        self.first = self.last = Update(0, 0, (), plan.start, plan.start)
        driver.watchers.append(self.watch)
        self.opening: list[Update] = []  # in full, for a cycle to be seen
        self.room = most_models(plan.data) // 8
        self.sampler: Sampler[Update] = Sampler(7 * self.room)

    def watch(self, update: Update) -> None:
        self.last = update
        if update.k <= self.room:
            self.opening.append(update)
        else:
            self.sampler.add(lambda: update)

    def page(
        self, names: Sequence[str], labels: tuple[str, str], caption: str = ""
    ) -> str:
        data, k = self.data, self.last.k
        later = self.sampler.items(self.last) if k > self.room else []
        updates = [self.first, *self.opening, *later]
        losses, left = [], []
        for update in updates:
            found = scores(update.after, data)
            mistakes = mistake_set(found, data)
            losses.append(sum(abs(Fraction(found[i])) for i in mistakes))
            left.append(len(mistakes))
        status = "Not converged" if left[-1] else "Converged"
        summary = (
            f"{status} after {plural(k, 'update')}: "
            f"{plural(left[-1], 'mistake')} among "
            f"{plural(len(data), 'sample')}."
        )
        if len(updates) <= k:
            summary += f" Sampled: {len(updates) - 1} of the updates are shown."
        descriptions = [
            tag("div", self.describe(update, count), data_frame=frame)
            for frame, (update, count) in enumerate(zip(updates, left))
        ]
        rows = [
            tag("tr", self.row(update, loss), data_row=frame)
            for frame, (update, loss) in enumerate(zip(updates, losses))
        ]
        template = Path(__file__).with_name("replay.html").read_text("utf-8")
        return Template(template).substitute(
            summary=escape(f"{summary} {caption}"),
            last=len(updates) - 1,
            scene=frames.scene(data, updates, names, labels),
            stories="\n".join(descriptions),
            rows="\n".join(rows),
            loss=frames.loss(updates, losses),
            bounds=frames.bounds(self.plan, updates, self.batch, not left[-1]),
        )

    def row(self, update: Update, loss: Any) -> str:
        model = update.after
        cells = (
            f"{update.k:,}",
            listing((i + 1 for i in update.corrected), 3),
            notation.point(model.w),
            *map(notation.typeset, (model.b, loss)),
        )
        return "".join(f"<td>{escape(cell)}</td>" for cell in cells)

    def describe(self, update: Update, left: int) -> str:
        """The update in words, and its formulas with their numbers in."""
        text, point = notation.typeset, notation.point
        old, new, eta = update.before, update.after, text(self.eta)
        if not update.k:
            head = "The start"
            lines = [f"w = {point(new.w)}", f"b = {text(new.b)}"]
        elif self.batch:
            with exactly():
                dw, db = gradient_over(list(update.corrected), self.data)
                sums = point(-dw)
            head = (
                f"Update {update.k:,}: "
                f"{plural(len(update.corrected), 'mistake')} at once"
            )
            lines = [
                f"w ← w + ηΣyx = {point(old.w)} + {eta}·{sums} = "
                f"{point(new.w)}",
                f"b ← b + ηΣy = {text(old.b)} + {eta}·({text(-db)}) = "
                f"{text(new.b)}",
            ]
        else:
            (i,) = update.corrected
            x, y = self.data.x[i], self.data.y[i]
            label = "(+1)" if y > 0 else "(−1)"
            (score,) = scores(old, TrainingSet([x], [y]))
            bias = f"+ {text(old.b)}".replace("+ −", "− ")
            head = (
                f"Update {update.k:,}, in epoch {update.epoch:,}: sample "
                f"{i + 1} is a mistake"
            )
            lines = [
                f"y(w·x + b) = {label}·({point(old.w)}·{point(x)} {bias}) = "
                f"{text(y * score)} ≤ 0",
                f"w ← w + ηyx = {point(old.w)} + {eta}·{label}·{point(x)} = "
                f"{point(new.w)}",
                f"b ← b + ηy = {text(old.b)} + {eta}·{label} = {text(new.b)}",
            ]
            if update.alpha:
                lines.insert(
                    1, f"α ← α + η = {text(update.alpha[i])}, for this sample"
                )
        if update.k and not self.plan.bias:
            lines[-1] = "b stays 0"
        lines.append(f"Mistakes now: {left:,}")
        paragraphs = (tag("p", escape(line)) for line in lines)
        return tag("h2", escape(head)) + "".join(paragraphs)
