"""A `Lookup` is a question; its `Report` is the answer, which Discord and the terminal both only show."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from pydantic_core import to_json

from analytics.snapshot import Snapshot
from bot.charts.canvas import DataDate, Picture
from bot.history.per_snapshot import per_snapshot


@dataclass(frozen=True)
class Table:
    """A report's table, for the terminal. Cells are ready text."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Link:
    """A button that leads to another look-up."""

    label: str
    lookup: "Lookup"


@dataclass(frozen=True)
class Drawn:
    """All that a message needs of a report."""

    headline: str
    pictures: Sequence[Picture]
    links: Sequence[Sequence[Link]]
    small_print: Sequence[str]


@dataclass(frozen=True)
class Report:
    headline: str  # Plain text. Discord shows its first line in bold.
    alt: str  # For the first picture. Any others describe themselves.
    draw: Callable[[], list[Picture]]
    tables: Sequence[Table] = ()
    data: Mapping[str, Any] = field(default_factory=dict)  # For `--json`.
    links: Sequence[Sequence[Link]] = ()  # Rows of up to five buttons.
    small_print: Sequence[str] = ()  # Lines to go below the headline. Empty ones are left out.

    def fingerprint(self) -> str:
        """The same for two reports only if their pictures are. `draw` must be a `partial` of plain data."""
        assert isinstance(self.draw, partial)
        data = self.draw.func.__name__, self.draw.args, self.alt
        return hashlib.sha256(to_json(data, fallback=str)).hexdigest()

    def drawn(self) -> Drawn:
        first, *others = self.draw()
        return Drawn(
            self.headline,
            [replace(first, alt=self.alt), *others],
            self.links,
            [line for line in self.small_print if line],
        )


@dataclass(frozen=True)
class Lookup(ABC):
    """A question that a snapshot can answer.

    Subclasses are frozen dataclasses, so that a question can key the cache and be written on a button.

    A button holds the class's name and its fields (text, numbers, booleans or None) in about 90 characters.
    Keyword-only fields are left off it.
    """

    @property
    @abstractmethod
    def title(self) -> str:
        """What a button that leads back here says. Look-ups with one title are pages of one thing."""

    @abstractmethod
    def report(self, snapshot: Snapshot) -> Report: ...

    def links(self, name: str, labels: Mapping[Any, str]) -> list[Link]:
        """A row of buttons that ask this again, with the field `name` set to each key of `labels`."""
        return [Link(label, replace(self, **{name: value})) for value, label in labels.items()]


def button_rows(links: Sequence[Link]) -> list[Sequence[Link]]:
    """Links in rows of five, for as many rows as a message holds."""
    return [links[start : start + 5] for start in range(0, min(len(links), 25), 5)]


@per_snapshot
def data_date(snapshot: Snapshot) -> DataDate:
    return DataDate(snapshot.history.last_day, snapshot.fictional)
