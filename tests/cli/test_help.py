"""The command line shows what is relevant: grouped help, and short lists of names."""

import re

import click
import pytest
from command import arena

from arena.cli import arena as commands
from arena.rules.registry import GAMES

CONTEXT = click.Context(commands)
COMMANDS = commands.list_commands(CONTEXT)


def sections(line):
    """Return the first word of each entry of a help text, by the heading that it stands under."""
    parts = re.split(r"^([A-Z][^\n]*):\n", arena(line).out, flags=re.M)
    entries = (re.findall(r"^  (?:-\w, )?([\w-]+)", part, re.M) for part in parts[2::2])
    return dict(zip(parts[1::2], entries, strict=True))


def test_commands_are_grouped_by_who_uses_them():
    found = sections("--help")
    groups = [names for title, names in found.items() if title.startswith("Commands for")]
    assert sorted(name for names in groups for name in names) == COMMANDS
    assert "check" in found["Commands for students"]
    assert "grade" in found["Commands for instructors"]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_lists_every_option_once_and_never_a_long_run_of_them(name):
    found = sections(f"{name} --help")
    options = [p for p in commands.get_command(CONTEXT, name).params if isinstance(p, click.Option)]
    expected = ["--help", *(option.opts[-1] for option in options if not option.hidden)]
    assert sorted(option for group in found.values() for option in group) == sorted(expected)
    assert max(map(len, found.values())) <= 10


def test_each_games_own_options_stand_apart():
    found = sections("match --help")
    assert found["Only in binary"] == ["--hypotheses", "--realizable"]
    assert found["Only in portfolio"] == ["--floor", "--prices", "--relatives", "--returns"]
    assert "--size" in found["Rules"]
    assert "--hypotheses" in sections("pac --help")["Options"]


def test_list_starts_with_the_games_and_leads_to_their_strategies():
    overview = arena("list").out
    assert all(f"\n  {game} " in overview for game in GAMES)
    assert "ucb1" not in overview
    assert arena("list bandit").out == arena("list --game bandit").out
    assert all(name in arena("list --all").out for name in ("ucb1", "halving"))
    assert {"ucb1", "halving"} <= {each["name"] for each in arena("list --json").json["learners"]}


@pytest.mark.parametrize(
    "line",
    [
        "match zzz contrarian",
        "match hedge zzz",
        "tournament -l zzz",
        "list zzz",
        "list zzz --game bandit",
        "new mine.py --from zzz",
    ],
)
def test_an_unknown_name_says_where_to_look_and_lists_no_names(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    finished = arena(line)
    assert finished.status == 2
    assert "`arena list" in finished.err
    assert len(finished.err) < 150
