"""Measures, fits and rasterises one line of text, which is never read as markup.

FreeType takes a millisecond over a name, so each glyph is rasterised once, and words and then lines are
pasted together from those. Sizes and widths are in the theme's points; bitmaps are in pixels. matplotlib
is imported at the first letter, since the terminal often needs none.
"""

import math
import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, pairwise
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from bot.charts.theme import SCALE, SMALLEST

if TYPE_CHECKING:
    from matplotlib.ft2font import FT2Font

Weight = Literal["regular", "bold", "black"]

CAP_HEIGHT = 0.66  # Of the font's size.
WORD_SPACE = 0.23  # A little wider than the font's own, which closes up on a phone.
LONGEST_LINE = 200  # Characters: far more than fit across a picture.
FACES: dict[Weight, tuple[str, str]] = {
    "regular": ("SourceSans3-Regular.ttf", "DejaVuSans.ttf"),
    "bold": ("SourceSans3-Semibold.ttf", "DejaVuSans-Bold.ttf"),
    "black": ("SourceSans3-Black.ttf", "DejaVuSans-Bold.ttf"),
}
_PLAIN = re.compile(f"[ -~·–′″]{{0,{LONGEST_LINE}}}")  # Nearly every line, which needs no stand-ins.
_MEASURING_SIZE = 1000
_freetype = Lock()  # A font keeps its size and text between calls.


class Bitmap(NamedTuple):
    """How much ink covers each pixel, and where the top left corner lies from the start of the baseline."""

    ink: NDArray[np.uint8]
    left: int
    top: int


@cache
def _fonts(weight: Weight) -> tuple["FT2Font", "FT2Font"]:
    from matplotlib import get_data_path
    from matplotlib.ft2font import FT2Font

    main, fallback = FACES[weight]
    return (
        FT2Font(str(files("assets") / "fonts" / main)),
        FT2Font(str(Path(get_data_path(), "fonts", "ttf", fallback))),
    )


def _font_with(char: str, weight: Weight) -> "FT2Font | None":
    return next((font for font in _fonts(weight) if font.get_char_index(ord(char))), None)


def _set(font: "FT2Font", text: str, pixels: float) -> NDArray[np.float64]:
    """Lay `text` out in the font, a glyph to a character, and give where each starts in 64ths of a pixel."""
    from matplotlib.ft2font import LoadFlags

    font.set_size(pixels, 72)
    return font.set_text(text, flags=LoadFlags.NO_HINTING, features=("-liga",))


@lru_cache(maxsize=4096)
def _stand_in(char: str, weight: Weight) -> str:
    """The character itself if it can be drawn, else its Latin spelling, else nothing."""
    if char.isspace():
        return " "
    kind = unicodedata.category(char)[0]
    if kind in "CM":
        return ""
    runs_leftwards = unicodedata.bidirectional(char) in ("R", "AL")
    if _font_with(char, weight) and not runs_leftwards:
        return char
    return "" if kind == "S" else anyascii(char)


def drawable(text: str, weight: Weight) -> str:
    if _PLAIN.fullmatch(text):
        return text.strip()
    composed = unicodedata.normalize("NFC", text[:LONGEST_LINE])
    return "".join(_stand_in(char, weight) for char in composed).strip() or ("?" if text.strip() else "")


@lru_cache(maxsize=4096)
def _step(char: str, following: str, weight: Weight) -> float:
    """From the start of one character to the start of the next, kerning included, for a size of 1."""
    if char == " ":
        return WORD_SPACE
    font = _font_with(char, weight) or _fonts(weight)[0]
    pair = char + (following if _font_with(following, weight) is font else " ")
    with _freetype:
        starts = _set(font, pair, _MEASURING_SIZE)
    return float(starts[-1][0]) / 64 / _MEASURING_SIZE


def _starts(text: str, weight: Weight) -> list[float]:
    """Where each character starts, and last where the text ends, for a size of 1."""
    return [0.0, *accumulate(_step(*pair, weight) for pair in pairwise(text + " "))]


@lru_cache(maxsize=1024)
def _word_width(word: str, weight: Weight) -> float:
    return _starts(word, weight)[-1]


def _width(text: str, weight: Weight) -> float:
    """Of a line that can be drawn, for a size of 1."""
    return sum(_word_width(word, weight) + WORD_SPACE for word in text.split(" ")) - WORD_SPACE


def measure(text: str, size: float, weight: Weight = "regular") -> float:
    return _width(drawable(text, weight), weight) * size


@lru_cache(maxsize=512)
def fit(text: str, size: int, weight: Weight, room: float) -> tuple[str, int, float]:
    """The text, size and width that fit in `room`: smaller first, down to SMALLEST, and then cut short."""
    text = drawable(text, weight)
    width = _width(text, weight)
    size = max(min(size, int(room / (width or 1) + 1e-9)), SMALLEST)
    if width * size > room + 1e-6:
        limit = room / size - _word_width("…", weight)
        text = text[: sum(end <= limit for end in _starts(text, weight)[1:])].rstrip() + "…"
    return text, size, _width(text, weight) * size


def wrap(text: str, size: int, weight: Weight, room: float) -> list[str]:
    lines: list[str] = []
    space, used = WORD_SPACE * size, math.inf
    for word in filter(None, text.split(" ")):  # A no-break space holds its neighbours together.
        width = measure(word, size, weight)
        if used + space + width <= room:
            lines[-1] += f" {word}"
            used += space + width
        else:
            lines.append(word)
            used = width
    return lines


@lru_cache(maxsize=1024)
def _glyph(char: str, size: int, weight: Weight) -> Bitmap:
    font = _font_with(char, weight) or _fonts(weight)[0]
    with _freetype:
        _set(font, char, size * SCALE)
        font.draw_glyphs_to_bitmap()
        ascent = (font.get_width_height()[1] - font.get_descent()) // 64 + 1
        return Bitmap(np.array(font.get_image()), font.get_bitmap_offset()[0] // 64, -ascent)


@lru_cache(maxsize=512)
def _word(word: str, size: int, weight: Weight) -> Bitmap:
    return _pasted([_glyph(char, size, weight) for char in word], _starts(word, weight), size)


@lru_cache(maxsize=256)
def rasterise(text: str, size: int, weight: Weight) -> Bitmap:
    """Draw a line that `fit` has passed as a bitmap."""
    words = text.split()
    steps = (_word_width(word, weight) + WORD_SPACE for word in words)
    return _pasted([_word(word, size, weight) for word in words], [0.0, *accumulate(steps)], size)


def _pasted(parts: list[Bitmap], starts: list[float], size: int) -> Bitmap:
    if len(parts) == 1:
        return parts[0]
    placed = [
        Bitmap(part.ink, part.left + round(start * size * SCALE), part.top)
        for part, start in zip(parts, starts, strict=False)
    ]
    left, top = min(part.left for part in placed), min(part.top for part in placed)
    right = max(part.left + part.ink.shape[1] for part in placed)
    bottom = max(part.top + part.ink.shape[0] for part in placed)
    line = np.zeros((bottom - top, right - left), np.uint8)
    for ink, x, y in placed:
        patch = line[y - top : y - top + ink.shape[0], x - left : x - left + ink.shape[1]]
        np.maximum(patch, ink, out=patch)
    return Bitmap(line, left, top)
