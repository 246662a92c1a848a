"""The exact verdict: against geometry, Novikoff's theorem and scipy."""

import random
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer, load_digits

from perceptron import TrainingSet, Vector, convergence, examples, loss, primal
from perceptron.beyond.separability import decide, verify
from perceptron.model import augment
from tests.strategies import datasets, orders, seeds, separable

TINY = Fraction(1, 10**40)


@pytest.mark.parametrize(
    "data, bound",
    [
        (examples.book(), 117),
        (examples.eight_points(), Fraction(2173, 9)),
        (examples.and_gate(), 51),
        (examples.nand_gate(), 51),
        (examples.or_gate(), 27),
        (examples.xor_gate(), None),
        (TrainingSet([[20], [21]], [-1, 1]), 744770),
    ],
)
def test_known_bounds(data, bound):
    assert decide(data).bound == bound
    assert bool(decide(data)) == (bound is not None)


def test_real_data_beyond_the_reach_of_floats():
    x, y = load_breast_cancer(return_X_y=True)
    data = TrainingSet([[Fraction(str(v)) for v in r] for r in x], 2 * y - 1)
    assert f"{float(decide(data).bound):.8e}" == "1.44592898e+16"
    x, y = load_digits(return_X_y=True)
    assert not decide(TrainingSet(x.astype(int), 2 * (y == 8) - 1)).separable


@pytest.mark.parametrize(
    "positive, negative, answer",
    [
        ([(1, 1)] * 3, [(0, 0)] * 2, True),  # duplicates
        ([(1, 1), (5, 5)], [(1, 1)], False),  # one point, both labels
        ([(0, 0), (1, 1)], [(2, 2), (3, 3)], True),  # collinear
        ([(0, 0), (2, 2)], [(1, 1), (3, 3)], False),
        ([(0, 0), (2, 0), (1, 1)], [(1, 0), (1, -1)], False),  # touching
        ([(0, 0), (2, 0), (1, 1)], [(1, -TINY), (1, -1)], True),
        ([(0, 0), (2, 0), (1, 1)], [(1, TINY), (1, -1)], False),
        ([(7, 0, 1), (7, 0, 2)], [(7, 0, 3)], True),  # constant columns
        ([(0, 0)], [(0, 0)], False),
        ([range(40)], [range(1, 41), [1] * 40], True),  # few samples
        ([(1, 2), (3, 4)], [], True),  # one class
        ([(10**80, 1)], [(10**80, 2), (-1, 3)], True),
    ],
)
def test_degenerate_data(positive, negative, answer):
    labels = [1] * len(positive) + [-1] * len(negative)
    assert decide(TrainingSet(positive + negative, labels)).separable == answer


def combination(data, certificate, bias=True):
    p = Vector([0] * (data.dimension + bias))
    for i, weight in certificate.items():
        p += weight * data.y[i] * (augment(data.x[i]) if bias else data.x[i])
    return p


@given(datasets(), st.booleans())
def test_every_verdict_carries_its_proof(data, bias):
    verdict = decide(data, bias=bias)
    weights = verdict.certificate.values()
    assert sum(weights) == 1 and min(weights) > 0
    assert verify(data, verdict.certificate, bias=bias)
    p = combination(data, verdict.certificate, bias)
    assert verdict.separable == any(p)
    if verdict.separable:
        best = verdict.separator
        assert loss.separates(best, data)
        assert verdict.margin_squared == p @ p
        assert verdict.bound == convergence.bound(data, best, bias=bias)
    elif bias:
        for side in 1, -1:
            half = {
                i: 2 * weight
                for i, weight in verdict.certificate.items()
                if data.y[i] == side
            }
            assert side * combination(data, half) == augment(
                verdict.common_point
            )


@given(datasets(), st.integers(0, 7), st.integers(1, 30))
def test_a_certificate_that_moves_p_does_not_verify(data, i, power):
    right, share = decide(data).certificate, Fraction(1, 10**power)
    wrong = {j: (1 - share) * weight for j, weight in right.items()}
    wrong[i % len(data)] = wrong.get(i % len(data), 0) + share
    assume(combination(data, wrong) != combination(data, right))
    assert not verify(data, wrong)


@pytest.mark.parametrize("weights", [{}, {0: 2, 1: -1}, {0: 0}, {-1: 1}])
def test_what_is_no_combination_does_not_verify(weights):
    assert not verify(TrainingSet([[1], [1]], [1, 1]), weights)


@given(separable(), orders, seeds)
def test_separable_means_stopping_within_the_least_bound(case, order, seed):
    data, separator = case
    bound = decide(data).bound
    assert bound <= convergence.bound(data, separator)
    run = primal.train(data, order=order, seed=seed, max_updates=int(bound) + 1)
    assert run.converged and run.updates <= bound


@given(datasets(max_features=2), orders)
def test_not_separable_means_never_converging(data, order):
    run = primal.train(data, order=order, max_epochs=30)
    assert decide(data).separable or not run.converged


def test_verdicts_agree_with_linear_programming():
    rng, answers = random.Random(0), []
    for _ in range(60):
        n = rng.randint(1, 8)
        x = [[rng.randint(-9, 9) for _ in range(n)] for _ in range(2 * n + 2)]
        y = [rng.choice([1, -1]) for _ in x]
        rows = [[-c * v for v in [*row, 1]] for row, c in zip(x, y)]
        found = linprog([0] * (n + 1), rows, [-1] * len(x), bounds=(None, None))
        answers.append(decide(TrainingSet(x, y)).separable)
        assert answers[-1] == found.success
    assert 15 < sum(answers) < 45  # Cover: half, when N = 2(n + 1)
