"""Full marks go to a sound learner, at every length and size, and each mark says why."""

import pytest
from command import arena
from coursework import LEARNER, edited, graded, rubric, save
from msgspec import convert

from arena.classroom.grading.criteria import Criterion
from arena.classroom.grading.grader import grade_alone
from arena.classroom.grading.limits import Measured, decide_limit
from arena.classroom.grading.rubric import read_rubric, shipped_rubrics
from arena.classroom.starters import starter
from arena.classroom.submissions.lms import Submission
from arena.rules.registry import GAMES

HEDGE = """
import numpy as np
from arena import Learner
class Mine(Learner):
    game = "{game}"
    def start(self):
        N, T = self.rules.size, self.rules.rounds
        self.losses, self.eta = np.zeros({size}), {rate}
    def predict(self, x):
        weights = np.exp(self.eta * (self.losses.min() - self.losses))
        return weights / weights.sum()
    def update(self, x, y):
        self.losses += y
"""
TUNED = "np.sqrt(8 * np.log(N) / T)"
STEADY = {"at_most": 1.5, "or_growth_at_most": 0.7, "or_steady_within": 1.8, "rounds": [16, 2000]}


def grade(source, name=None, **options):
    source = source.encode() if isinstance(source, str) else source
    terms = read_rubric(name).under({"in_process": True, "trust_class": True, "seed": 1, **options})
    return grade_alone(Submission("ada", files={"mine.py": source}), terms)


def hedge(rate, size="N", game="experts"):
    return HEDGE.format(rate=rate, size=size, game=game)


@pytest.mark.parametrize(
    ("short", "middle", "long", "met", "words"),
    [
        (3, 14, 40, True, "within the limit of"),
        (6, 28, 80, True, "it passes because it grows like T^0.50 from 250 to 2,000 rounds"),
        (6, 20, 55, True, "it passes because it does about as well there as in longer games"),
        (10, 20, 40, False, "a learning rate suits only one length"),
        (4, 20, 160, False, "T^1.00 from 250 to 2,000 rounds, faster than the T^0.7 allowed"),
    ],
)
def test_a_ruling_says_why_it_passed_or_failed(short, middle, long, met, words):
    rows = zip((16, 250, 2000), (short, middle, long), (5, 21, 60), strict=True)
    figures = [Measured(rounds, 5, value, limit, "") for rounds, value, limit in rows]
    ruling = decide_limit(convert({"points": 1, **STEADY}, Criterion), figures)
    assert ruling.met == met
    assert words in ruling.reason


@pytest.mark.parametrize(("rate", "full"), [("0.16", False), (f"{TUNED} / 2.5", True)])
def test_a_constant_rate_that_suits_the_long_game_loses_to_a_rate_that_falls(rate, full):
    assert (grade(hedge(rate), rounds=500).points == 10) == full


@pytest.mark.parametrize(
    ("rate", "size", "points"),
    [
        (TUNED, "N", 10),
        ("np.sqrt(8 * np.log(N) / 20)", "N", 6),
        ("np.sqrt(8 * np.log(5) / T)", "N", 6),
        (TUNED, "5", 6),
    ],
)
def test_a_hedge_with_a_number_typed_in_is_not_hedge(rate, size, points):
    assert grade(hedge(rate, size), "hedge", rounds=20, repeat=1).points == points


@pytest.mark.parametrize("game", GAMES)
def test_an_adversarys_starter_with_a_trivial_edit_earns_only_the_points_for_finishing(game):
    assert grade(edited(starter(game, "adversary")), repeat=2).points == 4


def test_a_learners_starter_with_a_trivial_edit_earns_only_the_points_for_finishing():
    source = starter("binary", "learner").replace(b"[2 if", b"[3 if")
    assert grade(source, rounds=800, repeat=1).points == 4


def test_a_criterion_may_wait_for_the_one_before_it(tmp_path):
    text = rubric("rounds = 4\nadversaries = 'contrarian'", "at_most = 0", "after_previous = true")
    found = grade(LEARNER, save(tmp_path, {"r.toml": text}) / "r.toml")
    assert (found.points, found.marks[1].reason) == (0, "it counts once the one before it is met")


def test_options_keep_a_shipped_rubrics_lengths_in_proportion_and_fix_its_size():
    def played(**options):
        terms = read_rubric("hedge").under({"game": "experts", **options})
        return [(each.rounds, each.size) for each in terms.settings_of(terms.scheme.learner[-1])]

    assert played() == [(200, None), (70, 3), (30, 12)]
    assert played(rounds=20, size=4) == [(20, 4), (7, 4)]
    assert played(game="binary") == [(200, None), (70, None), (30, None)]


def test_features_are_refused_until_a_rubric_names_a_table(tmp_path):
    source = "from arena import Learner\nclass Mine(Learner):\n    game = 'contextual'\n"
    source += "    def predict(self, x):\n        return [1, 0]\n"
    table = "a,b,y\n" + "1,0,cat\n0,1,dog\n" * 30
    save(tmp_path, {"class/ada.py": source, "pets.csv": table})
    refused = arena("grade --context features", tmp_path / "class", "--into", tmp_path / "no")
    assert (refused.status, "only a labelled table" in refused.err) == (2, True)
    file = tmp_path / "course.toml"
    assert arena("new", file).status == 0
    file.write_text(file.read_text("utf-8").replace('["exploiter"]', '["pets.csv"]', 1), "utf-8")
    [row] = graded(tmp_path, "--context", "features", "--rubric", file)
    assert (row["status"], row["points"]) == ("ok", 4)


def test_full_marks_come_without_an_adversarys_script(tmp_path):
    save(tmp_path, {"class/ada.py": hedge(TUNED)})
    [row] = graded(tmp_path, "--rounds", "8", "--repeat", "1")
    assert row["points"] == 10
    assert "witness.toml" not in row["text"]
    assert "arena match" not in row["text"]


@pytest.mark.parametrize("name", shipped_rubrics())
def test_new_writes_a_shipped_rubric_out_with_the_files_that_it_names(tmp_path, name):
    file = tmp_path / "course" / "mine.toml"
    assert arena("new", file, "--rubric", name).status == 0
    written = read_rubric(file)
    assert written.table == read_rubric(name).table
    models = [spec for each in written.scheme.learner for spec in each.equals or ()]
    assert all((file.parent / spec.partition(":")[0]).is_file() for spec in models if ".py" in spec)
    assert "there already" in arena("new", file, "--rubric", name).err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("r.toml --rubric hedgge", "did you mean 'hedge'"),
        ("r.py --rubric hedge", "ends in .toml"),
        ("r.toml --from hedge", "not for a rubric"),
        ("r.toml --rubric halving", "the rubric needs this name"),
    ],
)
def test_new_refuses_a_rubric_that_it_cannot_write_whole(tmp_path, monkeypatch, line, words):
    monkeypatch.chdir(save(tmp_path, {"parts/halving.py": "mine"}))
    finished = arena(f"new {line}")
    assert (finished.status, words in finished.err) == (2, True)
    assert [file.name for file in tmp_path.rglob("*.*")] == ["halving.py"]
