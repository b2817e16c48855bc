"""What every picture is drawn on: 750 points wide, with y downwards, and as tall as its contents.

The canvas keeps its pictures legible in Discord. No text is smaller than `SMALLEST`, and no picture is taller
than it is wide: a panel that doesn't fit starts another picture.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from analytics.maths import Array
from bot.charts import lettering
from bot.charts.lettering import Weight
from bot.charts.marks import Dots, Frame, Label, Mark, Shape
from bot.charts.pages import BOTTOM, FOOTER, Page
from bot.charts.theme import (
    BACKGROUND,
    BLUE,
    BODY,
    FAINT,
    GOLD,
    MARGIN,
    MUTED,
    ORANGE,
    PANEL,
    SMALL,
    TEXT,
    TITLE,
    TRACK,
    WIDTH,
    mix,
)
from bot.common.text import format_day

Align = Literal["left", "center", "right"]

TOP = 16
PADDING = 16  # Inside a panel, at its sides.
GAP = 10  # Between panels, and inside one above and below.
LINE = 30  # The height of a line of small text.
NOTE = 32  # The height that a note of one line takes.
BADGE = 46  # The width that a badge takes beside a name.
PANEL_TITLE = 34
TITLED_PANEL = PANEL_TITLE + 3 * GAP  # The height that a panel takes beside its contents.
FOOTER_INK = mix(MUTED, FAINT, 0.5)
_ANCHORS: dict[Align, float] = {"left": 0, "center": 0.5, "right": 1}


@dataclass(frozen=True)
class DataDate:
    """What every footer says of the data: the day it runs to, and whether it is made up."""

    through: date
    fictional: bool = False


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str


def capitals(text: str) -> str:
    """Upper case, but for words such as xR and STeloR whose case is their own."""
    return " ".join(word.upper() if word[1:] == word[1:].lower() else word for word in text.split())


class Canvas:
    """Draw a heading, and then panels and notes. `y` is the first free line, between `left` and `right`.

    `running_head` is the text and colour at the top left and right of each picture after the first.
    """

    def __init__(self) -> None:
        self.left: float = MARGIN
        self.right: float = WIDTH - MARGIN
        self.y: float = TOP
        self.running_head = ("", GOLD), ("", TEXT)
        self._floor: float = BOTTOM - GAP
        self._marks: list[Mark] = []  # Those that are on no page yet.
        self._pages: list[Page] = []

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def center(self) -> float:
        return (self.left + self.right) / 2

    @property
    def room(self) -> float:
        """The height that is left on this picture."""
        return self._floor - self.y

    def rows_that_fit(self, height: float) -> int:
        """How many rows of this height a panel with a title can have, and still be on this picture."""
        return max(int((self.room + GAP - TITLED_PANEL) // height), 0)

    def row(self, height: float) -> float:
        """Take the next `height` of the page, and give the y of its middle."""
        self.y += height
        return self.y - height / 2

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = BODY,
        color: str = TEXT,
        weight: Weight = "regular",
        align: Align = "left",
        *,
        width: float | None = None,
        upright: bool = False,
    ) -> float:
        """One line centred on `y`, fitted to `width` (or else to the margins). Gives the width it took."""
        if not text:
            return 0
        anchor = _ANCHORS[align]
        if width is None:
            before, after = x - MARGIN, WIDTH - MARGIN - x
            room = {"left": after, "center": 2 * min(before, after), "right": before}
            width = WIDTH if upright else room[align]
        text, size, taken = lettering.fit(text, size, weight, width)
        if text:
            x, y = (x, y + taken * anchor) if upright else (x - taken * anchor, y)
            self._marks.append(Label(text, x, y, taken, size, weight, color, upright))
        return taken

    def paragraph(
        self,
        text: str,
        size: int = SMALL,
        color: str = MUTED,
        weight: Weight = "regular",
        align: Align = "left",
    ) -> None:
        """Wrapped text, flowing down the page."""
        x = self.left + self.width * _ANCHORS[align]
        for line in lettering.wrap(text, size, weight, self.width):
            self.text(x, self.row(size * 1.25), line, size, color, weight, align, width=self.width + 2)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: str,
        radius: float = 7,
        *,
        alpha: float = 1,
        stroke: float = 0,
    ) -> None:
        """A rounded box from its top left corner: filled, or outlined if `stroke` is given."""
        if width > 0 and height > 0:
            frame = Frame(x, y, width, height, min(radius, width / 2, height / 2))
            self._marks.append(Shape(frame, color, alpha, stroke))

    def tile(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        text: str,
        fill: str,
        color: str = TEXT,
        size: int = BODY,
    ) -> None:
        """A word or a figure on a filled box, centred on (x, y)."""
        self.box(x - width / 2, y - height / 2, width, height, fill)
        self.text(x, y, text, size, color, "bold", "center", width=width - 2)

    def chip(self, x: float, y: float, width: float, text: str, color: str) -> None:
        """A small tile in a bright colour."""
        self.box(x - width / 2, y - 15, width, 30, color)
        self.text(x, y, text, SMALL, BACKGROUND, "black", "center", width=width)

    def badge(self, x: float, y: float, text: str) -> None:
        """A letter or two on gold, such as a champion's C, if there are any. It takes BADGE from `x`."""
        if text:
            self.box(x + 8, y - 12, BADGE - 16, 24, GOLD, radius=6)
            self.text(x + BADGE / 2, y, text, SMALL, BACKGROUND, "black", "center", width=BADGE - 16)

    def bar(
        self,
        x: float,
        y: float,
        width: float,
        share: float,
        color: str = BLUE,
        height: float = 14,
        *,
        leftwards: bool = False,
        tick: float | None = None,
    ) -> None:
        """A track centred on `y`, with `share` (0 to 1, or NaN for none) filled, and a mark at `tick`."""
        filled = width * min(share, 1)
        self.box(x, y - height / 2, width, height, TRACK)
        self.box(x + (width - filled) * leftwards, y - height / 2, filled, height, color)
        if tick is not None and 0 <= tick <= 1:
            reach = min(height / 2 + 5, height)
            self.box(x + width * abs(leftwards - tick) - 1.5, y - reach, 3, 2 * reach, TEXT, 0)

    def split_bar(self, x: float, y: float, width: float, share: float, height: float = 14) -> None:
        """Blue for `share` of the width and orange for the rest, centred on `y`."""
        blue = width * share
        self.box(x, y - height / 2, blue - 2, height, BLUE, height)
        self.box(x + blue + 2, y - height / 2, width - blue - 2, height, ORANGE, height)

    def rule(self) -> None:
        """A hairline across the page."""
        self.box(self.left, self.y, self.width, 1, TRACK, radius=0)

    def line(
        self,
        points: ArrayLike,
        color: str = TRACK,
        stroke: float = 2,
        *,
        alpha: float = 1,
        dashed: bool = False,
    ) -> None:
        self._marks.append(Shape(_pairs(points), color, alpha, stroke, dashed))

    def polygon(self, points: ArrayLike, color: str, alpha: float = 1) -> None:
        self._marks.append(Shape(_pairs(points), color, alpha))

    def dots(self, points: ArrayLike, color: str, radius: float = 6, alpha: float = 1) -> None:
        self._marks.append(Dots(_pairs(points), radius, color, alpha))

    def caption(self, title: str, note: str, color: str, height: float = LINE) -> None:
        """A line with small capitals on the left, and a quiet note on the right."""
        y = self.row(height)
        room = max(self.width - lettering.measure(note, SMALL) - PADDING - 1, self.width * 0.4)
        taken = self.text(self.left, y, capitals(title), SMALL, color, "bold", width=room)
        self.text(self.right, y, note, SMALL, MUTED, align="right", width=self.width - taken - PADDING)

    def header(
        self, kicker: str, title: str, subtitle: str = "", color: str = TEXT, *, note: str = ""
    ) -> None:
        """What kind of picture this is, then its subject. Each is one line, so that the height is known."""
        self.caption(kicker, note, GOLD)
        self.text(self.left, self.row(50), title, TITLE, color, "black")
        if subtitle:
            self.text(self.left, self.row(LINE), subtitle, BODY, MUTED)
        self.y += GAP
        self.running_head = (capitals(kicker), GOLD), (title, color)

    @contextmanager
    def panel(self, title: str = "", note: str = "", *, alt: str = "") -> Iterator[None]:
        """A card behind whatever flows down the page inside it, with `note` to the right of its title.

        `alt` describes a panel whose own text would not, read aloud.
        """
        with self._unbroken(alt):
            top = self.y
            self._inset(1)
            if title:
                self.caption(title, note, TEXT, PANEL_TITLE)
            yield
            self._inset(-1)
            self.box(self.left, top, self.width, self.y - top, PANEL, radius=16)
            self._marks.insert(0, self._marks.pop())

    def note(self, text: str, color: str = MUTED) -> None:
        """Small print between panels."""
        if text:
            with self._unbroken():
                self.y -= 2
                self.paragraph(text, SMALL, color)
                self.y += NOTE + 2 - LINE - GAP  # It needs less of a gap than a panel does.

    def next_picture(self) -> None:
        """Go on in another picture, under the running head."""
        (left, left_color), (right, right_color) = self.running_head
        self.y = TOP
        y, half = self.row(LINE), self.width / 2 - GAP
        spare = max(half - lettering.measure(right, BODY, "black"), 0)
        room = (
            self.width
            - PADDING
            - self.text(self.left, y, left, BODY, left_color, "black", width=half + spare)
        )
        self.text(self.right, y, right, BODY, right_color, "black", "right", width=room)
        self.y += GAP
        self._pages.append(Page(self._marks, self.y, self.y))
        self._marks = []

    def pictures(self, data_date: DataDate, sample: str) -> list[Picture]:
        """Sign each picture off with the sample's size (such as "31 fights") and the data's date."""
        from bot.charts import raster  # Late, so that a table in the terminal needs no matplotlib.

        self._settle()
        tallest, pictures = max(page.bottom for page in self._pages), []
        if tallest > BOTTOM + 1e-6:
            raise ValueError(f"A panel is {tallest - BOTTOM:.0f} points too tall for a picture. Split it.")
        for page in self._pages:
            page.stretch_to(tallest)
            self._marks = [*page.heading, *page.body]
            self._frame(page.bottom + FOOTER / 2 - 6, data_date, sample)
            pictures.append(Picture(raster.render(self._marks, page.bottom + FOOTER), ". ".join(page.alts)))
        return pictures

    def _inset(self, steps: int) -> None:
        self.left, self.right = self.left + steps * PADDING, self.right - steps * PADDING
        self.y, self._floor = self.y + GAP, self._floor - steps * GAP

    @contextmanager
    def _unbroken(self, alt: str = "") -> Iterator[None]:
        """Keep what is drawn inside on one picture, which is a new one if this has no room."""
        self._settle()
        top = self.y
        yield
        marks, self._marks, bottom = self._marks, [], self.y + GAP
        if self.room < -1e-6 and self._pages[-1].body:
            self.next_picture()
        self._pages[-1].add(marks, top, bottom, alt)
        self.y = self._pages[-1].bottom

    def _settle(self) -> None:
        """Put what was drawn outside any panel on the page. At the top, it is the heading."""
        marks, self._marks = self._marks, []
        if self._pages:
            self._pages[-1].body += marks
            self._pages[-1].bottom = self.y
        else:
            self._pages.append(Page(marks, self.y, self.y))

    def _frame(self, y: float, data_date: DataDate, sample: str) -> None:
        """The stripe along the top, and the footer."""
        for side, color in enumerate((BLUE, ORANGE)):
            self.box(side * WIDTH / 2, 0, WIDTH / 2, 6, color, radius=0)
        brand, color = ("FICTIONAL", GOLD) if data_date.fictional else ("CAGESIDE", FOOTER_INK)
        dated = f" · data to {format_day(data_date.through)}"
        room = self.width - self.text(self.right, y, brand, SMALL, color, "black", "right") - GAP
        sample, *_ = lettering.fit(sample, SMALL, "regular", room - lettering.measure(dated, SMALL) - GAP)
        self.text(self.left, y, sample + dated, SMALL, FOOTER_INK, width=room)


def _pairs(points: ArrayLike) -> Array:
    return np.array(points, float).reshape(-1, 2)
