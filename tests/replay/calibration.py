"""Whether players win the night about as often as the bot says that they will."""

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise
from statistics import mean

from sqlalchemy import select

from bot.league.live.forecasts import forecasts_so_far
from bot.league.live.rounds import load_totals
from bot.league.standings.night import load_night
from bot.league.standings.night_race import night_chances
from bot.league.standings.table import winner_ids
from db.league import LeagueEvent

EDGES = (0, 0.02, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95, 1)


async def chances_and_wins(bot, league_id):
    """(card, chance, share of the night won) for each player, at each walkout and each break read."""
    said = []
    async with bot.database.read() as session:
        for event_id in (
            await session.scalars(select(LeagueEvent.event_id).filter_by(league_id=league_id))
        ).all():
            night = await load_night(session, league_id, event_id)
            if night.to_come or not night.decided:
                continue
            totals = await load_totals(session, [entry.bout.id for entry in night.fought])
            winners = winner_ids(night.table)
            for entry in night.fought:
                bout_id, then = entry.bout.id, night.before(entry)
                forecasts = forecasts_so_far(
                    bot.history.snapshot, entry, night.card.event.day, totals[bout_id]
                )
                for forecast in forecasts if totals[bout_id] else forecasts[:1]:
                    for id_, chance in night_chances(then, {bout_id: forecast}).items():
                        said.append((event_id, chance, (id_ in winners) / len(winners)))
    return said


def wrong_certainties(said):
    return [
        f"A chance of {chance:.0%} was wrong."
        for _, chance, won in said
        if chance in (0, 1) and won != chance
    ]


def calibration_table(said):
    """One card's chances rise and fall together, so a row's error goes by its cards and not by its count."""
    rows = defaultdict(list)
    for card, chance, won in said:
        rows[min(bisect_right(EDGES, chance), len(EDGES) - 1) - 1].append((card, chance, won))
    lines = ["Chance to win the night   times  cards   said    won  standard error"]
    for place, (low, high) in enumerate(pairwise(EDGES)):
        if not rows[place]:
            continue
        cards, chances, wins = zip(*rows[place], strict=True)
        misses = defaultdict(float)
        for card, chance, won in rows[place]:
            misses[card] += won - chance
        error = sum(miss**2 for miss in misses.values()) ** 0.5 / len(cards)
        figures = f"{len(cards):>7}{len(misses):>7}{mean(chances):>7.1%}{mean(wins):>7.1%}{error:>8.1%}"
        lines.append(f"{f'{low:.0%} to {high:.0%}':<24}{figures}")
    return "\n".join(lines)
