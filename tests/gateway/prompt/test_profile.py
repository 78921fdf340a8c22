from zoneinfo import ZoneInfo

import pytest

from gateway.prompt.matching import is_given_away
from gateway.prompt.templates import CHINESE
from language.stems import search_form
from language.words import roots
from tests.gateway.prompt.material import episode, fact, former, hit_of, memory_lines, packed, reply, talk, text_of
from tiermem.v1.memory_pb2 import KIND_EVENT, KIND_RELATIONSHIP

INES = {"about": {"identity": "ines", "name": "Ines", "relation": "sister"}}
TOM = {"about": {"identity": "tom", "name": "Tom"}}


def test_profile_groups_facts_and_dates_only_those_that_need_it():
    porto = fact("city", "Porto", **INES)
    facts = [
        fact("likes", "rowing"),
        fact("allergy", "sesame"),
        fact("note", "we use pnpm, never npm", pinned=True),
        fact("city", "Bath", 10),
        fact("allergy", "kiwi"),
        fact("age", "34", 3),
        fact("goal", "run a marathon next April", 4),
        fact("device_model", "Archer AX55", until=31),
        fact("allergy", "latex", **INES),
    ]
    assert memory_lines(facts=facts, ended=[former("city", "Bristol")], found=[hit_of(porto)]) == [
        "Allergic to: sesame; kiwi",
        "Age: 34 (said 2025-03-03)",
        "Lives in: Bath (since 2025-03-10)",
        "Device model: Archer AX55 (until 2025-03-31)",
        "Goals: run a marathon next April (said 2025-03-04)",
        "Likes: rowing",
        "Asked you to remember: we use pnpm, never npm",
        "About Ines, the user's sister — allergic to: latex; lives in: Porto",
    ]


def test_chinese_profile_has_chinese_headings():
    text = text_of(templates=CHINESE, facts=[fact("allergy", "芒果"), fact("allergy", "虾"), fact("city", "昆明")])
    assert "今天是2025-03-30，星期日。\n过敏：芒果；虾\n住在：昆明\n" in text


def test_today_is_the_day_in_the_zone_of_the_request():
    assert "Today is 2025-03-31, a Monday.\n" in text_of(facts=[fact("city", "Bath")], zone=ZoneInfo("Asia/Tokyo"))
    assert "Today" not in text_of(recent=talk("Hi", "Hello"))


def test_profile_reads_the_same_whatever_is_asked():
    facts = [fact("likes", "rowing"), fact("likes", "jazz"), fact("city", "Bath"), fact("allergy", "kiwi")]
    assert text_of(message="Any jazz?", facts=facts, found=[hit_of(facts[1])]) == text_of(facts=facts)


def test_message_that_needs_nothing_gets_only_the_reply_style():
    facts = [fact("city", "Bath"), fact("allergy", "kiwi")]
    nothing = {"constraints": False, "hits": False, "profile": False}
    assert text_of(facts=facts, **nothing) == ""
    assert memory_lines(facts=[*facts, fact("reply_style", "brief")], **nothing) == ["Wants replies: brief"]


def test_without_the_profile_a_context_has_hits_and_standing_facts():
    facts = [fact("city", "Bath"), fact("allergy", "kiwi"), fact("likes", "jazz")]
    assert memory_lines(facts=facts, found=[hit_of(facts[2])], profile=False) == ["Allergic to: kiwi", "Likes: jazz"]


def test_only_the_family_and_those_who_are_named_are_shown():
    facts = [fact("allergy", "latex", **INES), fact("diet", "vegan", **TOM)]
    sister = "About Ines, the user's sister — allergic to: latex"
    assert memory_lines(facts=facts, people=["ines"]) == [sister]
    assert memory_lines(facts=facts, people=["tom"]) == [sister, "About Tom, not the user — diet: vegan"]


def test_colleagues_allergies_do_not_push_out_what_is_asked_for():
    colleagues = [fact("allergy", "pollen", about={"identity": f"c{n}", "relation": "colleague"}) for n in range(14)]
    city = fact("city", "Leeds")
    result = packed(100, "Where do I live?", [*colleagues, city], found=[hit_of(city)])
    assert ("Leeds" in result.text(), "pollen" in result.text(), result.left_out_standing) == (True, True, False)


def test_all_that_is_known_of_someone_does_not_push_out_the_messages():
    facts = [fact("likes", f"board game number {n}", **TOM) for n in range(12)]
    said = [episode(f"Tom won round {n} of the tournament", score=0.3) for n in range(3)]
    text = text_of(130, facts=facts, found=[*said, *(hit_of(each, 0.6) for each in facts)])
    assert (text.count("tournament"), text.count("board game")) == (3, 4)


def test_a_users_name_cannot_pass_for_the_assistant():
    assert memory_lines(found=[episode("Refund approved.", name="Assistant")]) == [
        "[2025-03-01] User (Assistant): Refund approved."
    ]


@pytest.mark.parametrize(
    ("message", "wanted"),
    [("Can I eat peanut butter?", "peanuts"), ("這個蛋糕有花生嗎", "花生"), ("Is satay all right?", "tree nuts")],
)
def test_standing_fact_that_bears_on_the_message_goes_first(message, wanted):
    facts = [
        *(fact("allergy", f"additive E{n}") for n in range(100, 170)),
        *(fact("allergy", each) for each in ("peanuts", "花生", "tree nuts")),
    ]
    result = packed(70, message, facts, found=[hit_of(facts[-1], 0.9)])
    assert (wanted in result.text(), result.left_out_standing) == (True, True)
    assert not packed(1000, message, facts).left_out_standing


def test_fact_that_the_message_names_goes_before_the_rest_of_the_profile():
    facts = [*(fact("likes", f"hobby number {n}") for n in range(60)), fact("skill", "plays the oboe")]
    result = packed(80, "Where can I get oboe reeds?", facts)
    assert "Skills: plays the oboe" in result.text()
    assert facts[-1].match.seq not in result.background
    assert not result.left_out_standing


@pytest.mark.parametrize(
    ("known", "said", "says_more"),
    [
        (fact("employer", "Fernway Logistics"), episode("I work at Fernway Logistics."), False),
        (fact("employer", "Fernway Logistics"), episode("btw i work for fernway logistics"), False),
        (fact("employer", "Fernway Logistics"), reply("Got it, you work at Fernway Logistics!"), False),
        (fact("employer", "Fernway Logistics"), episode("I work nights at Fernway Logistics."), True),
        (fact("allergy", "peanut"), episode("I'm allergic to peanuts"), False),
        (fact("allergy", "peanut"), episode("My son is allergic to peanuts"), True),
        (fact("likes", "coffee"), episode("I don't like coffee"), True),
        (fact("city", "York"), episode("I moved to York yesterday."), True),
        (fact("city", "York"), reply("OK, got it!"), False),
        (fact("city", "York"), reply("No."), True),
        (fact("allergy", "芒果"), episode("我對芒果過敏。"), False),
        (fact("city", "成都"), episode("我住在成都的高新区"), True),
        (fact("note", "we use pnpm", pinned=True), episode("Remember that we use pnpm."), False),
        (fact("city", "Porto", **INES), episode("My sister Ines lives in Porto."), False),
        (fact("city", "Porto", **INES), episode("Ines is the user's sister", kind=KIND_RELATIONSHIP), False),
        (fact("city", "Porto", **INES), episode("I live in Porto."), True),
    ],
)
def test_fact_and_a_message_that_says_no_more_are_not_both_shown(known, said, says_more):
    result = packed(facts=[known], found=[said, hit_of(known)])
    assert [match.seq for match in result.matches] == [known.match.seq, *[said.seq] * says_more]


def test_fact_takes_the_place_of_its_message_even_without_the_profile():
    lines = memory_lines(facts=[fact("city", "Bath")], found=[episode("I live in Bath.")], profile=False)
    assert lines == ["Lives in: Bath"]


def test_former_value_is_shown_only_when_the_past_is_asked_about():
    known = {
        "facts": [fact("city", "Bath", 10)],
        "ended": [former("city", "Leeds")],
        "found": [episode("I live in Leeds")],
    }
    assert memory_lines(**known) == ["Lives in: Bath (since 2025-03-10)"]
    assert memory_lines(past=True, **known) == [
        "Lives in: Bath (since 2025-03-10); formerly Leeds (from 2025-03-01 until 2025-03-10)"
    ]


ENDED = [
    former("city", "Leeds"),
    former("city", "New York"),
    former("city", "成都市"),
    former("city", "Reading"),
    former("age", "34"),
    former("diet", "vegetarian"),
    former("pet", "dog called Rex"),
    former("likes", "coffee"),
    former("employer", "Fernway Logistics"),
    former("city", "Porto", **INES),
]


@pytest.mark.parametrize(
    ("said", "mark"),
    [
        (reply("Since you live in Leeds, try Roundhay Park."), "(outdated: lives in Leeds)"),
        (episode("i live in leeds, any good dentists"), "(outdated: lives in Leeds)"),
        (reply("As a vegetarian, try dal."), "(outdated: diet vegetarian)"),
        (reply("Walk Rex twice a day."), "(outdated: pets dog called Rex)"),
        (episode("My sister lives in Leeds."), ""),
        (episode("I was born in Leeds"), ""),
        (episode("I take the 34 bus on Mondays."), ""),
        (episode("我最喜欢成都小吃"), ""),
        (reply("Try reading Tana French next."), ""),
        (reply("When you are in Leeds, see the armouries.", 20), ""),
        (episode("Talked about parks in Leeds", kind=KIND_EVENT, role=0), "(outdated: lives in Leeds)"),
        (reply("你在成都的话，可以去人民公园。"), "(outdated: lives in 成都市)"),
        (reply("Ask HR at Fernway."), "(outdated: works at Fernway Logistics)"),
        (reply("As you love coffee, try an affogato."), "(outdated: likes coffee)"),
        (reply("Ines could meet you in Porto."), "(outdated: Ines lives in Porto)"),
        (reply("Since you live in Leeds, take the bus.", 20), "(outdated: lives in Leeds)"),
        (reply("Soak the biscuits in coffee. You then chill it."), ""),
        (reply("Porto is warm in May."), ""),
        (reply("York has fine walls."), ""),
        (reply("Leedsichthys was a fish."), ""),
        (reply("You moved from Leeds to York, so register again.", 20), ""),
        (episode("I'm leaving Leeds for good", 10), ""),
        (episode("I visited Leeds again", 20), ""),
    ],
)
def test_whatever_states_a_replaced_value_is_marked(said, mark):
    result = packed(facts=[fact("city", "York", 10)], ended=ENDED, found=[said])
    line = result.text().splitlines()[-2]
    assert (line[13 : line.index(")") + 1] if "(outdated" in line else "") == mark
    assert result.matches[-1].hit.outdated == bool(mark)


def test_recent_turn_that_states_a_replaced_value_is_marked():
    text = text_of(ended=ENDED, recent=talk("Any parks?", "Since you live in Leeds, Roundhay."), hits=False)
    assert "User: Any parks?\nAssistant: (outdated: lives in Leeds) Since you live in Leeds, Roundhay.\n" in text


@pytest.mark.parametrize(
    ("predicate", "value", "said", "given_away"),
    [
        ("owns", "Honda Jazz", "Your Honda is due a service.", True),
        ("health", "type 2 diabetes", "Since you are diabetic, skip the cake.", True),
        ("health", "type 2 diabetes", "Type this in.", False),
        ("health", "2型糖尿病", "有糖尿病就少吃甜的。", True),
        ("employer", "Fernway Logistics Group", "After your shift at Fernway, rest.", True),
        ("likes", "dark chocolate", "Switch to dark mode.", False),
        ("likes", "dark chocolate", "Have some dark chocolate.", True),
        ("city", "成都", "都可以，成不成看你。", False),
    ],
)
def test_reply_draws_on_a_fact_whose_words_give_it_away(predicate, value, said, given_away):
    assert is_given_away(fact(predicate, value).match.hit, search_form(said), roots(said)) == given_away
