from contextlib import closing

import pytest
from aiohttp import web

from analytics.sources.mirror.files import FILES, RESULTS
from analytics.sources.read import read_history
from bot.config import Settings
from bot.demo.espn.stand_in import StandInEspn
from bot.doctor.feeds import check_feeds
from bot.feeds.espn import client
from bot.feeds.odds import FILE as ODDS
from tests.support.mirror import MirrorServer


@pytest.fixture
def espn(editions, clock):
    with StandInEspn(read_history(editions / "newer"), clock) as espn:
        yield espn


@pytest.fixture
def site(editions):
    with closing(MirrorServer(editions / "newer")) as site:
        yield site


@pytest.fixture
def read_feeds(espn, site, clock):
    """Gives every check, and the words of those that failed by name."""

    async def read(**settings):
        checks = []
        settings = Settings(**{"offline": False, "mirror_url": site.url, **espn.settings, **settings})
        await check_feeds(settings, clock, checks.append, thorough=True)
        return checks, {check.name: f"{check.finding} {check.remedy}" for check in checks if not check.ok}

    return read


async def test_each_endpoint_and_download_is_read_once_and_nothing_is_kept(read_feeds, espn, site):
    fetched = []

    async def count(request, body):
        if request.method == "GET":
            fetched.append(request.match_info["name"])
        return web.Response(body=body)

    site.spoil = dict.fromkeys((*FILES, ODDS), count)
    _, failed = await read_feeds()
    assert failed == {}
    endpoints = [
        name for name, value in vars(client).items() if name.isupper() and str(value).startswith("/")
    ]
    assert espn.requests == {name.lower(): 1 for name in endpoints}
    assert sorted(fetched) == sorted(site.spoil)
    assert not Settings().data_dir.exists()


async def test_what_is_switched_off_is_not_asked(read_feeds, espn, site, editions):
    for settings in ({"offline": True}, {"espn": False, "history_dir": editions / "newer"}):
        checks, failed = await read_feeds(**settings)
        assert [check.name for check in checks] == ["Mirror", "Past lines", "ESPN"]
        assert (failed, espn.requests, site.statuses) == ({}, {}, {})


async def test_a_failing_feed_is_named_and_stops_no_other(read_feeds, espn, site):
    async def a_web_page(*_):
        return web.Response(text="<html>Moved</html>")

    site.spoil, espn.has_statistics = {RESULTS: a_web_page, ODDS: a_web_page}, False
    checks, failed = await read_feeds()
    assert list(failed) == ["Mirror", "Past lines", "ESPN statistics"]
    assert RESULTS in failed["Mirror"]
    assert checks[-1].name == "ESPN career"

    espn.empty = True
    assert "no results for its latest card" in (await read_feeds())[1]["ESPN card"]
    espn.status = 503
    assert "HTTP 503" in (await read_feeds())[1]["ESPN"]


async def test_a_site_that_refuses_is_left_alone(read_feeds, site):
    async def refuse(*_):
        return web.Response(status=429)

    site.spoil = dict.fromkeys((*FILES, ODDS), refuse)
    for _ in range(2):
        _, failed = await read_feeds(espn=False)
        assert all("won't be asked again" in failed[name] for name in ("Mirror", "Past lines"))
    assert site.statuses == {429: 2}
