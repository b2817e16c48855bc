"""`/card`: our chance, the best pick and the betting line for each bout, and any result."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import filterfalse

from analytics.names.surnames import surnames
from analytics.points import Call
from analytics.rankings.model import NO_BOOKINGS, Bookings
from analytics.snapshot import Snapshot
from bot.common.text import chance, counted, format_day
from bot.league.cards import Card, CardBout, by_segment
from bot.league.ingest.best_pick import advice_on
from bot.league.wording import NO_WINNER, SEGMENTS, short_call, versus
from bot.reports.base import Report, Table, data_date
from bot.reports.league.card_chart import Line, card_chart
from bot.reports.parts.belts import key_to, mark_of, with_mark
from bot.reports.parts.underdog import UNDERDOG, why_underdog

MARKET_NOTE = "Our chance takes in the betting line, where there is one."


@dataclass(frozen=True)
class BoutForecast:
    """What is said of one bout. Chances are the first-named fighter's."""

    names: tuple[str, str]
    first_chance: float | None
    market: float | None
    pick: Call | None
    points: float | None = None  # Expected. None once the chance and the pick are those frozen at the lock.
    thin: bool = False
    belts: tuple[str, ...] = ("", "")  # Each fighter's mark. Today's would give a past bout's result away.
    underdog: int | None = None  # The side that earns an upset bonus.

    @property
    def odds(self) -> str:
        """Such as "Pereira 62%", said of our favourite."""
        if self.first_chance is None:
            return ""
        favourite = self._of_favourite(self.first_chance)
        return f"We had {favourite}" if self.points is None else favourite

    @property
    def advice(self) -> str:
        if self.pick is None:
            return ""
        call = short_call(self.pick, self.names)
        return f"Bot's pick: {call}" if self.points is None else f"Best: {call}, {self.points:.1f} pts"

    @property
    def reason(self) -> str:
        """Why the pick goes against the chance, if it does."""
        if self.pick is None or self.first_chance is None:
            return ""
        return why_underdog(self.pick, self.first_chance, self.underdog)

    @property
    def small_print(self) -> str:
        """Such as "Line: Pereira 55% · thin data · Pereira (C)"."""
        line = [] if self.market is None else [f"Line: {self._of_favourite(self.market)}"]
        holders = [
            with_mark(name, mark) for name, mark in zip(surnames(self.names), self.belts, strict=True) if mark
        ]
        thin = ["thin data"] if self.thin else []
        return " · ".join(line + thin + holders)

    def _of_favourite(self, first_chance: float) -> str:
        first, second = surnames(self.names)
        if round(first_chance, 2) < 0.5:
            return f"{second} {chance(1 - first_chance)}"
        return f"{first} {chance(first_chance)}"


def card_forecasts(
    snapshot: Snapshot, card: Card, now: datetime, bookings: Bookings = NO_BOOKINGS
) -> dict[int, BoutForecast]:
    """A forecast for each bout that is on, by its id."""
    return {entry.bout.id: bout_forecast(snapshot, card, entry, now, bookings) for entry in card.booked}


def bout_forecast(
    snapshot: Snapshot, card: Card, entry: CardBout, now: datetime, bookings: Bookings
) -> BoutForecast:
    names, market, rules = entry.names, entry.bout.market_first, card.rules_for(entry)
    if card.hide_forecasts and not entry.locked(now) and not entry.result:
        return BoutForecast(names, None, None, None)
    if entry.locked(now) or entry.result or card.event.day <= data_date(snapshot).through:
        # The models may know the result by now, so only what was frozen at the lock is shown.
        hidden = card.hide_best_pick and not entry.locked(now)
        pick = None if hidden else entry.bot_pick
        return BoutForecast(names, entry.league_bout.bot_chance, market, pick, underdog=rules.underdog)
    forecast, best = advice_on(snapshot, entry.bout, card.event.day, rules)
    pick = None if card.hide_best_pick else best.call
    held = map(snapshot.rankings.belts_of, entry.bout.fighter_ids)
    belts = tuple(mark_of(filterfalse(bookings.vacates, each)) for each in held)
    return BoutForecast(
        names, forecast.chance(0), market, pick, best.points, bool(forecast.thin), belts, rules.underdog
    )


def footnotes(forecasts: Collection[BoutForecast]) -> list[str]:
    """What a card's small print means. Those that it doesn't need are empty."""
    return [
        MARKET_NOTE if any(each.market is not None for each in forecasts) else "",
        key_to(mark for each in forecasts for mark in each.belts),
    ]


def card_report(snapshot: Snapshot, card: Card, now: datetime, bookings: Bookings = NO_BOOKINGS) -> Report:
    """The card for its host, from whom nothing is hidden."""
    card = replace(card, hide_best_pick=False, hide_forecasts=False)
    forecasts = card_forecasts(snapshot, card, now, bookings)
    rated = [(entry, forecasts[entry.bout.id]) for entry in card.booked]
    segments = [
        (SEGMENTS[segment], [_line(entry, forecasts[entry.bout.id]) for entry in entries])
        for segment, entries in by_segment(card.booked).items()
    ]
    day = format_day(card.event.day)
    rows = [
        [
            versus(surnames(entry.names)),
            each.odds,
            "\n".join(filter(None, [each.advice, each.reason])),
            _result(entry),
            each.small_print,
        ]
        for entry, each in rated
    ]
    return Report(
        headline=f"{card.event.name}\n{day}",
        small_print=footnotes(forecasts.values()),
        alt="; ".join(" ".join(filter(None, row)) for row in rows),
        draw=partial(
            card_chart, card.event.name, day, segments, data_date(snapshot), counted(len(rows), "bout")
        ),
        tables=[Table("Bouts", ["Bout", "Our favourite", "Pick", "Result", "Notes"], rows)],
        data={
            "event": card.event.name,
            "starts_at": card.event.starts_at,
            "bouts": [
                {
                    "first": entry.bout.first_name,
                    "second": entry.bout.second_name,
                    "rounds": entry.bout.rounds,
                    "segment": entry.bout.segment,
                    "p_market": each.market,
                    "p_first": each.first_chance,
                    "best_pick": each.pick,
                    "result": entry.result,
                }
                for entry, each in rated
            ],
        },
    )


def _result(entry: CardBout) -> str:
    if entry.result is None:
        return ""
    return (
        short_call(entry.result.call, entry.names) if entry.result.call else NO_WINNER[entry.result.outcome]
    )


def _line(entry: CardBout, forecast: BoutForecast) -> Line:
    call = entry.result.call if entry.result else forecast.pick
    otherwise = NO_WINNER.get(entry.result.outcome, "") if entry.result else ""
    return Line(
        surnames(entry.names),
        forecast.first_chance,
        call,
        otherwise,
        entry.result is not None,
        forecast.belts,
        on_underdog=not entry.result and forecast.reason == UNDERDOG,
    )
