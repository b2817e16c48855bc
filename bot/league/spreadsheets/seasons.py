"""A season as the export's `season_rules` writes it, and the seasons that a league has once a sheet is in."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from analytics.points import STANDARD_RULES, Rules
from analytics.text import fold
from bot.league.formats import PATTERN, STANDARD_FORMAT, TOTAL, Format
from bot.league.seasons import LONGEST_NAME, format_of, rules_of, season_on
from bot.league.spreadsheets.entries import Problem, Sheet, Unclear, quoted
from bot.league.spreadsheets.layout.headings import YEAR
from db.league import Season

DAY = r"(\d{4}-\d\d-\d\d)"
SEASON_TEXT = re.compile(rf"(.{{1,{LONGEST_NAME}}}): {DAY} to {DAY}, (.+?)(?:, ({PATTERN}))?")


@dataclass(frozen=True)
class SheetSeason:
    """A season, with its points, its format and its automatic fills."""

    name: str
    starts: date
    ends: date
    rules: Rules = STANDARD_RULES
    format: Format = STANDARD_FORMAT
    fills: int = 0

    @classmethod
    def of(cls, season: Season) -> "SheetSeason":
        return cls(season.name, season.starts, season.ends, rules_of(season), format_of(season), season.fills)

    def row(self, league_id: int) -> Season:
        return Season(
            league_id=league_id,
            name=self.name,
            starts=self.starts,
            ends=self.ends,
            points=self.rules.by_part(),
            format=str(self.format),
            fills=self.fills,
        )

    def __str__(self) -> str:
        text = f"{self.name}: {self.starts} to {self.ends}, {self.rules}"
        if self.fills:
            text += f", fills {self.fills}"
        return text if self.format.is_total else f"{text}, {self.format}"

    @classmethod
    def from_text(cls, text: str) -> "SheetSeason":
        """The reverse of `str`, or a ValueError. A setting that an older export lacks has its default."""
        if not (match := SEASON_TEXT.fullmatch(text)) or match[2] > match[3]:
            raise ValueError(text)
        settings = dict(setting.split(" ", 1) for setting in match[4].split(", "))
        points = {part: int(settings.pop(part)) for part in STANDARD_RULES.by_part() if part in settings}
        fills = int(settings.pop("fills", 0))
        if settings or not all(0 <= value < 1000 for value in (*points.values(), fills)):
            raise ValueError(text)
        starts, ends = map(date.fromisoformat, match.group(2, 3))
        return cls(match[1], starts, ends, Rules(**points), Format.from_text(match[5] or TOTAL), fills)

    def holds(self, day: date) -> bool:
        return self.starts <= day <= self.ends

    def clashes(self, other: "SheetSeason") -> bool:
        return self.name == other.name or (self.starts <= other.ends and other.starts <= self.ends)

    @property
    def is_standard(self) -> bool:
        year = self.starts.year
        return self == SheetSeason(str(year), date(year, 1, 1), date(year, 12, 31))


class Calendar:
    """An export brings its seasons' rules. They replace only a default season in which nobody has scored."""

    def __init__(self, seasons: Iterable[SheetSeason], played: Collection[date], sheet: Sheet) -> None:
        self.seasons = list(seasons)
        for text, place in sheet.season_rules.items():
            try:
                season = SheetSeason.from_text(text)
            except ValueError:
                sheet.problems.append(Problem(place, "These season rules are not as an export writes them."))
                continue
            clashes = [other for other in self.seasons if other.clashes(season)]
            if all(other.is_standard and not any(map(other.holds, played)) for other in clashes):
                self._add(season, instead_of=clashes)
            elif season not in clashes:
                sheet.notes.append(f"The league keeps its own dates and rules for {clashes[0].name}.")

    def season_on(self, day: date) -> SheetSeason:
        """The season that holds the day, which is added if there is none."""
        for season in self.seasons:
            if season.holds(day):
                return season
        season = SheetSeason.of(season_on([season.row(0) for season in self.seasons], 0, day))
        self._add(season, instead_of=[])
        return season

    def named(self, name: str, today: date) -> SheetSeason:
        """One of the league's seasons, or a year."""
        for season in self.seasons:
            if season.name.casefold() == name.casefold():
                return season
        if not name:
            raise Unclear("This total has no season. Add a Season column, with years in it.")
        years = YEAR.findall(fold(name)) or YEAR.findall(fold(name).replace(" ", ""))  # As in "2,022".
        if len(years) != 1 or int(years[0]) > today.year:
            raise Unclear(
                f"{quoted(name)} is neither a year up to {today.year} nor one of the league's seasons."
            )
        first = date(int(years[0]), 1, 1)
        starting = [season for season in self.seasons if season.starts.year == first.year]
        return starting[0] if starting else self.season_on(first)

    def _add(self, season: SheetSeason, instead_of: list[SheetSeason]) -> None:
        kept = [other for other in self.seasons if other not in instead_of]
        self.seasons = sorted([*kept, season], key=lambda season: season.starts)
