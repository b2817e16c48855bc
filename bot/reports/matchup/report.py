"""`/matchup`: the dashboard for two fighters, a page at a time."""

from dataclasses import dataclass, field, replace
from datetime import date

from analytics.forecast.forecaster import Builds
from analytics.forecast.outlook import Forecast, MethodPrices
from analytics.history import DIVISIONS
from analytics.matchup import USUAL_ROUNDS
from analytics.names.roster import short_names
from analytics.points import STANDARD_RULES, Rules
from analytics.snapshot import Snapshot
from bot.common.errors import CagesideError
from bot.common.text import chance, counted, format_day
from bot.reports.base import Link, Lookup, Report, data_date
from bot.reports.matchup.advice import Advice
from bot.reports.matchup.dream import Dream, dream_of
from bot.reports.matchup.finish import finish_report
from bot.reports.matchup.form import form_report
from bot.reports.matchup.overview import overview_report
from bot.reports.matchup.pair import Pair
from bot.reports.matchup.stats import stats_report
from bot.reports.matchup.styles import styles_report
from bot.reports.parts.belts import NeedsBookings, belts_note
from bot.reports.parts.career_source import career
from bot.reports.parts.record import provisional_note
from bot.reports.parts.statistics import WINDOW_BUTTONS
from bot.reports.parts.updates import NeedsUpdates

PAGES = {
    "overview": "Overview",
    "finish": "How it ends",
    "styles": "Styles",
    "form": "Form",
    "stats": "Stats",
}
FORECAST_PAGES = ("overview", "finish")  # The others are of whole careers, in a dream fight too.


def pages_shown(forecast_hidden: bool) -> dict[str, str]:
    return {page: label for page, label in PAGES.items() if not (forecast_hidden and page in FORECAST_PAGES)}


@dataclass(frozen=True)
class Booking:
    """What a league adds to a matchup. All but the first two are known only for a bout on a card."""

    rules: Rules = STANDARD_RULES
    pick_hidden: bool = False
    rounds: int | None = None
    day: date | None = None
    division: str | None = None
    market: float | None = None  # The first fighter's chance.
    method_prices: MethodPrices | None = None
    builds: Builds = (None, None)
    forecast_hidden: bool = False
    # The event's id and the bout's, while it takes picks. No picture depends on it.
    open_bout: tuple[int, int] | None = field(default=None, compare=False)

    def swapped(self) -> "Booking":
        """The same, with the other fighter first."""
        prices = self.method_prices and self.method_prices[3:] + self.method_prices[:3]
        market = None if self.market is None else 1 - self.market
        return replace(self, market=market, method_prices=prices, builds=self.builds[::-1])


@dataclass(frozen=True)
class Matchup(NeedsUpdates, NeedsBookings, Lookup):
    first_id: str
    second_id: str
    rounds: int | None = None
    page: str = "overview"
    window: str = "career"
    primes: bool | None = None  # None takes them only if a fighter has retired.
    booking: Booking = field(default=Booking(), kw_only=True)

    title = "Matchup"

    @property
    def fighters_to_update(self) -> list[str]:
        return [self.first_id, self.second_id]

    def report(self, snapshot: Snapshot) -> Report:
        # A booked bout is shown as it looked going in, on the night too.
        updates = self.updates.before(self.booking.day) if self.booking.day else self.updates
        careers = (
            career(snapshot, self.first_id, updates, self.bookings),
            career(snapshot, self.second_id, updates, self.bookings),
        )
        if self.first_id == self.second_id:
            raise CagesideError(f"That is {careers[0].fighter.name} twice. Name two different fighters.")
        booking, source = self.booking, data_date(snapshot)
        dream = Dream() if booking.day else dream_of(snapshot.forecaster, careers, primes=self.primes)
        on = booking.day or source.through
        builds = booking.builds if booking.day else (careers[0].build, careers[1].build)
        names = short_names(careers[0].fighter, careers[1].fighter)
        if booking.forecast_hidden:
            return self._without_forecast(snapshot, Pair(careers, names, on, format_day(on), source, dream))
        forecast = self._forecast(snapshot, dream, builds)
        pair = Pair(careers, names, on, self._note(forecast, dream), source, dream)
        no_pick = booking.pick_hidden or dream.pound_for_pound
        advice = Advice(
            [] if no_pick else forecast.best_picks(booking.rules), booking.pick_hidden, booking.rules.underdog
        )
        page = {
            "overview": lambda: overview_report(pair, forecast, advice),
            "finish": lambda: finish_report(snapshot, pair, forecast, advice),
            "styles": lambda: styles_report(snapshot, pair, self.window),
            "form": lambda: form_report(snapshot, pair),
            "stats": lambda: stats_report(snapshot, pair, self.window),
        }[self.page]()
        first, second = (f"{careers[side].fighter.name} {chance(forecast.chance(side))}" for side in (0, 1))
        terms = f"{', '.join(dream.terms).capitalize()}: " if dream.terms else ""
        return replace(
            page,
            headline=f"{terms}{first} vs {second}\n{page.headline}",
            small_print=self._small_print(pair, forecast),
            alt=f"{', '.join(['Chance to win', *dream.terms])}: {first}, {second}. {page.alt}",
            data={
                "a": careers[0].summary(),
                "b": careers[1].summary(),
                "p_a": forecast.chance(0),
                "p_b": forecast.chance(1),
                "rounds": forecast.rounds,
                "primes": dream.primes if dream.in_primes else None,
                "pound_for_pound": dream.pound_for_pound,
                **page.data,
            },
            links=[self.links("page", PAGES), self._options(pair)],
        )

    def _without_forecast(self, snapshot: Snapshot, pair: Pair) -> Report:
        """The pages of facts alone. Form stands in for those of the forecast."""
        if self.page == "styles":
            page = styles_report(snapshot, pair, self.window)
        elif self.page == "stats":
            page = stats_report(snapshot, pair, self.window, with_six_stat=False)
        else:
            page = form_report(snapshot, pair)
        return replace(
            page,
            headline=f"{' vs '.join(each.fighter.name for each in pair.careers)}\n{page.headline}".strip(),
            small_print=["Forecasts are hidden here until the bout locks.", provisional_note(*pair.careers)],
            links=[self.links("page", pages_shown(forecast_hidden=True)), self._options(pair)],
        )

    def _forecast(self, snapshot: Snapshot, dream: Dream, builds: Builds) -> Forecast:
        booking = self.booking
        rounds = self.rounds or booking.rounds or USUAL_ROUNDS
        # A booking outlasts its night by some hours, in which history can reach that day.
        still_to_come = booking.day and booking.day > snapshot.history.last_day
        forecast = snapshot.forecast(
            snapshot.roster[self.first_id],
            snapshot.roster[self.second_id],
            rounds=rounds,
            on=booking.day if still_to_come else None,
            division=booking.division if booking.division in DIVISIONS else None,
            primes=dream.in_primes,
            builds=builds,
        )
        # Method prices are for the booked length: a longer bout has fewer decisions.
        return forecast.with_market(
            booking.market, booking.method_prices if rounds == booking.rounds else None
        )

    def _note(self, forecast: Forecast, dream: Dream) -> str:
        parts = [counted(forecast.rounds, "round"), *(dream.terms if self.page in FORECAST_PAGES else [])]
        return " · ".join(parts + ([format_day(self.booking.day)] if self.booking.day else []))

    def _small_print(self, pair: Pair, forecast: Forecast) -> list[str]:
        lines = []
        if (line := forecast.market) is not None:
            first, second = pair.names
            lines.append(
                f"Our chance takes in the betting line: {first} {chance(line)}, {second} {chance(1 - line)}."
            )
        if self.primes and self.booking.day:
            lines.append("This bout is booked, so both are taken as they are, and not in their primes.")
        lines.append(provisional_note(*pair.careers))
        if self.page == "overview":
            lines.append(belts_note(each.fighter for each in pair.careers))
        return lines

    def _options(self, pair: Pair) -> list[Link]:
        """The buttons below the pages'."""
        if self.page in ("styles", "stats"):
            return self.links("window", WINDOW_BUTTONS)
        if (
            self.page not in FORECAST_PAGES
            or self.booking.day
            or not any(each.outings for each in pair.careers)
        ):
            return []
        return self.links(
            "primes", {False: "As they are today"} if pair.dream.in_primes else {True: "In their primes"}
        )
