"""The leaderboard of a results file or of a tournament, and the list of saved games."""

import pytest
from command import arena
from driver import duel

from arena import Learner
from arena.play.words import figure
from arena.report.lesson import REGRET
from arena.tournament.plan import Plan, plan_division
from arena.tournament.run import RunOptions, run
from arena.tournament.settings import Settings
from arena.window import launch
from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.standings import GRID, NAMES, WORST, Standings
from arena.window.scenes.watch import Watch

SETTINGS = Settings(rounds=12, repeat=2)


class Broken(Learner):
    def predict(self, x):
        return 7


@pytest.fixture
def shown(monkeypatch):
    scenes = []
    monkeypatch.setattr(launch, "show", scenes.append)
    return scenes


@pytest.fixture
def plan():
    learners = ["follow-the-leader", "hedge", Broken]
    adversaries = ["contrarian", "bernoulli"]
    seen = Settings(sees="draw", rounds=12, repeat=2)
    return Plan(
        [
            plan_division("hidden", learners, adversaries, SETTINGS),
            plan_division("seen", learners, adversaries, seen),
        ]
    )


def watched(w):
    w.until(lambda: isinstance(w.screen, Watch))
    return w.screen.playback.record


@pytest.mark.parametrize("way", ["file", "folder", "tournament"])
def test_a_cell_plays_the_match_whose_figure_it_shows(window, shown, plan, tmp_path, way):
    results = run(plan, RunOptions(1, tmp_path / "results.arena"))
    if way == "tournament":
        launch.leaderboard(results, plan)
    else:
        assert (
            arena("replay", tmp_path / "results.arena" if way == "file" else tmp_path).status == 0
        )
    w = window(*shown)
    [match] = (
        m
        for m in results.divisions[0].matches
        if (m.learner, m.adversary) == ("hedge", "bernoulli")
    )
    w.hover("cell-hedge-bernoulli")
    assert f"regret: {figure(match.regret)}" in w.text
    w.click("cell-hedge-bernoulli")
    assert watched(w) == match


def test_the_keys_reach_every_cell_and_division_and_a_name_says_what_it_is(
    window, shown, plan, tmp_path
):
    launch.leaderboard(run(plan, RunOptions(1)), plan)
    w = window(*shown)
    w.hover("learner-hedge")
    assert "hedge: Trust every expert" in w.text
    w.press("down", "down", "return")
    assert isinstance(w.screen, Standings)
    assert "predict returned 7" in w.text
    w.press("d", "right", "return")
    record = watched(w)
    assert (record.sees, record.adversary) == ("draw", "bernoulli")


def test_the_figure_beside_a_name_is_the_one_that_ranks_and_regret_is_explained(
    window, shown, plan
):
    results = run(plan, RunOptions(1))
    launch.leaderboard(results, plan)
    w = window(*shown)
    hidden, seen = (division.learners[0] for division in results.divisions)
    assert f"1 {hidden.name} {figure(hidden.worst_regret)} " in w.text
    assert min(cell.x for cell in w.screen.cells.values()) >= GRID.x + NAMES + WORST
    assert REGRET in w.text
    w.press("d")
    assert f"1 {seen.name} {figure(seen.worst_mistakes)} " in w.text
    assert REGRET not in w.text


def test_a_long_leaderboard_scrolls_to_its_last_cell(window, shown):
    learners = [f"hedge:eta={eta}" for eta in range(1, 31)]
    adversaries = [f"bernoulli:p={p / 10}" for p in range(10)]
    plan = Plan([plan_division("", learners, adversaries, Settings(rounds=2, repeat=1))])
    results = run(plan, RunOptions(1))
    launch.leaderboard(results, plan)
    w, [division] = window(*shown), results.divisions
    last = f"cell-{division.learners[-1].name}-{division.adversaries[-1].name}"
    assert last not in w.spots
    w.press("page down", "page down", *["right"] * 9)
    assert last in w.spots


def test_saved_games_are_listed_and_a_damaged_one_is_named(window, home):
    game = window(duel("hedge", rounds=3))
    game.play("011")
    [file] = (home / "games").glob("*.arena")
    (home / "games" / "0-torn.arena").write_bytes(b"torn")
    game.app.push(FreePlay())
    game.click("saved")
    game.read("0-torn.arena: not a results file")
    game.click(f"saved-{file.stem}")
    assert watched(game).rounds == 3
    assert game.screen.playback.replay.labels.tolist() == [0, 1, 1]
