"""Fingerprints of files and code, by which a sync knows that something has changed."""

import hashlib
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path


def package_files(package: str, pattern: str) -> list[Path]:
    """The installed package's files that match. There must be one, or a fingerprint would miss a change."""
    if not (found := sorted(Path(str(files(package))).glob(pattern))):
        raise FileNotFoundError(f"No file of {package} matches {pattern}")
    return found


def digest_of(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
