"""Makes a fighter's `Career` from history, and from what the cards know that history lacks."""

import math
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np
import pandas as pd

from analytics.forecast.profiles import Build
from analytics.snapshot import Snapshot
from bot.feeds.careers import ONE_NIGHT
from bot.history.per_snapshot import per_snapshot
from bot.reports.parts.career import FIGURES, Career
from bot.reports.parts.outing import Outing, ending, new_outing
from bot.reports.parts.updates import NO_UPDATES, NewBout, Updates


def career(snapshot: Snapshot, fighter_id: str, updates: Updates = NO_UPDATES) -> Career:
    """History's, with what it lacks filled in from `updates`."""
    own, (_, build, pro) = _in_history(snapshot, fighter_id), updates.athlete(fighter_id)
    newest = (new_outing(snapshot, bout) for bout in new_bouts(snapshot, fighter_id, updates))
    fighter = replace(own.fighter, nickname=own.fighter.nickname or pro.nickname) if pro else own.fighter
    return replace(_with_build(own, build), fighter=fighter, provisional=(*filter(None, newest),), pro=pro)


def new_bouts(snapshot: Snapshot, fighter_id: str, updates: Updates) -> Sequence[NewBout]:
    """A fighter's bouts that history lacks, from their side and oldest first."""
    own = (bout for bout in updates.bouts if fighter_id in bout.fighter_ids)
    return [bout.seen_by(fighter_id) for bout in own if fight_id_of(snapshot, bout) is None]


def fight_id_of(snapshot: Snapshot, bout: NewBout) -> str | None:
    """History's id for a bout, once it has either fighter's of that night."""
    rows, rows_of = _outings(snapshot)
    theirs = (
        row for id_ in bout.fighter_ids for row in rows[rows_of.get(id_, [])][["fight_id", "date"]].tolist()
    )
    return next((fight_id for fight_id, day in theirs if abs(day - bout.day) <= ONE_NIGHT), None)


def _with_build(own: Career, build: Build) -> Career:
    """History's word comes first, as it does in the forecast."""
    height, reach = (
        (given or math.nan) if math.isnan(known) else known
        for known, given in ((own.height_in, build.height_in), (own.reach_in, build.reach_in))
    )
    born, stance = own.born or build.born, own.stance or build.stance
    return replace(own, born=born, height_in=height, reach_in=reach, stance=stance)


def _in_history(snapshot: Snapshot, fighter_id: str) -> Career:
    fighter, (builds, place_of) = snapshot.roster[fighter_id], _builds(snapshot)
    if fighter_id not in snapshot.history.fighters.index:  # Only on a card so far.
        return Career(fighter, None, math.nan, math.nan, "")
    born, height_in, reach_in, stance, rounds, *figures = builds[place_of(fighter_id)].tolist()
    tape = (fighter, None if pd.isna(born) else born, height_in, reach_in, stance)
    if not fighter.bouts:
        return Career(*tape)
    rows, rows_of = _outings(snapshot)
    return Career(
        *tape, tuple(Outing(*row) for row in rows[rows_of[fighter_id]].tolist()), int(rounds), *figures
    )


@per_snapshot
def _builds(snapshot: Snapshot) -> tuple[np.recarray[Any, Any], Callable[[str], Any]]:
    """Every fighter's build and totals, and what finds a fighter's row."""
    fighters = snapshot.history.fighters
    build = fighters[["born", "height_in", "reach_in", "stance"]].assign(born=fighters["born"].dt.date)
    return build.join(snapshot.xr.careers[list(FIGURES)]).to_records(index=False), fighters.index.get_loc


@per_snapshot
def _outings(snapshot: Snapshot) -> tuple[np.recarray[Any, Any], dict[Any, Any]]:
    """Every outing, and the rows that are each fighter's: slicing an array is far quicker than a frame."""
    bouts, log = snapshot.history.bouts, snapshot.xr.log
    endings = pd.Series(map(ending, bouts["method"], bouts["method_label"], bouts["end_round"]), bouts.index)
    named = log.assign(
        date=log["date"].dt.date,
        opponent=log["opponent_id"].map(snapshot.history.fighters["name"]),
        ending=log["fight_id"].map(endings),
        event=log["fight_id"].map(bouts["event"]),
        provisional=False,
    )
    columns = [field.name for field in fields(Outing)]
    return named[columns].to_records(index=False), log.groupby("fighter_id").indices
