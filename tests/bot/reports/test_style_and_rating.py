import json

import numpy as np
import pytest

from analytics.history import DIVISIONS
from analytics.styles.model import STYLES
from bot.common.errors import CagesideError
from bot.reports.fighter.report import Profile
from bot.reports.matchup.report import Matchup
from bot.reports.rating.leaders import RatingLeaders
from bot.reports.style.explore import Explore
from bot.reports.style.fighter import StyleOf
from bot.reports.style.guide import StyleMatrix
from tests.support.layout import words_on
from tests.support.server import content_of, text_of


async def test_a_style_leads_to_other_windows_and_to_its_guide(server, snapshot, cast, press):
    career, lately = (snapshot.styles.breakdown(cast.veteran.id, window) for window in ("career", "last5"))
    message = await server.slash("style fighter", name=cast.veteran.name)
    _, *lines = content_of(message).splitlines()
    traits = snapshot.styles.traits(cast.veteran.id, snapshot.divisions)
    assert lines[: len(traits)] == [f"• {trait.text}" for trait in traits] != []
    assert f"{career.shares[career.top]:.0%} {career.top}" in lines[len(traits)]
    assert server.png(message).startswith(b"\x89PNG")
    message = await press(message, "Last 5 fights")
    assert f": {lately.shares[lately.top]:.0%} {lately.top}" in content_of(message)
    message = await press(message, f"About {lately.top}")
    assert content_of(message).startswith(f"**{lately.top}: ")
    assert "Box plots" in text_of(await press(message, "Other traits"))


@pytest.mark.parametrize(
    ("chosen", "said", "caution"),
    [
        ("minutes > 30 and fits and top > 0.7", "style: ", ""),
        ("minutes > 30 and fits and top > 0.4 and second > 0.35", "style: between", "Between two styles"),
        ("minutes > 30 and not fits", "no clear style", "No clear style"),
        ("minutes < 30 and fits", "too soon for a style", "Too soon for a style"),
    ],
)
def test_every_breakdown_leads_with_traits_and_names_only_a_clear_style(
    snapshot, cast, chosen, said, caution
):
    styles = snapshot.styles
    *_, second, top = np.sort(styles.shares["career"]).T
    who = styles.measures["career"].assign(top=top, second=second).query(chosen).index[0]
    trait, top = styles.traits(who, snapshot.divisions)[0], styles.breakdown(who).top
    cautions = ("Between two styles", "No clear style", "Too soon for a style")
    for lookup in (StyleOf(who), Profile(who), Matchup(who, cast.debutant.id, page="styles")):
        report = lookup.report(snapshot)
        headline, drawn = report.headline.lower(), words_on(report)
        assert headline.index(trait.text.lower()) < headline.index(said)
        assert drawn.index(trait.claim.capitalize()) < drawn.index(top)
        assert "".join(words for words in cautions if words in drawn) == caution


def test_the_last_five_look_like_the_rest_only_if_no_share_has_moved(snapshot):
    styles = snapshot.styles
    moved = (styles.shares["last5"] - styles.shares["career"]).abs().max(axis=1)
    enough = (styles.measures["career"]["bouts"] > 5) & (styles.measures["last5"]["minutes"] >= 30)
    for who, points in moved[enough].sort_values().iloc[::8].items():
        assert ("much like the rest" in StyleOf(who).report(snapshot).headline) == (points < 0.15)


async def test_the_matrix_is_of_styles_going_in_with_hindsight_behind_a_button(server, snapshot, press):
    message = await server.slash("style matrix")
    assert "going in" in content_of(message)
    assert "whole career" in content_of(await press(message, "In hindsight"))
    for hindsight, wins in ((False, snapshot.styles.wins), (True, snapshot.styles.hindsight_wins)):
        assert f"{wins.sum():,} bouts" in words_on(StyleMatrix(hindsight).report(snapshot))


async def test_explore_names_its_outliers_and_narrows_to_a_division(server, snapshot):
    everyone = snapshot.styles.established
    own = everyone[snapshot.divisions.reindex(everyone.index) == "Lightweight"]
    report = Explore("volume", "control", division="Lightweight").report(snapshot)
    assert list(report.data["points"]["fighter_id"]) == list(own.index)
    highest = snapshot.roster[own["control"].idxmax()]
    assert highest.name in words_on(report)
    said = await server.says("style explore", x="volume", y="control", division="Lightweight")
    assert "at lightweight" in said


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Merab Dvalishvili", "Lands more takedowns than 99% of bantamweights"),
        ("Francis Ngannou", "% Patient Power Puncher"),
        ("Charles Oliveira", "Tries more submissions than 99% of lightweights"),
    ],
)
def test_real_stars_read_as_fans_know_them(real_snapshot, name, words):
    assert words in StyleOf(real_snapshot.roster.find(name).id).report(real_snapshot).headline


@pytest.mark.parametrize("name", ["Sean O'Malley", "Stephen Thompson"])
def test_a_striker_who_met_wrestlers_is_no_grinder(real_snapshot, name):
    styles, who = real_snapshot.styles, real_snapshot.roster.find(name).id
    assert "Grind It Out" not in {styles.breakdown(who, window).top for window in styles.shares}


def test_a_trait_and_the_stats_page_give_one_figure_for_one_thing(snapshot, cast):
    traits = snapshot.styles.trait_measures["career"]["raw"].loc[cast.veteran.id]
    stats = snapshot.tables.statistics(cast.veteran.id).iloc[0]
    for trait, stat in {"head": "head", "body": "body", "legs": "leg", "distance": "distance"}.items():
        assert traits[trait] == pytest.approx(100 * stats[f"{stat}_share"], rel=1e-4)


async def test_thin_evidence_is_called_thin(server, snapshot, cast):
    assert "Too little to go on" in await server.says("style fighter", name=cast.newcomer.id, window="last5")
    assert "has no style yet" in await server.says("style fighter", name=cast.debutant.id)
    for chosen, caution in (("active and bouts == 1", "has 1 fight"), ("not active", "unranked")):
        fighter_id = snapshot.stelor.standing.query(chosen).index[0]
        assert caution in await server.says("rating fighter", name=fighter_id)
    assert "No rating yet" in await server.says("rating fighter", name=cast.debutant.id)


async def test_the_guide_lists_all_ten_and_leads_to_the_matrix(server, press):
    message = await server.slash("style guide")
    assert all(style in text_of(message) for style in STYLES)
    message = await press(await press(message, "Stand and Bang"), "Matrix")
    assert content_of(message) == content_of(await server.slash("style matrix"))
    assert "does best" in content_of(message)


async def test_explore_marks_a_style_and_a_fighter(server, snapshot, cast):
    said = await server.says(
        "style explore", x="volume", y="accuracy", style="Stand and Bang", fighter=cast.veteran.id
    )
    own = snapshot.styles.measures["career"].loc[cast.veteran.id]
    assert f"{cast.veteran.name}: {own['accuracy']:.0f}% against {own['volume']:.1f} a free minute" in said
    assert "Stand and Bang (median)" in said


async def test_a_question_with_no_answer_is_explained_privately(server, cast):
    for command, options, reason in (
        ("style explore", {"x": "power", "y": "power"}, "two different metrics"),
        ("style explore", {"x": "power", "y": "control", "fighter": cast.debutant.id}, "no UFC statistics"),
        ("rating fighter", {"name": cast.veteran.id, "versus": cast.veteran.id}, "same fighter twice"),
    ):
        message = await server.slash(command, **options)
        assert message.ephemeral
        assert reason in content_of(message)


async def test_the_top_of_the_list_is_ranked_first_on_their_own_page(server, snapshot, press):
    best = snapshot.roster[snapshot.stelor.ranked["overall"].idxmax()]
    assert content_of(await server.slash("rating leaders")).splitlines()[1].startswith(best.name)
    message = await server.slash("rating fighter", name=best.id)
    assert f"#1 of {len(snapshot.stelor.ranked)} pound for pound" in content_of(message)
    message = await press(message, "Contexts")
    assert "striker and grappler" in text_of(message)
    division = snapshot.stelor.card(best.id).division
    message = await press(await press(await press(message, f"{division} leaders"), "Peak"), "Chin")
    assert content_of(message) == content_of(
        await server.slash("rating leaders", division=division, peak=True, score="chin")
    )
    assert content_of(message).startswith(f"**{division}: Peak STeloR · Chin**")


async def test_versus_says_who_is_ahead_and_copes_with_a_debutant(server, snapshot, cast):
    ahead = max(cast.veteran, cast.rival, key=lambda each: snapshot.stelor.standing.loc[each.id, "overall"])
    said = await server.says("rating fighter", name=cast.veteran.id, versus=cast.rival.id)
    assert f"{ahead.surname} is ahead" in said
    said = await server.says("rating fighter", name=cast.debutant.id, versus=cast.veteran.id)
    assert f"{cast.veteran.name}: STeloR" in said
    assert f"{cast.debutant.name} has no UFC bouts" in said


def test_every_twin_prints_tables_and_json_and_saves_its_picture(terminal, cast, tmp_path):
    for arguments, printed, key in (
        (["style", "fighter", cast.veteran.name, "--window", "last10"], "Fights most like", "windows"),
        (["style", "guide"], "Tactician", "styles"),
        (["style", "guide", "stand-and-bang"], "Strikes absorbed", "traits"),
        (["style", "matrix"], "Tactician", "cells"),
        (["style", "explore", "Volume", "strike accuracy", "--style", "sub artist"], "Everyone", "points"),
        (["rating", "fighter", cast.veteran.name, "--versus", cast.rival.name], "Grappler vs", "fighters"),
        (["rating", "leaders", "--peak", "--score", "KO power"], "Peak STeloR · KO power", "leaders"),
    ):
        assert printed in terminal(*arguments).stdout
        assert json.loads(terminal(*arguments, "--json", "--png", tmp_path / f"{key}.png").stdout)[key]
        assert (tmp_path / f"{key}.png").read_bytes().startswith(b"\x89PNG")


def test_an_unknown_metric_lists_the_known_ones(terminal):
    result = terminal("style", "explore", "charisma", "power")
    assert result.exit_code == 2
    assert "head_share" in result.stderr


def test_an_emptied_division_says_so(real_snapshot):
    assert "A field of only 1" in words_on(RatingLeaders("Women's Featherweight").report(real_snapshot))


def test_a_division_with_no_one_to_rank_is_refused(snapshot):
    empty = next(
        division for division in DIVISIONS if division not in set(snapshot.stelor.ranked["division"])
    )
    with pytest.raises(CagesideError, match="no active fighter"):
        RatingLeaders(empty).report(snapshot)
