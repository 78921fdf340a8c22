"""The reads that a release and its successors must answer alike. Each is named `KEY PATH`."""

import json
from urllib.parse import quote

from tests.cluster import Api, Tenant
from tests.upgrade.sample import USERS

_OF_A_USER = ("facts?include_expired=true", "sessions", "profiles", "relationships", "events", "consent", "export")
_KEYWORDS = {"ada": ("walnuts", "Lisbon", "aisle"), "李雷": ("厦门", "绿茶"), "kim": ("lupins", "cello", "regatta")}


def names(http, keys):
    yield "bootstrap /tenants"
    yield "reviewer /admin/customer-profile-candidates"
    yield from ("bank /users/bo/memory-candidates", "bank /users/bo/snapshots", "acme /catalog/products")
    yield from ("acme /users/ada/facts", "acme /users/ada/changes", "acme /users/forgetful/changes")
    yield from ("acme /users/erased/consent", "acme /users/kim/relationships/me/sam/history")
    for tenant, users in USERS.items():
        yield from (f"{tenant} /{path}" for path in ("identity", "keys", "users", "admin/audit"))
        for user in users:
            yield from (f"{tenant} /users/{user}/{path}" for path in _OF_A_USER)
            for session in Api(http, keys[tenant]).get(f"/users/{user}/sessions")["sessions"]:
                yield f"{tenant} /users/{user}/sessions/{quote(session['id'], safe='')}/messages"


def read(http, keys, name):
    """A list's items, an export's records, or else the one object. What an export itself leaves behind is left out."""
    key, path = name.split()
    response = Api(http, keys[key]).send("GET", path)
    assert response.status_code == 200, response.text
    if path.endswith("/export"):
        items = [json.loads(line) for line in response.text.split("\n") if line]
        del items[0]["tiermem_export"]["exported_at"]
    elif "next_page_token" in (reply := response.json()):
        assert not reply.pop("next_page_token")
        items = next(value for value in reply.values() if isinstance(value, list))
    else:
        items = [reply]
    return [item for item in items if item.get("audit", item).get("action") != "user.exported"]


def searches(http, keys):
    """The hits that hold each keyword. Their ranking is free to change."""
    found = {}
    for user, words in _KEYWORDS.items():
        for word in words:
            hits = Tenant(http, keys["acme"], "acme").user(user).search(word, scope="shopping", limit=50)
            found[word] = sorted([hit["kind"], hit["id"], hit["text"]] for hit in hits if word in hit["text"])
    return found
