"""The duel screen: its input, its commitment, its saved games, and plugins that misbehave."""

import re
from hashlib import sha256

import numpy as np
import pytest
from command import arena
from driver import duel, pygame

from arena import play_match
from arena.results.store import read_played
from arena.window import theme

PLUGIN = """
from arena import Learner

class Mine(Learner):
    rounds = 0

    def predict(self, x):
        self.rounds += 1
        if self.rounds == 3:
            {third}
        return 0.25
"""


def labels_of(w):
    return "".join(map(str, w.screen.feed.history.labels.rows))


def test_digits_arrows_and_the_mouse_all_play(window):
    w = window(duel("hedge"))
    w.press("0", "1", "left", "right", "[1]")
    w.click("label-0")
    w.turn()
    assert labels_of(w) == "010110"


def test_keys_pressed_during_animations_are_all_played_in_order(window):
    w = window(duel("hedge"))
    for key in "0110100111":
        w.press(key)
        w.app.frame(0.01)
    w.turn()
    assert labels_of(w) == "0110100111"


def test_the_card_lands_before_a_label_is_played(window):
    w = window(duel("hedge"))
    w.press("1")
    w.until(lambda: w.screen.session.listening and w.screen.state.pending, dt=0)
    w.app.frame(theme.DEAL / 100)
    assert w.screen.board.given
    assert w.turn().played == 1


@pytest.mark.parametrize("sees", ["nothing", "odds", "draw"])
def test_the_screen_is_given_only_what_the_adversary_may_see(window, sees):
    w = window(duel("hedge", sees=sees))
    state = w.play("1")
    assert (state.pending.draw is not None) == (sees == "draw")
    assert (state.pending.shown is None) == (sees == "nothing")
    assert (state.mind["weights"][1] > 0.5) == (sees != "nothing")


def test_the_seal_shown_before_the_label_is_the_hash_of_the_saved_draw_and_salt(window, tmp_path):
    w = window(duel("hedge", out=tmp_path / "game.arena", rounds=6))
    seals = []
    for label in "011010":
        seals.append(w.turn().pending.seal)
        w.play(label)
        if not w.screen.notice:
            opened, digest = re.search(r'sha256\("(.+)"\) = (\w+)', w.text).groups()
            assert digest == seals[-1] == sha256(opened.encode()).hexdigest()[:12]
    [replay] = read_played(tmp_path / "game.arena").replays
    texts = [f"{draw}:{salt}" for draw, salt in zip(replay.draws, replay.salts, strict=True)]
    assert [sha256(text.encode()).hexdigest()[:12] for text in texts] == seals
    assert len(set(replay.salts)) == 6


def test_a_saved_game_reports_the_regret_that_its_labels_give_headless(window, tmp_path):
    out, labels = tmp_path / "game.arena", "00110111101"
    w = window(duel("adahedge", out=out, rounds=len(labels)))
    shown = w.play(labels).standing.regret
    [match] = arena("report --json", out).json["divisions"][0]["matches"]
    headless = play_match("adahedge", np.array([*labels], dtype=int))
    assert match["regret"] == pytest.approx(headless.regret) == shown
    assert arena("report", out, "--html", tmp_path / "game.html").status == 0


def test_a_game_is_saved_while_it_is_played_and_keys_outlast_the_window(window, home):
    w = window(duel("hedge"))
    w.play("011")
    w.until(lambda: w.screen.session.saved.store and w.screen.session.saved.store.game_run)
    [file] = (home / "games").glob("*.arena")
    assert read_played(file).record.rounds == 3
    w.press("1", "0")
    w.post(pygame.QUIT)
    w.app.frame(0)
    assert not w.app.stack
    assert read_played(file).replays[0].labels.tolist() == [0, 1, 1, 1, 0]


def test_a_game_that_cannot_be_saved_says_so_and_goes_on(window, tmp_path):
    w = window(duel("hedge", out=tmp_path / "missing" / "game.arena"))
    w.play("01")
    w.read("Not saved")
    assert w.play("1").played == 3


def test_a_person_in_the_learners_seat_meets_covers_adversary(window):
    w = window(duel("contrarian", seat="learner", sees="draw", rounds=4))
    w.press("0", "1", "space")
    w.click("move-0.75")
    assert w.turn().standing.loss == 4
    assert w.screen.feed.history.moves.rows.tolist() == [0, 1, 0.5, 0.75]


def test_a_recorded_stream_sets_the_length_of_the_persons_game(window, tmp_path):
    (tmp_path / "labels.txt").write_text("1101\n0000\n")
    w = window(duel(tmp_path / "labels.txt", seat="learner"))
    assert w.play("1111").standing.loss == 1
    assert w.screen.notice


@pytest.mark.parametrize("hypotheses", ["advice:5", "all:10", "thresholds:200"])
def test_any_class_can_be_played(window, hypotheses):
    w = window(duel("hedge", hypotheses=hypotheses))
    w.press("up")
    assert w.play("101").played == 3
    if hypotheses == "thresholds:200":
        assert w.screen.feed.history.instances.rows.tolist() == [199] * 3


@pytest.mark.parametrize(
    ("third", "message"),
    [("1 / 0", "line 10, round 3: ZeroDivisionError"), ("return 7", "between 0 and 1")],
)
def test_a_failing_plugin_gets_a_readable_message(window, tmp_path, third, message):
    (tmp_path / "mine.py").write_text(PLUGIN.format(third=third))
    w = window(duel(tmp_path / "mine.py"))
    w.play("0101")
    assert "mine forfeits" in w.text
    assert message in w.text


def test_a_hanging_plugin_leaves_the_window_alive_until_its_time_is_up(window, tmp_path):
    (tmp_path / "mine.py").write_text(PLUGIN.format(third="while True: pass"))
    w = window(duel(tmp_path / "mine.py", time_limit=1.5))
    w.press("0", "1")
    w.until(lambda: w.screen.state.played == 2 and "has been thinking" in w.text)
    w.press("?")
    assert "Go back" in w.text
    w.press("escape")
    w.read("mine forfeits")


def test_a_plugin_is_read_again_for_each_try_and_what_it_prints_is_shown(window, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(PLUGIN.format(third="print('third round'); 1 / 0"))
    w = window(duel(file, rounds=4))
    w.play("01")
    w.read("third round")
    w.press("o")
    assert 'File "mine.py", line 10, in predict' in w.text
    w.press("escape")
    file.write_text(PLUGIN.format(third="pass"))
    w.click("again")
    w.read("mine has changed")
    assert w.play("0101").played == 4


def test_a_label_needs_a_point_and_a_posed_point_needs_its_label(window):
    w = window(duel("consistent", hypotheses="thresholds:7", realizable=True, sees="draw"))
    assert w.play("1").played == 0
    assert "First choose a point" in w.text
    w.click("point-0")
    w.turn()
    w.click("point-3")
    assert "has been shown point 0" in w.text
    w.play("0")
    w.press("right", "right", "right", "left")
    assert w.play("1").played == 2
    assert w.screen.feed.history.instances.rows.tolist() == [0, 2]


def test_the_last_rounds_trust_is_not_stale(window):
    w = window(duel("hedge", rounds=4))
    assert w.play("0101").mind["weights"] == pytest.approx([0.5, 0.5])
