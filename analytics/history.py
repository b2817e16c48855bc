"""UFC history in the one normal form that every model reads."""

from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analytics.arguments import Day, to_day

# Each division's limit. Heavyweights come in well under theirs, so that figure is their usual weight.
POUNDS = {
    "Flyweight": 125,
    "Bantamweight": 135,
    "Featherweight": 145,
    "Lightweight": 155,
    "Welterweight": 170,
    "Middleweight": 185,
    "Light Heavyweight": 205,
    "Heavyweight": 245,
    "Women's Strawweight": 115,
    "Women's Flyweight": 125,
    "Women's Bantamweight": 135,
    "Women's Featherweight": 145,
}
DIVISIONS = tuple(POUNDS)
CATCHWEIGHT = "Catchweight"
OPEN_WEIGHT = "Open Weight"
ROUND_SECONDS = 300  # Some early rounds were longer.

SIDES = ("first", "second")  # By side: a bout's `outcome` if that side won, and the start of its columns.
LONGEST_BOUT = 5  # The most rounds that are forecast, or judged.
MAX_ROUNDS = 9  # The most that a history may give a bout. A few early ones went to overtime.

LANDED_OF_THROWN = ("sig", "total", "td", "head", "body", "leg", "distance", "clinch", "ground")
STATS = (
    "knockdowns",
    "sub_attempts",
    "reversals",
    "control_seconds",
    *(f"{kind}_{count}" for kind in LANDED_OF_THROWN for count in ("landed", "attempted")),
)

METHOD_PRICES = tuple(f"{side}_{method}" for side in SIDES for method in ("ko", "sub", "dec"))
LINES = ("first", *METHOD_PRICES)

_DAY = "datetime64[us]"
FIGHTER_COLUMNS = {
    **dict.fromkeys(("fighter_id", "name", "nickname", "stance"), "str"),
    "other_names": "object",
    **dict.fromkeys(("height_in", "reach_in", "weight_lb"), "float64"),
    "born": _DAY,
}
BOUT_COLUMNS = {
    **dict.fromkeys(("fight_id", "event_id", "event"), "str"),
    "date": _DAY,
    "position": "int64",
    **dict.fromkeys(("first_id", "second_id", "division"), "str"),
    **dict.fromkeys(("title", "interim"), "bool"),
    **dict.fromkeys(("outcome", "method", "method_label", "details", "referee"), "str"),
    **dict.fromkeys(("scheduled_rounds", "end_round", "end_seconds", "seconds"), "int64"),
}
ROUND_COLUMNS = {
    "fight_id": "str",
    **dict.fromkeys(("round", "side"), "int64"),
    "fighter_id": "str",
    "seconds": "int64",
    **dict.fromkeys(STATS, "float32"),  # It holds a count exactly, or NaN, in half the memory.
}
SCORECARD_COLUMNS = {
    **dict.fromkeys(("fight_id", "judge"), "str"),
    **dict.fromkeys(("first", "second"), "int64"),
    **dict.fromkeys(("oriented", "deduction"), "bool"),
}


def who_won(bouts: pd.DataFrame) -> NDArray[np.bool_]:
    """Bouts by sides. Neither side won a draw or a no contest."""
    return np.column_stack([bouts["outcome"] == side for side in SIDES])


def split_or_majority(bouts: pd.DataFrame) -> "pd.Series[bool]":
    """The decisions on which the judges disagreed."""
    return bouts["method_label"].str.contains("Split|Majority")


def _no_lines() -> pd.DataFrame:
    return pd.DataFrame(index=pd.Index([], dtype="str", name="fight_id"), columns=LINES, dtype=float)


@dataclass(frozen=True, eq=False)
class History:
    """Fighters, bouts, rounds, scorecards and closing lines.

    The mirror's ids are 16 hex digits. Side 0 is a bout's first name. An unknown number is NaN, never 0.

    fighters, indexed by `fighter_id`, those with no bout yet included:
        name, nickname, stance ("" if unknown), other_names (a tuple of other spellings),
        height_in, reach_in, weight_lb, born.
    bouts, indexed by `fight_id`, in the order they were fought:
        event_id, event, date, position (1 is the main event), first_id, second_id,
        division (one of DIVISIONS, CATCHWEIGHT or OPEN_WEIGHT),
        title (bool: for a belt, and not a tournament), interim (bool: that belt was an interim one),
        outcome ("first", "second", "draw" or "nc"), method ("ko", "sub", "dec", "dq" or "other"),
        method_label (as published, such as "Decision - Split"), details, referee ("" if unknown),
        scheduled_rounds, end_round, end_seconds (into that round), seconds (of the whole bout).
    rounds, two rows for each round that has statistics, in bout, round and side order:
        fight_id, round, side, fighter_id, seconds (of that round), and STATS.
    scorecards, a row for each judge of a decision:
        fight_id, judge, first, second (bout totals, deductions already taken off),
        oriented (False for a draw or no contest, where nothing says whose total is whose),
        deduction (True if the referee took a point in that bout).
    lines, indexed by `fight_id`, for the bouts that have one, as chances with the margin taken off:
        first (that the first name wins), and METHOD_PRICES (all six, summing to 1, or none).
    """

    fighters: pd.DataFrame
    bouts: pd.DataFrame
    rounds: pd.DataFrame
    scorecards: pd.DataFrame
    lines: pd.DataFrame = field(default_factory=_no_lines)

    @classmethod
    def of(
        cls, fighters: pd.DataFrame, bouts: pd.DataFrame, rounds: pd.DataFrame, scorecards: pd.DataFrame
    ) -> "History":
        """The normal form of whole, sound tables with their ids as columns. Others need `make_history`."""

        def typed(table: pd.DataFrame, types: dict[str, str]) -> pd.DataFrame:
            return table[list(types)].astype(types).reset_index(drop=True)

        return cls(
            typed(fighters, FIGHTER_COLUMNS).set_index("fighter_id"),
            typed(bouts, BOUT_COLUMNS).set_index("fight_id"),
            typed(rounds, ROUND_COLUMNS),
            typed(scorecards, SCORECARD_COLUMNS),
        )

    def __repr__(self) -> str:
        return f"<History of {len(self.bouts):,} bouts, {len(self.lines):,} with a closing line>"

    @property
    def last_day(self) -> date:
        """The date of the newest bout."""
        day: date = self.bouts["date"].max().date()
        return day

    def with_lines(self, lines: pd.DataFrame) -> "History":
        """The same history with these closing lines, less any for bouts that it lacks."""
        known = self.bouts.index[self.bouts.index.isin(lines.index)]
        return replace(self, lines=lines.reindex(index=known, columns=LINES).astype(float))

    def before(self, day: Day) -> "History":
        """History as it stood on the morning of `day`."""
        bouts = self.bouts[self.bouts["date"] < pd.Timestamp(to_day(day))]
        return History(
            self.fighters,
            bouts,
            self.rounds[self.rounds["fight_id"].isin(bouts.index)],
            self.scorecards[self.scorecards["fight_id"].isin(bouts.index)],
            self.lines[self.lines.index.isin(bouts.index)],
        )
