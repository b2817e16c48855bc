"""How and when a fighter's bouts end, and their record in each kind of bout, in words."""

import math

from analytics.records.splits import FIRST_LATE_ROUND, HowAndWhen, WonLost
from analytics.text import won_lost
from bot.common.text import UNKNOWN, counted

FEWEST_LONG_FIGHTS = 3  # For a sentence about a fighter's pace.
STEADY = 0.1  # A smaller change in pace is none.
PACE = f"Pace from R{FIRST_LATE_ROUND}"


def record_text(record: WonLost | None) -> str:
    return won_lost(*record) if record and any(record) else UNKNOWN


def pace_change(own: HowAndWhen) -> float:
    """Late strikes landed a minute, as a share more or less than early."""
    return own.late / own.early - 1 if own.early > 0 else math.nan


def pace_text(own: HowAndWhen) -> str:
    change = pace_change(own)
    return UNKNOWN if math.isnan(change) else f"{round(100 * change):+}%".replace("-", "−")


def pace_sentence(name: str, own: HowAndWhen) -> str:
    change = pace_change(own)
    if math.isnan(change) or own.long_fights < FEWEST_LONG_FIGHTS:
        return ""
    verb = "keeps pace" if abs(change) < STEADY else "speeds up" if change > 0 else "slows down"
    return (
        f"{name} {verb}: {own.early:.1f} strikes a minute early and {own.late:.1f} from round "
        f"{FIRST_LATE_ROUND}, in {counted(own.long_fights, 'fight')} that got there."
    )
