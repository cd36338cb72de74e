"""Sparse data gives the figures of the same data written out, in far less memory."""

import re
import tracemalloc

import numpy as np
import pytest
from scipy import sparse

from arena import LaneLearner, Learner, Sparse, UsageError, play_match
from arena.data import limits, rounds, sources, sparse_table
from arena.rules.packing import pack, unpack

LEARNERS = [
    *("perceptron", "pa", "pa-1", "pa-2", "winnow", "kernel-pa:width=2", "cdol:width=2,period=7"),
    *("source-only", "paio", "paio:kernel=linear", "homotl-1", "homotl-2", "hetotl"),
]
PLUGIN = """
import numpy as np
from arena import Learner

class Mine(Learner):
    game = "classification"
    sparse = {sparse}

    def start(self):
        self.w = np.zeros(self.rules.size)

    def predict(self, x):
        self.score = self.w[x.indices] @ x.values if self.sparse else self.w @ x
        return self.score

    def update(self, x, y):
        if y * self.score <= 0 and self.sparse:
            self.w[x.indices] += y * x.values
        elif y * self.score <= 0:
            assert type(x) is np.ndarray
            self.w += y * x
"""


def examples(rows=60, width=40, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, width)) * (rng.random((rows, width)) < 0.2)
    x[::9] = 0
    return x, np.where(x[:, ::2].sum(axis=1) > 0, 1, -1)


def spread(x, width):
    """The same rows, with their features far apart among many that are always 0."""
    x = sparse.coo_array(x)
    return sparse.coo_array((x.data, (x.row, x.col * (width // x.shape[1]))), (x.shape[0], width))


@pytest.fixture
def never_dense(monkeypatch):
    for module in rounds, sources, sparse_table:
        monkeypatch.setattr(module, "compact", lambda x: x)


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_moves_as_on_the_ordinary_array(never_dense, learner, shuffle):
    (x, y), (old_x, old_y) = examples(), examples(width=25 if learner == "hetotl" else 40, seed=1)
    dense, thin = (
        play_match(
            learner,
            (f(x), y),
            source=(f(old_x), old_y),
            shuffle=shuffle,
            repeat=3 if shuffle else 1,
            moves=True,
        )
        for f in (np.asarray, sparse.csr_array)
    )
    assert "are not zero" in thin.data
    assert thin.moves["move"] == pytest.approx(dense.moves["move"], abs=1e-9)
    assert thin.verdict in ("held", "void")


@pytest.mark.parametrize("learner", ["pa-1", "kernel-pa", "homotl-1"])
def test_memory_follows_the_values_that_are_not_zero(learner):
    x, y = examples(200)
    wide = spread(x, 1_000_000), y
    expected = play_match(learner, (x, y), source=(x, y)).mistakes
    tracemalloc.start()
    try:
        assert play_match(learner, wide, source=wide).mistakes == expected
        assert tracemalloc.get_traced_memory()[1] < 40e6  # written out, it would take 1,600 MB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("asks", [False, True])
def test_a_confined_plugin_gets_an_array_unless_it_asks(tmp_path, asks):
    (tmp_path / "mine.py").write_text(PLUGIN.format(sparse=asks))
    x, y = examples(30)
    expected = play_match("perceptron", (x, y)).mistakes
    for form in x, spread(x, 200_000):
        match = play_match(tmp_path / "mine.py", (form, y))
        assert (match.error, match.mistakes) == (None, expected)


@pytest.mark.parametrize("base", [Learner, LaneLearner])
def test_a_learner_that_does_not_ask_gets_arrays_for_the_source_too(never_dense, base):
    class Plain(base):
        game = "classification"

        def predict(self, x):
            assert type(x) is type(self.rules.source.x) is np.ndarray
            return x[..., 0]

    x, y = examples()
    data = sparse.csr_array(x), y
    assert play_match(Plain, data, source=data).mistakes == ((x[:, 0] >= 0) != (y > 0)).sum()


def test_a_stored_sparse_match_has_its_replay(tmp_path):
    from arena.results.store import read_played

    x, y = examples()
    data = spread(x, 40_000), y
    match = play_match("paio", data, source=data, out=tmp_path / "a.arena")
    [replay] = read_played(tmp_path / "a.arena", None, None, None, None).replays
    assert np.array_equal(replay.instances[:, ::1000], x)
    assert replay.score().loss[-1] == match.mistakes


def test_sparse_rows_are_packed_whole_and_checked_on_the_way_back():
    x = Sparse.of(examples()[0])
    assert np.array_equal(unpack(pack(x)), x)
    with pytest.raises(ValueError, match="malformed"):
        unpack(pack(Sparse(x.starts, x.indices, x.values, 5)))


def test_repeated_entries_of_a_scipy_matrix_add_up_and_it_is_left_as_it_was():
    matrix = sparse.csr_array(([1.0, 2.0, -4.0], [1, 1, 0], [0, 2, 3]), (2, 2))
    match = play_match("perceptron", (matrix, [1, 0]), moves=True)
    assert (match.moves["instance_1"].tolist(), matrix.nnz) == ([3, 0], 3)


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        (sparse.coo_array(([np.nan], ([1], [7])), (2, 9)), "row 1 (from 0), feature 7: 'nan'"),
        (sparse.coo_array((2, limits.MOST_SPARSE_FEATURES + 1)), "20,000,000 sparse features"),
        (sparse.coo_array((3, 9)), "one label for each row"),
    ],
)
def test_a_bad_matrix_is_refused(matrix, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        play_match("pa-1", (matrix, [0, 1]))


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("+1 1:1\n-1 2:1 3:0.2", "+1 1:1 4:0.5\n-1 2:1\n+1 1:2 3:0.1\n-1 2:2"),
        ("+1 1:1 4:1\n-1 2:1 3:0.2", "+1 1:1\n-1 2:1\n+1 1:2\n-1 2:2"),
        ("+1 0:3 1:1\n-1 2:1", "+1 1:1 4:0.5\n-1 2:1\n+1 1:2 3:0.1"),
        ("+1 1:1\n-1 2:1", "+1 0:1 1:1\n-1 2:1\n+1 1:2 3:0.1"),
    ],
)
@pytest.mark.parametrize("learner", ["paio", "homotl-1:kernel=linear"])
def test_two_libsvm_files_mean_one_feature_by_one_index(tmp_path, learner, source, target):
    def written_out(text):
        rows = [line.split() for line in text.splitlines()]
        cells = [dict(pair.split(":") for pair in row[1:]) for row in rows]
        x = [[float(row.get(str(i), 0)) for i in range(5)] for row in cells]
        return np.array(x), [int(row[0]) for row in rows]

    (tmp_path / "old.svm").write_text(source)
    (tmp_path / "new.svm").write_text(target)
    files = play_match(learner, tmp_path / "new.svm", source=tmp_path / "old.svm", moves=True)
    arrays = play_match(learner, written_out(target), source=written_out(source), moves=True)
    assert files.moves["move"] == pytest.approx(arrays.moves["move"])


@pytest.mark.parametrize(("learner", "mistakes"), [("pa-1", 503), ("homotl-1", 504)])
def test_from_book_reviews_to_dvd_reviews(data, learner, mistakes):
    source = data / "books.svm" if learner == "homotl-1" else None
    assert play_match(learner, data / "dvd.svm", source=source).mistakes == pytest.approx(
        mistakes, abs=1
    )
