"""Tiny histories, small enough to work out on paper."""

from dataclasses import dataclass, field

import pandas as pd

from analytics.history import STATS, History
from analytics.stelor.fit import fit_stelor

START = pd.Timestamp("2020-01-01")


@dataclass
class Bout:
    """`first` wins unless `outcome` says otherwise. `stats` are each side's, in every five-minute round."""

    first: str
    second: str
    day: int = 0
    method: str = "dec"
    end_round: int = 3
    division: str = "Lightweight"
    title: bool = False
    interim: bool = False
    method_label: str = ""
    outcome: str = "first"
    first_wins_rounds: float = 0.9
    stats: tuple[dict, dict] = field(default_factory=lambda: ({}, {}))


def history_of(bouts, born=None):
    bouts = sorted(bouts, key=lambda bout: bout.day)
    table = pd.DataFrame(bouts).rename(columns={"first": "first_id", "second": "second_id"})
    table = table.assign(date=START + pd.to_timedelta(table["day"], unit="D"))
    table.index = pd.Index([f"bout{number}" for number in range(len(bouts))], name="fight_id")
    rounds = [
        {"fight_id": fight_id, "round": number, "side": side, "fighter_id": fighter, "seconds": 300}
        | dict.fromkeys(STATS, 0.0)
        | bout.stats[side]
        for fight_id, bout in zip(table.index, bouts, strict=True)
        for number in range(1, bout.end_round + 1)
        for side, fighter in enumerate((bout.first, bout.second))
    ]
    born = pd.DataFrame({"born": pd.Series(born or {}, dtype="datetime64[us]")})
    return History(born, table, pd.DataFrame(rounds), pd.DataFrame({"fight_id": []}))


def rated(bouts):
    history = history_of(bouts)
    rounds = history.rounds.query("side == 0")
    return fit_stelor(
        history, rounds.assign(xr_first=rounds["fight_id"].map(history.bouts["first_wins_rounds"]))
    )


def streak(name, count, start=0, **details):
    """Wins over debutants, four months apart."""
    return [Bout(name, f"{name}'s {start} {n}", start + 120 * n, **details) for n in range(count)]
