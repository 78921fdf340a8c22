import re
from pathlib import Path

import pytest

from gateway.fronts.rest.routes import SERVICES, routes_of
from scripts import protoc, settings_reference
from scripts.generate import ROOT, documents, update
from scripts.markdown import table
from svc_kit.settings import Settings


@pytest.fixture(scope="module")
def reference():
    return documents(protoc.compile_protos(ROOT / "protos").image)[Path("docs/reference/api.md")].decode()


def test_update_writes_what_is_wanted_and_removes_the_rest(tmp_path):
    (tmp_path / "gone").write_bytes(b"")
    update(tmp_path, {Path("gone"): None, Path("docs/new"): b""}, check=False)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["docs", "new"]


def test_check_names_what_is_stale_and_changes_nothing(tmp_path):
    for name in ("current", "edited", "left"):
        (tmp_path / name).write_bytes(b"1")
    wanted = {Path("current"): b"1", Path("edited"): b"2", Path("left"): None, Path("missing"): b"1"}
    with pytest.raises(SystemExit, match=r"^Out of date: edited, left, missing\. Run `make generate`\.$"):
        update(tmp_path, wanted, check=True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"1"] * 3


def test_api_reference_has_every_route(reference):
    assert [route for route in routes_of(SERVICES) if f"`{route.verb} {route.template}`" not in reference] == []


def test_api_reference_gives_a_field_its_limits_and_comment(reference):
    assert "| `limit` | integer | from 1 up to 200 | Default: 10. |" in reference
    assert "| `MODEL_UNSET` | No chat model is set. |" in reference


def test_each_link_in_the_api_reference_leads_to_one_heading(reference):
    anchors = [title.lower().replace(" ", "-") for title in re.findall(r"^#+ (.+)", reference, re.MULTILINE)]
    assert {link for link in re.findall(r"\]\(#(.+?)\)", reference) if anchors.count(link) != 1} == set()


def test_settings_reference_gives_default_range_and_meaning():
    row = "| `TIERMEM_SESSION_TURNS` | `10` | from 1 up to 200 | How many recent turns a prompt shows. |"
    assert row in settings_reference.render()
    assert [name for name, field in Settings.model_fields.items() if not field.description] == []


def test_table_escapes_bars_and_drops_an_empty_column():
    assert table(("A", "B", "C"), [("a|b", "", "c")]) == "| A | C |\n|---|---|\n| a\\|b | c |"
