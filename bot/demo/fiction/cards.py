"""An invented promotion: it signs fighters, books them on Saturdays and lets them go."""

from calendar import SATURDAY
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

import numpy as np

from bot.demo.fiction.bouts import FictionalBout, play_bout
from bot.demo.fiction.fighters import DIVISIONS, Division, FictionalFighter, Scout, invent_id

CARDS_A_YEAR = 26
REST = timedelta(days=90)
VETERAN_REST = timedelta(days=56)
RETIREMENT_AGE = 39
CUT_AT_STREAK = -3
ROSTER_PER_SHARE = 2.4
SHORTLIST = 6

# Every history has these people, so that whatever shows a fighter meets the awkward cases.
VETERAN = "Augustin Ironside"
LONG_NAME = "Maximiliano Featherstonehaugh-Wojciechowski"
ACCENTED = "Łukasz Żółkiewski"
NAMESAKE = "Bruno Salgueiro"
DEBUTANT = "Tycho Newcombe"  # Signed, and yet to fight.
CAST = (
    (VETERAN, "Lightweight"),
    (LONG_NAME, "Lightweight"),
    (ACCENTED, "Welterweight"),
    (NAMESAKE, "Flyweight"),
    (NAMESAKE, "Middleweight"),
)


@dataclass(frozen=True)
class FictionalCard:
    id: str
    name: str
    day: date
    bouts: list[FictionalBout]  # The main event first.


class Promotion:
    def __init__(self, seed: int, scale: float) -> None:
        self.fighters: list[FictionalFighter] = []
        self.cards: list[FictionalCard] = []
        self._scale = scale
        self._random = Random(seed)
        self._dice = np.random.default_rng(seed)
        self._scout = Scout(self._random)
        # Each roster runs from the longest idle to the latest to fight.
        self._rosters: dict[Division, list[FictionalFighter]] = {division: [] for division in DIVISIONS}
        self._cast: list[FictionalFighter] = []

    def run(self, until: date, years: int) -> None:
        """Stages every card; the last is on the last Saturday up to `until`."""
        last = until - timedelta(days=(until.weekday() - SATURDAY) % 7)
        count = max(1, round(years * CARDS_A_YEAR * self._scale))
        days = [last - timedelta(weeks=back * 52 * years // count) for back in reversed(range(count))]
        for name, division in CAST:
            fighter = self._named(name, division, days[0])
            fighter.born = days[0] - timedelta(days=365 * 23)
            fighter.skill = abs(fighter.skill) + 0.3
            self._cast.append(fighter)
            self._rosters[fighter.division].append(fighter)
        for day in days:
            self._stage(day)
        self._named(DEBUTANT, "Lightweight", last)

    def _named(self, name: str, division: str, day: date) -> FictionalFighter:
        fighter = self._sign(next(known for known in DIVISIONS if known.name == division), day)
        fighter.first, fighter.last = name.split()
        return fighter

    def _sign(self, division: Division, day: date) -> FictionalFighter:
        self.fighters.append(self._scout.find(division, day))
        return self.fighters[-1]

    def _stage(self, day: date) -> None:
        shares = [division.share for division in DIVISIONS]
        divisions = self._random.choices(DIVISIONS, shares, k=self._random.randint(10, 12))
        pairs = [self._match(division, day) for division in divisions]
        pairs.sort(key=lambda pair: -sum(fighter.streak + fighter.bouts / 4 for fighter in pair))
        number = len(self.cards) + 1
        bouts = [
            FictionalBout(
                invent_id(self._random), pair, 3 if place else 5, title=not place and number % 3 == 0
            )
            for place, pair in enumerate(pairs)
        ]
        bouts[0].interim = number % 15 == 0
        for bout in bouts:
            play_bout(bout, day, self._dice)
            self._record(bout, day)
        name = f"Fiction Night {number}: {pairs[0][0].last} vs. {pairs[0][1].last}"
        self.cards.append(FictionalCard(invent_id(self._random), name, day, bouts))

    def _match(self, division: Division, day: date) -> tuple[FictionalFighter, FictionalFighter]:
        """Two rested fighters in like form, or newcomers while the roster is short."""
        roster = self._rosters[division]
        rested = [fighter for fighter in roster[:SHORTLIST] if day - fighter.last_fought >= REST]
        self._random.shuffle(rested)
        veteran = self._cast[0]
        if veteran in roster and veteran not in rested and day - veteran.last_fought >= VETERAN_REST:
            rested.insert(0, veteran)
        if len(roster) < division.share * ROSTER_PER_SHARE * self._scale and self._random.random() < 0.6:
            rested.insert(0, self._sign(division, day))
        while len(rested) < 2:
            rested.append(self._sign(division, day))
        one = rested[0]
        other = min(rested[1:], key=lambda fighter: abs(fighter.streak - one.streak))
        self._rosters[division] = [fighter for fighter in roster if fighter not in (one, other)]
        return (one, other) if self._random.random() < 0.5 else (other, one)

    def _record(self, bout: FictionalBout, day: date) -> None:
        for fighter, result in zip(bout.fighters, bout.outcome.split("/"), strict=True):
            fighter.bouts += 1
            fighter.last_fought = day
            if result == "W":
                fighter.streak = max(fighter.streak, 0) + 1
            elif result == "L":
                fighter.streak = min(fighter.streak, 0) - 1
            let_go = (
                fighter.streak <= CUT_AT_STREAK
                or fighter.age(day) > RETIREMENT_AGE
                or self._random.random() < 0.03
            )
            if fighter in self._cast or not let_go:
                self._rosters[fighter.division].append(fighter)
