"""The recap of a night: its winner, its table, its race, and everyone's points bout by bout."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from analytics.points import most_points, score
from bot.charts.canvas import Canvas, DataDate, Picture
from bot.charts.theme import BACKGROUND, BLUE, GOLD, MUTED, SMALL, TEXT, TRACK, mix
from bot.charts.widgets import batches
from bot.common.text import UNKNOWN, counted
from bot.league.standings.night import CardSummary, Night
from bot.league.standings.table import leaders
from bot.league.wording import listed, short_call
from bot.reports.base import Report
from bot.reports.league.board import tie_note, who_leads
from bot.reports.league.columns import SEAM, column_name, player_columns
from bot.reports.league.highlights import night_highlights
from bot.reports.league.night_race import NightRace, night_race_of, night_race_panel
from bot.reports.league.table_chart import ROWS_A_PANEL, Row, drawn_rows, shown_name, standings_panels

BOUTS_DOWN = 15
LABEL_WIDTH = 200
GRID_HEIGHT = 495  # What the tallest names leave of a picture.


@dataclass(frozen=True)
class Recap:
    event: str
    winners: str
    verdict: str
    rows: Sequence[Row]
    left_out: int
    columns: Sequence[str]  # A name for each row.
    bouts: Sequence[tuple[str, Sequence[int | None]]]  # A result, and what each column earned by it.
    most: int  # The most that a pick can earn, but for an upset.
    race: NightRace | None


def recap_report(night: Night, season: CardSummary, data_date: DataDate) -> Report:
    top = leaders(night.table)
    shown, left_out = drawn_rows(night.table)
    winners = listed([row.name for row in top])
    verdict = f"{'wins' if len(top) == 1 else 'share'} the night with {counted(top[0].points, 'point')}"
    after = {row.player_id: row.rank for row in season.table}
    rows = [
        Row(
            row.rank,
            shown_name(row),
            row.points,
            (
                f"{row.winners}/{row.picks}",
                _moved(season.ranks_before.get(row.player_id), after.get(row.player_id)),
            ),
        )
        for row in shown
    ]
    bouts = []
    for entry, result in night.decided:
        picks = (night.entrants[row.player_id].get(entry.bout.id) for row in shown)
        earned = [score(pick, result, night.card.rules_for(entry)).points if pick else None for pick in picks]
        bouts.append((short_call(result, entry.names), earned))
    most = max(1, most_points(night.card.rules))
    race, columns = night_race_of(night), [*map(column_name, shown)]
    recap = Recap(night.card.event.name, winners, verdict, rows, left_out, columns, bouts, most, race)
    headline = [
        f"{winners} {verdict}{tie_note(night.table)}. {who_leads(season.table, ' the season')}",
        *([f"🎢 Biggest swing: {race.swing}."] if race and race.swing else []),
        *night_highlights(season.best_call, season.worst_miss, night.table),
    ]
    players = len(night.players)
    return Report(
        headline="\n".join(headline),
        alt=f"The night's table: {', '.join(f'{row.name} {row.points}' for row in rows)}.",
        draw=partial(
            recap_chart, recap, data_date, f"{counted(players, 'player')} · {counted(len(bouts), 'bout')}"
        ),
        data={"left_out": left_out},
    )


def _moved(before: int | None, after: int | None) -> str:
    if after is None:
        return ""
    if before is None or before == after:
        return f"#{after}"
    return f"{'▲' if after < before else '▼'}{abs(before - after)} #{after}"


def recap_chart(recap: Recap, data_date: DataDate, sample: str) -> list[Picture]:
    canvas = Canvas()
    canvas.header(recap.event, recap.winners, recap.verdict, GOLD)
    canvas.running_head = ("THE NIGHT", GOLD), (recap.event, TEXT)
    standings_panels(canvas, recap.rows, recap.left_out, ("Winners", "Season"))
    if recap.race:
        night_race_panel(canvas, recap.race)
    for block in batches(recap.bouts, BOUTS_DOWN):
        for columns in batches(range(len(recap.columns)), ROWS_A_PANEL):
            points = (
                f"{recap.columns[column]} {' '.join(str(earned[column] or 0) for _, earned in block)}"
                for column in columns
            )
            with canvas.panel(
                alt=f"Points for {', '.join(result for result, _ in block)}: {'; '.join(points)}"
            ):
                _points_by_bout(canvas, recap, block, columns)
    return canvas.pictures(data_date, sample)


def _points_by_bout(
    canvas: Canvas, recap: Recap, bouts: Sequence[tuple[str, Sequence[int | None]]], columns: Sequence[int]
) -> None:
    middles, width = player_columns(canvas, [recap.columns[column] for column in columns], LABEL_WIDTH)
    room = middles[0] - width / 2 - canvas.left - 6
    title = "The top, by bout" if recap.left_out else "Points by bout"
    canvas.text(canvas.left, canvas.y - 19, title, SMALL, MUTED, width=room)
    height = min(GRID_HEIGHT / len(bouts), 40)
    for result, earned in bouts:
        y = canvas.row(height)
        canvas.text(canvas.left, y, result, SMALL, width=room)
        for x, column in zip(middles, columns, strict=True):
            points = earned[column]
            if (points or 0) >= recap.most:
                fill, color = GOLD, BACKGROUND
            else:
                fill, color = mix(TRACK, BLUE, 0.85 * (points or 0) / recap.most), TEXT if points else MUTED
            canvas.tile(
                x, y, width, height - SEAM, UNKNOWN if points is None else str(points), fill, color, SMALL
            )
