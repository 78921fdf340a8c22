"""The playground, in Chromium."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.gateway.fronts.console.browsing import agree, go, play, press, region, row, top_dialog

pytestmark = pytest.mark.slow

STORE = "Recall and store"


@pytest.fixture
def page(tenant, visit):
    page = visit(tenant, timezone_id="Pacific/Kiritimati")
    go(page, "playground")
    return page


def gate(page):
    return region(page, "The memory gate")


def shop(page, request):
    page.get_by_label("Request", exact=True).fill(request)
    with page.expect_response("**/explain"):
        press(page, "Search and store")
    expect(page.locator("[aria-disabled]")).to_have_count(0)


@contextmanager
def extracting_with_the_model(cluster):
    cluster.stop("extractor")
    cluster.start("extractor", extractor="llm")
    try:
        yield
    finally:
        cluster.stop("extractor")
        cluster.start("extractor")


def test_gate_shows_what_this_message_alone_kept_replaced_and_ended(tenant, page):
    user = tenant.user("playground")
    play(page, "I live in Leeds.")
    assert tenant.get("/users")["users"] == []
    user.tell("I live in Leeds.", "I work at Acme.")
    user.say("I'm allergic to walnuts.", session="playground")
    play(page, "I live in York now.", STORE)
    lines = gate(page).get_by_role("listitem")
    assert sorted(" ".join(each.split()) for each in lines.all_inner_texts()) == [
        "Kept City York",
        "Replaced City Leeds",
    ]
    play(page, "I no longer work at Acme.", STORE)
    expect(lines).to_have_text(["EndedEmployer Acme"])


def test_gate_says_why_nothing_could_be_learned(tenant, page):
    tenant.user("ada").put("/consent", long_term=False)
    for user, why in (("ada", "consent is off"), ("guest", "A guest has no long-term memory")):
        page.get_by_label("User").fill(user)
        play(page, "I live in Leeds.", STORE)
        expect(gate(page)).to_contain_text(why)


def test_gate_lists_a_doubtful_fact_once_and_says_why_the_model_failed(cluster, model, page):
    doubtful = {"message": 1, "subject": "me", "predicate": "likes", "value": "zorbing", "quote": "zorbing"}
    with extracting_with_the_model(cluster):
        model.will(json.dumps({"facts": [doubtful | {"claimed": True, "lasting": True, "confidence": 0.5}]}))
        play(page, "Hm, zorbing.", STORE)
        expect(gate(page).get_by_role("listitem")).to_have_text(
            ["To confirmLikes zorbingconfidence just under the threshold"]
        )
        model.will(401)
        play(page, "The ferry was late.", STORE)
        expect(gate(page).get_by_role("alert")).to_contain_text("status 401")
        expect(gate(page)).not_to_contain_text("no fact was proposed")


def test_prompt_of_a_request_to_forget_is_the_one_that_a_chat_sends(cluster, model, visit):
    tenant = cluster.new_tenant(time_zone="Pacific/Pago_Pago")  # never on the same day as the browser
    user, request = tenant.user("playground"), "Please forget that I'm allergic to walnuts."
    user.tell("I'm allergic to walnuts.", "I'm allergic to shrimp.", session="playground")
    page = visit(tenant, timezone_id="Pacific/Kiritimati")
    go(page, "playground")
    play(page, request, STORE)
    expect(region(top_dialog(page), "Facts")).to_contain_text("walnuts")
    agree(page, "Cancel")
    shown = region(page, "The exact prompt").locator("pre").all_text_contents()
    assert user.values() == ["shrimp", "walnuts"]
    user.chat(request, session="playground")
    assert shown == [message["content"] for message in model.requests[0]["messages"]]


def test_request_to_forget_is_obeyed_once_it_is_agreed_to(tenant, page):
    user = tenant.user("playground")
    user.tell("I'm allergic to walnuts.")
    play(page, "Please forget that I'm allergic to walnuts. I live in Leeds.", STORE)
    agree(page, "Forget")
    expect(gate(page)).to_contain_text("This was forgotten:")
    expect(row(gate(page), "Kept")).to_contain_text("Leeds")
    assert user.values() == ["Leeds"]


def test_failed_request_leaves_nothing_of_the_last_users_report(tenant, page):
    tenant.user("playground").post("/facts", predicate="allergy", value="walnuts")
    play(page, "Suggest a snack.")
    expect(page.get_by_role("main")).to_contain_text("walnuts")
    page.get_by_label("User").fill("me")
    play(page, "Suggest a snack.")
    expect(page.get_by_role("alert")).to_contain_text("Name the user")
    expect(page.get_by_role("main")).not_to_contain_text("walnuts")


def test_failure_follows_a_change_of_language(page):
    page.get_by_text("Options").click()
    page.get_by_label("Time zone").fill("Mars/Base")
    play(page, "Where do I live?")
    press(page, "中文")
    expect(page.get_by_role("alert")).to_contain_text("无法识别这个时区。")
    press(page, "English")
    expect(page.get_by_role("alert")).to_contain_text("not an IANA time zone")
    expect(page.get_by_role("alert")).not_to_contain_text("时区")


def test_shop_follows_up_and_answers_a_request_to_forget(tenant, page):
    titles = {"Red scarf": 0, "Blue scarf": 12, "Red kettle": 30}
    products = [{"id": title, "title": title, "category": "Shop", "price": price} for title, price in titles.items()]
    tenant.post("/catalog/products", products=products)
    tenant.user("playground").post("/facts", predicate="allergy", value="walnuts")
    go(page, "playground/shop")
    shop(page, "scarf")
    expect(row(region(page, "Rounds"), "Chosen")).to_contain_text("scarf")
    shop(page, "in red")
    expect(region(page, "Products").get_by_role("listitem").first).to_have_text("Red scarfShop0.00")
    expect(region(page, "What it understood")).to_contain_text("scarf")
    shop(page, "Forget that I'm allergic to walnuts.")
    agree(page, "Forget")
    expect(region(page, "What was forgotten")).to_contain_text("walnuts")
    expect(region(page, "Products")).to_have_count(0)
