"""How each judge's cards compare with the official results, and with xR."""

import numpy as np
import pandas as pd

from analytics.history import History
from analytics.text import fold
from analytics.xr.expected_rounds import ExpectedRounds


def judge_records(history: History, xr: ExpectedRounds) -> pd.DataFrame:
    """By `judge`, busiest first: cards, dissents, dissent_rate, xr_cards, with_xr and xr_rate.

    Only decisions with a winner count, since nothing else says whose total is whose. A dissent is a card that
    didn't have the winner ahead. A card is with xR if it had ahead the fighter who more likely deserved it;
    `xr_cards` leaves out bouts with no xR or with a point deduction, which xR knows nothing of.
    """
    cards = history.scorecards
    cards = cards[cards["oriented"] & (cards["judge"] != "")]
    cards = cards.join(history.bouts["outcome"], on="fight_id").join(xr.fights, on="fight_id")
    # 1 is for the first name, and -1 for the second.
    verdict = np.sign(cards["first"] - cards["second"])
    on_xr = np.sign(cards["deserved_first"] - cards["deserved_second"]).where(~cards["deduction"])
    counts = pd.DataFrame(
        {
            "cards": 1,
            "dissents": verdict != np.where(cards["outcome"] == "first", 1, -1),
            "xr_cards": on_xr.notna(),
            "with_xr": verdict == on_xr,
        }
    )
    usual_spelling = {fold(str(name)): name for name in cards["judge"].value_counts().index[::-1]}
    judge = cards["judge"].map({name: usual_spelling[fold(name)] for name in cards["judge"].unique()})
    judges = counts.groupby(judge).sum().sort_values("cards", ascending=False, kind="stable")
    return judges.assign(
        dissent_rate=judges["dissents"] / judges["cards"], xr_rate=judges["with_xr"] / judges["xr_cards"]
    )
