"""Whether a player can still finish a card on top, over every way that its remaining bouts can end."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from analytics.points import Call, Method, Rules, full_calls, score

SEARCH_STEPS = 200  # For each player. One who isn't ruled out by then can still win, for all we know.

Points = NDArray[np.int64]


def payouts(picks: Sequence[Call | None], rounds: int, rules: Rules) -> Points:
    """A row for each different way that a bout can pay out, and a column for each player's pick."""
    disqualifications = [Call(side, Method.DQ, round_) for side in (0, 1) for round_ in range(1, rounds + 1)]
    endings = full_calls(rounds) + disqualifications
    paid = np.zeros((len(endings) + 1, len(picks)), np.int64)  # The last row is for a bout with no winner.
    earned = {pick: [score(pick, ending, rules).points for ending in endings] for pick in set(picks) if pick}
    for column, pick in enumerate(picks):
        if pick:
            paid[:-1, column] = earned[pick]
    return np.unique(paid, axis=0)


def can_catch(lead: Points, swings: list[Points]) -> bool:
    """Whether a player's `lead` over every rival can end at zero or more.

    `swings` has an array for each bout to come: a row for each way that it can pay out, holding what the
    player would gain on each rival. The search takes one row from each, the most promising first.
    """
    # The most that the player can gain on each rival, from each bout onwards.
    best_case = [sum(swing.max(axis=0) for swing in swings[bout:]) for bout in range(len(swings) + 1)]

    def steps(lead: Points, bout: int) -> Iterator[bool]:
        """Yields at every step, so that the search can be cut short. True means that a way was found."""
        yield bout == len(swings)
        if bout < len(swings):
            leads = lead + swings[bout]
            worst_margins = (leads + best_case[bout + 1]).min(axis=1)
            for row in np.argsort(-worst_margins):
                if worst_margins[row] >= 0:
                    yield from steps(leads[row], bout + 1)

    if (lead + best_case[0]).min() < 0:
        return False
    search = steps(lead, 0)
    found = any(islice(search, SEARCH_STEPS))
    cut_short = next(search, None) is not None
    return found or cut_short
