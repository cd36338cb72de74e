"""The solver is exact, obeys every constraint, and refuses what it cannot solve."""

from datetime import date
from itertools import product
from math import exp

import pytest

from arena.play.puzzles.endless import endless_level
from arena.play.puzzles.files import parse_level
from arena.play.puzzles.playback import Playback
from arena.play.puzzles.session import find_level
from arena.play.puzzles.solver import Solution, every_tape
from arena.rules.errors import UsageError

SUSPECTS = [[int(bit) for bit in f"{h:04b}"] for h in (0, 3, 4, 6, 7, 9, 12, 15)]


def level(learner, rounds, *lines, goal="most"):
    text = "\n".join([f"learner = {learner!r}", f"rounds = {rounds}", f"goal = {goal!r}", *lines])
    return parse_level(text, "mine.toml")


def solve(*arguments, **goal):
    return Solution(Playback(level(*arguments, **goal)))


def hedge_regret(labels, eta):
    """Work out Hedge's regret on the two constants from the formula."""
    loss, lead = 0.0, 0
    for label in labels:
        loss += abs(1 / (1 + exp(-eta * lead)) - label)
        lead += 2 * label - 1
    return loss - min(labels.count(0), labels.count(1))


@pytest.mark.parametrize(
    ("arguments", "goal", "best"),
    [
        ((["follow-the-leader", "coin"], 12), "most", 3),
        (("fixed-share", 12), "least", -3.037),
        (("hedge", 12), "least", 0.483),
        (("hedge", 5, 'game = "experts"', "size = 4"), "most", 1.690),
        (("halving", 4, "realizable = true", f"hypotheses = {SUSPECTS}"), "most", 3),
        (("soa", 4, "realizable = true", f"hypotheses = {SUSPECTS}"), "most", 2),
        (("consistent", 5, "realizable = true", 'hypotheses = "thresholds:5"'), "most", 5),
        (("halving", 3, "realizable = true", 'hypotheses = "advice:4"'), "most", 2),
    ],
)
def test_optima_that_were_worked_out_elsewhere(arguments, goal, best):
    assert solve(*arguments, goal=goal).best == pytest.approx(best, abs=5e-4)


@pytest.mark.parametrize(("goal", "choose"), [("most", max), ("least", min)])
def test_every_legal_tape_and_no_other_is_scored_as_the_formula_says(goal, choose):
    solution = solve("hedge:eta=0.7", 8, "supply = { 1 = 3 }", 'locked = "..0...1."', goal=goal)
    legal = [t for t in product((0, 1), repeat=8) if sum(t) <= 3 and (t[2], t[6]) == (0, 1)]
    regrets = [hedge_regret(tape, 0.7) for tape in legal]
    assert list(map(tuple, solution.tapes.tolist())) == legal
    assert solution.level.sign * solution.merits == pytest.approx(regrets)
    assert solution.best == pytest.approx(choose(regrets))
    assert all(any(abs(mark - r) < 1e-9 for r in regrets) for mark in solution.marks.stars)


def test_a_gap_is_the_first_learners_loss_less_the_seconds():
    gaps = (hedge_regret(t, 0.2) - hedge_regret(t, 2) for t in product((0, 1), repeat=6))
    solution = solve(["hedge:eta=0.2", "hedge:eta=2"], 6, 'score = "gap"')
    assert solution.best == pytest.approx(max(gaps))


def test_the_first_slip_is_the_first_move_that_no_optimal_tape_shares():
    solution = solve("squint", 12)
    assert solution.first_slip((0, 0, 0, 0, 1, 1)) is None
    assert solution.first_slip((0, 0, 0, 0, 0, 1)) == 4
    assert solution.first_slip((1, 0)) == 1


def test_with_open_questions_a_tape_ends_when_one_hypothesis_is_left():
    rules = "realizable = true", "open_questions = true", 'hypotheses = "thresholds:3"'
    asking = level("halving", 3, *rules)
    for row in every_tape(asking).tolist():
        tape = [card for card in row if card >= 0]
        assert asking.survivors(tape).sum() == 1 < asking.survivors(tape[:-1]).sum()


@pytest.mark.parametrize(
    "arguments",
    [
        ("hedge", 21),
        ("hedge", 1000),
        ("hedge", 10**30),
        ("hedge", 12, "size = 4"),
        ("hedge", 3, "size = 5000"),
        ("hedge", 3, "size = 5000000"),
        ("halving", 3, 'hypotheses = "thresholds:2048"'),
        ("soa", 20),
    ],
)
def test_a_level_that_is_too_large_is_refused_before_any_tape_is_played(arguments, monkeypatch):
    monkeypatch.delattr(Playback, "referees")
    with pytest.raises(UsageError, match=r"mine\.toml, line \d: .*too large to solve exactly"):
        solve(*arguments)


@pytest.mark.parametrize("arguments", [("exp3", 4, "size = 2"), ("shannon", 10)])
def test_a_learner_whose_odds_depend_on_chance_is_refused(arguments):
    with pytest.raises(UsageError, match="depend on chance"):
        solve(*arguments)


@pytest.mark.parametrize("name", [*map(str, range(12)), "2027-02-28", "9" * 18])
def test_an_endless_level_needs_more_than_the_easy_tricks(name):
    drawn = endless_level(name)
    solution = Solution(Playback(drawn))
    contrary, rounds = solution.tricks["contradict"], drawn.rules.rounds
    for turn, card in product(range(rounds + 1), range(len(drawn.deck))):
        easy = drawn.mend(contrary[:turn] + (card,) * rounds)
        assert solution.merit(easy) < drawn.sign * solution.best - 0.099
    assert len(set(solution.marks.stars)) == 3


def test_numbers_and_dates_keep_their_levels_so_that_links_and_stars_stay_true():
    levels = (find_level(name, date(2026, 12, 30)) for name in ("1", "2", "today"))
    answers = [
        (lv.deck.write(s.tape), round(s.best, 3)) for lv in levels for s in [Solution(Playback(lv))]
    ]
    assert answers == [("ACBCBA", 0.315), ("0110011000", 2.142), ("0101011111", 1.853)]
