"""A STeloR top list, with each rating's uncertainty."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.names.roster import Fighter
from bot.charts.canvas import Canvas, DataDate, Picture
from bot.charts.theme import GOLD
from bot.reports.parts.belts import mark_of
from bot.reports.parts.ranking import FIGURE_WIDTH, Ranked, place_color, ranking_rows
from bot.reports.parts.rating import interval, signed

PLOT_WIDTH = 110


@dataclass(frozen=True)
class RatedLeader:
    fighter: Fighter
    detail: str
    rating: float
    sd: float


def leaders_chart(
    kicker: str, title: str, leaders: Sequence[RatedLeader], caution: str, data_date: DataDate, sample: str
) -> list[Picture]:
    canvas = Canvas()
    canvas.header(kicker, title, note="band: the likely range")
    canvas.note(caution, GOLD)
    lines = [
        Ranked(each.fighter.name, [each.detail], signed(each.rating), mark_of(each.fighter.belts))
        for each in leaders
    ]
    low, high = min(each.rating - each.sd for each in leaders), max(each.rating + each.sd for each in leaders)
    with canvas.panel():
        span = canvas.right - FIGURE_WIDTH - PLOT_WIDTH, canvas.right - FIGURE_WIDTH
        levels = ranking_rows(canvas, lines, canvas.room, PLOT_WIDTH)
        for place, (y, leader) in enumerate(zip(levels, leaders, strict=True), 1):
            interval(
                canvas, y, span, (min(low, 0), max(high, 0)), leader.rating, leader.sd, place_color(place)
            )
    return canvas.pictures(data_date, sample)
