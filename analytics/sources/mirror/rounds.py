"""Round statistics, which the mirror ties to a bout only by the event's and the fighters' names."""

import re

import numpy as np
import pandas as pd

from analytics.sources.mirror.bouts import round_lengths
from analytics.sources.mirror.files import COUNTS, LANDED_OF_THROWN, RESULTS, STATS
from analytics.sources.tables import describe_rows, parse_cells, parse_count, parse_seconds, require_most
from analytics.text import fold

_LANDED_OF_THROWN = re.compile(r"(\d{1,3}) of (\d{1,3})", re.IGNORECASE)
_ROUND = re.compile(r"(?:round )?(\d)", re.IGNORECASE)
_UNKNOWN = ("--", "---")


def read_rounds(
    stats: pd.DataFrame, listed: pd.DataFrame, bouts: pd.DataFrame, notes: list[str]
) -> pd.DataFrame:
    """Each fighter's statistics in each round.

    `listed` has every fight_id with its folded event and bout; `bouts` has the bouts kept.
    """
    rows = _tie_to_bouts(stats, listed)
    _check_coverage(bouts, rows, notes)
    numbered = stats["ROUND"] != ""
    strays = stats[numbered & ~stats.index.isin(rows.index)].drop_duplicates(["EVENT", "BOUT"])
    notes += describe_rows(STATS, strays, "left out, as it matches no result", "EVENT", "BOUT")

    rows["bout_number"] = pd.Index(bouts["fight_id"]).get_indexer(pd.Index(rows["fight_id"]))
    rows = rows[(rows["bout_number"] >= 0) & numbered[rows.index]]
    rows = _whole_rounds(rows, bouts, stats, notes).sort_values(["bout_number", "round", "side"])

    needed = bouts[["first_id", "second_id", "end_round", "end_seconds"]]
    bout = needed.iloc[rows["bout_number"].to_numpy()].set_axis(rows.index)
    full_length = round_lengths(bouts["time_format"])[rows["bout_number"], rows["round"] - 1]
    rows["fighter_id"] = bout["first_id"].where(rows["side"] == 0, bout["second_id"])
    rows["seconds"] = bout["end_seconds"].where(rows["round"] == bout["end_round"], full_length)
    return rows.join(_numbers(stats.loc[rows.index], notes))


def _whole_rounds(
    rows: pd.DataFrame, bouts: pd.DataFrame, stats: pd.DataFrame, notes: list[str]
) -> pd.DataFrame:
    """The rows of rounds that were fought, and that have a row for each fighter."""
    last_round = bouts["end_round"].to_numpy()[rows["bout_number"]]
    possible = rows["side"].notna() & rows["round"].between(1, last_round)
    usable = rows[possible].drop_duplicates(["bout_number", "round", "side"])
    paired = usable.duplicated(["bout_number", "round"], keep=False)
    odd = stats.loc[rows.index[~possible].union(usable.index[~paired])]
    require_most(STATS, pd.Series(stats.index.isin(odd.index)), "rows fit no round")
    notes += describe_rows(
        STATS, odd, "left out, as it is not half of a round that was fought", "BOUT", "ROUND", "FIGHTER"
    )
    return usable[paired].astype({"round": int, "side": int})


def _check_coverage(bouts: pd.DataFrame, rows: pd.DataFrame, notes: list[str]) -> None:
    lacking = ~bouts["fight_id"].isin(rows["fight_id"])
    # The newest bouts may just be waiting for their statistics.
    waiting = bouts["date"] > bouts["date"][~lacking].max()
    require_most(STATS, lacking & ~waiting, "bouts have no rows")
    notes += describe_rows(RESULTS, bouts[lacking], f"it has no rows in {STATS}", "event", "bout")


def _tie_to_bouts(stats: pd.DataFrame, listed: pd.DataFrame) -> pd.DataFrame:
    """Gives each row its fight_id, round and side, keeping its line number."""
    rows = pd.DataFrame(
        {
            "event": parse_cells(stats["EVENT"], fold, object),
            "bout": parse_cells(stats["BOUT"], fold, object),
            "fighter": parse_cells(stats["FIGHTER"], fold, object),
            "round": parse_cells(stats["ROUND"], _round_number),
        }
    )
    # When two fighters met twice in a night, the second set of rows belongs to the second listing.
    rows["meeting"] = rows.groupby(["event", "bout", "fighter", "round"], dropna=False, sort=False).cumcount()
    known = listed.assign(meeting=listed.groupby(["event", "bout"]).cumcount())
    last_meeting = known.groupby(["event", "bout"])["meeting"].max().rename("last")
    rows = rows.join(last_meeting, on=["event", "bout"], how="inner")
    rows["meeting"] = np.minimum(rows["meeting"], rows["last"])
    rows = rows.join(known.set_index(["event", "bout", "meeting"]), on=["event", "bout", "meeting"])
    rows["side"] = np.array([_side(*pair) for pair in zip(rows["bout"], rows["fighter"], strict=True)], float)
    return rows[["fight_id", "round", "side"]]


def _side(bout: str, fighter: str) -> int | None:
    if bout.startswith(f"{fighter} vs "):
        return 0
    return 1 if bout.endswith(f" vs {fighter}") else None


def _round_number(text: str) -> int | None:
    found = _ROUND.fullmatch(text)
    return int(found[1]) if found else None


def _landed_of_thrown(text: str, part: int) -> int | None:
    found = _LANDED_OF_THROWN.fullmatch(text)
    return int(found[part]) if found and int(found[1]) <= int(found[2]) else None


def _numbers(stats: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    numbers = {name: parse_cells(stats[column], parse_count) for column, name in COUNTS.items()}
    numbers["control_seconds"] = parse_cells(stats["CTRL"], parse_seconds)
    for column, kind in LANDED_OF_THROWN.items():
        numbers[f"{kind}_landed"] = parse_cells(stats[column], lambda text: _landed_of_thrown(text, 1))
        numbers[f"{kind}_attempted"] = parse_cells(stats[column], lambda text: _landed_of_thrown(text, 2))

    sources = {**COUNTS, "CTRL": "control_seconds"} | {
        column: f"{kind}_landed" for column, kind in LANDED_OF_THROWN.items()
    }
    for column, name in sources.items():
        unreadable = numbers[name].isna() & ~stats[column].isin(_UNKNOWN)
        require_most(STATS, unreadable, f"values of {column} can't be read")
        notes += describe_rows(STATS, stats[unreadable], f"its {column} counts as unknown", "BOUT", column)
    return pd.DataFrame(numbers)
