import numpy as np
import pytest
from duels import moves_of, referee_for, rounds_of, script
from golden import GOLDEN
from vector_games import X, Y, on_examples

from arena import Rules, Source, UsageError, play_match, run_tournament
from arena_strategies.transfer.source import source_classifier


def source_with(v, c):
    """One short example, from which linear PA-I takes a full step c, and so arrives at v."""
    return Source(np.array([v]) / c, np.ones(1))


def transfer(learner, source):
    return on_examples(learner, "classification", source=source)


@pytest.mark.parametrize(
    ("learner", "name"),
    [
        ("homotl-1:kernel=linear,c=0.75", "trace_homotl1"),
        ("homotl-2:kernel=linear,c=0.75,beta=0.5", "trace_homotl2"),
    ],
)
def test_homotl_follows_its_trace(learner, name):
    trace = GOLDEN[name]
    referee = transfer(learner, source_with(trace["v"], trace["C"]))
    minds = [referee.mind(X), *(step.mind(X) for step in rounds_of(referee))][:-1]
    assert [mind["trust"][0] for mind in minds] == pytest.approx(trace["source_weight"])
    assert [mind["scores"][t] for t, mind in enumerate(minds)] == pytest.approx(trace["score"])
    assert minds[-1]["source"] == pytest.approx(X @ trace["v"])
    assert referee.score().loss[-1] == trace["mistakes"]
    assert moves_of(transfer(learner, referee.rules.source))[:, 0] == pytest.approx(trace["score"])


def test_hetotl_follows_its_trace():
    trace = GOLDEN["trace_hetotl"]
    referee = transfer("hetotl:kernel=linear,c=3.5,gamma2=2", source_with([trace["v"]], trace["C"]))
    steps = [(r.move[0], 2 * r.mind(np.eye(2))["scores"]) for r in rounds_of(referee)]
    scores, weights = map(np.array, zip(*steps, strict=True))
    assert scores == pytest.approx(trace["score"])
    changes = np.diff(weights, axis=0, prepend=[[trace["v"], 0]])
    assert changes == pytest.approx((trace["tau"] * Y)[:, None] * X / [2, 4])
    assert weights[-1] == pytest.approx(trace["final_w"])


@pytest.mark.parametrize("version", ["fixed", "adaptive"])
def test_cdol_follows_its_trace(version):
    trace = GOLDEN["trace_cdol"]
    learner = f"cdol:kernel=linear,c=0.75,period=5,adaptive={version == 'adaptive'}"
    x, y = np.tile(X, (6, 1)), np.concatenate([Y, Y, Y, -Y, -Y, -Y])
    mistakes, closes = [], []
    for step in rounds_of(on_examples(learner, "classification", x, y)):
        mistakes += [step.round] * int(step.draw[0] != step.y[0])
        closes += [step.round] * (not step.mind(X)["target"].any())
    assert mistakes == trace[f"{version}_mistake_rounds"]
    assert closes == trace[f"{version}_closes_after"]


def test_cdol_closes_each_lanes_windows_as_if_it_played_alone():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(60, 4, 2)), rng.choice([-1, 1], size=(60, 4))

    def play(lanes):
        adversary = script(y[:, lanes], x[:, lanes])
        rules = Rules("classification", 60, 2)
        referee = referee_for("cdol:period=4,width=1", adversary, rules, len(lanes))
        return moves_of(referee)

    assert play([0, 1, 2, 3]) == pytest.approx(np.hstack([play([lane]) for lane in range(4)]))


def test_a_flawless_but_timid_source_does_not_save_homotl_from_mistakes():
    known = GOLDEN["homotl_counterexample"]
    y = np.where(np.arange(1, 1001) % 20, 1, -1)
    target = np.column_stack([np.ones(1000), y / 1000]), y
    # 99 full steps of (0, 0.2), whose iterates average to (0, 10).
    source = np.tile([0, 0.04], (99, 1)), np.ones(99)
    alone, mixed = (
        play_match(f"{name}:kernel=linear", target, source=source)
        for name in ("source-only", "homotl-1")
    )
    assert (alone.mistakes, mixed.mistakes) == (known["source_mistakes"], known["homotl1_mistakes"])
    assert (mixed.bound, mixed.verdict) == (pytest.approx(known["bound"]), "held")


@pytest.mark.parametrize(
    ("learner", "source", "mistakes"),
    [
        ("source-only", "wine_white.csv", 480),
        ("kernel-pa", "wine_white.csv", 504),
        ("paio", "wine_white.csv", 450),
        ("homotl-1", "wine_white.csv", 481),
        ("hetotl", "wine_white_5.csv", 474),
    ],
)
def test_white_wines_teach_red_ones_as_in_the_authors_routines(data, learner, source, mistakes):
    result = play_match(learner, data / "wine_red.csv", source=data / source)
    assert result.mistakes == pytest.approx(mistakes, abs=1)
    assert result.verdict == "held"


def test_hetotl_does_as_well_on_the_wines_when_it_starts_from_zero(data):
    far_away = np.full((1, 5), 1e3), np.ones(1)
    result = play_match("hetotl", data / "wine_red.csv", source=far_away)
    assert result.mistakes == pytest.approx(478, abs=1)


@pytest.mark.parametrize(("learner", "rate"), [("kernel-pa", 0.357), ("homotl-1", 0.301)])
def test_shuffled_wines_give_the_reference_rates(data, learner, rate):
    options = {"source": data / "wine_white.csv", "shuffle": True, "repeat": 20}
    result = play_match(learner, data / "wine_red.csv", **options)
    low, high = np.array(result.mistakes_ci95) / result.rounds
    assert low - 0.0005 <= rate <= high + 0.0005  # the reference is rounded


def test_the_source_is_learnt_once_for_all_lanes_and_learners():
    source_classifier.cache_clear()
    run_tournament(["source-only", "paio", "homotl-1"], "related", rounds=5, repeat=50, jobs=1)
    assert source_classifier.cache_info().misses == 1


@pytest.mark.parametrize(
    ("learner", "adversary"),
    [("homotl-1", "separable"), ("homotl-1", "extra-features"), ("hetotl", "related")],
)
def test_a_learner_refuses_a_source_that_does_not_fit(learner, adversary):
    with pytest.raises(UsageError, match="source"):
        play_match(learner, adversary)


@pytest.mark.parametrize("shift", [0, 45, 180])
def test_the_shift_is_measured_from_a_given_source(shift):
    source = np.eye(2), np.array([1, -1])
    adversary = f"related:shift={shift}"
    result = play_match("source-only:kernel=linear", adversary, source=source, rounds=100)
    # The mean of the iterates (1, 0) and (1, -1) is a further 18.4 degrees off, to either side.
    off = np.degrees(np.arctan(1) - np.arctan(0.5))
    assert result.mistakes == pytest.approx(np.clip(shift, off, 180 - off) / 1.8, abs=3)


def test_homotl_moves_its_trust_away_from_a_treacherous_source():
    source = Source(X, Y.astype(float))
    rules = Rules("classification", 100, 2, source=source)
    referee = referee_for("homotl-1", "treacherous", rules)
    assert referee.mind()["trust"].tolist() == [0.5, 0.5]
    referee.play()
    assert referee.mind()["trust"][0] < 0.01


def test_the_preset_shows_the_head_start_and_a_bad_source_dropped():
    result = run_tournament(preset="transfer", rounds=200, repeat=4, jobs=1)
    good, bad, extra, _ = (
        {row.name: row.worst_mistakes for row in division.learners} for division in result.divisions
    )
    assert max(good["paio"], good["homotl-1"]) < good["kernel-pa"] / 2
    assert bad["homotl-1"] < bad["kernel-pa"] + 10 < bad["source-only"] / 2
    assert extra["hetotl"] < extra["kernel-pa"]


def test_cdol_recovers_from_abrupt_drift_sooner_than_a_narrow_kernel():
    cdol, plain = (
        play_match(f"{name}:width=2", "fickle:period=300", size=10, rounds=600, repeat=6)
        for name in ("cdol", "kernel-pa")
    )
    assert cdol.mistakes < plain.mistakes


@pytest.mark.parametrize(
    ("learner", "adversary"),
    [("kernel-pa", "noisy"), ("homotl-1", "related"), ("hetotl", "extra-features")],
)
def test_a_gaussian_kernel_gives_up_at_once_on_more_than_it_could_keep(learner, adversary):
    result = play_match(learner, adversary, rounds=1_000_000)
    assert result.status == "memory"
    assert "kernel=linear" in result.error
