from datetime import date, timedelta

import pytest

from analytics.records.book import RecordBook
from analytics.xr.expected_rounds import expected_rounds

FIRST_NIGHT = date(2020, 1, 4)


class Careers:
    """A small history, a bout a week, each against a new opponent."""

    def __init__(self, mirror, no_rounds):
        self._mirror, self._no_rounds, self._names = mirror, no_rounds, set()
        self.day = FIRST_NIGHT - timedelta(7)  # Of the latest bout.

    def fight(self, name, division="Lightweight", **result):
        self.day += timedelta(7)
        opponent = f"Some One{self.day:%y%j}".translate(str.maketrans("0123456789", "abcdefghij"))
        for each in {name, opponent} - self._names:
            self._mirror.fighter(each)
            self._names.add(each)
        self._mirror.event(f"Night of {self.day}", self.day.isoformat())
        return self._mirror.bout(name, opponent, division, event=f"Night of {self.day}", **result)

    def book(self):
        history = self._mirror.read()
        return RecordBook(history, expected_rounds(history, self._no_rounds))


@pytest.fixture
def careers(mirror, snapshot):
    return Careers(mirror, snapshot.xr.rounds.iloc[:0])
