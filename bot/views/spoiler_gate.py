"""The gate that every reply passes in a league that hides results.

A reply is taken to depend on every hidden card. It is then private, and a member who hasn't chosen to see
those cards gets a question in its place. So a new command needs to do nothing. One that can give less away
may say so, with `spoiler_free` or `depends_only_on`, and the test of two nights holds it to that.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple, TypeVar

from bot.league.cards import SAME_NIGHT
from bot.league.hidden_cards import HiddenCard, hidden_cards
from bot.league.wording import listed
from bot.reports.base import data_date
from bot.views.buttons import Action, button, row_of
from bot.views.reply import GATE, Interaction, Reply, plain

F = TypeVar("F", bound=Callable[..., Any])

HELD_FOR = timedelta(minutes=15)
MOST_CARDS = 6  # In one question, whose button holds their ids.


class _Held(NamedTuple):
    interaction_id: int
    since: datetime
    reply: Reply


_spoiler_free: set[Callable[..., Any]] = set()
_held: dict[int, _Held] = {}  # Each member's latest, by their id.


@dataclass
class SpoilerGate:
    cards: list[HiddenCard]  # Those that the reply could give away.
    asked: bool = False

    @property
    def unseen(self) -> list[HiddenCard]:
        return [card for card in self.cards if not card.seen]

    def check(self, interaction: Interaction, reply: Reply) -> Reply | None:
        """The reply, or a question while it is kept for later. None if that has been asked already."""
        if not self.unseen:
            return reply
        now = interaction.client.clock()
        for user_id in [user_id for user_id, held in _held.items() if now - held.since > HELD_FOR]:
            del _held[user_id]
        _held[interaction.user.id] = _Held(interaction.id, now, reply)
        if self.asked:
            return None
        self.asked = True
        cards = self.unseen[-MOST_CARDS:]
        ids, names = [card.event_id for card in cards], listed([f"**{plain(card.name)}**" for card in cards])
        return Reply(
            f"🙈 This could give away results from {names}.\n"
            "-# Ask to see them, and I'll stop asking until the next card locks. Only you will see them.",
            view=row_of(button("Show results", Action.SHOW_REPLY, interaction.id, *ids, main=True)),
        )


def spoiler_free(answer: F) -> F:
    """Mark a command's or a button's function as one whose replies never depend on a result."""
    _spoiler_free.add(answer)
    return answer


async def set_up_gate(interaction: Interaction, answer: Callable[..., Any] | None) -> None:
    """Every interaction starts here, before `answer`, the function that handles it."""
    interaction.extras[GATE] = SpoilerGate([])
    if answer not in _spoiler_free:
        await depends_on_results(interaction)


async def depends_on_results(interaction: Interaction) -> None:
    """Take the reply to depend on every hidden card, even in a function that is `spoiler_free` so far."""
    gate: SpoilerGate = interaction.extras[GATE]
    if interaction.guild_id:
        bot = interaction.client
        async with bot.database.read() as session:
            gate.cards = await hidden_cards(session, interaction.guild_id, interaction.user.id, bot.clock())


def unseen_cards(interaction: Interaction) -> list[HiddenCard]:
    gate: SpoilerGate = interaction.extras[GATE]
    return gate.unseen


def depends_only_on(
    interaction: Interaction, *, event_id: int | None = None, history: bool = False, days: Iterable[date] = ()
) -> None:
    """Say that the reply has no results but those of one card, of history, or of bouts on these days."""
    gate: SpoilerGate = interaction.extras[GATE]
    known = [*days]
    if history and interaction.client.history.ready:
        known.append(data_date(interaction.client.history.snapshot).through)
    gate.cards = [
        card
        for card in gate.cards
        if card.event_id == event_id or any(day >= card.day - SAME_NIGHT for day in known)
    ]


def take_held(click: Interaction, interaction_id: int) -> Reply | None:
    """The reply that a question stood in for, unless it has expired or the bot has restarted."""
    held = _held.get(click.user.id)
    if held is None or held.interaction_id != interaction_id:
        return None
    del _held[click.user.id]
    return held.reply if click.client.clock() - held.since <= HELD_FOR else None
