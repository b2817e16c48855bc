import pytest

from analytics.points import Call, Method
from tests.league.week import fight_week

# The main card's results, main event first, so that the tests can work out points by hand.
RESULTS = [Call(0, Method.KO, 2), Call(1, Method.DEC, 3), Call(0, Method.SUB, 1)]


@pytest.fixture
def last_cards(history):
    return list(history.bouts["event_id"].unique()[-2:])


@pytest.fixture
async def new_week(snapshot, history, last_cards, database_url):
    """A server with no league yet."""
    async with fight_week(snapshot, history, last_cards, database_url=database_url) as week:
        await week.later()
        yield week


@pytest.fixture
async def week(new_week):
    """A league with its first card posted. The top three bouts end as RESULTS says."""
    for bout, result in zip(new_week.event.bouts, RESULTS, strict=False):
        bout.outcome = result
    await new_week.commish("league setup")
    await new_week.later()
    return new_week
