"""A table of prices gives each asset's price relatives in the order of time, or is refused."""

import io
import re
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from arena import UsageError
from arena.data.files import read_rounds
from arena.data.options import ReadOptions

RELATIVES = [[1.1, 0.95], [12 / 11, 21 / 19], [13 / 12, 20 / 21]]
DAYS = ["2024-01-02", "2024-01-03", "2024-01-04", "2024-01-05"]
PRICES = ["10,20", "11,19", "12,21", "13,20"]


@pytest.fixture
def read(tmp_path):
    def read(data, cells="prices", **options):
        if isinstance(data, str):
            (tmp_path / "a.csv").write_text(data, encoding="utf-8")
            data = tmp_path / "a.csv"
        said = {cells: True} if cells else {}
        return read_rounds(data, "portfolio", ReadOptions(**options, options=said))

    return read


def table(header, times=DAYS, rows=PRICES, order=1):
    return "\n".join([header, *[f"{t},{row}" for t, row in zip(times, rows, strict=True)][::order]])


def refused(message):
    return pytest.raises(UsageError, match=re.escape(message))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("name", "times"),
    [
        ("trade_date", "20240102 20240103 20240104 20240105"),
        ("Stichtag", "20231229 20240102 20240103 20240104"),
        ("", "202311 202312 202401 202402"),
        ("yyyymm", "202311 202401 202402 202406"),
        ("", "2023Q3 2023Q4 2024Q1 2024Q2"),
        ("when", "Q3-2023 Q4-2023 Q1-2024 Q2-2024"),
        ("", "2023-W51 2023-W52 2024-W01 2024-W02"),
        ("", "2021 2022 2023 2024"),
        ("", "Jan Feb Mar Apr"),
        ("", "FY8 FY9 FY10 FY11"),
        ("Month", "2023.11 2023.12 2024.01 2024.02"),
        ("month,year", "11,2023 12,2023 1,2024 2,2024"),
        ("Date,Time", "2024-01-02,09:30 2024-01-02,16:00 2024-01-03,09:30 2024-01-03,16:00"),
    ],
)
def test_rows_play_in_the_order_of_time(read, name, times, order):
    assert read(table(f"{name},A,B", times.split(), order=order)).labels.tolist() == RELATIVES


YFINANCE = (
    "Price,Close,Close,High,High,Volume,Volume\nTicker,A,LOW,A,LOW,A,LOW\nDate,,,,,,",
    "Date,A.Close,LOW.Close,A.High,LOW.High,A.Volume,LOW.Volume",
    "Price,Adj Close,Adj Close,Close,Close,Volume,Volume\nTicker,A,LOW,A,LOW,A,LOW\nDate,,,,,,",
    "Ticker,A,LOW,A,LOW,A,LOW\nPrice,Close,Close,High,High,Volume,Volume\nDate,,,,,,",
    "Date" + "".join(f',"{(f, a)}"' for f in ("Close", "Low", "Volume") for a in ("A", "LOW")),
)


@pytest.mark.parametrize("header", YFINANCE)
def test_a_download_of_several_tickers_plays_their_closes(read, header):
    text = table(header, rows=[f"{row},30,40,5000,{n}000" for n, row in enumerate(PRICES, 1)])
    frame = pd.read_csv(io.StringIO(text), header=[0, 1] if "\n" in header else 0, index_col=0)
    for data in text, frame, frame[::-1]:
        rounds = read(data)
        assert (rounds.labels.tolist(), rounds.columns) == (RELATIVES, ("A", "LOW"))


def test_a_download_whose_dates_became_a_column_plays_too(read):
    text = "Price,Date,Close,Close\nTicker,,X,Z\n0,2024-01-02,8,50\n1,2024-01-03,10,40"
    assert read(text).labels.tolist() == [[1.25, 0.8]]


def test_a_closed_day_may_have_a_volume(read):
    rows = ["8,5,50,5", "NA,0,NA,0", "10,7,40,5"]
    text = table("Date,X.Close,X.Volume,Z.Close,Z.Volume", DAYS[:3], rows)
    assert read(text).labels.tolist() == [[1.25, 0.8]]


@pytest.mark.parametrize(
    "times",
    [
        "05012024 04012024 03012024 02012024",
        "1052024 1042024 1032024 12292023",
        "2024.75 2024.5 2024.25 2024",
        "45296.5 45295.5 45294.5 45293.5",
        "240105 240104 240103 240102",
        "1704412800 1704326400 1704240000 1704153600",
        "avril mars février janvier",
    ],
)
@pytest.mark.parametrize("name", ["Stand", ""])
def test_times_that_cannot_be_read_never_play_backwards(read, name, times):
    with refused("the order of the rows is unknown") as refusal:
        read(table(f"{name},A,B", times.split()))
    assert "--ignore" not in str(refusal.value)


@pytest.mark.parametrize("gap", ["null,null", ",", ".,.", "#N/A,#N/A", "Bank holiday,"])
def test_a_closed_day_is_left_out_and_told(read, gap):
    rounds = read(table("Date,A,B", [*DAYS, "2024-01-08"], [*PRICES[:2], gap, *PRICES[2:]]))
    assert rounds.labels.tolist() == RELATIVES
    assert "left out line 4" in rounds.describe("assets")


@pytest.mark.parametrize(
    "text",
    [
        "A,B\n$10.50,$2000\n$21.00,$1000",
        'A,B\n$10.50,"$2,000.00"\n$21.00,"$1,000.00"',
        "A;B\n10,50 €;2.064,50 €\n21,00 €;1.032,25 €",
        "A;B\n10,5;2\u202f064,5\n21;1\u202f032,25",
        "Date;A;B\n2024-01-10;10,5;2064,5\n2024-01-11;21;1032,25",
        "A;B\nHK$10.50;2'064.50\nHK$21.00;1'032.25",
        "Tag;A;B\n1.2.2024;1999,12;2001,02\n2.2.2024;3998,24;1000,51",
        "date,7203,6758\n2024-01-10,10.5,2000\n2024-01-11,21,1000",
    ],
)
def test_prices_as_spreadsheets_format_them(read, text):
    assert read(text).labels.tolist() == [[2, 0.5]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("date,permno,prc\n2024-01-02,1,10\n2024-01-02,2,50\n2024-01-03,1,11", "dates repeat"),
        ("date,t,c,v\n2024-01-02,A,1,9\n2024-01-03,A,2,8\n2024-01-02,B,3,7", "dates repeat"),
        (table("Date,Symbol,Kurs,Umsatz", rows=[f"A,{row}" for row in PRICES]), "name the asset"),
        (table("Date,Close/Last,Volume"), "one asset's"),
        (table("Price,Close,High\nTicker,A,A\nDate,,"), "one asset's"),
        (table("Date,bid,ask"), "one asset's"),
        ("Kurs,Umsatz\n10.1,52000\n10.2,31000\n10.3,78000", "one asset's"),
        ("o,h,l,c\n25.9,26.8,25.8,26.4\n26,26.1,25.1,25.9\n25.8,26.1,25.7,26", "one asset's"),
        ("Auf;Hoch;Tief;Zu\n10,2;10,9;10,1;10,8\n10,8;11,2;10,6;11,2", "one asset's"),
        ("máx,mín,cierre\n10.9,10.1,10.8\n11.2,10.6,10.7\n11.6,10.5,11.5", "one asset's"),
        ("code,cours\n7203,10.5\n6758,50.5\n7203,11.5\n6758,49.5", "name the asset"),
        ("A;B\n8,00 zł;5\n9,00 zł;6", "without a currency sign"),
        ("A,B\n$10,$20\n€11,$21", "another currency sign"),
        (table("n,A,B", "4321"), "name it `date`"),
        (table("serial,A,B", [45299, 45296, 45295, 45294]), "name it `date`"),
        (table("Date,openPrice,closePrice"), "one asset's"),
        ("id,price\n1,10\n2,50\n1,11\n2,49", "one asset's"),
        ("A,B\nUSD10,20\nUSD11,21", "'USD10' is not a finite number"),
        ("A,B,Remarks\n10,20,checked\n11,21,\n12,19,", "--ignore Remarks"),
        (table("n,A,B", "1234"), "--ignore n"),
        (table(",A,B", ["mars 24", "févr. 24", "janv. 24", "déc. 23"]), "order of the rows"),
    ],
)
def test_a_table_that_is_not_one_price_for_each_asset_and_time_is_refused(read, text, message):
    with refused(message) as refusal:
        read(text)
    assert "--ignore" not in str(refusal.value) or "--ignore" in message


@pytest.mark.parametrize("rows", [20, 60, 500])
@pytest.mark.parametrize("assets", [2, 10])
def test_prices_are_told_from_relatives_because_they_persist(read, rows, assets):
    for seed in range(20):
        relatives = np.exp(np.random.default_rng(seed).normal(0, 0.01, (rows, assets)))
        assert read(relatives, None).labels.tolist() == relatives.tolist()
        with refused("--prices"):
            read(relatives.cumprod(axis=0), None)


RESCALINGS = {
    "by the first row": lambda prices: prices / prices[0],
    "by the last row": lambda prices: prices / prices[-1],
    "by the mean": lambda prices: prices / prices.mean(axis=0),
    "as exchange rates": lambda prices: prices * [1.09, 0.92, 1.04],
}


@pytest.mark.parametrize("rescaling", RESCALINGS)
@pytest.mark.parametrize("rows", [2, 3, 5, 8, 12])
def test_a_few_prices_near_one_never_play_as_relatives(read, rows, rescaling):
    rng = np.random.default_rng(rows)
    for _ in range(100):
        prices = np.exp(rng.normal(0, 0.005, (rows, 3))).cumprod(axis=0)
        with refused("--prices for prices, --returns for gains such as 0.02, or --relatives"):
            read(RESCALINGS[rescaling](prices), None)


@pytest.mark.parametrize("rows", [2, 3, 5, 8, 12])
def test_a_few_true_relatives_play_with_no_option(read, rows):
    rng, played = np.random.default_rng(rows), 0
    for _ in range(100):
        with suppress(UsageError):
            played += len(read(np.exp(rng.normal(0, 0.005, (rows, 3))), None).labels) == rows
    assert played >= 95


def test_a_dozen_rows_of_growing_wealth_are_not_relatives(read):
    rng = np.random.default_rng(0)
    for _ in range(100):
        with refused("--prices"):
            read(np.exp(rng.normal(0, 0.005, (12, 3))).cumprod(axis=0), None)


@pytest.mark.parametrize("rounds", [2, 50])
def test_a_textbook_s_market_plays_as_relatives_and_its_prices_do_not(read, rounds):
    relatives = np.tile([[1, 2], [1, 0.5]], (rounds, 1))
    assert read(relatives, None).labels.tolist() == relatives.tolist()
    with refused("--prices"):
        read(np.tile([[1, 1], [1, 2]], (rounds, 1)), None)


def test_monthly_prices_that_are_repeated_for_each_day_are_not_relatives(read):
    with refused("--prices"):
        read(np.repeat([[1.01, 0.98], [1.03, 0.97], [1.06, 0.99]], 20, axis=0), None)


@pytest.mark.parametrize("text", ["A,B\n70.4,2064\n72.7,2034", "A,B\n1.09,1.27\n1.1,1.26"])
def test_an_option_settles_what_the_cells_are(read, text):
    with refused("--prices for prices, --returns for gains such as 0.02, or --relatives"):
        read(text, None)
    assert (len(read(text).labels), len(read(text, "relatives").labels)) == (1, 2)


@pytest.mark.parametrize("rows", ["0.0045,0.0051\n0.0042,0.0012", "0.45%,0.51%\n0.42%,0.12%"])
def test_returns_are_one_less_than_relatives(read, rows):
    with refused("look like returns"):
        read(f"A,B\n{rows}", None)
    twin = read("A,B\n1.0045,1.0051\n1.0042,1.0012", None)
    assert read(f"A,B\n{rows}", "returns").labels == pytest.approx(twin.labels)


def test_returns_in_percent_are_not_played_as_shares(read):
    with refused("percentages"):
        read("A,B\n0.45,-0.51\n1.42,0.82", "returns")


def test_the_dow_jones_as_prices_is_refused_until_it_is_called_so(read, data):
    relatives = pd.read_csv(data / "djia.csv")
    with refused("--prices"):
        read(relatives.cumprod(), None)
    assert read(relatives.cumprod()).labels == pytest.approx(relatives.to_numpy()[1:])
