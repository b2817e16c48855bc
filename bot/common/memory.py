"""How much memory the process may use, and keeping within it."""

import ctypes
import gc
import platform
from contextlib import suppress
from pathlib import Path, PurePosixPath

NEEDED_MB = 450  # By the bot and its worker together, at the peak of a refit. See docs/performance.md.
M_ARENA_MAX = -8

_glibc = ctypes.CDLL("libc.so.6") if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Make threads allocate from one heap, which trimming can empty. Call it before any thread starts."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)


def return_free_memory() -> None:
    """Give freed memory back to the system. glibc would keep tens of MB that pictures or a fit have freed."""
    if _glibc:
        _glibc.malloc_trim(0)


def collect_garbage() -> None:
    """Python would let 15 MB of finished queries pile up first, and never give the room back."""
    gc.collect()
    return_free_memory()


def keep_what_is_loaded() -> None:
    """Spare every later collection a walk over the libraries' objects, which takes a fifth of a second."""
    gc.freeze()


def be_killed_first() -> None:
    """Have Linux kill this process, rather than a larger one, if memory runs out."""
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def allowed_mb(root: Path = Path("/")) -> int:
    """The machine's memory, or the limit that a container or systemd has set on it."""
    import psutil  # Late, as a look-up in the terminal never asks.

    limits: list[int] = [psutil.virtual_memory().total]
    for file in _limit_files(root):
        with suppress(OSError, ValueError):  # No limit is written as "max".
            limits.append(int(file.read_text()))
    return min(limits) // 10**6


def _limit_files(root: Path) -> list[Path]:
    """Where Linux would keep a limit on this process's control group, or on any above it."""
    membership, groups = root / "proc/self/cgroup", root / "sys/fs/cgroup"
    files = []
    for line in membership.read_text().splitlines() if membership.exists() else []:
        _, controller, name = line.split(":", 2)
        own = PurePosixPath(name.lstrip("/"))
        for group in (own, *own.parents):
            if not controller:
                files.append(groups / group / "memory.max")
            elif controller == "memory":  # Version 1.
                files.append(groups / "memory" / group / "memory.limit_in_bytes")
    return files
