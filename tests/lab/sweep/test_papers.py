"""From a sweep to a paper: grids, fitted growth, LaTeX, column-wide figures and Python."""

import shutil
import subprocess
from functools import partial
from math import log, sqrt
from pathlib import Path

import numpy as np
import pytest
from command import arena

from arena import Learner, UsageError, check, exploit, load, play_match, run_tournament, sweep
from arena.lab.sweep.growth import fit_growth
from arena.report.latex import ACCENTED, LatexTable, escape, write_latex

SMALL = {"repeat": 3, "jobs": 1}
HORIZONS = (100, 1_000, 10_000, 100_000)
HOSTILE = r"""[a]*b_c & 50% #1 $x$ {y ~z^2 \input{no} <|> "q" -- José 学"""


class Lean(Learner):
    def __init__(self, odds: float = 0.5, seen=None):
        self.odds, self.seen = odds, [] if seen is None else seen

    def predict(self, x):
        assert len(self.seen) < self.rules.rounds, "games share nothing"
        return self.odds

    def update(self, x, y):
        self.seen.append(y)


def fit(curve, noise=0.0):
    return fit_growth((t, curve(t), (curve(t) - noise, curve(t) + noise)) for t in HORIZONS)


def test_only_a_curve_that_has_stopped_growing_is_flat():
    assert fit(lambda t: min(t, 800)).flat_from == 1_000
    assert fit(lambda t: 0).flat_from == 100
    for growing in (log, sqrt, lambda t: t**0.09):
        assert fit(growing).flat_from is fit(growing, noise=1).flat_from is None
    assert fit(lambda t: 8, noise=20).flat_from is None
    assert fit(lambda t: 5_000 - t).exponent is None


def test_the_exponents_interval_covers_the_true_power():
    rng, covered = np.random.default_rng(0), []
    for _ in range(200):
        points = [(t, sqrt(t) * rng.lognormal(0, 0.1), None) for t in HORIZONS]
        low, high = fit_growth(points).interval
        covered.append(low <= 0.5 <= high)
    assert 0.9 < np.mean(covered) < 0.99
    assert fit_growth([(10, 1.0, None), (100, 2.0, None)]).interval is None
    low, high = fit_growth([(10, 1.0, (0.9, 1.1)), (100, 10.0, (9, 11))]).interval
    assert (low, high) == pytest.approx((1 - 0.0614, 1 + 0.0614), abs=1e-4)


def test_adahedge_is_called_flat_on_a_biased_coin():
    found = sweep("adahedge", "bernoulli:p=0.8", {"rounds": [2, 200, 800]}, repeat=20, jobs=1)
    assert found.series[0].flat_from == 200
    assert "Flat" in repr(found)
    assert "exponent" not in repr(found)
    assert found.plot().axes[0].get_legend().get_texts()[0].get_text().endswith("flat from T = 200")


def test_every_cell_of_a_grid_is_the_match_of_that_name():
    line = "sweep hedge bernoulli --vary eta=0.1,2 --vary rounds=5,9 -l coin --repeat 3 --jobs 1"
    grid = arena(line, "--json").json
    assert (grid["parameter"], grid["second"]["parameter"]) == ("rounds", "eta")
    assert [s["at"] for s in grid["series"]] == [{"eta": 0.1}, {"eta": 2}, {}]
    for series, name in zip(grid["series"], ("hedge:eta=0.1", "hedge:eta=2", "coin"), strict=True):
        for rounds, match in zip((5, 9), series["matches"], strict=True):
            alone = play_match(name, "bernoulli", rounds=rounds, repeat=3)
            assert {"format": 1, **match} == alone.to_dict()
    vary = {"eta": np.array([0.1, 2]), "rounds": range(5, 10, 4)}
    frame = sweep("hedge", "bernoulli", vary, others="coin", **SMALL).to_frame()
    assert frame["rounds"].tolist() == [5, 9] * 3
    assert frame["eta"].tolist()[:4] == [0.1, 0.1, 2, 2]


def test_a_stored_sweep_is_reported_and_loaded_as_that_sweep(tmp_path):
    vary = {"odds": [0.2, 0.9], "adversary.p": [0.1, 0.8]}
    played = sweep(Lean, "bernoulli", vary, rounds=6, out=tmp_path / "a.arena", **SMALL)
    assert load(tmp_path / "a.arena") == played
    assert arena("report", tmp_path / "a.arena").out.strip() == repr(played)
    arena(
        "report", tmp_path / "a.arena", "--plot", tmp_path / "a.svg", "--latex", tmp_path / "a.tex"
    )
    assert (tmp_path / "a.tex").read_text() == played.to_latex()
    assert "by odds and the adversary" in (tmp_path / "a.svg").read_text()


def test_a_sweep_stored_by_the_first_release_is_recognized():
    found = load(Path(__file__).with_name("first-release-sweep.arena"))
    assert (found.parameter, found.of, found.values) == ("eta", "learner", [0.1, 1])
    assert [series.learner for series in found.series] == ["hedge", "coin"]


@pytest.mark.parametrize(
    "player", [Lean(0.9), partial(Lean, 0.9), partial(Lean, odds=0.9, seen=[])]
)
def test_an_instance_or_a_partial_plays_with_its_parameters(tmp_path, player):
    match = play_match(player, [1] * 10)
    assert (match.learner, match.expected_loss) == ("lean:odds=0.9", pytest.approx(1))
    sides = [player, Lean], "bernoulli:p=1"
    result = run_tournament(*sides, rounds=10, out=tmp_path / "a.arena", **SMALL)
    assert [m.expected_loss for m in result.divisions[0].matches] == pytest.approx([1, 5])
    assert load(tmp_path / "a.arena") == result
    assert getattr(player, "seen", []) == []


def test_players_with_parameters_travel_to_workers():
    sides = [Lean(0.9), partial(Lean, 0.2)], "bernoulli"
    assert run_tournament(*sides, rounds=5, jobs=2) == run_tournament(*sides, rounds=5, jobs=1)


@pytest.mark.parametrize(
    ("learner", "vary", "message"),
    [
        (partial(Lean, odd=1), {"rounds": [1]}, "unexpected keyword argument 'odd'"),
        (Lean(seen=(n for n in ())), {"rounds": [1]}, "cannot be copied"),
        (Lean(), {"odds": [0.1]}, "pass the class Lean"),
        (partial(Lean, 0.3), {"odds": [0.1]}, "fixes odds"),
        (Lean, {"odds": 0.1}, "a list of values"),
        (Lean, {"odds": [np.nan]}, "finite"),
        (Lean, {"odds": []}, "from 1 to 200"),
    ],
)
def test_a_bad_sweep_from_python_names_its_cause(learner, vary, message):
    with pytest.raises(UsageError, match=message):
        sweep(learner, "bernoulli", vary)


def test_every_result_has_a_frame():
    found = exploit(Lean(0.9), rounds=6, effort="quick", repeat=1)
    assert found.to_frame()["regret"].tolist() == [found.regret]
    result = run_tournament(Lean, "bernoulli", rounds=5, **SMALL)
    assert len(result.match("lean", "bernoulli").to_frame()) == len(result.to_frame()) == 1
    checked = check(partial(Lean, 0.9), rounds=6, effort="quick", **SMALL)
    assert checked.to_frame()["adversary"].tolist() == [m.adversary for m in checked.matches]


@pytest.mark.parametrize(
    "command",
    [
        "sweep hedge bernoulli --vary eta=0.1,1 --repeat 2 --rounds 9 --jobs 1",
        "tournament -l hedge -a bernoulli --repeat 2 --rounds 9",
        "match hedge hedge --matrix rock-paper-scissors --repeat 1 --rounds 9",
        "pac --repeat 20",
    ],
)
def test_a_figure_for_a_paper_is_a_column_wide_without_type_3_fonts(tmp_path, command):
    assert arena(f"{command} --paper --plot", tmp_path / "a.pdf").status == 0
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert b"/MediaBox [ 0 0 234 " in pdf
    assert (b"/FontFile2" in pdf, b"/Type3" in pdf) == (True, False)


def test_a_figure_for_a_paper_has_no_title_and_only_names_in_its_legend():
    figure = run_tournament(["hedge", "coin"], "contrarian", rounds=9, **SMALL).plot(paper=True)
    [axes] = figure.axes
    assert (figure.get_suptitle(), axes.get_title("left")) == ("", "")
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["hedge", "coin"]


def test_latex_keeps_users_text_as_text_and_spares_their_documents(tmp_path):
    assert escape(r"\input{a}_%") == r"\textbackslash{}input\{a\}\_\%"
    (paper := tmp_path / "paper.tex").write_text(r"\documentclass{article}")
    finished = arena("tournament -l hedge -a bernoulli --latex", paper)
    assert (finished.status, paper.read_text()) == (2, r"\documentclass{article}")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdfLaTeX")
def test_the_tables_compile(tmp_path):
    named = type("Named", (Lean,), {"name": HOSTILE})
    run_tournament([named, "hedge"], "bernoulli", rounds=5, **SMALL).to_latex(tmp_path / "a.tex")
    sweep(named, "bernoulli", {"rounds": [4, 8]}, others="hedge", **SMALL).to_latex(
        tmp_path / "b.tex"
    )
    rows = [["".join(ACCENTED)], [HOSTILE], ["*"]]
    write_latex([LatexTable([HOSTILE], rows, HOSTILE, ["a\n\\undefined"])], tmp_path / "c.tex")
    document = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "main.tex").write_text(document + r"\input{a}\input{b}\input{c}\end{document}")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main.tex"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert finished.returncode == 0, finished.stdout[-600:]
