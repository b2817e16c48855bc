"""Keeps memory at rest low under glibc, which otherwise holds on to over 100 MB that pictures have freed."""

import asyncio
import ctypes
import platform

M_ARENA_MAX = -8

_glibc = ctypes.CDLL("libc.so.6") if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call it before any thread starts. Each would get a heap of its own, which trimming can't empty."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)


async def return_free_memory() -> None:
    if _glibc:
        await asyncio.to_thread(_glibc.malloc_trim, 0)
