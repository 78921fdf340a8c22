"""Makes a statement of a short answer to the assistant's question: "Tampere" becomes "I live in Tampere"."""

import re
from dataclasses import dataclass

from extractor_svc.rules.english import framing, lexicon, patterns, phrases
from extractor_svc.rules.english.parser import Words

_MAX_ANSWER_WORDS = 8
_YES = re.compile(
    r"(?:yes|yeah|yep|yup|yea|correct|exactly|indeed|absolutely|that['’]s (?:right|correct))\b|i (?:am|do)\W*$", re.I
)
_NO = re.compile(r"(?:no|nope|nah|not any ?more)\b", re.I)
_FILLER = re.compile(
    r"(?:(?:oh|well|um+|uh+|sure|yes|yeah|yep|just|still|only|probably|definitely|mostly|currently|actually|hi|hey"
    r"|it['’]?s|it is|that would be|that['’]d be|in|at|from|to|on|i['’]?m in|i am in)\b[ ,!.-]*)*",
    re.I,
)
_YES_NO_QUESTION = re.compile(
    r"(?:(?:and|so|also|oh|just to (?:check|confirm)|by the way)[ ,:]+)*"
    r"(?:(?P<be>are you|you['’]re|you are)|do you|you) (?P<rest>[^?]+?)(?:, (?:right|correct))?\?",
    re.I,
)
_ABOUT_THE_TASK = re.compile(r"\b(?:or|any|anything|want|need|prefer|ready|sure|interested|looking)\b", re.I)


@dataclass(frozen=True)
class Answer:
    statement: str
    quote: str
    stem: int = 0
    """How many of the statement's first characters nobody said."""


def last_question(reply: str) -> str:
    """The question that the assistant's reply ends on, if it asks one thing of the user."""
    questions = [
        one for one in framing.sentences_of(reply[-framing.MAX_SENTENCE_CHARACTERS :])[-3:] if one.endswith("?")
    ]
    about_user = [one for one in questions if re.search(r"\b(?:you|your|any|home|speaking|talking)\b", one, re.I)]
    return about_user[-1] if about_user and about_user[-1] is questions[-1] else ""


def is_short(sentence: str) -> bool:
    return len(sentence.split()) <= _MAX_ANSWER_WORDS and not sentence.endswith("?")


def complete(question: str, question_words: Words, sentence: str) -> Answer | None:
    return _fill_in(question_words, sentence) or _confirm(question, sentence)


def _fill_in(question: Words, sentence: str) -> Answer | None:
    filler = _FILLER.match(sentence)
    assert filler
    answer = sentence[filler.end() :]
    opening = re.match(r"[\w'’/]*", answer.lower())
    assert opening
    if (
        not answer
        or opening[0] in lexicon.NON_ANSWERS
        or re.search(r"\b(?:i|im|me|my|you|your|we|is|not)\b", answer, re.I)
    ):
        return None
    starts = [0, *(at + 1 for at, word in enumerate(question) if word.is_mark or word.norm in ("and", "so", "but"))]
    asked = [
        (stem, match, question[start:])
        for start in starts
        for pattern, stem in patterns.QUESTIONS
        if (match := pattern.match(question[start:]))
    ]
    if len({stem for stem, _, _ in asked}) != 1:
        return None
    stem, match, words = asked[0]
    if phrases.holds(words, lexicon.BRIEFLY) or (
        stem == "I am" and answer[0].isupper() and opening[0] not in lexicon.DIETS | lexicon.MARITAL
    ):
        return None
    kind = " ".join(word.norm for capture in match.captures for word in words[capture.start : capture.end])
    stem = stem.format(kind=kind) + " "
    return Answer(stem + answer, answer, len(stem))


def _confirm(question: str, sentence: str) -> Answer | None:
    asked = _YES_NO_QUESTION.fullmatch(question)
    reply = _YES.match(sentence) or _NO.match(sentence)
    if not asked or not reply or _ABOUT_THE_TASK.search(asked["rest"]):
        return None
    denies = reply.re is _NO
    if denies and re.match(r"(?:still )?(?:like|love|enjoy|eat|drink|smoke|drive)", asked["rest"]):
        return None
    if not denies and re.search(r"\b(?:but|not|no|used to|was)\b", sentence, re.I):
        return None
    verb = ("am not " if denies else "am ") if asked["be"] else ("do not " if denies else "")
    return Answer(f"I {verb}{asked['rest']}", reply[0], len(verb) + 2)
