import subprocess
import sys
from math import log, log2, sqrt
from pathlib import Path

import pytest
from command import arena

from arena.search.value import minimax_value


@pytest.fixture(scope="module")
def cover(tmp_path_factory):
    """The default tournament as JSON, and as printed."""
    out = tmp_path_factory.mktemp("cover") / "cover.arena"
    divisions = arena("tournament --json --out", out).json["divisions"]
    return {division["name"]: division for division in divisions}, arena("report", out).out


def rows(division):
    return {row["name"]: row for row in division["learners"]}


def test_cover_no_learner_survives_an_adversary_who_sees_its_move(cover):
    draw = cover[0]["draw"]
    duels = [match for match in draw["matches"] if match["adversary"] == "contrarian"]
    assert len(duels) == len(draw["learners"]) >= 19
    assert all(m["mistakes"] == draw["rounds"] <= 2 * m["regret"] for m in duels)
    assert {row["rank"] for row in draw["learners"]} == {1}


def test_cover_a_hidden_coin_saves_hedge_but_not_the_leader(cover):
    odds = cover[0]["odds"]
    rounds, first = odds["rounds"], odds["learners"][0]
    assert rows(odds)["follow-the-leader"]["worst_mistakes"] == rounds
    assert rows(odds)["hedge"]["worst_regret"] <= sqrt(rounds * log(2) / 2)
    assert (first["name"], first["exact"], odds["learners"][1]["rank"]) == ("minimax", True, 2)
    assert first["worst_regret"] == pytest.approx(minimax_value(rounds))


def test_cover_truthful_labels_save_halving(cover):
    realizable = cover[0]["realizable"]
    assert rows(realizable)["consistent"]["worst_mistakes"] == realizable["size"] - 1
    assert rows(realizable)["halving"]["worst_mistakes"] <= log2(realizable["size"])


def test_cover_ends_with_the_three_results_side_by_side(cover):
    closing = " ".join(cover[1].rsplit("\n\n", 1)[1].split())
    assert "learners err in every one of 200 rounds" in closing
    assert "minimax keeps its regret to 5.63" in closing
    assert "halving errs at most 5 times" in closing
    assert max(map(len, cover[1].splitlines())) <= 100


def test_cover_is_a_short_lesson_while_its_json_keeps_every_row(cover):
    assert len(cover[1].splitlines()) <= 60
    assert "--all" in cover[1]
    assert len(cover[0]["draw"]["learners"]) > 20


def test_the_readmes_leaderboard_is_really_printed(cover):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    shown = readme.partition("```text\n")[2].partition("```")[0].splitlines()
    assert len(shown) > 20
    assert set(shown) <= set(cover[1].splitlines())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("match hegde contrarian", "did you mean 'hedge'"),
        ("match hedge contrarain", "did you mean 'contrarian'"),
        ("match contrarian hedge", "contrarian is an adversary"),
        ("match hedge:rate=1 contrarian", "no parameter is called 'rate'"),
        ("match hedge:eta=fast contrarian", "eta must be"),
        ("match hedge:eta=nan contrarian", "not a finite number"),
        ("match hedge:eta=-1 contrarian", "eta"),
        ("match hedge:eta contrarian", "name=value"),
        ("match follow-the-leader:ties=last contrarian", "'split'"),
        ("match halving contrarian --game experts", "halving plays binary"),
        ("match hedge contrarian --game expert", "did you mean 'experts'"),
        ("match hedge contrarian --sees odd", "did you mean 'odds'"),
        ("match halving contrarian --size 3", "--size is not an option of the game binary"),
        ("match hedge contrarian --rounds 0", "--rounds must be"),
        ("match hedge contrarian --rounds 99999999999", "10,000,000"),
        ("match hedge contrarian --rounds 10000000 --repeat 100000", "rounds × repeat"),
        ("match hedge contrarian --rounds ten", "not a valid integer"),
        ("match hedge contrarian --seed -1", "--seed must be"),
        ("match hedge contrarian --jobs 0", "--jobs must be"),
        ("match hedge contrarian --time-limit nan", "--time-limit must be"),
        ("match hedge contrarian --hypotheses all:40", "from 1 to 16"),
        ("match hedge contrarian --hypotheses threshold:4", "did you mean 'thresholds'"),
        ("match hedge contrarian --game experts --size 20000", "at most 10,000 experts"),
        ("match hedge contrarian --shuffle", "--shuffle reorders a data file"),
        ("match hedge contrarian --out no/such/x.arena", "does not exist"),
        ("match hedge contrarian --round 5", "--rounds"),
        ("match missing.py contrarian", "missing.py"),
        ("match hedge missing.csv", "missing.csv"),
        ("match hedge", "ADVERSARY"),
        ("tournament covr", "did you mean 'cover'"),
        ("tournament missing.toml", "missing.toml"),
        ("report missing.arena", "missing.arena"),
        ("list hegde", "did you mean 'hedge'"),
        ("turnament", "did you mean 'tournament'"),
    ],
)
def test_bad_usage_gets_one_line_and_exit_2(line, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    finished = arena(line)
    assert (finished.status, finished.out, finished.err.count("\n")) == (2, "", 1)
    assert cause in finished.err
    assert list(tmp_path.iterdir()) == []


def test_a_failing_plugin_is_exit_1_alone_and_exit_0_in_a_tournament(tmp_path):
    (plugin := tmp_path / "[red]ada.py").write_text(
        "from arena import Learner\n"
        "class Ada(Learner):\n"
        "    def predict(self, x):\n"
        "        print('\\x1b[2J')\n"
        "        raise ValueError('[/bold]\\x1b[31m')\n"
    )
    for line, status in (
        (("match", plugin, "contrarian"), 1),
        (("exploit", plugin), 1),
        (("tournament --jobs 1 -l", plugin), 0),
    ):
        finished = arena(*line, "--rounds", 5)
        assert finished.status == status
        assert "[red]ada.py, line 5, round 1: ValueError: [/bold]" in finished.out
        assert "\x1b" not in finished.out


def test_list_describes_every_strategy():
    listed = arena("list --json").json
    assert all(entry["summary"] for entry in listed["learners"] + listed["adversaries"])
    assert "exp3" in arena("list --game bandit").out
    assert "halving" not in arena("list --game bandit").out
    assert "Parameters: eta" in arena("list hedge").out


def test_help_loads_nothing_heavy():
    program = (
        "import atexit, sys; from arena.cli import main\n"
        "heavy = {'numpy', 'pygame', 'matplotlib', 'distributed', 'rich'}\n"
        "atexit.register(lambda: print(sorted(heavy & sys.modules.keys())))\n"
        "main(['--help'])"
    )
    finished = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "tournament" in finished.stdout
    assert finished.stdout.endswith("[]\n")


def test_cover_shows_its_lesson_as_bars(cover):
    bars = {
        line.partition(",")[0]: (line.count("█"), line.rpartition("  ")[2])
        for line in cover[1].splitlines()
        if line.startswith("coin ")
    }
    assert bars == {"coin seen": (40, "T/2 = 100"), "coin hidden": (2, "√T = 14.1")}
    assert cover[1].splitlines()[1].startswith("Regret is ")
