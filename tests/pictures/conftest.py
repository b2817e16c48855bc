from collections import Counter
from types import SimpleNamespace

import pytest

from bot.lookups.roster import roster


@pytest.fixture(scope="session")
def cast(snapshot):
    """Fictional fighters of each kind, none of them with a namesake."""
    everyone = [roster(snapshot)[fighter_id] for fighter_id in snapshot.history.fighters.index]
    names = Counter(fighter.name for fighter in everyone)
    ranked = sorted((each for each in everyone if names[each.name] == 1), key=lambda each: -each.bouts)
    veteran = ranked[0]
    return SimpleNamespace(
        veteran=veteran,
        rival=next(each for each in ranked[1:] if each.division == veteran.division),
        newcomer=next(each for each in ranked if each.bouts == 1),
        debutant=next(each for each in ranked if not each.bouts),
    )


@pytest.fixture
def press(server):
    """Presses a button, and gives the message as it then stands."""

    async def pressed(message, label):
        result = await server.member.click(message, label=label)
        assert result.acknowledged
        assert not result.followups
        return next(each for each in server.channel.history() if each.id == message.id)

    return pressed
