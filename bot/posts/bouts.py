"""The night bout by bout: a message that follows each bout, and one for its result."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from math import isnan

from discord import ui

from analytics.names.surnames import surnames
from analytics.points import Method, score
from analytics.xr.live import LiveRound, all_scored, card_of, recount_changes_winner
from bot.common.text import chance, clock, counted, number
from bot.feeds.cards import Stage
from bot.league.booked import pair_of
from bot.league.cards import CardBout
from bot.league.live.scorecards import Decision, Scores, decision_of, leader
from bot.league.outcomes import FOUGHT
from bot.league.standings.night import Night
from bot.league.wording import METHODS, NO_WINNER, RECOUNTED, describe_endings, ending, listed, versus
from bot.posts.draft import Draft, PostContext
from bot.reports.parts.updates_query import load_updates
from bot.reports.records.facts import facts_going_in
from bot.views.buttons import Action, button
from bot.views.embeds import CORNERS, embed_of, result_text, score_mark, standing_line
from bot.views.permissions import night_in_use
from bot.views.reply import plain
from bot.views.scorecard import card_text, score_button
from db.league import FightNight

NAMES_LISTED = 10
CONTENDERS_LISTED = 6
TABLE_ROWS = 10
LAST_BOUTS = 3  # For these, the walkout says who needs what.


async def _load(context: PostContext) -> tuple[Night, CardBout, list[LiveRound], Scores] | None:
    """The night, and the post's bout with its rounds and scores.

    None if the league has no use for the post.
    """
    if not context.sent and night_in_use(context.bot, context.league) is FightNight.ONE_MESSAGE:
        return None
    night = await context.night()
    entry = night.card.find(context.post.details["bout_id"])
    if entry is None or not night.card.playing or not (context.sent or night.picks):
        return None
    return night, entry, (await context.rounds())[entry.bout.id], (await context.scores())[entry.bout.id]


async def bout(context: PostContext) -> Draft | None:
    if not (loaded := await _load(context)):
        return None
    night, entry, rounds, _ = loaded
    if not entry.bout.stage or (entry.result and not context.sent):
        return None
    lines = [_status(entry), *await _facts(context, night, entry), "", *_who_picked(night, entry)]
    if entry.result is None and len(night.to_come) <= LAST_BOUTS and len(night.players) > 1:
        lines += ["", *await context.bot.renderer.run(partial(_stakes, night, entry))]
    if rounds:
        story = [*(_round_text(each, entry) for each in rounds), _so_far(rounds, entry)]
        story.append(_final_count(rounds, entry))
        lines += ["", "\n\n".join(filter(None, story))]
    embed = embed_of(
        " vs ".join(f"{corner} {name}" for corner, name in zip(CORNERS, entry.names, strict=True)), lines
    )
    if rounds:
        embed.set_footer(
            text=(
                "Provisional: from ESPN's running totals. "
                "xR is the chance of winning the round on a judge's card."
            )
        )
    return Draft(_buttons(entry), embed=embed, teaser=f"🥊 **{plain(versus(entry.names))}**, round by round")


def _status(entry: CardBout) -> str:
    bout = entry.bout
    if entry.result:
        now = "Over" if entry.result.outcome in FOUGHT else NO_WINNER[entry.result.outcome]
    elif bout.waiting_for or (bout.stage == Stage.BREAK and (bout.end_seconds or bout.period == bout.rounds)):
        now = "⏳ Waiting for the result"
    elif bout.stage == Stage.ROUND:
        now = f"🔴 Round {bout.period}"
    elif bout.stage == Stage.BREAK:
        now = f"🔔 End of round {bout.period}"
    elif bout.stage == Stage.WALKOUT:
        now = "🚶 Walkouts"
    else:
        now = "Still to come"
    division = plain(f"{bout.division} title" if bout.title else bout.division)
    return " · ".join(filter(None, [f"**{now}**", division, f"{bout.rounds} rounds"]))


async def _facts(context: PostContext, night: Night, entry: CardBout) -> list[str]:
    bot = context.bot
    if not bot.history.ready:
        return []
    updates = await context.read(load_updates, context.league.id, pair_of(entry.bout), context.now)
    work = partial(facts_going_in, bot.history.snapshot, entry.bout, night.card.event.day, updates)
    return [f"📜 {plain(fact)}" for fact in await bot.renderer.run(work)]


def _who_picked(night: Night, entry: CardBout) -> list[str]:
    calls = [(row.name, night.entrants[row.player_id].get(entry.bout.id)) for row in night.table]
    lines = []
    for side, name in enumerate(surnames(entry.names)):
        # In name order, which no later result changes.
        backers = sorted(
            f"{plain(player)} ({ending(call)})".removesuffix(" ()")
            for player, call in calls
            if call and call.side == side
        )
        lines.append(f"{CORNERS[side]} **{plain(name)}**: {listed(backers, NAMES_LISTED) or 'nobody'}")
    return lines


def _stakes(night: Night, entry: CardBout) -> list[str]:
    needs, later = night.needs(entry, CONTENDERS_LISTED + 1), len(night.to_come) - 1
    title = (
        f"**To stay in it**, with {counted(later, 'bout')} after this" if later else "**To win the night**"
    )
    lines = [
        f"{plain(row.name)} ({row.points}): "
        f"{plain(describe_endings(endings, entry.names, entry.bout.rounds))}"
        for row, endings in needs[:CONTENDERS_LISTED]
    ]
    if len(needs) > CONTENDERS_LISTED:
        lines.append("Others can still win too.")
    return [title, *lines]


def _round_text(each: LiveRound, entry: CardBout) -> str:
    def both(stat: str, label: str, *, always: bool = False) -> str:
        write = clock if stat == "control_seconds" else lambda value: number(value, ".0f")
        values = each.stats[stat]
        return (
            f"{label} {'–'.join(map(write, values))}" if always or any(value > 0 for value in values) else ""
        )

    side = int(each.xr_first < 0.5)
    name = f"{CORNERS[side]} {plain(surnames(entry.names)[side])}"
    title = f"Round {each.last}"
    if each.first < each.last:
        title = f"Rounds {each.first}–{each.last}"
        verdict = "A break was missed, so these can't be told apart."
    elif each.finish:
        verdict = f"{name} finished it"
    elif entry.bout.end_seconds and each.last == entry.bout.period:
        verdict = "Stopped"
    elif each.chances:
        verdict = f"{name} {chance(max(each.xr_first, 1 - each.xr_first))} xR"
    else:
        verdict = "No xR yet"
    if isnan(sum(each.stats["sig_landed"])):
        return f"**{title}** · {verdict}"
    striking = [both("sig_landed", "Strikes", always=True), both("knockdowns", "knockdowns")]
    grappling = [both("td_landed", "Takedowns", always=True), both("control_seconds", "control", always=True)]
    figures = "\n".join(" · ".join(filter(None, parts)) for parts in (striking, grappling))
    return f"**{title}** · {verdict}\n{figures}"


def _so_far(rounds: Sequence[LiveRound], entry: CardBout) -> str:
    """The likely score, and who can't win on the cards by taking every round left."""
    if not all_scored(rounds, _rounds_done(entry)) or entry.bout.end_seconds or rounds[-1].finish:
        return ""
    if recount_changes_winner(rounds):
        return f"**No likely score.** {RECOUNTED}"
    card, left = card_of([each.likely_margin for each in rounds]), entry.bout.rounds - len(rounds)
    text = f"**Likely score** {card_text(card, entry.names)}"
    if (ahead := leader(card)) is not None and 0 < left <= abs(card[0] - card[1]) and not entry.result:
        text += f"\n{plain(surnames(entry.names)[1 - ahead])} needs a finish."
    return text


def _final_count(rounds: Sequence[LiveRound], entry: CardBout) -> str:
    """The whole bout's strikes as ESPN counted them afterwards, if the rounds don't add up to that."""
    final = [side["sig_landed"] for side in entry.bout.final_totals or [] if "sig_landed" in side]
    in_rounds = [sum(each.stats["sig_landed"][side] for each in rounds) for side in (0, 1)]
    if len(final) < 2 or final == in_rounds:
        return ""
    return f"**Final count** · Strikes {final[0]:.0f}–{final[1]:.0f}"


def _rounds_done(entry: CardBout) -> int:
    mid_round = entry.bout.stage == Stage.ROUND and entry.result is None
    return entry.bout.period - 1 if mid_round else entry.bout.period


def _buttons(entry: CardBout) -> list[ui.Button[ui.View]]:
    """The latest round is scored here, and any round on the member's own card."""
    if not entry.bout.period:
        return [button("My picks", Action.MY_PICKS, entry.bout.event_id)]
    buttons = []
    if (done := _rounds_done(entry)) and entry.result is None and not entry.bout.end_seconds:
        for place, margin in enumerate((1, -1, 2, -2)):
            buttons.append(score_button(entry, done, margin))
            buttons[-1].row = place // 2
    buttons.append(button("My card", Action.MY_CARD, entry.bout.id))
    buttons[-1].row = 2
    return buttons


async def result(context: PostContext) -> Draft | None:
    """Its content spoils nothing, since Discord shows that under the thread's name and in notifications."""
    if not (loaded := await _load(context)):
        return None
    night, entry, rounds, scores = loaded
    earlier = context.post.details["earlier"]
    # After a gap with nothing left to fight, the recap says it all.
    if not context.sent and (
        entry.result is None or entry.called_off or (earlier is not None and not night.to_come)
    ):
        return None
    sections = [[_verdict(entry)]]
    if decision := decision_of(entry, rounds, scores):
        sections.append(_cards(decision))
    sections.append(_points(night, entry))
    missed = [each for each in reversed(night.card.bouts) if each.bout.id in (earlier or ())]
    if lines := [
        result_text(each.result, each.names)
        if each.result.call
        else f"{plain(versus(surnames(each.names)))}: {NO_WINNER[each.result.outcome]}"
        for each in missed
        if each.result
    ]:
        sections.append(["**Earlier**", *lines])
    so_far = night.after(entry)
    if so_far.decided:
        sections.append(["**Tonight**", *map(standing_line, so_far.table[:TABLE_ROWS])])
        if left_out := so_far.table[TABLE_ROWS:]:
            sections[-1].append(f"and {len(left_out)} more")
    lines = ["\n".join(section) + "\n" for section in sections if section]
    buttons = [button("Why my score?", Action.MY_PICKS, context.event_id)]
    if scores:
        buttons.append(button("Everyone's cards", Action.MY_CARD, entry.bout.id))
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
    lines += [
        f"↳ {card}: {listed(who, 4)}"
        for card, who in sorted(by_card.items(), key=lambda each: -len(each[1]))[:4]
    ]
    if decision.xr and decision.deserved:
        side = int(decision.deserved[1] > decision.deserved[0])
        deserved = f"{plain(surnames(names)[side])} {chance(decision.deserved[side])} to deserve it"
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
