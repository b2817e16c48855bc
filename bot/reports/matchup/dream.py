"""Dream fights: two fighters in their primes, or pound for pound."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from analytics.forecast.forecaster import Forecaster
from bot.reports.parts.career import Career


@dataclass(frozen=True)
class Dream:
    """How a matchup departs from a real bout. By default it doesn't."""

    primes: tuple[date | None, date | None] = (None, None)  # For each side that is taken at their best.
    pound_for_pound: bool = False
    away: tuple[int, ...] = ()  # The sides whose retirement brought the primes about, unasked.

    @property
    def in_primes(self) -> bool:
        return any(self.primes)

    @property
    def terms(self) -> list[str]:
        terms = {"pound for pound": self.pound_for_pound, "in their primes": self.in_primes}
        return [term for term, applies in terms.items() if applies]

    def explanation(self, careers: Sequence[Career], names: Sequence[str]) -> list[str]:
        """Why primes are used, when they were, and how far to trust them."""
        when = " and ".join(
            f"{name} in {day.year} ({career.ufc_record_on(day)})"
            for name, career, day in zip(names, careers, self.primes, strict=True)
            if day
        )
        if not when:
            return []
        opening = "This takes"
        if len(self.away) > 1:
            opening = "Both have retired or been away for years, so this takes"
        elif self.away:
            (side,) = self.away
            since = careers[side].outings[-1].date.year
            opening = f"{names[side]} has retired or been away since {since}, so this takes"
        return [
            f"{opening} their peak ratings: {when}. No real bout can test that, so it is drawn towards 50–50."
        ]


def dream_of(forecaster: Forecaster, careers: Sequence[Career], *, primes: bool | None) -> Dream:
    """For a pairing that isn't booked. Unless `primes` says, they are used if either has retired."""
    first, second = (forecaster.id_or_debutant(each.fighter.id) for each in careers)
    divisions = careers[0].fighter.division, careers[1].fighter.division
    away = tuple(side for side, each in enumerate((first, second)) if forecaster.retired(each))
    at_best = forecaster.primes_by_default(first, second) if primes is None else primes
    return Dream(
        (forecaster.prime(first), forecaster.prime(second)) if at_best else (None, None),
        forecaster.size_gap(first, second, divisions, primes=at_best),
        away if primes is None else (),
    )
