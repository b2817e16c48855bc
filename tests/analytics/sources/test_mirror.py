import shutil
from contextlib import suppress
from datetime import date

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.errors import DataError
from analytics.sources.mirror.files import EVENTS, FILES, LISTINGS, RESULTS, STATS
from analytics.sources.mirror.read import read_mirror
from analytics.sources.read import read_history
from analytics.sources.tables import parse_days
from bot.demo.fiction import history as fiction
from tests.support.mirror import WORK, SmallMirror


@pytest.fixture(scope="module")
def year_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("year")
    fiction.write_history(folder, until=date(2025, 6, 30), years=1)
    return folder


@pytest.fixture
def year(year_dir, tmp_path):
    return shutil.copytree(year_dir, tmp_path / "year")


def test_a_card_is_read_from_its_opener_up_with_its_numbers(mirror):
    main = mirror.bout("A One", division="UFC Women's Flyweight Title", outcome="L/W", round=2, method="DQ")
    opener = mirror.bout("B Two", division="Ultimate Fighter 9 Light Heavyweight Tournament Title")
    history = mirror.read()
    columns = ["position", "division", "title", "outcome", "method", "seconds"]
    assert list(history.bouts[columns].itertuples(name=None)) == [
        (opener, 2, "Light Heavyweight", False, "first", "ko", 150),
        (main, 1, "Women's Flyweight", True, "second", "dq", 450),
    ]
    rounds = history.rounds.query("fight_id == @main")
    assert rounds[["round", "side", "seconds"]].to_numpy().tolist() == [
        [1, 0, 300],
        [1, 1, 300],
        [2, 0, 150],
        [2, 1, 150],
    ]
    assert list(rounds.iloc[0][["knockdowns", "sig_landed", "td_attempted", "control_seconds"]]) == [
        1,
        12,
        3,
        65,
    ]


def test_early_bouts_have_long_rounds_and_unknown_numbers(mirror):
    old = ["1.0", *WORK[1:8], "--", *WORK[9:]]
    fight = mirror.bout("A One", round=2, format="1 Rnd + OT (12-3)", work=old)
    blank = mirror.bout("B Two", format="No Time Limit", time="15:49")
    mirror.rows[STATS][-2:] = [[*row[:2], *[""] * 17] for row in mirror.rows[STATS][-2:]]
    history = mirror.read()
    assert list(history.bouts.loc[[fight, blank], "seconds"]) == [870, 949]
    assert list(history.rounds["seconds"]) == [720, 720, 150, 150]
    assert history.rounds["control_seconds"].isna().all()
    assert (history.rounds["knockdowns"] == 1).all()
    assert not [note for note in mirror.notes if STATS in note]


def test_two_bouts_of_one_pair_on_one_night_keep_their_own_numbers(mirror):
    rematch, first = mirror.bout("A One"), mirror.bout("A One", work=["0", *WORK[1:]])
    assert mirror.read().rounds.groupby("fight_id")["knockdowns"].sum().to_dict() == {rematch: 2, first: 0}


def test_scorecards_are_turned_to_the_order_of_the_names(mirror):
    note = "Point Deducted: Low Blow by McBrideRon McCarthy 27 - 29.Al Day Jr. 29 - 28.27 - 30."
    won = mirror.bout("A One", method="Decision - Split", details=note)
    lost = mirror.bout(
        "B Two", outcome="L/W", method="Decision - Unanimous", details="Technical DecisionAl Day 27 - 30."
    )
    drawn = mirror.bout("C Three", outcome="D/D", method="Decision - Split", details="Al Day 28 - 28.")
    assert list(mirror.read().scorecards.itertuples(index=False, name=None)) == [
        (drawn, "Al Day", 28, 28, False, False),
        (lost, "Al Day", 27, 30, True, False),
        (won, "Ron McCarthy", 29, 27, True, True),
        (won, "Al Day Jr.", 28, 29, True, True),
        (won, "", 30, 27, True, True),
    ]


@pytest.mark.parametrize("scraped_again", [True, False])
def test_a_renamed_events_bout_counts_once_under_the_new_name(mirror, scraped_again):
    fight = mirror.bout("A One", event="Old Name")
    mirror.bout("A One", fight_id=fight)
    if not scraped_again:
        del mirror.rows[RESULTS][1], mirror.rows[STATS][2:]
    history = mirror.read()
    assert history.bouts["event"].to_dict() == {fight: "Night 1"}
    assert len(history.rounds) == 2


def test_an_event_may_be_listed_before_its_results_and_results_before_their_numbers(mirror):
    mirror.event("Tonight", "July 06, 2024")
    mirror.event("Next week", "July 13, 2024")
    mirror.rows[LISTINGS].append(["Next week", "X vs. Y", "http://x/00000000000000ff"])
    tonight = mirror.bout("B Two", event="Tonight")
    mirror.rows[STATS].clear()
    earlier = mirror.bout("A One")
    history = mirror.read()
    assert list(history.bouts.index) == [earlier, tonight]
    assert set(history.rounds["fight_id"]) == {earlier}


def test_odd_rows_are_reported_and_the_rest_are_read(mirror):
    mirror.bout("No Event", event="Road to Nowhere")
    mirror.bout("No Result", outcome="")
    mirror.bout("Olly Opponent")
    garbled = mirror.bout("A One", round=2, work=[WORK[0], "9 of 3", *WORK[2:]])
    mirror.rows[STATS].pop()
    mirror.rows[RESULTS].insert(0, ["a stray line"])
    good = mirror.bout("B Two")
    history = mirror.read()
    assert list(history.bouts.index) == [good, garbled]
    assert list(history.rounds["sig_landed"].fillna(-1)) == [12, 12, -1, -1]
    notes = "\n".join(mirror.notes)
    for expected in (
        "line 2 (a stray line",
        "Road to Nowhere",
        "No Result",
        "one fighter",
        "9 of 3",
        "Round 2",
    ):
        assert expected in notes


def cut_in_a_row(text):
    return text[: text.index("\n", len(text) // 2) + 12]


def cut_between_rows(text):
    return text[: text.index("\n", len(text) // 2) + 1]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (cut_in_a_row, "cut short"),
        (cut_between_rows, "cut short"),
        (lambda text: "<!DOCTYPE html><title>Just a moment</title>", "a web page"),
        (lambda text: "NEW" + text, "has no column"),
        (lambda text: "", "has no column"),
        (lambda text: text.partition("\n")[0], "no rows"),
    ],
)
def test_a_damaged_file_is_named(year, name, spoil, message):
    (year / name).write_text(spoil((year / name).read_text("utf-8")), "utf-8")
    with pytest.raises(DataError, match=f"{name}.*{message}"):
        read_history(year)


def test_files_saved_by_a_spreadsheet_read_the_same(year):
    clean = read_history(year)
    for name in FILES:
        table = pd.read_csv(year / name, dtype=str).iloc[:, ::-1]
        if name == EVENTS:
            table["DATE"] = pd.to_datetime(table["DATE"]).dt.strftime("%d/%m/%Y")
        text = table.rename(columns=str.title).to_csv(sep=";", index=False, lineterminator="\r\n")
        (year / name).write_text(f"My export\r\n\r\n{text};;;\r\n", "utf-8-sig", newline="")
    saved, notes = read_mirror(year)
    assert not notes
    assert all(getattr(saved, table).equals(getattr(clean, table)) for table in vars(clean))


def test_a_date_that_could_be_either_way_round_is_not_guessed():
    days = parse_days(
        pd.Series(["01/02/2024", "03/03/2024", "14 Dec 2024", "2024-12-14 00:00:00", "May 2024"])
    )
    assert list(days.dt.strftime("%F").fillna("")) == ["", "2024-03-03", "2024-12-14", "2024-12-14", ""]


@settings(max_examples=60)
@given(name=st.sampled_from(FILES), at=st.floats(0, 1), lost=st.integers(0, 30), junk=st.binary(max_size=6))
def test_any_damage_gives_a_history_or_a_clear_error(tmp_path_factory, name, at, lost, junk):
    mirror = SmallMirror(tmp_path_factory.mktemp("damaged"))
    mirror.fighter("A One")
    mirror.bout("A One", method="Decision - Split", round=3, details="Al Day 28 - 29.")
    mirror.bout("B Two")
    mirror.write()
    content = (mirror.folder / name).read_bytes()
    start = round(at * len(content))
    (mirror.folder / name).write_bytes(content[:start] + junk + content[start + lost :])
    with suppress(DataError):
        history = read_history(mirror.folder)
        assert {*history.bouts["first_id"], *history.bouts["second_id"]} <= set(history.fighters.index)
        assert (history.rounds.groupby(["fight_id", "round"]).size() == 2).all()


def test_the_fictional_history_has_the_awkward_cases(history, history_dir):
    bouts, names = history.bouts, history.fighters["name"]
    fought = pd.concat([bouts["first_id"], bouts["second_id"]]).value_counts().rename(names)
    assert fought[fiction.VETERAN] >= 40
    assert len(fought[fiction.NAMESAKE]) == 2
    assert fiction.DEBUTANT in set(names) - set(fought.index)
    assert set(bouts["outcome"]) == {"first", "second", "draw", "nc"}
    assert set(bouts["method"]) == {"ko", "sub", "dec", "dq", "other"}
    assert set(bouts["date"].dt.day_name()) == {"Saturday"}
    assert not read_mirror(history_dir)[1]


def test_withholding_a_fictional_card_changes_nothing_else(year, tmp_path):
    fiction.write_history(tmp_path, until=date(2025, 6, 30), years=1, withhold=1)
    whole = read_history(year)
    assert read_history(tmp_path).rounds.equals(whole.before(whole.bouts["date"].max()).rounds)
