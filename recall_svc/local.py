"""The `local` classifier: the first kind that a message is of decides, and one of no known kind gets every tier."""

import re
from collections.abc import Sequence
from dataclasses import replace

from language.cues import Cues
from language.text import is_other_language
from recall_svc.needs import Depth, Needs
from recall_svc.sentences import Sentence, read

_SHARED_PAST = Needs(Depth.EPISODES, "refers to an earlier conversation")
_ABOUT_USER = Needs(Depth.EPISODES, "about the user's own life")
_ABOUT_OTHERS = Needs(Depth.EPISODES, "about someone or something that the user may have mentioned")
_ADVICE = Needs(Depth.EPISODES, "asks for advice, where preferences matter")
_FOLLOW_UP = Needs(Depth.EPISODES, "follows on from the turn before", follow_up=True)
_OTHER_LANGUAGE = Needs(Depth.EPISODES, "in a language that the classifier does not read", past=True)
_UNSURE = Needs(Depth.EPISODES, "memory may help")
_TOPIC = Needs(Depth.FACTS, "a few words that ask nothing")
_EDIT = Needs(Depth.NONE, "asks to change or continue the last reply")
_SMALL_TALK = Needs(Depth.NONE, "small talk", constraints=False)
_SUPPLIED_TEXT = Needs(Depth.NONE, "work on a text that it supplies")

_KINDS = {
    "past": Needs(Depth.EPISODES, "about something that has happened"),
    "people": _ABOUT_OTHERS,
    "repair": Needs(Depth.FACTS, "a practical task, where what the user has may matter"),
    "mine": _ABOUT_USER,
    "particulars": _ABOUT_OTHERS,
    "wording": Needs(Depth.NONE, "about a word or a translation", constraints=False),
    "advice": _ADVICE,
    "sum": Needs(Depth.NONE, "a calculation", session=False, constraints=False),
    "calculation": Needs(Depth.NONE, "a calculation", constraints=False),
    "clock": Needs(Depth.NONE, "asks the time or date", session=False, constraints=False),
    "device": Needs(Depth.NONE, "a command to a device", constraints=False),
    "pastime": Needs(Depth.NONE, "a joke, game or piece of trivia", constraints=False),
    "cooking": Needs(Depth.NONE, "a general question about food"),
    "health": Needs(Depth.FACTS, "a health question, where the user's condition may matter"),
    "public": Needs(Depth.NONE, "a look-up of public information"),
    "surroundings": Needs(Depth.FACTS, "a look-up, where the user's city or tastes may matter"),
    "myself": _ABOUT_USER,
    "assistant": Needs(Depth.NONE, "about the assistant itself"),
    "tailored": Needs(Depth.FACTS, "a task that facts about the user could improve"),
    "task": Needs(Depth.NONE, "a task that does not involve the user"),
    "knowledge": Needs(Depth.NONE, "a question of general knowledge"),
    "general": Needs(Depth.FACTS, "a general question, about no one in particular"),
    "how_to": Needs(Depth.FACTS, "asks how a thing is done"),
}
"""By cue, in order of precedence."""

_PERSONAL_CUES = ("past", "people", "mine", "myself")
_TERSE, _SHORT = 35, 80  # characters. The longer a sentence, the likelier it holds what its own pronouns stand for
_LONGEST_INSTRUCTION = 4  # sentences
_QUANTITY = re.compile(r"\d(?![\d.:年月日号点])")


class LocalClassifier:
    def __init__(self) -> None:
        self._cues = Cues()

    async def classify(self, message: str) -> Needs:
        return classify(message, self._cues)


def classify(message: str, cues: Cues) -> Needs:
    sentences, is_whole = read(message, cues)
    needs = _decide(sentences, cues)
    if needs.depth is not Depth.NONE and cues.found("formerly", _words(sentences)):
        needs = replace(needs, past=True)
    if not is_whole and needs.depth is Depth.NONE:
        return Needs(Depth.FACTS, "too long to be sure that it needs no memory")
    if not needs.constraints and cues.found("constrained", _words(sentences)):
        return replace(needs, constraints=True)
    return needs


def _decide(sentences: Sequence[Sentence], cues: Cues) -> Needs:
    if not sentences:
        return Needs(Depth.NONE, "has no words")
    words = _words(sentences)
    own_words = _before_supplied_text(sentences, cues)
    # First, since a word of another language may be a cue by chance, as Spanish "dice" is.
    if not own_words and is_other_language(words, also_english=cues.english_words):
        return _OTHER_LANGUAGE
    if own_words:
        return _for_supplied_text(own_words, sentences[-1], cues)
    if cues.found("shared_past", words):
        return replace(_SHARED_PAST, follow_up=_leans_back(sentences, cues))
    if len(sentences) == 1 and cues.found("answer", words):
        return _FOLLOW_UP
    requests = [sentence for sentence in sentences if not _is_small_talk(sentence, cues)]
    if not requests:
        return _SMALL_TALK
    if all(cues.found("edit", sentence.request) for sentence in requests) and not _is_personal(requests, cues):
        return _EDIT
    if _leans_back(requests, cues):
        return _FOLLOW_UP
    return _for_requests(requests, cues)


def _for_requests(sentences: Sequence[Sentence], cues: Cues) -> Needs:
    if _is_word_problem(sentences, cues):
        return _KINDS["calculation"]
    needs = _kind_of(_requests(sentences), cues)
    if needs is _UNSURE and len(sentences) == 1 and not sentences[0].asks and cues.found("topic", sentences[0].request):
        return _TOPIC
    if needs.depth is not Depth.EPISODES and len(sentences) > 1:
        # "What time is it? And where is the rehearsal?": one impersonal question does not speak for the others.
        if any(sentence.asks and _kind_of(sentence.request, cues) is _UNSURE for sentence in sentences):
            return _UNSURE
        needs = replace(needs, session=True, constraints=True)
    if needs.depth is Depth.NONE and needs is not _KINDS["clock"] and "@" in _requests(sentences):
        return Needs(Depth.FACTS, "names someone or something that the user may have mentioned")
    return needs


def _for_supplied_text(own_words: Sequence[Sentence], last: Sentence, cues: Cues) -> Needs:
    """The "I" and "yesterday" of a text to translate are not the user's, but a question after it may be."""
    instruction = _requests(own_words)
    if cues.found("shared_past", _words([*own_words, last])):
        return _SHARED_PAST
    if cues.found("belongs", instruction) or cues.found("past", instruction):
        return _ABOUT_USER
    if last.asks and cues.found("belongs", last.request):
        return _ABOUT_USER
    if _is_personal(own_words, cues) or any(cues.found(cue, instruction) for cue in ("advice", "tailored")):
        return _KINDS["tailored"]
    return _SUPPLIED_TEXT


def _kind_of(text: str, cues: Cues) -> Needs:
    return next((needs for cue, needs in _KINDS.items() if cues.found(cue, text)), _UNSURE)


def _before_supplied_text(sentences: Sequence[Sentence], cues: Cues) -> Sequence[Sentence]:
    """The sentences up to the one that hands over a text to work on, if one does."""
    for count, sentence in enumerate(sentences[: min(_LONGEST_INSTRUCTION, len(sentences) - 1)], 1):
        instruction = _requests(sentences[:count])
        announced = cues.found("supplied", sentence.words)
        if not announced and not (sentence.introduces and cues.found("text_task", instruction)):
            continue
        if count + 1 == len(sentences) and sentences[-1].asks and not cues.found("rework", instruction):
            # "Tell me this: who has the keys?" hands over the user's own question, unless it is set like a quiz.
            is_quiz = announced and _kind_of(sentences[-1].request, cues) is _UNSURE
            return sentences[:count] if is_quiz else ()
        return sentences[:count]
    return ()


def _is_small_talk(sentence: Sentence, cues: Cues) -> bool:
    clauses = (cues.after("opener", clause.strip()) for clause in sentence.request.split(","))
    return all(not clause or cues.found("courtesy", clause) for clause in clauses) and not any(
        cues.found(cue, sentence.request) for cue in ("people", "mine", "advice")
    )


def _is_personal(sentences: Sequence[Sentence], cues: Cues) -> bool:
    return any(cues.found(cue, _requests(sentences)) for cue in _PERSONAL_CUES)


def _leans_back(sentences: Sequence[Sentence], cues: Cues) -> bool:
    first = next((sentence.request for sentence in sentences if sentence.request), "")
    if cues.found("pointer", first):
        return True
    if len(first) > _SHORT or not cues.found("pronoun", re.split("[@,]", first)[0]):
        return False
    return len(first) <= _TERSE or _kind_of(first, cues).depth is Depth.EPISODES


def _is_word_problem(sentences: Sequence[Sentence], cues: Cues) -> bool:
    """A question that brings its own figures."""
    return (
        len(_QUANTITY.findall(_requests(sentences))) >= 2
        and cues.found("asks_amount", sentences[-1].request)
        and not any(cues.found(cue, _requests(sentences)) for cue in ("mine", "myself"))
    )


def _words(sentences: Sequence[Sentence]) -> str:
    return "\n".join(sentence.words for sentence in sentences)


def _requests(sentences: Sequence[Sentence]) -> str:
    return "\n".join(sentence.request for sentence in sentences)
