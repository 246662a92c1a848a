"""Answer keys: every test, three formats, and the same from Python."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron import examples
from perceptron.dice import Dice
from perceptron.tools import tables
from tests import strategies
from tests.command import answer, refusal, run


@given(
    strategies.datasets(strategies.small),
    st.sampled_from(["cyclic", "first", "shuffled"]),
    st.sampled_from(["primal", "dual"]),
)
def test_visits_lists_every_test(write, data, order, form):
    rows = [(*x, y) for x, y in data] + [(9,) * data.dimension + (-data.y[0],)]
    w, wanted, dice = [0] * len(rows[0]), [], Dice(0)
    for epoch in range(1, 5):
        before, n = w, len(rows)
        for i in dice.shuffled(n) if order == "shuffled" else range(n):
            z = [rows[i][-1] * v for v in (*rows[i][:-1], 1)]
            margin = sum(p * q for p, q in zip(w, z))
            wanted.append([epoch, i + 1, margin, margin <= 0])
            if margin <= 0:
                w = [p + q for p, q in zip(w, z)]
                if order == "first":
                    break
        if w is before:
            break
    file = write("".join(",".join(map(str, row)) + "\n" for row in rows))
    flags = "--order", order, "--form", form, "--max-epochs", 4
    found = answer("train", file, "--trace", "--visits", *flags)["visits"]
    assert [list(visit.values()) for visit in found] == wanted
    assert list(found[0]) == ["epoch", "sample", "margin", "corrected"]


@pytest.mark.parametrize("flags", ["--form batch", "--order random"])
def test_these_test_every_sample_in_each_epoch(flags):
    found = answer("train", "book", "--trace", "--visits", *flags.split())
    assert len(found["visits"]) == 3 * found["epochs"]
    assert all(v["margin"] <= 0 for v in found["visits"] if v["corrected"])


@pytest.mark.parametrize("style", ["text", "markdown", "latex"])
@pytest.mark.parametrize("form", ["primal", "dual", "batch"])
@pytest.mark.parametrize("visits", [False, True])
def test_python_gives_the_commands_table(style, form, visits):
    eta = Fraction(1, 3)
    table = tables.trace(examples.book(), form=form, visits=visits, eta=eta)
    flags = ["--form", form, "--format", style, "--eta", eta]
    flags += ["--visits"] if visits else []
    assert getattr(table, style) in run("train", "book", "--trace", *flags)
    assert table.text.startswith("Gram") == (form == "dual")


def test_the_gram_matrix_displays_in_jupyter():
    row = "<td>x1</td><td>18</td><td>21</td><td>6</td>"
    assert row in tables.gram(examples.book())._repr_html_()


def test_names_stay_text(write):
    file = write("a_b|<i>,50%$\\x,y\n3,3,*yes*\n1,1,[no](u)\n")
    flags = "train", file, "--trace", "--format"
    markdown, latex = run(*flags, "markdown"), run(*flags, "latex")
    for text in r"a\_b\|\<i\>", r"\*yes\*", r"\[no\](u)", r"50%\$\\x":
        assert text in markdown
    assert r"50\%\$\textbackslash{}x" in latex and r"a\_b\textbar{}" in latex


@pytest.mark.parametrize(
    "flags", ["--visits", "--format latex", "--trace --json --format latex"]
)
def test_flags_that_need_a_printed_trace(flags):
    assert "--" in refusal("train", "book", *flags.split())


def test_options_that_a_form_lacks():
    for options in {"form": "dual "}, {"mean": True}:
        with pytest.raises(ValueError, match="form"):
            tables.trace(examples.book(), **options)
