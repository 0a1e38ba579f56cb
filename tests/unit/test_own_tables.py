"""Which columns of a table become features, and what their cells are read as."""

import csv

import numpy as np
import pytest

from pacnotes import datasets

N = 200
ROWS = np.arange(N)
RNG = np.random.default_rng(0)
NOISE = RNG.normal(size=N).round(3)


@pytest.fixture
def read(tmp_path):
    """Reads these columns, saved beside a class by which the rows are sorted."""

    def save_and_read(columns, separator=",", **options):
        n = len(next(iter(columns.values())))
        classes = ["ab"[2 * row >= n] for row in range(n)]
        with (tmp_path / "mine.csv").open("w", newline="", encoding="utf-8") as file:
            rows = [[*columns, "Class"], *zip(*columns.values(), classes, strict=True)]
            csv.writer(file, delimiter=separator).writerows(rows)
        return datasets.labelled(tmp_path / "mine.csv", label="Class", **options)

    return save_and_read


IDENTIFIERS = {
    "from one": ("x", ROWS + 1),
    "unnamed": ("", ROWS),
    "saved twice by pandas": ("Unnamed: 0", ROWS // 100),
    "downwards": ("x", N - ROWS),
    "as decimals": ("x", ROWS * 1.0),
    "as times": ("x", (ROWS / 10).round(1)),
    "with thousands marked": ("x", [f"{row:,}" for row in range(1, 1500)]),
    "all in thousands": ("x", [f"{5000 + row**2:,}" for row in ROWS]),
    "with rows deleted": ("x", np.cumsum(RNG.integers(1, 900, N))),
    "starting again": ("x", ROWS % 70),
    "several rows each": ("x", ROWS // 4 + 1),
    "shuffled": ("x", RNG.permutation(N)),
    "shuffled, with one far off": ("x", RNG.permutation([*range(N - 1), 99999])),
    "a sample of the rows": ("x", RNG.choice(5 * N, N, replace=False)),
    "long codes": ("x", RNG.integers(10**8, 10**9, N)),
    "leading zeros": ("x", [f"{code:06}" for code in RNG.integers(10**6, size=N)]),
    "called an id": ("customerID", RNG.integers(9, size=N)),
    "called a number": ("Patient no.", RNG.integers(10**5, size=N)),
    "called a person": ("Subject", [f"S{row // 4}" for row in ROWS]),
    "a short file": ("x", [1, 2, 3, 4]),
}


@pytest.mark.parametrize(("name", "cells"), IDENTIFIERS.values(), ids=IDENTIFIERS)
def test_row_numbers_and_identifiers_are_left_out(read, name, cells):
    noise = np.resize(NOISE, len(cells))
    title = repr(name) if name else "the unnamed column 1"
    with pytest.warns(UserWarning, match=f"row numbers or identifiers.*: {title}. To choose"):
        points, _, names = read({name: cells, "Noise": noise})
    assert names == ("Noise",)
    assert points[:, 0].tolist() == noise.tolist()


MEASUREMENTS = {
    "Age": np.sort(RNG.integers(18, 80, N)),
    "Salary": RNG.integers(20_000, 150_000, N),
    "Length": np.sort(RNG.uniform(1, 9, N)).round(3),
    "Number of rooms": RNG.integers(1, 30, N),
    "Body mass index": RNG.integers(15, 45, N),
    "Reynolds number": RNG.uniform(100, 900, N).round(1),
    "Paid": RNG.integers(2, size=N),
    "#": RNG.uniform(size=N).round(2),
    "Index": RNG.uniform(90, 110, N).round(1),
    "Year": 2007 + ROWS // 70,
}


@pytest.mark.filterwarnings("error")
def test_measurements_are_kept(read):
    points, _, names = read(MEASUREMENTS)
    assert names == tuple(MEASUREMENTS)
    assert np.array_equal(points.T, list(MEASUREMENTS.values()))


@pytest.mark.filterwarnings("error")
def test_a_column_that_is_asked_for_is_used(read):
    assert read({"ID": ROWS}, features=["ID"]).points[:, 0].tolist() == ROWS.tolist()


def test_codes_remarks_and_empty_columns_are_left_out(read):
    others = {"x": [f"P-{row}" for row in ROWS], "Note": ["ill"] + [""] * (N - 1), "y": [""] * N}
    with pytest.warns(UserWarning, match="categories: 'x'. .* empty: 'Note', 'y'"):
        assert read({"Noise": NOISE, **others}).names == ("Noise",)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$1,200.00", "-$5.50", "$-3", "($7.25)", "$ (2)", "$ -"], [1200, -5.5, -3, -7.25, -2, 0]),
        (["$1,200", "$950", "12"], [1200, 950, 12]),
        (["1.200,50 €", "-3,00\u00a0€"], [1200.5, -3]),
        (["R$ 1.200,50", "R$ 3,00"], [1200.5, 3]),
        (["12%", "-0.5%", "100 %", "0"], [0.12, -0.005, 1, 0]),
        (["TRUE", "FALSE", "true"], [1, 0, 1]),
    ],
)
@pytest.mark.parametrize("separator", ",;")
def test_a_cell_is_read_as_the_spreadsheet_shows_it(read, cells, values, separator):
    assert read({"x": cells}, separator).points[:, 0].tolist() == values


def test_each_category_is_a_feature(read):
    columns = {"Sex": ["M", "F", "NA", "M"], "Cost": ["$2", "", "$1", "$5"]}
    points, _, names = read(columns, gaps=True)
    assert names == ("Sex=F", "Sex=M", "Cost")
    expected = [[0, 1, 2], [1, 0, np.nan], [np.nan, np.nan, 1], [0, 1, 5]]
    assert np.array_equal(points, expected, equal_nan=True)


TEXTS = ["Win a prize, now", 'Dear Bo,\nsee "you" at 5, then', "Lunch is at noon", "Free cash now"]


def test_a_column_of_texts_gives_the_texts(read):
    with pytest.warns(UserWarning, match="identifiers.*'id'"):
        alone = read({"id": [7, 3, 9, 4], "Message": TEXTS})
    chosen = read({"Size": [3, 1, 4, 1], "Message": TEXTS}, features=["Message"])
    assert alone.points.tolist() == chosen.points.tolist() == TEXTS
    assert read({"Message": TEXTS}).names == ("Message",)


@pytest.mark.parametrize(
    ("columns", "features", "message"),
    [
        ({"x": ["$1", "€2"]}, None, r"line 3: '€2' .* is not in \$"),
        ({"x": ["12%", "12"]}, None, "line 3: '12' .* is not in %"),
        ({"x": ["1", "2", "1%2"]}, None, "line 4: '1%2' .* is not a number"),
        ({"x": ["M", "F", "m", "M"]}, None, "line 4: 'm' .* also written 'M'"),
        ({"x": ["M", "", "M"]}, None, "line 3: .* is empty.*gaps=True"),
        ({"x": ROWS}, None, "no column is a feature.*row numbers.*'x'.*features="),
        ({"x": [3, 1, 4, 1], "y": TEXTS}, ["x", "y"], "line 2: .*'y'.*name it alone"),
    ],
)
def test_a_fault_is_named(read, columns, features, message):
    with pytest.raises(ValueError, match=message):
        read(columns, features=features)
