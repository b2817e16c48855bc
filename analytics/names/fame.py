"""How likely a fan is to mean each fighter, before any name is typed."""

import numpy as np
import pandas as pd

from analytics.history import DIVISIONS, History
from analytics.maths import DAYS_A_YEAR
from analytics.rankings.model import RANKED, Rankings

# The attention that a bout brings, by its place on the card.
MAIN_EVENT, CO_MAIN_EVENT, MAIN_CARD, PRELIM = 4.0, 2.0, 1.0, 0.3
MAIN_CARD_BOUTS = 5
FOR_A_TITLE = 6.0  # On top of that.
HALF_LIFE_YEARS = 4.0
NEVER_FADES = 0.25  # Fans still ask about the greats.
STAR_POWER = 1.25  # Twice the attention brings more than twice the questions.
RANKED_FACTOR = 3.0
WITHOUT_A_BOUT = 0.1  # Anyone with a bout has at least 1.


def fame(history: History, rankings: Rankings) -> "pd.Series[float]":
    """By `fighter_id`: about 2 for the typical fighter, and in the hundreds for a champion."""
    bouts, position = history.bouts, history.bouts["position"]
    billing = np.select(
        [position == 1, position == 2, position <= MAIN_CARD_BOUTS],
        [MAIN_EVENT, CO_MAIN_EVENT, MAIN_CARD],
        PRELIM,
    )
    years_ago = (pd.Timestamp(history.last_day) - bouts["date"]).dt.days / DAYS_A_YEAR
    remembered = NEVER_FADES + (1 - NEVER_FADES) * 0.5 ** (years_ago / HALF_LIFE_YEARS)
    by_bout = remembered * (billing + FOR_A_TITLE * bouts["title"])
    fighters = np.concatenate([bouts["first_id"], bouts["second_id"]])
    attention = pd.concat([by_bout, by_bout]).groupby(fighters).sum()

    entries = (entry for division in DIVISIONS for entry in rankings.division(division))
    is_ranked = attention.index.isin([entry.fighter_id for entry in entries if entry.place <= RANKED])
    famous: pd.Series[float] = (1 + attention) ** STAR_POWER * np.where(is_ranked, RANKED_FACTOR, 1)
    return famous.reindex(history.fighters.index, fill_value=WITHOUT_A_BOUT)
