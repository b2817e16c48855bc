"""Eight players, who pick in every way there is: ahead, on time and late, and not on every card."""

import re

from analytics.names.surnames import surnames
from analytics.points import Call, Method, full_calls
from bot.league.wording import long_call, short_call
from tests.support.server import answer, parts_of, text_of
from tests.support.week import menu_for, names, turn_to, underdog_in

NAMES = ("Dee", "Zoë", "Big T", "O'Neil", "Mo")
METHODS = {
    Method.KO: ("KO", "by tko", "knockout"),
    Method.SUB: ("sub", "by submission"),
    Method.DEC: ("dec", "by decision", "UD"),
}
ROUNDS = ("{}", "R{}", "round {}", "rd {}")


class Players:
    def __init__(self, week, books, random):
        self.week, self.books, self.random = week, books, random
        self.members = [week.ann, week.bob, week.cy, *map(week.server.join, NAMES)]
        self.present = {}  # By event.

    def attend(self, event, season_gone):
        """Who plays a card. Three never miss one, three miss some, and two join after half the season."""
        chances = [1] * 3 + [0.7] * 3 + [season_gone > 0.5] * 2
        present = [
            each for each, chance in zip(self.members, chances, strict=True) if self.random.random() < chance
        ]
        self.books.tally["cards missed"] += len(self.members) - len(present)
        self.present[event] = present
        return present

    def any_call(self, bout):
        calls = full_calls(bout.rounds)
        return self.random.choices(calls, [1 if call.round else 4 for call in calls])[0]

    async def pick(self, member, event, bouts):
        """Every one of these picks is on time, so every one must be confirmed."""
        if self.random.random() < 0.7:
            bouts = await self._type(member, bouts)
        picker = bouts and await self.open_picker(member, event)
        for bout in bouts:
            if await turn_to(member, picker, bout) is None:
                self.books.expect(False, f"The picker lacks {names(bout)} at {self.week.clock.now}.")
                continue
            call = self.any_call(bout)
            picker = await self.week.choose(member, picker, bout, call)
            confirmed = f"✅ {short_call(call, names(bout))} · over" in text_of(picker).replace(" 🐶", "")
            self._settle(member, bout, call, confirmed, "picker")
            if bout.fight_id and self.random.random() < 0.03:
                picker = await self.week.choose(member, picker, bout, None)
                del self.books.picks[bout.fight_id, member.name]
                self.books.tally["picks withdrawn"] += 1

    async def pick_ahead(self, member, event):
        """Unless the card is posted already, or the bot doesn't have its bouts yet."""
        if self._card_posts(event) or not await self.week.server.autocomplete("pick", "event", event.name):
            return
        if "Pick ahead" not in str(
            parts_of(await self.week.server.slash("card", event=await self._choice(event)))
        ):
            return
        await self.pick(member, event, event.listed)
        await self.week.later()
        self.books.expect(not self._card_posts(event), f"{event.name} was posted early.")
        self.books.tally["cards picked ahead"] += 1

    async def fill_the_rest(self, member, event):
        picker = await self.open_picker(member, event)
        if not any(part.get("label") == "Fill the rest" for part in parts_of(picker)):
            return
        said = text_of(answer(await member.click(picker, label="Fill the rest"))).replace("\\", "")
        chances = await self._chances(event)
        for bout in event.listed:
            if (bout.fight_id, member.name) not in self.books.picks and bout in chances:
                call = Call(chances[bout])
                self._settle(member, bout, call, f"✅ {long_call(call, names(bout))}" in said, "filling")

    async def note_underdogs(self, event):
        picker = await self.open_picker(self.week.ann, event)
        for bout in event.listed:
            if bout.fight_id and (menu := await turn_to(self.week.ann, picker, bout)):
                self.books.note_underdog(bout.fight_id, underdog_in(menu, bout))

    async def note_favourites(self, event):
        self.books.favourites |= {bout.fight_id: side for bout, side in (await self._chances(event)).items()}

    async def _chances(self, event):
        """The side that /card gives its chance for, by bout."""
        text = (await self.week.server.says("card", event=await self._choice(event))).replace("\\", "")
        sides = {}
        for pair, lines in re.findall(r"^\*\*(.+ vs .+)\*\*.*((?:\n↳ .*)*)", text, re.MULTILINE):
            bout = next((each for each in event.listed if {*names(each)} == {*pair.split(" vs ")}), None)
            if bout and (said := re.search(r"↳ (?:We had )?([^:\n]+) >?\d+%$", lines, re.MULTILINE)):
                sides[bout] = surnames(names(bout)).index(said[1])
        return sides

    async def _choice(self, event):
        return (await self.week.server.autocomplete("pick", "event", event.name))[0]["value"]

    def _card_posts(self, event):
        posts = self.week.server.posts[-60:]
        return [
            post for post in posts if post.embeds and post.embeds[0].title.replace("\\", "") == event.name
        ]

    async def open_picker(self, member, event):
        if not (posted := self._card_posts(event)):
            return await self.week.server.slash("pick", member, event=await self._choice(event))
        [card] = posted
        return (await member.click(card, label="Make picks")).response

    async def _type(self, member, bouts):
        """Gives the bouts whose words were refused, such as a surname that two fighters share."""
        calls = {bout: self._loosened(self.any_call(bout)) for bout in bouts}
        text = self.random.choice([", ", "; ", ". "]).join(
            self._words(bout, call) for bout, call in calls.items()
        )
        reply = await self.week.server.slash("pick", member, picks=text)
        said = text_of(reply)
        for label in [part["label"] for part in parts_of(reply) if part.get("label", "").startswith("Save")]:
            said += "\n" + text_of(answer(await member.click(reply, label=label)))
        saved = [line for line in said.splitlines() if line.startswith("✅ ")]
        saved = [line[2:].replace("\\", "") for line in saved if "picked and saved" not in line]
        refused = []
        for bout, call in calls.items():
            if (reading := long_call(call, names(bout))) in saved:
                saved.remove(reading)
                self._settle(member, bout, call, True, "typing")
            else:
                refused.append(bout)
        self.books.expect(not saved, f"“{text}” was misread as {saved}.")
        self.books.tally["typed picks refused as unclear"] += len(refused)
        return refused

    def _loosened(self, call):
        return self.random.choices([call, Call(call.side, call.method), Call(call.side)], [8, 1, 1])[0]

    def _words(self, bout, call):
        name = self.random.choice([names(bout), surnames(names(bout))])[call.side]
        method = self.random.choice(METHODS[call.method]) if call.method else ""
        round_ = self.random.choice(ROUNDS).format(call.round) if call.round else ""
        return self.random.choice([str, str.lower])(f"{name} {method} {round_}".strip())

    def _settle(self, member, bout, call, confirmed, how):
        self.books.expect(confirmed, f"A pick made on time was not confirmed: {names(bout)}.")
        self.books.tally[f"picks by {how}"] += 1
        if confirmed and bout.fight_id:
            self.books.confirm(member.name, bout.fight_id, call)
        elif confirmed:
            self.books.confirm_void(member.name, self.week.feed.event_of(bout), names(bout), call)

    async def pick_the_winners(self, event):
        """They are accepted, and the books leave them out."""
        member = self.random.choice(self.present[event])
        for bout in event.listed:
            if isinstance(bout.outcome, Call):
                said = await self.week.say(member, bout, Call(bout.outcome.side))
                self.books.tally["picks after a true lock"] += "Saved 1" in said

    async def try_late(self, member, picker, bout):
        """`picker` was opened before the lock. The export shows whether either try changed anything."""
        call = self.any_call(bout)
        replies = [await self.week.say(member, bout, call)]
        if menu_for(picker, bout):
            replies.append(text_of(await self.week.choose(member, picker, bout, call)))
            self.books.expect("has locked" in replies[1], f"A late pick was not refused: {names(bout)}.")
        self.books.expect(
            "Nothing was saved" in replies[0], f"A late typed pick was not refused: {names(bout)}."
        )
        self.books.tally["late picks refused"] += len(replies)

    async def snoop(self, event, secret):
        """The commissioner looks for picks on `secret`, the bouts that haven't locked."""
        server, victim = self.week.server, self.random.choice(self.present[event])
        [choice, *_] = await server.autocomplete("picks", "event", event.name)
        shown = await server.says("picks", server.commissioner, member=victim.name, event=choice["value"])
        grids = " ".join(
            file.description
            for post in server.posts[-12:]
            if event.name in text_of(post).replace("\\", "") and event.name not in self.books.reopened
            for file in post.attachments
        )
        export = (
            server.png(await server.slash("league export", server.commissioner)).decode()
            if self.random.random() < 0.1
            else ""
        )
        self.books.expect(
            shown.count("secret until the lock") >= len(secret) or "No player" in shown,
            f"/picks leaked: {shown}",
        )
        for first, second in map(names, secret):
            self.books.expect(
                not any(f"{first} {count}, {second}" in grids for count in range(9)),
                f"A grid leaked {first}.",
            )
            self.books.expect(
                not any(first in row and second in row and event.name in row for row in export.splitlines()),
                f"The export leaked {first}.",
            )
        self.books.tally["searches for a leak"] += 1
