"""Tenants, policy, keys, audit and parked jobs, in Chromium."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.cluster import Api, eventually
from tests.gateway.fronts.console.browsing import agree, go, press, region, row, top_dialog
from tests.gateway.fronts.console.test_every_page import FAULTS, NOT_ENGLISH, WORDS
from tiermem._fields import limits_of
from tiermem.v1.admin_service_pb2 import Policy

pytestmark = pytest.mark.slow


def line(page, text):
    return page.get_by_role("row").filter(has_text=text)


def test_key_needs_the_admins_own_is_shown_once_and_is_revoked(cluster, tenant, visit):
    page = visit(tenant, permissions=["clipboard-read"])
    go(page, "keys")
    press(page, "New key")
    page.get_by_label("Name").fill("Front desk")
    page.get_by_role("radio", name="Reviewer").check()
    for wrong in ("tm_wrong", "钥匙"):
        page.get_by_label("Your own key, again").fill(wrong)
        agree(page, "Create")
        expect(page.get_by_role("alert")).to_have_text("That is not the key that you signed in with.")
        expect(page.locator("[aria-disabled]")).to_have_count(0)
    page.get_by_label("Your own key, again").fill(tenant.key)
    agree(page, "Create")
    press(page, "Copy")
    made = Api(cluster.http, page.evaluate("navigator.clipboard.readText()"))
    assert made.get("/identity")["role"] == "reviewer"
    press(page, "Close")
    expect(page.locator("dialog")).to_have_count(0)
    assert made.key not in page.content()
    press(line(page, "Front desk"), "Revoke")
    agree(page, "Revoke")
    expect(region(page, "Revoked")).to_contain_text("Front desk")
    assert made.send("GET", "/identity").status_code == 401


def test_bootstrap_admin_makes_a_tenant_and_switches_and_no_other_admin_can(cluster, tenant, visit):
    tenant.user("ada").post("/facts", value="a green door")
    page = visit("/console/#/tenants")
    page.get_by_label("Key or token").fill(cluster.key)
    press(page, "Sign in")
    press(page, "New tenant")
    for name, complaint in (("Harbour", "lower-case"), (tenant.name, "has this id already")):
        page.get_by_label("Id:").fill(name)
        agree(page, "Create")
        expect(page.get_by_role("alert")).to_contain_text(complaint)
    page.get_by_label("Id:").fill(f"{tenant.name}-2")
    page.get_by_label("A fact becomes active").select_option("reviewed")
    agree(page, "Create")
    press(page, "New key")
    page.get_by_label("Name").fill("web")
    page.get_by_label("Your own key, again").fill(cluster.key)
    agree(page, "Create")
    identity = Api(cluster.http, page.get_by_label("Secret").input_value()).get("/identity")
    assert (identity["tenant"], identity["role"], identity["activation"]) == (f"{tenant.name}-2", "app", "reviewed")
    go(page, "tenants")
    press(page, "Switch by id")
    page.get_by_label("Id:").fill(tenant.name)
    agree(page, "Switch")
    expect(page.get_by_role("link", name="ada", exact=True)).to_be_visible()
    page.get_by_role("link", name=f"Tenant {tenant.name}").click()
    press(page.get_by_role("row").filter(has=page.get_by_text("default", exact=True)), "Switch")
    expect(page.get_by_role("link", name="Tenant default")).to_be_visible()
    expect(visit(tenant).get_by_role("link", name="Tenants")).to_have_count(0)


def leaves(message, prefix=""):
    for field in message.fields:
        if field.message_type and not field.is_repeated:
            yield from leaves(field.message_type, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, field


def test_policy_page_has_every_field_with_its_limits_meaning_and_default(tenant, visit):
    page = visit(tenant)
    go(page, "policy")
    fields = dict(leaves(Policy.DESCRIPTOR))
    assert sorted(page.locator(".setting code").all_inner_texts()) == sorted(fields)
    ranges = page.evaluate(
        "import('./js/pages/policy/settings.js').then(all => all.settings().map(one => [one.path, one.min, one.max]))"
    )
    limits = {name: limits_of(field) for name, field in fields.items()}
    assert {name: (least, most) for name, least, most in ranges if most} == {
        name: (each.min, each.max) for name, each in limits.items() if each.HasField("max")
    }
    expect(row(page, "candidate_days")).to_contain_text("waits this long for a decision.Default: 30")


def test_policy_is_changed_field_by_field(tenant, visit):
    def saved():
        return tenant.get(f"/tenants/{tenant.name}")["policy"]

    before = tenant.set_policy(half_life_days={"fact": 100}, fade_floor=0.1)["policy"]
    page = visit(tenant)
    go(page, "policy")
    page.get_by_label("Retries for a summary").fill("9")
    press(page, "Save…")
    expect(page.get_by_label("Retries for a summary")).to_be_focused()
    expect(row(page, "summary_retries")).to_contain_text("Enter a whole number from 0 to 3.")
    typed = {"Retries for a summary": "2", "Never learn": "Health.", "Half-life of a goal": "30", "Time zone": "Mars"}
    for label, text in (typed | {"Days to keep messages": "90"}).items():
        page.get_by_label(label).fill(text)
    page.get_by_label("Store tools' results").check()
    page.get_by_label("Every scope").uncheck()
    page.get_by_label("These scopes").fill("shopping\n")
    press(page, "Add a predicate")
    page.keyboard.type("shoe_size")
    press(row(page, "fade_floor"), "Use the default")
    go(page, "keys")
    go(page, "policy")
    elsewhere = tenant.set_policy(candidate_days=7, half_life_days={"fact": 50})["policy"]
    press(page, "Save…")
    expect(top_dialog(page)).to_contain_text("Every message over 90 days old will be deleted.")
    agree(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Time zone:")
    assert saved() == elsewhere
    agree(page, "Cancel")
    page.get_by_label("Time zone").fill("Asia/Shanghai")
    press(page, "Save…")
    agree(page, "Save")
    expect(page.get_by_text("Unsaved changes")).to_be_hidden()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert {name: value for name, value in saved().items() if value != before[name]} == {
        "summary_retries": 2,
        "never_learn": "Health.",
        "half_life_days": {"fact": 50, "preference": 180, "goal": 30},
        "time_zone": "Asia/Shanghai",
        "episode_retention_days": 90,
        "store_tool_results": True,
        "learning_scopes": {"scopes": ["", "shopping"]},
        "vocabulary": {"predicates": [{"name": "shoe_size", "many": False, "type": None, "description": ""}]},
        "fade_floor": 0.2,
        "candidate_days": 7,
    }


def test_audit_list_is_in_words_links_to_its_items_and_is_filtered(cluster, tenant, visit):
    ada = tenant.user("ada")
    ada.key = tenant.post("/keys", role="app", name="Web")["secret"]
    ada.signed_in().put("/consent", long_term=False)
    cluster.clock.advance(days=3)
    tenant.set_policy(activation="confirmed")
    page = visit(tenant, timezone_id="UTC")
    go(page, "audit")
    actions = page.locator("td .badge")
    expect(line(page, "Consent refused")).to_contain_text("Userthrough Webada")
    page.get_by_label("Actor").select_option(label="Web")
    expect(actions).to_have_text(["Consent refused"])
    page.get_by_label("Actor").select_option(label="Anyone")
    yesterday = (cluster.clock() - timedelta(days=1)).date().isoformat()
    page.get_by_label("From").fill(yesterday)
    expect(actions).to_have_text(["Signed in", "Policy changed"])
    page.get_by_role("link", name="A fact becomes active: Once the user confirms it").click()
    expect(page.get_by_label("A fact becomes active")).to_be_focused()
    page.go_back()
    expect(actions).to_have_count(2)
    page.get_by_label("From").fill("")
    page.get_by_label("To", exact=True).fill(yesterday)
    page.get_by_label("Action").select_option(label="Key created")
    expect(actions).to_have_text(["Key created"] * 2)
    page.get_by_role("link", name="Web").click()
    page.get_by_role("link", name="Activity").click()
    expect(actions).to_have_text(["Consent refused"])


def crowd(cluster):
    """A tenant with long ids and every kind of entry. Its own words are Chinese, or look like generated ids."""
    tenant = cluster.new_tenant(activation="reviewed")
    cluster.admin.post("/tenants", id=f"{tenant.name}-{'0' * 47}")
    keys = [
        tenant.post("/keys", role=role, name="华东区客服中心第二班组的" * 4) for role in ("app", "reviewer", "admin")
    ]
    tenant.delete(f"/keys/{keys[0]['id']}")
    tenant.key = keys[2]["secret"]
    for number in range(9):
        user = tenant.user(f"{number}{'0a1b2c3d-' * 12}" if number % 2 else f"李雷{number}")
        for city in ("杭州", "厦门", "乌鲁木齐市天山区" * (1 + number)):
            fact = user.post("/facts", predicate="city", value=city)["id"]
            (user if number % 3 else user.signed_in()).post(
                f"/memory-candidates/{fact}/decisions", decision="confirmed"
            )
            if city == "厦门":
                tenant.post(f"/admin/customer-profile-candidates/{fact}/reviews", decision="approved")
    user.post("/links")
    tenant.delete(f"/keys/{keys[1]['id']}")
    tenant.user().signed_in().delete("")
    own = {"predicates": [{"name": "鞋码", "description": "常穿的鞋码"}]}
    tenant.set_policy(vocabulary=own, learn="记住尺码。" * 20, half_life_days={"goal": 30}, store_tool_results=True)
    park = """
        UPDATE tiermem.jobs SET due_at = now(), parked_at = now(), attempts = 8, last_error = repeat('feed.py:7 < ', 9),
            last_reason = 13 * (owner_id % 2)
        WHERE kind = 'index' AND due_at IS NULL AND owner_id IN (SELECT owner_id FROM tiermem.users WHERE tenant = $1)
        RETURNING true"""
    eventually(lambda: cluster.sql(park, tenant.name))
    return tenant


def walk(cluster, tenant, visit, **options):
    """Gives each page, and each dialog with an error in it, in turn."""
    page = visit("/console/", **options)
    for key in ("tm_wrong", cluster.key):
        page.locator("[name=credential]").fill(key)
        page.keyboard.press("Enter")
        page.wait_for_selector(".sidebar" if key == cluster.key else "[role=alert]")
        yield "sign-in", page
    go(page, "tenants")
    yield "tenants", page
    page.locator("main .spread button").first.click()
    page.locator("[name=id]").fill(tenant.name)
    with page.expect_navigation(url="**/inspect"):
        page.keyboard.press("Enter")
    page.get_by_role("link", name=tenant.name).wait_for()
    for route in ("review", "jobs", "audit", "policy", "keys"):
        go(page, route)
        yield route, page
    for route, typed in {"keys": {"name": "网站", "own": "0"}, "tenants": {"id": "default"}, "review": {}}.items():
        go(page, route)
        page.locator("main button.primary").first.click()
        for name, text in typed.items():
            top_dialog(page).locator(f"[name={name}]").fill(text)
        if typed:
            page.keyboard.press("Enter")
        page.wait_for_selector("dialog [role=alert]" if typed else "dialog")
        yield f"{route} dialog", page
    go(page, "policy")
    page.locator("#policy-time_zone").fill("火星")
    page.locator("#policy-activation").select_option("confirmed")
    page.locator(".unsaved .primary").click()
    page.locator("dialog .primary").click()
    page.wait_for_selector("dialog [role=alert]")
    yield "policy dialog", page


@pytest.mark.parametrize(("locale", "width"), [("zh-CN", 390), ("en-GB", 1280)])
def test_every_page_fits_and_in_chinese_has_no_english(cluster, visit, locale, width):
    faults, viewport = set(), {"width": width, "height": 800}
    for name, page in walk(cluster, crowd(cluster), visit, locale=locale, viewport=viewport):
        faults |= {(name, fault) for fault in page.evaluate(FAULTS)}
        if locale == "zh-CN":
            page.evaluate("document.querySelectorAll('datalist').forEach(zones => zones.remove())")
            texts = (re.sub(r"{\w+}", "", NOT_ENGLISH.sub("", text)) for text in page.evaluate(WORDS))
            faults |= {(name, text) for text in texts if re.search("[A-Za-z]{2}", text)}
    assert sorted(faults) == []
