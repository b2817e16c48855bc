"""From one's own DataFrames to a History."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from analytics.errors import DataError
from analytics.history import (
    BOUT_COLUMNS,
    FIGHTER_COLUMNS,
    LINES,
    OPEN_WEIGHT,
    ROUND_COLUMNS,
    ROUND_SECONDS,
    SCORECARD_COLUMNS,
    History,
)
from analytics.history_checks import check_bouts, check_history, require, require_known_bouts
from analytics.matchup import USUAL_ROUNDS
from analytics.sources.tables import parse_days

NEEDED = {
    "bouts": ("fight_id", "date", "first_id", "second_id", "outcome", "method", "end_round", "end_seconds"),
    "rounds": ("fight_id", "round", "fighter_id", "sig_landed", "sig_attempted"),
    "fighters": ("fighter_id",),
    "scorecards": ("fight_id", "first", "second"),
    "lines": ("fight_id", "first"),
}
COLUMNS = {
    "bouts": BOUT_COLUMNS,
    "rounds": ROUND_COLUMNS,
    "fighters": FIGHTER_COLUMNS,
    "scorecards": SCORECARD_COLUMNS,
    "lines": {"fight_id": "str", **dict.fromkeys(LINES, "float64")},
}
UNKNOWN: dict[str, Any] = {"str": "", "bool": False}  # By type. For the other types it is NaN.
LARGEST_COUNT = 10_000  # No round, score or count of seconds comes near it.
TRUTH_VALUES = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False}


def make_history(
    bouts: pd.DataFrame,
    rounds: pd.DataFrame | None = None,
    *,
    fighters: pd.DataFrame | None = None,
    scorecards: pd.DataFrame | None = None,
    lines: pd.DataFrame | None = None,
) -> History:
    """A History of one's own tables, which need only the columns in NEEDED. `History` describes them all.

    `bouts` also needs `scheduled_rounds` if any of them went past round 3.
    Ids can be any text. A fighter whom `fighters` lacks has their id as their name. Rows can be in any order,
    but one day's bouts are taken to be in the order fought. A bad table raises DataError.
    """
    bouts = _complete_bouts(_read("bouts", bouts))
    fighters = _complete_fighters(_read("fighters", fighters), bouts)
    check_bouts(bouts, fighters["fighter_id"])
    bouts_by_id = bouts.set_index("fight_id")
    rounds = _complete_rounds(_read("rounds", rounds), bouts_by_id)
    scorecards = _filled(_read("scorecards", scorecards), SCORECARD_COLUMNS, oriented=True)
    lines = _read("lines", lines)
    require_known_bouts("lines", lines, bouts_by_id)
    require("lines", lines, "fight_id", ~lines["fight_id"].duplicated(), "unique")
    history = History.of(fighters, bouts, rounds, scorecards).with_lines(lines.set_index("fight_id"))
    check_history(history)
    return history


def _read(name: str, given: pd.DataFrame | None) -> pd.DataFrame:
    """A table with every one of its COLUMNS, each converted to its type. What wasn't given is NaN."""
    if given is None:
        given = pd.DataFrame(columns=NEEDED[name])
    if not isinstance(given, pd.DataFrame):
        raise DataError(f"{name} must be a DataFrame, not a {type(given).__name__}.")
    ids_in_index = [level for level in given.index.names if level in COLUMNS[name] and level not in given]
    given = (given.reset_index(ids_in_index) if ids_in_index else given).reset_index(drop=True)
    _require_columns(name, given, NEEDED[name])
    table = given.reindex(columns=list(COLUMNS[name]))
    for column, kind in COLUMNS[name].items():
        converted, wanted = _convert(table[column], kind)
        # Only a count can be unknown in a needed column: early bouts have rounds without figures.
        may_be_unknown = column not in NEEDED[name] or kind.startswith("float")
        require(name, table, column, converted.notna() | (table[column].isna() & may_be_unknown), wanted)
        table[column] = converted
    return table


def _require_columns(name: str, table: pd.DataFrame, needed: Sequence[str]) -> None:
    if missing := [column for column in needed if column not in table]:
        raise DataError(f"{name} has no column {', '.join(missing)}. It needs {', '.join(needed)}.")
    if not table.columns.is_unique:
        raise DataError(f"{name} has two columns called {table.columns[table.columns.duplicated()][0]}.")


def _convert(cells: pd.Series, kind: str) -> tuple[pd.Series, str]:
    """The cells as values of this type, or NaN where they aren't, and the words for such a value."""
    match kind:
        case "str":
            return cells.astype("str"), "given"
        case "bool":
            return cells.astype("str").str.lower().map(TRUTH_VALUES), "True or False"
        case "int64":
            numbers = pd.to_numeric(cells, errors="coerce")
            is_a_count = numbers.isin(range(LARGEST_COUNT))
            return numbers.where(is_a_count), f"a whole number under {LARGEST_COUNT:,}"
        case "float32" | "float64":
            numbers = pd.to_numeric(cells, errors="coerce").astype(float)
            return numbers.where(np.isfinite(numbers)), "a number"
        case "object":
            is_a_list = cells.map(lambda cell: isinstance(cell, tuple | list)).astype(bool)
            return cells.where(is_a_list), "a tuple of names"
    return parse_days(cells.astype("str").fillna("")), "a date such as 2024-12-14"


def _filled(table: pd.DataFrame, types: Mapping[str, str], **defaults: Any) -> pd.DataFrame:
    """The table with its gaps filled from `defaults`, or else with their type's UNKNOWN."""
    unknown = {column: UNKNOWN[kind] for column, kind in types.items() if kind in UNKNOWN}
    filled = {
        column: table[column].astype(object).where(table[column].notna(), default)
        for column, default in (unknown | defaults).items()
    }
    return table.assign(**filled).astype({column: types[column] for column in filled})


def _complete_bouts(bouts: pd.DataFrame) -> pd.DataFrame:
    # Guessed from how bouts ended, it would tell the forecast that five-round bouts never end early.
    if (bouts["end_round"] > USUAL_ROUNDS).any():
        wanted = f"given for every bout, as some went past round {USUAL_ROUNDS}"
        require("bouts", bouts, "scheduled_rounds", bouts["scheduled_rounds"].notna(), wanted)
    bouts = bouts.sort_values("date", kind="stable")
    return _filled(
        bouts,
        BOUT_COLUMNS,
        event_id=bouts["date"].astype("str"),
        position=bouts.groupby("date").cumcount(ascending=False) + 1,
        division=OPEN_WEIGHT,
        scheduled_rounds=USUAL_ROUNDS,
        seconds=(bouts["end_round"] - 1) * ROUND_SECONDS + bouts["end_seconds"],
    )


def _complete_fighters(fighters: pd.DataFrame, bouts: pd.DataFrame) -> pd.DataFrame:
    require("fighters", fighters, "fighter_id", ~fighters["fighter_id"].duplicated(), "unique")
    ids = pd.concat([fighters["fighter_id"], bouts["first_id"], bouts["second_id"]]).drop_duplicates()
    fighters = fighters.set_index("fighter_id").reindex(pd.Index(ids, name="fighter_id")).reset_index()
    fighters["other_names"] = [
        tuple(names) if isinstance(names, tuple | list) else () for names in fighters["other_names"]
    ]
    return _filled(fighters, FIGHTER_COLUMNS, name=fighters["fighter_id"])


def _complete_rounds(rounds: pd.DataFrame, bouts: pd.DataFrame) -> pd.DataFrame:
    require_known_bouts("rounds", rounds, bouts)
    bout = bouts.loc[rounds["fight_id"]].set_axis(rounds.index)
    is_first, is_second = (rounds["fighter_id"] == bout[side] for side in ("first_id", "second_id"))
    require("rounds", rounds, "fighter_id", is_first | is_second, "one of that bout's two fighters")
    lengths = bout["end_seconds"].where(rounds["round"] == bout["end_round"], ROUND_SECONDS)
    rounds = _filled(rounds, ROUND_COLUMNS, seconds=lengths).assign(
        side=is_second.astype(int), bout_number=bouts.index.get_indexer(pd.Index(rounds["fight_id"]))
    )
    return rounds.sort_values(["bout_number", "round", "side"])
