"""The site judges as the command does, and says so where it cannot."""

import json
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "web" / "dist"
SOLUTIONS = ROOT / "crates" / "judge" / "tests" / "solutions"
LANGUAGES = {".py": "python", ".js": "javascript", ".cpp": "cpp"}
PATIENCE = 300_000


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.asked.append(self.path)


@pytest.fixture(scope="module")
def server(installed):
    installed("npm")
    assert (SITE / "index.html").exists(), "run scripts/site first"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=SITE.parent)) as server:
        # As on GitHub Pages, it is not at the root.
        server.asked, server.address = [], f"http://127.0.0.1:{server.server_port}/dist/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


class Site:
    def __init__(self, page, address):
        self.page, self.address = page, address

    def open(self, name, language, code=None):
        self.page.add_init_script(f"try {{ localStorage['landbridge.language'] ??= '{language}' }} catch {{}}")
        self.page.goto(f"{self.address}{name}.html")
        self.page.wait_for_selector(".cm-content")
        if code is not None:
            self.write(code)

    def write(self, code):
        self.page.focus(".cm-content")
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(code)

    def press(self, button):
        """Returns the verdict."""
        self.page.click(f"#{button}")
        self.page.wait_for_selector("#stop", state="hidden", timeout=PATIENCE)
        assert self.text("status") == ""
        return self.page.get_attribute("#result", "data-verdict")

    def text(self, name):
        found = self.page.query_selector(f"#{name}")
        return found and found.text_content()


@pytest.fixture
def site(chromium, server):
    context = chromium.new_context(viewport={"width": 1280, "height": 800})
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    context.on(
        "request", lambda request: request.url.startswith((server.address, "blob:")) or faults.append(request.url)
    )
    yield Site(page, server.address)
    context.close()
    assert faults == []


@pytest.mark.parametrize(
    "name",
    [
        "band/right.py",
        "band/four_neighbours.py",
        "band/pointer_past_end.py",
        "settle/recursion_limit.py",
        "spread/endless_find.py",
        "settle/right.js",
        "settle/no_abs.js",
        "spread/right.js",
        "band/never_ends.js",
        "settle/right.cpp",
        "band/ignores_office.cpp",
    ],
)
def test_the_verdict_the_input_and_the_hint_are_the_commands(name, site, landbridge, installed):
    source = SOLUTIONS / name
    installed("g++")
    solution = ["--", sys.executable, "-S", source] if source.suffix == ".py" else [source]
    is_right = source.stem == "right"
    options = ["--cases", 1, "--time-limit", 60] if is_right else []
    told = json.loads(landbridge("check", source.parent.name, "--json", *options, *solution, code=1 - is_right).stdout)
    site.open(source.parent.name, LANGUAGES[source.suffix], source.read_text())
    found = [site.press("submit"), site.text("failing"), site.text("expected"), site.text("hint")]
    assert found == [told["verdict"], told.get("input"), told.get("expected"), told.get("hint")]
    assert ("measured" in (site.text("limits") or "")) == (told["verdict"] in ("AC", "TLE"))


CPP = "#include <bits/stdc++.h>\nusing namespace std;\nint main() {"
# Each reads the first sample of band, whose answer is 0.
RUNS = {
    "python": [
        ("import io, os\nprint(len(io.BytesIO(os.read(0, os.fstat(0).st_size)).read().split()) - 7)", "AC", ""),
        ("import sys\nprint(len(open('/dev/stdin').read().split()) - 7, flush=True)\nimport os; os._exit(0)", "AC", ""),
        ("import sys\nsys.setrecursionlimit(10**6)\nf = lambda n: n and f(n - 1)\nprint(f(100000))", "AC", ""),
        ("import os\ntry: print(0, flush=True), print(1), os._exit(0)\nexcept: print(2)", "AC", ""),
        ("import array\narray.array('l', [10**18])", "none", "lacks"),
        ("print(", "CE", "SyntaxError"),
        ("print('<img src=x>')", "WA", "<img src=x>"),
        ("while True: print(1)", "WA", "1 MB"),
        ("a = []\nwhile True: a.append([0] * 100000)", "MLE", ""),
        ("import threading\nthreading.Thread(target=print).start()", "none", "thread"),
    ],
    "javascript": [
        (
            "const rl = require('readline').createInterface(process.stdin);\nlet n = 0;\n"
            "rl.on('line', () => n++).on('close', () => { console.log(n - 5); process.exit(); });",
            "AC",
            "",
        ),
        ("let s = '';\nprocess.stdin.on('data', (d) => s += d).on('end', () => console.log(s[0] - 2));", "AC", ""),
        ("(async () => { await 1; missing(); })();", "RE", "ReferenceError"),
        ("const f = () => 1 + f();\nf();", "RE", "call stack"),
        ("process.stdout.write(0);", "RE", "must be a string"),
        ("const b = require('fs').readFileSync(0);\nconsole.log(b.slice(0, b.indexOf(10)).toString() - 2);", "AC", ""),
        (
            "location = [0];\nprocess.stdin.on('data', function (b) { this.pause(console.log(b[location[0]] - 50)) })",
            "AC",
            "",
        ),
        ("require('fs').readFileSync(0).readUInt8(0);", "none", "readUInt8"),
        ("let let", "CE", "SyntaxError"),
        ("for (;;) console.log(1);", "WA", "1 MB"),
        ("require('os');", "none", "lacks"),
        ("import fs from 'fs';", "none", "ES module"),
    ],
    "cpp": [
        (f'{CPP} int a[1] = {{0}}; random_shuffle(a, a + 1); printf("%.0Lf", a[0] * 1.0L); }}', "AC", ""),
        (f"{CPP} ios::sync_with_stdio(0); int n; cin >> n; getchar(); cout << 0; }}", "none", "scanf"),
        ("int main() { return 0 }", "CE", "expected"),
        (
            '#include <cstdio>\nint main() { int n; scanf("%d", &n); int a[n] = {0}; printf("%d", a[1]); }',
            "none",
            "Clang",
        ),
        ('#include <cstdio>\nint main() { long x = 1; printf("%d", int(sizeof x) - 8); }', "none", "64 bits"),
    ],
}


@pytest.mark.parametrize("language", RUNS)
def test_ways_to_read_and_ways_to_end(language, site):
    site.open("band", language)
    for code, verdict, words in RUNS[language]:
        site.write(code)
        assert (site.press("run"), words in site.text("result")) == (verdict, True), code


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("javascript", "const f = (n) => n && 0 * f(n - 1);\nconsole.log(f(200000));"),
        (
            "python",
            "import sys, functools\nsys.setrecursionlimit(10**6)\n"
            "f = functools.cache(lambda n: n and f(n - 1))\nprint(f(9000))",
        ),
    ],
)
def test_a_deep_recursion_is_no_fault_of_the_solution(language, code, site):
    site.open("spread", language, code)
    site.page.fill("#input", "2000 2\n1 1\n1 2\n")
    assert site.press("run") == "none"
    assert ("small stack" in site.text("cause"), site.text("command").split()[:3]) == (
        True,
        ["landbridge", "check", "spread"],
    )


def test_a_right_recursive_find_gets_no_verdict(site):
    site.open("spread", "cpp", (SOLUTIONS / "spread" / "right.cpp").read_text())
    assert (site.press("submit"), "failed none" in site.text("cause")) == ("none", True)


def test_an_index_past_the_end_is_named_as_by_the_command(site):
    site.open("band", "cpp", (SOLUTIONS / "band" / "reads_past_heights.cpp").read_text())
    assert site.press("submit") != "AC"
    assert "outside an array" in site.text("hint")


def test_a_solution_reaches_no_server_and_no_storage(site, server):
    code = f"""(async () => {{
        const tries = [() => fetch("{server.address}reached"), () => import("{server.address}reached"),
            () => importScripts("{server.address}reached"), () => indexedDB.open("x"), () => caches.keys(),
            () => localStorage.length];
        for (const attempt of tries)
            try {{ await attempt(); console.log("reached"); }} catch {{ console.log("refused"); }}
    }})();"""
    site.open("band", "javascript", code)
    site.press("run")
    assert set(site.text("got").split()) == {"refused"}
    assert not any("reached" in path for path in server.asked)


def test_an_endless_loop_leaves_the_page_alive_and_the_code_kept(site):
    site.open("settle", "javascript", "for (;;);")
    site.page.click("#submit")
    site.page.wait_for_selector("#status:has-text('sample')")
    site.write("for (;;); // edited meanwhile")
    site.page.click("#stop")
    assert site.text("status") == "Stopped."
    site.page.reload()
    assert site.page.text_content(".cm-content") == "for (;;); // edited meanwhile"


def test_a_learner_on_a_phone_in_korean(site, landbridge):
    page = site.page
    page.set_viewport_size({"width": 360, "height": 720})
    site.open("settle.ko", "javascript", (SOLUTIONS / "settle" / "no_abs.js").read_text())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.keyboard.press("Control+Shift+Enter")
    page.wait_for_selector("#result[data-verdict=WA]", timeout=PATIENCE)
    assert "틀렸습니다" in site.text("result")
    page.click("#result button")
    sentence = page.frame_locator("#player iframe").locator("body:not([aria-busy]) h1").text_content()
    assert sentence in landbridge("settle", "--lang", "ko", "--explain", stdin=site.text("failing")).stdout
    page.click("#playback button")

    hints = page.locator("#hints summary")
    hints.first.click()
    assert [hints.nth(place).is_visible() for place in range(3)] == [True, True, False]
    page.select_option("#language", "java")
    assert site.text("command") == "landbridge check settle Main.java"
    page.click("nav a")
    # Scripts fill in both pages, some time after they show.
    expect(page.locator(".mark").first).to_have_text("시도함", timeout=PATIENCE)
    page.go_back()
    expect(page.locator("#hints details details summary").first).to_be_visible(timeout=PATIENCE)


def test_the_first_pages_are_light_and_need_no_script(chromium, server):
    first = [path for path in (SITE / "assets").glob("*.*s") if path.stem not in (*LANGUAGES.values(), "compiler")]
    assert sum(path.stat().st_size for path in [*first, SITE / "band.ko.html"]) < 1e6
    context = chromium.new_context(java_script_enabled=False)
    page = context.new_page()
    page.goto(server.address)
    page.click("main a:has-text('band')")
    assert page.locator(".language-input").count() == 3
    context.close()
