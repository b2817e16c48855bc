import pytest

from analytics.names.surnames import surnames
from analytics.points import Call, Method
from tests.support.server import text_of
from tests.support.week import HOUR, MINUTE, names


@pytest.fixture
async def night(new_week, history):
    """The card's main event is a three-round decision from history, which Ann and Bob have picked."""
    week, bouts = new_week, new_week.event.bouts
    main = next(bout for bout in bouts if bout.judges and bout.rounds == 3 and isinstance(bout.outcome, Call))
    week.event.bouts = [main, next(bout for bout in bouts if bout is not main)]
    for bout in week.event.bouts:
        bout.segment = bouts[0].segment
    week.feed.relist(week.event)
    week.event.lay_out()
    week.main, week.winner, week.loser = main, *surnames(names(main))[:: -1 if main.outcome.side else 1]
    await week.later(7 * HOUR, times=2)
    await week.commish("league setup")
    await week.later()  # The bot makes its own picks.
    await week.say(week.ann, main, Call(main.outcome.side, Method.DEC))
    await week.say(week.bob, main, Call(1 - main.outcome.side, Method.KO, 1))
    await week.at(week.event.bouts[1].ends_at - MINUTE)
    await week.at(main.live_at)
    await week.at(main.bell(1) - MINUTE)
    return week


def bout_post(week):
    return next(post for post in reversed(week.server.thread_posts) if " vs 🟠 " in text_of(post))
