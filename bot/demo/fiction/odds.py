"""An invented bookmaker, who has a fair idea of each fighter's hidden skill and never sees a result."""

import math
from random import Random

from bot.demo.fiction.bouts import FictionalBout, dangers

PRICED_SHARE = 0.85
LOG_ODDS_PER_EDGE = 1.0
MISJUDGEMENT = 0.35  # In log odds.
MARGIN = 1.04
METHOD_MARGIN = 1.2


def prices(bout: FictionalBout) -> list[int] | None:
    """American prices on each fighter to win, then on each by knockout, submission and decision.

    None for a bout that wasn't priced.
    """
    random = Random(bout.id)
    if random.random() > PRICED_SHARE:
        return None
    first = 1 / (1 + math.exp(-LOG_ODDS_PER_EDGE * bout.edge - random.gauss(0, MISJUDGEMENT)))
    first = min(max(first, 0.08), 0.92)
    wins = first, 1 - first
    methods = []
    for win, corners in zip(wins, (bout.fighters, bout.fighters[::-1]), strict=True):
        ways = [*(2 * bout.scheduled * danger for danger in dangers(*corners, 0)), 1]
        methods += [METHOD_MARGIN * win * way / sum(ways) for way in ways]
    return [american(chance) for chance in (*(MARGIN * win for win in wins), *methods)]


def american(chance: float) -> int:
    chance = min(max(chance, 0.01), 0.97)
    return round(-100 * chance / (1 - chance) if chance > 0.5 else 100 * (1 - chance) / chance)
