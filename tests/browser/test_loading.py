"""The first visit, a failed one, and the second."""

import threading

from visitor import PHONE

from arena.play.story import Story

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
    visitor.arrive()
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
    visitor.arrive()
    visitor.settle()
    visitor.press("next")
    assert {path for path, _ in host.requests} <= {"", "offline.js"}

    host.spoil("/", lambda handler: handler.connection.close())
    visitor.arrive()
    visitor.settle()
    assert visitor.find("main button:enabled")
    visitor.go("#workshop")  # It was never opened while the host could be reached.
    visitor.click("#play")
    visitor.see(".results .moves")


def test_a_damaged_file_is_not_kept(visitor):
    [size] = (path.stat().st_size for path in visitor.host.folder.glob("*/lock-*"))

    def garble(handler):
        handler.send_response(200)
        handler.end_headers()
        handler.wfile.write(bytes(size))

    visitor.host.spoil("/lock-", garble)
    visitor.arrive()
    visitor.see("#loading [role=alert]")
    visitor.host.faults.clear()
    visitor.click("#loading button")
    visitor.settle()
    assert visitor.find("main button:enabled")
