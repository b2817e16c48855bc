"""The owner keeps the leagues safe with nothing but direct messages."""

import asyncio
import gzip
import sqlite3
from contextlib import closing

from analytics.points import Call, Method
from bot.config import Settings
from bot.history.store import store_history
from tests.support.server import answer, text_of
from tests.support.week import DAY, HOUR

KO2 = Call(0, Method.KO, 2)


class Host:
    """The application's owner, who is in none of the bot's servers."""

    def __init__(self, server):
        self.server, self.user = server, server.env.create_user("Host")
        server.bot.owner_id = self.user.id

    async def restart(self, settings=None):
        await self.server.simulation.restart(settings)
        self.server.bot.owner_id = self.user.id

    async def new_messages(self):
        before = len(self.user.dm_channel.history())
        await self.server.bot.jobs.owner.send_due()
        await self.server.env.settle()
        return self.user.dm_channel.history()[before:]

    async def ask(self, **options):
        return answer(await self.user.slash("backup", **options))

    async def press(self, message, label):
        return answer(await self.user.click(message, label=label))

    async def backup(self):
        message = await self.press(await self.ask(), "Send one now")
        return message.attachments[0].filename, self.server.png(message)


async def test_the_owner_is_told_once_and_sent_nothing_until_they_ask(week):
    host = Host(week.server)
    [offer] = await host.new_messages()
    assert not offer.attachments
    await host.restart()
    week.clock.now += 8 * DAY
    assert not await host.new_messages()

    on = await host.press(offer, "Send one every week")
    sent = []
    for _ in range(15):
        sent.append(sum(len(message.attachments) for message in await host.new_messages()))
        week.clock.now += DAY
    assert sent == [1, 0, 0, 0, 0, 0, 0] * 2 + [1]
    await host.press(on, "Stop weekly backups")
    week.clock.now += 8 * DAY
    assert not await host.new_messages()


async def test_nobody_else_gets_a_backup(week):
    host = Host(week.server)
    backup, host.user = await host.backup(), week.server.commissioner.user
    for refusal in (await host.ask(), await host.ask(restore=backup)):
        assert "only for whoever owns" in text_of(refusal)
        assert not refusal.attachments


async def test_a_backup_leaves_the_history_out_and_the_terminal_restores_it(
    server, history, terminal, tmp_path
):
    await server.says("league setup", server.commissioner)
    await store_history(server.bot.database, history, "digest", "source", server.clock())
    name, data = await Host(server).backup()
    assert len(data) < 20_000
    (tmp_path / name).write_bytes(data)
    await server.bot.stop_work()
    await asyncio.to_thread(terminal, "restore", tmp_path / name, "--yes")
    with closing(sqlite3.connect(Settings().database_file)) as restored:
        assert restored.execute("SELECT id FROM leagues").fetchall() == [(server.guild.id,)]


async def test_a_lost_disk_is_noticed_and_the_league_carries_on_from_a_backup(week, tmp_path):
    host, server = Host(week.server), week.server
    await week.say(week.ann, week.event.bouts[0], KO2)
    picker = await server.slash("pick", week.bob)
    backup, posted = await host.backup(), [post.id for post in server.posts]

    await host.restart(
        server.bot.settings.model_copy(update={"data_dir": tmp_path / "new", "database_url": None})
    )
    [warning] = await host.new_messages()
    assert "may not be persistent" in warning.content
    await host.restart()
    assert not await host.new_messages()

    preview = await host.ask(restore=backup)
    assert "has 1 league and 1 pick" in text_of(preview)
    assert "Restored 1 league and 1 pick" in text_of(await host.press(preview, "Restore"))
    assert "answered already" in text_of(await host.press(preview, "Restore"))
    await week.later(HOUR)
    assert [post.id for post in server.posts] == posted
    await week.choose(week.bob, picker, week.event.bouts[0], Call(0, Method.DEC))
    await week.finish()
    assert await week.points() == {"Ann": 4, "Bob": 1}


async def test_a_restore_sends_nothing_twice_and_hands_over_what_it_replaced(week):
    host, server = Host(week.server), week.server
    await week.say(week.ann, week.event.bouts[0], KO2)
    backup = await host.backup()
    await week.say(week.bob, week.event.bouts[0], KO2)
    await week.at(week.event.bouts[0].live_at)
    await week.finish()
    posted = [post.id for post in server.posts]

    await host.press(await host.ask(restore=backup), "Cancel")
    assert await week.points() == {"Ann": 4, "Bob": 4}
    done = await host.press(await host.ask(restore=backup), "Restore")
    await week.later(HOUR, times=2)
    assert [post.id for post in server.posts] == posted
    assert await week.points() == {"Ann": 4}
    await host.press(await host.ask(restore=("replaced.db.gz", server.png(done))), "Restore")
    assert await week.points() == {"Ann": 4, "Bob": 4}


def database_of(*statements):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(";".join(statements))
        return connection.serialize()


async def test_a_damaged_or_foreign_file_changes_nothing(week):
    host = Host(week.server)
    await week.say(week.ann, week.event.bouts[0], KO2)
    _, packed = await host.backup()
    whole = gzip.decompress(packed)
    versioned = "CREATE TABLE alembic_version AS SELECT '0002' AS version_num"
    files = {
        "empty.db": b"",
        "picks.csv": b"Player,Points\nAnn,4\n",
        "cut.db.gz": packed[: len(packed) // 2],
        "flipped.db.gz": packed[:500] + bytes(100) + packed[600:],
        "text.gz": gzip.compress(b"Not a database"),
        "cut.db": whole[: len(whole) // 2],
        "other.db": database_of("CREATE TABLE notes (text)"),
        "migrated.db": database_of(versioned),
        "alike.db": database_of(versioned, "CREATE TABLE leagues (id)"),
    }
    for name, data in files.items():
        assert f"{name} is damaged or is not a Cageside backup" in text_of(
            await host.ask(restore=(name, data))
        )
    assert not list(Settings().data_dir.glob("uploaded*"))
    assert " over " in await week.server.says("picks")
