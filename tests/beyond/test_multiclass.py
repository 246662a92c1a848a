"""Many classes, against Algorithm 2.1 and against a loop written here."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron import Perceptron, primal
from perceptron.beyond import multiclass
from tests import strategies


@given(
    strategies.datasets().filter(lambda data: len(set(data.y)) == 2),
    strategies.etas,
    strategies.orders,
    st.integers(0, 20),
    st.booleans(),
)
def test_two_classes_make_the_updates_of_algorithm_2_1(
    data, eta, order, k, bias
):
    options = {"eta": eta, "order": order, "max_updates": k, "bias": bias}
    plain = primal.train(data, **options)
    run = multiclass.train(data.x, data.y, **options)
    opposite = Perceptron(-plain.model.w, -plain.model.b)
    assert run.model.scorers == [opposite, plain.model]
    for field in "converged", "updates", "epochs", "mistakes":
        assert getattr(run, field) == getattr(plain, field)
    for x in data.x:
        assert run.model.predict(x) == plain.model.predict(x)


@given(strategies.datasets(strategies.small), st.randoms())
def test_the_true_class_gains_what_its_strongest_rival_loses(data, rng):
    x = [(*point, 1) for point in data.x] + [(0,) * data.dimension + (1,)] * 3
    t = [rng.randrange(3) for _ in data.x] + [0, 1, 2]
    w = [[0] * len(x[0]) for _ in range(3)]
    for point, own in list(zip(x, t)) * 3:
        scores = [sum(p * q for p, q in zip(row, point)) for row in w]
        rival = [
            c for c in sorted(range(3), key=scores.__getitem__) if c != own
        ][-1]
        if scores[rival] >= scores[own]:
            w[own] = [p + q for p, q in zip(w[own], point)]
            w[rival] = [p - q for p, q in zip(w[rival], point)]
    run = multiclass.train([point[:-1] for point in x], t, max_epochs=3)
    assert [list(f.augmented) for f in run.model.scorers] == w
    assert not run.converged  # one point is in all three classes


@pytest.mark.parametrize(
    "labels, cause",
    [("aa", "one class"), ([1, "a"], "one type"), ("abc", "3 labels")],
)
def test_bad_labels(labels, cause):
    with pytest.raises(ValueError, match=cause):
        multiclass.train([[1], [2]], labels)
