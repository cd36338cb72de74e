"""Two students, the instructor and the projector, all at once in real Chromium."""

import shutil
from types import SimpleNamespace

import pytest
from served import CONTRARY, SOUND, learner, serving

if not (shutil.which("chromium") and shutil.which("chromedriver")):
    pytest.skip("Chromium and its driver are not installed", allow_module_level=True)
visitor = pytest.importorskip("visitor")

MARKUP = "<img src=x>Bo"


def test_a_class_plays_a_contest_through_its_pages(tmp_path):
    (tmp_path / "foe.py").write_text(CONTRARY)
    with (
        serving(tmp_path, ["Ada", MARKUP], "--jobs", 1, "--names") as served,
        visitor.chromium() as browser,
    ):
        page, windows = visitor.Visitor(browser, SimpleNamespace(url="")), {}
        for name, link, size in [
            ("Ada", served.links["Ada"]["link"], visitor.PHONE),
            ("Bo", served.links[MARKUP]["link"], visitor.DESKTOP),
            ("instructor", served.instructor_link, visitor.PHONE),
            ("projector", served.url, visitor.PROJECTOR),
        ]:
            browser.switch_to.new_window("window")
            page.use(size)
            browser.get(link)
            windows[name] = browser.current_window_handle, size[0]

        def sees(who, selector, words):
            """No page is ever reloaded, so whatever is new has come by itself."""
            browser.switch_to.window(windows[who][0])
            page.wait(lambda: words in page.text(selector))
            assert page.run("return document.documentElement.scrollWidth") <= windows[who][1]
            assert not page.find("img:not(.picture, .qr img)")

        def paste(source):
            page.run("document.getElementById('code').value = arguments[0]", source)
            page.click("#send")

        sees("instructor", "#missing", f"Ada · {MARKUP}")
        sees("Ada", "#allowance", "20 of 20")
        page.click("#send")
        sees("Ada", "#said", "Choose a file, or paste your code.")
        paste(learner("fail()", f"def fail(): raise OSError({MARKUP!r})"))
        sees("Bo", "h1", MARKUP)
        page.see("#file").send_keys(str(tmp_path / "foe.py"))
        page.click("#send")
        sees("Ada", "#detail", f"OSError: {MARKUP}")
        sees("instructor", "#forfeits", f"OSError: {MARKUP}")
        sees("projector", "main", "crashed")
        sees("Bo", "#detail", "5/5 points")

        served.stop(kill=True)
        sees("Ada", "#trouble", "cannot be reached")
        served.start("--jobs", 1)
        page.click('[data-do="start"][data-of="learner"]')
        browser.switch_to.alert.dismiss()
        assert "fail()" in page.see("#code").get_property("value")
        paste(SOUND)
        sees("Ada", "#detail", "10/10 points")
        sees("Ada", "#feedback", "Your learner, pasted.py::Mine, played binary.")
        sees("Ada", "#replay", "up to round 12")
        page.click('[aria-label="Round before"]')
        sees("Ada", "#replay", "up to round 11")
        sees("Ada", "#places", f"forced by {MARKUP}")
        page.click("#history tr:last-child button")
        sees("Ada", "#detail", "OSError")
        sees("projector", ".ranks .name", "Ada")
        page.click('[data-of="class-adversaries"]')
        sees("projector", "section td", MARKUP)

        sees("instructor", "#missing", "Everyone has submitted.")
        page.click('[data-do="link"][data-of="2"]')
        page.click('[data-do="renew"]')
        sees("instructor", "dialog", "The new link")
        assert page.text(".link") == served.links[MARKUP]["link"]
        page.click('[data-do="done"]')
        page.click("#close")
        browser.switch_to.alert.accept()
        sees("instructor", "#final", "grades.csv")
        sees("Bo", "#trouble", "This link does not work.")
        sees("Ada", "#final", "10/10 points")
        sees("projector", "header", "The results are final")

        errors = [entry["message"] for entry in browser.get_log("browser")]
        assert [error for error in errors if "Failed to load resource" not in error] == []
