"""Whether a job is said to be held beside another, or in its place."""

import re
from collections.abc import Iterable

from language.text import fold

_NEAR = 400  # characters on either side of the value
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|[。!?;]")
_CLAUSE_END = re.compile(
    r",(?! ?(?:too|as well)\b(?! as))|\s(?:and|but|while|as well as|though)\s|\s[-–—]\s|但是?|不过"
)

_SPARE_TIME = (
    r"\b(?:week-?ends?|(?:satur|sun)days|evenings|(?:spare|free) time|after (?:work|hours)|by night)\b"
    r"|周[末六日]|业余|下班[以之]?后|空[闲余]"
)
_ON_THE_SIDE = re.compile(
    r"\b(?:second(?:ary)?|2nd|third|side|other|extra|additional)[- ](?:job|gig|hustle|employer|business|occupation)\b"
    rf"|\bon the side\b|\bmoonlight|兼[职任]|副业|第二(?:份工作|职业)|另一份工作是|{_SPARE_TIME}"
)
_LEAD_IN = re.compile(
    rf"(?:(?:on|at|in|the|my|most|and|also|oh)\s|我|每个?)*(?:{_SPARE_TIME}|on the side)(?:的?时[候间])?"
)
_MAIN = re.compile(r"\b(?:(?:main|day|primary|only) (?:job|employer)|full[- ]time)\b|主业|全职|本职|正职")
_ALSO = re.compile(
    r"\w\s+(?<!\boh )(?<!\band )also\b(?!,| i\b| my\b)|^\W*(?:and )?also (?!i\b|my\b)\w"
    r"|\b(?:too|as well)(?:\W+(?:now|btw|lol|actually))?\W*$|\bpart[- ]time\b|也|还|兼"
)
_SIDE_BY_SIDE = re.compile(
    r"\b(?:besides? (?!,)|in addition to|as well as|alongside|on top of|apart from|both|two jobs|at the same time)"
    r"|除了|同时|一边|两份工作"
)
_LEAVING = re.compile(
    r"\b(?:new (?:job|role|position|employer)|switch\w*|chang\w+ (?:jobs|careers)|quit|left|resigned|laid off|fired"
    r"|promoted|instead|no longer|any ?more|transferred)\b|跳槽|换了?(?:份|个)?工作|新工作|[辞离]职|转行|升职|被裁"
)
_BEGINNING = re.compile(r"\b(?:start\w*|join\w*|beg[au]n|got|now|became)\b|入职|现在|开始|去了")
_OF_WORK = re.compile(r"\b(?:work\w*|jobs?|employ\w+|shifts?)\b|工作|上班")


def is_second_job(message: str, value: str, other_jobs: Iterable[str]) -> bool:
    """`value` is an employer or occupation in `message`, and `other_jobs` are those that its holder is known to have.

    "On the side" adds a job by itself. "Also" does only if there is one to add to, and if it does not just bring in
    the next piece of news, as in "Also, I started at Alder".
    """
    text, value = fold(message), fold(value)
    if not value or (start := text.rfind(value)) < 0:
        return False
    before, after = text[max(0, start - _NEAR) : start], text[start + len(value) :][:_NEAR]
    opening, closing = _SENTENCE_END.split(before)[-1], _SENTENCE_END.split(after)[0]
    *earlier_clauses, lead = _CLAUSE_END.split(opening)
    clause = f"{lead}x{_CLAUSE_END.split(closing)[0]}"  # without the value, whose own words are no cue
    if _MAIN.search(clause) and not _SIDE_BY_SIDE.search(clause):
        return False
    if _ON_THE_SIDE.search(clause) or (earlier_clauses and _LEAD_IN.fullmatch(earlier_clauses[-1].strip())):
        return True
    if not (others := [job for job in map(fold, other_jobs) if job != value and job not in clause]):
        return False
    if _LEAVING.search(before + closing):
        return False
    if _SIDE_BY_SIDE.search(f"{opening}x{closing}"):
        return True
    earlier = before.removesuffix(lead)
    of_other_things = len(earlier) > len("oh, and ") and not _OF_WORK.search(earlier)
    is_next_news = of_other_things and _BEGINNING.search(clause) and not any(job in earlier for job in others)
    is_like_someone = value in earlier  # "Noor works at Alder. I work at Alder too."
    return _ALSO.search(clause) is not None and not is_next_news and not is_like_someone
