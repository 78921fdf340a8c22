"""The clue for a request that no fact accounts for."""

from fact_svc.forget.clues import TASTES
from fact_svc.forget.sentences import Text
from language import topics
from language.text import has_han
from language.topics import Reading, Wording, read

_SHORT = 1000  # characters of a message, in which words far apart may still belong together
_READ = 2000  # characters of a sentence


class Request:
    """What a request names, where no fact accounts for it."""

    def __init__(self, request: Reading) -> None:
        self.request, self._words = request, request.telling_words
        self.needles = topics.needles(max(self._words, key=lambda each: len(each.text))) if self._words else [""]
        self.has_words = bool(self._words)

    def found_in(self, sentence: Text, message: Text) -> bool:
        request, is_short = self.request, message.by_user and len(message.words) <= _SHORT
        held = [word for word in self._words if Wording(sentence.plain).holds(word)]
        if len(held) < len(self._words):
            is_spread = held and is_short and not request.cues and all(map(Wording(message.plain).holds, self._words))
            return bool(is_spread) and self._fits_people(read(message.plain))
        if not (request.cues or request.relations or request.first_person):
            return bool(held)
        if held and message.is_linked:
            return True
        if not all(topics.has_cue_like(cue, sentence.plain) for cue in request.cues[:1]):
            return False
        if not (sentence.by_user or (held and topics.speaks_of_user(sentence.plain, by_user=False))):
            return False
        said = read(sentence.plain[:_READ])
        if not self._fits_people(said) or (request.possesses and any(cue.means & TASTES for cue in said.cues)):
            return False
        return self._makes_the_claim(said, sentence) if request.cues else self._is_about_the_same(said, sentence)

    def _fits_people(self, said: Reading) -> bool:
        return all(any(map(one.may_be, said.relations)) for one in self.request.relations)

    def _is_about_the_same(self, said: Reading, sentence: Text) -> bool:
        at = min((word.start for word in said.words if word.text in {each.text for each in self._words}), default=0)
        subject = topics.subject_at(said.text, at, by_user=sentence.by_user)
        if self.request.relations or len(self._words) > 1:
            return subject != "other" or not self.request.text.startswith(("i ", "i'"))
        return subject != "other" and (
            topics.speaks_of_user(said.text, by_user=sentence.by_user) or self.request.possesses
        )

    def _makes_the_claim(self, said: Reading, sentence: Text) -> bool:
        request = self.request
        if said.negated != request.negated or topics.SUPPOSES.search(said.text) or sentence.plain.endswith(("?", "吗")):
            return False
        for number, cue in enumerate(said.cues):
            until = said.cues[number + 1].start if number + 1 < len(said.cues) and not has_han(said.text) else None
            since = said.cues[number - 1].end if number else 0
            subject = topics.subject_at(said.text, cue.start, by_user=sentence.by_user)
            is_theirs = (
                subject == "other" if request.relations else subject == "user" or bool(self._words and not subject)
            )
            is_same = any(cue.means & own.means or cue.allows == own.allows for own in request.cues)
            if is_same and is_theirs and all(map(Wording(said.text[since:until]).holds, self._words)):
                return True
        return False
