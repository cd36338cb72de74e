"""The puzzles in the window, worked by clicks and keys."""

import pytest
from command import arena
from driver import pygame

from arena.play import words
from arena.play.puzzles import Puzzles, read_level
from arena.play.puzzles.campaign import FINALE, LEVELS
from arena.play.views import Hand, Tape
from arena.sandbox.limits import Limits
from arena.window import fonts, launch
from arena.window.scenes.puzzles import PuzzleScene
from arena.window.state import progress
from arena.window.views.scores import spread_out


class Player:
    """Plays in a window, and notes any text that does not fit."""

    def __init__(self, window, level=None):
        self.puzzles = Puzzles(progress.current())
        if level:
            self.puzzles.open(level)
        self.window = window(PuzzleScene(self.puzzles))
        self.overflows = set()
        self.rest()

    @property
    def view(self):
        return self.window.app.scene.view

    @property
    def tape(self):
        return self.puzzles.place[1]

    @property
    def stars(self):
        return self.puzzles.screen.solved().stars

    def block(self, kind):
        return next(block for block in self.view.blocks() if isinstance(block, kind))

    def rest(self):
        self.window.until(lambda: self.window.app.scene.idle)
        self.overflows.update(self.window.app.canvas.overflows)

    def press(self, *keys):
        for key in keys:
            self.window.press(key)
            self.rest()

    def click(self, *names):
        for name in names:
            self.window.click(name)
            self.rest()

    def play(self, card, by_mouse):
        choice = self.block(Hand).moves[card].choice
        if by_mouse:
            self.click(choice.action)
        else:
            self.press(choice.keys[0])

    def solve(self, by_mouse):
        screen = self.puzzles.screen
        for t, card in enumerate(screen.solution.tape):
            if t not in screen.level.locked:
                self.play(card, by_mouse)


@pytest.mark.parametrize(("language", "by_mouse"), [("en", False), ("zh", True)])
def test_every_level_can_be_won_and_no_text_overflows(window, language, by_mouse):
    if fonts.lacking(words.LANGUAGES[language]):
        pytest.skip("there is no font for this language")
    progress.remember_language(language)
    player = Player(window)
    for name in (*LEVELS, "7"):
        player.window.app.scene.show(player.puzzles.open(name))
        player.window.app.frame(1.0)
        player.press("h", "h", "h")
        if player.puzzles.screen.level.dare is not None:
            while playable := [m for m in player.block(Hand).moves if m.choice.enabled]:
                player.click(playable[-1].choice.action)
            player.press("r")
        player.solve(by_mouse)
        if "concede" in player.view.actions():
            player.press("i")
        assert player.stars == 3, name
        player.press("return")
        assert words.say("puzzles.won.stars3") in player.window.text
        assert player.overflows == set(), name


def test_the_finale_is_won_with_the_arrow_keys(window):
    player = Player(window, FINALE)
    screen = player.puzzles.screen
    for index, (less, more) in enumerate([("left", "right"), ("down", "up")]):
        steps = screen.optimum[index] - screen.setting[index]
        player.press(*[more if steps > 0 else less] * abs(steps))
    assert player.stars == 3
    player.press("return")
    assert words.say("puzzles.won.stars3") in player.window.text
    assert player.overflows == set()


def test_a_past_round_is_changed_by_mouse_or_by_keys_and_can_be_undone(window):
    player = Player(window, "hedgehog")
    player.press(*"1111")
    player.click("round:1")  # With two cards, a click swaps one for the other.
    assert player.tape == "0100"
    player.press(*["left"] * 4)
    assert player.block(Tape).columns[0].cursor
    player.press("2")
    assert player.tape == "1100"
    player.press("u", "backspace")
    assert player.tape == "010"
    player.press("r")
    assert player.tape == ""


def test_each_card_shows_its_gain_before_it_is_played(window):
    player = Player(window, "slow-learner")
    player.press("1")
    for move in player.block(Hand).moves:
        assert move.gain
        assert {move.gain, *move.details} <= set(player.window.app.canvas.written)


def test_keys_typed_within_one_frame_are_all_played_in_order(window):
    player = Player(window, "hedgehog")
    player.window.press(*"1212121111")
    player.rest()
    assert (player.tape, player.stars) == ("0101010000", 3)


def test_a_point_on_the_plane_plays_its_card(window):
    player = Player(window, "thin-margin")
    player.click("spot-1")
    assert player.tape == "B"


def test_the_map_is_walked_by_keys_and_a_locked_level_says_why(window):
    player = Player(window)
    player.window.hover("open:the-wall")
    assert words.say("puzzles.map.shut") in player.window.text
    player.click("open:the-wall")
    assert player.view.screen == "map"
    player.press("right")
    assert player.window.app.canvas.focus == "open:clockwork"
    player.press("right", "return")
    assert player.puzzles.place[0] == "slow-learner"
    assert player.overflows == set()


def test_escape_goes_back_one_screen_at_a_time(window):
    player = Player(window, "slow-learner")
    player.press(*"11111111", "return", "escape")
    assert player.block(Tape)
    player.press("escape")
    assert (player.view.screen, player.window.app.overlay) == ("map", None)
    player.press("escape")
    assert player.window.app.overlay == "menu"


def test_stars_and_the_best_tape_outlast_the_window(window):
    Player(window, "slow-learner").press(*"22222222", "r", "1")
    progress._read.cache_clear()
    player = Player(window)
    assert player.view.headline.startswith("3 of")
    player.click("open:slow-learner", "best")
    assert player.tape == "11111111"


def test_a_result_is_copied_to_the_clipboard(window):
    player = Player(window, "slow-learner")
    player.press(*"11111111", "return", "c")
    assert pygame.scrap.get_text() == player.puzzles.screen.result()
    assert "★★★" in pygame.scrap.get_text()
    assert "Copied" in player.window.text


def test_a_clipboard_that_refuses_is_not_said_to_hold_the_result(window, monkeypatch):
    def refuse(text):
        raise pygame.error("the clipboard is in use")

    monkeypatch.setattr(pygame.scrap, "put_text", refuse)
    player = Player(window, "slow-learner")
    player.press(*"11111111", "return", "c")
    assert "Copied" not in player.window.text


@pytest.mark.parametrize(
    "rules",
    [
        'learner = ["hedge", "squint"]\nrounds = 24\nsupply = { "1" = 2 }',
        'learner = "hedge"\ngame = "experts"\nsize = 5\nrounds = 2',
        'learner = "halving"\nhypotheses = "thresholds:11"\nrealizable = true\nrounds = 2',
    ],
)
def test_the_longest_tape_and_the_largest_hands_fit(window, tmp_path, rules):
    file = tmp_path / "mine.toml"
    file.write_text(f'goal = "most"\n{rules}\n')
    player = Player(window, read_level(str(file), Limits()))
    player.solve(by_mouse=True)
    assert (player.stars, player.overflows) == (3, set())


def test_the_command_opens_the_window_on_its_level(window, monkeypatch):
    opened = []
    monkeypatch.setattr(launch, "show", lambda scene: opened.append(window(scene).text))
    assert arena("puzzle hedgehog").status == 0
    assert "The hedgehog" in opened[0]


def test_marks_that_lie_close_together_are_moved_apart_within_the_track():
    assert spread_out([0, 1, 2, 99, 100], 10, left=0, right=100) == [0, 10, 20, 90, 100]
