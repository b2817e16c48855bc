from tests.replay.season import replay


async def test_a_short_fictional_season(history, snapshot, tmp_path):
    outcome = await replay(history, 2024, tmp_path, snapshot=snapshot, cards=6, format_="best 4 cards")
    assert outcome.failures == []
    assert len(outcome.totals) == 8
    assert all(
        outcome.tally[fault]
        for fault in (
            "cards missed",
            "replacement",
            "flapping",
            "long outage",
            "reverted correction",
            "postponement",
            "picks after a true lock",
        )
    )
