"""What a turn adds to the app's system prompt."""

from collections.abc import Iterable, Sequence

from gateway.handlers.build_context import Recalled
from gateway.prompt.lines import flatten
from gateway.prompt.templates import Templates, templates_for
from gateway.request_context import RequestContext
from language.commands.finding import may_ask_to_forget
from svc_kit.llm.client import ChatMessage
from tiermem.v1.memory_pb2 import FACT_STATUS_ACTIVE, FACT_STATUS_FADED, FACT_STATUS_SUPERSEDED, Fact, Forgotten

_MOST_LISTED = 10


def instructions(
    ctx: RequestContext, message: str, recalled: Recalled, forgotten: Forgotten | None, wants_summary: bool
) -> str:
    templates = templates_for(message, ctx.policy)
    parts = [
        recalled.context.text,
        templates.forgot_unasked * may_ask_to_forget(message)
        if forgotten is None
        else _forgetting_note(forgotten, templates, ctx),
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
    usable = (FACT_STATUS_ACTIVE, FACT_STATUS_SUPERSEDED, FACT_STATUS_FADED)
    recalls = ctx.opened.long_term and ctx.policy.recall_long_term

    def listed(tag: str, facts: Sequence[Fact]) -> str:
        lines = "".join(
            f"{flatten(_line(fact))}\n" for fact in facts[:_MOST_LISTED] if recalls and fact.status in usable
        )
        return f"\n<{tag}>\n{lines}</{tag}>" if lines else ""

    notes = []
    if forgotten.facts or forgotten.message_count:
        notes.append(templates.forgot.format(count=forgotten.message_count) + listed("erased", forgotten.facts))
    if forgotten.ambiguous:
        notes.append(templates.forgot_ambiguous + listed("fitting", forgotten.ambiguous))
    if forgotten.awaits_confirmation:
        notes.append(templates.forgot_awaiting)
    return "\n".join(notes) or templates.forgot_nothing


def _line(fact: Fact) -> str:
    """Two people may have one name."""
    return f"{fact.text} ({fact.about.relation})" if fact.about.name and fact.about.relation else fact.text
