"""Settles whom typed names mean, from each other and from the coming cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from analytics.names.roster import Fighter, Match, Roster, newcomer
from analytics.text import fold


class Booked(NamedTuple):
    """A bout that is coming, or too new for history. An id is None for someone whom history lacks."""

    ids: tuple[str | None, str | None]
    names: tuple[str, str]
    current: bool  # On an open card, or the next one.


class Naming:
    """The roster, with those on the coming cards."""

    def __init__(self, roster: Roster, booked: Sequence[Booked] = ()) -> None:
        self._roster = roster
        self._opponents: dict[str, list[Fighter]] = {}
        self._current: dict[str, Fighter] = {}
        only_on_cards = []
        for bout in booked:
            pair = [roster.get(id_) or newcomer(name) for id_, name in zip(bout.ids, bout.names, strict=True)]
            for fighter, other, name in zip(pair, reversed(pair), bout.names, strict=True):
                self._opponents.setdefault(fighter.id, []).append(other)
                unlinked = roster.get(fighter.id) is None
                # One who isn't linked may yet be their namesake in history, so that takes a question.
                if bout.current and not (unlinked and roster.named(name)):
                    self._current[fighter.id] = fighter
                if unlinked or (name != fighter.name and fold(name) != fold(fighter.name)):
                    only_on_cards.append(replace(fighter, other_names=(name,)))
        self._cards = _small_roster(tuple(only_on_cards))

    def find(self, text: str, against: str | None = None) -> Fighter:
        """The fighter whom a name means, or an `UnclearName`. `against` is the question's other name."""
        match = self.match(text)
        paired = self._paired(match, self.match(against)) if against else set()
        return self._roster.choose(match.among(paired or self._current))

    def suggest(self, text: str, other: str, limit: int) -> list[Fighter]:
        """For a half-typed name: the booked opponent of `other`, those on the card, and then the rest."""
        rivals = [
            opponent
            for fighter in self.match(other).fighters
            for opponent in self._opponents.get(fighter.id, ())
        ]
        near = [*rivals, *self._current.values()]
        if fold(text):
            near = [fighter for fighter in near if _begins(fighter, text)]
        near += [fighter for fighter in self.match(text).fighters if self._cards.get(fighter.id)]
        return list({each.id: each for each in (*near, *self._roster.search(text, limit))}.values())[:limit]

    def match(self, text: str) -> Match:
        """Those whom a text fits best, in history or on a card."""
        known, listed = self._roster.match(text), self._cards.match(text)
        if self._cards.get(text):
            return listed
        if known.closeness != listed.closeness:
            return min(known, listed, key=lambda match: match.closeness)
        both = {fighter.id: fighter for fighter in (*known.fighters, *listed.fighters)}
        return known._replace(fighters=list(both.values()))

    def _paired(self, first: Match, second: Match) -> set[str]:
        """The ids in `first` that are booked against someone in `second`, or else that have met one."""
        others = {fighter.id for fighter in second.fighters}
        booked = [(one.id, each.id) for one in first.fighters for each in self._opponents.get(one.id, ())]
        past = [(one.id, opponent) for one in first.fighters for opponent in one.opponents]
        for bouts in (booked, past):
            if pairs := [pair for pair in bouts if pair[1] in others]:
                on_card = [pair for pair in pairs if not self._current.keys().isdisjoint(pair)]
                return {one for one, _ in on_card or pairs}
        return set()


def _begins(fighter: Fighter, text: str) -> bool:
    words = fold(" ".join((fighter.name, fighter.nickname, *fighter.other_names, *fighter.aliases))).split()
    return all(any(word.startswith(typed) for word in words) for typed in fold(text).split())


_small_roster = lru_cache(maxsize=16)(Roster)
