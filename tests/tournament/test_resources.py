"""A match keeps to one thread, and to as many lanes as its learner has room for."""

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from arena import LaneLearner, play_match


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def recorder(heard, numbers=0):
    class Recorder(LaneLearner):
        def footprint(self, rules):
            return numbers

        def start(self):
            heard.append((self.lanes, blas_threads()))

        def predict(self, x):
            return np.full(self.lanes, 0.25)

    return Recorder


def test_blas_has_one_thread_in_a_match_and_gets_the_others_back():
    with threadpool_limits(2, "blas"):
        before, heard = blas_threads(), []
        play_match(recorder(heard), "bernoulli", rounds=2, jobs=1)
        assert heard[0][1] <= {1}
        assert blas_threads() == before


def test_a_learner_with_a_large_footprint_plays_every_game_in_smaller_batches():
    heard = []
    match = play_match(recorder(heard, 1 << 22), "bernoulli:p=1", rounds=4, repeat=10)
    assert [lanes for lanes, _ in heard] == [4, 4, 2]
    assert (match.repeat, match.expected_loss) == (10, 3)
    games = [[1, 1], [0, 1], [0, 0]]
    split = play_match(recorder([], 1 << 30), games)
    assert split.games["expected_loss"].tolist() == [1.5, 1, 0.5]
