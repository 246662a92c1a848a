"""`make screenshot`: the README's picture of the book."""

import shutil

from playwright.sync_api import sync_playwright

from docs.book.pages import ROOT

if __name__ == "__main__":
    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        page = browser.new_page(viewport={"width": 1100, "height": 900})
        page.goto((ROOT / "build" / "book" / "primal.html").as_uri())
        page.click("[name=run]")
        page.wait_for_selector(".printed")
        page.screenshot(path=ROOT / "docs" / "figures" / "page.png")
