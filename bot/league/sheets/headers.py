"""Finds a table's header row, and what each of its columns holds."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from bot.feeds.names import fold

VERSUS = re.compile(r"\s(?:vs\.|(?:vs?|v\.|versus)\s)", re.IGNORECASE)
OTHER_DIVIDERS = re.compile(r"\s[-–—x]\s|/")
YEAR = re.compile(r"(?<!\d)(?:199\d|20\d\d)(?!\d)")
POINTS_OF_PLAYER = re.compile(r"(.+?)(?:['’]s)?[\s_(-]+(?:points|pts|score)[.)]?", re.IGNORECASE)
HEADINGS = {
    "event": "event, event name, card, show",
    "date": "date, event date, fight date, day",
    "fight": "fight, fights, bout, bouts, matchup, match up, match, fighters",
    "first": "fighter 1, fighter a, fighter1, red corner",
    "second": "fighter 2, fighter b, fighter2, blue corner",
    "player": "player, players, player name, name, member, picker, user, who",
    "pick": "pick, picks, prediction, pick fighter, picked, winner pick, predicted winner",
    "winner": "winner, fighter",
    "method": "method, how, by",
    "pick_method": "pick method, predicted method, method pick",
    "round": "round, rd, rnd",
    "pick_round": "pick round, predicted round, round pick",
    "points": "points, pts, score, total, total points",
    "season": "season, year",
    "fight_id": "fight id",
    "first_id": "first id",
    "result": "scored result",
    "rounds": "scheduled rounds",
    "season_rules": "season rules",
    "reason": "adjustment",
    "ignored": "result, results, actual, actual result, outcome, notes, note, comments, comment, division, "
    "weight, weight class, odds, favorite, favourite, underdog, rank, no, time, rounds, title, location",
}
ROLES = {heading: role for role, headings in HEADINGS.items() for heading in headings.split(", ")}


class Layout(StrEnum):
    LIST = "a row a pick"
    GRID = "a column a player"
    TOTALS = "totals"


@dataclass(frozen=True)
class Header:
    layout: Layout
    columns: dict[str, int]  # By role.
    others: dict[int, str]  # Headings that we don't know: players, or seasons.
    points_of: dict[int, int]  # In a grid, a player's column and the column of their points.

    def cell(self, row: list[str], *roles: str) -> str:
        """The row's cell for the first of these roles that the table has."""
        for role in roles:
            if role in self.columns:
                return cell_at(row, self.columns[role])
        return ""


def cell_at(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def read_header(cells: list[str], fight_column: int | None = None) -> Header | None:
    """`fight_column` is for a grid whose column of fights has no heading of its own."""
    roles = [_role(cell) for cell in cells]
    columns = {role: column for column, role in reversed(list(enumerate(roles))) if role}
    if fight_column is not None:
        columns["fight"] = fight_column
    if not columns:
        return None
    others = {
        column: cell
        for column, cell in enumerate(cells)
        if cell and not roles[column] and column != fight_column
    }
    layout = _layout(columns, others)
    if layout is not Layout.GRID:
        return Header(layout, columns, others, {}) if layout else None
    points_of = _points_columns(roles, others)
    scores = set(points_of.values())
    players = {column: name for column, name in others.items() if column not in scores}
    return Header(layout, columns, players, points_of)


def split_fight(text: str) -> tuple[str, str] | None:
    """The two names of "Pereira vs Hill"."""
    for separator in (VERSUS, OTHER_DIVIDERS):
        if len(names := separator.split(text)) == 2 and all(name.strip() for name in names):
            return names[0].strip(), names[1].strip()
    return None


@lru_cache(maxsize=4096)
def _role(cell: str) -> str | None:
    return "ignored" if cell == "#" else ROLES.get(fold(cell))


def _layout(columns: dict[str, int], others: dict[int, str]) -> Layout | None:
    names_fights = "fight" in columns or {"first", "second"} <= columns.keys()
    if "player" in columns:
        if columns.keys() & {"pick", "winner"}:
            return Layout.LIST
        has_totals = "points" in columns or any(map(YEAR.search, others.values()))
        return Layout.TOTALS if has_totals and not columns.keys() & {"fight", "event", "date"} else None
    if names_fights and others:
        return Layout.GRID
    by_season = "season" in columns and len(others) > 1 and not columns.keys() & {"event", "date"}
    return Layout.TOTALS if by_season else None


def _points_columns(roles: list[str | None], others: dict[int, str]) -> dict[int, int]:
    """A player's points are under "Ace pts", or under "Pts" just after Ace."""
    players = {name.casefold(): column for column, name in others.items()}
    points_of = {column: column + 1 for column in others if roles[column + 1 : column + 2] == ["points"]}
    for column, name in others.items():
        if (match := POINTS_OF_PLAYER.fullmatch(name)) and match[1].casefold() in players:
            points_of[players[match[1].casefold()]] = column
    return points_of
