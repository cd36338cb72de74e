"""Every command that takes a rubric refuses an option that none of its matches would use."""

import pytest
from command import arena
from coursework import LEARNER, rubric, save

from arena import UsageError, check

SHORT = "game = 'binary'\nrounds = 4\nrepeat = 1\n"
RUBRICS = {
    "own-effort.toml": rubric(f"{SHORT}adversaries = 'exploiter:effort=deep'", ""),
    "no-search.toml": rubric(f"{SHORT}adversaries = 'contrarian'", ""),
    "search.toml": rubric(f"{SHORT}adversaries = 'exploiter'", ""),
    "market.toml": rubric("game = 'portfolio'\nadversaries = 'contrarian'", ""),
    "own-terms.toml": rubric(
        SHORT,
        "adversaries = 'exploiter'\neffort = 'deep'\nrounds = [3, 5]",
        "adversaries = 'contrarian'\nrounds = 3\nrepeat = ['usual']",
    ),
}
GRADE = "grade class --into graded --jobs 1"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(
        save(tmp_path, {"class/ada.py": LEARNER, "names.csv": "Name\nAda\n", **RUBRICS})
    )


@pytest.mark.parametrize(
    "command",
    [GRADE, "check class/ada.py", "gradescope", "serve contest --roster names.csv --port 0"],
)
@pytest.mark.parametrize(
    ("name", "option", "why"),
    [
        ("own-effort.toml", "--effort quick", "exploiter:effort=deep sets its own"),
        ("no-search.toml", "--effort quick", "it needs the exploiter"),
        ("own-terms.toml", "--effort quick", "it needs the exploiter"),
        ("own-terms.toml", "--rounds 9", "every criterion of the rubric sets its own"),
        ("market.toml", "--prices", "it needs a table"),
    ],
)
def test_an_option_that_changes_no_match_is_refused(tmp_path, command, name, option, why):
    done = arena(f"{command} --rubric {name} {option}")
    assert done.status == 2
    assert f"{option.split()[0]} does not apply here: {why}" in " ".join(done.err.split())
    assert not (tmp_path / "graded").exists()


def test_a_call_follows_the_same_rule():
    with pytest.raises(UsageError, match="--effort does not apply"):
        check("class/ada.py", rubric="own-effort.toml", effort="quick")


@pytest.mark.parametrize(
    "line", ["own-effort.toml --effort deep", "own-terms.toml --repeat 2 --rounds 3"]
)
def test_an_option_that_some_match_plays_by_is_accepted(line):
    done = arena(f"{GRADE} --rubric {line}")
    assert done.status == 0, done.err


def test_a_remembered_option_that_a_new_rubric_has_no_use_for_must_be_forgotten():
    assert arena(f"{GRADE} --rubric search.toml --effort quick").status == 0
    refused = arena(f"{GRADE} --rubric own-effort.toml")
    assert (refused.status, "--forget effort" in " ".join(refused.err.split())) == (2, True)
    assert arena(f"{GRADE} --rubric own-effort.toml --forget effort").status == 0
