"""Gets the current snapshot for the terminal, outside any event loop."""

import sys
from typing import TYPE_CHECKING

from bot.config import Settings
from bot.history.cache import read_cache

if TYPE_CHECKING:
    from analytics.snapshot import Snapshot


def load_snapshot(settings: Settings) -> "Snapshot":
    """The cached snapshot, or else one fitted to the stored history. It never downloads."""
    if cached := read_cache(settings):
        return cached.snapshot

    # Imported late: a look-up from a good cache shouldn't wait for the database's libraries.
    import asyncio

    from bot.history.sync import refit_stored

    print("Fitting the models to the stored history, if there is one…", file=sys.stderr)
    return asyncio.run(refit_stored(settings))
