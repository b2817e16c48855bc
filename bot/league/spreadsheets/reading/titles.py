"""What holds from one row to the next in a tab: the event, the date, and whose picks they are."""

import re
from collections import Counter, defaultdict

from analytics.text import fold
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.dates import is_date
from bot.league.spreadsheets.entries import WrittenPick
from bot.league.spreadsheets.layout.headings import SEGMENT, YEAR, is_event, plain_role, split_fight

SOMEONES_PICKS = re.compile(r"(.+?)['’]s? (?:picks|predictions):?", re.IGNORECASE)
NUMBERED_TAB = re.compile(r"(sheet|planilha|pagina|hoja|week|card|event|season)? ?\d+")


class Titles:
    def __init__(self, tab: str, catalog: Catalog, *, is_one_of_many: bool, told_player: str) -> None:
        self._catalog, self._years = catalog, set(YEAR.findall(tab))
        self._tab_event = tab if is_event(tab) or (tab.isdigit() and not YEAR.match(tab)) else ""
        self.event, self.date = self._tab_event, tab if is_date(tab) else ""
        self.tab_player = _player_named_by(tab) if is_one_of_many and not told_player else ""
        self.owner = told_player or self.tab_player  # Whose a column headed just "Pick" is.
        self.likely_owner = ""  # The last title that is nothing else, which may be a player's name.
        self.fight = self.player = ""  # In a list, where merged cells leave the rows below them empty.
        self.section = object()  # A new one for each run of rows that could be one card.
        self.has_picks = False  # Some have been read under these titles.
        self.picks: defaultdict[str, list[WrittenPick]] = defaultdict(list)  # All so far, by player.
        self.summed: Counter[str] = Counter()  # How many of each player's a row of sums has covered.

    @property
    def year(self) -> str:
        return "".join(self._years) if len(self._years) == 1 else ""

    def read_title(self, cell: str, *, is_alone: bool, has_event_column: bool) -> bool:
        """Take in one cell of a title row. False if it says nothing that is understood."""
        self._years |= set(YEAR.findall(cell))
        if SEGMENT.fullmatch(fold(cell)):
            return True
        names_event = is_event(cell) or (is_alone and self._catalog.is_fight(cell))
        if names_event or is_date(cell) or (is_alone and not has_event_column):
            self._start_afresh()
        if names_event:
            self.event = cell
        elif is_date(cell):
            self.date = cell
        elif owner := SOMEONES_PICKS.fullmatch(cell):
            self.owner = owner[1]
        else:
            self.likely_owner = cell if is_alone else self.likely_owner
            return False
        return True

    def read_header(self, labels: list[str]) -> None:
        """A grid often has its event in the corner."""
        self._start_afresh()
        self.event = next(filter(is_event, labels), self.event)
        self.date = next(filter(is_date, labels[:2]), self.date)

    def read_labels(self, event: str, date: str) -> None:
        """From the row's own columns. A new event drops the old date, and a new date the old event."""
        if (event and event != self.event) or (date and self.date and date != self.date):
            self.event, self.date = event, date
        self.date = date or self.date

    def _start_afresh(self) -> None:
        """Titles that follow each other add up, and one that follows picks replaces those before."""
        if self.has_picks:
            self.event, self.date, self.fight, self.player = self._tab_event, "", "", ""
            self.section, self.has_picks = object(), False


def _player_named_by(tab: str) -> str:
    """Whom a tab's name may be, unless it is plainly something else, as "Sheet1", "Picks" and "2024" are."""
    if owner := SOMEONES_PICKS.fullmatch(tab):
        return owner[1]
    names_a_card = is_event(tab) or is_date(tab) or split_fight(tab)
    return "" if names_a_card or plain_role(tab) or NUMBERED_TAB.fullmatch(fold(tab)) else tab
