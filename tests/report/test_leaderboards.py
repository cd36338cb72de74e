"""What a leaderboard puts first, and that it calls nothing a worst that is not one."""

import re
from pathlib import Path

import pytest
from command import arena
from reports import finished, results_of
from rich.console import Console

from arena.report.html import leaderboard_tables, page
from arena.report.latex import latex
from arena.report.leaderboards import show_results
from arena.report.paper import leaderboards_for_latex
from arena.report.terminal import as_text
from arena.results.store import read_results

FIRST_RELEASE = Path(__file__).parents[1] / "results" / "formats" / "format-1.arena"
LAPLACE = """from arena import Learner
class Laplace(Learner):
    ones = seen = 0
    def predict(self, x):
        return (self.ones + 1) / (self.seen + 2)
    def update(self, x, y):
        self.ones, self.seen = self.ones + y, self.seen + 1
"""
VIEWS = {
    "terminal": lambda results: as_text(show_results(results)),
    "page": page,
    "notebook": leaderboard_tables,
    "latex": lambda results: latex(leaderboards_for_latex(results)),
}


def two_learners():
    return results_of(
        [finished("sound", "spite", 5.0, mistakes=106.1), finished("rash", "spite", 20.0)]
    )


@pytest.mark.parametrize("view", VIEWS)
def test_a_figure_that_no_search_pushed_up_is_not_shown_as_a_worst(view):
    assert "106.1" not in VIEWS[view](two_learners())


@pytest.mark.parametrize("view", ["terminal", "page", "notebook"])
def test_regret_is_explained_once(view):
    assert VIEWS[view](two_learners()).count("Regret is how much more a learner lost") == 1


def test_in_an_old_file_the_first_figure_ranks_and_is_the_most_of_any_match():
    results = read_results(FIRST_RELEASE)
    lines = as_text(show_results(results, every_row=True)).splitlines()
    shown = [re.match(r" +\d+  (\S+) +(?:≥ )?(-?[\d.]+)", line) for line in lines]
    for division in results.divisions:
        for row in (row for row in division.learners if row.status == "ok"):
            own = [match for match in division.matches if match.learner == row.name]
            most = max(getattr(match, division.ranked_by) for match in own)
            firsts = [float(found[2]) for found in shown if found and found[1] == row.name]
            assert pytest.approx(most, abs=0.05) in firsts


def test_bars_are_in_proportion_and_give_way_in_a_narrow_terminal():
    lines = VIEWS["terminal"](two_learners()).splitlines()
    assert [line.count("█") for line in lines if "█" in line] == [5, 20]
    narrow = Console(width=64, color_system=None)
    with narrow.capture() as printed:
        narrow.print(show_results(two_learners()))
    assert "sound" in printed.get()
    assert "█" not in printed.get()


def test_a_class_page_shows_no_less_than_the_contrarian_forces(tmp_path):
    (plugin := tmp_path / "ada.py").write_text(LAPLACE)
    (rubric := tmp_path / "rubric.toml").write_text(
        'rounds = 200\nrepeat = 2\neffort = "quick"\nadversaries = ["exploiter"]\n'
        '[[learner]]\npoints = 1\nname = "Plays"\n'
    )
    arena("grade --jobs 1 --trust-class --into", tmp_path / "graded", "--rubric", rubric, plugin)
    html = (tmp_path / "graded" / "leaderboard.html").read_text(encoding="utf-8")
    row = html.partition("<bdi>ada</bdi>")[2].partition("</tr>")[0]
    [(measure, worst)] = re.findall(r'class="figure" data-label="(\w+)" data-value="(.*?)"', row)
    forced = arena("match --rounds 200 --repeat 2 --json", plugin, "contrarian").json
    assert float(worst) >= forced[measure] - 1e-9


def test_one_learner_gets_its_row_and_no_ranking_of_adversaries_or_closing_prose(tmp_path):
    out = tmp_path / "one.arena"
    line = "tournament -l hedge -a contrarian -a bernoulli:p=0.3 --rounds 8 --jobs 1 --out"
    printed, html = arena(line, out).out, page(read_results(out))
    assert "   1  hedge" in printed
    assert not re.search("least regret forced|When the coin|Adversaries, ranked", printed + html)
    assert "least regret forced" in arena("report --all", out).out


def test_the_users_own_adversaries_are_ranked_even_against_one_learner():
    results = results_of([finished("hedge", "ada", 5.0), finished("hedge", "bo", 3.0)])
    assert "least regret forced" in VIEWS["terminal"](results)
    assert "Adversaries, ranked" in page(results)


def test_a_lone_learner_that_always_errs_is_not_said_to_keep_its_regret_down():
    played = [finished("halving", name, 50.0, mistakes=100.0) for name in ("ada", "bo")]
    closing = " ".join(VIEWS["terminal"](results_of(played)).split())
    assert "halving errs in every one of 100 rounds against ada" in closing
