"""Two students, the instructor and the projector, all at once in real Chromium."""

from types import SimpleNamespace

import pytest
from served import CONTRARY, SOUND, STUBBORN, learner, serving

pytestmark = pytest.mark.needs("chromium")
visitor = pytest.importorskip("visitor")
Keys = visitor.webdriver.Keys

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


def test_a_double_click_sends_one_upload_and_the_instructor_edits_the_class(tmp_path):
    (tmp_path / "mine.py").write_text(SOUND)
    with (
        serving(tmp_path, ["Ada", "Bo"], "--jobs", 1, "--names") as served,
        visitor.chromium() as browser,
    ):
        page = visitor.Visitor(browser, SimpleNamespace(url=""))

        def sees(selector, words):
            page.wait(lambda: words in page.text(selector))
            assert page.run("return document.documentElement.scrollWidth") <= 320

        page.use((320, 568))
        page.arrive(served.links["Ada"]["link"])
        sees("#allowance", "20 of 20")
        assert page.see("h1").rect["width"] > 240
        page.run("document.getElementById('code').value = arguments[0]", STUBBORN)
        page.see("#file").send_keys(str(tmp_path / "mine.py"))
        page.click("#send")
        sees("#said", "Upload 1 is saved. It is played")  # A slower server would hide the fault.
        page.click("#send")
        sees("#said", "For another, choose a file")
        sees("#detail", "10/10 points")
        assert [each["file"] for each in served.get("Ada", "student")["uploads"]] == ["mine.py"]

        page.see("#code").send_keys("# edited")
        page.click("#send")
        sees("#detail", "4/10 points")
        sees("#feedback code", "arena check")
        assert "`" not in page.text("main")

        page.arrive(served.instructor_link)
        page.click('[data-do="edit"][data-of="1"]')
        page.see("dialog input").send_keys(Keys.END, " Marsh", Keys.ENTER)
        sees("#students", "Ada Marsh")
        page.wait(lambda: "Ada Marsh" in served.board("learners"))
        token = served.links["Ada Marsh"]["token"]
        page.click('[data-do="edit"][data-of="1"]')
        page.click('[data-do="remove"]')
        sees("#removed", "Ada Marsh")
        page.wait(lambda: "Ada Marsh" not in served.board("learners"))
        assert (served.ask(token, "student").status_code, [*served.links]) == (401, ["Bo"])
        page.click('[data-do="restore"]')
        sees("#students", "4/10")
        assert len(served.get(token, "student")["uploads"]) == 2
        page.arrive(served.url)
        sees("main", "Ada Marsh")
    assert "Traceback" not in served.said
