"""What each release stored opens whole today. `record.py` makes the folders in `releases/`."""

import json
import re
import tempfile
from datetime import UTC, datetime

import pytest

from tests.cluster import Cluster, Tenant, eventually
from tests.tiermem_cli.processes import Rest, Up, tiermem
from tests.upgrade import differences, reads
from tests.upgrade.record import RELEASES, postgres
from tests.upgrade.sample import FORGOTTEN_MESSAGE, KEYS, POLICIES, REPEATABLE, USERS


@pytest.fixture(scope="module", params=sorted(folder.name for folder in RELEASES.iterdir()))
def release(request):
    return RELEASES / request.param


@pytest.fixture(scope="module")
def upgraded(release, new_database, redis_url, _run_store, cache_dir):
    """Today's services on the release's rows, at the time of its backup, so that nothing has decayed or expired."""
    url = restored(release, new_database())
    ago = datetime.now(UTC) - datetime.fromisoformat(recorded(release)["recorded_at"])
    with _run_store("milvus") as stores, tempfile.TemporaryDirectory() as sockets:
        cluster = Cluster(
            sockets, postgres_url=url, redis_url=redis_url, milvus_uri=stores.milvus_uri, cache_dir=cache_dir
        )
        cluster.clock.advance(seconds=-ago.total_seconds())
        with cluster:
            yield cluster


@pytest.fixture(scope="module")
def answers(release, upgraded):
    """Taken before any test writes."""
    keys = KEYS | {"bootstrap": upgraded.key}
    return {name: reads.read(upgraded.http, keys, name) for name in recorded(release)["reads"]}


@pytest.fixture
def acme(upgraded, answers):
    return Tenant(upgraded.http, KEYS["acme"], "acme")


def recorded(release):
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))


def restored(release, url):
    postgres("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--single-transaction", "-f", release / "dump.sql", url)
    return url


def like(old, new):
    """`new` without the fields that `old` lacks, and without the decay of an hour."""
    if isinstance(old, dict) and isinstance(new, dict) and old:
        return {name: like(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list):
        return [*map(like, old, new), *new[len(old) :]]
    return old if isinstance(old, float) and new == pytest.approx(old, abs=1e-3) else new


def as_imported(record):
    """No import takes the audit list, or a log entry that forgetting has blanked. It logs its own key as the actor."""
    if "episode" in record and not record["episode"]["extracted"]:
        del record["episode"]["extracted"]  # it may be by now
    if entry := record.get("change", {}).get("entry"):
        entry["original_actor"] = entry.pop("actor")
        if entry["field_name"] == "create" and entry["new_value"] is None:
            return None
    return None if "audit" in record else record


def test_dump_has_rows_in_every_table(release):
    dump = (release / "dump.sql").read_text(encoding="utf-8")
    assert set(re.findall(r"(?m)^COPY (\S+) .*\n(?!\\\.)", dump)) == set(re.findall(r"CREATE TABLE (\S+)", dump))


def test_every_read_gives_what_the_release_gave(release, answers):
    expected = recorded(release)["reads"]
    for difference in differences.SINCE.get(release.name, ()):
        difference(expected)
    for name, items in expected.items():
        assert like(items, answers[name]) == items, name


def test_keywords_find_what_they_found(release, acme):
    assert reads.searches(acme.http, KEYS) == recorded(release)["searches"]


@pytest.mark.parametrize(("message", "outdated"), [("I'm vegetarian.", False), ("Always reply in French.", True)])
def test_message_is_outdated_only_if_its_value_was_truly_replaced(acme, message, outdated):
    hits = acme.user("diets").search(message, kinds=["episode"])
    assert [hit["outdated"] for hit in hits if hit["text"] == message] == [outdated]


def test_key_works_unless_it_was_revoked(acme):
    assert acme.get("/identity")["tenant"] == "acme"
    assert Tenant(acme.http, KEYS["revoked"], "acme").send("GET", "/identity").status_code == 401


@pytest.mark.parametrize("path", REPEATABLE)
def test_request_id_is_still_a_repeat(release, acme, path):
    first, before = recorded(release)["replies"][path], acme.get("/users/ada/changes")
    assert like(first, acme.post(path, **REPEATABLE[path], request_id=path)) == first
    assert acme.get("/users/ada/changes") == before


def test_waiting_messages_are_learned_with_no_flush(upgraded, acme):
    upgraded.clock.advance(hours=1)
    eventually(lambda: acme.user("waiting").values() == ["kiwi", "成都"])


def test_what_was_forgotten_stays_forgotten(upgraded, acme):
    user = acme.user("forgetful")
    user.tell(FORGOTTEN_MESSAGE)  # a late retry
    acme.user("erased").tell("I live in Timbuktu.")  # their refusal outlasts them
    assert (user.stored(), user.values()) == (["I like jazz."], ["jazz"])
    assert re.findall("quince|gazebo|landlord|zanzibar|timbuktu", upgraded.everything_stored()) == []


def test_new_writes_build_on_old_rows(upgraded, acme):
    ada = acme.user("ada")
    ada.tell("I moved to Madrid.", session="new")
    assert ada.values(predicate="city") == ["Madrid"]
    assert ada.values(predicate="city", include_expired=True) == ["Lisbon", "Madrid", "Porto"]
    assert [product["id"] for product in ada.post("/shopping/search", query="boiler")["products"]] == ["p1"]
    assert acme.get("/catalog/knowledge")["synonyms"] == [{"words": ["kettle", "boiler"]}]
    assert acme.post("/keys", role="app")["secret"]

    reviewer = Tenant(upgraded.http, KEYS["reviewer"], "bank")
    (waiting,) = reviewer.get("/admin/customer-profile-candidates")["candidates"]
    reviewer.post(f"/admin/customer-profile-candidates/{waiting['id']}/reviews", decision="approved")
    assert Tenant(upgraded.http, KEYS["bank"], "bank").user("bo").values() == ["Bern", "golf"]


@pytest.mark.parametrize("name", USERS["acme"])
def test_export_of_the_release_imports_whole(release, upgraded, answers, name):
    header, *records = recorded(release)["reads"][f"acme /users/{name}/export"]
    tenant = upgraded.new_tenant(**POLICIES["acme"])
    sent = [record for record in records if record.keys().isdisjoint({"fact", "audit"})]
    assert tenant.user(name).post("/import", records=[*sent, header])["skipped"] == []
    exported = reads.read(upgraded.http, {"new": tenant.key}, f"new /users/{name}/export")
    kept = [header, *filter(None, map(as_imported, records))]
    assert [old for old in kept if not any(like(old, new) == old for new in exported)] == []


@pytest.mark.slow
def test_command_restores_the_backup_and_rebuilds_its_vectors(release, new_database, tmp_path):
    """This runs by the real clock, so it asks only for what never fades."""
    postgres("pg_dump", "--format=custom", f"--file={tmp_path / 'backup'}", restored(release, new_database()))
    assert tiermem("restore", tmp_path / "backup", "--data-dir", tmp_path / "data").returncode == 0
    with Up(tmp_path) as up:
        acme = Rest(up.ready().http_port, KEYS["acme"])
        assert tiermem("reindex", "--data-dir", up.data).returncode == 0
        found = acme.post("ada", "search", query="坚果过敏", kinds=["fact"])  # it shares no word with the fact
        assert (found["results"][0]["value"], found["degraded"]) == ("walnuts", [])
