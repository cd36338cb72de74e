import numpy as np
import pygame
import pytest
from command import arena
from driver import machine_game
from msgspec.structs import replace

from arena.tournament.settings import Settings
from arena.window import launch
from arena.window.scenes.watch import Watch


def watch(learner="hedge", adversary="contrarian", rename=None, **settings):
    played = machine_game(learner, adversary, Settings(**{"rounds": 200, **settings}))
    return Watch(replace(played.record, learner=rename or learner), played.replays[0])


def test_it_plays_pauses_steps_and_scrubs(window):
    w = window(watch())
    feed = w.screen.feed
    w.app.frame(3.0)
    assert feed.state.played == 3
    w.press("space")
    w.app.frame(5.0)
    assert feed.state.played == 3
    w.press("right", "right", "left")
    assert feed.state.played == 4
    w.click("scrub")
    assert feed.state.played == 100
    w.click("speed-1000")
    w.press("space")
    w.app.frame(0.05)
    assert feed.state.played == 150
    w.app.frame(1.0)
    assert feed.state.standing.regret == pytest.approx(feed.record.regret)
    w.press("home")
    assert feed.state.played == 0


@pytest.mark.parametrize(("learner", "game"), [("hedge", "experts"), ("exp3", "bandit")])
def test_an_installed_learners_mind_is_recovered_from_its_moves(window, learner, game):
    w = window(watch(learner, game=game, rounds=40))
    feed = w.screen.feed
    feed.recovery.result()
    w.click("scrub")
    assert len(feed.minds) == 41
    assert feed.history.bound.until(40)[1][-1] == pytest.approx(feed.record.bound)


def test_the_recovered_mind_is_the_one_that_made_the_next_move(window):
    w = window(watch(adversary="bernoulli", rounds=40))
    w.screen.feed.recovery.result()
    trust = [mind["weights"][1] for mind in w.screen.feed.minds[:40]]
    assert np.allclose(trust, w.screen.feed.replay.moves)


@pytest.mark.parametrize("name", ["a-students-plugin", "adahedge"])
def test_no_mind_is_invented_for_a_stranger_or_a_namesake(window, name):
    w = window(watch(rename=name))
    w.screen.feed.recovery.result()
    w.click("scrub")
    assert w.screen.feed.state.mind == {}


def test_replay_chooses_the_match_and_the_game(monkeypatch, tmp_path):
    shown, out = [], tmp_path / "run.arena"
    monkeypatch.setattr(launch, "has_display", lambda: True)
    monkeypatch.setattr(launch, "show", shown.append)
    sides = "-l hedge -l coin -a contrarian -a bernoulli"
    arena(f"tournament {sides} --rounds 30 --repeat 20 --jobs 1 --out", out)
    for more in ("", "--worst"):
        assert arena(f"replay -l coin -a bernoulli {more}", out).status == 0
    first, worst = (scene.playback for scene in shown)
    assert first.names == worst.names == {"learner": "coin", "adversary": "bernoulli"}
    assert first.replay.number == 0
    assert worst.score.regret[-1] > first.score.regret[-1]
    assert "did you mean 'hedge'" in arena("replay -l hegde", out).err


def test_without_a_display_the_commands_say_so(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    pygame.display.quit()
    arena("match hedge contrarian --rounds 5 --out", tmp_path / "run.arena")
    for finished in (arena("play"), arena("play hedge"), arena("replay", tmp_path / "run.arena")):
        assert (finished.status, finished.out) == (2, "")
        assert "there is no display" in finished.err


def test_the_trust_at_the_end_counts_the_last_round(window):
    w = window(watch(adversary="alternating", rounds=4))
    w.screen.feed.recovery.result()
    w.press("end")
    assert w.screen.feed.state.mind["weights"] == pytest.approx([0.5, 0.5])
