"""Words and drawings that several reports of fighting styles share."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from analytics.names.roster import Fighter
from analytics.snapshot import Snapshot
from analytics.styles.model import Breakdown, StyleRecord
from analytics.styles.traits import Trait
from bot.charts.canvas import Canvas, DataDate, Picture
from bot.charts.theme import BODY, FAINT, MUTED, SMALL, TEXT, lean
from bot.charts.widgets import GUTTER, ROW
from bot.common.text import counted, percent
from bot.reports.base import Table
from bot.reports.parts.record import fighter_header

ROOMY_CELL = 120
# A cell is shaded as if it had this many more bouts that were split evenly, so that a short run stays grey.
EVEN_BOUTS = 40


def traits_of(snapshot: Snapshot, fighter: Fighter, window: str = "career") -> list[Trait]:
    return snapshot.styles.traits(fighter.id, snapshot.divisions, window)


def traits_sentence(name: str, traits: Sequence[Trait]) -> str:
    """The first two, such as "Dvalishvili lands more takedowns than 99% of bantamweights, and …"."""
    if not traits:
        return ""
    first, *second = traits[:2]
    return ", and ".join([f"{name} {first.claim} of {first.peers}", *(each.claim for each in second)]) + "."


def style_sentence(breakdown: Breakdown, count: int) -> str:
    """What their style is, with the `count` largest shares, less any that rounds to nothing."""
    shares = breakdown.shares
    if breakdown.between:
        first, second = (f"{style} ({percent(shares[style])})" for style in breakdown.between)
        return f"Style: between {first} and {second}."
    largest = list(shares.items())[:count]
    mix = ", ".join(f"{percent(share)} {style}" for style, share in largest if share >= 0.005)
    return f"Style: {mix}." if breakdown.clear else f"{style_caution(breakdown)}. Nearest: {mix}."


def style_caution(breakdown: Breakdown) -> str:
    """A few words to go with its bars, unless the top style says it all."""
    if breakdown.clear:
        return ""
    if breakdown.between:
        return "Between two styles"
    return "Too soon for a style" if breakdown.thin else "No clear style"


def traits_table(title: str, traits: Sequence[Trait]) -> Table:
    return Table(title, ("", ""), [(trait.text, trait.figure) for trait in traits])


def traits_data(traits: Sequence[Trait]) -> list[dict[str, Any]]:
    return [{"text": trait.text, **asdict(trait)} for trait in traits]


def trait_rows(canvas: Canvas, traits: Sequence[Trait], color: str, height: float = ROW) -> None:
    """Each trait beside the fighter's own figure. The panel must name the peers."""
    for trait in traits:
        y, figure = canvas.row(height), trait.figure.replace(" minutes", " min").replace("100 thrown", "100")
        room = canvas.width - canvas.text(canvas.right, y, figure, SMALL, MUTED, align="right") - GUTTER
        canvas.text(canvas.left, y, trait.claim.capitalize(), BODY, color, "bold", width=room)


def matrix_cell(canvas: Canvas, x: float, y: float, width: float, height: float, cell: StyleRecord) -> None:
    """A win rate centred on (x, y), with its count of bouts if there is room. A thin cell is left hollow."""
    left, top = x - width / 2, y - height / 2
    if cell.thin:
        canvas.box(left + 1, top + 1, width - 2, height - 2, FAINT, stroke=1.5)
    else:
        steadied = (cell.win_rate * cell.bouts + EVEN_BOUTS / 2) / (cell.bouts + EVEN_BOUTS)
        canvas.box(left, top, width, height, lean(steadied, full=0.22))
    color, rate = MUTED if cell.thin else TEXT, percent(cell.win_rate)
    if width >= ROOMY_CELL and cell.bouts:
        canvas.text(x - 2, y, rate, BODY + 2, color, "black", "right", width=width / 2)
        canvas.text(x + 4, y + 1, f"of {cell.bouts}", SMALL, color, width=width / 2 - 4)
    else:
        canvas.text(x, y, rate.removesuffix("%"), BODY, color, "bold", "center", width=width)


def nothing_yet_chart(kicker: str, fighter: Fighter, reason: str, data_date: DataDate) -> list[Picture]:
    canvas = Canvas()
    fighter_header(canvas, kicker, fighter)
    with canvas.panel():
        canvas.paragraph(reason, BODY, TEXT)
    return canvas.pictures(data_date, counted(fighter.bouts, "fight"))
