"""The rules that a History must keep to, each with an error that names the first row to break it."""

from collections.abc import Collection

import pandas as pd

from analytics.errors import DataError
from analytics.history import (
    CATCHWEIGHT,
    DIVISIONS,
    LANDED_OF_THROWN,
    LINES,
    MAX_ROUNDS,
    OPEN_WEIGHT,
    STATS,
    History,
)

OUTCOMES = ("first", "second", "draw", "nc")
METHODS = ("ko", "sub", "dec", "dq", "other")


def check_history(history: History) -> None:
    """Raise DataError unless the models can be fitted to this history."""
    if not isinstance(history, History):
        kind = type(history).__name__
        raise DataError(f"A {kind} is not a History. Make one with read_history or make_history.")
    check_bouts(history.bouts.reset_index(), history.fighters.index)
    _check_rounds(history.rounds, history.bouts)
    require_known_bouts("scorecards", history.scorecards, history.bouts)
    lines = history.lines.reset_index()
    for column in LINES:
        is_a_chance = lines[column].between(0, 1, inclusive="neither")
        may_be_unknown = lines[column].isna() & (column != "first")
        require("lines", lines, column, is_a_chance | may_be_unknown, "a chance between 0 and 1")


def require(name: str, table: pd.DataFrame, column: str, holds: "pd.Series[bool]", wanted: str) -> None:
    """Raise DataError unless `holds` is true of every row. `wanted` says what `column` should have been."""
    faulty = table[~holds.to_numpy(bool)]
    if faulty.empty:
        return
    row = faulty.iloc[0]
    key = "fight_id" if "fight_id" in table else "fighter_id"
    where = "" if column == key else f" for {key} {row[key]}"
    others = f" {len(faulty):,} rows have this fault." if len(faulty) > 1 else ""
    raise DataError(f"{name}.{column} is “{row[column]}”{where}, but must be {wanted}.{others}")


def require_known_bouts(name: str, table: pd.DataFrame, bouts: pd.DataFrame) -> None:
    require(name, table, "fight_id", table["fight_id"].isin(bouts.index), "one of the bouts")


def check_bouts(bouts: pd.DataFrame, fighter_ids: Collection[str]) -> None:
    """`bouts` has its `fight_id` as a column."""

    def require_one_of(column: str, allowed: Collection[str]) -> None:
        require("bouts", bouts, column, bouts[column].isin(allowed), f"one of {', '.join(allowed)}")

    if bouts.empty:
        raise DataError("The history has no bouts.")
    require("bouts", bouts, "fight_id", ~bouts["fight_id"].duplicated(), "unique")
    require("bouts", bouts, "date", bouts["date"] == bouts["date"].cummax(), "in order, oldest first")
    for column in ("first_id", "second_id"):
        require("bouts", bouts, column, bouts[column].isin(fighter_ids), "one of the fighters")
    require("bouts", bouts, "second_id", bouts["first_id"] != bouts["second_id"], "another than first_id")
    require_one_of("outcome", OUTCOMES)
    require_one_of("method", METHODS)
    require_one_of("division", (*DIVISIONS, CATCHWEIGHT, OPEN_WEIGHT))
    for column in ("end_round", "scheduled_rounds"):
        require("bouts", bouts, column, bouts[column].between(1, MAX_ROUNDS), f"from 1 to {MAX_ROUNDS}")
    require("bouts", bouts, "end_seconds", bouts["end_seconds"] >= 0, "0 or more")


def _check_rounds(rounds: pd.DataFrame, bouts: pd.DataFrame) -> None:
    require_known_bouts("rounds", rounds, bouts)
    last_round = rounds["fight_id"].map(bouts["end_round"])
    require("rounds", rounds, "round", rounds["round"].between(1, last_round), "a round that was fought")
    sides = rounds.groupby(["fight_id", "round"])["side"]
    paired = (sides.transform("size") == 2) & (sides.transform("sum") == 1)
    require("rounds", rounds, "round", paired, "given once for each of the two fighters")
    for stat in STATS:
        require("rounds", rounds, stat, ~(rounds[stat] < 0), "0 or more")
    for kind in LANDED_OF_THROWN:
        too_many = rounds[f"{kind}_landed"] > rounds[f"{kind}_attempted"]
        require("rounds", rounds, f"{kind}_landed", ~too_many, f"no more than {kind}_attempted")
