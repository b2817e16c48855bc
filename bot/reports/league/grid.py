"""Everyone's picks at the lock: a grid, or in a big league how the picks split."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from analytics.names.surnames import surnames
from analytics.points import Call
from bot.charts.canvas import Canvas, DataDate, Picture
from bot.charts.lettering import measure
from bot.charts.theme import BODY, CORNERS, FAINT, MUTED, PANEL, SMALL, TEXT, TRACK, mix
from bot.charts.widgets import batches
from bot.common.text import UNKNOWN, counted
from bot.league.cards import CardBout
from bot.league.standings.night import Night
from bot.league.wording import ending, short_call
from bot.reports.base import Report
from bot.reports.league.columns import SEAM, column_name, player_columns
from bot.reports.parts.duel import edges

PLAYERS_ACROSS = 7
BOUTS_DOWN = 8
MOST_PANELS = 8  # More would bury the channel.
WIDEST_LABEL = 190
ROW = 56


@dataclass(frozen=True)
class PickedBout:
    names: tuple[str, str]
    picks: Sequence[Call]  # The players', without the bot's.
    cells: Sequence[Call | None]  # A pick for each column.

    def backers(self, side: int) -> int:
        return sum(pick.side == side for pick in self.picks)


def grid_report(night: Night, bouts: list[CardBout], title: str, data_date: DataDate) -> Report | None:
    """None if nobody picked these bouts."""
    ids = {entry.bout.id for entry in bouts}
    rows = [row for row in night.table if ids & night.entrants[row.player_id].keys()]
    rows.sort(key=lambda row: (row.player_id is None, row.name.casefold()))
    if not (players := sum(row.player_id is not None for row in rows)):
        return None
    picked = [
        PickedBout(
            entry.names,
            [picks[entry.bout.id] for picks in night.picks.values() if entry.bout.id in picks],
            [night.entrants[row.player_id].get(entry.bout.id) for row in rows],
        )
        for entry in bouts
    ]
    counts = (f"{name} {bout.backers(side)}" for bout in picked for side, name in enumerate(bout.names))
    sample, alt = counted(players, "player"), f"Everyone's picks. Backers: {', '.join(counts)}."
    frame = title, night.card.event.name, data_date, sample
    if len(batches(rows, PLAYERS_ACROSS)) * len(batches(picked, BOUTS_DOWN)) > MOST_PANELS:
        headline = f"{sample}, too many for a grid. /picks shows anyone's."
        return Report(headline, alt, partial(split_chart, picked, *frame))
    return Report(sample, alt, partial(grid_chart, picked, [*map(column_name, rows)], *frame))


def grid_chart(
    bouts: Sequence[PickedBout],
    players: Sequence[str],
    kicker: str,
    event: str,
    data_date: DataDate,
    sample: str,
) -> list[Picture]:
    canvas = Canvas()
    canvas.header(kicker, event)
    longest = max(measure(f"{name} 00", SMALL, "bold") for bout in bouts for name in surnames(bout.names))
    label_width = min(longest + 10, WIDEST_LABEL)
    for block in batches(bouts, BOUTS_DOWN):
        for columns in batches(range(len(players)), PLAYERS_ACROSS):
            alt = "; ".join(f"{players[column]}: {_spoken(block, column)}" for column in columns)
            with canvas.panel(alt=alt):
                middles, width = player_columns(canvas, [players[column] for column in columns], label_width)
                for bout in block:
                    _row(canvas, bout, [bout.cells[column] for column in columns], middles, width)
    return canvas.pictures(data_date, sample)


def _spoken(bouts: Sequence[PickedBout], column: int) -> str:
    return ", ".join(short_call(pick, bout.names) for bout in bouts if (pick := bout.cells[column]))


def _row(
    canvas: Canvas, bout: PickedBout, cells: Sequence[Call | None], middles: Sequence[float], width: float
) -> None:
    y, end = canvas.row(ROW), middles[0] - width / 2 - 8
    for side, (name, color) in enumerate(zip(surnames(bout.names), CORNERS, strict=True)):
        level = y - 12 + 24 * side
        backers = str(bout.backers(side))
        room = end - canvas.left - measure(backers, SMALL) - 8
        taken = canvas.text(canvas.left, level, name, SMALL, color, "bold", width=room)
        canvas.text(canvas.left + taken + 8, level, backers, SMALL, MUTED)
    for x, pick in zip(middles, cells, strict=True):
        text, fill = (
            (ending(pick) or "Win", mix(PANEL, CORNERS[pick.side], 0.6)) if pick else (UNKNOWN, TRACK)
        )
        canvas.tile(x, y, width, ROW - SEAM - 2, text, fill, TEXT if pick else FAINT, SMALL)


def split_chart(
    bouts: Sequence[PickedBout], kicker: str, event: str, data_date: DataDate, sample: str
) -> list[Picture]:
    """How many took each fighter, and the way that most of those chose."""
    canvas = Canvas()
    canvas.header(kicker, event)
    for block in batches(bouts, BOUTS_DOWN):
        with canvas.panel("How the league split", "backers, and their commonest call"):
            for bout in block:
                _split(canvas, bout)
    return canvas.pictures(data_date, sample)


def _split(canvas: Canvas, bout: PickedBout) -> None:
    y = canvas.row(66) - 10
    for side, (x, align) in enumerate(edges(canvas)):
        inwards, calls = (-1) ** side, Counter(pick for pick in bout.picks if pick.side == side)
        taken = canvas.text(x, y, str(calls.total()), BODY + 4, TEXT, "black", align) + 10
        name, room = surnames(bout.names)[side], canvas.width / 2 - taken - 80
        taken += (
            canvas.text(x + inwards * taken, y + 1, name, BODY, CORNERS[side], "bold", align, width=room) + 10
        )
        for call, _ in calls.most_common(1):
            canvas.text(x + inwards * taken, y + 2, ending(call), SMALL, MUTED, align=align)
    if bout.picks:
        canvas.split_bar(canvas.left, y + 27, canvas.width, bout.backers(0) / len(bout.picks), 12)
