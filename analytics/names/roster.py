"""Every fighter, held in memory and found by whatever people type."""

import csv
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import pandas as pd

from analytics.errors import CagesideError
from analytics.names.fame import fame
from analytics.names.index import IndexEntry, NameFit, NameFits, NameIndex
from analytics.names.reading import SUGGESTIONS, Candidate, NameReading
from analytics.names.surnames import surname, surnames
from analytics.rankings.belts import Belt
from analytics.text import fold, won_lost

if TYPE_CHECKING:
    from analytics.snapshot import Snapshot

LONGEST_QUERY = 120
FITS_AS_WELL = 0.25  # So a first name is a rival to the same surname, and a misspelling is not.
NEWCOMER = "+"  # Starts the id of someone whom history lacks. The rest is their name.
LONGEST_NEWCOMER = 22  # So that two fit in a button's id, beside a matchup's other fields.


@dataclass(frozen=True, slots=True)
class Fighter:
    id: str
    name: str
    nickname: str = ""
    other_names: tuple[str, ...] = ()
    division: str = ""
    bouts: int = 0
    record: str = "0–0"  # In the UFC.
    span: range = range(0)  # The years from first bout to last.
    birth_year: int | None = None
    aliases: tuple[str, ...] = ()  # What fans call them for short.
    opponents: tuple[str, ...] = ()  # Ids.
    belts: tuple[Belt, ...] = ()
    fame: float = 1.0  # As `fame.py` measures it.

    @property
    def surname(self) -> str:
        return surname(self.name)

    @property
    def years(self) -> str:
        return "–".join(map(str, sorted({self.span[0], self.span[-1]}))) if self.span else ""

    @property
    def label(self) -> str:
        """Enough to tell namesakes apart."""
        name = f"{self.name} “{self.nickname}”" if self.nickname else self.name
        if self.bouts:
            return f"{name} · {self.division} · {self.years}"
        return f"{name} · no UFC bouts" + (f" · born {self.birth_year}" if self.birth_year else "")


def newcomer(name: str) -> Fighter:
    """Someone who is on a card and not yet in history."""
    short = " ".join(re.sub(r"[^\w'.-]", " ", name).split())
    if len(short) > LONGEST_NEWCOMER:
        short = f"{short[0]}. {surname(short)}"[:LONGEST_NEWCOMER]
    return Fighter(NEWCOMER + short, short, other_names=(name,))


def short_names(first: Fighter, second: Fighter) -> tuple[str, str]:
    """The shortest names that tell two fighters apart."""
    if first.name != second.name:
        return surnames((first.name, second.name))
    return f"{first.surname} (blue)", f"{second.surname} (orange)"


class Roster:
    """Every fighter, by id or by name."""

    def __init__(self, fighters: Sequence[Fighter]) -> None:
        """`fighters` come best known first."""
        self._fighters = fighters
        self._by_id = {fighter.id: fighter for fighter in fighters}
        self._index = NameIndex(
            [
                IndexEntry((each.name, *each.other_names), each.nickname, each.aliases, each.label, each.span)
                for each in fighters
            ]
        )

    def __getitem__(self, fighter_id: str) -> Fighter:
        if fighter := self.get(fighter_id):
            return fighter
        if fighter_id.startswith(NEWCOMER):
            return newcomer(fighter_id)
        raise CagesideError("That fighter is no longer in the data. Ask again by name.")

    def get(self, fighter_id: str | None) -> Fighter | None:
        return self._by_id.get(fighter_id or "")

    def named(self, name: str) -> list[Fighter]:
        """Everyone with just this whole name."""
        return [self._fighters[place] for place in sorted(self._index.named(fold(name)))]

    def find(self, text: str) -> Fighter:
        """The one fighter whom a text fits, or UnclearName. It never goes by who is better known."""
        reading = self.read(text)
        fighter = reading.likeliest()
        best, *others = reading.candidates
        # The fighter files list many who never had a UFC bout, and they put no doubt on one who has.
        rivals = [each for each in others if each.fighter.bouts or not fighter.bouts]
        if any(each.fit.likelihood > best.fit.likelihood * FITS_AS_WELL for each in rivals):
            raise reading.question()
        return fighter

    def read(self, text: str) -> NameReading:
        """Whom a text may mean. A whole name or an id means nobody else."""
        text = text.strip()[:LONGEST_QUERY]
        if named := self.named(text):
            return NameReading(text, [_by_whole_name(fighter) for fighter in named], [])
        candidates = self.candidates(text) if len(fold(text)) > 1 or self.get(text) else []
        lookalikes = self.search(text, SUGGESTIONS) if fold(text) and not candidates else []
        return NameReading(text, candidates, lookalikes)

    def search(self, text: str, limit: int = 25) -> list[Fighter]:
        """The likeliest fighters for a name that may be half typed."""
        if not fold(text):
            return list(self._fighters[:limit])
        found = sorted(self.completions(text), key=lambda each: (not each.whole_name, -each.weight))
        return [each.fighter for each in found[:limit]]

    def completions(self, text: str) -> list[Candidate]:
        """Those whom a half-typed name fits or, if there are none, those whose names look most like it."""
        found = self.candidates(text, half_typed=True)
        return found or self._with_fame(self._index.resembling(fold(text[:LONGEST_QUERY])))

    def candidates(self, text: str, *, half_typed: bool = False) -> list[Candidate]:
        """Everyone whom a text fits."""
        if fighter := self.get(text):
            return [_by_whole_name(fighter)]
        if not (query := fold(text[:LONGEST_QUERY])):
            return []
        named, fits = self._index.named(query), self._index.fits(query, half_typed=half_typed)
        others = self._with_fame({place: fit for place, fit in fits.items() if place not in named})
        return [*(_by_whole_name(self._fighters[place]) for place in named), *others]

    def _with_fame(self, fits: NameFits) -> list[Candidate]:
        return [Candidate(self._fighters[at], fits[at], self._fighters[at].fame) for at in sorted(fits)]


def _by_whole_name(fighter: Fighter) -> Candidate:
    """Fame doesn't tell namesakes apart: whoever types a whole name knows the lesser known one too."""
    return Candidate(fighter, NameFit(1.0, exact=True), min(fighter.fame, 1.0), whole_name=True)


def build_roster(snapshot: "Snapshot") -> Roster:
    log = snapshot.xr.log
    facts = snapshot.history.fighters.join(snapshot.xr.careers).assign(
        division=snapshot.divisions,
        debut=log.groupby("fighter_id")["date"].min(),
        fame=fame(snapshot.history, snapshot.rankings),
    )
    opponents = defaultdict(list)
    for fighter_id, opponent_id in log[["fighter_id", "opponent_id"]].to_numpy().tolist():
        opponents[fighter_id].append(opponent_id)
    aliases = _aliases()

    def career(row: Any) -> dict[str, Any]:
        no_contests = row.fights - row.wins - row.losses - row.draws
        return {
            "division": row.division,
            "bouts": int(row.fights),
            "record": won_lost(row.wins, row.losses, row.draws, no_contests),
            "span": range(row.debut.year, row.last_fought.year + 1),
            "opponents": tuple(opponents[row.Index]),
            "belts": snapshot.rankings.belts_of(row.Index),
        }

    def fighter(row: Any) -> Fighter:
        return Fighter(
            id=row.Index,
            name=row.name,
            nickname=row.nickname,
            other_names=tuple(row.other_names),
            birth_year=None if pd.isna(row.born) else row.born.year,
            aliases=aliases.get(row.Index, ()),
            fame=row.fame,
            **({} if pd.isna(row.fights) else career(row)),
        )

    best_known_first = facts.sort_values("fame", ascending=False, kind="stable")
    return Roster([fighter(row) for row in best_known_first.itertuples()])


def _aliases() -> dict[str, tuple[str, ...]]:
    """What fans call some fighters for short, by id."""
    rows = csv.DictReader((files("assets") / "short_names.csv").read_text("utf-8").splitlines())
    return {row["fighter_id"]: tuple(row["short_names"].split(";")) for row in rows}
