"""The pictures of a model and of a verdict, as the text of an SVG file."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from perceptron.beyond.kernel import KernelPerceptron
from perceptron.beyond.separability import Verdict
from perceptron.dataset import TrainingSet
from perceptron.model import Perceptron
from perceptron.tools._scores import mistake_set, scores
from perceptron.tools._text import plural
from perceptron.tools.drawing import notation, svg
from perceptron.tools.drawing.sampling import Sampler, most_models
from perceptron.tools.drawing.scene import BOUNDARY, Scene, hull
from perceptron.tools.drawing.svg import (
    COLOUR,
    GREY,
    INK,
    TINT,
    Axis,
    Chart,
    Sheet,
)

__all__: list[str] = []

WIDTH = 640
Legend = list[tuple[str, str]]


def draw_model(
    data: TrainingSet,
    model: Perceptron | KernelPerceptron,
    alpha: Iterable[Any] | None,
    history: Iterable[tuple[int, Perceptron]],
    names: Sequence[str],
    labels: tuple[str, str],
    caption: str,
) -> str:
    sheet = Sheet(WIDTH)
    if isinstance(model, Perceptron):
        title, found = notation.equation(model, names), scores(model, data)
    else:
        title, found = "Kernel perceptron", list(map(model.score, data.x))
    mistakes = mistake_set(found, data)
    sheet.write(title, 3, font_weight="bold")
    count = (
        f"{plural(len(mistakes), 'mistake')} among "
        f"{plural(len(data), 'sample')}."
    )
    sheet.write(f"{count} {caption}".strip())
    if data.dimension > 2:
        draw_scores(sheet, data, found, labels)
        draw_history(sheet, data, history)
        return sheet.svg(title)
    scene = Scene(sheet, data, names)
    if isinstance(model, Perceptron):
        sheet.add(scene.shade(model), scene.boundary(model))
        scene.remarks.append(scene.absence(model))
    else:
        sheet.add(scene.regions(model))
    legend = class_legend(labels)
    sizes = draw_samples(scene, alpha, set(mistakes))
    if isinstance(model, Perceptron):
        sheet.add(scene.normal(model))
    if not isinstance(model, Perceptron) or not scene.absence(model):
        legend.append((svg.stroke(**BOUNDARY), "boundary"))
    legend.append((svg.patch(fill=TINT, stroke=GREY), "positive side"))
    if mistakes:
        legend.append((svg.ring((0, 0), 7), "mistake"))
    return finish(scene, legend + sizes, title)


def class_legend(labels: tuple[str, str]) -> Legend:
    return [
        (svg.mark((0, 0), +1), f"positive: {labels[0]}"),
        (svg.mark((0, 0), -1), f"negative: {labels[1]}"),
    ]


def finish(scene: Scene, legend: Legend, title: str) -> str:
    sheet = scene.chart.sheet
    sheet.add(scene.frame)
    sheet.legend(legend)
    for remark in filter(None, scene.remarks):
        sheet.write(remark, fill=GREY)
    return sheet.svg(title)


def draw_samples(
    scene: Scene, alpha: Iterable[Any] | None, ringed: set[int]
) -> Legend:
    """Large marks go underneath. The legend returned explains the sizes."""
    sizes, legend = dict.fromkeys(scene.shown, scene.size), []
    if alpha is not None:
        weights = list(alpha)
        if len(weights) != len(scene.data):
            raise ValueError("alpha must have one number for each sample")
        top = max(weights)
        for i in sizes:
            share = Fraction(weights[i]) / Fraction(top or 1)
            sizes[i] = math.sqrt(2.6**2 + (10**2 - 2.6**2) * share)
        for size, value in [(2.6, 0), (10, top)][: 2 if top else 1]:
            disc = svg.tag("circle", r=size, fill=GREY)
            legend.append((disc, f"α = {notation.typeset(value)}"))
    sheet = scene.chart.sheet
    for i in sorted(sizes, key=lambda i: -sizes[i]):
        sheet.add(scene.mark(i, sizes[i]))
    for i in sorted(ringed & sizes.keys()):
        sheet.add(svg.ring(scene.sample(i), 1.25 * sizes[i] + 2))
    return legend


def draw_scores(
    sheet: Sheet, data: TrainingSet, found: list[Any], labels: tuple[str, str]
) -> None:
    """A histogram: the positive class above the axis, the negative below."""
    x = Axis.around([0, min(found), max(found)])
    step = x.step(50)
    # Bins count outwards from 0 on a class's own side; a mistake's is ≤ 0.
    bins = Counter(
        (y, math.ceil(y * Fraction(score) / step))
        for score, y in zip(found, data.y)
    )
    top = Fraction(11, 10) * max(bins.values())
    chart = Chart(sheet, 240, x, Axis(-top, top, True))
    right = svg.box(x(0), chart.top, chart.right, chart.bottom)
    sheet.add(svg.path([right], True, fill=TINT))
    for (y, place), count in sorted(bins.items()):
        near, far = y * (place - 1) * step, y * place * step
        bar = svg.box(*chart.at(near, 0), *chart.at(far, y * count))
        edge = {"stroke": INK, "stroke_width": 1.4} if place <= 0 else {}
        sheet.add(svg.path([bar], True, fill=COLOUR[y], **edge))
    level = [chart.at(x.low, 0), chart.at(x.high, 0)]
    sheet.add(svg.path([level], stroke=GREY, stroke_width=0.6))
    sheet.add(svg.path([[right[0], right[3]]], **BOUNDARY))
    sheet.add(chart.frame("score w·x + b", "samples", unsigned=True))
    legend = [
        (svg.patch(fill=COLOUR[+1]), f"positive, above: {labels[0]}"),
        (svg.patch(fill=COLOUR[-1]), f"negative, below: {labels[1]}"),
        (svg.stroke(**BOUNDARY), "boundary"),
        (svg.patch(fill=TINT, stroke=GREY), "positive side"),
    ]
    if any(place <= 0 for _, place in bins):
        legend.append(
            (svg.patch(stroke=INK, stroke_width=1.4), "outlined: mistakes")
        )
    sheet.legend(legend)


def draw_history(
    sheet: Sheet, data: TrainingSet, history: Iterable[tuple[int, Perceptron]]
) -> None:
    sampler: Sampler[tuple[int, Perceptron]] = Sampler(most_models(data))
    last = None
    for _, pairs in groupby(history, lambda pair: pair[0]):
        *_, last = pairs
        sampler.add(lambda last=last: last)  # type: ignore[misc]
    if last is None:
        return
    epochs, models = zip(*sampler.items(last))
    counts = [len(mistake_set(scores(model, data), data)) for model in models]
    sheet.height += 10
    series = [(counts, {"stroke": INK})]
    svg.curves(sheet, ("epoch", "mistakes left"), epochs, series, integers=True)
    if epochs[-1] - epochs[0] >= len(epochs):
        sheet.write(
            f"Sampled: {len(epochs)} of the epochs are drawn.", fill=GREY
        )


def draw_verdict(
    data: TrainingSet,
    verdict: Verdict,
    bias: bool,
    names: Sequence[str],
    labels: tuple[str, str],
    standardized: bool = False,
) -> str:
    sheet, best, shared = Sheet(WIDTH), verdict.separator, verdict.common_point
    if best:
        title = (
            f"Separable: {notation.equation(notation.simplest(best), names)}"
        )
        detail = (
            "The line is the best in Novikoff's sense, whose margin includes b "
            "in the norm."
        )
        if standardized:
            detail += " It was found on standardized features."
    elif shared:
        title = "Not separable"
        detail = f"Both hulls contain the point {notation.point(shared)}."
    else:
        title = "Not separable by a line through the origin"
        detail = "A convex combination of y·x over the ringed points is zero."
    sheet.write(title, 3, font_weight="bold")
    sheet.write(detail)
    scene = Scene(sheet, data, names, [] if bias else [(0, 0)])
    legend = class_legend(labels)
    for label in +1, -1:
        corners = hull(x for x, y in data if y == label)
        colour = COLOUR[label]
        style = {"fill": colour, "fill_opacity": "0.13", "stroke": colour}
        sheet.add(svg.path([list(map(scene.at, corners))], True, **style))
    legend.append((svg.patch(fill="#eeeeee", stroke=GREY), "convex hulls"))
    scene.shown = sorted({*scene.shown, *verdict.certificate})
    if best:
        sheet.add(scene.boundary(best), scene.normal(best))
        scene.remarks.append(scene.absence(best))
        legend.append((svg.stroke(**BOUNDARY), "best separator"))
    draw_samples(scene, None, set(verdict.certificate))
    ringed = "sets the margin" if best else "in the proof"
    legend.append((svg.ring((0, 0), 7), ringed))
    if shared or not bias:
        x, y = scene.at(shared or (0, 0))
        arms = [(-6, -6), (6, 6)], [(-6, 6), (6, -6)]
        cross = svg.path(arms, stroke=INK, stroke_width=2.4)
        sheet.add(svg.tag("g", cross, transform=f"translate({x:.1f} {y:.1f})"))
        legend.append((cross, "common point" if shared else "origin"))
    return finish(scene, legend, title)
