"""Runs any form to its end, and shows each update to those who watch it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from perceptron import batch, dual, primal
from perceptron.beyond import averaged, packed, pocket
from perceptron.model import Perceptron
from perceptron.tools._scores import converted_model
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
EpochWatcher = Callable[[int, Callable[[], Perceptron]], object]


class Driver:
    """One run. With no `form` it makes the primal updates, by `packed` if
    it can; `keep` is "last", "pocket" or "average".

    `watchers` are given each update. `epoch_watchers` are given each
    epoch's number, and a function for the model at its end. After `run`,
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
        trainer = packed.Trainer(self.plan, self.keep)
        for epoch in trainer.epochs(should_stop):
            for watcher in self.epoch_watchers:
                watcher(epoch, trainer.last)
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
        for step in self.steps(gram):
            if watchers or self.epoch_watchers:
                epoch = self.end_epochs(epoch, step.epoch)
                update = self.as_update(step)
                self.last = update.after
                for watcher in watchers:
                    watcher(update)
            if should_stop():
                self.stopped = True
                break
        if self.form == "dual":
            run = dual.result(plan, gram, step)
            self.last, self.alpha = run.model, run.alpha
        elif step:
            self.last = step.model
        self.end_epochs(epoch, plan.epoch + 1)
        self.kept = best.model if self.keep == "pocket" else self.last
        if self.keep == "average":
            self.keep_mean(running.total(plan.visits))

    def steps(self, gram: dual.Gram) -> Iterator[Any]:
        if self.form == "dual":
            return dual.algorithm(self.plan, gram)
        if self.form == "batch":
            return batch.algorithm(self.plan, self.mean)
        return primal.algorithm(self.plan)

    def as_update(self, step: Any) -> Update:
        corrected = step.indices if self.form == "batch" else (step.index,)
        alpha = step.alpha if self.form == "dual" else None
        after = (
            dual.recover(self.plan.data, alpha, step.b) if alpha else step.model
        )
        return Update(step.k, step.epoch, corrected, self.last, after, alpha)

    def end_epochs(self, first: int, current: int) -> int:
        """Report the epochs from `first` that ended before the current one."""
        for epoch in range(first, current):
            for watcher in self.epoch_watchers:
                watcher(epoch, lambda: self.last)
        return current
