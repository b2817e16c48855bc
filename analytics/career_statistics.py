"""Career statistics, such as strikes landed a minute. One with nothing to go on is NaN."""

from typing import NamedTuple

import pandas as pd


class Ratio(NamedTuple):
    """One column of `styles.metrics.tallies`, for each `per` of another."""

    count_column: str
    base_column: str
    per: int = 1


RATIOS = {
    "strikes_landed": Ratio("sig_landed", "minutes"),
    "strikes_absorbed": Ratio("their_sig_landed", "minutes"),
    "strike_accuracy": Ratio("sig_landed", "sig_attempted"),
    "strike_defence": Ratio("their_sig_missed", "their_sig_attempted"),
    "knockdowns": Ratio("knockdowns", "minutes", per=15),
    "knocked_down": Ratio("their_knockdowns", "minutes", per=15),
    "head_share": Ratio("head_landed", "sig_landed"),
    "body_share": Ratio("body_landed", "sig_landed"),
    "leg_share": Ratio("leg_landed", "sig_landed"),
    "takedowns": Ratio("td_landed", "minutes", per=15),
    "takedown_accuracy": Ratio("td_landed", "td_attempted"),
    "takedown_defence": Ratio("their_td_missed", "their_td_attempted"),
    "submissions": Ratio("sub_attempts", "minutes", per=15),
    "control": Ratio("control_minutes", "minutes"),
    "controlled": Ratio("their_control_minutes", "minutes"),
}


def career_statistics(tallies: pd.DataFrame, groups: "pd.Series[str]") -> pd.DataFrame:
    """RATIOS over each group of rows of `tallies`, such as each fighter's or each division's."""
    counts = pd.DataFrame({key: tallies[ratio.count_column] * ratio.per for key, ratio in RATIOS.items()})
    bases = pd.DataFrame({key: tallies[ratio.base_column] for key, ratio in RATIOS.items()})
    known = counts.notna() & bases.notna()  # Early bouts have no control time.
    totals = bases.where(known).groupby(groups).sum()
    return counts.where(known).groupby(groups).sum() / totals.where(totals > 0)
