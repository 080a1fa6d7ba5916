"""A real Chromium, at a laptop's size or a phone's."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
_QUIET = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync""".split()


def program(*names):
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"{names[0]} is not installed")
    return found


@contextmanager
def opened(address, viewport=LAPTOP):
    """Yield the page. It may reach only files and loopback, and no script of its may fail."""
    chromium, faults = program("chromium", "chromium-browser", "google-chrome"), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        page = browser.new_page(viewport=viewport)
        page.set_default_timeout(120_000)
        page.route(
            lambda url: not url.startswith(("file:", "http://127.0.0.1:")), lambda r: r.abort()
        )
        page.on("pageerror", faults.append)
        page.goto(address)
        yield page
    assert faults == []


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def check_report(path):
    with opened(path.as_uri()) as page:
        for part in ("#answer > div", "#answer img"):
            box = page.locator(part).bounding_box()
            assert box["y"] + box["height"] <= LAPTOP["height"]
        assert "is best" in page.locator("#answer li").first.inner_text()
        page.set_viewport_size(PHONE)
        assert fits_its_width(page)
        table = page.locator(".table", has_text="ROUGE-2").filter(has_text="[0.").first
        assert table.evaluate("table => table.scrollLeft = 200") and table.evaluate(
            "t => t.scrollLeft"
        )
        assert table.locator("tbody th").first.bounding_box()["x"] >= 0
