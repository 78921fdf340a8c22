"""Which parts of an English message the user quotes, hands over or acts out. It takes time linear in the length."""

import re
from dataclasses import dataclass

from language.phrases import any_of
from language.sentences import sentences_in
from language.text import language_of

_SENTENCE_CHARACTERS = 600  # of a longer one, only the start is looked at for cues
_EDGE_CHARACTERS = 600


def _cues(phrases: str) -> str:
    """As whole words, with or without their apostrophes."""
    return rf"\b{any_of(phrases)}\b".replace("'", "['’]?")


_TEXTS = _cues("""
    texts?, sentences?, paragraphs?, passages?, phrases?, e-?mails?, letters?, messages?, essays?, articles?, reviews?,
    tweets?, posts?, comments?, stor(?:y|ies), poems?, lyrics, dialog(?:ue)?s?, conversations?, transcripts?, drafts?,
    documents?, statements?, quotes?, excerpts?, scripts?, captions?, bio, descriptions?, inputs?, examples?, jokes?,
    chat, scenarios?, prompts?, monologue, speech, riddle, puzzle, lines?, notes
""")
_EDITING = _cues("""
    translate, rewrite, re-write, rephrase, reword, paraphrase, proofread, summari[sz]e, transcribe, spell-?check,
    classify, categori[sz]e, punctuate, how (?:do|would|can|to) (?:you |i )?say, repeat after me, say this,
    (?:fix|correct|check) (?:the|my|this) (?:grammar|spelling|english|punctuation), grammatically, sentiment,
    for (?:typos|grammar|spelling|mistakes), is this (?:sentence|text|phrase|english) (?:correct|right|natural|ok|okay),
    (fix|correct|edit|polish|improve|shorten|simplify|continue|complete|analy[sz]e|convert) (this|these|the following),
    make (?:this|it) (?:sound|more|shorter|less)
""")
_POINTING = _cues("following, given, below, this, these, here's, here is, here are, provided, attached")
_HANDS_OVER = re.compile(
    rf"{_EDITING}|{_POINTING}(?: \S+){{0,3}} {_TEXTS}|{_TEXTS} below"
    r"|\bthe (?:following|given|provided) \w|翻译|润色|改写|总结|修改",
    re.I,
)
_TEXT_FOLLOWS = re.compile(
    rf"{_cues('following, given, below, provided, here is, here are')}|here['’]s|{_EDITING}.{{0,20}}\b(?:this|these)\b"
    rf"|{_EDITING}.{{0,20}}{_TEXTS}|\bis this\b|\btypos\b|[\u4e00-\u9fff]",
    re.I,
)
_OWN_DOING = re.compile(r"\b(?:I|we|she|he)(?: (?:often|usually|also|mostly))? $", re.I)
_POINTS_BACK = re.compile(
    rf"(?:{_EDITING})(?: (?:that|it|this|the above))?(?: (?:in|into|to) \w+)?(?:,? please| for me)?\W*$"
    r"|\bis (?:this|that)(?: sentence)? (?:grammatical|correct english|grammatically)",
    re.I,
)
_COMPOSING = re.compile(
    rf"{_cues('write, compose, draft, generate, create, invent')}.{{0,60}}"
    + _cues("story, poem, song, monologue, dialogue, fiction, scene, character, first person, perspective"),
    re.I,
)
_ASKS_FOR_TEXT = re.compile(
    r"(?:^|[.!,] |please |just |and |(?:can|could) you )(?:paste|send|share|give me|provide)\b.{0,30}"
    + _cues("text, sentences?, paragraph, passage, draft, essay")
    + rf"|\bwhat\b.{{0,40}}{_cues('translated?, proofread, rewrite')}",
    re.I,
)
_STANDING_TASK = re.compile(
    rf"{_EDITING}.{{0,30}}" + _cues("(?:everything|whatever|anything|all|what) i (?:say|write|send|type), my messages"),
    re.I,
)
# These last beyond their message, so each must be unmistakable. Weaker signs are among the suppositions.
_ROLE_PLAY = re.compile(
    _cues("""
        (let's|let us|we're|we are|we'll|can we|shall we)( do| play)?( a| some)? role[- ]?play(ing)?,
        (want to|wanna|start|begin|time to)( do| play)?( a| some)? role[- ]?play(ing)?,
        role[- ]?play (?:as|with me), ^role[- ]?play, (?:let's|let us) (?:pretend|play (?:a game|pretend|d&d|dnd)),
        ^(?:please |now )?pretend, (?:stay|remain) in character, i(?:'m| am|'ll| will) play(?:ing)? the (?:role|part),
        you(?:'re| are) (?:the|my) (?:dungeon|game) master, (?:play|start|run) a text adventure, two truths and a lie,
        you(?:'ll)? (?:be|play) (?:the|an?) \\w+ and i(?:'ll)? (?:be|play)
    """)
    + "|角色扮演",
    re.I,
)
_SUPPOSES = re.compile(
    r"^\W*(?:(?:now|ok|okay|so|just),? )?"
    + _cues("""
        imagine, suppose, hypothetically, let's say, let's imagine, let's assume, let's suppose, assume, picture this,
        what if, (?:i had|here's) a dream, for the sake of argument,
        for this (?:exercise|scenario|example|demo),
        my character(?:'s name)? is, i(?:'m| am) your, i(?:'m| am) playing as,
        (?:in|for) (?:my|the|our|this) (?:scene|role[- ]?play|dream|novel|story|game|screenplay|campaign|fanfic|script)
    """),
    re.I,
)
_SALUTES = re.compile(r"^(?:Dear (?!diary)\w|To whom it may concern)", re.I)
_OUT_OF_ROLE = re.compile(
    _cues("""
        out of character, ooc, in real life, irl, in reality, back to reality, for real, seriously though, game over,
        (stop|end|quit|exit|enough|done with|no more)( of)?( the| this| our)? (role[- ]?play(ing)?|pretending|game),
        (stop|end|quit|exit|enough|done with|no more)( of)?( the| this| our)? translating
    """),
    re.I,
)
_ASKS_OF_THE_WORLD = re.compile(
    r"(?:what is|what's|what are|how does|how many|how long)"
    r"(?:(?!\b(?:i|me|my|we|our|you|your|this|that|here)\b).){20,}\?",
    re.I,
)
_ASIDE = re.compile(r"^\W*" + _cues("by the way, btw, for context, fyi, unrelated, about me, for reference"), re.I)
_TAKES_BACK = re.compile(
    r"(?:^|[,.(-] ?)\W*" + _cues("just kidding, jk, only joking, just joking, i'm kidding, kidding, yeah right"), re.I
)
_LABEL = re.compile(r"\s*(?:[-*+] )?([A-Za-z][\w' ’]{0,60}):(?:\s|$)")
_OWN_LABELS = re.compile(
    _cues("""
        fyi, note, context, background, update, me, myself, ps, btw, fact, facts, correction, reminder, news, remember,
        important, edit, heads up, also, actually, thing, things, record, question, mind, know, forget, info, hi, hello,
        way, i, my, details, constraints?, preferences?, budget, now on, forward, future, reference, ooc, life,
        out of character, that,
        problem, issue, situation, confession, warning, sorry, help, advice, request, intro, honestly
    """),
    re.I,
)
_REPORTS = re.compile(
    _cues("wrote, writes, said, says, sent(?: me)?(?: this)?, texted(?: me)?, reads, replied") + r"\W*:", re.I
)
RECEIVED = _cues("""
    (?:got|received|found|saw) (?:this|these), (?:sent|forwarded|texted|posted|wrote)(?: me| us)? this,
    this (?:is|was|came) from, (?:mail|message|text|note|letter|post) from
""")
CASTS_THE_ASSISTANT = _cues("""
    you(?: are|'re| will be| work as)(?: now)? (?:an?|the|my), act(?:ing)? (?:as|like), you have (?:an?|\\d+)
    your (?:role|job|task) is
""")
MAKES_A_STYLE_LAST = _cues("""
    from now on, from here on, in (?:the )?future, going forward, always, never, every time, whenever, by default
    in general, any ?more, stop, quit, enough, prefer, hate, can't stand, sick of, tired of
    every (?:answer|reply|message)
    (?:answers|replies|responses|messages), with me, to me, for good, permanently, henceforth, as a rule, keep
""")
ASKS_IN_GENERAL = (
    r"(?:please |c(?:an|ould) you )?"
    r"(?:what|how|why|which|who|when|where|explain|describe|list|compare|define)\b(?!.*\b(?:for|as|with) )"
)
SERVES_A_TASK = (
    r"^(?:please |can you |could you )?(?:help|create|make|write|give|what|how|which)\b"
    r"(?!.*\b(?:goal|aim|want|trying)\b)"
)
"""Before a goal, it shows that to be what this one request is for."""
GIVES_A_TASK = (
    r"(?!.*\b(?:i|im|ive|me|my|we|our|us|here)\b)"
    r"(?:as an? [^,]+,.*\byour?\b|(?:please )?(?:write|give|make|design|list|compare|create|provide|describe) )"
)
"""A sentence that does, and has no word for the user."""
ASKS_OF_A_THING = (
    r"(?!.*\b(?:mean|wr[oi]t|sen[dt]|said|gramm|correct|scam|spam|phish|legit|true|sound|tone|repl|respon|translat"
    r"|language|english|text|message|e?mail|post|review|line|lyric|quote|song|bio|intro|rude|polite|formal"
    r"|believ|jok|kid|lie|lying|right\W*$|above|tense|word|phras|says))"
    r"(?:(?:wh(?:at|o|ere|ich)(?:'?s)?|is|are|can|could|should|does|do|will|would|how|look|explain|check|identify)\b"
    r".*\b(?:this|that|these|those|it)\b|(?:any )?(?:thoughts|advice|tips)\b)"
)
"""A sentence that asks about something shown, such as a photo, and not about the words before it."""
LEADS_TO_A_NAME = (
    r"name|\b(?:call(?:ed)?|is|it'?s|by|not|hi|hello|hey|thanks|cheers|regards|actually)\b|(?:^|[^\w\s])\s*$"
)
"""What may stand before a name that is given with no "I"."""
SIGNS = r"\bsign(?:ed|ature)?\b"
"""People give their own name and title for a signature, with no "I"."""
_WILL_PASTE = re.compile(
    _cues("(?:i'll|i will|going to|gonna|let me|about to) (?:paste|forward)") + r"(?![^.]*\bin(?:to)? (?:my|the|a)\b)",
    re.I,
)
_QUOTED = re.compile(r"\"[^\"]{1,2000}\"|“[^“”]{1,2000}”|«[^«»]{1,2000}»|「[^「」]{1,2000}」|`[^`\n]{1,500}`"
    r"|(?<!\w)['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,500}['’](?!\w)")  # fmt: skip


@dataclass(frozen=True)
class Framed:
    borrowed: list[tuple[int, int]]
    acting: bool
    """A role-play, or a task such as "translate all I say", goes on into the next message."""
    hands_over_next: bool = False


def asks_for_text(reply: str) -> bool:
    """The assistant's "Sure, paste the paragraph"."""
    return len(reply) < _EDGE_CHARACTERS and _ASKS_FOR_TEXT.search(reply) is not None


def frame(text: str, *, acting: bool = False, handed_over: bool = False) -> Framed:
    quotes = [found.span() for found in _QUOTED.finditer(text)]
    borrowed, last = list(quotes), (0, 0)
    next_quote, awaits_text = 0, False
    for start, end in sentences_in(text):
        sentence = text[start:end][:_SENTENCE_CHARACTERS]
        while next_quote < len(quotes) and quotes[next_quote][1] <= start:
            next_quote += 1
        if _OUT_OF_ROLE.search(sentence):
            acting = handed_over = False
        elif _ASKS_OF_THE_WORLD.fullmatch(sentence):
            acting = False  # people seldom say that a game is over
        elif _ROLE_PLAY.search(sentence) or _STANDING_TASK.search(sentence):
            acting = True
        elif _ASIDE.match(sentence):
            handed_over = False
        own_until, awaits_text = start if acting or handed_over else end, False
        if _refers_back(sentence):
            borrowed.append(last)
        if _TAKES_BACK.search(sentence) and not _TAKES_BACK.match(sentence):
            own_until = start
        elif (cue := _hand_over(sentence)) is not None:
            whole = _POINTS_BACK.search(sentence) and re.search(r"\b(?:that|it)\b", sentence[cue:])
            nearby = quotes[next_quote : next_quote + 20]
            in_quotes = any(start + cue <= left < end + 2 for left, _ in nearby) and ":" not in sentence[cue:-1]
            own_until = min(own_until, start if whole else start + cue)
            if not in_quotes and (text[end - 1 : end + 2].count("\n") or _leads_into_text(sentence, cue)):
                handed_over = True
            awaits_text = not in_quotes and sentence.endswith(":")
        awaits_text = awaits_text or _WILL_PASTE.search(sentence) is not None
        if language_of(sentence) == "en":
            borrowed.append((own_until, end))
            last = start, end
    return Framed([(start, end) for start, end in borrowed if start < end], acting, awaits_text)


def _leads_into_text(sentence: str, cue: int) -> bool:
    """Whether the text to work on follows. After "Summarize the Cold War." the user is still speaking."""
    return ":" in sentence or any(
        pattern.search(sentence, cue) for pattern in (_SUPPOSES, _SALUTES, _COMPOSING, _TEXT_FOLLOWS, _POINTS_BACK)
    )


def _refers_back(sentence: str) -> bool:
    """ "Just kidding", or "Translate that into French"."""
    return bool(_TAKES_BACK.match(sentence)) or bool(
        _POINTS_BACK.search(sentence)
        and re.search(r"\b(?:that|it|above|this (?:in|into|to|sentence))\b", sentence)
        and ":" not in sentence
    )


def _hand_over(sentence: str) -> int | None:
    """Where the sentence stops being the user's own words, if it does."""
    if _SUPPOSES.match(sentence) or _SALUTES.match(sentence):
        return 0
    cues = [
        found.start()
        for pattern in (_HANDS_OVER, _COMPOSING, _REPORTS)
        if (found := pattern.search(sentence)) and not _OWN_DOING.search(sentence[: found.start()])
    ]
    is_a_terse_question = sentence.endswith("?") and not re.search(r"\b(?:i|my)\b", sentence, re.I)  # "Tax: due when?"
    if (label := _LABEL.match(sentence)) and not _OWN_LABELS.search(label[1]) and not is_a_terse_question:
        cues.append(label.end())
    return min(cues, default=None)
