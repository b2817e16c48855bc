"""Keeps the bot's own requests under Discord's limits."""

import asyncio
from collections import defaultdict, deque
from datetime import datetime, timedelta
from time import monotonic

REQUESTS_A_SECOND = 40  # Of the 50 that Discord allows.
OLD = timedelta(hours=1)
OLD_EDITS, OLD_EDITS_WINDOW = 3, timedelta(seconds=6)  # For the messages in a channel that are that old.


class Pace:
    """The limit for all servers together."""

    def __init__(self) -> None:
        self._turns: deque[float] = deque(maxlen=REQUESTS_A_SECOND)

    async def wait(self) -> None:
        """Wait until there is room for another request."""
        turn = max(monotonic(), self._turns[0] + 1) if len(self._turns) == REQUESTS_A_SECOND else monotonic()
        self._turns.append(turn)
        await asyncio.sleep(turn - monotonic())


class OldEdits:
    """Each league's latest edits of old messages."""

    def __init__(self) -> None:
        self._times: defaultdict[int, deque[datetime]] = defaultdict(lambda: deque(maxlen=OLD_EDITS))

    def note(self, league_id: int, now: datetime) -> None:
        self._times[league_id].append(now)

    def allow(self, league_id: int, now: datetime) -> bool:
        times = self._times.get(league_id, ())
        return sum(abs(now - time) < OLD_EDITS_WINDOW for time in times) < OLD_EDITS
