"""Packed training must be Algorithm 2.1, whatever the numbers."""

from decimal import MAX_PREC, Decimal, localcontext
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_digits

from perceptron import TrainingSet, examples, primal
from perceptron.beyond import packed
from tests.strategies import converted, datasets, etas, exact

huge = st.integers(-(10**30), 10**30)
decimals = st.decimals(-1000, 1000, places=3) | st.just(Decimal("1E+30"))
cases = st.tuples(datasets(exact | huge, 30), etas) | st.tuples(
    datasets(decimals, 30), st.sampled_from([1, Decimal("0.3")])
)
limits = st.tuples(st.integers(0, 12), st.none() | st.integers(0, 60)) | (
    st.tuples(st.none(), st.integers(0, 60))
)


@settings(max_examples=200)
@given(cases, limits, st.booleans(), st.booleans())
def test_packed_and_primal_agree(case, limit, bias, small_blocks):
    (data, eta), (epochs, updates) = case, limit
    options = {"max_epochs": epochs, "max_updates": updates, "bias": bias}
    bits = 1 if small_blocks else packed.ONE_BLOCK
    with patch.multiple(packed, ONE_BLOCK=bits, BLOCK=bits):
        ours = packed.train(data, eta=eta, **options)
    with localcontext() as context:
        context.prec = MAX_PREC
        assert ours == primal.train(data, eta=eta, **options)


@given(datasets(st.integers(-50, 50)))
def test_no_margin_outgrows_its_lane(data):
    z = [(*(y * v for v in x), y) for x, y in data]
    radius_squared = max(sum(v * v for v in row) for row in z)
    for step in primal.steps(data, max_updates=40):
        half = 2 ** (packed.lane_width(radius_squared, step.k) - 1)
        assert all(abs(step.model.score(x)) < half for x in data.x)


@pytest.mark.parametrize("digit, work", [(5, (805, 60)), (3, (72492, 7316))])
def test_known_long_runs(digit, work):
    x, y = load_digits(return_X_y=True)
    data = TrainingSet(x.astype(int), 2 * (y == digit) - 1)
    run = packed.train(data, max_epochs=10**4)
    assert run.converged and (run.updates, run.epochs) == work


def test_floats_are_refused():
    for data, eta in (
        (converted(examples.book(), float), 1),
        (examples.book(), 1.0),
    ):
        with pytest.raises(ValueError, match="floats are not"):
            packed.train(data, eta=eta)
