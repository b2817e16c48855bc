"""Checks of one league's place in its server, for `/league setup` and `/league status`."""

from typing import TYPE_CHECKING

from bot.health.checks import Check
from bot.views.login import THREAD_PERMISSIONS
from bot.views.permissions import belt_problem, can_make_events, channel_problem, night_in_use, ping_problem
from db.league import League

if TYPE_CHECKING:
    from bot.app import Cageside


def check_permissions(bot: "Cageside", league: League) -> list[Check]:
    """What the league's settings ask for and Discord doesn't allow."""
    problems = []
    if not (guild := bot.get_guild(league.id)) or channel_problem(bot, league.channel_id):
        return []
    if night_in_use(bot, league) != league.fight_night:
        finding = (
            f"{channel_problem(bot, league.channel_id, THREAD_PERMISSIONS)} So fight night is one message."
        )
        problems.append(
            Check("Thread", finding, "Allow them, or choose another `fight_night` in `/league setup`.")
        )
    if not can_make_events(guild):
        finding = "I lack Create Events, so cards are not among the server's events."
        problems.append(Check("Events", finding, "Allow it for my role, and run `/league setup`."))
    if finding := ping_problem(bot, league):
        problems.append(
            Check("Ping", finding, "Let anyone mention it, or choose another `ping` in `/league setup`.")
        )
    if league.belt_role_id and (finding := belt_problem(guild, league.belt_role_id)):
        problems.append(
            Check("Belt", finding, "Put that right, or choose another `belt` in `/league setup`.")
        )
    return problems


def check_feed(bot: "Cageside") -> Check:
    by_hand = "A commissioner can paste a whole card into /commish add-event, and the mirror scores it."
    if (poller := bot.jobs.poller) is None:
        return Check("ESPN", f"ESPN is switched off. {by_hand}")
    if poller.problem:
        return Check("ESPN", poller.problem, f"The bot keeps trying. {by_hand}")
    return Check(
        "ESPN",
        f"Last answered at {poller.answered_at:%H:%M} UTC." if poller.answered_at else "Not asked yet.",
    )
