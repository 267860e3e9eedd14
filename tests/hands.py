"""A mouse, a finger and a keyboard that work alike in Chromium and in Firefox."""

import json

WEBDRIVER_KEYS = {"End": "\ue010", "Home": "\ue011", "ArrowLeft": "\ue012", "ArrowRight": "\ue014", "Enter": "\ue006"}
OPENED = "new Promise((done) => setInterval(() => document.body.ariaBusy || done(true), 20))"


class Hand:
    """What follows from the few actions that each browser has in its own way."""

    def open(self, address):
        self.load_afresh(address)
        self.evaluate(OPENED)

    def rest(self, milliseconds=0):
        self.evaluate(
            f"new Promise((done) => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(done)), "
            f"{milliseconds}))"
        )

    def of(self, selector, expression):
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).{expression}")

    def text(self, selector):
        return self.of(selector, "textContent")

    def box(self, selector):
        return self.of(selector, "getBoundingClientRect().toJSON()")

    def within(self, selector, across=0.5, down=0.5):
        box = self.box(selector)
        return round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])

    def click_on(self, selector, times=1):
        self.of(selector, "scrollIntoView({ block: 'nearest' })")
        self.click(*self.within(selector), times)
        self.rest()

    def press(self, selector, *keys):
        self.of(selector, "focus()")
        self.keys(*keys)
        self.rest()

    def type(self, selector, text):
        self.of(selector, "select()")
        self.press(selector, *text, "Enter")


class Chromium(Hand):
    def __init__(self, page):
        self.page = page
        self.evaluate, self.move = page.evaluate, page.mouse.move

    def load_afresh(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def click(self, x, y, times=1):
        self.page.mouse.click(x, y, click_count=times)

    def wheel(self, x, y, turn):
        self.move(x, y)
        self.page.mouse.wheel(0, turn)
        self.rest()

    def swipe(self, points):
        touches = self.page.context.new_cdp_session(self.page)
        for at, (x, y) in enumerate(points):
            kind = "touchMove" if at else "touchStart"
            touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.rest()

    def keys(self, *keys):
        for key in keys:
            (self.page.keyboard.type if len(key) == 1 else self.page.keyboard.press)(key)


class Firefox(Hand):
    """Playwright drives only its own build of Firefox, so the few WebDriver BiDi commands needed are sent from here."""

    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.tab, self.viewport = None, None

    def send(self, method, **parameters):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        answer = json.loads(self.socket.recv(timeout=120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(self, expression):
        as_text = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        outcome = self.send("script.evaluate", expression=as_text, target={"context": self.tab}, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def load_afresh(self, address):
        # A tab that has just left a page now and then drops the next navigation, and never answers.
        if self.tab:
            self.send("browsingContext.close", context=self.tab)
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.tab, viewport=self.viewport)
        self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def resize(self, width, height):
        self.viewport = {"width": width, "height": height}
        if self.tab:
            self.send("browsingContext.setViewport", context=self.tab, viewport=self.viewport)

    def act(self, kind, actions, **more):
        source = {"type": kind, "id": f"{kind}{more}", "actions": actions, **more}
        self.send("input.performActions", context=self.tab, actions=[source])

    def move(self, x, y):
        self.act("pointer", [{"type": "pointerMove", "x": x, "y": y}])

    def click(self, x, y, times=1):
        self.move(x, y)
        self.act("pointer", [{"type": stroke, "button": 0} for stroke in ("pointerDown", "pointerUp")] * times)
        # Or the next click would count as one more of these.
        self.send("input.releaseActions", context=self.tab)

    def wheel(self, x, y, turn):
        self.move(x, y)
        self.act("wheel", [{"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": turn}])
        self.rest()

    def swipe(self, points):
        first, *rest = [{"type": "pointerMove", "x": x, "y": y} for x, y in points]
        down, up = [{"type": stroke, "button": 0} for stroke in ("pointerDown", "pointerUp")]
        self.act("pointer", [first, down, *rest, up], parameters={"pointerType": "touch"})
        self.rest()

    def keys(self, *keys):
        strokes = ("keyDown", "keyUp")
        self.act("key", [{"type": stroke, "value": WEBDRIVER_KEYS.get(key, key)} for key in keys for stroke in strokes])
