"""Members' own scores for rounds, and how they compare with the judges' and with xR."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Method
from analytics.xr.live import LiveRound, all_scored, card_of, deserved, recount_changes_winner
from analytics.xr.round_model import MARGINS
from bot.common.errors import CagesideError
from bot.league.cards import CardBout, in_play, load_bout
from bot.league.live.rounds import judges_cards
from bot.league.outcomes import Outcome
from bot.league.players import Member, join
from bot.league.wording import versus
from db.cards import Bout, Event
from db.league import LeagueBout, Player, RoundScore, Season

Scores = dict[Player, dict[int, int]]  # Each member's margin by round.
STRONG = 0.7  # The loser's chance of having deserved it, from which xR is said to disagree.


async def score_round(
    session: AsyncSession, member: Member, bout_id: int, round_: int, margin: int, now: datetime
) -> None:
    """Give or change a score, from the start of the round until the result."""
    entry = await load_bout(session, member.league_id, bout_id)
    if entry.result:
        raise CagesideError(f"{versus(entry.names)} is over, so the cards are in.")
    if not 1 <= round_ <= entry.bout.period or margin not in MARGINS:
        raise CagesideError(f"Round {round_} hasn't begun.")
    player = await join(session, member, now)
    await session.merge(
        RoundScore(league_bout_id=entry.league_bout.id, player_id=player.id, round=round_, margin=margin)
    )


async def load_scores(session: AsyncSession, entries: Collection[CardBout]) -> dict[int, Scores]:
    """By bout id, and then in name order."""
    bout_of = {entry.league_bout.id: entry.bout.id for entry in entries}
    rows = select(RoundScore.league_bout_id, Player, RoundScore.round, RoundScore.margin).join(Player)
    scores: dict[int, Scores] = {bout_id: defaultdict(dict) for bout_id in bout_of.values()}
    for id_, player, round_, margin in await session.execute(
        rows.where(RoundScore.league_bout_id.in_(bout_of)).order_by(Player.name)
    ):
        scores[bout_of[id_]][player][round_] = margin
    return scores


def leader(card: tuple[int, int]) -> int | None:
    """The side with more points; None for a draw."""
    return None if card[0] == card[1] else int(card[1] > card[0])


@dataclass(frozen=True)
class Decision:
    """A bout that went to the cards, as the judges, the group and xR saw it."""

    entry: CardBout
    judges: Sequence[tuple[int, int]]
    members: Mapping[Player, tuple[int, int]]  # Those who scored every round.
    group: tuple[int, int] | None  # Each round as most had it.
    xr: tuple[int, int] | None  # Each round as is likeliest.
    deserved: tuple[float, float] | None
    deserved_if_recounted: tuple[float, float] | None
    recount_changes_winner: bool  # Then xR has no card and no verdict.
    knockdowns: tuple[float, float]

    @property
    def winner(self) -> int | None:
        return self.entry.league_bout.winner

    @property
    def xr_disagrees(self) -> bool:
        """Whether the rounds and the final count favour the loser strongly, and the knockdowns allow it."""
        if self.winner is None or not self.deserved or not self.deserved_if_recounted:
            return False
        loser = 1 - self.winner
        if self.knockdowns[self.winner] > self.knockdowns[loser]:  # Statistics miss damage.
            return False
        return min(self.deserved[loser], self.deserved_if_recounted[loser]) >= STRONG

    @property
    def dissent(self) -> float:
        """The share of the judges, the share of the group and xR's chance that favour the loser, averaged."""
        if self.winner is None:
            return 0
        shares = [
            self.for_the_loser(cards) / len(cards) for cards in (self.judges, self.members.values()) if cards
        ]
        shares += [self.deserved[1 - self.winner]] if self.deserved else []
        return sum(shares) / len(shares) if shares else 0

    def for_the_loser(self, cards: Collection[tuple[int, int]]) -> int:
        return sum(leader(card) not in (None, self.winner) for card in cards)


def decision_of(entry: CardBout, rounds: Sequence[LiveRound], scores: Scores) -> Decision | None:
    """None unless the league has the bout as a decision or a draw."""
    bout, result = entry.bout, entry.result
    if result is None or not (
        result.outcome is Outcome.DRAW or (result.call and result.call.method is Method.DEC)
    ):
        return None
    fought = range(1, (bout.period or bout.rounds) + 1)
    members = {
        player: card_of([own[each] for each in fought])
        for player, own in scores.items()
        if own.keys() >= set(fought)
    }
    votes = [[own[each] for own in scores.values() if each in own] for each in fought]
    in_doubt = all_scored(rounds, len(fought)) and recount_changes_winner(rounds)
    scored = all_scored(rounds, len(fought)) and not in_doubt
    first, second = (sum(each.stats["knockdowns"][side] for each in rounds) for side in (0, 1))
    return Decision(
        entry,
        judges_cards(bout) if bout.result == result.code else [],
        members,
        card_of([*map(_most_had_it, votes)]) if all(votes) else None,
        card_of([each.likely_margin for each in rounds]) if scored else None,
        deserved(rounds) if scored else None,
        deserved(rounds, recounted=True) if scored else None,
        in_doubt,
        (first, second),
    )


def _most_had_it(margins: Sequence[int]) -> int:
    """The side that most gave the round to, by the margin that most of those gave. An even split is 10-10."""
    lead = sum(1 if margin > 0 else -1 for margin in margins)
    theirs = Counter(margin for margin in margins if margin * lead > 0)
    return max(theirs, key=lambda margin: (theirs[margin], -abs(margin)), default=0)


async def agreement(session: AsyncSession, seasons: Sequence[Season], player_id: int) -> tuple[int, int]:
    """In how many decisions the player's whole card had the judges' verdict, and out of how many."""
    rows = await session.execute(
        in_play()
        .join(RoundScore)
        .where(RoundScore.player_id == player_id, Event.day.between(seasons[0].starts, seasons[-1].ends))
        .where((LeagueBout.method == Method.DEC) | (LeagueBout.outcome == Outcome.DRAW))
        .group_by(LeagueBout.id, LeagueBout.winner, Bout.period)
        .having(func.count() >= Bout.period)
        .with_only_columns(LeagueBout.winner, func.sum(RoundScore.margin))
    )
    agreed = [leader((lead, 0)) == winner for winner, lead in rows]
    return sum(agreed), len(agreed)
