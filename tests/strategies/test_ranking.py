from functools import cache
from math import exp, log, sqrt

import numpy as np
import pytest
from duels import referee_for, rounds_of, script
from golden import GOLDEN

from arena import Adversary, Rules, UsageError, play_match, run_tournament

TRACE = GOLDEN["trace_ranking"]


def on_clicks(learner, clicks, size, queries=None):
    queries = np.zeros(len(clicks), dtype=np.int64) if queries is None else queries
    rules = Rules("ranking", len(clicks), size, queries=queries.max() + 1)
    return referee_for(learner, script(np.array(clicks)[:, None], queries[:, None]), rules)


@pytest.mark.parametrize(
    ("learner", "loss"), [("move-to-front", "mtf_loss"), ("frequency-count", "count_loss")]
)
def test_the_lists_follow_their_trace(learner, loss):
    referee = on_clicks(learner, TRACE["clicks"], TRACE["n"])
    score = referee.play()
    assert score.loss[-1] == TRACE[loss]
    assert score.best_loss[-1] == TRACE["best_fixed"]
    assert referee.guarantee().bound == 2 * TRACE["best_fixed"] - 5 + 3


def test_plackett_luce_follows_its_trace():
    referee = on_clicks(f"plackett-luce:eta={TRACE['eta']}", TRACE["clicks"], TRACE["n"])
    totals = [r.score().expected_loss[-1, 0] for r in rounds_of(referee)]
    assert np.diff(totals, prepend=0) == pytest.approx(TRACE["plackett_luce_expected"])


def worst_clicks(n, rounds):
    """The best response to the tuned ranker, by dynamic programming over the sorted counts."""
    eta = sqrt(4 * n * log(2) / rounds)

    def value_of_click(counts, y):
        loss = 0.5 + sum(1 / (1 + exp(eta * (counts[y] - other))) for other in counts)
        return loss + value(tuple(sorted(c + (i == y) for i, c in enumerate(counts))))

    @cache
    def value(counts):
        if sum(counts) == rounds:
            return -sum(count * (n - i) for i, count in enumerate(counts))
        return max(value_of_click(counts, y) for y in range(n))

    counts = [0] * n
    for _ in range(rounds):
        y = max(range(n), key=lambda y: value_of_click(counts, y))
        counts[y] += 1
        yield y


@pytest.mark.parametrize(("case", "regret"), GOLDEN["ranker_worst_regret"].items())
def test_the_worst_clicks_keep_plackett_luce_under_its_bound(case, regret):
    n, rounds = (int(part[2:]) for part in case.split(","))
    referee = on_clicks("plackett-luce", list(worst_clicks(n, rounds)), n)
    assert referee.play().regret[-1, 0] == pytest.approx(regret)
    assert referee.guarantee().bound == pytest.approx((n - 1) / 2 * sqrt(n * rounds * log(2)))
    assert regret < referee.guarantee().bound


@pytest.mark.parametrize("learner", ["move-to-front", "frequency-count", "plackett-luce:eta=1"])
def test_each_query_is_a_game_of_its_own(learner):
    rng = np.random.default_rng(0)
    clicks, queries = rng.integers(4, size=60), rng.integers(2, size=60)
    apart = [on_clicks(learner, clicks[queries == q], 4).play().expected_loss[-1] for q in (0, 1)]
    together = on_clicks(learner, clicks, 4, queries).play().expected_loss[-1]
    assert together == pytest.approx(sum(apart))


@pytest.mark.parametrize(
    ("file", "loss", "best"),
    [("alice_letters.csv", 1_052_346, 797_326), ("msnbc_clicks.csv", 127_752, 164_852)],
)
def test_move_to_front_on_real_clicks(data, file, loss, best):
    result = play_match("move-to-front", data / file)
    assert (result.loss, result.best_loss, result.verdict) == (loss, best, "held")


def test_the_lists_fall_while_the_lottery_stands():
    [division] = run_tournament(
        None, ["contrarian", "zipf"], game="ranking", rounds=200, repeat=5, jobs=1
    ).divisions
    lottery, *lists = division.learners
    assert lottery.name == "plackett-luce"
    assert lottery.worst_regret <= 2 * sqrt(5 * 200 * log(2))
    assert [row.worst_regret for row in lists] == [200 * 4 / 2] * 2


@pytest.mark.parametrize("learner", ["move-to-front", "frequency-count", "plackett-luce:eta=1"])
def test_each_query_ranks_its_own_documents(learner):
    rng = np.random.default_rng(0)
    queries = rng.integers(3, size=90)
    sets = [["a", "z"], ["b", "c", "d", "e", "z"], ["a", "f", "g"]]
    clicks = np.array([rng.choice(sets[query]) for query in queries])
    together = play_match(learner, (queries, clicks))
    apart = [play_match(learner, clicks[queries == query, None]) for query in range(3)]
    for figure in ("expected_loss", "best_loss", "bound"):
        assert getattr(together, figure) == pytest.approx(sum(getattr(m, figure) for m in apart))


@pytest.mark.parametrize("sees", ["odds", "draw", "nothing"])
@pytest.mark.parametrize("adversary", ["contrarian", "zipf"])
def test_the_adversaries_click_only_what_a_query_has(adversary, sees):
    match = play_match(
        "plackett-luce", adversary, documents="1,2,6", sees=sees, rounds=40, repeat=4
    )
    assert match.status == "ok"
    assert match.verdict == ("void" if sees == "draw" else "held")


OWN = """
from arena import Learner, Lottery

class Own(Learner):
    game = "ranking"

    def predict(self, x):
        count = self.rules.options["documents"][x]
        return MOVE
"""


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ("range(count)", None),
        ("Lottery([-1000 * d for d in range(count)])", None),
        ("[3, 0, 1, 2] if count == 2 else [0, 1, 2, 3]", None),
        ("[0, 1]", "predict ranked 2 documents, and this query has 4"),
        ("[0, 0]", "each once"),
    ],
)
def test_a_plugin_may_rank_the_querys_documents_or_all(tmp_path, move, error):
    (tmp_path / "own.py").write_text(OWN.replace("MOVE", move))
    table = [0, 0, 1, 1, 1, 1], ["a", "b", "c", "d", "e", "f"]
    match = play_match(tmp_path / "own.py", table, game="ranking", jobs=1)
    assert error in match.error if error else match.loss == (1 + 2) + (1 + 2 + 3 + 4)


def test_a_click_on_another_querys_document_is_illegal():
    class Stray(Adversary):
        game = "ranking"

        def reveal(self, x, shown):
            return 3

    match = play_match("move-to-front", Stray, documents=[2, 4], repeat=8)
    assert "reveal returned 3; return a document of this query, from 0 to 1" in match.error


@pytest.mark.parametrize("documents", ["3,x", "", "0,2", [], [2.5]])
def test_absurd_documents_are_refused(documents):
    with pytest.raises(UsageError, match="--documents"):
        play_match("move-to-front", "zipf", documents=documents)
