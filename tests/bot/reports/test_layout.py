"""Every look-up's pictures, for the fighters most likely to break them, as Discord will show them."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from analytics.history import DIVISIONS
from analytics.names.roster import newcomer
from analytics.points import Call, Method
from analytics.records.query import Query
from analytics.styles.metrics import METRICS
from analytics.xr.round_model import JUDGED_STATS
from bot.feeds.careers import ProCareer, ProFight, ProRecord
from bot.league.outcomes import Result, call_code
from bot.league.standings.player_stats import BotRecord
from bot.reports.base import Lookup
from bot.reports.fighter.report import Profile
from bot.reports.matchup.report import FORECAST_PAGES, PAGES, Booking, Matchup
from bot.reports.model.report import ModelRecord
from bot.reports.parts.updates import FighterUpdate, NewBout, Updates
from bot.reports.rankings.report import RankingsOf
from bot.reports.rating.fighter import RatingOf
from bot.reports.rating.leaders import RatingLeaders
from bot.reports.records.report import RecordsOf
from bot.reports.style.explore import Explore
from bot.reports.style.fighter import StyleOf
from bot.reports.style.guide import StyleGuide, StyleMatrix
from bot.reports.xr.card import PastCard
from bot.reports.xr.career import XrCareer
from bot.reports.xr.fight import XrFight
from bot.reports.xr.judges import Judges
from bot.reports.xr.lists import Robberies, XrLeaders
from tests.support.layout import faults

BOOKED = Booking(rounds=5, day=date(2025, 9, 27), market=0.997)


def awkward_fighters(snapshot):
    """The longest careers and name, the shortest, worst and best careers, and two debutants."""
    fighters, careers = snapshot.history.fighters, snapshot.xr.careers
    ids = [
        *careers["fights"].nlargest(2).index,
        fighters.loc[careers.index, "name"].str.len().idxmax(),
        careers["rounds"].idxmin(),
        *careers["xr_pct"].nsmallest(2).index,
        careers["xr_pct"].idxmax(),
        *fighters.index.difference(careers.index)[:2],
    ]
    return list(dict.fromkeys(ids))


def awkward_lookups(snapshot):
    ids, bouts = awkward_fighters(snapshot), snapshot.history.bouts
    rivals = snapshot.xr.log.groupby(["fighter_id", "opponent_id"]).size().idxmax()
    for one, other in [*zip(ids, [*ids[1:], ids[0]], strict=True), rivals]:
        yield from (Profile(one), Profile(one, "stats"), StyleOf(one), StyleOf(one, "last5"))
        yield from (Profile(one, "how"), Profile(one, "splits"))
        yield from (XrCareer(one), XrCareer(one, page=1), XrCareer(one, other))
        yield from (
            RatingOf(one, versus, page) for versus in (None, other) for page in ("scores", "contexts")
        )
        yield from (Matchup(one, other, page=page, booking=BOOKED) for page in PAGES)
        yield from (Matchup(one, other, 5, page, primes=True) for page in FORECAST_PAGES)
    champions = [belt.fighter_id for belt in snapshot.rankings.belts]
    yield from (XrCareer.of(group[:5]) for group in (ids, ids[::-1], ids[-3:], champions))
    yield from (
        Matchup(*champions[:2]),
        Matchup(*champions[-2:], primes=True),
        *map(StyleOf, champions),
        *map(Profile, champions),
    )
    yield from map(RankingsOf, [None, "Pound for pound", *filter(snapshot.rankings.division, DIVISIONS)])
    yield from (
        Matchup(*ids[:2], page=page, booking=replace(BOOKED, pick_hidden=True)) for page in FORECAST_PAGES
    )
    for fight_id in bouts.drop_duplicates(["outcome", "method", "end_round"]).index:
        yield from (XrFight(fight_id), XrFight(fight_id, box_score=0))
    events = bouts["event_id"]
    yield from map(PastCard, {*events.value_counts().index[[0, -1]], *events[bouts["outcome"] == "nc"][:3]})
    yield from (XrLeaders(), XrLeaders(active=False, adjusted=True), XrLeaders("Lightweight"), Robberies())
    yield from (Judges(), Judges("against_xr", 99))
    yield from (StyleGuide(), StyleMatrix(), RatingLeaders(), RatingLeaders(None, True, "sub_defence"))
    yield from (
        StyleGuide(style, page) for style in set(snapshot.styles.established["style"]) for page in (0, 1)
    )
    yield from map(RatingLeaders, set(snapshot.stelor.ranked["division"]))
    metrics = list(METRICS)
    yield from (
        Explore(x, y, "Patient Power Puncher", ids[0]) for x, y in zip(metrics, metrics[::-1], strict=True)
    )
    yield from (Explore("volume", "accuracy"), Explore("power", "control", None, ids[0], "Lightweight"))
    yield StyleMatrix(hindsight=True)
    for stat in ("wins", "fight_time", "takedown_defence", "knocked_down_rate", "latest_finish", "upsets"):
        yield from (RecordsOf.of(Query(stat), one) for one in (None, ids[0], ids[3]))
    narrowed = {"since": 2001, "until": 2030, "active": True, "on": date(2030, 9, 27)}
    yield RecordsOf.of(Query("absorbed_rate", "round", True, "Light Heavyweight", **narrowed), ids[0])
    yield from (ModelRecord(live=live) for live in (None, BotRecord(1200, 780, 1620, 90, 0.63)))


def most_pictures(lookup):
    """A page that grows past this has spilled into a picture that nobody laid out."""
    page = getattr(lookup, "page", None)
    return (
        2
        if isinstance(lookup, ModelRecord)
        or page in ("form", "styles", "stats", "profile", "scores", "finish", "splits")
        else 1
    )


def with_long_names(snapshot):
    fighters = snapshot.history.fighters
    longer = fighters.assign(
        name="Maximiliano Wolfgang " + fighters["name"] + "-Wolfeschlegelsteinhausen",
        nickname="The Most Dangerous Woman or Man on the Whole Planet",
    )
    return replace(snapshot, history=replace(snapshot.history, fighters=longer))


@pytest.mark.parametrize(
    ("data", "change"), [("snapshot", replace), ("snapshot", with_long_names), ("real_snapshot", replace)]
)
def test_every_picture_is_legible(data, change, request):
    snapshot = change(request.getfixturevalue(data))
    spare = change is with_long_names  # Such names wrap, and may take one picture more.
    found = {
        lookup: faults(lookup.report(snapshot).draw, most_pictures(lookup) + spare)
        for lookup in awkward_lookups(snapshot)
    }
    assert set(map(type, found)) == set(Lookup.__subclasses__())
    assert not {lookup: each for lookup, each in found.items() if each}


def with_all_that_espn_adds(ids, day):
    """Long careers elsewhere, and a bout tonight between the first two, with a missed break."""
    wordy = "The Great Northern Plains and Western Highlands Academy"
    fights = tuple(ProFight(day - timedelta(n), "nc", wordy, wordy) for n in (10, 20))
    fights += (ProFight(day - timedelta(30), "win", wordy, wordy, "sub", round=3),)
    record = ProRecord(128, 34, 10, ko=(41, 12), sub=(63, 11))
    career = ProCareer(day, record, fights, wordy, wordy, "Democratic Republic of the Congo")
    totals = {number: [dict.fromkeys(JUDGED_STATS, 20.0 * number)] * 2 for number in (1, 3, 4, 5)}
    result, judges = Result.from_code(call_code(Call(1, Method.DEC, 5))), ((47, 48),) * 3
    bout = NewBout("new1", (*ids[:2],), wordy, day, 5, False, result, "Split", 300, judges, totals)
    return Updates(tuple(FighterUpdate(id_, career=career) for id_ in ids), (bout,))


@pytest.mark.parametrize("data", ["snapshot", "real_snapshot"])
def test_whole_careers_and_tonights_bouts_are_legible(data, request):
    snapshot = request.getfixturevalue(data)
    champions = [belt.fighter_id for belt in snapshot.rankings.belts[:2]]
    ids = [*awkward_fighters(snapshot)[:3], *champions, newcomer("Maximiliano Wolfeschlegel").id]
    updates = with_all_that_espn_adds(ids, BOOKED.day - timedelta(7))
    lookups = [XrFight("new1", ids[0], box_score, updates=updates) for box_score in (None, 0, 3)]
    for one, other in zip(ids, [*ids[1:], ids[0]], strict=True):
        lookups.append(Profile(one, updates=updates))
        lookups += [Matchup(one, other, page=page, booking=BOOKED, updates=updates) for page in PAGES]
    found = [(lookup, faults(lookup.report(snapshot).draw, most_pictures(lookup))) for lookup in lookups]
    assert not [(replace(lookup, updates=None), each) for lookup, each in found if each]


def test_every_page_of_a_matchup_is_a_small_upload(snapshot, cast):
    for page in PAGES:
        pictures = Matchup(cast.veteran.id, cast.rival.id, page=page, booking=BOOKED).report(snapshot).draw()
        assert sum(len(picture.png) for picture in pictures) <= 120_000
