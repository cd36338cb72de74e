"""The first visit, a failed one, and the second."""

import gzip
import io
import threading
import zipfile

from caller import LEARNER
from visitor import HOME, PHONE

from arena.play.story import Story

PRINT_COINS = "import random, numpy; print(random.random(), numpy.random.random())"
SNAPSHOT = "JSON.parse(document.getElementById('contents').textContent).snapshot"
CACHED = """
    const contents = JSON.parse(document.getElementById('contents').textContent);
    const {files, snapshot, downloads} = contents;
    const urls = ['.', snapshot, ...files, ...downloads.map(file => file.url)];
    const kept = await Promise.all(urls.map(url => caches.match(url)));
    return kept.every(Boolean) && Boolean(navigator.serviceWorker.controller);
"""


def test_a_slow_and_failing_download_and_then_a_second_visit(visitor, audit):
    host, release = visitor.host, threading.Event()

    def break_off(handler):
        release.wait()
        handler.send_response(200)
        handler.send_header("Content-Length", "1000")
        handler.end_headers()

    host.spoil("/python-", break_off)
    visitor.use(PHONE)
    visitor.arrive("#story")
    try:
        visitor.wait(
            lambda: 0 < visitor.run("return document.querySelector('progress')?.value ?? 0") < 1
        )
        assert Story().view().headline in visitor.text()
        assert not visitor.find("main button:enabled")
        audit()
    finally:
        release.set()
    visitor.see("#loading [role=alert]")
    assert "The download failed" in visitor.text("#loading")
    audit()

    host.faults.clear()
    before = len(host.requests)
    visitor.click("#loading button")
    visitor.settle()
    assert [path.split("-")[1] for path, _ in host.requests[before:] if ".bin" in path] == [
        "files/python"
    ]
    visitor.wait(lambda: visitor.run(CACHED))
    sent = [path for path, status in host.requests if status == 200]
    assert [path.split("-")[1] for path in set(sent) if sent.count(path) > 1] == ["files/python"]
    assert sum(path.stat().st_size for path in host.folder.rglob("*")) < 15e6

    host.requests.clear()
    visitor.browser.execute_cdp_cmd("Network.clearBrowserCache", {})
    visitor.arrive("#story")
    visitor.settle()
    visitor.press("next")
    assert {path for path, _ in host.requests} <= {"", "offline.js"}

    host.spoil("/", lambda handler: handler.connection.close())
    visitor.arrive("#story")
    visitor.settle()
    assert visitor.find("main button:enabled")
    visitor.go("#workshop")  # This page was never opened while online.
    visitor.click("#play")
    visitor.see(".results .moves")


def test_the_modules_that_python_starts_with_are_compiled(visitor):
    [stdlib] = visitor.host.folder.glob("*/stdlib-*")
    with zipfile.ZipFile(io.BytesIO(gzip.decompress(stdlib.read_bytes()))) as archive:
        assert {"re/__init__.pyc", "asyncio/base_events.pyc"} <= set(archive.namelist())


def test_a_snapshot_gives_new_coins_and_a_damaged_one_is_replaced(visitor):
    def coins():
        visitor.arrive("#workshop")
        visitor.click("#play")
        return visitor.see(".results pre").text.split()

    visitor.arrive("#workshop")
    visitor.write_code(f"{PRINT_COINS}\n{LEARNER.format('return 0')}")
    visitor.wait(lambda: visitor.run(CACHED))
    first, second = coins(), coins()
    # The file is loaded a second time under the arena's own seed, which prints the same each time.
    assert len({*first} - {*second}) == 2

    visitor.run(
        f"await (await caches.open(arguments[0])).put({SNAPSHOT}, new Response('cut'))", HOME
    )
    assert len(coins()) == len(first)
    size = f"return (await (await caches.match({SNAPSHOT}))?.blob())?.size ?? 0"
    visitor.wait(lambda: visitor.run(size) > 1e6)


def test_a_damaged_file_is_not_kept(visitor):
    [size] = (path.stat().st_size for path in visitor.host.folder.glob("*/lock-*"))

    def garble(handler):
        handler.send_response(200)
        handler.end_headers()
        handler.wfile.write(bytes(size))

    visitor.host.spoil("/lock-", garble)
    visitor.arrive("#story")
    visitor.see("#loading [role=alert]")
    visitor.host.faults.clear()
    visitor.click("#loading button")
    visitor.settle()
    assert visitor.find("main button:enabled")
