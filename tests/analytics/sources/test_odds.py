from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from analytics.errors import DataError
from analytics.sources.odds.match import match_lines
from analytics.sources.odds.read import as_chances, read_odds
from bot.config import Settings
from bot.demo.fiction.odds import american
from bot.feeds.odds import PUBLIC_ADDRESS, odds_address

HEADER = "R_fighter,B_fighter,R_odds,B_odds,date"
METHODS = "r_dec_odds,b_dec_odds,r_sub_odds,b_sub_odds,r_ko_odds,b_ko_odds"
ROW = "Ann Able,Bea Best,-400,400,2024-06-01"


@pytest.fixture
def read(tmp_path):
    def written(text, notes=None):
        (path := tmp_path / "odds.csv").write_text(text, encoding="utf-8", newline="")
        return read_odds(path, [] if notes is None else notes)

    return written


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n{ROW}\n",
        "RedFighter,BlueFighter,RedOdds,BlueOdds,RedExpectedValue,Date\n"
        "Ann Able,Bea Best,-400.0,400.0,25,2024-06-01",
        "\ufeffOdds\r\n\r\nDATE;b odds;r odds;R Fighter;B Fighter\r\n;;;;\r\n"
        "1 June 2024;+400,0;−400;Ann Able;Bea Best\r\n",
        f"{HEADER}\n{ROW}\nCy,Di,,,2024-06-01\nEd,Flo,N/A,-,2024-06-01\n{HEADER}\nGus\n",
    ],
)
def test_the_file_as_its_keeper_and_others_save_it(read, text):
    rows = read(text)
    assert rows[["R_fighter", "date"]].to_numpy().tolist() == [["Ann Able", pd.Timestamp("2024-06-01")]]
    assert as_chances(rows)["first"].tolist() == pytest.approx([0.8])


@pytest.mark.parametrize(
    ("prices", "chance"),
    [('"-1,900","1,900"', 0.95), ("-1.900,1 900", 0.95), ("(400),4.00E+02", 0.8), ("EVEN,100-", 0.5)],
)
def test_prices_as_spreadsheets_write_them(read, prices, chance):
    assert as_chances(read(f"{HEADER}\nA,B,{prices},2024-06-01"))["first"].item() == pytest.approx(chance)


@given(chance=st.floats(0.08, 0.92), margin=st.floats(1.0, 1.05))
def test_a_chance_survives_being_priced(chance, margin):
    rows = pd.DataFrame({"R_odds": [american(chance * margin)], "B_odds": [american((1 - chance) * margin)]})
    rows = rows.reindex(columns=[*rows, *METHODS.split(",")])
    assert as_chances(rows)["first"].item() == pytest.approx(chance, abs=0.005)


CELLS = st.one_of(
    st.sampled_from(["-9e99", "9e99", "-100000", "100000", "-110", "0", "2024-06-01", "A"]),
    st.text('-+().,e0159 "\n', max_size=6),
)


@given(cells=st.lists(CELLS, min_size=2, max_size=3))
@example(cells=["-9e99", "9e99"])
def test_any_row_gives_a_chance_short_of_certain_or_a_clear_error(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text(f"{HEADER}\nA,B,{','.join(cells)},2024-06-01\n{ROW}\n", encoding="utf-8")
    with suppress(DataError):
        assert as_chances(read_odds(path, []))["first"].between(0, 1, inclusive="neither").all()


def test_a_few_odd_rows_are_left_out_with_a_note(read):
    notes = []
    rows = read(f"{HEADER}\n{ROW}\nCy,Di,140,800,2024-06-01\nEd,Flo,-110,-110,soon\n", notes)
    assert len(rows) == 1
    assert [note.partition("(")[2] for note in notes] == [
        f"the first is line {n}); left out." for n in (4, 3)
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no column"),
        ("<html>Not found</html>", "a web page"),
        ("R_fighter,B_fighter,date\nA,B,2024-06-01", "no column R_odds, B_odds"),
        (f"{HEADER}\n", "no row with two prices"),
        (f"{HEADER}\nA,B,1.25,5.00,2024-06-01", "not American odds.*line 2"),
        (f"{HEADER}\nA,B,400,400,2024-06-01", "not American odds"),
        (f"{HEADER}\nA,B,-400,400,01/06/2024", "dates are not written like"),
    ],
)
def test_a_file_that_cant_be_trusted_names_the_cause(read, text, cause):
    with pytest.raises(DataError, match=cause):
        read(text)


@pytest.mark.parametrize("methods", [METHODS, "RedDecOdds,BlueDecOdds,RSubOdds,BSubOdds,RKOOdds,BKOOdds"])
def test_a_line_follows_its_fighters_into_historys_order(read, mirror, methods):
    bout = mirror.bout("Bea Best", "Ann Able")
    text = f"{HEADER},{methods}\n{ROW},150,900,900,1900,233.33,1900\n"
    (line,) = match_lines(read(text), mirror.read()).loc[[bout]].to_numpy()
    assert line == pytest.approx([0.2, 0.05, 0.05, 0.1, 0.3, 0.1, 0.4], abs=1e-3)
    incomplete = match_lines(read(text.replace(",150,", ",,")), mirror.read())
    assert incomplete.loc[bout].dropna().to_dict() == {"first": pytest.approx(0.2)}


@pytest.mark.parametrize(
    ("row", "chance"),
    [
        ("Tecia Torres,Weili Zhang,2024-06-01", 0.8),
        ("ZHANG WEILI,Técia Pennington,2024-06-02", 0.2),
        ("Tiny Tornado,Zhangweili,2024-06-01", 0.8),
        ("Roberto Sanches,Joby Sanchez,2024-06-01", 0.2),
        ("Tecia Pennington,Zhang Weili,2024-06-08", None),
        ("Tecia Pennington,Late Withdrawal,2024-06-01", None),
        ("Sanchez,Sanchez,2024-06-01", None),
    ],
)
def test_names_as_the_file_spells_them(read, mirror, row, chance):
    mirror.fighter("Tecia Pennington", nickname="The Tiny Tornado")
    mirror.bout("Tecia Pennington", "Zhang Weili")
    mirror.bout("Joby Sanchez", "Roberto Sanchez")
    lines = match_lines(read(f"R_fighter,B_fighter,date,R_odds,B_odds\n{row},-400,400"), mirror.read())
    assert lines["first"].tolist() == pytest.approx([chance] if chance else [])


@pytest.mark.parametrize(
    ("settings", "address"),
    [
        ({}, PUBLIC_ADDRESS),
        ({"mirror_url": "http://mine.invalid/"}, "http://mine.invalid/ufc-master.csv"),
        ({"history_dir": "here"}, None),
        ({"history_dir": "here", "odds_url": "http://mine.invalid/o.csv"}, "http://mine.invalid/o.csv"),
        ({"odds_file": "o.csv", "odds_url": "http://mine.invalid/o.csv"}, None),
        ({"offline": True, "odds_url": "http://mine.invalid/o.csv"}, None),
    ],
)
def test_lines_come_from_where_history_does(settings, address):
    assert odds_address(Settings(**{"offline": False} | settings)) == address


def test_the_real_file_agrees_with_another_record_of_the_same_lines(real_snapshot, shared):
    lines = real_snapshot.history.lines["first"]
    key = pd.read_csv(shared / "data/reference/odds.csv", dtype={"fight_id": str}, index_col="fight_id")
    gaps = (lines - key["decimal_second"] / key.sum(axis=1)).dropna().abs()
    assert len(gaps) > 6250
    assert (gaps > 0.2).sum() < 10
