"""Reads a file's rows into picks and points. A cell that nothing uses is listed, so none is lost unseen."""

import re
from collections import Counter, defaultdict
from urllib.parse import unquote

from analytics.text import fold
from bot.common.errors import CagesideError
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.entries import (
    Answers,
    CellPlace,
    Problem,
    Sheet,
    StatedScore,
    WrittenBout,
    WrittenPick,
    WrittenPoints,
    letters,
    quoted,
)
from bot.league.spreadsheets.files import Tab, tidy
from bot.league.spreadsheets.headings import YEAR, Role, is_event, split_fight
from bot.league.spreadsheets.layout.cells import (
    CORNER,
    MARKS,
    NUMBER,
    ZERO_DECIMALS,
    RowCells,
    detail_named,
    is_blank,
    read_points,
)
from bot.league.spreadsheets.layout.columns import Column, Columns
from bot.league.spreadsheets.layout.tables import Table, side_by_side, tables_in
from bot.league.spreadsheets.layout.titles import Titles

MAX_PICKS = 250_000
MAX_TABLES = 2000

EXPORTED = (Role.FIGHT_ID, Role.FIRST_ID, Role.SCORED_RESULT, Role.SCHEDULED_ROUNDS)
TOTAL_ROW = re.compile(r"(?:(\w+) )?(?:sub)?(?:totals?|points|pts|score)(?: points| correct)?|correct")
WHOLE_TAB = {"grand", "season", "overall", "running", "final"}
ANSWER_ROW = re.compile(r"(actual |official |correct |fight )?(result|winner|answer|outcome)s?( key)?|actual")
# Added to a pick after the fight, to say whether it was right.
VERDICT = re.compile(r"(?<=\S)\s*(?:[✅✔✓❌✗✘✖]\ufe0f?|\([WL]\))$|^[✅✔✓❌✗✘✖]\ufe0f?\s*(?=\w)")


def read_sheet(tabs: list[Tab], catalog: Catalog, answers: Answers) -> Sheet:
    sheet, told = Sheet(), {tidy(name).casefold(): role for name, role in answers.roles.items()}
    unknown, tables = set(told), 0
    for tab in tabs:
        sheet.notes += tab.notes
        sheet.cells += sum(len(cells) - cells.count("") for _, cells in tab.rows)
        for rows in side_by_side(tab.rows):
            reader = _TabReader(
                tab.name, sheet, catalog, Titles(tab.name, catalog, is_one_of_many=len(tabs) > 1)
            )
            for table in tables_in(rows, catalog):
                if (tables := tables + 1) > MAX_TABLES:
                    raise CagesideError(f"That file has over {MAX_TABLES:,} tables. Import it in parts.")
                columns = Columns(table, catalog, told)
                unknown -= {
                    name.casefold()
                    for each in columns.all.values()
                    for name in (each.name, letters(each.index))
                }
                reader.read(table, columns)
    if unknown:
        raise CagesideError(f"That file has no column {quoted(min(unknown))}.")
    if not sheet.roles:
        raise CagesideError(
            "That file has no header row that I know. It needs the columns Fight, Player and Pick; "
            "or Fight and a column for each player; or Player and a column for each fight; "
            "or Season, Player and Points."
        )
    return sheet


class _TabReader:
    """Lists, grids and forms are read alike: a pick's player and fight are in its heading, or in its row."""

    def __init__(self, tab: str, sheet: Sheet, catalog: Catalog, titles: Titles) -> None:
        self._tab, self._sheet, self._catalog, self._titles = tab, sheet, catalog, titles
        self._row = RowCells(sheet, tab, 0, [])
        self._picks: defaultdict[str, list[WrittenPick]] = defaultdict(list)  # By player.
        self._summed: Counter[str] = Counter()  # How many of each player's a total row has covered.

    def read(self, table: Table, columns: Columns) -> None:
        sheet = self._sheet
        self._columns, self._width = columns, len(table.headings)
        self._above: dict[int, WrittenPick] = {}  # The last row of picks, by column.
        self._with = {role: columns[role] for role in Role}
        self._pick_at = {
            part.index: pick
            for pick in columns[Role.PICK]
            for part in (pick, *pick.details)
            if part.role is not Role.POINTS
        }
        if is_table := bool(table.header or self._pick_at):
            sheet.roles |= {
                each.name: each.role
                for each in columns.all.values()
                if each.sample or (each.heading and each.role is not Role.UNCLEAR)
            }
        if table.header and table.rows and not (self._pick_at or columns[Role.POINTS]):
            where = CellPlace(self._tab, table.header[0][0], 0).line
            sheet.notes.append(f"The table at {where} has no column of picks, or of totals for a season.")
        sheet.exported |= bool(columns[Role.FIGHT_ID] and columns[Role.SCORED_RESULT])
        sheet.has_form |= bool(columns.questions)
        sheet.labels += sum(len(cells) - cells.count("") for _, cells in table.header)
        self._titles.read_header(
            [
                cell
                for _, cells in table.header
                for at, cell in enumerate(cells)
                if cell and at not in self._pick_at
            ]
        )

        unread: defaultdict[int, list[int]] = defaultdict(list)  # The rows, by column.
        for number, cells in table.rows:
            if number > self._row.number + 1 and not columns.questions:
                self._titles.section = None
            self._row = RowCells(sheet, self._tab, number, cells)
            is_data = self._read_row(is_table=is_table)
            for at in self._row.unread:
                if is_data and at in columns.all:
                    unread[at].append(number)
                else:
                    sheet.passed_over[
                        f"the tab {quoted(self._tab)}"
                        if self._tab and not is_table
                        else self._row.place(at).line
                    ] += 1
        for at, numbers in unread.items():
            self._list_unread(columns.all[at], numbers)

    def _list_unread(self, column: Column, numbers: list[int]) -> None:
        name = f"column {quoted(column.heading) if column.heading else column.name}"
        if column.role is Role.UNCLEAR:
            place = CellPlace(self._tab, numbers[0], column.index)
            self._sheet.problems.append(Problem(place, f"I can't tell what is in {name}.", len(numbers)))
        else:
            self._sheet.passed_over[name + (", as the result" if column.role is Role.RESULT else "")] += len(
                numbers
            )

    def _read_row(self, *, is_table: bool) -> bool:
        """False for a row that isn't one of the table's own, such as a title or a total."""
        row, fight = self._row, self._columns.fight_in(self._row.cells)
        if rules := self._label(Role.SEASON_RULES):
            self._sheet.season_rules.setdefault(rules, row.place(self._with[Role.SEASON_RULES][0].index))
        elif not is_table or self._is_title(fight):
            self._titles.read_title(row, has_event_column=bool(self._with[Role.EVENT]))
            return False
        if self._sheet.exported and not self._pick_at:
            self._read_adjustment(self._player(), self._label(Role.DATE))
        elif not self._pick_at:
            return self._read_totals()
        elif not self._with[Role.PLAYER] and (detail := detail_named(row.cells)):
            self._read_detail_row(detail)
        elif label := self._total_label(fight):
            self._read_total_row(whole_tab=label[1] in WHOLE_TAB)
            return False
        else:
            return self._read_picks(fight)
        return True

    def _is_title(self, fight: str) -> bool:
        """Whether the row only names what follows: an event, a date, or a part of the card."""
        unread = self._row.unread
        if len(unread) == 1:
            [(at, cell)] = unread.items()
            role = self._columns.all[at].role if at in self._columns.all else None
            is_data = (
                at in self._pick_at or role in (Role.EVENT, Role.FIGHTER) or self._catalog.is_fight(fight)
            )
            return (is_event(cell) and role is not Role.EVENT) or not is_data
        if self._with[Role.EVENT] or not any(map(is_event, unread.values())):
            return False
        texts = (cell for at, cell in unread.items() if at in self._pick_at and not is_event(cell))
        return not any(
            self._catalog.names_fighter(text, fight if split_fight(fight) else "") for text in texts
        )

    def _read_picks(self, fight: str) -> bool:
        row, titles, is_form = self._row, self._titles, bool(self._columns.questions)
        titles.read_labels(self._label(Role.EVENT), self._label(Role.DATE))
        sent = self._label(Role.TIMESTAMP) if self._with[Role.TIMESTAMP] or is_form else None
        if is_list := bool(self._with[Role.PLAYER] or (sent is not None and not self._columns.names_fights)):
            player = self._player()
            if not self._sheet.exported and ANSWER_ROW.fullmatch(fold(player)):
                return False
            titles.fight = fight = fight or titles.fight
            titles.player = player or (titles.player if sent is None and fight else "")
        if not is_form:
            self._label(Role.FIGHT)
        fighter = self._label(Role.FIGHTER)
        if titles.section is None:
            titles.section = len(self._sheet.picks)
        bout = WrittenBout(titles.section, titles.event, titles.date, fight, *map(self._label, EXPORTED))
        # A comma that wasn't quoted moves the rest of its row along.
        is_shifted = (
            not self._tab and max(row.unread, default=0) >= self._width > 0 and len(row.cells) > self._width
        )
        picks = []
        for column in dict.fromkeys(self._pick_at[at] for at in row.unread if at in self._pick_at):
            own = bout._replace(fight=column.owner) if column in self._columns.questions else bout
            own = own._replace(event=own.fight) if is_event(own.fight) else own
            whose = titles.player if is_list else column.owner or titles.owner
            doubt = "its row has more cells than the header" if is_shifted else ""
            if not (whose or is_list):
                whose, doubt = titles.likely_owner, "its player is taken from the title above it"
            if pick := self._read_pick(column, own, whose, "" if own.fight else fighter):
                pick.sent, pick.doubt = sent, doubt
                picks.append(pick)
                self._check(whose, [part for part in column.details if part.role is Role.POINTS], [pick])
        self._above = {pick.place.column: pick for pick in picks}
        if is_list and picks:
            self._check(titles.player, self._with[Role.POINTS], picks)
        elif is_list:
            self._read_adjustment(titles.player, bout.date)
        return True

    def _read_pick(self, column: Column, bout: WrittenBout, player: str, fighter: str) -> WrittenPick | None:
        sheet, place = self._sheet, self._row.place(column.index)
        words, rounds, cells = [], [], 0
        for part in (column, *column.details):
            if part.role is Role.POINTS or not (cell := self._row.unread.pop(part.index, "")):
                continue
            cells, text = cells + 1, "" if is_blank(cell) else ZERO_DECIMALS.sub("", cell)
            if part.role is Role.ROUND:
                rounds.append(text if text != "0" else "")
            else:
                words.append(self._spell_out(text, bout.fight, fighter) if part is column and text else text)
        pick = WrittenPick(place, bout, player, " ".join(words).strip(), " ".join(rounds).strip(), cells)
        if not pick.text and not pick.round:
            sheet.labels += cells
        elif not player:
            sheet.problems.append(Problem(place, "This pick has no player.", cells))
        elif len(sheet.picks) >= MAX_PICKS:
            raise CagesideError(f"That file has over {MAX_PICKS:,} picks. Import it in parts.")
        else:
            if bout not in sheet.bout_places:
                named = [] if self._columns.questions else self._with[Role.FIGHT] + self._with[Role.FIGHTER]
                sheet.bout_places[bout] = self._row.place((named or [column])[0].index)
            sheet.picks.append(pick)
            self._picks[player].append(pick)
            self._titles.used = True
            return pick
        return None

    def _read_detail_row(self, detail: Role) -> None:
        row = self._row
        row.label(min(row.unread))
        for at in [at for at in row.unread if at in self._above]:
            pick, cell = self._above[at], ZERO_DECIMALS.sub("", row.unread.pop(at))
            pick.cells += 1
            if not is_blank(cell):
                pick.text, pick.round = (
                    (pick.text, cell) if detail is Role.ROUND else (f"{pick.text} {cell}", pick.round)
                )

    def _spell_out(self, text: str, fight: str, fighter: str) -> str:
        """Name the fighter of a pick that gives only a corner, or that stands in that fighter's row."""
        if self._sheet.exported:
            return text
        text = VERDICT.sub("", text)
        if fighter and not self._catalog.names_fighter(text):
            return fighter if text.lower() in MARKS else "" if text == "0" else f"{fighter} {text}"
        if (corner := CORNER.fullmatch(text)) and (names := split_fight(fight)):
            return names[0 if corner["first"] else 1]
        return "" if text.lower() == "x" else text

    def _total_label(self, fight: str) -> re.Match[str] | None:
        if self._sheet.exported or split_fight(fight):
            return None
        texts = [cell for cell in self._row.unread.values() if not NUMBER.fullmatch(cell)]
        if len(texts) > 2 or len(texts) == len(self._row.unread):
            return None
        return next(filter(None, (TOTAL_ROW.fullmatch(fold(text)) for text in texts)), None)

    def _read_total_row(self, *, whole_tab: bool) -> None:
        """It sums a grid's picks since the last total row. Straight after one, it sums the tab."""
        whole_tab |= all(len(picks) == self._summed[player] for player, picks in self._picks.items())
        for column in self._with[Role.PICK] if not self._with[Role.PLAYER] else ():
            player = column.owner or self._titles.owner
            picks, scores = self._picks[player], [part for part in column.details if part.role is Role.POINTS]
            self._check(player, [column, *scores], picks if whole_tab else picks[self._summed[player] :])
            self._summed[player] = len(picks)

    def _check(self, player: str, columns: list[Column], picks: list[WrittenPick]) -> None:
        for column in reversed(columns):
            if (points := read_points(self._row.unread.get(column.index, ""))) is not None:
                self._sheet.checks.append(StatedScore(player, points, picks))
                self._row.label(column.index)
                return

    def _read_adjustment(self, player: str, date: str) -> None:
        """A list's row with points and no pick is an adjustment, if it gives a reason."""
        reason = self._label(Role.ADJUSTMENT)
        for column in self._with[Role.POINTS][-1:]:
            if reason:
                self._add_points(column, player, date=date, reason=reason)
            elif read_points(self._row.unread.get(column.index, "")):
                self._row.refuse(column.index, f"{player or 'Someone'} has points here, but no pick.")

    def _read_totals(self) -> bool:
        player, season = self._player(), self._label(Role.SEASON)
        if any(TOTAL_ROW.fullmatch(fold(label)) for label in (player, season)):
            return False
        for column in [self._columns.all[at] for at in self._row.unread if at in self._columns.all]:
            if column.role is Role.POINTS and self._with[Role.PLAYER]:
                year = YEAR.search(column.heading)
                self._add_points(column, player, season=year[0] if year else season)
            elif column.role is Role.POINTS:
                self._add_points(column, column.owner, season=season)
        return True

    def _add_points(self, column: Column, player: str, **more: str) -> None:
        row = self._row
        if is_blank(cell := row.unread.get(column.index, "")):
            row.label(column.index)
        elif (points := read_points(cell)) is None:
            row.refuse(column.index, f"{quoted(cell)} is not a plain whole number of points.")
        elif not player:
            row.refuse(column.index, "These points have no player.")
        else:
            del row.unread[column.index]
            self._sheet.points.append(
                WrittenPoints(row.place(column.index), player, points, title_year=self._titles.year, **more)
            )

    def _player(self) -> str:
        name = " ".join(filter(None, [self._row.label(column.index) for column in self._with[Role.PLAYER]]))
        return unquote(self._label(Role.EXACT_PLAYER)) or name

    def _label(self, role: Role) -> str:
        """Use the row's cells with this role as labels, and give the first."""
        label = ""
        for column in reversed(self._with[role]):
            cell = self._row.label(column.index)
            label = label if is_blank(cell) and not self._sheet.exported else cell or label
        return label
