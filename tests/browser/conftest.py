"""Opens reports in a headless browser. A console error or a request for anything but the page fails the test."""

import csv
import json
import re
import subprocess
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from hands import Chromium, Firefox
from playwright.sync_api import Page, sync_playwright
from websockets.sync.client import connect

MAP_MARGIN = 8


@dataclass
class Report:
    """An open page, with the JSON that the command printed as it wrote it."""

    page: Page
    path: Path
    answer: dict

    def text(self, selector):
        return self.page.text_content(selector)

    def numbers(self, selector):
        return [float(found.replace(",", "")) for found in re.findall(r"-?\d[\d,]*(?:\.\d+)?", self.text(selector))]

    def rows(self, table="rows"):
        return self.page.eval_on_selector_all(
            f"#{table} tr", "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        )

    def all_rows(self, name=""):
        """Turns through a table from its first page to its last."""
        if self.page.is_visible(f"#pager{name}") and self.page.is_enabled(f"#earliest{name}"):
            self.page.press(f"#earliest{name}", "Enter")
        rows = self.rows(f"rows{name}")
        while self.page.is_enabled(f"#later{name}"):
            self.page.press(f"#later{name}", "Enter")
            rows += self.rows(f"rows{name}")
        return rows

    def chosen_row(self, table="rows"):
        return self.page.locator(f"#{table} [aria-current] td").all_text_contents()

    def tab_to(self, selector):
        """Presses Tab until an element has the focus."""
        for _ in range(80):
            self.page.keyboard.press("Tab")
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    def keys(self, *names):
        for name in names:
            self.page.keyboard.press(name)

    def table_file(self, name):
        with (self.path.parent / name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def drawn(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def picture(self, canvas="map"):
        self.drawn()
        return self.page.evaluate("id => document.getElementById(id).toDataURL()", canvas)

    def point(self, shape, row, col):
        """Where the middle of a square cell lies on the canvas, while the whole map shows."""
        box = self.page.locator("#map").bounding_box()
        side = min((box["height"] - 2 * MAP_MARGIN) / shape[0], (box["width"] - 2 * MAP_MARGIN) / shape[1])
        x, y = (col + 0.5 - shape[1] / 2) * side, (row + 0.5 - shape[0] / 2) * side
        return box["width"] / 2 + x, box["height"] / 2 + y

    def hover(self, shape, row, col):
        """Points at a cell, and returns what the page says of it."""
        box = self.page.locator("#map").bounding_box()
        x, y = self.point(shape, row, col)
        self.page.mouse.move(box["x"] + x, box["y"] + y)
        return self.text("#cell")

    def click(self, shape, row, col):
        x, y = self.point(shape, row, col)
        self.page.click("#map", position={"x": x, "y": y})

    def colour(self, shape, row, col):
        self.drawn()
        read = "([x, y]) => [...map.getContext('2d').getImageData(x, y, 1, 1).data]"
        return self.page.evaluate(read, self.point(shape, row, col))

    def drag(self, selector, start, end):
        """Drags across an element, between two shares of its width."""
        self.page.locator(selector).evaluate("element => element.scrollIntoView({ block: 'nearest' })")
        box = self.page.locator(selector).bounding_box()
        y = box["y"] + box["height"] / 2
        self.page.mouse.move(box["x"] + start * box["width"], y)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + end * box["width"], y, steps=2)
        self.page.mouse.up()


@pytest.fixture(scope="session")
def chromium(installed):
    path = installed("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def firefox(installed, tmp_path_factory):
    profile, path = tmp_path_factory.mktemp("profile"), installed("firefox", "firefox-esr")
    command = [path, "--headless", "--offline", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))[0]
            # A full pipe would stop it.
            threading.Thread(target=process.stderr.read, daemon=True).start()
            with connect(f"{address}/session", proxy=None, ping_interval=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


DEVICES = {
    "desktop": {"viewport": {"width": 1200, "height": 900}},
    "phone": {"viewport": {"width": 320, "height": 640}, "has_touch": True},
}


@pytest.fixture
def device():
    """A test that is parametrised with this name runs on other `DEVICES`."""
    return "desktop"


@pytest.fixture(scope="session")
def tab_on(chromium):
    """One tab for each device serves every test, since opening one takes longer than most tests do."""
    return cache(lambda device: chromium.new_page(offline=True, **DEVICES[device]))


@pytest.fixture
def report(tab_on, device, landbridge, tmp_path):
    """Runs the command with --report, and opens the page."""
    page = tab_on(device)
    faults, opened = [], []
    listeners = {
        "console": lambda message: message.type == "error" and faults.append(message.text),
        "pageerror": lambda error: faults.append(str(error)),
        "request": lambda request: request.url not in opened and faults.append(request.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)

    def open_report(*arguments, **keywords):
        path = tmp_path / f"page{len(opened)}.html"
        answer = json.loads(landbridge(*arguments, "--json", "--report", path, **keywords).stdout)
        opened.append(path.as_uri())
        page.goto(path.as_uri())
        page.wait_for_selector("body:not([aria-busy])")
        return Report(page, path, answer)

    yield open_report
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    # The next test must find the tab as if it were new.
    page.goto("about:blank")
    page.mouse.move(0, 0)
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(DEVICES[device]["viewport"])
    assert faults == []


@pytest.fixture(params=["chromium", "firefox"])
def by_hand(request, report):
    """Runs the command with --report, and opens the page in each browser. The hand that it gives has the `report`."""

    def open_page(*arguments, size=(1280, 800), **keywords):
        shown = report(*arguments, **keywords)
        hand = Chromium(shown.page) if request.param == "chromium" else request.getfixturevalue("firefox")
        hand.report = shown
        hand.resize(*size)
        hand.open(shown.path.as_uri())
        hand.move(0, 0)
        return hand

    return open_page
