"""How English tells of events and plans, in lower case. In a clause, `|` stands for the words of its date."""

import re

from language.en.dates import BEHIND, PUT_OFF
from language.phrases import any_of, matcher
from language.relations import ENGLISH

_IRREGULAR = """
    ate became began bought broke brought built came caught chose drove fell fed flew found gave got grew had held hit
    hurt left lent lost made met paid put quit ran read rode sang sat saw sent set sold spent spoke swam taught threw
    took went woke won wore wrote
"""
_NO_DEEDS = any_of("""
    asked, believed, decided, hated, hoped, learned, learnt, liked, loved, mentioned, needed, noticed, planned
    reali[sz]ed, remembered, seemed, talked, tried, used, wanted, wished, wondered
    had (to|a (question|feeling|dream|thought)), excited, scared, worried, tired, supposed, stressed, interested
    bored, confused
""")
_DEED = (
    rf"(?: ?\b(?:just|finally|actually|also|all|both|first|officially|recently))* ?\b(?!{_NO_DEEDS}\b)"
    rf"(?:[a-z]{{2,}}(?<!e)ed|{any_of(_IRREGULAR.split())}"
    r"|(?:was|were) (?:born|promoted|fired|hired|diagnosed|married|admitted|accepted|elected|laid off))\b"
)
_PERSON = rf"(?:i|we|(?:(?:my|our) )?{ENGLISH}(?:,? [^\W\d]+,?)??)"
_PEOPLE = rf"(?:\| ?,? )?{_PERSON}(?: and (?:{_PERSON}|me))?"
_APPOINTMENT = any_of("""
    appointment, appt, booking, reservation, dentist, doctor'?s?, gp, vet, optician, physio, check-?up, scan, surgery
    operation, follow-?up, haircut, interview, exam, (driving|blood|theory|eye) test, viva, hearing, meeting, review
    presentation, deadline, flight, train, ferry, trip, wedding, funeral, party, graduation, recital, concert, gig, race
    viewing, inspection, delivery, lesson, movers, plumber, electrician, mot, dinner, lunch, call with, session
""")

CLAUSE_END = re.compile(
    r"[.!?;:—]+(?:\s|$)| - |,? (?:but|so|because|cos|which|and (?=(?:i|im|we|it|now|then|my|she|he|they)\b))(?:\s+|\b)"
    r"|, (?=(?:i|im|we|it|its|my|she|he|they|and|not?|do|is|will|would|any|please|when|where)\b)"
    r"|,? (?=(?:what|whats|how|any (?:tips|ideas|advice)|(?:can|could|should) (?:i|you|u)|help me|give me)\b)"
)
LEAD = re.compile(r"(?:(?:and|but|so|well|oh|ok|ugh|yes|yeah|btw|by the way|guess what|also|actually|then)\b|[\s,])*")
DATE_LEAD = r"(?:\b(?:on|just|back|only|earlier|about|around|the|at(?: \d[\d:]* ?(?:am|pm)?)?) )*"
DATE_TAIL = "(?: (?:morning|afternoon|evening|night))?"
PERSON = re.compile(rf"{_PEOPLE}|[^\W\d]+")
"""Alone before an "and", it is the first of two who did something."""

DID = re.compile(rf"{_PEOPLE}(?: \|)?{_DEED}|(?:\| ?,? )?(?!(?:put|set|read|hit|left)\b){_DEED} (?!by\b)\w")
"""The speaker did it, or someone close."""
NAMED_DID = re.compile(rf"(?:\| ?,? )?[^\W\d_]+(?: and i)? {_DEED}")
NOT_WHEN = re.compile(
    r"\b(?:for|from|until|till|by|before|after|of|to|than|like|between|and) \||\|(?:'s| (?:to|until|through) \d)"
)
"""Such a date is part of what is said, and not when it happened."""
UNREAL = re.compile(
    r"\b(?:if|not|never|no|almost|nearly|would|could|should|might|maybe|since|you|dont|didnt|cant|wont|every)\b|n't|\?"
)
UNDONE = matcher("""
    array, function, file, script, query, bug, server, database, app, api, variable, method, repo, branch, commit
    config, endpoint, framework, tool, stack, dataset, column, row, string, request, error, log, loop, cluster
    container, package, module, component, output, input, command, terminal, compiler, button, browser, spreadsheet
    cell, token
""")
"""With one of these, what seems done is no event in a life."""
TAKES_PART = re.compile(rf"\b(?:i|im|ive|we|me|us)\b|^(?:\| ?,? )?{_DEED}")
MILESTONE = matcher("""
    married, wedding, engaged, divorced, born, birth, died, passed away, graduated, promoted, retired, moved to [a-z]+
    hired, fired, laid off, diagnosed, adopted, surgery, broke up
""")

PAST = re.compile(BEHIND)
PLANS = re.compile(
    rf"(?:{_PEOPLE}(?:'?m| am|'re| are|'s| is) |^)(?!(?:think|wonder|hop|look|try|feel|consider|noth|any|some)\w*)"
    r"(?:(?:fly|go|mov|start|leav|see|meet|gett|hav|visit|sitt|tak|runn|host|com|driv|travell?)ing|off to|due)\b"
    rf"|{_PEOPLE}(?:'ll| will|(?:'?ve)? got| have| has| (?:start|fly|leave|move|sit|arrive)s?) "
    r"(?!\||been|an? (?:idea|question))"
    r"|(?!(?:write|draft|book|find|make|give|plan|create|schedule|suggest|list|show|tell|check|send|prepare|add|set"
    r"|help|need|want|please|can|could|is|are|do|does|will|what|whats|when|where|who|which|why|how|best|cheap\w*)\b)"
    rf"(?:\S+ ){{0,4}}(?:\S+'s )?{_APPOINTMENT}\b(?! (?:ideas?|recipes?|options?|tips))"
)
OWN_APPOINTMENT = re.compile(rf"\b(?:my|our) (?:\S+ ){{0,2}}{_APPOINTMENT}(?: (?:with|at|to|in)(?: \S+){{1,3}})? \|")
"""It counts inside a question too."""
DOUBTS = matcher("if, unless, suppose, not, \\w+n't, cancel")
BOOKS = re.compile(r"\b(?:booked|scheduled|set|fixed|confirmed)(?: \S+){0,4} (?:for|on) \|")
MOVES = re.compile(
    rf"(?!.*\b(?:booked|scheduled|set)\b).*{PUT_OFF}"
    r"|.*\b(?:is|it'?s) (?:now|actually) \||.*\| instead|(?:sorry,? )?i meant \|"
)
CORRECTS = matcher("instead, correction, i meant?, my mistake, actually, wrong day")
CANCELS = re.compile(
    r"(?:cancell?ed|called (?:it )?off|fell through|postponed|(?:is|'?s) off$|not (?:going|happening)(?=.* any ?more))"
)
OBJECT = re.compile(r"\b(?:moved|pushed|postponed|rescheduled|changed|cancell?ed) (?P<words>(?:my|our|the) .*)")
"""Where there is one, it says what has moved. The subject says only who moved it."""
FILLER = matcher(r"""
    moved, pushed, postponed, re(scheduled|booked), changed, shifted, bumped, put, brought, forward, back, cancell?ed
    called, fell through, booked, scheduled, set, got, get, getting, go, going, gonna, see, seeing, now, instead
    actually, im, ive, do(ing)?, happening
    any ?more, till, sorry, meant, mean, due, week, day, date, time, morning, afternoon, evening, night, noon, o'clock
    ugh, oh, ok, btw, again, lol, new, next, (at )?\d[\d:.]* ?(am|pm)?
""")
"""They say nothing of which plan it is."""
ANY_PLAN = matcher("appointment, appt, booking, reservation")

BEGINS = r"start(?:s|ing)?|begin(?:s|ning)?|join(?:s|ing)?|mov(?:es?|ing)|relocat(?:es?|ing)|switch(?:es|ing)?|from"
"""A job or a home."""
BEGAN = re.compile(r"\b(?:started|began|joined|moved|relocated|switched|since|was|were|been)\b")
