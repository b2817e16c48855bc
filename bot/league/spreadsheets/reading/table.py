"""Reads one table by its layout. A cell that nothing uses is listed, so that none is lost unseen."""

import re
from collections import defaultdict
from urllib.parse import unquote

from analytics.text import fold
from bot.common.errors import CagesideError
from bot.league.spreadsheets.entries import (
    NO_PLAYER,
    CellPlace,
    Problem,
    Sheet,
    StatedScore,
    WrittenBout,
    WrittenPick,
    WrittenPoints,
    quoted,
)
from bot.league.spreadsheets.layout.arrangement import Columns, Layout
from bot.league.spreadsheets.layout.cells import CORNER, MARKS, ZERO_DECIMALS, filled, is_blank, read_points
from bot.league.spreadsheets.layout.columns import SheetColumn
from bot.league.spreadsheets.layout.headings import DETAILS, YEAR, Role, is_event, plain_role, split_fight
from bot.league.spreadsheets.layout.rows import RowKind, kind_of
from bot.league.spreadsheets.layout.tables import SheetTable
from bot.league.spreadsheets.reading.titles import Titles

MAX_PICKS = 250_000
EXPORTED = (Role.FIGHT_ID, Role.FIRST_ID, Role.SCORED_RESULT, Role.SCHEDULED_ROUNDS, Role.FIXED_UNDERDOG)
WHOLE_TAB = re.compile(r"\b(grand|season|overall|running|final) \w")  # Before "total".
# Added to a pick after the fight, to say whether it was right.
VERDICT = re.compile(r"(?<=\S)\s*(?:[✅✔✓❌✗✘✖]\ufe0f?|\([WL]\))$|^[✅✔✓❌✗✘✖]\ufe0f?\s*(?=\w)")


class TableReader:
    """Lists, grids and forms are read alike: a pick's player and fight are in its heading, or in its row."""

    def __init__(self, sheet: Sheet, tab: str, table: SheetTable, layout: Layout, titles: Titles) -> None:
        self._sheet, self._tab, self._table, self._layout, self._titles = sheet, tab, table, layout, titles
        self._is_table = bool(table.header or layout.picks)  # Otherwise it is just titles.
        self._details: defaultdict[SheetColumn, Columns] = defaultdict(list)  # Each pick's method and round.
        self._scores: defaultdict[SheetColumn, Columns] = defaultdict(list)
        for part, pick in layout.belongs_to.items():
            (self._details if layout.roles[part] in DETAILS else self._scores)[pick].append(part)
        self._number = 0  # Of the row that is being read.
        self._unread: dict[int, str] = {}  # Its filled cells by column. Each leaves as it is used.
        self._picks_above: dict[int, WrittenPick] = {}

    def read(self) -> None:
        self._read_header()
        unread_rows: defaultdict[int, list[int]] = defaultdict(list)  # By column.
        columns = {column.index: column for column in self._layout.columns}
        for number, cells in self._table.rows:
            if number > self._number + 1 > 1 and not self._layout.questions:
                self._titles.section = object()
            self._number, self._unread = number, {at: cell for at, cell in enumerate(cells) if cell}
            kind = kind_of(cells, self._layout) if self._is_table else RowKind.TITLE
            self._read_row(kind, cells)
            for at in self._unread:
                if kind in (RowKind.PICKS, RowKind.POINTS, RowKind.DETAIL) and at in columns:
                    unread_rows[at].append(number)
                elif self._tab and not self._is_table:
                    self._sheet.passed_over[f"the tab {quoted(self._tab)}"] += 1
                else:
                    self._sheet.passed_over[self._place(at).line] += 1
        for at, numbers in unread_rows.items():
            self._list_unread(columns[at], numbers)
        if not self._layout.players and self._titles.picks.get(self._titles.tab_player):
            self._sheet.doubts.append(("Read as a player's name", f"the tab {quoted(self._tab)}"))

    def _read_header(self) -> None:
        sheet, table, layout = self._sheet, self._table, self._layout
        for column, role in layout.roles.items() if self._is_table else ():
            if column.sample or (column.heading and role is not Role.UNCLEAR):
                sheet.roles[column.name] = role
        sheet.doubts += [(what, quoted(heading)) for what, heading in layout.doubts]
        if table.header and table.rows and not (layout.picks or layout.by_role[Role.POINTS]):
            where = CellPlace(self._tab, table.header[0][0], 0).line
            sheet.doubts.append(("No picks or totals found", f"the table at {where}"))
        sheet.exported |= layout.exported
        sheet.has_form |= bool(layout.questions)
        of_picks = {column.index for column in (*layout.picks, *layout.belongs_to)}
        labels = [cell for _, cells in table.header for at, cell in enumerate(cells) if at not in of_picks]
        self._titles.read_header(filled(labels))

    def _list_unread(self, column: SheetColumn, row_numbers: list[int]) -> None:
        name = f"column {quoted(column.heading) if column.heading else column.name}"
        role = self._layout.roles[column]
        if role is Role.UNCLEAR:
            place = CellPlace(self._tab, row_numbers[0], column.index)
            self._sheet.problems.append(Problem(place, f"I can't tell what is in {name}.", len(row_numbers)))
        else:
            where = f"{name}, as the result" if role is Role.RESULT else name
            self._sheet.passed_over[where] += len(row_numbers)

    def _read_row(self, kind: RowKind, cells: list[str]) -> None:
        for column in self._layout.by_role[Role.SEASON_RULES]:
            if rules := self._use(column.index):
                self._sheet.season_rules.setdefault(rules, self._place(column.index))
        match kind:
            case RowKind.TITLE:
                self._read_title()
            case RowKind.PICKS:
                self._read_picks(cells)
            case RowKind.POINTS if self._layout.by_role[Role.ADJUSTMENT]:
                self._read_adjustment(self._player(), self._label(Role.DATE))
            case RowKind.POINTS:
                self._read_totals()
            case RowKind.DETAIL:
                self._read_details()
            case RowKind.SUM if not self._layout.players:
                self._read_sums(whole_tab=any(WHOLE_TAB.match(fold(cell)) for cell in cells))
            case RowKind.ABOUT_FIGHTS:
                self._sheet.doubts.append(("Not read as a player", quoted(self._player())))

    def _read_title(self) -> None:
        if len(set(filter(is_event, self._unread.values()))) > 1:
            return  # Each heads a column, and not the rows below.
        is_alone, has_events = len(self._unread) == 1, bool(self._layout.by_role[Role.EVENT])
        headed_player = [column.index for column in self._layout.columns if column.role is Role.PLAYER]
        for at, cell in list(self._unread.items()):
            if self._titles.read_title(cell, is_alone=is_alone, has_event_column=has_events):
                self._use(at)
            elif is_alone and at in headed_player and not self._layout.players:
                self._titles.owner = self._use(at)
        if len(self._unread) > 1 and any(map(self._layout.catalog.fights, self._unread.values())):
            self._sheet.doubts.append(("Has a fight, but was not read", self._place(0).line))

    def _read_picks(self, cells: list[str]) -> None:
        layout, titles, fight = self._layout, self._titles, self._layout.fight_in(cells)
        titles.read_labels(self._label(Role.EVENT), self._label(Role.DATE))
        sent = self._label(Role.TIMESTAMP) if layout.by_role[Role.TIMESTAMP] or layout.questions else None
        if layout.players:
            titles.fight = fight = fight or titles.fight
            titles.player = self._player() or (titles.player if sent is None and fight else "")
        if not layout.questions:
            self._label(Role.FIGHT)
        fighter = self._label(Role.FIGHTER)
        row_bout = WrittenBout(titles.section, titles.event, titles.date, fight, *map(self._label, EXPORTED))
        # In a CSV file, a comma that wasn't quoted moves the rest of its row along.
        is_shifted = not self._tab and max(self._unread, default=0) >= len(self._table.headings) > 0
        automatic, picks = self._label(Role.AUTOMATIC_FILL).casefold() == "yes", []
        for column in layout.picks:
            bout = row_bout._replace(fight=column.says.owner) if column in layout.questions else row_bout
            event = bout.fight or column.heading
            bout = bout._replace(event=event) if is_event(event) else bout
            if pick := self._read_pick(column, bout, "" if bout.fight else fighter):
                pick.sent, pick.automatic = sent, automatic
                pick.doubt = "its row has more cells than the header" if is_shifted else pick.doubt
                picks.append(pick)
                self._read_score(pick.player, self._scores[column], [pick])
        self._picks_above = {pick.place.column: pick for pick in picks}
        if layout.players and picks:
            self._read_score(titles.player, layout.by_role[Role.POINTS], picks)
        elif layout.players:
            self._read_adjustment(titles.player, row_bout.date)

    def _read_pick(self, column: SheetColumn, bout: WrittenBout, fighter: str) -> WrittenPick | None:
        """The pick in a column and its details, if there is one. `fighter` heads the row, if any does."""
        sheet, layout, place = self._sheet, self._layout, self._place(column.index)
        parts = [part for part in (column, *self._details[column]) if part.index in self._unread]
        texts = {part: _meant(self._unread.pop(part.index)) for part in parts}
        winner = self._spell_out(texts.pop(column, ""), bout.fight, fighter)
        methods = [text for part, text in texts.items() if layout.roles[part] is Role.METHOD]
        rounds = [text for part, text in texts.items() if layout.roles[part] is Role.ROUND and text != "0"]
        text, round_ = " ".join(filled([winner, *methods])), " ".join(filled(rounds))
        player, doubt = self._whose(column)
        if not text and not round_:
            return None
        if not player:
            sheet.problems.append(Problem(place, NO_PLAYER, len(parts)))
            return None
        if len(sheet.picks) >= MAX_PICKS:
            raise CagesideError(f"That file has over {MAX_PICKS:,} picks. Import it in parts.")
        sheet.bout_places.setdefault(bout, self._place((layout.fight_columns or [column])[0].index))
        sheet.picks.append(pick := WrittenPick(place, bout, player, text, round_, len(parts), doubt=doubt))
        self._titles.picks[player].append(pick)
        self._titles.has_picks = True
        return pick

    def _whose(self, column: SheetColumn) -> tuple[str, str]:
        """The player of this row's pick in a column, and any doubt about that."""
        layout, titles = self._layout, self._titles
        if layout.players:
            return titles.player, ""
        is_form = layout.questions or (layout.by_role[Role.TIMESTAMP] and not layout.fight_columns)
        if is_form:  # Its rows are different people's, unless it has just one.
            return titles.owner if len(column.sample) == 1 else "", ""
        if owner := layout.owners[column] or titles.owner:
            return owner, ""
        return titles.likely_owner, "its player is taken from the title above it"

    def _spell_out(self, text: str, fight: str, fighter: str) -> str:
        """Name the fighter of a pick that gives only a corner, or that stands in that fighter's row."""
        if self._layout.exported or not text:
            return text
        text = VERDICT.sub("", text)
        if fighter and not self._layout.catalog.names_fighter(text):
            if text == "0":
                return ""
            return fighter if text.lower() in MARKS else f"{fighter} {text}"
        if (corner := CORNER.fullmatch(text)) and (names := split_fight(fight)):
            return names[0 if corner["first"] else 1]
        return "" if text.lower() == "x" else text

    def _read_details(self) -> None:
        role = plain_role(self._use(min(self._unread)))
        for at in self._unread.keys() & self._picks_above.keys():
            pick, text = self._picks_above[at], _meant(self._unread.pop(at))
            pick.cells += 1
            if role is Role.ROUND:
                pick.round = text or pick.round
            else:
                pick.text = f"{pick.text} {text}".strip()

    def _read_sums(self, *, whole_tab: bool) -> None:
        """Such a row sums a grid's picks since the last one. Straight after one, it sums the tab."""
        titles = self._titles
        whole_tab |= all(len(picks) == titles.summed[player] for player, picks in titles.picks.items())
        for column in self._layout.picks:
            player, _ = self._whose(column)
            picks = titles.picks[player][0 if whole_tab else titles.summed[player] :]
            self._read_score(player, [column, *self._scores[column]], picks)
            titles.summed[player] = len(titles.picks[player])

    def _read_score(self, player: str, columns: Columns, picks: list[WrittenPick]) -> None:
        """The sheet's own score for these picks, from the last of the columns that has a number."""
        for column in reversed(columns):
            if (points := read_points(self._unread.get(column.index, ""))) is not None:
                self._sheet.scores.append(StatedScore(player, points, picks))
                self._use(column.index)
                return

    def _read_adjustment(self, player: str, date: str) -> None:
        """A row with points and no pick is an adjustment, if it gives a reason."""
        reason = self._label(Role.ADJUSTMENT)
        for column in self._layout.by_role[Role.POINTS][-1:]:
            if reason:
                self._read_points(column, player, date=date, reason=reason)
            elif read_points(self._unread.get(column.index, "")):
                self._refuse(column, f"{player or 'Someone'} has points here, but no pick.")

    def _read_totals(self) -> None:
        player, season = self._player(), self._label(Role.SEASON)
        for column in self._layout.by_role[Role.POINTS]:
            if not self._layout.players:
                self._read_points(column, column.says.owner, season=season)
            else:
                year = YEAR.search(column.heading)
                self._read_points(column, player, season=year[0] if year else season)

    def _read_points(self, column: SheetColumn, player: str, **more: str) -> None:
        if is_blank(cell := self._use(column.index)):
            return
        if (points := read_points(cell)) is None:
            self._refuse(column, f"{quoted(cell)} is not a plain whole number of points.")
        elif not player:
            self._refuse(column, "These points have no player.")
        else:
            place, year = self._place(column.index), self._titles.year
            self._sheet.points.append(WrittenPoints(place, player, points, title_year=year, **more))

    def _player(self) -> str:
        name = " ".join(filled([self._use(column.index) for column in self._layout.players]))
        return unquote(self._label(Role.EXACT_PLAYER)) or name

    def _label(self, role: Role) -> str:
        """Use the row's cells with this role, and give the first that says anything."""
        cells = filled([self._use(column.index) for column in self._layout.by_role[role]])
        return next((cell for cell in cells if self._layout.exported or not is_blank(cell)), "")

    def _use(self, column: int) -> str:
        return self._unread.pop(column, "")

    def _refuse(self, column: SheetColumn, cause: str) -> None:
        self._use(column.index)
        self._sheet.problems.append(Problem(self._place(column.index), cause))

    def _place(self, column: int) -> CellPlace:
        return CellPlace(self._tab, self._number, column)


def _meant(cell: str) -> str:
    """A cell without what a spreadsheet adds: "N/A" is nothing, and "2.0" is 2."""
    return "" if is_blank(cell) else ZERO_DECIMALS.sub("", cell)
