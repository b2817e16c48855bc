import io
import json
import re

import pandas as pd
import pytest

from analytics import validation
from analytics.points import Call
from analytics.xr.expected_rounds import expected_rounds
from analytics.xr.fit import score_rounds
from analytics.xr.round_model import SCORES
from bot.common.errors import CagesideError
from bot.league.standings.player_stats import BotRecord
from bot.reports.model.report import ModelRecord
from bot.terminal.odds_file import read_market
from tests.support.layout import faults, words_on
from tests.support.server import text_of
from tests.support.week import fight_week

ID = "0123456789abcdef"
HEADER = "fight_id,decimal_first,decimal_second\n"


@pytest.fixture
def odds(tmp_path):
    def written(text):
        (path := tmp_path / "odds.csv").write_text(text, encoding="utf-8", newline="")
        return path

    return written


async def test_model_shows_the_backtest_in_a_server_with_no_league(server, snapshot):
    message = await server.slash("model")
    assert f"named {snapshot.track_record.forecast.accuracy.value:.0%} of winners" in text_of(message)
    assert "None of my picks here" in text_of(message)
    assert server.png(message)


@pytest.mark.parametrize("live", [None, BotRecord(0, 0, 0, 0, None), BotRecord(1200, 780, 1620, 90, 0.63)])
def test_the_picture_is_tidy(snapshot, live):
    assert faults(ModelRecord(live=live).report(snapshot).draw) == []


def test_the_line_is_set_beside_the_forecast_on_the_same_bouts(snapshot):
    record, report = snapshot.track_record, ModelRecord().report(snapshot)
    assert [{each.bouts for each in group} for group in record.groups] == [
        {record.forecast.bouts},
        {record.priced},
    ]
    ours, line = (f"{each.accuracy.value:.1%}" for each in record.groups[1])
    assert f"{record.priced:,} bouts it named {ours}, and the line alone {line}" in report.headline
    assert f"Forecast {ours}" in words_on(report).partition("WITH A BETTING LINE")[2]


def test_the_live_record_is_shown(snapshot):
    report = ModelRecord(live=BotRecord(40, 26, 54, 3, 0.63)).report(snapshot)
    assert "26 of 40 winners right, for 54 points" in report.headline
    assert all(figure in words_on(report) for figure in ("65%", "1.35"))


def test_model_and_backtest_agree_in_the_terminal(terminal):
    shown = json.loads(terminal("model", "--json").stdout)["backtest"]
    assert json.loads(terminal("backtest", "--since", "2023-01-01", "--json").stdout)["backtest"] == shown
    assert shown["forecast"]["accuracy"]["value"] > 0.53


def test_given_odds_stand_in_for_those_bouts_synced_lines(terminal, history, odds):
    *earlier, first, second = history.bouts.index
    unpriced = [each for each in earlier if each not in history.lines.index][-1]
    synced = [each for each in earlier if each in history.lines.index][-1]
    path = odds(f"{HEADER}{first},1.02,20\n{second},20,1.02\n")
    output = terminal("backtest", "--since", "2025-06-01", "--odds", path, "--csv").stdout
    table = pd.read_csv(io.StringIO(output), dtype={"fight_id": str}).set_index("fight_id")
    assert table.index.tolist() == history.bouts.index[history.bouts["date"] >= "2025-06-01"].tolist()
    assert table.loc[[first, second], "pick_side"].tolist() == ["first", "second"]
    assert table.loc[first, "p_market"] > 0.9 > 0.1 > table.loc[second, "p_market"]
    assert table.loc[first, "p_blend"] > 0.75 > 0.25 > table.loc[second, "p_blend"]
    assert table.loc[synced, "p_market"] == pytest.approx(history.lines.loc[synced, "first"])
    assert pd.isna(table.loc[unpriced, "p_market"])
    assert table.loc[unpriced, "p_blend"] == table.loc[unpriced, "p_first"]
    assert table["pick_round"].isna().equals(table["pick_method"] == "dec")


def test_a_backtest_between_rounds_lists_or_sums_up_the_breaks(terminal, history, tmp_path):
    command = "backtest", "--between-rounds", "--since", "2025-01-01"
    header, *rows = terminal(*command, "--csv").stdout.splitlines()
    assert header == "fight_id,round,p_blend,p_ko,p_sub,p_dec,p_before"
    assert len(rows) == (history.bouts.loc[history.bouts["date"] >= "2025", "end_round"] - 1).sum()
    overall, *by_round = json.loads(terminal(*command, "--json").stdout)["between_rounds"]
    assert 0.9 * len(rows) < overall["breaks"] == sum(each["breaks"] for each in by_round)
    assert "Any round" in terminal(*command, "--png", tmp_path / "breaks.png").stdout


def test_a_backtest_past_the_end_of_history_is_refused(terminal):
    with pytest.raises(CagesideError, match="history ends on 2025"):
        terminal("backtest", "--since", "2030-01-01")


def test_export_rounds(terminal, snapshot):
    table = pd.read_csv(io.StringIO(terminal("export", "rounds").stdout))
    assert len(table) == len(snapshot.xr.rounds)
    assert table[SCORES].sum(axis=1).to_numpy() == pytest.approx(1)


def test_validate_copes_with_a_history_that_lacks_the_articles_bouts(terminal, tmp_path):
    output = terminal("validate", "--png", tmp_path / "stability.png").stdout
    assert all(words in output for words in ("56.0% of 3309", "Opponent-adjusted", "72.0%", "inflation"))
    assert "Usman" not in output
    assert (tmp_path / "stability.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}{ID},1.2,4.8\n",
        "\ufeffClosing lines\r\n\r\nDecimal Second;Note;FIGHT ID;Decimal First\r\n"
        f"4,8;;{ID.upper()};1,2\r\n;;;\r\n",
        f"{HEADER}{ID},1.2,4.8\n{HEADER}{ID},1.20,4.80\n{'f' * 16},N/A,\n{'e' * 16}\n",
    ],
)
def test_odds_as_people_save_them(odds, text):
    assert read_market(odds(text)) == {ID: pytest.approx(0.8)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a header row"),
        (f"{HEADER}{ID},-150,+130\n", "Row 2 .* decimal odds"),
        (f"{HEADER}{ID},150,130\n", "Row 2 .* decimal odds"),
        (f"{HEADER}{ID},0.6,0.4\n", "Row 2 .* decimal odds"),
        (f"{HEADER}1.23457E+15,1.2,4.8\n", "format that column as text"),
        (f"{HEADER}{ID},1.2,4.8\n{ID},4.8,1.2\n", "Row 3 .* second, different pair"),
    ],
)
def test_bad_odds_name_their_cause(odds, text, cause):
    with pytest.raises(CagesideError, match=cause):
        read_market(odds(text))


def test_a_missing_odds_file(tmp_path):
    with pytest.raises(CagesideError, match="Couldn't read"):
        read_market(tmp_path / "absent.csv")


def test_the_articles_claims_on_real_history(real_snapshot):
    history = real_snapshot.history
    calls = validation.backing_the_higher(expected_rounds(history, score_rounds(history).as_known)).sum()
    assert (calls["bouts"], calls["xr_pct_calls"]) == (4399, 3309)
    assert calls["adjusted_pct_right"] / calls["adjusted_pct_calls"] >= 0.575
    changes = validation.stability(real_snapshot.xr)
    assert (changes["xr_pct_sd"] < changes["win_pct_sd"]).all()
    accuracies = validation.six_stat_accuracies(history)
    assert accuracies["today"] > 0.7 > 0.62 > accuracies["going_in"]


async def test_model_shows_the_bots_record_after_a_card_is_played(snapshot, history):
    async with fight_week(snapshot, history, [history.bouts["event_id"].iloc[-1]]) as week:
        await week.commish("league setup")
        await week.later()
        await week.finish()
        decided = sum(isinstance(bout.outcome, Call) for bout in week.event.bouts)
        points, right = re.search(
            rf"🤖 Cageside (\d+) · (\d+)/{decided}", await week.server.says("leaderboard")
        ).groups()
        assert f"{right} of {decided} winners right, for {points} points" in await week.server.says("model")
