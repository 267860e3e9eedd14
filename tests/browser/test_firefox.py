"""One pass in Firefox: after the same keys, every kind of page reads and looks as it does in Chromium."""

from pathlib import Path

import numpy as np

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
HILLS = EXAMPLES / "hills.tif"
JOBS = [
    ["settle", EXAMPLES / "settle.txt"],
    ["spread", EXAMPLES / "spread.txt"],
    ["label", EXAMPLES / "label.csv"],
    ["sieve", EXAMPLES / "label.csv", "--min-cells", 2],
    ["band", HILLS, "--sites", EXAMPLES / "villages.csv"],
    ["network", HILLS, "--select", "1200..", "--dispersal", 2000, "--importance", "--corridor-width", 100],
    ["flood", HILLS, "--from-rim", "--level", "1000,1100"],
    ["peaks", HILLS],
    ["drain", HILLS, "--min-area", "10ha"],
    ["route", HILLS, "--walk", "--sites", EXAMPLES / "villages.csv"],
    ["current", "--cost", HILLS, "--sites", EXAMPLES / "villages.csv"],
]
PRESSES = [
    ("#slider", "End"),
    ("#slider", "ArrowLeft"),
    ("#headings button", "Enter"),
    ("#rows button", "Enter"),
    ("#map", "0"),
]

READ = """[...document.querySelectorAll("h1, .status, .more, #chosen, #tables, #legend")].map((e) => e.textContent)"""
# The mean colour of the map, which hardly depends on its size or on how a browser smooths lines.
LOOK = """new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => {
    const map = document.getElementById("map");
    const { data } = map.getContext("2d").getImageData(0, 0, map.width, map.height);
    const sums = [0, 0, 0, 0];
    for (let at = 0; at < data.length; at++) sums[at % 4] += data[at];
    done(sums.slice(0, 3).map((sum) => (255 * sum) / sums[3]));
})))"""


def test_firefox_shows_what_chromium_shows(report, firefox):
    firefox.resize(1200, 900)
    for job in JOBS:
        shown = report(*job)
        firefox.open(shown.path.as_uri())
        for selector, key in PRESSES:
            shown.page.press(selector, key)
            firefox.press(selector, key)
            assert firefox.evaluate(READ) == shown.page.evaluate(READ), (job, selector, key)
        np.testing.assert_allclose(firefox.evaluate(LOOK), shown.page.evaluate(LOOK), atol=4, err_msg=str(job))
