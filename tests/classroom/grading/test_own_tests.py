"""An instructor's own opponents, lengths and references, and what travels to Gradescope."""

import json
import re
import zipfile

import pytest
from command import arena
from coursework import ADVERSARY, LEARNER, graded, rubric, save
from misbehaving import learner

from arena import Adversary
from arena.classroom.autograder.gradescope import grade_submission
from arena.players import registry, resolve
from arena.results.store import read_results

TRAP = """
from arena import Adversary
from labels import LABEL
class Trap(Adversary):
    def __init__(self, flip=0):
        self.flip = flip
    def reveal(self, x, shown):
        return LABEL ^ self.flip
"""
OWN = {
    "course/tests/trap.py": TRAP,
    "course/tests/labels.py": "LABEL = 1",
    "course/ones.txt": "1111",
    "course/model.py": learner("return 0.75"),
    "course/rubric.toml": rubric(
        "rounds = 8\nrepeat = 1\nadversaries = ['tests/trap.py', 'ones.txt', 'bernoulli:p=1']",
        "at_most = 4",
        "at_most = 2\nagainst = 'ones.txt'",
        "at_most = 9\nrounds = 20\nadversaries = ['tests/trap.py:flip=1']",
        "at_most = 2\ntimes = 'reference'\nreference = 'model.py'",
        "at_most = 1.9\ntimes = 'reference'\nreference = 'model.py'",
        "equals = 'model.py'",
    ),
}
EVEN_ODDS_GET = 1 + 2 + 8


def opponents(into):
    divisions = read_results(into / "results.arena").divisions
    return {(m.adversary, m.rounds) for d in divisions for m in d.matches if m.learner == "ada"}


def test_a_rubric_names_its_opponents_lengths_and_reference_relative_to_itself(tmp_path):
    save(tmp_path, OWN | {"class/ada.py": learner()})
    [row] = graded(tmp_path, "--rubric", tmp_path / "course/rubric.toml")
    assert (row["points"], row["status"], row["worst_regret"]) == (EVEN_ODDS_GET, "ok", 10)
    met = {("trap", 8), ("ones.txt", 4), ("bernoulli:p=1", 8), ("trap:flip=1", 20)}
    assert opponents(tmp_path / "out") == met
    assert "arena match ada.py::Mine trap.py:flip=1 --game binary --rounds 20" in row["text"]
    assert str(tmp_path) not in row["text"]
    shown = re.findall(r"^ +(\S+) +(\d+) +1 ", row["text"], re.M)
    assert {(opponent, int(rounds)) for opponent, rounds in shown} == met


def test_feedback_does_not_tell_how_an_instructors_script_plays(tmp_path):
    script = "game = 'binary'\n[[phase]]\ntactic = 'contradict'\nthreshold = 0.37"
    terms = rubric("rounds = 8\nrepeat = 1\nadversaries = 'hidden.toml'", "at_most = 0")
    save(tmp_path, {"class/ada.py": learner(), "hidden.toml": script, "r.toml": terms})
    [row] = graded(tmp_path, "--rubric", tmp_path / "r.toml")
    assert "a file of your instructor's.\n\nTo meet that opponent" in row["text"]


def test_the_autograder_holds_all_that_the_rubric_names(tmp_path):
    course = save(tmp_path / "home", OWN) / "course"
    assert arena("gradescope", tmp_path / "a.zip", "--rubric", course / "rubric.toml").status == 0
    course.rename(tmp_path / "gone")
    root = save(tmp_path / "root", {"submission/ada.py": learner(), "results/results.json": ""})
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(root / "source", [n for n in archive.namelist() if ".whl" not in n])
    grade_submission(root)
    assert json.loads((root / "results/results.json").read_text("utf-8"))["score"] == EVEN_ODDS_GET


@pytest.fixture
def intruders(monkeypatch):
    """Another package installs an adversary, and a second under a built-in's name."""

    class Intruder(Adversary):
        def reveal(self, x, shown):
            return 1

    more = [registry.Installed(name, "adversary", Intruder) for name in ("alternating", "intruder")]
    every = (*more, *registry.installed())
    for module in ("registry", "resolve", "classes"):
        monkeypatch.setattr(f"arena.players.{module}.installed", lambda: every)
    assert resolve.installed_players("adversary", "binary")[0].strategy is Intruder


def test_an_installed_adversary_joins_no_rubric_and_takes_no_built_ins_place(tmp_path, intruders):
    text = rubric("rounds = 6\nrepeat = 1", "at_most = 0\nagainst = 'alternating'")
    save(tmp_path, {"rubric.toml": text, "class/ada.py": learner()})
    assert graded(tmp_path, "--rubric", tmp_path / "rubric.toml")[0]["points"] == 1
    assert ("intruder", 6) not in opponents(tmp_path / "out")


@pytest.mark.parametrize(
    ("opponent", "complaint"),
    [("intruder", "another package's"), ("needy.py", "imports matplotlib"), ("no.py", "no.py")],
)
def test_the_autograder_refuses_what_it_cannot_hold(tmp_path, intruders, opponent, complaint):
    needy = ADVERSARY + b"def picture():\n    import matplotlib\n"
    save(tmp_path, {"r.toml": rubric(f"adversaries = ['{opponent}']", ""), "needy.py": needy})
    finished = arena("gradescope", tmp_path / "a.zip", "--rubric", tmp_path / "r.toml")
    assert (finished.status, complaint in finished.err) == (2, True)
    assert not (tmp_path / "a.zip").exists()


def test_pseudo_regret_is_graded_on_the_arms_means(tmp_path):
    uniform = "game = 'bandit'\nsize = 2\nrounds = 10\nadversaries = 'bernoulli:p=0.6,gap=0.2'"
    limits = [f"figure = 'pseudo_regret'\nat_most = {limit}" for limit in (1.001, 0.999)]
    source = learner("return [0.5, 0.5]") + "    game = 'bandit'\n"
    save(tmp_path, {"rubric.toml": rubric(uniform, *limits), "class/ada.py": source})
    assert graded(tmp_path, "--rubric", tmp_path / "rubric.toml")[0]["points"] == 1


@pytest.mark.parametrize(
    ("criterion", "complaint"),
    [
        ("adversaries = 'broken.py'", "broken.py does not load"),
        ("adversaries = 'failing.py'", "failing failed: .*round 1"),
        ("adversaries = 'contrarain'", "did you mean 'contrarian'"),
        ("adversaries = 'hedge'", "hedge is a learner"),
        ("adversaries = 'bernoulli'\nequals = 'random.py'", "flip no coin"),
        ("at_most = 1\nfigure = 'pseudo_regret'", "has no pseudo-regret"),
        ("at_most = 1\nor_growth_at_most = 0.7\nadversaries = 'bernoulli'", "needs the exploiter"),
    ],
)
def test_no_grade_rests_on_a_rubric_that_does_not_work(tmp_path, criterion, complaint):
    files = {
        "rubric.toml": rubric("rounds = 4\nrepeat = 1", criterion),
        "broken.py": "def",
        "failing.py": ADVERSARY.replace(b"return self.rng", b"return 1 / 0 + self.rng"),
        "random.py": learner("return self.rng.random()"),
        "class/ada.py": LEARNER,
    }
    save(tmp_path, files)
    line = ["--into", tmp_path / "out", "--rubric", tmp_path / "rubric.toml"]
    finished = arena("grade --jobs 1", tmp_path / "class", *line)
    assert finished.status == 2
    assert re.search(complaint, finished.err)
    assert not (tmp_path / "out" / "grades.csv").exists()
