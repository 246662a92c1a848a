"""LIBSVM, ARFF, Markdown and points give the samples that a CSV file would."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.command import answer, attempt, refusal, run
from tests.tools.reading.test_reader import BOOK, read


def libsvm(rows, one):
    gap, zeros = one(" ", "\t", "  "), one(True, False)
    for i, (*x, y) in enumerate(rows):
        shown = [
            (j, v) for j, v in enumerate(x, 1) if zeros or float(v) or not i
        ]
        yield gap.join([y, *(f"{j}:{v}" for j, v in shown)]) + one("", " # c")


def arff(rows, one):
    yield from ["% a comment, 1, 2", one("@relation r", "@RELATION 'r s'"), ""]
    for j in range(len(rows[0]) - 1):
        yield one(f"@attribute a{j} numeric", f"@ATTRIBUTE 'a {j}'\tREAL % cm")
    yield from ["@attribute class {a,b}", one("@data", "@DATA"), "%"]
    comma, quote = one(",", ", ", " ", "\t"), one("{}", "'{}'", '"{}"')
    for *x, y in rows:
        yield comma.join([*x, quote.format(y)]) + one("", " % c")
    yield "% the end"


def markdown(rows, one):
    form, bar = one("| {} |", "|{}|", "{}"), one(" | ", "|")
    names = [f"x{j}" for j in range(len(rows[0]))]
    rule = [one("---", ":--:", "--:") for _ in names]
    yield from one([], ["## The samples", ""])
    yield from (form.format(bar.join(row)) for row in [names, rule, *rows])


def points(rows, one):
    (left, right), comma = (
        one("()", "[]", "{}", "（）", "【】"),
        one(", ", "，", " "),
    )
    form = one("{p} {y}", "{p}, {y}", "{p}: {y}", "({p}, {y}),", "{p} -> {y}")
    form = one(form, "x{i} = {p}ᵀ, y{i} = {y}", "x{i}={p}^T，y{i}={y}")
    for i, (*x, y) in enumerate(rows, 1):
        yield form.format(i=i, p=left + comma.join(x) + right, y=y)


@pytest.mark.parametrize("spell", [libsvm, arff, markdown, points])
@settings(max_examples=150)
@given(st.data())
def test_random_tables_read_back(spell, data):
    def one(*options):
        return data.draw(st.sampled_from(options))

    n = one(1, 2, 4)
    value = st.decimals(-99, 99, places=one(0, 2)) | st.just(0)
    point = st.lists(value, min_size=n, max_size=n)
    x = data.draw(st.lists(point, min_size=2, max_size=5))
    y = [1, -1] + [one(1, -1) for _ in x[2:]]
    names = one({1: "+1", -1: "-1"}, {1: "1", -1: "0"}, {1: "yes", -1: "no"})
    rows = [[*map(str, p), names[c]] for p, c in zip(x, y)]
    text = one("\n", "\r\n").join(spell(rows, one))
    assert read(text)[0] == list(zip(x, y)), text


@pytest.mark.parametrize(
    "text",
    [
        "+1 (3, 3)\n+1 (4, 3)\n-1 (1, 1)",
        "[[3, 3, 1],\n [4, 3, 1],\n [1, 1, -1]]",
        "```\n(3,3) +\n(4,3) +\n(1,1) −\n```",
        "1 0:3 1:3\n1 1:3 0:4\n-1 0:1 1:1",
        "|a|b|y|\n|-|-|-|\n|**3**|`3`|$1$|\n|4|3|1|\n|1|1|-1|",
    ],
)
def test_other_spellings_of_the_books_example(text):
    assert read(text)[0] == BOOK


def test_true_and_false_are_features():
    text = "False,TRUE,no\ntrue,True,yes"
    assert read(text)[0] == [([0, 1], -1), ([1, 1], 1)]


@pytest.mark.parametrize(
    "text, message",
    [
        ("1 1000000000:1\n-1 1:1", "it has the index 1000000000"),
        ("1 1:1 1:2\n-1 1:1", "line 1: after the label"),
        ("1 1:1\n-1 1:1 7", "line 2: after the label"),
        ("1 1:1\n-1 1:x", "line 2, column 1 ('x1'): 'x' is not a number"),
        ("@relation r\n@attribute a real\n@data\n{0 1}", "sparse ARFF"),
        ("(3, 3) +1\n(4, 3 +1\n(1, 1) -1", "line 2 has 1 column"),
        ("(3, 3) +1\n(4) +1\n(1, 1) -1", "line 2 has 2 columns"),
        (
            "a|y\n--|--\n1|1\n| |0|",
            "line 4, column 1 ('a'): the value is missing",
        ),
    ],
)
def test_bad_files_are_named(write, text, message):
    assert message in refusal("train", write(text))


def test_a_libsvm_file_is_read_by_the_models_indices(write, tmp_path):
    """The model is 2·x1 − x3 = 0; the new file never reaches index 3."""
    model = tmp_path / "m.json"
    run("train", write("1 1:2\n-1 3:1"), "--save", model)
    outcome = attempt("predict", model, write("1:-1\n1:1 2:5 9:1"))
    assert outcome.out == "-1\n1\n" and "lacks in: line 2" in outcome.err
    assert answer("predict", model, write("1 1:1\n1 3:1"))["accuracy"] == 0.5
