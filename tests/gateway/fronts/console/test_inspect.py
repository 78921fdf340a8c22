"""The page "Inspect", in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.gateway.fronts.console.browsing import go

pytestmark = pytest.mark.slow


def test_user_is_found_by_a_part_of_the_id_and_the_search_outlasts_back(tenant, visit):
    for name in ("auth0|Émile-77", "bob"):
        tenant.user(name).say("Hello.")
    page = visit(tenant)
    page.get_by_label("Find a user by id").fill("  éMILE ")
    expect(page.get_by_role("table").get_by_role("link")).to_have_text(["auth0|Émile-77"])
    page.get_by_role("link", name="auth0|Émile-77").click()
    expect(page.get_by_role("button", name="Link for this user")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Find a user by id")).to_have_value("  éMILE ")
    expect(page.get_by_role("table").get_by_role("link")).to_have_count(1)


def test_unknown_user_is_said_to_be_so_and_is_not_made(tenant, visit):
    tenant.user("Adam").say("Hello.")
    page = visit(tenant)
    go(page, "inspect/ada")
    expect(page.get_by_text("There is no such user")).to_be_visible()
    expect(page.get_by_role("link", name="Adam")).to_be_visible()
    expect(page.get_by_role("button", name="Link for this user")).to_have_count(0)
    assert [each["id"] for each in tenant.get("/users")["users"]] == ["Adam"]
