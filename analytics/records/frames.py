"""The two tables that every statistic is read from: each fighter in each bout, and in each round."""

import re

import numpy as np
import pandas as pd

from analytics.history import STATS, History
from analytics.maths import DAYS_A_YEAR
from analytics.styles.model import Styles
from analytics.xr.expected_rounds import ExpectedRounds

Columns = dict[str, np.ndarray]  # For small sums, arrays are many times quicker than a frame.

# The mirror runs a bout's notes together: "Kick to Head At DistanceWheel Kick".
_BETWEEN_NOTES = re.compile(r"(?<=[a-z])(?<!Mc)(?<!Mac)(?<!De)(?=[A-Z])")
_DANGLING_TO = re.compile(r"(?:^| )to(?= (?:At|In|On|From) |$)")


def finishing_move(details: str) -> str:
    """How a bout was stopped, such as "Kick to Head At Distance, Wheel Kick", from its `details`."""
    notes = (_DANGLING_TO.sub("", note).strip() for note in _BETWEEN_NOTES.split(details))
    return ", ".join(note for note in notes if note and not re.search(r"\d ?- ?\d", note))


def fighter_bouts(history: History, xr: ExpectedRounds, styles: Styles) -> pd.DataFrame:
    """`xr.log`, with what else a record needs. A bout's two rows are neighbours, side 0 first.

    fighter (a row of `history.fighters`), won, lost, ko, sub, decision, split, move, title, main_event,
    scheduled_rounds, end_round, seconds, age, chance (the fighter's own, by the closing line),
    and style (their main one going in, if they had one).
    """
    log = xr.log
    bouts = history.bouts.join(history.lines["first"]).loc[log["fight_id"]].set_axis(log.index)
    fighter = history.fighters.index.get_indexer(pd.Index(log["fighter_id"]))
    style = log[["fight_id", "side"]].merge(styles.going_in.reset_index(name="style"), how="left")["style"]
    stoppages = bouts["details"].where(bouts["method"].isin(["ko", "sub"]), "")
    return log.assign(
        fighter=fighter.astype(np.int32),
        division=log["division"].astype("category"),
        won=log["result"] == "win",
        lost=log["result"] == "loss",
        ko=log["method"] == "ko",
        sub=log["method"] == "sub",
        decision=log["method"] == "dec",
        split=bouts["method_label"].str.contains("Split"),
        move=stoppages.astype("category").map(finishing_move).astype("category"),
        title=bouts["title"],
        main_event=bouts["position"] == 1,
        scheduled_rounds=bouts["scheduled_rounds"].astype(np.int8),
        end_round=bouts["end_round"].astype(np.int8),
        seconds=bouts["seconds"].astype(np.int32),
        age=(log["date"] - history.fighters["born"].to_numpy()[fighter]).dt.days / DAYS_A_YEAR,
        chance=bouts["first"].where(log["side"] == 0, 1 - bouts["first"]),
        style=style,
    )


def fighter_rounds(history: History, xr: ExpectedRounds) -> Columns:
    """The numbers in `history.rounds`, with `bout` (its row of `fighter_bouts`) and the fighter's `xr`."""
    rounds = history.rounds
    columns = {name: rounds[name].to_numpy() for name in ("round", "side", "seconds", *STATS)}
    place = history.bouts.index.get_indexer(pd.Index(rounds["fight_id"]))
    first_xr = rounds[["fight_id", "round"]].merge(xr.rounds, how="left")["xr_first"].to_numpy(float)
    return columns | {
        "bout": (2 * place + columns["side"]).astype(np.int32),
        "xr": np.where(columns["side"] == 0, first_xr, 1 - first_xr),
    }


def their(column: np.ndarray) -> np.ndarray:
    """The opponent's value in each round."""
    return column.reshape(-1, 2)[:, ::-1].ravel()
