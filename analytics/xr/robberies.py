"""The decisions whose losers the statistics can speak for."""

import pandas as pd

from analytics.history import History
from analytics.xr.expected_rounds import ExpectedRounds


def lost_decisions(history: History, xr: ExpectedRounds) -> pd.DataFrame:
    """The loser's row of `xr.log` for each such decision. One with `deserved` over a half is a robbery.

    Statistics miss point deductions and damage. So a bout is left out if it had a deduction, or if its winner
    scored more knockdowns.
    """
    losses = xr.log[xr.log["deserved"].notna() & (xr.log["result"] == "loss")]
    rounds = history.rounds[["fight_id", "fighter_id", "knockdowns"]]
    rounds = rounds[rounds["fight_id"].isin(losses["fight_id"])]
    by_loser = rounds["fighter_id"] == rounds["fight_id"].map(losses.set_index("fight_id")["fighter_id"])
    winners_lead = (
        rounds["knockdowns"].where(~by_loser, -rounds["knockdowns"]).groupby(rounds["fight_id"]).sum()
    )
    cards = history.scorecards
    left_out = [*cards.loc[cards["deduction"], "fight_id"], *winners_lead.index[winners_lead > 0]]
    return losses[~losses["fight_id"].isin(left_out)]
