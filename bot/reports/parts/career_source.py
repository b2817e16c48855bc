"""Makes a fighter's `Career` from history, and from what the cards know that history lacks."""

import math
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import cache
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
    theirs = (outing for id_ in bout.fighter_ids for outing in _outings(snapshot, id_))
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
    fighter, (builds, place_of) = snapshot.roster[fighter_id], _builds(snapshot)
    if fighter_id not in snapshot.history.fighters.index:  # Only on a card so far.
        return Career(fighter, None, math.nan, math.nan, "")
    born, height_in, reach_in, stance, rounds, *figures = builds[place_of(fighter_id)].tolist()
    tape = (fighter, None if pd.isna(born) else born, height_in, reach_in, stance)
    if not fighter.bouts:
        return Career(*tape)
    return Career(*tape, _outings(snapshot, fighter_id), int(rounds), *figures)


@per_snapshot
def _builds(snapshot: Snapshot) -> tuple[np.recarray[Any, Any], Callable[[str], Any]]:
    """Every fighter's build and totals, and what finds a fighter's row."""
    fighters = snapshot.history.fighters
    build = fighters[["born", "height_in", "reach_in", "stance"]].assign(born=fighters["born"].dt.date)
    return build.join(snapshot.xr.careers[list(FIGURES)]).to_records(index=False), fighters.index.get_loc


def _outings(snapshot: Snapshot, fighter_id: str | None) -> tuple[Outing, ...]:
    """A fighter's bouts in history, oldest first."""
    columns, ids = _outing_columns(snapshot), snapshot.history.fighters.index
    if fighter_id not in ids:
        return ()
    rows = np.flatnonzero(columns["fighter"] == ids.get_loc(fighter_id))
    own = zip(*(columns[field.name][rows].tolist() for field in fields(Outing)), strict=True)
    return tuple(Outing(*values) for values in own)


@per_snapshot
def _outing_columns(snapshot: Snapshot) -> dict[str, np.ndarray]:
    """`xr.log` as arrays, which are far quicker to slice than a frame. Most are views, and take no memory."""
    bouts, fighters, log = snapshot.history.bouts, snapshot.history.fighters, snapshot.xr.log
    how = (bouts[name].tolist() for name in ("method", "method_label", "end_round"))
    endings = np.array(list(map(cache(ending), *how)), object)
    places = fighters.index.get_indexer(pd.Index(log["fighter_id"]))
    # A bout's two rows are neighbours.
    return {name: np.asarray(log[name]) for name in log.columns} | {
        "fighter": places,
        "date": log["date"].to_numpy("datetime64[D]"),
        "opponent": np.asarray(fighters["name"])[places[np.arange(len(log)) ^ 1]],
        "ending": endings.repeat(2),
        "event": np.asarray(bouts["event"]).repeat(2),
        "provisional": np.zeros(len(log), bool),
    }
