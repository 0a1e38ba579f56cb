"""Files of one's own: the same result however they are saved, or a message with the cause."""

import pickle

import numpy as np
import pytest

from pacnotes import Box, datasets
from pacnotes.datasets._sheet import MOST_BYTES

HEADER = "Date,Max temp,Rain mm\n"
DAYS = "2024-01-02,7.5,0\n2024-01-13,-1.2,12.4\n2025-07-21,24,0.5\n"
CLEAN = HEADER + DAYS
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
BIRDS = "Length,Mass,Species\n39.1,3750,Adélie\n46.5,4500,Gentoo\n40,3250,Adélie\n"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "mine.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


@pytest.fixture
def leeds(saved):
    names = {"name": "Leeds", "temperature": "Max temp", "rain": "Rain mm", "date": "Date"}
    return lambda text, **options: datasets.weather(saved(text), **names | options)


@pytest.fixture
def birds(saved):
    return lambda text, **options: datasets.labelled(saved(text), label="Species", **options)


def dated(*dates):
    return HEADER + "".join(f'"{date}",1,1\n' for date in dates)


SAME = {
    "clean": CLEAN,
    "semicolons": EUROPEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "quotes": '"' + EUROPEAN.replace(";", '","').replace("\n", '"\n"')[:-1],
    "mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "sep": "\ufeffsep=;\n" + EUROPEAN,
    "titles": "Leeds, by day;;\nSaved;2025\n;;\n" + EUROPEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "spaces": CLEAN.replace(",", " , ").replace("Max temp", "max\u00a0 TEMP"),
    "trailing separators": HEADER + DAYS.replace("\n", ",\n"),
    "true minus": CLEAN.replace("-1.2", "−1.2"),
    "reordered": 'Rain mm,Note,Date,Max temp\n0.5,"hot,\ndry",2025-07-21,24\n'
    "0,,2024-01-02,7.5\n12.4,#N/A,2024-01-13,-1.2\n",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_every_way_of_saving_gives_the_same_days(leeds, text):
    town = leeds(text)
    assert town.points.tolist() == [[7.5, 0], [-1.2, 12.4], [24, 0.5]]
    assert town.dates.astype(str).tolist() == ["2024-01-02", "2024-01-13", "2025-07-21"]
    assert (town.name, town.years) == ("Leeds", (2024, 2025))


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (CLEAN.replace("12.4", "#DIV/0!"), 3, "'#DIV/0!' in column 'Rain mm' is not a number"),
        ("Leeds\n\n" + CLEAN.replace("12.4", ""), 5, "'Rain mm' is empty"),
        (CLEAN.replace("12.4", "nan"), 3, "not a number"),
        (CLEAN.replace("12.4", "1e999"), 3, "not a number"),
        (CLEAN.replace("12.4", "-99"), 3, "outside 0 to 2000 mm"),
        (CLEAN.replace("7.5", "75"), 2, 'units="us"'),
        (CLEAN.replace(",12.4", ""), 3, "only 2 of the header's 3"),
        (CLEAN.replace("12.4", "12,4"), 3, "has 4 cells"),
        (CLEAN.replace("\n", ",\n").replace(",\n", ",Note\n", 1).replace("7.5", "7,5"), 2, "5 ce"),
        (EUROPEAN.replace("12,4", "12.4"), 3, "decimal mark ','"),
        (CLEAN + "Total,30.3,12.9\n", 5, "'Total' in column 'Date' is not a date"),
        (CLEAN + "2024-01-02,1,1\n", 5, "same day as line 2"),
        (CLEAN.replace("\n", ",Rain mm\n"), 1, "columns 3 and 4 are both called 'Rain mm'"),
        (CLEAN.replace("Rain mm", "Rain"), 1, "no column is called 'Rain mm'.*'Rain'"),
        (CLEAN.replace("12.4", '"12.4'), 3, "Close each quote"),
        ('Date,Max temp,Rain mm,Note\n2024-01-01,1,1,"\n2024-01-02,1,1,"\n', 2, "stray quotes"),
        ("2023-01-01,1,1\n" + CLEAN, 1, "above the header"),
        (HEADER, 1, "no rows"),
        (HEADER + '2024-01-01,1,"1,234"\n', 2, "may be 1234 or 1.234. Give decimal="),
        ("Date;Max temp;Rain mm\n2024-01-01;1;1.234\n", 2, "may be 1.234 or 1234"),
        (dated("01/01/2024", "01/02/2024"), 3, "may be 2024-02-01 or 2024-01-02"),
        (dated("13/01/2024", "01/14/2024"), 3, "not a date of the form %d/%m/%Y"),
        (dated("31/01/24"), 2, "date_format="),
        (dated("45293"), 2, "Format the column as dates"),
        ((CLEAN + "é").encode("cp1252"), 5, "0xe9 is not utf-8.*encoding="),
    ],
)
def test_a_fault_is_named_with_its_line(leeds, text, line, message):
    with pytest.raises(ValueError, match=f"mine.csv, line {line}: .*{message}"):
        leeds(text)


@pytest.mark.parametrize(
    "dates",
    [
        ("02/01/2024", "13/01/2024"),
        ("1/2/2024 12:00 AM", "1/13/2024 12:00 AM"),
        ("2.1.2024", "13.1.2024"),
        ("20240102", "20240113"),
        ("2-Jan-2024", "13-Jan-2024"),
        ("January 2, 2024", "January 13, 2024"),
        ("2024-01-02T00:00:00Z", "2024-01-13T00:00:00Z"),
    ],
)
def test_dates_with_one_reading_need_no_format(leeds, dates):
    assert leeds(dated(*dates)).dates.astype(str).tolist() == ["2024-01-02", "2024-01-13"]


def test_options_settle_what_a_file_leaves_open(leeds):
    assert str(leeds(dated("01/02/24"), date_format="%m/%d/%y").dates[0]) == "2024-01-02"
    unclear = HEADER + '2024-01-01,1,"1,234"\n'
    assert [leeds(unclear, decimal=mark).points[0, 1] for mark in ".,"] == [1234, 1.234]
    assert leeds(CLEAN.encode("utf-16"), encoding="utf-16").points.shape == (3, 2)
    assert leeds(HEADER + "2024-01-01,68,0.5\n", units="us").points.tolist() == [[20, 12.7]]


@pytest.mark.parametrize("option", ["name", "rain", "units", "decimal", "date_format", "encoding"])
def test_a_bad_option_is_refused(leeds, option):
    with pytest.raises(ValueError, match="must be"):
        leeds(CLEAN, **{option: 3})


def test_one_column_cannot_be_both_measures(leeds):
    with pytest.raises(ValueError, match="asked for twice"):
        leeds(CLEAN, rain="max temp")


def test_empty_and_huge_files_are_refused(leeds):
    with pytest.raises(ValueError, match="has no header"):
        leeds("")
    with pytest.raises(ValueError, match="over 20 MB"):
        leeds(bytes(MOST_BYTES + 1))


def test_a_town_gives_its_seasons_and_its_frame(leeds):
    town = pickle.loads(pickle.dumps(leeds(CLEAN)))
    points, dates = town
    assert points is town.points is town[0]
    assert dates is town.dates
    assert town.in_months(6, 7, 8).tolist() == [[24, 0.5]]
    assert town.window(Box([10, 0], [30, 2])) == Box([-2, 0], [31, 11])
    with pytest.raises(ValueError, match="Leeds has no day"):
        town.in_months(3)
    with pytest.raises(ValueError, match="finite sides"):
        town.window(Box([0, 0], [np.inf, 1]))


def test_features_are_all_but_the_label_or_come_in_the_order_asked(birds):
    points, labels, names = birds(BIRDS.replace(",", ";").replace(".", ",").replace("50;", "50 ;"))
    assert points.tolist() == [[39.1, 3750], [46.5, 4500], [40, 3250]]
    assert (labels.tolist(), names) == (["Adélie", "Gentoo", "Adélie"], ("Length", "Mass"))
    noted = BIRDS.replace("\n", ",Note\n")
    assert birds(noted, features=["Mass", "Length"]).points.tolist() == points[:, ::-1].tolist()


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["1", "-1", "1.0"], [1, -1, 1]),
        (["é", "e\u0301"], ["é", "é"]),
        (["TRUE", "false"], [True, False]),
        (["good", "average", "average"], ["good", "average", "average"]),
    ],
)
def test_labels_keep_their_kind(birds, cells, labels):
    found = birds("x,Species\n" + "".join(f"1,{cell}\n" for cell in cells)).labels
    assert (found.tolist(), found.dtype) == (labels, np.array(labels).dtype)


def test_a_truth_table_has_no_row_of_totals(birds):
    assert len(birds("a,b,Species\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n").labels) == 4


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (BIRDS + "1,1,Total\n", 5, "row of totals"),
        (BIRDS + "125.6,11500,Summe\n", 5, "sum of the others"),
        (BIRDS + "1,1,#N/A\n", 5, "missing label"),
        (BIRDS + "1,1,gentoo\n", 5, "also written 'Gentoo'"),
        (BIRDS.replace("Length", ""), 1, "column 1 has values but no name"),
        (BIRDS.replace("Length", "Mass"), 1, "both called 'Mass'"),
        ("x,Species\n1,0\n2,0.5\n", 3, "not a class"),
    ],
)
def test_a_fault_in_examples_is_named_with_its_line(birds, text, line, message):
    with pytest.raises(ValueError, match=f"mine.csv, line {line}: .*{message}"):
        birds(text)


@pytest.mark.parametrize("gap", ["", "NA", "?", "#N/A", "nan"])
def test_a_gap_in_a_feature_is_kept_only_when_asked_for(birds, gap):
    text = BIRDS.replace(",", ";").replace(".", ",").replace("4500", gap)
    with pytest.raises(ValueError, match=r"line 3: .*'Mass'.*gaps=True"):
        birds(text)
    expected = [[39.1, 3750], [46.5, np.nan], [40, 3250]]
    assert np.array_equal(birds(text, gaps=True).points, expected, equal_nan=True)
    with pytest.raises(ValueError, match=r"line 3: .*'Species'"):
        birds(BIRDS.replace("Gentoo", gap), gaps=True)


def test_a_misprint_is_not_a_gap(birds):
    with pytest.raises(ValueError, match=r"'45oo' .* is not a number"):
        birds(BIRDS.replace("4500", "45oo"), gaps=True)
