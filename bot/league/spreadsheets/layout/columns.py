"""What each column of a table holds: as the commissioner says, or else as its heading and its cells show.

A column that they don't settle stays unclear, and the commissioner is asked.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from analytics.text import fold
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.dates import is_date
from bot.league.spreadsheets.entries import letters
from bot.league.spreadsheets.headings import SEGMENT, YEAR, Role, is_event, read_heading, split_fight
from bot.league.spreadsheets.layout.cells import (
    CORNER,
    DETAILS,
    MARKS,
    NUMBER,
    cell_at,
    detail_named,
    is_blank,
    is_method,
)
from bot.league.spreadsheets.layout.tables import Table

SAMPLE = 40  # Cells of a column.
ROUND = re.compile(r"(r|rd|rnd|round) ?[1-5]", re.IGNORECASE)
TIME_OF_DAY = re.compile(r"\d:\d\d(?<!00:00)")


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    role: Role
    owner: str  # The player, fight or year that its heading names.
    picked: bool  # Its heading says that it is part of a pick.
    told: bool  # The commissioner gave its role.
    sample: list[list[str]]  # Rows in which it is filled.
    details: list["Column"] = field(default_factory=list)  # A pick's method, round and points.

    @property
    def name(self) -> str:
        return self.heading or letters(self.index)

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(row[self.index])) for row in self.sample) / max(len(self.sample), 1)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return self.share(test) >= 0.5


class Columns:
    def __init__(self, table: Table, catalog: Catalog, told: Mapping[str, Role]) -> None:
        self._catalog = catalog
        self.all = _by_heading(table, told)
        self._fights: list[Column] = []  # Where a row's fight is: in one column, or a fighter in each of two.
        self._find_labels()
        # The columns of a form, which names its fights in its headings.
        self.questions = [column for column in self.all.values() if self._asks_about_a_fight(column)]
        if len(self.questions) == 1 and is_event(self.questions[0].heading):
            self.questions = []  # It is the event, in a grid's corner.
        if not self.questions:
            self._fights = self._find_corners() or self[Role.FIGHT][:1]
        self._find_picks()
        self._find_player()
        self._settle_picks()
        if self[Role.PICK]:
            self._attach_details()
        else:
            self._find_totals()

    def __getitem__(self, role: Role) -> list[Column]:
        return [column for column in self.all.values() if column.role is role]

    @property
    def names_fights(self) -> bool:
        """Whether each row names its fight."""
        return bool(self._fights)

    def fight_in(self, cells: list[str]) -> str:
        return " vs ".join(filter(None, (cell_at(cells, column.index) for column in self._fights)))

    def _open(self, *roles: Role) -> list[Column]:
        """The filled columns with these roles so far, but for those that the commissioner has named."""
        return [each for each in self.all.values() if each.role in roles and each.sample and not each.told]

    def _find_labels(self) -> None:
        is_fight, names_fighter = self._catalog.is_fight, self._catalog.names_fighter
        for column in self._open(Role.UNCLEAR, Role.EVENT):
            if column.mostly(lambda cell: SEGMENT.fullmatch(fold(cell))):
                column.role = Role.IGNORE
        for column in self._open(Role.FIGHT):
            if not column.share(is_fight):
                column.role = Role.FIGHTER if column.mostly(names_fighter) else Role.IGNORE
        tests: dict[Role, Callable[[str], bool]] = {
            Role.EVENT: is_event,
            Role.FIGHT: is_fight,
            Role.DATE: is_date,
        }
        for role, test in tests.items():
            # Events are unmistakable, even under a heading such as "Week".
            possible = self._open(Role.UNCLEAR) + self._open(Role.IGNORE) * (role is Role.EVENT)
            if not self[role] and (first := next((each for each in possible if each.mostly(test)), None)):
                first.role = role
        for column in self._open(Role.DATE):
            if column.mostly(TIME_OF_DAY.search) and not self[Role.SCORED_RESULT]:
                column.role = Role.TIMESTAMP

    def _asks_about_a_fight(self, column: Column) -> bool:
        if column.role in (Role.EVENT, Role.FIGHT) or not self._catalog.is_fight(column.owner):
            return False
        return not is_event(column.heading) or self._holds_picks(column, column.owner)

    def _find_corners(self) -> list[Column]:
        """Two columns headed as corners; or else two of opponents, with no methods, that never agree."""
        if len(self[Role.FIGHTER]) > 1:
            return self[Role.FIGHTER][:2]
        possible = [
            column
            for column in self._open(Role.UNCLEAR, Role.FIGHTER, Role.IGNORE, Role.WINNER, Role.RESULT)
            if column.mostly(self._catalog.names_fighter)
            and not column.mostly(lambda cell: any(map(is_method, cell.split())))
            and (CORNER.fullmatch(column.heading) or not self[Role.FIGHT])
        ]
        for first, second in pairwise(possible):
            pairs = [(row[first.index], cell_at(row, second.index)) for row in first.sample]
            met = sum(self._catalog.have_met(*pair) for pair in pairs)
            if 2 * met >= len(pairs) and all(one != other for one, other in pairs):
                first.role = second.role = Role.FIGHTER
                return [first, second]
        return []

    def _find_picks(self) -> None:
        """Cells that name fighters are picks, even under "Winner, method and round" or "Total Recall"."""
        has_marks = len(self[Role.FIGHTER]) == 1 and not self[Role.PLAYER]
        for column in self._open(Role.UNCLEAR, Role.POINTS, *DETAILS):
            is_question = column in self.questions
            if (is_question or not self.questions) and self._holds_picks(column, column.owner * is_question):
                column.owner = column.heading if column.role is Role.POINTS else column.owner
                column.role = Role.PICK
            elif column.role is not Role.UNCLEAR:
                continue
            elif has_marks and column.mostly(lambda cell: cell.lower() in MARKS or is_method(cell)):
                column.role = Role.PICK
            elif column.mostly(is_method):
                column.role = Role.METHOD
            elif column.mostly(ROUND.fullmatch) or self._numbers_a_method(column):
                column.role = Role.ROUND
            elif is_question:
                column.role = Role.PICK
        for column in self._open(Role.IGNORE) if self._fights and not self[Role.PLAYER] else ():
            if column.owner and self._holds_picks(column, ""):
                column.role = Role.UNCLEAR  # "Vegas favourite" is no player, but "Night Owls" is.

    def _find_player(self) -> None:
        named = [column for column in self[Role.PLAYER] if column.sample]
        halves = [column for column in named if fold(column.heading) in ("first name", "last name")]
        chosen = [column for column in named if column.told] or halves or named[:1] or self._unnamed_player()
        for column in (*self[Role.PLAYER], *chosen):
            column.role = Role.PLAYER if column in chosen else Role.IGNORE

    def _unnamed_player(self) -> list[Column]:
        """The one column of text that is left, unless the players are in the headings."""
        picks = self[Role.PICK] or self[Role.WINNER]
        texts = [column for column in self._open(Role.UNCLEAR) if not column.mostly(NUMBER.fullmatch)]
        texts = texts or [column for column in self._open(Role.IGNORE) if "mail" in fold(column.heading)]
        if not picks or not texts:
            return []
        is_form = self.questions or self[Role.TIMESTAMP] or not (self._fights or texts[0].heading)
        if any(column.owner for column in picks) and not is_form:
            return []
        texts = [column for column in texts if column.index < picks[0].index] or texts
        return texts if len(texts) == 1 else []

    def _settle_picks(self) -> None:
        """Tell a picked winner from the real one. Beside a player and a fight there is just one pick."""
        has_player, has_picks = bool(self[Role.PLAYER]), bool(self._open(Role.PICK) or self[Role.PICK])
        if has_player and not has_picks and not self[Role.WINNER] and len(self[Role.FIGHTER]) == 1:
            self[Role.FIGHTER][0].role = Role.PICK
        is_list = has_player and bool(self._fights)
        for column in self[Role.WINNER]:
            column.role = Role.PICK if not has_picks or (column.owner and not is_list) else Role.RESULT
        if is_list and len(picks := self[Role.PICK]) > 1:
            headed = [each for each in picks if each.told] or [
                each for each in picks if read_heading(each.heading).role
            ]
            for column in picks:
                column.role = Role.PICK if column in headed[:1] else Role.UNCLEAR

    def _attach_details(self) -> None:
        """A method, round or score goes with the pick whose owner it names, or else the one before it."""
        picks, is_grid = self[Role.PICK], not self[Role.PLAYER]
        by_owner = {_owner_key(pick): pick for pick in reversed(picks) if pick.owner}
        unowned = Counter(
            column.role for column in self._open(*DETAILS) if _owner_key(column) not in by_owner
        )
        before = last_pick = picks[0] if len(picks) == 1 and not (is_grid and picks[0].owner) else None
        for column in self.all.values():
            if column.role in (Role.PICK, Role.RESULT):
                before, last_pick = column, column if column.role is Role.PICK else last_pick
            if column.role not in DETAILS and not (column.role is Role.POINTS and is_grid):
                continue
            is_picked = column.picked or column.told or column.role is Role.POINTS
            owner = by_owner.get(_owner_key(column))
            pick = owner or (last_pick if is_picked else before)
            # A grid has such a column for every player, so one that stands alone may be the result's.
            is_alone = is_grid and not is_picked and not owner and 2 * unowned[column.role] <= len(picks)
            if pick and pick.role is Role.RESULT:
                column.role = Role.RESULT
            elif pick and not is_alone:
                pick.details.append(column)
            else:
                column.role = Role.IGNORE if column.role is Role.POINTS else Role.UNCLEAR

    def _find_totals(self) -> None:
        """A column a year beside the players, a column a player beside the years, or one of points."""
        numbers = [each for each in self._open(Role.UNCLEAR, Role.POINTS) if each.share(NUMBER.fullmatch)]
        if self[Role.EVENT] or self[Role.DATE] or self._fights:
            totals = self[Role.POINTS] if self[Role.ADJUSTMENT] else []
        elif self[Role.PLAYER]:
            points = sorted(self[Role.POINTS], key=lambda each: (each.told, "total" in fold(each.heading)))
            totals = [column for column in numbers if YEAR.search(column.heading)] or points[-1:]
        else:
            totals = [column for column in numbers if column.owner and self[Role.SEASON]]
        for column in (*self[Role.POINTS], *totals):
            column.role = Role.POINTS if column in totals else Role.IGNORE

    def _holds_picks(self, column: Column, fight: str) -> bool:
        """Whether most of its cells name a fighter or a corner: of this fight, or else of their row's."""
        catalog = self._catalog
        cells = [(row[column.index], fight or self.fight_in(row)) for row in column.sample]
        cells = [(cell, own) for cell, own in cells if not NUMBER.fullmatch(cell)]
        cells = [(cell, own) for cell, own in cells if catalog.fights(own)] or cells
        hits = sum(
            catalog.names_fighter(cell, own) or bool(own and CORNER.fullmatch(cell)) for cell, own in cells
        )
        return 2 * hits >= len(cells) > 0

    def _numbers_a_method(self, column: Column) -> bool:
        before = self.all.get(column.index - 1)
        return bool(before and before.role is Role.METHOD) and column.share(set("12345").__contains__) == 1


def _by_heading(table: Table, told: Mapping[str, Role]) -> dict[int, Column]:
    samples: defaultdict[int, list[list[str]]] = defaultdict(list)
    for _, cells in table.rows:
        filled = [at for at, cell in enumerate(cells) if not is_blank(cell)]
        for at in (
            filled if len(filled) > 1 and not detail_named(cells) else ()
        ):  # A cell on its own is a title.
            if len(samples[at]) < SAMPLE:
                samples[at].append(cells)
    columns = {}
    for at in sorted({*samples, *(at for at, heading in enumerate(table.headings) if heading)}):
        heading = cell_at(table.headings, at)
        role, owner, picked = read_heading(heading)
        said = told.get(heading.casefold()) or told.get(letters(at).casefold())
        if said is Role.PICK and not picked:
            owner = heading
        columns[at] = Column(
            at, heading, said or role or Role.UNCLEAR, owner, picked, bool(said), samples[at]
        )
    return columns


def _owner_key(column: Column) -> str:
    return fold(" ".join(split_fight(column.owner) or [column.owner]))
