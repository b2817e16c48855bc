"""Settles which card each pick was for: by its event and date, its timestamp, or the picks around it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from analytics.text import fold
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.dates import days, full_date
from bot.league.spreadsheets.entries import Sheet, Unclear, WrittenBout, WrittenPick, quoted
from bot.league.spreadsheets.layout.headings import split_fight
from bot.league.spreadsheets.state import SheetCard

NUMBERED = re.compile(r"\bufc ?(\d{1,3})\b(?! (?:to )?(?:ufc )?\d{3}\b)")
COMMON_WORDS = {"ufc", "fight", "night", "fn", "on", "vs", "v", "the"}
FIGHT_WEEKS = 14  # Days before a card in which its picks are usually made.
NEAR = 45  # Days. Nobody has a rematch sooner.
SEVERAL = 3  # Fights of one card, that are no coincidence.
NEIGHBOURS = (*range(-5, 0), *range(1, 6))

Cards = frozenset[SheetCard]
NO_CARDS: Cards = frozenset()


class Found(NamedTuple):
    """A pick's card. With a doubt, the pick is only likely."""

    card: SheetCard
    doubt: str = ""


class CardFinder:
    def __init__(self, sheet: Sheet, catalog: Catalog) -> None:
        self._sheet, self._catalog = sheet, catalog
        # A sheet asks the same few questions for each of its players.
        self._options, self._holding = cache(self._find_options), cache(self._find_holding)
        self._allowed, self._dated = cache(self._find_allowed), cache(self._find_dated)
        # How many of the fights under each event, or in each section, each card had.
        self._votes: defaultdict[object, Counter[SheetCard]] = defaultdict(Counter)
        self._sizes: Counter[object] = Counter()
        for bout, clue in dict.fromkeys(map(_question, sheet.picks)):
            self._votes[_group(bout)].update(self._holding(bout.fight, bout.fight_id, clue))
            self._sizes[_group(bout)] += 1
        # Each player's picks in the file's order, by event or section.
        self._runs: defaultdict[str, dict[object, list[WrittenPick]]] = defaultdict(dict)
        for pick in sheet.picks:
            self._runs[pick.player].setdefault(_group(pick.bout), []).append(pick)

    def find_all(self) -> Iterator[tuple[WrittenPick, Found | Unclear]]:
        for picks in (run for runs in self._runs.values() for run in runs.values()):
            options = [self._options(*_question(pick)) for pick in picks]
            unsettled = {at: cards for at, cards in enumerate(options) if isinstance(cards, frozenset)}
            for at, (pick, mine) in enumerate(zip(picks, options, strict=True)):
                if isinstance(mine, frozenset):
                    around = {step: unsettled[at + step] for step in NEIGHBOURS if at + step in unsettled}
                    yield pick, self._choose(pick, mine, around)
                else:
                    yield pick, mine

    def _find_options(self, bout: WrittenBout, clue: str) -> Found | Cards | Unclear:
        """The card, if the event or date leaves only one. Otherwise those that had the fight."""
        holding = self._holding(bout.fight, bout.fight_id, clue)
        try:
            if bout.result and bout.event and bout.date:
                return Found(self._scored_card(bout))
            allowed = self._allowed(bout.event, bout.date)
        except Unclear as error:
            return error.with_traceback(None)
        if len(allowed) == 1:
            return Found(min(allowed))
        if cards := holding & allowed if allowed else holding:
            return cards
        votes = self._votes[_group(bout)]
        if allowed:
            return Found(max(sorted(allowed, key=str), key=votes.__getitem__))
        return Unclear(f"No card has {quoted(bout.fight or clue)}. It was called off, or a name is wrong.")

    def _choose(self, pick: WrittenPick, cards: Cards, around: Mapping[int, Cards]) -> Found | Unclear:
        """`around` has the cards that the player's nearest picks could be on, by their distance."""
        votes, has_fight = self._votes[_group(pick.bout)], bool(pick.bout.fight)
        # A pair rarely meets twice in a month, but a name can be on two cards running.
        soon = range(-NEAR, NEAR) if has_fight else range(-1, FIGHT_WEEKS)
        possible = [card for card in cards if _days_until(card, pick) in soon]
        if not possible and not has_fight:
            return Unclear(f"{quoted(pick.text)} names nobody who fought soon after it was sent.")

        def support(card: SheetCard) -> tuple[float, int]:
            return sum(1 / abs(offset) for offset, theirs in around.items() if card in theirs), votes[card]

        best, *others = sorted(possible or cards, key=lambda card: (support(card), card.day), reverse=True)
        # Any two fighters may have shared a card, so a pick with no fight needs more than one other.
        if others and (support(best) == support(others[0]) or (not has_fight and votes[best] < SEVERAL)):
            return Unclear(f"This could be on {best} or {others[0]}. Give its event or full date.")
        return Found(best, self._doubt(pick, best, around.get(-1, NO_CARDS), around.get(1, NO_CARDS)))

    def _doubt(self, pick: WrittenPick, card: SheetCard, before: Cards, after: Cards) -> str:
        """A fight on another card than the picks before and after it may have been put off."""
        if card in (beside := before | after) or not beside:
            return ""
        votes, size = self._votes[_group(pick.bout)], self._sizes[_group(pick.bout)]
        usual = max(beside, key=lambda other: (votes[other], other.day))
        is_later = all(other.day < card.day for other in beside)
        is_out_of_order = before and after and is_later and votes[usual] >= SEVERAL
        is_weak = not (pick.bout.fight or days(pick.sent or "")) or abs(_days_until(card, pick)) > FIGHT_WEEKS
        has_sections = self._sheet.has_form or len(self._runs[pick.player]) > 1
        is_one_card = votes[usual] > 1 if pick.bout.event else has_sections and votes[usual] >= SEVERAL
        is_odd_one_out = is_one_card and 2 * votes[usual] >= size and votes[card] < votes[usual]
        if before & after or is_out_of_order or is_weak or is_odd_one_out:
            return f"it was fought at {card}, but the picks around it are for {usual}"
        return ""

    def _scored_card(self, bout: WrittenBout) -> SheetCard:
        """A sheet that gives its own results can hold a card that only its league knew."""
        votes, written = self._votes[_group(bout)], days(bout.date)
        fits = [card for card in self._dated(bout.date, 1) if card.name == bout.event or votes[card]]
        if fits:
            return max(fits, key=lambda card: (card.name == bout.event, card.day in written, votes[card]))
        return SheetCard(bout.event[:100], full_date(bout.date))

    def _find_holding(self, fight: str, fight_id: str, clue: str) -> Cards:
        """The cards that had a fight or, with none, the fighter whom a pick names."""
        if known := self._catalog.by_fight_id.get(fight_id):
            return frozenset([known.card])
        cards = (named.bout.card for named in self._catalog.fights(fight))
        return frozenset(cards if fight else self._catalog.cards_with(clue))

    def _find_allowed(self, event: str, date: str) -> Cards:
        """The cards that fit; none if the words say nothing, as "UFC Vegas 88" doesn't to history."""
        named, numbered = self._find_named(event), NUMBERED.search(fold(event))
        if not numbered:
            votes, size = self._votes[event, date], self._sizes[event, date]
            named = frozenset(card for card in named if 2 * votes[card] >= size)
        if not date:
            if numbered and not named:
                raise Unclear(f"There is no {quoted(event)} in history yet.")
            return named
        if not days(date):
            raise Unclear(f"{quoted(date)} is not a date. Write it like 2024-03-09.")
        # It can be the day on which the picks were made.
        on_the_day, ahead = self._dated(date, 1), self._dated(date, FIGHT_WEEKS)
        if numbered and named and not named & ahead:
            raise Unclear(f"The date {quoted(date)} doesn't fit {min(map(str, named))}.")
        if not ahead:
            raise Unclear(f"There is no card on {quoted(date)} in history.")
        return named & ahead or on_the_day or ahead

    def _find_named(self, event: str) -> Cards:
        """By number, by a fight on them, or by words of their names."""
        words, cards = fold(event), self._catalog.bouts_by_card
        if number := NUMBERED.search(f"ufc {words}" if words.isdigit() else words):
            return frozenset(card for card in cards if number[1] in NUMBERED.findall(fold(card.name)))
        if split_fight(event):
            return self._holding(event, "", "")
        typed = set(words.split()) - COMMON_WORDS
        return frozenset(card for card in cards if typed and typed <= set(fold(card.name).split()))

    def _find_dated(self, text: str, ahead: int) -> Cards:
        """From the day before: Saturday night in Las Vegas is Sunday in Europe."""
        span = set()
        for day in days(text):
            with suppress(OverflowError):
                span |= {day + timedelta(days=offset) for offset in range(-1, ahead + 1)}
        return frozenset(card for card in self._catalog.bouts_by_card if card.day in span)


def _days_until(card: SheetCard, pick: WrittenPick) -> int:
    """From when the pick was sent, by the nearest reading of its timestamp. 0 if it has none."""
    return min(((card.day - day).days for day in days(pick.sent or "")), key=abs, default=0)


def _question(pick: WrittenPick) -> tuple[WrittenBout, str]:
    """A pick's bout, and its own words if they are all that names a fighter."""
    return pick.bout, "" if pick.bout.fight else pick.text


def _group(bout: WrittenBout) -> object:
    """What the bouts that look like one card have in common."""
    return (bout.event, bout.date) if bout.event or bout.date else bout.section
