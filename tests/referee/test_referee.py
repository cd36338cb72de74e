import tracemalloc

import numpy as np
import pytest

from arena import Adversary, Guarantee, Learner, play_match
from arena.referee import replays
from arena.referee.intervals import interval, student_t
from arena.referee.match import KeepOptions
from arena.tournament.plan import plan_match
from arena.tournament.play import play_pairing
from arena.tournament.settings import Settings


class Biased(Learner):
    def predict(self, x):
        return 0.3


def spy(sees):
    """What an adversary is shown, and told, in one game against odds of 0.3."""
    shown, draws = [], []

    class Spy(Adversary):
        def reveal(self, x, seen):
            shown.append(seen)
            return 1

        def observe_draw(self, draw):
            draws.append(draw)

    return shown, draws, play_match(Biased, Spy, sees=sees, rounds=400, repeat=1)


def test_under_draw_the_adversary_is_shown_the_move_and_regret_is_sampled():
    shown, draws, result = spy("draw")
    assert shown == draws
    assert 90 < sum(draws) < 150
    assert result.regret == result.sampled_regret == result.mistakes == 400 - sum(draws)


def test_under_odds_it_is_shown_the_odds_and_regret_is_expected():
    shown, draws, result = spy("odds")
    assert (shown, len(draws)) == ([0.3] * 400, 400)
    assert result.regret == result.expected_regret == pytest.approx(280)


def test_under_nothing_it_learns_nothing():
    shown, draws, _ = spy("nothing")
    assert (shown, draws) == ([0.5] * 400, [])


def test_players_get_read_only_arrays_and_plain_numbers():
    given = []

    class Collector(Biased):
        def update(self, x, y):
            given.append((x.dtype, x.flags.writeable, type(y)))

    play_match(Collector, "bernoulli", hypotheses="thresholds:3", rounds=2, repeat=2)
    assert set(given) == {(np.dtype(np.int64), False, int)}


def test_a_realizable_game_overrules_a_label_that_no_hypothesis_allows():
    result = play_match(Biased, "alternating", realizable=True, rounds=10)
    assert (result.overruled, result.best_loss) == (5, 0)


def test_an_experts_learner_in_binary_is_charged_each_hypothesis_error():
    heard = []

    class Even(Learner):
        game = "experts"

        def predict(self, x):
            return [0.25, 0.75]

        def update(self, x, y):
            heard.append((x, y.tolist()))

    assert play_match(Even, [1, 0, 0]).expected_loss == 0.25 + 0.75 + 0.75
    assert heard == [(None, [1, 0]), (None, [0, 1]), (None, [0, 1])]


def test_an_experts_learner_in_binary_hears_of_an_expert_who_said_what_was_drawn():
    experts, bits = [], []

    class Even(Learner):
        game = "experts"

        def predict(self, x):
            return [0.5, 0.5]

        def observe_draw(self, draw):
            experts.append(draw)

    class Spy(Adversary):
        def reveal(self, x, shown):
            bits.append(shown)
            return 0

    play_match(Even, Spy, sees="draw", rounds=30, repeat=1)
    assert experts == bits
    assert set(bits) == {0, 1}


def test_each_batch_gets_draws_of_its_own():
    one, two = (play_match("coin", "alternating", rounds=9, repeat=n) for n in (4096, 8192))
    assert one.mistakes != two.mistakes


def test_a_crash_names_the_file_the_line_the_round_and_the_cause():
    class Fragile(Biased):
        left = 7

        def update(self, x, y):
            self.left -= 1
            return 1 / self.left

    result = play_match(Fragile, "contrarian", rounds=20)
    line = Fragile.update.__code__.co_firstlineno + 2
    assert (result.status, result.at_fault) == ("crashed", "learner")
    assert result.error.startswith(f"test_referee.py, line {line}, round 7: ZeroDivisionError")


def test_all_learners_meet_the_same_oblivious_labels_and_seeds_differ():
    def best(learner, seed):
        return play_match(learner, "bernoulli", rounds=50, seed=seed).best_loss

    assert best("hedge", 0) == best("coin", 0) != best("coin", 1)


def test_no_two_lanes_or_sides_share_random_numbers():
    firsts = []

    class Left(Biased):
        def start(self):
            firsts.append(self.rng.random())

    class Right(Adversary):
        name = "left"
        start = Left.start

        def reveal(self, x, shown):
            return 0

    play_match(Left, Right, rounds=1, repeat=4100)  # more than one batch
    assert len(set(firsts)) == 8200


@pytest.mark.parametrize(
    ("claim", "options", "verdict"),
    [
        (Guarantee(7), {}, "held"),
        (Guarantee(6.999), {}, "violated"),
        (Guarantee(6.999, void=True), {}, "void"),
        (Guarantee(100), {"sees": "draw"}, "void"),
        (Guarantee(10, on="mistakes"), {"sees": "draw"}, "held"),
        (Guarantee(8, on="mistakes"), {}, "violated"),  # on some game, though not on average
        (Guarantee(6.9, on="mistakes", on_average=True), {}, "held"),
        (Guarantee(6, on="mistakes", on_average=True), {}, "violated"),
        (Guarantee(0, on="mistakes", on_average=True), {"repeat": 1}, "none"),
        (None, {}, "none"),
    ],
)
def test_verdicts(claim, options, verdict):
    class Claimant(Biased):
        def guarantee(self):
            return claim

    assert play_match(Claimant, "contrarian", rounds=10, **options).verdict == verdict


def test_a_plugins_bound_for_iid_costs_is_void_against_the_contrarian(tmp_path):
    (plugin := tmp_path / "mine.py").write_text(
        "from arena import Guarantee, Learner\n"
        "class Mine(Learner):\n"
        "    def predict(self, x): return 0.5\n"
        "    def guarantee(self): return Guarantee(99, needs_iid=True)\n"
    )
    verdicts = [play_match(plugin, name, rounds=5).verdict for name in ("bernoulli", "contrarian")]
    assert verdicts == ["held", "void"]


def test_intervals_are_students():
    published = {1: 12.7062, 6: 2.4469, 9: 2.2622, 29: 2.0452, 99: 1.9842}
    assert {n: student_t(n) for n in published} == pytest.approx(published, abs=3e-4)
    assert interval(np.array([1.0, 2, 3])) == pytest.approx((-0.4841, 4.4841), abs=1e-4)
    assert interval(np.array([1.0])) is None


def test_curves_end_at_the_totals_even_when_games_differ_in_length(tmp_path):
    (tmp_path / "people.txt").write_text("0110\n111111111\n0001\n")
    result = play_match("hedge", tmp_path / "people.txt")
    assert result.curves.rounds.tolist() == list(range(1, 10))
    assert result.curves.regret[-1] == pytest.approx(result.regret)
    assert result.curves.margin[-1] == pytest.approx(result.regret_ci95[1] - result.regret)


def test_a_curve_is_the_regret_of_each_prefix():
    labels = np.random.default_rng(0).integers(2, size=700)
    ones = labels.cumsum()
    expected = np.abs(0.3 - labels).cumsum() - np.minimum(ones, np.arange(1, 701) - ones)
    assert play_match(Biased, labels).curves.regret == pytest.approx(expected)


def test_replays_are_the_first_game_and_the_worst_whether_or_not_all_fitted(monkeypatch):
    [pairing] = plan_match("hedge", "bernoulli", Settings(rounds=60, repeat=40)).pairings
    first, worst = play_pairing(pairing, KeepOptions(replays=True)).replays
    monkeypatch.setattr(replays, "MOST_CELLS", 1000)
    played = play_pairing(pairing, KeepOptions(replays=True))
    assert (first.number, worst.number) == (0, played.replays[1].number)
    assert worst.labels.tolist() == played.replays[1].labels.tolist()
    assert worst.score().regret[-1, 0] > max(first.score().regret[-1, 0], played.record.regret)


def test_memory_does_not_grow_with_the_rounds():
    def peak(rounds):
        tracemalloc.start()
        play_match("hedge", "contrarian", rounds=rounds, repeat=500)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(5000) < 1.3 * peak(500)
