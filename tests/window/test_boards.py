import numpy as np
import pytest
from driver import machine_game

from arena import Learner
from arena.play.par import par
from arena.rules.registry import GAMES
from arena.tournament.settings import Settings
from arena.window.scenes.free_duel import FreeDuel
from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.setup import Setup
from arena.window.scenes.watch import Watch
from arena.window.state.plane import fitted
from arena.window.widgets.field import GRID

import pygame  # isort: skip (after arena.window, which silences its greeting)


@pytest.fixture
def duel(window):
    def begin(opponent, seat="adversary", **options):
        setup = Setup(opponent, Settings(**options), seat, seeded=True)
        driver = window(FreeDuel(setup, setup.plan()))
        driver.turn()
        return driver

    return begin


def click_sheet(driver, across, up, button=pygame.BUTTON_LEFT):
    """From −1 to 1, each way."""
    box = driver.spots["field"].box
    at = driver.app.canvas.pixel((box.cx + across * box.w / 2, box.cy - up * box.h / 2))
    driver.post(pygame.MOUSEBUTTONDOWN, pos=at, button=button)
    driver.post(pygame.MOUSEBUTTONUP, pos=at, button=button)
    return driver.turn()


def rows(driver, column):
    return getattr(driver.screen.feed.history, column).rows


def test_charging_experts_moves_the_weights_away_from_them(duel):
    game = duel("hedge", game="experts", size=3)
    game.click("expert-0")
    game.click("play")
    game.play(["2", "down", "return", "f", "space", "backspace", "return"])
    assert rows(game, "labels").tolist() == [[1, 0, 0], [1, 0, 0.75], [0, 1, 0.25], [0, 0, 0]]
    odds = game.screen.state.pending.shown
    assert odds[0] < odds[1] == odds[2]
    assert f"{odds[0]:.0%} expert 0" in game.text


def test_every_expert_of_a_crowd_can_be_charged(duel):
    game = duel("hedge", game="experts", size=25)
    game.click("page-1")
    game.play(["3", "return"])
    assert np.flatnonzero(rows(game, "labels")[0]).tolist() == [23]


@pytest.mark.parametrize(("game", "opponent"), [("experts", "hedge"), ("ranking", "plackett-luce")])
def test_an_adversary_who_sees_nothing_is_shown_no_odds(duel, game, opponent):
    driver = duel(opponent, game=game, size=3, sees="nothing")
    driver.play(["2", "return"])
    assert driver.app.canvas.written.count("?") >= 3
    assert "%" not in driver.text
    assert "expected place" not in driver.text


def test_the_learners_seat_plays_one_expert_or_spread_odds(duel):
    game = duel("contrarian", "learner", game="experts", size=2)
    game.play(["1", "up", "up", "return"])
    assert rows(game, "moves") == pytest.approx(np.array([[0, 1], [1 / 3, 2 / 3]]))


def test_a_bandit_learner_is_shown_only_the_cost_of_its_own_arm(duel, tmp_path):
    (tmp_path / "costs.csv").write_text("a,b,c\n" + "0.11,0.22,0.47\n" * 3)
    game = duel(tmp_path / "costs.csv", "learner", game="bandit")
    game.click("expert-1")
    game.until(lambda: "Pays 0.22" in game.text, dt=0.1)
    assert game.app.canvas.written.count("?") >= 2
    assert "0.47" not in game.text
    assert "0.11" not in game.text, "the best arm's total, and here the regret too"
    game.play("11")
    game.read("best 0.33")


def test_a_clicked_document_moves_to_the_front(duel):
    game = duel("move-to-front", size=4)
    game.click("document-3")
    game.play(["2"])
    game.play(["down", "down", "down", "return"])
    assert rows(game, "labels").tolist() == [3, 2, 1]
    top_first = sorted(range(4), key=lambda document: game.spots[f"document-{document}"].box.y)
    assert top_first == [1, 2, 3, 0]


def test_the_person_orders_a_list_and_pays_the_clicked_place(duel):
    game = duel("contrarian", "learner", game="ranking", size=4)
    game.click("document-2")
    state = game.play(["right", "return"])
    assert rows(game, "draws").tolist() == [[0, 2, 1, 3]]
    assert state.standing.loss == 4


def test_the_line_chases_the_points(duel):
    game = duel("ridge:penalty=0.001")
    for across in (-0.8, 0.6):
        state = click_sheet(game, across, 0.2 + across / 2)
    assert rows(game, "instances") == pytest.approx(np.array([[-0.8, 1], [0.6, 1]]))
    assert state.mind["scores"][[0, -1]] == pytest.approx([-0.3, 0.7], abs=0.01)


def test_the_learner_can_be_asked_before_the_point_gets_its_height(duel):
    game = duel("ridge")
    assert click_sheet(game, 0.5, 0.9, pygame.BUTTON_RIGHT).pending.shown == 0
    click_sheet(game, -0.7, -0.4)
    assert (rows(game, "instances")[0, 0], rows(game, "labels")[0]) == pytest.approx((0.5, -0.4))


def test_the_person_guesses_a_height(duel):
    game = duel("noisy-line", "learner")
    click_sheet(game, 0, 0.5)
    assert rows(game, "moves") == pytest.approx([0.5])


def test_the_boundary_turns_to_a_point_that_it_got_wrong(duel):
    game = duel("perceptron")
    state = click_sheet(game, 0, 0.5, pygame.BUTTON_RIGHT)
    assert state.standing.loss == 1
    assert (np.sign(state.mind["scores"].round(6)) == -np.sign(GRID[:, 1])).all()
    game.click("label-1")
    click_sheet(game, 0.5, 0.5)
    game.play(["left", "1"])
    assert rows(game, "labels").tolist() == [-1, -1, 1]
    assert rows(game, "instances")[1:] == pytest.approx(np.array([[5, 5], [4, 5]]))


def test_a_learner_with_no_mind_can_be_asked_first(duel):
    class Gloomy(Learner):
        game = "classification"

        def predict(self, x):
            return -1.0

    game = duel(Gloomy)
    assert "keeps its thoughts" in game.text
    game.click("ask")
    assert click_sheet(game, 0.2, 0.2).pending.shown == -1
    game.click("label+1")
    assert game.turn().standing.loss == 1


def test_the_person_classifies(duel):
    game = duel("separable", "learner")
    game.click("label-1")
    game.play(["right", "0", "1"])
    assert rows(game, "draws").tolist() == [-1, 1, -1, 1]


def test_turning_the_truth_away_from_the_source_moves_the_trust_to_the_target(duel):
    game = duel("homotl-1")
    game.screen.board.rng = np.random.default_rng(0)
    assert game.play(["return"] * 6).mind["trust"][0] > 0.6
    game.click("turn", along=0.99)
    game.click("flow")
    game.until(lambda: game.screen.state.played > 30)
    state = game.play(["space"])
    assert state.mind["trust"][1] > 0.9
    assert f"{state.mind['trust'][1]:.0%} target" in game.text
    assert {"the truth", "source", "target", "mixture"} <= {*game.app.canvas.written}


def test_turning_a_boundary_has_no_par_while_placing_points_has_one():
    def par_against(learner):
        return par(Setup(learner, Settings("classification", rounds=3)).plan().pairings[0])

    assert par_against("homotl-1") is None
    assert par_against("perceptron") > 0


def test_dragging_the_line_turns_the_truth(duel):
    game = duel("paio")
    click_sheet(game, -0.5, 0)
    assert "turned 90°" in game.text
    game.play(["return"] * 5)
    heights = game.screen.board.plane.places(rows(game, "instances"))[:, 1]
    assert (np.sign(heights) == rows(game, "labels")).all()


def test_free_play_lends_a_transfer_learner_the_source_that_it_needs(window):
    game = window(FreePlay())
    game.click("game-transfer")
    game.click("opponent-hetotl")
    game.click("play")
    game.read("Let points fall")
    rules = game.screen.feed.rules
    assert (rules.source.x.shape[1], rules.size) == (1, 2)


@pytest.mark.parametrize(
    ("learner", "game", "size"),
    [
        ("hedge", "experts", 1),
        ("hedge", "experts", 3_000),
        ("exp3", "bandit", 12),
        ("plackett-luce", "ranking", 1),
        ("plackett-luce", "ranking", 60),
        ("ridge", "regression", 1),
        ("weighted-average", "regression", 30),
        ("perceptron", "classification", 1),
        ("kernel-pa", "classification", 7),
        ("perceptron", "classification", 5_000),
    ],
)
@pytest.mark.parametrize("rounds", [1, 12])
def test_a_match_of_any_size_can_be_watched(window, learner, game, size, rounds):
    played = machine_game(learner, "contrarian", Settings(game, size=size, rounds=rounds))
    driver = window(Watch(played.record, played.replays[0]))
    driver.screen.playback.recovery.result()
    for _ in range(3):
        driver.app.frame(0.3)
    driver.press("end")
    assert f"Round {rounds} of {rounds}" in driver.text
    assert ("Pays" in driver.text) == GAMES[game].has_regret
    assert driver.screen.feed.state.standing.loss == pytest.approx(played.record.loss)


@pytest.mark.parametrize(
    ("learner", "game"),
    [("exp3", "bandit"), ("move-to-front", "ranking"), ("perceptron", "classification")],
)
def test_a_late_frame_draws_no_more_than_an_early_one(window, monkeypatch, learner, game):
    played = machine_game(learner, "contrarian", Settings(game, rounds=1_000))
    driver = window(Watch(played.record, played.replays[0]))
    driver.screen.playback.close()
    drawn, canvas = [], driver.app.canvas
    for name in ("box", "circle", "sprite", "text"):
        monkeypatch.setattr(canvas, name, lambda *args, **more: drawn.append(args) or 0)
    monkeypatch.setattr(canvas, "line", lambda points, *pen: drawn.extend(points))
    counts = []
    for share in (0.25, 1):
        driver.screen.scrub(share)
        driver.app.frame(1)
        counts.append(len(drawn) - sum(counts))
    assert counts[1] < 1.5 * counts[0]


@pytest.mark.parametrize("learner", ["hedge", "exp3", "move-to-front", "ridge", "perceptron"])
def test_panels_copied_at_rest_look_as_they_do_when_drawn_afresh(window, learner):
    played = machine_game(learner, "contrarian", Settings(rounds=12))
    driver = window(Watch(played.record, played.replays[0]))
    driver.screen.playback.recovery.result()
    canvas = driver.app.canvas
    for share in (0.25, 1):
        driver.screen.scrub(share)
        driver.app.frame(0.2)
        driver.until(lambda: all(still.image for still in canvas.stills.values()), dt=0.2)
        driver.app.frame(0)
        copied, text = pygame.surfarray.array3d(canvas.surface), driver.text
        canvas.stills.clear()
        driver.app.frame(0)
        assert driver.text == text
        assert (pygame.surfarray.array3d(canvas.surface) == copied).all()


def test_at_speed_the_strip_is_never_more_than_two_frames_behind(window):
    played = machine_game("hedge", "contrarian", Settings(rounds=900))
    driver = window(Watch(played.record, played.replays[0]))
    driver.click("speed-100")
    for _ in range(3):
        driver.app.frame(0.25)
    for frame in range(4, 12):
        driver.app.frame(0.25)
        assert {str(25 * (frame - lag) - 1) for lag in range(3)} & {*driver.app.canvas.written}


def test_a_flattened_picture_keeps_the_classes_apart_whatever_the_features_scales():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 8))
    y = np.sign(x[:, 3] - x[:, 6])
    x = x * np.geomspace(1e-3, 1e4, 8) + 50
    plane = fitted(x, y, axes=2)
    assert (np.sign(plane.places(x)[:, 0]) == y).mean() > 0.9
    assert plane.places(plane.examples(GRID / 2)) == pytest.approx(GRID / 2, abs=1e-6)
