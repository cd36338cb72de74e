"""A file host on loopback and a real Chromium, for the static site's tests and its benchmark."""

import os
import shutil
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import msgspec
from reader import Reader
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from arena.play.views import View

PHONE, DESKTOP, PROJECTOR = (360, 640), (1280, 800), (1920, 1080)
SUBFOLDER = "/course/week%201/"
HOME = f"regret-arena {SUBFOLDER}"
QUIET = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--mute-audio"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
PATIENCE = 180
"""Seconds. Only a failing test waits this long, so it can allow for a busy machine."""
DOUBLE_TAP = 0.4
"""Seconds. The site takes two quicker taps on one spot for a double tap."""
RECORDER = """
    window.exchanges = [];
    window.Worker = class extends Worker {
        constructor(...details) {
            super(...details);
            this.requests = [];
            this.addEventListener('message', ({data}) => {
                const request = data.reply && this.requests.shift();
                if (!request) return;
                exchanges.push([request, data.reply]);
                window.lastView = JSON.parse(data.reply).view ?? window.lastView;
            });
        }
        postMessage(message) {
            this.requests.push(message.request);
            super.postMessage(message);
        }
    };
"""
"""It notes each call that a page makes of Python, with the reply."""
SETTLED = """
    return !!document.querySelector('main :is(.screen, .lobby, .notice, .home)')
        && (window.lastView?.tick ?? null) === null
        && !document.querySelector('[aria-busy=true], [data-key=waiting], #loading:not([hidden])')
"""
CENTRE = """
    arguments[0].scrollIntoView({block: 'center'});
    const {x, y, width, height} = arguments[0].getBoundingClientRect();
    return {x: x + width / 2, y: y + height / 2};
"""


class Handler(SimpleHTTPRequestHandler):
    """The plainest of hosts: it compresses nothing, and sends no header about caching."""

    def translate_path(self, path):
        inside = path.startswith(SUBFOLDER)
        return super().translate_path(path.removeprefix(SUBFOLDER) if inside else "/missing")

    def do_GET(self):
        fault = next((f for part, f in self.server.faults.items() if part in self.path), None)
        if fault:
            fault(self)
        else:
            super().do_GET()

    def log_request(self, code="-", size="-"):
        self.server.requests.append((self.path.removeprefix(SUBFOLDER), int(code)))

    def log_message(self, format, *args):
        pass


class Host(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.folder = Path(folder)
        self.url = f"http://127.0.0.1:{self.server_port}{SUBFOLDER}"
        self.requests = []
        self.faults = {}
        self.spoiled = set()

    def spoil(self, part, answer):
        """Let a function answer in the host's place, for each path that has this part."""
        self.faults[part] = answer
        self.spoiled.add(part)

    def handle_error(self, request, client_address):
        """A browser may hang up in the middle of a file."""

    def bytes_sent(self):
        sent = (path or "index.html" for path, status in self.requests if status == 200)
        return sum((self.folder / path).stat().st_size for path in sent)


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE", "performance": "INFO"})
    for flag in QUIET:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with webdriver.Chrome(options, service) as browser:
        browser.set_script_timeout(PATIENCE)
        browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": RECORDER})
        yield browser


class Visitor:
    def __init__(self, browser, host):
        self.browser, self.host = browser, host
        self.run = browser.execute_script
        self.tapped = ({"x": -1e3, "y": -1e3}, 0.0)

    def use(self, size, scheme="light", motion="reduce"):
        self.width, _ = width, height = size
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        wishes = {"prefers-color-scheme": scheme, "prefers-reduced-motion": motion}
        features = [{"name": name, "value": value} for name, value in wishes.items()]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def arrive(self, address=""):
        """Load the page afresh, even where only the part after the # differs."""
        self.browser.get("about:blank")
        self.browser.get(self.host.url + address)

    @contextmanager
    def another_tab(self):
        """Work in a second tab, and then close it and come back."""
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": RECORDER})
        try:
            self.use(DESKTOP)
            yield
        finally:
            self.browser.close()
            self.browser.switch_to.window(first)

    def reload(self):
        self.browser.refresh()
        self.settle()

    def stored(self, key):
        return self.run("return localStorage.getItem(`${arguments[0]} ${arguments[1]}`)", HOME, key)

    def go(self, fragment):
        """Move within the page, which keeps its workers."""
        self.browser.execute_async_script(
            """const [fragment, done] = arguments;
            addEventListener('hashchange', () => done(), {once: true});
            if (location.hash === fragment) dispatchEvent(new Event('hashchange'));
            else location.hash = fragment;""",
            fragment,
        )

    def wait(self, condition):
        return WebDriverWait(self.browser, PATIENCE, 0.03).until(lambda _: condition())

    def settle(self):
        self.wait(lambda: self.run(SETTLED))

    def view(self):
        """The view that Python sent last."""
        return msgspec.json.decode(self.run("return JSON.stringify(lastView)"), type=View)

    def read(self):
        """Play the story with its real controls, and yield each view at which it comes to rest."""
        reader = Reader()
        self.settle()
        while True:
            yield (view := self.view())
            if not (action := reader.choose(view)):
                return
            if sliders := self.find(f'main input[data-slides="{action.partition(":")[0]}"]'):
                steps = int(action.partition(":")[2]) - int(sliders[0].get_property("value"))
                key = webdriver.Keys.RIGHT if steps > 0 else webdriver.Keys.LEFT
                sliders[0].send_keys(key * abs(steps))
                self.settle()
            else:
                self.press(action)

    def find(self, selector):
        return self.browser.find_elements("css selector", selector)

    def see(self, selector):
        return self.wait(lambda: self.find(selector))[0]

    def text(self, selector="main"):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)"
        return "\n".join(self.run(script, selector))

    def click(self, selector):
        element = self.see(f"{selector}:not(:disabled)")
        spot = self.run(CENTRE, element)
        earlier, then = self.tapped
        if all(abs(spot[axis] - earlier[axis]) < 40 for axis in "xy"):
            time.sleep(max(0.0, then + DOUBLE_TAP - time.monotonic()))
        element.click()
        self.tapped = spot, time.monotonic()

    def press(self, action):
        self.click(f'main button[data-action="{action}"]')
        self.settle()

    def type(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def write_code(self, source):
        """Select all that is in the editor, and paste over it."""
        self.click(".cm-content")
        control = webdriver.Keys.CONTROL
        webdriver.ActionChains(self.browser).key_down(control).send_keys("a").key_up(
            control
        ).perform()
        self.run(
            """const clipboardData = new DataTransfer();
            clipboardData.setData('text/plain', arguments[0]);
            document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData}));""",
            source,
        )
