"""A row or column that may not be data is left out for certain, or refused with both ways out."""

import io
import re

import numpy as np
import pandas as pd
import pytest

from arena import UsageError
from arena.data.files import read_rounds
from arena.data.matrices import read_matrix
from arena.data.options import ReadOptions


@pytest.fixture
def save(tmp_path):
    def save(text, name="a.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def read(data, game, **options):
    return read_rounds(data, game, ReadOptions(**options))


def refused(message):
    return pytest.raises(UsageError, match=re.escape(message))


EXAMPLES = ["1,0.5,1", "-1,0.2,0", "0.8,0.1,1", "-0.7,0.9,0", "0.9,0.3,1"]
COSTS = ",a,b\n0,0.42,0.05\n1,0.07,0.3\n2,0.2,0.7\n"
PENALTY = "kick,left,right\nleft,0.42,0.05\nright,0.07,0.30\n"


@pytest.mark.parametrize("framed", [False, True])
@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("date", "20240101 20240102 20240103 20240104 20240105"),
        ("when", "20240105 20240101 20240101 20231224 20240301"),
        ("n", "1 2 3 4 5"),
        ("serial", "45296 45295 45294 45293 45292"),
        ("ts", "1704067200 1704067260 1704067260 1704069000 1704070000"),
        ("userId", "907 12 55 4410 3"),
        ("year", "2019 2019 2020 2021 2021"),
        ("Jahr", "2019 2019 2020 2021 2021"),
        ("fecha", "30012024 31012024 01022024 02022024 05022024"),
        ("seq", "10 20 30 40 50"),
        ("t", "0.0 0.1 0.2 0.3 0.4"),
        ("created", "1704069000 1704067260 1704067200 1704070000 1704060000"),
    ],
)
def test_a_time_or_a_counter_is_a_feature_only_if_the_user_says_so(save, name, cells, framed):
    rows = [f"{cell},{row}" for cell, row in zip(cells.split(), EXAMPLES, strict=True)]
    data = save("\n".join([f"{name},p,q,y", *rows]))
    data = pd.read_csv(data) if framed else data
    with refused(f"--ignore {name}, and if it is data, say --keep {name}"):
        read(data, "classification")
    twin = read(save("\n".join(["p,q,y", *EXAMPLES]), "twin.csv"), "classification")
    assert read(data, "classification", ignore=(name,)).digest == twin.digest
    assert read(data, "classification", keep=(name,)).size == 3


def test_the_row_numbers_of_a_shuffled_sample_are_no_feature():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"k": rng.permutation(100)[:80], "age": rng.integers(0, 100, 80)})
    frame["y"] = rng.random(80)
    with refused("--ignore k"):
        read(frame, "regression")
    assert read(frame, "regression", keep=("k",)).size == 2


@pytest.mark.parametrize(
    "rows", ["mean,0.23,0.35", "Total,0.69,1.05", "Mittel,0.23,0.35\nmax,0.42,0.7", "By the lab,,"]
)
def test_a_summary_below_numbered_rows_is_left_out_and_told(save, rows):
    rounds = read(save(COSTS + rows), "experts")
    assert rounds.digest == read(save(COSTS), "experts").digest
    assert "left out line" in rounds.describe("experts")


def test_a_frame_s_summary_is_left_out_too():
    frame = pd.read_csv(io.StringIO(COSTS), index_col=0)
    twin = read(frame, "experts")
    frame.loc["mean"] = frame.mean()
    assert read(frame, "experts").digest == twin.digest


@pytest.mark.parametrize(
    ("text", "keep"),
    [
        (COSTS + "Total,0.5,0.5", "Total"),
        (",a,b\nlun,0.1,0.2\nmar,0.4,0.1\nmié,0.1,0.9\nPromedio,0.2,0.4", "Promedio"),
        ("a,b\n1,0\n0,1\n1,0\n0,0\n0.5,0.25", "last"),
        ("a,b\n0.42,0.05\n0.07,0.3\n0.21,0.72\n0.23,0.36", "last"),
        ("a,b\n0.42,0.05\n0.07,0.3\n0.21,0.72\n0.233333,0.356667", "last"),
        ("a,b,c\n0.42,0.05,0.47\n0.07,0.3,0.37\n0.21,0.72,0.93", "c"),
    ],
)
def test_what_may_be_a_summary_is_refused_until_it_is_kept(save, text, keep):
    with refused(f"--keep {keep}"):
        read(save(text), "experts")
    assert len(read(save(text), "experts", keep=(keep,)).labels) == text.count("\n")


@pytest.mark.parametrize(
    "header", ["decisions,rewards", "ad,Clicks", "arm_id,paid", "chosenArm,r", "a,r", "A_t,R_t"]
)
def test_a_log_of_pulls_is_not_two_arms(save, header):
    with refused("a log of pulls"):
        read(save(header + "\n0,1\n1,0\n1,1"), "bandit", rewards=True)


@pytest.mark.parametrize("paid", ["1 0 1", "0.3 0.7 0.2"])
@pytest.mark.parametrize("header", ["Maschine,Gewinn", "x,y", "left,right"])
def test_a_column_of_bits_is_an_arm_only_if_the_headings_are_alike(save, header, paid):
    rows = "".join(f"\n{arm},{reward}" for arm, reward in zip("011", paid.split(), strict=True))
    first = header.partition(",")[0]
    with refused("a log of pulls") as refusal:
        read(save(header + rows), "bandit")
    assert f"--keep {first}" in str(refusal.value)
    kept = read(save(header + rows), "bandit", keep=(first,))
    assert read(save(header + rows), "experts").digest == kept.digest
    for alike in "A,B", "ad1,ad2", "red pill,blue pill":
        assert read(save(alike + rows), "bandit").digest == kept.digest


def test_a_column_of_arms_under_any_name_is_not_just_told_to_be_scaled(save):
    with refused("a log of pulls"):
        read(save("k,won\n0,1\n2,0\n1,1"), "bandit", rewards=True)


@pytest.mark.parametrize("cells", [("inf", "0.2"), ("about 0.1", "0.2"), ("1 kg", "2 kg")])
def test_a_column_that_has_numbers_is_not_advised_away(save, cells):
    with pytest.raises(UsageError, match="line 2, column 'a'") as refusal:
        read(save("a,b,y\n{},1,1\n{},3,0".format(*cells)), "regression")
    assert "--ignore" not in str(refusal.value)


@pytest.mark.parametrize("header", ["a,,c", "a,b,", "a,\x85,c"])
def test_a_column_needs_no_name(save, header):
    assert read(save(header + "\n0.1,0.2,0.3\n0.5,0.4,0.1"), "experts").size == 3


@pytest.mark.parametrize(
    "text",
    [
        PENALTY + "Total,0.49,0.35",
        "kick,left,right\nleft,21/50,1/20\nright,7/100,0.3",
        "kick;left;right\nleft;0,42;1/20\nright;7%;0,3",
        ",0,1\n0,0.42,0.05\n1,0.07,0.30",
        "21/50 1/20\n7/100 3/10",
        "a,b\n21 / 50,0.05\n0.07,3 / 10",
        "[[0.42 0.05]\n [0.07 0.3 ]]",
    ],
)
def test_a_matrix_as_people_write_it(save, text):
    assert read_matrix(save(text)).costs.tolist() == [[0.42, 0.05], [0.07, 0.3]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,1\n0.42,0.05\n0.07,0.30", "write the header in words, such as a,b, or say --no-header"),
        ("row,a,b\n0,0.42,0.05\n1,0.07,0.30", "--ignore row"),
        (PENALTY + "Zusammen,0.49,0.35", "'Zusammen' may be a total"),
        ("Tir;G;D\nG;0,4;0,1\nD;0,2;0,3\nMoyenne;0,3;0,2", "'Moyenne' may be a total"),
        ("x,l,r\nИтого,0.6,0.4\nl,0.4,0.1\nr,0.2,0.3", "'Итого' may be a total"),
        ("x,l,r\nl,0.4,0.1\nr,0.2,0.3\n,0.6,0.4", "this row may be a total"),
        ("x,l,r,Gesamt\nl,0.4,0.1,0.5\nr,0.2,0.4,0.6", "--ignore Gesamt"),
        ("r,a,b,c\n0,0.4,0.1,0\n1,0.2,0.3,1", "--ignore r"),
        ("x,1,2\n1,0.4,0.1\n2,0.2,0.3", "write the header in words"),
        (",K,Z\nK,1|0,0|1\nZ,0|1,1|0", "a pair of payoffs"),
        (PENALTY + "Column max,0.42,0.3", "'Column max' may be a total"),
        ("k,l,r,Row min\nl,0.42,0.05,0.05\nr,0.07,0.3,0.07", '--ignore "Row min"'),
        (PENALTY + "Average,0.245,0.175", "--keep Average"),
        (
            "kick,l,r,Total\nl,0.42,0.05,0.47\nr,0.07,0.3,0.37\nTotal,0.49,0.35,0.84",
            "--ignore Total",
        ),
        (',H,T\nH,"1,0","0,1"\nT,"0,1","1,0"', "a pair of payoffs"),
        (";C;D\nC;3,3;0,5\nD;5,0;1,1", "a pair of payoffs"),
        (',H,T\nH,"(1, -1)","(-1, 1)"\nT,"(-1, 1)","(1, -1)"', "a pair of payoffs"),
    ],
)
def test_a_doubtful_matrix_is_refused(save, text, message):
    with refused(message):
        read_matrix(save(text))


@pytest.mark.parametrize("costs", [[[1, 0], [0, 1], [0.5, 0.5]], [[1, 0], [0, 1], [1, 1]]])
def test_a_plain_move_that_equals_the_others_mean_or_sum_is_a_move(save, costs):
    text = "\n".join(",".join(map(str, row)) for row in costs)
    assert read_matrix(save(text)).costs.tolist() == costs


def test_a_first_row_of_typeset_fractions_is_no_header(save):
    assert read_matrix(save("½;¼\n1;0")).costs.tolist() == [[0.5, 0.25], [1, 0]]


def test_a_matrix_may_hold_rewards(save):
    matrix = read_matrix(save("a,b\n0.75,1\n0.5,0"), ReadOptions(rewards=True))
    assert matrix.costs.tolist() == [[0.25, 0], [0.5, 1]]


@pytest.mark.parametrize("kind", [int, float, bool])
@pytest.mark.parametrize("shape", [(6,), (90,), (3, 50)])
def test_labels_as_numpy_prints_and_saves_them(tmp_path, save, kind, shape):
    bits = (np.arange(np.prod(shape)) > 1).astype(int).reshape(shape)
    array = bits.astype(kind)
    np.savetxt(tmp_path / "saved.txt", array, header="y")
    np.save(tmp_path / "saved.npy", array)
    texts = str(array), repr(array), str(array.tolist()), str(list(array))
    printed = [save(text, f"{number}.txt") for number, text in enumerate(texts)]
    for path in tmp_path / "saved.txt", tmp_path / "saved.npy", *printed:
        rounds = read(path, "binary")
        assert (rounds.labels.tolist(), list(rounds.games)) == ([*bits.flat], [shape[-1]]), path


@pytest.mark.parametrize(
    "text", ["tensor([0., 1., 1.], device='cuda:0')", "Array([0, 1, 1], dtype=int32)", "(0, 1, 1)"]
)
def test_labels_as_other_libraries_print_them(save, text):
    assert read(save(text, "a.txt"), "binary").labels.tolist() == [0, 1, 1]


@pytest.mark.parametrize("header", ["", "a b c"])
def test_costs_as_numpy_saves_them(tmp_path, header):
    costs = np.random.default_rng(0).random((4, 3))
    np.savetxt(tmp_path / "a.txt", costs, header=header)
    assert read(tmp_path / "a.txt", "experts").labels.tolist() == costs.tolist()


@pytest.mark.parametrize("first", ["HTTHHT", "h t t h", "heads tails heads", "Al: ABBABAAB", "H"])
def test_a_game_in_other_symbols_is_no_title(save, first):
    with refused("line 1"):
        read(save(first + "\n0110100\n1001011\n0101101", "a.txt"), "binary")


def test_a_title_may_have_brackets(save):
    assert len(read(save("Results [day 1]\n0110\n1001", "a.txt"), "binary").labels) == 8


def test_an_abbreviated_array_is_refused(save):
    with refused("numpy.savetxt"):
        read(save(str(np.arange(2000) % 2), "a.txt"), "binary")


@pytest.mark.parametrize("gap", [" ", "\t", ", "])
def test_arff_s_cells_may_be_set_apart_by_spaces(save, gap):
    top = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {no,yes}\n@data\n"
    rounds = read(
        save(top + '1_0.5_"yes" % a remark\n-1_2_no'.replace("_", gap), "a.arff"), "classification"
    )
    assert (rounds.instances.tolist(), rounds.labels.tolist()) == ([[1, 0.5], [-1, 2]], [1, -1])


def test_arff_with_another_separator_is_told_its_own(save):
    with refused("with a comma as the separator"):
        read(save("@attribute a real\n@attribute y real\n@data\n1;2", "a.arff"), "regression")


@pytest.mark.parametrize(("name", "text"), [("a.VW", "1 |a\n-1 |b"), ("a.svm", "1 | 3 7\n-1 | 2")])
def test_vowpal_wabbit_s_format_is_named_without_named_features(save, name, text):
    with refused("Vowpal Wabbit"):
        read(save(text, name), "classification")


@pytest.mark.parametrize("name", ["a.vw", "a.txt", "a.svm", "a.dat", "train"])
def test_vowpal_wabbit_s_format_is_named(save, name):
    with refused("Vowpal Wabbit"):
        read(save("1 'first |words price:0.5 new\n-1 | price:0.8", name), "classification")
