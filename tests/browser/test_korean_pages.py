"""The pages of the contest problems, in Korean."""

import re
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
# The command, the file's name, the keys of the keyboard and the formats.
UNTRANSLATED = {"landbridge", "settle", "spread", "band", "txt", "Space", "Home", "End", "Shift", "Tab", "Enter"} | {
    "PNG",
    "CSV",
}


@pytest.mark.parametrize("device", ["desktop", "phone"])
@pytest.mark.parametrize(
    ("problem", "status"),
    [("settle", "2일째.*나라 2곳"), ("spread", "3년째.*문명 1개"), ("band", "고도 5")],
)
def test_no_english_is_left(report, problem, status):
    shown = report(problem, EXAMPLES / f"{problem}.txt", "--lang", "ko")
    shown.keys("End")
    assert re.search(status, shown.text("#status"))
    assert shown.page.get_attribute("html", "lang") == "ko"
    shown.page.press("#rows tr button", "Enter")
    shown.tab_to("#map")
    labels = shown.page.eval_on_selector_all("[aria-label]", "all => all.map(one => one.ariaLabel)")
    words = re.findall(r"[A-Za-z]{3,}", " ".join([shown.page.inner_text("body"), *labels]))
    assert set(words) - UNTRANSLATED == set()
    assert shown.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
