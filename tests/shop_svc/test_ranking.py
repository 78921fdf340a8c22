"""Exclusions, the order of a list, and the next keywords."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shop_svc.asking import Ask, read
from shop_svc.bans import Ban, first_to_bar
from shop_svc.improving import next_keywords
from shop_svc.keyword import Fit, Found, Keyword
from shop_svc.knowledge import Knowledge
from shop_svc.memories import Memories
from shop_svc.ranking import judge
from shop_svc.understanding.plan import Plan, Taste
from shop_svc.understanding.rules import plan_by_rules
from tiermem.v1.shop_service_pb2 import Product, ShopKnowledge

KNOWLEDGE = Knowledge(ShopKnowledge())


@pytest.mark.parametrize(
    ("term", "title", "category", "barred"),
    [
        ("meat", "Peppered Beef Jerky", "Snacks", True),
        ("meat", "Honey Ham Hamper", "Gifts", True),
        ("meat", "King Prawns", "", True),
        ("meat", "Catch of the Day", "Meat & Seafood / Counter", True),
        ("meat", "Picnic Hamper", "Gifts", False),
        ("meat", "Young Coconut Meat", "Frozen", False),
        ("meat", "Vegan Sausage Rolls", "Frozen", False),
        ("meat", "Beefsteak Tomato", "Produce / Vegetables", False),
        ("meat", "五香牛肉干", "零食", True),
        ("肉", "云南火腿礼盒", "熟食", True),
        ("肉类", "冷冻大虾", "生鲜", True),
        ("肉", "芒果果肉果冻", "零食", False),
        ("肉", "肉桂粉", "调味品", False),
        ("peanuts", "Satay Sauce", "", True),
        ("peanuts", "Peanut-Free Seed Butter", "", False),
        ("nuts", "Peanut-Free Almond Bar", "", True),
        ("nuts", "Coconut Water", "", False),
        ("dairy", "Oat Milk", "Dairy / Milk", False),
        ("dairy", "Oat Milk Bar with Butter", "", True),
        ("真皮", "头层牛皮背包", "", True),
        ("真皮", "仿真皮背包", "", False),
        ("raisins", "Raisin Bran", "", True),
        ("dairy", "Whole Milk", "Dairy & Eggs / Milk", True),
        ("dairy", "Vegan Fudge. May contain milk", "", True),
        ("dairy", "Milk Chocolate, not vegan", "", True),
        ("dairy", "Oat Bar. Free from gluten, dairy and nuts.", "", False),
        ("dairy", "Dairy & Gluten Free Cookies", "", False),
        ("nuts", "Oat Bar. Free from gluten, contains nuts and soy.", "", True),
        ("eggs", "Cake of sugar, egg and gluten-free flour", "", True),
        ("gluten", "Oat Bar, not gluten-free", "", True),
        ("sugar", "Made with sugar. Free gift inside", "", True),
        ("meat", "Vegetarian-Fed Chicken", "", True),
        ("糖", "饼干 不含香精、蔗糖和色素", "", False),
        ("paraben", "Paraben-Free Shampoo, since parabens irritate", "", False),
        ("salt", "No Salt Added Beans", "", False),
    ],
)
def test_an_exclusion_takes_the_things_kinds_and_spares_its_lookalikes(term, title, category, barred):
    product = Product(id="1", title=title, category=category)
    assert bool(first_to_bar([Ban.of(term, KNOWLEDGE)], product, asked_by_title=True)) == barred


@pytest.mark.parametrize(
    ("query", "kept", "barred"),
    [
        ("vegetarian", ["Jasmine Tea", "Cheddar", "Vegan Shrimp"], ["Ham", "Prawns", "Parmesan, not for vegetarians"]),
        ("vegan", ["Tea", "Vegan Cheese", "Honeydew"], ["Vegetarian Cheese Pie", "Honey", "Leather Belt", "Omelette"]),
        ("halal", ["Dates", "Halal Salami", "Beef Sausage"], ["Bacon", "Red Wine", "Sausage", "Chicken, not halal"]),
        ("kosher", ["Salmon"], ["Crab", "Pork Rinds with Kosher Salt"]),
        ("素食", ["龙井茶", "素食香肠"], ["金华火腿", "大虾"]),
        ("清真", ["牛肉干", "清真香肠"], ["猪肉脯", "白酒", "非清真 鸡爪"]),
        ("无糖", ["无糖可乐", "0糖汽水", "绿茶"], ["可乐", "冰糖雪梨"]),
        ("diary free", ["Sorbet"], ["Cheddar"]),
        ("no peanutts", ["Oat Bar"], ["Satay Sauce"]),
    ],
)
def test_a_diet_bars_what_breaks_it_and_needs_no_label(query, kept, barred):
    bans = plan_by_rules(read(query, KNOWLEDGE), Memories(), KNOWLEDGE, {}, {}, in_chinese=not query.isascii()).bans
    assert [title for title in (*kept, *barred) if first_to_bar(bans, Product(title=title), True)] == barred


def test_a_description_is_excluded_by_to_its_end():
    product = Product(id="1", title="Energy Bar", description="Oats. " * 1000 + "Contains peanuts.")
    assert first_to_bar([Ban.of("peanuts", KNOWLEDGE)], product, asked_by_title=True)


TITLES = st.lists(st.sampled_from(["ham", "mint", "tea", "box", "gift", "red", "bacon"]), min_size=1, max_size=4)
MATCHES = st.lists(st.tuples(TITLES.map(" ".join), st.builds(Fit, *[st.booleans()] * 5)), max_size=25)


@given(MATCHES, st.integers(1, 12))
def test_a_list_holds_no_barred_product_or_twin_and_has_the_phrase_in_order_first(matches, limit):
    keyword = Keyword.of("gift box")
    found = [Found(Product(id=str(number), title=title), fit) for number, (title, fit) in enumerate(matches)]
    plan = Plan(Ask("gift box"), (keyword,), bans=(Ban.of("meat", KNOWLEDGE),), tastes=(Taste("mint"),))
    round_ = judge(plan, {keyword: found, Keyword.of("present", 0.5): found}, limit)
    allowed = {each.product.id: each.fit for each in found if not {"ham", "bacon"} & {*each.product.title.split()}}
    ids = [pick.product.id for pick in round_.picks]
    assert len(set(ids)) == len(ids) == min(limit, len(allowed))
    in_order = [allowed[each].in_order for each in ids]
    assert in_order == sorted(in_order, reverse=True)
    assert 0 <= round_.score <= 1


def tried_for(text):
    """The keywords of each round, when nothing is ever found."""
    plan, rounds = Plan(Ask(text), (Keyword.of(text),)), []
    keywords = plan.keywords
    while keywords and len(rounds) < 3:
        rounds.append(judge(plan, dict.fromkeys(keywords, ()), 10))
        keywords = next_keywords(plan, rounds, KNOWLEDGE)
    return [[keyword.text for keyword in each.tried] for each in rounds]


@pytest.mark.parametrize(
    ("text", "later"),
    [
        ("red linen dress", [["linen dress", "red dress"], ["dress"]]),
        ("blue sofa", [["blue couch"], ["sofa"]]),
        ("charger for tablet", [["charger"]]),
        ("ferret food", []),
        ("gluten free rye bread", [["gluten free bread"]]),
        ("红色连衣裙", [["连衣裙"]]),
        ("推土机", []),
    ],
)
def test_words_are_swapped_and_then_dropped_but_never_the_thing_or_a_denial(text, later):
    assert tried_for(text)[1:] == later
