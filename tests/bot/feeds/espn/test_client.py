"""The client against the stand-in, which tests each by the other."""

import asyncio
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web

from analytics.points import Call, Method
from bot.common.clock import EASTERN
from bot.common.errors import FeedError
from bot.config import Settings
from bot.demo.espn.server import LoopbackServer
from bot.demo.espn.stand_in import StandInEspn
from bot.feeds.cards import FeedResult, Phase, Segment
from bot.feeds.espn import client
from bot.feeds.espn.client import MAX_BYTES, SCOREBOARD, Espn, EspnRefusal


@pytest.fixture
async def night(history):
    """The day before history's last card, with the card before it on offer too."""
    night = SimpleNamespace(now=None)
    only = history.bouts["event_id"].unique()[-2:].tolist()
    with StandInEspn(history, lambda: night.now, only=only) as night.feed:
        night.event = night.feed.events[-1]
        night.now = night.event.starts_at - timedelta(days=1)
        night.espn = Espn(Settings(offline=False, **night.feed.settings), lambda: night.now)
        night.poll = lambda: night.espn.card(night.event.id, None)
        yield night
        await night.espn.close()


async def test_a_card_from_history_is_served_and_read_whole(night, history):
    listing = (await night.espn.calendar(night.event.starts_at.astimezone(EASTERN).year))[-1]
    card = await night.espn.card(listing.id, listing.around)
    rows = history.bouts[history.bouts["event_id"] == night.event.history_id].sort_values("position")
    assert (card.name, card.complete) == (rows["event"].iloc[0], True)
    assert [bout.athletes[0].name for bout in card.bouts] == list(history.fighters["name"][rows["first_id"]])
    assert [bout.rounds for bout in card.bouts] == list(rows["scheduled_rounds"])
    assert [bout.division for bout in card.bouts] == list(rows["division"])
    assert card.bouts[0].starts_at.astimezone(EASTERN).hour in (19, 22)

    night.now = night.event.ends_at
    results = [bout.result for bout in (await night.poll()).bouts]
    assert [result.method for result in results if result.winner_id] == list(
        rows["method"][rows["outcome"].isin(["first", "second"])]
    )


async def test_bouts_go_live_and_final_as_the_clock_passes(night):
    opener = night.event.bouts[-1]
    phases = []
    for night.now in (opener.live_at - timedelta(seconds=1), opener.live_at, opener.ends_at):
        phases.append([bout.phase for bout in (await night.poll()).bouts[-2:]])
    assert phases == [[Phase.SCHEDULED] * 2, [Phase.SCHEDULED, Phase.LIVE], [Phase.LIVE, Phase.FINAL]]
    assert night.feed.requests == {"fightcenter": 3}


async def test_prices_and_birth_dates(night):
    bout = night.event.bouts[0]
    odds = await night.espn.odds(night.event.id, bout.id)
    assert 1 < sum(1 / odds[athlete.id].to_win for athlete in bout.athletes) < 1.1
    prices = [price for athlete in bout.athletes for price in odds[athlete.id].by_method]
    assert [1 / price / 1.2 for price in prices] == pytest.approx(bout.method_chances, abs=0.01)
    assert (await night.poll()).bouts[0].prices == odds
    assert (await night.espn.career(bout.athletes[0].id)).born == bout.athletes[0].born


async def test_card_changes(night):
    feed, (main, second, third, fourth, *_) = night.feed, night.event.bouts
    feed.swap_corners(main)
    feed.cancel(second)
    new = feed.replace(third, 1, "Late Notice")
    feed.move(fourth, Segment.PRELIMS)
    tba = feed.add_tba(night.event)
    feed.delay(night.event, timedelta(hours=1), Segment.MAIN)
    card = await night.poll()
    bouts = {bout.id: bout for bout in card.bouts}
    assert card.complete
    assert not {second.id, third.id, tba.id} & bouts.keys()
    assert bouts[main.id].athletes[0].id == main.athletes[1].id
    assert bouts[main.id].starts_at.astimezone(EASTERN).hour in (20, 23)
    assert bouts[new.id].athletes[1].name == "Late Notice"
    assert bouts[fourth.id].segment is Segment.PRELIMS

    feed.restore(second)
    feed.start(main)
    phases = {bout.id: bout.phase for bout in (await night.poll()).bouts}
    assert (phases[second.id], phases[main.id]) == (Phase.SCHEDULED, Phase.LIVE)


async def test_a_result_can_flap_or_lack_its_method(night):
    bout = night.event.bouts[0]
    bout.outcome = Call(0, Method.KO, 2)
    bout.detail, bout.judges = "", ()
    night.now = bout.ends_at

    async def shown():
        read = (await night.poll()).bouts[0]
        return read.result, read.unknown_method

    night.feed.misreport(bout, Call(0))
    assert await shown() == (None, "")
    night.feed.misreport(bout, method_name="forfeit")
    assert await shown() == (None, "Forfeit")
    night.feed.misreport(bout, "nc", until=night.now + timedelta(minutes=1))
    assert await shown() == (FeedResult("nc"), "")
    night.now += timedelta(minutes=1)
    assert await shown() == (FeedResult("win", bout.athletes[0].id, Method.KO, 2), "")


async def test_the_contender_series_is_left_out(night):
    show = night.feed.add_contender_series(night.now)
    listed = await night.espn.calendar(night.now.astimezone(EASTERN).year)
    assert listed
    assert show.id not in {listing.id for listing in listed}


@pytest.mark.parametrize("fault", ["empty", "partial"])
@pytest.mark.parametrize("with_scoreboard", [False, True])
async def test_a_short_reply_is_not_complete(night, fault, with_scoreboard):
    setattr(night.feed, fault, True)
    assert not (await night.espn.card(night.event.id, night.now if with_scoreboard else None)).complete


@pytest.mark.parametrize(("fault", "value", "cause"), [("down", True, "reached"), ("status", 503, "503")])
async def test_an_outage_is_a_feed_error(night, fault, value, cause):
    setattr(night.feed, fault, value)
    with pytest.raises(FeedError, match=cause):
        await night.poll()


@pytest.mark.parametrize("status", [403, 429])
async def test_a_refusal_is_left_alone_for_longer_each_time(night, status):
    night.feed.status = status
    asked = []
    for minute in range(15):
        before = night.feed.requests.total()
        with pytest.raises(EspnRefusal, match=f"HTTP {status}"):
            await night.poll()
        asked += [minute] * (night.feed.requests.total() - before)
        night.now += timedelta(minutes=1)
    assert asked == [0, 2, 6, 14]
    night.feed.status = 200
    night.now += timedelta(minutes=15)
    assert (await night.poll()).complete


@pytest.mark.parametrize("switch", [{"offline": True}, {"espn": False}])
async def test_switched_off_sends_nothing(night, switch):
    with pytest.raises(FeedError, match="switched off"):
        await Espn(Settings(**night.feed.settings, **switch), lambda: night.now).calendar(2030)
    assert not night.feed.requests


async def ask_server(handler, ask):
    app = web.Application()
    app.router.add_get("/{path:.*}", handler)
    server = LoopbackServer(app)
    espn = Espn(Settings(offline=False, espn_site_url=server.url), lambda: datetime(2030, 1, 1, tzinfo=UTC))
    try:
        return await ask(espn)
    finally:
        await espn.close()
        server.close()


async def test_a_failed_scoreboard_only_leaves_the_rounds_unknown(night):
    agents = set()

    async def fightcenter_only(request):
        agents.add(request.headers["User-Agent"].partition("/")[0])
        if request.path == SCOREBOARD:
            raise web.HTTPInternalServerError
        raise web.HTTPFound(night.feed.settings["espn_site_url"] + request.path)

    card = await ask_server(fightcenter_only, lambda espn: espn.card(night.event.id, night.now))
    assert (card.complete, {bout.rounds for bout in card.bouts}, agents) == (True, {None}, {"Cageside"})


@pytest.mark.parametrize(
    ("response", "delay", "cause"),
    [
        ({"body": b" " * (MAX_BYTES + 1)}, 0, "more than 4 MB"),
        ({"status": 429, "headers": {"Retry-After": "3600"}}, 0, "01 Jan 01:00 UTC"),
        ({}, 0.3, "too long"),
    ],
)
async def test_limits(monkeypatch, response, delay, cause):
    async def answer(_request):
        await asyncio.sleep(delay)
        return web.Response(**response)

    if delay:
        monkeypatch.setattr(client, "TIMEOUT", aiohttp.ClientTimeout(total=delay / 3))
    with pytest.raises(FeedError, match=cause):
        await ask_server(answer, lambda espn: espn.calendar(2030))
