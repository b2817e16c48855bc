"""Measures the forecast between rounds on the stand-in ESPN's live counts, beside the official ones.

    python -m tests.replay.live_counts --history DIR --odds FILE [--since DATE] [--seed N]

Each bout gets faults at their recorded rates. Its totals are read through the bot's own parser, at the
poller's pace, and settled as the bot settles them. No bot runs, so it takes seconds.
"""

import argparse
from datetime import timedelta
from random import Random

import numpy as np
import pandas as pd

import analytics
from analytics.points import Call, Method
from bot.demo.espn.cards import BREAK, events_of
from bot.demo.espn.faults import recorded_faults
from bot.demo.espn.statistics import statistics
from bot.feeds.espn.statistics import parse_statistics
from bot.league.ingest.espn_poller import LIVE
from bot.league.live.readings import totals_by_round
from bot.league.live.rounds import READINGS_KEPT

MISSED_BREAKS = 0.2


def readings_at_break(bout, rounds, number, dice):
    first_poll = bout.horn(number) + LIVE * dice.random()
    polls = [first_poll + LIVE * count for count in range(READINGS_KEPT)]
    at_the_break = [
        now for now in polls if bout.horn(number) <= bout.last_update(now) and now < bout.horn(number) + BREAK
    ]
    return [
        [parse_statistics(statistics(bout, rounds, side, now)) for side in (0, 1)] for now in at_the_break
    ]


def measure(snapshot, since, dice):
    """A row for each source of counts: its log losses, and how sure and how right it was over 90%."""
    history, rows = snapshot.history, []
    recent = history.bouts[history.bouts["date"] >= since]
    official = dict(list(history.rounds[history.rounds["fight_id"].isin(recent.index)].groupby("fight_id")))
    for event in events_of(history, timedelta(), only=set(recent["event_id"])):
        for bout in event.bouts:
            usual = isinstance(bout.outcome, Call) and bout.outcome.method not in (None, Method.DQ)
            if usual and bout.fight_id in official:
                rows += _breaks_of(snapshot, bout, official[bout.fight_id], dice)
    table = pd.DataFrame(rows, columns=["counts", "winner", "method"])
    sure = table[(table["winner"] - 0.5).abs() > 0.4]
    return pd.DataFrame(
        {
            "breaks": table.groupby("counts").size(),
            "winner log loss": -np.log(table["winner"]).groupby(table["counts"]).mean(),
            "right": (table["winner"] > 0.5).groupby(table["counts"]).mean(),
            "method log loss": -np.log(table["method"]).groupby(table["counts"]).mean(),
            "said, over 90%": np.maximum(sure["winner"], 1 - sure["winner"]).groupby(sure["counts"]).mean(),
            "won": (sure["winner"] > 0.5).groupby(sure["counts"]).mean(),
        }
    )


def _breaks_of(snapshot, bout, official, dice):
    before, *on_official_counts = snapshot.forecasts_at_the_time(bout.fight_id)
    model = snapshot.past_forecasts.between_rounds[snapshot.history.bouts.loc[bout.fight_id, "date"].year]
    rounds = [official[official["side"] == side].to_dict("records") for side in (0, 1)]
    bout.faults = recorded_faults(bout.rounds_fought, dice)
    read, patchy = {}, {}
    for number, forecast in enumerate(on_official_counts, start=1):
        if readings := readings_at_break(bout, rounds, number, dice):
            read[number] = readings
            if dice.random() >= MISSED_BREAKS:
                patchy[number] = readings
        forecasts = {
            "official": forecast,
            "live": model.update(before, number, totals_by_round(read)),
            f"live, {MISSED_BREAKS:.0%} of breaks missed": model.update(
                before, number, totals_by_round(patchy)
            ),
            "none": model.update(before, number, {}),
        }
        for counts, each in forecasts.items():
            yield counts, each.chance(bout.outcome.side), each.chance(method=bout.outcome.method)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.replay.live_counts", description=__doc__)
    parser.add_argument("--history", required=True)
    parser.add_argument("--odds")
    parser.add_argument("--since", default="2022-01-01")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    fitted = analytics.fit(analytics.read_history(options.history, odds=options.odds))
    print(measure(fitted, options.since, Random(options.seed)).round(4).to_string())
