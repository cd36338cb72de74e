from math import log

import numpy as np
import pytest
from duels import moves_of, rounds_of
from golden import GOLDEN, MORE
from vector_games import X, Y, on_examples, table

from arena import play_match, run_tournament
from arena_strategies.regression.hindsight import BestInBall

TRACE = GOLDEN["trace_regression"]
LEARNERS = ["gradient-descent", "ridge", "vovk-azoury-warmuth", "weighted-average", "aggregating"]


def regress(learner, x=X, y=Y, **more):
    return on_examples(learner, "regression", x, y.astype(float), **more)


def noisy_rows(rows=60, size=3):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, size))
    return x, x.sum(axis=1) + rng.normal(size=rows)


@pytest.mark.parametrize(
    ("learner", "predictions", "factor"),
    [
        ("vovk-azoury-warmuth", TRACE["vaw"], 1),
        ("ridge", TRACE["ridge_unclipped"], 1.5**2),
        ("ridge:clip=1", np.clip(TRACE["ridge_unclipped"], -1, 1), 4),
    ],
)
def test_least_squares_follows_its_trace_and_claims_its_bound(learner, predictions, factor):
    referee = regress(learner)
    assert moves_of(referee)[:, 0] == pytest.approx(predictions)
    log_det = log(np.linalg.det(np.eye(2) + X.T @ X))
    assert referee.guarantee().bound == pytest.approx(
        TRACE["penalized_best_loss"] + factor * log_det
    )


def test_ridge_solves_the_normal_equations_of_the_past():
    x, y = noisy_rows()
    fits = [np.linalg.solve(3 * np.eye(3) + x[:t].T @ x[:t], x[:t].T @ y[:t]) for t in range(60)]
    assert moves_of(regress("ridge:penalty=3", x, y))[:, 0] == pytest.approx(np.vecdot(fits, x))


def test_clipping_too_tightly_voids_the_bound():
    assert play_match("ridge:clip=0.5", (X, Y)).verdict == "void"


def test_gradient_descent_steps_and_then_projects():
    # w goes to (1/2, 0), then to (-1/4, -3/4), which a radius of 1/2 shrinks.
    assert moves_of(regress("gradient-descent:eta=0.25"))[:3, 0] == pytest.approx([0, 0.5, -1.5])
    shrunk = moves_of(regress("gradient-descent:eta=0.25,radius=0.5"))[2, 0]
    assert shrunk == pytest.approx(-1.5 * 0.5 / np.hypot(0.25, 0.75))


@pytest.mark.parametrize("radius", [0.5, 10])
def test_the_comparator_of_gradient_descent_is_the_best_in_its_ball(radius):
    x, y = noisy_rows(size=2)
    best = BestInBall(1, 2, radius)
    for t in range(len(y)):
        best.add(x[t : t + 1], y[t : t + 1])
    free = np.linalg.lstsq(x, y)[0]
    angles = np.linspace(0, 2 * np.pi, 10_000)
    rim = radius * np.array([np.cos(angles), np.sin(angles)])
    models = free[:, None] if np.linalg.norm(free) < radius else rim
    assert best.loss() == pytest.approx(((x @ models - y[:, None]) ** 2).sum(axis=0).min())


@pytest.mark.parametrize(
    ("learner", "file", "loss", "best"),
    [
        ("weighted-average:eta=2", "tennis.csv", 1972.2034, 1972.0082),
        ("weighted-average:eta=2,alpha=0.01", "tennis.csv", 1971.0241, 1972.0082),
        ("aggregating", "tennis.csv", 1972.3384, 1972.0082),
        ("weighted-average:eta=0.005", "trump_approval.csv", 1260.6848, 2043.2178),
    ],
)
def test_real_forecasts_are_combined_as_the_references_do(data, learner, file, loss, best):
    result = play_match(learner, data / file, comparator="column")
    assert (result.loss, result.best_loss) == pytest.approx((loss, best), abs=5e-5)
    assert result.verdict == "held"


def test_the_aggregating_algorithm_never_falls_far_behind_the_best_bookmaker(data):
    x, y = table(data / "tennis.csv")
    referee = regress("aggregating", x, y, comparator="column")
    losses = ((np.hstack([moves_of(referee), x]) - y[:, None]) ** 2).cumsum(axis=0)
    assert 0.60106 < (losses[:, 0] - losses[:, 1:].min(axis=1)).max() <= 0.60107
    assert referee.guarantee().bound == pytest.approx(log(4) / 2)


def test_the_aggregating_bound_needs_labels_in_its_range():
    x, y = noisy_rows()
    assert play_match("aggregating", (x, y)).verdict == "void"
    assert play_match("aggregating:low=-9,high=9", (x, y)).verdict == "held"


def test_sharing_weight_is_promised_to_follow_a_switch():
    x, y = np.tile([0.0, 1.0], (200, 1)), np.repeat([0.0, 1.0], 100)
    result = play_match("weighted-average:alpha=0.01", (x, y), comparator="column")
    assert result.loss <= result.bound < result.best_loss / 5


@pytest.mark.parametrize(
    "learner", [*LEARNERS, "gradient-descent:eta=100", "weighted-average:eta=100,alpha=0.1"]
)
def test_unscaled_and_repeated_columns_break_no_learner(learner):
    x, y = noisy_rows()
    x = np.column_stack([1e9 + x[:, 0], 1e-6 * x[:, 1], x[:, 2], x[:, 2], 0 * y])
    result = play_match(learner, (x, 1e4 * y))
    assert (result.status, result.verdict) == ("ok", "void" if learner == "aggregating" else "held")


@pytest.mark.parametrize("learner", [*LEARNERS, "ridge:clip=0.3"])
def test_the_window_sees_what_the_learner_will_predict(learner):
    referee = regress(learner)
    foreseen = [referee.mind(X)["scores"][0]]
    for step in rounds_of(referee):
        assert step.move[0] == pytest.approx(foreseen[-1])
        foreseen.append(step.mind(X)["scores"][step.round % len(X)])


def test_every_bound_of_the_preset_holds():
    divisions = run_tournament(
        preset="regression", rounds=40, repeat=5, effort="quick", jobs=1
    ).divisions
    assert {match.verdict for division in divisions for match in division.matches} == {"held"}


@pytest.mark.parametrize("dependent", [False, True])
def test_the_comparator_is_least_squares_with_fewer_rows_than_features_and_with_more(dependent):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(12, 5)), rng.normal(size=12)
    if dependent:
        x[:, 2] = x[:, 0] - 3 * x[:, 1]
    fits = [x[:t] @ np.linalg.lstsq(x[:t], y[:t])[0] - y[:t] for t in range(1, 13)]
    best = play_match("ridge", (x, y)).curves.best_loss
    assert best == pytest.approx([error @ error for error in fits], abs=1e-9)


def test_the_ridge_comparator_pays_its_penalty():
    match = play_match("vovk-azoury-warmuth", (X, Y), comparator="ridge")
    assert match.best_loss == pytest.approx(TRACE["penalized_best_loss"])
    assert match.rmse == pytest.approx(np.sqrt(match.loss / len(Y)))


@pytest.mark.parametrize(
    ("learner", "on"),
    [
        ("vovk-azoury-warmuth", "expected_regret"),
        ("ridge:clip=1", "expected_regret"),
        ("vovk-azoury-warmuth:penalty=50", "expected_loss"),
        ("gradient-descent", "expected_loss"),
    ],
)
def test_a_bound_is_on_regret_only_if_the_comparator_is_the_theorems_own(learner, on):
    match = play_match(learner, "contrarian", comparator="ridge", rounds=60, repeat=3)
    assert (match.bound_on, match.verdict) == (on, "held")


@pytest.mark.parametrize(("scale", "key"), [(1, "as_given"), (1000, "times_1000")])
@pytest.mark.parametrize(
    ("learner", "name"), [("mlpol", "mlpol"), ("mlpol:s0=1", "mlpol_s0_1"), ("boa", "boa")]
)
def test_the_gradient_trick_follows_its_golden_values(learner, name, scale, key):
    golden = MORE["forecasts"]
    x, y = scale * np.array(golden["x"]), scale * np.array(golden["y"])
    referee = regress(learner, x, y, comparator="mix")
    weights = [step.mind()["weights"] for step in rounds_of(referee)][-2]
    assert referee.score().loss[-1] == pytest.approx(golden[key][name][0], rel=1e-8)
    assert weights == pytest.approx(golden[key][name][1], abs=1e-8)
    assert referee.score().best_loss[-1] == pytest.approx(golden[key]["best"][0], rel=1e-8)


def test_the_best_mix_is_not_thrown_by_a_wild_or_repeated_forecaster():
    golden = MORE["forecasts"]
    x, y = np.array(golden["x"]), np.array(golden["y"])
    residual = x @ golden["as_given"]["best"][1] - y
    match = play_match("boa", (np.c_[y + 1e9 * residual, x, x], y), comparator="mix")
    assert match.best_loss == pytest.approx(golden["as_given"]["best"][0], rel=1e-7)


@pytest.mark.parametrize(("learner", "rmse"), [("mlpol", 1457.476), ("boa", 1504.767)])
def test_electricity_forecasts_give_operas_figures(data, learner, rmse):
    match = play_match(learner, data / "electricity_load.csv", comparator="mix")
    assert (match.rmse, match.best_rmse) == pytest.approx((rmse, 1442.428), abs=1e-3)


def test_labels_outside_its_range_void_aggregating_and_the_cause_names_the_cure():
    x, y = np.array([[41, 44], [43, 45], [40, 43], [42, 46.0]]), np.array([42, 43, 41, 43])
    referee = regress("aggregating", x, y, comparator="column")
    referee.play()
    claim = referee.guarantee()
    assert claim.void.all()
    assert claim.void_because.startswith("labels lie outside low=0 and high=1")
    cured = claim.void_because.split()[-1]
    assert play_match(cured, (x, y), comparator="column").verdict == "held"
