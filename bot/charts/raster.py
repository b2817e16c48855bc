"""Turns a list of marks into a PNG on matplotlib's Agg renderer, without the cost of figures and artists."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from bot.charts.lettering import CAP_HEIGHT, rasterise
from bot.charts.marks import Dots, Frame, Label, Mark, Shape
from bot.charts.png import encode
from bot.charts.theme import BACKGROUND, SCALE, WIDTH, channels

# A rounded box, clockwise from its top left: each vertex is a corner plus a step inwards of up to one radius.
_BOX_CORNERS = np.repeat([(0, 0), (1, 0), (1, 1), (0, 1)], 4, axis=0)
_BEND = 0.448  # Control points this far from the corner make a quarter circle.
_BOX_STEPS = np.array(
    [
        [(0, 1), (0, _BEND), (_BEND, 0), (1, 0)],
        [(-1, 0), (-_BEND, 0), (0, _BEND), (0, 1)],
        [(0, -1), (0, -_BEND), (-_BEND, 0), (-1, 0)],
        [(1, 0), (_BEND, 0), (0, -_BEND), (0, -1)],
    ]
).reshape(-1, 2)
_BOX_CODES = np.array([Path.MOVETO, *([Path.CURVE4] * 3 + [Path.LINETO]) * 4], Path.code_type)


def render(marks: Iterable[Mark], height: float) -> bytes:
    renderer = RendererAgg(round(WIDTH * SCALE), round(height * SCALE), 72)  # type: ignore[no-untyped-call]
    pixels = np.asarray(renderer.buffer_rgba()).view(np.uint32)[..., 0]  # type: ignore[no-untyped-call]
    pixels.fill(_inks(BACKGROUND)[-1])
    to_pixels = Affine2D().scale(SCALE, -SCALE).translate(0, len(pixels))
    stamp = renderer.new_gc()
    for mark in marks:
        if isinstance(mark, Label):
            _letter(renderer, stamp, mark)
        else:
            _paint(renderer, mark, to_pixels)
    return encode(pixels)


def _paint(renderer: RendererBase, mark: Shape | Dots, to_pixels: Affine2D) -> None:
    red, green, blue = channels(mark.color)
    color = (red / 255, green / 255, blue / 255, mark.alpha)
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    if isinstance(mark, Dots):
        size = Affine2D().scale(mark.radius * SCALE)
        renderer.draw_markers(pen, Path.unit_circle(), size, Path(mark.centers), to_pixels, color)
        return
    pen.set_foreground(color, isRGBA=True)
    pen.set_linewidth(mark.stroke * SCALE)
    pen.set_capstyle("round")
    if mark.dashed:
        pen.set_dashes(0, [6 * SCALE, 9 * SCALE])
    path = _rounded(mark.outline) if isinstance(mark.outline, Frame) else Path(mark.outline)
    renderer.draw_path(pen, path, to_pixels, None if mark.stroke else color)


@lru_cache(maxsize=256)
def _rounded(frame: Frame) -> Path:
    vertices = _BOX_CORNERS * (frame.width, frame.height) + _BOX_STEPS * frame.radius + (frame.x, frame.y)
    return Path(np.vstack([vertices, vertices[0]]), _BOX_CODES)


def _letter(renderer: RendererAgg, stamp: GraphicsContextBase, label: Label) -> None:
    ink, left, top = rasterise(label.text, label.size, label.weight)
    top += round(label.size * CAP_HEIGHT * SCALE / 2)
    if label.upright:
        ink, left, top = np.rot90(ink), top, -left - ink.shape[1]
    image = _inks(label.color).take(ink[::-1])  # Agg takes images bottom row first.
    x, bottom = round(label.x * SCALE) + left, round(label.y * SCALE) + top + len(ink)
    renderer.draw_image(stamp, x, renderer.height - bottom, image[..., None].view(np.uint8))


@lru_cache(maxsize=256)
def _inks(color: str) -> NDArray[np.uint32]:
    """The colour's RGBA pixel at each of the 256 opacities."""
    return np.frombuffer(b"".join(channels(color) + bytes([alpha]) for alpha in range(256)), np.uint32)
