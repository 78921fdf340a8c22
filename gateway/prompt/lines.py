"""Memories and messages as lines of a prompt. Their text can neither close its fence nor pass for another line."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo

from google.protobuf.timestamp_pb2 import Timestamp

from gateway.prompt.headings import heading
from gateway.prompt.outdated import EndedValues
from gateway.prompt.templates import Templates
from gateway.prompt.tokens import shorten
from language.events import days_of, written
from language.stems import search_form
from tiermem.v1.memory_pb2 import KIND_EPISODE, KIND_EVENT, ROLE_TOOL, ROLE_USER, About, Hit, Role

_BLANK = r"[\s\u00ad\u200b-\u200f\u2060\ufeff]*+"
_TAG = re.compile(rf"<(?={_BLANK}/|[A-Za-z|])")
_OTHER_ROLE = re.compile(r"assistant|system|tool|shared by|助手|系统|工具|共享|:")
_TAG_NAME = re.compile(r"</?([\w-]+)")
_ROLE_TAGS = ("system", "user", "assistant")
_MOST_NAMED, _NAMED_TOKENS = 3, 16  # of the ended values that one mark names


def flatten(text: str) -> str:
    return _TAG.sub("&lt;", " ".join(text.split()))


@dataclass(frozen=True)
class Formatter:
    """How one context puts things: in which words, by whose calendar, and what it marks as no longer true."""

    templates: Templates
    zone: tzinfo
    now: datetime
    ended: EndedValues
    shared_by: str = ""
    """The other user whose memory it words, if it is not the asker's own."""

    @property
    def origin(self) -> str:
        return self.shared_by and self.templates.shared.format(flatten(self.shared_by))

    def day(self, time: Timestamp) -> date:
        return time.ToDatetime(UTC).astimezone(self.zone).date()

    def today_line(self) -> str:
        """No time of day, so that the same memories give the same text all day, and a provider's cache of it holds."""
        today = self.now.astimezone(self.zone).date()
        return self.templates.today.format(today, self.templates.weekdays[today.weekday()]) + "\n"

    def outdated_mark(self, text: str, said_at: Timestamp, *, by_user: bool) -> str:
        """It names what has ended, since the rest of the text may well be true."""
        facts = self.ended.stated_in(text, said_at.ToMicroseconds(), by_user=by_user)[:_MOST_NAMED]
        claims = self.templates.between_values.join(dict.fromkeys(map(self._claim, facts)))
        return self.templates.outdated_values.format(claims) if claims else ""

    def hit_line(self, hit: Hit, mark: str) -> str:
        day = self.day(hit.created_at)
        when = written(days_of(hit.text, day)) if hit.kind == KIND_EVENT else day  # "last year" is no first of January
        parts = [f"[{when}]", self.origin.strip(), mark or self.templates.outdated * hit.outdated]
        if hit.kind == KIND_EPISODE:
            parts.append(f"{self.speaker(hit.role, hit.name)}:")
        return " ".join([*filter(None, parts), flatten(hit.text)]) + "\n"

    def person(self, about: About) -> str:
        templates, name, relation = self.templates, flatten(about.name or about.identity), flatten(about.relation)
        whose = templates.users_relation.format(relation) if relation else templates.not_the_user
        return whose if relation and not about.name else templates.apposition.format(name, whose)

    def speaker(self, role: Role.ValueType, name: str) -> str:
        if role == ROLE_USER:
            passes_for_another = _OTHER_ROLE.search(search_form(name))
            return (
                f"{self.templates.user} ({flatten(name)})"
                if passes_for_another
                else flatten(name) or self.templates.user
            )
        title = self.templates.tool if role == ROLE_TOOL else self.templates.assistant
        return f"{title} ({flatten(name)})" if name.strip() else title

    def indented(self, text: str) -> str:
        """A recent message keeps its lines and its markup, since the next one may be about them."""
        fences = "|".join([*_ROLE_TAGS, *_TAG_NAME.findall(self.templates.memories + self.templates.session)])
        escaped = re.sub(rf"<(?=\||{_BLANK}/?{_BLANK}(?:{fences})\b)", "&lt;", text.strip(), flags=re.IGNORECASE)
        return "\n  ".join(escaped.splitlines())

    def _claim(self, fact: Hit) -> str:
        whose = fact.about.name or fact.about.identity
        words = filter(None, [whose, heading(fact.predicate, self.templates.language), fact.value])
        return flatten(shorten(" ".join(words), _NAMED_TOKENS))
