"""The playground, against the library."""

import re

from playwright.sync_api import expect

from perceptron import TrainingSet, dual, primal
from perceptron.beyond.separability import decide


def settled(page):
    """The samples on the board, once the page has answered for them."""
    page.wait_for_function(
        "axes.length && !busy && $('#panel').ariaBusy == 'false'"
    )
    labels = [g.get_attribute("aria-label") for g in marks(page).all()]
    rows = [re.findall(r"-?\d+", t.replace("−", "-"))[1:] for t in labels]
    return [tuple(map(int, row)) for row in rows]


def marks(page):
    return page.locator("#points g")


def centre(mark):
    box = mark.locator("rect").bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def agrees(page, rows, form=primal, **options):
    assert settled(page) == rows
    data = TrainingSet([row[:2] for row in rows], [row[2] for row in rows])
    table = [
        row.replace("−", "-").split("\t")[1:4]
        for row in page.locator("#rows tr").all_inner_texts()[1:]
    ]
    assert table == [
        [str(s.index + 1), str(tuple(s.alpha)), str(s.b)]
        if form is dual
        else [str(s.index + 1), str(tuple(s.model.w)), str(s.model.b)]
        for s in form.steps(data, **options)
    ]
    assert f"within {int(decide(data).bound):,} up" in page.inner_text(
        "#verdict"
    )


def test_by_mouse_touch_and_keyboard(visit, page):
    page.set_viewport_size({"width": 1280, "height": 1000})
    visit("playground")
    agrees(page, [(3, 3, 1), (4, 3, 1), (1, 1, -1)])
    first, second, third = map(centre, marks(page).all())
    right, up = second - first, (first - third) / 2 - (second - first)

    def place(x, y):
        z = third + (x - 1) * right + (y - 1) * up
        return z.real, z.imag

    def drag(start, end):
        page.mouse.move(*place(*start))
        page.mouse.down()
        page.mouse.move(*place(*end), steps=5)
        page.mouse.up()

    drag((1, 1), (2, 0))
    agrees(page, [(3, 3, 1), (4, 3, 1), (2, 0, -1)])
    w1, w2, b = primal.train(
        TrainingSet([(3, 3), (4, 3), (2, 0)], [1, 1, -1])
    ).model.augmented
    for x, y in page.evaluate("frames[frame].sides[1]"):
        assert abs(w1 * x + w2 * y + b) < 1e-9

    drag((3, 3), (1, 3))
    drag((2, 0), (2, 3))
    assert settled(page) == [(1, 3, 1), (4, 3, 1), (2, 3, -1)]
    verdict = page.inner_text("#verdict")
    assert "positive: 2/3·(1, 3) + 1/3·(4, 3)\n  negative: 1·(2, 3)" in verdict
    assert "(2, 3), at the ×" in page.inner_text("#gist")
    assert "cycle" in page.inner_text("#summary")

    touch = page.context.new_cdp_session(page)
    for kind, at in [
        ("Start", [(2, 3)]),
        ("Move", [(2, 2)]),
        ("Move", [(2, 1)]),
        ("End", []),
    ]:
        points = [dict(zip("xy", place(*point))) for point in at]
        event = {"type": f"touch{kind}", "touchPoints": points}
        touch.send("Input.dispatchTouchEvent", event)
    page.touchscreen.tap(*place(0, 0))
    expect(marks(page)).to_have_count(4)
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    rows = [(1, 3, 1), (4, 3, 1), (2, 1, -1), (1, 0, -1)]
    agrees(page, rows)

    page.select_option("[name=form]", "dual")
    page.select_option("[name=order]", "random")
    page.fill("[name=eta]", "3")
    agrees(page, rows, dual, order="random", eta=3)
    page.fill("#work", page.inner_text("#table"))
    page.click("#grade")
    expect(page.locator("#marks")).to_contain_text("Correct")
    page.click("#step")
    page.click("#step")
    assert "Update 1," in page.inner_text("#story")
    marks(page).last.press("Delete")
    agrees(page, rows[:3], dual, order="random", eta=3)


def test_pasted_rows_and_tables(visit):
    page = visit("zh/playground")
    settled(page)
    page.fill("#work", "(3, 3) 1\n(2, 2) 2")
    page.click("#grade")
    expect(page.locator("#marks")).to_contain_text("bias-unsigned")

    page.fill("[name=eta]", "<b>0")
    expect(page.locator("#summary")).to_contain_text("'<b>0' is not a positive")
    page.fill("[name=eta]", "1")
    for text, message in [
        ("1,2,a\n3,<img src=x>,b\n4,5,a", "'<img src=x>'"),
        ("1,2,3,a\n3,4,5,b", "takes 2 features"),
        ("5,5,<i>b\n0,1,<i>a", "positive: <i>b"),
    ]:
        page.fill("#pasted", text)
        page.click("#use")
        expect(page.locator("#note")).to_contain_text(message)
    agrees(page, [(5, 5, 1), (0, 1, -1)])
    page.set_viewport_size({"width": 340, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
