"""The record of closing lines: those kept from the public file, and those that the bot saw itself."""

import hashlib
import math
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from sqlalchemy import select

from analytics.errors import DataError
from analytics.history import LINES, METHOD_PRICES, History
from analytics.sources.odds.match import match_lines, other_way_round
from analytics.sources.odds.read import NAMES, as_chances, read_odds
from analytics.text import fold
from bot.common.errors import FeedError
from bot.common.files import replacing
from bot.config import Settings
from bot.feeds.odds import fetch_odds
from bot.history.fingerprints import digest_of, package_files
from db.cards import Bout
from db.database import Database

# A new file may correct some lines. One that changes this many favourites has its columns mixed up.
FAVOURITES_CHANGED_ALLOWED = 30
SHARE_CHANGED_ALLOWED = 0.25


class Seen(NamedTuple):
    """A line that the bot saw. Its sides need not be history's."""

    fight_id: str
    first_id: str | None
    second_id: str | None
    first_chance: float
    method_prices: list[float] | None = None

    @property
    def method_chances(self) -> list[float]:
        """METHOD_PRICES, with the margin taken off."""
        if not self.method_prices:
            return [math.nan] * len(METHOD_PRICES)
        total = sum(1 / price for price in self.method_prices)
        return [1 / price / total for price in self.method_prices]


@dataclass(frozen=True)
class Lines:
    """Every line on record, not yet tied to a history."""

    kept: pd.DataFrame | None  # As `read_odds` gives them.
    seen: list[Seen]

    @property
    def digest(self) -> str:
        """A fingerprint of the lines, and of the code that ties them to history."""
        digest = hashlib.sha256(repr(self.seen).encode())
        digest.update(digest_of([Path(__file__), *package_files("analytics.sources.odds", "*.py")]).encode())
        if self.kept is not None:
            digest.update(pd.util.hash_pandas_object(self.kept, index=False).to_numpy().tobytes())
        return digest.hexdigest()

    def added_to(self, history: History) -> History:
        """The history with these lines. Where both have a bout, the bot's own beats the file's."""
        as_listed, swapped = [], []
        for seen in self.seen:
            if seen.fight_id not in history.bouts.index:
                continue
            first, second = (history.bouts.at[seen.fight_id, side] for side in ("first_id", "second_id"))
            # One id is enough, as a debutant's changes when the fighter files catch up with them.
            if seen.first_id == first or seen.second_id == second:
                as_listed.append(seen)
            elif seen.first_id == second or seen.second_id == first:
                swapped.append(seen)
        lines = pd.concat([_as_lines(as_listed), other_way_round(_as_lines(swapped))])
        lines = lines[~lines.index.duplicated(keep="last")]
        if self.kept is not None:
            lines = lines.combine_first(match_lines(self.kept, history))
        return history.with_lines(lines)


def _as_lines(seen: list[Seen]) -> pd.DataFrame:
    """In the form of `History.lines`, but with the sides as they were seen."""
    rows = [[each.first_chance, *each.method_chances] for each in seen]
    return pd.DataFrame(rows, [each.fight_id for each in seen], list(LINES), dtype=float)


def kept_file(settings: Settings) -> Path:
    return settings.data_dir / "odds" / "kept.csv"


async def recorded_lines(settings: Settings, database: Database) -> Lines:
    """The record as it stands. Nothing is downloaded or written."""
    async with database.read() as session:
        seen = await session.execute(
            select(Bout.fight_id, Bout.first_id, Bout.second_id, Bout.market_first, Bout.method_prices)
            .where(Bout.fight_id.is_not(None), Bout.market_first > 0, Bout.market_first < 1)
            .order_by(Bout.id)
        )
        return Lines(read_kept(settings), list(map(Seen._make, seen)))


def read_kept(settings: Settings) -> pd.DataFrame | None:
    """The lines kept from every good file so far. None if there are none, or the copy is damaged."""
    try:
        return read_odds(kept_file(settings), [])
    except DataError:
        return None


async def update_kept(settings: Settings, now: datetime) -> list[str]:
    """Take in the file of past lines, and give notes on its odd rows if it had anything new.

    Its rows replace those kept for the same bouts, and the others stay, so a shorter or older file loses
    nothing. An error leaves what was kept as it was.
    """
    notes: list[str] = []
    try:
        if (rows := await fetch_odds(settings, now, notes)) is None:
            return []
        rows, kept = _by_bout(rows), read_kept(settings)
        if kept is not None:
            kept = _by_bout(kept)
            _require_agreement(rows, kept, settings)
            rows = pd.concat([rows, kept[~kept.index.isin(rows.index)]])
            if rows.sort_index().equals(kept.sort_index()):
                return []
        with replacing(kept_file(settings)) as draft:
            rows.drop(columns="lead").to_csv(draft, index=False, encoding="utf-8")
    except OSError as error:
        raise FeedError(f"Can't use {error.filename or kept_file(settings)} ({error.strerror}).") from None
    return notes


def _by_bout(rows: pd.DataFrame) -> pd.DataFrame:
    """One row for each date and pair of names, with the `lead` in chance of the name that sorts first."""
    red, blue = (rows[name].map(cache(fold)) for name in NAMES)
    in_order = red < blue
    lead = as_chances(rows)["first"] - 0.5
    bouts = pd.MultiIndex.from_arrays([rows["date"], red.where(in_order, blue), blue.where(in_order, red)])
    return rows.assign(lead=lead.where(in_order, -lead)).set_axis(bouts)[~bouts.duplicated()]


def _require_agreement(rows: pd.DataFrame, kept: pd.DataFrame, settings: Settings) -> None:
    changed = (rows["lead"] * kept["lead"].reindex(rows.index)).dropna() < 0  # The leads' signs differ.
    if changed.sum() > max(FAVOURITES_CHANGED_ALLOWED, SHARE_CHANGED_ALLOWED * len(changed)):
        raise FeedError(
            f"The new file changes the favourite in {changed.sum():,} of the {len(changed):,} bouts already "
            f"on record; if it is right, delete {kept_file(settings)} and sync again."
        )
