"""What a turn adds to the app's system prompt."""

from collections.abc import Iterable

from gateway.handlers.build_context import Recalled
from gateway.prompt.lines import flatten
from gateway.prompt.templates import Templates
from gateway.request_context import RequestContext
from svc_kit.llm.client import ChatMessage
from tiermem.v1.memory_pb2 import FACT_STATUS_ACTIVE, FACT_STATUS_FADED, FACT_STATUS_SUPERSEDED, Forgotten


def instructions(
    ctx: RequestContext, templates: Templates, recalled: Recalled, forgotten: Forgotten | None, wants_summary: bool
) -> str:
    parts = [
        recalled.context.text,
        "" if forgotten is None else _forgetting_note(forgotten, templates, ctx),
        templates.summary_rule if wants_summary else "",
    ]
    return "\n\n".join(filter(None, parts))


def chat_prompt(system_parts: Iterable[str], message: str) -> list[ChatMessage]:
    """One system message, first, since some chat templates allow no other."""
    system = "\n\n".join(filter(None, system_parts))
    user: ChatMessage = {"role": "user", "content": message}
    return [{"role": "system", "content": system}, user] if system else [user]


def _forgetting_note(forgotten: Forgotten, templates: Templates, ctx: RequestContext) -> str:
    """It names only what the model could have been told anyway."""
    if not forgotten.facts and not forgotten.message_count:
        return templates.forgot_nothing
    usable = (FACT_STATUS_ACTIVE, FACT_STATUS_SUPERSEDED, FACT_STATUS_FADED)
    recalls = ctx.opened.long_term and ctx.policy.recall_long_term
    facts = "".join(f"{flatten(fact.text)}\n" for fact in forgotten.facts[:10] if recalls and fact.status in usable)
    return templates.forgot.format(count=forgotten.message_count) + (f"\n<erased>\n{facts}</erased>" if facts else "")
