"""Choosing the part of a long run that a picture has room for."""

from collections.abc import Callable
from typing import Generic, TypeVar

from perceptron.dataset import TrainingSet
from perceptron.model import Perceptron
from perceptron.tools._driver import Driver

__all__: list[str] = []

T = TypeVar("T")


class Sampler(Generic[T]):
    """Evenly spaced items from a run of unknown length, and its last.

    >>> from perceptron.tools.drawing.sampling import Sampler
    >>> sampler = Sampler(4)
    >>> for k in range(1, 14):
    ...     sampler.add(lambda: k)
    >>> sampler.items(last=13)
    [1, 5, 9, 13]
    """

    def __init__(self, capacity: int) -> None:
        self.capacity, self.stride, self.count = capacity, 1, 0
        self.kept: list[T] = []

    def add(self, make: Callable[[], T]) -> None:
        """Offer an item, which is made only if it is wanted."""
        if self.count % self.stride == 0:
            self.kept.append(make())
            if len(self.kept) > self.capacity:
                self.kept, self.stride = self.kept[::2], 2 * self.stride
        self.count += 1

    def items(self, last: T) -> list[T]:
        return self.kept if self.kept[-1:] == [last] else [*self.kept, last]


def most_models(data: TrainingSet) -> int:
    """How many models a picture may score on all of the data."""
    return max(8, min(200, 10**7 // (len(data) * (data.dimension + 10))))


class History:
    """Watches a run of over two features, for the model after each epoch."""

    def __init__(self, driver: Driver) -> None:
        self.driver, data = driver, driver.plan.data
        self.sampler: Sampler[tuple[int, Perceptron]]
        self.sampler = Sampler(most_models(data) - 1)
        if data.dimension > 2:
            driver.epoch_watchers.append(self.watch)

    def watch(self, epoch: int, model: Callable[[], Perceptron]) -> None:
        self.sampler.add(lambda: (epoch, model()))

    def items(self) -> list[tuple[int, Perceptron]]:
        return self.sampler.items((self.driver.plan.epoch, self.driver.last))
