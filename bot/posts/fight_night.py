"""The posts of fight night: the single message and the recap.

None means there is nothing to say.
"""

from functools import partial

from analytics.names.surnames import surnames
from bot.common.text import chance
from bot.league.cards import CardBout
from bot.league.labels import choice_value
from bot.league.live.scorecards import Decision, decision_of
from bot.league.standings.night import load_card_summary
from bot.league.standings.table import winner_ids
from bot.league.wording import listed, versus
from bot.posts.bouts import NAMES_LISTED, chances_line
from bot.posts.draft import Draft, PostContext, mentions_of
from bot.posts.results import TABLE_ROWS
from bot.reports.league.recap import recap_report
from bot.views.buttons import Action, button
from bot.views.embeds import embed_of, result_text, standing_line
from bot.views.permissions import night_in_use
from bot.views.reply import plain
from db.league import FightNight

LEAST_DISSENT = 0.1


async def live(context: PostContext) -> Draft | None:
    if not context.sent and night_in_use(context.bot, context.league) is not FightNight.ONE_MESSAGE:
        return None
    night = await context.night()
    if not night.card.playing or not (context.sent or night.picks):
        return None
    lines = [_result_line(entry) for entry in night.card.booked if entry.result or entry.bout.waiting_for]
    if night.decided:
        table = [standing_line(row) for row in night.table[:TABLE_ROWS]]
        lines += ["", "**Tonight**", *table]
    if night.to_come:
        lines += ["", f"**{len(night.to_come)} to go.** {chances_line(await context.contenders())}"]
    title = f"{'🔴 Live' if night.to_come else 'Final'} · {night.card.event.name}"
    return Draft(
        [button("Why my score?", Action.MY_PICKS, context.event_id)],
        embed=embed_of(title, lines),
        teaser=f"**{plain(title)}**",
    )


def _result_line(entry: CardBout) -> str:
    pair = plain(versus(surnames(entry.names)))
    if (result := entry.result) is None:
        return f"{pair} · ⏳ over, waiting for {plain(entry.bout.waiting_for)}"
    text = result_text(result, entry.names)
    return text if result.call else f"{pair} · {text}"


async def recap(context: PostContext) -> Draft | None:
    night, renderer = await context.night(), context.bot.renderer
    if not night.card.playing or not night.fought or not night.picks or night.to_come:
        return None
    heading = f"🏁 **{plain(night.card.event.name)}**"
    teaser = f"{heading} is over. See who won the night."
    buttons = [
        button("Why my score?", Action.MY_PICKS, context.event_id),
        button("Leaderboard", Action.BOARD, 0, "", ""),
    ]
    if not night.decided:  # Where results are hidden, a missing recap would give that away.
        return Draft(buttons, f"{heading}\nNo bout had a winner, so nobody scored.", teaser=teaser)
    async with context.bot.database.read() as session:
        season = await load_card_summary(session, night.card)
    rounds, scores = await context.rounds(), await context.scores()
    decisions = [
        decision_of(entry, rounds[entry.bout.id], scores[entry.bout.id]) for entry in night.card.booked
    ]
    disputed = _most_disputed([each for each in decisions if each])
    report = await renderer.run(partial(recap_report, night, season, context.dated(night.card.event.day)))
    headline = "\n".join([*map(plain, report.headline.splitlines()), *filter(None, [disputed])])
    if report.data["left_out"]:
        buttons.append(button("The night's whole table", Action.BOARD, 0, choice_value(context.event_id), ""))
    winners = winner_ids(night.table)
    members = [player for player in night.picks if player.id in winners and player.user_id]
    mentions, pinged = mentions_of(members[:NAMES_LISTED])
    return Draft(
        buttons,
        f"{heading}{f' · 🏆 {mentions}' if mentions else ''}\n{headline}",
        report=report,
        users=pinged,
        winners=winners,
        teaser=teaser,
    )


def _most_disputed(decisions: list[Decision]) -> str:
    worst = max(decisions, key=lambda decision: decision.dissent, default=None)
    if worst is None or worst.winner is None or worst.dissent < LEAST_DISSENT:
        return ""
    names = [plain(name) for name in surnames(worst.entry.names)]
    voices = [
        f"{count} of {len(cards)} {who}"
        for cards, who in ((worst.judges, "judges"), (worst.members.values(), "of you"))
        if (count := worst.for_the_loser(cards))
    ]
    loser, text = names[1 - worst.winner], []
    if voices:
        text.append(f"{listed(voices)} had {loser}")
    if worst.deserved:
        text.append(f"xR gives {loser} {chance(worst.deserved[1 - worst.winner])}")
    return f"⚖️ Most disputed: {names[worst.winner]} over {loser}. {'; '.join(text)}."
