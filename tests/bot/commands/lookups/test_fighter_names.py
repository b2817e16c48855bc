"""Naming fighters in the look-ups' options."""

import json
from collections import defaultdict

import pytest
from discord import app_commands

from tests.support.server import answer, parts_of, text_of
from tests.support.week import HOUR, names

NAME_OPTIONS = {"a", "name", "fighter"}


@pytest.fixture(scope="session")
def shared_surnames(snapshot):
    """Surnames that a few fighters share, each with those fighters, best known first."""
    by_surname = defaultdict(list)
    for fighter in snapshot.roster.search("", 10_000):
        by_surname[fighter.surname].append(fighter)
    return {
        surname: kin
        for surname, kin in by_surname.items()
        if 1 < len({each.name for each in kin}) == len(kin) <= 5 and kin[1].bouts > 3
    }


@pytest.fixture(scope="session")
def families(shared_surnames):
    """Those in which nobody stands out."""
    return {surname: kin for surname, kin in shared_surnames.items() if kin[0].fame < 1.3 * kin[1].fame}


@pytest.fixture(scope="session")
def star_family(shared_surnames):
    """The one whose best known stands out most."""
    return max(shared_surnames.values(), key=lambda kin: kin[0].fame / sum(each.fame for each in kin))


async def test_every_look_up_is_answered_by_pressing_the_name_even_after_a_restart(server, families):
    surname, (_, meant, *_) = next(iter(families.items()))
    asked = []
    for command in server.bot.tree.walk_commands():
        if not isinstance(command, app_commands.Command) or ".lookups." not in command.module:
            continue
        for option in NAME_OPTIONS & {parameter.name for parameter in command.parameters}:
            others = {each.name: each.choices[-1].value for each in command.parameters if each.choices}
            if command.name == "explore":
                others |= {
                    each.name: each.choices[at].value for at, each in enumerate(command.parameters[:2])
                }
            if command.name == "matchup":
                others["b"] = next(kin[0].id for other, kin in families.items() if other != surname)
            if command.name == "records":
                others = {"stat": "wins"}
            if command.name == "robberies":
                others = {"year": meant.span[-1]}
            question = await server.slash(command.qualified_name, **others, **{option: surname})
            asked.append((command.qualified_name, question, {**others, option: meant.id}))
    await server.simulation.restart()

    assert len(asked) == 9
    for name, question, options in asked:
        assert question.ephemeral
        pressed = answer(await server.member.click(question, label=meant.name))
        direct = await server.slash(name, **options)
        assert (text_of(pressed), pressed.ephemeral) == (text_of(direct), direct.ephemeral)


async def test_two_unclear_names_are_asked_about_in_turn(server, families):
    first, second = next(
        (one, other)
        for one in families.values()
        for other in families.values()
        if one != other and not {each.id for each in other} & {id_ for each in one for id_ in each.opponents}
    )
    question = await server.slash("matchup", a=first[0].surname, b=f"{second[0].surname}{' :%' * 40}")
    question = answer(await server.member.click(question, label=first[1].name))
    shown = answer(await server.member.click(question, label=second[1].name))
    assert not shown.ephemeral
    assert all(each.name in text_of(shown).splitlines()[0] for each in (first[1], second[1]))


async def test_a_question_holds_five_long_names(server, snapshot, families):
    (one, ones), (other, others) = list(families.items())[:2]
    clear = [each for each in snapshot.roster.search("", 20) if each.surname not in (one, other)][:3]
    options = dict(zip(("name", "third", "fifth"), (each.label for each in clear), strict=True))
    message = await server.slash("xr fighter", **options, versus=one, fourth=other + " ." * 40)
    for meant in (ones[1], others[1]):
        message = answer(await server.member.click(message, label=meant.name))
    assert all(each.name in text_of(message) for each in (*clear, ones[1], others[1]))


async def test_an_answer_that_guessed_leads_anyone_to_the_other_candidates(server, star_family):
    star, other, *_ = star_family
    shown = await server.slash("fighter", name=star.surname)
    assert star.name in text_of(shown).splitlines()[0]
    await server.simulation.restart()

    question = answer(await server.member.click(shown, label=f"Not {star.name}?"))
    assert question.ephemeral
    assert question.id != shown.id
    assert star.name not in text_of(question)
    corrected = answer(await server.member.click(question, label=other.name))
    assert (text_of(corrected), corrected.ephemeral) == (await server.says("fighter", name=other.id), False)


async def test_a_whole_name_is_no_guess(server, star_family):
    shown = await server.slash("fighter", name=star_family[0].name)
    assert not [each for each in parts_of(shown) if str(each.get("label")).startswith("Not ")]


async def test_a_refusal_after_a_guess_leads_to_the_other_candidates_too(server, star_family, snapshot):
    star, other, *_ = star_family
    alike = [each.fighter for each in snapshot.roster.read(star.surname).candidates]
    met = {id_ for each in alike for id_ in (each.id, *each.opponents)}
    stranger = next(each for each in snapshot.roster.search("", 500) if each.id not in met)
    refusal = await server.slash("xr fight", a=star.surname, b=stranger.id)
    assert "have not met" in text_of(refusal)
    assert other.name in text_of(answer(await server.member.click(refusal, label=f"Not {star.name}?")))


def test_the_terminal_says_what_it_guessed_apart_from_its_output(terminal, star_family):
    star, other, *_ = star_family
    result = terminal("fighter", star.surname, "--json")
    assert json.loads(result.stdout)["name"] == star.name
    assert f"is taken to be {star.name}. It could also be:\n• {other.name}" in result.stderr


async def test_a_suggested_fight_is_found_by_its_label(server, cast):
    *_, choice = await server.autocomplete("xr fight", "b", "", a=cast.veteran.label)
    by_label = await server.slash("xr fight", a=cast.veteran.label, b=choice["name"])
    assert by_label.attachments
    assert text_of(by_label) == await server.says("xr fight", a=cast.veteran.id, b=choice["value"])


async def test_the_open_card_settles_surnames_and_suggests_the_opponent(week, snapshot):
    known = snapshot.roster
    first, second = next(
        pair for pair in map(names, week.event.bouts) if len(known.read(pair[0].split()[-1]).plausible) > 1
    )
    shown = await week.server.slash("matchup", a=first.split()[-1], b=second.split()[-1])
    assert all(name in text_of(shown).splitlines()[0] for name in (first, second))
    [suggested, *_] = await week.server.autocomplete("matchup", "b", "", a=first)
    assert suggested["name"].startswith(second)


async def test_a_late_replacement_who_is_only_on_the_card_can_be_looked_up(week):
    _, opponent = names(week.feed.replace(week.event.bouts[0], 0, "Sam Standby"))
    await week.later(7 * HOUR, times=2)
    [suggested, *_] = await week.server.autocomplete("matchup", "b", "", a=opponent)
    assert suggested["name"] == "Sam Standby · no UFC bouts"
    for name in ("standby", suggested["name"], suggested["value"]):
        reply = await week.server.slash("fighter", name=name)
        assert "Sam Standby" in text_of(reply)
        assert reply.attachments
    assert (await week.server.slash("matchup", a="standby", b=opponent)).attachments


async def test_real_surnames_settle_each_other(real_server):
    said = await real_server.says("matchup", a="usman", b="covington")
    assert "Kamaru Usman" in said
    assert "Dominick Reyes vs Anthony Smith" in await real_server.says("xr fight", a="reyes", b="smith")
    both_met_him = await real_server.slash("xr fight", a="silva", b="Chris Weidman")
    labels = [each.get("label") for each in parts_of(both_met_him)]
    assert "Bruno Silva" in labels or "Not Anderson Silva?" in labels
