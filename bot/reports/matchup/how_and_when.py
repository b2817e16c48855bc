"""The second picture of "How it ends": when each has won and lost, their pace, and the splits that apply."""

from collections.abc import Sequence

from analytics.records.splits import HowAndWhen, splits
from analytics.snapshot import Snapshot
from analytics.styles.model import SHORT_NAMES
from bot.common.text import UNKNOWN, clock
from bot.league.wording import SHORT_METHODS
from bot.reports.matchup.pair import Pair
from bot.reports.parts.duel import Comparison
from bot.reports.parts.how_and_when import PACE, pace_text, record_text


def how_and_when_panels(
    snapshot: Snapshot, pair: Pair, both: Sequence[HowAndWhen]
) -> dict[str, list[Comparison]]:
    """Rows by their title. There are none for two debutants."""
    if not any(career.outings for career in pair.careers):
        return {}
    finished_in = sorted({number for each in both for _, number in each.endings if number})
    return {
        "How and when": [
            *(
                Comparison(f"Round {number}", [_finishes(each, number) for each in both])
                for number in finished_in
            ),
            Comparison("Decision", [record_text(each.endings.get(("dec", None))) for each in both]),
            Comparison("Average fight", [clock(each.average_seconds) for each in both]),
            Comparison(PACE, [pace_text(each) for each in both]),
        ],
        "Splits": _splits(snapshot, pair),
    }


def _finishes(own: HowAndWhen, round_number: int) -> str:
    """Such as "KO 3–1 · Sub 0–1"."""
    records = {
        label: own.endings.get((method.value, round_number)) for method, label in SHORT_METHODS.items()
    }
    return " · ".join(f"{label} {record_text(each)}" for label, each in records.items() if each) or UNKNOWN


def _splits(snapshot: Snapshot, pair: Pair) -> list[Comparison]:
    both = [splits(snapshot.record_book, career.fighter.id) for career in pair.careers]
    rows = [
        Comparison(kind, [record_text(each["bouts"][kind]) for each in both]) for kind in both[0]["bouts"]
    ]
    opponents = pair.careers[::-1]
    stances = [each.stance for each in opponents]
    styles = [_main_style(snapshot, each.fighter.id) for each in opponents]
    for group, faced, title in (("stances", stances, "Stance faced"), ("styles", styles, "Style faced")):
        names = [SHORT_NAMES.get(kind, kind).replace("\n", " ") or UNKNOWN for kind in faced]
        records = [record_text(own[group].get(kind)) for own, kind in zip(both, faced, strict=True)]
        rows += [Comparison(title, names), Comparison("Against it", records)]
    return rows


def _main_style(snapshot: Snapshot, fighter_id: str) -> str:
    breakdown = snapshot.styles.breakdown(fighter_id)
    return breakdown.top if breakdown and not breakdown.thin else ""
