"""What sort of answer a question wants, and from whom, read from its wording."""

import re
from dataclasses import dataclass

from language import words
from language.text import is_other_language

_SENTENCE = re.compile(
    r"\?|\b(?:what|when|where|which|who|why|how|did|does|do|is|was|i|you)\b|[吗呢哪谁我你]|什么|怎么|多少"
)
_TIME = re.compile(
    r"^\W*when\b|\bhow long\b|\b(?:what|which) (?:year|month|week|day|date|time)\b"
    r"|\bhow many (?:days|weeks|months|years)\b|什么时候|啥时候|何时|哪一?[天年]|几[月号]|多久"
)
_NAME = re.compile(r"^\W*(?:where|who|which)\b|\bnames?\b|^\W*what (?:\w+ )?\w+s (?:has|have|did|does|do)\b|哪[本部首]")
_LIST = re.compile(
    r"^\W*(?:what|which) (?:\w+ ){0,3}\w+s (?:has|have|did|does|do|are)\b"
    r"|^\W*(?:what are|(?:what|where|who) (?:has|have))\b|\bhow many\b|哪些|几次"
)
_AMOUNT = re.compile(r"\bhow (?:many|much|old|long|often|far)\b|\b(?:total|average)\b|多少|多[久大长远]|几|一共|总共")
_LOOKS_BACK = re.compile(
    r"\b(?:did|have|had|was|were) (?:i|we|my|you)\b|\bi (?:\w{2,}[^e\W]ed|said|told|brought)\b[^.!]{0,200}\?"
    r"|\b(?:remind me|(?:is|are) my|do i have|conversations?|chats?|ago|in total|so far|the order)\b|\b(?:summar|recap)"
    r"|^\W*(?:how (?:many|much|old|long)|what (?:was|were)|which)\b"
    "|之前|以前|上次|记得|来着|总结|回顾|[说提聊做去买]过|是(?:什么|多少|谁|哪)|叫什么"
)
_ADVICE = re.compile(
    r"\b(?:recommend|suggest)(?:ions?|ations?)?\b|\bshould i\b|\bwhat are some\b|\bthe best\b|\bhow (?:can|do) i\b"
    r"|\b(?:ideas|tips)\b|推荐|建议|我(?:应该|该)|[吃喝买看玩送]点?(?:什么|啥)好"
)
_OF_THE_PAST = re.compile(
    r"\b(?:did|(?:what|which|who|where) (?:was|were)|has \w+ (?:given|made))\b|(?:推荐|建议)[过了]"
)
_OF_THE_PRESENT = re.compile(
    r"\b(?:(?:do|am) i|(?:do|are) we|(?:is|are|what'?s|where'?s|who'?s) (?:my|our)|now|currently|these days)\b"
    "|现在|目前|我(?:住|在哪|是|叫|多大|今年|喜欢|的[^的]{1,4}(?:是|在|叫))"
)
_OF_ASSISTANT = re.compile(
    r"\b(?:did|have|had) you\b|\byou(?:'ve)? (?:\w+ )?(?:said|told|gave|wrote|\w{2,20}[^e\W]ed)\b"
    r"|\byour (?:last|earlier|previous) (?:advice|answer|suggestion|recommendation)"
    r"|你(?:之前|以前|上次|刚才|昨天)|你.{0,4}(?:说|推荐|建议|提|写)[过的了]"
)
_OF_USER = re.compile(r"\b(?:i|me|my|myself|we|us|our)\b|[我咱]")
_PROFILE = re.compile(
    r"\b(?:about|of|on|describe|know|remember) (?:me|myself)\b|\bwho am i\b|\bmy (?:profile|preferences)\b"
    r"|关于我|我是|(?:了解|记得|记住|知道|介绍|描述|对)了?(?:一下)?我"
)
_PROFILE_TERMS = frozenset(
    words.terms_of(
        "know remember recall tell describe learned everything anything far memory information facts please profile "
        "preferences"
    )
)
_PROFILE_WORDS_ZH = re.compile("知道|记得|记住|了解|关于|介绍|描述|信息|事情?|人|什么样|所有|告诉|[我你的]")


@dataclass(frozen=True, slots=True)
class Intent:
    is_sentence: bool
    """Otherwise it is a few words to look up."""
    is_personal: bool
    of_assistant: bool
    """It asks what the assistant said."""
    wants_time: bool
    wants_name: bool
    wants_list: bool
    wants_amount: bool
    looks_back: bool
    """It asks about the user's past. Otherwise it may want help with something new."""
    wants_present: bool
    """It asks how things stand with the users themselves, and not how they were."""
    wants_advice: bool
    wants_profile: bool
    """It asks about the user and nothing in particular, as "What do you know about me?" does."""
    other_language: bool
    """The rest could not be read from its words."""


def intent_of(normalised: str, *, follows_up: bool) -> Intent:
    def says(pattern: re.Pattern[str]) -> bool:
        return pattern.search(normalised) is not None

    of_assistant, of_the_past = says(_OF_ASSISTANT), says(_OF_THE_PAST)
    wants_advice = says(_ADVICE) and not of_assistant and not of_the_past
    return Intent(
        is_sentence=follows_up or says(_SENTENCE),
        is_personal=follows_up or of_assistant or says(_OF_USER),
        of_assistant=of_assistant,
        wants_time=says(_TIME),
        wants_name=says(_NAME),
        wants_list=says(_LIST),
        wants_amount=says(_AMOUNT),
        looks_back=of_assistant or (says(_LOOKS_BACK) and not wants_advice),
        wants_present=says(_OF_THE_PRESENT) and not of_the_past,
        wants_advice=wants_advice,
        wants_profile=says(_PROFILE)
        and _PROFILE_TERMS.issuperset(words.terms_of(_PROFILE_WORDS_ZH.sub(" ", normalised))),
        other_language=is_other_language(normalised),
    )
