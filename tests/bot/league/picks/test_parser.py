import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.names.surnames import surname
from analytics.points import Call, Method
from bot.common.errors import CagesideError
from bot.league.picks.parser import MAX_LENGTH, Pickable, PickReader
from bot.league.picks.vocabulary import MEANINGS, Kind, Meaning

KO, SUB, DEC = Method.KO, Method.SUB, Method.DEC
BOUTS = [
    Pickable("main", ("Alex Pereira", "Jiří Procházka"), 5, nicknames=(["Poatan"], [])),
    Pickable("bmf", ("Justin Gaethje", "Max Holloway"), 5, nicknames=(["The Highlight"], ["Blessed"])),
    Pickable("french", ("Dustin Poirier", "Benoît Saint Denis"), 3),
    Pickable("irish", ("Sean O'Malley", "Ian Machado Garry"), 3),
    Pickable("words", ("King Green", "Zhang Weili"), 3, (["Bobby Green"], []), ([], ["Rocket"])),
    Pickable("silvas", ("Jean Silva", "Bruno Silva"), 3),
    Pickable("namesake", ("Bruno Silva", "Raul Rosas Jr."), 3),
    Pickable("korean", ("Seokhyeon Ko", "Mansur Abdul-Malik"), 3),
]
READER = PickReader(BOUTS)


def calls(picks):
    return {pick.bout: pick.call for pick in picks}


@pytest.mark.parametrize(
    ("text", "bout", "call"),
    [
        ("Pereira KO 1", "main", Call(0, KO, 1)),
        ("pereira by ko/tko rd 2", "main", Call(0, KO, 2)),
        ("Alex via TKO R2", "main", Call(0, KO, 2)),
        ("PEREIRA KO4", "main", Call(0, KO, 4)),
        ("Poatan head kick in the 2nd round", "main", Call(0, KO, 2)),
        ("first round TKO Prochazka", "main", Call(1, KO, 1)),
        ("Jiří 3rd round knockout!", "main", Call(1, KO, 3)),
        ("A. Pereira wins by K.O. in round five", "main", Call(0, KO, 5)),
        ("Pereira, TKO, round 1", "main", Call(0, KO, 1)),
        ("✅ Pereira KO 1 🔥👊🏽", "main", Call(0, KO, 1)),
        ("Pereira 🇧🇷 KO 1️⃣ ❤️", "main", Call(0, KO, 1)),
        ("Pereira (KO 2)", "main", Call(0, KO, 2)),
        ("Pereira (11-2, -135) KO at 2:10 of R2", "main", Call(0, KO, 2)),
        ("Pereira KO round #2", "main", Call(0, KO, 2)),
        ("Pereira R1", "main", Call(0, None, 1)),
        ("Pereira, finish in the last round", "main", Call(0, None, 5)),
        ("Pereira, Alex - TKO (cut)", "main", Call(0, KO)),
        ("Pereira por nocaute técnico no 2º round", "main", Call(0, KO, 2)),
        ("Jiri vence por finalização no primeiro assalto", "main", Call(1, SUB, 1)),
        ("Pereira, decisão unânime", "main", Call(0, DEC)),
        ("Pereira gana por nocaut en el tercer asalto", "main", Call(0, KO, 3)),
        ("Jiri por sumisión, 2do round", "main", Call(1, SUB, 2)),
        ("Gana Jiri por puntos", "main", Call(1, DEC)),
        ("Jiri por puntos", "main", Call(1, DEC)),
        ("in the Pereira fight I got Jiri", "main", Call(1)),
        ("Pereira KOs Jiri in 2", "main", Call(0, KO, 2)),
        ("Jiri KO'd by Pereira", "main", Call(0, KO)),
        ("Jiri loses to Pereira by sub", "main", Call(0, SUB)),
        ("Pereira vs Prochazka 2: Prochazka sub 3", "main", Call(1, SUB, 3)),
        ("Holloway > Gaethje ud", "bmf", Call(1, DEC)),
        ("Holloway dec 5", "bmf", Call(1, DEC)),
        ("2. Holloway KO", "bmf", Call(1, KO)),
        ("Max", "bmf", Call(1)),
        ("Max Holoway KO", "bmf", Call(1, KO)),
        ('Justin "The Highlight" Gaethje', "bmf", Call(0)),
        ("denis rnc", "french", Call(1, SUB)),
        ("St-Denis rear naked choke r1", "french", Call(1, SUB, 1)),
        ("BSD sub 2", "french", Call(1, SUB, 2)),
        ("Denis d. Poirier", "french", Call(1)),
        ("O’Malley on points", "irish", Call(0, DEC)),
        ("o malley dec", "irish", Call(0, DEC)),
        ("Ian Garry dec", "irish", Call(1, DEC)),
        ("Bobby Green dec", "words", Call(0, DEC)),
        ("Weili Zhang", "words", Call(1)),
        ("Jean Silva KO 1", "silvas", Call(0, KO, 1)),
        ("Bruno Silva over Rosas sub 1", "namesake", Call(0, SUB, 1)),
        ("Rosas Jr. dec", "namesake", Call(1, DEC)),
        ("Ko KO 1", "korean", Call(0, KO, 1)),
        ("Ko dec", "korean", Call(0, DEC)),
        ("Seokhyeon Ko", "korean", Call(0)),
        ("abdulmalik ko", "korean", Call(1, KO)),
    ],
)
def test_a_plain_pick_is_certain(text, bout, call):
    pick = READER.read_one(text)
    assert (pick.bout, pick.call, pick.doubt) == (bout, call, "")


@pytest.mark.parametrize(
    "text",
    [
        "Pereira KO 1, Holloway dec",
        "Pereira KO 1;Holloway dec;",
        "1. Pereira KO 1\r\n2) Holloway dec",
        "Main card\nPereira vs Prochazka\nPereira KO 1\n\nPrelims:\nGaethje/Holloway - Holloway dec",
        "- Pereira KO 1\n\n- Holloway dec",
        "> Pereira KO 1\n> Holloway dec",
        ">>> 1. Pereira KO 1\n2. Holloway dec",
        "Main event > Pereira KO 1\nPick > Holloway dec",
        "Pereira KO 1 and Holloway dec",
        "Pereira KO 1 Holloway dec",
        "Pereira, KO 1, Holloway, dec",
        "Pereira by KO, round 1. Holloway by decision.",
    ],
)
def test_each_fighter_owns_their_own_words(text):
    reading = READER.read(text)
    assert calls(reading.certain) == {"main": Call(0, KO, 1), "bmf": Call(1, DEC)}
    assert (reading.likely, reading.problems) == ([], [])


@pytest.mark.parametrize(
    ("text", "call", "doubt"),
    [
        ("Porier KO 1", Call(0, KO, 1), "“Porier”"),
        ("Poirier by decison", Call(0, DEC), "“decison”"),
        ("Poirier by KO, what a war", Call(0, KO), "wasn't sure about “Poirier by KO, what a war”"),
        ("Poirier KO 2, actually Denis dec", Call(1, DEC), "changed your mind"),
        ("Poirier KO 2, no wait, round 3", Call(0, KO, 3), "changed your mind"),
        ("Poirier KO 2. Make that sub", Call(0, SUB), "changed your mind"),
        ("Poirier dec\nEdit: now Denis by sub", Call(1, SUB), "changed your mind"),
        ("Poirier loses by KO", Call(1, KO), "only the loser"),
        ("Poirier gets KO'd", Call(1, KO), "only the loser"),
        ("Poirier takes a head kick in round 1", Call(1, KO, 1), "only the loser"),
        ("Poirier can't beat Denis", Call(1), "only the loser"),
        ("Poirier\nPoirier KO", Call(0, KO), "twice"),
    ],
)
def test_a_likely_pick_comes_with_its_doubt(text, call, doubt):
    pick = READER.read_one(text)
    assert (pick.bout, pick.call) == ("french", call)
    assert doubt in pick.doubt


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("Poirier\nKO\n2", Call(0, KO, 2)),
        ("Poirier KO\n2.", Call(0, KO, 2)),
        ("Poirier KO, maybe round 2", Call(0, KO, 2)),
        ("Denis KO by Poirier", Call(0, KO)),
        ("Denis KO'd Poirier", Call(1, KO)),
        ("Poirier by KO, not sub", Call(0, KO)),
        ("Poirier, not Denis", Call(0)),
        ("Poirier bullies Denis", Call(0)),
        ("Poirier is too much for Denis", Call(0)),
        ("Max Poirier KO", Call(0, KO)),
        ("Poirier by stoppage", Call(0, KO)),
        ("Poirier 30-27", Call(0, DEC)),
        ("Poirier inside the distance", Call(0)),
        ("Poirier 2", Call(0, None, 2)),
        ("Poirier 💀", Call(0)),
        ("Poirier poorer", Call(0)),
        ("Dustin dusted", Call(0)),
        ("✅ Poirier vs Denis", Call(0)),
        ("Poirier vs **Denis**", Call(1)),
        ("[ ] Poirier\n[x] Denis", Call(1)),
        ("Poirier [ ] Denis [x]", Call(1)),
        ("Poirier\n✅ Denis", Call(1)),
        ("Poirier ~~KO~~ sub", Call(0, SUB)),
        # A remark is no part of the pick beside it, and no pick on another bout.
        ("Poirier, TKO\n1 punch", Call(0, KO)),
        ("Poirier dec. Close one.", Call(0, DEC)),
        ("Poirier KO 1 lol this won't last", Call(0, KO, 1)),
        ("Poirier KO since he gets dropped", Call(0, KO)),
        ("Poirier, TKO\n2 easy", Call(0, KO)),
        ("Poirier, TKO\nfirst time for everything", Call(0, KO)),
        ("Poirier vs Denis\nPoirier dec\nDenis wins by sub if he gets it down early", Call(0, DEC)),
        ("Poirier by sub, Denis is too green", Call(0, SUB)),
        ("Poirier sub, rocket choke", Call(0, SUB)),
        ("Poirier sub\nRocket choke", Call(0, SUB)),
        ("Poirier, rocket KO", Call(0, KO)),
        ("Poirier KO 1. Blessed", Call(0, KO, 1)),
        ("Poirier KO 1, green", Call(0, KO, 1)),
        ("Poirier KO, two rounds max", Call(0, KO)),
        ("Poirier dec. Nobody has hurt him since he met Holloway", Call(0, DEC)),
    ],
)
def test_what_the_grammar_does_not_account_for_is_only_offered(text, call):
    reading = READER.read(text)
    assert (calls(reading.certain), calls(reading.likely)) == ({}, {"french": call})


@pytest.mark.parametrize(
    "text",
    [
        "By KO\nPereira\nPoirier\n\nBy decision\nHolloway",
        "KO: Pereira, Poirier\nDecision: Holloway",
        "Pereira and Poirier by KO, Holloway dec",
        "Holloway dec\nPereira\nPoirier\nboth by KO",
        "1 - Pereira KO 2 - Poirier KO 3 - Holloway dec",
    ],
)
def test_a_method_that_several_share_is_offered_with_each(text):
    reading = READER.read(text)
    assert reading.certain == []
    assert calls(reading.likely) == {"main": Call(0, KO), "french": Call(0, KO), "bmf": Call(1, DEC)}


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_rows_bare_number_is_no_round(gap):
    reading = READER.read("1 Pereira KO\n2 Holloway dec\n3 Poirier".replace(" ", gap))
    assert (reading.certain, reading.problems) == ([], [])
    assert calls(reading.likely) == {"main": Call(0, KO), "bmf": Call(1, DEC), "french": Call(0)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Silva KO 1", "could be Jean Silva or Bruno Silva"),
        ("Bruno Silva dec", "Add “over”"),
        ("Poirier KO 4", "round 4, but that bout has 3"),
        ("Poirier KO 0", "round 0"),
        ("Poirier dec 2", "a decision takes all 3"),
        ("Poirier KO/sub", "more than one method"),
        ("Poirier, KO or sub", "Dustin Poirier vs Benoît Saint Denis: “Poirier, KO or sub” gives more"),
        ("Poirier KO\nMaybe decision", "more than one method"),
        ("Poirier KO 1-2", "more than one round"),
        ("Poirier KO 1, 2", "more than one round"),
        ("Poirier KO 2+", "more than one round"),
        ("Poirier KO <3", "more than one round"),
        ("~~Poirier~~", "names no fighter"),
        ("[ ] Poirier KO 1", "doesn't say who wins"),
        ("not Poirier", "Type one pick, like “Poirier KO 2” or “Saint Denis dec”"),
        ("Who I reckon will lose:\nPoirier", "doesn't say who wins"),
        ("Poirier, no chance", "doesn't say who wins"),
        ("Poirier KO, scratch that", "doesn't say who wins"),
        ("Poirier by DQ", "can't be picked"),
        ("Poirier vs Denis KO 1", "doesn't say who wins"),
        ("Poirier over Holloway", "aren't fighting each other"),
        ("Poirier KO 1, Denis sub 1", "backs both fighters"),
        ("KO 1", "names no fighter"),
        ("Ko", "names no fighter"),
    ],
)
def test_a_refusal_gives_the_cause(text, cause):
    reading = READER.read(text)
    assert reading.certain + reading.likely == []
    assert cause in " ".join(reading.problems)


@pytest.mark.parametrize(
    "text",
    [
        "Poirier and Holloway dec",
        "Poirier KO, Holloway KO, both in round 1",
        "Losers: Poirier, Holloway",
        "Poirier, Holloway and Garry all lose",
        "Poirier KO 1 and Holloway KO 2 won't happen",
        "Last week:\nPoirier KO 1\nHolloway dec",
        "sub, Poirier, dec, Holloway",
        "Poirier\nKO 1, Holloway\nsub 2",
        "1. Poirier KO 2. Holloway dec",
        "Poirier KO 2) Holloway dec",
        "Poirier, rocket KO",
        "Poirier\nDevastating KO",
        "Poirier KO, 2 rounds max",
        "Poirier KO, first pick",
        "Poirier KO after round 1",
        "Poirier is over the hill",
        "easy KO on Poirier",
        "Dustin Holloway KO",
        "Poirier or Holloway by KO",
        "Dustin: Holloway by KO",
        "Poirier vs Denis 3R: Poirier KO",
        "Poirier KO @ 2",
        "Poirier KO #2",
        "Poirier\nRocket KO",
    ],
)
def test_words_that_could_be_about_someone_else_are_never_certain(text):
    assert "french" not in calls(READER.read(text).certain)


@pytest.mark.parametrize("refused", ["Silva KO 1", "Poirier KO 4", "Poirier over Garry by KO"])
def test_a_pick_that_cannot_be_does_not_hold_back_the_rest(refused):
    reading = READER.read(f"Pereira sub, {refused}, Holloway dec")
    assert calls(reading.certain) == {"main": Call(0, SUB), "bmf": Call(1, DEC)}
    assert [f"“{refused}”" in problem for problem in reading.problems] == [True]


@pytest.mark.parametrize("unsure", ["Porier KO", "Blessed sub"])
def test_a_misspelling_or_a_nickname_in_a_list_is_offered_alone(unsure):
    reading = READER.read(f"Pereira sub\n{unsure}\nGarry dec")
    assert (list(calls(reading.certain)), len(reading.likely)) == (["main", "irish"], 1)


def test_a_nickname_in_a_list_is_saved_if_its_method_cannot_be_that_of_the_pick_before():
    reading = READER.read("Poatan KO 2\nBlessed by decision\nGarry dec")
    assert list(calls(reading.certain)) == ["main", "bmf", "irish"]


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("Pereira KO\nPoirier sub 2, what a war\nHolloway dec", {"main", "bmf"}),
        ("Pereira KO\nPoirier sub\nHolloway dec\n\nIgnore the above", set()),
        ("Pereira KO\n\nPoirier sub\nEnjoy the show\n\nHolloway dec", {"main"}),
        ("Pereira KO\nPoirier\n\nHolloway dec\n\nEnjoy the show", {"main"}),
        ("Pereira KO\nPoirier sub\nHolloway dec, Jiri worries me", {"french"}),
        ("Pereira KO\nPoirier sub. Last week's:\nHolloway dec", set()),
        ("Last week\n\nPereira KO\nPoirier sub\nHolloway dec", set()),
        ("Pereira KO\nPoirier sub\n\nboth in round 1\nHolloway dec", set()),
        ("Pereira KO\nPoirier sub\nHolloway dec\n\nNone of that will happen, not a chance", set()),
    ],
)
def test_an_unknown_line_holds_back_only_the_picks_that_it_could_be_about(text, saved):
    reading = READER.read(text)
    assert calls(reading.certain).keys() == saved
    assert calls(reading.likely).keys() == {"main", "french", "bmf"} - saved


def test_someone_who_is_not_on_the_card_keeps_their_own_method():
    reading = READER.read("Pereira, Zzyzx KO 1, Holloway dec")
    assert calls(reading.likely) == {"main": Call(0), "bmf": Call(1, DEC)}
    assert reading.problems == ["“Zzyzx KO 1” names no fighter here. Check the spelling."]


def test_a_shared_surname_after_a_pick_of_one_who_has_it_is_asked_about():
    cards = [("Felipe dos Santos", "Andre Lima"), ("Yizha", "Gabriel Santos")]
    reader = PickReader([Pickable(place, names, 3) for place, names in enumerate(cards)])
    reading = reader.read("felipe dos santos, santos by submission round 2")
    assert calls(reading.certain + reading.likely) == {0: Call(0)}
    assert "could be Felipe dos Santos or Gabriel Santos" in reading.problems[0]
    assert calls(reader.read("Yizha vs Gabriel Santos, so close. Santos by KO").likely) == {1: Call(1, KO)}


def test_one_pick_is_not_read_from_two():
    with pytest.raises(CagesideError, match="is not one pick"):
        READER.read_one("Pereira KO, Holloway dec")


def test_overlong_text_is_refused():
    with pytest.raises(CagesideError, match="2,000 characters"):
        READER.read("x" * (MAX_LENGTH + 1))


METHODS = {
    None: [""],
    KO: ["KO", "by TKO", "via knockout", "KO/TKO", "wins by late TKO", "TKO (punches)"],
    SUB: ["sub", "by submission", "RNC", "via rear-naked choke"],
    DEC: ["dec", "UD", "by split decision", "on points", "goes the distance"],
}
ORDINALS = ["1st", "2nd", "3rd", "4th", "5th"]
LABELS = ["", "", "", "Pick: ", "I got ", "Give me ", "Winner: ", "• ", "✅ ", "I think "]
TAGS = ["", "", "", " -135", " (+250)", " (12-1)", " (c)"]
ENDS = ["", "", "", " imo", " 🔥", " for sure", " easily"]
SEPARATORS = [", ", ",", "; ", ". ", "\n", "\n\n", " ", " - ", " / ", " | ", ": ", " and ", "! ", "\t"]


@st.composite
def written_cards(draw, within, between):
    """A text, and the picks that it means. Each pick's parts are in the order that most people use."""

    def one_of(options):
        return draw(st.sampled_from(options))

    picks, text = {}, ""
    numbering = one_of(["", "", "{}. ", "{}) "])
    for place, bout in enumerate(draw(st.lists(st.sampled_from(BOUTS[:5]), unique_by=id, min_size=1)), 1):
        side, method = one_of([0, 1]), one_of(list(METHODS))
        round_ = None if method is DEC else one_of([None, *range(1, bout.rounds + 1)])
        picks[bout.bout] = Call(side, method, round_)
        name, loser = (one_of([bout.names[each], surname(bout.names[each])]) for each in (side, 1 - side))
        name += one_of(TAGS)
        who = one_of(
            [name, name, f"{name} over {loser}", f"{loser} loses to {name}", f"{loser} vs {name}: {name}"]
        )
        rounds = ["R{0}", "in round {0}", "rd. {0}", "in the {1}", "{1} round"]
        rounds += ["{0}"] * bool(method and not numbering)  # Or nobody could tell it from the next number.
        when = one_of(rounds).format(round_, ORDINALS[round_ - 1]) if round_ else ""
        parts = [one_of(METHODS[method]), when][:: 1 if when.isdigit() else one_of([1, 1, -1])]
        text += (one_of(between) if text else "") + numbering.format(place) * (not text or text[-1] == "\n")
        text += one_of(LABELS) + who + "".join(one_of(within) + part for part in parts if part) + one_of(ENDS)
    return one_of([str, str, str.lower, str.upper])(text), picks


@settings(max_examples=200)
@given(written_cards(within=SEPARATORS, between=SEPARATORS))
def test_no_separators_or_filler_get_a_pick_saved_as_something_else(written):
    text, picks = written
    assert calls(READER.read(text).certain).items() <= picks.items()


@settings(max_examples=100)
@given(written_cards(within=[" ", ", ", " - "], between=["\n"]))
def test_a_pick_a_line_reads_back_whole(written):
    text, picks = written
    reading = READER.read(text)
    assert (calls(reading.certain + reading.likely), reading.problems) == (picks, [])


CLEAN_CARDS = written_cards(within=[" "], between=["\n", "\n", ", "])
PARAGRAPHS = written_cards(within=[" "], between=["\n", "\n\n"])
NAMES = ["Pereira", "Jiri", "Holloway", "Silva", "Ko", "Porier", "Blessed", "rocket", "green", "max"]
SIGNS = ["1.", "~~", "**", "30-27", *'147,;:("']
WORDS = st.one_of(
    st.sampled_from(sorted(MEANINGS.keys() - {"\n"})),
    st.sampled_from(["by", "KO", "sub", "decision", "round 2", "all", "not", "actually", "punch"]),
    st.sampled_from(SIGNS),
    st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=5),
)
LINES = st.lists(WORDS | st.sampled_from(NAMES), max_size=6).map(" ".join)


def inserted(parts, extra, place):
    place %= len(parts) + 1
    return [*parts[:place], extra, *parts[place:]]


@settings(max_examples=300)
@given(CLEAN_CARDS | PARAGRAPHS, LINES, st.integers(0, 9))
def test_adding_a_line_never_changes_a_saved_pick(written, line, place):
    text, _ = written
    before = calls(READER.read(text).certain)
    after = calls(READER.read("\n".join(inserted(text.split("\n"), line, place))).certain)
    assert all(after.get(bout, call) == call for bout, call in before.items())


@settings(max_examples=300)
@given(CLEAN_CARDS | PARAGRAPHS, WORDS, st.integers(0, 40))
def test_adding_a_word_never_changes_a_saved_pick_but_to_give_it_a_method_or_round(written, word, place):
    text, _ = written
    before = calls(READER.read(text).certain)
    after = calls(READER.read(" ".join(inserted(text.split(" "), word, place))).certain)
    meaning = MEANINGS.get(word.lower(), Meaning(Kind.UNKNOWN))
    assert after.keys() <= written[1].keys()
    for bout in before.keys() & after.keys():
        was, now = before[bout], after[bout]
        assert now.side == was.side
        assert now.method in (was.method, was.method or meaning.method)
        if not (meaning.round or word.isdigit() or meaning.method is DEC):
            assert now.round == was.round


REMARKS = ["1 punch", "what a night", "rocket choke", "the first one was close", "good price", "who cares"]


@settings(max_examples=100)
@given(CLEAN_CARDS, st.sampled_from(REMARKS), st.integers(0, 9))
def test_a_remark_turns_saved_picks_into_the_same_offers(written, remark, place):
    text, _ = written
    saved = calls(READER.read(text).certain)
    reading = READER.read("\n".join(inserted(text.split("\n"), remark, place)))
    assert reading.certain == []
    assert saved.items() <= calls(reading.likely).items()


@settings(max_examples=300)
@given(st.lists(LINES, max_size=3).map("\n".join))
def test_any_text_gives_only_possible_picks_and_an_answer(text):
    reading = READER.read(text)
    picks = reading.certain + reading.likely
    rounds = {bout.bout: bout.rounds for bout in BOUTS}
    assert picks or reading.problems
    assert len(calls(picks)) == len(picks)
    for pick in picks:
        assert pick.call.round in (None, *range(1, rounds[pick.bout] + 1))
        assert not (pick.call.method is DEC and pick.call.round)
