"""A verdict says what was checked, and is never `held` by an accident of averaging."""

from math import log, sqrt

import pytest
from command import arena

from arena import Adversary, Guarantee, Learner, play_match, run_tournament

T = 400


class Uniform(Learner):
    """It ignores all feedback, and claims Exp3's bound."""

    game = "bandit"
    needs_iid = False

    def predict(self, x):
        return [0.5, 0.5]

    def guarantee(self):
        bound = sqrt(2 * T * 2 * log(2))
        return Guarantee(bound, "pseudo_regret", on_average=True, needs_iid=self.needs_iid)


class Stochastic(Uniform):
    needs_iid = True


class SecretArm(Adversary):
    game = "bandit"

    def start(self):
        self.means = self.rng.permutation([0.2, 0.8])

    def reveal(self, x, shown):
        return (self.rng.random(2) < self.means).astype(float)


class Oblivious(SecretArm):
    oblivious = True


class Untold(SecretArm):
    iid = True


class Told(Untold):
    def true_means(self):
        return self.means


def duel(learner, adversary):
    return play_match(learner, adversary, size=2, rounds=T, repeat=10, jobs=1)


@pytest.mark.parametrize("adversary", [SecretArm, Oblivious, Untold, Told])
def test_a_secret_arm_for_each_game_does_not_excuse_a_uniform_player(adversary):
    match = duel(Uniform, adversary)
    assert match.verdict == "violated"
    assert match.checked == match.pseudo_regret == pytest.approx(0.3 * T, rel=0.1)


def test_with_the_means_told_pseudo_regret_has_no_noise_from_the_costs():
    match = duel(Uniform, Told)
    assert match.pseudo_regret == pytest.approx(0.3 * T)
    assert match.curves.pseudo_regret == pytest.approx(0.3 * match.curves.rounds)


def test_with_the_means_untold_a_stochastic_bound_allows_for_luck():
    luck = sqrt(T * log(2) / 2)
    assert duel(Stochastic, Untold).bound == pytest.approx(duel(Stochastic, Told).bound + luck)
    undeclared = duel(Stochastic, Oblivious)
    assert (undeclared.verdict, "i.i.d." in undeclared.void_because) == ("void", True)


def test_an_adaptive_adversary_is_checked_against_one_arm_chosen_on_other_games():
    class Ambush(Adversary):
        """Whichever arm was pulled first is dear ever after, so each game has its own best."""

        game = "bandit"
        dear = None

        def reveal(self, x, shown):
            return [float(arm == self.dear) for arm in range(2)]

        def observe_draw(self, draw):
            self.dear = draw if self.dear is None else self.dear

    match = play_match(Uniform, Ambush, size=2, rounds=T, repeat=40, jobs=1)
    assert match.regret == (T - 1) / 2
    assert match.checked < match.regret / 2
    assert match.verdict == "held"


def test_the_lai_robbins_constant():
    match = play_match("ucb1", "bernoulli:means=0.3,0.4,0.9", rounds=20, repeat=2)
    assert match.lai_robbins == match.to_dict()["lai_robbins"] == pytest.approx(5.183738376)


@pytest.mark.parametrize(("rounds", "vacuous"), [(31, True), (32, False)])
def test_a_bound_that_nobody_could_break_is_vacuous(rounds, vacuous):
    rules = {"hypotheses": "thresholds:31", "realizable": True, "rounds": rounds, "repeat": 1}
    match = play_match("consistent", "contrarian", **rules)
    assert (match.bound, match.vacuous, "vacuous" in repr(match)) == (31, vacuous, vacuous)


def test_every_void_names_its_cause_and_every_held_row_shows_why():
    result = run_tournament(adversaries=["contrarian", "bernoulli"], rounds=30, repeat=3, jobs=1)
    seen = play_match("hedge", "contrarian", sees="draw", rounds=5)
    assert "sees the draw" in seen.void_because
    for judged in (*result.divisions[0].matches, *result.divisions[0].learners):
        assert (judged.verdict == "void") == bool(judged.void_because)
        assert judged.void_because is None or "a precondition" not in judged.void_because
        assert judged.verdict != "held" or judged.checked <= judged.bound + 1e-9


def test_a_violation_shows_the_game_that_broke_the_bound():
    class Lucky(Learner):
        def predict(self, x):
            return 0.5

        def guarantee(self):
            return Guarantee(6, on="mistakes")

    match = play_match(Lucky, "bernoulli", rounds=10, repeat=50, jobs=1)
    assert (match.verdict, match.mistakes < 6 < match.checked) == ("violated", True)


BUGGY = """
from math import log
from arena import Adversary

class Buggy(Adversary):
    def reveal(self, x, shown):
        return 0 if log(shown) - log(1 - shown) >= 0 else 1
"""


def test_an_adversary_that_forfeits_counts_for_nobody(tmp_path):
    (tmp_path / "buggy.py").write_text(BUGGY)
    line = "tournament -l hedge -l follow-the-leader --rounds 40 --repeat 3 --jobs 1 --json -a"
    alone = arena(line, "bernoulli:p=0.9").json["divisions"][0]
    both = arena(line, "bernoulli:p=0.9", "-a", tmp_path / "buggy.py").json["divisions"][0]
    assert {match["status"] for match in both["matches"]} == {"ok", "crashed"}
    assert both["learners"] == alone["learners"]


def test_only_a_proof_lets_a_sentence_say_that_a_learner_keeps_to_a_figure():
    found = repr(run_tournament(["hedge", "coin"], ["contrarian"], rounds=10, jobs=1))
    proved = repr(run_tournament(["minimax", "coin"], ["exploiter"], rounds=10, jobs=1))
    assert ("keeps" in found, "most regret found" in found) == (False, True)
    assert "minimax keeps its regret to 1.23" in proved


def test_a_bandit_adversarys_instance_is_not_dropped_in_silence():
    class Context(SecretArm):
        def instance(self):
            return [1, 0]

    with pytest.warns(UserWarning, match="contextual") as heard:
        run_tournament(["exp3", "ucb1"], [Context], size=2, rounds=5, jobs=1)
    assert len(heard) == 1


def test_a_game_that_draws_nothing_speaks_of_no_expectation():
    terms = {"game": "portfolio", "size": 2, "rounds": 10, "repeat": 1, "jobs": 1}
    table = repr(run_tournament(["buy-and-hold", "soft-bayes"], "contrarian", **terms))
    assert " loss " in table.partition("contrarian")[2]
    assert "The most regret found" in table
    assert "expected" not in table + repr(play_match("buy-and-hold", "contrarian", **terms))
