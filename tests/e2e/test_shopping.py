"""The shopping search, on the demo's catalogue."""

import csv
import json
from importlib import resources

import pytest

from tests.cluster import eventually
from tests.scripted_model import Raw

LINES = (resources.files("tiermem_cli.demo.shopping") / "catalog.csv").read_text(encoding="utf-8").splitlines()
PRODUCTS = [row | {"price": float(row["price"])} for row in csv.DictReader(LINES)]


@pytest.fixture
def shop(tenant):
    tenant.post("/catalog/products", products=PRODUCTS)
    return tenant


@pytest.fixture
def user(shop):
    return shop.user()


def ask(user, query, **more):
    found = user.post("/shopping/search", query=query, **more)
    assert 1 <= len(found["iterations"]) <= 3
    return found | {"titles": [product["title"] for product in found["products"]]}


def titles(user, query, **more):
    return ask(user, query, **more)["titles"]


def buy(user, product_id, day="2025-03-01", **more):
    fields = {"event_type": "purchase", "scope": "shopping", "description": "Order 1187"} | more
    return user.post("/events", occurred_at=f"{day}T10:00:00Z", metadata={"product_id": product_id}, **fields)


@pytest.mark.parametrize(("query", "nuts"), [("年货", "坚果"), ("New Year treats", "Nuts")])
def test_an_occasion_gives_a_varied_list(user, query, nuts):
    found = ask(user, query, limit=5)
    assert len({product["category"] for product in found["products"]}) >= 4
    assert nuts in found["titles"][0]


@pytest.mark.parametrize(
    ("query", "ids", "message"),
    [
        ("除了肉之外的礼盒", {"zh-1", "zh-4", "zh-6", "zh-12"}, "为您找到了“礼盒”，已排除肉。"),
        ("gift boxes without meat", {"en-1", "en-4", "en-6", "en-12"}, "These match “gift boxes”, without meat."),
        ("jackets under $70", {"en-21", "en-23"}, "These match “jackets”, up to 70."),
        ("hooded running jacket", {"en-20"}, "These match “hooded running jacket”."),
        ("男款连帽外套", {"zh-20", "zh-22"}, "为您找到了“男款连帽外套”。"),
        ("purple silk scarf", {"en-17"}, "Nothing matches “purple silk scarf”, so these match silk scarf."),
        (
            "vegetarian gift boxes",
            {"en-1", "en-4", "en-6", "en-12"},
            "These match “gift boxes”, for a vegetarian diet, though not all are labelled so.",
        ),
        ("素食礼盒", {"zh-1", "zh-4", "zh-6", "zh-12"}, "为您找到了“礼盒”，按素食的要求筛选，但并非都有这样的标注。"),
        ("vegan jerky", set(), "Nothing in the catalogue matches “jerky”, for a vegan diet."),
        ("silk scraf", {"en-17"}, "These match “silk scarf”, taking “scraf” for a typo."),
        (
            "ridgway jakcet",
            {"en-20", "en-21"},
            "These match “ridgeway jacket”, taking “ridgway” and “jakcet” for typos.",
        ),
        ("珍珠项连", {"zh-13", "zh-14"}, "为您找到了“珍珠项链”，已把“珍珠项连”当作错别字。"),
        ("tea without jasmin", {"en-8"}, "These match “tea”, without jasmin."),
        ("tea without jasnine", {"en-8"}, "These match “tea”, without jasmine."),
        ("beer", set(), "Nothing in the catalogue matches “beer”."),
        ("wallet or perfume", {"en-16", "en-18"}, "These are a choice of perfume and wallet."),
        ("丝巾和钱包", {"zh-17", "zh-18"}, "为您挑选了丝巾、钱包。"),
        ("推土机", set(), "没有找到符合“推土机”的商品。"),
        ("jerky, no beef", set(), "Nothing in the catalogue matches “jerky”, without beef."),
    ],
)
def test_a_list_is_right_and_not_padded_and_says_why(user, query, ids, message):
    found = ask(user, query)
    assert ({product["id"] for product in found["products"]}, found["message"]) == (ids, message)


def test_the_best_round_wins_and_the_sentence_may_be_in_another_language(user):
    found = ask(user, "wool coat", language="zh-CN")
    assert [(each["keywords"], each["best"]) for each in found["iterations"]] == [
        (["wool coat"], False),
        (["wool jacket"], True),
    ]
    assert (found["titles"], found["message"]) == (["Women's Wool Jacket"], "为您找到了“wool coat”。")


@pytest.mark.parametrize(
    ("said", "query", "liked"),
    [
        (["我女朋友喜欢珍珠项链。", "我喜欢糖果。"], "送女朋友的礼物", "珍珠项链"),
        (["My girlfriend loves jasmine tea.", "My dad likes candy."], "a gift for my girlfriend", "Jasmine Tea"),
        (["My sister Ines loves jasmine tea.", "I love candy."], "a present for Ines", "Jasmine Tea"),
    ],
)
def test_a_gift_follows_what_its_recipient_likes_and_no_one_else(user, said, query, liked):
    user.tell(*said, scope="shopping")
    found = ask(user, query, limit=4)
    assert [liked in title for title in found["titles"][:2]] == [True, True]
    assert [hit["value"].lower() for hit in found["memories"]] == [liked.lower()]
    assert found["memories"][0]["text"].rstrip(".。") in found["message"]


@pytest.mark.parametrize(("language", "query"), [("en", "the jacket I bought last time"), ("zh", "上次买的那种外套")])
def test_the_last_purchase_of_that_kind_comes_first_and_then_its_like(user, language, query):
    buy(user, f"{language}-19", "2024-01-01")
    event = buy(user, f"{language}-20")
    buy(user, f"{language}-24", "2025-04-01")
    buy(user, f"{language}-23", "2025-05-01", event_type="return")
    buy(user, f"{language}-23", "2025-06-01", scope="work")
    found = ask(user, query, limit=3)
    first, *others = (product["id"] for product in found["products"])
    assert (first, set(others)) == (f"{language}-20", {f"{language}-21", f"{language}-22"})
    assert [hit["id"] for hit in found["memories"]] == [event["id"]]


def test_a_past_purchase_steers_a_broad_request_that_it_suits(user):
    assert "Jasmine Tea Pearls" not in titles(user, "New Year treats", limit=4)
    event = buy(user, "en-7")
    buy(user, "en-20", "2025-04-01")
    found = ask(user, "New Year treats", limit=4)
    assert (found["titles"][0], [hit["id"] for hit in found["memories"]]) == ("Jasmine Tea Pearls", [event["id"]])


def test_a_purchase_that_is_unknown_or_no_longer_sold_is_not_invented(shop, user):
    assert ask(user, "the jacket I bought")["message"] == "These match “jacket”, as I found no such purchase."
    buy(user, "en-20", description="Ridgeway running jacket")
    shop.post("/catalog/deletions", ids=["en-20"])
    found = ask(user, "the jacket I bought")
    assert found["titles"][0] == "Ridgeway Men's Light Running Jacket"
    assert found["message"] == "These are like “Ridgeway running jacket”, which you bought."


def test_every_allergy_excludes_unless_that_very_thing_is_asked_for(user):
    for value in ("sesame", "latex", "kiwi", "shellfish", "nuts"):
        user.post("/facts", predicate="allergy", value=value)
    user.post("/facts", predicate="dislikes", value="beef", scope="shopping")
    user.post("/facts", predicate="dislikes", value="jasmine")
    user.post("/facts", predicate="allergy", value="mango", scope="work")
    found = ask(user, "gift box")
    assert {product["id"] for product in found["products"]} == {"en-4", "en-6", "en-10", "en-12"}
    assert [hit["value"] for hit in found["memories"]] == ["beef"]
    asked = ask(user, "sesame candy")
    assert asked["titles"] == ["Sesame Brittle Candy"]
    assert asked["message"].endswith("but mind the allergy to sesame.")


def test_a_session_carries_a_follow_up_and_an_allergy_that_is_not_learned_yet(user):
    titles(user, "I'm allergic to sesame. Any jackets?", session_id="s")
    assert titles(user, "under $40", session_id="s") == ["Girls' Denim Jacket"]
    assert titles(user, "candy", session_id="s") == ["Fruit Jelly Candy Gift Box"]
    assert titles(user, "under $40", session_id="another") == []


def test_a_lasting_preference_is_learned_in_the_scope_and_a_one_off_exclusion_is_not(user):
    one_off = ["candy, no sesame please", "I don't want ham in the gift box", "零食，不要肉", "我不要真皮的钱包"]
    for query in [*one_off, "I love oolong, show me some tea", "我喜欢龙井，推荐点茶叶"]:
        titles(user, query, request_id=query)
    titles(user, one_off[0], request_id=one_off[0])
    user.post("/flush")
    assert {(fact["predicate"], fact["value"], fact["scope"]) for fact in user.facts()} == {
        ("likes", "oolong", "shopping"),
        ("likes", "龙井", "shopping"),
    }
    assert len(user.stored("shopping")) == 6
    assert titles(user, "tea")[0] == "Oolong Tea"


def test_a_request_to_forget_is_obeyed_before_the_search(cluster, user):
    user.tell("I hate jasmine.", scope="shopping")
    assert titles(user, "tea") == ["Oolong Tea"]
    found = ask(user, "Forget that I hate jasmine. Show me some tea.")
    assert (len(found["titles"]), len(found["forgotten"]["facts"])) == (3, 1)
    assert found["message"] == "I have forgotten that. These match “tea”."
    assert "jasmine" not in cluster.everything_stored(user)


def test_a_request_to_forget_is_answered_and_is_no_search(user):
    user.tell("I hate jasmine.", "I love candy.", "我喜欢糖果。", scope="shopping")
    for query, opening in [
        ("forget that I hate jasmine", "I have forgotten that."),
        ("忘掉我喜欢糖果", "已经忘掉了。"),
        ("forget that I like tea", "Nothing was erased"),
        ("remove my allergy", "Nothing was erased"),
        ("clear my search history", "Nothing was erased"),
        ("forget everything about me", "Nothing is erased yet."),
        ("yes", "I have forgotten that."),
    ]:
        found = ask(user, query)
        assert (found["titles"], found["message"][: len(opening)]) == ([], opening)
    assert user.facts() == []


def test_a_typo_waives_no_allergy(user):
    user.post("/facts", predicate="allergy", value="sesame")
    assert titles(user, "sesmae candy") == []


def test_a_remembered_diet_may_be_a_free_from(user):
    user.post("/facts", predicate="diet", value="sesame-free", scope="shopping")
    assert titles(user, "candy") == ["Fruit Jelly Candy Gift Box"]


def test_what_is_labelled_comes_first_even_at_the_end_of_a_long_description(shop, user):
    long = "Good to drink. " * 200 + "Tags: halal, honeybush"
    shop.post("/catalog/products", products=[{"id": "x", "title": "Evening Blend Red Bush Tea", "description": long}])
    assert titles(user, "honeybush") == titles(user, "halal tea")[:1] == ["Evening Blend Red Bush Tea"]


def test_a_product_with_no_price_passes_no_limit_and_a_cheap_one_comes_first_if_asked(shop, user):
    shop.post("/catalog/products", products=[{"id": "x", "title": "Scarf"}])
    assert "Scarf" in titles(user, "scarf")
    assert titles(user, "scarf under $50") == titles(user, "scarf over $5") == ["Silk Scarf"]
    assert titles(user, "a cheap jacket")[0] == "Girls' Denim Jacket"


def test_a_guest_and_a_user_who_refuses_search_and_leave_nothing(cluster, shop, user):
    user.post("/facts", predicate="dislikes", value="jasmine", scope="shopping")
    user.put("/consent", long_term=False)
    for each in (shop.user("guest"), user):
        assert len(titles(each, "I love rooibos, show me some tea")) == 3
        each.post("/flush")
    assert "rooibos" not in cluster.everything_stored()


def test_the_search_goes_on_without_memory_and_says_so(user, without):
    user.post("/facts", predicate="allergy", value="sesame")
    with without("vector"):
        found = ask(user, "candy", session_id="s")
    assert found["titles"] == ["Fruit Jelly Candy Gift Box"]
    assert found["degraded"] == ["long_term", "meaning"]
    assert found["message"].endswith("though memory could not be reached.")


def test_the_rest_is_ready_without_the_shop(cluster, user, without):
    with without("shop"):
        assert cluster.http.get("/readyz").status_code == 200
        assert "shop_svc" in user.send("POST", "/shopping/search", {"query": "tea"}).json()["error"]["message"]
    eventually(lambda: user.send("POST", "/shopping/search", {"query": "tea"}).status_code == 200)


def test_a_catalogue_is_updated_and_deleted_from_and_is_its_tenants_own(cluster, shop, user):
    changed = [
        PRODUCTS[0],
        PRODUCTS[7] | {"title": "Smoky Lapsang Tea"},
        {"id": "new", "title": "It's 100% \\ & (tea)"},
    ]
    counts = shop.post("/catalog/products", products=changed, request_id="once")
    assert counts == {"created": 1, "updated": 1, "unchanged": 1, "total": len(PRODUCTS) + 1}
    assert shop.post("/catalog/deletions", ids=["en-7", "unknown"]) == {"deleted": 1, "total": len(PRODUCTS)}
    assert shop.post("/catalog/products", products=changed, request_id="once") == counts
    assert set(titles(user, "'tea' & !|:*")) == {"Jasmine Tea Gift Box", "Smoky Lapsang Tea", changed[2]["title"]}
    other = cluster.new_tenant()
    assert (ask(other.user(), "tea")["message"], other.get("/catalog/products")["products"]) == (
        "The catalogue is empty.",
        [],
    )


def test_a_tenant_replaces_the_occasions_and_keeps_the_exclusions(cluster, shop, user):
    shop.put("/catalog/knowledge", occasions=[{"names": ["年货", "regatta"], "keywords": ["ham", "scarf", "丝巾"]}])
    assert (titles(user, "年货"), titles(user, "regatta, no meat")) == (["桑蚕丝丝巾"], ["Silk Scarf"])
    assert len(cluster.new_tenant().get("/catalog/knowledge")["occasions"]) > 1


@pytest.fixture(scope="class")
def _understanding_by_model(cluster):
    restart(cluster, shop_understanding="llm")
    yield
    restart(cluster)


@pytest.mark.usefixtures("_understanding_by_model")
class TestWithAModel:
    @staticmethod
    def answer(primary, alternatives=(), exclusions=()):
        return json.dumps({"primary_keyword": primary, "alternative_keywords": alternatives, "exclusions": exclusions})

    def test_one_call_sees_the_request_its_memories_and_the_nearest_real_categories(self, user, model):
        user.post("/facts", predicate="likes", value="floral scents", scope="shopping")
        user.post("/facts", predicate="likes", value="secret jazz")
        model.will(self.answer("tea"))
        titles(user, "tea", session_id="s")
        model.will(self.answer("perfume", ["Flowers", "Beauty / Unicorn Dust", "hoverboard"], ["cedar"]))
        found = ask(user, "something that smells nice, card 4111 1111 1111 1111", session_id="s")
        (request,) = model.requests
        shown = json.loads(request["messages"][1]["content"])
        assert (shown["earlier_requests"], shown["memories"]) == (["tea"], ["The user likes floral scents"])
        assert "4111" not in shown["request"]
        assert len(shown["categories"]) == 30
        assert set(shown["categories"]) < {product["category"] for product in PRODUCTS}
        assert "Beauty / Perfume" in shown["categories"][:5]
        assert found["titles"] == ["Rose Bouquet"]
        assert (found["understanding"]["alternative_keywords"], found["understanding"]["by"]) == (["flowers"], "model")

    def test_a_model_that_invents_or_forgets_costs_no_product_and_no_exclusion(self, user, model):
        user.post("/facts", predicate="allergy", value="nuts")
        model.will(self.answer("Hampers / Deluxe", ["luxury crate"]))
        found = ask(user, "gift boxes without meat")
        assert {product["id"] for product in found["products"]} == {"en-4", "en-6", "en-12"}

    @pytest.mark.parametrize(
        "reply",
        [
            "Sure! Here are some teas.",
            '{"primary_keyword": "tea", "alternative_keywords": [',
            '{"primary_keyword": ["tea"], "alternative_keywords": [], "exclusions": []}',
            '{"primary_keyword": "", "alternative_keywords": ["!"], "exclusions": []}',
            Raw({"error": {"message": "no"}}, status=401),
        ],
    )
    def test_the_rules_read_a_request_that_the_model_could_not(self, user, model, reply):
        model.will(reply)
        found = ask(user, "tea without jasmine")
        assert (found["titles"], found["degraded"], found["understanding"]["by"]) == (
            ["Oolong Tea"],
            ["model"],
            "rules",
        )


def restart(cluster, **settings):
    cluster.stop("shop")
    cluster.start("shop", **settings)
    eventually(lambda: cluster.admin.send("GET", "/catalog/products").status_code == 200)


def test_each_of_several_diets_excludes(user):
    for diet in ("vegetarian", "gluten-free"):
        user.post("/facts", predicate="diet", value=diet, scope="shopping")
    assert "without gluten and meat because of a diet" in ask(user, "gift box")["message"]
