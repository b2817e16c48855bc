"""Acts as a commissioner does them, and the check that every state machine makes of each."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from bot.common.errors import CagesideError
from bot.league.audit_log import Subject
from bot.league.commissioner.acts import Unconfirmed, carry_out
from bot.league.seasons import seasons_of
from bot.league.standings.table import standings
from tests.support.server import answer


async def do(week, command, **options):
    return await week.server.slash(f"commish {command}", week.server.commissioner, reason="test", **options)


async def undo(week, reply):
    return answer(await week.server.commissioner.click(reply, label="Undo"))


async def points_by_season(database):
    """League 1's, by season id and player name."""
    async with database.read() as session:
        return Counter(
            {
                (season.id, row.name): row.points
                for season in await seasons_of(session, 1)
                for row in await standings(session, [season])
                if row.rank and row.points
            }
        )


class ActOutcome(NamedTuple):
    done: bool
    asked: bool


async def act_and_check_points(database, act, deed, named, *, confirms):
    """Do an act. No points may move but those of the `named` players, or those shown and confirmed."""

    async def attempt(act):
        async with database.write() as session:
            await carry_out(session, act, deed)

    before, question, done = await points_by_season(database), None, True
    try:
        await attempt(act)
    except Unconfirmed as unconfirmed:
        question, done = unconfirmed, confirms
        assert await points_by_season(database) == before, "A question moved points."
        if confirms:
            await attempt(replace(act, confirmed=question.answer))
    except CagesideError:
        done = False
    after = await points_by_season(database)

    for key in {key for key in {*before, *after} if before[key] != after[key]}:
        assert done, "An act that wasn't done moved points."
        _, player = key
        if question is None:
            assert player in named, f"{player}'s points moved unasked."
        elif not any(
            line.subject is Subject.SECRECY for line in question.lines
        ):  # They would give picks away.
            move = f"{player} {before[key]} → {after[key]} in "
            assert any(line.startswith(move) for line in question.answer), f"Not shown: {move}"
    return ActOutcome(done, question is not None)
