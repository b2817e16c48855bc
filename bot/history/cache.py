"""The fitted snapshot on disk, so that a start needs no refit. It can always be rebuilt from the database.

The file is a line of text and then a `mapped_pickle`.
"""

import hashlib
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from bot.common.errors import CagesideError
from bot.common.files import replacing
from bot.common.memory import return_free_memory
from bot.config import Settings
from bot.history import mapped_pickle
from bot.history.fingerprints import digest_of, package_files

if TYPE_CHECKING:
    from analytics.snapshot import Snapshot

log = logging.getLogger(__name__)


class Cached(NamedTuple):
    """A snapshot, with the digest of the history and lines that it was fitted on."""

    digest: str
    snapshot: "Snapshot"


class _Header(NamedTuple):
    code_key: str = ""
    digest: str = ""
    checksum: str = ""  # Of the pickle.

    def line(self) -> bytes:
        return f"{' '.join(self)}\n".encode()


def write_cache(settings: Settings, snapshot: "Snapshot", digest: str) -> None:
    _ = snapshot.roster  # Once made it is pickled too, and it takes ten times longer to make than to load.
    return_free_memory()
    with replacing(_path(settings)) as draft, draft.open("w+b") as file:
        # The first line is written twice, since its checksum is of what follows it.
        start = file.write(_Header(_code_key(), digest, _checksum(BytesIO())).line())
        mapped_pickle.dump(snapshot, file)
        file.seek(start)
        header = _Header(_code_key(), digest, _checksum(file))
        file.seek(0)
        file.write(header.line())


def read_cache(settings: Settings) -> Cached | None:
    """The cached snapshot. None if there is none, or it is damaged, or other code made it."""
    with _opened(settings) as (header, file):
        if header.code_key != _code_key() or not _is_whole(settings, header, file):
            return None
        return Cached(header.digest, mapped_pickle.load(file))


def cached_digest(settings: Settings, *, verify: bool = False) -> str:
    """The digest that `read_cache` would give, or "". Without `verify`, only the first line is read."""
    with _opened(settings) as (header, file):
        usable = header.code_key == _code_key() and (not verify or _is_whole(settings, header, file))
        return header.digest if usable else ""


@cache
def _code_key() -> str:
    """Changes with anything that could change a fit, or the meaning of its pickle."""
    assets = [*package_files("assets", "styles.*"), *package_files("assets", "short_names.csv")]
    code = digest_of([*package_files("analytics", "**/*.py"), *assets])
    return "-".join((code, np.__version__, pd.__version__, sys.implementation.cache_tag))


def _path(settings: Settings) -> Path:
    return settings.data_dir / "models.cache"


@contextmanager
def _opened(settings: Settings) -> Iterator[tuple[_Header, BufferedIOBase]]:
    """The cache's header, and the file at the start of its pickle. A missing cache reads as an empty one."""
    path = _path(settings)
    try:
        with path.open("rb") if path.exists() else BytesIO() as file:
            words = file.readline(1000).decode(errors="replace").split()
            yield _Header(*words) if len(words) == len(_Header._fields) else _Header(), file
    except OSError as error:
        raise CagesideError(f"Can't read {path} ({error.strerror}); check data_dir.") from None


def _is_whole(settings: Settings, header: _Header, file: BufferedIOBase) -> bool:
    """Whether the rest of the file has the header's checksum. The file is left where it was."""
    start = file.tell()
    whole = _checksum(file) == header.checksum
    file.seek(start)
    if not whole:
        log.warning("%s is damaged, so the models will be fitted again.", _path(settings))
    return whole


def _checksum(file: BufferedIOBase) -> str:
    return hashlib.file_digest(file, "sha256").hexdigest()
