"""The one division that each fighter is shown in."""

import pandas as pd

from analytics.history import DIVISIONS
from analytics.stelor.ratings import Stelor
from analytics.xr.expected_rounds import ExpectedRounds


def current_divisions(stelor: Stelor, main: "pd.Series[str]") -> "pd.Series[str]":
    """Where STeloR ranks each fighter while they are active, and after that their `main` division.

    So one visit to another division moves nobody. It takes a second bout in a row there, or its title.
    """
    return stelor.standing["division"].where(stelor.standing["active"], main)


def busiest_divisions(xr: ExpectedRounds) -> "pd.Series[str]":
    """Where each fighter has had the most bouts."""
    in_a_division = xr.log[xr.log["division"].isin(DIVISIONS)]
    counts = in_a_division.groupby(["fighter_id", "division"], sort=False).size()
    busiest = counts.sort_values(kind="stable").reset_index().groupby("fighter_id")["division"].last()
    return busiest.combine_first(xr.careers["division"])
