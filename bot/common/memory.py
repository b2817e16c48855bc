"""Tunes the process: its memory, its garbage collector, and how its threads and workers share the cores."""

import asyncio
import ctypes
import gc
import os
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager

M_ARENA_MAX = -8
NEVER = 2**30
YOUNG_OBJECTS = 10_000
WORKER_NICENESS = 10
WORKER_ENVIRONMENT = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

_glibc = ctypes.CDLL("libc.so.6") if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Make threads allocate from one heap, which trimming can empty. Call it before any thread starts."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)


async def return_free_memory() -> None:
    """Give freed memory back to the system. glibc would keep over 100 MB that pictures have freed."""
    # Full collections are rare, and each reply leaves cycles behind.
    if gc.get_count()[2] and gc.get_threshold()[2] != NEVER:
        gc.collect()
    if _glibc:
        await asyncio.to_thread(_glibc.malloc_trim, 0)


def collect_garbage_less_often() -> None:
    """Python's default makes full collections while libraries load, and several a second in a crowd."""
    gc.set_threshold(YOUNG_OBJECTS, 3, 50)


def favour_event_loop() -> None:
    """Keep the event loop's pauses short. Call it once everything is loaded."""
    # A full collection of what the libraries import would stall the loop for over 100 ms.
    gc.freeze()
    # While a picture is drawn, each step of saving a pick waits this long for its turn.
    sys.setswitchinterval(0.0005)


@contextmanager
def full_collections_paused() -> Iterator[None]:
    """Put off full garbage collections, which would stop every thread to walk a large job's objects."""
    usual = gc.get_threshold()
    gc.set_threshold(*usual[:2], NEVER)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def lower_priority() -> None:
    """Let the bot go first, in a worker process."""
    if sys.platform != "win32":
        os.nice(WORKER_NICENESS)
