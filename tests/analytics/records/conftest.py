from datetime import date, timedelta

import pytest

from tests.support.week import cut_to

FIRST_NIGHT = date(2020, 1, 4)


class Careers:
    """A small history, a bout a week, each against a new opponent."""

    def __init__(self, mirror, snapshot):
        self._mirror, self._snapshot, self._names = mirror, snapshot, set()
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
        return cut_to(self._snapshot, self._mirror.read()).record_book


@pytest.fixture
def careers(mirror, snapshot):
    return Careers(mirror, snapshot)
