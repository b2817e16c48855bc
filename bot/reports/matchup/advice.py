"""What a matchup advises, and what it warns of."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.forecast.forecaster import ENOUGH_BOUTS
from analytics.forecast.outlook import Forecast, RatedPick
from analytics.points import Call
from analytics.stelor.ratings import ACTIVE_DAYS
from bot.common.text import chance, counted
from bot.league.wording import METHODS, long_call
from bot.reports.matchup.pair import Pair
from bot.reports.parts.underdog import on_underdog


@dataclass(frozen=True)
class Advice:
    """`picks` run best first. There are none while a league has them `hidden`, or pound for pound."""

    picks: Sequence[RatedPick]
    hidden: bool
    underdog: int | None = None  # The side that earns an upset bonus.

    @property
    def best(self) -> Call | None:
        return self.picks[0].call if self.picks else None


def verdict(pair: Pair, forecast: Forecast, advice: Advice) -> list[str]:
    """The best pick, and why if it goes against the chance to win. Or else why there is none."""
    if advice.hidden:
        return ["The best pick is hidden until the bout locks."]
    if not advice.picks:
        return ["No such bout would be booked, so weight is left out and there is no best pick."]
    best = advice.picks[0]
    lines = [f"Best pick: {long_call(best.call, pair.names)} ({best.points:.2f} expected points)."]
    side, method = best.call.side, best.call.method
    if side == advice.underdog:
        lines.append(f"That counts the upset bonus for {pair.names[side]}.")
    elif method and on_underdog(best.call, forecast.chance(0)):
        share = chance(forecast.chance(side, method) / forecast.chance(side))
        lines.append(
            f"{pair.names[side]} is the underdog, but easier to call: "
            f"{share} of that chance is by {METHODS[method]}."
        )
    return lines


def caveats(pair: Pair, forecast: Forecast) -> list[str]:
    """What there is too little of to go on, for each fighter."""
    return list(filter(None, (_caveat(pair, forecast, side) for side in (0, 1))))


def _caveat(pair: Pair, forecast: Forecast, side: int) -> str:
    name, outings, bouts = pair.names[side], pair.careers[side].outings, forecast.bouts[side]
    if not outings:
        basis = "is little more than a guess" if forecast.market is None else "rests on the betting line"
        lacks = "official figures yet" if pair.careers[side].provisional else "UFC bouts"
        return f"{name} has no {lacks}, so this {basis}."
    if bouts < ENOUGH_BOUTS:
        few = f"only {counted(bouts, 'UFC bout')}"
        return f"Thin evidence: {name} " + (f"peaked after {few}." if bouts < len(outings) else f"has {few}.")
    if pair.dream.in_primes:
        return f"Thin evidence: {name} had little cage time by then." if side in forecast.thin else ""
    if (pair.day - outings[-1].date).days > 2 * ACTIVE_DAYS:
        return f"{name} last fought in {outings[-1].date.year}, and is judged at today's age."
    return f"Thin evidence: {name} has little recent cage time." if side in forecast.thin else ""
