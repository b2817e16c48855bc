"""A division's ranked fighters, and every champion's xR%."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.names.roster import Fighter
from analytics.rankings.model import CHAMPION, POUND_FOR_POUND, Placing
from bot.charts.canvas import NOTE, Canvas, DataDate, Picture
from bot.charts.theme import BLUE, GOLD, GREEN, MUTED, RED
from bot.charts.widgets import Cell
from bot.common.text import counted, percent
from bot.reports.parts.belts import BELTS_NOTE, mark_of, with_mark
from bot.reports.parts.ranking import FIGURE_WIDTH, Ranked, place_color, ranking_rows, short_division
from bot.reports.parts.rating import signed
from bot.reports.xr.career_chart import MEANING

BAR_WIDTH = 130
TIME_AWAY = "Time away costs places, until a bout is booked."


@dataclass(frozen=True)
class RankedFighter:
    """A fighter's line in a list."""

    entry: Placing
    fighter: Fighter
    stelor: float
    xr_pct: float
    booked: bool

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
    def last_fought(self) -> str:
        return f"{self.entry.last_fought:%b %Y}"

    @property
    def movement(self) -> str:
        """Such as "▲3" or "new". Nothing for one who stayed put."""
        moved = self.entry.moved
        return "new" if moved is None else (f"{'▲' if moved > 0 else '▼'}{abs(moved)}" if moved else "")


def division_chart(
    division: str, fighters: Sequence[RankedFighter], data_date: DataDate, sample: str
) -> list[Picture]:
    canvas = Canvas()
    canvas.header("Rankings", division, note="on results; moves are on the latest card")
    is_mixed = division == POUND_FOR_POUND
    lines = [
        Ranked(
            each.fighter.name,
            [
                short_division(each.entry.division) if is_mixed else each.fighter.record,
                Cell(each.last_fought, BLUE if each.booked else MUTED),
            ],
            each.movement,
            each.mark,
            place=each.place,
            color=GOLD if each.entry.moved is None else GREEN if each.entry.moved > 0 else RED,
        )
        for each in fighters
    ]
    with canvas.panel():
        headings = "" if is_mixed else "In UFC", "Last fought", "Move"
        ranking_rows(canvas, lines, canvas.room - NOTE, headings=headings)
    key = " Blue: booked." if any(each.booked for each in fighters) else ""
    canvas.note(TIME_AWAY + key)
    return canvas.pictures(data_date, sample)


def champions_chart(champions: Sequence[RankedFighter], data_date: DataDate) -> list[Picture]:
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
