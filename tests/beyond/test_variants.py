"""Pocket, averaged and kernel, each against its definition."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron import (
    Perceptron,
    TrainingSet,
    Vector,
    batch,
    dual,
    examples,
    primal,
)
from perceptron.beyond import averaged, kernel, pocket
from perceptron.dice import Dice
from perceptron.loss import is_mistake, mistake_count
from tests.strategies import datasets, etas, orders, rows, seeds, with_model


@given(with_model(), orders, seeds)
def test_the_pocket_never_gets_worse_and_holds_the_best(case, order, seed):
    data, start = case
    options = {"order": order, "seed": seed, "start": start}
    runs = [pocket.train(data, max_updates=k, **options) for k in range(8)]
    counts = [run.mistakes for run in runs]
    assert counts == sorted(counts, reverse=True)
    seen = [start] + [
        step.model for step in primal.steps(data, max_updates=7, **options)
    ]
    assert runs[-1].model == min(seen, key=lambda f: mistake_count(f, data))
    assert runs[-1].last == primal.train(data, max_updates=7, **options)


def models_after_each_visit(data, model, eta, shuffled, seed, epochs, updates):
    dice, k = Dice(seed), 0
    for _ in range(epochs):
        before = k
        for i in dice.shuffled(len(data)) if shuffled else range(len(data)):
            if is_mistake(model, data.x[i], data.y[i]):
                model = primal.update(model, data.x[i], data.y[i], eta)
                k += 1
            yield model.augmented
            if k == updates:
                return
        if k == before:
            return


@given(
    with_model(),
    etas,
    st.booleans(),
    seeds,
    st.integers(1, 4),
    st.none() | st.integers(1, 9),
)
def test_the_average_is_the_naive_mean(case, eta, mix, seed, epochs, updates):
    data, start = case
    run = averaged.train(
        data,
        eta=eta,
        order="shuffled" if mix else "cyclic",
        seed=seed,
        start=start,
        max_epochs=epochs,
        max_updates=updates,
    )
    first, *rest = models_after_each_visit(
        data, start, eta, mix, seed, epochs, updates
    )
    total = sum(rest, first)
    assert run.total.augmented == total
    assert run.model.augmented == Fraction(1, len(rest) + 1) * total
    assert run.mistakes == mistake_count(run.model, data)


def test_the_undivided_sum_stays_integer():
    total = averaged.train(examples.xor_gate(), max_epochs=3).total
    assert {type(v) for v in total.augmented} == {int}


def test_averaging_refuses_orders_that_do_not_sweep():
    with pytest.raises(ValueError, match="cyclic or a shuffled"):
        averaged.train(examples.book(), order="random")


def test_no_visit_leaves_the_start():
    start = Perceptron([1, 2], 3)
    run = averaged.train(examples.book(), start=start, max_epochs=0)
    assert run.model == start


@given(datasets(), etas, orders, seeds, st.data())
def test_the_linear_kernel_makes_the_dual_updates(data, eta, order, seed, draw):
    options = {"eta": eta, "order": order, "seed": seed, "max_epochs": 6}
    ours, plain = kernel.train(data, **options), dual.train(data, **options)
    assert (ours.alpha, ours.epochs) == (plain.alpha, plain.epochs)
    x = draw.draw(rows(data.dimension))
    assert ours.model.score(x) == plain.model.score(x)


@given(datasets(max_features=2))
def test_the_quadratic_kernel_is_the_primal_form_on_products(data):
    def phi(x):
        return [a * b for a in [*x, 1] for b in [*x, 1]]

    ours = kernel.train(data, kernel.polynomial(2), max_epochs=5)
    plain = primal.train(TrainingSet(map(phi, data.x), data.y), max_epochs=5)
    assert ours.updates == plain.updates
    for x in data.x:
        assert ours.model.score(x) == plain.model.score(phi(x))


@given(st.lists(st.sampled_from([1, -1]), min_size=1, max_size=8))
def test_the_gaussian_kernel_separates_any_distinct_points(labels):
    data = TrainingSet([[i] for i in range(len(labels))], labels)
    assert kernel.train(data, kernel.gaussian(0.5)).converged
    assert kernel.gaussian(1)(Vector([0]), Vector([2])) == math.exp(-2)


@pytest.mark.parametrize(
    "form", [primal, dual, batch, pocket, averaged, kernel]
)
def test_without_a_bias_b_stays_zero(form):
    data = TrainingSet([[1], [2]], [+1, +1])
    assert form.train(data).model.b > 0
    assert form.train(data, bias=False).model.b == 0
