"""Reads the six files of the ufcstats.com mirror into a History."""

from pathlib import Path

import pandas as pd

from analytics.errors import DataError
from analytics.history import History
from analytics.sources.mirror import files
from analytics.sources.mirror.aliases import SHIPPED, read_aliases
from analytics.sources.mirror.bouts import in_fighting_order, read_bouts, read_events, read_scorecards
from analytics.sources.mirror.fighters import read_profiles
from analytics.sources.mirror.identity import identify
from analytics.sources.mirror.rounds import read_rounds
from analytics.sources.tables import parse_cells, require_most
from analytics.text import fold


def read_mirror(folder: Path, aliases_file: Path | None = None) -> tuple[History, list[str]]:
    """The history, and a note on each odd row or guessed identity. A damaged file raises DataError."""
    notes: list[str] = []
    aliases = read_aliases(SHIPPED) + (read_aliases(aliases_file) if aliases_file else [])
    events, listings, results, stats, names, tapes = (
        files.read_file(folder, name, notes) for name in files.FILES
    )
    _require_agreement(listings, results)

    listed = _listed(pd.concat([results, listings], ignore_index=True))
    bouts = in_fighting_order(read_bouts(results, notes), read_events(events, notes), listed, notes)
    bouts, fighters = identify(bouts, read_profiles(names, tapes), aliases, notes)
    if bouts.empty:
        raise DataError(f"{files.RESULTS} has no usable bout.")
    rounds = read_rounds(stats, listed, bouts, notes)
    return History.of(fighters.reset_index(), bouts, rounds, read_scorecards(bouts)), notes


def _listed(rows: pd.DataFrame) -> pd.DataFrame:
    """Each `fight_id` with its folded `event` and `bout` names. A renamed event gives a bout two rows."""
    names = {column.lower(): parse_cells(rows[column], fold, object) for column in ("EVENT", "BOUT")}
    return pd.DataFrame({**names, "fight_id": rows["id"]}).drop_duplicates()


def _require_agreement(listings: pd.DataFrame, results: pd.DataFrame) -> None:
    """Refuse a file that was cut short.

    Both files run from newest to oldest, so one that is cut short lacks the end of the other.
    """
    for name, rows, other in (
        (files.RESULTS, results, listings),
        (files.LISTINGS, listings, results),
    ):
        present_oldest_first = other["id"].isin(rows["id"])[::-1]
        older_than_any_present = ~present_oldest_first.cummax()
        require_most(name, older_than_any_present, "of the oldest bouts are not in it")
