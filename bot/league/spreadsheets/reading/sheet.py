"""Reads a whole file, table by table."""

from collections.abc import Iterator

from bot.common.errors import CagesideError
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.entries import Answers, Sheet, letters, quoted
from bot.league.spreadsheets.files import Tab, tidy
from bot.league.spreadsheets.layout.arrangement import Layout
from bot.league.spreadsheets.layout.columns import columns_of
from bot.league.spreadsheets.layout.tables import SheetTable, side_by_side, tables_in
from bot.league.spreadsheets.reading.table import TableReader
from bot.league.spreadsheets.reading.titles import Titles

MAX_TABLES = 2000
MAX_COLUMNS = 5000


def read_sheet(tabs: list[Tab], catalog: Catalog, answers: Answers) -> Sheet:
    sheet = Sheet(doubts=[doubt for tab in tabs for doubt in tab.doubts])
    told = {tidy(name).casefold(): role for name, role in answers.roles.items()}
    column_names = set()
    for count, (tab, table, titles) in enumerate(_tables(tabs, catalog, tidy(answers.player))):
        if count >= MAX_TABLES:
            raise CagesideError(f"That file has over {MAX_TABLES:,} tables. Import it in parts.")
        if len(columns := columns_of(table, catalog, told)) > MAX_COLUMNS:
            raise CagesideError(f"That file has over {MAX_COLUMNS:,} columns. Import it in parts.")
        column_names |= {name.casefold() for each in columns for name in (each.name, letters(each.index))}
        TableReader(sheet, tab.name, table, Layout(columns, catalog), titles).read()
    if unknown := told.keys() - column_names:
        raise CagesideError(f"That file has no column {quoted(min(unknown))}.")
    if not sheet.roles:
        raise CagesideError(
            "That file has no header row that I know. It needs the columns Fight, Player and Pick; "
            "or Fight and a column for each player; or Player and a column for each fight; "
            "or Season, Player and Points."
        )
    if answers.player and all(pick.player != tidy(answers.player) for pick in sheet.picks):
        sheet.doubts.append(("Not used, since the file names its own players", quoted(answers.player)))
    return sheet


def _tables(tabs: list[Tab], catalog: Catalog, player: str) -> Iterator[tuple[Tab, SheetTable, Titles]]:
    """Tables that stand one above the other share their titles."""
    for tab in tabs:
        for rows in side_by_side(tab.rows):
            titles = Titles(tab.name, catalog, is_one_of_many=len(tabs) > 1, told_player=player)
            yield from ((tab, table, titles) for table in tables_in(rows, catalog))
