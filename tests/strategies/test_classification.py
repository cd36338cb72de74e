import tracemalloc

import numpy as np
import pytest
from duels import moves_of, rounds_of
from golden import GOLDEN
from vector_games import X, Y, on_examples

from arena import play_match, run_tournament
from arena_strategies.classification.hindsight import MOST_ROUNDS, Hindsight
from arena_strategies.classification.kernels import Gaussian, Linear

LINEAR = ["perceptron", "pa", "pa-1", "pa-2"]


def classify(learner, x=X, y=Y):
    return on_examples(learner, "classification", x, y)


def circle(rows):
    """Points labelled by whether they are near the origin."""
    x = np.random.default_rng(0).normal(size=(rows, 2))
    return x, np.where(np.hypot(*x.T) < 1.2, 1, -1)


@pytest.mark.parametrize(
    ("learner", "name"),
    [
        ("perceptron", "trace_perceptron"),
        ("pa", "trace_pa"),
        ("pa-1:c=0.75", "trace_pa_i"),
        ("pa-2:c=0.75", "trace_pa_ii"),
        ("kernel-pa:c=0.75,kernel=linear", "trace_pa_i"),
    ],
)
def test_a_linear_learner_follows_its_trace(learner, name):
    trace, referee = GOLDEN[name], classify(learner)
    steps = [(r.move[0], r.mind(np.eye(2))["scores"]) for r in rounds_of(referee)]
    scores, weights = map(np.array, zip(*steps, strict=True))
    assert scores == pytest.approx(trace["score"])
    assert np.diff(weights, axis=0, prepend=0) == pytest.approx((trace["tau"] * Y)[:, None] * X)
    assert weights[-1] == pytest.approx(trace["final_w"])
    assert play_match(learner, (X, Y)).mistakes == trace["mistakes"]


@pytest.mark.parametrize(
    ("file", "mistakes"), [("phishing.csv", [260, 273, 265]), ("spambase.csv", [812, 750, 746])]
)
def test_mistakes_on_real_data_are_those_of_scikit_learn(data, file, mistakes):
    results = [play_match(learner, data / file) for learner in ("perceptron", "pa-1", "pa-2")]
    assert [result.mistakes for result in results] == mistakes
    assert {result.verdict for result in results} == {"held"}


def test_kernel_pa_is_the_textbook_sum_over_past_examples():
    x, y = circle(80)
    gram = np.exp(-((x[:, None] - x) ** 2).sum(axis=2) / (2 * 0.7**2))
    coefficients, scores = np.zeros(80), []
    for t in range(80):
        scores.append(gram[t] @ coefficients)
        coefficients[t] = y[t] * np.clip(1 - y[t] * scores[t], 0, 1.5)
    referee = classify("kernel-pa:c=1.5,width=0.7", x, y)
    assert moves_of(referee)[:, 0] == pytest.approx(scores)
    assert referee.mind(x)["scores"] == pytest.approx(gram @ coefficients)


def test_a_kernel_learns_a_circle_and_a_hyperplane_cannot():
    assert play_match("kernel-pa:width=1", circle(300)).mistakes < 50
    assert play_match("pa-1", circle(300)).mistakes > 120


@pytest.mark.parametrize(("size", "rounds"), [(1, 9), (2, 9), (5, 600), (100, 150)])
def test_basis_vectors_make_the_perceptron_meet_its_bound(size, rounds):
    result = play_match("perceptron", "basis-vectors", size=size, rounds=rounds, repeat=2)
    assert (result.mistakes, result.verdict) == (size, "held")
    assert result.bound == pytest.approx(size, rel=1e-9)


@pytest.mark.parametrize("learner", LINEAR)
def test_a_margin_gives_a_bound_near_novikoffs(learner):
    result = play_match(learner, "separable:margin=0.2", rounds=700, repeat=5)
    assert result.verdict == "held"
    assert result.bound < 1.5 / 0.2**2


def test_one_late_wrong_label_voids_the_bound_of_plain_pa():
    x, y = np.ones((MOST_ROUNDS + 9, 1)), np.ones(MOST_ROUNDS + 9, dtype=int)
    y[-1] = -1
    assert play_match("pa", (x[:-1], y[:-1]), game="classification").verdict == "held"
    assert play_match("pa", (x, y)).verdict == "void"


@pytest.mark.parametrize("kernel", [Linear(), Gaussian(1.0)])
def test_hindsight_counts_every_example_once_however_often_it_is_asked(kernel):
    x, y = circle(2 * MOST_ROUNDS + 50)
    hindsight = Hindsight(kernel, 1, 2)
    for t in range(len(y)):
        hindsight.add(x[t : t + 1], y[t : t + 1])
        assert len(hindsight.waiting) < MOST_ROUNDS
        if t % 100 == 0:
            # The zero function has the least norm, and a hinge loss of 1 on each example.
            of_zero = hindsight.least(lambda r2, norm2, l1, l2: np.where(norm2 == 0, l1, np.inf))
            assert of_zero == t + 1


@pytest.mark.parametrize("learner", [*LINEAR, "kernel-pa", "winnow"])
def test_zero_rows_and_unscaled_columns_break_no_learner(learner):
    x, y = circle(60)
    x = np.column_stack([1e9 + x[:, 0], 1e-6 * x[:, 1], x, x])
    x[::4] = 0
    result = play_match(learner, (x, y))
    assert result.status == "ok"
    assert result.verdict == ("void" if learner in ("pa", "winnow") else "held")


@pytest.mark.parametrize("learner", ["perceptron", "kernel-pa", "winnow"])
def test_wide_data_needs_no_square_matrix(learner):
    x = np.random.default_rng(0).normal(size=(20, 5_000))
    referee = classify(learner, x, np.where(x[:, 0] > 0, 1, -1))
    tracemalloc.start()
    try:
        referee.play()
        referee.guarantee()
        assert tracemalloc.get_traced_memory()[1] < 5_000**2 * 8 / 10
    finally:
        tracemalloc.stop()


def test_winnow_doubles_after_a_miss_and_halves_after_a_false_alarm():
    x = np.array([[1.0, 1, 0], [1, 1, 0], [1, 1, 1], [1, 0, 0], [1, 0, 1]])
    referee = classify("winnow", x, np.array([1, 1, -1, -1, 1]))
    assert moves_of(referee)[:, 0].tolist() == [-1, 1, 2, -2, -1.5]
    assert referee.guarantee().void


def test_winnow_finds_how_many_features_matter():
    result = play_match("winnow", "disjunction:k=3", size=32, rounds=400, repeat=5)
    assert (result.bound, result.verdict) == (3 * 3 * 5 + 1, "held")


def test_the_preset_shows_what_a_margin_buys():
    result = run_tournament(preset="classification", rounds=200, repeat=3, jobs=1)
    margin, no_margin, contrarian, few_of_many = result.divisions
    assert all(row.worst_mistakes <= 25 and row.verdict == "held" for row in margin.learners)
    assert [row.name for row in no_margin.learners if row.verdict != "held"] == ["pa"]
    assert {row.worst_mistakes for row in contrarian.learners} == {200}
    assert few_of_many.learners[0].name == "winnow"
