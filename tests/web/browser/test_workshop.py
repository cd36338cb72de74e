"""The Python behind the workshop."""

import signal
import time

import pytest
from caller import LEARNER, Caller

from arena import check
from arena.play.views import NoteRow
from arena.play.words import figure
from arena.web.browser.watch import Stuck, watching
from arena.web.site.content import templates

TASKS = ("play", "tutor", "exploit")


def notes_of(view):
    return [note for block in view.blocks() if isinstance(block, NoteRow) for note in block.notes]


@pytest.fixture
def alarms():
    """In a browser, the worker raises them."""
    if not hasattr(signal, "setitimer"):
        pytest.skip("this system has no interval timer")
    # Linux does not restart a timer whose signal was ignored.
    before = signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, 0.002, 0.002)
    yield
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, before)


@pytest.mark.parametrize("template", templates(), ids=lambda template: template.name)
def test_every_template_can_be_played_against(template):
    call = Caller()
    assert call.run("play", template.source).fault is None
    reply = call.play(*["label:1" if template.role == "learner" else "move:1"] * 20)
    assert reply.fault is None
    assert reply.view.headline.startswith("Final regret")


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("return 1 / 0", 6, "ZeroDivisionError"),
        ("return 0.5)", 6, "SyntaxError"),
        ("pass", 5, "predict returned None"),
    ],
)
def test_a_fault_comes_with_its_line(task, body, line, cause):
    fault = Caller().run(task, LEARNER.format(body)).fault
    assert fault.line == line
    assert fault.message.startswith(f"mine.py, line {line}")
    assert cause in fault.message


def test_a_fault_in_a_later_round_is_pinned_too():
    call = Caller()
    source = LEARNER.format("return 0.5") + "\n    def update(self, x, y):\n        1 / (1 - y)\n"
    assert call.run("play", source).fault is None
    assert call.play("label:0").fault is None
    assert call.play("label:1").fault.line == 9


@pytest.mark.parametrize(
    ("task", "source", "cause"),
    [
        ("play", "", "mine.py"),
        ("play", "#" * 200_001, "200,000 characters"),
        ("play", LEARNER.format("return 0") + "    game = 'regression'\n", "only for binary"),
        ("exploit", next(t.source for t in templates() if t.role == "adversary"), "an adversary"),
    ],
    ids=["empty", "huge", "another game", "an adversary"],
)
def test_what_cannot_be_run_is_told_why(task, source, cause):
    assert cause in Caller().run(task, source).fault.message


def test_the_start_of_what_it_prints_is_shown(capsys):
    view = Caller().run("play", LEARNER.format("print('<b>' * 10**5); return 0")).view
    assert notes_of(view)[0].code == ("<b>" * 700)[:2_000]
    assert capsys.readouterr().out == ""


def test_the_tutor_gives_the_points_and_findings_of_arena_check(tmp_path):
    (file := tmp_path / "mine.py").write_text(source := LEARNER.format("return 1"))
    native, call = check(file, in_process=True, jobs=1), Caller()
    view = call.run("tutor", source).view
    assert view.headline == f"{figure(native.points)} of {figure(native.out_of)} points"
    assert notes_of(view)[0].text[0].text == native.findings[0].message
    assert 0 < call.progress[0] < 1
    [chart] = view.below
    assert all(line.xs[0] or len(line.xs) > 2 for line in chart.lines)


def test_the_exploiter_finds_the_worst_case_of_a_bent_coin():
    view = Caller().run("exploit", LEARNER.format("return 0.25")).view
    assert view.headline == "Worst regret: 75"


def test_an_endless_loop_is_caught_on_its_line_whatever_it_catches(alarms):
    source = "def predict():\n  while True:\n    try: sum(range(99))\n    except Exception: pass\n"
    exec(compile(source, "mine.py", "exec"), names := {})
    with pytest.raises(Stuck) as caught, watching("mine.py", lambda: None, 0.02):
        names["predict"]()
    assert caught.value.function == "predict"
    assert caught.value.line in (2, 3)


def test_many_short_calls_may_take_longer_than_one_long_one(alarms):
    exec(compile("def predict(): return sum(range(999))", "mine.py", "exec"), names := {})
    beats = []
    with watching("mine.py", lambda: beats.append(time.monotonic()), patience=0.3):
        while not beats or beats[-1] - beats[0] < 0.4:
            names["predict"]()
    assert len(beats) > 1
