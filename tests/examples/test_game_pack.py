"""A game from another package plays everywhere, with no edit of the arena."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from command import arena

PACK = Path(__file__).parents[2] / "examples" / "game-pack"
STEADY = """
from arena import Learner

class Steady(Learner):
    game = "newsvendor"

    def predict(self, x):
        return self.rules.size
"""


def install(folder, points):
    """What pip would leave of a package: its entry points, beside its code."""
    (info := folder / "game_pack-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: game-pack\nVersion: 1.0\n")
    lines = [
        line
        for group, named in points.items()
        for line in (f"[{group}]", *(f"{name} = {value}" for name, value in named.items()))
    ]
    (info / "entry_points.txt").write_text("\n".join(lines))

    def run(line):
        environment = os.environ | {"PYTHONPATH": str(folder), "PYTHONUTF8": "1"}
        command = [sys.executable, "-m", "arena", *line.split()]
        return subprocess.run(
            command, cwd=folder / "work", env=environment, capture_output=True, encoding="utf-8"
        )

    (folder / "work").mkdir()
    return run


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def packed(site):
    shutil.copytree(PACK / "game_pack", site / "game_pack")
    run = install(
        site, tomllib.loads((PACK / "pyproject.toml").read_text())["project"]["entry-points"]
    )
    (site / "work" / "steady.py").write_text(STEADY)
    return run


@pytest.fixture(scope="module")
def division(packed):
    options = "--shortage 2 --rounds 40 --repeat 2 --effort quick --jobs 2 --out news.arena --json"
    finished = packed(f"tournament -l built-ins -l steady.py {options}")
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)["divisions"][0]


def test_it_plays_in_workers_and_in_the_sandbox(division):
    matches = {(match["learner"], match["adversary"]): match for match in division["matches"]}
    assert (division["game"], division["options"]) == ("newsvendor", {"shortage": 2})
    assert {match["status"] for match in matches.values()} == {"ok"}
    # Nobody ever wants any of its 20 units, and a stock of 0 would have cost nothing.
    assert matches["steady", "fickle"]["regret"] == 20 * 40
    assert matches["steady", "fickle"]["guards"]
    leader = division["learners"][0]
    assert (leader["name"], leader["verdict"]) == ("stock-descent", "held")


def test_its_results_open_where_it_is_not_installed(division, site, tmp_path):
    file = site / "work" / "news.arena"
    assert arena("report --json", file).json["divisions"] == [division]
    assert "stock-descent" in arena("report", file).out
    page, plot = tmp_path / "news.html", tmp_path / "news.png"
    assert (
        arena("report --html", page, "--plot", plot, "--csv", tmp_path / "a.csv", file).status == 0
    )
    assert "units at most" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("match last-demand demand.csv", "does not read data"),
        ("new mine.py --game newsvendor", "newsvendor"),
        ("match last-demand fickle --shortage 500", "from 0 to 100"),
        ("match hedge contrarian --game binary --shortage 2", "but of newsvendor"),
    ],
)
def test_what_it_leaves_out_is_refused_in_one_line(packed, site, line, cause):
    (site / "work" / "demand.csv").write_text("y\n3\n5\n")
    finished = packed(line)
    assert (finished.returncode, finished.stderr.count("\n")) == (2, 1)
    assert cause in finished.stderr


def test_a_broken_package_costs_only_its_own_game(tmp_path):
    run = install(tmp_path, {"arena.games": {"lost": "nowhere:Lost", "binary": "nowhere:Binary"}})
    finished = run("match hedge contrarian --rounds 5")
    assert finished.returncode == 0
    assert finished.stderr.startswith("arena: warning: the game lost did not load")


@pytest.fixture(scope="module")
def copied(tmp_path_factory):
    """The folder of `experts`, copied into another package as the game `tenth`."""
    site = tmp_path_factory.mktemp("copied")
    folder = shutil.copytree(PACK.parents[1] / "arena" / "games" / "experts", site / "tenth")
    for file in [*folder.rglob("*.py"), *folder.rglob("*.toml")]:
        text = file.read_text(encoding="utf-8")
        for key in ("name", "game"):
            text = text.replace(f'{key} = "experts"', f'{key} = "tenth"')
        file.write_text(text.replace("arena.games.experts", "tenth"), encoding="utf-8")
    (folder / "presets" / "experts.toml").rename(folder / "presets" / "tenth.toml")
    run = install(site, {"arena.games": {"tenth": "tenth.rules:Experts"}})
    (site / "work" / "costs.csv").write_text("a,b\n0,1\n1,0\n0,1\n")
    assert run("new mine.py --game tenth").returncode == 0
    return run


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("match mine.py costs.csv", "best_loss", 1),
        ("exploit mine.py --rounds 6 --effort quick", "game", "tenth"),
        ("tournament tenth -l mine.py --rounds 6 --effort quick --jobs 1", "format", 1),
    ],
)
def test_a_copied_folder_brings_its_starters_layout_tactics_and_presets(copied, line, key, value):
    finished = copied(f"{line} --json")
    assert finished.returncode == 0, finished.stderr
    assert json.loads(finished.stdout)[key] == value
