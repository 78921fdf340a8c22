"""Tells a standing instruction about replies ("always answer briefly") from a request about one reply."""

import re

from extractor_svc.rules.english.statements import Statement

_STANDING = (
    r"always|never|ever|from now on|from here on|going forward|in (?:the )?future|by default|every time|at all times"
)
_REPLIES = r"answers|replies|responses|explanations"
_REPLYING = r"answer|reply|respond|explain|speak|talk|write|address|format"
_STYLE = r"""
    short|shorter|brief|briefly|concise|concisely|terse|succinct|long|longer|detailed|detail|thorough|verbose|simple|simply
    |plain|formal|formally|informal|casual|casually|polite|friendly|direct|blunt|technical|bullets?|lists?|tables?
    |markdown|emojis?|emoticons|jargon|examples?|sources|citations|code|steps?|step-by-step|metric|imperial|celsius
    |fahrenheit|units|spelling|tone|words|sentences?|paragraphs?|disclaimers?|apologi[sz](?:e|ing)|summary|headings
    |dashes|point|english|chinese|french|german|spanish|italian|portuguese|japanese|korean|dutch|russian|preamble
"""
_OPENERS = r"""
    please|pls|and|also|but|so|ok|okay|oh|hey|just|kindly|remember\ to|make\ sure\ (?:to|you)|be\ sure\ to|try\ to
    |(?:can|could|would|will)\ you|i(?:['’]d|\ would)?\ (?:want|need|like|prefer)\ (?:it\ if\ |that\ )?you(?:\ to)?
    |you\ (?:should|must)|from\ now\ on|from\ here\ on|going\ forward|in\ (?:the\ )?future|by\ default
    |when(?:ever)?\ you\ (?:answer|reply|respond)(?:\ to\ me)?
"""
_COMMANDS = (
    rf"{_REPLYING}|use|using|keep|give|be|include|add|show|put|make|avoid|skip|stop|start|end|cite|provide|stick|no"
)


def _words(options: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{options})\b", re.I | re.X if "\n" in options else re.I)


_OPENING = re.compile(rf"\W*(?:(?:{_OPENERS})\b[ ,:]*)*", re.I | re.X)
_COMMAND = re.compile(rf"(?:(?:always|never|only|do not|don['’]?t|ever) )*(?:{_COMMANDS}|apologi[sz]e)\b", re.I)
_PREFERENCE = re.compile(
    r"i(?:['’]d| would)? (?:\w+ly |always )?(?:prefer|like|want|appreciate)"
    r"(?: it when you)? (?:my |your |the |all )?(?!th)",
    re.I,
)
_CLOSING = re.compile(
    r"(?:[ ,]+(?:please|thanks|thank you|from now on|going forward|in (?:the )?future|ok|okay))*\W*$"
    r"|,? (?:because|since|as i|i['’]m|i am|and i|i live|i work)\b.*|, i\b.*",
    re.I,
)
_IS_STANDING, _NAMES_REPLIES, _NAMES_STYLE = _words(_STANDING), _words(_REPLIES), _words(_STYLE)
_IS_REPLYING = re.compile(
    r"(?:(?:always|never|only) )+(?:answer|reply|respond|address me|talk to me|speak to me) \w", re.I
)
# A rule about what to say, not how.
_RULE = re.compile(
    r"(?:always|never|(?:do not|don['’]?t) ever) "
    r"(?:suggest|recommend|mention|(?:double-)?check|ask|tell me|remind|warn|call me|assume|offer|book|bring up) \w",
    re.I,
)
_STOPS = re.compile(
    r"(?:stop|quit) (?:using|adding|apologi[sz]ing)|no more (?:emoji|bullet|markdown|disclaimer|jargon)"
    r"|(?:(?:do not|don['’]?t) use|no) emojis?\W*$",
    re.I,
)
_ONE_OFF = _words("this|these|that one|for now|today|here|following|below|given")
_ANYONE = _words("i|we|he|she|they")
_JOINT = re.compile(r"[,;:] | (?:so|and|but) ")
_MAX_CHARACTERS = 160


def find(sentence: str) -> Statement | None:
    """Where the instruction lies in the sentence, if it holds one."""
    if not (_NAMES_STYLE.search(sentence) or _IS_STANDING.search(sentence)):
        return None
    for start in (0, *(joint.end() for joint in _JOINT.finditer(sentence))):
        opening = _OPENING.match(sentence, start)
        assert opening
        closing = _CLOSING.search(sentence, opening.end())
        assert closing
        begin, end = opening.end(), closing.start()
        body = sentence[begin:end]
        if len(body) > _MAX_CHARACTERS or _ONE_OFF.search(body) or "[REDACTED" in body:
            continue
        # "I write a lot and never use emojis" is no order.
        shares_subject = (
            not opening[0] and sentence[:start].endswith((" and ", " but ")) and _ANYONE.search(sentence, 0, start)
        )
        styled, replies = _NAMES_STYLE.search(body), _NAMES_REPLIES.search(body)
        if (preference := _PREFERENCE.match(body)) and styled:
            general = "prefer" in preference[0] and re.search(
                r"bullet|metric|imperial|celsius|plain (?:text|english)", body
            )
            if replies or general or "when you" in preference[0]:
                return Statement("reply_style", begin + preference.end(), end)
        elif _RULE.match(body) and not shares_subject:
            return Statement("constraint", begin, end)
        elif _COMMAND.match(body) and not shares_subject:
            standing = _IS_STANDING.search(sentence, start) or _STOPS.match(body)
            of_replies = replies and (
                re.match(r"keep|be|make (?:all|your)|give me [a-z]+ answers$", body, re.I) or "in your" in body
            )
            if (styled and (standing or of_replies)) or _IS_REPLYING.match(body):
                return Statement("reply_style", begin + len("always ") * body.lower().startswith("always "), end)
    return None
