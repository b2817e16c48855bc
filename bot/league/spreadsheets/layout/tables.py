"""Cuts a tab into tables, each a header and the rows below it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, starmap, zip_longest

from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.dates import is_date
from bot.league.spreadsheets.files import Row
from bot.league.spreadsheets.layout.cells import NUMBER, cell_at, filled
from bot.league.spreadsheets.layout.headings import Role, is_event, plain_role, read_heading, split_fight

SUBJECTS = {Role.PLAYER, Role.FIGHT, Role.FIGHTER, Role.SEASON, Role.TIMESTAMP}  # What a row can be about.
PICKS = {Role.PICK, Role.WINNER}
PARTS_OF_A_PICK = {*PICKS, Role.METHOD, Role.ROUND, Role.POINTS}
UNDER_A_PLAYER = {"fighter": "Winner", "who": "Winner", "when": "Round"}  # Beside "Method".
FIGURE = re.compile(r"\d[\d\W]*([ap]m\b.*)?", re.IGNORECASE)
TITLE_ROWS = 5  # The most that are looked past, above a header or below it.
MOST_ABREAST = 60


@dataclass
class SheetTable:
    """A tab's first table has no header: it holds the titles, and any rows that were never given one."""

    headings: list[str] = field(default_factory=list)
    header: list[Row] = field(default_factory=list)  # As written, in one row or two.
    rows: list[Row] = field(default_factory=list)


def side_by_side(rows: list[Row]) -> Iterator[list[Row]]:
    """Cut a tab at each empty column that has the standings to its right, or the same header again."""
    used = {column for _, cells in rows for column, cell in enumerate(cells) if cell}
    gaps = sorted(column + 1 for column in used if column + 1 not in used)[:-1]
    top_rows = [cells for _, cells in rows[:TITLE_ROWS]]
    header = next((cells for cells in top_rows if len(filled(cells)) > 3), [])
    starts = [0]
    for gap in gaps[:MOST_ABREAST]:
        repeated = set(filled(header[starts[-1] : gap])).intersection(header[gap:])
        repeats_header = sum(plain_role(cell) in (None, *SUBJECTS) for cell in repeated) > 1
        if repeats_header or any(_heads_standings(cells, gap) for cells in top_rows):
            starts.append(gap)
    for start, end in pairwise([*starts, max(used, default=0) + 1]):
        yield [(number, [""] * start + cells[start:end]) for number, cells in rows if any(cells[start:end])]


def _heads_standings(cells: list[str], start: int) -> bool:
    right, title = _roles(cells[start:]), next(filter(None, cells[start:]), "")
    has_headings = {Role.PLAYER, Role.POINTS} <= right and Role.WINNER not in right
    return title.lower() in ("standings", "leaderboard") or (has_headings and Role.PICK not in _roles(cells))


def tables_in(rows: list[Row], catalog: Catalog) -> Iterator[SheetTable]:
    table, at = SheetTable(), 0
    while at < len(rows):
        if next_table := _table_starting(rows, at, table, catalog):
            yield table
            table, at = next_table, at + len(next_table.header)
        else:
            table.rows.append(rows[at])
            at += 1
    yield table


def _table_starting(rows: list[Row], at: int, above: SheetTable, catalog: Catalog) -> SheetTable | None:
    """The table whose header starts at this row, if one does."""
    (number, cells), later = rows[at], [cells for _, cells in rows[at + 1 : at + TITLE_ROWS]]
    if Role.SCORED_RESULT in above.headings and cells != above.headings:
        return None  # An export is one table, whatever its players are called.
    has_vs_row = later and set(map(str.lower, filled(later[0]))) <= {"vs", "vs.", "v"}  # Between corners.
    size = 3 if has_vs_row else 2
    lower = later[size - 2] if len(later) > size - 2 and later[size - 2] != above.headings else []
    if lower and (both := _stacked(cells, lower) or _corner_rows(cells, lower, above, catalog)):
        return SheetTable(both, rows[at : at + size])
    below = next((each for each in later if len(filled(each)) > 1), [])
    after_gap = number > (rows[at - 1][0] if at else 0) + 1
    if cells == above.headings or _is_header(cells, below, catalog, apart=after_gap or not above.header):
        return SheetTable(cells, [rows[at]])
    can_head_a_grid = not above.headings or _renames_players(cells, above.headings, catalog, after_gap)
    below = next((each for each in later if not _is_aside(each, catalog)), [])
    if can_head_a_grid and not _is_aside(cells, catalog) and _is_names_over_a_fight(cells, below, catalog):
        # Such a row leaves out "Fight" and "Result", or has the event in their place.
        pairs = zip_longest(cells, above.headings, fillvalue="")
        headings = [old if plain_role(old) and (not new or is_event(new)) else new for new, old in pairs]
        return SheetTable(headings, [rows[at]])
    return None


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    """The headings, if two rows are one header: players over "Winner, Method", or events over fights."""
    if list(map(plain_role, lower)).count(Role.METHOD) > 1:
        lower = [UNDER_A_PLAYER.get(cell.lower(), cell) for cell in lower]
    if len(set(filter(is_event, upper))) > 1 and all(map(is_event, filled(upper[1:]))):
        is_header = sum(bool(split_fight(cell)) for cell in lower) > 1
    else:
        parts = [role for role in map(plain_role, lower) if role in PARTS_OF_A_PICK]
        owners = {cell_at(upper, column) for column, cell in enumerate(lower) if plain_role(cell) in PICKS}
        is_merged = len(filled(upper)) < len(filled(lower))
        is_header = len(parts) > len(set(parts)) and len(owners - {""}) > 1 and is_merged
    headings, owner = [], ""
    for above, below in zip_longest(upper, lower, fillvalue="") if is_header else ():
        owner = above or owner  # A merged cell is filled only at its left.
        is_owned = owner and (plain_role(below) in PARTS_OF_A_PICK or split_fight(below))
        headings.append(f"{owner}: {below}" if is_owned else below or above)
    return headings


def _corner_rows(upper: list[str], lower: list[str], above: SheetTable, catalog: Catalog) -> list[str]:
    """The headings, if two rows headed as corners give each column its fight."""
    old = above.headings
    labels = [filled(cells)[0] for cells in (upper, lower)]
    # "Red" over "Blue", or "Favourite" over "Underdog", are players if the fights are known already.
    could_be = {label.lower() for label in labels} == {"red", "blue"} or _roles(labels) == {Role.IGNORE}
    if _roles(labels) != {Role.FIGHTER} and (not could_be or any(map(split_fight, old))):
        return []
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    start = upper.index(labels[0]) + 1
    fights = {at: pair for at, pair in enumerate(pairs) if at >= start and all(pair)}
    if 2 * sum(starmap(catalog.have_met, fights.values())) <= len(fights):
        return []
    headings = [" vs ".join(fights[at]) if at in fights else cell_at(old, at) for at in range(len(pairs))]
    earlier = [[""] * start + cells[start:] for _, cells in above.header + above.rows[-TITLE_ROWS:]]
    under_events = (_stacked(cells, headings) for cells in earlier)
    return next(filter(None, under_events), headings)


def _is_header(cells: list[str], below: list[str], catalog: Catalog, *, apart: bool) -> bool:
    """By its words or, as in a form, by its fights. It is `apart` unless it runs on from a table."""
    roles = [role for role in map(plain_role, cells) if role and role is not Role.IGNORE]
    if len(roles) > 1 and set(roles) & {*SUBJECTS, *PICKS, Role.EVENT}:
        return True
    if len(filled(cells)) < 2 or not (apart or roles or not cells[0] or is_event(cells[0])):
        return False
    names_a_subject = not SUBJECTS.isdisjoint(roles)
    fights = [column for column, cell in enumerate(cells) if catalog.is_fight(cell)]
    if not fights:
        return apart and names_a_subject
    if catalog.is_fight(cell_at(below, fights[-1])):
        return False  # The fights run down the column, so this is one of its rows.
    answered = any(catalog.names_fighter(cell_at(below, column), cells[column]) for column in fights)
    return (answered and len(fights) > 1) or (apart and (answered or names_a_subject))


def _renames_players(cells: list[str], headings: list[str], catalog: Catalog, after_gap: bool) -> bool:
    """Whether a row inside a grid could name its players afresh, as at each new event."""
    names = [cell for cell in cells if cell and not is_event(cell)]
    said = enumerate(map(read_heading, headings))
    players = {at: heading.owner for at, heading in said if heading.owner and not heading.role}
    known = len(set(players.values()).intersection(names))
    if known > 1 or not players or not all(cell_at(cells, at) for at in players):
        return known > 1
    starts_a_block = after_gap or any(map(is_event, cells))
    return bool(known) or (starts_a_block and not all(map(catalog.names_fighter, names[-2:])))


def _is_aside(cells: list[str], catalog: Catalog) -> bool:
    """Whether a row is just a label and any figures: "Record, 41-20, 38-23", or "Main card, 10pm"."""
    words = [cell for cell in filled(cells) if not FIGURE.fullmatch(cell)]
    return len(filled(cells)) < 2 or (len(words) < 2 and not _has_fight(cells, catalog))


def _is_names_over_a_fight(cells: list[str], below: list[str], catalog: Catalog) -> bool:
    names = [cell for cell in cells if cell and not is_event(cell)]
    if not names or any(map(NUMBER.fullmatch, names)) or is_date(names[-1]):
        return False
    below_is_header = sum(map(catalog.is_fight, below)) > 2 or SUBJECTS & _roles(below)
    return not _has_fight(names, catalog) and _has_fight(below, catalog) and not below_is_header


def _has_fight(cells: list[str], catalog: Catalog) -> bool:
    names = [cell for cell in cells if catalog.names_fighter(cell) and not is_event(cell)]
    return any(map(catalog.is_fight, cells)) or any(starmap(catalog.have_met, pairwise(names)))


def _roles(cells: list[str]) -> set[Role | None]:
    return set(map(plain_role, cells))
