"""What crosses the pages, in Chromium: signing in, the roles, and a fact's way from a message to erasure."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.cluster import eventually
from tests.gateway.fronts.console.browsing import agree, go, play, press, region, row

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
PAGES = {
    "user": ["memory", "people", "conversations", "privacy"],
    "reviewer": ["review"],
    "admin": ["inspect", "playground", "review", "jobs", "audit", "policy", "keys"],
}


def test_message_is_confirmed_approved_recalled_forgotten_and_its_user_erased(cluster, visit):
    bank = cluster.new_tenant(activation="reviewed")
    ada, admin = bank.user("ada"), visit(bank)
    admin.get_by_role("link", name="Send a first message in the playground").click()
    admin.get_by_label("User").fill("ada")
    play(admin, "I live in Valmiera.", "Recall and store")
    expect(row(region(admin, "The memory gate"), "Valmiera")).to_contain_text("To confirm")
    ada.post("/sessions/playground/end")  # from here on, only long-term memory can know it
    ada.say("The ferry was late again.", session="later")

    own = visit(ada)
    expect(row(own, "Valmiera").get_by_role("blockquote")).to_have_text("I live in Valmiera")
    press(own, "Confirm")
    expect(row(own, "Valmiera")).to_contain_text("In review")
    play(admin, "Where do I live?")
    expect(region(admin, "The exact prompt")).not_to_contain_text("Valmiera")

    reviewer = visit(bank.as_role("reviewer"))
    press(row(reviewer, "Valmiera"), "Approve")
    reviewer.get_by_label("Reason").fill("Matches her statement.")
    agree(reviewer, "Approve")
    expect(reviewer.get_by_text("The queue is empty")).to_be_visible()
    play(admin, "Where do I live?")
    expect(region(admin, "The exact prompt")).to_contain_text("Lives in: Valmiera")
    expect(region(admin, "Time in each tier")).to_contain_text("Long-term search")
    assert "Valmiera" in ada.context("Where do I live?")["text"]
    go(admin, "inspect/ada/snapshots")
    expect(row(admin, "Version 1")).to_contain_text("Valmiera")
    go(admin, "inspect/ada/facts")
    admin.get_by_role("button", name="Valmiera").click()
    expect(admin.get_by_role("dialog")).to_contain_text("Matches her statement.")

    own.reload()
    press(row(region(own, "What is known"), "Valmiera"), "Forget")
    expect(region(own.get_by_role("dialog"), "Messages")).to_contain_text("I live in Valmiera.")
    agree(own, "Cancel")
    assert ada.values() == ["Valmiera"]
    press(own, "Forget")
    agree(own, "Forget")
    expect(own.get_by_text("Nothing is known yet")).to_be_visible()
    assert "valmiera" not in cluster.everything_stored(ada)

    go(own, "privacy")
    press(own, "Erase…")
    own.get_by_label("Type “erase” to go on").fill("no")
    agree(own, "Erase")
    expect(own.get_by_role("alert")).to_be_visible()
    assert ada.stored("later") == ["The ferry was late again."]
    own.get_by_label("Type “erase” to go on").fill("erase")
    agree(own, "Erase")
    expect(own.get_by_role("heading", name="Your memory is erased")).to_be_visible()
    assert (bank.get("/users")["users"], own.context.cookies()) == ([], [])
    go(admin, "audit")
    expect(admin.get_by_role("row").nth(1)).to_contain_text("User erased")


def test_each_role_is_refused_the_others_pages(tenant, user, visit):
    page = visit("/console")
    for role, who in {"user": user, "reviewer": tenant.as_role("reviewer"), "admin": tenant}.items():
        with page.expect_response("**/session"):
            page.goto(who.post("/links")["path"])
        expect(page.locator(".sidebar nav a")).to_have_count(len(PAGES[role]))
        shown = []
        for name in dict.fromkeys(name for names in PAGES.values() for name in names):
            go(page, name)
            if not page.get_by_text("This page is for another role").count():
                shown.append(name)
                expect(page.get_by_role("alert")).to_have_count(0)
        assert sorted(shown) == sorted(PAGES[role])


def test_link_leaves_the_address_works_once_and_no_script_can_read_what_it_gave(tenant, visit):
    link = tenant.post("/links")["path"]
    page = visit(link)
    assert page.url.endswith("/console/")
    assert page.evaluate("[document.cookie, localStorage.length, sessionStorage.length]") == ["", 0, 0]
    entries = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    assert [entry["url"] for entry in entries if "code" in entry["url"]] == []
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("This link has been used")

    key = tenant.post("/keys", role="reviewer")
    page.get_by_label("Key or token").fill(key["secret"])
    page.keyboard.press("Enter")
    expect(page.get_by_text("The queue is empty")).to_be_visible()
    tenant.delete(f"/keys/{key['id']}")
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("alert")).to_contain_text("Your session has ended")


def test_user_corrects_rejects_withdraws_exports_and_pauses_and_a_reviewer_rejects(cluster, visit):
    bank = cluster.new_tenant(activation="reviewed")
    ada = bank.user("ada")
    city, job, _ = (
        ada.post("/facts", predicate=predicate, value=value)["id"]
        for predicate, value in (("city", "Leeds"), ("occupation", "baker"), ("pet", "a goat"))
    )
    for fact in (city, job):
        ada.post(f"/memory-candidates/{fact}/decisions", decision="confirmed")
    bank.post(f"/admin/customer-profile-candidates/{city}/reviews", decision="approved")
    page = visit(ada)
    for value, action in (("a goat", "Reject"), ("baker", "Withdraw")):
        press(row(page, value), action)
        agree(page, action)
        expect(row(region(page, "Waiting for a decision"), value)).to_have_count(0)
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.get_by_role("button", name="Correct").focus()  # by keyboard alone
    page.keyboard.press("Enter")
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.type("York\n")
    press(row(page, "York"), "Confirm")
    expect(row(page, "York")).to_contain_text("In review")
    reviewer = visit(bank.as_role("reviewer"))
    expect(row(reviewer, "York")).to_contain_text("Would replace Leeds")
    press(reviewer, "Reject")
    reviewer.keyboard.type("No proof of address.\n")
    expect(reviewer.get_by_text("The queue is empty")).to_be_visible()

    go(page, "privacy")
    with page.expect_download() as download:
        press(page, "Download")
    records = map(json.loads, Path(download.value.path()).read_text().splitlines())
    statuses = {each["fact"]["value"]: each["fact"]["status"] for each in records if "fact" in each}
    assert statuses == {"Leeds": "active", "baker": "withdrawn", "a goat": "rejected", "York": "rejected"}
    press(page, "Turn off")
    expect(page.get_by_role("button", name="Turn on")).to_be_visible()
    go(page, "memory")
    expect(page.get_by_text("Long-term memory is off")).to_be_visible()


def test_markup_shows_as_text_and_every_page_fits_a_phone_in_chinese(tenant, visit):
    user = tenant.user(f"岚/{MARKUP}")
    user.say(MARKUP + "long" * 80)
    user.post("/facts", value=MARKUP)
    user.put("/profiles/ines", name=MARKUP)
    user.put("/relationships/me/ines", relation_type=MARKUP)
    user.post("/events", event_type=MARKUP, description=MARKUP)
    inspect = "inspect/" + user.prefix.rpartition("/")[2]
    routes = {
        user: ["memory", "people", "conversations"],
        tenant: ["inspect", *(f"{inspect}/{tab}" for tab in ("facts", "people", "events", "messages", "history"))],
    }
    for who, own_routes in routes.items():
        page = visit(who, locale="zh-CN", color_scheme="dark", viewport={"width": 360, "height": 700})
        for route in own_routes:
            go(page, route)
            expect(page.locator("main .card").filter(has_text=MARKUP).first).to_be_visible()
            assert page.locator("main img, main b").count() == 0, route
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, route
    expect(page.get_by_role("link", name="调试台")).to_be_visible()
    press(page, "English")
    press(page, "Light theme")
    page.reload()
    expect(page.get_by_role("link", name="Playground")).to_be_visible()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_parked_job_is_retried(cluster, tenant, user, visit):
    user.tell("The ferry was late.")
    park = """
        UPDATE tiermem.jobs SET due_at = now(), parked_at = now(), attempts = 8, last_error = 'the disk is full'
        WHERE kind = 'index' AND due_at IS NULL AND owner_id = (SELECT owner_id FROM tiermem.users WHERE user_id = $1)
        RETURNING true"""
    eventually(lambda: cluster.sql(park, user.name))
    page = visit(tenant)
    go(page, "jobs")
    press(page.get_by_role("row").filter(has_text="the disk is full"), "Retry")
    expect(page.get_by_text("No job is parked")).to_be_visible()
    assert tenant.get("/admin/parked-jobs")["jobs"] == []
