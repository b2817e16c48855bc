"""The message that follows a bout: a headline, one picture and the buttons that score it."""

from collections.abc import Sequence
from functools import partial

from discord import ui

from analytics.forecast.outlook import Forecast
from analytics.names.surnames import surnames
from analytics.xr.live import LiveRound, all_scored, card_of, recount_changes_winner
from bot.common.text import chance
from bot.feeds.cards import Stage
from bot.league.booked import pair_of
from bot.league.cards import CardBout
from bot.league.live.forecasts import rounds_completed
from bot.league.live.scorecards import leader
from bot.league.outcomes import Outcome
from bot.league.standings.night import Night
from bot.league.standings.night_race import Contender, Need, needs
from bot.league.wording import NO_WINNER, RECOUNTED, describe_endings, long_call, versus
from bot.posts.draft import Draft, PostContext
from bot.reports.league.live_bout import live_bout_report
from bot.reports.parts.updates_query import load_updates
from bot.reports.parts.win_line import rounded_chance
from bot.reports.records.facts import facts_going_in
from bot.views.buttons import Action, button
from bot.views.embeds import CORNERS
from bot.views.permissions import night_in_use
from bot.views.reply import plain
from bot.views.scorecard import BUTTON_MARGINS, card_text, score_button
from db.league import FightNight

NAMES_LISTED = 10
CONTENDERS_LISTED = 4


async def load_bout_post(context: PostContext) -> tuple[Night, CardBout] | None:
    """The night, and the post's bout. None if the league has no use for the post."""
    if not context.sent and night_in_use(context.bot, context.league) is FightNight.ONE_MESSAGE:
        return None
    night = await context.night()
    entry = night.card.find(context.post.details["bout_id"])
    if entry is None or not night.card.playing or not (context.sent or night.picks):
        return None
    return night, entry


async def bout(context: PostContext) -> Draft | None:
    """Its text never names the winner, since Discord shows that under the thread's name."""
    if not (loaded := await load_bout_post(context)):
        return None
    night, entry = loaded
    if not entry.bout.stage or (entry.result and not context.sent):
        return None
    rounds, forecasts = (await context.rounds())[entry.bout.id], await context.forecasts(entry)
    contenders = [] if entry.called_off else await context.contenders(entry)
    if len(contenders) < 2:
        contenders = []
    emoji, status = _status(entry)
    fighters = " vs ".join(
        f"{corner} {plain(name)}" for corner, name in zip(CORNERS, entry.names, strict=True)
    )
    lines = [
        f"{emoji} **{status}** · {fighters}",
        " ".join(filter(None, [_favourite(entry, forecasts), _likely_score(rounds, entry)])),
        _final_count(rounds, entry),
        *await _facts(context, night, entry),
    ]
    if contenders and night.to_come == [entry]:
        lines += await context.bot.renderer.run(partial(_who_needs_what, night, forecasts[-1], contenders))
    if entry.result and entry.result.call:
        status = long_call(entry.result.call, surnames(entry.names))
    dated = context.dated(night.card.event.day)
    return Draft(
        _buttons(entry),
        "\n".join(filter(None, lines)),
        report=live_bout_report(night.after(entry), entry, status, forecasts, rounds, contenders, dated),
        teaser=f"🥊 **{plain(versus(entry.names))}**, round by round",
    )


def _status(entry: CardBout) -> tuple[str, str]:
    """An emoji, and a few words."""
    bout = entry.bout
    if entry.result:
        return "🥊", "Over" if entry.result.outcome is Outcome.WIN else NO_WINNER[entry.result.outcome]
    if bout.waiting_for or (bout.stage == Stage.BREAK and (bout.end_seconds or bout.period == bout.rounds)):
        return "⏳", "Waiting for the result"
    if bout.stage == Stage.ROUND:
        return "🔴", f"Round {bout.period}"
    if bout.stage == Stage.BREAK:
        return "🔔", f"End of round {bout.period}"
    return ("🚶", "Walkouts") if bout.stage == Stage.WALKOUT else ("🥊", "Still to come")


def _favourite(entry: CardBout, forecasts: Sequence[Forecast]) -> str:
    """Who is likelier to win now, and what their chance was at the walkout."""
    if entry.result or entry.bout.end_seconds or entry.league_bout.bot_chance is None:
        return ""
    side = int(forecasts[-1].chance(0) < 0.5)
    at_walkout, now = (chance(rounded_chance(each.chance(side))) for each in (forecasts[0], forecasts[-1]))
    since = f", from {at_walkout}" if at_walkout != now else ""
    return f"{plain(surnames(entry.names)[side])} is **{now}** to win{since}."


async def _facts(context: PostContext, night: Night, entry: CardBout) -> list[str]:
    if (snapshot := context.snapshot) is None:
        return []
    updates = await context.read(load_updates, context.league.id, pair_of(entry.bout), context.now)
    work = partial(facts_going_in, snapshot, entry.bout, night.card.event.day, updates)
    return [f"📜 {plain(fact)}" for fact in await context.bot.renderer.run(work)]


def chances_line(contenders: Sequence[Contender]) -> str:
    """The likeliest few to win the night. Nothing, in a league of one."""
    if len(contenders) < 2:
        return ""
    named = [f"{plain(each.row.name)} {each.chance_text}" for each in contenders if each.chance]
    more = f", and {len(named) - CONTENDERS_LISTED} more" if len(named) > CONTENDERS_LISTED else ""
    return f"Chance to win the night: {', '.join(named[:CONTENDERS_LISTED])}{more}"


def _who_needs_what(night: Night, latest: Forecast, contenders: Sequence[Contender]) -> list[str]:
    """For the last bout, a line for each of the likeliest to win the night."""
    [entry] = night.to_come
    if contenders[0].chance == 1:
        return [f"🏆 **{plain(contenders[0].row.name)}** has the night won already."]
    if entry.bout.end_seconds:  # It has been stopped, so the forecast's endings are past.
        return []
    possible = [ending for ending, share in latest.chances.items() if share]

    def line(need: Need) -> str:
        endings = plain(describe_endings(need.to_win or need.to_tie, possible, entry.names))
        what_for = "" if not need.to_tie else ", to win it alone" if need.to_win else ", to share it"
        return f"🏆 **{plain(need.row.name)}** needs {endings}{what_for}."

    by_player = needs(night, entry, latest)
    in_it = [by_player[each.row.player_id] for each in contenders if each.row.player_id in by_player]
    others = len(in_it) - CONTENDERS_LISTED
    return [*map(line, in_it[:CONTENDERS_LISTED]), f"{others} more can still win it." if others > 0 else ""]


def _likely_score(rounds: Sequence[LiveRound], entry: CardBout) -> str:
    """And who can't win on the cards by taking every round left."""
    if not all_scored(rounds, rounds_completed(entry)) or entry.bout.end_seconds or rounds[-1].finish:
        return ""
    if recount_changes_winner(rounds):
        return f"No likely score: {RECOUNTED}"
    card, left = card_of([each.likely_margin for each in rounds]), entry.bout.rounds - len(rounds)
    text = f"{'xR had it' if entry.result else 'Likely score'} **{card_text(card, entry.names)}**."
    if (ahead := leader(card)) is not None and 0 < left <= abs(card[0] - card[1]) and not entry.result:
        text += f" {plain(surnames(entry.names)[1 - ahead])} needs a finish."
    return text


def _final_count(rounds: Sequence[LiveRound], entry: CardBout) -> str:
    """The whole bout's strikes as ESPN counted them afterwards, if the rounds don't add up to that."""
    final = [side["sig_landed"] for side in entry.bout.final_totals or [] if "sig_landed" in side]
    in_rounds = [sum(each.stats["sig_landed"][side] for each in rounds) for side in (0, 1)]
    if len(final) < 2 or final == in_rounds:
        return ""
    return f"-# Final count of strikes: {final[0]:.0f}–{final[1]:.0f}"


def _buttons(entry: CardBout) -> list[ui.Button[ui.View]]:
    """The latest round is scored here, and any round on the member's own card."""
    if not entry.bout.period:
        return [button("My picks", Action.MY_PICKS, entry.bout.event_id)]
    buttons = []
    if (done := rounds_completed(entry)) and entry.result is None and not entry.bout.end_seconds:
        for place, margin in enumerate(BUTTON_MARGINS):
            buttons.append(score_button(entry, done, margin))
            buttons[-1].row = place // 2
    buttons.append(button("My card", Action.MY_CARD, entry.bout.id))
    buttons[-1].row = 2
    return buttons
