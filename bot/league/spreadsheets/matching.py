"""Ties each pick to a real bout on its card, and reads it."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache

from analytics.points import Method
from analytics.text import fold
from bot.common.errors import CagesideError
from bot.league.outcomes import Result
from bot.league.pairings import swapped
from bot.league.picks.parser import Pickable, PickReader, ReadPick
from bot.league.picks.vocabulary import MEANINGS
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.entries import Unclear, WrittenBout, quoted
from bot.league.spreadsheets.layout.headings import VERSUS, split_fight
from bot.league.spreadsheets.state import SheetBout, SheetCard
from bot.league.wording import NO_WINNER, versus

PENDING = "Pending"
NO_WINNER_WORDS = {fold(words): outcome for outcome, words in NO_WINNER.items()} | {
    outcome.value: outcome for outcome in NO_WINNER
}
DISQUALIFICATION = re.compile(r"\b(dq|disqualification)\b", re.IGNORECASE)
SOONEST_REMATCH = timedelta(days=14)
MOST_ROUNDS = 5


@dataclass(eq=False)
class Target:
    """A bout that the sheet has picks for. `result` is what they are scored against."""

    sheet_bout: SheetBout
    result: Result | None
    rounds: int
    underdog: int | None
    disputed: Result | None = None  # The sheet's result, where the league keeps its own.


class CellReader:
    """Reads the picks on one fight, or on a whole card."""

    def __init__(self, bouts: list[Pickable[Target]], doubt: str = "") -> None:
        self._reader, self._doubt = PickReader(bouts), doubt
        self.read = cache(self._read)  # Many players write the same.

    def _read(self, text: str, round_: str) -> list[ReadPick[Target]] | Unclear:
        """All the picks in a cell, or none of them."""
        try:
            reading = self._reader.read(f"{text} round {round_}" if round_.isdigit() else f"{text} {round_}")
        except CagesideError as error:
            return Unclear(str(error))
        if not reading.problems:
            picks = reading.certain + reading.likely
            return [replace(pick, doubt=pick.doubt or self._doubt) for pick in picks]
        # Forms ask for a round even after "Decision", which has none.
        alone = self.read(text, "") if round_ else []
        is_decision = isinstance(alone, list) and [pick.call.method for pick in alone] == [Method.DEC]
        return alone if is_decision else Unclear(reading.problems[0])


class Matcher:
    def __init__(self, catalog: Catalog, *, exported: bool) -> None:
        self._catalog, self._exported = catalog, exported
        self._reader = cache(self._make_reader)
        self._targets: dict[SheetBout, Target] = {}
        self._hand_made: defaultdict[SheetCard, dict[tuple[str, str], SheetBout]] = defaultdict(dict)

    def reader(self, card: SheetCard, bout: WrittenBout) -> CellReader | Unclear:
        """One reader serves each mention of a fight, whatever its section, event or date."""
        return self._reader(card, bout._replace(section=None, event="", date=""))

    def _make_reader(self, card: SheetCard, bout: WrittenBout) -> CellReader | Unclear:
        card_bouts = self._catalog.bouts_by_card.get(card, [])
        if not bout.fight:
            return CellReader([self._offer(sheet_bout, sheet_bout.names) for sheet_bout in card_bouts])
        try:
            if bout.result:
                return CellReader([self._scored_offer(card, bout)])
            return self._on_card(card, bout.fight)
        except Unclear as error:
            return error.with_traceback(None)

    def _on_card(self, card: SheetCard, fight: str) -> CellReader:
        found = [named for named in self._catalog.fights(fight) if named.bout.card == card]
        found = [named for named in found if not named.doubt] or found
        if len(found) == 1:
            [(bout, spellings, doubt)] = found
            return CellReader([self._offer(bout, bout.names, spellings)], doubt)
        if found:
            raise _several(fight, [one.bout for one in found])
        if not self._catalog.is_fight(fight):
            raise _not_a_fight(fight)
        pairs = [one.names for one in self._catalog.bouts_by_card.get(card, [])]
        near = [versus(pair) for pair in pairs if self._catalog.names_fighter(" ".join(pair), fight)]
        had = f", which had {' and '.join(near[:2])}" if near else ""
        raise Unclear(f"{quoted(fight)} was not fought at {card}{had}.")

    def _offer(
        self, bout: SheetBout, names: tuple[str, str], spellings: tuple[str, str] = ("", "")
    ) -> Pickable[Target]:
        target = self._targets.setdefault(bout, Target(bout, bout.result, bout.rounds, bout.underdog))
        people = self._catalog.people(bout)
        first, second = (
            [name for name in (person.name, *person.other_names, _bare(spelling)) if name]
            for person, spelling in zip(people, spellings, strict=True)
        )
        nicknames = people[0].nicknames, people[1].nicknames
        return Pickable(target, names, target.rounds, (first, second), nicknames)

    def _scored_offer(self, card: SheetCard, bout: WrittenBout) -> Pickable[Target]:
        """A bout that comes with its result. The sheet's word stands, unless the league has scored it."""
        names = _exact_names(bout.fight)
        rounds = int(bout.rounds) if bout.rounds in set("12345") else None
        sheet_bout, swap = self._find_scored(card, bout, names)
        if sheet_bout is None:
            made = self._hand_made[card]
            position = len(self._catalog.bouts_by_card.get(card, ())) + len(made) + 1
            locked = card.day <= self._catalog.today
            sheet_bout = SheetBout(card, names, rounds or MOST_ROUNDS, position, locked=locked)
            if fold(bout.result) not in NO_WINNER_WORDS:  # A bout that was called off can be on a later card.
                self._refuse_a_copy(sheet_bout)
            sheet_bout = made.setdefault((min(names), max(names)), sheet_bout)
            swap = sheet_bout.names != names
        # A pick of round 4 or 5 stands if its bout is cut to three.
        offer = replace(self._offer(sheet_bout, (names[swap], names[not swap])), rounds=MOST_ROUNDS)
        target, result = offer.bout, _read_result(bout.result, offer)
        if not sheet_bout.scored_here:
            target.result, target.rounds = result or sheet_bout.result, rounds or sheet_bout.rounds
            if bout.underdog in offer.names:
                target.underdog = offer.names.index(bout.underdog)
        elif result and result != sheet_bout.result:
            target.disputed = result
        return offer

    def _refuse_a_copy(self, bout: SheetBout) -> None:
        """Under a wrong date, one bout would score twice. Only an export's dates stand against history's."""
        for twin, _, _ in self._catalog.fights(versus(bout.names)):
            near = twin.card != bout.card and abs(twin.card.day - bout.card.day) <= SOONEST_REMATCH
            unwon = twin.result and not twin.result.call
            date_stands = twin.league_bout_id or not self._exported
            if near and date_stands and not unwon and swapped(twin, bout) is not None:
                raise Unclear(f"{versus(twin.names)} is on {twin.card}. Correct the date.")

    def _find_scored(
        self, card: SheetCard, bout: WrittenBout, names: tuple[str, str]
    ) -> tuple[SheetBout | None, bool]:
        """The bout, and whether the sheet has its fighters the other way round."""
        card_bouts = self._catalog.bouts_by_card.get(card, [])
        for sheet_bout in card_bouts:
            if bout.fight_id == sheet_bout.fight_id and bout.first_id in sheet_bout.fighter_ids:
                return sheet_bout, bout.first_id != sheet_bout.fighter_ids[0]
            if sorted(sheet_bout.names) == sorted(names):
                return sheet_bout, sheet_bout.names != names
        written = SheetBout(card, names, rounds=3, position=0)
        alike = [(one, swap) for one in card_bouts if (swap := swapped(one, written)) is not None]
        if len(alike) > 1:
            raise _several(bout.fight, [one for one, _ in alike])
        return alike[0] if alike else (None, False)


def _bare(spelling: str) -> str:
    """A name from a fight's title, without the words that a pick could use, such as "2" or "wins"."""
    return " ".join(word for word in fold(spelling).split() if word.isalpha() and word not in MEANINGS)


def _exact_names(fight: str) -> tuple[str, str]:
    if not split_fight(fight):
        raise _not_a_fight(fight)
    first, second = VERSUS.split(fight, maxsplit=1)
    return first.strip()[:100], second.strip()[:100]


def _several(fight: str, bouts: list[SheetBout]) -> Unclear:
    return Unclear(f"{quoted(fight)} could be {' or '.join(versus(bout.names) for bout in bouts)}.")


def _not_a_fight(text: str) -> Unclear:
    return Unclear(f"{quoted(text)} doesn't name two fighters. Write it like “Pereira vs Hill”.")


def _read_result(text: str, offer: Pickable[Target]) -> Result | None:
    """A result is written as a pick is, but for the endings that nobody can pick."""
    if fold(text) == fold(PENDING):
        return None
    if outcome := NO_WINNER_WORDS.get(fold(text)):
        return Result(outcome)
    as_knockout, disqualified = DISQUALIFICATION.subn("KO", text)
    said = CellReader([offer]).read(as_knockout, "")
    if isinstance(said, Unclear) or said[0].doubt or (method := said[0].call.method) is None:
        raise Unclear(f"The result {quoted(text)} is not a clear winner and method.")
    return Result.win(said[0].call.side, Method.DQ if disqualified else method, said[0].call.round)
