"""How profiles and relationships read in a search or a prompt, and how a fact says whom it is about."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from fact_svc.store.writer import Writer
from language.text import has_han
from svc_kit.memory.policy import requires_approval
from svc_kit.memory.vocabulary import ME
from svc_kit.postgres.connections import Row


class Label(NamedTuple):
    subject_name: str = ""
    relation: str = ""


def profile_text(profile: Row) -> str:
    """Empty for a profile that says no more than its facts and relationships do."""
    details = "; ".join(filter(None, [profile["bio"], *_pairs(profile["preferences"])]))
    if not details and not (profile["stated"] and profile["name"]):
        return ""
    who = _called(profile["identity"], "", has_han(details + profile["name"]))
    heading = f"{profile['name']} ({who})" if profile["name"] not in ("", who) else who
    return _capitalised(f"{heading}: {details}" if details else heading)


def relationship_text(row: Row) -> str:
    chinese = has_han(row["relation_type"])
    start, end = (_called(row[f"{side}_identity"], row[f"{side}_name"], chinese) for side in ("from", "to"))
    if end.casefold() == row["relation_type"].casefold():  # known by nothing else
        sentence = f"{start}有{end}" if chinese else f"{start} has spoken of their {end}"
    else:
        sentence = (
            f"{end}是{start}的{row['relation_type']}" if chinese else f"{end} is {start}'s {row['relation_type']}"
        )
    return _capitalised(f"{sentence} ({row['note']})" if row["note"] else sentence)


def _called(identity: str, name: str, chinese: bool) -> str:
    return ("用户" if chinese else "the user") if identity == ME else name or identity


def _capitalised(text: str) -> str:
    return f"T{text[1:]}" if text.startswith("the user") else text


def _pairs(values: Mapping[str, Any]) -> list[str]:
    return [f"{name}: {_plain(value, has_han(name))}" for name, value in sorted(values.items())]


def _plain(value: Any, chinese: bool) -> str:
    """People read it too, so it has none of JSON's quotes and brackets."""
    if isinstance(value, dict):
        return f"({'; '.join(_pairs(value))})"
    if isinstance(value, list):
        return ", ".join(_plain(each, chinese) for each in value)
    if isinstance(value, bool) and chinese:
        return "是" if value else "否"
    return value if isinstance(value, str) else json.dumps(value)


async def label_of(writer: Writer, subject: str, scope: str) -> Label:
    if subject == ME:
        return Label()
    (row,) = await writer.db.rows(
        "label_of", subject=subject, scope=scope, trusts_extraction=not requires_approval(writer.policy)
    )
    return Label(**row)


async def render_people(writer: Writer, identity: str) -> None:
    """After a change of what the person is called."""
    await render_profile(writer, identity)
    for row in await writer.db.rows("relationships_to_render", seq=None, identity=identity):
        await _render(writer, "relationship", row, relationship_text(row))
    await relabel_facts(writer, identity)


async def render_profile(writer: Writer, identity: str) -> None:
    for row in await writer.db.rows("profiles_named", identities=[identity]):
        await _render(writer, "profile", row, profile_text(row))


async def render_relationship(writer: Writer, seq: int) -> None:
    (row,) = await writer.db.rows("relationships_to_render", seq=seq, identity=None)
    await _render(writer, "relationship", row, relationship_text(row))
    if row["from_identity"] == ME:
        await relabel_facts(writer, row["to_identity"])


async def relabel_facts(writer: Writer, subject: str) -> None:
    facts = await writer.db.rows("labels_of_facts", subject=subject) if subject != ME else []
    labels = {scope: await label_of(writer, subject, scope) for scope in {fact["scope"] for fact in facts}}
    stale = [fact for fact in facts if labels[fact["scope"]] != (fact["subject_name"], fact["relation"])]
    await writer.db.run_each(
        "label_fact",
        [{"seq": fact["seq"], "version": writer.next(), **labels[fact["scope"]]._asdict()} for fact in stale],
    )


async def _render(writer: Writer, kind: str, row: Row, text: str) -> None:
    text_seq = row["text_seq"]
    if text != row["text"]:
        text_seq = writer.next() if text else None
        if row["text_seq"]:
            await writer.add_tombstones(kind, [row["text_seq"]])
            # A reply that used the old words goes when the row does.
            await writer.db.run("follow_item", old_seq=row["text_seq"], new_seq=row["seq"])
    await writer.db.run(f"render_{kind}", seq=row["seq"], text=text, text_seq=text_seq, version=writer.next())
