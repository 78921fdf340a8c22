import pytest
from hypothesis import given
from hypothesis import strategies as st

from fact_svc.forget.clues import clues_of
from fact_svc.forget.cuts import Cuts, Said
from fact_svc.forget.sentences import Text, gives_away, without
from fact_svc.forget.unmatched import Request
from language.topics import read


@pytest.mark.parametrize(
    ("predicate", "value", "telling", "innocent"),
    [
        ("health", "epilepsy", ["can i dive with epilepsy", "As an epileptic, may I drive?"], ["An epic trip."]),
        ("health", "type 2 diabetes", ["Snacks for a diabetic?"], ["What type of snack?"]),
        ("health", "sleep apnea", ["is apnea dangerous", "my sleep is awful"], ["How long do cats sleep?"]),
        ("health", "breast cancer", ["Foods to eat with cancer?"], ["A chicken breast recipe?"]),
        ("name", "Will", ["Sign it Will."], ["Will it rain?", "I will go."]),
        ("education", "北京大学", ["北京大学的食堂"], ["北京天气"]),
        ("health", "抑郁症", ["抑鬱能喝咖啡嗎"], ["症状是什么"]),
        ("city", "York", ["weather in york", "York's walls are long."], ["Flights to New York?", "Yorkshire tea"]),
        ("city", "Bath", ["any gyms in bath?", "I love Bath."], ["I need a hot bath."]),
        ("employer", "Fernway Logistics", ["another late night at fernway"], ["The logistics are hard."]),
        ("employer", "远航科技", ["远航的年终奖"], ["科技新闻"]),
        ("pet", "dog called Biscuit", ["Biscuit ate a sock."], ["A biscuit recipe?", "Do dogs dream?"]),
        (
            "likes",
            "coffee",
            ["I really love coffee!", "love coffee so much", "I drink coffee every morning."],
            ["I spilled my coffee.", "My sister loves coffee.", "I'd like a coffee cake.", "How do I make coffee?"],
        ),
        ("likes", "喝咖啡", ["我天天喝咖啡", "超喜欢咖啡"], ["提拉米苏要放多少咖啡", "我妈喜欢咖啡"]),
        ("allergy", "peanuts", ["peanut allergy, what snack?", "Can I eat peanuts?"], ["Where do peanuts grow?"]),
        ("occupation", "nurse", ["As a nurse, what shoes?"], ["My mum is a nurse.", "What does a nurse earn?"]),
        ("age", "41", ["I'm 41.", "at 41 years old is it late"], ["My locker is 41.", "I ran 41 km."]),
    ],
)
def test_which_of_the_users_sentences_give_a_fact_away(predicate, value, telling, innocent):
    clues = clues_of(predicate, value)
    assert [each for each in (*telling, *innocent) if gives_away(Text(each), clues)] == telling


def test_a_reply_gives_a_taste_away_only_by_tying_it_to_the_user():
    reply = Text("Since you love coffee, try this. Soak the biscuits in coffee.\nChill overnight.", by_user=False)
    assert without(reply, clues_of("likes", "coffee")) == "Soak the biscuits in coffee.\nChill overnight."


@pytest.mark.parametrize(
    ("value", "question", "reply", "left"),
    [
        ("coffee", "What do I like?", "Two things.\n- Coffee\n- Rowing", "Two things.\n- Rowing"),
        ("coffee", "what do you know about me", "Lives in Cork. Likes: coffee, jazz.", "Lives in Cork."),
        (
            "coffee",
            "remind me of my hobbies",
            "Coffee tasting. Your sister roasts coffee.",
            "Your sister roasts coffee.",
        ),
        ("咖啡", "我喜欢什么", "咖啡。还有划船。", "还有划船。"),
        ("coffee", "What do I need for tiramisu?", "Coffee and eggs.", "Coffee and eggs."),
        ("咖啡", "我该买什么做提拉米苏", "咖啡和鸡蛋。", "咖啡和鸡蛋。"),
    ],
)
def test_a_reply_that_recites_what_is_known_gives_a_bare_taste_away(value, question, reply, left):
    cuts = Cuts(clues_of("likes", value))
    cuts.take([Said(1, question), Said(2, reply, by_user=False, reply_to=1)])
    assert cuts.left.get(2, reply) == left


def test_a_sentence_that_goes_on_about_the_one_before_goes_with_it():
    message = Text("Hello. I have epilepsy. It began at nine. My train is late.")
    assert without(message, clues_of("health", "epilepsy")) == "Hello. My train is late."


@pytest.mark.parametrize(
    ("target", "text", "is_taken"),
    [
        ("where I live", "Last month I moved to Ghent.", True),
        ("where I live", "I love live music.", False),
        ("where I live", "Is Paris a good place to live in?", False),
        ("where I live", "My aunt is a vet and she lives in Ghent.", False),
        ("where my aunt lives", "My aunt is a vet and she lives in Ghent.", True),
        ("I live in Paris", "I live in Lyon and I love Paris.", False),
        ("I like tea", "I don't like tea.", False),
        ("我住哪", "我姐姐是老师，住在成都", False),
        ("我住在杭州", "我住在苏州", False),
        ("my salary", "I earn 52k a year.", True),
        ("my trip to Crete", "We went to Crete. Best holiday ever.", True),
        ("my trip to Spain", "We went on holiday to Crete.", False),
        ("I argued with Tom and Anna", "I argued with Tom and Anna at the picnic.", True),
        ("我和房东吵架", "上周我和房东吵了一架", True),
        ("zinfandel", "Try the Zinfandel.", True),
    ],
)
def test_without_a_fact_a_message_must_say_what_the_request_does(target, text, is_taken):
    assert gives_away(Text(text), [Request(read(target))]) == is_taken


TELLING = ["I have psoriasis.", "is psoriasis catching?", "我的PSORIASIS又犯了。", "Creams for Psoriasis:"]
UNRELATED = ["The train leaves at nine.", "I like rowing!", "明天开会。", "Any book tips?", "- 2.5 kg of flour"]
MESSAGES = st.tuples(st.lists(st.sampled_from(TELLING + UNRELATED), min_size=1, max_size=5), st.booleans())


@given(st.lists(MESSAGES, max_size=6))
def test_nothing_left_gives_it_away_and_every_unrelated_sentence_is_left(messages):
    said = [Said(seq, "\n".join(sentences), by_user) for seq, (sentences, by_user) in enumerate(messages, 1)]
    cuts = Cuts(clues_of("health", "psoriasis"))
    cuts.take(said)
    for each, (sentences, _) in zip(said, messages, strict=True):
        left = cuts.left.get(each.seq, each.content)
        assert left.splitlines() == [sentence for sentence in sentences if sentence in UNRELATED]
