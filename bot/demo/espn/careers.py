"""The stand-in's pages of athletes. A real person's has only what history holds, and so no record."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, lru_cache
from typing import Any

from analytics.history import History
from bot.common.clock import fight_day
from bot.demo.espn.cards import ServedBout, ServedEvent, espn_id, events_of
from bot.demo.espn.replies import UFC, Json, result
from bot.demo.fiction.careers import earlier_career
from bot.feeds.cards import FeedAthlete
from bot.feeds.careers import ProCareer, ProFight

REGIONAL = 3359  # ESPN's id of the league.
LETTERS = {"win": "W", "loss": "L", "draw": "D", "nc": "D"}
REGIONAL_METHODS = {
    "ko": "tko-punches",
    "sub": "submission-rear-naked-choke",
    "dec": "decision---unanimous",
    "": "no-contest",
}

Outing = tuple[ServedEvent, ServedBout]
Outings = dict[str, list[Outing]]  # By athlete.


class Careers:
    """History's events that are not `served` keep their true dates, whatever the `shift`."""

    def __init__(
        self, history: History, served: Sequence[ServedEvent], shift: timedelta, *, fictional: bool
    ) -> None:
        self.lag = timedelta()  # How long after a result a career has it.
        self.elsewhere: defaultdict[str, list[ProFight]] = defaultdict(list)  # More fights, by athlete.
        self._history, self._shift, self._fictional = history, shift, fictional
        self._served = {event.history_id for event in served}
        self._records: dict[object, str] = {}  # A card is asked for thousands of times in a season.

    def page(self, athlete: FeedAthlete, events: Sequence[ServedEvent], now: datetime) -> Json:
        outings = self._outings(athlete, _by_athlete(events), now)
        known = self._known(athlete, outings)
        fights = self._fights(athlete, outings, now - self.lag)
        born, height, reach = known.born, known.height_in, known.reach_in
        facts = {
            "id": athlete.id,
            "displayName": athlete.name,
            "nickname": known.nickname,
            "statsSummary": self._fictional and {"statistics": _statistics(fights.values())},
            "displayHeight": height and "{}' {}\"".format(*divmod(round(height), 12)),
            "displayDOB": born and f"{born.day}/{born.month}/{born.year}",
            "association": known.gym and {"name": known.gym},
            "citizenship": known.country,
            "displayReach": reach and f'{reach:g}"',
            "stance": {"text": known.stance or "--"},
        }
        given = {name: fact for name, fact in facts.items() if fact}
        return {"athlete": given, "events": list(fights), "eventsMap": fights}

    def records(self, events: Sequence[ServedEvent], now: datetime) -> Callable[[FeedAthlete], str]:
        """What gives each athlete's record on a card."""
        served = _by_athlete(events)

        def record(athlete: FeedAthlete) -> str:
            key = (
                athlete.id,
                *self.elsewhere[athlete.id],
                *(bout.shown(now) for _, bout in served[athlete.id]),
            )
            if key not in self._records:
                fights = self._fights(athlete, self._outings(athlete, served, now), now)
                self._records[key] = _statistics(fights.values())[0]["displayValue"]
            return self._records[key]

        return record

    def _outings(self, athlete: FeedAthlete, served: Outings, now: datetime) -> list[Outing]:
        earlier = [(event, bout) for event, bout in self._unserved(athlete) if bout.ends_at < now]
        return sorted([*earlier, *served[athlete.id]], key=lambda outing: outing[1].live_at)

    def _known(self, athlete: FeedAthlete, outings: Sequence[Outing]) -> ProCareer:
        """An athlete's build from history and, if they are fictional, all that history lacks."""
        own = self._builds.get(athlete.id, {}) | {"born": athlete.born}
        known: dict[str, Any] = {name: fact for name, fact in own.items() if fact or name == "nickname"}
        return replace(self._before_the_ufc(athlete, outings), **known)

    def _before_the_ufc(self, athlete: FeedAthlete, outings: Sequence[Outing]) -> ProCareer:
        if not self._fictional or not outings:
            return ProCareer(date.min)
        event, bout = outings[0]
        debut = fight_day(event.starts_at - self._shift)
        return earlier_career(athlete.id, debut, woman=bout.division.startswith("Women"))

    def _fights(self, athlete: FeedAthlete, outings: Sequence[Outing], now: datetime) -> Json:
        """The `eventsMap`: newest first, and with any booked bout."""
        regional = [*self._before_the_ufc(athlete, outings).fights, *self.elsewhere[athlete.id]]
        fights = [
            *(self._in_the_ufc(athlete, *outing, now) for outing in outings),
            *(_regional(number, fight) for number, fight in enumerate(regional)),
        ]
        return {each["uid"]: each for each in sorted(fights, key=lambda each: each["gameDate"], reverse=True)}

    def _in_the_ufc(self, athlete: FeedAthlete, event: ServedEvent, bout: ServedBout, now: datetime) -> Json:
        side, shown = int(bout.athletes[1].id == athlete.id), bout.shown(now)
        is_unserved = (event, bout) in self._unserved(athlete)
        starts_at = event.starts_at - self._shift if is_unserved else event.starts_at
        fight = {
            "id": event.id,
            "uid": f"s:3301~l:{UFC}~e:{event.id}~c:{bout.id}",
            "name": event.name,
            "shortName": event.name.partition(":")[0],
            "gameDate": starts_at.isoformat(timespec="milliseconds"),
            "opponent": {"id": bout.athletes[1 - side].id, "displayName": bout.athletes[1 - side].name},
            "titleFight": bout.title,
        }
        if shown is None:
            return fight
        call = shown.call
        status = {"period": (call and call.round) or bout.rounds_fought, "result": result(bout, now)}
        return fight | {"gameResult": "WL"[call.side != side] if call else "D", "status": status}

    def _unserved(self, athlete: FeedAthlete) -> list[Outing]:
        outings = _in_history(self._history, self._shift)[athlete.id]
        return [(event, bout) for event, bout in outings if event.history_id not in self._served]

    @cached_property
    def _builds(self) -> dict[str, dict[str, Any]]:
        builds = self._history.fighters[["nickname", "height_in", "reach_in", "stance"]]
        rows: dict[Any, Any] = builds.fillna({"height_in": 0, "reach_in": 0}).to_dict("index")
        return {espn_id(fighter_id): row for fighter_id, row in rows.items()}


@lru_cache(maxsize=1)  # The tests make many stand-ins from one history.
def _in_history(history: History, shift: timedelta) -> Outings:
    return _by_athlete(events_of(history, shift))


def _by_athlete(events: Iterable[ServedEvent]) -> Outings:
    outings = defaultdict(list)
    for event in events:
        for bout in event.listed:
            for athlete in bout.athletes:
                outings[athlete.id].append((event, bout))
    return outings


def _regional(number: int, fight: ProFight) -> Json:
    return {
        "uid": f"s:3301~l:{REGIONAL}~e:{number}~c:{number}",
        "name": fight.event,
        "shortName": fight.event,
        "gameDate": datetime.combine(fight.day, time(23), UTC).isoformat(timespec="milliseconds"),
        "gameResult": LETTERS[fight.result],
        "opponent": {"displayName": fight.opponent},
        "status": {"period": fight.round, "result": {"name": REGIONAL_METHODS[fight.method]}},
        "titleFight": False,
    }


def _statistics(fights: Iterable[Json]) -> list[Json]:
    """The record that these entries of an `eventsMap` add up to."""
    counts: Counter[str] = Counter()
    for fight in (each for each in fights if "gameResult" in each):
        letter, how = fight["gameResult"], fight["status"]["result"].get("name", "")
        if how != "no-contest":
            counts[letter] += 1
            counts[f"{letter} by ko"] += "tko" in how
            counts[f"{letter} by sub"] += how.startswith("sub")
    totals = {
        "wins-losses-draws": ("W", "L", "D"),
        "tkos-tkoLosses": ("W by ko", "L by ko"),
        "submissions-submissionLosses": ("W by sub", "L by sub"),
    }
    shown = {name: [counts[key] for key in keys] for name, keys in totals.items()}
    return [
        {"name": name, "value": float(values[0]), "displayValue": "-".join(map(str, values))}
        for name, values in shown.items()
    ]
