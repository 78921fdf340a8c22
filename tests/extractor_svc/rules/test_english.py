"""What the rules extractor and the gate make of English, together.

A case is what was said and what is kept. "A: " marks the assistant's turn. A fact is written `predicate=value`, with
"Name." before it for another person and "-" for a retraction.
"""

from datetime import UTC, datetime

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from extractor_svc.gate import judge
from extractor_svc.proposals import Batch, KnownFact, Said
from extractor_svc.rules import english
from extractor_svc.rules.english.parser import Parser
from svc_kit.memory.vocabulary import Predicate, Vocabulary

NOW = datetime(2025, 5, 1, tzinfo=UTC)


@pytest.fixture(scope="module")
def parser(cache_dir):
    return Parser(cache_dir)


def batch_of(said, **more):
    texts = [said] if isinstance(said, str) else said
    messages = [
        Said(seq, "assistant" if text.startswith("A: ") else "user", text.removeprefix("A: "), NOW)
        for seq, text in enumerate(texts)
    ]
    return Batch(messages, **more)


def kept(parser, said, **more):
    batch = batch_of(said, **more)
    return "; ".join(
        f"{'-' * one.retracts}{'' if one.subject == 'me' else one.subject + '.'}{one.predicate}={one.value}"
        for one in english.propose(batch, parser)
        if judge(one, batch, 0.6).outcome == "keep"
    )


def reasons(parser, said):
    batch = batch_of(said)
    return {judge(one, batch, 0.6).reason for one in english.propose(batch, parser) if not one.retracts}


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("Hello there, my name is Bronwen.", "name=Bronwen"),
        ("Everyone calls me Mickey.", "name=Mickey"),
        ("Please call me Kit.", "name=Kit"),
        ("Hi, I'm Thaddeus!", "name=Thaddeus"),
        ("hey im sara", "name=sara"),
        ("Hello, this is Marguerite.", "name=Marguerite"),
        ("I go by Lou.", "name=Lou"),
        ("I'm Ravi, 31, a pharmacist from Kochi.", "name=Ravi; age=31; occupation=pharmacist; hometown=Kochi"),
        ("I am fifty-two years old.", "age=fifty-two"),
        ("I just turned 27!", "age=27"),
        ("My birthday's on the 14th of July.", "birthday=14th of July"),
        ("I've lived in Dunedin since 2011.", "city=Dunedin"),
        ("We relocated to Aarhus in the spring.", "city=Aarhus"),
        ("These days I'm based in Ljubljana.", "city=Ljubljana"),
        ("Just moved to Tartu!", "city=Tartu"),
        ("I live in a tiny studio in Marseille.", "city=Marseille"),
        ("i live in san diego", "city=san diego"),
        ("I live in Salem, Oregon.", "city=Salem, Oregon"),
        ("I now live in Rio de Janeiro.", "city=Rio de Janeiro"),
        ("I live in 大连 now.", "city=大连"),
        ("I grew up in Galway but I live in Perth.", "hometown=Galway; city=Perth"),
        ("I work for Halvorsen & Sons as a bookkeeper.", "employer=Halvorsen & Sons; occupation=bookkeeper"),
        ("I'm a glazier.", "occupation=glazier"),
        ("I’m a senior data engineer at Quanta.", "occupation=senior data engineer; employer=Quanta"),
        ("I work part time as a lifeguard.", "occupation=lifeguard"),
        ("I've just started a new job at Volta Labs.", "employer=Volta Labs"),
        ("I got promoted to head chef.", "occupation=head chef"),
        ("As a paramedic, what should I keep in my bag?", "occupation=paramedic"),
        ("I have a master's degree in geology.", "education=master's degree in geology"),
        ("I'm studying dentistry.", "education=dentistry"),
        ("I'm happily married.", "marital_status=married"),
        ("I've gone vegan.", "diet=vegan"),
        ("I keep kosher.", "diet=kosher"),
        ("I follow a low-sodium diet.", "diet=low-sodium"),
        ("I'm severely allergic to wasp stings.", "allergy=wasp stings"),
        ("I've got a latex allergy.", "allergy=latex"),
        ("Strawberries give me hives.", "allergy=Strawberries"),
        ("I suffer from migraines.", "health=migraines"),
        ("I was diagnosed with coeliac disease in March.", "health=coeliac disease"),
        ("I'm on warfarin.", "health=warfarin"),
        ("We adopted a greyhound called Pilot.", "pet=greyhound called Pilot"),
        ("I have two teenage sons.", "family=two teenage sons"),
        ("I drive a Skoda Octavia.", "owns=Skoda Octavia"),
        ("I'm fluent in Catalan.", "skill=Catalan"),
        ("I play the oboe.", "skill=oboe"),
        ("I swim every Tuesday.", "habit=swim"),
        ("On Sundays I bake sourdough.", "habit=bake sourdough"),
        ("I restore antique clocks.", "habit=restore antique clocks"),
        ("My goal is to pay off my student loan.", "goal=pay off my student loan"),
        ("One day I want to open a bookshop.", "goal=open a bookshop"),
        ("I'm training for a triathlon.", "goal=training for a triathlon"),
        ("My monthly budget is 800 euros.", "budget=800 euros"),
        ("I can't spend more than $60.", "budget=$60"),
        ("I'm a very cautious investor.", "risk_tolerance=cautious"),
        ("My risk tolerance is low.", "risk_tolerance=low"),
        ("My favourite sport is fencing.", "favorite_sport=fencing"),
        ("Autumn is my favorite season.", "favorite_season=Autumn"),
        ('I adore "Middlemarch".', "likes=Middlemarch"),
        ("I'm a huge opera fan.", "likes=opera"),
        ("I like playing backgammon.", "likes=backgammon"),
        ("I prefer aisle seats.", "likes=aisle seats"),
        ("I dislike hotels that allow smoking.", "dislikes=hotels that allow smoking"),
        ("I'm terrified of moths.", "dislikes=moths"),
        ("My blood type is AB positive.", "note=blood type is AB positive"),
        ("I'm left-handed.", "note=left-handed"),
        ("What wine goes with risotto? I'm pescatarian.", "diet=pescatarian"),
        ("Given that I'm diabetic, is mango okay?", "health=diabetic"),
        ("Suggest a dessert, I'm allergic to hazelnuts.", "allergy=hazelnuts"),
        ("What should I cook, I'm vegan?", "diet=vegan"),
        ("Sorry if I was unclear, I live in Brno.", "city=Brno"),
        ("what can i bake i'm gluten free", "diet=gluten free"),
        ("The trouble is that I'm allergic to wool.", "allergy=wool"),
        ("Given my sesame allergy, is hummus safe?", "allergy=sesame"),
        ("My name is Summer.", "name=Summer"),
        ("I live in Cedar Falls.", "city=Cedar Falls"),
        ("If it helps, I live in Brno.", "city=Brno"),
        ("Don't forget I'm allergic to mustard.", "allergy=mustard"),
        ("Act as a travel agent. I live in Accra.", "city=Accra"),
        ("Summarize the Cold War. I'm a history teacher.", "occupation=history teacher"),
    ],
)
def test_a_plain_statement_is_kept(parser, said, facts):
    assert kept(parser, said) == facts


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("I'm allergic to soy, celery and lupin.", "allergy=soy; allergy=celery; allergy=lupin"),
        ("I'm allergic to kiwi and to aspirin, so what can I take?", "allergy=kiwi; allergy=aspirin"),
        ("I enjoy pottery, birdwatching, and crosswords.", "likes=pottery; likes=birdwatching; likes=crosswords"),
        ("I like to sketch and garden.", "likes=sketch; likes=garden"),
        ("I have a soy and celery allergy.", "allergy=soy; allergy=celery"),
        ("I'm allergic to oats and shellfish too.", "allergy=oats; allergy=shellfish"),
        ("I love mac and cheese.", "likes=mac and cheese"),
        ("I like dark, bitter chocolate.", "likes=dark, bitter chocolate"),
        ("I like funk, any recommendations?", "likes=funk"),
        ("I like funk and my husband likes polka.", "likes=funk; husband.likes=polka"),
        ("I live in Ostrava and work at Tatra.", "city=Ostrava; employer=Tatra"),
        ("I have a parrot and three rabbits.", "pet=parrot; pet=three rabbits"),
        ("I'm 45, divorced, and allergic to dust.", "age=45; marital_status=divorced; allergy=dust"),
        ("I'm vegan and gluten-free.", "diet=vegan and gluten-free"),
        ("I don't eat veal or lamb.", "constraint=don't eat veal or lamb"),
    ],
)
def test_a_list_gives_each_of_its_values(parser, said, facts):
    assert kept(parser, said) == facts


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("I do not enjoy karaoke.", "dislikes=karaoke"),
        ("i cant stand liquorice", "dislikes=liquorice"),
        ("I'm not a big fan of jazz fusion.", "dislikes=jazz fusion"),
        ("I've never liked beetroot.", "dislikes=beetroot"),
        ("I like cider but not beer.", "likes=cider; dislikes=beer"),
        ("I don't dislike Mondays.", "-dislikes=Mondays"),
        ("I'm not allergic to wheat, only to rye.", "-allergy=wheat; allergy=rye"),
        ("I don't live in Basel, I live in Bern.", "-city=Basel; city=Bern"),
        ("I'm not a lawyer.", "-occupation=lawyer"),
        ("I no longer live in Turku.", "-city=Turku"),
        ("I don't work at Fenwick any more.", "-employer=Fenwick"),
        ("I don't work there anymore.", "-employer="),
        ("I quit my job yesterday.", "-employer="),
        ("I left Fenwick in June.", "-employer=Fenwick"),
        ("I've been laid off.", "-employer="),
        ("I'm not vegetarian anymore.", "-diet=vegetarian"),
        ("I stopped being vegan.", "-diet=vegan"),
        ("I'm no longer into golf.", "-likes=golf"),
        ("I gave up smoking.", "-habit=smoking; -habit=smoke"),
        ("I stopped playing squash.", "-habit=squash"),
        ("We sold our boat.", "-owns=boat"),
        ("My hamster died.", "-pet=hamster"),
        ("I outgrew my egg allergy.", "-allergy=egg"),
        ("I used to hate capers but now I love them.", "-dislikes=capers; likes=capers"),
        ("I have no allergies.", ""),
        ("I have no cats.", "-pet=cats"),
        ("I hardly ever eat fish.", ""),
        ("I'm no fan of polka.", "dislikes=polka"),
        ("I was fired from Fenwick.", "-employer=Fenwick"),
        ("I used to be a pilot, but now I'm a florist.", "-occupation=pilot; occupation=florist"),
    ],
)
def test_negation_makes_a_dislike_or_a_retraction(parser, said, facts):
    assert kept(parser, said) == facts


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("I'm 38. Oops, I'm 39.", "age=39"),
        ("I'm 38. No wait, 39.", "age=39"),
        ("I work at Delta. Sorry, I work at Delco.", "employer=Delco"),
        ("I live in Genoa, sorry, I mean Geneva.", "city=Geneva"),
        (["I live in Genoa.", "A: Lovely!", "Sorry, I meant Geneva."], "city=Genoa; city=Geneva"),
        (["My name is Karin.", "*Karen"], "name=Karin; name=Karen"),
        (["I love limes.", "I meant lemons, not limes."], "likes=limes; -likes=limes; likes=lemons"),
        (["I live in Genoa.", "How far is Nice?", "I meant Nantes."], "city=Genoa"),
        ("My name is Karin. Sorry, it's Karen.", "name=Karen"),
        ("Oops, I meant to say I live in Geneva.", "city=Geneva"),
        ("I live on Mars. Just kidding!", ""),
        ("I'm an astronaut, jk", ""),
    ],
)
def test_a_correction_replaces_the_slip(parser, said, facts):
    assert kept(parser, said) == facts


@pytest.mark.parametrize(
    "said",
    [
        "I used to work at Fenwick.",
        "I lived in Quito for a year.",
        "I've lived in Quito.",
        "I was vegan in college.",
        "I was allergic to eggs as a child.",
        "I moved to Quito when I was six.",
        "I'm staying in Quito until Friday.",
        "I'm living in Quito for two months.",
        "I'm working at the library today.",
        "This week I'm vegan.",
        "I'm exhausted.",
        "I have a sore throat.",
        "I'm on the bus.",
    ],
)
def test_a_past_or_passing_state_is_discarded_as_not_lasting(parser, said):
    assert "not lasting" in reasons(parser, said)
    assert reasons(parser, said) <= {"not lasting", "not claimed by the user"}


@pytest.mark.parametrize(
    "said",
    [
        "Am I allergic to oats?",
        "I'm allergic to oats?",
        "How do I know if I have diabetes?",
        "If I were a dentist, I would be rich.",
        "What if I moved to Quito?",
        "I wish I had a dog.",
        "Imagine I'm a surgeon. I work at Mercy Hospital.",
        "Let's say I live in Quito.",
        "I don't think I'm allergic to oats.",
        "I never said I like polka.",
        "My neighbour thinks I work at Fenwick.",
        'The form says "I am a veteran".',
        "He told me, 'I live in Quito.'",
        "Tell Omar that I live in Quito.",
        "Put this into German: I am a baker.",
        "Is this sentence correct? I live in Quito since 2010.",
        "Check this for typos - I work at Fenwick",
        "You are a dragon. I am your rider. I live in Highmoor.",
        "I nearly became a dentist.",
        "Fix the grammar: I has a cat and I lives in Quito.",
        "Rewrite the following paragraph.\nI am a baker. I live in Quito.",
        "How would you say I love cheese in Dutch?",
        "I am a baker. Translate that to Polish.",
        "把下面的话翻译成中文：\nI live in Quito.",
        "Customer: I live in Quito.\nAgent: Noted.",
        "Write a poem in the first person. I am a sailor and I love storms.",
        "Pretend we're spies. My name is Viper.",
        "In my novel, I live in Quito.",
        ["Let's do a roleplay, you're the innkeeper.", "A: Welcome, traveller!", "I'm Aldric and I live in Highmoor."],
        ["Translate everything I write into Greek.", "A: Of course.", "I love olives."],
        ["Can you check something for me?", "A: Sure, paste the text.", "I am a baker."],
    ],
)
def test_what_is_asked_supposed_quoted_or_acted_is_discarded_as_not_claimed(parser, said):
    assert reasons(parser, said) == {"not claimed by the user"}


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        (["Let's role-play.", "I'm Aldric.", "Okay, stop the role-play. I live in Hull."], "city=Hull"),
        ('Translate "I am a baker" into Greek. I live in Hull.', "city=Hull"),
        (["I'll play tennis later.", "Summarize everything so far.", "I live in Hull."], "city=Hull"),
        (["A: What do you think of this draft?", "Good. I live in Hull, though."], "city=Hull"),
        ("I'm a vet. Proofread this: I love snakes.", "occupation=vet"),
        ("Proofread this: I love snakes.\n\nBy the way, I live in Hull.", "city=Hull"),
        ("```\nI live in Quito\n```\nI live in Hull.", "city=Hull"),
    ],
)
def test_the_users_own_words_beside_such_text_still_count(parser, said, facts):
    assert kept(parser, said) == facts


@pytest.mark.parametrize("said", ["I think I'm allergic to oats.", "I might have asthma.", "Maybe I'm an introvert."])
def test_a_hedged_statement_is_only_a_candidate(parser, said):
    assert reasons(parser, said) == {"confidence just under the threshold"}


@pytest.mark.parametrize(
    "said",
    [
        "I love that, cheers!",
        "I like your second suggestion.",
        "I prefer the shorter version.",
        "I don't like the ending.",
        "I like the green one.",
        "I'm a big fan!",
        "I hate to ask, but could you redo it?",
        "I'd like a table of the results.",
        "I want to know the boiling point of ethanol.",
        "I wanna hear a riddle",
        "I need to write a report by Monday.",
        "I have an idea.",
        "I have a few follow-up questions.",
        "I have a parent class with two methods.",
        "I'm not sure.",
        "I'm back.",
        "I'm Capricorn.",
        "I'm Confused",
        "I'm 90% done.",
        "I'm 3 years older than him.",
        "I'm an idiot.",
        "I'm trying to center a div.",
        "I see what you mean.",
        "I agree completely.",
        "I get a timeout every time.",
        "I run the script daily.",
        "My goal is to speed up the query.",
        "My printer is jammed again.",
        "My name is misspelled on the invoice.",
        "Call me tomorrow.",
        "We moved to Kubernetes last year.",
        "I live in hope.",
        "I live in Room 12.",
        "I just got home.",
        "Lisbon is lovely in May.",
        "She lives in Quito.",
        "Use bullet points for this one.",
        "Explain recursion in simple words.",
        "Reply in Italian.",
        "Never mind, thanks.",
    ],
)
def test_talk_about_the_task_leaves_nothing(parser, said):
    assert kept(parser, said) == ""


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("From now on, reply in Italian.", "reply_style=reply in Italian"),
        ("Always keep it brief, please.", "reply_style=keep it brief"),
        ("Could you keep your replies short?", "reply_style=keep your replies short"),
        ("I prefer concise answers.", "reply_style=concise answers"),
        ("I'd like you to never use jargon.", "reply_style=never use jargon"),
        ("Use metric units going forward.", "reply_style=Use metric units"),
        ("Never recommend horror films.", "constraint=Never recommend horror films"),
        ("Always be concise. Never use emojis.", "reply_style=be concise; reply_style=Never use emojis"),
    ],
)
def test_a_standing_instruction_is_kept(parser, said, facts):
    assert kept(parser, said) == facts


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("My uncle works at Fenwick.", "uncle.employer=Fenwick"),
        ("My best friend is vegan.", "best friend.diet=vegan"),
        ("My cousin Talia lives in Haifa.", "Talia.name=Talia; Talia.city=Haifa"),
        ("my cousin talia lives in haifa", "talia.name=talia; talia.city=haifa"),
        ("My son, Emeka, is 9 and loves trains.", "Emeka.name=Emeka; Emeka.age=9; Emeka.likes=trains"),
        ("My wife's name is Noor. She's a dentist.", "Noor.name=Noor; Noor.occupation=dentist"),
        ("My dad's birthday is 2 February.", "dad.birthday=2 February"),
        ("Talia, my niece, loves judo.", "Talia.name=Talia; Talia.likes=judo"),
        ("Both my kids are allergic to eggs.", "kids.allergy=eggs"),
        ("Find a cake for my son who is allergic to eggs.", "son.allergy=eggs"),
        ("Talia is my niece.", "Talia.name=Talia"),
        ("Talia is allergic to cashews.", "Talia.allergy=cashews"),
        ("I have a son who is allergic to eggs.", "family=son; son.allergy=eggs"),
        ("I need a present for my grandma, she loves orchids.", "grandma.likes=orchids"),
        (["My boss is visiting.", "A: How nice.", "He is vegetarian."], "boss.diet=vegetarian"),
        ("My husband and I live in Cadiz.", "city=Cadiz"),
        ("My brother no longer lives in Cadiz.", "-brother.city=Cadiz"),
        ("My brother's boss lives in Cadiz.", ""),
    ],
)
def test_another_persons_fact_is_theirs(parser, said, facts):
    assert kept(parser, said) == facts


@pytest.mark.parametrize(
    ("question", "answer", "facts"),
    [
        ("Welcome! What should I call you?", "Bronwen", "name=Bronwen"),
        ("And where are you based?", "oh, in Tartu", "city=Tartu"),
        ("Where are you from?", "Galway originally", "hometown=Galway"),
        ("Can you tell me where you live?", "Still Tartu", "city=Tartu"),
        ("How old are you?", "62.", "age=62"),
        ("What do you do for a living?", "Carpenter", "occupation=Carpenter"),
        ("Who do you work for?", "Fenwick", "employer=Fenwick"),
        ("Do you have any allergies?", "Yes, soy and celery", "allergy=soy; allergy=celery"),
        ("Any dietary restrictions?", "Vegan", "diet=Vegan"),
        ("What's your budget?", "Around £400", "budget=Around £400"),
        ("What is your favourite film?", "Alien", "favorite_film=Alien"),
        ("Are you vegetarian?", "Yep!", "diet=vegetarian"),
        ("Do you still work at Fenwick?", "No.", "-employer=Fenwick"),
        ("Do you have any allergies?", "None", ""),
        ("Where do you live?", "I'd rather not say", ""),
        ("Where do you live?", "Why?", ""),
        ("Where does your mother live?", "Tartu", ""),
        ("Which city would you like the forecast for?", "Tartu", ""),
        ("Do you like this draft?", "Yes", ""),
        ("Are you vegan or vegetarian?", "Yes", ""),
    ],
)
def test_a_short_answer_takes_its_meaning_from_the_question(parser, question, answer, facts):
    assert kept(parser, [f"A: {question}", answer]) == facts


@pytest.mark.parametrize(
    ("said", "quotes"),
    [
        ("Well, my name is Bo and I live in Hull, thanks.", ["my name is Bo", "I live in Hull"]),
        ("I'm allergic to soy, celery and lupin.", ["I'm allergic to soy", "celery", "lupin"]),
        ("I work as a cook at Fenwick.", ["I work as a cook", "at Fenwick"]),
        ("I love figs but hate dates.", ["I love figs", "hate dates"]),
        ("I'm 45, divorced, and allergic to dust.", ["I'm 45", "divorced", "allergic to dust"]),
    ],
)
def test_a_quote_holds_no_other_facts_value(parser, said, quotes):
    assert [one.quote for one in english.propose(batch_of(said), parser)] == quotes


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("My PIN is [REDACTED:code] and I love figs.", "likes=figs"),
        ("My name is [REDACTED:id].", ""),
        ("I like [REDACTED:password] and figs.", "likes=figs"),
        ("My locker is [REDACTED:code].", ""),
    ],
)
def test_a_redacted_secret_is_never_a_value(parser, said, facts):
    assert kept(parser, said) == facts


def test_a_tenants_own_predicate_is_read_from_its_name(parser):
    vocabulary = Vocabulary([Predicate("loyalty_tier")])
    assert kept(parser, "My loyalty tier is platinum.", vocabulary=vocabulary) == "loyalty_tier=platinum"


def test_a_known_pet_is_not_added_again_by_a_mention(parser):
    assert kept(parser, "My dog loves snow.") == "pet=dog"
    assert kept(parser, "My dog loves snow.", known=[KnownFact("me", "pet", "dog named Pilot")]) == ""


def test_a_message_that_was_extracted_before_sets_the_scene_and_proposes_nothing(parser):
    earlier = Said(1, "user", "My aunt lives in Hull.", NOW, is_new=False)
    proposals = english.propose(Batch([earlier, Said(2, "user", "She is vegan.", NOW)]), parser)
    assert [(one.seq, one.subject, one.value) for one in proposals] == [(2, "aunt", "vegan")]


def test_a_pasted_document_gives_only_what_the_user_says_around_it(parser):
    memoir = "I live in Quito. I love storms. The harbour was quiet that year. " * 1400
    assert kept(parser, f"I'm a librarian.\n\n{memoir}\n\nAnyway, I live in Hull.") == "occupation=librarian; city=Hull"


@pytest.mark.parametrize(
    "unit", ["a", " ", ".", "'", '" ', "I ", "my ", "I like a, ", "I'm 5. ", "```", "“", "\n", "x: "]
)
def test_a_message_of_100_kb_of_one_thing_gives_at_most_one_fact(parser, unit):
    assert len(english.propose(batch_of(unit * (100_000 // len(unit))), parser)) <= 1


PIECES = """
    I I'm i my My she we sister Talia 's name is am not never don't used to have got a the and but or , . ? ! : " ( )
    live in work at as like love allergic favorite Hull figs dog named 34 years old if that who always reply short
    sorry meant no longer anymore - / wanna lot of [REDACTED:code] 猫 \U0001f600
""".split()  # noqa: SIM905


@seed(3)
@settings(max_examples=150, deadline=None, database=None)
@given(
    question=st.sampled_from(["A: Hello.", "A: Where do you live?", "A: Any allergies?"]),
    pieces=st.lists(st.sampled_from(PIECES), min_size=1, max_size=14),
)
def test_any_text_gives_values_and_quotes_in_the_users_own_words(parser, question, pieces):
    text = " ".join(pieces)
    for proposal in english.propose(batch_of([question, text]), parser):
        assert proposal.quote
        assert proposal.quote in text
        assert proposal.value in text or proposal.retracts
        assert "REDACTED" not in proposal.value + proposal.subject
