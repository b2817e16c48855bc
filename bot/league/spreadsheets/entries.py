"""What a spreadsheet says, in its own words, whichever way it is laid out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.common.text import clip
from bot.league.spreadsheets.layout.headings import Role

NO_PLAYER = "This pick has no player."


class Unclear(Exception):
    """A cell can't be used. The text is a sentence that says why."""


def quoted(text: str) -> str:
    return f"“{clip(text, 60)}”"


def letters(column: int) -> str:
    """A column as a spreadsheet names it: 0 is A."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@dataclass(frozen=True)
class Answers:
    """What the commissioner has said about a file."""

    roles: Mapping[str, Role] = field(default_factory=dict)  # By a column's heading, or its letters.
    take_likely: bool = False
    player: str = ""  # Whose the picks are, where the file doesn't say.


class CellPlace(NamedTuple):
    tab: str
    row: int
    column: int  # From 0.

    @property
    def line(self) -> str:
        return f"{self.tab}{', ' if self.tab else ''}row {self.row}"

    def __str__(self) -> str:
        return f"{self.line}, column {letters(self.column)}"


class Problem(NamedTuple):
    """Cells that are left out, from the first of them."""

    place: CellPlace
    cause: str
    cells: int = 1

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class WrittenBout(NamedTuple):
    """Any part may be empty. Only an export, or a sheet that copies its columns, has the last five."""

    section: object  # A new one starts at each blank row, title or header.
    event: str
    date: str
    fight: str
    fight_id: str = ""
    first_id: str = ""
    result: str = ""
    rounds: str = ""
    underdog: str = ""


@dataclass(eq=False, slots=True)
class WrittenPick:
    place: CellPlace
    bout: WrittenBout
    player: str
    text: str
    round: str  # From a column of its own.
    cells: int
    sent: str | None = None  # A form's timestamp, or "" if it has none. None outside a form.
    doubt: str = ""
    automatic: bool = False  # An export says that it was an automatic fill.


class WrittenPoints(NamedTuple):
    """An adjustment, which has a date and a reason, or else a player's total."""

    place: CellPlace
    player: str
    points: int
    season: str = ""
    title_year: str = ""  # The one year in its tab's titles.
    date: str = ""
    reason: str = ""


class StatedScore(NamedTuple):
    """The sheet's own score for some of a player's picks."""

    player: str
    points: int
    picks: Sequence[WrittenPick]


@dataclass
class Sheet:
    """Each filled cell is a label, or is in one of `passed_over`, `picks`, `points` and `problems`."""

    passed_over: Counter[str] = field(default_factory=Counter)  # By where they are.
    picks: list[WrittenPick] = field(default_factory=list)
    points: list[WrittenPoints] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    scores: list[StatedScore] = field(default_factory=list)
    bout_places: dict[WrittenBout, CellPlace] = field(default_factory=dict)
    season_rules: dict[str, CellPlace] = field(default_factory=dict)
    roles: dict[str, Role] = field(default_factory=dict)  # What each column was taken for, by its name.
    exported: bool = False  # Cageside wrote it, so players' names are exact.
    has_form: bool = False
    notes: list[str] = field(default_factory=list)
    # Choices that could be wrong, for the preview's headline: what was done, and to what.
    doubts: list[tuple[str, str]] = field(default_factory=list)
