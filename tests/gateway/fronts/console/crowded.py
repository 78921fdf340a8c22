"""A user with much of everything, all in Chinese, and a walk through every page and dialog that shows it."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.gateway.fronts.console.browsing import go, loaded, top_dialog

USER = "用户-" + "0123456789" * 9
_RELATIONS = ["大学时代的室友兼合伙人", "同事", "邻居", "牙医", "房东", "表哥", "老师"]


def fill(tenant, now):
    user, later = tenant.user(USER), (now + timedelta(days=400)).isoformat()
    said = [
        "我住在杭州，对虾过敏。",
        "我妹妹小雨住在成都。",
        "我去年去了西藏。",
        "我最喜欢的食物是火锅。",
        "我养了一只猫。",
    ]
    user.tell(*said, {"role": "assistant", "content": "好的，我记住了。"}, session="会话" + "9876543210" * 6)
    user.tell("我搬到上海了。", {"role": "tool", "content": "上海今天多云。"}, session="闲聊", scope="shopping")
    user.tell("我现在住在苏州。", "请忘掉我养了猫。", session="其他")
    for number in range(15):
        user.put(
            f"/profiles/友{number}", name=f"欧阳娜娜扎西{number}", preferences={"口味": ["辣", "甜"], "素食": True}
        )
        user.put(
            f"/relationships/{'友1' if number in (2, 9) else 'me'}/友{number}", relation_type=_RELATIONS[number % 7]
        )
    user.put("/relationships/me/友3", relation_type="朋友", strength=0.9, note="很熟")
    user.put("/profiles/友4", bio="住在隔壁", preferences={"座位": {"火车": "靠窗"}})
    user.post("/profiles/友14/merge", into="友13")
    user.post("/events", event_type="聚餐", description="和大家吃饭", participant_ids=["me", "友1", "无名"])
    user.post("/facts", predicate="employer", value="远航公司", valid_from=later)
    fact = user.post("/facts", predicate="budget", value="三千元", valid_to=later)
    user.post("/facts", predicate="budget", value="三千元", pinned=True, source_type="photo", type="goal")
    user.patch(f"/facts/{fact['id']}", value="五千元")
    tenant.post("/catalog/products", products=[{"id": "1", "title": "茉莉花茶", "category": "饮品", "price": 30}])
    tenant.set_policy(activation="reviewed")
    for value in ("护士", "医生"):
        waiting = user.post("/facts", predicate="occupation", value=value)
    user.post(f"/memory-candidates/{waiting['id']}/decisions", decision="confirmed")
    tenant.post(f"/admin/customer-profile-candidates/{waiting['id']}/reviews", decision="approved")
    tenant.set_policy(activation="automatic")
    return user


def walk(tenant, user, visit, **options):
    """Yields each view's name and page, while it shows."""
    own, admin = visit(user, **options), visit(tenant, **options)
    for page in (own, admin):
        for address in page.locator(".sidebar nav a").evaluate_all("links => links.map(link => link.hash)"):
            go(page, address[2:])
            yield address[2:], page
            if page is own:
                yield from _dialog(page, f"{address[2:]} dialog", "button.danger")
    go(own, "conversations")
    yield from _dialog(own, "messages", "li button:not(.danger)")
    for tab, opener in {"facts": ".span", "people": ".other", "events": "li button", "messages": "li button"}.items():
        go(admin, f"inspect/{USER}/{tab}")
        yield f"inspect {tab}", admin
        yield from _dialog(admin, f"inspect {tab} dialog", opener)
    for tab in ("snapshots", "history"):
        go(admin, f"inspect/{USER}/{tab}")
        while (more := admin.locator(".paged > button")).is_visible():
            more.click()
            expect(admin.locator("[aria-disabled]")).to_have_count(0)
        yield f"inspect {tab}", admin
    go(admin, "inspect/用户")
    yield "no such user", admin
    yield from _playground(admin)
    tenant.set_policy(activation="reviewed")  # which makes candidates of the facts
    waiting = user.get("/memory-candidates")["candidates"][0]
    user.post(f"/memory-candidates/{waiting['id']}/decisions", decision="confirmed")
    for page, route in ((own, "memory"), (admin, "review")):
        go(page, route)
        yield f"{route} with candidates", page


def _dialog(page, name, opener):
    if (openers := page.locator(f"main {opener}")).count():
        openers.last.focus()
        page.keyboard.press("Enter")
        top_dialog(page)
        yield name, page
        page.keyboard.press("Escape")


def _playground(page):
    tries = {
        "recall": ("playground", USER, "给我妹妹小雨推荐一道菜吧。"),
        "gate": ("playground", USER, "我现在住在南京。"),
        "error": ("playground", "长" * 100, "你好。"),
        "shop": ("playground/shop", USER, "茉莉花茶"),
    }
    for name, (route, user, text) in tries.items():
        go(page, route)
        page.locator("[name=user]").fill(user)
        page.locator("[name=message], [name=query]").fill(text)
        with page.expect_response("**/explain"):
            page.locator("main [type=submit]").nth(1 if name == "gate" else 0).click()
        expect(page.locator("[aria-disabled]")).to_have_count(0)
        loaded(page)
        yield f"playground {name}", page
