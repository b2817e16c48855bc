"""From the public files to a History."""

from os import PathLike
from pathlib import Path
from typing import TypeAlias

from analytics.history import History
from analytics.sources.mirror.read import read_mirror
from analytics.sources.odds.match import match_lines
from analytics.sources.odds.read import read_odds

AnyPath: TypeAlias = str | PathLike[str]


def read_history(folder: AnyPath, *, odds: AnyPath | None = None, aliases: AnyPath | None = None) -> History:
    """Read a folder that has the six CSV files of the ufcstats.com mirror.

    `odds` is a copy of ufc-master.csv, for past closing lines. `aliases` is a file of names that the mirror
    leaves unclear, as docs/data.md describes. A missing or damaged file raises DataError.
    """
    history, _notes = read_mirror(Path(folder), Path(aliases) if aliases else None)
    if odds is None:
        return history
    return history.with_lines(match_lines(read_odds(Path(odds), []), history))
