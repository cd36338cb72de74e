"""The static site in real Chromium. `.ci/site` builds it, and names its folder in ARENA_SITE."""

import json
import os
from pathlib import Path

import pytest

SITE = os.environ.get("ARENA_SITE")
AXE = Path(__file__).parents[4] / "node_modules" / "axe-core" / "axe.min.js"

if not SITE:
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture(scope="session")
def browser():
    from visitor import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def visitor(browser):
    """Each has a host on a port of its own, and so finds nothing stored or cached."""
    from visitor import DESKTOP, Visitor, hosting

    with hosting(SITE) as host:
        visitor = Visitor(browser, host)
        visitor.use(DESKTOP)
        yield visitor
        browser.get("about:blank")
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    asked = {
        event["params"]["request"]["url"]
        for event in events
        if event["method"] == "Network.requestWillBeSent"
    }
    errors = [entry["message"] for entry in browser.get_log("browser")]
    assert [url for url in asked if url.startswith("http") and not url.startswith(host.url)] == []
    assert [error for error in errors if not any(part in error for part in host.spoiled)] == []


@pytest.fixture
def audit(visitor):
    """Check that the page fits its screen, and that axe-core finds no fault in it."""

    def audit():
        if not visitor.run("return Boolean(window.axe)"):
            visitor.run(AXE.read_text("utf-8"))
        faults = visitor.browser.execute_async_script(
            """axe.run({preload: false, resultTypes: ['violations']})
                .then(({violations}) => violations.flatMap(fault => fault.nodes))
                .then(nodes => arguments[0](nodes.map(node => node.html + node.failureSummary)))"""
        )
        assert not faults, "\n".join(faults[:5])
        assert visitor.run("return document.documentElement.scrollWidth") <= visitor.width

    return audit


@pytest.fixture
def compare_with_native(visitor, monkeypatch):
    """Make the page's calls of the native engine too, and expect the very same replies."""
    from caller import Caller

    monkeypatch.setattr("arena.play.story.matches._played", {})  # as in a page that is new

    def plain(value):
        """A seal is salted afresh in every game, and the last digit of a float may differ."""
        if isinstance(value, dict):
            sealed = value.get("picture") == "back"
            return {k: plain(v) for k, v in value.items() if not (sealed and k == "hint")}
        if isinstance(value, list):
            return [plain(item) for item in value]
        return pytest.approx(value, abs=1e-9) if isinstance(value, float) else value

    def compare():
        native, exchanges = Caller(), visitor.run("return exchanges")
        for request, reply in exchanges:
            ours, theirs = json.loads(native.answer(request)), json.loads(reply)
            assert plain(theirs["view"]) == plain(ours["view"]), request
        return len(exchanges)

    return compare
