"""Pictures and replays, read back as XML and measured."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from scipy.optimize import linprog

from docs.figures import draw
from perceptron import Perceptron, TrainingSet, dual, examples, primal
from perceptron.tools.drawing.svg import COLOUR, TINT
from perceptron.tools.pictures import hulls, plot
from perceptron.tools.replay import play
from tests.command import refusal, run
from tests.strategies import datasets, with_model
from tests.tools.drawing.reading_back import centres, corners, parsed, words

AWKWARD = "</script>", "a<b & 密度"


def depth(point, polygon):
    """How far inside a clockwise convex polygon; negative outside."""
    edges = zip(polygon, polygon[1:] + polygon[:1])
    return min(
        ((point - p) / (q - p)).imag * abs(q - p)
        for p, q in edges
        if abs(q - p) > 5
    )


@pytest.mark.parametrize("name", draw.figures())
def test_the_committed_figure_is_fresh(name):
    committed = Path(draw.__file__).with_name(name).read_text("utf-8")
    assert committed == draw.figures()[name].svg + "\n", "run `make figures`"


@given(with_model())
def test_the_picture_tells_the_truth(case):
    data, model = case
    svg = plot(data, model).svg
    scores = [model.w @ x + model.b for x in data.x]
    mistakes = sum(y * s <= 0 for y, s in zip(data.y, scores))
    assert re.search(rf"\b{mistakes} mistakes? among {len(data)} ", words(svg))
    if data.dimension > 2:
        return
    root = parsed(svg)
    marked = [(tuple(x), y, s) for (x, y), s in zip(data, scores)]
    if data.dimension == 2:  # there, samples that coincide share a mark
        marked = set(marked)
    assert len(centres(root, "none")) == sum(y * s <= 0 for _, y, s in marked)
    discs = sorted(centres(root, COLOUR[+1]), key=lambda z: (z.real, -z.imag))
    positives = [s for _, y, s in sorted(marked) if y > 0]
    assert len(discs) == len(positives)
    shade = root.find(f"{{*}}path[@fill='{TINT}']")
    for disc, score in zip(discs, positives):
        if shade is None:
            assert score < 0
        elif score >= 0:
            assert depth(disc, corners(shade)) > -1
        else:
            assert depth(disc, corners(shade)) < 1


@pytest.mark.parametrize(
    "model, remark",
    [
        (Perceptron([0, 0], -2), "there is no boundary"),
        (Perceptron([1, 1], 1000), "outside the frame"),
    ],
)
def test_a_missing_boundary_is_explained(model, remark):
    assert remark in words(plot(examples.book(), model).svg)


def test_a_vertical_boundary_runs_through_its_points():
    root = parsed(plot(examples.book(), Perceptron([1, 0], -3)).svg)
    top, bottom = corners(root.find("{*}path[@stroke-width='2.2']"))
    left = min(z.real for z in centres(root, COLOUR[+1]))
    assert top.real == bottom.real == left


def test_points_are_sized_by_alpha():
    data = examples.book()
    run = dual.train(data)
    root = parsed(plot(data, run.model, alpha=run.alpha).svg)
    corrected, idle = root.findall(f"{{*}}circle[@fill='{COLOUR[+1]}']")
    assert float(corrected.get("cx")) < float(idle.get("cx"))
    assert float(corrected.get("r")) > 2 * float(idle.get("r"))


@pytest.mark.parametrize("size", [Fraction(1, 10**400), 10**400])
def test_numbers_beyond_floats_are_drawn_where_small_ones_are(size):
    book = examples.book()
    data = TrainingSet([size * x for x in book.x], book.y)
    large = parsed(plot(data, Perceptron([1, 1], -3 * size)).svg)
    small = parsed(plot(book, Perceptron([1, 1], -3)).svg)
    assert len(centres(large, COLOUR[+1])) == len(centres(small, COLOUR[+1]))
    a, b = centres(large, COLOUR[+1])
    assert a.imag == b.imag and 100 < b.real - a.real < 200


def test_large_data_is_thinned_and_says_so():
    data = TrainingSet([(i, i % 9) for i in range(3001)], [1] * 3000 + [-1])
    svg = plot(data, Perceptron([-1, 0], 2999)).svg
    root = parsed(svg)
    squares = root.findall(f"{{*}}rect[@fill='{COLOUR[-1]}']")
    drawn = len(centres(root, COLOUR[+1])) + len(squares)
    assert f"Thinned: {drawn:,} of 3,001 points" in words(svg)
    assert len(squares) == 1 and drawn < 2100


@given(datasets().filter(lambda data: data.dimension == 2))
@settings(max_examples=30)
def test_hulls_say_separable_when_linear_programming_does(data):
    rows = [[-y * v for v in [*x, 1]] for x, y in data]
    found = linprog([0] * 3, rows, [-1] * len(data), bounds=(None, None))
    verdict = "Separable" if found.success else "Not separable"
    assert words(hulls(data).svg).startswith(verdict)


def test_xors_hulls_meet_in_the_middle():
    assert "(0.5, 0.5)" in words(hulls(examples.xor_gate()).svg)


@pytest.mark.parametrize("command", ["train", "check"])
def test_names_and_labels_stay_text(write, tmp_path, command):
    a, b = AWKWARD
    source = write(f"{a},{b},y\n3,3,{b}\n4,3,{b}\n1,1,{a}\n")
    run(command, source, "--plot", tmp_path / "p.svg")
    text = words((tmp_path / "p.svg").read_text("utf-8"))
    assert f"positive: {b}" in text and f"negative: {a}" in text


def test_hulls_need_two_features(tmp_path):
    flags = "--positive", "setosa", "--plot", tmp_path / "p.svg"
    assert "--features" in refusal("check", "iris", *flags)


@given(datasets())
@settings(max_examples=25)
def test_a_short_replay_has_a_frame_for_each_update(data):
    html = play(data, max_updates=12).html
    updates = primal.train(data, max_updates=12).updates
    assert html.count("<tr data-row=") == updates + 1
    for svg in re.findall("<svg.*?</svg>", html, re.DOTALL):
        parsed(svg)


def test_the_replays_loss_is_that_of_table_2_1():
    html = play(examples.book()).html
    losses = re.findall(r"<td>([^<]*)</td></tr>", html)
    assert losses == list("07414520")
    chart = parsed(re.findall("<svg.*?</svg>", html, re.DOTALL)[1])
    heights = [p.imag for p in corners(chart.find("{*}path[@stroke-linejoin]"))]
    unit = (heights[0] - heights[1]) / 7
    assert [str(round((heights[0] - y) / unit)) for y in heights] == losses


@pytest.mark.parametrize("eta", [1, 3])
def test_the_replays_bounds_are_2_12_and_2_13(eta):
    # R² = 26 and γ² = 2/9; the squares of ‖ŵ‖ are those of Table 2.1.
    html = play(examples.book(), eta=eta).html
    shown = re.findall(r"([\d.]+) ≤ ‖ŵ‖ = ([\d.]+) ≤ ([\d.]+)", html)
    squares = [0, 19, 8, 3, 4, 19, 12, 11]
    for k, (row, square) in enumerate(zip(shown, squares, strict=True)):
        wanted = [eta * v**0.5 for v in (k * k * 2 / 9, square, k * 26)]
        assert list(map(float, row)) == pytest.approx(wanted, rel=1e-5)
    assert "meet at k = 117." in html


def test_a_long_replay_is_sampled_and_ends_on_the_last_update():
    html = play(TrainingSet([[20], [21]], [-1, +1])).html
    assert "Sampled" in html and html.count("<tr data-row=") <= 202
    assert "<td>1,685</td><td>1</td><td>(2)</td><td>−41</td>" in html


@pytest.mark.parametrize(
    "flags",
    [
        "book --form dual",
        "book --form batch --mean",
        "xor --keep pocket --max-epochs 5",
        "eight-points --no-bias --start 1,1 --eta 1/3",
        "squares --features 1 --arithmetic float --max-epochs 2",
        "iris --positive setosa --standardize --keep average",
        "book --max-updates 0",
    ],
)
def test_pictures_change_nothing_in_the_run(tmp_path, flags):
    svg, html = tmp_path / "p.svg", tmp_path / "r.html"
    command = "train", *flags.split(), "--json"
    result = run(*command, "--plot", svg, "--replay", html)
    assert result == run(*command)
    updates = f"after {json.loads(result)['updates']:,} update"
    assert updates in words(svg.read_text("utf-8"))
    assert updates in html.read_text("utf-8")


def test_jupyter_is_given_the_picture():
    picture = hulls(examples.book())
    assert picture._repr_svg_() == picture.svg
