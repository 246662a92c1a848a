"""The replay's pictures. What belongs to one frame is marked `data-frame`."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from perceptron.beyond._nearest import exceeded_limit
from perceptron.beyond.separability import decide
from perceptron.convergence import margin_squared, radius_squared
from perceptron.dataset import TrainingSet
from perceptron.model import Perceptron
from perceptron.tools._driver import Update
from perceptron.tools._numbers import as_fractions, square_root
from perceptron.tools._scores import converted, converted_model, scores
from perceptron.tools.drawing import notation, svg
from perceptron.tools.drawing.plots import class_legend
from perceptron.tools.drawing.scene import BOUNDARY, Scene, thinned
from perceptron.tools.drawing.svg import GREY, INK, TINT, Axis, Chart, Sheet
from perceptron.training import Plan
from perceptron.vector import Vector

__all__: list[str] = []

WIDTH = 420  # narrow, so that its type is still legible on a phone
DASHED: dict[str, Any] = {"stroke": GREY, "stroke_dasharray": "6 4"}
MOST_RINGED = 100


def layer(frame: int, *parts: str) -> str:
    return svg.tag("g", "".join(parts), data_frame=frame)


def scene(
    data: TrainingSet,
    updates: list[Update],
    names: Sequence[str],
    labels: tuple[str, str],
) -> str:
    """The mistaken sample, and the boundary before and after."""
    sheet, legend = Sheet(WIDTH), class_legend(labels)
    legend.append((svg.ring((0, 0), 8, 2), "corrected"))
    legend.append((svg.patch(fill=TINT, stroke=GREY), "positive side"))
    if data.dimension > 2:
        remarks = [strips(sheet, data, updates)]
        notes = []
    else:
        view = Scene(sheet, data, names, nearest_points(data, updates))
        for frame, u in enumerate(updates):
            before = view.boundary(u.before, **DASHED) if u.k else ""
            sheet.add(
                layer(
                    frame, view.shade(u.after), before, view.boundary(u.after)
                )
            )
        sheet.add(view.frame, *map(view.mark, view.shown))
        for frame, u in enumerate(updates):
            rings = (
                view.mark(i) + svg.ring(view.sample(i), view.size + 5, 2)
                for i in u.corrected[:MOST_RINGED]
            )
            sheet.add(layer(frame, *rings, view.normal(u.after)))
        legend.append((svg.stroke(**{**BOUNDARY, **DASHED}), "before"))
        legend.append((svg.stroke(**BOUNDARY), "after"))
        remarks = view.remarks
        notes = [
            view.absence(u.after)
            or view.absence(u.before)
            and f"Before this update: {view.absence(u.before)}"
            for u in updates
        ]
    sheet.legend(legend)
    if any(len(update.corrected) > MOST_RINGED for update in updates):
        remarks.append(f"At most {MOST_RINGED} corrected samples are ringed.")
    for remark in filter(None, remarks):
        sheet.write(remark, fill=GREY)
    said = (
        f'<p data-frame="{i}">{svg.escape(n)}</p>' for i, n in enumerate(notes)
    )
    aside = f'<div class="aside">{"".join(said)}</div>' if any(notes) else ""
    return sheet.svg("The samples and the boundary") + aside


def nearest_points(data: TrainingSet, updates: list[Update]) -> list[Vector]:
    """A short run's early boundaries often just miss the data. This gives
    each one's point nearest the data's middle, for the frame to take in."""
    ranges = [as_fractions([min(c), max(c)]) for c in zip(*data.x)]
    middle, found = Vector((low + high) / 2 for low, high in ranges), []
    for update in updates if len(updates) <= 30 else []:
        f = converted_model(update.after)
        if any(f.w):
            way = -f.score(middle) / (f.w @ f.w) * f.w
            spans = [2 * (high - low) for low, high in ranges]
            if all(-span <= v <= span for v, span in zip(way, spans)):
                found.append(middle + way)
    return found


def strips(sheet: Sheet, data: TrainingSet, updates: list[Update]) -> str:
    """For many features: the scores before and after, on two number lines.
    Gives the remark on thinning."""
    shown, remark = thinned(data, 50)
    top = sheet.height
    for frame, update in enumerate(updates):
        corrected = list(update.corrected[:MOST_RINGED])
        drawn = shown + corrected
        part = TrainingSet(
            [data.x[i] for i in drawn], [data.y[i] for i in drawn]
        )
        both = scores(update.before, part), scores(update.after, part)
        sheet.height, parts = top, []
        for when, found in zip(("before", "after"), both):
            chart = Chart(
                sheet, 100, Axis.around([0, *both[0], *both[1]]), None
            )
            side = svg.box(chart.x(0), chart.top, chart.right, chart.bottom)
            parts.append(svg.path([side], True, fill=TINT))
            parts.append(svg.path([[side[0], side[3]]], **BOUNDARY))
            when = when if update.k else "at the start"
            parts.append(chart.frame(f"score w·x + b, {when}"))
            for place, (i, score) in enumerate(zip(drawn, found)):
                x, y = chart.at(score, 0)
                at = x, y - data.y[i] * (10 + i * 7 % 29)  # spread, to be seen
                parts.append(svg.mark(at, data.y[i], 3.2))
                if place >= len(shown):
                    parts.append(svg.ring(at, 8, 2))
        sheet.add(layer(frame, *parts))
    return remark


def add_cursor(chart: Chart, k: list[int], values: list[Any]) -> None:
    for frame, at in enumerate(map(chart.at, k, values)):
        chart.sheet.add(layer(frame, svg.ring(at, 5.5, 2)))


def loss(updates: list[Update], losses: list[Any]) -> str:
    sheet, k = Sheet(WIDTH), [update.k for update in updates]
    chart = svg.curves(
        sheet, ("update k", "loss L"), k, [(losses, {"stroke": INK})]
    )
    add_cursor(chart, k, losses)
    return sheet.svg("The loss")


def bounds(
    plan: Plan, updates: list[Update], batch: bool, converged: bool
) -> str:
    """Novikoff's lower and upper bounds on ‖ŵ‖, or why there are none."""
    data, bias = plan.data, plan.bias
    if batch or any(plan.start.augmented):
        return "<p>They hold for single updates from a zero start.</p>"
    if not exceeded_limit(data):
        verdict, whose = decide(data, bias=bias), "the best separator's"
        if verdict.margin_squared is None:
            return "<p>This data is not separable, so there is no γ.</p>"
        r2, g2 = verdict.radius_squared, verdict.margin_squared
    elif converged:
        exact = converted(data, Fraction)
        whose = "the last plane's"
        r2 = Fraction(radius_squared(exact, bias=bias))
        g2 = Fraction(margin_squared(exact, converted_model(updates[-1].after)))
    else:
        return "<p>This data is too large to search for a separator.</p>"
    k, eta2 = [update.k for update in updates], Fraction(plan.eta) ** 2
    lower = [square_root(j * j * eta2 * g2) for j in k]
    upper = [square_root(j * eta2 * r2) for j in k]
    lengths = [length(update.after) for update in updates]
    styles = DASHED, {"stroke": INK}, DASHED | {"stroke_dasharray": "2 3"}
    sheet = Sheet(WIDTH)
    series = list(zip((upper, lengths, lower), styles))
    add_cursor(svg.curves(sheet, ("update k", "length"), k, series), k, lengths)
    meanings = "√k·ηR", "‖ŵ‖", "kηγ"
    sheet.legend(
        (svg.stroke(stroke_width=1.6, **s), m) for s, m in zip(styles, meanings)
    )
    squeezes = (
        svg.tag(
            "p",
            "{} ≤ ‖ŵ‖ = {} ≤ {}".format(*map(notation.typeset, three)),
            data_frame=i,
        )
        for i, three in enumerate(zip(lower, lengths, upper))
    )
    return (
        sheet.svg("Novikoff's bounds")
        + "".join(squeezes)
        + f"<p>With {whose} γ, the two bounds meet at k = "
        f"{notation.typeset(r2 / g2)}. No run can go past that.</p>"
    )


def length(model: Perceptron) -> Any:
    w_hat = converted_model(model).augmented
    return square_root(w_hat @ w_hat)
