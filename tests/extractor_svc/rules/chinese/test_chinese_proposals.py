"""The shape of Chinese proposals: their reasons, quotes and limits."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor_svc.rules.chinese import MAX_PROPOSALS
from extractor_svc.rules.chinese.words import simplified
from tests.extractor_svc.rules.chinese.conversation import judged, kept

PIECES = [
    *("我", "我妈", "她", "我同事孙浩", "不", "没", "很", "以前", "现在", "也", "如果", "以后", "不对", "是"),
    *("在", "对", "有", "了", "的", "吗", "和"),
    *("喜欢", "住在", "叫", "过敏", "工作", "吃", "戒", "养了", "一只", "搬到", "预算", "回答", "简短"),
    *("成都", "臺北", "花生", "猫", "医生", "28岁", "5000", "jazz", "[REDACTED:phone]"),
    *("，", "。", "？", "、", "：", "“", "”", "《", "》", " ", "\n", "😊", "\0"),
]  # fmt: skip
messages = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("我以前住在大连", "not lasting"),
        ("我这周住在三亚", "not lasting"),
        ("我感冒了", "not lasting"),
        ("请用英文回答", "not lasting"),
        ("假如我住在丽江", "not claimed by the user"),
        ("我对芝麻过敏吗", "not claimed by the user"),
        ("翻译成法语：我是护士", "not claimed by the user"),
        ("他写道：“我住在西宁。”", "not claimed by the user"),
        ("我好像对猫毛过敏", "confidence just under the threshold"),
    ],
)
def test_a_would_be_fact_reaches_the_gate_for_its_reason(text, reason):
    assert [verdict.reason for _, verdict in judged(text)] == [reason]


@pytest.mark.parametrize(
    ("text", "quotes"),
    [
        ("你好，我叫陆知远，住在昆明。", ["我叫陆知远", "住在昆明"]),
        ("我对花生、鸡蛋和牛奶过敏", ["我对花生", "鸡蛋", "牛奶过敏"]),
        ("我在远山资本当分析师", ["我在远山资本", "分析师"]),
        ("我喜歡貓不喜歡狗", ["我喜歡貓", "不喜歡狗"]),
    ],
)
def test_a_quote_holds_no_other_facts_value(text, quotes):
    assert [proposal.quote for proposal, _ in judged(text)] == quotes


def test_a_new_job_is_proposed_after_the_end_of_the_old():
    assert kept("我在网易工作。其实我辞职了。我现在在小米工作。") == ["-employer=", "employer=小米"]


def test_only_the_lines_around_a_pasted_document_are_read():
    document = "我住在北平，我是车夫，我喜欢喝茶。\n" * 1900
    assert kept(f"我对芝麻过敏。\n{document}对了，我住在昆明。") == ["allergy=芝麻", "city=昆明"]


def test_a_message_gives_a_limited_number_of_proposals():
    assert len(judged("".join(f"我喜欢band{n}。" for n in range(100)))) == MAX_PROPOSALS


def test_english_is_left_to_its_own_rules():
    assert judged("I live in Lyon.", "Where do you live?") == []


def test_threads_do_not_share_a_subject():
    texts = ["我妈是护士，住在保定", "我是护士，住在保定"] * 20
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(kept, texts)) == [kept(text) for text in texts]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    messages,
    st.sampled_from([None, "您对什么过敏？", "你住在哪里？", "我妈喜欢猫"]),
    st.sampled_from(["user", "assistant"]),
)
def test_every_proposal_is_well_formed_and_in_the_users_words(text, before, role):
    for proposal, _ in judged(text, before, role):
        assert proposal.quote
        assert proposal.quote in text
        assert proposal.value in text
        assert proposal.value or proposal.retracts
        assert "REDACTED" not in proposal.value + proposal.subject


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_simplifying_keeps_every_position(text):
    assert len(simplified(text)) == len(text)
