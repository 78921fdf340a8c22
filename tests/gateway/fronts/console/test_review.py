"""Deciding on candidates, in Chromium: what a decision would do, who made it, and why."""

import pytest
from playwright.sync_api import expect

from tests.gateway.fronts.console.browsing import agree, go, press, region, row, top_dialog

pytestmark = pytest.mark.slow

QUEUE = "/admin/customer-profile-candidates"


@pytest.fixture
def bank(cluster):
    return cluster.new_tenant(activation="reviewed")


def confirmed(user, value, **fields):
    fact = user.post("/facts", value=value, **fields)
    return user.signed_in().post(f"/memory-candidates/{fact['id']}/decisions", decision="confirmed")["id"]


def candidate(page, value):
    return page.get_by_role("listitem").filter(has=page.locator(".value", has_text=value))


def test_reviewer_sees_what_a_value_would_replace_as_that_changes(bank, visit):
    leeds, _, bath = (
        confirmed(bank.user("ada"), city, predicate="city", valid_from=f"2024-0{month}-15T12:00:00Z")
        for month, city in enumerate(["Leeds", "York", "Bath"], 1)
    )
    bank.post(f"{QUEUE}/{leeds}/reviews", decision="approved")
    page, colleague = (visit(bank.as_role("reviewer"), timezone_id="UTC") for _ in range(2))
    expect(candidate(page, "York")).to_contain_text("said 15 Feb 2024 12:00:00Would replace Leeds · said 15 Jan 2024")
    press(candidate(colleague, "Bath"), "Approve")
    agree(colleague, "Approve")
    expect(candidate(colleague, "York")).to_contain_text("“Bath” is newer (said 15 Mar 2024")

    press(candidate(page, "York"), "Approve")  # in a list that is out of date
    expect(top_dialog(page)).to_contain_text("“Bath” is newer")
    expect(top_dialog(page)).not_to_contain_text("Leeds")
    agree(page, "Approve")
    expect(page.get_by_text("Approved, but only as history")).to_be_visible()
    assert [fact["id"] for fact in bank.user("ada").facts()] == [bath]
    press(candidate(colleague, "York"), "Reject")
    expect(colleague.get_by_text("It no longer waits")).to_be_visible()
    expect(colleague.get_by_text("The queue is empty")).to_be_visible()


def test_queue_is_counted_grouped_refreshed_and_worked_off_by_keyboard(bank, visit):
    for name, value in (("bo", "one"), ("ada", "three"), ("bo", "two")):
        confirmed(bank.user(name), f"note {value}")
    page = visit(bank.as_role("reviewer"))
    page.clock.install()
    page.reload()
    expect(page.get_by_text("Waiting: 3 · Users: 2")).to_be_visible()
    expect(region(page, "bo").locator(".value")).to_have_text(["note one", "note two"])
    candidate(page, "note one").get_by_role("button", name="Approve").focus()
    for following in ("note two", "note three"):
        page.keyboard.press("Enter")
        top_dialog(page)
        page.keyboard.press("Enter")
        expect(candidate(page, following).get_by_role("button", name="Approve")).to_be_focused()
    confirmed(bank.user("cy"), "note four")
    page.clock.fast_forward(16_000)
    expect(page.locator(".value")).to_have_text(["note three", "note four"])
    expect(page.get_by_text("Waiting: 2 · Users: 2")).to_be_visible()
    expect(candidate(page, "note three").get_by_role("button", name="Approve")).to_be_focused()


def test_admin_who_acts_through_a_users_link_is_named_everywhere(bank, visit):
    bank.user("ada").post("/facts", predicate="city", value="Leeds")
    bank.key = bank.post("/keys", role="admin", name="Dana")["secret"]
    admin = visit(bank)
    go(admin, "inspect/ada")
    press(admin, "Link for this user")
    acting = visit(top_dialog(admin).get_by_role("textbox").input_value())
    expect(acting.get_by_text("You are acting for ada")).to_be_visible()
    press(acting, "Confirm")
    expect(row(acting, "Leeds")).to_contain_text("In review")

    go(admin, "review")
    expect(row(admin, "Leeds")).to_contain_text("Confirmed by: Admin (Dana)")
    expect(row(admin, "Leeds")).to_contain_text("Not by the user")
    go(admin, "audit")
    for place, action in enumerate(["Candidate confirmed", "User's link opened", "User's link made"], 1):
        expect(admin.get_by_role("row").nth(place)).to_contain_text(f"{action}DanaAdminada")
    press(admin, "Show the fact")
    expect(row(top_dialog(admin), "an admin, for the user").first).to_contain_text("Dana")
    press(admin, "Close")

    (cookie,) = admin.context.cookies()
    press(admin, "Sign out")
    expect(admin.get_by_role("heading", name="Sign in")).to_be_visible()
    admin.context.add_cookies([cookie])
    for page in (admin, acting):
        page.reload()
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_user_reads_why_a_candidate_was_rejected(bank, visit):
    ada = bank.user("ada")
    bank.as_role("reviewer").post(
        f"{QUEUE}/{confirmed(ada, 'York')}/reviews", decision="rejected", reason="<b>No</b> lease"
    )
    turned_down = row(region(visit(ada), "Rejected or withdrawn"), "York")
    expect(turned_down).to_contain_text("Rejected by: Reviewer")
    expect(turned_down).to_contain_text("Reason: <b>No</b> lease")


def test_user_withdraws_a_candidate_and_a_confirmed_fact_where_no_one_reviews(cluster, visit):
    ada = cluster.new_tenant(activation="confirmed").user("ada")
    for city in ("Leeds", "York"):
        confirmed(ada, city, predicate="city")
    ada.post("/facts", value="a goat")
    page = visit(ada)
    for value in ("a goat", "York"):
        press(row(page, value), "Withdraw")
        agree(page, "Withdraw")
        expect(row(region(page, "Rejected or withdrawn"), value)).to_contain_text("Withdrawn by: User")
    expect(region(page, "What is known").locator(".value")).to_have_text(["Leeds"])
