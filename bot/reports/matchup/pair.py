"""A matchup's two fighters, and the header and footer that they give every page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bot.charts.canvas import Canvas, DataDate, Picture
from bot.common.text import counted
from bot.reports.base import Table
from bot.reports.matchup.dream import Dream
from bot.reports.parts.career import Career
from bot.reports.parts.duel import Comparison, corners


@dataclass(frozen=True)
class Pair:
    careers: tuple[Career, Career]
    names: tuple[str, str]
    day: date  # Of the bout, or else the last in the data.
    note: str
    data_date: DataDate
    dream: Dream

    def open(self, page: str, captions: Sequence[Sequence[str]] = ()) -> Canvas:
        canvas = Canvas()
        corners(canvas, page, self.note, [career.fighter for career in self.careers], captions)
        return canvas

    def close(self, canvas: Canvas, most_fights: float = math.inf) -> list[Picture]:
        first, second = (int(min(len(career.outings), most_fights)) for career in self.careers)
        return canvas.pictures(self.data_date, f"{first} and {counted(second, 'UFC fight')}")

    def table(self, title: str, rows: Sequence[Comparison]) -> Table:
        return Table(title, ("", *self.names), [(row.label, *row.texts) for row in rows])
