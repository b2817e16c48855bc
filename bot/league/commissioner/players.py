"""Acts that concern one player: a pick entered for them, an adjustment, and a link to a member."""

from typing import Literal

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from analytics.points import Call
from bot.common.clock import fight_day
from bot.common.errors import CagesideError
from bot.league.audit_log import PICK_SUBJECTS, Act, Subject
from bot.league.cards import load_bout
from bot.league.commissioner.acts import Done, NamedChange, Undo
from bot.league.locks import is_shown
from bot.league.outcomes import as_call
from bot.league.picks.store import impossible
from bot.league.players import Member, free_name, join, load_player
from bot.league.seasons import ensure_season
from bot.league.versions import SetAside, add_versions, recount_picks
from bot.league.wording import long_call, versus
from db.league import Adjustment, LeagueBout, LogEntry, LogLine, Pick, PickVersion, Player, Season


class UndoPick(Undo):
    kind: Literal["pick"] = "pick"
    version_id: int

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        if (version := await session.get(PickVersion, self.version_id)) is None:
            raise CagesideError("That pick has gone already.")
        version.set_aside = SetAside.WITHDRAWN
        await recount_picks(session, [version.league_bout_id], [version.player_id])
        return [NamedChange([Subject.OPEN_PICK], player_ids={version.player_id})]


class UndoAdjustment(Undo):
    kind: Literal["adjustment"] = "adjustment"
    adjustment_id: int

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        await session.execute(delete(Adjustment).filter_by(id=self.adjustment_id))
        return []


class UndoLink(Undo):
    """The spreadsheet's player as they were, and the ids of all that the link moved."""

    kind: Literal["link"] = "link"
    guest_id: int
    guest_name: str
    guest_sheet_name: str | None
    player_id: int
    player_sheet_name: str | None
    versions: list[int]
    withdrawn: list[int]  # The versions that it set aside.
    adjustments: list[int]
    entries: list[int]
    log_lines: list[int] = []  # noqa: RUF012

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        player = await load_player(session, self.player_id)
        wanted, player.name, player.sheet_name = player.name, f"\x01{player.id}", self.player_sheet_name
        await session.flush()  # The guest gets their name back first.
        guest = Player(id=self.guest_id, league_id=act.league_id, sheet_name=self.guest_sheet_name)
        guest.name = await free_name(session, guest, self.guest_name)
        session.add(guest)
        player.name = await free_name(session, player, wanted)
        await session.flush()
        for table, ids in (
            (PickVersion, self.versions),
            (Adjustment, self.adjustments),
            (LogEntry, self.entries),
            (LogLine, self.log_lines),
        ):
            theirs = update(table).where(table.player_id == player.id, table.id.in_(ids))
            await session.execute(theirs.values(player_id=guest.id))
        doubled = PickVersion.id.in_(self.withdrawn) & (PickVersion.set_aside == SetAside.DOUBLED)
        await session.execute(update(PickVersion).where(doubled).values(set_aside=None))
        await recount_picks(session, player_ids=[player.id, guest.id])
        return [NamedChange([Subject.PLAYER, Subject.OPEN_PICK], player_ids={player.id, guest.id})]


async def enter_pick(session: AsyncSession, act: Act, bout_id: int, player: Player, call: Call) -> Done:
    """Enter a pick for a player.

    While picks are secret, nobody learns anything of it or of the one before.
    """
    entry = await load_bout(session, act.league_id, bout_id)
    if problem := impossible(entry.bout, call):
        raise CagesideError(problem)
    if entry.called_off and not entry.shown:
        # The log couldn't show the pick, so one made after the fight would pass unseen.
        raise CagesideError(f"{versus(entry.names)} is off. Use /commish restore first.")
    late = entry.locked(act.now)
    action = f"Entered a pick on {versus(entry.names)}{' after the lock' if late else ''}"
    if entry.shown:
        old = await session.get(Pick, (entry.league_bout.id, player.id))
        was = (
            long_call(as_call(old.side, old.method, old.round, old.automatic), entry.names)
            if old
            else "no pick"
        )
        action += f": {long_call(call, entry.names)} (was: {was})"
    [version_id] = await add_versions(
        session, player.id, {entry.league_bout.id: call}, act.now, after_lock=late
    )
    named = [
        NamedChange(PICK_SUBJECTS, bout_id=bout_id, player_ids={player.id}),
        NamedChange([Subject.PLAYER, Subject.POINTS], player_ids={player.id}),
    ]
    return Done(action, named, UndoPick(version_id=version_id), player)


async def adjust(session: AsyncSession, act: Act, player: Player, points: int, season: Season | None) -> Done:
    """Give or take points in a season, by default the current one."""
    today = fight_day(act.now)
    season = season or await ensure_season(session, act.league_id, today)
    day = min(max(today, season.starts), season.ends)
    session.add(adjustment := Adjustment(player_id=player.id, day=day, points=points, reason=act.reason))
    await session.flush()
    return Done(
        f"Adjusted points by {points:+} in {season.name}",
        [NamedChange([Subject.POINTS], season_id=season.id, player_ids={player.id})],
        UndoAdjustment(adjustment_id=adjustment.id),
        player,
    )


async def link_player(
    session: AsyncSession, act: Act, guest_id: int, member: Member, *, warned: bool = False
) -> Done:
    """Give a spreadsheet's player to a member. Where both picked a bout, the member's own pick stands.

    It names the picks and points that move only if the commissioner was `warned` of them by `link_question`.
    """
    guest = await load_player(session, guest_id)
    if guest.user_id is not None:
        raise CagesideError(f"{guest.name} is already linked to a member.")
    player = await join(session, member, act.now)
    await _refuse_clashes(session, guest, player)

    own_picks = select(Pick.league_bout_id).filter_by(player_id=player.id, automatic=False)
    doubled = PickVersion.league_bout_id.in_(own_picks)
    withdrawn = await session.scalars(
        update(PickVersion)
        .where(PickVersion.player_id == guest.id, PickVersion.set_aside.is_(None), doubled)
        .values(set_aside=SetAside.DOUBLED)
        .returning(PickVersion.id)
    )

    async def move(table: type[PickVersion | Adjustment | LogEntry | LogLine]) -> list[int]:
        return list(
            await session.scalars(
                update(table).filter_by(player_id=guest.id).values(player_id=player.id).returning(table.id)
            )
        )

    undo = UndoLink(
        guest_id=guest.id,
        guest_name=guest.name,
        guest_sheet_name=guest.sheet_name,
        player_id=player.id,
        player_sheet_name=player.sheet_name,
        withdrawn=list(withdrawn),
        versions=await move(PickVersion),
        adjustments=await move(Adjustment),
        entries=await move(LogEntry),
        log_lines=await move(LogLine),
    )
    player.sheet_name = guest.sheet_name or guest.name
    await session.delete(guest)
    await session.flush()
    await recount_picks(session, player_ids=[player.id])
    await join(session, member, act.now)  # The name that the guest had is free now.
    subjects = [Subject.PLAYER]
    if warned:
        subjects += [*PICK_SUBJECTS, Subject.POINTS]
    named = [NamedChange(subjects, player_ids={player.id, guest_id})]
    return Done(f"Linked the spreadsheet's {undo.guest_name}", named, undo, player)


def link_question(guest: str, member: str) -> str:
    return f"This gives the picks and points of the spreadsheet's {guest} to {member}, secret picks too."


async def _refuse_clashes(session: AsyncSession, guest: Player, player: Player) -> None:
    own = aliased(Pick)
    differs = exists().where(
        own.player_id == player.id,
        ~own.automatic,
        own.league_bout_id == Pick.league_bout_id,
        (own.side != Pick.side)
        | own.method.is_distinct_from(Pick.method)
        | own.round.is_distinct_from(Pick.round),
    )
    # Only shown picks are compared, or the refusal would tell a commissioner about a secret one.
    clashes = (
        select(Pick).join(LeagueBout).where(Pick.player_id == guest.id, ~Pick.automatic, is_shown(), differs)
    )
    if await session.scalar(select(clashes.exists())):
        raise CagesideError(
            f"{guest.name} and {player.name} made different picks on the same bout, and linking would lose "
            "one. Make the two agree with /commish pick, or undo the import, then link them."
        )
