"""A league as one CSV file, a row a pick, that imports back to the same standings."""

import csv
import io
from collections.abc import Iterator
from datetime import date
from functools import cache
from urllib.parse import quote

from analytics.points import STANDARD_RULES
from bot.common.formulas import guard_formula
from bot.league.outcomes import AutomaticFill
from bot.league.spreadsheets.files import tidy
from bot.league.spreadsheets.matching import PENDING
from bot.league.spreadsheets.plan import points_for
from bot.league.spreadsheets.seasons import SheetSeason
from bot.league.spreadsheets.state import LeagueState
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


def to_csv(state: LeagueState) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS, lineterminator="\n")
    writer.writeheader()
    guarded = cache(guard_formula)
    for row in _rows(state):
        writer.writerow({key: guarded(cell) if isinstance(cell, str) else cell for key, cell in row.items()})
    return out.getvalue()


def _rows(state: LeagueState) -> Iterator[dict[str, object]]:
    """A row for each pick and each adjustment, and for each changed season that has neither."""
    players = {id_: {"player": name, "exact_player": _exact(name)} for id_, name in state.names.items()}
    seasons = [] if all(season.is_standard for season in state.seasons) else state.seasons
    written_seasons = set()

    def season_on(day: date) -> SheetSeason | None:
        written_seasons.add(season := next((season for season in seasons if season.holds(day)), None))
        return season

    played = [bout for bout in state.sheet_bouts if state.picks_on(bout)]
    for bout in sorted(played, key=lambda bout: (bout.card.day, bout.card.name, bout.position)):
        season, picks = season_on(bout.card.day), state.picks_on(bout)
        about_bout = {
            "date": bout.card.day,
            "event": bout.card.name,
            "fight": versus(bout.names),
            "scored_result": describe_result(bout.result, bout.names) if bout.result else PENDING,
            "scheduled_rounds": bout.rounds,
            "season_rules": season and str(season),
            "fight_id": bout.fight_id,
            "first_id": bout.fighter_ids[0],
            "fixed_underdog": None if bout.underdog is None else bout.names[bout.underdog],
        }
        for player_id in sorted(picks, key=lambda id_: state.names[id_]):
            call = picks[player_id]
            yield {
                **about_bout,
                **players[player_id],
                "pick_fighter": bout.names[call.side],
                "pick_fighter_id": bout.fighter_ids[call.side],
                "pick_method": call.method,
                "pick_round": call.round,
                "automatic_fill": "yes" if isinstance(call, AutomaticFill) else "",
                "points": points_for(call, bout, season.rules if season else STANDARD_RULES),
            }
    for player_id, adjustment in state.adjustments:
        yield {
            **players[player_id],
            "date": adjustment.day,
            "points": adjustment.points,
            "adjustment": tidy(adjustment.reason) or "No reason given",
            "season_rules": str(season_on(adjustment.day) or ""),
        }
    for unused in (season for season in seasons if season not in written_seasons):
        yield {"date": unused.starts, "points": 0, "season_rules": str(unused)}


def _exact(name: str) -> str:
    """An import tidies odd spaces and Unicode forms, which can be all that tells two names apart."""
    return "" if tidy(guard_formula(name)) == name else quote(name).replace("-", "%2D")
