"""A card's forecasts, a bout to a row."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.points import Call
from bot.charts.canvas import BADGE, Canvas, DataDate, Picture
from bot.charts.theme import BODY, CORNERS, GOLD, MUTED, SMALL, TEXT
from bot.charts.widgets import batches
from bot.common.text import chance
from bot.league.wording import ending

BOUTS_A_PANEL = 12
NAME_WIDTH = 170
CALL_WIDTH = 110


@dataclass(frozen=True)
class Line:
    names: tuple[str, str]
    first_chance: float | None
    call: Call | None  # The result of a bout that is over, and else the best pick.
    no_winner: str
    over: bool
    belts: Sequence[str]
    on_underdog: bool


def card_chart(
    event: str, day: str, segments: Sequence[tuple[str, Sequence[Line]]], data_date: DataDate, sample: str
) -> list[Picture]:
    canvas = Canvas()
    canvas.header(f"Our chances · {day}", event)
    for title, lines in segments:
        for over in dict.fromkeys(line.over for line in lines):
            for batch in batches([line for line in lines if line.over == over], BOUTS_A_PANEL):
                with canvas.panel(title, "result" if over else "best pick"):
                    for line in batch:
                        _line(canvas, line)
    if any(line.on_underdog for _, lines in segments for line in lines):
        canvas.note("A best pick is on the underdog when their way to win is easier to call.")
    return canvas.pictures(data_date, sample)


def _line(canvas: Canvas, line: Line) -> None:
    y, right = canvas.row(38), canvas.right - CALL_WIDTH
    middle = (canvas.left + right) / 2
    rooms = [NAME_WIDTH - (BADGE - 8) * bool(mark) for mark in line.belts]
    taken = canvas.text(canvas.left, y, line.names[0], BODY, CORNERS[0], "bold", width=rooms[0])
    canvas.badge(canvas.left + taken, y, line.belts[0])
    if line.first_chance is None:
        canvas.text(middle, y, "vs", SMALL, MUTED, align="center")
    else:
        canvas.text(middle - 48, y, chance(line.first_chance), SMALL, TEXT, "bold", "right")
        canvas.split_bar(middle - 40, y, 80, line.first_chance, 10)
        canvas.text(middle + 48, y, chance(1 - line.first_chance), SMALL, TEXT, "bold")
    taken = canvas.text(right, y, line.names[1], BODY, CORNERS[1], "bold", "right", width=rooms[1])
    canvas.badge(right - taken - BADGE, y, line.belts[1])
    if line.call:
        canvas.chip(canvas.right - 42, y, 84, ending(line.call), CORNERS[line.call.side])
    else:
        canvas.text(canvas.right, y, line.no_winner, SMALL, GOLD, align="right", width=CALL_WIDTH - 2)
