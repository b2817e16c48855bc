"""What holds from one row to the next in a tab: the event, the date, and whose picks they are."""

import re

from analytics.text import fold
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.dates import is_date
from bot.league.spreadsheets.headings import SEGMENT, YEAR, is_event
from bot.league.spreadsheets.layout.cells import RowCells

SOMEONES_PICKS = re.compile(r"(.+?)['’]s? (?:picks|predictions):?", re.IGNORECASE)


class Titles:
    def __init__(self, tab: str, catalog: Catalog, *, is_one_of_many: bool) -> None:
        self._catalog = catalog
        self._tab_event = tab if is_event(tab) or (tab.isdigit() and not YEAR.match(tab)) else ""
        self._years = set(YEAR.findall(tab))
        self.event, self.date = self._tab_event, tab if is_date(tab) else ""
        self.owner = tab if is_one_of_many and not self._tab_event else ""  # Of a column headed just "Pick".
        self.likely_owner = ""  # The last title that is nothing else, which may be a player's name.
        self.fight = self.player = ""  # In a list, where merged cells leave the rows below them empty.
        self.section: int | None = None  # Set by its first pick.
        self.used = False  # Some picks have been read under these titles.

    @property
    def year(self) -> str:
        return "".join(self._years) if len(self._years) == 1 else ""

    def start_afresh(self) -> None:
        """Titles that follow each other add up, and one that follows picks replaces those before."""
        if self.used:
            self.event, self.date, self.fight, self.player = self._tab_event, "", "", ""
            self.section, self.used = None, False

    def read_title(self, row: RowCells, *, has_event_column: bool) -> None:
        is_alone = len(row.unread) == 1
        for column, cell in list(row.unread.items()):
            self._years |= set(YEAR.findall(cell))
            if SEGMENT.fullmatch(fold(cell)):
                row.label(column)
                continue
            names_event = is_event(cell) or (is_alone and self._catalog.is_fight(cell))
            if names_event or is_date(cell) or (is_alone and not has_event_column):
                self.start_afresh()
            if names_event:
                self.event = row.label(column)
            elif is_date(cell):
                self.date = row.label(column)
            elif owner := SOMEONES_PICKS.fullmatch(cell):
                self.owner = owner[1]
                row.label(column)
            elif is_alone:
                self.likely_owner = cell

    def read_header(self, labels: list[str]) -> None:
        """A grid often has its event in the corner."""
        self.start_afresh()
        self.event = next(filter(is_event, labels), self.event)
        self.date = next(filter(is_date, labels[:2]), self.date)

    def read_labels(self, event: str, date: str) -> None:
        """From the row's own columns. A new event drops the old date, and a new date the old event."""
        if (event and event != self.event) or (date and self.date and date != self.date):
            self.event, self.date = event, date
        self.date = date or self.date
