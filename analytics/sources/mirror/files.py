"""The mirror's six files, and the checks that none of them is cut short."""

from pathlib import Path

import pandas as pd

from analytics.errors import DataError
from analytics.sources.tables import describe_rows, parse_cells, parse_id, read_table, require_most

EVENTS = "ufc_event_details.csv"
LISTINGS = "ufc_fight_details.csv"
RESULTS = "ufc_fight_results.csv"
STATS = "ufc_fight_stats.csv"
NAMES = "ufc_fighter_details.csv"
TAPES = "ufc_fighter_tott.csv"  # The "tale of the tape": each fighter's measurements.

LANDED_OF_THROWN = {
    "SIG.STR.": "sig",
    "TOTAL STR.": "total",
    "TD": "td",
    "HEAD": "head",
    "BODY": "body",
    "LEG": "leg",
    "DISTANCE": "distance",
    "CLINCH": "clinch",
    "GROUND": "ground",
}
COUNTS = {"KD": "knockdowns", "SUB.ATT": "sub_attempts", "REV.": "reversals"}
COLUMNS = {
    EVENTS: ("EVENT", "DATE", "URL"),
    LISTINGS: ("EVENT", "BOUT", "URL"),
    RESULTS: (
        "EVENT",
        "BOUT",
        "OUTCOME",
        "WEIGHTCLASS",
        "METHOD",
        "ROUND",
        "TIME",
        "TIME FORMAT",
        "DETAILS",
        "URL",
    ),
    STATS: ("EVENT", "BOUT", "ROUND", "FIGHTER", "CTRL", *COUNTS, *LANDED_OF_THROWN),
    NAMES: ("FIRST", "LAST", "NICKNAME", "URL"),
    TAPES: ("FIGHTER", "HEIGHT", "WEIGHT", "REACH", "STANCE", "DOB", "URL"),
}
OPTIONAL_COLUMNS = {RESULTS: ("REFEREE",)}
FILES = tuple(COLUMNS)


def read_file(folder: Path, name: str, notes: list[str]) -> pd.DataFrame:
    """One file's rows. Where it has a URL column, `id` holds the id in it."""
    rows = read_table(folder / name, COLUMNS[name], OPTIONAL_COLUMNS.get(name, ()))
    if rows.empty:
        raise DataError(f"{name} has no rows.")
    # A row is whole if its last column is.
    if "URL" in rows:
        rows["id"] = parse_cells(rows["URL"], parse_id, object)
        whole = rows["id"].notna()
    else:
        without_statistics = (rows["ROUND"] == "") & (rows["BOUT"] != "")
        whole = rows["GROUND"].str.fullmatch(r"\d+ of \d+|-+") | without_statistics
    if not whole.iloc[-1] and not _ends_in_newline(folder / name):
        raise DataError(f"{name} is cut short: it stops in the middle of line {rows.index[-1]}.")
    notes += describe_rows(name, rows[~whole], "left out, as it is incomplete", *COLUMNS[name][:2])
    require_most(name, ~whole, "of its rows are incomplete")
    return rows[whole]


def _ends_in_newline(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(-1, 2)
        return file.read() in (b"\n", b"\r")
