import asyncio
import gc
import threading
import weakref
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest

from bot.charts.canvas import Picture
from bot.common.errors import CagesideError
from bot.posts.draft import Draft
from bot.reports.base import Report
from bot.reports.renderer import MEMBER_LIMIT, QUEUE_LIMIT, Renderer
from bot.reports.xr.lists import XrLeaders


@pytest.fixture
def renderer():
    renderer = Renderer(cache_bytes=1_000_000)
    yield renderer
    renderer.close()


@pytest.fixture
def gate():
    """Work that holds the renderer's thread until the gate is set."""
    gate = threading.Event()
    yield gate
    gate.set()


@pytest.fixture
def drawings():
    return []


@pytest.fixture
def report(drawings):
    def draw(name):
        drawings.append(name)
        return [Picture(name.encode() * 200_000, "")] * 2

    return lambda name: Report("", "", partial(draw, name))


async def test_work_is_done_off_the_event_loop(renderer):
    assert await renderer.run(threading.current_thread) is not threading.current_thread()


async def test_the_cache_drops_what_was_asked_for_longest_ago(renderer, report, drawings):
    for name in "abacab":
        assert (await renderer.draw(report(name))).pictures[0].png[:1] == name.encode()
    assert drawings == ["a", "b", "c", "b"]


async def test_two_leagues_posts_share_a_picture_of_the_same_data(renderer, drawings):
    def draw(rows):
        drawings.append(rows)
        return [Picture(b"png", "")]

    bot = SimpleNamespace(renderer=renderer)
    for league, rows in (("ours", [1, 2]), ("theirs", [1, 2]), ("another", [2, 1])):
        await Draft([], league, report=Report("", "", partial(draw, rows))).components(bot, "bout")
    assert drawings == [[1, 2], [2, 1]]


async def test_a_picture_asked_for_at_once_by_many_is_drawn_once(renderer, report, drawings):
    await asyncio.gather(*(renderer.draw(report("a"), member=member) for member in range(20)))
    assert drawings == ["a"]


async def test_a_spammer_is_refused_and_nobody_else(renderer, gate):
    spam = [asyncio.create_task(renderer.run(gate.wait, member=1)) for _ in range(MEMBER_LIMIT)]
    other = asyncio.create_task(renderer.run(lambda: "drawn", member=2))
    await asyncio.sleep(0)
    with pytest.raises(CagesideError, match="pictures on the way"):
        await renderer.run(gate.wait, member=1)
    gate.set()
    await asyncio.gather(*spam)
    assert await other == await renderer.run(lambda: "drawn", member=1) == "drawn"


async def test_a_full_queue_refuses_members_but_not_the_bot(renderer, gate):
    queue = [asyncio.create_task(renderer.run(gate.wait, member)) for member in [*range(QUEUE_LIMIT), None]]
    await asyncio.sleep(0)
    with pytest.raises(CagesideError, match="A lot of pictures"):
        await renderer.run(gate.wait, member=-1)
    gate.set()
    assert all(await asyncio.gather(*queue))


async def test_failures_are_not_cached_or_held_against_a_member(renderer):
    for _ in range(MEMBER_LIMIT + 1):
        with pytest.raises(ZeroDivisionError):
            await renderer.draw(Report("", "", partial(divmod, 1, 0)), member=1)


async def test_a_picture_drawn_ahead_needs_no_turn_on_the_thread(renderer, snapshot, gate):
    await renderer.draw_ahead(snapshot, [XrLeaders()])
    busy = asyncio.create_task(renderer.run(gate.wait))
    await asyncio.sleep(0)
    assert (await asyncio.wait_for(renderer.look_up(snapshot, XrLeaders()), 5)).pictures
    gate.set()
    await busy


async def test_new_data_gets_new_pictures_and_the_old_is_let_go(renderer, snapshot):
    old = replace(snapshot, fictional=False)
    before, still_held = await renderer.look_up(old, XrLeaders()), weakref.ref(old)
    del old
    assert (await renderer.look_up(snapshot, XrLeaders())).pictures != before.pictures
    gc.collect()
    assert still_held() is None
