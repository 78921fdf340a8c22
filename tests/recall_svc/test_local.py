import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from language.cues import Cues
from recall_svc import local
from recall_svc.needs import Depth

CUES = Cues()


def classify(message):
    return local.classify(message, CUES)


@pytest.mark.parametrize(
    "message",
    [
        # the user's own life
        "Where did I leave the spare key?",
        "My blood type?",
        "Who am I?",
        "What do you know about me?",
        "Which fruit gives me a rash?",
        "I started at the bakery on Monday.",
        "What did you say the dosage was?",
        "Do I like puns?",
        "I baked a tart. Which ingredients were in the filling?",
        "You showed me a riddle. What was the answer?",
        "我的车牌号是多少",
        "你还记得我养的是什么狗吗",
        "你還記得我住哪裡嗎",
        "上回那家店叫啥来着",
        # other people and things, also in words that would otherwise be impersonal
        "Where does Noor work?",
        "where does noor work",
        "Noor's birthday?",
        "What jokes does Noor enjoy?",
        "how many calories does noor eat a day",
        "What does the tattoo mean to Oskar?",
        "What time is it where my brother lives?",
        "List the films that Oskar watched.",
        "Write a birthday poem for Noor",
        "Tell me about the kitchen renovation",
        "What can you tell me about the kitchen renovation?",
        "Do you have the address of the venue?",
        "Do you know when the lease ends?",
        "Summarize the project so far",
        "Explain the plan for Saturday",
        "Describe the wedding venue",
        "Give me the wifi details for the cabin",
        "Name the colleague who plays the oboe",
        "Which train from Ghent to Lille was booked?",
        "When does the passport expire?",
        "Is lunch booked?",
        "Quick question: when is the rehearsal?",
        "Answer the following question: where does Noor work?",
        "Hi! Thanks for yesterday. When is the rehearsal?",
        "Thanks, where is the rehearsal",
        "Good morning, who is picking up the kids?",
        "What time is it? And who has the tickets?",
        "周宁在哪家公司上班",
        "周宁喜欢什么电影",
        "周宁买了什么股票",
        "欧阳靖的火车是几点的",
        "读书会的规模",
        "读书会在哪里举办？",
        "网站改版的负责人是谁？",
        "电影分享会的地点是哪里？",
        "新闻写作培训的时间是什么时候？",
        "算法研讨会的主要内容是什么？",
        "总结一下项目进展",
        "给老陈写一段生日祝福",
        "你好，周末的聚餐定在哪儿",
        # advice
        "Any good podcasts for a long drive?",
        "Suggest a dessert",
        "What should I wear tonight?",
        "Given the weather, which hike is best?",
        "How can I sleep better?",
        "晚饭吃什么",
        "500元以下的耳机，哪款好？要降噪的。",
        "推荐几本书",
        # other languages
        "Wie heißt meine Schwester?",
        "¿Dónde vivo?",
        "Как зовут мою собаку?",
        "私の誕生日はいつですか",
        "내 생일이 언제야",
        # a supplied text, with a question of the user's own
        "Rewrite this in the tone that we agreed on:\nDear all, the lift is out of order.",
        "Summarize this:\nRent is due monthly. Pets are banned.\nHow does that compare with my lease?",
    ],
)
def test_a_message_that_may_need_the_past_gets_every_tier(message):
    needs = classify(message)
    assert (needs.depth, needs.session, needs.constraints) == (Depth.EPISODES, True, True)


@pytest.mark.parametrize(
    "message",
    [
        "Will it rain tomorrow?",
        "Draft a cover letter",
        "I have some rough notes. Turn them into a table:\napples 3, pears 5",
        "How do I replace a bike chain?",
        "Side effects of ibuprofen",
        "Are penguins monogamous?",
        "明天会下雨吗",
        "写一封请假邮件",
        "红楼梦",
    ],
)
def test_a_message_that_a_profile_could_improve_gets_facts_alone(message):
    assert classify(message).depth is Depth.FACTS


@pytest.mark.parametrize(
    "message",
    [
        "",
        "👍",
        "Hello there!",
        "Thanks so much, bye",
        "What is 48 divided by 6?",
        "How many pints are in a gallon?",
        "Define entropy",
        "Tell me a riddle",
        "Are you conscious?",
        "Write a limerick about fog",
        "Explain how tides work",
        "Write a Python function that reverses a string",
        "Translate into German: I lost my keys yesterday.",
        "Summarize this:\nYou told me it was free. It was not. Refund the fee.",
        "Proofread the following. My sister and me went to Oslo last week.",
        "你好",
        "谢谢，再见",
        "三十六除以四等于几",
        "一箱有24瓶水，7箱一共有多少瓶？",
        "什么是光合作用",
        "写一首关于秋天的诗",
        "把下面的话翻译成英文：我妈妈昨天去了杭州。",
    ],
)
def test_an_impersonal_message_skips_long_term_memory(message):
    assert classify(message).depth is Depth.NONE


@pytest.mark.parametrize(
    "message",
    [
        "and the third one?",
        "How much did that cost us?",
        "Why?",
        "What about Sunday?",
        "Is it far?",
        "Where does she live?",
        "How long should I bake it?",
        "Tell me more",
        "Are you sure?",
        "Yes, please",
        "Thanks. And the other one?",
        "那个呢",
        "第二个怎么样",
        "为什么？",
        "他多大了",
        "好的",
    ],
)
def test_a_follow_up_gets_the_session_and_the_past(message):
    needs = classify(message)
    assert (needs.follow_up, needs.session, needs.depth) == (True, True, Depth.EPISODES)


@pytest.mark.parametrize(
    "message",
    [
        "When did Noor sell her piano?",
        "Which book that Oskar lent me is overdue?",
        "What am I doing this weekend?",
        "I once bought a lamp, where was it from?",
        "我同事他们部门在几楼",
        "我会弹吉他吗",
    ],
)
def test_a_message_that_names_its_own_subject_is_no_follow_up(message):
    assert not classify(message).follow_up


@pytest.mark.parametrize(
    "message",
    ["Make it shorter", "Continue", "In French, please", "Translate that into Dutch", "继续", "再简单一点", "Thanks!"],
)
def test_an_edit_or_thanks_gets_the_session_alone(message):
    needs = classify(message)
    assert (needs.depth, needs.session) == (Depth.NONE, True)


@pytest.mark.parametrize(
    ("message", "session"),
    [
        ("What time is it in Lima?", False),
        ("What is 48 divided by 6?", False),
        ("现在几点", False),
        ("Multiply that by 6", True),
        ("plus 6", True),
        ("Solve the equation", True),
        ("What time is it there?", True),
        ("What does idempotent mean?", True),
        ("Roll the dice", True),
        ("Tartu", True),
        ("成都", True),
    ],
)
def test_only_a_message_that_clearly_stands_alone_goes_without_the_session(message, session):
    assert classify(message).session is session


@pytest.mark.parametrize(
    ("message", "constraints"),
    [
        ("Give me a recipe for satay", True),
        ("How long to boil prawns?", True),
        ("Write a shopping list", True),
        ("Make it spicier", True),
        ("Continue", True),
        ("Hi, I'm hungry", True),
        ("How many grams are in a cup of flour?", True),
        ("Open the delivery app and order pad thai", True),
        ("Can you do a satay?", True),
        ("Do you have anything with tahini?", True),
        ("宫保鸡丁怎么做", True),
        ("来一份提拉米苏", True),
        ("What is 48 divided by 6?", False),
        ("Good night", False),
        ("讲个笑话", False),
    ],
)
def test_constraints_are_left_out_only_where_they_cannot_matter(message, constraints):
    assert classify(message).constraints is constraints


def test_a_long_message_is_judged_by_its_ends_and_never_skipped():
    pasted = "The committee adjourned at noon. " * 3000
    assert classify(f"Summarize this:\n{pasted}").depth is Depth.FACTS
    assert classify(f"Summarize this:\n{pasted}\nIs my name in there?").depth is Depth.EPISODES


@given(st.text())
def test_any_text_gets_a_consistent_answer(message):
    needs = classify(message)
    assert needs.reason
    assert not needs.follow_up or (needs.session and needs.depth is Depth.EPISODES)


def test_the_cues_that_are_defined_are_those_that_are_used():
    source = "".join(path.read_text("utf-8") for path in Path(local.__file__).parent.glob("*.py"))
    assert set(re.findall(r'(?:found|after)\("(\w+)"', source)) | set(local._KINDS) <= CUES.names
    assert [name for name in CUES.names if f'"{name}"' not in source] == []


@pytest.mark.parametrize(
    "message",
    [
        "Qué dice mi médico",
        "Wo wohne ich",
        "mein Wohnort",
        "Liste mes allergies",
        "Jak ma na imię mój pies?",
        "dimana saya tinggal",
        "Tôi sống ở đâu?",
        "猫の名前は何ですか",
        "أين أسكن؟",
    ],
)
def test_another_language_gets_every_tier_even_if_a_word_looks_like_a_cue(message):
    assert classify(message).reason == "in a language that the classifier does not read"


@pytest.mark.parametrize(
    "message", ["flip coin", "define ephemeral", "set timer 5 minutes", "good night", "Tell a joke"]
)
def test_terse_english_is_not_taken_for_another_language(message):
    assert classify(message).depth is Depth.NONE


@pytest.mark.parametrize(
    "message", ["Write a script to install dependencies", "generate a Dockerfile", "写一个部署脚本", "install the deps"]
)
def test_work_on_a_project_gets_the_profile(message):
    assert classify(message).depth is not Depth.NONE


@pytest.mark.parametrize(
    ("message", "past"),
    [
        ("Where did I live before?", True),
        ("what was my old job", True),
        ("Which car did I use to drive?", True),
        ("我以前住哪", True),
        ("我上一家公司叫什么", True),
        ("Where do I live?", False),
        ("What should I read before bed?", False),
        ("I'm used to strong coffee. Suggest one.", False),
        ("我现在住哪", False),
    ],
)
def test_question_about_the_past_wants_former_values(message, past):
    assert classify(message).past == past
