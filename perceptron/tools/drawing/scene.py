"""Samples of one or two features on a chart, and boundaries between them."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any

from perceptron.beyond.kernel import KernelPerceptron
from perceptron.dataset import TrainingSet
from perceptron.model import Perceptron
from perceptron.tools._numbers import as_fractions
from perceptron.tools._scores import converted_model
from perceptron.tools.drawing import svg
from perceptron.tools.drawing.svg import INK, TINT, Axis, Chart, Point, Sheet
from perceptron.vector import Vector

__all__: list[str] = []

BOUNDARY: dict[str, Any] = {"stroke": INK, "stroke_width": 1.8}
Corner = tuple[Fraction, ...]
GRID = 64  # cells across, for a curved boundary


def thinned(data: TrainingSet, most: int) -> tuple[list[int], str]:
    """Evenly spaced samples, up to `most` of each class; and a remark."""
    shown, counts = [], []
    for label in +1, -1:
        members = [i for i, y in enumerate(data.y) if y == label]
        count = min(most, len(members))
        shown += [members[j * len(members) // count] for j in range(count)]
        counts.append(f"{count:,} of {len(members):,}")
    remark = "Thinned: {} positive and {} negative samples are drawn."
    return sorted(shown), remark.format(*counts) if len(shown) < len(
        data
    ) else ""


def cut(
    polygon: Sequence[Point], scores: Sequence[Any]
) -> tuple[list[Point], list[Point]]:
    """The part of a polygon with score ≥ 0, and the line where that ends.

    >>> from perceptron.tools.drawing.scene import cut
    >>> cut([(0, 0), (4, 0), (0, 4)], [1, -1, -3])
    ([(0, 0), (2.0, 0.0), (0.0, 1.0)], [(2.0, 0.0), (0.0, 1.0)])
    """
    part, edge = [], []
    corners = list(zip(polygon, scores))
    for (p, s), (q, t) in pairwise(corners + corners[:1]):
        if s >= 0:
            part.append(p)
        if (s >= 0) != (t >= 0):
            share = float(s / (s - t))
            edge.append(
                (p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1]))
            )
            part.append(edge[-1])
    return part, edge


def hull(points: Iterable[Vector]) -> list[Corner]:
    """The convex hull's corners in order, by Andrew's monotone chain."""
    ordered = [tuple(as_fractions(p)) for p in sorted(set(map(tuple, points)))]

    def chain(run: Iterable[Corner]) -> list[Corner]:
        kept: list[Corner] = []
        for x, y in run:
            while len(kept) > 1:
                (a, b), (c, d) = kept[-2:]
                if (c - a) * (y - b) > (d - b) * (x - a):
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    return chain(ordered) + chain(reversed(ordered)) or ordered


class Scene:
    """A frame around the samples and the points in `also`. Its axes have one
    scale if the data allows, so that angles are true."""

    def __init__(
        self,
        sheet: Sheet,
        data: TrainingSet,
        names: Sequence[str],
        also: Sequence[Iterable[Any]] = (),
    ) -> None:
        self.data, self.flat = data, data.dimension == 1
        self.axes = [Axis.around(c) for c in zip(*data.x, *also)]
        x, y = self.axes[0], None if self.flat else self.axes[1]
        height = 90 if self.flat else round(0.62 * sheet.width)
        self.chart = chart = Chart(sheet, height, x, y)
        self.shown, remark = thinned(data, 1000)
        self.size = 5.0 if len(data) <= 50 else 3.8 if len(data) <= 400 else 2.6
        self.remarks = [remark]
        if y:
            pixels = round(chart.right - chart.left), height
            units = [axis.span / n for axis, n in zip(self.axes, pixels)]
            if max(units) > 4 * min(units):
                self.remarks.append(
                    "The axes differ in scale; right angles are as on the page."
                )
            else:
                for axis, n in zip(self.axes, pixels):
                    extra = (max(units) * n - axis.span) / 2
                    axis.low, axis.high = axis.low - extra, axis.high + extra
        self.frame = chart.frame(names[0], names[-1])

    def at(self, x: Iterable[Any], label: int = 0) -> Point:
        """On a number line the classes sit a little above and below it."""
        across, down = self.chart.at(*[*x, 0][:2])
        return across, down - 16 * label * self.flat

    def sample(self, i: int) -> Point:
        return self.at(self.data.x[i], self.data.y[i])

    def mark(self, i: int, size: float | None = None) -> str:
        return svg.mark(self.sample(i), self.data.y[i], size or self.size)

    def split(self, model: Perceptron) -> tuple[list[Point], list[Point]]:
        """The frame's positive part, and the boundary's two ends in it."""
        f, x, y = converted_model(model), self.axes[0], self.axes[-1]
        corners = svg.box(x.low, y.high, x.high, y.low)
        scores = [f.score(corner[: len(f.w)]) for corner in corners]
        return cut(self.chart.corners, scores)

    def shade(self, model: Perceptron) -> str:
        return svg.path([self.split(model)[0]], True, fill=TINT)

    def boundary(self, model: Perceptron, **style: Any) -> str:
        return svg.path([self.split(model)[1]], **{**BOUNDARY, **style})

    def absence(self, model: Perceptron) -> str:
        """Why no boundary is to be seen, if none is."""
        part, edge = self.split(model)
        side = "positive" if part else "negative"
        if not any(model.w):
            return (
                "w = 0: there is no boundary, and all points are called "
                f"{side}."
            )
        if not edge:
            return (
                "The boundary is outside the frame, which is all on its "
                f"{side} side."
            )
        return ""

    def normal(self, model: Perceptron) -> str:
        """An arrow from the boundary into the positive side, clear of the
        samples if it can be."""
        edge, chart = self.split(model)[1], self.chart
        if not edge:
            return ""
        slopes = [
            Fraction(w) * axis.span / Fraction(axis.end - axis.start)
            for w, axis in zip(model.w, self.axes)
        ] + [Fraction(0)]
        big = max(map(abs, slopes))
        way = complex(float(slopes[0] / big), float(slopes[1] / big))
        way /= abs(way)
        p, q = (complex(*end) for end in edge)
        bases = [p + (q - p) * share / 8 for share in (4, 3, 5, 2, 6, 1, 7)]
        bases = [
            base
            for base in bases
            if chart.left + 6 < (base + 44 * way).real < chart.right - 6
            and chart.top + 6 < (base + 44 * way).imag < chart.bottom - 6
        ]
        if not bases:
            return ""
        near = [
            complex(*self.sample(i))
            for i in self.shown[:: 1 + len(self.shown) // 300]
        ]
        base = min(
            bases, key=lambda f: sum(abs(f + 26 * way - z) < 28 for z in near)
        )
        points = [base + way * z for z in (0, 32, 24 + 4j, 24 - 4j, 42)]
        base_at, tip, one, two, name = [(z.real, z.imag) for z in points]
        arrow = svg.path([[base_at, tip], [one, tip, two]], **BOUNDARY)
        return arrow + svg.text_at(
            name[0], name[1] + 4, "w", "middle", font_style="italic"
        )

    def regions(self, model: KernelPerceptron) -> str:
        """A curved boundary: score a grid, and cut each of its triangles."""
        exact = self.data.kind is Decimal or isinstance(model.b, Decimal)

        def spread(axis: Axis) -> list[Any]:
            values = [axis.low + axis.span * j / GRID for j in range(GRID + 1)]
            return [Decimal(float(v)) if exact else float(v) for v in values]

        xs, chart = spread(self.axes[0]), self.chart
        if self.flat:
            line = [(chart.x(x), model.score([x])) for x in xs]
            grid = [
                [((x, y), s) for x, s in line]
                for y in (chart.top, chart.bottom)
            ]
        else:
            grid = [
                [(self.at((x, y)), model.score((x, y))) for x in xs]
                for y in spread(self.axes[1])
            ]
        parts, edges = [], []
        for upper, lower in pairwise(grid):
            solid = -math.inf  # the cell that ends the last solid strip
            for j in range(GRID):
                a, b, c, d = upper[j], upper[j + 1], lower[j + 1], lower[j]
                if min(a[1], b[1], c[1], d[1]) >= 0:
                    if solid != j - 1:
                        parts.append([a[0], b[0], c[0], d[0]])
                    parts[-1][1:3], solid = [b[0], c[0]], j
                    continue
                for triangle in (a, b, c), (a, c, d):
                    points = [point for point, _ in triangle]
                    part, edge = cut(points, [s for _, s in triangle])
                    parts.append(part)
                    edges.append(edge)
        fill = svg.path(parts, True, fill=TINT)
        return fill + svg.path(edges, stroke_linecap="round", **BOUNDARY)
