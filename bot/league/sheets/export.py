"""A league as one CSV file, a row a pick, that imports back to the same standings."""

import csv
import io
from collections.abc import Iterator
from datetime import date
from functools import cache

from analytics.points import STANDARD_RULES, score
from bot.league.sheets.files import guard, tidy
from bot.league.sheets.matching import PENDING
from bot.league.sheets.state import LeagueState, Term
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
)
Row = dict[str, str | int | None]


def to_csv(state: LeagueState) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS, lineterminator="\n")
    writer.writeheader()
    safe = cache(guard)
    for row in _rows(state):
        writer.writerow({name: safe(cell) if isinstance(cell, str) else cell for name, cell in row.items()})
    return out.getvalue()


def _rows(state: LeagueState) -> Iterator[Row]:
    custom = not all(term.is_standard for term in state.terms)

    def term_on(day: date) -> Term | None:
        return next((term for term in state.terms if term.holds(day)), None) if custom else None

    played = [fixture for fixture in state.fixtures if not fixture.night.skipped]
    for fixture in sorted(played, key=lambda one: (one.night.day, one.night.name, one.position)):
        term, result = term_on(fixture.night.day), fixture.result
        bout: Row = {
            "date": fixture.night.day.isoformat(),
            "event": fixture.night.name,
            "fight": versus(fixture.names),
            "scored_result": describe_result(result, fixture.names) if result else PENDING,
            "scheduled_rounds": fixture.rounds,
            "season_rules": str(term or ""),
            "fight_id": fixture.fight_id,
            "first_id": fixture.fighter_ids[0],
        }
        picks = state.picks.get(fixture.play_id or 0, {})
        for player_id in sorted(picks, key=state.names.__getitem__):
            call = picks[player_id]
            rules = term.rules if term else STANDARD_RULES
            yield bout | {
                "player": state.names[player_id],
                "pick_fighter": fixture.names[call.side],
                "pick_method": call.method,
                "pick_round": call.round,
                "points": score(call, result.call, rules).points if result and result.call else 0,
                "pick_fighter_id": fixture.fighter_ids[call.side],
            }
    for player_id, adjustment in state.adjustments:
        term = term_on(adjustment.day)
        yield {
            "date": adjustment.day.isoformat(),
            "player": state.names[player_id],
            "points": adjustment.points,
            "adjustment": tidy(adjustment.reason) or "No reason given",
            "season_rules": str(term or ""),
        }
