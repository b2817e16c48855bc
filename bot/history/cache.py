"""The fitted snapshot on disk, so that a start needs no refit. It can always be rebuilt from the database."""

import hashlib
import logging
import pickle
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, cast

from bot.common.errors import CagesideError
from bot.common.files import replacing
from bot.config import Settings
from bot.history.fingerprints import digest_of, package_files

if TYPE_CHECKING:
    from analytics.snapshot import Snapshot

log = logging.getLogger(__name__)


class Cached(NamedTuple):
    """A pickled snapshot, with the digest of the history and lines that it was fitted on."""

    digest: str
    payload: bytes

    def snapshot(self) -> "Snapshot":
        return cast("Snapshot", pickle.loads(self.payload))


class _Header(NamedTuple):
    """The cache's first line. The pickle follows it."""

    code_key: str = ""
    digest: str = ""
    checksum: str = ""  # Of the pickle.


@cache
def _code_key() -> str:
    """Changes with anything that could change a fit, or the meaning of its pickle."""
    code = digest_of([*package_files("analytics", "**/*.py"), *package_files("assets", "styles.*")])
    return "-".join((code, version("numpy"), version("pandas"), sys.implementation.cache_tag))


def _file(settings: Settings) -> Path:
    return settings.data_dir / "models.cache"


def write_cache(settings: Settings, snapshot: "Snapshot", digest: str) -> None:
    payload = pickle.dumps(snapshot, pickle.HIGHEST_PROTOCOL)
    header = _Header(_code_key(), digest, hashlib.sha256(payload).hexdigest())
    with replacing(_file(settings)) as draft, draft.open("wb") as file:
        file.writelines([" ".join(header).encode(), b"\n", payload])


def cached_digest(settings: Settings) -> str:
    """The digest that the cache claims, from its first line alone. Empty if there is none."""
    try:
        with _file(settings).open("rb") as file:
            return _read_header(file).digest
    except OSError:
        return ""


def _read_header(file: BinaryIO) -> _Header:
    words = file.readline(1000).decode(errors="replace").split()
    return _Header(*words) if len(words) == len(_Header._fields) else _Header()


def read_cache(settings: Settings) -> Cached | None:
    """The cached snapshot. None if there is none, or it is damaged, or other code made it."""
    try:
        with _file(settings).open("rb") as file:
            header, payload = _read_header(file), file.read()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise CagesideError(f"Can't read {_file(settings)} ({error.strerror}); check data_dir.") from None
    if header.checksum != hashlib.sha256(payload).hexdigest():
        log.warning("%s is damaged, so the models will be fitted again.", _file(settings))
        return None
    return Cached(header.digest, payload) if header.code_key == _code_key() else None
