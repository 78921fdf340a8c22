import pytest

from language.values.conflicts import conflict, parts_of

CONFLICTING_STYLES = [
    ("Keep answers short", "give long, detailed answers"),
    ("be concise", "回答详细一点"),
    ("别太长", "explain in depth"),
    ("don't be too brief", "简短"),
    ("under 100 words", "no more than 300 words"),
    ("回答不要超过100字", "at least 500 words"),
    ("answer in Spanish", "reply in English"),
    ("用中文回答", "answer in English"),
    ("請用英語回答", "用日语回复"),
    ("answer in English and Chinese", "answer in Chinese"),
    ("never answer in French", "respond in French"),
    ("use bullet points", "write in prose"),
    ("use bullet points", "don't use bullet points"),
    ("分点回答", "no emojis or bullet points"),
    ("use bullets", "no emoji, tables or lists"),
    ("use bullets instead of paragraphs", "用段落"),
    ("be formal", "keep it casual"),
    ("be less formal", "语气正式一点"),
    ("use emojis", "no emoji"),
    ("多用表情", "表情少用一点"),
    ("emoji-free replies", "add emojis"),
    ("use metric units", "use imperial"),
    ("Celsius", "用华氏度"),
    ("British spelling", "use American English"),
    ("用简体中文", "用繁體中文"),
    ("use Markdown", "plain text only"),
    ("use plain English", "be technical"),
    ("never answer without sources", "skip the citations"),
    ("short answers in Spanish", "answer in English"),
    ("short answers in Spanish", "detailed answers"),
    ("write comments in English", "注释用中文"),
    ("don't add comments", "always add comments"),
    ("code examples in Python", "use Rust for examples"),
]
COMPATIBLE_STYLES = [
    ("answer in English", "add pinyin to Chinese words"),
    ("answer in Spanish", "polish my grammar"),
    ("answer in Spanish", "correct my French mistakes"),
    ("keep answers short", "always include source details"),
    ("Keep answers short", "answer in Spanish"),
    ("Keep answers short", "be concise"),
    ("别太长", "keep it brief"),
    ("not too long", "not too short"),
    ("no longer than 3 sentences", "简洁"),
    ("回答特别简短", "short"),
    ("简短不啰嗦", "short"),
    ("用英文回答", "answer in English"),
    ("don't use bullet points", "write in prose"),
    ("don't use emojis and keep it short", "be brief"),
    ("不要用表情，用中文回答", "answer in Chinese"),
    ("instead of prose use bullets", "bullet points"),
    ("don't forget to cite sources", "include citations"),
    ("no emoji", "别用表情"),
    ("short answers in Spanish", "use bullet points"),
    ("short answers in Spanish", "answer in Spanish"),
    ("use plain English", "answer in Spanish"),
    ("write code comments in English", "answer in Spanish"),
    ("keep emails formal", "be casual"),
    ("use metric units", "Celsius"),
    ("talk like a pirate", "start with the conclusion"),
]
CONFLICTING_DIETS = [
    ("vegan", "vegetarian"),
    ("pescatarian", "吃素"),
    ("純素", "vegetarian"),
    ("素食主义者", "omnivore"),
    ("不吃肉", "carnivore"),
    ("vegetarian", "eats chicken"),
    ("vegetarian and gluten-free", "vegan"),
    ("keto", "high-carb"),
    ("low-fat", "高脂"),
    ("gluten-free", "eats gluten"),
    ("halal", "no dietary restrictions"),
    ("not vegan", "vegan"),
]
COMPATIBLE_DIETS = [
    ("vegan", "oat milk only"),
    ("vegan", "no restrictions on gluten"),
    ("halal", "turkey bacon"),
    ("vegetarian", "gluten-free"),
    ("吃素", "不吃麸质"),
    ("vegetarian", "素食主义者"),
    ("vegan", "plant-based"),
    ("吃纯素", "vegan"),
    ("vegan", "dairy-free"),
    ("vegan", "gluten and dairy free"),
    ("vegan", "no meat or dairy"),
    ("vegetarian", "不吃肉"),
    ("vegetarian", "keto"),
    ("pescatarian", "no red meat"),
    ("halal", "omnivore"),
    ("keto", "低糖"),
    ("low sugar", "sugar-free"),
    ("gluten-free", "无麸质"),
    ("Mediterranean", "intermittent fasting"),
]


@pytest.mark.parametrize(
    ("predicate", "one", "other"),
    [*(("reply_style", *pair) for pair in CONFLICTING_STYLES), *(("diet", *pair) for pair in CONFLICTING_DIETS)],
)
def test_values_on_opposite_sides_of_a_matter_conflict(predicate, one, other):
    assert conflict(predicate, one, other)
    assert conflict(predicate, other, one)
    assert not conflict(predicate, one, one)


@pytest.mark.parametrize(
    ("predicate", "one", "other"),
    [
        *(("reply_style", *pair) for pair in COMPATIBLE_STYLES),
        *(("diet", *pair) for pair in COMPATIBLE_DIETS),
        ("employer", "Short & Co", "Long & Co"),
    ],
)
def test_other_values_hold_together(predicate, one, other):
    assert not conflict(predicate, one, other)
    assert not conflict(predicate, other, one)


@pytest.mark.parametrize(
    ("predicate", "parts", "value"),
    [
        ("reply_style", ["short answers", "in Spanish"], "short answers in Spanish"),
        ("reply_style", ["用中文", "简短回答"], "用中文简短回答"),
        ("diet", ["vegan", "gluten-free"], "vegan and gluten-free"),
        ("diet", None, "gluten and dairy free"),
        ("diet", None, "vegetarian but I eat fish"),
        ("reply_style", None, "no emoji and bullets"),
        ("reply_style", None, "in English and Chinese"),
        ("reply_style", None, "be brief and formal when I write from work"),
    ],
)
def test_value_is_cut_only_where_each_part_keeps_its_meaning(predicate, parts, value):
    assert parts_of(predicate, value) == (parts or [value])
