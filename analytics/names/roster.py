"""Every fighter, held in memory and found by whatever people type."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from analytics.errors import CagesideError
from analytics.names.index import Closeness, IndexEntry, NameIndex, nickname_key
from analytics.names.surnames import surname, surnames
from analytics.rankings.belts import Belt
from analytics.text import fold, won_lost

if TYPE_CHECKING:
    from analytics.snapshot import Snapshot

LONGEST_QUERY = 120
SUGGESTIONS = 5
SURE_TYPO = 7  # Letters. One slip makes a shorter name someone else's: Fedor and Fodor.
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


class UnclearName(CagesideError, LookupError):
    """A question about a name, and the fighters who could answer it."""

    def __init__(self, question: str, fighters: Sequence[Fighter] = ()) -> None:
        self.fighters = fighters[:SUGGESTIONS]
        super().__init__(question + "".join(f"\n• {fighter.label}" for fighter in self.fighters))


class Match(NamedTuple):
    """Those whom a text fits best, best known first."""

    text: str
    closeness: int
    fighters: list[Fighter]

    def among(self, ids: Collection[str]) -> "Match":
        """Only those with these ids, if there are any. Being one of them also confirms a typo."""
        kept = [fighter for fighter in self.fighters if fighter.id in ids]
        return Match(self.text, min(self.closeness, Closeness.LABEL_WORDS), kept) if kept else self

    def sole(self) -> Fighter | None:
        """The one who is meant, unless that is in doubt."""
        found = self.fighters
        if self.closeness > Closeness.WHOLE_NAME:
            key = nickname_key(self.text)
            found = [each for each in found if key in map(nickname_key, each.aliases)] or found
            found = [each for each in found if each.bouts] or found
        if len(found) != 1:
            return None
        short_typo = self.closeness >= Closeness.TYPO and len(fold(self.text)) < SURE_TYPO
        unlikely = self.closeness >= Closeness.BEGINNINGS and not found[0].bouts
        return None if short_typo or unlikely else found[0]


class Roster:
    def __init__(self, fighters: Sequence[Fighter]) -> None:
        """`fighters` come best known first, which is the order that equal matches are offered in."""
        self._fighters = fighters
        self._by_id = {fighter.id: fighter for fighter in fighters}
        self._index = NameIndex(
            [
                IndexEntry(
                    (each.name, *each.other_names), (each.nickname, *each.aliases), each.label, each.span
                )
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

    def search(self, text: str, limit: int = 25) -> list[Fighter]:
        """The likeliest fighters for a name that may be half typed."""
        query = fold(text[:LONGEST_QUERY])
        if not query:
            return list(self._fighters[:limit])
        found = [self._fighters[place] for place in self._index.suggestions(query, limit)]
        key = nickname_key(query)
        return sorted(found, key=lambda each: key not in map(nickname_key, each.aliases))

    def match(self, text: str) -> Match:
        """An exact word always beats a typo, however well known its owner."""
        text = text.strip()[:LONGEST_QUERY]
        if fighter := self.get(text):
            return Match(text, Closeness.WHOLE_NAME, [fighter])
        query = fold(text)
        for closeness, places in enumerate(self._index.matches(query) if len(query) > 1 else ()):
            if places:
                return Match(text, closeness, [self._fighters[place] for place in sorted(places)])
        return Match(text, len(Closeness), [])

    def find(self, text: str, among: Collection[str] = ()) -> Fighter:
        """The one fighter whom `text` means, preferring the ids in `among`, or an error with suggestions."""
        return self.choose(self.match(text).among(among))

    def choose(self, match: Match) -> Fighter:
        """The one fighter in a match, or the question that settles it."""
        if fighter := match.sole():
            return fighter
        if len(match.fighters) > 1:
            others = len(match.fighters) - SUGGESTIONS
            hint = f" For the other {others}, add a first name, a division or a year." if others > 0 else ""
            question = f"“{match.text}” could be {len(match.fighters):,} fighters.{hint} Which?"
            raise UnclearName(question, match.fighters)
        similar = self.search(match.text, SUGGESTIONS) if fold(match.text) else []
        if similar := list(dict.fromkeys(match.fighters + similar)):
            raise UnclearName(f"No fighter is called “{match.text}”. Did you mean:", similar)
        raise UnclearName(f"No fighter is called “{match.text}”. Check the spelling, or try the surname.")


def build_roster(snapshot: "Snapshot") -> Roster:
    careers = snapshot.xr.careers
    idle_years = (careers["last_fought"].max() - careers["last_fought"]).dt.days / 365
    facts = snapshot.history.fighters.join(careers).assign(
        division=snapshot.divisions,
        debut=snapshot.xr.log.groupby("fighter_id")["date"].min(),
        renown=careers["wins"] - careers["losses"] / 2 - idle_years / 2,
    )
    ranked = facts.sort_values("renown", ascending=False, kind="stable")
    met = defaultdict(list)
    for fighter_id, opponent_id in snapshot.xr.log[["fighter_id", "opponent_id"]].to_numpy().tolist():
        met[fighter_id].append(opponent_id)
    aliases = _aliases()
    return Roster(
        [
            _fighter(
                row,
                aliases.get(str(row.Index), ()),
                tuple(met[row.Index]),
                snapshot.rankings.belts_of(str(row.Index)),
            )
            for row in ranked.itertuples()
        ]
    )


def _aliases() -> dict[str, tuple[str, ...]]:
    rows = csv.DictReader((files("assets") / "short_names.csv").read_text("utf-8").splitlines())
    return {row["fighter_id"]: tuple(row["short_names"].split(";")) for row in rows}


def _fighter(
    row: Any, aliases: tuple[str, ...], opponents: tuple[str, ...], belts: tuple[Belt, ...]
) -> Fighter:
    known_as = (row.Index, row.name, row.nickname, tuple(row.other_names))
    birth_year = None if pd.isna(row.born) else row.born.year
    if pd.isna(row.fights):
        return Fighter(*known_as, birth_year=birth_year, aliases=aliases)
    record = won_lost(row.wins, row.losses, row.draws)
    span = range(row.debut.year, row.last_fought.year + 1)
    return Fighter(
        *known_as, row.division, int(row.fights), record, span, birth_year, aliases, opponents, belts
    )
