"""Enough SVG for a chart: axes with round ticks, marks, text and a legend.

Data stays exact until it becomes a pixel, so its size does not matter.
"""

import html
import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from perceptron.tools._numbers import approximate, rounded
from perceptron.tools._text import width

__all__: list[str] = []

Point = tuple[float, float]
COLOUR = {+1: "#0072b2", -1: "#d55e00"}  # distinct to the colour-blind too
TINT = "#e2f0f9"  # the positive side
INK, GREY = "#1a1a1a", "#666666"
SIZE, LETTER = 13, 7.6  # the type size, and a generous width of one letter
NOT_XML = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """A user's text stays text, in SVG and in HTML."""
    return html.escape(NOT_XML.sub("\ufffd", text))


def tag(name: str, inside: str = "", **attributes: object) -> str:
    """
    >>> from perceptron.tools.drawing.svg import Axis, tag
    >>> print(tag("circle", r=2 / 3, stroke_width=2))
    <circle r="0.7" stroke-width="2"/>
    """
    text = name
    for key, value in attributes.items():
        shown = f"{value:.1f}" if isinstance(value, float) else str(value)
        text += f' {key.replace("_", "-")}="{escape(shown)}"'
    return f"<{text}>{inside}</{name}>" if inside else f"<{text}/>"


def text_at(
    x: float, y: float, text: str, anchor: str = "start", **more: object
) -> str:
    return tag("text", escape(text), x=x, y=y, text_anchor=anchor, **more)


def path(
    runs: Iterable[Sequence[Point]],
    close: bool = False,
    tip: Any = "",
    **style: object,
) -> str:
    """One element for any number of polygons, or of open lines."""
    end = "Z" if close else ""
    d = "".join(
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in run) + end
        for run in runs
        if run
    )
    style = {"fill": "none", **style}
    return (
        tag("path", tip and tag("title", escape(tip)), d=d, **style)
        if d
        else ""
    )


def box(left: Any, top: Any, right: Any, bottom: Any) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def mark(at: Point, label: int, size: float = 4.5) -> str:
    """A blue disc for a positive sample, an orange square for a negative."""
    (x, y), half = at, 0.88 * size
    style = {"fill": COLOUR[label], "stroke": "white", "stroke_width": 0.6}
    if label > 0:
        return tag("circle", "", cx=x, cy=y, r=size, **style)
    side = 2 * half
    return tag(
        "rect", "", x=x - half, y=y - half, width=side, height=side, **style
    )


def ring(at: Point, size: float = 8, weight: float = 1.2) -> str:
    style = {"fill": "none", "stroke": INK, "stroke_width": weight}
    return tag("circle", "", cx=at[0], cy=at[1], r=size, **style)


def stroke(**style: object) -> str:
    """A line, as a legend shows it."""
    return path([[(-10, 0), (10, 0)]], False, **style)


def patch(**style: object) -> str:
    """An area, as a legend shows it."""
    return path([box(-8, -6, 8, 6)], True, **style)


def shorten(text: str, pixels: float) -> str:
    room = int(pixels / LETTER)
    if width(text) <= room:
        return text
    text = text[:room]
    while width(text) >= room:
        text = text[:-1]
    return text + "…"


def with_minus(text: str) -> str:
    """Numbers get a true minus sign."""
    return re.sub(r"(?<!e)-", "−", text)


class Axis:
    """A range of values, laid between two pixels."""

    def __init__(self, low: Any, high: Any, integers: bool = False) -> None:
        self.low, self.high, self.integers = (
            Fraction(low),
            Fraction(high),
            integers,
        )
        self.start, self.end = 0.0, 1.0

    @classmethod
    def around(cls, values: Iterable[Any]) -> "Axis":
        """With a little room on each side."""
        values = list(values)
        low, high = Fraction(min(values)), Fraction(max(values))
        room = (high - low) / 9 or abs(low) / 9 or Fraction(1)
        return cls(low - room, high + room)

    @property
    def span(self) -> Fraction:
        return self.high - self.low

    def __call__(self, value: Any) -> float:
        share = float((Fraction(value) - self.low) / self.span)
        return self.start + share * (self.end - self.start)

    def step(self, most: int) -> Fraction:
        """1, 2 or 5 times a power of ten, to make at most so many parts."""
        least = self.span / most
        power = Fraction(10) ** approximate(least, 20).adjusted()
        step = next(m * power for m in (1, 2, 5, 10, 20) if m * power >= least)
        return max(step, Fraction(1)) if self.integers else step

    def ticks(self, most: int) -> list[tuple[Fraction, str]]:
        """
        >>> [text for _, text in Axis(-0.3, 1.2).ticks(4)]
        ['0', '0.5', '1']
        """
        step = self.step(most)
        counts = range(math.ceil(self.low / step), self.high // step + 1)
        values = [count * step for count in counts]
        texts = [
            min(rounded(v, 20), rounded(v, 20, 7), key=len) for v in values
        ]
        return list(zip(values, map(with_minus, texts)))


class Sheet:
    """A picture that grows downwards, one part under another."""

    def __init__(self, pixels: int) -> None:
        self.width, self.height = pixels, 8.0
        self.parts: list[str] = []

    def add(self, *parts: str) -> None:
        self.parts += filter(None, parts)

    def write(self, text: str, most: int = 4, **style: Any) -> None:
        """A paragraph, cut short after `most` lines."""
        lines, room = [""], self.width - 24
        for word in text.split(" "):
            if lines[-1] and width(f"{lines[-1]} {word}") * LETTER > room:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip(" ")
        lines[most - 1 :] = [" ".join(lines[most - 1 :])]
        for line in filter(None, lines):
            self.height += 19
            self.add(text_at(12, self.height - 4, shorten(line, room), **style))

    def legend(self, entries: Iterable[tuple[str, str]]) -> None:
        """Each entry is a symbol, drawn about (0, 0), and its meaning."""
        x = float(self.width)
        for symbol, text in entries:
            text = shorten(text, self.width / 2)
            length = 36 + width(text) * LETTER
            if x + length > self.width:
                x, self.height = 12, self.height + 22
            y = self.height - 11
            self.add(
                tag("g", symbol, transform=f"translate({x + 10:.0f} {y:.0f})")
            )
            self.add(text_at(x + 26, y + 4.5, text))
            x += length

    def svg(self, title: str) -> str:
        height = round(self.height + 8)
        paper = tag("rect", width=self.width, height=height, fill="white")
        return tag(
            "svg",
            "\n".join(
                ["", tag("title", escape(title)), paper, *self.parts, ""]
            ),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {self.width} {height}",
            width=self.width,
            height=height,
            role="img",
            font_family="Helvetica, Arial, sans-serif",
            font_size=SIZE,
            fill=INK,
        )


class Chart:
    """A frame on a sheet. With no y axis it is a number line."""

    def __init__(
        self, sheet: Sheet, height: int, x: Axis, y: Axis | None
    ) -> None:
        self.sheet, self.x, self.y = sheet, x, y
        self.rows = max(5, height // 42)
        ticks = y.ticks(2 * self.rows) if y else []
        longest = max((len(text) for _, text in ticks), default=0)
        self.left = 36 + LETTER * max(4, longest) if y else 24.0
        self.right, self.top = sheet.width - 24.0, sheet.height + 10
        self.bottom = self.top + height
        x.start, x.end = self.left, self.right
        if y:
            y.start, y.end = self.bottom, self.top
        sheet.height = self.bottom + 46

    @property
    def corners(self) -> list[Point]:
        return box(self.left, self.top, self.right, self.bottom)

    def at(self, x: Any, y: Any) -> Point:
        return self.x(x), self.y(y) if self.y else (self.top + self.bottom) / 2

    def frame(
        self, x_name: str, y_name: str = "", unsigned: bool = False
    ) -> str:
        """The border, the ticks and the axes' names."""
        left, bottom, parts, ticks = self.left, self.bottom, [], []
        across = self.right - left
        longest = max(len(text) for _, text in self.x.ticks(20))
        most = max(2, min(10, int(across / (LETTER * longest + 20))))
        for value, text in self.x.ticks(most):
            x, half = self.x(value), LETTER * len(text) / 2
            if half < x < self.sheet.width - half:
                ticks.append([(x, bottom), (x, bottom + 5)])
                parts.append(text_at(x, bottom + 19, text, "middle"))
        middle = left + across / 2
        parts.append(
            text_at(middle, bottom + 37, shorten(x_name, across), "middle")
        )
        if self.y:
            for value, text in self.y.ticks(self.rows):
                y, text = self.y(value), text.lstrip("−" if unsigned else "")
                ticks.append([(left - 5, y), (left, y)])
                parts.append(text_at(left - 8, y + 4.5, text, "end"))
            turn = f"translate(20 {(self.top + bottom) / 2:.0f}) rotate(-90)"
            y_name = shorten(y_name, bottom - self.top + 20)
            parts.append(text_at(0, 0, y_name, "middle", transform=turn))
        border = path([self.corners], True, stroke=GREY)
        return "\n".join([border, path(ticks, stroke=GREY), *parts])


def curves(
    sheet: Sheet,
    names: tuple[str, str],
    x: Sequence[int],
    series: Sequence[tuple[Sequence[Any], dict[str, Any]]],
    integers: bool = False,
) -> Chart:
    """Lines over a count. Each series is its values, from 0 up, and a style."""
    top = max(Fraction(v) for values, _ in series for v in values) or 1
    pad = Fraction(max(1, x[-1] - x[0]), 30)
    chart = Chart(
        sheet,
        140,
        Axis(x[0] - pad, max(x[-1], x[0] + 1) + pad, True),
        Axis(Fraction(-top, 15), Fraction(16 * top, 15), integers),
    )
    sheet.add(chart.frame(*names))
    for values, style in series:
        points = list(map(chart.at, x, values))
        sheet.add(
            path([points], stroke_width=1.6, stroke_linejoin="round", **style)
        )
        for cx, cy in points if len(points) <= 30 else []:
            sheet.add(tag("circle", cx=cx, cy=cy, r=2.2, fill=style["stroke"]))
    return chart
