"""The parts of any picture that shows a fighter's record."""

import re
from collections.abc import Sequence

from analytics.names.roster import Fighter
from bot.charts.canvas import Canvas
from bot.charts.lettering import measure
from bot.charts.theme import BLUE, GOLD, GREEN, MUTED, RED, SMALL, TEXT
from bot.charts.widgets import GUTTER, ROW, Bar, Cell, Chip, Column, Content, table
from bot.common.text import format_day, percent
from bot.league.wording import listed
from bot.reports.parts.belts import titles
from bot.reports.parts.career import Career
from bot.reports.parts.outing import RESULTS, Outing

RESULT_COLORS = {"win": GREEN, "loss": RED, "draw": MUTED, "nc": MUTED}
CHIP_WIDTH, BAR_WIDTH, PERCENT_WIDTH = 36, 100, 64
EVENT_SPARE = 24  # An event's name needs this much more than a bar and its figure.


def caption(fighter: Fighter, records: str = "") -> str:
    """Their `records` or else their UFC one, and their titles or else their division."""
    records = records or (f"{fighter.record} UFC" if fighter.bouts else "No UFC bouts yet")
    return " · ".join(filter(None, [records, titles(fighter) or fighter.division]))


def fighter_header(canvas: Canvas, kicker: str, fighter: Fighter, records: str = "") -> None:
    """The years are left out if there is no room for them."""
    subtitle = caption(fighter, records)
    if fighter.years and measure(longer := f"{subtitle} · {fighter.years}", SMALL) <= canvas.width:
        subtitle = longer
    canvas.header(kicker, fighter.name, subtitle, note=fighter.nickname and f"“{fighter.nickname}”")


def provisional_note(*careers: Career) -> str:
    """The small print for records that count a bout which history lacks. It gives no result away."""
    bouts = {one.fight_id: format_day(one.date) for each in careers for one in each.provisional}
    if not bouts:
        return ""
    days = listed([*dict.fromkeys(bouts.values())])
    return (
        f"Provisional: the records count {'the bout' if len(bouts) == 1 else 'the bouts'} of {days}. "
        "Ratings and statistics wait for the official figures."
    )


def where(outing: Outing) -> str:
    """What to say of a bout that history lacks, such as "Cage Warriors 150" or "Provisional"."""
    if outing.fight_id:
        return "Provisional" if outing.provisional else ""
    event = outing.event.partition(":")[0].removeprefix("Dana White's ")
    return re.sub("Fighting Championships?", "FC", event)


def outing_rows(canvas: Canvas, outings: Sequence[Outing], row_height: float = ROW) -> None:
    """Each bout's result, beside the share of its rounds that the fighter earned or else where it was."""
    rows: list[list[Content]] = [
        [
            Chip(RESULTS[outing.result], RESULT_COLORS[outing.result]),
            Cell(outing.opponent),
            outing.short_ending,
            str(outing.date.year),
            "" if outing.provisional or not outing.fight_id else Bar(outing.xr_pct, BLUE),
            Cell(percent(outing.xr_pct), TEXT, "bold") if outing.fight_id else "",
        ]
        for outing in outings
    ]
    elsewhere = not all(outing.fight_id for outing in outings)
    share = (BAR_WIDTH + EVENT_SPARE * elsewhere) + GUTTER + PERCENT_WIDTH
    columns = [Column(width=CHIP_WIDTH), Column(), Column(width=62), Column(width=52)]
    columns += [Column(width=share - GUTTER - PERCENT_WIDTH), Column(width=PERCENT_WIDTH, align="right")]
    for y, outing in zip(table(canvas, columns, rows, row_height), outings, strict=True):
        color = GOLD if outing.provisional else MUTED
        canvas.text(canvas.right - share, y, where(outing), SMALL, color, width=share)
