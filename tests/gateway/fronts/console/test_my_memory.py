"""The page "My memory", in Chromium."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.gateway.fronts.console.browsing import agree, go, press, region, row, top_dialog

pytestmark = pytest.mark.slow


def values(page, title="What is known"):
    return region(page, title).locator(".value")


def correct(page, old, new):
    press(row(page, old), "Correct")
    top_dialog(page).get_by_role("textbox").fill(new)
    agree(page, "Save")


def test_forgetting_a_fact_lists_all_that_goes_and_all_of_it_leaves_the_page(user, visit):
    user.tell("I live in Valmiera. The ferry was late.")
    user.post("/facts", value="Valmiera has the best bakeries")
    user.post("/facts", predicate="pet", value="a goat")
    page = visit(user)
    press(row(page, "City"), "Forget")
    dialog = top_dialog(page)
    expect(region(dialog, "Facts").get_by_role("listitem")).to_have_text(
        ["City Valmiera", "Note Valmiera has the best bakeries"]
    )
    expect(region(dialog, "Messages")).to_contain_text("I live in Valmiera.The rest of this message stays.")
    assert len(user.values()) == 3
    agree(page, "Forget")
    expect(values(page)).to_have_text(["a goat"])


def test_correction_of_the_spelling_alone_is_made(user, visit):
    user.post("/facts", predicate="city", value="new york")
    page = visit(user)
    correct(page, "new york", "New York")
    expect(values(page)).to_have_text(["New York"])


def test_fact_says_that_it_begins_or_ends_later(cluster, tenant, user, visit):
    later = (cluster.clock() + timedelta(days=90)).isoformat()
    user.post("/facts", predicate="employer", value="Baltic Ferries", valid_from=later)
    user.post("/facts", predicate="city", value="Riga", valid_to=later)
    page, admin = visit(user), visit(tenant)
    go(admin, f"inspect/{user.name}")
    for value, state in (("Baltic Ferries", "Begins later"), ("Riga", "Ends later")):
        expect(row(page, value)).to_contain_text(state)
        expect(admin.get_by_role("button", name=value)).to_contain_text(state)


def test_filter_matches_the_words_on_the_screen_in_both_languages(user, visit):
    user.put("/profiles/p7", name="Ines")
    user.put("/relationships/me/p7", relation_type="sister")
    user.post("/facts", subject="p7", predicate="city", value="Porto")
    user.post("/facts", predicate="marital_status", value="single")
    user.post("/facts", predicate="favorite_food", value="laksa", scope="shopping")
    page = visit(user)
    for words, found in (("Ines (sister) · City", "Porto"), ("Marital status", "single")):
        page.get_by_role("searchbox").fill(words)
        expect(values(page)).to_have_text([found])
    press(page, "中文")
    for words, found in (("居住城市", "Porto"), ("最喜欢的食物 购物", "laksa"), ("婚姻", "single")):
        page.get_by_role("searchbox").fill(words)
        expect(values(page, "已记住的")).to_have_text([found])


def test_list_keeps_its_search_pages_and_height_after_an_action_and_after_back(user, visit):
    for number in range(30):
        user.post("/facts", value=f"shelf {number:02}")
    user.post("/facts", value="a ladder")
    page = visit(user)
    page.get_by_label("Filter facts").fill("SHELF")
    expect(values(page)).to_have_text([f"shelf {number:02}" for number in range(29, 4, -1)])
    press(page, "Show more")
    press(row(page, "shelf 02"), "Forget")
    agree(page, "Forget")
    expect(values(page)).to_have_count(29)
    expect(row(page, "shelf 01")).to_be_in_viewport()
    page.get_by_role("link", name="Privacy").click()
    expect(page.get_by_role("button", name="Download")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Filter facts")).to_have_value("SHELF")
    expect(values(page)).to_have_count(29)
    expect(row(page, "shelf 01")).to_be_in_viewport()


def test_with_consent_off_every_page_says_hidden_and_not_empty(tenant, user, visit):
    user.tell("My sister Ines lives in Porto.")
    user.put("/consent", long_term=False)
    tabs = [f"inspect/{user.name}/{tab}" for tab in ("facts", "people", "events", "messages", "history", "snapshots")]
    for page, routes in ((visit(user), ["memory", "people", "conversations"]), (visit(tenant), tabs)):
        for route in routes:
            go(page, route)
            expect(page.get_by_text("hidden, and not deleted")).to_be_visible()
            assert set(page.locator(".empty strong").all_inner_texts()) == {"Hidden"}, route
