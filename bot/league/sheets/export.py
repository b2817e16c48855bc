"""A league as one CSV file, a row a pick, that imports back to the same standings."""

import csv
import io
from datetime import date
from functools import cache, partial

from analytics.points import STANDARD_RULES, Call, score
from bot.league.sheets.files import guard, tidy
from bot.league.sheets.matching import PENDING
from bot.league.sheets.state import Fixture, LeagueState, Term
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


def to_csv(state: LeagueState) -> str:
    names = {player_id: _cells(name) for player_id, name in state.names.items()}
    custom = not all(term.is_standard for term in state.terms)

    def term_on(day: date) -> Term | None:
        return next((term for term in state.terms if term.holds(day)), None) if custom else None

    blocks = [_cells(*COLUMNS) + "\n"]
    played = [fixture for fixture in state.fixtures if not fixture.night.skipped]
    for fixture in sorted(played, key=lambda one: (one.night.day, one.night.name, one.position)):
        picks = state.picks.get(fixture.play_id or 0, {})
        # A bout's rows differ only in the player and the call, so the rest is written once.
        before = _cells(fixture.night.day.isoformat(), fixture.night.name, versus(fixture.names))
        after = cache(partial(_pick_cells, fixture, term_on(fixture.night.day)))
        players = sorted(picks, key=state.names.__getitem__)
        blocks.append("".join(f"{before},{names[id_]},{after(picks[id_])}\n" for id_ in players))
    for player_id, adjustment in state.adjustments:
        row: dict[str, str | int] = {
            "date": adjustment.day.isoformat(),
            "player": state.names[player_id],
            "points": adjustment.points,
            "adjustment": tidy(adjustment.reason) or "No reason given",
            "season_rules": str(term_on(adjustment.day) or ""),
        }
        blocks.append(_cells(*map(row.get, COLUMNS)) + "\n")
    return "".join(blocks)


def _pick_cells(fixture: Fixture, term: Term | None, call: Call) -> str:
    """The columns after the player's."""
    result, rules = fixture.result, term.rules if term else STANDARD_RULES
    row = {
        "pick_fighter": fixture.names[call.side],
        "pick_method": call.method,
        "pick_round": call.round,
        "points": score(call, result.call, rules).points if result and result.call else 0,
        "scored_result": describe_result(result, fixture.names) if result else PENDING,
        "scheduled_rounds": fixture.rounds,
        "season_rules": str(term or ""),
        "fight_id": fixture.fight_id,
        "first_id": fixture.fighter_ids[0],
        "pick_fighter_id": fixture.fighter_ids[call.side],
    }
    return _cells(*map(row.get, COLUMNS[COLUMNS.index("player") + 1 :]))


def _cells(*values: object) -> str:
    out = io.StringIO()
    csv.writer(out).writerow(guard(value) if isinstance(value, str) else value for value in values)
    return out.getvalue().removesuffix("\r\n")
