"""Whether the sentence around a value gives any ground for taking it as a lasting fact about the user.

The reader sees one passage. It can't see that the message is a long brief, whose "you" and "they" are not the user.
"""

import re

from language.en import evidence as en_evidence
from language.en import voice as en
from language.phrases import in_any, matcher
from language.reader.labels import PERSON
from language.reader.spans import Span
from language.sentences import sentences_in
from language.stems import search_form
from language.text import size_of
from language.topics import own_relatives, speaks_of_user
from language.zh import evidence as zh_evidence
from language.zh import voice as zh

_CHAT = 240  # in Latin characters. In a longer message, people seldom drop the "I".
_WORDY = 120  # in a message of more, people write out what they mean
_BEYOND_DOUBT = 0.97
_STYLE_ALONE = 60
_WITHOUT_I = 0.8  # the confidence that it takes where the user never speaks of themselves
_REACH = 400  # characters on either side of a value


_either = in_any(en, zh)
_CASTS, _LASTS, _ASKS, _SIGNS = map(_either, ("CASTS_THE_ASSISTANT", "MAKES_A_STYLE_LAST", "ASKS_IN_GENERAL", "SIGNS"))
_SERVES_A_TASK, _GIVES_A_TASK, _LEADS_TO_A_NAME = map(_either, ("SERVES_A_TASK", "GIVES_A_TASK", "LEADS_TO_A_NAME"))
_NEEDED, _RULES_OUT = (
    {predicate: matcher(f"{english[predicate]}\n{chinese[predicate]}") for predicate in english}
    for english, chinese in ((en_evidence.NEEDED, zh_evidence.NEEDED), (en_evidence.RULES_OUT, zh_evidence.RULES_OUT))
)
_CLAUSE_END = re.compile(r"[,;:] |[,;]| - |\b(?:but|because|since|as)\b")
_WISHES = ("diet", "allergy", "dislikes")  # people do tack these on to an order


def is_grounded(span: Span, text: str, *, is_an_answer: bool = False) -> bool:
    if span.source != "message" or span.predicate == PERSON:
        return True
    offset = max(span.start - _REACH, 0)
    near = text[offset : span.end + _REACH]
    start, end = next((each for each in sentences_in(near) if each[1] > span.start - offset), (0, len(near)))
    before, sentence = search_form(near[start : span.start - offset]), search_form(near[start:end])
    around = search_form(near)
    is_brief = size_of(text) > _CHAT or bool(_CASTS.search(around))
    if span.predicate == "reply_style":
        return bool(span.ending or _LASTS.search(sentence if is_brief else around)) or size_of(text) <= _STYLE_ALONE
    needs_words = size_of(text) > _WORDY and span.confidence < _BEYOND_DOUBT and not (span.ending or span.is_others)
    if needs_words and not _bears_out(span.predicate, before, sentence):
        return False
    if span.is_others:
        return not is_brief or any(own_relatives(around, by_user=True))
    if (cast := _CASTS.search(before)) and not speaks_of_user(before[cast.end() :], by_user=True):
        return False
    if span.predicate == "goal" and not span.ending and _SERVES_A_TASK.search(before):
        return False
    if _GIVES_A_TASK.match(sentence) and not (span.predicate in _WISHES or _SIGNS.search(sentence)):
        return False
    if speaks_of_user(sentence, by_user=True) or _SIGNS.search(sentence):
        return True
    if span.predicate == "name" and not (is_an_answer or _LEADS_TO_A_NAME.search(before)):
        return False
    is_all_a_question = end - start >= len(text.strip()) and _ASKS.match(sentence)
    is_a_keyword = len(text.strip()) == span.end - span.start
    is_a_guess = span.confidence < _WITHOUT_I and not (span.ending or speaks_of_user(around, by_user=True))
    return not (is_brief or is_all_a_question or ((is_a_keyword or is_a_guess) and not is_an_answer))


def _bears_out(predicate: str, before: str, sentence: str) -> bool:
    """In a long request for help, the reader takes the subject of the day for an illness, a skill or a goal."""
    if predicate in _RULES_OUT:
        return not _RULES_OUT[predicate].search(_CLAUSE_END.split(before)[-1])
    return predicate not in _NEEDED or bool(_NEEDED[predicate].search(sentence))
