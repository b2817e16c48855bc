"""Writes pixels as a PNG with a palette, which is a third the size of one in full colour."""

import io
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

COLORS = 256
_BINS = 1 << 15  # Five bits a channel.


def encode(pixels: NDArray[np.uint32]) -> bytes:
    """A PNG of rows of opaque RGBA pixels.

    Pillow takes ten times as long to choose a palette, since it looks at every pixel. A picture is mostly
    flat colour, so this looks only at each run of equal ones.
    """
    flat = pixels.ravel()
    starts_run = np.ones(len(flat), bool)
    np.not_equal(flat[1:], flat[:-1], out=starts_run[1:])
    starts = np.flatnonzero(starts_run)
    lengths = np.diff(starts, append=len(flat))
    palette, indices = _palette(flat[starts], lengths)
    image = Image.fromarray(indices.repeat(lengths).reshape(pixels.shape))
    image.putpalette(palette.tobytes())
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=2)
    return png.getvalue()


def _palette(
    colors: NDArray[np.uint32], weights: NDArray[np.intp]
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The commonest colours as rows of RGB, and the nearest of those to each of `colors`."""
    bins = ((colors >> 3 & 0x1F) | (colors >> 6 & 0x3E0) | (colors >> 9 & 0x7C00)).astype(np.intp)
    # Each bin stands for the colour of its longest run, so that flat colours stay exact.
    longest = np.zeros(_BINS, np.int64)
    np.maximum.at(longest, bins, weights << 32 | colors)
    used = np.flatnonzero(longest)
    used = used[np.argsort(-np.bincount(bins, weights)[used], kind="stable")]
    rgb = longest[used].astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
    kept, others = rgb[:COLORS].astype(np.float32), rgb[COLORS:].astype(np.float32)
    nearest = ((kept**2).sum(axis=1) - 2 * others @ kept.T).argmin(axis=1)
    index_of = np.zeros(_BINS, np.uint8)
    index_of[used] = np.concatenate([np.arange(len(kept)), nearest])
    return rgb[:COLORS], index_of[bins]


def side_by_side(pngs: Sequence[bytes]) -> bytes:
    """Several pictures as one, from left to right. A short one is filled out with its last row."""
    parts = [np.asarray(Image.open(io.BytesIO(png)).convert("RGBA")).view(np.uint32)[..., 0] for png in pngs]
    height = max(map(len, parts))
    return encode(np.hstack([np.pad(part, ((0, height - len(part)), (0, 0)), "edge") for part in parts]))
