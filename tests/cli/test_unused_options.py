"""An option that does not apply to the command, the game or the file is refused."""

import click
import pytest
from command import arena

from arena import UsageError, play_match
from arena.cli import arena as commands
from arena.cli.options import DATA, NEEDS

FILES = {
    "costs.csv": "a,b\n0.5,1\n0.25,0\n1,0\n",
    "mail.csv": "p,q,verdict\n3,0.5,1\n-1,0.25,0\n",
    "mail.svm": "1 1:3 2:0.5\n-1 1:-1\n",
    "mail.arff": "@relation r\n@attribute p real\n@attribute c {a,b}\n@data\n1,a\n-1,b\n",
    "flips.txt": "0110\n",
    "prices.csv": "A,B\n10,20\n11,19\n12,21\n",
    "market.toml": 'game = "portfolio"\nadversaries = "prices.csv"\n[[learner]]\npoints = 10\n',
    "mine.py": (
        "from arena import Learner\n"
        "class Halves(Learner):\n"
        "    game = 'portfolio'\n"
        "    def predict(self, x): return [0.5, 0.5]\n"
    ),
    "cup.toml": 'learners = ["hedge"]\nadversaries = ["contrarian"]\nrewards = true\n',
}
VALUES = {"label": "y", "ignore": "a", "keep": "a", "format": "table"}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)


def assert_refused(line, option):
    done = arena(f"{line} {option}")
    assert done.status == 2
    assert option.split()[0] in done.err


@pytest.mark.parametrize("name", DATA)
@pytest.mark.parametrize(
    "line",
    [
        "match soft-bayes contrarian",
        "tournament -l soft-bayes -a contrarian",
        "sweep soft-bayes contrarian --vary rounds=5,10",
        "exploit soft-bayes",
        "refute soft-bayes",
        "match hedge hedge --matrix pennies",
        "play soft-bayes",
        "play",
    ],
)
def test_an_option_for_data_is_refused_without_data(line, name):
    assert_refused(line, f"--{name.replace('_', '-')} {VALUES.get(name, '')}")


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("match hedge flips.txt", "--label y"),
        ("match hedge flips.txt", "--no-header"),
        ("match hedge flips.txt", "--keep a"),
        ("match hedge flips.txt", "--rounds 9"),
        ("match hedge flips.txt", "--repeat 100"),
        ("match perceptron mail.svm", "--label y"),
        ("match perceptron mail.arff", "--no-header"),
        ("match ucb1 costs.csv", "--size 5"),
        ("match linucb mail.csv --label verdict", "--context linear"),
        ("match hedge hedge --matrix costs.csv", "--label a"),
        ("match hedge contrarian", "--effort deep"),
        ("match hedge exploiter:effort=quick", "--effort deep"),
        ("tournament -l hedge -a contrarian -a exploiter:effort=deep", "--effort quick"),
        ("check mine.py", "--prices"),
        ("grade . --into graded", "--prices"),
        ("gradescope", "--returns"),
        ("match hedge contrarian --scheduler nowhere", "--jobs 2"),
        ("sweep hedge contrarian --vary rounds=5,10", "--rounds 7"),
        ("pac", "--time-limit 5"),
    ],
)
def test_an_option_that_the_data_or_the_players_cannot_heed_is_refused(line, option):
    assert_refused(line, option)


def test_every_command_refuses_an_option_without_the_one_that_it_needs():
    context, checked = click.Context(commands), set()
    for name in commands.list_commands(context):
        parameters = {each.name: each for each in commands.get_command(context, name).params}
        required = (each for each in parameters.values() if each.required)
        words = [f"{each.opts[-1]} x" if each.opts[-1][0] == "-" else "." for each in required]
        for option in (each for each in parameters if each in NEEDS and each not in DATA):
            own = parameters[option]
            value = "" if own.is_flag else next(iter(getattr(own.type, "choices", "1")))
            done = arena(f"{name} {' '.join(words)} {own.opts[-1]} {value}")
            assert (done.status, "does not apply without" in done.err) == (2, True), done.err
            checked.add(option)
    assert checked == NEEDS.keys() - {*DATA}


@pytest.mark.parametrize(
    "line",
    [
        "match hedge flips.txt --rounds 4 --repeat 1",
        "match hedge flips.txt --shuffle --repeat 3",
        "match hedge exploiter:effort=quick --effort quick --rounds 3 --repeat 1",
        "gradescope --rubric market.toml --prices",
        "match source-only mail.svm --source mail.csv --label verdict",
        "tournament -l perceptron -a mail.csv -a mail.svm --label verdict --jobs 1",
        "tournament -l hedge -a flips.txt -a alternating --rounds 9 --repeat 2 --jobs 1",
        "match hedge hedge --matrix costs.csv --rewards --rounds 5",
    ],
)
def test_an_option_that_any_match_uses_is_accepted(line):
    done = arena(line)
    assert done.status == 0, done.err


def test_prices_says_how_to_read_a_rubric_s_table():
    done = arena("check mine.py --rubric market.toml --prices --in-process")
    assert (done.status, "1 game of 2 rounds" in done.out) == (0, True), done.err


def test_files_and_python_calls_follow_the_same_rule():
    assert "cup.toml: --rewards does not apply" in arena("tournament cup.toml").err
    with pytest.raises(UsageError, match="--no-header does not apply"):
        play_match("hedge", [0, 1, 1], no_header=True)
