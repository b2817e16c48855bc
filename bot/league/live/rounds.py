"""The rounds of tonight's bouts, kept as ESPN's running totals at each break."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.maths import Array
from analytics.xr.live import LiveRound, Totals, live_rounds
from bot.league.cards import CardBout
from bot.league.live.readings import totals_by_round
from bot.league.outcomes import Result
from db.cards import Bout, RoundTotals

READINGS_KEPT = 3  # Of each break, which is as many as one of the usual length has.


async def save_totals(session: AsyncSession, bout: Bout, round_: int, totals: Totals) -> None:
    """Keep a reading taken at a round's break."""
    row = await session.get(RoundTotals, (bout.id, round_))
    before = _readings(row) if row else []
    *earlier, latest = readings = [*before, totals][-READINGS_KEPT:]
    if readings != before:
        await session.merge(RoundTotals(bout_id=bout.id, round=round_, totals=latest, earlier=earlier))


async def save_final_totals(session: AsyncSession, bout: Bout, totals: Totals) -> None:
    """Keep the latest count of the whole bout, taken after its result."""
    await session.execute(update(Bout).filter_by(id=bout.id).values(final_totals=totals))


async def forget_rounds(session: AsyncSession, bout_id: int, first: int) -> None:
    """Drop a bout's totals from this round on."""
    await session.execute(delete(RoundTotals).filter_by(bout_id=bout_id).where(RoundTotals.round >= first))
    await session.execute(update(Bout).filter_by(id=bout_id).values(final_totals=None))


async def load_rounds(
    session: AsyncSession, entries: Sequence[CardBout], weights: Array | None
) -> dict[int, list[LiveRound]]:
    """Each bout's rounds, by its id, scored if there are `weights` for the round model."""
    totals = await load_totals(session, [entry.bout.id for entry in entries])
    rounds = {}
    for entry in entries:
        bout = entry.bout
        # A league's ruling says who finished it, but a void doesn't change what happened.
        result = Result.from_code(bout.result) if entry.called_off and bout.result else entry.result
        finish = result.finish if result else None
        rounds[bout.id] = live_rounds(totals[bout.id], weights, finish, bout.final_totals)
    return rounds


async def load_totals(session: AsyncSession, bout_ids: Sequence[int]) -> dict[int, dict[int, Totals]]:
    """Each bout's totals at the end of each round that was read."""
    readings: dict[int, dict[int, list[Totals]]] = {bout_id: {} for bout_id in bout_ids}
    for row in await session.scalars(select(RoundTotals).where(RoundTotals.bout_id.in_(bout_ids))):
        readings[row.bout_id][row.round] = _readings(row)
    return {bout_id: totals_by_round(each) for bout_id, each in readings.items()}


def _readings(row: RoundTotals) -> list[Totals]:
    return [*(row.earlier or []), row.totals]


def judges_cards(bout: Bout) -> list[tuple[int, int]]:
    cards = (card.split("-") for card in bout.judges.split())
    return [(int(first), int(second)) for first, second in cards]
