"""Recorded data in the adversary's place."""

import pickle
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest

from arena import Learner, Rules, UsageError, play_match
from arena.data.options import ReadOptions
from arena.players.stream import stream
from arena.sandbox.limits import Limits


def labels_met(data, **options):
    """The labels of each game, as a learner hears them."""

    class Listener(Learner):
        games: ClassVar[list] = []

        def start(self):
            self.games.append(heard := [])
            self.heard = heard

        def predict(self, x):
            return 0.5

        def update(self, x, y):
            self.heard.append(y)

    return play_match(Listener, data, **options), Listener.games


def test_a_stream_is_played_once_in_its_own_order():
    match, games = labels_met([1, 1, 0, 1])
    assert games == [[1, 1, 0, 1]]
    assert (match.adversary, match.rounds, match.repeat, match.regret) == ("data", 4, 1, 1)


def test_each_line_is_a_game_of_its_own_length(tmp_path):
    (tmp_path / "people.txt").write_text("011\n1\n101\n00000\n")
    match, games = labels_met(tmp_path / "people.txt")
    assert games == [[0, 1, 1], [1, 0, 1], [1], [0] * 5]
    assert (match.adversary, match.rounds, match.repeat) == ("people.txt", 3, 4)


def test_shuffling_reorders_each_game_as_the_seed_says():
    data = [[0] * 9 + [1] * 3, [0] * 5 + [1] * 7, [1, 0]]
    match, games = labels_met(data, shuffle=True, repeat=4)
    assert match.repeat == 12
    assert sorted(map(sum, games)) == [1] * 4 + [3] * 4 + [7] * 4
    assert len({tuple(game) for game in games if len(game) == 12}) == 8
    assert games == labels_met(data, shuffle=True, repeat=4)[1]
    assert games != labels_met(data, shuffle=True, repeat=4, seed=1)[1]


def test_shuffled_rows_keep_their_labels():
    x = np.arange(1.0, 21)[:, None]
    match = play_match("ridge", (x, 3 * x[:, 0]), shuffle=True, repeat=3)
    assert match.best_loss == pytest.approx(0, abs=1e-12)


def test_long_shuffles_get_few_lanes():
    player_spec = stream(np.arange(100_000) % 2).for_game("binary", ReadOptions(shuffle=True))
    with player_spec.open(Limits()) as seat:
        batches = seat.batches(Rules("binary", 100_000, 2), 1_000)
    assert sum(batch.lanes for batch in batches) == 1_000
    assert max(batch.lanes for batch in batches) <= 100


def test_advice_columns_are_the_hypotheses():
    frame = pd.DataFrame({"a": [1, 1, 0], "b": [0, 1, 1], "c": [0, 0, 1], "y": [1, 1, 0]})
    match = play_match("halving", frame, realizable=True)
    assert (match.mistakes, match.best_loss, match.overruled, match.verdict) == (1, 0, 0, "held")


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("advice.csv", "a,b,y\n1,0,1\n\n1,0,1\n1,0,0\n1,1,1", "line 5, round 3"),
        ("labels.txt", "1111\n\n000100\n01", "line 3, round 4"),
    ],
)
def test_labels_that_no_hypothesis_fits_are_refused_at_their_row(tmp_path, name, text, place):
    (tmp_path / name).write_text(text)
    with pytest.raises(UsageError, match=f"{name}, {place}: every hypothesis has erred"):
        play_match("halving", tmp_path / name, realizable=True)


@pytest.mark.parametrize("hypotheses", ["thresholds:4", "advice:3"])
def test_labels_alone_cannot_play_a_class_of_several_points(hypotheses):
    with pytest.raises(UsageError, match="labels alone"):
        play_match("halving", [0, 1], hypotheses=hypotheses)


def test_a_read_stream_travels_without_its_file_and_is_known_by_its_content(tmp_path):
    def read(text, **reading):
        (tmp_path / "costs.csv").write_text(text)
        return stream(tmp_path / "costs.csv").for_game("experts", ReadOptions(**reading))

    first = pickle.dumps(read("a,b\n0.5,1\n"))
    assert pickle.loads(first).fingerprint == read("A;B\n0,5;1\n").fingerprint
    others = [read("a,b\n0.5,0\n"), read("a,b\n0.5,1\n", shuffle=True), pickle.loads(first)]
    assert len({player_spec.fingerprint for player_spec in others}) == 3
    (tmp_path / "costs.csv").unlink()
    assert play_match("hedge", pickle.loads(first), game="experts").expected_loss == 0.75


TARGET = pd.DataFrame({"a": [1.0, -1.0], "b": [0.0, 1.0], "y": ["spam", "ham"]})


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (TARGET[["b", "a", "y"]], "feature 1 is 'b', and the target's is 'a'"),
        (TARGET.assign(c=1.0), "3 features and the target 2"),
        (TARGET.assign(y=["spam", "work"]), "the same two labels"),
    ],
)
def test_a_source_must_fit_its_target(source, message):
    with pytest.raises(UsageError, match=message):
        play_match("source-only", TARGET, source=source)


def test_a_source_may_have_only_the_first_columns():
    assert play_match("hetotl", TARGET, source=TARGET[["a", "y"]]).status == "ok"


def test_real_data_is_read_as_numpy_reads_it(data):
    table = np.loadtxt(data / "spambase.csv", delimiter=",", skiprows=1)
    rounds = stream(data / "spambase.csv").for_game("classification", ReadOptions()).rounds
    assert np.array_equal(np.column_stack([rounds.instances, rounds.labels]), table)
