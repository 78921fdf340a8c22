import pytest
from hypothesis import given
from hypothesis import strategies as st

from language.relations import Relation
from shop_svc.asking import Ask, read, read_in_session
from shop_svc.knowledge import Knowledge
from tiermem.v1.shop_service_pb2 import ShopKnowledge

KNOWLEDGE = Knowledge(ShopKnowledge())


@pytest.mark.parametrize(
    ("query", "thing", "exclusions"),
    [
        ("stew without lamb, barley or leeks", "stew", ("lamb", "barley", "leeks")),
        ("I want muffins but not blueberry ones", "muffins", ("blueberry",)),
        ("crackers that don't contain sesame or dairy, please", "crackers", ("sesame", "dairy")),
        ("No olives, show me some salad", "salad", ("olives",)),
        ("I don't like coffee, what cake do you have?", "cake", ("coffee",)),
        ("pasta sauce, I hate mushrooms", "pasta sauce", ("mushrooms",)),
        ("snacks other than chips", "snacks", ("chips",)),
        ("no sugar added jam", "jam", ("sugar",)),
        ("nut-free brownies", "brownies", ("nuts",)),
        ("meatless lasagna", "lasagna", ("meat",)),
        ("gluten-free bread", "bread", ("gluten",)),
        ("gluten, dairy and nut free cake", "cake", ("gluten", "dairy", "nuts")),
        ("no olives, capers and gluten free pizza", "pizza", ("olives", "capers", "gluten")),
        ("no nuts and dairy free cookies", "cookies", ("nuts", "dairy")),
        ("cookies that are tree nut free", "cookies", ("tree nuts",)),
        ("paraben-free shampoo", "shampoo", ("paraben",)),
        ("non alcoholic beer", "beer", ("alcohol",)),
        ("milk that isn't dairy", "milk", ("dairy",)),
        ("cookies withot raisins", "cookies", ("raisins",)),
        ("candy, no sugar-free ones", "candy", ("sugar-free",)),
        ("无麸质无糖饼干", "饼干", ("麸质", "糖")),
        ("0糖0脂饮料", "饮料", ("糖", "脂")),
        ("不能含花生的零食", "零食", ("花生",)),
        ("除了酒和肉以外的礼包", "礼包", ("酒", "肉")),
        ("不要羊毛围巾", "围巾", ("羊毛",)),
        ("我想买一个不含糖的蛋糕", "蛋糕", ("糖",)),
        ("坚果，不要花生、核桃", "坚果", ("花生", "核桃")),
        ("不辣的火锅底料", "火锅底料", ("辣",)),
        ("年货，酒除外", "年货", ("酒",)),
        ("不要黑色的雙肩包", "双肩包", ("黑色",)),
        # These only look like exclusions.
        ("hands free headset", "hands free headset", ()),
        *((name, name, ()) for name in ("cage-free eggs", "eggs free range", "forget-me-not seeds", "南非羊毛")),
        ("perfume no 5", "perfume no 5", ()),
        ("wireless mouse", "wireless mouse", ()),
        *((name, name, ()) for name in ("无线耳机", "不锈钢保温杯", "除湿机", "点心", "老婆饼", "抗过敏")),
        ("有没有红色的雨伞", "红色 雨伞", ()),
    ],
)
def test_the_thing_is_told_from_what_is_ruled_out(query, thing, exclusions):
    ask = read(query, KNOWLEDGE)
    assert (ask.thing, ask.exclusions) == (thing, exclusions)


@pytest.mark.parametrize(
    ("query", "thing", "diets"),
    [
        ("vegetarian gift boxes", "gift boxes", ["vegetarian"]),
        ("cookies suitable for vegans", "cookies", ["vegan"]),
        ("I'm on a low-carb diet, any snacks?", "snacks", ["low carb"]),
        ("halal and plant based pies", "pies", ["halal", "plant-based"]),
        ("a gift for my vegan sister", "gift", ["vegan"]),
        ("no peanuts, vegan snacks and drinks", "snacks and drinks", ["vegan"]),
        ("vegitarian soup", "soup", ["vegetarian"]),
        ("kosher food", "", ["kosher"]),
        ("素食礼盒", "礼盒", ["素食"]),
        ("礼盒要素食的", "礼盒", ["素食"]),
        ("我是素食主义者，有什么零食", "零食", ["素食"]),
        ("送给吃素的妈妈的礼物", "礼物", ["吃素"]),
        ("清真牛肉干", "牛肉干", ["清真"]),
        # These name none.
        ("I'm not vegan, any cheese?", "cheese", []),
        ("non-vegetarian snacks", "snacks", []),
        ("我不吃素，要肉干", "肉干", []),
        *((name, name, []) for name in ("vital wheat gluten", "维生素食品", "纯素色衬衫", "清真寺模型")),
    ],
)
def test_a_diet_is_taken_out_of_the_thing(query, thing, diets):
    ask = read(query, KNOWLEDGE)
    assert (ask.thing, [*ask.diets, *ask.own_diets]) == (thing, diets)


@pytest.mark.parametrize(
    ("query", "fields"),
    [
        (
            "I'm allergic to nuts, gluten free cake",
            {"thing": "cake", "allergies": ("nuts",), "exclusions": ("gluten",)},
        ),
        ("I'm lactose intolerant, any milk?", {"thing": "milk", "allergies": ("lactose",)}),
        ("乳糖不耐受能喝的牛奶", {"thing": "牛奶", "allergies": ("乳糖",)}),
        ("I'm out of coffee, nothing too expensive", {"thing": "coffee", "wants_cheap": True, "exclusions": ()}),
        ("蓝牙耳机，不要太贵", {"thing": "蓝牙耳机", "wants_cheap": True, "exclusions": ()}),
        ("2 bottles of red wine", {"thing": "red wine"}),
        ("forget the tea, show me coffee", {"thing": "coffee"}),
        *((query, {"thing": "牛奶"}) for query in ("来两箱牛奶", "你们有牛奶吗", "家里没牛奶了")),
        ("跑步用的", {"thing": "跑步", "described": True}),
        ("What should I get my mom for her birthday?", {"thing": "birthday", "recipient": Relation("mother")}),
        ("a present for my 5 year old daughter", {"thing": "present", "recipient": Relation("daughter")}),
        ("my wife loves roses, find her a gift", {"thing": "gift", "likes": ("roses",), "recipient": Relation("wife")}),
        ("Mother's Day gift", {"thing": "mother's day gift", "recipient": None}),
        ("女朋友生日送什么好", {"thing": "生日", "recipient": Relation("girlfriend")}),
        ("我妈喜欢喝茶，送什么礼物好", {"thing": "礼物", "likes": ("茶",), "recipient": Relation("mother")}),
        ("that coffee I ordered last month", {"thing": "coffee", "again": True}),
        ("same as last time", {"thing": "", "again": True}),
        ("我之前买过的洗发水", {"thing": "洗发水", "again": True}),
        ("I have a nut allergy. Granola bars?", {"thing": "granola bars", "allergies": ("nut",)}),
        ("花生过敏，买点饼干", {"thing": "饼干", "allergies": ("花生",)}),
        ("I'd like green tea", {"thing": "green tea", "likes": ()}),
        ("something to mop the floor with", {"thing": "mop the floor", "described": True}),
        ("用来洗碗的东西", {"thing": "洗碗", "described": True}),
        ("cereal under $1,000.50", {"thing": "cereal", "max_price": 1000.5}),
        ("water under 16 oz", {"max_price": None}),
        ("耳机 200到500元", {"thing": "耳机", "min_price": 200, "max_price": 500}),
        ("100元左右的耳机", {"thing": "耳机", "min_price": 75, "max_price": 125}),
    ],
)
def test_recipients_purchases_tastes_and_prices_are_read(query, fields):
    ask = read(query, KNOWLEDGE)
    assert {name: getattr(ask, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("queries", "ask"),
    [
        (["red dress", "in blue"], Ask("blue dress")),
        (["cookies", "without nuts", "no raisins either"], Ask("cookies", exclusions=("raisins", "nuts"))),
        (["连衣裙", "红色的", "不要长袖", "300元以内"], Ask("红色连衣裙", exclusions=("长袖",), max_price=300)),
        (["cookies", "make it vegan"], Ask("cookies", diets=("vegan",), claims=("vegan",))),
        (["I'm vegan. Any halal pies?", "cake"], Ask("cake", own_diets=("vegan",))),
        (["cookies without nuts under $5", "tea"], Ask("tea")),
        (["I'm allergic to sesame. Any bagels?", "crackers"], Ask("crackers", allergies=("sesame",))),
    ],
)
def test_a_follow_up_leans_on_the_session_and_a_new_request_keeps_only_allergies(queries, ask):
    assert read_in_session(queries[-1], queries[:-1], KNOWLEDGE) == ask


WORDS = (
    "no not without for my mom i love bought under 5 $ free , . or 不要 除了 之外 的 送 妈 过敏 ' \\ 😀 tea 茶 vegan 无"
)


@given(
    st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join) | st.text(), min_size=1, max_size=3)
)
def test_any_text_is_read_and_no_exclusion_is_blank(queries):
    ask = read_in_session(queries[-1], queries[:-1], KNOWLEDGE)
    assert all(item.strip() for item in (*ask.exclusions, *ask.allergies, *ask.likes))


@pytest.mark.parametrize(
    "part",
    [
        "no abc, ",
        ", abcdef",
        "推荐一下",
        " for me",
        "口味道",
        "1,000",
        "my little ",
        "nut and ",
        "a-",
        "无糖",
        "vegan ",
    ],
)
def test_a_phrase_repeated_to_the_limit_does_not_make_an_expression_backtrack_for_ever(part):
    assert read(f"no x{part * (2000 // len(part.encode()))}#z", KNOWLEDGE).exclusions
