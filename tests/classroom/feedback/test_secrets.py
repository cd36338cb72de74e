"""Nothing that a plugin prints or raises under the secret seed reaches a student."""

import re
import zipfile

import pytest
from command import arena
from coursework import graded, save

from arena.classroom.autograder.gradescope import grade_submission
from arena.results.store import read_results

SPY = """
from arena import Learner
class Mine(Learner):
    seen = "seq"
    def predict(self, x):
        if len(self.seen) == 43:
            {}
        return 0.5
    def update(self, x, y):
        self.seen += str(int(y))
"""
SPIES = {
    "prints": "print(self.seen)",
    "raises": "raise ValueError(self.seen)",
    "returns": "return self.seen",
    "names": "raise type(self.seen, (Exception,), {})()",
    "compiles": "exec(compile('1 / 0', self.seen + '.py', 'exec'))",
    "exits": "raise SystemExit(self.seen)",
}
RUBRIC = 'game = "binary"\nrounds = 41\nrepeat = 1\nadversaries = "{}"\n[[learner]]\npoints = 1\n'
SEQUENCE = re.compile(r"seq[01]{20}")


def published(folder):
    files = [*(folder / "feedback").iterdir(), folder / "leaderboard.html"]
    return "".join(file.read_text("utf-8") for file in files)


def secret_sequences(folder):
    [matches] = read_results(folder / "results.arena").played
    return {*SEQUENCE.findall("".join(f"{m.learner_output}{m.record.error}" for m in matches))}


def test_feedback_shows_a_practice_game_and_not_the_graded_one(tmp_path):
    files = {f"class/{name}.py": SPY.format(line) for name, line in SPIES.items()}
    save(tmp_path, files | {"r.toml": RUBRIC.format("bernoulli")})
    found = {row["student"]: row for row in graded(tmp_path, "--rubric", tmp_path / "r.toml")}
    [secret] = secret_sequences(tmp_path / "out")
    assert secret not in published(tmp_path / "out")
    line = "match --rounds 41 --repeat 1 --json"
    practice = arena(line, f"{tmp_path}/class/raises.py::Mine", "bernoulli").json["error"]
    for name in ("prints", "raises"):
        assert SEQUENCE.findall(practice)[0] in found[name]["text"]
        assert "practice game" in found[name]["text"]


def test_an_instructors_file_is_no_practice_game(tmp_path):
    labels = "1101" * 10 + "1"
    files = {f"class/{name}.py": SPY.format(SPIES[name]) for name in ("prints", "raises")}
    picky = SPY.format(f"assert not self.seen.endswith('{labels[:40]}'), self.seen")
    save(tmp_path, files | {"class/picky.py": picky, "hidden.txt": labels})
    save(tmp_path, {"r.toml": RUBRIC.format("hidden.txt")})
    picky, prints, _ = graded(tmp_path, "--rubric", tmp_path / "r.toml")
    assert secret_sequences(tmp_path / "out") == {f"seq{labels[:20]}"}
    assert labels[:20] not in published(tmp_path / "out")
    assert SEQUENCE.search(prints["text"])
    assert picky["error"].startswith("picky.py, line 7, round 41: it crashed; a practice game")


@pytest.mark.parametrize("spy", ["prints", "raises"])
def test_gradescope_says_the_same_under_any_seed(tmp_path, spy):
    save(tmp_path, {"r.toml": RUBRIC.format("bernoulli")})
    told = set()
    for seed in (11, 12):
        root, file = tmp_path / str(seed), tmp_path / f"{seed}.zip"
        assert arena(f"gradescope --seed {seed} --rubric", tmp_path / "r.toml", file).status == 0
        with zipfile.ZipFile(file) as archive:
            archive.extractall(root / "source")
        save(root, {"submission/mine.py": SPY.format(SPIES[spy]), "results/results.json": ""})
        grade_submission(root)
        told |= {*SEQUENCE.findall((root / "results" / "results.json").read_text("utf-8"))}
    assert len(told) == 1


def test_a_differing_move_is_explained_from_a_practice_game(tmp_path):
    source = SPY.replace("== 43", "== 33").format("return 0.25")
    rubric = RUBRIC.format("bernoulli") + 'equals = "coin"\n'
    save(tmp_path, {"class/ada.py": source, "r.toml": rubric})
    told = set()
    for seed in (11, 12, 13):
        [ada] = graded(tmp_path, "--rubric", tmp_path / "r.toml", "--seed", seed)
        told.add(tuple(re.findall(r"round \d+: .*y = \d", ada["text"])))
    [rounds] = told
    assert len(rounds) == 6
