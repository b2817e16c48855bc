"""Reads the three layouts: a row a pick, a grid with a column a player, and bare totals."""

import re
from collections import defaultdict

from bot.errors import CagesideError
from bot.feeds.names import fold
from bot.league.sheets.entries import (
    Place,
    Problem,
    Sheet,
    Subtotal,
    WrittenAdjustment,
    WrittenBout,
    WrittenPick,
    WrittenTotal,
)
from bot.league.sheets.files import Tab, read_tabs
from bot.league.sheets.headers import VERSUS, YEAR, Header, Layout, cell_at, read_header, split_fight

MAX_PICKS = 250_000
MAX_BOUTS = 10_000

NOTHING = {"", "-", "--", "–", "—", "?", "x", "n/a", "na", "none", "no pick", "missed"}
TOTAL_ROW = re.compile(r"((\w+) )?(sub)?(totals?|points|score)( points)?")
WHOLE_FILE = {"grand", "season", "overall", "running", "final"}
EVENT_HEADING = re.compile(r"(noche )?ufc (?!picks?\b|league\b)|fight night\b")
SEGMENT_HEADING = re.compile(r"(early )?prelim|(co )?main (card|event)|undercard")
WHOLE_NUMBER = re.compile(r"([+-]?(?:[0-9]{1,6}))(?:[.,]00?)?(?: ?(?:pts?|points?))?", re.IGNORECASE)


def read_sheet(data: bytes) -> Sheet:
    sheet = Sheet()
    for tab in read_tabs(data):
        if tab.rows and not _TabReader(tab, sheet).read():
            sheet.notes.append(f"The tab “{tab.name}” has no table of picks or totals, so it is left out.")
    if not sheet.layouts:
        raise CagesideError(
            "That file has no header row that I know. It needs the columns Fight, Player and Pick; "
            "or Fight and a column for each player; or Season, Player and Points."
        )
    return sheet


class _TabReader:
    """Walks down one tab. An event or a date holds until the next, and a new header starts a new table."""

    def __init__(self, tab: Tab, sheet: Sheet) -> None:
        self._tab, self._sheet = tab, sheet
        self._number = 0
        self._row: list[str] = []
        self._event = tab.name if EVENT_HEADING.match(fold(tab.name)) else ""
        self._date = ""
        self._title_years = set(YEAR.findall(tab.name))
        self._since_total: defaultdict[str, list[WrittenPick]] = defaultdict(list)

    def read(self) -> bool:
        """False if the tab has no table."""
        readers = {Layout.LIST: self._list_row, Layout.GRID: self._grid_row, Layout.TOTALS: self._totals_row}
        unnamed = self._unnamed_grid()
        header = None
        for number, row in self._tab.rows:
            self._number, self._row = number, row
            if found := unnamed.get(self._number) or self._new_header(header):
                header = found
                self._sheet.layouts.add(header.layout)
                self._sheet.exported |= {"fight_id", "result"} <= header.columns.keys()
                self._heading(header.cell(self._row, "fight"))
            elif header:
                readers[header.layout](header)
            else:
                title = " ".join(filter(None, self._row))
                self._heading(title)
                self._title_years |= set(YEAR.findall(title))
        return header is not None

    def _unnamed_grid(self) -> dict[int, Header]:
        """With no headings but players' names, the header is the last full row above the first fight."""
        above = None
        for number, row in self._tab.rows:
            if read_header(row):
                break
            if sum(map(bool, row)) < 2:
                continue
            fights = [
                i for i, cell in enumerate(row) if VERSUS.search(cell) and not EVENT_HEADING.match(fold(cell))
            ]
            if fights:
                header = above and read_header(above[1], fights[0])
                return {above[0]: header} if above and header else {}
            above = number, row
        return {}

    def _new_header(self, header: Header | None) -> Header | None:
        found = read_header(self._row)
        if header and header.layout is Layout.LIST:
            # One known word could be a player who is called Match.
            return found if found and found.layout is not Layout.GRID else None
        if header and header.layout is Layout.GRID and not found:
            # A grid often names its players again at the top of each event.
            names = set(header.others.values())
            if 2 * len(names.intersection(self._row)) > len(names):
                return read_header(self._row, header.columns.get("fight"))
        return found

    def _heading(self, text: str) -> None:
        if EVENT_HEADING.match(fold(text)):
            self._event, self._date = text, ""

    def _bout(self, header: Header) -> WrittenBout:
        event, date = header.cell(self._row, "event"), header.cell(self._row, "date")
        if (event and event != self._event) or (date and self._date and date != self._date):
            self._event, self._date = event, date
        self._date = date or self._date
        corners = [header.cell(self._row, corner) for corner in ("first", "second")]
        fight = header.cell(self._row, "fight") or " vs ".join(filter(None, corners))
        exported = (header.cell(self._row, role) for role in ("fight_id", "first_id", "result", "rounds"))
        return WrittenBout(self._event, self._date, fight, *exported)

    def _add_pick(self, header: Header, pick: WrittenPick) -> None:
        if len(self._sheet.picks) >= MAX_PICKS or len(self._sheet.bout_places) > MAX_BOUTS:
            raise CagesideError(
                f"That file has over {MAX_PICKS:,} picks or {MAX_BOUTS:,} bouts. Import it in parts."
            )
        self._sheet.picks.append(pick)
        self._sheet.bout_places.setdefault(
            pick.bout, self._place(header.columns.get("fight", pick.place.column))
        )

    def _list_row(self, header: Header) -> None:
        row = self._row
        bout, player = self._bout(header), header.cell(row, "player")
        parts = [header.cell(row, *roles) for roles in (("pick", "winner"), ("pick_method", "method"))]
        parts.append(header.cell(row, "pick_round", "round").removesuffix(".0"))
        text = " ".join(part for part in parts if part.lower() not in NOTHING)
        place = self._place(header.columns.get("pick", header.columns.get("winner", 0)))
        points = self._points(header.columns.get("points"))
        if rules := header.cell(row, "season_rules"):
            self._sheet.season_rules.setdefault(rules, self._place(header.columns["season_rules"]))
        if not player:
            if text:
                self._refuse(header.columns["player"], "This pick has no player.")
        elif text:
            self._add_pick(header, WrittenPick(place, bout, player, text, points))
        elif points is not None and (reason := header.cell(row, "reason")):
            self._sheet.adjustments.append(WrittenAdjustment(place, player, bout.date, points, reason))
        elif points and _total_label(row):
            self._sheet.totals.append(WrittenTotal(place, player, "", points))
        elif points:
            self._refuse(place.column, f"{player} has points here, but no pick.")

    def _grid_row(self, header: Header) -> None:
        labels = [cell_at(self._row, column) for column in header.columns.values()] or self._row[:1]
        if label := _total_label(labels):
            self._total_row(header, whole_file=label[2] in WHOLE_FILE)
            return
        cells = {column: cell_at(self._row, column) for column in header.others}
        picks = {column: text for column, text in cells.items() if text.lower() not in NOTHING}
        bout = self._bout(header)
        if not picks and bout.fight and "event" not in header.columns and _is_heading(bout.fight):
            self._event, self._date = bout.fight, header.cell(self._row, "date")
        for column, text in picks.items():
            points = self._points(header.points_of.get(column))
            pick = WrittenPick(self._place(column), bout, header.others[column], text, points)
            self._add_pick(header, pick)
            self._since_total[pick.player].append(pick)
            self._sheet.grid_players.add(pick.player)

    def _total_row(self, header: Header, *, whole_file: bool) -> None:
        """It sums the picks since the last total row. Straight after one, it sums the file."""
        whole_file |= not self._since_total
        for column, player in header.others.items():
            scored_in = column if cell_at(self._row, column) else header.points_of.get(column)
            if (points := self._points(scored_in)) is None:
                continue
            if whole_file:
                self._sheet.totals.append(WrittenTotal(self._place(column), player, "", points))
            else:
                self._sheet.subtotals.append(Subtotal(player, points, tuple(self._since_total[player])))
        self._since_total.clear()

    def _totals_row(self, header: Header) -> None:
        player, season = header.cell(self._row, "player"), header.cell(self._row, "season")
        years = {column: year[0] for column, name in header.others.items() if (year := YEAR.search(name))}
        if "player" not in header.columns:
            cells = [(column, name, season) for column, name in header.others.items()]
        elif years:
            cells = [(column, player, year) for column, year in years.items()]
        else:
            cells = [(header.columns["points"], player, season)]
        title_year = "".join(self._title_years) if len(self._title_years) == 1 else ""
        if _total_label([player, season]):
            return
        for column, name, season in cells:
            if (points := self._points(column)) is None:
                continue
            if name:
                self._sheet.totals.append(WrittenTotal(self._place(column), name, season, points, title_year))
            else:
                self._refuse(column, "These points have no player.")

    def _points(self, column: int | None) -> int | None:
        if column is None or (text := cell_at(self._row, column)).lower() in NOTHING:
            return None
        if number := WHOLE_NUMBER.fullmatch(text.replace("−", "-")):
            return int(number[1])
        self._refuse(column, f"“{text[:40]}” is not a plain whole number of points.")
        return None

    def _place(self, column: int) -> Place:
        return Place(self._tab.name, self._number, column)

    def _refuse(self, column: int, cause: str) -> None:
        self._sheet.problems.append(Problem(self._place(column), cause))


def _total_label(cells: list[str]) -> re.Match[str] | None:
    return next(filter(None, (TOTAL_ROW.fullmatch(fold(cell)) for cell in cells if cell)), None)


def _is_heading(text: str) -> bool:
    """Whether a row with no picks names the next event, and not a fight or a part of the card."""
    words = fold(text)
    return bool(EVENT_HEADING.match(words)) or not (split_fight(text) or SEGMENT_HEADING.match(words))
