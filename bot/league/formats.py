"""How a season turns each card's points into its table."""

import re
from dataclasses import dataclass

from bot.common.text import counted

TOTAL, BY_PLACE = "total points", "points by place"
PLACE_POINTS = (10, 7, 5, 4, 3, 2, 1)  # The last is for every lower place too.
MOST_BEST_CARDS = 60
PATTERN = rf"{TOTAL}|{BY_PLACE}|best [1-9]\d? cards?"


@dataclass(frozen=True)
class Format:
    """Total points, unless only each player's `best_cards` count, or cards pay `by_place`."""

    best_cards: int | None = None
    by_place: bool = False

    @classmethod
    def from_text(cls, text: str) -> "Format":
        """The reverse of `str`, which is how a format is stored and exported."""
        best = re.search(r"\d+", text)
        return cls(int(best[0]) if best else None, text == BY_PLACE)

    def __str__(self) -> str:
        if self.best_cards:
            return f"best {counted(self.best_cards, 'card')}"
        return BY_PLACE if self.by_place else TOTAL

    @property
    def is_total(self) -> bool:
        return not (self.best_cards or self.by_place)

    @property
    def rule(self) -> str:
        """The format in a sentence."""
        if self.best_cards:
            return f"The season counts your {self}."
        if self.by_place:
            places = ", ".join(map(str, PLACE_POINTS[:-1]))
            return f"Your place on each card earns {places} or {PLACE_POINTS[-1]} for the season."
        return "Every card counts towards the season."

    @property
    def suits(self) -> str:
        """Who the format is for, in a line."""
        if self.best_cards:
            return "For busy friends: a missed card needn't matter"
        if self.by_place:
            return "For a close race: one big night can't settle it"
        return "For regulars who pick nearly every card"


STANDARD_FORMAT = Format()
USUAL_FORMATS = (STANDARD_FORMAT, Format(10), Format(20), Format(30), Format(by_place=True))
