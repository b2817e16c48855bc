"""The host hears when the mirror has stopped."""

from bot.history.store import store_history
from tests.support.server import text_of
from tests.support.week import DAY


async def test_the_host_is_told_once_when_a_settled_card_is_a_week_overdue(week, history, caplog):
    server, card = week.server, week.event
    host = server.env.create_user("Host")

    async def sync(known):
        await store_history(server.bot.database, known, "digest", "test", week.clock())

    async def warnings():
        server.bot.owner_id = host.id
        await server.bot.jobs.owner.send_due()
        await server.env.settle()
        return [each for each in map(text_of, host.dm_channel.history()) if "still lacks" in each]

    async def status():
        return await server.says("league status", server.commissioner)

    await sync(server.bot.history.snapshot.history)
    await week.finish()
    week.clock.now += 6 * DAY
    assert not await warnings()
    assert "still lacks" not in await status()

    week.clock.now += DAY
    [warning] = await warnings()
    assert card.name in warning
    assert "mirror_url" in warning
    assert f"still lacks {card.name}" in caplog.text
    assert f"still lacks {card.name}" in await status()

    await server.simulation.restart()
    week.clock.now += 30 * DAY
    assert len(await warnings()) == 1

    await sync(history)
    assert "still lacks" not in await status()
