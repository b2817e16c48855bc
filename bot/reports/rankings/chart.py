"""A division's ranked fighters, and every champion's xR%."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.names.roster import Fighter
from analytics.rankings.model import CHAMPION, Entry
from bot.charts.canvas import NOTE, Canvas, DataDate, Picture
from bot.charts.theme import GOLD, GREEN, RED
from bot.charts.widgets import Cell
from bot.common.text import counted, percent
from bot.reports.parts.belts import BELTS_NOTE, mark_of, with_mark
from bot.reports.parts.ranking import FIGURE_WIDTH, Ranked, place_color, ranking_rows, short_division
from bot.reports.parts.rating import signed
from bot.reports.xr.career_chart import MEANING

BAR_WIDTH = 130


@dataclass(frozen=True)
class Standing:
    """A fighter's line in a division's list."""

    entry: Entry
    fighter: Fighter
    stelor: float
    xr_pct: float

    @property
    def mark(self) -> str:
        """For this division's belt alone: another's would read as a second champion."""
        return mark_of(filter(None, [self.entry.belt]))

    @property
    def name(self) -> str:
        return with_mark(self.fighter.name, self.mark)

    @property
    def place(self) -> str:
        return "" if self.entry.place == CHAMPION else str(self.entry.place)

    @property
    def figures(self) -> tuple[str, str]:
        return signed(self.stelor), percent(self.xr_pct)

    @property
    def movement(self) -> str:
        """Such as "▲3" or "new". Nothing for one who stayed put."""
        moved = self.entry.moved
        return "new" if moved is None else (f"{'▲' if moved > 0 else '▼'}{abs(moved)}" if moved else "")


def division_chart(
    division: str, standings: Sequence[Standing], data_date: DataDate, sample: str
) -> list[Picture]:
    canvas = Canvas()
    canvas.header("Rankings", division, note="on results; moves are on the latest card")
    lines = [
        Ranked(
            each.fighter.name,
            [each.fighter.record, *map(Cell, each.figures)],
            each.movement,
            each.mark,
            place=each.place,
            color=GOLD if each.entry.moved is None else GREEN if each.entry.moved > 0 else RED,
        )
        for each in standings
    ]
    with canvas.panel():
        ranking_rows(canvas, lines, canvas.room - NOTE, headings=("In UFC", "STeloR", "xR%", "Move"))
    canvas.note(BELTS_NOTE)
    return canvas.pictures(data_date, sample)


def champions_chart(champions: Sequence[Standing], data_date: DataDate) -> list[Picture]:
    """Only an interim champion needs a mark here."""
    canvas = Canvas()
    canvas.header("Rankings", "The champions", note="by career xR%")
    lines = [
        Ranked(
            each.fighter.name,
            [short_division(each.entry.division)],
            percent(each.xr_pct),
            each.mark * (each.entry.place != CHAMPION),
        )
        for each in champions
    ]
    with canvas.panel():
        levels = ranking_rows(canvas, lines, canvas.room - 2 * NOTE, BAR_WIDTH)
        for place, (y, each) in enumerate(zip(levels, champions, strict=True), 1):
            canvas.bar(canvas.right - FIGURE_WIDTH - BAR_WIDTH, y, BAR_WIDTH, each.xr_pct, place_color(place))
    canvas.note(MEANING)
    canvas.note(BELTS_NOTE)
    return canvas.pictures(data_date, counted(len(champions), "belt"))
