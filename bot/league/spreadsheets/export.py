"""A league as one CSV file, a row a pick, that imports back to the same standings."""

import csv
import io
from collections.abc import Iterator
from datetime import date
from functools import cache, partial
from urllib.parse import quote

from analytics.points import STANDARD_RULES, Call
from bot.common.formulas import guard_formula
from bot.league.outcomes import AutomaticFill
from bot.league.spreadsheets.files import tidy
from bot.league.spreadsheets.matching import PENDING
from bot.league.spreadsheets.plan import points_for
from bot.league.spreadsheets.seasons import SheetSeason
from bot.league.spreadsheets.state import LeagueState, SheetBout
from bot.league.wording import describe_result, versus

COLUMNS = (
    "date",
    "event",
    "fight",
    "player",
    "pick_fighter",
    "pick_method",
    "pick_round",
    "points",
    "scored_result",
    "adjustment",
    "scheduled_rounds",
    "season_rules",
    "fight_id",
    "first_id",
    "pick_fighter_id",
    "exact_player",
    "fixed_underdog",
    "automatic_fill",
)


Row = list[object]
PLAYER, EXACT_PLAYER = COLUMNS.index("player"), COLUMNS.index("exact_player")


def to_csv(state: LeagueState) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(_rows(state))
    return out.getvalue()


def _rows(state: LeagueState) -> Iterator[Row]:
    """A row for each pick and each adjustment, and for each changed season that has neither."""
    names = {id_: (guard_formula(name), _exact(name)) for id_, name in state.names.items()}
    seasons = [] if all(season.is_standard for season in state.seasons) else state.seasons
    written_seasons = set()

    def season_on(day: date) -> SheetSeason | None:
        written_seasons.add(season := next((season for season in seasons if season.holds(day)), None))
        return season

    def with_player(row: Row, player_id: int) -> Row:
        row = row.copy()
        row[PLAYER], row[EXACT_PLAYER] = names[player_id]
        return row

    played = [bout for bout in state.sheet_bouts if state.picks_on(bout)]
    for bout in sorted(played, key=lambda bout: (bout.card.day, bout.card.name, bout.position)):
        picks = state.picks_on(bout)
        row_of = cache(partial(_pick_row, bout, season_on(bout.card.day)))  # Many make the same call.
        for player_id in sorted(picks, key=state.names.__getitem__):
            yield with_player(row_of(picks[player_id]), player_id)
    for player_id, adjustment in state.adjustments:
        row = _row(
            date=adjustment.day,
            points=adjustment.points,
            adjustment=tidy(adjustment.reason) or "No reason given",
            season_rules=season_on(adjustment.day),
        )
        yield with_player(row, player_id)
    for unused in (season for season in seasons if season not in written_seasons):
        yield _row(date=unused.starts, points=0, season_rules=unused)


def _pick_row(bout: SheetBout, season: SheetSeason | None, call: Call) -> Row:
    """All of a pick's row but its player."""
    return _row(
        date=bout.card.day,
        event=bout.card.name,
        fight=versus(bout.names),
        pick_fighter=bout.names[call.side],
        pick_method=call.method,
        pick_round=call.round,
        points=points_for(call, bout, season.rules if season else STANDARD_RULES),
        scored_result=describe_result(bout.result, bout.names) if bout.result else PENDING,
        scheduled_rounds=bout.rounds,
        season_rules=season,
        fight_id=bout.fight_id,
        first_id=bout.fighter_ids[0],
        pick_fighter_id=bout.fighter_ids[call.side],
        fixed_underdog=None if bout.underdog is None else bout.names[bout.underdog],
        automatic_fill="yes" if isinstance(call, AutomaticFill) else None,
    )


def _row(**cells: object) -> Row:
    """The cells in their columns, with no text that a spreadsheet would run."""
    return [
        cell if cell is None or isinstance(cell, int) else guard_formula(str(cell))
        for cell in map(cells.get, COLUMNS)
    ]


def _exact(name: str) -> str:
    """An import tidies odd spaces and Unicode forms, which can be all that tells two names apart."""
    return "" if tidy(guard_formula(name)) == name else quote(name).replace("-", "%2D")
