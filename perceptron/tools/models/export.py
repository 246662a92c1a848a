"""A saved model as source code that needs nothing else.

The user's names and labels appear only in string literals, fully escaped.
"""

import math
import textwrap
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from perceptron.beyond._integers import as_integers
from perceptron.tools._numbers import as_fractions, exact, rounded, to_float
from perceptron.tools._text import plural
from perceptron.tools.models.modelfile import Saved

__all__: list[str] = []

HEADROOM = 16  # inputs may be this many times the training data's, if possible
TOP = {32: 2**31 - 1, 64: 2**63 - 1}


@dataclass
class Predictor:
    """ŵ as it will be written, and what its user must be told. For integers
    in C, the bits of an input and of the score, and the safe input range."""

    w_hat: list[Any]
    remarks: list[str]
    warning: str = ""
    bits: tuple[int, int] | None = None
    limit: int = 0


def prepare(saved: Saved, language: str, scale: int | None) -> Predictor:
    w_hat = as_fractions(saved.model.augmented)
    if scale is None and (saved.decimals or as_integers(w_hat)[1] > 1):
        return in_floats(saved)
    remark = "Inputs must be integers."
    if scale is not None:
        w_hat = as_fractions(as_integers(w_hat[:-1] + [w_hat[-1] * scale])[0])
        common = math.gcd(*map(int, w_hat)) or 1
        w_hat = [v / common for v in w_hat]
        remark = f"Give each input times {scale}, rounded to an integer."
    predictor = Predictor(list(map(int, w_hat)), [remark])
    if (scale or 1) % 10**saved.decimals:
        predictor.warning = (
            f"The training data had {plural(saved.decimals, 'decimal place')}, "
            "so this "
            "scale rounds the inputs, which can change a prediction."
        )
    elif saved.arithmetic == "float" and scale is not None:
        predictor.warning = (
            "The model was trained in floats and this predictor is exact, so "
            "the two can differ at a tie."
        )
    if language == "c":
        fit(predictor, math.ceil(saved.largest * (scale or 1)))
    else:
        predictor.remarks.append(
            "Any integer is safe: Python's do not overflow."
        )
    return predictor


def in_floats(saved: Saved) -> Predictor:
    w_hat = list(map(to_float, saved.model.augmented))
    if any(bool(v) != bool(u) for v, u in zip(w_hat, saved.model.augmented)):
        raise ValueError("a weight is too small for a float; use --scale N")
    warning = (
        "This predictor rounds: at a tie, where the exact score is zero or "
        "nearly so, it can differ from `perceptron predict`. For integers "
        f"only, export with --scale {exact(10**saved.decimals)}."
    )
    return Predictor(w_hat, [], warning)


def safe_input(w_hat: list[int], bits: int) -> int:
    """Up to this, |b| + Σ|wⱼ|·|xⱼ| fits, and so does each partial sum.

    >>> from perceptron.tools.models.export import c_string, safe_input
    >>> safe_input([1, 1, -3], 32) == (2**31 - 1 - 3) // 2
    True
    """
    return (TOP[bits] - abs(w_hat[-1])) // (sum(map(abs, w_hat[:-1])) or 1)


def fit(predictor: Predictor, largest: int) -> None:
    """Choose C's types; if even 64 bits are too few, shorten the weights."""
    w_hat, largest = predictor.w_hat, max(largest, 1)
    if safe_input(w_hat, 64) < largest:
        if largest * len(w_hat) > 2**40:
            raise ValueError(
                f"inputs up to {rounded(largest)} leave no room for weights in "
                "64 bits; use a smaller --scale, or --to python"
            )
        reach = sum(map(abs, w_hat[:-1])) * largest * HEADROOM + abs(w_hat[-1])
        shrink = Fraction(TOP[64] // 2, reach)
        w_hat = predictor.w_hat = [round(v * shrink) for v in w_hat]
        predictor.warning = (
            f"{predictor.warning} The weights were rounded to fit 64 bits, so "
            "at or very near a tie this predictor can differ from `perceptron "
            "predict`."
        ).strip()
    score = 32 if safe_input(w_hat, 32) >= HEADROOM * largest else 64
    inputs = 32 if HEADROOM * largest <= TOP[32] else 64
    predictor.bits = inputs, score
    predictor.limit = min(safe_input(w_hat, score), TOP[inputs])
    predictor.remarks.append(
        f"Nothing overflows while every input lies within +-{predictor.limit}."
    )


def preface(predictor: Predictor, margin: str) -> str:
    text = " ".join(
        [
            "A perceptron. predict(x) takes the features in the order listed,",
            "and gives +1 or -1; a score of zero gives +1.",
            *predictor.remarks,
            predictor.warning,
        ]
    )
    return textwrap.fill(
        text,
        78,
        initial_indent=margin,
        subsequent_indent=margin,
        break_on_hyphens=False,
    )


def c_string(text: str) -> str:
    r"""UTF-8, with all but the plainest bytes in octal.

    >>> print(c_string('a"??/'))
    "a\042\077\077\057"
    """
    plain = b" _.,+-()"
    parts = (
        chr(byte)
        if bytes([byte]).isalnum() or byte in plain
        else f"\\{byte:03o}"
        for byte in text.encode("utf-8", "replace")
    )
    return '"' + "".join(parts) + '"'


def to_c(saved: Saved, predictor: Predictor) -> str:
    (*w, b), labels = predictor.w_hat, saved.labels
    given = total = "double"
    extra = ""
    if predictor.bits:
        given, total = (f"int{bits}_t" for bits in predictor.bits)
        extra = f"#define PREDICT_INPUT_LIMIT {predictor.limit}\n"
    weights = ",\n        ".join(map(repr, w))
    names = ",\n        ".join(map(c_string, saved.layout.names))
    return f"""\
/*
{preface(predictor, " * ")}
 */
#ifndef PERCEPTRON_PREDICT_H
#define PERCEPTRON_PREDICT_H

#include <stdint.h>

#define PREDICT_FEATURES {len(w)}
{extra}
typedef {given} predict_input;

static inline const char *predict_feature(int j)
{{
    static const char *const names[PREDICT_FEATURES] = {{
        {names}
    }};
    return names[j];
}}

static inline const char *predict_label(int sign)
{{
    return sign > 0 ? {c_string(labels.positive)} : {c_string(labels.negative)};
}}

static inline int predict(const predict_input x[PREDICT_FEATURES])
{{
    static const {total} w[PREDICT_FEATURES] = {{
        {weights}
    }};
    const {total} b = {b!r};
    {total} score = 0;
    for (int j = 0; j < PREDICT_FEATURES; j++)
        score += w[j] * x[j];
    return score + b >= 0 ? +1 : -1;
}}

#endif"""


def to_python(saved: Saved, predictor: Predictor) -> str:
    (*w, b), labels = predictor.w_hat, saved.labels
    names = "".join(f"    {name!a},\n" for name in saved.layout.names)
    weights = "".join(f"    {weight!r},\n" for weight in w)
    return f"""\
{preface(predictor, "# ")}

FEATURES = (
{names})
LABELS = {{+1: {labels.positive!a}, -1: {labels.negative!a}}}
W = (
{weights})
B = {b!r}


def predict(x):
    if len(x) != len(W):
        raise ValueError("expected {len(w)} features")
    score = 0
    for weight, value in zip(W, x):
        score += weight * value
    return +1 if score + B >= 0 else -1"""
