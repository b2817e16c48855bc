import pytest

from analytics.history import DIVISIONS
from bot.reports.fighter.report import Profile
from bot.reports.rating.fighter import RatingOf
from bot.reports.rating.leaders import RatingLeaders
from bot.reports.xr.lists import XrLeaders


@pytest.mark.parametrize(
    ("name", "division"),
    [
        ("Kamaru Usman", "Welterweight"),  # His latest bout was one visit to middleweight.
        ("Jon Jones", "Heavyweight"),  # Moved, and is active.
        ("Georges St-Pierre", "Welterweight"),  # Retired after a title win at middleweight.
    ],
)
def test_a_fighter_has_one_division_on_every_page(real_snapshot, name, division):
    fighter = real_snapshot.roster.find(name)
    profile = Profile(fighter.id).report(real_snapshot).data
    [rated] = RatingOf(fighter.id).report(real_snapshot).data["fighters"]
    assert {profile["division"], profile["stelor"].division, rated["rating"].division} == {division}


def test_a_divisions_lists_hold_only_its_own_fighters(real_snapshot):
    for division in DIVISIONS[:-1]:
        for lookup in (XrLeaders(division, min_rounds=1), RatingLeaders(division)):
            leaders = lookup.report(real_snapshot).data["leaders"]
            assert {real_snapshot.roster[each["fighter_id"]].division for each in leaders} == {division}
