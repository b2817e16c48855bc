"""Reads the six files of the ufcstats.com mirror into a History."""

from pathlib import Path

import pandas as pd

from analytics.history import History
from bot.errors import FeedError
from bot.feeds import mirror_files
from bot.feeds.identity import identify
from bot.feeds.identity_aliases import SHIPPED, read_aliases
from bot.feeds.mirror_bouts import in_fighting_order, read_bouts, read_events, read_scorecards
from bot.feeds.mirror_fighters import read_profiles
from bot.feeds.mirror_rounds import read_rounds
from bot.feeds.mirror_tables import parse_cells
from bot.feeds.names import fold


def read_history(folder: Path, aliases_file: Path | None = None) -> History:
    return read_mirror(folder, aliases_file)[0]


def read_mirror(folder: Path, aliases_file: Path | None = None) -> tuple[History, list[str]]:
    """The history, and a note on each odd row or guessed identity. A damaged file raises FeedError."""
    notes: list[str] = []
    aliases = read_aliases(SHIPPED) + (read_aliases(aliases_file) if aliases_file else [])
    events, listings, results, stats, names, tapes = (
        mirror_files.read_file(Path(folder), name, notes) for name in mirror_files.FILES
    )
    _require_agreement(listings, results)

    listed = _listed(pd.concat([results, listings], ignore_index=True))
    bouts = in_fighting_order(read_bouts(results, notes), read_events(events, notes), listed, notes)
    bouts, fighters = identify(bouts, read_profiles(names, tapes), aliases, notes)
    if bouts.empty:
        raise FeedError(f"{mirror_files.RESULTS} has no usable bout.")
    rounds = read_rounds(stats, listed, bouts, notes)
    return History.of(fighters.reset_index(), bouts, rounds, read_scorecards(bouts)), notes


def _listed(rows: pd.DataFrame) -> pd.DataFrame:
    """Each name that a bout goes by, in the mirror's order."""
    names = {column.lower(): parse_cells(rows[column], fold, object) for column in ("EVENT", "BOUT")}
    return pd.DataFrame({**names, "fight_id": rows["id"]}).drop_duplicates()


def _require_agreement(listings: pd.DataFrame, results: pd.DataFrame) -> None:
    """Both files run from newest to oldest, so one that is cut short lacks the end of the other."""
    for name, rows, other in (
        (mirror_files.RESULTS, results, listings),
        (mirror_files.LISTINGS, listings, results),
    ):
        present = other["id"].isin(rows["id"])
        at_the_end = ~present[::-1].cummax()
        mirror_files.require_most(name, at_the_end, "of the oldest bouts are not in it")
