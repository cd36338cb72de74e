"""What the static site costs a visitor: bytes, waits, and the time from a press to its answer.

    python benchmarks/site.py [--site FOLDER] [--presses N]
    python benchmarks/site.py --against FOLDER [--visits N]

It needs the extra `wasm`, Chromium, chromedriver and Selenium. The host is on loopback and
compresses nothing, so the waits leave out the network. The peer is the same engine on native
Python.

With `--against`, the peer is a site that another release built. One browser visits the two in
turn, and only the wait until the story can be played is measured: by the clock, and in the CPU
seconds of all the browser's processes.
"""

import argparse
import json
import sys
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from selenium.webdriver.support.wait import WebDriverWait

from arena.web.browser.calls import Engine
from arena.web.browser.links import Link
from arena.web.browser.terms import Terms
from arena.web.site.build import build

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from visitor import PATIENCE, PHONE, Visitor, chromium, hosting

STOPWATCH = """
    window.presses = [];
    window.longestStall = 0;
    let pressed;
    addEventListener('click', (event) => {
        if (event.target.closest('[data-action]')) pressed = event.timeStamp;
    }, true);
    new MutationObserver(() => {
        if (document.querySelector('[aria-busy=true]')) return;
        if (document.querySelector('main button:enabled')) window.playable ??= performance.now();
        const since = pressed;
        pressed = undefined;
        if (since) requestAnimationFrame(() => presses.push(performance.now() - since));
    }).observe(document, {subtree: true, attributeFilter: ['aria-busy']});
    let last = performance.now();
    setInterval(() => {
        longestStall = Math.max(longestStall, performance.now() - last);
        last = performance.now();
    }, 10);
"""
PLAYABLE = "return window.playable"
FIRST_TEXT = "return performance.getEntriesByName('first-contentful-paint')[0].startTime"


def visit(visitor: Any, name: str) -> None:
    visitor.host.requests.clear()
    visitor.arrive("#story?seed=1")
    visitor.settle()
    time.sleep(1)  # The page fills its cache once it is playable.
    readable, playable = visitor.run(FIRST_TEXT), visitor.run(PLAYABLE)
    files = sum(status == 200 for _, status in visitor.host.requests)
    print(
        f"{name}: {visitor.host.bytes_sent() / 1e6:.1f} MB in {files} files; "
        f"readable after {readable / 1e3:.2f} s, playable after {playable / 1e3:.1f} s"
    )


def browser_cpu(browser: Any) -> dict[int, float]:
    """The CPU seconds that each process of the browser has used so far."""
    used = {}
    for process in psutil.Process(browser.service.process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            used[process.pid] = sum(process.cpu_times()[:2])
    return used


def wait_to_play(visitor: Any) -> tuple[float, float]:
    """Open the story, and return the seconds until it is playable, by the clock and of CPU."""
    browser = visitor.browser
    browser.get("about:blank")
    before = browser_cpu(browser)
    browser.get(f"{visitor.host.url}#story?seed=1")
    # Asking rarely keeps the question's own CPU time out of the figure.
    playable = WebDriverWait(browser, PATIENCE, 0.5).until(lambda _: visitor.run(PLAYABLE))
    cpu = sum(used - before.get(pid, 0) for pid, used in browser_cpu(browser).items())
    visitor.wait(lambda: visitor.run("return Boolean(navigator.serviceWorker.controller)"))
    time.sleep(3)  # The page fills its cache once it is playable.
    return playable / 1e3, cpu


def compare(ours: Any, theirs: Any, visits: int) -> None:
    waits = [(wait_to_play(ours), wait_to_play(theirs)) for _ in range(1 + visits)]
    for name, pairs in (("First visit", waits[:1]), ("Second visit, median", waits[1:])):
        for index, unit in enumerate(("by the clock", "of CPU")):
            new, old = (median(pair[side][index] for pair in pairs) for side in (0, 1))
            print(f"{name}: {new:.1f} s {unit} against {old:.1f} s, a ratio of {new / old:.2f}")


def report_presses(visitor: Any, name: str, native: Engine) -> None:
    times, exchanges = visitor.run("return [presses.splice(0), exchanges.splice(0)]")
    peer = []
    for request, _ in exchanges:
        start = time.perf_counter()
        native.answer(request)
        if json.loads(request).get("action", "tick") != "tick":
            peer.append(1e3 * (time.perf_counter() - start))
    print(
        f"{name}: {len(times)} presses, to the answer's frame: median {median(times):.0f} ms, "
        f"95% within {quantiles(times, n=20)[-1]:.0f} ms, longest {max(times):.0f} ms "
        f"(native, without drawing: median {median(peer):.1f} ms)"
    )


def measure(visitor: Any, presses: int) -> None:
    visit(visitor, "First visit")
    visit(visitor, "Second visit")
    native = Engine()
    list(islice(visitor.read(), presses))
    report_presses(visitor, "Story", native)

    visitor.go(f"#game?{Link(Terms(rounds=20))}")
    visitor.settle()
    for round in range(20):
        visitor.press(f"label:{round % 3 % 2}")
    report_presses(visitor, "Free play, while par is sought", native)

    visitor.wait(lambda: visitor.find('.bars [data-tone="par"]'))
    visitor.go("#workshop")
    visitor.see(".cm-line")
    visitor.click("#exploit")
    visitor.run("longestStall = 0")
    start = time.perf_counter()
    visitor.see(".results .chart")
    seconds, stall = time.perf_counter() - start, visitor.run("return longestStall")
    request, _ = visitor.run("return exchanges.at(-1)")
    start = time.perf_counter()
    native.answer(request)
    print(
        f"The exploiter on the starter: {seconds:.1f} s, "
        f"{seconds / (time.perf_counter() - start):.1f} times the native time; "
        f"the page's longest stall meanwhile: {stall:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, help="a site that is already built")
    parser.add_argument("--presses", type=int, default=1_000, help="at most so many in the story")
    parser.add_argument("--against", type=Path, help="a site that another release built")
    parser.add_argument("--visits", type=int, default=5, help="second visits to each of the two")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = arguments.site or Path(scratch)
        if not arguments.site:
            build(folder, lambda step: None)
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        print(f"The whole site: {size / 1e6:.1f} MB")
        with hosting(folder) as host, chromium() as browser:
            browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": STOPWATCH})
            visitor = Visitor(browser, host)
            visitor.use(PHONE, motion="no-preference")
            if not arguments.against:
                measure(visitor, arguments.presses)
                return
            with hosting(arguments.against) as other:
                compare(visitor, Visitor(browser, other), arguments.visits)


if __name__ == "__main__":
    main()
