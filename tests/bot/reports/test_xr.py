import json
from dataclasses import replace
from statistics import mean
from unittest.mock import patch

import pytest

from analytics.forecast.between_rounds.model import BetweenRoundsModel
from bot.common.errors import CagesideError
from bot.reports.parts.career_source import career
from bot.reports.parts.outing import ending
from bot.reports.xr.career import XrCareer
from bot.reports.xr.fight import XrFight
from bot.reports.xr.lists import Robberies, XrLeaders
from tests.support.layout import words_on
from tests.support.server import content_of, text_of


def own_rounds(snapshot, fighter):
    """The fighter's xR in each round, worked out from the round table alone."""
    rounds = snapshot.xr.rounds
    first, second = (rounds.loc[rounds[side] == fighter.id, "xr_first"] for side in ("first_id", "second_id"))
    return [*first, *(1 - second)]


async def test_a_career_has_its_figure_as_text_and_a_described_picture(server, snapshot, cast):
    rounds = own_rounds(snapshot, cast.veteran)
    message = await server.slash("xr fighter", name=cast.veteran.name)
    assert content_of(message).startswith(f"**{cast.veteran.name}: {sum(rounds) / len(rounds):.0%} xR**")
    assert f"of {len(rounds)} rounds" in message.attachments[0].description
    assert server.png(message).startswith(b"\x89PNG")
    assert not message.ephemeral


async def test_versus_names_both_and_a_debutant_gets_no_figure(server, cast):
    said = await server.says("xr fighter", name=cast.veteran.id, versus=cast.debutant.id)
    assert f"{cast.debutant.name} –" in said
    assert "No UFC bouts yet" in said


async def test_up_to_five_careers_are_compared(server, terminal, snapshot):
    fighters = [snapshot.roster[each] for each in snapshot.xr.careers["fights"].nlargest(6).index]
    options = dict(
        zip(("name", "versus", "third", "fourth", "fifth"), (each.id for each in fighters), strict=False)
    )
    _, *lines = content_of(await server.slash("xr fighter", **options)).splitlines()
    shares = {each.name: mean(own_rounds(snapshot, each)) for each in fighters[:5]}
    for line, name in zip(lines, sorted(shares, key=shares.get, reverse=True), strict=False):
        assert line.startswith(name)
        assert line.endswith(f" {shares[name]:.0%}")
    with_a_gap = await server.says(
        "xr fighter", name=fighters[0].id, third=fighters[0].id, fifth=fighters[1].id
    )
    assert with_a_gap == await server.says("xr fighter", name=fighters[0].id, versus=fighters[1].id)

    others = [f"--versus={each.id}" for each in fighters[1:]]
    data = json.loads(terminal("xr", "fighter", fighters[0].id, *others[:4], "--json").stdout)
    assert [each["id"] for each in (data, data["versus"], *data["more"])] == list(options.values())
    with pytest.raises(CagesideError, match="6 fighters, and a chart holds 5"):
        terminal("xr", "fighter", fighters[0].id, *others)


async def test_a_fight_is_chosen_from_the_first_fighters_bouts(server, snapshot, cast):
    log = snapshot.xr.log.groupby("fighter_id").get_group(cast.veteran.id)
    choices = await server.autocomplete("xr fight", "b", "", a=cast.veteran.id)
    assert [choice["value"] for choice in choices] == list(log["fight_id"][::-1])[:25]
    debut = log.iloc[0]
    said = await server.says("xr fight", a=cast.veteran.id, b=debut["fight_id"])
    assert snapshot.roster[debut["opponent_id"]].name in said
    assert f"{debut['date']:%b %Y}" in said
    assert f"{log.iloc[-1]['date']:%b %Y}" in await server.says("xr fight", a=cast.veteran.id)
    assert await server.autocomplete("xr fight", "b", "") == []


def test_a_fight_keeps_the_typed_order_and_mirrors_every_figure(snapshot, cast):
    for outing in career(snapshot, cast.veteran.id).outings:
        pair = cast.veteran, snapshot.roster[outing.opponent_id]
        ours, theirs = (XrFight.of(snapshot, each, outing.fight_id).report(snapshot).data for each in pair)
        assert [data["fighters"][0]["id"] for data in (ours, theirs)] == [each.id for each in pair]
        assert ours["winner"] == {"win": 0, "loss": 1}.get(outing.result)
        assert ours["xr"][0] == pytest.approx(outing.xr) == theirs["xr"][1]
        assert ours["deserved"] == (theirs["deserved"] and theirs["deserved"][::-1])
        assert [card.totals for card in ours["scorecards"]] == [
            card.totals[::-1] for card in theirs["scorecards"]
        ]
        for one, other in zip(ours["rounds"], theirs["rounds"], strict=True):
            assert one.scores["10-9"] == other.scores["9-10"]
            assert one.figures.texts("sig_landed") == other.figures.texts("sig_landed")[::-1]
            assert one.xr_first == pytest.approx(one.scores["10-9"] + one.scores["10-8"]) or one.finish


def test_a_fights_line_is_what_was_known_at_the_time_from_either_corner(snapshot, cast):
    for outing in career(snapshot, cast.veteran.id).outings:
        known = [each.chance(0) for each in snapshot.forecasts_at_the_time(outing.fight_id)]
        second_id = snapshot.history.bouts.loc[outing.fight_id, "second_id"]
        data, swapped = (XrFight(outing.fight_id, blue).report(snapshot).data for blue in (None, second_id))
        line = data["win_line"]
        assert line.chances[: len(known)] == pytest.approx(known, abs=0.0051)
        assert [1 - each for each in swapped["win_line"].chances] == pytest.approx(line.chances)
        assert (line.end and 1 - line.end[1]) == data["winner"]


def test_a_past_fights_breaks_are_each_forecast_once(snapshot):
    fight_id = snapshot.history.bouts.query("method == 'dec' and end_round == 5").index[-1]
    with patch.object(
        BetweenRoundsModel, "grids", autospec=True, side_effect=BetweenRoundsModel.grids
    ) as grids:
        line = XrFight(fight_id).report(snapshot).data["win_line"]
    assert [number for call in grids.call_args_list for number in call.args[1].completed] == [1, 2, 3, 4, 5]
    assert len(line.chances) == 6


def test_a_fight_with_no_statistics_has_no_box_score_of_zeros(real_snapshot):
    fight_id = real_snapshot.history.bouts.index.difference(real_snapshot.xr.rounds["fight_id"])[0]
    assert "No statistics were kept" in words_on(XrFight(fight_id, box_score=0).report(real_snapshot))


async def test_a_fight_that_never_happened_is_explained_privately(server, cast):
    message = await server.slash("xr fight", a=cast.veteran.name, b=cast.debutant.name)
    assert message.ephemeral
    assert "have not met" in content_of(message)
    assert "no UFC bouts yet" in await server.says("xr fight", a=cast.debutant.name)


async def test_leaders_turn_to_the_adjusted_list(server, snapshot, press):
    careers = snapshot.xr.careers.query("rounds >= 20")
    plain, adjusted = (
        snapshot.roster[careers[column].idxmax()].name for column in ("xr_pct", "adjusted_pct")
    )
    message = await server.slash("xr leaders", all_time=True, min_rounds=20)
    assert f"xR% leaders: {plain}" in content_of(message)
    assert f"Adjusted xR% leaders: {adjusted}" in content_of(await press(message, "Adjusted for opponents"))
    assert "Nobody qualifies" in await server.says("xr leaders", min_rounds=999)


async def test_a_robbery_opens_as_its_fight(server, press):
    fight = await press(await server.slash("xr robberies"), "#1")
    assert "deserving the decision" in text_of(fight)
    assert "No robberies (1993)" in await server.says("xr robberies", year=1993)


def test_robberies_are_the_losses_most_deserved(snapshot):
    robberies = Robberies().report(snapshot).data["robberies"]
    chances = [each["p_loser_deserved"] for each in robberies]
    assert chances == sorted(chances, reverse=True)
    for robbery in robberies:
        fight = XrFight(robbery["fight_id"]).report(snapshot).data
        loser = 1 - fight["winner"]
        assert fight["fighters"][loser]["name"] == robbery["loser"]
        assert fight["deserved"][loser] == robbery["p_loser_deserved"] > 0.5
        assert not fight["deduction"]
    table = snapshot.tables.robberies()
    assert [each["fight_id"] for each in robberies] == list(table["fight_id"][: len(robberies)])
    knockdowns = snapshot.history.rounds.groupby(["fight_id", "fighter_id"])["knockdowns"].sum()
    for each in table.itertuples():
        assert knockdowns[each.fight_id, each.fighter_id] >= knockdowns[each.fight_id, each.opponent_id]


def real_fight(snapshot, first, second):
    bouts, ids = snapshot.history.bouts, {snapshot.roster.find(name).id for name in (first, second)}
    return bouts[bouts["first_id"].isin(ids) & bouts["second_id"].isin(ids)]


def test_a_loser_who_was_dropped_three_times_was_not_robbed(real_snapshot):
    [fight_id] = real_fight(real_snapshot, "Rob Font", "Marlon Vera").index
    assert fight_id not in set(real_snapshot.tables.robberies()["fight_id"])
    assert "Vera led 3–0 on knockdowns" in XrFight(fight_id).report(real_snapshot).headline


def test_a_split_draw_has_a_card_each_way(real_snapshot):
    [fight_id] = real_fight(real_snapshot, "Jan Blachowicz", "Magomed Ankalaev").index
    drawn = words_on(XrFight(fight_id).report(real_snapshot))
    assert all(card in drawn for card in ("47–48", "48–46", "47–47"))


def test_records_count_no_contests_and_no_decision_reads_as_a_month(snapshot):
    log = snapshot.xr.log
    no_contests = log.loc[log["result"] == "nc", "fighter_id"].value_counts()
    own = career(snapshot, no_contests.index[0])
    assert own.fighter.record == own.ufc_record
    assert own.ufc_record.endswith(f" ({no_contests.iloc[0]} NC)")
    decided = log[(log["method"] == "dec") & (log["result"] == "win")]["fighter_id"].unique()[:60]
    endings = {each.short_ending for who in decided for each in career(snapshot, who).outings}
    assert {"UD", "SD"} <= endings
    assert "Dec" not in endings


def test_the_terminal_gives_a_table_json_and_a_picture(terminal, snapshot, cast, tmp_path):
    assert "Fight by fight" in terminal("xr", "fighter", cast.veteran.name).stdout
    data = json.loads(
        terminal("xr", "fighter", cast.veteran.name, "--json", "--png", tmp_path / "a.png").stdout
    )
    assert data["xr"] == pytest.approx(sum(own_rounds(snapshot, cast.veteran)))
    assert len(data["fights"]) == cast.veteran.bouts
    assert data["fictional"] is True
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads(terminal("xr", "fighter", cast.debutant.name, "--json").stdout)["xr_pct"] is None
    assert json.loads(terminal("xr", "fight", cast.veteran.name, "--json").stdout)["rounds"]
    assert json.loads(terminal("xr", "robberies", "--json").stdout)["robberies"]


def test_the_terminal_takes_a_division_however_it_is_typed(terminal, cast):
    typed = cast.veteran.division.upper().replace("'", "").replace(" ", "-")
    leaders = json.loads(terminal("xr", "leaders", "--division", typed, "--all-time", "--json").stdout)[
        "leaders"
    ]
    assert {each["division"] for each in leaders} == {cast.veteran.division}
    assert "is not a division" in terminal("xr", "leaders", "--division", "huge").stderr


def test_a_picture_that_cannot_be_saved_says_why(terminal, tmp_path):
    with pytest.raises(CagesideError, match="Couldn't save the picture"):
        terminal("xr", "leaders", "--png", tmp_path / "missing" / "a.png")


async def test_a_real_fight_has_its_judges_the_right_way_round(real_server, real_snapshot):
    said = await real_server.says("xr fight", a="Max Holloway", b="volkanovski")
    assert "2 Jul 2022" in said
    holloway, volkanovski = map(real_snapshot.roster.find, ("Max Holloway", "volkanovski"))
    fight = XrFight.of(real_snapshot, holloway, volkanovski.id, meeting=2).report(real_snapshot).data
    assert fight["fighters"][0]["name"] == "Max Holloway"
    assert sorted(card.totals for card in fight["scorecards"]) == [(47, 48), (47, 48), (48, 47)]


def test_all_time_leaders_stand_in_their_main_division(real_snapshot):
    for division, name in (("Welterweight", "Georges St-Pierre"), ("Light Heavyweight", "Jon Jones")):
        leaders = XrLeaders(division, active=False).report(real_snapshot).data["leaders"]
        assert name in [each["name"] for each in leaders]


@pytest.mark.parametrize(
    ("result", "method", "label", "said"),
    [
        ("win", "dec", "Decision - Split", "Ann won by split decision"),
        ("loss", "ko", "TKO - Doctor's Stoppage", "Bea won by KO/TKO R2"),
        ("loss", "dq", "DQ", "Bea won by DQ R2"),
        ("draw", "dec", "Decision - Majority", "Majority draw"),
        ("draw", "other", "Other", "Draw"),
        ("nc", "other", "Could Not Continue", "No contest: could not continue R2"),
    ],
)
def test_results_in_words(snapshot, cast, result, method, label, said):
    outing = career(snapshot, cast.veteran.id).outings[0]
    outing = replace(outing, result=result, method=method, ending=ending(method, label, 2))
    assert outing.verdict(("Ann", "Bea")) == said


def test_a_career_of_no_contests_has_no_win_rate(real_snapshot):
    drysdale = real_snapshot.roster.find("Robert Drysdale")
    assert XrCareer(drysdale.id).report(real_snapshot).headline.endswith("No UFC wins.")
