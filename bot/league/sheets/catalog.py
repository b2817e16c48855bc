"""Finds the bouts that a sheet means, among the league's own and history's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

from analytics.history import History
from bot.feeds.names import fold
from bot.league.mirror import fought
from bot.league.pairings import swapped
from bot.league.picknames import FighterName
from bot.league.pickwords import words_of
from bot.league.sheets.dates import FIRST_YEAR, WrittenDate, read_date
from bot.league.sheets.entries import Unclear, WrittenBout
from bot.league.sheets.headers import split_fight
from bot.league.sheets.state import Fixture, Night

NUMBERED_EVENT = re.compile(r"ufc ?(\d+)\b|(\d+)$")
SOONEST_REMATCH = timedelta(days=14)
COMMON_EVENT_WORDS = {"ufc", "fight", "night", "fn", "on", "vs", "v", "the"}
# Around a name in a fight's title: "Pereira (c) vs #1 Hill 2", or "Hill II - title fight".
DECORATION = re.compile(r"\(.*?\)|#\d+|\s[-–—]\s.*|\s(?:\d|III?)\b")


class Catalog:
    def __init__(self, history: History, own: Sequence[Fixture], today: date) -> None:
        self._other_names: dict[str | None, tuple[str, ...]] = {
            str(fighter_id): (name, *others, nickname)
            for fighter_id, name, others, nickname in history.fighters[
                ["name", "other_names", "nickname"]
            ].itertuples()
        }
        self.cards = _merge(_from_history(history, today), own)
        self._years = range(FIRST_YEAR, today.year + 2)
        self._name = cache(FighterName)
        self._by_fight_id = {
            one.fight_id: one for card in self.cards.values() for one in card if one.fight_id
        }
        self._event_words = {night: set(fold(night.name).split()) for night in self.cards}
        self._by_word: defaultdict[str, set[Night]] = defaultdict(set)
        self._by_number: defaultdict[str | None, list[Night]] = defaultdict(list)
        words = cache(words_of)
        for night, card in self.cards.items():
            self._by_number[_number(night.name)].append(night)
            for name in {name for fixture in card for name in fixture.names}:
                for word in words(name):
                    self._by_word[word].add(night)

    def other_names(self, fixture: Fixture, side: int) -> tuple[str, ...]:
        return self._other_names.get(fixture.fighter_ids[side], ())

    def by_id(self, fight_id: str) -> Fixture | None:
        return self._by_fight_id.get(fight_id)

    def night_of(self, block: Sequence[WrittenBout]) -> Night:
        """The one card that fits some bouts' shared event and date, and holds the most of them."""
        event, when = block[0].event, block[0].date
        nights = self._narrow(event, when)
        votes = Counter(night for bout in block for night in self._holding(bout, nights))
        if votes:
            most = max(votes.values())
            if nights is None and event and most < min(2, len(block)):
                raise Unclear(f"No card called “{event}” has these fights. Add its date.")
            nights = [night for night, count in votes.items() if count == most]
        elif nights is None:
            raise Unclear(
                f"No card has {_quoted(block[0].fight)}. Check the names, and give its event or date."
            )
        if len(nights) > 1:
            raise Unclear(f"This could be on {' or '.join(map(label, nights[:3]))}. Give the full date.")
        return nights[0]

    def on_card(self, night: Night, bout: WrittenBout) -> list[Fixture]:
        if (known := self.by_id(bout.fight_id)) and known.night == night:
            return [known]
        if not (names := _typed_names(bout.fight)):
            return []
        return [
            fixture
            for fixture in self.cards[night]
            if any(
                all(self._fighter(fixture, side).fit(names[side ^ swap]) for side in (0, 1))
                for swap in (0, 1)
            )
        ]

    def with_either(self, night: Night, bout: WrittenBout) -> list[Fixture]:
        """The card's bouts that have one of the two fighters: the other may be misspelt, or was replaced."""
        names = _typed_names(bout.fight) or ()
        return [
            fixture
            for fixture in self.cards.get(night, ())
            if any(self._fighter(fixture, side).fit(name) for side in (0, 1) for name in names)
        ]

    def twins(self, fixture: Fixture) -> list[Fixture]:
        """The same two fighters' bouts on other cards, too near in time to be a rematch."""
        return [
            other
            for night, card in self.cards.items()
            if night != fixture.night and abs(night.day - fixture.night.day) <= SOONEST_REMATCH
            for other in card
            if swapped(other, fixture) is not None
        ]

    def _fighter(self, fixture: Fixture, side: int) -> FighterName:
        return self._name((fixture.names[side], *self.other_names(fixture, side)))

    def _holding(self, bout: WrittenBout, nights: Iterable[Night] | None) -> list[Night]:
        if nights is None:
            # Of all cards, look only at those with a word of each name.
            sides = [
                {night for word in words for night in self._by_word.get(word, ())}
                for words in _typed_names(bout.fight) or ()
            ]
            known = self.by_id(bout.fight_id)
            nights = [known.night] if known else sorted(set.intersection(*sides or [set()]), key=label)
        return [night for night in nights if self.on_card(night, bout)]

    def _narrow(self, event: str, when: str) -> list[Night] | None:
        """The cards that fit; None if the words say nothing, as "UFC Vegas 88" doesn't to history."""
        named, numbered = self._named(event)
        if not when:
            if numbered and not named:
                raise Unclear(f"There is no “{event}” in history yet.")
            return named or None
        days = written_date(when).near_days(self._years)
        dated = [night for night in self.cards if night.day in days]
        both = [night for night in dated if night in named]
        if numbered and named and not both:
            raise Unclear(f"The date “{when}” doesn't fit {label(named[0])}.")
        if not dated:
            raise Unclear(f"There is no card on “{when}” in history.")
        return both or dated

    def _named(self, event: str) -> tuple[list[Night], bool]:
        if number := _number(event):
            return self._by_number[number], True
        typed = set(fold(event).split()) - COMMON_EVENT_WORDS
        if all(word.isdigit() for word in typed):
            return [], False
        return [night for night, words in self._event_words.items() if typed <= words], False


def label(night: Night) -> str:
    return f"{night.name} ({night.day})"


def written_date(text: str) -> WrittenDate:
    if written := read_date(text):
        return written
    raise Unclear(f"{_quoted(text)} is not a date. Write it like 2024-03-09.")


def _quoted(text: str) -> str:
    return f"“{text[:80]}”"


def _number(event: str) -> str | None:
    match = NUMBERED_EVENT.match(fold(event))
    return match and (match[1] or match[2])


def _typed_names(fight: str) -> list[list[str]] | None:
    names = split_fight(fight.rpartition(": ")[2])
    return [words_of(DECORATION.sub("", name)) for name in names] if names else None


def _from_history(history: History, today: date) -> dict[Night, list[Fixture]]:
    cards = defaultdict(list)
    details = history.bouts[["event", "scheduled_rounds", "position", "division", "title"]].itertuples(
        index=False
    )
    for record, (event, rounds, position, division, title) in zip(
        fought(history, history.bouts.index), details, strict=True
    ):
        night = Night(event, record.day)
        cards[night].append(
            Fixture(
                night,
                record.names,
                5 if rounds == 5 else 3,
                position,
                record.result,
                record.fight_id,
                record.fighter_ids,
                division,
                title,
                locked=record.day < today,
            )
        )
    return dict(cards)


def _merge(cards: dict[Night, list[Fixture]], own: Sequence[Fixture]) -> dict[Night, list[Fixture]]:
    """Where the league plays a card of history, its own bouts stand, and history adds those that it lacks."""
    by_day = defaultdict(list)
    for night in cards:
        by_day[night.day].append(night)
    played: defaultdict[Night, list[Fixture]] = defaultdict(list)
    for fixture in own:
        played[fixture.night].append(fixture)
    for night, ours in played.items():
        near = [other for offset in (-1, 0, 1) for other in by_day[night.day + timedelta(days=offset)]]
        # A league can have split one night over two cards, and a bout must not be offered under both.
        nearby = [
            one for other, card in played.items() if abs(other.day - night.day).days <= 2 for one in card
        ]
        extra = []
        for other in near:
            if any(_is_among(theirs, ours) for theirs in cards.get(other, ())):
                extra += [replace(one, night=night) for one in cards.pop(other) if not _is_among(one, nearby)]
        cards[night] = ours + extra
    return cards


def _is_among(theirs: Fixture, ours: Sequence[Fixture]) -> bool:
    return any(
        one.fight_id == theirs.fight_id if one.fight_id else swapped(one, theirs) is not None for one in ours
    )
