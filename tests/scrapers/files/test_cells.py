from datetime import UTC, date, datetime, time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrapers.files import cells, dates
from scrapers.files.cells import Range
from scrapers.files.table import Column, FileError, Table

WIDE = Range(-1e6, 1e6)


def table(*texts, delimiter=";"):
    rows = np.arange(len(texts))
    return Table("t.csv", rows + 2, {"x": Column(texts, rows)}, delimiter)


@pytest.mark.parametrize(
    ("texts", "allowed", "first"),
    [
        (["1,169", "2,5"], WIDE, 1.169),
        (["1,169", "2.5"], WIDE, 1169),
        (["1.169"], Range(0, 3000, whole=True), 1169),
        (["1,169"], Range(0, 10), 1.169),
        (["0,125"], WIDE, 0.125),
        (["1.234,5"], WIDE, 1234.5),
        (["1 234"], WIDE, 1234),
        (["−3"], WIDE, -3),
        (["1e-05"], WIDE, 0.00001),
        (["63%"], cells.CHANCE, 0.63),
        (["63 %"], cells.PERCENTAGE, 63),
    ],
)
def test_numbers(texts, allowed, first):
    assert cells.numbers(table(*texts), "x", allowed)[0] == first


def test_a_number_with_two_meanings_is_an_error_unless_the_file_uses_commas_between_cells():
    assert cells.numbers(table("1.169", delimiter=","), "x", WIDE)[0] == 1.169
    with pytest.raises(FileError, match=r"row 3: x '1\.169' could be 1\.169 or 1169"):
        cells.numbers(table("4", "1.169"), "x", WIDE)


@pytest.mark.parametrize("text", ["inf", "1e999", "1_0", "1,2,3", "e5", ".e5", ".", "12 points"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(FileError, match="is not a number"):
        cells.numbers(table(text), "x", WIDE)


@given(st.integers(-(10**7), 10**7), st.sampled_from([".,", ",.", ", "]))
def test_any_number_reads_back_under_any_marks(cents, marks):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(".,", marks))
    assert cells.numbers(table(text), "x", WIDE)[0] == cents / 100


@given(
    st.dates(date(1897, 1, 1), date(2100, 1, 1)),
    st.sampled_from(
        ["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%b-%Y", "%A, %B %d, %Y"]
    ),
)
def test_any_date_reads_back_once_a_neighbour_settles_the_order(day, spelling):
    assert dates.days(table(f"{day:{spelling}}", f"{date(2024, 9, 28):{spelling}}"), "x")[0] == day


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["03/03/2024", "01/02/2024"], "row 3: x '01/02/2024' could have the day or the month first"),
        (["28/09/2024", "09/28/2024", "01/02/2024"], "row 4: .* could have the day or the month first"),
        (["19:40 01/02/2024"], "could have the day or the month first"),
        (["30/02/2024"], "is not a date"),
        (["28 September"], "is not a whole date"),
        (["28/09/24"], "needs a full year"),
        (["28 Sep 2024 14:30 AEST"], "is not a date"),
    ],
)
def test_a_doubtful_date_is_an_error(texts, message):
    with pytest.raises(FileError, match=message):
        dates.days(table(*texts), "x")


def test_the_season_gives_a_short_year_its_century():
    found = dates.moments(table("28/09/24", "28/09/24", "15-Jan-00"), "x", [1924, 2024, 1999])
    assert [moment.year for moment in found] == [1924, 2024, 2000]


@pytest.mark.parametrize(
    "text", ["2024-09-28T04:30Z", "28/09/2024 4:30", "2024-09-28 14:30+10:00", "28 Sep 2024 4:30 am UTC"]
)
def test_instants(text):
    assert dates.instants(table(text), "x", []) == [datetime(2024, 9, 28, 4, 30, tzinfo=UTC)]


@pytest.mark.parametrize("text", ["19:40", "19:40:00", "7:40 PM", "7.40pm", "1940", "19h40"])
def test_times(text):
    assert dates.times(table(text), "x")[0] == time(19, 40)


@given(st.text("0123456789 .,:/-+%eTZam", min_size=1, max_size=24) | st.text(min_size=1))
@pytest.mark.parametrize("read", [dates.days, dates.times, lambda *column: cells.numbers(*column, WIDE)])
def test_any_cell_gives_a_value_or_an_error_with_its_row(read, text):
    try:
        outcome = read(table(text), "x")[0]
    except FileError as error:
        outcome = str(error).startswith("t.csv, row 2: x ") or None
    assert outcome is not None
