"""Judges each column of a table by itself: by what the commissioner said, its heading and its cells."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import starmap

from analytics.text import fold
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.dates import is_date
from bot.league.spreadsheets.entries import letters
from bot.league.spreadsheets.layout.cells import (
    CORNER,
    NUMBER,
    ROUND,
    cell_at,
    filled,
    has_method,
    is_blank,
    is_method,
)
from bot.league.spreadsheets.layout.headings import (
    DETAILS,
    SEGMENT,
    Role,
    is_event,
    plain_role,
    read_heading,
    split_fight,
)
from bot.league.spreadsheets.layout.tables import SheetTable

SAMPLE_ROWS = 40
SEVERAL = 3


class SheetColumn:
    """Its `sample` is the first rows in which it is filled, and `cells` are its own in those."""

    def __init__(
        self, index: int, heading: str, sample: list[list[str]], catalog: Catalog, told: Mapping[str, Role]
    ) -> None:
        self.index, self.heading, self.sample, self._catalog = index, heading, sample, catalog
        self.name, self.cells = heading or letters(index), [row[index] for row in sample]
        self.says = read_heading(heading)
        # The same for each heading of one player, or of one fight.
        self.owner_key = fold(" ".join(split_fight(self.says.owner) or [self.says.owner]))
        self.wording = heading.replace(self.says.owner, "").casefold()  # " pick", in "Ace pick".
        self.told = told.get(heading.casefold()) or told.get(letters(index).casefold())

    @cached_property
    def role(self) -> Role:
        """What it seems to hold. Whether it holds picks depends on the fights, and is asked apart."""
        headed = self.says.role
        if self.told or not self.sample:
            return self.told or headed or Role.UNCLEAR
        if headed in (Role.PLAYER, Role.FIGHTER, Role.IGNORE) and self._belies_its_heading():
            return Role.UNCLEAR
        if headed in (None, Role.EVENT) and self.mostly(lambda cell: SEGMENT.fullmatch(fold(cell))):
            return Role.IGNORE
        if headed is Role.FIGHT and not self.share(self._catalog.is_fight):
            return Role.FIGHTER if self.mostly(self._catalog.names_fighter) else Role.IGNORE
        if headed in (None, Role.IGNORE) and self.mostly(is_event):  # Even under a heading such as "Week".
            return Role.EVENT
        tests: dict[Role, Callable[[str], object]] = {
            Role.FIGHT: self._catalog.is_fight,
            Role.DATE: is_date,
            Role.METHOD: is_method,
            Role.ROUND: ROUND.fullmatch,
        }
        return headed or next((role for role, test in tests.items() if self.mostly(test)), Role.UNCLEAR)

    def _belies_its_heading(self) -> bool:
        """Whether its cells are plainly picks on their rows' fights, as under "Name Dropper" or "Lock"."""
        varies = len(set(self.cells)) >= SEVERAL
        if not (self.mostly(has_method) or (self.says.role is Role.PLAYER and varies)):
            return False
        cells = [(row[self.index], next(filter(split_fight, row), "")) for row in self.sample]
        picks = [cell for cell, fight in cells if fight and self._catalog.names_fighter(cell, fight)]
        return 2 * len(picks) > len(cells)

    @property
    def is_open(self) -> bool:
        """Whether its cells can decide what it is."""
        return bool(self.sample) and not self.told

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.cells) / max(len(self.cells), 1)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return self.share(test) >= 0.5

    def holds_picks(self, fights: list[str]) -> bool:
        """Whether most of its cells name a fighter or a corner of their fight, which `fights` gives."""
        cells = [pair for pair in zip(self.cells, fights, strict=True) if not NUMBER.fullmatch(pair[0])]
        cells = [(cell, fight) for cell, fight in cells if self._catalog.fights(fight)] or cells
        return 2 * sum(starmap(self._is_pick, cells)) >= len(cells) > 0

    def _is_pick(self, cell: str, fight: str) -> bool:
        is_corner = bool(fight and CORNER.fullmatch(cell))
        return is_corner or self._catalog.names_fighter(cell, fight, typos=has_method(cell))

    def right_and_wrong(self, fights: list[str]) -> tuple[int, int]:
        """How many of its cells name their fight's real winner, and how many its loser."""
        verdicts = list(map(self._catalog.names_winner, self.cells, fights))
        return verdicts.count(True), verdicts.count(False)

    def opposes(self, other: "SheetColumn") -> bool:
        """Whether the two hold opponents. Two players would agree now and then."""
        pairs = [(row[self.index], cell_at(row, other.index)) for row in self.sample]
        met = sum(self._catalog.have_met(*pair) for pair in pairs)
        return 2 * met >= len(pairs) and all(one != another for one, another in pairs)


def columns_of(table: SheetTable, catalog: Catalog, told: Mapping[str, Role]) -> list[SheetColumn]:
    samples: defaultdict[int, list[list[str]]] = defaultdict(list)
    for _, cells in table.rows:
        used = [at for at, cell in enumerate(cells) if not is_blank(cell)]
        # A cell on its own is a title, and a row labelled "Method" is unlike the rest of its columns.
        if len(used) > 1 and plain_role(filled(cells)[0]) not in DETAILS:
            for at in used:
                if len(samples[at]) < SAMPLE_ROWS:
                    samples[at].append(cells)
    indexes = sorted({*samples, *(at for at, heading in enumerate(table.headings) if heading)})
    return [SheetColumn(at, cell_at(table.headings, at), samples[at], catalog, told) for at in indexes]
