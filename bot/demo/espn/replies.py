"""The stand-in's replies, in ESPN's shapes and with its quirks."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from analytics.points import Method
from bot.demo.espn.cards import ROUND, WALKOUTS, ServedBout, ServedEvent
from bot.demo.fiction.odds import MARGIN, METHOD_MARGIN, american
from bot.feeds.cards import FeedAthlete
from bot.feeds.espn.odds import BY_METHOD, TO_WIN

Json = dict[str, Any]

UFC = 3321  # ESPN's id of the league.
LINKS = "http://sports.core.api.espn.pvt/v2/sports/mma"
SEGMENT_NAMES = {"main": "main", "prelims": "prelims1", "early": "prelims2"}
RESULT_NAMES = {
    Method.KO: "kotko",
    Method.SUB: "submission",
    Method.DEC: "decision---unanimous",
    Method.DQ: "dq",
    "draw": "draw",
    "nc": "no-contest",
}
CALENDAR_OFFSET = timedelta(hours=3)  # ESPN's calendar is this much later than an event's start.
CLOCK_SETTLES = timedelta(minutes=2)
BOOKMAKER = {"id": "100"}
VICTORY_METHODS = ("koTkoDq", "submission", "points")


def fightcenter(event: ServedEvent, now: datetime, record_of: Callable[[FeedAthlete], str]) -> Json:
    cards: Json = {}
    for number, bout in enumerate(event.listed, start=1):
        name = SEGMENT_NAMES[bout.segment]
        segment = cards.setdefault(name, {"name": name, "cardSegment": name, "competitions": []})
        segment["competitions"].append(
            {
                "id": bout.id,
                "date": event.starts[bout.segment].isoformat(timespec="milliseconds"),
                "type": {"text": bout.division} if bout.division else None,
                **({"types": [{"text": f"UFC {bout.division} Title"}]} if bout.title else {}),
                "cardSegment": {"name": name},
                "matchNumber": number,
                "note": bout.division or None,
                "status": {**_status(bout, now), "result": result(bout, now)},
                **_judges(bout, now),
                "competitors": [
                    {
                        **competitor,
                        "displayRecord": record_of(athlete),
                        **_bets(bout, bout.athletes.index(athlete)),
                    }
                    for athlete, competitor in _competitors(bout, now)
                ],
            }
        )
    date = event.starts_at.isoformat(timespec="milliseconds")
    return {"event": {"id": event.id, "name": event.name, "date": date}, "cards": cards}


def scoreboard(year: list[ServedEvent], day: list[ServedEvent], now: datetime) -> Json:
    calendar = [
        {
            "label": event.name,
            "startDate": _minute(event.starts_at + CALENDAR_OFFSET),
            "event": {"$ref": f"{LINKS}/leagues/ufc/events/{event.id}?lang=en&region=us"},
        }
        for event in year
    ]
    events = [
        {
            "id": event.id,
            "name": event.name,
            "date": _minute(event.starts_at),
            "competitions": [
                {
                    "id": bout.id,
                    "date": _minute(event.starts[bout.segment]),
                    "format": {"regulation": {"periods": bout.rounds}},
                    "status": _status(bout, now),
                    "competitors": [competitor for _, competitor in _competitors(bout, now)],
                }
                for bout in reversed(event.listed)
            ],
        }
        for event in day
    ]
    return {"leagues": [{"id": str(UFC), "slug": "ufc", "calendar": calendar}], "events": events}


def odds(bout: ServedBout) -> Json:
    if bout.first_chance is None:
        return {"count": 0, "items": []}

    def price(side: int) -> Json:
        line, ways = _american_prices(bout, side)
        current: Json = {"moneyLine": _price(line)}
        if ways:
            current["victoryMethod"] = dict(zip(VICTORY_METHODS, map(_price, ways), strict=True))
        link = {"$ref": f"{LINKS}/athletes/{bout.athletes[side].id}?lang=en"}
        return {"moneyLine": line, "current": current, "athlete": link}

    item = {"provider": BOOKMAKER, "homeAthleteOdds": price(0), "awayAthleteOdds": price(1)}
    return {"count": 1, "items": [item]}


def _price(line: int) -> Json:
    return {"american": "EVEN" if abs(line) == 100 else f"{line:+}"}


def _bets(bout: ServedBout, side: int) -> Json:
    """One side's prices, as a card's own reply has them."""
    if bout.first_chance is None or not bout.priced_on_card:
        return {}
    line, ways = _american_prices(bout, side)
    bets = [
        {"type": kind, "values": [{"odds": _price(price)["american"]}]}
        for kind, price in zip((TO_WIN, *BY_METHOD), (line, *ways), strict=False)
    ]
    return {"bets": {"provider": BOOKMAKER, "odds": bets}}


def _american_prices(bout: ServedBout, side: int) -> tuple[int, list[int]]:
    """One side's price to win, and any by method."""
    assert bout.first_chance is not None
    chance = 1 - bout.first_chance if side else bout.first_chance
    ways = bout.method_chances[3 * side :][:3]
    return american(chance * MARGIN), [american(way * METHOD_MARGIN) for way in ways]


def _competitors(bout: ServedBout, now: datetime) -> list[tuple[FeedAthlete, Json]]:
    """A bout's two athletes, with their JSON.

    The second corner comes first, as it often does at ESPN: only `order` tells them apart.
    """
    shown = bout.shown(now)
    winner = shown.call.side if shown and shown.call else None
    competitors = []
    for order, side in zip((2, 1), (0, 1) if bout.swapped else (1, 0), strict=True):
        athlete = bout.athletes[side]
        names = {"displayName": athlete.name, "fullName": athlete.name}
        competitors.append(
            (athlete, {"id": athlete.id, "order": order, "winner": side == winner, "athlete": names})
        )
    return competitors


def _status(bout: ServedBout, now: datetime) -> Json:
    period, clock = bout.round_at(now), 0.0
    left = (bout.bell(period) + ROUND - min(now, bout.horn(period))).total_seconds()
    if bout.state == "cancelled":
        name, state, period = "CANCELED", "post", 0
    elif shown := bout.shown(now):
        ended = shown.call.round if shown.call else None
        name, state, period = "FINAL", "post", ended or bout.rounds
        # At first ESPN may go on showing the time left.
        clock = left if now < bout.ends_at + CLOCK_SETTLES else ROUND.seconds - left
    elif period:
        fighting = now < bout.horn(period)
        name = "IN_PROGRESS" if fighting and period != bout.faults.stuck_round else "END_OF_ROUND"
        lag = (now - max(bout.last_update(now), bout.bell(period))).total_seconds() if fighting else 0
        state, clock = "in", left + lag
    elif now >= bout.live_at:
        name, state = "PRE_FIGHT" if now < bout.live_at + WALKOUTS / 2 else "FIGHTERS_WALKING", "in"
    else:
        name, state = "SCHEDULED", "pre"
    return {
        "period": period,
        "clock": str(float(int(max(clock, 0)))),
        "type": {"name": f"STATUS_{name}", "state": state, "completed": name == "FINAL"},
    }


def _judges(bout: ServedBout, now: datetime) -> Json:
    cards = (f"{second}-{first}" if bout.swapped else f"{first}-{second}" for first, second in bout.judges)
    return {"judgesScores": " | ".join(cards)} if bout.judges and bout.shown(now) else {}


def result(bout: ServedBout, now: datetime) -> Json:
    shown = bout.shown(now)
    if shown is None:
        return {}
    kind = shown.call.method if shown.call else str(shown.outcome)
    name = shown.method_name or RESULT_NAMES.get(kind or "")
    if not name:
        return {}
    if kind is Method.DEC and bout.detail in ("Split", "Majority") and not shown.method_name:
        name = f"decision---{bout.detail.lower()}"
    described = {"description": bout.detail} if bout.detail and kind is not Method.DEC else {}
    return {"name": name, "displayName": name.replace("---", " - ").title(), **described}


def _minute(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%MZ}"
