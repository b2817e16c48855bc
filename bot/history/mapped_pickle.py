"""A pickle whose arrays follow it in its file, and are used from there without being copied.

They are most of a snapshot. Those that nobody asks for are never read, and when memory is short, as it is
during a refit, the system can drop the others and read them again. So replace the file; never rewrite it.
"""

import mmap
import pickle
import sys
from io import BufferedIOBase
from typing import Any

ALIGNMENT = 64  # Bytes. Each array starts at a multiple of it.
POSITION_BYTES = 8


def dump(value: object, file: BufferedIOBase) -> None:
    """Write the pickle, its arrays, a list of where each lies, and last the position of that list."""
    arrays: list[pickle.PickleBuffer] = []
    pickle.dump(value, file, pickle.HIGHEST_PROTOCOL, buffer_callback=arrays.append)
    spans = []
    for array in arrays:
        file.write(bytes(-file.tell() % ALIGNMENT))
        start = file.tell()
        spans.append(slice(start, start + file.write(array.raw())))
    position = file.tell()
    file.write(pickle.dumps(spans) + position.to_bytes(POSITION_BYTES))


def load(file: BufferedIOBase) -> Any:
    start, content = file.tell(), _content_of(file)
    spans = pickle.loads(content[int.from_bytes(content[-POSITION_BYTES:]) :])
    file.seek(start)
    return pickle.load(file, buffers=[content[span] for span in spans])


def _content_of(file: BufferedIOBase) -> memoryview:
    if sys.platform == "win32":  # There, no sync could replace a file that is mapped.
        file.seek(0)
        return memoryview(bytearray(file.read()))
    return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
