from math import sqrt

import numpy as np
import pytest
from duels import moves_of, referee_for, rounds_of, script
from golden import MORE

from arena import Adversary, ConvexProblem, Learner, Rules, UsageError, play_match

GOLDEN = MORE["convex"]
NAMES = {
    "ftl": "follow-the-leader",
    "ogd": "gradient-descent",
    "ogd_anytime": "gradient-descent:schedule=anytime",
    "ogd_strong": "gradient-descent:schedule=strong",
    "ftrl": "ftrl",
    "adagrad_norm": "adagrad",
    "optimistic_ogd": "optimistic-descent",
    "coin_betting": "coin-betting",
    "entropic": "mirror-descent",
    "ball_minimax": "minimax",
}
CASES = [(kind, name) for kind in GOLDEN if "/" in kind for name in GOLDEN[kind] if name != "best"]


def rules_for(kind, rounds, size=3):
    domain, loss = kind.split("/")
    return Rules("convex", rounds, size, options={"domain": domain, "loss": loss})


@pytest.mark.parametrize(("kind", "name"), CASES)
def test_a_learner_follows_its_golden_game_and_keeps_its_bound_under_attack(kind, name):
    rules = rules_for(kind, 12)
    y = np.array(GOLDEN["y"][ConvexProblem(rules).labels], dtype=float)
    referee = referee_for(NAMES[name], script(y[:, None]), rules)
    loss, move = GOLDEN[kind][name]
    assert moves_of(referee)[-1, 0] == pytest.approx(move, abs=1e-8)
    assert referee.score().loss[-1] == pytest.approx(loss, abs=1e-8)
    assert referee.score().best_loss[-1] == pytest.approx(GOLDEN[kind]["best"][0], abs=1e-8)

    for adversary in ("contrarian", "alternating", "drifting-point:noise=2"):
        referee = referee_for(NAMES[name], adversary, rules_for(kind, 40), 4)
        regret, claim = referee.play().regret[-1], referee.guarantee()
        assert claim is None or (regret <= claim.bound + 1e-9).all()


@pytest.mark.parametrize("kind", ["ball/linear", "simplex/quadratic", "cube/absolute"])
def test_the_comparator_is_the_same_round_by_round_as_in_one_block(kind):
    y = ConvexProblem(rules_for(kind, 9)).nearest_label(
        np.random.default_rng(0).normal(size=(9, 3))
    )
    referee = referee_for("ftrl", script(y[:, None]), rules_for(kind, 9))
    running = [step.score().best_loss[-1, 0] for step in rounds_of(referee)]
    options = rules_for(kind, 9).options
    assert running == pytest.approx(
        [play_match("ftrl", y[:t], **options).best_loss for t in range(1, 10)]
    )


def test_the_leaders_regret_on_the_quadratic_loss_is_a_sum_over_its_misses():
    referee = referee_for("follow-the-leader", "contrarian", rules_for("ball/quadratic", 30))
    misses = [((s.move - s.y) ** 2).sum() / (2 * s.round) for s in rounds_of(referee)]
    assert referee.score().regret[-1] == pytest.approx(sum(misses))


@pytest.mark.parametrize("learner", ["follow-the-leader", "adagrad", "coin-betting", "minimax"])
def test_the_orthogonal_adversary_forces_the_value_of_the_game(learner):
    three, two = (play_match(learner, "orthogonal", size=d, rounds=50, repeat=1) for d in (3, 2))
    assert (three.loss, three.regret) == pytest.approx((0, sqrt(50)), abs=1e-9)
    assert two.regret >= sqrt(50) - 1e-9


def test_the_strong_schedule_is_void_without_curvature():
    match = play_match("gradient-descent:schedule=strong", "orthogonal", rounds=9, repeat=1)
    assert match.verdict == "void"
    assert "strongly convex" in match.void_because


def test_hedge_is_mirror_descent_and_the_experts_game_is_linear_on_the_simplex():
    costs = np.random.default_rng(0).random((30, 4)) / 2
    hedge = play_match("hedge:eta=0.3", costs, game="experts")
    assert play_match("mirror-descent:eta=0.3", costs).regret == pytest.approx(hedge.regret)


@pytest.mark.parametrize(
    ("domain", "point", "cause"),
    [
        ("ball", [0.8, 0.8], "a vector of length at most 1 (this has length 1.131371)"),
        ("cube", [0.5, -1.25], "each between -1 and 1 (this holds -1.25)"),
        ("simplex", [0.5, 0.25], "(this has the sum 0.75)"),
        ("simplex", [1.5, -0.5], "(this holds -0.5)"),
        ("ball", [0.1], "return 2 numbers"),
        ("ball", [float("nan"), 0], "return 2 numbers"),
    ],
)
def test_an_illegal_point_is_refused_with_its_round_and_cause(domain, point, cause):
    class Stray(Learner):
        game = "convex"

        def predict(self, x):
            return point

    class Wild(Adversary):
        game = "convex"

        def reveal(self, x, shown):
            return point

    options = {"domain": domain, "loss": "quadratic", "size": 2, "repeat": 2}
    for players, method in (((Stray, "contrarian"), "predict"), (("ftrl", Wild), "reveal")):
        match = play_match(*players, **options)
        assert match.status == "illegal-move"
        assert f"round 1: {method} returned" in match.error
        assert cause in match.error


def test_a_table_outside_the_domain_is_refused_with_its_line_and_a_cure(tmp_path):
    (tmp_path / "a.csv").write_text("u,v\n0.5,0.5\n3,4\n")
    with pytest.raises(UsageError, match=r"line 3: the row has length 5.*divide the table by 5"):
        play_match("ftrl", tmp_path / "a.csv")


def test_the_absolute_loss_needs_the_cube():
    with pytest.raises(UsageError, match="needs --domain cube"):
        play_match("ftrl", "contrarian", loss="absolute")


@pytest.mark.parametrize(
    ("learner", "adversary", "game"),
    [
        ("follow-the-leader", "alternating", "binary"),
        ("minimax", "contrarian", "binary"),
        ("gradient-descent", "contrarian", "regression"),
        ("hedge", "bernoulli", "binary"),
    ],
)
def test_names_that_the_newer_games_share_still_choose_their_first_game(learner, adversary, game):
    assert play_match(learner, adversary, rounds=2, repeat=1).game == game
