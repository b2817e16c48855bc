"""Settles whom typed names mean, from each other and from the coming cards."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from analytics.names.reading import Candidate, NameReading
from analytics.names.roster import Fighter, Roster, newcomer
from analytics.text import fold

# How many times likelier a fighter is to be asked about for being booked.
BOOKED = 3.0
ON_THE_CURRENT_CARD = 10.0
CURRENT_CARD_FAME = 500.0  # Added: in fight week, even the opener is asked about as much as a star.

# How many times likelier two fighters are to be named together than any two.
HAVE_MET = 200.0
SAME_DIVISION = 3.0
# Whoever names one side of a booked bout mostly names the other, known or not. This stands in for their fame.
BOOKED_OPPONENT_FAME = 200_000.0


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
        self._booked: set[str] = set()
        self._current: dict[str, Fighter] = {}
        only_on_cards = []
        for bout in booked:
            pair = [roster.get(id_) or newcomer(name) for id_, name in zip(bout.ids, bout.names, strict=True)]
            for fighter, other, name in zip(pair, reversed(pair), bout.names, strict=True):
                self._opponents.setdefault(fighter.id, []).append(other)
                unlinked = roster.get(fighter.id) is None
                if unlinked or (name != fighter.name and fold(name) != fold(fighter.name)):
                    only_on_cards.append(replace(fighter, other_names=(name,)))
                if unlinked and roster.named(name):
                    continue  # They may yet be their namesake in history, so that takes a question.
                self._booked.add(fighter.id)
                if bout.current:
                    self._current[fighter.id] = fighter
        self._cards = _small_roster(tuple(only_on_cards))

    def read(self, text: str, against: str | None = None, *, fought: bool = False) -> NameReading:
        """Whom a name may mean. `against` is the question's other name.

        With `fought`, it is about a bout between the two, so having met counts as much as a booking.
        """
        reading = self._read_alone(text)
        if opponents := self._read_alone(against).candidates if against else []:
            # With two names, the current card counts through its pairings, and no longer by itself.
            prior = self._prior_against([self._with_booking(each) for each in opponents], fought=fought)
            weighed = [each._replace(prior=prior(self._with_booking(each))) for each in reading.candidates]
        else:
            weighed = [self._with_current_card(each) for each in reading.candidates]
        return NameReading(reading.text, weighed, reading.lookalikes)

    def suggest(self, text: str, other: str, limit: int) -> list[Fighter]:
        """For a half-typed name: the booked opponent of `other`, and then the rest, likeliest first."""
        others = self.read(other).plausible
        rivals = [opponent for fighter in others for opponent in self._opponents.get(fighter.id, ())]
        if fold(text):
            found = _merged(self._roster.completions(text), self._cards.candidates(text, half_typed=True))
            found.sort(key=lambda each: (not each.whole_name, -self._with_current_card(each).weight))
            fitting = {each.fighter.id for each in found}
            listed = [*(each for each in rivals if each.id in fitting), *(each.fighter for each in found)]
        else:
            listed = [*rivals, *self._current.values(), *self._roster.search("", limit)]
        return list({each.id: each for each in listed}.values())[:limit]

    def _read_alone(self, text: str) -> NameReading:
        """Those whom a text fits, in history or on a card."""
        known, listed = self._roster.read(text), self._cards.read(text)
        if self._cards.get(text):
            return listed
        both = _merged(known.candidates, listed.candidates)
        return NameReading(known.text, [each for each in both if each.whole_name] or both, known.lookalikes)

    def _with_booking(self, candidate: Candidate) -> Candidate:
        booked = candidate.fighter.id in self._booked
        return candidate._replace(prior=candidate.prior * BOOKED) if booked else candidate

    def _with_current_card(self, candidate: Candidate) -> Candidate:
        if candidate.fighter.id in self._current:
            return candidate._replace(prior=candidate.prior * ON_THE_CURRENT_CARD + CURRENT_CARD_FAME)
        return self._with_booking(candidate)

    def _prior_against(self, opponents: Sequence[Candidate], *, fought: bool) -> Callable[[Candidate], float]:
        """What gives a candidate's prior beside the other name, averaged over whom that name may mean."""
        total = sum(each.weight for each in opponents)
        chances = defaultdict(float, {each.fighter.id: each.weight / total for each in opponents})
        fames = {each.fighter.id: each.fighter.fame for each in opponents}
        division_chances: dict[str, float] = defaultdict(float)
        for each in opponents:
            division_chances[each.fighter.division] += chances[each.fighter.id]

        def prior(candidate: Candidate) -> float:
            fighter = candidate.fighter
            booked = {each.id for each in self._opponents.get(fighter.id, ())}
            if fought:
                booked.update(fighter.opponents)
            met = sum(chances[id_] for id_ in set(fighter.opponents))
            together = 1 + (SAME_DIVISION - 1) * division_chances[fighter.division] + (HAVE_MET - 1) * met
            # Either of a booked pair may be the one who drew the question.
            as_booked = sum(chances[id_] * (1 + fighter.fame / fames[id_]) for id_ in booked if id_ in fames)
            return candidate.prior * together + BOOKED_OPPONENT_FAME * as_booked

        return prior


def _merged(*lists: Sequence[Candidate]) -> list[Candidate]:
    """Each fighter once, by the name that fits them best."""
    worst_first = sorted((each for found in lists for each in found), key=lambda c: (c.whole_name, c.fit))
    best = {each.fighter.id: each for each in worst_first}
    return [best[id_] for id_ in dict.fromkeys(each.fighter.id for found in lists for each in found)]


_small_roster = lru_cache(maxsize=16)(Roster)
