"""What a release is given to store: a few rows of every kind, through its REST API."""

from tests.cluster import Api, Tenant

KEYS = {name: f"tm_fake-key-of-{name}" for name in ("bootstrap", "acme", "bank", "reviewer", "revoked")}
USERS = {"acme": ("ada", "李雷", "kim", "diets", "forgetful", "private", "waiting"), "bank": ("bo",)}
POLICIES = {
    "acme": {
        "time_zone": "Asia/Shanghai",
        "vocabulary": {"predicates": [{"name": "seat", "many": True, "type": "preference", "description": "A seat"}]},
        "templates_en": {"memories": "Acme knows:\n{memories}"},
        "templates_zh": {"session": "刚才：\n{turns}"},
    },
    "bank": {"activation": "reviewed", "candidate_days": 7, "episode_retention_days": 90},
}
# Each is sent with its path as its request id.
REPEATABLE = {
    "/users/ada/messages": {"session_id": "new", "messages": [{"role": "user", "content": "Good morning."}]},
    "/users/ada/facts": {"predicate": "seat", "value": "aisle", "pinned": True, "metadata": {"row": 7}},
    "/users/ada/events": {"event_type": "call", "description": "Booked a flight."},
    "/catalog/products": {
        "products": [
            {"id": "p1", "title": "Steel kettle", "category": "Home/Kitchen", "description": "1 litre", "price": 19.5},
            {"id": "p2", "title": "龙井绿茶", "category": "食品/茶"},
        ]
    },
}
FORGOTTEN_MESSAGE = {"id": "gone", "content": "My locker is behind the gazebo."}


def said(day, content, **more):
    return {"content": content, "created_at": f"{day}T09:00:00Z", **more}


def fill(admin):
    """Gives the secrets that the release made for `KEYS`, and its replies to `REPEATABLE`."""
    for name, policy in POLICIES.items():
        admin.post("/tenants", id=name, policy=policy)
    roles = {"acme": ("acme", "admin"), "revoked": ("acme", "app")}
    roles |= {"bank": ("bank", "admin"), "reviewer": ("bank", "reviewer")}
    keys = {name: admin.post("/keys", name=name, tenant=tenant, role=role) for name, (tenant, role) in roles.items()}
    acme, bank, reviewer = (Tenant(admin.http, keys[name]["secret"], name) for name in ("acme", "bank", "reviewer"))
    acme.delete(f"/keys/{keys['revoked']['id']}")
    Api(admin.http, acme.post("/links")["code"]).post("/links/redeem")

    _conversations(acme.user("ada"), acme.user("李雷"))
    replies = {path: acme.post(path, **body, request_id=path) for path, body in REPEATABLE.items()}
    acme.user("ada").post("/flush")
    acme.put("/catalog/knowledge", synonyms=[{"words": ["kettle", "boiler"]}])
    _people(acme.user("kim"))
    _values_that_add_up(acme.user("diets"))
    _forgetting(acme.user("forgetful"))
    _privacy(acme.user("private"), acme.user("erased"))
    _review(bank.user("bo"), reviewer)
    acme.user("waiting").say("I'm allergic to kiwi.", "我住在成都。")
    return {name: key["secret"] for name, key in keys.items()}, replies


def _conversations(ada, lei):
    ada.tell(said("2024-03-01", "I'm allergic to walnuts.", metadata={"channel": "app"}), session="old")
    ada.tell("I live in Lisbon.", "My password is not-a-real-one-123", session="new")
    ada.tell("I moved to Porto.", session="new")
    assert ada.chat("What am I allergic to?", session="new", long_term=True)["context"]["memories"]
    past = {"valid_from": "2020-01-01T00:00:00Z", "valid_to": "2021-01-01T00:00:00Z"}
    ada.post("/facts", predicate="owns", value="a canoe", **past)
    ada.post("/facts", predicate="goal", value="learn the oboe", confidence=0.1)  # under the floor, so it fades
    lei.tell({"content": "我住在厦门。", "name": "李雷"}, {"role": "assistant", "content": "好的。"})
    lei.tell("我喜欢绿茶。", session="购物/1", scope="shopping", time_zone="Asia/Tokyo")


def _people(kim):
    kim.tell(said("2024-05-01", "My sister Noor is allergic to lupins."), "I went to Kyoto with Noor last week.")
    kim.put("/profiles/sam", name="Sam", bio="Plays the cello.", preferences={"tea": "black"})
    kim.put("/profiles/sammy", name="Sammy")
    kim.put("/relationships/me/sam", relation_type="colleague")
    kim.put("/relationships/me/sam", relation_type="friend", strength=0.9, change={"reason": "They sail together."})
    kim.post("/events", event_type="meeting", description="Planned the regatta.", participant_ids=["sammy"])
    kim.post("/profiles/sammy/merge", into="sam")


def _values_that_add_up(user):
    user.tell("I'm vegetarian.", "Keep your answers short.", "I work as a nurse.")
    user.tell("I'm also gluten-free.", "Always reply in French.", "I also work as a tutor.")
    user.tell("Always reply in German.")  # this and the next are true replacements
    for diet in ("halal", "keto"):
        user.post("/facts", subject="max", predicate="diet", value=diet)


def _forgetting(user):
    user.tell("I'm allergic to quinces.", FORGOTTEN_MESSAGE, "I like jazz.")
    user.delete(f"/facts/{user.facts(predicate='allergy')[0]['id']}")
    user.delete("/sessions/s1/messages/gone")
    user.put("/relationships/me/x", relation_type="landlord")
    user.delete("/profiles/x")
    user.delete(f"/events/{user.post('/events', event_type='trip', description='Flew to Zanzibar.')['id']}")


def _privacy(private, erased):
    for user, text in ((private, "I live in Oslo."), (erased, "I live in Timbuktu.")):
        user.tell(text)
        user.put("/consent", long_term=False)
    erased.delete("")


def _review(bo, reviewer):
    bo.tell("I live in Bern.", "I like golf.", "I like chess.", "I like rowing.")
    ids = {fact["value"]: fact["id"] for fact in bo.get("/memory-candidates")["candidates"]}
    for value, decision in {"Bern": "confirmed", "golf": "confirmed", "chess": "rejected"}.items():
        bo.post(f"/memory-candidates/{ids[value]}/decisions", decision=decision)
    reviewer.post(f"/admin/customer-profile-candidates/{ids['Bern']}/reviews", decision="approved", reason="Checked.")
