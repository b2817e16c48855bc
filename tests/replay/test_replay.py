from tests.replay.calibration import calibration_table
from tests.replay.season import Season, replay


async def test_a_short_fictional_season(history, snapshot, tmp_path):
    outcome = await replay(history, 2024, tmp_path, snapshot=snapshot, cards=6, format_="best 4 cards")
    assert outcome.failures == []
    assert len(outcome.totals) == 8
    assert "10% to 20%" in calibration_table(outcome.chances)
    assert {*+outcome.tally} >= {
        "cards missed",
        "cards filled",
        "cards picked ahead",
        "upsets paid",
        "picks by filling",
        "picks withdrawn",
        "replacement",
        "flapping",
        "long outage",
        "reverted correction",
        "postponement",
        "picks after a true lock",
    }


async def test_the_export_has_the_void_picks_of_a_bout_replaced_after_a_postponed_lock(
    history, snapshot, tmp_path, monkeypatch
):
    def plan(season, event, *, alone, usual=Season.plan):
        usual(season, event, alone=alone)
        season.replacement(event, event.listed[-1])
        season.postponement(event)

    monkeypatch.setattr(Season, "plan", plan)
    outcome = await replay(history, 2024, tmp_path, snapshot=snapshot, cards=1)
    assert outcome.failures == []
    assert outcome.tally["void picks in the export"]
