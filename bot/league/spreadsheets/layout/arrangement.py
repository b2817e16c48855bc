"""Decides how a table's columns fit together. One that nothing settles is unclear, and is asked about.

A `Layout` changes nothing. Each of its properties answers one question, from the columns and from the
answers that it names, so they can be asked in any order.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from analytics.text import fold
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.layout.cells import CORNER, NUMBER, cell_at, has_method, is_mark
from bot.league.spreadsheets.layout.columns import SheetColumn
from bot.league.spreadsheets.layout.headings import DETAILS, NOBODYS, YEAR, Role, is_event

TIME_OF_DAY = re.compile(r"\d:\d\d(?<!00:00)")
SET_APART = re.compile(r"['’]s?\s|[_:()\[\]]|[-–—]\s|[a-z][A-Z]")  # As in "Ace's pick" and "Pick (Ace)".
RECORD = re.compile(r" ?\(\d+(-\d+){1,2}\)$")  # As in "Ace (41-20)".
TOO_MANY_TO_GUESS = 8  # Winners in a row. A column with so many, and no loser, looks like the result.
LABELS = (Role.EVENT, Role.DATE, Role.FIGHT)

Columns = list[SheetColumn]


@dataclass(frozen=True)
class Layout:
    """A grid has its fights down the side and a form along the top. A list has a row for each pick."""

    columns: Columns
    catalog: Catalog

    @cached_property
    def _by_seeming_role(self) -> dict[Role, Columns]:
        return {role: [column for column in self.columns if column.role is role] for role in Role}

    def _seeming(self, *roles: Role) -> Columns:
        """The columns that, each by itself, seem to have one of these roles."""
        columns = [column for role in roles for column in self._by_seeming_role[role]]
        return sorted(columns, key=lambda column: column.index)

    @cached_property
    def _by_owner(self) -> dict[str, Columns]:
        by_owner = defaultdict(list)
        for column in self.columns:
            by_owner[column.owner_key].append(column)
        return by_owner

    def _open(self, *roles: Role) -> Columns:
        return [column for column in self._seeming(*roles) if column.is_open]

    def _labels(self, role: Role) -> Columns:
        """The columns that are headed so, or else the first whose cells are."""
        columns = self._seeming(role)
        return [column for column in columns if role in (column.told, column.says.role)] or columns[:1]

    @cached_property
    def exported(self) -> bool:
        """Whether Cageside wrote the table, so that every cell is exact."""
        return bool(self._seeming(Role.FIGHT_ID) and self._seeming(Role.SCORED_RESULT))

    # Where the fights are.

    @cached_property
    def questions(self) -> Columns:
        """A form's columns, which name their fights in their headings."""
        asking = [
            column
            for column in self.columns
            if column.role not in (Role.EVENT, Role.FIGHT) and self.catalog.is_fight(column.says.owner)
            if not is_event(column.heading) or column.holds_picks([column.says.owner] * len(column.cells))
        ]
        is_event_in_corner = len(asking) == 1 and is_event(asking[0].heading)
        return [] if is_event_in_corner else asking

    @cached_property
    def fight_columns(self) -> Columns:
        """Where each row names its fight: in one column, or a fighter in each of two."""
        if self.questions:
            return []
        if len(corners := self._seeming(Role.FIGHTER)) > 1:
            return corners[:2]
        names = [
            column
            for column in self._open(Role.UNCLEAR, Role.FIGHTER, Role.IGNORE, Role.WINNER, Role.RESULT)
            if column.mostly(self.catalog.names_fighter) and not column.mostly(has_method)
            if CORNER.fullmatch(column.heading) or not self._seeming(Role.FIGHT)
        ]
        opponents = ([first, second] for first, second in pairwise(names) if first.opposes(second))
        return next(opponents, self._labels(Role.FIGHT)[:1])

    def fight_in(self, cells: list[str]) -> str:
        return " vs ".join(filter(None, (cell_at(cells, column.index) for column in self.fight_columns)))

    def _fights_of(self, column: SheetColumn) -> list[str]:
        is_question = column in self.questions
        return [column.says.owner if is_question else self.fight_in(row) for row in column.sample]

    # Where the picks are.

    @cached_property
    def _winners(self) -> Columns:
        """The columns that say who wins. Each is a pick or the result."""
        return [each for each in self.columns if each not in self.fight_columns and self._says_who_wins(each)]

    def _says_who_wins(self, column: SheetColumn) -> bool:
        if column.role in (Role.PICK, Role.WINNER, Role.RESULT):
            return True
        if not column.is_open or (self.questions and column not in self.questions):
            return False
        has_row_for_each_fighter = len(self._seeming(Role.FIGHTER)) == 1 and not self._seeming(Role.PLAYER)
        if has_row_for_each_fighter and column.says.role is None and column.mostly(is_mark):
            return True
        if column.role is Role.UNCLEAR and column in self.questions:
            return not self._numbers_a_method(column)
        # Cells that name fighters are picks, even under "Winner, method and round" or "Night Owls".
        could_be_a_name = column.says.owner and self.fight_columns and not self._seeming(Role.PLAYER)
        is_free = column.role in (Role.UNCLEAR, Role.POINTS, *DETAILS)
        if not (is_free or (column.role is Role.IGNORE and could_be_a_name)) or self._adds_to_another(column):
            return False
        return column.holds_picks(self._fights_of(column))

    def _adds_to_another(self, column: SheetColumn) -> bool:
        """Whether it is like "Ace's lock", beside a column "Ace"."""
        alike = self._by_owner[column.owner_key] if column.says.role and column.says.owner else []
        return any(other.role in (Role.UNCLEAR, Role.PICK) for other in alike if other is not column)

    def _numbers_a_method(self, column: SheetColumn) -> bool:
        follows_method = any(other.index == column.index - 1 for other in self._seeming(Role.METHOD))
        return follows_method and column.share(set("12345").__contains__) == 1

    @cached_property
    def results(self) -> Columns:
        """The columns of what really happened."""
        return [column for column in self._winners if self._is_result(column)]

    def _is_result(self, column: SheetColumn) -> bool:
        if column.told or column.role not in (Role.WINNER, Role.RESULT):
            return column.role is Role.RESULT
        is_grid = bool(self.fight_columns) and not self._seeming(Role.PLAYER)
        if is_grid and column.says.owner and not SET_APART.search(column.heading):
            # "Winner Will" is a player if he is ever wrong, and "Winner on the night" isn't.
            right, wrong = column.right_and_wrong(self._fights_of(column))
            return not wrong and (column.role is Role.RESULT or right >= TOO_MANY_TO_GUESS)
        if column.role is Role.RESULT:
            return True
        if column.says.owner and not (self.fight_columns and self._seeming(Role.PLAYER)):
            return False
        # A bare "Winner" is the pick only if nothing else is.
        others = [other for other in self._winners if other is not column and other.role is not Role.RESULT]
        return any(other.role is not Role.WINNER or other.says.owner for other in others)

    @cached_property
    def _possible_picks(self) -> Columns:
        return [column for column in self._winners if column not in self.results]

    @cached_property
    def picks(self) -> Columns:
        picks = self._possible_picks
        if not self.players:
            return [each for each in picks if each.told or not NOBODYS.search(fold(each.heading))]
        if not picks and len(fighters := self._seeming(Role.FIGHTER)) == 1 and not self.fight_columns[1:]:
            return fighters
        if self.fight_columns and len(picks) > 1:  # Beside a player and a fight there is just one pick.
            return ([each for each in picks if each.told] or [each for each in picks if each.says.role])[:1]
        return picks

    # Whose they are.

    @cached_property
    def players(self) -> Columns:
        """Where each row names its player: in one column, or a first and a last name in two."""
        named = [column for column in self._seeming(Role.PLAYER) if column.sample]
        halves = [column for column in named if fold(column.heading) in ("first name", "last name")]
        return [column for column in named if column.told] or halves or named[:1] or self._unheaded_player()

    def _unheaded_player(self) -> Columns:
        """The one column of text that is left, unless the players are in the headings."""
        picks, taken = self._possible_picks, {*self._winners, *self.fight_columns}
        left = [column for column in self._open(Role.UNCLEAR) if column not in taken]
        texts = [column for column in left if not column.mostly(NUMBER.fullmatch)]
        texts = texts or [column for column in self._open(Role.IGNORE) if "mail" in fold(column.heading)]
        if not picks or not texts:
            return []
        is_form = self.questions or self._timestamps or not (self.fight_columns or texts[0].heading)
        fights = [self.fight_in(row) for row in texts[0].sample]
        is_list = bool(self.fight_columns) and 2 * len(set(fights)) <= len(fights)  # Each fight comes again.
        if any(column.says.owner for column in picks) and not (is_form or is_list):
            return []
        before = [column for column in texts if column.index < picks[0].index]
        # After "Fight" and "Winner" come a grid's players, however little they have picked.
        texts = before if before or (self.fight_columns and picks[0].role is Role.WINNER) else texts
        return texts if len(texts) == 1 else []

    @cached_property
    def owners(self) -> dict[SheetColumn, str]:
        """The player whom each column of picks is headed by, if any."""
        return {column: RECORD.sub("", self._owner(column)) for column in self.picks}

    def _owner(self, column: SheetColumn) -> str:
        """The heading "Ace pick" is Ace's if others are worded that way too, but "Pick Rick" is a name."""
        says = column.says
        if not says.owner:
            is_a_name = (column.told and not says.picked) or column.role in (Role.UNCLEAR, Role.POINTS)
            return column.heading if is_a_name else ""
        has_more_columns = len(self._by_owner[column.owner_key]) > 1
        is_usual = says.role in (Role.PICK, Role.WINNER) and any(
            other.wording == column.wording for other in self.picks + self.results if other is not column
        )
        is_only_player = len(self.picks) == 1 and says.picked and column.heading.startswith(says.owner)
        is_part = has_more_columns or is_usual or is_only_player or SET_APART.search(column.heading)
        return says.owner if is_part else column.heading

    # What else there is.

    @cached_property
    def _timestamps(self) -> Columns:
        dates = [] if self._seeming(Role.SCORED_RESULT) else self._labels(Role.DATE)
        timed = [column for column in dates if column.is_open and column.mostly(TIME_OF_DAY.search)]
        return self._seeming(Role.TIMESTAMP) + timed

    @cached_property
    def _parts(self) -> dict[SheetColumn, Role]:
        """The columns of methods and rounds, and a grid's scores."""
        roles = DETAILS if self.players else (*DETAILS, Role.POINTS)
        rounds = {each: Role.ROUND for each in self._open(Role.UNCLEAR) if self._numbers_a_method(each)}
        parts = {column: column.role for column in self._seeming(*roles)} | rounds
        return {column: role for column, role in parts.items() if column not in self._winners}

    @cached_property
    def belongs_to(self) -> dict[SheetColumn, SheetColumn]:
        """The pick or result that each method, round or score is of."""
        by_owner = {pick.owner_key: pick for pick in reversed(self.picks) if pick.says.owner}
        unowned = Counter(
            role for part, role in self._parts.items() if part.is_open and part.owner_key not in by_owner
        )
        found = {}
        for part, role in self._parts.items():
            is_picked = part.says.picked or part.told or role is Role.POINTS
            before = self._last_before(part, self.picks if is_picked else self.picks + self.results)
            # A grid has such a column for every player, so one that stands alone may be the result's.
            is_alone = not self.players and not is_picked and 2 * unowned[role] <= len(self.picks)
            if part.owner_key in by_owner:
                found[part] = by_owner[part.owner_key]
            elif before and (before in self.results or not is_alone):
                found[part] = before
        return found

    def _last_before(self, part: SheetColumn, columns: Columns) -> SheetColumn | None:
        """Or else the table's one pick, unless that is a player's in a grid."""
        is_one_pick = len(self.picks) == 1 and (self.players or not self.picks[0].says.owner)
        before = [column for column in columns if column.index < part.index]
        return max(before, key=lambda column: column.index, default=self.picks[0] if is_one_pick else None)

    @cached_property
    def _totals(self) -> Columns:
        """With no picks: a column a year beside players, a column a player beside years, or the points."""
        points = self._seeming(Role.POINTS)
        numbers = [each for each in self._open(Role.UNCLEAR, Role.POINTS) if each.share(NUMBER.fullmatch)]
        if self.picks:
            return points if self.players else []
        if self._seeming(Role.EVENT, Role.DATE) or self.fight_columns:
            return points if self._seeming(Role.ADJUSTMENT) else []
        if not self.players:
            return [column for column in numbers if column.says.owner and self._seeming(Role.SEASON)]
        points.sort(key=lambda column: (bool(column.told), "total" in fold(column.heading)))
        return [column for column in numbers if YEAR.search(column.heading)] or points[-1:]

    @cached_property
    def roles(self) -> dict[SheetColumn, Role]:
        """What each column is read as."""
        return {column: self._role(column) for column in self.columns}

    def _role(self, column: SheetColumn) -> Role:
        chosen = {
            Role.PICK: self.picks,
            Role.RESULT: self.results,
            Role.PLAYER: self.players,
            Role.FIGHTER if self.fight_columns[1:] else Role.FIGHT: self.fight_columns,
            Role.TIMESTAMP: self._timestamps,
            Role.POINTS: self._totals,
        }
        if role := next((role for role, columns in chosen.items() if column in columns), None):
            return role
        if whose := self.belongs_to.get(column):
            return Role.RESULT if whose in self.results else self._parts[column]
        if column.role in (Role.PLAYER, Role.POINTS):
            return Role.IGNORE
        if column in self._winners or (column in self._parts and self.picks):
            return Role.UNCLEAR
        is_spare = column.role in LABELS and column not in self._labels(column.role)
        return (column.says.role or Role.UNCLEAR) if is_spare else column.role

    @cached_property
    def by_role(self) -> dict[Role, Columns]:
        return {role: [column for column in self.columns if self.roles[column] is role] for role in Role}

    @cached_property
    def doubts(self) -> list[tuple[str, str]]:
        """The choices that could be wrong, each as what was done and the heading that it was done to."""
        doubts = [
            ("Read as a player's name", column.heading)
            for column, owner in self.owners.items()
            if column.says.role and owner == column.heading and column.is_open and self.fight_columns
            if not self.players
        ]
        for column in self.results:
            right, wrong = column.right_and_wrong(self._fights_of(column))
            could_be_a_name = column.says.owner and column not in self.questions
            if not column.told and (wrong > right / 3 or (right and could_be_a_name)):
                doubts.append(("Read as the result, and not as picks", column.name))
        return doubts
