"""Says whom each proposal and event is about, as the message refers to them. fact_svc works out who that is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time

from extractor_svc.proposals import Batch, Name, Proposal, Told
from language.events import Event
from language.relations import relation_of, relations_in, typed
from language.text import aligned, fold
from svc_kit.clock import to_timestamp
from svc_kit.memory.vocabulary import ME
from tiermem.internal.v1.work_pb2 import EventMention, Introduction, Mention

_MOST_IN_A_MESSAGE = 20  # introductions, and events
_MILESTONE_IMPORTANCE, _PLAIN_IMPORTANCE = 0.8, 0.5
_OWNED = re.compile(r"(?:\b(?:my|our) |我们?[家的]?|[和跟与陪带给]|^)$")


class MentionFinder:
    def __init__(self, batch: Batch, proposals: Sequence[Proposal], names: Sequence[Name]) -> None:
        self._messages = {message.seq: message for message in batch.messages if message.role == "user"}
        # When several people talk in one session, "I" is whoever is speaking, and none of them is taken for the user.
        self._has_speakers = len({message.name for message in self._messages.values()}) > 1
        self._introduced: dict[int, list[Name]] = defaultdict(list)
        for each in dict.fromkeys(names):
            if each.relation:
                self._introduced[each.seq].append(each)
        labels = {*(each.subject for each in batch.known), *(each.subject for each in proposals)}
        labels |= {each.name for each in names if each.relation}
        self._names = sorted(label for label in labels - {ME} if not _relation_in(label))

    def subject_of(self, proposal: Proposal) -> Mention:
        return self._mention(proposal.subject.strip(), proposal.seq)

    def introductions(self) -> Iterator[Introduction]:
        for seq, found in self._introduced.items():
            for each in found[:_MOST_IN_A_MESSAGE] if self._messages[seq].is_new else ():
                yield Introduction(message_seq=seq, person=self._introduced_as(each, seq))

    def events(self, told: Sequence[Told]) -> Iterator[EventMention]:
        counts: dict[int, int] = defaultdict(int)
        for seq, event, replaced_words in ((each.seq, each.event, each.replaced_words) for each in told):
            said_at, speaker = self._messages[seq].local_time, self._speaker(seq)
            counts[seq] += 1
            is_of_a_stranger = event.doer and not event.doer.startswith(tuple(self._names))
            if counts[seq] <= _MOST_IN_A_MESSAGE and not is_of_a_stranger:
                yield EventMention(
                    message_seq=seq,
                    event_type=event.kind,
                    description=f"{speaker}: {event.description}" if speaker else event.description,
                    excerpt=event.words,
                    occurred_at=to_timestamp(_moment(event, event.day, said_at)) if event.day else None,
                    importance=_MILESTONE_IMPORTANCE if event.is_milestone else _PLAIN_IMPORTANCE,
                    participants=[self._mention(label, seq) for label in self._participants(event)],
                    replaces=event.replaces,
                    replaced_words=replaced_words,
                )

    def _participants(self, event: Event) -> list[str]:
        text = event.words
        labels = [ME] * event.is_own
        labels += [name for name in self._names if re.search(rf"(?<![A-Za-z]){re.escape(name)}(?![a-z])", text)]
        lowered = aligned(text).lower()
        for relation, start, end in relations_in(lowered):
            is_named = lowered[end:].lstrip(" ,").startswith(tuple(map(str.lower, labels[event.is_own :])))
            if _OWNED.search(lowered[:start]) and not (is_named or relation.is_common or relation.plural):
                labels.append(text[start:end].lower())
        return labels

    def _mention(self, label: str, seq: int) -> Mention:
        message, speaker = self._messages.get(seq), self._speaker(seq)
        if label == ME or message is None:
            return Mention(speaker=speaker)
        if words := _relation_in(label):
            fitting = [each for each in self._introduced[seq] if typed(words).may_be(typed(aligned(each.relation)))]
            if len(fitting) == 1:
                return self._introduced_as(fitting[0], seq)
            return Mention(relation=words, excerpt=label, speaker=speaker)
        named = [each for each in self._introduced[seq] if fold(each.name) == fold(label)]
        if len(named) == 1:
            return self._introduced_as(named[0], seq)
        if fold(label) not in fold(message.text):  # "she" is the one whom the message before introduced
            before = self._introduced[max((earlier for earlier in self._messages if earlier < seq), default=seq)]
            if len(named := [each for each in before if fold(each.name) == fold(label)]) == 1:
                return Mention(name=label, relation=aligned(named[0].relation), speaker=speaker)
        return Mention(name=label, speaker=speaker)

    def _introduced_as(self, introduced: Name, seq: int) -> Mention:
        relation = aligned(introduced.relation)
        return Mention(name=introduced.name, relation=relation, excerpt=introduced.excerpt, speaker=self._speaker(seq))

    def _speaker(self, seq: int) -> str:
        return self._messages[seq].name if self._has_speakers and seq in self._messages else ""


def _moment(event: Event, day: date, said_at: datetime) -> datetime:
    """Noon, which is the same day nearly everywhere."""
    noon = datetime.combine(day, time(12), said_at.tzinfo)
    return min(said_at, noon) if event.kind == "happening" else noon


def _relation_in(label: str) -> str:
    """The label in the vocabulary's spelling, if it is a relation and no name."""
    words = aligned(label).lower()
    return words if relation_of(words) else ""
