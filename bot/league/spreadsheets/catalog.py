"""Every bout that a sheet could mean, the league's own and history's, found by its fighters' names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from analytics.history import History
from analytics.names.roster import Roster
from analytics.names.surnames import PARTICLES, SUFFIXES, surname
from analytics.text import fold
from bot.league.ingest.mirror_results import fought
from bot.league.pairings import same_name, swapped
from bot.league.picks.names import joined, misspelt
from bot.league.picks.vocabulary import MEANINGS
from bot.league.spreadsheets.entries import quoted
from bot.league.spreadsheets.layout.headings import VERSUS, split_fight
from bot.league.spreadsheets.state import SheetBout, SheetCard

MOST_WORDS = 12  # Of a name in a fight's title.
DIVIDERS = [VERSUS, *map(re.compile, (r"\s[-–—x@]\s", "/", "-"))]
NO_NAME = (PARTICLES | SUFFIXES | {"the", "who", "ufc"}) - {"van", "junior"}  # Those two are surnames too.


class Person(NamedTuple):
    """A fighter, with what else they are called."""

    name: str
    other_names: tuple[str, ...] = ()
    nicknames: tuple[str, ...] = ()


class Named(NamedTuple):
    """A bout that a fight's title names."""

    bout: SheetBout
    spellings: tuple[str, str]  # The title's, for each side.
    doubt: str


class Catalog:
    def __init__(self, history: History, roster: Roster, own: Sequence[SheetBout], today: date) -> None:
        self.today, self._roster = today, roster
        self.bouts_by_card = _merge(_from_history(history, today), own)
        # Cached here and not at their definitions, so that the memory goes when the import is over.
        self._keys, self._keys_of = cache(_keys), cache(_keys_of)
        self.fights, self._person = cache(self._find_fights), cache(self._find_person)
        # Each fighter's bouts, with their side and their opponent.
        self._bouts: defaultdict[Person, list[tuple[SheetBout, int, Person]]] = defaultdict(list)
        self.by_fight_id: dict[str | None, SheetBout] = {}
        for bout in (bout for bouts in self.bouts_by_card.values() for bout in bouts):
            self.by_fight_id[bout.fight_id] = bout
            pair = self.people(bout)
            for side in (0, 1):
                self._bouts[pair[side]].append((bout, side, pair[1 - side]))
        self._by_key: defaultdict[str, set[Person]] = defaultdict(set)
        for person in self._bouts:
            for key in self._keys_of(person):
                self._by_key[key].add(person)
        self._typos = cache(partial(misspelt, known=self._by_key))

    def people(self, bout: SheetBout) -> list[Person]:
        return list(map(self._person, bout.names, bout.fighter_ids))

    def cards_with(self, text: str) -> set[SheetCard]:
        """The cards of the fighters whom a pick names most fully."""
        named = self._people(text) or self._people(text, typos=True)
        fits = {person: len(self._keys_of(person) & self._keys(text)) for person in named}
        best = max(fits.values(), default=0)
        return {bout.card for person in named if fits[person] == best for bout, _, _ in self._bouts[person]}

    def is_fight(self, text: str) -> bool:
        return bool(split_fight(text) or self.fights(text))

    def have_met(self, one: str, other: str) -> bool:
        """Whether two texts are opponents' names. First names won't do: they could be players'."""
        written = self._keys(one) | self._keys(other)
        bouts = (named.bout for named in self.fights(f"{one} vs {other}") if not named.doubt)
        return any(all(written & self._keys(surname(name)) for name in bout.names) for bout in bouts)

    def names_fighter(self, text: str, fight: str = "", *, typos: bool = False) -> bool:
        """Whether a text names one of a fight's two fighters or, with no fight, anyone."""
        keys = {key for key in self._keys(text) if key not in MEANINGS}
        if not fight:
            return any(key in self._by_key for key in keys)
        people = (person for named in self.fights(fight) for person in self.people(named.bout))
        theirs = self._keys(fight).union(*map(self._keys_of, people))
        return bool(keys & theirs) or (typos and any(misspelt(key, theirs) for key in keys))

    def names_winner(self, text: str, fight: str) -> bool | None:
        """Whether this fight was ever won by whom a text names, and as it says. None if it doesn't say."""
        methods = {MEANINGS[word].method for word in fold(text).split() if word in MEANINGS} - {None}
        verdicts = []
        for bout, _, _ in self.fights(fight):
            is_named = [bool(self._keys(text) & self._keys_of(person)) for person in self.people(bout)]
            if bout.result and bout.result.call and sum(is_named) == 1:
                verdicts.append(is_named[bout.result.call.side] and methods <= {bout.result.call.method})
        return any(verdicts) if verdicts else None

    def _find_fights(self, title: str) -> list[Named]:
        """The bouts that a title can mean. One name may be misspelt, since the other bears it out."""
        if not (names := next(filter(None, (split_fight(title, each) for each in DIVIDERS)), None)):
            return []
        for typos in ((False, False), (True, False), (False, True)):
            first, second = (self._people(name, typos=typo) for name, typo in zip(names, typos, strict=True))
            found: defaultdict[SheetBout, list[Named]] = defaultdict(list)
            for person in first:
                for bout, side, opponent in self._bouts[person]:
                    if opponent not in second:
                        continue
                    fits = [self._fit(names[0], person), self._fit(names[1], opponent)]
                    if None not in fits:
                        spellings = names[side], names[1 - side]
                        found[bout].append(Named(bout, spellings, fits[0] or fits[1] or ""))
            if found:
                in_order = sorted(found, key=lambda bout: (bout.card.day, bout.position))
                return [_best(found[bout]) for bout in in_order]
        return []

    def _fit(self, name: str, person: Person) -> str | None:
        """Any doubt that a name which has a word of this fighter's is theirs; None if it can't be."""
        own, words = self._keys_of(person), fold(name).split()[:MOST_WORDS]
        theirs = {word for pair in pairwise(words) if joined(pair) in own for word in pair} | own | NO_NAME
        others = [word for word in words if word.isalpha() and word not in theirs and word not in MEANINGS]
        others = [word for word in others if len(word) > 1 and not misspelt(word, own)]
        if not others or same_name(name, person.name):
            return ""
        if self._keys(surname(person.name)).isdisjoint(self._keys(name)):
            return None
        return f"I took {quoted(name)} for {person.name}" if self._by_key.keys() & others else ""

    def _people(self, text: str, *, typos: bool = False) -> set[Person]:
        keys = self._keys(text)
        keys = {key for key in keys if key not in MEANINGS} or keys
        if typos:
            keys = keys.union(*(self._typos(key) for key in keys if key not in self._by_key))
        return set().union(*(self._by_key.get(key, ()) for key in keys))

    def _find_person(self, name: str, fighter_id: str | None) -> Person:
        if known := self._roster.get(fighter_id):
            return Person(name, (known.name, *known.other_names, *known.aliases), (known.nickname,))
        return Person(name)


def _best(ways: list[Named]) -> Named:
    """A title such as "Silva vs Silva" fits either way round, and then its spellings belong to neither."""
    best = min(ways, key=lambda named: (bool(named.doubt), named.doubt))
    return best._replace(spellings=("", "")) if sum(way.doubt == best.doubt for way in ways) > 1 else best


def _keys_of(person: Person) -> set[str]:
    nicknames = {joined(fold(name).removeprefix("the ").split()) for name in person.nicknames if name}
    words = fold(person.name).split()
    initials = {"".join(word[0] for word in words)} if len(words) > 2 else set()
    return nicknames.union(initials, *map(_keys, (person.name, *person.other_names)))


def _keys(text: str) -> set[str]:
    """Its words, and each two run together, so that spacing doesn't matter: "O Malley", "Doo Ho"."""
    words = fold(text).split()[:MOST_WORDS]
    singles = {word for word in words if len(word) > 1 and not word.isdigit()} - NO_NAME
    return singles | set(map(joined, pairwise(words))) or set(words)


def _from_history(history: History, today: date) -> dict[SheetCard, list[SheetBout]]:
    bouts_by_card = defaultdict(list)
    details = history.bouts[["event", "scheduled_rounds", "position", "division", "title"]].to_numpy()
    for bout, detail in zip(fought(history, history.bouts.index), details, strict=True):
        event, rounds, position, division, title = detail
        card, rounds = SheetCard(event, bout.day), 5 if rounds == 5 else 3
        known = bout.result, bout.fight_id, bout.fighter_ids, division, title
        sheet_bout = SheetBout(card, bout.names, rounds, position, *known, locked=bout.day < today)
        bouts_by_card[card].append(sheet_bout)
    return dict(bouts_by_card)


def _merge(
    unplayed: dict[SheetCard, list[SheetBout]], own: Sequence[SheetBout]
) -> dict[SheetCard, list[SheetBout]]:
    """Where the league plays a card of history, its own bouts stand, and history adds those that it lacks."""
    played: defaultdict[SheetCard, list[SheetBout]] = defaultdict(list)
    for bout in own:
        played[bout.card].append(bout)
    merged = {}
    for card, ours in played.items():
        # A league can have split one night over two cards, and a bout must not be offered under both.
        nearby = [bout for other in _near(card, played, days=2) for bout in played[other]]
        same_night = _near(card, unplayed, days=1)
        twins = [other for other in same_night if any(_is_among(bout, ours) for bout in unplayed[other])]
        lacking = [bout for twin in twins for bout in unplayed.pop(twin) if not _is_among(bout, nearby)]
        merged[card] = ours + [replace(bout, card=card) for bout in lacking]
    return unplayed | merged


def _near(card: SheetCard, others: Iterable[SheetCard], days: int) -> list[SheetCard]:
    return [other for other in others if abs((other.day - card.day).days) <= days]


def _is_among(theirs: SheetBout, ours: Sequence[SheetBout]) -> bool:
    return any(
        one.fight_id == theirs.fight_id if one.fight_id else swapped(one, theirs) is not None for one in ours
    )
