"""Learning from a stream: one sample at a time, and none of them stored."""

from perceptron import Perceptron, primal
from perceptron.dice import Dice

dice = Dice(0)


def read() -> tuple[tuple[int, int], int]:
    """Stands in for two sensors and a switch. Put your own here."""
    x = dice.below(11) - 5, dice.below(11) - 5
    return x, +1 if 2 * x[0] > x[1] + 3 else -1


model = Perceptron([0, 0], 0)
for count in 10, 100, 1000, 10000:
    mistakes = 0
    for _ in range(count):
        x, y = read()
        if y * model.score(x) <= 0:
            model = primal.update(model, x, y)
            mistakes += 1
    print(mistakes, "mistakes in the next", count)
print(model.equation())
