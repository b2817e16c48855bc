"""Asks the feeds: a quick look, or one of every request, read as the bot reads it."""

import asyncio
from collections.abc import Awaitable
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from analytics.sources.read import read_history
from bot.common.clock import Clock
from bot.common.errors import CagesideError
from bot.common.text import counted, format_day
from bot.config import Settings
from bot.feeds.cards import FeedCard, Listing, Phase
from bot.feeds.espn.client import Espn
from bot.feeds.mirror import Mirror
from bot.feeds.odds import fetch_odds, odds_site
from bot.health.checks import Check, Reporter
from bot.league.cards import NIGHT
from bot.storage.faults import faults_explained

LONGEST_BREAK = timedelta(weeks=6)  # Between two cards, so that a year which began before it has had one.
BY_HAND = "Check the connection; meanwhile commissioners can enter cards and results."
CHANGED = "If that lasts, ESPN may have changed; please report it, with all of this output."


async def check_feeds(settings: Settings, clock: Clock, report: Reporter, *, thorough: bool) -> None:
    report(await _check_mirror(settings, clock, thorough=thorough))
    if thorough:
        report(await _check_odds_file(settings, clock))
    if settings.offline or not settings.espn:
        report(Check("ESPN", "Switched off; commissioners enter the cards."))
        return
    espn = Espn(settings, clock)
    try:
        year = (clock() - LONGEST_BREAK).year
        listings = await espn.calendar(year)
        report(Check("ESPN", f"It lists {counted(len(listings), 'event')} in {year}."))
        if thorough:
            await _check_last_card(espn, [each for each in listings if each.around < clock() - NIGHT], report)
    except CagesideError as error:
        report(Check("ESPN", str(error), BY_HAND))
    finally:
        await espn.close()


async def _check_mirror(settings: Settings, clock: Clock, *, thorough: bool) -> Check:
    if settings.history_dir or settings.offline:
        return Check("Mirror", f"Not used, as {'history_dir' if settings.history_dir else 'offline'} is set.")
    try:
        with faults_explained(), TemporaryDirectory(prefix="cageside-doctor-") as scratch:
            # This one knows of a refusal, and remembers one. The copy leaves the running bot's files alone.
            await Mirror(settings).probe(clock())
            if not thorough:
                return Check("Mirror", "It answers.")
            copy = Mirror(settings.model_copy(update={"data_dir": Path(scratch)}))
            await copy.download(clock())
            bouts = (await asyncio.to_thread(read_history, copy.folder, aliases=settings.aliases_file)).bouts
    except CagesideError as error:
        return Check("Mirror", "It is not answering properly.", str(error))
    return Check("Mirror", f"It gave {len(bouts):,} bouts, up to {format_day(bouts['date'].max())}.")


async def _check_odds_file(settings: Settings, clock: Clock) -> Check:
    if not (site := odds_site(settings)):
        return Check("Past lines", "Not downloaded, with these settings.")
    try:
        with faults_explained(), TemporaryDirectory(prefix="cageside-doctor-") as scratch:
            await site.probe(clock())
            rows = await fetch_odds(settings.model_copy(update={"data_dir": Path(scratch)}), clock(), [])
    except CagesideError as error:
        return Check("Past lines", "They can't be downloaded, so forecasts go without new ones.", str(error))
    assert rows is not None
    return Check("Past lines", f"The download has {len(rows):,}.")


async def _check_last_card(espn: Espn, past: list[Listing], report: Reporter) -> None:
    """Only a card that is over has something at every endpoint."""
    last = max(past, key=lambda listing: listing.around, default=None)
    try:
        card = last and await espn.card(last.id, None)
    except CagesideError as error:
        report(Check("ESPN card", str(error), CHANGED))
        return
    if not card or not (results := sum(bout.result is not None for bout in card.bouts)):
        report(Check("ESPN card", "It has no results for its latest card.", CHANGED))
        return
    report(
        Check("ESPN card", f"{card.name} has {counted(len(card.bouts), 'bout')}, {results} with a result.")
    )
    await _check_main_event(espn, card, report)


async def _check_main_event(espn: Espn, card: FeedCard, report: Reporter) -> None:
    bout = min((each for each in card.bouts if each.phase is Phase.FINAL), key=lambda each: each.position)
    athlete = bout.athletes[0]

    async def check(what: str, request: Awaitable[object], if_empty: str = CHANGED) -> None:
        try:
            found = await request
        except CagesideError as error:
            report(Check(f"ESPN {what}", str(error), CHANGED))
        else:
            finding = f"{'Read' if found else 'It has none'} for {athlete.name}."
            report(Check(f"ESPN {what}", finding, "" if found else if_empty))

    await check("odds", espn.odds(card.id, bout.id), if_empty="")  # Many bouts have none.
    await check("statistics", espn.statistics(card.id, bout.id, athlete.id))
    await check("career", espn.career(athlete.id))
