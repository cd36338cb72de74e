from arena.results.leaderboard import rank_division
from arena.results.records import Heading, MatchRecord


def match(learner, adversary, regret=None, margin=0.0, **more):
    span = None if regret is None else (regret - margin, regret + margin)
    rules = {"game": "binary", "sees": "odds", "rounds": 10, "repeat": 5, "seed": 0}
    return MatchRecord(
        learner=learner, adversary=adversary, regret=regret, regret_ci95=span, **rules, **more
    )


def ranked(*matches, sees="odds"):
    heading = Heading(name="", game="binary", sees=sees, realizable=False, rounds=10, size=2)
    return rank_division(heading, matches)


def ranks(rows):
    return [(row.rank, row.name) for row in rows]


def test_learners_rank_by_their_worst_match_and_not_their_mean():
    division = ranked(
        match("a", "x", 0), match("a", "y", 4), match("b", "x", 3), match("b", "y", 3)
    )
    assert ranks(division.learners) == [(1, "b"), (2, "a")]
    assert (division.learners[1].worst_regret, division.learners[1].worst_adversary) == (4, "y")


def test_a_rank_is_shared_by_overlap_with_the_first_of_the_group_and_does_not_chain():
    division = ranked(*(match(name, "x", i, 0.6) for i, name in enumerate("abcd")))
    assert ranks(division.learners) == [(1, "a"), (1, "b"), (3, "c"), (3, "d")]


def test_rounding_does_not_split_a_tie():
    division = ranked(match("a", "x", 100 + 1e-8), match("b", "x", 100), match("c", "x", 100.001))
    assert [row.rank for row in division.learners] == [1, 1, 3]


def test_under_draw_mistakes_decide():
    division = ranked(match("a", "x", 9, mistakes=10), match("b", "x", 5, mistakes=10), sees="draw")
    assert division.ranked_by == "mistakes"
    assert ranks(division.learners) == [(1, "a"), (1, "b")]


def test_adversaries_rank_by_least_regret_and_then_by_mean():
    regrets = {"x": (1, 9), "y": (2, 2), "z": (2, 3)}
    division = ranked(
        *(match(a, name, r[i]) for name, r in regrets.items() for i, a in enumerate("ab"))
    )
    assert ranks(division.adversaries) == [(1, "z"), (2, "y"), (3, "x")]
    assert (division.adversaries[0].least_regret, division.adversaries[0].mean_regret) == (2, 2.5)


def test_a_forfeit_ranks_last_and_leaves_its_opponents_row_alone():
    crash = match("a", "y", status="crashed", at_fault="learner")
    division = ranked(match("a", "x", 0), crash, match("b", "x", 5), match("b", "y", 7))
    last = division.learners[-1]
    assert (last.rank, last.name, last.status, last.worst_regret) == (2, "a", "crashed", None)
    assert (division.adversaries[0].name, division.adversaries[0].least_regret) == ("y", 7)


def test_a_rows_bound_and_verdict_are_the_worst_matchs_unless_another_broke_its_bound():
    def row(mild, worst):
        first = match("a", "x", 1.0, verdict=mild, bound=1.0, checked=1.0)
        second = match("a", "y", 2.0, verdict=worst, bound=5.0, checked=2.0)
        [row] = ranked(first, second).learners
        return row.verdict, row.checked, row.bound

    assert row("held", "void") == ("void", 2, 5)
    assert row("void", "held") == ("held", 2, 5)
    assert row("violated", "held") == ("violated", 1, 1)
