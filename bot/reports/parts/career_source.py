"""Makes a fighter's `Career` from history, and from what the cards know that history lacks."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from analytics.forecast.profiles import Build
from analytics.rankings.model import NO_BOOKINGS, Bookings
from analytics.snapshot import Snapshot
from bot.feeds.careers import ONE_NIGHT
from bot.history.per_snapshot import per_snapshot
from bot.reports.parts.belts import without_vacated
from bot.reports.parts.career import FIGURES, Career
from bot.reports.parts.outing import Outing, ending, new_outing
from bot.reports.parts.updates import NO_UPDATES, NewBout, Updates

BUILD = ("born", "height_in", "reach_in", "stance")
ENDING = ("method", "method_label", "end_round")  # Of `history.bouts`.
# The fields of an Outing that `xr.log` has as they are.
LOGGED = (
    "fight_id",
    "opponent_id",
    "result",
    "rounds",
    "xr",
    "xr_pct",
    "career_xr_pct",
    "career_adjusted_pct",
)


def career(
    snapshot: Snapshot, fighter_id: str, updates: Updates = NO_UPDATES, bookings: Bookings = NO_BOOKINGS
) -> Career:
    """History's, with what it lacks filled in from `updates` and `bookings`."""
    own, (_, build, pro) = _in_history(snapshot, fighter_id), updates.athlete(fighter_id)
    newest = (new_outing(snapshot, bout) for bout in new_bouts(snapshot, fighter_id, updates))
    fighter = without_vacated(own.fighter, bookings)
    fighter = replace(fighter, nickname=fighter.nickname or pro.nickname) if pro else fighter
    return replace(_with_build(own, build), fighter=fighter, provisional=(*filter(None, newest),), pro=pro)


def new_bouts(snapshot: Snapshot, fighter_id: str, updates: Updates) -> Sequence[NewBout]:
    """A fighter's bouts that history lacks, from their side and oldest first."""
    own = (bout for bout in updates.bouts if fighter_id in bout.fighter_ids)
    return [bout.seen_by(fighter_id) for bout in own if fight_id_of(snapshot, bout) is None]


def fight_id_of(snapshot: Snapshot, bout: NewBout) -> str | None:
    """History's id for a bout, once it has either fighter's of that night."""
    theirs = (outing for id_ in bout.fighter_ids for outing in past_outings(snapshot, id_))
    return next((each.fight_id for each in theirs if abs(each.date - bout.day) <= ONE_NIGHT), None)


def _with_build(own: Career, build: Build) -> Career:
    """History's word comes first, as it does in the forecast."""
    height, reach = (
        (given or math.nan) if math.isnan(known) else known
        for known, given in ((own.height_in, build.height_in), (own.reach_in, build.reach_in))
    )
    born, stance = own.born or build.born, own.stance or build.stance
    return replace(own, born=born, height_in=height, reach_in=reach, stance=stance)


def _in_history(snapshot: Snapshot, fighter_id: str) -> Career:
    fighter, fighters = snapshot.roster[fighter_id], snapshot.history.fighters
    if fighter_id not in fighters.index:  # Only on a card so far.
        return Career(fighter, None, math.nan, math.nan, "")
    born, height_in, reach_in, stance = _values(fighters, fighter_id, BUILD)
    tape = (fighter, None if pd.isna(born) else born.date(), height_in, reach_in, stance)
    if not fighter.bouts:
        return Career(*tape)
    rounds, *figures = _values(snapshot.xr.careers, fighter_id, FIGURES)
    return Career(*tape, past_outings(snapshot, fighter_id), int(rounds), *figures)


def _values(table: pd.DataFrame, fighter_id: str, columns: Sequence[str]) -> list[Any]:
    row = table.loc[fighter_id].to_dict()
    return [row[column] for column in columns]


def past_outings(snapshot: Snapshot, fighter_id: str | None) -> tuple[Outing, ...]:
    """A fighter's bouts in history, oldest first."""
    columns, ids = _outing_columns(snapshot), snapshot.history.fighters.index
    if fighter_id not in ids:
        return ()
    rows = np.flatnonzero(columns["fighter"] == ids.get_loc(fighter_id))
    # The log has two rows for each bout, side by side.
    bouts, opponents = rows // 2, columns["fighter"][rows ^ 1]
    how = (columns[name][bouts].tolist() for name in ENDING)
    own = {
        **{name: columns[name][rows].tolist() for name in LOGGED},
        "date": columns["date"][rows].astype("datetime64[D]").tolist(),
        "opponent": columns["name"][opponents].tolist(),
        "event": columns["event"][bouts].tolist(),
        "method": columns["method"][bouts].tolist(),
        "ending": list(map(ending, *how)),
    }
    return tuple(Outing(**dict(zip(own, each, strict=True))) for each in zip(*own.values(), strict=True))


@per_snapshot
def _outing_columns(snapshot: Snapshot) -> dict[str, np.ndarray]:
    """Arrays, which are far quicker to slice than frames. All but `fighter` are views, and take no memory."""
    bouts, fighters, log = snapshot.history.bouts, snapshot.history.fighters, snapshot.xr.log
    return {
        **{name: np.asarray(log[name]) for name in (*LOGGED, "date")},
        **{name: np.asarray(bouts[name]) for name in (*ENDING, "event")},
        "name": np.asarray(fighters["name"]),
        "fighter": fighters.index.get_indexer(pd.Index(log["fighter_id"])),
    }
