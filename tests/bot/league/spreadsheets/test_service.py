"""Importing, undoing and exporting, on a real database."""

import csv
from datetime import UTC, date, datetime, timedelta
from functools import partial
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import func, select

from analytics.points import Call, Method
from bot.common.errors import CagesideError
from bot.config import Settings
from bot.feeds.cards import FeedAthlete, FeedBout, FeedCard, FeedResult, Phase, Segment
from bot.league.audit_log import Act, read_log
from bot.league.cards import load_card
from bot.league.commissioner import cards, players, rulings
from bot.league.commissioner.acts import carry_out
from bot.league.commissioner.seasons import SeasonPlan, plan_season
from bot.league.formats import Format
from bot.league.ingest.apply import take_reply
from bot.league.ingest.known import CardReply
from bot.league.lifecycle.open_cards import enter
from bot.league.lifecycle.settings import ensure_league
from bot.league.outcomes import Result
from bot.league.picks.store import save_picks
from bot.league.players import Member, find_player, join
from bot.league.seasons import ensure_season, seasons_of
from bot.league.spreadsheets import service, store
from bot.league.spreadsheets.entries import Answers
from bot.league.spreadsheets.seasons import SheetSeason
from bot.league.spreadsheets.store import import_plan
from bot.league.spreadsheets.undo import latest_import, undo_import
from bot.league.standings.table import standings
from bot.storage.connect import open_database
from db.cards import Bout, Event
from db.database import BATCH_ROWS
from db.league import (
    Adjustment,
    LeagueBout,
    LeagueEvent,
    Pick,
    PickVersion,
    Player,
    Season,
    SheetImport,
)
from tests.bot.league.spreadsheets.samples import GRID, LIST

TABLES = (SheetImport, Player, Event, Bout, LeagueEvent, LeagueBout, Pick, PickVersion, Adjustment, Season)
REMATCH_AT = datetime(2024, 1, 21, 3, tzinfo=UTC)
SCORED_HEADER = "Event,Date,Fight,Player,Pick,Scored result"
REMATCH_SHEET = "Event,Fight,Ace,Mo\nUFC 902,Alder vs Birch,Birch dec,Birch KO 1\n,Larch vs Maple,Larch,"


class Leagues:
    def __init__(self, database, known, clock):
        self.database, self.known, self.clock = database, known, clock

    def act(self, league=1, reason="Because"):
        return Act(league, 7, reason, self.clock(), yes_to_all=True)

    async def prepare(self, text, league=1, **answers):
        return await service.prepare(
            self.database, *self.known, league, text.encode(), Answers(**answers), self.clock()
        )

    async def take(self, text, league=1, **answers):
        plan, preview = await self.prepare(text, league, **answers)
        if plan.adds_anything:
            await self.write(plan, league)
        return preview

    async def write(self, plan, league=1):
        async with self.database.write() as session:
            await carry_out(session, self.act(league), partial(import_plan, plan=plan, file_name="picks.csv"))

    async def undo(self, league=1):
        async with self.database.write() as session:
            latest = await latest_import(session, league)
            await carry_out(session, self.act(league), partial(undo_import, import_id=latest.id))

    async def export(self, league=1):
        return await service.export(self.database, league)

    async def tables(self, league=1):
        async with self.database.read() as session:
            tables = {one.name: await standings(session, [one]) for one in await seasons_of(session, league)}
        return {name: {row.name: row.points for row in table} for name, table in tables.items() if table}

    async def sizes(self):
        async with self.database.read() as session:
            return [await session.scalar(select(func.count()).select_from(table)) for table in TABLES]

    async def feed_rematch(self, *, over, rounds=5, leagues=(1,)):
        """The feed's copy of UFC 902's main event, with the corners the other way round from history's."""
        result = FeedResult("win", "2", Method.DEC, rounds) if over else None
        athletes = FeedAthlete("1", "Ann Alder"), FeedAthlete("2", "Béa Birch")
        phase = Phase.FINAL if over else Phase.SCHEDULED
        bout = FeedBout("9", athletes, "", False, 1, Segment.MAIN, REMATCH_AT, rounds, phase, result)
        async with self.database.write() as session:
            await ensure_league(session, 1)
            event = await session.scalar(select(Event).filter_by(espn_id="902"))
            event = event or Event(espn_id="902", name="UFC 902", day=date(2024, 1, 20), starts_at=REMATCH_AT)
            session.add(event)
            await session.flush()
            reply = CardReply(event.id, FeedCard("902", "UFC 902", REMATCH_AT, (bout,), True))
            await take_reply(session, reply, self.clock())
            await enter(session, event, self.clock(), leagues)
            return await session.scalar(select(Bout.id).filter_by(espn_id="9"))


@pytest.fixture
async def leagues(database_url, small_history, small_roster, clock):
    async with open_database(Settings(database_url=database_url)) as database:
        yield Leagues(database, (small_history, small_roster), clock)


async def test_a_preview_writes_nothing_and_a_second_import_adds_nothing(leagues):
    await leagues.prepare(GRID)
    assert not any(await leagues.sizes())
    await leagues.take(GRID)
    again = await leagues.take(LIST)
    assert again.headline == "There is nothing to add. The league already has 7 picks in the file."
    assert await leagues.tables() == {"2023": {"Ace": 9, "Zoë": 5}}
    assert await leagues.tables(league=2) == {}


async def test_a_bare_total_is_taken_once_and_never_changed(leagues):
    await leagues.take("Season,Player,Points\n2022,Ace,40")
    again = await leagues.take("Player,2022,2021\nace,41,7")
    assert "Ace already has a total of 40 for 2022" in str(again)
    await leagues.take("Season,Player,Points\n2022,Ace,40")
    assert await leagues.tables() == {"2021": {"Ace": 7}, "2022": {"Ace": 40}}


async def test_imports_are_undone_latest_first_and_leave_nothing(leagues):
    await leagues.take(GRID)
    first = await leagues.sizes()
    await leagues.take(REMATCH_SHEET + "\nUFC 901,Elm vs Fir,,Fir\nSeason,Player,Points\n2022,Ace,40")
    assert (await leagues.tables()).keys() == {"2022", "2023", "2024"}
    await leagues.undo()
    assert await leagues.sizes() == first
    await leagues.undo()
    assert not any(await leagues.sizes())
    with pytest.raises(CagesideError, match="no import to undo"):
        await leagues.undo()


async def test_undo_keeps_what_was_entered_by_hand_since(leagues):
    await leagues.take(GRID)
    async with leagues.database.write() as session:
        card = await load_card(session, 1, await session.scalar(select(func.min(Event.id))))
        player = await find_player(session, 1, "Zoë")
        await players.enter_pick(session, leagues.act(), card.bouts[0].bout.id, player, Call(0, Method.KO))
    await leagues.undo()
    assert await leagues.tables() == {"2023": {"Zoë": 2}}


async def test_an_import_larger_than_a_batch_is_written_and_logged_whole(leagues, clock):
    await leagues.take(GRID)
    players = range(BATCH_ROWS // 3 + 1)
    picks = ("Alder KO 2", "Dov dec", "Elm")
    await leagues.take(
        "Event,Player,Pick\n" + "".join(f"901,P{n},{pick}\n" for n in players for pick in picks)
    )
    assert (await leagues.tables())["2023"] == {"Ace": 9, "Zoë": 5} | {f"P{n}": 7 for n in players}
    async with leagues.database.read() as session:
        assert set(await session.scalars(select(PickVersion.made_at))) == {clock()}
        [logged] = await read_log(session, 1)
    assert {f"P{n} 0 → 7 in 2023" for n in players} <= set(map(str, logged.lines))


async def test_a_stale_preview_is_not_written(leagues):
    plan, _ = await leagues.prepare(GRID)
    await leagues.take(LIST)
    sizes = await leagues.sizes()
    with pytest.raises(CagesideError, match="changed since"):
        await leagues.write(plan)
    assert await leagues.sizes() == sizes


@pytest.mark.parametrize("feed_first", [True, False])
async def test_the_feed_and_a_sheet_share_one_bout(leagues, feed_first):
    if feed_first:
        await leagues.feed_rematch(over=True)
    await leagues.take(REMATCH_SHEET)
    await leagues.feed_rematch(over=True)
    assert (await leagues.take(REMATCH_SHEET)).headline.startswith("There is nothing to add")
    assert await leagues.tables() == {"2024": {"Ace": 4, "Mo": 1}}
    assert (await leagues.sizes())[TABLES.index(LeagueBout)] == 2


async def test_picks_are_neither_shown_before_the_lock_nor_changed_after_it(leagues, clock):
    clock.now = REMATCH_AT - timedelta(hours=1)
    bout_id = await leagues.feed_rematch(over=False)
    await save_picks(leagues.database, clock, Member(1, 50, "Ace"), {bout_id: Call(0, Method.SUB, 4)})
    early = await leagues.take(REMATCH_SHEET)
    assert str(early).count("hasn't locked") == 3
    assert "sub" not in str(early)
    assert len((await leagues.export()).splitlines()) == 1

    clock.now += timedelta(days=2)
    await leagues.feed_rematch(over=True)
    late = await leagues.take(REMATCH_SHEET)
    assert "has Ann Alder by submission in round 4 for Ace, and an import never" in str(late)
    assert await leagues.tables() == {"2024": {"Ace": 1, "Mo": 1}}
    slipped = "Béa Birch by KO/TKO in round 1 at UFC 902 (1 point)"
    assert f"Mo: {slipped}" in late.sections["Added to cards that the league has already played"]
    async with leagues.database.read() as session:
        [logged] = await read_log(session, 1)
    assert "Mo on Ann Alder vs Béa Birch: no pick → Birch KO 1" in map(str, logged.lines)


@pytest.mark.parametrize("result", ["Birch dec", "Pending"])
@pytest.mark.parametrize("played", [True, False])
async def test_a_wrong_date_makes_no_second_copy_of_a_bout(leagues, result, played):
    if played:
        await leagues.feed_rematch(over=True)
    row = f"UFC 902,2024-01-16,Ann Alder vs Bea Birch,Ace,Birch dec,{result},"
    # A Fight id column makes it an export, which is trusted over history but not over the league.
    read = await leagues.take(f"{SCORED_HEADER},{'Fight id' if played else 'Notes'}\n{row}")
    assert "(2024-01-20). Correct the date." in str(read)
    assert not read.adds_anything


async def test_a_postponed_bout_can_be_on_two_cards_and_the_sheets_result_is_announced(leagues):
    await leagues.feed_rematch(over=True)
    await leagues.take(f"{SCORED_HEADER}\nBackyard,2024-01-13,Ann Alder vs Bea Birch,Ace,Birch dec,Void")
    async with leagues.database.read() as session:
        [said] = await read_log(session, 1)
    assert said.entry.action == "Imported 1 pick from picks.csv, with 1 result taken from the sheet"


async def test_an_export_imports_back_to_the_same_standings(leagues, clock):
    await leagues.take(GRID)
    await leagues.take('Season,Player,Points\n2022,"=SUM(A1)",40\n2022,Match,3')
    async with leagues.database.write() as session:
        act = leagues.act(reason="+2; =late")
        card = await load_card(session, 1, await session.scalar(select(func.min(Event.id))))
        await rulings.set_result(session, act, card.bouts[0].bout.id, Result.win(0, Method.DQ, 2))
        await rulings.void(session, act, card.bouts[1].bout.id)
        await plan_season(session, act, SeasonPlan(date(2025, 6, 1), "Summer", None, {"winner": 5}))
        ace = await find_player(session, 1, "Ace")
        for _ in range(2):
            await players.adjust(session, act, ace, -2, None)
        await cards.add_event(session, act, "Backyard 1", clock() + timedelta(hours=1))
        event = await session.scalar(select(Event).filter_by(name="Backyard 1"))
        bout = cards.Billing(
            first_id=None,
            second_id=None,
            first_name="Big Ko",
            second_name="R2D2, Jr.",
            rounds=3,
            segment=Segment.MAIN,
        )
        await cards.add_bout(session, act, event.id, bout)
        bout_id = await session.scalar(select(func.max(Bout.id)))
    await save_picks(leagues.database, clock, Member(1, 50, "@Mo"), {bout_id: Call(1, Method.KO, 3)})
    clock.now += timedelta(hours=3)
    async with leagues.database.write() as session:
        [entry] = (await load_card(session, 1, event.id)).bouts
        await rulings.set_result(session, leagues.act(), entry.bout.id, Result.win(1, Method.KO, 3))
        await ensure_league(session, 2)
        await ensure_season(session, 2, event.day)

    exported = await leagues.export()
    read_back = await leagues.take(exported, league=2)
    assert "left out" not in str(read_back)
    assert await leagues.tables(league=2) == {
        "2022": {"=SUM(A1)": 40, "Match": 3},
        "2023": {"Ace": 4, "Zoë": 4},
        "Summer": {"Ace": -4, "@Mo": 8},
    }
    assert await leagues.tables(league=1) == await leagues.tables(league=2)
    assert await leagues.export(league=2) == exported
    assert not (await leagues.prepare(exported))[0].adds_anything
    cells = {cell for row in csv.reader(exported.splitlines()) for cell in row}
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-2"}


async def test_an_undo_names_the_later_corrections_that_go_with_it(leagues):
    await leagues.take(GRID)
    async with leagues.database.write() as session:
        assert not (await latest_import(session, 1)).warning
        card = await load_card(session, 1, await session.scalar(select(func.min(Event.id))))
        await rulings.void(session, leagues.act(), card.bouts[0].bout.id)
        assert "corrections to Ann Alder vs Bea Birch go with it" in (await latest_import(session, 1)).warning


async def pick_the_rematch(leagues, calls, rounds=5):
    """Members pick the feed's copy of it before the lock. Birch then wins by decision."""
    leagues.clock.now = REMATCH_AT - timedelta(hours=1)
    bout_id = await leagues.feed_rematch(over=False)
    for user_id, (name, call) in enumerate(calls.items(), start=50):
        await save_picks(leagues.database, leagues.clock, Member(1, user_id, name), {bout_id: call})
    await leagues.feed_rematch(over=False, rounds=rounds)
    leagues.clock.now += timedelta(days=2)
    await leagues.feed_rematch(over=True, rounds=rounds)
    return bout_id


async def assert_round_trip(leagues):
    exported = await leagues.export()
    read = await leagues.take(exported, league=2)
    assert "left out" not in str(read)
    assert await leagues.tables(league=2) == await leagues.tables() != {}
    assert not (await leagues.prepare(exported))[0].adds_anything
    return exported


async def test_a_late_round_on_a_shortened_bout_comes_back(leagues):
    await pick_the_rematch(leagues, {"Ace": Call(1, Method.KO, 5), "Mo": Call(1, None, 4)}, rounds=3)
    exported = await assert_round_trip(leagues)
    assert {row["scheduled_rounds"] for row in csv.DictReader(exported.splitlines())} == {"3"}
    assert (await leagues.export(league=2)).count(",ko,5,1,") == 1


async def test_names_that_differ_only_by_spaces_or_unicode_form_stay_apart(leagues):
    names = [
        "Zoë",
        "Zoe\u0308",
        "Big T",
        "Big  T",
        "Big\xa0T",
        " Big T",
        "-Big T ",
        "\u200b",
        "Total",
        "N/A",
        "%41",
    ]
    await pick_the_rematch(leagues, {name: Call(at % 2) for at, name in enumerate(names)})
    await assert_round_trip(leagues)
    assert (await leagues.tables(league=2))["2024"].keys() == set(names)


async def test_an_export_goes_into_a_league_that_sat_through_its_card(leagues, clock):
    clock.now = REMATCH_AT - timedelta(days=3)
    async with leagues.database.write() as session:
        for league in (1, 2):
            await ensure_league(session, league)
        await plan_season(
            session, leagues.act(), SeasonPlan(date(2024, 1, 10), "Winter", None, {"winner": 5})
        )
    await leagues.feed_rematch(over=False, leagues=[1, 2])
    bout_id = await pick_the_rematch(leagues, {"Ace": Call(0), "Mo": Call(1)})
    async with leagues.database.write() as session:
        await rulings.set_result(session, leagues.act(), bout_id, Result.win(0, Method.KO, 1))
    await assert_round_trip(leagues)
    assert await leagues.tables(league=2) == {"Winter": {"Ace": 5, "Mo": 0}}

    await leagues.undo(league=2)
    await leagues.take("Event,Fight,Ace\n902,Alder vs Birch,Birch", league=2)
    assert await leagues.tables(league=2) == {"2024": {"Ace": 1}}


@pytest.mark.parametrize("has_picks", [True, False])
async def test_seasons_with_no_picks_yet_come_back(leagues, has_picks):
    if has_picks:
        await leagues.take(GRID)
    async with leagues.database.write() as session:
        await ensure_league(session, 1)
        plan = SeasonPlan(date(2026, 3, 1), "Next: the big one", Format(best_cards=12), {"bonus": 7})
        await plan_season(session, leagues.act(), plan)
    exported = await leagues.export()
    await leagues.take(exported, league=2)
    async with leagues.database.read() as session:
        ours, theirs = [list(map(SheetSeason.of, await seasons_of(session, league))) for league in (1, 2)]
    assert (ours, ours[-1].rules.bonus, ours[-1].format.best_cards) == (theirs, 7, 12)
    assert await leagues.export(league=2) == exported


@pytest.mark.parametrize(("total", "standing"), [(9, 9), (40, 40), (6, 9)])
@pytest.mark.parametrize("totals_first", [True, False])
async def test_a_total_and_its_picks_never_count_twice(leagues, total, standing, totals_first):
    files = [f"Season,Player,Points\n2023,Ace,{total}", GRID.partition(",,,,")[0], GRID]
    for file in files if totals_first else [*files[1:], files[0]]:
        await leagues.take(file)
    assert await leagues.tables() == {"2023": {"Ace": standing, "Zoë": 5}}
    for file in files:
        assert not (await leagues.prepare(file))[0].adds_anything
    await assert_round_trip(leagues)
    await leagues.undo()
    assert (await leagues.tables())["2023"]["Ace"] == (max(total, 7) if totals_first else 9)


async def test_picks_on_cards_after_a_total_are_added_to_it(leagues, clock):
    clock.now = REMATCH_AT - timedelta(days=5)
    await leagues.take("Season,Player,Points\n2024,Ace,40")
    clock.now += timedelta(days=10)
    await leagues.take(REMATCH_SHEET)
    assert (await leagues.tables())["2024"]["Ace"] == 44


async def test_a_total_that_may_include_picks_made_here_is_only_offered(leagues):
    await pick_the_rematch(leagues, {"Ace": Call(1)})
    totals = "Season,Player,Points\n2024,Ace,40"
    assert "on top of the 1 won here" in str(await leagues.take(totals))
    assert await leagues.tables() == {"2024": {"Ace": 1}}
    await leagues.take(totals, take_likely=True)
    assert await leagues.tables() == {"2024": {"Ace": 41}}


MORE = "Event,Fight,Ace,Mo\n901,Elm vs Fir,,Fir\n901,Alder vs Birch,,Alder\n902,Larch vs Maple,Larch,Larch"


async def test_an_import_that_fails_at_its_end_leaves_nothing(leagues, monkeypatch):
    await leagues.take(GRID)
    sizes = await leagues.sizes()
    monkeypatch.setattr(store, "ask_about_namesakes", AsyncMock(side_effect=OSError("The disk is full.")))
    with pytest.raises(OSError, match="disk is full"):
        await leagues.take(MORE)
    assert await leagues.sizes() == sizes


async def test_only_the_latest_import_is_undone(leagues):
    await leagues.take(GRID)
    async with leagues.database.read() as session:
        first = await latest_import(session, 1)
    await leagues.take(MORE)
    with pytest.raises(CagesideError, match="no longer the league's latest"):
        async with leagues.database.write() as session:
            await undo_import(session, leagues.act(), first.id)


async def test_a_member_who_takes_a_new_players_name_meanwhile_stops_the_import(leagues):
    await leagues.take(GRID)
    plan, _ = await leagues.prepare(MORE)
    async with leagues.database.write() as session:
        await join(session, Member(1, 50, "Mo"), leagues.clock())
    sizes = await leagues.sizes()
    with pytest.raises(CagesideError, match="changed since"):
        await leagues.write(plan)
    assert await leagues.sizes() == sizes


@pytest.mark.parametrize(
    ("format_", "table"), [("best 1 card", {"Ace": 7, "Zoë": 4}), ("points by place", {"Ace": 17, "Zoë": 17})]
)
async def test_a_seasons_format_travels_in_the_export_and_takes_no_bare_total(leagues, format_, table):
    await leagues.take(GRID)
    async with leagues.database.write() as session:
        (await seasons_of(session, 1))[0].format = format_
    await leagues.take(await leagues.export(), league=2)
    assert f"2023 counts {format_}" in str(await leagues.take("Season,Player,Points\n2023,Mo,40", league=2))
    assert await leagues.tables() == await leagues.tables(league=2) == {"2023": table}


def test_a_seasons_name_must_fit_in_a_buttons_id():
    rest = ": 2024-01-01 to 2024-12-31, winner 1"
    assert SheetSeason.from_text("x" * 30 + rest).name == "x" * 30
    with pytest.raises(ValueError, match="x"):
        SheetSeason.from_text("x" * 31 + rest)
