"""Fills a database with leagues and their past picks, far faster than playing them would."""

import random
from datetime import timedelta

from sqlalchemy import case, func, insert, literal, select

from analytics.points import STANDARD_RULES, Method
from bot.league.locks import is_shown
from bot.league.outcomes import Result, result_columns
from bot.league.versions import recount_picks
from db.base import UtcDateTime
from db.cards import Bout, BoutState, Event
from db.league import League, LeagueBout, LeagueEvent, PickVersion, Player, Season

BOUTS_A_CARD = 12


async def add_past_cards(database, bouts, now):
    """A card a week, back from `now`."""
    chance = random.Random(1)
    async with database.write() as session:
        for week in range(-(-bouts // BOUTS_A_CARD)):
            start = now - timedelta(weeks=week + 2)
            session.add(event := Event(name=f"Past Night {week}", day=start.date(), starts_at=start))
            await session.flush()
            for position in range(min(BOUTS_A_CARD, bouts - week * BOUTS_A_CARD)):
                method = chance.choice(["ko", "sub", "dec", "dec"])
                result = Result.win(chance.randrange(2), Method(method), chance.randint(1, 3))
                names = {
                    "first_name": f"Al Alpha{week}x{position}",
                    "second_name": f"Bo Beta{week}x{position}",
                }
                session.add(
                    Bout(
                        event_id=event.id,
                        rounds=3,
                        segment="main",
                        position=position + 1,
                        starts_at=start,
                        began_at=start,
                        state=BoutState.SETTLED,
                        **names,
                        result=result.code,
                    )
                )


async def add_leagues(database, channels, players, now):
    """Each league has played every past card, and each player has picked every bout."""
    ids = list(channels)
    async with database.write() as session:
        years = range((await session.scalar(select(func.min(Event.day)))).year, now.year + 1)
        await session.execute(
            insert(League), [{"id": id_, "channel_id": channel} for id_, channel in channels.items()]
        )
        await session.execute(
            insert(Player),
            [
                {"league_id": id_, "user_id": number + 1, "name": f"Player {number}"}
                for id_ in ids
                for number in range(players)
            ],
        )
        for year in years:
            season = {
                "name": str(year),
                "starts": now.date().replace(year, 1, 1),
                "ends": now.date().replace(year, 12, 31),
                "points": STANDARD_RULES.by_part(),
                "crowned": year < now.year,
            }
            await session.execute(insert(Season), [season | {"league_id": id_} for id_ in ids])
        everywhere = League.id.in_(ids)
        cards = (
            select(League.id, Event.id, literal(True)).join(Event, everywhere).where(Event.espn_id.is_(None))
        )
        await session.execute(insert(LeagueEvent).from_select(["league_id", "event_id", "closed"], cards))
        for code in await session.scalars(select(Bout.result).where(Bout.espn_id.is_(None)).distinct()):
            result = result_columns(Result.from_code(code))
            values = (literal(value, getattr(LeagueBout, name).type) for name, value in result.items())
            bouts = select(League.id, Bout.id, Bout.starts_at, Bout.began_at, *values).join(Bout, everywhere)
            await session.execute(
                insert(LeagueBout).from_select(
                    ["league_id", "bout_id", "locks_at", "shown_at", *result],
                    bouts.where(Bout.result == code),
                )
            )
    await add_picks(database, ids, now, is_shown())


async def add_picks(database, league_ids, now, which):
    mixed = (LeagueBout.bout_id * 7919 + Player.id * 104729 + LeagueBout.bout_id * Player.id) % 1009 % 18
    round_ = func.nullif(mixed // 2 % 4, 0)
    method = case((round_.is_(None), "dec"), (mixed < 10, "ko"), else_="sub")
    picks = select(LeagueBout.id, Player.id, mixed % 2, method, round_, literal(now, UtcDateTime))
    picks = picks.join(Player, Player.league_id == LeagueBout.league_id).where(
        LeagueBout.league_id.in_(league_ids), which
    )
    async with database.write() as session:
        await session.execute(
            insert(PickVersion).from_select(
                ["league_bout_id", "player_id", "side", "method", "round", "made_at"], picks
            )
        )
        await recount_picks(session, select(LeagueBout.id).where(LeagueBout.league_id.in_(league_ids), which))
