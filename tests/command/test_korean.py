"""What a learner reads is in Korean or in English, and what a program reads is the same in both."""

import json
import re
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
PROBLEMS = {"settle": "16234", "spread": "14868", "band": "2842"}
TERMS = {
    "settle": (["Day 1", "countries", "union"], ["1일째", "나라", "연합"]),
    "spread": (["Year 1", "civilisation"], ["1년째", "문명"]),
    "band": (["post office", "house"], ["우체국", "집"]),
}


def english_words(text):
    return set(re.findall(r"[A-Za-z]{3,}", text)) - {"low", "high", "report"}


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_steps_use_the_problems_own_words(landbridge, problem):
    texts = [
        landbridge(problem, EXAMPLES / f"{problem}.txt", "--explain", "--lang", lang).stdout for lang in ("en", "ko")
    ]
    for text, terms in zip(texts, TERMS[problem], strict=True):
        assert [term for term in terms if term not in text] == []
    assert not re.search(r"[Rr]ound |region|source|group|site", texts[0])
    assert english_words(texts[1]) == set()
    assert texts[0].splitlines()[-1] == texts[1].splitlines()[-1]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_number_is_a_name_and_json_has_no_language(landbridge, problem):
    case = landbridge("gen", PROBLEMS[problem], "--kind", "tiny").stdout
    assert case == landbridge("gen", problem, "--kind", "tiny").stdout
    korean = landbridge(PROBLEMS[problem], "--json", "--lang", "KO", stdin=case).stdout
    assert korean == landbridge(problem, "--json", stdin=case).stdout


@pytest.mark.parametrize(("lang", "words"), [("en", "left out"), ("ko", "생략")])
def test_a_large_grid_says_that_its_maps_are_left_out(landbridge, lang, words):
    case = landbridge("gen", "settle", "--kind", "busy", "--size", 21).stdout
    first = landbridge("settle", "--explain", "--lang", lang, stdin=case).stdout.splitlines()[0]
    assert words in first
    assert "--report" in first


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        ("settle", "2 1 5\n1 2\n3"),
        ("settle", "2 1 5\n1 2\n3 4 5"),
        ("settle", "2 1 5\n1 2\n3 x"),
        ("settle", "2 1 5\n1 2\n3 101"),
        ("settle", "2\n9\n5"),
        ("spread", "3 2\n1 1\n4 1"),
        ("spread", "3 2\n1 1\n1 1"),
        ("band", "2\nP.\nPK"),
        ("band", "2\nP.\n.."),
        ("band", "2\nP.\n.?"),
    ],
)
def test_errors_in_contest_text(landbridge, problem, text):
    said = landbridge(problem, "--strict", "--lang", "ko", stdin=text, code=2).stderr
    assert all(name in said for name in ["오류", "표준 입력", "3번째 줄"])
    assert english_words(said) == set()


@pytest.mark.also_from_pip
@pytest.mark.parametrize(
    ("variables", "options", "start"),
    [
        ({"LANG": "ko_KR.UTF-8"}, [], "오류"),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "C"}, [], "error"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "ko_KR"}, [], "오류"),
        ({"LANG": "ko_KR.UTF-8"}, ["--lang", "en"], "error"),
    ],
)
def test_the_locale_is_the_default(landbridge, monkeypatch, variables, options, start):
    monkeypatch.delenv("LC_MESSAGES")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert landbridge("band", *options, code=2).stderr.startswith(start)


def test_a_raster_stays_in_english(landbridge, tmp_path):
    (tmp_path / "in.csv").write_text("1,3\n")
    done = landbridge("settle", "in.csv", "--max-diff", 2, "--explain", "--lang", "ko")
    assert "Round 1" in done.stdout
    assert "영어" in done.stderr


def test_the_report_of_check(landbridge):
    def check(*options):
        solution = [sys.executable, "-S", EXAMPLES / "wrong_band.py"]
        return landbridge("check", "2842", *options, "--", *solution, code=1).stdout

    text = check("--lang", "ko")
    assert "대각선" in text
    assert english_words(text) == {"sample", "echo", "landbridge", "band", "lang", "explain"}
    reports = [json.loads(check("--json", "--lang", lang)) for lang in ("ko", "en")]
    assert "diagonally" in reports[0]["hint"]
    assert reports[0]["hint"] == reports[1]["hint"]


def test_the_errors_of_check_and_gen(landbridge):
    landbridge("check", "band", "a.py", "--lang", "ko", code=2, naming=["a.py", "파일"])
    landbridge("gen", "band", "--size", 51, "--lang", "ko", code=2, naming=["--size", "50 이하"])
    landbridge("check", "band", "a.out", "--lang", "ko", code=2, naming=["오류", "a.out", "소스"])


@pytest.mark.parametrize(
    "arguments",
    [
        "settle --report page.txt",
        "settle --out grid.png",
        "settle --picture absent/a.png",
        "settle --picture taken.png",
        "settle --out a.png --picture a.png",
        "settle in.txt --out in.txt",
        "gen settle --dir in.txt/more",
    ],
)
def test_why_a_file_cannot_be_written_is_said_in_korean(landbridge, tmp_path, arguments):
    text = "2 20 50\n50 30\n20 40\n"
    (tmp_path / "in.txt").write_text(text)
    (tmp_path / "taken.png").mkdir()
    message = landbridge(*arguments.split(), "--lang", "ko", stdin=text, code=2).stderr
    assert message.startswith("오류: ")
    assert english_words(re.sub(r"\(.*\)$|\S*\.[\w/]+", "", message.strip())) == set()
