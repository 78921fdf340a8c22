from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor_svc.local.events import events_told
from extractor_svc.people.mentions import MentionFinder
from extractor_svc.proposals import Batch, KnownFact, Name, Said

WEDNESDAY = datetime(2025, 6, 18, 15, tzinfo=UTC)


def events(*texts):
    messages = [Said(seq, "user", text, WEDNESDAY) for seq, text in enumerate(texts, 1)]
    known = [("Rui", "cousin"), ("孙浩", "同事")]
    names = [Name(len(texts), name, relation, name) for name, relation in known if name in texts[-1]]
    batch = Batch(messages, known=[KnownFact(name, "city", "Riga") for name in ("Edda", "陈静")])
    return MentionFinder(batch, [], names).events(events_told(batch))


@pytest.mark.parametrize(
    ("text", "day", "description", "others"),
    [
        ("we got married last Saturday", "2025-06-14", "We got married last Saturday (2025-06-14)", []),
        ("Yesterday, I ran a race and I'm sore.", "2025-06-17", "Yesterday (2025-06-17), I ran a race", []),
        ("On 3 May 2023 my daughter was born.", "2023-05-03", "On 3 May 2023 my daughter was born", ["daughter"]),
        (
            "I met my cousin Rui on Monday, it was fun.",
            "2025-06-16",
            "I met my cousin Rui on Monday (2025-06-16)",
            ["Rui"],
        ),
        ("Last Friday my wife and I moved.", "2025-06-13", "Last Friday (2025-06-13) my wife and I moved", ["wife"]),
        ("Edda graduated last year.", "2024-01-01", "Edda graduated last year (2024)", ["Edda"]),
        ("broke my wrist in march. any tips?", "2025-03-01", "Broke my wrist in march (2025-03)", []),
        ("I spent yesterday in bed", "2025-06-17", "I spent yesterday (2025-06-17) in bed", []),
        ("mum fell on monday", "2025-06-16", "Mum fell on monday (2025-06-16)", ["mum"]),
        ("我们上周六结婚了！", "2025-06-14", "我们上周六 (2025-06-14)结婚了", []),
        ("昨天下午，我和妈妈去了动物园。", "2025-06-17", "昨天下午 (2025-06-17)，我和妈妈去了动物园", ["妈妈"]),
        ("陈静昨天入职了", "2025-06-17", "陈静昨天 (2025-06-17)入职了", ["陈静"]),
        ("我同事孙浩上个月辞职了", "2025-05-01", "我同事孙浩上个月 (2025-05)辞职了", ["孙浩"]),
    ],
)
def test_event(text, day, description, others):
    (found,) = events(text)
    named = [each.name or each.relation for each in found.participants if each.name or each.relation]
    assert (str(found.occurred_at.ToDatetime().date()), found.description, named) == (day, description, others)


@pytest.mark.parametrize(
    "texts",
    [
        ["We got married."],
        ["Did I go running yesterday?"],
        ["I didn't go running yesterday."],
        ["If I had left yesterday, I would be there."],
        ["I was tired yesterday."],
        ["Napoleon died in May 1821."],
        ["Apple launched a phone last week."],
        ["I deployed the script yesterday."],
        ["I asked you about this yesterday."],
        ["I read yesterday's paper."],
        ["Proofread this: I went to Paris last week."],
        ["Let's role-play.", "I slew a dragon and I robbed a bank yesterday."],
        ["I bought tickets for last Friday."],
        ["我把会议改到昨天了"],
        ["昨天下雨了"],
        ["如果我昨天去了公园"],
        ["我昨天没去上班"],
        ["我昨天买了什么？"],
        ["我今天太累了"],
        ["我表姐今年37岁了"],
        ["李白去年去世了"],
        ["请编辑以下段落。\n昨天我去了公园。"],
    ],
)
def test_no_event(texts):
    assert list(events(*texts)) == []


PIECES = [
    "my sister ",
    "Noor",
    " is ",
    "I went",
    " yesterday",
    ", ",
    "İ",
    "我同事",
    "孙浩",
    "上周",
    "周五面试",
    "了",
    "。",
    "叫",
    "(",
    " ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_what_is_found_stands_in_the_message(text):
    for each in events(text):
        assert each.excerpt in text
        assert (each.occurred_at.ToDatetime(UTC) <= WEDNESDAY) == (each.event_type == "happening")
