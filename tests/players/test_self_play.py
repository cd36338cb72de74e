"""Two learners on a matrix game: their averages approach an equilibrium."""

from fractions import Fraction
from math import log, sqrt

import numpy as np
import pytest
from command import arena
from golden import MORE

from arena import UsageError, play_match, run_tournament

GAMES = {name: game for name, game in MORE["matrix_games"].items() if isinstance(game, dict)}
PLAIN_HEDGE = """
import numpy as np
from arena import Learner

class Mine(Learner):
    game = "experts"

    def start(self):
        self.losses = np.zeros(self.rules.size)

    def predict(self, x):
        eta = np.sqrt(8 * np.log(self.rules.size) / self.rules.rounds)
        weights = np.exp(-eta * self.losses)
        return weights / weights.sum()

    def update(self, x, y):
        self.losses += y
"""


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    ("key", "learner"), [("hedge", "hedge"), ("optimistic", "optimistic-hedge")]
)
def test_the_exact_values(name, key, learner):
    game, wanted = GAMES[name], GAMES[name][key]
    prior = ",".join(map(str, game.get("row_start", ())))
    row = f"{learner}:prior={prior}" if prior else learner
    match = play_match(row, learner, matrix=game["C"], rounds=100, repeat=1)
    assert match.expected_loss == pytest.approx(wanted["row_loss"])
    assert match.equilibrium.gap == pytest.approx(wanted["gap"])
    assert abs(match.equilibrium.value - Fraction(game["value"])) <= match.equilibrium.gap
    latest = match._played.orbit.latest[-1]
    assert latest == pytest.approx(wanted["last_p"] + wanted["last_q"], abs=1e-8)


def test_tuned_hedge_keeps_the_gap_within_its_bound():
    matrix = np.random.default_rng(0).random((4, 7))
    found = play_match("hedge", "hedge", matrix=matrix, rounds=500, repeat=1).equilibrium
    assert (len(found.row), len(found.column)) == (4, 7)
    assert 0 <= found.gap <= (sqrt(log(4)) + sqrt(log(7))) / sqrt(2 * 500)


def test_students_files_play_either_side_of_a_csv_and_the_plot_is_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(PLAIN_HEDGE)
    (tmp_path / "game.csv").write_text("1,0\n0.25,0.5\n")
    line = "--rounds 100 --repeat 2 --json"
    own = arena(f"match mine.py mine.py --matrix game.csv --out a.arena {line}").json
    built_in = arena(f"match hedge hedge --matrix asymmetric {line}").json
    assert own["equilibrium"].keys() == {"gap", "value", "row", "column"}
    assert own["equilibrium"]["column"] == pytest.approx(built_in["equilibrium"]["column"])
    assert arena("report a.arena --plot orbit.svg").status == 0
    assert "Duality gap" in (tmp_path / "orbit.svg").read_text(encoding="utf-8")


def test_a_column_player_that_fails_is_blamed_on_its_own_line(tmp_path):
    (file := tmp_path / "mine.py").write_text(PLAIN_HEDGE.replace("weights.sum()", "0.1"))
    match = play_match("hedge", file, matrix="pennies", rounds=5)
    assert (match.status, match.at_fault) == ("illegal-move", "adversary")
    assert match.error.startswith("mine.py, line 14, round 1: predict returned")


def test_a_tournament_on_a_matrix_has_learners_on_both_sides():
    names = ["hedge", "follow-the-leader"]
    [division] = run_tournament(names, names, matrix="asymmetric", rounds=20, jobs=1).divisions
    assert all(match.equilibrium for match in division.matches)


@pytest.mark.parametrize(
    ("column", "options", "cause"),
    [
        ("hedge", {"matrix": "penies"}, "did you mean 'pennies'"),
        ("halving", {"matrix": "pennies"}, "learners of experts"),
        ("hedge", {"matrix": "pennies", "sees": "draw"}, "each other's odds"),
        ("hedge", {"matrix": "pennies", "size": 3}, "2 rows"),
        ("hedge", {"matrix": [[1, -1], [-1, 1]]}, "-1"),
    ],
)
def test_a_bad_request_names_its_cause(column, options, cause):
    with pytest.raises(UsageError, match=cause):
        play_match("hedge", column, **options)
