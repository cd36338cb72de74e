"""A table in any supported spelling gives the clean table's figures, or a refusal."""

import csv
import io
import random
from datetime import date, timedelta

import numpy as np
import pytest

from arena import UsageError
from arena.data.files import read_rounds
from arena.data.matrices import read_matrix
from arena.data.options import ReadOptions

CASES = 250
DATES = ("%Y-%m-%d", "%Y%m%d", "%d.%m.%Y", "%m/%d/%Y", "%b %d, %Y", "%d-%b-%y")


def clean_table(kind, rng):
    """Return a header, rows of numbers, and the figures that they must give."""
    height, width = rng.randint(2, 12), rng.randint(2, 5)
    scale = {"portfolio": 3000, "regression": 2000}.get(kind, 1)
    digits = rng.choice([1, 2, 3])
    cells = [
        [round(rng.uniform(0.1, 1) * scale, digits) for _ in range(width)] for _ in range(height)
    ]
    header, numbers = list("abcde"[:width]), np.array(cells)
    if kind == "regression":
        header[-1] = "y"
    return header, cells, numbers[1:] / numbers[:-1] if kind == "portfolio" else numbers


def spelling_of_numbers(kind, rng):
    forms = ["{}", "{:.3f}", "{:+}", "{:.6e}", " {} ", "{:,}"]
    form = rng.choice(forms + {"portfolio": ["${:,.3f}", "{} €"]}.get(kind, ["{:.1%}"]))
    marks = str.maketrans(".,", ",.") if rng.random() < 0.3 else {}
    return lambda number: form.format(number).translate(marks), bool(marks)


def written(kind, header, cells, rng):
    """Return the table as somebody might save it."""
    spell, commas = spelling_of_numbers(kind, rng)
    rows = [list(map(spell, row)) for row in cells]
    first = rng.choice([None, "index", "dates" if kind == "portfolio" else "names"])
    if first == "dates":
        form, start = rng.choice(DATES), date(2024, 1, rng.randint(1, 28))
        rows = [[(start + timedelta(2 * n)).strftime(form), *row] for n, row in enumerate(rows)]
        if rng.random() < 0.3:
            gaps = [rng.choice(["", "null"])] * len(header)
            rows.insert(1, [(start + timedelta(1)).strftime(form), *gaps])
        rows = rows[:: rng.choice([1, -1])]
    elif first:
        rows = [[n if first == "index" else f"r{n}", *row] for n, row in enumerate(rows)]
    if first and rng.random() < 0.3:
        name, summary = rng.choice([("Total", np.sum), ("mean", np.mean)])
        rows.append([name, *map(spell, summary(cells, axis=0).round(3).tolist())])
    corner = rng.choice(["", "Date", "when"]) if first == "dates" else ""
    header = [name.upper() if rng.random() < 0.3 else name for name in header]
    if kind in ("experts", "matrix") and rng.random() < 0.2:
        header = list(range(len(header)))
    rows.insert(0, [corner, *header] if first else header)
    titles = [["Week 3"], ["Course", "CS101", "Autumn"], [], ["Saved", "2024-03-01"]]
    rows = rng.sample(titles, rng.randint(0, 2)) + rows
    if rng.random() < 0.3:  # A spreadsheet pads every row, and may leave a margin.
        width, margin = max(map(len, rows)), [""] * rng.randint(0, 1)
        rows = [margin + row + [""] * (width - len(row)) for row in rows]
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=rng.choice(";;\t" if commas else ",,;\t|"),
        lineterminator=rng.choice(["\n", "\r\n"]),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(rows)
    return rng.choice(["", "\ufeff"]) + text.getvalue()


def figures(kind, path):
    if kind == "matrix":
        return read_matrix(path).costs
    said = {"prices": True} if kind == "portfolio" else {}
    rounds = read_rounds(path, kind, ReadOptions(options=said))
    if kind == "regression":
        return np.column_stack([rounds.instances, rounds.labels])
    return rounds.labels


@pytest.mark.parametrize("kind", ["experts", "regression", "portfolio", "matrix"])
def test_a_table_gives_the_clean_figures_or_a_refusal(tmp_path, kind):
    path, refusals = tmp_path / "a.csv", 0
    for seed in range(CASES):
        rng = random.Random(seed)
        header, cells, expected = clean_table(kind, rng)
        path.write_bytes((text := written(kind, header, cells, rng)).encode())
        try:
            found = figures(kind, path)
        except UsageError:
            refusals += 1
            continue
        assert found.shape == expected.shape, text
        assert np.allclose(found, expected, rtol=1e-12, atol=0), text
    assert refusals < CASES / 4  # A reader that refused everything would pass the rest.
