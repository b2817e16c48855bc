"""The end of a season: its champion, the race, and each player's best moment."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy.ext.asyncio import AsyncSession

from bot.charts.canvas import Canvas, DataDate, Picture
from bot.charts.theme import BODY, GOLD, MUTED, SMALL, TEXT
from bot.charts.widgets import batches
from bot.common.text import counted
from bot.league.standings.highlights import bold_calls, describe
from bot.league.standings.leaderboards import season_title
from bot.league.standings.player_stats import best_card
from bot.league.standings.scoresheet import Scoresheet, load_scoresheet
from bot.league.standings.table import Standing, leaders, table_of, winner_ids
from bot.league.wording import listed, short_call
from bot.reports.base import Report
from bot.reports.league.board import race_of, tie_note
from bot.reports.league.highlights import rarity
from bot.reports.league.table_chart import Race, Row, drawn_rows, race_panel
from db.league import Season

PLAYERS_A_PANEL = 8
ROW = 62


async def season_end_report(session: AsyncSession, season: Season, data_date: DataDate) -> Report | None:
    """None if nothing was scored in it."""
    sheet = await load_scoresheet(session, [season])
    players = [row for row in table_of(sheet) if row.rank]
    if not (top := leaders(players)):
        return None
    shown, left_out = drawn_rows(players)
    moments = await _best_moments(session, sheet, shown)
    rows = [Row(row.rank, row.name, row.points, (each,)) for row, each in zip(shown, moments, strict=True)]
    champions, points = listed([row.name for row in top]), counted(top[0].points, "point")
    verb, title = ("is", "champion") if len(top) == 1 else ("are", "champions")
    return Report(
        headline=f"{champions} {verb} {title} of {season.name}\nWith {points}{tie_note(players)}.",
        alt=f"The race for {season.name}: {', '.join(f'{row.name} {row.points}' for row in rows)}.",
        draw=partial(
            season_end_chart,
            (season_title(season.name), champions, f"{title}, with {points}"),
            race_of(sheet, players),
            rows,
            left_out,
            data_date,
            f"{counted(len(players), 'player')} · {counted(len(sheet.cards), 'card')}",
        ),
        data={"winners": winner_ids(players)},
    )


async def _best_moments(session: AsyncSession, sheet: Scoresheet, players: Sequence[Standing]) -> list[str]:
    """Each player's boldest call, or failing that their best card."""
    moments = []
    for column in (sheet.column(row.player_id) for row in players):
        if calls := bold_calls(sheet, column):
            [call] = await describe(session, sheet, calls[:1])
            moments.append(f"{short_call(call.pick, call.bout.names)} · {rarity(call)}")
        elif best := best_card(sheet, column):
            card, points = best
            moments.append(f"{counted(points, 'point')} at {card.name}")
        else:
            moments.append("")
    return moments


def season_end_chart(
    heading: tuple[str, str, str],
    race: Race,
    rows: Sequence[Row],
    left_out: int,
    data_date: DataDate,
    sample: str,
) -> list[Picture]:
    canvas = Canvas()
    canvas.header(*heading, GOLD)
    canvas.running_head = (heading[0].upper(), GOLD), (heading[1], TEXT)
    race_panel(canvas, race)
    for batch in batches(rows, PLAYERS_A_PANEL):
        alt = "; ".join(f"{row.name} {row.points}, {row.notes[0]}" for row in batch)
        more = f"and {counted(left_out, 'more player')}" if left_out and batch[-1] is rows[-1] else ""
        with canvas.panel("Best moments", more, alt=alt):
            for row in batch:
                y, color = canvas.row(ROW), GOLD if row.rank == 1 else TEXT
                canvas.text(canvas.left, y - 14, str(row.rank), BODY, color)
                canvas.text(canvas.left + 44, y - 14, row.name, BODY, color, "bold", width=canvas.width - 140)
                canvas.text(canvas.right, y - 14, str(row.points), BODY, color, "black", "right")
                canvas.text(canvas.left + 44, y + 14, row.notes[0], SMALL, MUTED, width=canvas.width - 44)
    return canvas.pictures(data_date, sample)
