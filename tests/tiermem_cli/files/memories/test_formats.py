"""From a file's bytes to records, with no server."""

import io
import json
import zipfile
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tiermem_cli.errors import CommandError
from tiermem_cli.files import json_files
from tiermem_cli.files.json_files import Fault
from tiermem_cli.files.memories import archive, container, formats
from tiermem_cli.files.memories.records import LeftOut, Notice, Record

NOON = datetime(2024, 5, 31, 12, tzinfo=UTC)
HELLO = {"role": "user", "content": "Hello"}
MEMORY = {"id": "m1", "memory": "喜欢普洱茶", "user_id": "bo", "created_at": "2024-05-31T05:00:00-07:00"}


def read(data, kind=Record):
    data = data if isinstance(data, bytes) else (data if isinstance(data, str) else json.dumps(data)).encode()
    _, readings = formats.read(container.unpack(io.BytesIO(data), "f").parts, "f")
    return [each for each in readings if isinstance(each, kind)]


def lines(*values):
    return "".join(f"{json.dumps(value, ensure_ascii=False)}\n" for value in values)


def episodes(data):
    return [record.content["episode"] for record in read(data)]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as packed:
        for name, value in members.items():
            packed.writestr(name, json.dumps(value))
    return buffer.getvalue()


def conversation(*turns, **more):
    """Each turn is its id, its parent's, a role, parts, and further fields. The last is the current one."""
    mapping = {"root": {"parent": None, "message": None}}
    for name, parent, role, parts, extra in turns:
        message = {"author": {"role": role}, "create_time": None, "content": {"content_type": "text", "parts": parts}}
        mapping[name] = {"parent": parent, "message": message | extra}
    return {"id": "c1", "create_time": NOON.timestamp(), "mapping": mapping, "current_node": turns[-1][0]} | more


CHAT = conversation(
    ("context", "root", "user", ["Hidden"], {"metadata": {"is_visually_hidden_from_conversation": True}}),
    ("edited", "context", "user", ["I live in Oslo."], {}),
    ("asked", "context", "user", [{"asset_pointer": "x"}, "I live in Graz.", {"text": "Spoken."}], {}),
    ("call", "asked", "assistant", ["Lives in Graz"], {"recipient": "bio"}),
    ("result", "call", "tool", ["Saved"], {}),
    ("reply", "result", "assistant", ["Nice."], {"create_time": NOON.timestamp() + 5}),
)


@pytest.mark.parametrize(
    "data",
    [[CHAT], zipped({"conversations.json": [CHAT]}), zipped({"x/conversations-001.json": [CHAT], "user.json": {}})],
    ids=["json", "zip", "zip in parts"],
)
def test_chatgpt_gives_what_was_said_on_the_kept_branch(data):
    asked, reply = episodes(data)
    assert asked["message"] == {
        "id": "asked",
        "role": "user",
        "content": "I live in Graz.\nSpoken.",
        "created_at": NOON,
    }
    assert reply["message"]["created_at"] == NOON.replace(second=5)
    assert reply["answers"] == {"session_id": "c1", "message_id": "asked"}
    assert read(data, LeftOut)[0].count == 3


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        (CHAT | {"current_node": None}, "no telling which branch"),
        (CHAT | {"current_node": "gone"}, "does not lead to the start"),
        (conversation(("a", "a", "user", ["Loop"], {})), "does not lead to the start"),
        (CHAT | {"mapping": []}, "mapping is not a JSON object"),
    ],
)
def test_a_broken_conversation_is_named_and_the_next_is_read(broken, reason):
    (fault,) = read([broken, CHAT], Fault)
    assert (fault.place, reason in fault.reason, len(read([broken, CHAT]))) == ("item 1", True, 2)


@pytest.mark.parametrize(
    "data",
    [
        [MEMORY],
        {"results": [MEMORY]},
        {"count": 1, "next": None, "results": [MEMORY]},
        lines(MEMORY),
        json.dumps({"results": [MEMORY]}, indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
    ],
)
def test_each_shape_of_mem0s_export_reads_the_same(data):
    (record,) = read(data)
    assert (record.user, read(data, Notice)) == ("bo", [])
    assert record.content["statement"] == {
        "id": "e55b76ce-491e-5a13-bb00-4dc67db107da",  # fixed, or files that were imported before would look new
        "predicate": "note",
        "extract": True,
        "value": "喜欢普洱茶",
        "scope": "",
        "source_type": "file",
        "source_id": "mem0:m1",
        "metadata": {},
        "said_at": NOON,
    }


def test_mem0s_agent_run_and_expiry_are_kept():
    more = {"agent_id": "coach", "run_id": "r1", "metadata": {"weight": 0.5}, "expiration_date": "2024-06-30"}
    statement = read([MEMORY | more])[0].content["statement"]
    assert (statement["scope"], statement["metadata"]) == ("coach", {"run_id": "r1", "weight": 0.5})
    assert statement["valid_to"] == datetime(2024, 7, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    "data",
    [[MEMORY] * 20, {"results": [MEMORY], "next": "page 2"}, lines({"results": [MEMORY] * 20}, {"results": [MEMORY]})],
)
def test_a_mem0_export_that_looks_cut_off_is_warned_of(data):
    assert ["may be cut off" in notice.text for notice in read(data, Notice)] == [True]


def test_own_export_sends_each_header_last_and_nothing_that_is_for_readers():
    headers = [{"tiermem_export": {"format": 1, "user": user}} for user in ("ada", "bo")]
    data = lines(headers[0], {"statement": {}}, {"fact": {}}, {"audit": {}}, headers[1], {"episode": {}})
    assert [(record.place, record.user) for record in read(data)] == [
        ("line 2", "ada"),
        ("line 1", "ada"),
        ("line 6", "bo"),
        ("line 5", "bo"),
    ]


def test_a_conversation_on_one_line_gives_its_messages_their_user_session_and_time():
    parts = [{"type": "text", "text": "Look"}, {"type": "image_url", "image_url": {"url": "x"}}]
    messages = [{"role": "system", "content": "Be brief"}, {"role": "user", "content": parts}, {"role": "assistant"}]
    (record,) = read(lines({"user_id": 7, "id": "c9", "created_at": 1717156800, "messages": messages}))
    episode = record.content["episode"]
    assert (record.place, record.user, episode["session_id"]) == ("line 1, messages[1]", "7", "c9")
    assert (episode["message"]["content"], episode["message"]["created_at"]) == ("Look", NOON)


@pytest.mark.parametrize(
    "time", ["2024-05-31 12:00", "May 31, 2024 12:00 PM", "2024/05/31 20:00 +08:00", 1717156800000]
)
def test_other_spellings_of_a_time_give_the_same_record(time):
    assert read(lines(HELLO | {"timestamp": time})) == read(lines(HELLO | {"created_at": "2024-05-31T12:00:00Z"}))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"{broken", "It is not JSON"),
        (b'{"role": "user", "content": "caf\xe9"}', "It is not UTF-8"),
        (b'"text"', "It is not a JSON object"),
        (b'{"a":' * 5000, "It is nested too deeply"),
        (b'{"role": "human", "content": "Hi"}', "role is missing, or is none of"),
        (b'{"role": "user", "text": "Hi"}', "content is missing"),
        (b'{"role": "user", "content": "Hi", "time": "01/02/2024"}', "time is '01/02/2024', which may be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_and_changes_no_other_record(line, reason):
    data = line + b"\n" + lines(HELLO, HELLO).encode()
    (fault,) = read(data, Fault)
    assert (fault.place, fault.reason[: len(reason)]) == ("line 1", reason)
    assert episodes(data) == episodes(lines(HELLO, HELLO))


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (" \n", "is empty"),
        ({"results": []}, "holds no records"),
        ("name,city\nAda,Graz\n", "no format that the import knows"),
        (lines(HELLO).encode("utf-16"), "save it as UTF-8"),
        (b'[{"memory": "caf\xe9"}]', "Save the file as UTF-8"),
        (json.dumps([MEMORY, MEMORY])[:-9], "cut off or not JSON after item 1"),
        ("[" * 5000, "nested too deeply"),
        ({"tiermem_export": {"format": 2}}, "Upgrade Tiermem"),
        (zipped({"user.json": {}}), "holds no conversations.json"),
        (zipped({"conversations.json": [CHAT]})[:-30], "damaged or incomplete zip"),
        (zipped({"conversations.json": [CHAT]}, zipfile.ZIP_BZIP2), "packed in an unusual way"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(data, complaint):
    with pytest.raises(CommandError, match=complaint):
        read(data)


def test_an_archive_that_unpacks_past_the_limit_is_refused_even_if_it_understates_its_size(monkeypatch):
    monkeypatch.setattr(archive, "MOST_UNPACKED_BYTES", 10_000)
    data = bytearray(zipped({"conversations.json": [CHAT] * 50}))
    with pytest.raises(CommandError, match="unpacks to over the limit"):
        read(bytes(data))
    size_at = data.index(b"PK\x01\x02") + 24
    data[size_at : size_at + 4] = (5000).to_bytes(4, "little")
    with pytest.raises(CommandError, match="damaged"):
        read(bytes(data))


def test_a_piece_past_the_limit_is_never_held_whole(monkeypatch):
    monkeypatch.setattr(json_files, "MOST_PIECE_BYTES", 2**19)
    huge = HELLO | {"content": "x" * 2**20}
    assert [each.place for each in read(lines(huge, HELLO), Fault | Record)] == ["line 1", "line 2"]
    with pytest.raises(CommandError, match="item 2: it is over the limit"):
        read([HELLO, huge])


@pytest.mark.parametrize("write", [json.dumps, lambda values: lines(*values)], ids=["document", "lines"])
def test_records_come_before_a_big_file_is_read_to_its_end(write):
    opened = container.unpack(io.BytesIO(write([MEMORY] * 20_000).encode()), "f")
    next(formats.read(opened.parts, "f")[1])
    assert opened.position() < opened.size / 4


@pytest.mark.parametrize("size", range(1, 14))
def test_half_a_character_in_a_document_is_replaced_wherever_a_read_ends(monkeypatch, size):
    monkeypatch.setattr(json_files, "_READ_BYTES", size)
    (episode,) = episodes([HELLO | {"content": "a😀😀\ud83d b\udc00 \\ud83d"}])
    assert episode["message"]["content"] == "a😀😀\ufffd b\ufffd \\ud83d"


MESSAGES = st.fixed_dictionaries(
    {"role": st.sampled_from(["user", "assistant"]), "content": st.just("Yes") | st.text(min_size=1).filter(str.strip)}
)


@given(st.lists(MESSAGES, min_size=1), st.sampled_from(["\n", "\r\n", "\r", "\n \n"]), st.sampled_from(["", "\ufeff"]))
def test_however_messages_are_saved_each_keeps_its_text_and_an_id_of_its_own(messages, ending, mark):
    found = episodes(mark + lines(*messages).replace("\n", ending))
    assert found == episodes(messages) == episodes([*messages, HELLO])[:-1]
    assert [each["message"]["content"] for each in found] == [each["content"] for each in messages]
    assert len({each["message"]["id"] for each in found}) == len(messages)


JUNK = st.sampled_from([None, True, -1, 1e308, 10**30, "", "x", "\ud83d", "\udc00", [], [[]], [None], {}, {"text": 1}])


@st.composite
def spoiled(draw, value):
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 4)) == 4:
        return draw(JUNK)
    place, copy = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value)))), value.copy()
    copy[place] = draw(spoiled(value[place]))
    return copy


@settings(max_examples=300)
@given(
    st.sampled_from([CHAT, MEMORY, HELLO, {"messages": [HELLO]}]).flatmap(
        lambda good: st.tuples(st.just(good), spoiled(good))
    )
)
def test_a_spoiled_record_never_costs_its_neighbour(pair):
    good, bad = pair
    found = read(f"{json.dumps(good)}\n{json.dumps(bad)}\n")
    assert found[: len(read(lines(good)))] == read(lines(good))
    assert read([bad, good])[-1].place.startswith("item 2")


def nested(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as outer:
        for name, data in members.items():
            outer.writestr(name, data)
    return buffer.getvalue()


def test_privacy_portals_zips_are_read_inside_its_zip():
    parts = {
        f"User Online Activity/Conversations__u-{n}.zip": zipped({f"conversations-00{n}.json": [CHAT]}) for n in (1, 2)
    }
    assert len(episodes(nested(parts | {"User Online Activity/Files__u.zip": b"never opened"}))) == 4
    with pytest.raises(CommandError, match="holds no conversations"):
        read(nested({"a.zip": nested({"b.zip": zipped({"conversations.json": [CHAT]})})}))


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("It is cold. \ue200cite\ue202turn0search3\ue202turn1news0\ue201 Dress up.", "It is cold. Dress up."),
        ('Visit \ue200entity\ue202["city","Turku","finland"]\ue201 in May.', "Visit Turku in May."),
        ("\ue203It is cold.\ue204 \ue200filecite\ue202turn0file0\ue201\ue206", "It is cold."),
        ("It is cold【4:0†source】. :contentReference[oaicite:1]{index=1}", "It is cold."),
        ("【重要】Keep this.", "【重要】Keep this."),
    ],
)
def test_chatgpts_citation_markers_are_taken_out(written, kept):
    (reply,) = episodes([conversation(("reply", "root", "assistant", [written], {}))])
    assert reply["message"]["content"] == kept


def test_chatgpt_conversation_that_is_not_to_be_remembered_or_has_no_mapping_is_counted():
    data = [{"id": "c0"}, CHAT | {"is_do_not_remember": True}, {"id": "c2", "mapping": None}]
    assert (episodes(data), [fault.place for fault in read(data, Fault)]) == ([], ["item 1", "item 3"])
    assert read(data, LeftOut) == [LeftOut(1, "conversation", "marked as not to be remembered")]


def claudes(name, sender, text, parent=None, blocks=()):
    message = {"uuid": name, "sender": sender, "text": text, "content": list(blocks), "created_at": NOON.isoformat()}
    return message | ({"parent_message_uuid": parent} if parent else {})


def test_claude_gives_the_words_on_the_last_branch_without_reasoning_or_tools():
    blocks = [
        {"type": "thinking", "thinking": "Hm."},
        {"type": "tool_use", "name": "x"},
        {"type": "text", "text": "Nice."},
    ]
    messages = [
        claudes("old", "human", "I live in Oslo.", "00000000"),
        claudes("old reply", "assistant", "Cold.", "old"),
        claudes("new", "human", "I live in Graz.", "00000000"),
        claudes("reply", "assistant", "Hm. This block is not supported. Nice.", "new", blocks),
    ]
    data = zipped({"users.json": [], "conversations.json": [{"uuid": "c1", "chat_messages": messages}]})
    assert [(each["message"]["role"], each["message"]["content"]) for each in episodes(data)] == [
        ("user", "I live in Graz."),
        ("assistant", "Nice."),
    ]
    assert read(data, LeftOut)[0].count == 2


def test_claudes_older_export_has_no_branches_and_one_bad_message_costs_only_itself():
    messages = [claudes("a", "human", "One."), claudes("b", "robot", "Two."), claudes("c", "Assistant", "Three.")]
    data = [{"uuid": "c1", "chat_messages": messages}, {"uuid": "c2", "chat_messages": []}]
    assert [each["message"]["content"] for each in episodes(data)] == ["One.", "Three."]
    assert [fault.place for fault in read(data, Fault)] == ["item 1, chat_messages[1]", "item 2"]


@pytest.mark.parametrize("as_file", [lambda talk: [talk], lines], ids=["array", "lines"])
@pytest.mark.parametrize(("asker", "model"), [("human", "gpt"), ("User", "assistant")])
def test_sharegpt_gives_what_the_two_said(as_file, asker, model):
    said = [
        ("system", "Be kind."),
        (asker, "I keep bees."),
        ("function_call", "{}"),
        ("observation", "1"),
        (model, "Nice."),
    ]
    data = as_file({"id": 7, "conversations": [{"from": who, "value": text} for who, text in said]})
    assert [(each["session_id"], each["message"]["role"], each["message"]["content"]) for each in episodes(data)] == [
        ("7", "user", "I keep bees."),
        ("7", "assistant", "Nice."),
    ]


def test_sharegpts_own_page_markup_becomes_text_and_a_users_html_stays():
    said = [("human", "<p>Fix this</p>"), ("gpt", '<div class="markdown prose"><p>Use &lt;b&gt; less.</p></div>')]
    data = [{"conversations": [{"from": who, "value": text} for who, text in said]}]
    assert episodes(data)[0]["message"]["content"] == "<p>Fix this</p>"
    assert episodes(data)[1]["message"]["content"].startswith("Use ")
