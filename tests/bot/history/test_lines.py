import shutil
from contextlib import closing
from datetime import timedelta

import pandas as pd
import pytest

from analytics.history import METHOD_PRICES
from bot.config import Settings
from bot.feeds.odds import FILE
from bot.history.cache import cached_digest, read_cache
from bot.history.lines import Lines, Seen, kept_file
from bot.history.load import load_snapshot
from bot.history.sync import sync
from bot.storage.connect import open_database
from db.cards import Bout, Event
from tests.bot.history.test_live import loaded
from tests.bot.history.test_sync import answering, dropped
from tests.support.mirror import MirrorServer
from tests.support.terminal import cageside


def in_use(settings):
    return read_cache(settings).snapshot.history


@pytest.fixture
def rows(editions):
    return pd.read_csv(editions / "older" / FILE)


@pytest.fixture
def site(editions):
    with closing(MirrorServer(editions / "older")) as site:
        yield site


@pytest.fixture
def online(synced, site, editions):
    return Settings(offline=False, history_dir=editions / "older", odds_url=f"{site.url}/{FILE}")


def test_history_syncs_without_lines_and_they_can_come_later(editions, tmp_path, rows):
    six = shutil.copytree(editions / "older", tmp_path / "six", ignore=shutil.ignore_patterns(FILE))
    said = cageside("sync", "--from", six, "--odds", tmp_path / "absent.csv").stderr
    assert all(words in said for words in ("The models are fitted", "were not updated", "absent.csv"))
    assert in_use(Settings()).lines.empty

    said = cageside("sync", "--odds", editions / "newer" / FILE).stderr
    assert f"{len(rows)} have a closing line" in said
    assert "Nothing is new" in cageside("sync", "--from", six).stderr

    # Rows that were ahead of history are used once it catches up, and a lost cache is rebuilt with them.
    shutil.copytree(editions / "newer", six, ignore=shutil.ignore_patterns(FILE), dirs_exist_ok=True)
    cageside("sync", "--from", six)
    (Settings().data_dir / "models.cache").unlink()
    assert len(load_snapshot(Settings()).history.lines) == len(pd.read_csv(editions / "newer" / FILE))


async def test_a_shorter_file_corrects_its_own_rows_and_loses_no_others(synced, rows, tmp_path, clock):
    before = in_use(synced).lines
    rows[:3].assign(R_odds=-900, B_odds=900).to_csv(tmp_path / "few.csv")
    async with loaded(synced, clock) as live:
        await live.refresh()
        await sync(Settings(odds_file=tmp_path / "few.csv"), clock())
        await live.refresh_if_due()
        after = live.snapshot.history.lines
    assert after.index.equals(before.index)
    assert after["first"][after["first"] != before["first"]].tolist() == pytest.approx([0.9] * 3)


async def test_a_file_with_its_corners_mixed_up_is_not_believed(synced, rows, tmp_path, clock):
    rows.rename(columns={"R_odds": "B_odds", "B_odds": "R_odds"}).to_csv(tmp_path / "mixed.csv")
    done = await sync(Settings(odds_file=tmp_path / "mixed.csv"), clock())
    assert "changes the favourite" in done.lines_problem
    assert not done.refitted


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (dropped, "cut short"),
        (answering(status=404), "HTTP 404 for ufc-master.csv; check odds_url"),
        (answering(text="Home,Away\na,b\n"), "no column"),
    ],
)
async def test_a_bad_download_leaves_the_last_good_lines(online, site, clock, fault, message):
    good = cached_digest(online)
    site.spoil[FILE] = fault
    assert message in (await sync(online, clock())).lines_problem
    assert read_cache(online).digest == good
    site.spoil.clear()
    assert not (await sync(online, clock())).lines_problem


async def test_a_refusal_pauses_the_lines_alone(synced, site, clock):
    settings = Settings(offline=False, mirror_url=site.url)
    site.spoil[FILE] = answering(status=429)
    for minutes in (0, 59):
        assert (
            "odds site is refusing"
            in (await sync(settings, clock() + timedelta(minutes=minutes))).lines_problem
        )
    assert site.statuses == {429: 1, 200: 6, 304: 6}


async def test_a_damaged_record_is_made_again_from_the_file(online, clock):
    kept_file(online).write_bytes(b"\0junk")
    done = await sync(online, clock())
    assert (done.refitted, done.lines_problem) == (False, "")


async def test_a_record_that_cant_be_written_fails_nothing(online, clock):
    kept_file(online).unlink()
    kept_file(online).mkdir()
    done = await sync(online, clock())
    assert "kept.csv" in done.lines_problem
    assert done.bouts == len(in_use(online).bouts)


async def test_the_lines_that_the_bot_saw_join_the_record(synced, clock):
    history = in_use(synced)
    fight_id = history.bouts.index.difference(history.lines.index)[-1]
    first_id, second_id = history.bouts.loc[fight_id, ["first_id", "second_id"]]
    async with open_database(synced) as database, database.write() as session:
        session.add(event := Event(name="Night", day=clock().date(), starts_at=clock()))
        await session.flush()
        card = {"event_id": event.id, "rounds": 3, "segment": "main", "position": 1, "starts_at": clock()}
        card |= {"first_name": "A", "second_name": "B", "first_id": second_id, "second_id": first_id}
        session.add_all([Bout(**card, fight_id=fight_id, market_first=0.7), Bout(**card, market_first=0.2)])
    assert (await sync(synced, clock())).priced == len(history.lines) + 1
    assert in_use(synced).lines.loc[fight_id, "first"] == pytest.approx(0.3)
    assert not (await sync(synced, clock())).refitted


def test_a_line_that_the_bot_saw_needs_one_fighter_to_say_whose_it_is(history):
    (a, a_first, _), (b, b_first, _), (c, *_) = history.bouts[["first_id", "second_id"]][:3].itertuples()
    seen = [
        Seen(a, a_first, "old", 0.7),
        Seen(b, None, b_first, 0.7),
        Seen(c, "x", "y", 0.7),
        Seen("gone", "x", "y", 0.7),
    ]
    assert Lines(None, seen).added_to(history).lines["first"].to_dict() == pytest.approx({a: 0.7, b: 0.3})


def test_method_prices_that_the_bot_saw_follow_their_fighter_without_the_margin(history):
    fight_id, first_id, second_id = next(history.bouts[["first_id", "second_id"]].itertuples())
    seen = Seen(fight_id, second_id, first_id, 0.7, [2, 8, 4, 8, 8, 8])
    line = Lines(None, [seen]).added_to(history).lines.loc[fight_id]
    assert line[list(METHOD_PRICES)].tolist() == pytest.approx([0.1, 0.1, 0.1, 0.4, 0.1, 0.2])
