"""Gets the file of past lines, from wherever the settings say."""

from datetime import datetime

import pandas as pd

from analytics.errors import DataError
from analytics.sources.odds.read import read_odds
from bot.config import PUBLIC_MIRROR, Settings
from bot.feeds.download import Downloader, DownloadSite

FILE = "ufc-master.csv"
PUBLIC_ADDRESS = f"https://raw.githubusercontent.com/shortlikeafox/ultimate_ufc_dataset/main/{FILE}"
SOURCE = DownloadSite("The odds site", "odds_url", "--odds FILE")


def odds_address(settings: Settings) -> str | None:
    """Where to download from, if anywhere.

    Unless `odds_url` says otherwise, lines come from where history does. So a host who has their own copy of
    history is never sent to the public site unasked.
    """
    if settings.offline or settings.odds_file:
        return None
    if settings.odds_url or settings.history_dir:
        return settings.odds_url
    return PUBLIC_ADDRESS if settings.mirror_url == PUBLIC_MIRROR else f"{settings.mirror_url}/{FILE}"


def odds_site(settings: Settings) -> Downloader | None:
    address = odds_address(settings)
    return Downloader(SOURCE, {FILE: address}, settings.data_dir / "odds") if address else None


async def fetch_odds(settings: Settings, now: datetime, notes: list[str]) -> pd.DataFrame | None:
    """The file's rows, as `read_odds` gives them. None if there is nowhere to get it from."""
    if site := odds_site(settings):
        await site.download(now)
        try:
            return read_odds(site.folder / FILE, notes)
        except DataError:
            site.distrust()
            raise
    if settings.odds_file:
        return read_odds(settings.odds_file, notes)
    if settings.history_dir and (beside := settings.history_dir / FILE).exists():
        return read_odds(beside, notes)
    return None
