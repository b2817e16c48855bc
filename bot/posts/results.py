"""The message for a bout's result: who won, everyone's cards and points, and the night's table."""

from collections import defaultdict
from itertools import accumulate

from analytics.names.surnames import surnames
from analytics.points import Method, score
from bot.common.text import chance, clock, counted
from bot.league.cards import CardBout
from bot.league.live.scorecards import Decision, decision_of, leader
from bot.league.standings.night import Night
from bot.league.wording import METHODS, NO_WINNER, RECOUNTED, listed, versus
from bot.posts.bouts import NAMES_LISTED, chances_line, load_bout_post
from bot.posts.draft import Draft, PostContext
from bot.views.buttons import Action, button
from bot.views.embeds import CORNERS, embed_of, result_text, score_mark, standing_line
from bot.views.reply import plain
from bot.views.scorecard import card_text

TABLE_ROWS = 10
CARDS_NAMED = 50  # In a larger league each card names only a few, and a button has the rest.
ROOM_FOR_CARDS = 1600  # Characters, so that the points and the table always fit after them.


async def result(context: PostContext) -> Draft | None:
    """Its content spoils nothing, since Discord shows that under the thread's name and in notifications."""
    if not (loaded := await load_bout_post(context)):
        return None
    night, entry = loaded
    rounds, scores = (await context.rounds())[entry.bout.id], (await context.scores())[entry.bout.id]
    earlier = context.post.details["earlier"]
    # After a gap with nothing left to fight, the recap says it all.
    if not context.sent and (
        entry.result is None or entry.called_off or (earlier is not None and not night.to_come)
    ):
        return None
    sections = [[_verdict(entry)]]
    if decision := decision_of(entry, rounds, scores):
        sections.append(_cards(decision))
    so_far = night.after(entry)
    sections.append(_points(so_far, entry))
    missed = [each for each in reversed(night.card.bouts) if each.bout.id in (earlier or ())]
    if lines := [
        result_text(each.result, each.names)
        if each.result.call
        else f"{plain(versus(surnames(each.names)))}: {NO_WINNER[each.result.outcome]}"
        for each in missed
        if each.result
    ]:
        sections.append(["**Earlier**", *lines])
    if so_far.decided:
        sections.append(["**Tonight**", *map(standing_line, so_far.table[:TABLE_ROWS])])
        if left_out := so_far.table[TABLE_ROWS:]:
            sections[-1].append(f"and {len(left_out)} more")
        if so_far.to_come and entry.result and not entry.called_off:
            sections.append([chances_line(await context.contenders(entry))])
    lines = ["\n".join(section) + "\n" for section in sections if any(section)]
    buttons = [button("Why my score?", Action.MY_PICKS, context.event_id)]
    if scores:
        buttons.append(button("Everyone's cards", Action.ALL_CARDS, entry.bout.id))
    content = f"Result: {plain(versus(surnames(entry.names)))}"
    return Draft(buttons, content, embed_of(versus(entry.names), lines), teaser=content)


def _verdict(entry: CardBout) -> str:
    if (result := entry.result) is None:
        return "The result was taken back."
    if (call := result.call) is None or call.method is None:
        return f"**{NO_WINNER[result.outcome]}**: picks on it are void."
    bout, official = entry.bout, entry.bout.result == result.code
    detail, how = plain(bout.detail.lower()) if official else "", METHODS[call.method]
    if call.method is Method.DEC:
        how = f"{detail} {how}".strip()
    else:
        time = f" at {clock(bout.end_seconds)}" if official and bout.end_seconds else ""
        if detail:
            how += f" ({detail})"
        how += f", round {call.round}{time}"
    return f"{CORNERS[call.side]} **{plain(entry.names[call.side])}** wins by {how}"


def _cards(decision: Decision) -> list[str]:
    names, lines = decision.entry.names, []
    if decision.judges:
        by_side = defaultdict(list)
        for card in sorted(decision.judges, key=lambda card: leader(card) != decision.winner):
            by_side[leader(card)].append(card)
        sides = (
            ", ".join([*(f"{max(card)}–{min(card)}" for card in cards[:-1]), card_text(cards[-1], names)])
            for cards in by_side.values()
        )
        lines.append(f"⚖️ **Judges** {' · '.join(sides)}")
    if decision.group:
        lines.append(f"👥 **Group** {card_text(decision.group, names)}")
    by_card = defaultdict(list)
    for player, card in decision.members.items():
        by_card[card_text(card, names)].append(plain(player.name))
    most = CARDS_NAMED if len(decision.members) <= CARDS_NAMED else 4
    commonest_first = sorted(by_card.items(), key=lambda each: -len(each[1]))
    cards = [f"↳ {card}: {listed(who, most)}" for card, who in commonest_first]
    fitting = sum(length <= ROOM_FOR_CARDS for length in accumulate(map(len, cards)))
    lines += cards[:fitting]
    if left_out := cards[fitting:]:
        lines.append(f"↳ {counted(len(left_out), 'other card')}, under **Everyone's cards**")
    if decision.xr and decision.deserved:
        side = int(decision.deserved[1] > decision.deserved[0])
        deserved = f"{plain(surnames(names)[side])} {chance(decision.deserved[side])} to deserve it"
        if leader(decision.xr) == 1 - side:
            deserved = f"but the close rounds make {deserved}"
        lines.append(f"📊 **xR** {card_text(decision.xr, names)} · {deserved}")
    if decision.recount_changes_winner:
        lines.append(f"📊 **xR** has no verdict. {RECOUNTED}")
    if decision.xr_disagrees:
        lines.append("🚩 **xR strongly disagrees.** Statistics can't see damage.")
    return lines


def _points(night: Night, entry: CardBout) -> list[str]:
    if not (call := entry.result and entry.result.call):
        return []
    earners = defaultdict(list)
    for row in night.table:
        if pick := night.entrants[row.player_id].get(entry.bout.id):
            earned = score(pick, call, night.card.rules_for(entry))
            earners[earned.points, score_mark(earned)].append(plain(row.name))
    return [
        f"{mark} **+{points}** {listed(names, NAMES_LISTED)}"
        for (points, mark), names in sorted(earners.items(), reverse=True)
    ]
