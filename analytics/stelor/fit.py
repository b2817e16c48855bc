"""Build STeloR ratings from history."""

import numpy as np
import pandas as pd

from analytics.history import DIVISIONS, History
from analytics.stelor.base_rates import corners
from analytics.stelor.ratings import RANKED_BOUTS, Stelor, as_shown, is_active
from analytics.stelor.replay import RatedBouts, replay
from analytics.stelor.scores import FIGURES, KINDS, OVERALL, SCORES, figures


def fit_stelor(history: History, rounds: pd.DataFrame) -> Stelor:
    """Rate every fighter, round by round.

    `rounds` gives fight_id, round and xr_first, the chance that the first name won it. Gaps are fine.
    """
    table = corners(history)
    played = replay(table, rounds)
    today = table["date"].max().date()
    timeline = _timeline(table, played)

    standing = timeline[~timeline.index.duplicated(keep="last")]
    running = [played.running[fighter_id] for fighter_id in standing.index]
    standing = standing[["division", "date", "bouts", "kind"]].assign(
        active=[is_active(fighter, today) for fighter in running]
    )
    standing[list(FIGURES)] = figures([as_shown(fighter, today).state() for fighter in running])
    standing[["peak", "peak_bouts"]] = _career_peaks(timeline)
    return Stelor(
        as_of=today,
        before=_mornings(table, played.before[list(SCORES)]),
        timeline=timeline,
        standing=standing,
        ranked=standing[standing["active"] & (standing["bouts"] >= RANKED_BOUTS)],
        running=np.array([fighter.as_row() for fighter in running]),
    )


def _mornings(table: pd.DataFrame, before: pd.DataFrame) -> pd.DataFrame:
    """A row a bout. On a tournament night every bout gets the ratings that the fighter arrived with."""
    morning = before.groupby([table["fighter_id"], table["date"]]).transform("first")
    morning = morning.set_index(table["fight_id"])
    return pd.concat([morning[::2].add_prefix("first_"), morning[1::2].add_prefix("second_")], axis=1)


def _home_divisions(table: pd.DataFrame) -> pd.Series:
    """Where each fighter belongs after each bout.

    It takes a second bout in a row, or the title, to move division. One visit would otherwise put a rating
    that was earned elsewhere at the top of the list.
    """
    fighter = table["fighter_id"]
    fought_in = table["division"].where(table["division"].isin(DIVISIONS))
    previous = fought_in.groupby(fighter).ffill().groupby(fighter).shift()
    moves = previous.isna() | (fought_in == previous) | (table["title"] & table["won"])
    return fought_in.where(moves).groupby(fighter).ffill().fillna(table["division"])


def _timeline(table: pd.DataFrame, played: RatedBouts) -> pd.DataFrame:
    kept = ["fighter_id", "fight_id", "date", "opponent_id", "won", "lost", "method", "end_round", "pairing"]
    home = _home_divisions(table)
    timeline = (
        table[kept]
        .join(played.after)
        .assign(
            opening=played.before[OVERALL],
            division=home,
            at_home=home == table["division"],
            bouts=table.groupby("fighter_id").cumcount() + 1,
            kind=table["grappler_after"].astype(int).map(dict(enumerate(KINDS))),
        )
    )
    return timeline.set_index("fighter_id").sort_index(kind="stable")


def _career_peaks(timeline: pd.DataFrame) -> pd.DataFrame:
    """Each fighter's highest overall rating, and how many bouts they had had by then.

    A peak needs as many bouts behind it as a rank does, unless the career is shorter still.
    """
    career_lengths = timeline.groupby("fighter_id")["bouts"].transform("max")
    settled = timeline[timeline["bouts"] >= career_lengths.clip(upper=RANKED_BOUTS)]
    best_first = settled.sort_values(OVERALL, ascending=False, kind="stable")
    return best_first.loc[~best_first.index.duplicated(), [OVERALL, "bouts"]]
