"""`/leaderboard` as a report, with the race."""

from dataclasses import asdict
from functools import partial

from bot.charts.canvas import DataDate
from bot.common.text import counted
from bot.league.standings.leaderboards import Board
from bot.league.standings.scoresheet import Scoresheet
from bot.league.standings.table import Standing, leaders, race
from bot.league.wording import AUTOMATIC, listed
from bot.reports.base import Report, Table
from bot.reports.league.table_chart import Race, Row, drawn_rows, leaderboard_chart, shown_name


def who_leads(table: list[Standing], contest: str = "") -> str:
    if not (top := leaders(table)):
        return "Nothing has been scored yet."
    who = f"{listed([row.name for row in top])} {'leads' if len(top) == 1 else 'lead'}"
    return f"{who}{contest} with {counted(top[0].points, 'point')}{tie_note(table)}."


def tie_note(table: list[Standing]) -> str:
    """How a tie for first place was broken, to end a sentence with. Empty if there was none."""
    if not (how := table[0].tie_break):
        return ""
    return f", ahead of {table[len(leaders(table))].name} on {how}"


def race_of(sheet: Scoresheet, players: list[Standing]) -> Race:
    days, totals = race(sheet)
    return Race(tuple(days), tuple((row.name, tuple(totals[row.player_id])) for row in players))


def board_report(board: Board, data_date: DataDate) -> Report:
    players = [row for row in board.table if row.rank]
    columns = ("Perfect", "Winners") if board.event_id else ("Cards", "A card")

    def notes(row: Standing) -> dict[str, str]:
        cards = f"{row.cards} ({row.filled} {AUTOMATIC})" if row.filled else str(row.cards)
        by_card = {} if board.event_id else {"Cards": cards, "A card": f"{row.points_a_card:.1f}"}
        return {"Perfect": str(row.perfect), "Winners": f"{row.winners}/{row.picks}", **by_card}

    shown, left_out = drawn_rows(board.table)
    drawn = tuple(
        Row(row.rank, shown_name(row), row.points, tuple(notes(row)[each] for each in columns))
        for row in shown
    )
    sample = f"{counted(len(players), 'player')} · {counted(sum(row.picks for row in players), 'pick')}"
    lines = [
        [str(row.rank or "–"), shown_name(row), str(row.points), *notes(row).values()] for row in board.table
    ]
    the_race = race_of(board.sheet, players) if board.sheet else Race((), ())
    return Report(
        headline=f"{board.title}\n{who_leads(board.table)}",
        alt=f"{board.title}: " + ", ".join(f"{row.name} {row.points}" for row in drawn),
        draw=partial(leaderboard_chart, board.title, drawn, columns, left_out, the_race, data_date, sample),
        tables=[Table("Standings", ["Rank", "Player", "Points", *notes(Standing(None, ""))], lines)],
        data={"title": board.title, "standings": [asdict(row) for row in board.table]},
    )
