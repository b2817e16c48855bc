"""A history of fictional fighters, as the mirror's files and the file of past lines, for the real loaders."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

from analytics.history import History
from analytics.sources.mirror.files import EVENTS, LISTINGS, NAMES, RESULTS, STATS, TAPES
from analytics.sources.odds import read as odds
from analytics.sources.odds.match import match_lines
from analytics.sources.read import read_history
from bot.common.text import clock
from bot.demo.fiction.bouts import Count, FictionalBout, RoundCounts
from bot.demo.fiction.cards import DEBUTANT, LONG_NAME, NAMESAKE, VETERAN, FictionalCard, Promotion
from bot.demo.fiction.fighters import FictionalFighter
from bot.demo.fiction.odds import prices
from bot.feeds.odds import FILE as ODDS

__all__ = ["DEBUTANT", "HEADERS", "LONG_NAME", "NAMESAKE", "VETERAN", "read_fiction", "write_history"]

SITE = "http://fiction.invalid"
HEADERS = {
    EVENTS: "EVENT,URL,DATE,LOCATION",
    LISTINGS: "EVENT,BOUT,URL",
    RESULTS: "EVENT,BOUT,OUTCOME,WEIGHTCLASS,METHOD,ROUND,TIME,TIME FORMAT,REFEREE,DETAILS,URL",
    STATS: "EVENT,BOUT,ROUND,FIGHTER,KD,SIG.STR.,SIG.STR. %,TOTAL STR.,TD,TD %,SUB.ATT,REV.,CTRL,"
    "HEAD,BODY,LEG,DISTANCE,CLINCH,GROUND",
    NAMES: "FIRST,LAST,NICKNAME,URL",
    TAPES: "FIGHTER,HEIGHT,WEIGHT,REACH,STANCE,DOB,URL",
}
ODDS_HEADER = ("date", *odds.NAMES, *odds.TO_WIN, *odds.BY_METHOD)

Row = Sequence[object]


def write_history(
    folder: Path, *, until: date, years: int = 8, seed: int = 1, scale: float = 1, withhold: int = 0
) -> None:
    """About 290 bouts a year times `scale`, the last on the last Saturday up to `until`.

    The same arguments give the same files. `withhold` leaves out that many of the newest cards and changes
    nothing else, like the mirror on an earlier day.
    """
    promotion = Promotion(seed, scale)
    promotion.run(until, years)
    cards = promotion.cards[::-1][withhold:]
    bouts = [(card, bout) for card in cards for bout in card.bouts]
    fighters = sorted(promotion.fighters, key=lambda fighter: fighter.last)
    tables: dict[str, Iterable[Row]] = {
        EVENTS: (
            (card.name, f"{SITE}/event-details/{card.id}", f"{card.day:%B %d, %Y}", "Nowhere")
            for card in cards
        ),
        LISTINGS: ((card.name, _billing(bout), _bout_url(bout)) for card, bout in bouts),
        RESULTS: (_result(card, bout) for card, bout in bouts),
        STATS: (row for card, bout in bouts for row in _statistics(card, bout)),
        NAMES: (
            (fighter.first, fighter.last, fighter.nickname, _fighter_url(fighter)) for fighter in fighters
        ),
        TAPES: map(_tape, fighters),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        _write(folder / name, HEADERS[name].split(","), rows)
    lines = (
        (card.day, *(fighter.name for fighter in bout.fighters), *priced)
        for card, bout in bouts
        if (priced := prices(bout))
    )
    _write(folder / ODDS, ODDS_HEADER, lines)


def read_fiction(folder: Path) -> History:
    """What `write_history` wrote, lines included."""
    history = read_history(folder)
    return history.with_lines(match_lines(odds.read_odds(folder / ODDS, []), history))


def _write(path: Path, header: Row, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def _billing(bout: FictionalBout) -> str:
    return " vs. ".join(fighter.name for fighter in bout.fighters)


def _bout_url(bout: FictionalBout) -> str:
    return f"{SITE}/fight-details/{bout.id}"


def _fighter_url(fighter: FictionalFighter) -> str:
    return f"{SITE}/fighter-details/{fighter.id}"


def _result(card: FictionalCard, bout: FictionalBout) -> Row:
    division = bout.fighters[0].division.name
    return (
        f"{card.name} ",
        _billing(bout),
        bout.outcome,
        f"{'Interim ' * bout.interim}{division} Title Bout" if bout.title else f"{division} Bout",
        f"{bout.method} ",
        len(bout.rounds),
        clock(bout.end_seconds),
        f"{bout.scheduled} Rnd ({'-'.join('5' * bout.scheduled)})",
        "Rex Whistler",
        bout.details,
        _bout_url(bout),
    )


def _statistics(card: FictionalCard, bout: FictionalBout) -> Iterator[Row]:
    for side, fighter in enumerate(bout.fighters):
        for number, both in enumerate(bout.rounds, 1):
            yield card.name, _billing(bout), f"Round {number}", fighter.name, *_cells(both[side])


def _cells(counts: RoundCounts) -> Row:
    return (
        counts.knockdowns,
        _of(counts.significant),
        _percent(counts.significant),
        _of(counts.total),
        _of(counts.takedowns),
        _percent(counts.takedowns),
        counts.submissions,
        counts.reversals,
        clock(counts.control),
        *map(_of, counts.targets + counts.ranges),
    )


def _of(count: Count) -> str:
    return f"{count[0]} of {count[1]}"


def _percent(count: Count) -> str:
    return f"{count[0] / count[1]:.0%}" if count[1] else "---"


def _tape(fighter: FictionalFighter) -> Row:
    return (
        fighter.name,
        f"{fighter.height // 12}' {fighter.height % 12}\"",
        f"{fighter.division.pounds} lbs.",
        "--" if fighter.name == DEBUTANT else f'{fighter.reach}"',
        fighter.stance,
        f"{fighter.born:%b %d, %Y}",
        _fighter_url(fighter),
    )
