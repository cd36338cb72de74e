"""The boards of convex, portfolio and contextual; queries' own documents; and columns' names."""

import numpy as np
import pytest
from driver import duel, machine_game, pygame

from arena.rules.errors import UsageError
from arena.tournament.settings import Settings
from arena.window.scenes.watch import Watch
from arena.window.state.plane import EDGE


def drag(w, *places):
    """Press, move and let go, at places that run from −1 to 1 across the domain."""
    field = w.spots["field"].box.inset(14)
    points = [(field.cx + x * field.w / 2, field.cy - y * field.h / 2) for x, y in places]
    first, *_, last = pixels = [w.app.canvas.pixel(point) for point in points]
    w.post(pygame.MOUSEBUTTONDOWN, pos=first, button=pygame.BUTTON_LEFT)
    for pixel in pixels:
        w.post(pygame.MOUSEMOTION, pos=pixel)
    w.app.frame(0)
    assert not w.screen.board.given, "nothing is played until the button is let go"
    w.post(pygame.MOUSEBUTTONUP, pos=last, button=pygame.BUTTON_LEFT)
    return w.turn()


def test_dragging_the_vector_to_and_fro_gives_the_leader_linear_regret(window):
    w = window(duel("follow-the-leader", game="convex", rounds=6))
    w.turn()
    for x in (0.5, -1, 1, -1, 1, -1):
        state = drag(w, (0, 0.3), (x, 0))
    assert state.standing.regret == pytest.approx(6 - 1 / 2)


@pytest.mark.parametrize(
    ("seat", "opponent", "domain", "played"),
    [
        ("adversary", "gradient-descent", "cube", [0.5**0.5, 0.5**0.5]),
        ("learner", "contrarian", "cube", [1, 1]),
        ("learner", "contrarian", "simplex", [0.5, 0.5]),
    ],
)
def test_a_drag_to_a_corner_plays_the_nearest_legal_vector(window, seat, opponent, domain, played):
    w = window(duel(opponent, seat, game="convex", options={"domain": domain}))
    w.turn()
    drag(w, (0, 0), (1, 1))
    history = w.screen.feed.history
    assert (history.moves if seat == "learner" else history.labels).rows[0] == pytest.approx(played)


def test_rebalancing_gains_nine_eighths_on_a_price_that_doubles_and_halves(window):
    w = window(duel("uniform-portfolio", rounds=4))
    w.press(*["right"] * 4)
    w.play(["return", "f", "return"])
    assert w.screen.feed.history.labels.rows.tolist() == [[2, 1], [0.5, 1]]
    assert np.exp(w.screen.board.growth.rows[-1]) == pytest.approx([9 / 8, 1, 1])
    assert "1.12 wealth" in w.text


def test_the_persons_prices_keep_to_the_floor(window):
    w = window(duel("buy-and-hold", options={"floor": 0.81}))
    w.click("asset-0", 0.99)
    w.click("asset-1", 0.01)
    state = w.play(["return"])
    assert (state.played, state.error) == (1, "")
    assert w.screen.feed.history.labels.rows[0] == pytest.approx([1 / 0.9, 0.9])


def test_a_person_cannot_be_the_adversary_of_linear_costs():
    with pytest.raises(UsageError, match="take the learner's seat, or watch"):
        duel("linucb", options={"context": "linear"})


@pytest.mark.parametrize(
    ("opponent", "seat"), [("plackett-luce", "adversary"), ("zipf", "learner")]
)
def test_a_query_offers_only_its_own_documents(window, opponent, seat):
    counts = (2, 6)
    w = window(duel(opponent, seat, rounds=10, options={"documents": counts}))
    while not w.screen.notice and (pending := w.turn().pending):
        offered = {name for name in w.spots if name.startswith("document-")}
        assert offered == {f"document-{number}" for number in range(counts[pending.instance])}
        w.play(["5", "return"])
    assert (w.screen.state.played, w.screen.state.error) == (10, "")


@pytest.mark.parametrize(
    ("learner", "game", "table"),
    [
        ("hedge", "experts", "oak,elm\n0,1\n1,0\n"),
        ("exp3", "bandit", "oak,elm\n0,1\n1,0\n"),
        ("hedge", "binary", "oak,elm,y\n0,1,1\n1,0,1\n"),
        ("buy-and-hold", "portfolio", "oak,elm\n1.1,0.9\n0.9,1.1\n"),
        ("move-to-front", "ranking", "y\noak\nelm\n"),
        ("perceptron", "classification", "oak,elm,y\n1,2,1\n3,1,-1\n"),
        ("weighted-average", "regression", "oak,elm,y\n0.1,0.2,0\n0.3,0.1,1\n"),
    ],
)
def test_a_board_uses_the_datas_own_names(window, tmp_path, learner, game, table):
    (tmp_path / "trees.csv").write_text(table)
    w = window(Watch.of(machine_game(learner, tmp_path / "trees.csv", Settings(game))))
    w.screen.playback.recovery.result()
    w.press("end")
    assert "oak" in w.text
    assert "elm" in w.text


@pytest.mark.parametrize("size", [2, 5])
def test_a_new_point_is_never_clipped_at_the_edge(window, size):
    w = window(duel("separable", "learner", size=size, rounds=12))
    while not w.screen.notice and (pending := w.turn().pending):
        assert np.abs(w.screen.board.plane.places(pending.x)).max() < EDGE - 0.05
        w.play("1")


def test_the_experts_totals_are_their_own_when_the_comparator_may_switch(window, tmp_path):
    (tmp_path / "trees.csv").write_text("oak,elm\n0,1\n0,1\n1,0.5\n")
    settings = Settings("experts", options={"switches": 1})
    w = window(Watch.of(machine_game("fixed-share", tmp_path / "trees.csv", settings)))
    for key, totals in ("end", [1, 2.5]), ("left", [0, 2]):
        w.press(key)
        assert w.screen.board.totals(w.screen.moment()).tolist() == totals


def test_data_too_wide_to_watch_is_refused_with_the_way_out(tmp_path):
    (tmp_path / "wide.svm").write_text("1 1:1 900000:1\n-1 2:1\n")
    with pytest.raises(UsageError, match="too many features for the window"):
        Watch.of(machine_game("pa-1", tmp_path / "wide.svm", Settings("classification")))
