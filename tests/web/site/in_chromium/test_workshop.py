"""A first learner, from the starter to the file that is handed in."""

from caller import LEARNER
from selenium.webdriver import Keys
from visitor import DESKTOP, PHONE

from arena import check
from arena.play.words import figure
from arena.web.site.content import templates

MARKUP = "<img src=x onerror=alert(1)>"


def run(visitor, task):
    visitor.click(f"#{task}")
    visitor.wait(lambda: not visitor.find("#stop"))
    return visitor.text(".trouble")


def code(visitor):
    return visitor.text(".cm-line")


def marked(visitor):
    return visitor.text(".cm-line:has(.cm-lintRange-error)").strip()


def test_a_learner_is_played_searched_marked_and_downloaded(visitor, audit, tmp_path):
    visitor.arrive("#workshop")
    visitor.see(".cm-line")
    assert visitor.see("#template").get_property("value") == "learner"
    assert run(visitor, "play") == ""
    visitor.type("1", "1")
    visitor.wait(lambda: "Round 3" in visitor.text(".results"))
    audit()

    visitor.click('#template option[value="hedge"]')
    [hedge] = (template for template in templates() if template.name == "hedge")
    assert code(visitor).startswith(hedge.source.splitlines()[0])

    source = LEARNER.format("return 0.25")
    visitor.write_code(source)
    assert run(visitor, "exploit") == ""
    assert visitor.text(".results .words h2") == "Worst regret: 75"
    visitor.use(PHONE, "dark")
    audit()

    folder = {"behavior": "allow", "downloadPath": str(tmp_path)}
    visitor.browser.execute_cdp_cmd("Browser.setDownloadBehavior", folder)
    visitor.click("#download")
    file = tmp_path / "mine.py"
    visitor.wait(lambda: file.exists() and file.read_text() == source)

    visitor.click("#tutor")
    native = check(file, in_process=True, jobs=1)
    visitor.wait(lambda: not visitor.find("#stop"))
    shown = visitor.text(".results")
    assert f"{figure(native.points)} of {figure(native.out_of)} points" in shown
    assert all(mark.reason in shown for mark in native.marks)
    audit()


def test_faults_are_shown_on_their_line_and_lose_no_text(visitor, audit):
    visitor.use(DESKTOP)
    visitor.arrive("#workshop")
    visitor.see(".cm-line")

    failing = f"print('{MARKUP}'); raise ValueError('{MARKUP}')"
    visitor.write_code(LEARNER.format(failing))
    assert run(visitor, "play") == f"mine.py, line 6, round 1: ValueError: {MARKUP}"
    assert marked(visitor) == failing
    assert visitor.text(".results pre").strip() == MARKUP
    assert not visitor.find("main img:not(.picture)")
    audit()

    visitor.write_code(LEARNER.format("while True: pass"))
    assert "line 6: predict was still running" in run(visitor, "tutor")
    assert marked(visitor) == "while True: pass"

    deaf = (
        "while True:\n            try:\n                while True: pass\n            except: pass"
    )
    visitor.write_code(LEARNER.format(deaf))
    assert "so it was stopped" in run(visitor, "play")

    # This loop runs inside one call of a built-in, so only ending the worker stops it.
    endless = "import itertools; any(itertools.repeat(0))"
    visitor.write_code(endless)
    assert "never came back" in run(visitor, "play")
    visitor.click("#play")
    visitor.click("#stop")
    assert visitor.text(".trouble").startswith("Stopped")

    visitor.arrive("#workshop")
    visitor.wait(lambda: code(visitor) == endless)
    visitor.click("#start-over")
    visitor.browser.switch_to.alert.accept()
    assert run(visitor, "play") == ""

    visitor.click(".cm-content")
    visitor.type(Keys.ESCAPE, Keys.TAB)
    assert visitor.run("return document.activeElement.id") == "play"


def test_mended_code_is_what_plays_again_and_old_faults_go(visitor, audit):
    broken, mended = LEARNER.format("return 1 / 0"), LEARNER.format("return 0.5")
    visitor.arrive("#workshop")
    visitor.write_code(broken)
    assert "ZeroDivisionError" in run(visitor, "play")
    visitor.write_code(mended)
    assert marked(visitor) == ""
    assert visitor.text("#edited").startswith("You have changed the code")
    audit()
    visitor.click('[data-action="again"]')
    visitor.see(".results .moves")
    assert (visitor.text(".trouble"), visitor.text("#edited"), marked(visitor)) == ("", "", "")

    # A move in a game that is under way does not run the old code either.
    visitor.write_code(broken)
    visitor.click('[data-action="label:1"]')
    visitor.wait(lambda: marked(visitor) == "return 1 / 0")

    visitor.click("#start-over")
    visitor.browser.switch_to.alert.accept()
    assert visitor.find(".guide")
    assert (visitor.text(".trouble"), visitor.text(".results .screen"), marked(visitor)) == (
        "",
        "",
        "",
    )
    assert "Safari" in visitor.text("#download + p")


def test_feedback_has_no_backticks_and_no_install_paths(visitor):
    visitor.arrive("#workshop")
    sources = {
        "class Mine:\n    def predict(self, x):\n        return 0\n": "class Mine(Learner):",
        LEARNER.format("pass"): "return",
        "from arena import Lerner": "",
        LEARNER.format("import random, numpy; numpy.linalg.inv([[0]])"): "",
        LEARNER.format("import random; random.choice([])"): "",
    }
    for source, quoted in sources.items():
        visitor.write_code(source)
        shown = run(visitor, "tutor") + visitor.text(".results")
        assert "mine.py" in shown
        assert [part for part in ("`", "/packages", "/lib/") if part in shown] == [], shown
        assert quoted in visitor.text("main p code")
