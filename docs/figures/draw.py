"""`make figures`: the pictures in the README and the docs."""

from pathlib import Path

from perceptron import dual, examples, primal
from perceptron.beyond import kernel
from perceptron.tools.pictures import Picture, hulls, margin, plot, squeeze
from perceptron.tools.sources import load


def figures() -> dict[str, Picture]:
    book, eight = examples.book(), examples.eight_points()
    xor, by_alpha = examples.xor_gate(), dual.train(eight)
    iris = load("iris", positive="virginica", negative="versicolor")
    history = [(s.epoch, s.model) for s in primal.steps(iris, max_epochs=150)]
    other = primal.train(book, order=[0, 2, 2, 2, 1, 2, 2, 2, 0, 2, 2])
    return {
        "book.svg": plot(book, primal.train(book).model),
        "samples.svg": plot(book),
        "planes.svg": plot(book, [primal.train(book).model, other.model]),
        "margin.svg": margin(book),
        "squeeze.svg": squeeze(book),
        "dual.svg": plot(eight, by_alpha.model, alpha=by_alpha.alpha),
        "hulls.svg": hulls(eight),
        "xor-hulls.svg": hulls(xor),
        "kernel.svg": plot(xor, kernel.train(xor, kernel.polynomial(2)).model),
        "scores.svg": plot(
            iris,
            history[-1][1],
            history=history,
            labels=("virginica", "versicolor"),
        ),
    }


if __name__ == "__main__":
    for name, picture in figures().items():
        picture.save(Path(__file__).with_name(name))
