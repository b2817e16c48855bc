"""The league's pictures, for leagues and cards of every size: legible, and with nobody quietly left out."""

import random
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import accumulate

import pytest

from analytics.points import STANDARD_RULES, Call, Method, full_calls
from analytics.xr.live import live_rounds
from analytics.xr.round_model import JUDGED_STATS
from bot.charts.canvas import Canvas, DataDate
from bot.charts.marks import Label, Shape
from bot.league.cards import Card, CardBout
from bot.league.live.forecasts import forecasts_so_far
from bot.league.outcomes import Result, result_columns
from bot.league.standings.night import CardSummary, Night
from bot.league.standings.night_race import contenders_at
from bot.reports.league.card import card_report
from bot.reports.league.grid import MOST_PANELS, grid_report
from bot.reports.league.live_bout import live_bout_report
from bot.reports.league.player_chart import Duel, PlayerRecord, player_record
from bot.reports.league.recap import recap_report
from bot.reports.league.season_end import season_end_chart
from bot.reports.league.table_chart import Race, Row, drawn_rows, leaderboard_chart
from bot.reports.parts.win_line import RoundFigures, WinLine, win_line_panel
from db.cards import Bout, Event
from db.league import LeagueBout, Player
from tests.support.layout import drawn, faults, labels_of, words_on

NOW = datetime(2025, 9, 27, tzinfo=UTC)
DATED = DataDate(NOW.date(), fictional=True)
LONG = "Wolfeschlegelsteinhausen-Bergerdorff"
SIZES = [(1, 1), (2, 13), (6, 5), (12, 15), (13, 8), (25, 6), (25, 30), (26, 14), (200, 15)]


def night_of(players, bouts, padding=""):
    """A finished night on which everyone picked nearly every bout. `padding` lengthens every name."""
    chance = random.Random(players)
    entries = []
    for number in range(bouts):
        ending = chance.choice(full_calls(5))
        names = {"first_name": f"Al Alpha{number}{padding}", "second_name": f"Bo Beta{number}{padding}"}
        result = result_columns(Result.win(ending.side, ending.method, ending.round))
        frozen = LeagueBout(
            locks_at=NOW, shown_at=NOW, bot_side=0, bot_method="dec", bot_chance=0.997, **result
        )
        entries.append(
            CardBout(
                Bout(id=number, position=number, starts_at=NOW, rounds=5, segment="main", **names), frozen
            )
        )
    card = Card(
        1,
        Event(name=f"UFC Fight Night: {padding} vs. {padding}", day=NOW.date()),
        entries,
        STANDARD_RULES,
        True,
    )
    picks = {
        Player(id=number + 1, name=f"P{number}{padding}"): {
            bout: chance.choice([*full_calls(5), Call(0)])
            for bout in range(bouts)
            if not bout or chance.random() < 0.9
        }
        for number in range(players)
    }
    return Night(card, picks)


def recap_of(night):
    return recap_report(night, CardSummary(night.table, {row.player_id: 200 for row in night.table}), DATED)


def race_of(night, cards):
    chance, (shown, left_out) = random.Random(cards), drawn_rows(night.table)
    totals = [tuple(accumulate(chance.randrange(25) for _ in range(cards))) for _ in night.picks]
    totals.sort(key=lambda points: -points[-1])
    days = tuple(date(2020, 5, 20) + timedelta(weeks=week) for week in range(cards))
    race = Race(
        days, tuple((player.name, points) for player, points in zip(night.picks, totals, strict=True))
    )
    rows = [Row(row.rank, row.name, 12345, ("123", "1234/2345")) for row in shown]
    columns, sample = ("Perfect", "Winners"), "200 players · 400,000 picks"
    return partial(leaderboard_chart, night.card.event.name, rows, columns, left_out, race, DATED, sample)


@pytest.mark.parametrize("padding", ["", LONG])
@pytest.mark.parametrize(("players", "bouts"), SIZES)
def test_a_nights_pictures_are_legible(snapshot, players, bouts, padding):
    night = night_of(players, bouts, padding)
    assert faults(grid_report(night, night.card.bouts, "Early prelims picks", DATED).draw, MOST_PANELS) == []
    assert faults(recap_of(night).draw, 7) == []
    assert faults(card_report(snapshot, night.card, NOW).draw) == []
    assert faults(race_of(night, bouts), 3) == []


@pytest.mark.parametrize("padding", ["", LONG])
@pytest.mark.parametrize("players", [1, 2, 9, 50])
@pytest.mark.parametrize("completed", [0, 1, 4, 5])
def test_a_bouts_picture_is_one_and_legible(snapshot, players, completed, padding):
    night = night_of(players, 3, padding)
    entry, chance = night.card.bouts[1], random.Random(completed)
    entry.bout.division, entry.bout.title, entry.bout.period = "Women's Bantamweight", True, completed
    result = Result.win(1, Method.DEC, None) if completed == 5 else None
    for column, value in result_columns(result).items():
        setattr(entry.league_bout, column, value)
    totals = {
        round_: [dict.fromkeys(JUDGED_STATS, 100 * round_ + chance.randrange(40)) for _ in range(2)]
        for round_ in range(1, completed + 1)
    }
    forecasts = forecasts_so_far(snapshot, entry, NOW.date(), totals)
    contenders = contenders_at(night, entry, {} if result else {entry.bout.id: forecasts[-1]})
    rounds = live_rounds(totals, snapshot.round_weights)
    report = live_bout_report(night, entry, "Waiting for the result", forecasts, rounds, contenders, DATED)
    assert faults(report.draw, 1) == []


@pytest.mark.parametrize(("name", "rounds"), [("Nurmagomedov", 5), ("Magomedsharipov", 3)])
def test_a_long_surname_is_whole_beside_the_chance_to_win(name, rounds):
    canvas, stats = Canvas(), dict.fromkeys(JUDGED_STATS, (104, 28))
    figures = [RoundFigures.of(1, 1, 0.999, False, stats)]
    win_line_panel(canvas, (name, "Kattar"), WinLine(rounds, (0.6, 0.9)), figures, 0)
    assert {name, "R1 >99%", "104"} <= {label.text for label in labels_of(lambda: canvas.pictures(DATED, ""))}


def test_a_loser_who_was_all_but_certain_never_had_100_percent():
    night = night_of(2, 3)
    likely, long_shot = Call(0), Call(1, Method.SUB, 5)
    for entry in night.card.bouts:
        for column, value in result_columns(Result.win(1, Method.SUB, 5)).items():
            setattr(entry.league_bout, column, value)
    for picks, call in zip(night.picks.values(), (likely, long_shot), strict=True):
        picks.update(dict.fromkeys(range(3), call))
    assert "best chance: P1 100%, P0 >99%" in " ".join(each.alt for each in recap_of(night).draw())


@pytest.mark.parametrize(
    ("alike", "labels", "spoken"),
    [(2, {"P0", "P1"}, "P0 and P1"), (5, {"P0", "+4 more"}, "P0, P1 and 3 others")],
)
def test_players_with_the_same_picks_share_a_line_in_the_race(alike, labels, spoken):
    night = night_of(7, 6)
    first, *others = night.picks
    night.picks.update(dict.fromkeys(others[: alike - 1], night.picks[first]))
    [(picture, marks)] = [each for each in drawn(recap_of(night).draw) if "best chance" in each[0].alt]
    lines = [each for each in marks if isinstance(each, Shape) and each.stroke in (3, 6)]
    assert len(lines) == 7 - alike + 1
    colors = {each.text: each.color for each in marks if isinstance(each, Label)}
    [shared] = {colors[text] for text in labels}
    assert [each.color for each in lines].count(shared) == 1
    assert spoken in picture.alt


def test_a_race_of_many_shared_lines_is_legible():
    night = night_of(24, 6, LONG)
    players = list(night.picks)
    night.picks.update({player: night.picks[players[place % 8]] for place, player in enumerate(players)})
    assert faults(recap_of(night).draw, 7) == []


@pytest.mark.parametrize("cards", [1, 2, 3, 4, 5, 250])
def test_a_race_of_any_length_is_legible(cards):
    assert faults(race_of(night_of(20, 1, LONG), cards), 3) == []


@pytest.mark.parametrize("rivals", [0, 1, 2])
def test_a_players_record_is_one_legible_picture(rivals):
    figures = (
        ("12345", "pick points"),
        ("123", "perfect"),
        ("100/250", "cards won"),
        ("12", "streak, best 23"),
    )
    rates = (("Winner", 2000, 2000), ("Method", 999, 1999), ("Round", 0, 0))
    calls = ((f"{LONG} Sub 3", "120 of 200 had the winner", 4),) * 3
    record = PlayerRecord(LONG * 2, LONG, figures, rates, calls, (Duel(LONG, (12345, 0), ""),) * rivals)
    assert faults(partial(player_record, record, DATED, "2,000 picks"), 1) == []


@pytest.mark.parametrize("players", [2, 6, 12, 25])
def test_every_player_is_in_the_grid_the_table_and_the_points_by_bout(players):
    night = night_of(players, 5)
    grid, recap = grid_report(night, night.card.bouts, "Picks", DATED), recap_of(night)
    in_grid, in_recap = ([label.text for label in labels_of(report.draw)] for report in (grid, recap))
    for player in night.picks:
        assert in_grid.count(player.name) == 1
        assert in_recap.count(player.name) >= 2


def test_a_big_league_is_told_who_is_left_out():
    night = night_of(200, 5)
    names = {player.name for player in night.picks}
    for draw in (recap_of(night).draw, race_of(night, 10)):
        pictures = [{mark.text for mark in marks if isinstance(mark, Label)} for _, marks in drawn(draw)]
        [table] = [texts for texts in pictures if "Pts" in texts]
        assert f"and {200 - len(names & table)} more players" in table
    grid = grid_report(night, night.card.bouts, "Picks", DATED)
    assert "too many for a grid" in grid.headline
    backers = sum(picks[0].side == 0 for picks in night.picks.values())
    assert f"{backers} Alpha0" in words_on(grid)


@pytest.mark.parametrize("players", [1, 8, 9, 200])
def test_the_end_of_a_season_is_legible(players):
    race = race_of(night := night_of(players, 1, LONG), 42).args[4]
    shown, left_out = drawn_rows([row for row in night.table if row.rank])
    rows = [Row(row.rank, row.name, 1234, (f"{LONG} Sub 3 · 20 of 200 had the winner",)) for row in shown]
    heading = (LONG, f"{LONG} and {LONG}", "champions, with 1,234 points")
    assert faults(partial(season_end_chart, heading, race, rows, left_out, DATED, "200 players"), 5) == []
