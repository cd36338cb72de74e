"""The checks that every installed strategy of every game goes through, found automatically."""

import inspect
from dataclasses import replace
from math import log, sqrt

import numpy as np
import pytest
from duels import binary, referee_for, rounds_of, script, seat
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import arena
from arena import ConvexProblem, Guarantee, LaneAdversary, LaneLearner, Rules, UsageError
from arena.players.registry import installed
from arena.players.resolve import installed_players, resolve
from arena.referee.factories import LocalFactory
from arena.referee.match import KeepOptions, play_games
from arena.results.records import MatchRecord
from arena.results.summary import summarize
from arena.rules.adapters import overrides
from arena.rules.errors import Forfeit
from arena.rules.registry import GAMES
from arena.sandbox.limits import Limits
from arena_strategies.experts.hedge import Hedge

ROUNDS, LANES = 24, 6
SEES = ("odds", "draw", "nothing")
TABLES = {
    "binary": [
        binary(ROUNDS),
        binary(ROUNDS, "thresholds:7", realizable=True),
        binary(ROUNDS, "advice:3"),
    ],
    "experts": [Rules("experts", ROUNDS, 3)],
    "bandit": [Rules("bandit", ROUNDS, 3)],
    "regression": [Rules("regression", ROUNDS, 3, comparator=c) for c in ("linear", "column")],
    "classification": [Rules("classification", ROUNDS, 4)],
    "ranking": [Rules("ranking", ROUNDS, 4, queries=2)],
    "convex": [
        Rules("convex", ROUNDS, 3, options={"domain": domain, "loss": loss})
        for domain, loss in (("ball", "linear"), ("simplex", "quadratic"))
    ],
    "portfolio": [Rules("portfolio", ROUNDS, 2, options={"floor": 0.25})],
    "contextual": [
        Rules("contextual", ROUNDS, 3, options=options)
        for options in ({"context": "advice", "policies": 3}, {"context": "linear", "features": 3})
    ],
}


def everyone(*roles):
    return [
        pytest.param(player_spec, game, id=f"{game}-{player_spec.name}")
        for role in roles
        for game in GAMES
        for player_spec in installed_players(role, game)
    ]


def pairings(player, game, tables=None):
    """Each (learner, adversary, rules) in which this player can meet a built-in."""
    learners = [player] if player.role == "learner" else installed_players("learner", game)
    adversaries = [player] if player.role == "adversary" else installed_players("adversary", game)
    for table in tables or TABLES[game]:
        for adversary in adversaries:
            rules = adversary.arrange(table, 0)
            for learner in learners:
                if learner.supports(rules, Limits()) and adversary.supports(rules, Limits()):
                    yield learner, adversary, rules


def rules_of(player, game):
    """One of each kind of rules that it supports, with the source that an adversary brings."""
    kinds = {}
    for _, _, rules in pairings(player, game):
        source = rules.source and rules.source.x.shape[1]
        kinds.setdefault((rules.size, rules.comparator, source, str(rules.options)), rules)
    assert kinds, f"{player.name} supports none of the rules that are tried"
    return list(kinds.values())


def verdict(learner, adversary, rules, games=LANES):
    """Raises `Forfeit` if either side crashes or makes an illegal move."""
    seats = seat(learner, "learner", rules.game), seat(adversary, "adversary", rules.game)
    totals = play_games(*seats, rules, games, 0, KeepOptions()).totals
    blank = MatchRecord(
        learner="", adversary="", game=rules.game, sees=rules.sees, rounds=0, repeat=0, seed=0
    )
    return summarize(blank, totals).verdict


def legal_data(rules, levels):
    """Instances and labels made from `levels[round, lane, size + 1]`, each from 0 to 1."""
    x, y = levels[..., 1:], levels[..., 0]

    def pick(level, count):
        return np.minimum(level * count, count - 1).astype(np.int64)

    if rules.game == "binary":
        table = rules.hypotheses
        return pick(x, 2) if table is None else pick(x[..., 0], table.shape[1]), pick(y, 2)
    if rules.game == "regression":
        return (x, y) if rules.comparator == "column" else (2 * x - 1, 2 * y - 1)
    if rules.game == "classification":
        return 2 * x - 1, 2 * pick(y, 2) - 1
    if rules.game == "ranking":
        return pick(x[..., 0], rules.queries), pick(y, rules.size)
    if rules.game == "convex":
        return None, ConvexProblem(rules).nearest_label(2 * x - 1)
    if rules.game == "portfolio":
        return None, rules.options["floor"] ** x
    if rules.game == "contextual":
        if rules.options["context"] == "advice":
            return np.eye(rules.size)[pick((x + y[..., None]) % 1, rules.size)], x
        features = x / np.sqrt(rules.size)  # and each arm's mean is one of them
        return features, np.concatenate([y[..., None] < features, features], axis=-1)
    return None, x


def scripted(rules, levels):
    instances, labels = legal_data(rules, levels)
    return script(labels.copy(), None if instances is None else instances.copy())


def two_worlds(rules):
    """Random levels, twice. Only the second lane is the same in both."""
    worlds = np.random.default_rng(1).random((2, rules.rounds, 4, rules.size + 1))
    worlds[1, :, 1] = worlds[0, :, 1]
    return worlds


def transcript(referee, lane=slice(None)):
    """Everything that was played."""
    rows = [
        [np.ravel(part[lane]) for part in (r.instance, r.move, r.draw, r.y) if part is not None]
        for r in rounds_of(referee)
    ]
    return np.array([np.concatenate(row) for row in rows])


def puppet(rules, levels):
    """A learner whose moves are fixed beforehand."""

    class Puppet(LaneLearner):
        game = rules.game

        def start(self):
            self.rows = iter(levels)

        def predict(self, x):
            row = next(self.rows)
            if rules.game in ("experts", "bandit", "portfolio", "contextual"):
                return row[:, 1:] / row[:, 1:].sum(axis=1, keepdims=True)
            if rules.game == "convex":
                return ConvexProblem(rules).project(2 * row[:, 1:] - 1)
            if rules.game == "ranking":
                return row[:, 1:].argsort(axis=1)
            return row[:, 0] if rules.game == "binary" else 2 * row[:, 0] - 1

    return LocalFactory("puppet", Puppet)


def referee_with(player, rules, levels, seed=0):
    """The player against a fixed opponent."""
    if player.role == "learner":
        return referee_for(player, scripted(rules, levels), rules, levels.shape[1], seed)
    return referee_for(puppet(rules, levels), player, rules, levels.shape[1], seed)


def keeps_lanes_apart(player, rules):
    one, other = (transcript(referee_with(player, rules, w), 1) for w in two_worlds(rules))
    return np.allclose(one, other, rtol=1e-9, atol=1e-9)


def repeats_itself(player, rules):
    levels = two_worlds(rules)[0]
    return np.array_equal(*(transcript(referee_with(player, rules, levels, 7)) for _ in range(2)))


def check_any_sequence(learner, rules):
    """The guarantee on generated games, which favour extremes and repeats as the proofs do."""
    level = st.sampled_from([0.0, 1.0, 0.5]) | st.floats(0, 1, width=16)
    shapes = st.tuples(st.integers(1, 16), st.just(1), st.just(rules.size + 1))

    @settings(max_examples=6, phases=[Phase.generate])
    @given(arrays(float, shapes, elements=level), st.integers(0, 2**32))
    def check(levels, seed):
        # Lane 0 is the example, and the others stray from it more and more.
        rng = np.random.default_rng(seed)
        shape = (len(levels), 16, rules.size + 1)
        strays = rng.random(shape) < np.linspace(0, 1, 16)[:, None]
        levels = np.where(strays, rng.random(shape).round(rng.integers(2)), levels)
        short = replace(rules, rounds=len(levels))
        assert verdict(learner, scripted(short, levels), short, 16) != "violated"

    check()


def test_every_game_has_rules_to_try_and_players_on_both_sides():
    assert set(TABLES) == set(GAMES)
    assert all(installed_players(role, game) for game in GAMES for role in ("learner", "adversary"))


@pytest.mark.parametrize(("learner", "game"), everyone("learner"))
def test_a_learner_plays_legally_and_keeps_its_promise_against_every_adversary(learner, game):
    verdicts = {
        (adversary.name, rules.size, rules.comparator, str(rules.options), sees): verdict(
            learner, adversary, replace(rules, sees=sees)
        )
        for _, adversary, rules in pairings(learner, game)
        for sees in SEES
        if sees != "draw" or GAMES[game].randomized
    }
    assert verdicts
    assert [match for match, found in verdicts.items() if found == "violated"] == []
    if overrides(learner.strategy, "guarantee"):
        assert "held" in verdicts.values()


@pytest.mark.parametrize(("learner", "game"), everyone("learner"))
def test_a_learner_keeps_its_promise_on_any_sequence(learner, game):
    for rules in rules_of(learner, game):
        check_any_sequence(learner, rules)


@pytest.mark.parametrize(("player", "game"), everyone("learner", "adversary"))
def test_lanes_are_separate_games_and_a_seed_fixes_them(player, game):
    for rules in rules_of(player, game):
        assert keeps_lanes_apart(player, rules)
        assert repeats_itself(player, rules)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("rounds", "size"), [(1, 2), (3, 1)])
def test_the_smallest_games_can_be_played(game, rounds, size):
    tables = [Rules(game, rounds, size)]
    if TABLES[game][0].options:
        tables = [replace(rules, rounds=rounds, size=size) for rules in TABLES[game]]
    if game == "binary":
        tables.append(binary(rounds, [[0], [1]][:size], realizable=True))
    for learner in installed_players("learner", game):
        for pairing in pairings(learner, game, tables):
            assert verdict(*pairing, games=2) != "violated", pairing


@pytest.mark.parametrize(("learner", "game"), everyone("learner"))
def test_the_window_can_ask_in_any_round_and_change_nothing(learner, game):
    for rules in rules_of(learner, game):
        rules = replace(rules, rounds=8)
        levels = two_worlds(rules)[0]
        referee = referee_with(learner, rules, levels)
        points = np.eye(rules.size) if game in ("regression", "classification") else None

        def look(referee=referee, points=points):
            referee.guarantee()
            assert all(np.isfinite(part).all() for part in referee.mind(points).values())

        look()
        for step, undisturbed in zip(
            rounds_of(referee), rounds_of(referee_with(learner, rules, levels)), strict=True
        ):
            look()
            assert step.move == pytest.approx(undisturbed.move)


@pytest.mark.parametrize(("adversary", "game"), everyone("adversary"))
def test_an_adversary_that_says_it_is_oblivious_is(adversary, game):
    claims = getattr(adversary.strategy, "oblivious", False)
    peeking = replace(
        adversary, strategies=(type("Peeking", (adversary.strategy,), {"oblivious": False}),)
    )
    for rules in rules_of(adversary, game):
        one, other = (
            [step.y for step in rounds_of(referee_with(peeking, rules, levels))]
            for levels in two_worlds(rules)
        )
        assert np.array_equal(one, other) or not claims


@pytest.mark.parametrize("entry", installed(), ids=lambda e: f"{e.strategy.game}-{e.name}")
def test_a_strategy_explains_itself_and_refuses_absurd_parameters(entry):
    assert ">>>" in vars(entry.strategy)["__doc__"]
    assert len(entry.summary) <= 100
    for name, parameter in inspect.signature(entry.strategy).parameters.items():
        assert parameter.default is not parameter.empty
        with pytest.raises(UsageError, match=name):
            seat(f"{entry.name}:{name}=absurd", entry.role, entry.strategy.game)


class Boastful(Hedge):
    """A rate far too high, and the tuned rate's bound."""

    def __init__(self):
        super().__init__(eta=20)

    def guarantee(self):
        return Guarantee(sqrt(self.rules.rounds * log(self.rules.size) / 2))


class Gossip(Hedge):
    def update(self, x, y):
        super().update(x, y.mean(axis=0))


class Unseeded(Hedge):
    def update(self, x, y):
        super().update(x, y * np.random.default_rng().random())


class Overconfident(Hedge):
    def predict(self, x):
        return 2 * super().predict(x)


class Eavesdropper(LaneAdversary):
    def reveal(self, x, shown):
        return shown < shown.mean()


def test_a_wrong_rate_that_claims_the_tuned_bound_is_violated():
    assert arena.play_match(Boastful, "contrarian", rounds=100).verdict == "violated"
    assert verdict(Boastful, "contrarian", binary(ROUNDS)) == "violated"
    with pytest.raises(AssertionError, match="violated"):
        check_any_sequence(Boastful, binary(ROUNDS))


@pytest.mark.parametrize(
    ("strategy", "role", "check"),
    [
        (Gossip, "learner", keeps_lanes_apart),
        (Eavesdropper, "adversary", keeps_lanes_apart),
        (Unseeded, "learner", repeats_itself),
    ],
)
def test_mixed_lanes_and_private_coins_are_caught(strategy, role, check):
    [player] = resolve(strategy, role, Limits())
    assert not check(player, binary(ROUNDS))


def test_an_illegal_move_is_caught():
    with pytest.raises(Forfeit, match="probabilities that sum to 1"):
        verdict(Overconfident, "contrarian", TABLES["experts"][0])
