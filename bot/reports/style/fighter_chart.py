"""One fighter's style: their traits, the breakdown, how it has shifted, and who fights alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.names.roster import Fighter
from analytics.styles.metrics import WINDOWS
from analytics.styles.model import Breakdown
from analytics.styles.traits import Trait
from bot.charts.canvas import LINE, Canvas, DataDate, Picture
from bot.charts.theme import BLUE, GOLD, LARGE, MUTED, TEXT
from bot.charts.widgets import Bar, Cell, Column, Content, table
from bot.common.text import percent
from bot.reports.parts.record import fighter_header
from bot.reports.parts.style import style_caution, trait_rows

SHOWN_STYLES = 4


@dataclass(frozen=True)
class StyleProfile:
    """What a fighter's style picture shows. `breakdowns` has the windows that differ from one another."""

    fighter: Fighter
    window: str
    traits: Sequence[Trait]
    shown: Breakdown
    breakdowns: dict[str, Breakdown]
    tagline: str
    caution: str
    similar: Sequence[str]


def style_chart(profile: StyleProfile, data_date: DataDate, sample: str) -> list[Picture]:
    canvas, shown = Canvas(), profile.shown
    color = BLUE if shown.named else MUTED
    fighter_header(canvas, f"Style · {WINDOWS[profile.window]}", profile.fighter)
    canvas.note(profile.caution, GOLD)
    if profile.traits:
        with canvas.panel(f"Against other {profile.traits[0].peers}"):
            trait_rows(canvas, profile.traits, TEXT)
    with canvas.panel():
        y, share = canvas.row(44), percent(shown.shares[shown.top]) * shown.clear
        room = canvas.width - canvas.text(canvas.right, y, share, LARGE, color, "black", "right") - 16
        canvas.text(canvas.left, y, style_caution(shown) or shown.top, LARGE, color, "black", width=room)
        tagline = (
            profile.tagline if shown.clear else " and ".join(shown.named) or "These are only the nearest"
        )
        canvas.text(canvas.left, canvas.row(LINE), tagline, width=canvas.width)
        _mix(canvas, profile, color)
    if profile.similar:
        canvas.note(
            "Fights most like " + ", ".join(name.replace(" ", "\xa0") for name in profile.similar), TEXT
        )
    return canvas.pictures(data_date, sample)


def _mix(canvas: Canvas, profile: StyleProfile, color: str) -> None:
    """The largest styles in any window, with a column for each window and a bar for the one shown."""
    shown, windows = profile.shown, profile.breakdowns
    most = {style: max(each.shares[style] for each in windows.values()) for style in shown.shares}
    largest = sorted(most, key=lambda style: (style != shown.top, -most[style]))[:SHOWN_STYLES]
    rows: list[list[Content]] = [
        [
            Cell(style),
            Bar(share, color),
            *(
                Cell(percent(share), TEXT, "black") if each == shown else percent(each.shares[style])
                for each in windows.values()
            ),
        ]
        for style, share in shown.shares.items()
        if style in largest and most[style] >= 0.005
    ]
    figures = [Column(WINDOWS[window].removesuffix(" fights"), 76, "right") for window in windows]
    table(canvas, [Column(width=254), Column(), *figures], rows, 34)
