"""Making a history of one's own tables."""

from contextlib import suppress
from dataclasses import replace
from io import StringIO

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics import DataError, fit, make_history
from analytics.sources.frames import NEEDED

TABLES = {
    "bouts": """fight_id,date,first_id,second_id,outcome,method,end_round,end_seconds,division,title
2,2024-09-14,Cy,Ana,second,dec,3,300,Flyweight,true
1,2024-03-02,Ana,Bo,first,ko,2,95,,""",
    "rounds": """fight_id,round,fighter_id,sig_landed,sig_attempted
1,2,Bo,3,12
1,2,Ana,14,22
1,1,Ana,9,20
1,1,Bo,8,30""",
    "fighters": "fighter_id,name,born\nAna,Ana Reis,1995-05-01",
    "scorecards": "fight_id,first,second\n2,28,29",
    "lines": "fight_id,first\n2,0.4",
}


def tables(table="bouts", old="", new=""):
    texts = {**TABLES, table: TABLES[table].replace(old, new)}
    return {name: pd.read_csv(StringIO(text)) for name, text in texts.items()}


def test_what_is_left_out_is_worked_out():
    history = make_history(**tables())
    assert history.bouts[["seconds", "title"]].to_dict("index") == {
        "1": {"seconds": 395, "title": False},
        "2": {"seconds": 900, "title": True},
    }
    assert history.rounds[["round", "side", "seconds", "sig_landed"]].to_numpy().tolist() == [
        [1, 0, 300, 9],
        [1, 1, 300, 8],
        [2, 0, 95, 14],
        [2, 1, 95, 3],
    ]
    assert history.rounds["knockdowns"].isna().all()
    assert list(history.fighters["name"]) == ["Ana Reis", "Cy", "Bo"]
    assert fit(history).forecast("Ana Reis", "Bo").chance(0) >= 0.5


def test_a_historys_own_tables_make_it_again(history):
    again = make_history(**vars(history))
    for name, table in vars(history).items():
        pd.testing.assert_frame_equal(getattr(again, name), table)


@pytest.mark.parametrize("with_rounds", [True, False])
def test_the_needed_columns_are_enough_to_learn_who_is_better(history, with_rounds):
    recent = history.bouts.tail(400).reset_index()[[*NEEDED["bouts"], "scheduled_rounds"]]
    rounds = history.rounds[history.rounds["fight_id"].isin(recent["fight_id"])][list(NEEDED["rounds"])]
    snapshot = fit(make_history(recent, rounds if with_rounds else None))
    fighters = snapshot.tables.fighters()
    lead = fighters["wins"] - fighters["losses"]
    assert snapshot.forecast(lead.idxmax(), lead.idxmin(), primes=False).chance(0) > 0.55


@pytest.mark.parametrize(
    ("table", "old", "new", "message"),
    [
        ("bouts", "outcome", "winner", "bouts has no column outcome"),
        ("bouts", "first,ko", "Ana,ko", "bouts.outcome is “Ana” for fight_id 1, but must be one of first"),
        ("bouts", ",ko,", ",TKO,", "bouts.method is “TKO”"),
        ("bouts", "2024-03-02", "spring", "bouts.date is “spring” for fight_id 1, but must be a date"),
        ("bouts", "2024-03-02", "03/02/2024", "must be a date"),
        ("bouts", "\n1,", "\n2,", "fight_id is “2”, but must be unique"),
        ("bouts", "Ana,Bo", "Ana,Ana", "second_id is “Ana”"),
        ("bouts", "Ana,Bo", "Ana,", "second_id .* must be given"),
        ("bouts", "2,95", "2,1:35", "end_seconds is “1:35” .* a whole number"),
        ("bouts", "2,95", "0,95", "end_round .* from 1 to 9"),
        ("bouts", "dec,3", "dec,5", "scheduled_rounds .* must be given for every bout"),
        ("bouts", "Flyweight", "Atomweight", "division is “Atomweight”"),
        ("bouts", "true", "belt", "True or False"),
        ("rounds", "1,2,Bo", "7,2,Bo", "rounds.fight_id is “7”, but must be one of the bouts"),
        ("rounds", "1,2,Bo", "1,2,Cy", "one of that bout's two fighters"),
        ("rounds", "1,2,Bo", "1,2,Ana", "once for each of the two fighters"),
        ("rounds", "1,2,", "1,3,", "a round that was fought"),
        ("rounds", "14,22", "14 of 22,22", "sig_landed .* must be a number"),
        ("rounds", "14,22", "22,14", "no more than sig_attempted"),
        ("rounds", "14,22", "-1,22", "0 or more"),
        ("fighters", "05-01", "05-01\nAna,Ana Two,", "fighters.fighter_id is “Ana”, but must be unique"),
        ("scorecards", "2,28", "9,28", "scorecards.fight_id is “9”"),
        ("lines", "0.4", "-150", "lines.first is “-150.0” for fight_id 2, but must be a chance"),
    ],
)
def test_a_bad_table_is_refused_with_its_column_and_row(table, old, new, message):
    with pytest.raises(DataError, match=message):
        make_history(**tables(table, old, new))


@settings(max_examples=20)
@given(st.data())
def test_any_one_cell_gives_a_history_or_a_clear_error(data):
    given_tables = {name: table.astype(object) for name, table in tables().items()}
    table = given_tables[data.draw(st.sampled_from(list(TABLES)))]
    column = data.draw(st.sampled_from(list(table)))
    table.loc[0, column] = data.draw(st.none() | st.floats() | st.integers() | st.text(max_size=5))
    with suppress(DataError):
        assert len(make_history(**given_tables).bouts) == 2


def test_fitting_checks_a_history_that_was_changed_by_hand(history):
    with pytest.raises(DataError, match=r"rounds\.fight_id"):
        fit(replace(history, bouts=history.bouts.tail(50)))
    with pytest.raises(DataError, match="no bouts"):
        fit(history.before("1990-01-01"))
    with pytest.raises(DataError, match="A DataFrame is not a History"):
        fit(history.bouts)
