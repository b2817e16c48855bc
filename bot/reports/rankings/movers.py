"""Who moved in the rankings on a card, as a short post."""

from datetime import date

from analytics.rankings.model import CHAMPION, RANKED, Placing
from analytics.snapshot import Snapshot
from bot.common.text import format_day
from bot.reports.parts.ranking import short_division

MOST_MOVERS = 10


def movers_text(snapshot: Snapshot, day: date) -> str:
    """Plain text with a title for its first line, like a headline. Empty if nobody moved.

    `day` is the card's date in history. The text gives the card's results away.
    """
    if not (movers := snapshot.rankings.movers(day)):
        return ""
    lines = [_line(snapshot.roster[entry.fighter_id].name, entry, day) for entry in movers]
    if len(lines) > MOST_MOVERS:
        lines[MOST_MOVERS - 1 :] = [f"…and {len(lines) - MOST_MOVERS + 1} more, in /rankings."]
    return "\n".join([f"Our rankings after {format_day(day)}", *lines])


def _line(name: str, entry: Placing, day: date) -> str:
    if entry.belt and entry.belt.won == day:
        return f"🏆 {name} is {'interim ' if entry.belt.interim else ''}{entry.division.lower()} champion"
    if entry.previous is None or entry.previous > RANKED:
        return f"▲ {name} enters at {_place(entry.place)} · {short_division(entry.division)}"
    if entry.place > RANKED:
        move = f"leaves the top {RANKED}"
    else:
        move = f"{_place(entry.previous)} → {_place(entry.place)}"
    return f"{'▲' if entry.place < entry.previous else '▼'} {name} {move} · {short_division(entry.division)}"


def _place(place: int) -> str:
    return "champion" if place == CHAMPION else f"#{place}"
