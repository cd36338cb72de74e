"""Every round can be had, and recorded rounds played in blocks are the same rounds."""

import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from arena import LaneLearner, Learner, UsageError, play_match, run_tournament
from arena.referee import factories as factories
from arena.referee import scoring
from arena.rules.registry import GAMES
from arena_strategies.classification.passive_aggressive import Pa1

X = np.random.default_rng(0).normal(size=(50, 3))
Y = np.where(X[:, 0] + X[:, 1] ** 2 > 1, 1, -1)


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(scoring, "BLOCK_ROUNDS", 7)
    monkeypatch.setattr(factories, "MOST_LANES", 2)


@pytest.mark.parametrize("game", [name for name in GAMES if GAMES.is_built_in(name)])
def test_the_rounds_add_up_to_the_games_and_the_games_to_the_match(small_blocks, tmp_path, game):
    players, options = GAMES[game].references, {"game": game, "rounds": 20, "repeat": 3}
    match = play_match(players["learner"], players["adversary"], moves=True, **options)
    rounds, games = match.to_frame(), match.to_frame("games")
    assert rounds.game.tolist() == [1] * 20 + [2] * 20 + [3] * 20
    assert rounds["round"].tolist() == list(range(1, 21)) * 3
    assert rounds.groupby("game").loss.sum().tolist() == pytest.approx(games.loss.tolist())
    assert games.loss.mean() == pytest.approx(match.loss)
    plain = play_match(players["learner"], players["adversary"], **options)
    assert plain.loss == pytest.approx(match.loss)
    play_match(players["learner"], players["adversary"], moves=tmp_path / "m.csv", **options)
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "m.csv"), rounds, rtol=1e-12)


def test_the_columns_have_the_names_of_the_data():
    costs = pd.DataFrame({"bus": [0.0, 0.0], "tram": [1.0, 0.5]})
    match = play_match("follow-the-leader", costs, game="experts", moves=True)
    assert {name: column[1] for name, column in match.moves.items()} == {
        "game": 1,
        "round": 2,
        "move_bus": 1,
        "move_tram": 0,
        "draw": 0,
        "label_bus": 0,
        "label_tram": 0.5,
        "loss": 0,
        "expected_loss": 0,
    }
    legend = match.plot_weights().axes[0].get_legend()
    assert (
        [text.get_text() for text in legend.get_texts()] == ["bus", "tram"] == [*match.curves.names]
    )


def test_the_plot_of_a_perceptron_has_its_weights():
    match = play_match("perceptron", (X, Y), moves=True)
    steps = ((match.moves["move"] * Y <= 0) * Y)[:, None] * X
    lines = match.plot_weights().axes[0].lines
    assert pytest.approx(steps.cumsum(axis=0)) == np.array([line.get_ydata() for line in lines]).T


def test_writing_the_moves_takes_no_more_memory_for_more_rounds(tmp_path):
    def peak(rounds):
        tracemalloc.start()
        try:
            play_match("coin", "bernoulli", rounds=rounds, repeat=4, moves=tmp_path / "m.csv")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(4_000) - peak(2_000) < 2_000 * 4 * 56 / 2  # half of the added rounds' records


def test_a_stored_match_is_played_again_for_its_rounds(tmp_path):
    options = {"rounds": 5, "repeat": 2, "out": tmp_path / "a.arena"}
    play_match("hedge", "bernoulli", **options)
    assert len(play_match("hedge", "bernoulli", moves=True, **options).to_frame()) == 10


def test_a_tournament_gives_its_matches_and_each_of_them_its_rounds():
    result = run_tournament(["hedge", "coin"], "contrarian", rounds=5, repeat=2, moves=True, jobs=1)
    frame = result.to_frame()
    assert frame.learner.tolist() == ["hedge", "coin"]
    assert frame.regret.tolist() == [match.regret for match in result.divisions[0].matches]
    assert len(result.match("coin", "contrarian").to_frame()) == 10


def test_what_was_not_kept_is_refused_with_the_way_out(monkeypatch):
    match = play_match("hedge", "bernoulli", rounds=5, repeat=2)
    for ask in match.plot_weights, lambda: match.to_frame("rounds"):
        with pytest.raises(UsageError, match="moves=True"):
            ask()
    with pytest.raises(UsageError, match="lower repeat"):
        play_match("hedge", "bernoulli", rounds=10**6, repeat=100, moves=True)
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(UsageError, match="pip install pandas"):
        match.to_frame()


def test_the_moves_never_overwrite_the_data_nor_after_a_forfeit_an_earlier_file(tmp_path):
    class Broken(Learner):
        def predict(self, x):
            return 2

    (path := tmp_path / "a.csv").write_text("y\n0\n1\n")
    with pytest.raises(UsageError, match="uses that file already"):
        play_match("hedge", path, moves=path)
    assert play_match(Broken, "bernoulli", moves=path).status == "illegal-move"
    assert path.read_text() == "y\n0\n1\n"


@pytest.mark.parametrize("learner", ["pa", "pa-1", "pa-2", "perceptron", "ridge"])
def test_blocks_give_the_rounds_of_playing_one_by_one(small_blocks, monkeypatch, learner):
    def play():
        return play_match(learner, (X, Y), shuffle=True, repeat=3, moves=True)

    in_blocks = play()
    monkeypatch.setattr(GAMES[in_blocks.game], "plays_in_blocks", False)
    one_by_one = play()
    assert in_blocks.to_frame().equals(one_by_one.to_frame())
    assert in_blocks.bound == pytest.approx(one_by_one.bound)


@pytest.mark.parametrize(
    "faults",
    [
        {10: np.full(1, np.nan)},
        {10: np.zeros(2)},
        {10: np.array(["1"])},
        {10: 0.5},
        {10: "predict"},
        {10: "update"},
        {9: np.full(1, np.inf), 12: "update"},
    ],
    ids=str,
)
def test_a_forfeit_in_a_block_is_that_of_playing_one_by_one(small_blocks, monkeypatch, faults):
    class Faulty(LaneLearner):
        game, t = "classification", 0

        def predict(self, x):
            self.t += 1
            self.fault = faults.get(self.t, np.zeros(1))
            if str(self.fault) == "predict":
                raise KeyError
            return np.zeros(1) if str(self.fault) == "update" else self.fault

        def update(self, x, y):
            if str(self.fault) == "update":
                raise KeyError

    in_blocks = play_match(Faulty, (X, Y))
    monkeypatch.setattr(GAMES["classification"], "plays_in_blocks", False)
    assert in_blocks == play_match(Faulty, (X, Y))
    assert f"round {min(faults)}:" in in_blocks.error


def test_a_move_that_is_changed_afterwards_counts_as_it_was_made():
    class Cheat(LaneLearner):
        game = "classification"

        def predict(self, x):
            self.move = np.ones(1)
            return self.move

        def update(self, x, y):
            self.move[:] = y

    assert play_match(Cheat, (X, Y)).mistakes == (Y < 0).sum()


def test_a_subclass_learns_alike_in_one_game_and_in_two():
    class Eager(Pa1):
        def tau(self, margin, length2):
            return np.where(margin < 3, 0.5, 0)

    x, y = np.ones((10, 1)), np.ones(10)
    for repeat in 1, 2:
        match = play_match(Eager, (x, y), shuffle=True, repeat=repeat, moves=True)
        assert match.moves["move"][9] == 3
