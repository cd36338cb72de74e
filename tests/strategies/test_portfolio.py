from itertools import product
from math import exp, log

import numpy as np
import pytest
from duels import moves_of, referee_for, script
from golden import MORE

from arena import Adversary, Rules, UsageError, play_match
from arena.games.portfolio.rules import best_portfolio
from arena_strategies.portfolio.two_assets import Holdings

GOLDEN, MARKET = MORE["portfolio"], MORE["market"]
NAMES = {
    "buy_and_hold": "buy-and-hold",
    "uniform_crp": "uniform-portfolio",
    "eg": "exponentiated-gradient",
    "eg_tuned": "exponentiated-gradient:eta=tuned",
    "ons": "online-newton-step",
    "ons_customary": "online-newton-step:delta=0.125,beta=1",
    "soft_bayes": "soft-bayes",
    "universal": "universal-portfolio",
    "universal_half": "universal-portfolio:a=0.5",
    "minimax": "minimax",
}
CASES = [(key, name) for key in ("two", "three") for name in NAMES if name in GOLDEN[key]]


def on_market(learner, y, floor=0.25):
    """The referee of the games y[round, lane, asset]."""
    rules = Rules("portfolio", len(y), y.shape[2], options={"floor": floor})
    return referee_for(learner, script(y), rules, y.shape[1])


@pytest.mark.parametrize(("key", "name"), CASES)
def test_a_learner_follows_its_golden_game(key, name):
    referee = on_market(NAMES[name], np.array(GOLDEN[key]["y"], dtype=float)[:, None])
    (loss, move), (best_loss, best) = GOLDEN[key][name], GOLDEN[key]["best"]
    assert moves_of(referee)[-1, 0] == pytest.approx(move, abs=1e-8)
    assert referee.score().loss[-1] == pytest.approx(loss, abs=1e-8)
    assert referee.score().best_loss[-1] == pytest.approx(best_loss, abs=1e-8)
    assert referee.game.best[0] == pytest.approx(best, abs=1e-6)


@pytest.mark.parametrize("name", [name for name in NAMES if name in MARKET])
def test_the_dow_jones_gives_its_published_figures(data, name):
    match = play_match(NAMES[name], data / "djia.csv")
    assert (match.loss, match.best_loss) == pytest.approx((MARKET[name], MARKET["best"]), abs=1e-7)
    assert match.wealth == pytest.approx(exp(-MARKET[name]))
    assert 0 <= match.comparator_gap <= 1e-9


@pytest.mark.parametrize("name", ["universal", "universal_half", "minimax"])
def test_two_stocks_of_the_dow_jones_give_their_figures(data, name):
    y = np.loadtxt(data / "djia.csv", delimiter=",", skiprows=1, usecols=(0, 1))
    match, golden = play_match(NAMES[name], y, game="portfolio"), MARKET["first_two_columns"]
    assert (match.loss, match.best_loss) == pytest.approx((golden[name], golden["best"]), abs=1e-8)


@pytest.mark.parametrize(("rounds", "size", "least"), [(3, 12, 0.25), (200, 6, 1e-12), (50, 2, 1)])
def test_the_best_portfolio_earns_its_certificate(rounds, size, least):
    rng = np.random.default_rng(0)
    y = least ** rng.random((20, size, rounds))
    y[10:] = np.where(rng.random(y[10:].shape) < 0.3, 1, least)
    w, gap = best_portfolio(y)
    slope = -(y / np.einsum("li,lit->lt", w, y)[:, None]).sum(axis=2)
    assert gap == pytest.approx(np.vecdot(w, slope) - slope.min(axis=1), abs=1e-11)
    assert gap.max() <= 1e-9


@pytest.mark.parametrize(("rounds", "value"), MORE["portfolio_minimax"]["value"].items())
def test_minimax_and_the_horse_race_meet_at_the_value(rounds, value):
    match = play_match("minimax", "horse-race", rounds=int(rounds), repeat=1)
    assert match.bound == pytest.approx(value, abs=1e-8)
    assert -1e-12 <= match.bound - match.regret <= int(rounds) * log(1 + 1e-6) + 1e-12


@pytest.mark.parametrize("learner", NAMES.values())
def test_the_horse_race_forces_nearly_the_value_on_every_learner(learner):
    value = MORE["portfolio_minimax"]["value"]["10"]
    match = play_match(learner, "horse-race", rounds=10, repeat=1)
    assert match.regret >= value - 10 * log(1 + 1e-6)
    assert match.verdict != "violated"


@pytest.mark.parametrize(("a", "slack"), [(1, 0), (0.5, 0.2), (0.2, 0), (3, 0)])
def test_covers_bound_is_reached_by_some_horse_race(a, slack):
    races = np.array(list(product([[1, 1e-12], [1e-12, 1]], repeat=6))).swapaxes(0, 1)
    referee = on_market(f"universal-portfolio:a={a}", races, 1e-12)
    worst, bound = referee.play().regret[-1].max(), referee.guarantee().bound[0]
    assert bound - slack - 1e-9 <= worst <= bound + 1e-9


def test_the_universal_portfolio_recovers_a_tail_that_would_have_underflowed():
    y = np.repeat([[1, 1e-6], [1e-6, 1]], [200, 1000], axis=0)
    assert play_match("universal-portfolio", y).regret <= log(1201)


@pytest.mark.parametrize("a", [0.01, 0.5, 1, 2.5, 1000])
@pytest.mark.parametrize("floor", [0.9, 1e-12])
def test_the_universal_portfolio_moves_as_exact_counting_does(a, floor):
    rounds, rng = 600, np.random.default_rng(0)
    wins = np.column_stack([rng.random((rounds, 3)) < [0, 0.01, 0.5], np.arange(rounds) < 200])
    y = np.where(wins[..., None], [1, floor], [floor, 1])
    moves = moves_of(on_market(f"universal-portfolio:a={a}", y, floor))
    holdings = Holdings(4)
    for t in range(rounds):
        k = np.arange(t + 1)
        p = (np.stack([k, t - k], axis=1) + a) / (t + 2 * a)
        assert np.allclose(moves[t], holdings.portfolio(p), rtol=1e-7, atol=0)
        holdings.grow(p, y[t])


def test_the_universal_portfolio_keeps_its_promise_in_a_long_game():
    y = np.tile([1, 1e-6], (25_000, 1))
    match = play_match("universal-portfolio", y)
    assert (match.bound, match.verdict) == (pytest.approx(log(25_001)), "held")
    assert match.regret == pytest.approx(log(25_001) + log(1 - 1e-6), abs=1e-8)


def test_with_more_assets_the_universal_portfolio_claims_only_its_samples():
    match = play_match("universal-portfolio:samples=50", "contrarian", rounds=30, repeat=1)
    assert (match.bound_on, match.verdict) == ("expected_loss", "held")
    assert match.bound >= match.best_loss + log(50)


def test_the_customary_newton_step_is_void_and_says_why():
    match = play_match(NAMES["ons_customary"], "one-winner", size=2, rounds=200, repeat=1)
    assert match.regret > 0.95 * 200 * log(2)
    assert (match.verdict, "delta = 1" in match.void_because) == ("void", True)


def test_wealth_too_large_for_a_number_is_left_out():
    y = np.full((100, 2), 1e6)
    match = play_match("uniform-portfolio", y, relatives=True)
    assert (match.wealth, match.regret) == (None, pytest.approx(0, abs=1e-9))


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        ([1, 0], "each from 0.000001 to 1,000,000"),
        ([1, float("nan")], "each from 0.000001"),
        ([1, 0.2], "at least 0.25 times the most, or lower --floor"),
    ],
)
def test_an_illegal_market_is_refused_with_its_round_and_cause(y, cause):
    class Crash(Adversary):
        game = "portfolio"

        def reveal(self, x, shown):
            return y

    match = play_match("soft-bayes", Crash, size=2, repeat=2)
    assert (match.status, match.at_fault) == ("illegal-move", "adversary")
    assert "round 1: reveal returned" in match.error
    assert cause in match.error


def on_file(tmp_path, text, learner="online-newton-step", **options):
    (tmp_path / "a.csv").write_text(text)
    return play_match(learner, tmp_path / "a.csv", **options)


@pytest.mark.parametrize(
    ("title", "dates"),
    [
        ("Date", ["2024-01-02", "2024-01-03", "2024-02-01"]),
        ("when", ["2024-01-02 16:00:00-05:00", "2024-01-03 16:00:00-05:00", "2024-07-01 16:00Z"]),
        ("DATE", ["12/30/2023", "01/02/2024", "01/03/2024"]),
        ("Datum", ["30.12.2023", "02.01.2024", "03.01.2024"]),
        ("day", ["29-Dec-23", "2-Jan-24", "1-Feb-24"]),
        ("date", ["20240102", "20240103", "20240201"]),
        ("", ["2024-01-02", "2024-01-03", "2024-02-01"]),
        ("when", ['"Dec 29, 2023"', '"Jan 2, 2024"', '"Feb 1, 2024"']),
        ("Date", ["2023-12", "2024-01", "2024-02"]),
        ("Time", ["1/2/2024 9:30 AM", "1/2/2024 12:30 PM", "1/2/2024 4:00 PM"]),
        ("Year", ["1999", "2000", "2001"]),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_dated_prices_play_in_the_order_of_time(tmp_path, title, dates, order):
    rows = [f"{d},{prices}" for d, prices in zip(dates, ["10,40", "20,40", "15,50"], strict=True)]
    match = on_file(tmp_path, "\n".join([f"{title},A,DAY", *rows[::order]]), prices=True)
    twin = play_match("online-newton-step", np.array([[2, 1], [0.75, 1.25]]))
    assert (match.rounds, match.loss, match.bound) == (2, twin.loss, twin.bound)
    assert ": 3 rows; 2 assets" in match.data


@pytest.mark.parametrize(
    ("text", "options", "complaint"),
    [
        ("a,b\n1,1\n0,1\n", {}, "line 3, column 'a': '0' is not a price relative"),
        ("a,b\n0.01,0.02\n0.01,-0.02\n", {}, "--returns"),
        ("a,b\n5,6\n-5,6\n", {"prices": True}, "line 3, column 'a'.*above 0"),
        ("a,b\n5,6\n5,\n5,7\n", {"prices": True}, "line 3, column 'b': the cell is empty"),
        ("a,b\n5,6\n5,6e7\n", {"prices": True}, "line 3, column 'b'.*by a factor"),
        ("a,b\n5,6\n", {"prices": True}, "give at least two"),
        ("a,b\n1,1\n1,2\n", {"floor": 0.75, "relatives": True}, "line 3: the least .* 0.5 times"),
        ("date,a,b\n2024-01-02,50,60\n2024-01-03,51,61\n", {}, "say --prices"),
        (
            "year,a,b\n2001,1,1\n2002,1,1\n2003,1,2\n1990,1,1\n",
            {},
            "line 5: '1990' is out of order",
        ),
        (
            "date,a,b\n2024-01-02,1,1\n2024-01-03,1,2\nsoon,2,4\n",
            {},
            "line 4: 'soon' is not a date",
        ),
        ("date,a,b\n01/02/2024,1,1\n02/01/2024,1,2\n", {}, "the day or the month first"),
        ("Open,High,Low,Close\n1,2,1,2\n2,3,2,3\n", {"prices": True}, "one asset's open"),
        ("a,b,c\n1.234.567,1,1\n1,1,1\n", {"prices": True}, "line 2, column 'a'"),
        ("date,a\n2024-01-02,1\n", {}, "at least two of them"),
    ],
)
def test_a_bad_table_is_refused_with_the_place_and_the_cause(tmp_path, text, options, complaint):
    with pytest.raises(UsageError, match=complaint):
        on_file(tmp_path, text, **options)


def test_a_table_announces_its_own_floor_unless_a_lower_one_is_given():
    y = np.array(GOLDEN["two"]["y"], dtype=float)
    own = play_match("online-newton-step", y)
    assert own.loss == pytest.approx(play_match(f"online-newton-step:beta={1 / 3}", y).loss)
    given = play_match("online-newton-step", y, floor=0.25)
    assert given.loss == pytest.approx(GOLDEN["two"]["ons"][0])
