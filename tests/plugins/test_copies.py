"""Each plain copy is found by itself, and held to its built-in."""

from dataclasses import replace

import numpy as np
import pytest
from command import arena
from plugin_matches import IN_PROCESS, SANDBOX, made

from arena.data.options import ReadOptions
from arena.players.resolve import installed_players
from arena.plugins.copies import copies
from arena.plugins.imports import imported_names
from arena.referee.factories import Batch
from arena.referee.referee import Referee
from arena.tournament.settings import make_rules, settings_from

every_copy = pytest.mark.parametrize("copy", copies(), ids=lambda c: f"{c.game}/{c.name}")
VARIED = {
    "binary": [
        {},
        {"hypotheses": "thresholds:7"},
        {"hypotheses": "thresholds:7", "realizable": True},
        {"hypotheses": "advice:5"},
    ],
    "convex": [
        {},
        {"domain": "simplex", "loss": "quadratic"},
        {"domain": "cube", "loss": "absolute"},
    ],
    "portfolio": [{"size": 2}],
    "contextual": [{}, {"context": "linear"}],
}


def history(learner, adversary, rules):
    """Every instance, move and label of one game, and the learner's guarantee."""
    learner, adversary = (side.for_game(rules.game, ReadOptions()) for side in (learner, adversary))
    rules = adversary.arrange(rules, 7)
    with learner.open(IN_PROCESS) as first, adversary.open(IN_PROCESS) as second:
        referee = Referee(first, second, Batch(rules), 7)
        # An ordinary player's generator is not a lane player's, so both get this one.
        for player in getattr(referee.adversary, "players", [referee.adversary]):
            player.rng = np.random.default_rng(7)
        numbers = []
        for _ in range(rules.rounds):
            referee.pose(), referee.commit(), referee.reveal()
            parts = (referee.x, referee.move, referee.y)
            numbers += [np.ravel(part).astype(float) for part in parts if part is not None]
        return np.concatenate(numbers), referee.guarantee()


@every_copy
def test_a_copy_plays_as_its_built_in_does(copy):
    [built_in] = [e for e in installed_players(copy.role, copy.game) if e.name == copy.name]
    mine = replace(made(copy.source, IN_PROCESS), name=copy.name)
    other = "adversary" if copy.role == "learner" else "learner"
    compared = 0
    for options in VARIED.get(copy.game, [{}]):
        rules = make_rules(settings_from({"rounds": 30, **options}), copy.game)
        opponents = [e for e in installed_players(other, copy.game) if e.supports(rules, SANDBOX)]
        fits = built_in.supports(rules, SANDBOX) and mine.supports(rules, IN_PROCESS)
        for opponent in opponents[:6] if fits else ():
            (moves, claim), (right_moves, right_claim) = (
                history(**{copy.role: player, other: opponent}, rules=rules)
                for player in (mine, built_in)
            )
            np.testing.assert_allclose(moves, right_moves, atol=1e-9, err_msg=opponent.name)
            if claim:
                assert (claim.on, claim.void) == (right_claim.on, right_claim.void)
                assert claim.bound == pytest.approx(right_claim.bound)
            compared += 1
    assert compared


@every_copy
def test_a_copy_is_short_plain_and_standalone(copy):
    assert len(copy.source.splitlines()) < 60
    assert "Lane" not in copy.source
    assert "arena_strategies" not in imported_names(copy.source.encode())
    player_spec = made(copy.source, IN_PROCESS)
    assert (player_spec.role, player_spec.profile.game) == (copy.role, copy.game)


def test_the_textbook_learners_and_the_contrarian_have_copies():
    wanted = """consistent halving follow-the-leader weighted-majority hedge exp3 ucb1 perceptron
        pa-1 ridge vovk-azoury-warmuth gradient-descent plackett-luce contrarian"""
    assert {*wanted.split()} <= {copy.name for copy in copies()}


def test_a_new_file_from_hedge_scores_as_hedge_in_the_sandbox(tmp_path):
    assert arena("new --from hedge", tmp_path / "mine.py").status == 0
    mine, built_in = (
        arena("match --json --rounds 20 --repeat 2", *player, "contrarian").json["regret"]
        for player in ([tmp_path / "mine.py"], ["--game", "experts", "hedge"])
    )
    assert mine == pytest.approx(built_in)


@pytest.mark.parametrize(
    ("options", "game"),
    [
        ("contrarian", "binary"),
        ("contrarian --game bandit --adversary", "bandit"),
        ("hedge --game binary", "experts"),
        ("gradient-descent", "regression"),
    ],
)
def test_the_game_chooses_among_copies_of_one_name(tmp_path, options, game):
    finished = arena(f"new --from {options}", tmp_path / "mine.py")
    assert f"of the game {game}" in finished.out
    assert f'game = "{game}"' in (tmp_path / "mine.py").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("hegde", "did you mean 'hedge'"),
        ("mind-reader", "no plain copy; these do: "),
        ("hedge --adversary", "leave out --adversary"),
        ("exp3 --game ranking", "try --game bandit"),
    ],
)
def test_a_copy_that_is_not_there_is_refused(tmp_path, options, complaint):
    finished = arena(f"new --from {options}", tmp_path / "mine.py")
    assert (finished.status, complaint in finished.err) == (2, True)
    assert not list(tmp_path.iterdir())
