"""`export`, as far as it can be tried without a compiler."""

import pytest

from tests.command import refusal, run
from tests.exporting import EXACT, FLOAT, HOSTILE, Job, exported, hostile_file


def loaded(code):
    scope = {"__builtins__": {"len": len, "zip": zip, "ValueError": ValueError}}
    exec(code, scope)  # with no way to import
    return scope


@pytest.mark.parametrize("job", EXACT + FLOAT, ids=str)
def test_the_predictor_agrees_on_every_row(tmp_path, job):
    export = exported(tmp_path, job, "python")
    module = loaded(export.code)
    assert list(map(module["predict"], export.rows)) == export.signs
    kinds = set(map(type, [*module["W"], module["B"]]))
    assert kinds == {int if job in EXACT else float}
    assert ("at a tie" in export.warning) == (job in FLOAT)


def test_a_tie_is_positive_and_a_short_row_is_refused(tmp_path):
    predict = loaded(exported(tmp_path, Job("book"), "python").code)["predict"]
    assert predict([2, 1]) == 1
    with pytest.raises(ValueError, match="2 features"):
        predict([2])


@pytest.mark.parametrize("text", HOSTILE)
def test_names_and_labels_stay_text(write, tmp_path, text):
    module = loaded(
        exported(tmp_path, hostile_file(write, text), "python").code
    )
    assert (module["FEATURES"], module["LABELS"]) == (
        (text,),
        {1: text, -1: "no"},
    )


def test_a_scale_that_rounds_the_inputs_is_warned_of(tmp_path):
    export = exported(tmp_path, Job("iris", "", 4, "setosa"), "c")
    assert "rounds the inputs" in export.warning


def test_weights_too_long_for_c_are_rounded_with_a_warning(tmp_path):
    job = Job("book", f"--start {10**30 + 1},{10**30},{-3 * 10**30}")
    assert "rounded to fit 64 bits" in exported(tmp_path, job, "c").warning
    assert not exported(tmp_path, job, "python").warning


def test_inputs_too_large_for_c_are_refused(write, tmp_path):
    model = tmp_path / "model.json"
    run(
        "train", write(f"{10**30},1\n-3,0\n"), "--max-epochs=2", "--save", model
    )
    assert "--to python" in refusal("export", model, "--to", "c")
