"""What to expect of a round before knowing who is in it. Every figure comes from earlier bouts only."""

import numpy as np
import pandas as pd

from analytics.history import History, who_won
from analytics.stelor.elo import LOG_ODDS_PER_POINT
from analytics.stelor.scores import PAIRINGS

# A grappler tries at least this many takedowns and submissions in 15 minutes, a submission counting double.
GRAPPLER_ATTEMPTS = 5.0
FIFTEEN_MINUTES = 900
# Everyone starts with ten minutes at this rate.
NEWCOMER_ATTEMPTS = 4.0
NEWCOMER_SECONDS = 600

FINISHES = ("ko", "sub")
RATES_BORROWED_FROM = {"Women's Featherweight": "Women's Bantamweight"}
HALF_LIFE_DAYS = 4 * 365
FIRST_GUESS = 0.15  # of each finish a round, until there are rounds to count
PRIOR_ROUNDS = {"sport": 20, "group": 150, "cell": 400}


def corners(history: History) -> pd.DataFrame:
    """Two rows a bout, in bout and side order: who fought, how it ended for them, and their type."""
    bouts = history.bouts
    number = np.arange(len(bouts)).repeat(2)
    table = bouts[["date", "division", "title", "method", "end_round"]].iloc[number].reset_index()
    table["bout"] = number
    table["side"] = np.tile([0, 1], len(bouts))
    table["fighter_id"] = bouts[["first_id", "second_id"]].to_numpy().ravel()
    table["opponent_id"] = bouts[["second_id", "first_id"]].to_numpy().ravel()
    winners = who_won(bouts)
    table["won"], table["lost"] = winners.ravel(), winners[:, ::-1].ravel()
    table["grappler"], table["grappler_after"] = _is_grappler(table, history.rounds)
    against_grappler = table["grappler"].to_numpy().reshape(-1, 2)[:, ::-1].ravel()
    # A place in `scores.PAIRINGS`.
    table["pairing"] = 2 * table["grappler"].astype(int) + against_grappler
    return table


def _is_grappler(table: pd.DataFrame, rounds: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Whether each fighter counted as a grappler going into the bout, and coming out of it."""
    tried = rounds.assign(attempts=rounds["td_attempted"] + 2 * rounds["sub_attempts"])
    tried = tried[["fight_id", "side", "attempts", "seconds"]].dropna().groupby(["fight_id", "side"]).sum()
    bout = table[["fight_id", "side"]].join(tried, on=["fight_id", "side"])[tried.columns].fillna(0.0)
    after = bout.groupby(table["fighter_id"]).cumsum()

    def grapples(career: pd.DataFrame) -> pd.Series:
        attempts = career["attempts"] * FIFTEEN_MINUTES + NEWCOMER_ATTEMPTS * NEWCOMER_SECONDS
        return attempts / (career["seconds"] + NEWCOMER_SECONDS) >= GRAPPLER_ATTEMPTS

    return grapples(after - bout), grapples(after)


def base_rates(table: pd.DataFrame) -> pd.DataFrame:
    """For each row of `corners`, how often a fighter in that division and pairing finishes a round.

    A thin cell leans on its division's rate times its pairing's, and those on the whole sport's.
    """
    days = (table["date"] - table["date"].min()).dt.days
    weight = 2 ** (days / HALF_LIFE_DAYS)  # Later rounds weigh more, which is to say that earlier ones fade.
    counts = pd.DataFrame({finish: table["won"] & (table["method"] == finish) for finish in FINISHES})
    counts = counts.assign(rounds=table["end_round"].fillna(0)).astype(float).mul(weight, axis=0)
    division = pd.Series(pd.factorize(table["division"].replace(RATES_BORROWED_FROM))[0])

    def rate(group: pd.Series, prior: pd.DataFrame | float, prior_rounds: int) -> pd.DataFrame:
        """Each finish's rate in the group's earlier bouts, plus `prior_rounds` at the rate `prior`."""
        # The other corner of the same bout is no more known beforehand than this one.
        before = counts.groupby(group).shift(fill_value=0.0).groupby(group).cumsum()
        earlier = before.groupby([group, table["bout"]]).transform("first").div(weight, axis=0)
        return (earlier[list(FINISHES)] + prior * prior_rounds).div(earlier["rounds"] + prior_rounds, axis=0)

    everyone = pd.Series(0, table.index)
    cell = len(PAIRINGS) * division + table["pairing"]
    sport = rate(everyone, FIRST_GUESS, PRIOR_ROUNDS["sport"])
    by_division = rate(division, sport, PRIOR_ROUNDS["group"])
    by_pairing = rate(table["pairing"], sport, PRIOR_ROUNDS["group"])
    guess = (by_division * by_pairing / sport).clip(upper=0.5)
    return rate(cell, guess, PRIOR_ROUNDS["cell"])


def head_starts(rates: pd.DataFrame) -> pd.DataFrame:
    """The Elo gap at which the expectation equals each rate."""
    return (rates / (1 - rates)).apply(np.log) / LOG_ODDS_PER_POINT
