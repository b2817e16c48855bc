"""Writes a confirmed plan to the league in one transaction: just what was previewed, or nothing."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, time

from sqlalchemy import delete, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.clock import EASTERN
from bot.common.errors import CagesideError
from bot.common.text import counted
from bot.feeds.cards import Segment
from bot.league.audit_log import PICK_SUBJECTS, Act, Subject
from bot.league.commissioner.acts import Done, NamedChange
from bot.league.lifecycle.settings import ensure_league
from bot.league.namesakes import ask_about_namesakes
from bot.league.outcomes import AutomaticFill, Outcome, Source, result_columns
from bot.league.seasons import cover_cards
from bot.league.spreadsheets.matching import Target
from bot.league.spreadsheets.plan import Plan, PlannedPick, SheetPlayer
from bot.league.spreadsheets.state import SheetCard, load_stamp
from bot.league.spreadsheets.undo import RULED, Imported, UndoImport, follow_bouts
from bot.league.versions import recount_picks
from db.cards import Bout, BoutState, Event
from db.database import insert_all
from db.league import Adjustment, LeagueBout, LeagueEvent, PickVersion, Player, Season, SheetImport

MAIN_CARD_BOUTS = 5  # History has no segments, and an imported card needs them only for its headings.
THEIRS = (Subject.PLAYER, *PICK_SUBJECTS, Subject.POINTS)  # Of the sheet's players.
LEAGUE_CHANGED = "The league has changed since that preview, so nothing was written. Import it again."


async def import_plan(session: AsyncSession, act: Act, plan: Plan, file_name: str) -> Done:
    if await load_stamp(session, act.league_id) != plan.state.stamp:
        raise CagesideError(LEAGUE_CHANGED)
    writer = await asyncio.to_thread(_ImportWriter, plan, act)  # It goes through every pick.
    try:
        return await writer.write(session, file_name[:100])
    except IntegrityError:  # A player has gone, or a member has joined under a new player's name.
        raise CagesideError(LEAGUE_CHANGED) from None


class _ImportWriter:
    def __init__(self, plan: Plan, act: Act) -> None:
        self._plan, self._act, self._picks = plan, act, plan.new_picks
        self._targets = list(dict.fromkeys(pick.target for pick in self._picks))
        self._warning = _warning(self._picks, self._targets)
        self._made: defaultdict[str, list[int]] = defaultdict(list)  # The ids of new rows, by table.

    async def write(self, session: AsyncSession, file_name: str) -> Done:
        act, adjustments = self._act, self._plan.new_adjustments
        await ensure_league(session, act.league_id)
        await self._add_seasons(session)
        player_ids = await self._add_players(session)
        bout_ids = await self._add_bouts(session)
        record = SheetImport(league_id=act.league_id, at=act.now, file_name=file_name, made=self._made)
        session.add(record)
        await session.flush()

        picks = (
            {"league_bout_id": bout_ids[pick.target], "player_id": player_ids[pick.player]}
            | {"side": pick.call.side, "method": pick.call.method, "round": pick.call.round}
            | {"automatic": isinstance(pick.call, AutomaticFill)}
            for pick in self._picks
        )
        await insert_all(
            session, PickVersion.__table__, picks, made_at=act.now, after_lock=True, import_id=record.id
        )
        await recount_picks(session, list(bout_ids.values()), list(player_ids.values()))
        points = (
            {"player_id": player_ids[player], "day": one.day, "points": one.points, "reason": one.reason}
            for player, one, _ in adjustments
        )
        await insert_all(session, Adjustment.__table__, points, import_id=record.id)
        await follow_bouts(session, act, self._made[RULED])
        await cover_cards(session, act.league_id)
        await ask_about_namesakes(session, act.league_id, set(self._made[Player.__tablename__]), act.now)

        imported = Imported(record.id, file_name, len(self._picks), len(adjustments))
        # The preview named these. It said nothing of anyone else's points, as when cards pay by place.
        named = [NamedChange([Subject.SEASON, Subject.CARD, Subject.BOUT, Subject.RESULT])]
        named.append(NamedChange(THEIRS, player_ids=set(player_ids.values())))
        action, undo = f"Imported {imported}{self._warning}", UndoImport(import_id=record.id)
        # A total that equals its season's picks changes no standings, but bears on later imports.
        return Done(action, named, undo, action_tells_named=False, keep_if_unchanged=True)

    async def _add(self, session: AsyncSession, row: Season | Player | Event | Bout | LeagueBout) -> int:
        session.add(row)
        await session.flush()
        self._made[row.__tablename__].append(row.id)
        return row.id

    async def _add_seasons(self, session: AsyncSession) -> None:
        plan, league_id = self._plan, self._act.league_id
        replaced = [season.name for season in plan.state.seasons if season not in plan.calendar.seasons]
        await session.execute(delete(Season).where(Season.league_id == league_id, Season.name.in_(replaced)))
        for season in plan.new_seasons:
            await self._add(session, season.row(league_id))

    async def _add_players(self, session: AsyncSession) -> dict[SheetPlayer, int]:
        """Add the new players. Gives the id of everyone who gains anything."""
        ids = {}
        gaining = [pick.player for pick in self._picks] + [each.player for each in self._plan.new_adjustments]
        for player in dict.fromkeys(gaining):
            new = Player(league_id=self._act.league_id, name=player.name, sheet_name=player.name)
            ids[player] = player.id or await self._add(session, new)
        return ids

    async def _add_bouts(self, session: AsyncSession) -> dict[Target, int]:
        """Add the cards and bouts that the league lacks. Gives the id of every picked bout's LeagueBout."""
        league_id, now = self._act.league_id, self._act.now
        event_ids: dict[SheetCard, int] = {}
        ids = {}
        for target in self._targets:
            if played_id := target.sheet_bout.league_bout_id:
                ids[target] = played_id
                # Only on a bout that nobody had picked can the sheet's word differ from the league's.
                played = update(LeagueBout).filter_by(id=played_id)
                if target.underdog != target.sheet_bout.underdog:
                    await session.execute(played.values(underdog=target.underdog))
                if rulings := _rulings(target):
                    await session.execute(played.values(rulings))
                    self._made[RULED].append(played_id)
                continue
            if (card := target.sheet_bout.card) not in event_ids:
                event_ids[card] = card.event_id or await self._add_card(session, card)
            await self._add(session, bout := _bout(target, league_id, event_ids[card], now))
            ids[target] = await self._add(session, _league_bout(target, bout))
        return ids

    async def _add_card(self, session: AsyncSession, card: SheetCard) -> int:
        league_id, starts_at = self._act.league_id, _start(card, self._act.now)
        event = Event(league_id=league_id, name=card.name, day=card.day, starts_at=starts_at)
        await self._add(session, event)
        session.add(LeagueEvent(league_id=league_id, event_id=event.id, closed=True))
        return event.id


def _warning(picks: Iterable[PlannedPick], targets: Iterable[Target]) -> str:
    """What the league is told of an import that could have been made with hindsight."""
    warnings = []
    if late := sum(pick.is_late for pick in picks):
        warnings.append(f"{counted(late, 'pick')} on cards that the league had already played")
    if own_results := sum(target.result != target.sheet_bout.result for target in targets):
        warnings.append(f"{counted(own_results, 'result')} taken from the sheet")
    return f", with {' and '.join(warnings)}" if warnings else ""


def _rulings(target: Target) -> dict[str, object]:
    """The sheet's own result, where it isn't the feeds'."""
    if target.result is None or target.result == target.sheet_bout.result:
        return {}
    return {"voided": True} if target.result.outcome is Outcome.VOID else {"ruled_result": target.result.code}


def _league_bout(target: Target, bout: Bout) -> LeagueBout:
    return LeagueBout(
        league_id=bout.league_id,
        bout_id=bout.id,
        locks_at=bout.starts_at,
        shown_at=bout.starts_at,
        underdog=target.underdog,
        **_rulings(target),
        **result_columns(target.result),
    )


def _bout(target: Target, league_id: int, event_id: int, now: datetime) -> Bout:
    sheet_bout, official = target.sheet_bout, target.sheet_bout.result
    return Bout(
        event_id=event_id,
        league_id=league_id,
        fight_id=sheet_bout.fight_id,
        first_name=sheet_bout.names[0],
        second_name=sheet_bout.names[1],
        first_id=sheet_bout.fighter_ids[0],
        second_id=sheet_bout.fighter_ids[1],
        division=sheet_bout.division,
        title=sheet_bout.title,
        rounds=target.rounds,
        segment=Segment.MAIN if sheet_bout.position <= MAIN_CARD_BOUTS else Segment.PRELIMS,
        position=sheet_bout.position,
        starts_at=_start(sheet_bout.card, now),
        state=BoutState.SETTLED if official else BoutState.LIVE,
        began_at=_start(sheet_bout.card, now),
        source=official and Source.MIRROR,
        heard={Source.MIRROR: official.code} if official else {},
        result=official and official.code,
    )


def _start(card: SheetCard, now: datetime) -> datetime:
    """History has no times, so a card is put at noon on its day."""
    return min(datetime.combine(card.day, time(12), EASTERN).astimezone(UTC), now)
