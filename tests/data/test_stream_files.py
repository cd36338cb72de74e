"""A file as people save it gives the clean file's rounds, or a message that names the cause."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena import UsageError
from arena.data import limits
from arena.data.options import ReadOptions
from arena.games.binary.truth_tables import read_truth_table
from arena.players.stream import stream

X = [[1.5, 1200.25], [-0.25, 3.0], [2.0, 0.125]]
CLEAN = "a,b,y\n1.5,1200.25,1\n-0.25,3,-1\n2,0.125,1\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, game="classification", name="data.csv", label=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return stream(path).for_game(game, ReadOptions(label)).rounds

    return read


def in_memory(data, game, label=None):
    return stream(data).for_game(game, ReadOptions(label)).rounds


def refused(message):
    return pytest.raises(UsageError, match=re.escape(message))


SAVED = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "quoted decimal commas": re.sub(r"[^;\n]+", r'"\g<0>"', EUROPEAN).replace(";", ","),
    "sep line": "sep=;\n" + EUROPEAN,
    "titles": "Week 3, group B, final\n2024\n\nBy the lab, twice, over\n" + CLEAN,
    "padded title": "Week 3;;\n;;\n" + EUROPEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "spaces and capitals": CLEAN.replace("a,b,y", " A , B , Y ").replace(",1", ", 1"),
    "margins": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "row numbers": ",a,b,y\n0,1.5,1200.25,1\n1,-0.25,3,-1\n2,2,0.125,1\n",
    "label first": "y,a,b\n1,1.5,1200.25\n-1,-0.25,3\n+1.0,2,0.125",
    "a column without a name": CLEAN.replace("a,b,y", "a,,y"),
    "numbered columns": CLEAN.replace("a,b", "0,1"),
    "header on two lines": CLEAN.replace("a,", '"a,\nin metres",'),
    "typeset minus": CLEAN.replace("-", "−"),
    "zero and one": CLEAN.replace(",-1\n", ",0\n"),
    "words": CLEAN.replace(",-1\n", ",ham\n")
    .replace(",1\n", ",Spam\n", 1)
    .replace(",1\n", ",spam\n"),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_a_table_gives_the_same_rounds(read, form):
    rounds = read(SAVED[form])
    assert rounds.instances.tolist() == X
    assert rounds.labels.tolist() == [1, -1, 1]
    assert (rounds.instances.dtype, rounds.labels.dtype) == (np.float64, np.int64)


@pytest.mark.parametrize("text", [CLEAN, EUROPEAN])
@pytest.mark.parametrize("cell", ["NaN", "inf", "1e999", "1e60", "n/a", "#DIV/0!", "3 kg", "1_0"])
def test_a_bad_cell_is_named_by_line_column_and_content(read, text, cell):
    with refused(f"data.csv, line 5, column 'b': {cell!r}"):
        read("Title\n\n" + re.sub(r"(?<=[,;])3(?=[,;])", cell, text))


@pytest.mark.parametrize(
    ("text", "game", "message"),
    [
        ("a,b,y\n1,,1\n2,3,0", "classification", "line 2, column 'b': the cell is empty"),
        ("a,b,y\n1,2,1\n2,3", "regression", "line 3, column 'y': the cell is empty"),
        ("a,y\n1,1\n2,NA", "classification", "line 3, column 'y': 'NA' marks a missing value"),
        ("a,y\n1,1\n2,x", "classification", "line 3, column 'y': 'x' is text among numeric"),
        ("a,y\n1,0\n2,7\n3,1", "classification", "line 3, column 'y': '7' is a third value"),
        ("a,y\n1,spam", "classification", "'spam' is the only label"),
        ("a;y\n1.234;1\n2;0", "regression", "line 2, column 'a': '1.234' is ambiguous"),
        ('a,y\n"1,234",1\n2,0', "regression", "line 2, column 'a': '1,234' is ambiguous"),
        ("a;y\n0,5;1\n1.234;0", "regression", "line 3, column 'a': '1.234' is ambiguous"),
        ("a;y\n0,5;1\n0.5;0", "regression", "line 3, column 'a': '0.5' has another decimal mark"),
        ("a,y\n0,5,1\n0,7,0", "regression", "line 2: 3 cells, where line 1 has 2"),
        ("a,b\n0,1,0,1\n0,1,0,1", "experts", "line 2: 4 cells, where line 1 has 2"),
        ("1,2,1\n3,4,0", "regression", "line 1: no header"),
        ("1.5,2,n\n3,4,y\n5,6,n\n7,8,y", "classification", "line 1: no header"),
        ("a,label\n1,1", "regression", "no column is called 'y'; pick one of 'a', 'label'"),
        ("a,b\n0,1", "binary", "say --game experts"),
        ("Y,Y,a\n1,1,1", "regression", "2 columns are called 'y'"),
        ("a,y\n", "regression", "a header with no rows"),
        ("\n,,\n", "regression", "the file is empty"),
        ('y\na\n"b\nc\nd', "ranking", "line 3: a quotation mark is never closed"),
        ("a,b\n0.5,1.5", "experts", "line 2, column 'b': '1.5' is not a cost"),
        ("0,1\n0.5,0.5", "experts", "the columns' names or data"),
        ("a,b,y\n0,1,1\n1,2,0", "binary", "line 3, column 'b': '2' is a third value"),
        ("a,b,y\n1,2,1\n2,2,0", "binary", "the advice is written 1 and 2"),
        ("y\nnews\nNews\nsport", "ranking", "line 3, column 'y': 'News' is also there in other"),
        ("when,y\n1,a\n2,b", "ranking", "delete the other columns"),
        ("y\n1\n0", "classification", "labels without features"),
        ("a,y\n1,é".encode("latin-1"), "regression", "not UTF-8"),
        (CLEAN.encode("utf-16-le"), "regression", "not UTF-8"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_cause(read, text, game, message):
    with refused(message):
        read(text, game)


def test_the_label_is_found_whatever_its_case_and_spaces(read):
    rounds = read("Is Spam,x\nyes,1\nno,2\n", label="is_spam")
    assert (rounds.labels.tolist(), rounds.columns) == ([1, -1], ("x",))


@pytest.mark.parametrize("top", ["a,b,c\n", "Costs\na,b,c\n", "0,1,2\n", "", "Costs\n"])
def test_every_column_is_a_cost_with_or_without_a_header(read, top):
    assert read(top + "0,1,0.5\n1,1,0\n", "bandit").labels.tolist() == [[0, 1, 0.5], [1, 1, 0]]


@pytest.mark.parametrize(("no", "yes"), [("0", "1"), ("-1", "1"), ("FALSE", "TRUE"), ("H", "T")])
def test_advice_and_labels_share_their_two_values(read, no, yes):
    rounds = read(f"a,y,b\n{yes},{no},{yes}\n{yes},{yes},{yes}\n", "binary")
    assert (rounds.instances.tolist(), rounds.labels.tolist()) == ([[1, 1], [1, 1]], [0, 1])


def test_documents_and_queries_are_numbered_in_sorted_order(read):
    rounds = read('Query,y\n10,"b, c"\n9,a\n10,y\n', "ranking")
    assert (rounds.instances.tolist(), rounds.labels.tolist()) == ([1, 0, 1], [0, 0, 1])
    assert (rounds.size, rounds.queries) == (2, 2)


@pytest.mark.parametrize(
    "text",
    [
        *("0110", "0 1 1 0\n", "0,1,1,0", "[0, 1, 1, 0]", "01 10", "0\n1\n\n1\n0\n", "HTtH"),
        *("-1 1 +1 -1", "-++-", "no\nyes\nyes\nno", "0.0\n1.0\n1.0\n0.0", "y\n0\n1\n1\n0"),
        *("My flips, day 1\n0110", "# flips\n0110", "0.000e+00 1.000e+00 1.000e+00 0.000e+00"),
    ],
)
def test_one_game_of_labels_however_it_is_typed(read, text):
    rounds = read(text, "binary", "flips.txt")
    assert rounds.labels.tolist() == [0, 1, 1, 0]
    assert list(rounds.games) == [4]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0101\n\n01x1", "line 3, column 3: 'x'"),
        ("x101\n0101", "line 1, column 1: 'x'"),
        ("HTH\nHTH\nHTX", "line 3, column 3: 'X'"),
        ("# nothing", "no labels"),
    ],
)
def test_a_stray_symbol_is_named(read, text, message):
    with refused(message):
        read(text, "binary", "flips.txt")


@pytest.mark.parametrize("first", [0, 1])
def test_libsvm_counts_features_from_one_unless_it_has_a_zero(read, first):
    text = f"# note\n+1 {first}:0.5 {first + 2}:-2e1 # why\n\n-1\n"
    rounds = read(text, name="sparse.svm")
    assert rounds.instances.tolist() == [[0.5, 0, -20], [0, 0, 0]]
    assert rounds.labels.tolist() == [1, -1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 1:1\n0 2:nan", "line 2: '2:nan' is not a feature"),
        ("1 1:1 1:2", "line 1: a feature is given twice"),
        ("1:1 2:1", "stands where the label should"),
        ("1 999999999999:1", "line 1: past the limit of 20,000,000 sparse features"),
        ("1 100000:1\n" * 501, "past the limit of 50,000,000 cells"),
    ],
    ids=range(5),
)
def test_libsvm_is_refused_before_it_is_made_dense(read, text, message):
    with refused(message):
        read(text, "regression", "sparse.svm")


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_ROWS", "MOST_COLUMNS", "MOST_CELLS"])
def test_each_limit_is_enforced(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with refused("limit"):
        read(CLEAN)


def test_a_game_has_its_own_limit_on_width():
    with refused("1,001 features, and the limit in regression is 1,000"):
        in_memory((np.zeros((2, 1001)), [0, 1]), "regression")


def test_arrays_and_frames_are_the_same_data_as_the_file(read):
    frame = pd.DataFrame(
        {"a": [1.5, -0.25, 2], "Y": ["spam", "ham", "spam"], "b": np.array(X)[:, 1]}
    )
    forms = [frame, (X, [1, 0, 1]), (np.array(X), np.array([True, False, True]))]
    forms.append((frame[["a", "b"]], frame["Y"]))
    assert {in_memory(form, "classification").digest for form in forms} == {read(CLEAN).digest}


@pytest.mark.parametrize(
    ("data", "game", "message"),
    [
        ([0, 1, None], "binary", "row 2 (from 0), column y: the cell is empty"),
        (np.array([[0, 1], [1, np.nan]]), "binary", "row 1 (from 0), column 1: 'nan'"),
        ([[0.5, 0.5], [0.5, "x"]], "experts", "row 1 (from 0), column 1: 'x'"),
        (np.ma.masked_less([[0.5, 0.2]], 0.3), "experts", "column 1: the cell is empty"),
        (pd.DataFrame({"a": [1, None], "y": [0, 1]}), "regression", "column 'a': 'nan'"),
        ((X, [1, 0]), "regression", "one label for each row"),
        (np.array(X), "regression", "pass (X, y)"),
        ([[0.5], [0.5, 0.5]], "experts", "the rows differ in length"),
        ([], "binary", "nothing in it"),
        (7, "binary", "neither a player nor data"),
        (np.zeros((2, 2, 2)), "experts", "3 dimensions"),
    ],
)
def test_bad_data_in_memory_is_refused_with_its_place(data, game, message):
    with refused(message):
        in_memory(data, game)


@pytest.mark.parametrize(
    "text",
    [
        "0,1,1\n1,0,1",
        "p,q,r\n0,1,1\n1,0,1",
        "p,q,r,name\n0,1,1,a\n1,0,1,b",
        "first,0,1,1\nsecond,1,0,1",
        "My class\nName;0;1;2\n7;0;1;1\n8;1;0;1",
        ",0,1,2\n0,False,True,True\n1,True,False,True",
    ],
)
def test_a_truth_table_may_have_a_header_and_names(tmp_path, text):
    (tmp_path / "class.csv").write_text(text)
    assert read_truth_table(tmp_path / "class.csv").tolist() == [[0, 1, 1], [1, 0, 1]]


@pytest.mark.parametrize("text", ["0,1\nx,1", "0,1\n2,1"])
def test_a_typo_in_a_truth_table_is_not_a_name(tmp_path, text):
    (tmp_path / "class.csv").write_text(text)
    with refused(f"line 2, column 1: {text[4]!r}"):
        read_truth_table(tmp_path / "class.csv")


@given(st.lists(st.tuples(*[st.floats(-1e50, 1e50)] * 2), min_size=1, max_size=5))
def test_decimal_commas_lose_no_digit(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("digits") / "data.csv"
    path.write_text("x;y\n" + "".join(f"{x!r};{y!r}\n" for x, y in rows).replace(".", ","))
    rounds = stream(path).for_game("regression", ReadOptions()).rounds
    assert list(zip(rounds.instances[:, 0], rounds.labels, strict=True)) == rows
