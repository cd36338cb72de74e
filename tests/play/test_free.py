"""Free play of `binary` as views."""

import msgspec
import pytest

from arena import Learner, UsageError, play_match
from arena.play.free import FreeGame, opponents
from arena.play.views import Grid


def played(game, *actions):
    for action in actions:
        assert action in game.view().actions(), action
        game.act(action)
    return game


def test_the_score_is_the_referees_and_comes_at_the_end():
    game = played(FreeGame("hedge", rounds=4), "label:1", "label:0", "label:1")
    assert game.score is None
    view = game.act("label:0")
    regret = play_match("hedge", "alternating", rounds=4, jobs=1).regret
    assert game.score == pytest.approx(regret)
    assert view.headline == f"Final regret: {regret:.2f}"
    assert game.act("again").headline == "Round 1 of 4"


@pytest.mark.parametrize("sees", ["odds", "nothing"])
def test_a_view_is_the_same_whatever_was_drawn_in_secret(monkeypatch, sees):
    monkeypatch.setattr("arena.play.duel.seal", lambda draw, salt: "sealed")
    games = [FreeGame("coin", sees=sees, seed=seed) for seed in range(8)]
    assert len({msgspec.json.encode(game.view()) for game in games}) == 1
    assert {played(game, "label:0").duel.history.round(1).draw for game in games} == {0, 1}


def test_hidden_odds_leave_no_trace_in_the_view(monkeypatch):
    monkeypatch.setattr("arena.play.duel.seal", lambda draw, salt: "sealed")
    timid, bold = (FreeGame(f"hedge:eta={eta}", sees="nothing", seed=0) for eta in (0.1, 5))
    assert played(timid, "label:1").view().stage == played(bold, "label:1").view().stage


def test_a_seed_repeats_a_game():
    first, second = (
        played(FreeGame("bernoulli", "learner", seed=3), *["move:0.5"] * 20) for _ in range(2)
    )
    assert first.view() == second.view()


def test_with_hypotheses_a_point_comes_first_and_a_lie_is_refused():
    game = FreeGame("halving", hypotheses="thresholds:7", realizable=True, sees="draw")
    assert game.act("label:1") == game.view()
    view = played(game, "instance:3", "label:1", "instance:5", "label:0").view()
    assert (view.text[0].text, game.duel.state.played) == ("Refused:", 1)
    table = next(block for block in view.blocks() if isinstance(block, Grid))
    assert [row.cells[0].faded for row in table.rows] == [False] * 4 + [True] * 4


@pytest.mark.parametrize("hypotheses", ["constants", "advice:40", "singletons:300"])
@pytest.mark.parametrize("seat", ["learner", "adversary"])
def test_every_opponent_on_offer_can_be_played_to_the_end(seat, hypotheses):
    names = opponents(seat, hypotheses=hypotheses)
    assert names
    for name in names:
        game = FreeGame(name, seat, hypotheses=hypotheses, rounds=2)
        while not game.over:
            game.act(next(action for action in game.view().actions() if ":" in action))
        assert game.score is not None, name
        msgspec.json.encode(game.view())


def test_a_forfeit_is_shown_and_the_exploiter_is_refused():
    class Broken(Learner):
        def predict(self, x):
            return 2

    game = FreeGame(Broken)
    assert (game.view().headline, game.failure.method, game.score) == (
        "broken forfeits",
        "predict",
        None,
    )
    with pytest.raises(UsageError, match="try contrarian"):
        FreeGame("exploiter", "learner")
