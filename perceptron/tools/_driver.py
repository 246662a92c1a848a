"""Runs any form to its end, and shows each update to those who watch it."""

import copy
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from operator import add
from typing import Any, NamedTuple

from perceptron import batch, dual, primal
from perceptron.beyond import averaged, packed, pocket
from perceptron.model import Perceptron
from perceptron.tools._scores import converted_model
from perceptron.tools._text import plural
from perceptron.training import Plan
from perceptron.vector import Vector


class Update(NamedTuple):
    """One step of any form. Only the dual form has an `alpha`."""

    k: int
    epoch: int
    corrected: tuple[int, ...]
    before: Perceptron
    after: Perceptron
    alpha: Vector | None = None


Watcher = Callable[[Update], object]
EpochWatcher = Callable[[int, int, Callable[[], Perceptron]], object]


def twin(plan: Plan) -> Plan:
    """A plan that will draw the same orders."""
    other = copy.copy(plan)
    other.dice = copy.copy(plan.dice)
    return other


class Driver:
    """One run. With no `form` it makes the primal updates, by `packed` if
    it can; `keep` is "last", "pocket" or "average".

    `watchers` are given each update. `epoch_watchers` are given each
    epoch's number, k, and a function for the model at its end. A `log` is
    given each sample that `packed` corrects. After `run`,
    the results are `last`, `kept` and, in the dual form, `alpha`.
    """

    def __init__(
        self,
        plan: Plan,
        form: str | None = None,
        keep: str = "last",
        mean: bool = False,
    ) -> None:
        if form not in (None, "primal", "dual", "batch"):
            raise ValueError(f"form {form!r} is not primal, dual or batch")
        if form == "dual" and any(plan.start.augmented):
            raise ValueError("the dual form starts from zero")
        if (plan.order != "cyclic") if form == "batch" else mean:
            raise ValueError("only the batch form has a mean, and no order")
        self.plan, self.form, self.keep = plan.limited(), form, keep
        self.mean, self.stopped = mean, False
        self.last = self.kept = plan.start
        self.unused = twin(plan)
        self.trainer: packed.Trainer | None = None
        self.log: array[int] | None = None
        self.alpha: Vector | None = None
        self.watchers: list[Watcher] = []
        self.epoch_watchers: list[EpochWatcher] = []

    def run(self, should_stop: Callable[[], bool] = bool) -> None:
        """`should_stop` is asked between updates."""
        plan = self.plan
        if self.form or self.watchers or plan.kind is float:
            self.run_steps(should_stop)
        else:
            self.run_packed(should_stop)

    def run_packed(self, should_stop: Callable[[], bool]) -> None:
        self.trainer = trainer = packed.Trainer(self.plan, self.keep)
        for epoch in trainer.epochs(should_stop):
            if self.log is not None:
                self.log.extend(trainer.corrected)
            for watcher in self.epoch_watchers:
                watcher(epoch, self.plan.k, trainer.last)
            if should_stop():
                self.stopped = True
                break
        self.last = self.kept = trainer.last()
        if self.keep == "pocket":
            self.kept = trainer.model(trainer.pocket)
        if self.keep == "average":
            self.keep_mean(trainer.total())

    def keep_mean(self, total: Perceptron) -> None:
        kind = float if self.plan.kind is float else Fraction
        if visits := self.plan.visits:
            self.kept = averaged.mean(
                converted_model(total, kind), visits, kind
            )

    def run_steps(self, should_stop: Callable[[], bool]) -> None:
        plan, step, epoch = self.plan, None, 1
        gram, watchers = dual.Gram(plan.data), list(self.watchers)
        if self.keep == "pocket":
            best = pocket.Pocket(plan.data, plan.start)
            watchers.append(lambda update: best.offer(update.after))
        if self.keep == "average":
            running = averaged.RunningSum(plan.start)
            watchers.append(lambda u: running.change(u.after, plan.visits))
        previous = None
        for step in self.steps(plan, gram):
            epoch = self.end_epochs(epoch, step.epoch, previous)
            if watchers:
                update = self.as_update(step, self.last)
                self.last = update.after
                for watcher in watchers:
                    watcher(update)
            previous = step
            if should_stop():
                self.stopped = True
                break
        if self.form == "dual":
            run = dual.result(plan, gram, step)
            self.last, self.alpha = run.model, run.alpha
        elif step:
            self.last = step.model
        self.end_epochs(epoch, plan.epoch + 1, step)
        self.kept = best.model if self.keep == "pocket" else self.last
        if self.keep == "average":
            self.keep_mean(running.total(plan.visits))

    def steps(self, plan: Plan, gram: dual.Gram) -> Iterator[Any]:
        if self.form == "dual":
            return dual.algorithm(plan, gram)
        if self.form == "batch":
            return batch.algorithm(plan, self.mean)
        return primal.algorithm(plan)

    def model(self, step: Any) -> Perceptron:
        """The model after a step of any form, or before the first."""
        if step and self.form == "dual":
            return dual.recover(self.plan.data, step.alpha, step.b)
        return step.model if step else self.plan.start

    def as_update(self, step: Any, before: Perceptron) -> Update:
        corrected = step.indices if self.form == "batch" else (step.index,)
        after, alpha = self.model(step), getattr(step, "alpha", None)
        return Update(step.k, step.epoch, corrected, before, after, alpha)

    def end_epochs(self, first: int, current: int, last: Any) -> int:
        """Report the epochs from `first` that ended before the current one."""
        for epoch in range(first, current):
            for watcher in self.epoch_watchers:
                watcher(epoch, last.k if last else 0, lambda: self.model(last))
        return current

    def revisit(
        self, wanted: set[int], ends: Sequence[int]
    ) -> Iterator[Update]:
        """Some updates of the finished run, in order; 0 is the start. They
        come from the log and the k that `ends` each epoch, or by a new run."""
        plan, previous = twin(self.unused), None
        yield Update(0, 0, (), plan.start, plan.start)
        if not (self.trainer and self.log):
            for step in islice(
                self.steps(plan, dual.Gram(plan.data)), max(wanted)
            ):
                if step.k in wanted:
                    yield self.as_update(step, self.model(previous))
                previous = step
            return
        trainer, w_hat, done = self.trainer, self.trainer.start, 0
        for k in sorted(wanted - {0}):
            models = []
            for end in k - 1, k:
                for i, count in Counter(self.log[done:end]).items():
                    z = trainer.data.signed(i, count * trainer.unit, plan.bias)
                    w_hat = list(map(add, w_hat, z))
                models.append(trainer.model(w_hat))
                done = end
            yield Update(
                k,
                bisect_left(ends, k),
                (self.log[k - 1],),
                models[0],
                models[1],
            )

    def reason(self) -> tuple[str, str]:
        """What ended a run that did not converge, and the flag to raise."""
        plan = self.plan
        if self.stopped:
            return "interrupted", ""
        if plan.k == plan.max_updates:
            return "stopped at the limit", "--max-updates"
        if isinstance(plan.order, list) and plan.epoch:
            return "the --order list ran out", ""
        if plan.epoch == plan.max_epochs:
            return "stopped at the limit", "--max-epochs"
        return "stopped by a rounding error", ""

    def ending(self, mistakes: int) -> str:
        """For the report and for every picture: how the run ended."""
        k, epochs = (
            plural(self.plan.k, "update"),
            plural(self.plan.epoch, "epoch"),
        )
        if mistakes:
            return f"NOT CONVERGED: {self.reason()[0]}, after {k} in {epochs}."
        return f"Converged after {k} in {epochs}."
