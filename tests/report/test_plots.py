import subprocess
import sys

import pytest
from reports import AWKWARD, awkward_class, crashed, finished, results_of, round_robin

from arena import UsageError, play_match
from arena.report.plots.matches import plot_match, plot_tournament, save_plot
from arena.rules.registry import GAMES

LEARNERS = {
    "binary": "hedge",
    "experts": "hedge",
    "bandit": "exp3",
    "regression": "ridge",
    "classification": "perceptron",
    "ranking": "plackett-luce",
    "convex": "ftrl",
    "portfolio": "soft-bayes",
    "contextual": "exp4",
}


def labels(axes):
    return [text.get_text() for text in axes.get_legend().get_texts()]


def levels(axes):
    """The heights of the dashed lines, which are the bounds."""
    return [line.get_ydata()[0] for line in axes.lines if line.get_linestyle() == "--"]


@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_drawn_from_zero_to_its_reported_figure(game):
    match = play_match(LEARNERS[game], "contrarian", game=game, rounds=20, repeat=3)
    total, *_, average = match.plot().axes
    final = match.mistakes if match.regret is None else match.regret
    assert total.lines[0].get_xydata()[[0, -1]].ravel() == pytest.approx([0, 0, 20, final])
    assert average.lines[0].get_ydata()[-1] == pytest.approx(final / 20)
    assert ("T/2" in labels(total)) == (game in ("binary", "experts", "bandit", "contextual"))


def test_each_experts_loss_is_drawn_beside_the_learners():
    losses = play_match("hedge", [[1, 0, 0.5], [1, 0.25, 0]], game="experts").plot().axes[1]
    assert labels(losses)[1:] == ["expert 0: 2", "expert 1: 0.25", "expert 2: 0.50"]


@pytest.mark.parametrize(
    ("learner", "options", "panel"),
    [
        ("hedge", {}, 0),
        ("hedge", {"sees": "draw"}, None),
        ("weighted-majority", {"sees": "draw"}, 1),
        ("halving", {}, None),
    ],
)
def test_a_bound_is_drawn_only_against_what_it_limits_and_never_when_void(learner, options, panel):
    match = play_match(learner, "contrarian", rounds=20, repeat=2, **options)
    drawn = [levels(axes) for axes in match.plot().axes]
    assert drawn == [[match.bound] if place == panel else [] for place in range(3)]


def test_a_bound_on_pseudo_regret_brings_its_own_curve():
    match = play_match("exp3", "bernoulli:gap=0", rounds=30, repeat=5)
    total = match.plot().axes[0]
    assert match.pseudo_regret < match.regret
    assert total.lines[1].get_ydata()[-1] == pytest.approx(match.pseudo_regret)
    assert levels(total) == [match.bound]


def test_a_tournament_shows_each_learners_worst_match():
    bound = {"bound": 8.0, "bound_on": "expected_regret", "verdict": "held"}
    played = [finished("a", "x", 1.0), finished("a", "y", 7.0, **bound), finished("b", "x", 9.0)]
    [axes] = plot_tournament(results_of(played)).axes
    assert labels(axes) == ["a  7  (bound 8)", "b  9", "a learner's bound", "T/2"]


def test_a_large_field_names_its_best_and_its_worst():
    names = labels(plot_tournament(round_robin(30)).axes[0])
    assert (names[0].split()[0], names[-3].split()[0], names[-2]) == ("l0", "l29", "6 more")


@pytest.mark.needs("chinese-font")
@pytest.mark.filterwarnings("error")
def test_chinese_has_its_glyphs():
    plot_tournament(awkward_class()).draw_without_rendering()  # A missing glyph would warn.


@pytest.mark.filterwarnings("ignore:Glyph .* missing from font")
def test_names_stay_text():
    figure = plot_tournament(awkward_class())
    figure.draw_without_rendering()  # A name that was read as mathematics would raise.
    assert {label.rpartition("  ")[0] for label in labels(figure.axes[0])} >= set(AWKWARD)


def test_a_forfeit_is_drawn_as_its_cause():
    [axes] = plot_match(crashed("ada", "spite")).axes
    assert "ada.py, line 3" in axes.texts[0].get_text()


@pytest.mark.parametrize(
    ("suffix", "start"), [("PNG", b"\x89PNG"), ("svg", b"<?x"), ("pdf", b"%PDF")]
)
def test_the_suffix_chooses_the_format(tmp_path, suffix, start):
    save_plot(plot_match(crashed("学生", "spite")), tmp_path / f"plot.{suffix}")
    assert [file.read_bytes().startswith(start) for file in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize(("name", "cause"), [("plot.txt", "ends in"), ("no/plot.png", "no folder")])
def test_a_bad_path_is_refused(tmp_path, name, cause):
    with pytest.raises(UsageError, match=cause):
        save_plot(plot_match(crashed("ada", "spite")), tmp_path / name)


def test_matplotlib_loads_late_and_pyplot_and_pygame_never():
    script = """
import sys, arena, arena.report.plots.matches, arena.report.html
assert "matplotlib" not in sys.modules
arena.play_match("hedge", "contrarian", rounds=2).plot()
assert not {"matplotlib.pyplot", "pygame"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
