"""What ESPN gets wrong while a bout is fought, and how often recordings of real bouts have it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

STUCK_STATUS = 1 / 3  # Of bouts.
# A total fell at the recount in 18 of 86 bouts. Totals rise there too, and are taken to do so as often.
OVERCOUNTED = UNDERCOUNTED = 18 / 86
MOST_TOO_HIGH, MOST_TOO_LOW = 65 / 46, 6 / 13  # The worst that were recorded, as live over final strikes.
LATEST_RECOUNT = timedelta(minutes=4)
MISREAD = 0.03  # Of updates. No rate was recorded, so this is a guess.


class Misreading(NamedTuple):
    """What is wrong with a single update of the totals."""

    swapped: bool = False
    scale: float = 1


MISREADINGS = (Misreading(swapped=True), Misreading(scale=1.5), Misreading(scale=0.85))


@dataclass(frozen=True)
class LiveFaults:
    """One bout's. By default it has none."""

    stuck_round: int | None = None  # The round through which the status stays at "end of round".
    miscounts: tuple[float, float] = (1, 1)  # Each side's strikes as counted live, over the true number.
    recount_after: timedelta = timedelta()  # The result.
    misread_chance: float = 0

    def misreading(self, updated_at: datetime) -> Misreading:
        """The same for both sides' requests."""
        dice = Random(updated_at.timestamp())
        return dice.choice(MISREADINGS) if dice.random() < self.misread_chance else Misreading()


def recorded_faults(rounds_fought: int, dice: Random) -> LiveFaults:
    """A bout's faults, drawn at their recorded rates."""
    miscounts = [
        dice.uniform(1, MOST_TOO_HIGH) if dice.random() < OVERCOUNTED else 1,
        dice.uniform(MOST_TOO_LOW, 1) if dice.random() < UNDERCOUNTED else 1,
    ]
    dice.shuffle(miscounts)
    stuck = rounds_fought > 1 and dice.random() < STUCK_STATUS
    return LiveFaults(
        stuck_round=dice.randint(2, rounds_fought) if stuck else None,
        miscounts=(miscounts[0], miscounts[1]),
        recount_after=dice.choice([timedelta(), dice.random() * LATEST_RECOUNT]),
        misread_chance=MISREAD,
    )
