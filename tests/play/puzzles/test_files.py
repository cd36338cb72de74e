"""Level files, as `arena puzzle` reads and solves them."""

import os

import pytest
from command import arena

from arena.play.puzzles import Puzzles, read_level

LEAST = 'learner = "hedge"\nrounds = 10\ngoal = "most"\n'
POINTS = (
    'learner = "perceptron"\nrounds = 3\ngoal = "most"\nsize = 2\n[[card]]\nx = [1, 0]\ny = 1\n'
)
PLUGIN = """\
import os
from arena import Learner

class Copycat(Learner):
    def start(self):
        assert os.getpid() != {pid}
        self.last = 0

    def predict(self, x):
        return {odds}

    def update(self, x, y):
        self.last = y
"""


def solve(folder, text):
    (folder / "mine.toml").write_text(text, encoding="utf-8", newline="")
    return arena("puzzle --solve --json", folder / "mine.toml")


def plugin_level(folder, odds="self.last"):
    (folder / "ada.py").write_text(PLUGIN.format(pid=os.getpid(), odds=odds))
    return 'learner = "ada.py"\nrounds = 6\ngoal = "most"\n'


@pytest.mark.parametrize(
    "text", [LEAST, "\ufeff" + LEAST.replace("\n", "\r\n").replace("most", "Most")]
)
def test_the_least_file_is_three_lines(tmp_path, text):
    answer = solve(tmp_path, text).json
    assert answer["tape"] == [0, 1, 0, 1, 0, 1, 0, 0, 0, 0]
    assert answer["stars"] == pytest.approx([1.205, 1.517, 1.637], abs=5e-4)
    assert answer["best"] == answer["stars"][2]


def test_an_option_chooses_the_game_and_a_table_is_found_beside_the_level(tmp_path):
    assert solve(tmp_path, LEAST.replace("10", "3") + "size = 2").json["game"] == "experts"
    (tmp_path / "class.csv").write_text("0,0\n0,1\n1,0\n1,1\n")
    text = LEAST.replace("hedge", "halving").replace("10", "2")
    text += 'hypotheses = "class.csv"\nrealizable = true'
    answer = solve(tmp_path, text).json
    assert (answer["best"], answer["tape"]) == (2, [{"x": 0, "y": 0}, {"x": 1, "y": 0}])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (LEAST.replace('"hedge"', '"hedg"'), 1, "did you mean 'hedge'"),
        (LEAST.replace('"hedge"', "hedge"), 1, "quotes"),
        (LEAST.replace('"hedge"', "3"), 1, "a name or a file"),
        (LEAST.replace("hedge", "hedge:etta=1"), 1, "etta"),
        (LEAST.replace("hedge", "hedge:eta=-1"), 1, "eta"),
        (LEAST.replace("hedge", "nobody.py"), 1, "nobody.py"),
        (LEAST.replace("hedge", "contrarian"), 1, "is an adversary"),
        (LEAST.replace("10", '"10"'), 2, "leave out the quotes"),
        (LEAST.replace("10", "0"), 2, "whole number"),
        (LEAST.replace("10", "true"), 2, "whole number"),
        (LEAST.replace("most", "max"), 3, "most, least"),
        (LEAST.replace("goal", "gaol"), 3, "did you mean 'goal'"),
        (LEAST.replace('goal = "most"', ""), 1, "needs `goal`"),
        (LEAST + '\n# a note\ngame = "expert"', 6, "did you mean 'experts'"),
        (LEAST + 'game = "convex"', 4, "hedge plays"),
        (LEAST + 'game = "binary"\nsize = 3', 5, "takes no `size`"),
        (LEAST + "size = -3", 4, "size must be"),
        (LEAST + 'hypotheses = "threshold:3"', 4, "thresholds"),
        (LEAST + 'hypotheses = "absent.csv"', 4, "absent.csv"),
        (LEAST + "hypotheses = 3", 4, "hypotheses"),
        (LEAST + 'score = "gap"', 4, "two learners"),
        (LEAST + "supply = { rain = 3 }", 4, "no card is called 'rain'"),
        (LEAST + "supply = 3", 4, "to limit that card"),
        (LEAST + "supply = { 0 = 0, 1 = 0 }", 4, "no move"),
        (LEAST + 'locked = "..1"', 4, "10 cards"),
        (LEAST + 'locked = "1111111111"', 4, "every round"),
        (LEAST + 'supply = { 1 = 1 }\nlocked = "11........"', 5, "beyond its supply"),
        (LEAST + 'blind = "yes"', 4, "true or false"),
        (LEAST + "dare = nan", 4, "number"),
        (LEAST + "open_questions = true", 4, "realizable"),
        (LEAST + "title = 3", 4, "text"),
        (LEAST.replace("hedge", "perceptron"), 1, "[[card]]"),
        (POINTS, 5, "from 2 to 32 cards"),
        (POINTS + "[[card]]\nx = [1]\ny = 1", 9, "2 finite numbers"),
        (POINTS + "[[card]]\nx = [1, 2]\ny = 0", 10, "-1 or +1"),
        (POINTS + "[[card]]\ny = 1", 8, "needs an instance"),
        (POINTS + '[[card]]\nname = "A"', 9, "two cards"),
        (POINTS + "[[card]]\nx = [1, 2]\ny = 1\nblind = true", 11, "above the cards"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, text, line, cause):
    finished = solve(tmp_path, text)
    assert finished.status == 2
    assert f"mine.toml, line {line}: " in finished.err
    assert cause in finished.err


def test_a_plugin_beside_the_level_is_solved_in_another_process(tmp_path):
    answer = solve(tmp_path, plugin_level(tmp_path)).json
    assert (answer["best"], answer["tape"]) == (3, [1, 0, 1, 0, 1, 0])


def test_a_plugin_that_fails_is_blamed_by_its_own_line(tmp_path):
    finished = solve(tmp_path, plugin_level(tmp_path, "1 / (1 - self.last) / 2"))
    assert finished.status == 1
    assert "ada.py, line 10, round 2: ZeroDivisionError" in finished.err


def test_a_plugin_that_tosses_its_own_coin_is_refused(tmp_path):
    assert "depend on chance" in solve(tmp_path, plugin_level(tmp_path, "self.rng.random()")).err


def test_a_plugins_level_is_played_and_its_stars_belong_to_that_code(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(plugin_level(tmp_path) + 'title = "*Ada* {x}"')
    puzzles = Puzzles()
    assert puzzles.open(level := read_level(path), "10101").title == "*Ada* {x}"
    puzzles.act("play:0")
    assert puzzles.act("why").stage[0][0].lines[0].ys[-1] == 500
    puzzles.close()
    assert puzzles.progress.puzzles[level.key].stars == 3
    plugin_level(tmp_path, "0.5")
    assert read_level(path).key != level.key


def test_the_list_names_every_level_and_each_can_be_solved():
    levels = arena("puzzle --list --json").json
    assert levels[0]["game"] == "binary"
    for name in (levels[0]["name"], levels[-1]["name"], "42", "today"):
        answer = arena("puzzle --solve --json", name).json
        assert answer["stars"][2] == answer["best"]
    assert "Tape   101010" in arena("puzzle clockwork --solve").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("clockwerk --solve", "did you mean 'clockwork'"),
        ("2027-02-30 --solve", "is no date"),
        ("absent.toml --solve", "absent.toml"),
        ("--solve", "needs a puzzle"),
        ("--json", "without --list or --solve"),
        ("clockwork --list", "leave out"),
        ("clockwork --solve --time-limit 3", "only to a level file"),
    ],
)
def test_a_wrong_command_says_the_way_out(line, cause):
    finished = arena(f"puzzle {line}")
    assert finished.status == 2
    assert cause in finished.err
