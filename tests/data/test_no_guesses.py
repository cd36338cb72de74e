"""Nothing is dropped, merged or played as something else without a word."""

import bz2
import gzip
import io
import re

import numpy as np
import pandas as pd
import pytest

from arena import Learner, UsageError, play_match
from arena.data.files import read_rounds
from arena.data.formats.delimited import find_separator
from arena.data.options import ReadOptions

CLEAN = "p,q,y\n1,0.5,1\n-1,0.2,0\n2,0.1,1\n"
LIBSVM = "+1 1:1 2:0.5\n-1 1:-1 2:0.2\n+1 2:0.1 1:2\n"
ARFF = """% A comment, and then the declarations
@RELATION 'three rows'
@attribute p numeric
@attribute 'q, in metres' REAL
@attribute class {'not spam',spam}

@data
1,0.5,spam
{0 -1, 1 0.2}
% between rows
2, 0.1, 'spam'
"""


@pytest.fixture
def save(tmp_path):
    def save(content, name="a.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.fixture
def read(save):
    def read(content, game="classification", name="a.csv", **options):
        return read_rounds(save(content, name), game, ReadOptions(**options))

    return read


def refused(message):
    return pytest.raises(UsageError, match=re.escape(message))


BARE = CLEAN.partition("\n")[2]
PUBLISHED = {
    "last": (BARE, "a.csv", {"no_header": True, "label": "last"}),
    "numbered": ("1,1,0.5\n0,-1,0.2\n1,2,0.1", "a.data", {"no_header": True, "label": "1"}),
    "an id": (
        "a,1,.5,1\nb,-1,.2,0\nc,2,.1,1",
        "a.csv",
        {"no_header": True, "label": "4", "ignore": ("1",)},
    ),
    "titled": ("Three rows\n" + BARE, "a.csv", {"no_header": True, "label": "3"}),
    "spaces": (BARE.replace(",", "   "), "a.dat", {"no_header": True, "label": "last"}),
    "a table in .txt": (CLEAN, "a.txt", {"format": "table"}),
    "a table in .txt, unsaid": (CLEAN, "a.txt", {}),
    "no suffix": (LIBSVM, "a1a", {}),
    "libsvm in .txt": ("# note\n" + LIBSVM, "a.txt", {}),
    "libsvm in .csv": (LIBSVM, "a.csv", {"format": "libsvm"}),
    "qid": (re.sub(r"(?m)^(..)", r"\1 qid:7", LIBSVM), "a.svm", {}),
    "bzip2": (bz2.compress(LIBSVM.encode()), "a.t.bz2", {}),
    "gzip": (gzip.compress(CLEAN.encode()), "a.csv.gz", {}),
    "arff": (ARFF, "a.arff", {}),
    "R": ('"rownames","p","q","y"\n"a",1,.5,1\n"b",-1,.2,0\n"c",2,.1,1', "a.csv", {}),
    "saved twice": (",Unnamed: 0,p,q,y\n0,5,1,.5,1\n1,5,-1,.2,0\n2,6,2,.1,1", "a.csv", {}),
    "a mark in text": ("t,p,q,y\na|b,1,.5,1\nc|d,-1,.2,0\ne|f,2,.1,1", "a.csv", {"ignore": ("T",)}),
}


@pytest.mark.parametrize("form", PUBLISHED)
def test_a_file_as_it_is_published_gives_the_rounds_of_the_clean_one(read, form):
    content, name, options = PUBLISHED[form]
    assert read(content, name=name, **options).digest == read(CLEAN).digest


@pytest.mark.parametrize("index", ["", "rownames", "Unnamed: 0"])
def test_row_numbers_in_a_frame_are_no_feature(read, index):
    frame = pd.read_csv(io.StringIO(f"{index},p,q,y\n5,1,.5,1\n6,-1,.2,0\n7,2,.1,1"))
    for data in frame, (frame.drop(columns="y"), frame.y):
        assert read_rounds(data, "classification", ReadOptions()).digest == read(CLEAN).digest


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ('Student,ID,Section\n  Points,,\n"Marsh, Ida",5101,ML 401 | Spring', ","),
        ("Grades\nStudent,ID,Section\nIda,5101,ML 401; Spring", ","),
        ("a|b,c,y\nx|z,1,0\nx|z,2,1", ","),
        ("Weight, kg;Height, m\n1,5;2,5\n1,7;2,1", ";"),
        ("0,5;0,1\n0,2;0,3", ";"),
        ("Week 3, group B, final\nBy us, twice, over\na;b;y\n1,5;2,5;1\n1,5;2,5;1", ";"),
        ("Name\tMark\nMarsh, Ida\t3\nOkoro, Ben\t4", "\t"),
    ],
)
def test_a_mark_inside_the_cells_is_not_the_separator(text, separator):
    assert find_separator(text.split("\n")) == separator


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1111  # first try\n0101\n0010 # third", ["1111", "0101", "0010"]),
        ("Tuesday group\nHTTH\nTHHT", ["0110", "1001"]),
        ("Class of 2010\nSecond title\n0110\n1001", ["0110", "1001"]),
        ("HHHH\nTTTT", ["0000", "1111"]),
        ("HHHH\nTTTT\nTTTT", ["0000", "1111", "1111"]),
        ("Coin tosses\nheads tails tails\ntails heads heads", ["011", "100"]),
        ("heads\ntails\ntails\ntails", ["0111"]),
        ("yes\nyes\nno", ["110"]),
        ("no\nno", ["00"]),
        ("heads\ntails\nheads", ["010"]),
        ("[[0 1 1]\n [1 0 0]]", ["011", "100"]),
    ],
)
def test_every_game_of_a_text_file_is_played(read, text, games):
    rounds = read(text, "binary", "a.txt")
    parts = np.split(rounds.labels, [] if rounds.lengths is None else rounds.lengths.cumsum()[:-1])
    assert ["".join(map(str, part)) for part in parts] == games


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1111111111 first try\n0101\n0010", "line 1: '1111111111 first try' may be a title"),
        ("Ada: 0110\n0101\n0010", "line 1: 'Ada: 0110' may be a title"),
        ("haeds\ntails\nheads\ntails\nheads", "line 1: 'haeds' may be a title"),
        ("[1] 0 0 1 0", "line 1: brackets"),
        (" [1] 0 0 1\n [4] 1 1", "line 1: brackets"),
        ("[0 1 1 0\n 1 1", "brackets"),
        ("0?00", "'?' marks a missing value"),
        ("a,b,y\n0.5,2,1\n0.7,3,0", "say --format table"),
    ],
)
def test_a_line_that_is_not_only_labels_is_refused(read, text, message):
    with refused(message):
        read(text, "binary", "a.txt")


@pytest.mark.parametrize("words", [("TRUE", "FALSE"), ("yes", "no"), ("True", "0")])
def test_a_first_row_of_words_is_a_round(read, words):
    text = "1,0,1\n0,0,1\n1,1,0\n0,1,1\n"
    spelt = text.replace("1", words[0]).replace("0", words[1])
    assert read(spelt, "experts").digest == read(text, "experts").digest


@pytest.mark.parametrize(
    "text", ["H\nT\nT\nH", "toss\nH\nT\nT\nH", "0\n1\n1\n0", "won\nno\nyes\nyes\nno"]
)
def test_one_column_of_tosses_needs_no_option(read, text):
    assert read(text, "binary").labels.tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("text", "game", "options", "message"),
    [
        ("date,f,y\n2026-01-05,1,2", "regression", {}, "leave the column out with --ignore date"),
        ("a day,f,g\n20260105,1,0", "experts", {}, 'leave the column out with --ignore "a day"'),
        (CLEAN, "regression", {"ignore": ("qq",)}, "no column is called 'qq'; did you mean 'q'"),
        (CLEAN, "regression", {"rewards": True}, "regression has none"),
        ("arm,reward\n0,1\n1,0", "bandit", {"rewards": True}, "a log of pulls"),
        ("t,Action,Click\n0,0,1\n1,1,0", "bandit", {}, "a log of pulls"),
        ("y\n3.1\n3.10\n3.2", "ranking", {}, "line 3, column 'y': '3.10' is the same number as"),
        ("y\n7\n007\n8", "ranking", {}, "'007' is the same number as '7'"),
        ("x,y\n1,3.1\n2,3.10\n3,3.2", "classification", {}, "'3.10' is the same number as"),
        ("x,y\n1,spam\n2,?", "classification", {}, "'?' marks a missing value"),
        ("y\nnews\n?\nsport", "ranking", {}, "'?' marks a missing value"),
        (BARE, "classification", {"label": "1"}, "say --no-header"),
        ("H,T,H\nT,T,H\nH,H,T", "binary", {"label": "last"}, "say --no-header"),
        (BARE, "classification", {"no_header": True, "label": "9"}, "from 1 to 3, or `last`"),
        ("TRUE,FALSE,\nTRUE,TRUE,TRUE\nTRUE,TRUE,FALSE", "experts", {}, "line 2: 3 cells"),
        ("0110\n1001\n0110", "binary", {}, "say --format labels"),
        (CLEAN, "binary", {"name": "a.xyz"}, "say --format table|labels|libsvm|arff"),
        (CLEAN, "regression", {"format": "labels"}, "say --format table|libsvm|arff"),
        (CLEAN, "regression", {"name": "a.csv.gz"}, "not packed as its name says"),
        ("1,2 3:1\n1 2:1", "classification", {"name": "a.svm"}, "'1,2' is not one label"),
        (
            ARFF.replace("1,0.5", "?,0.5"),
            "classification",
            {"name": "a.arff"},
            "line 8, column 'p'",
        ),
    ],
)
def test_a_refusal_names_the_cause_and_the_option(read, text, game, options, message):
    with refused(message):
        read(text, game, **options)


def test_rewards_make_the_most_clicked_arm_the_best(save):
    path = save("banner clicks,popup clicks\n1,0\n1,0\n0,0\n1,0\n1,0\n1,0\n")
    assert play_match("ucb1", path, rewards=True).best_loss == 1
    assert "for rewards, say --rewards" in play_match("ucb1", path).data


def test_a_match_says_what_it_read(save):
    path = save("Week 3\n,day,links,note,verdict\n0,1,3,a,spam\n1,2,-1,b,ham\n2,3,2,c,spam\n")
    assert play_match("perceptron", path, label="verdict", ignore="note", keep="day").data == (
        "Read a.csv: 3 rows; the label in column 'verdict'; 'spam' as the upper class and 'ham' "
        "as the lower; 2 features ('day', 'links'); skipped line 1 ('Week 3'); ignored note; "
        "skipped the first column, which numbers or names the rows."
    )


def test_a_learner_is_told_the_names_of_the_columns(save):
    class Named(Learner):
        game = "experts"

        def predict(self, x):
            return [float(name == "bus") for name in self.rules.names]

    assert play_match(Named, save("tram,bus\n1,0.25\n"), game="experts").loss == 0.25


@pytest.mark.parametrize("twin", ["pear.", "ｐｅａｒ"])
def test_names_that_look_alike_are_refused(tmp_path, twin):
    (tmp_path / "a.csv").write_text(f"x,y\n1,pear\n2,fig\n4,{twin}\n", encoding="utf-8")
    with pytest.raises(UsageError, match=r"line 4, column 'y'.* a full stop, as 'pear'"):
        play_match("linucb", tmp_path / "a.csv")
