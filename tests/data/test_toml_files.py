import pytest

from arena import UsageError
from arena.data.toml_files import MOST_BYTES, parse_toml, read_toml
from arena.tournament.presets import load_tournament


@pytest.mark.parametrize(
    ("line", "shown", "cure"),
    [
        ("game = experts", "game = ▸experts", '"quotes"'),
        ("learners = [hedge]", "[▸hedge]", '"quotes"'),
        ('learners = ["C:\\Users\\ada.py"]', "C:\\U▸", "write / for"),
        ("realizable = True", "= ▸True", "lower case"),
        ("title = “Cup”", "= ▸“Cup”", "straight quotes"),
        ("rounds: 5", "rounds▸: 5", "write ="),
        ("time_limit = 1,5", "1▸,5", "decimal point"),
    ],
)
def test_a_slip_is_shown_on_its_line_with_the_place_marked(line, shown, cure):
    with pytest.raises(UsageError, match=r"a\.toml, line 2") as refusal:
        parse_toml(f"# a cup\n{line}\nseed = 1\n", "a.toml")
    assert shown in str(refusal.value)
    assert cure in str(refusal.value)


def test_a_quoted_number_is_called_one(tmp_path):
    (tmp_path / "a.toml").write_text('rounds = "200"')
    with pytest.raises(UsageError, match="leave out the quotes"):
        load_tournament(tmp_path / "a.toml", {})


@pytest.mark.parametrize(
    "text",
    [
        "a." * 20_000 + "a = 1",
        '"a".' * 20_000 + "a = 1",
        "[" + "a . " * 20_000 + "a]",
        "a = " + "[" * 5_000 + "]" * 5_000,
        "a = " + "{a = " * 5_000 + "1" + "}" * 5_000,
    ],
    ids=["key", "quoted", "table", "arrays", "inline"],
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(UsageError, match=r"line 1: a key has more than|nested too deeply"):
        parse_toml(text, "a.toml")


@pytest.mark.parametrize(
    "number", ["9" * 5_000, "-" + "1_" * 4_999 + "1", "0x" + "f" * 5_000], ids=len
)
def test_a_huge_number_is_refused_in_our_own_words(number):
    with pytest.raises(UsageError, match=r"a\.toml, line 2: a number has more than 100 digits"):
        parse_toml(f"# a cup\nrounds = {number}", "a.toml")


def test_dots_and_brackets_in_strings_comments_and_numbers_are_no_nesting():
    noise = "[{." * 50
    text = f"a = \"{noise}\\\"\"\nb = '''\n{noise}''' # {noise}\nc = [{'0.5, ' * 50}]\n"
    assert parse_toml(text, "a.toml") == {"a": noise + '"', "b": noise, "c": [0.5] * 50}


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "a.toml").write_text("#" * (MOST_BYTES + 1))
    with pytest.raises(UsageError, match="larger than"):
        read_toml(tmp_path / "a.toml")
