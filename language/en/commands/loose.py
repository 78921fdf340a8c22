"""The words of a loose request to forget, in English. `language/commands/loose.py` reads them."""

from language.phrases import any_of, whole

_YOU = "(?:you|u)"
_FORGET = "(?:forget|froget|foget|forgett|forgte|fogret|unlearn)"
_ERASE = "(?:delete|delet|erase|wipe|remove|scrub|purge|clear|get rid of|ditch|drop)"
_KEEP = "(?:remember(?:ing)?|stor(?:e|ing)|sav(?:e|ing)|keep(?:ing)?|know(?:ing)?)"
_MEMORY = "(?:yo?u?r|ur|the) (?:memory|memories|records|notes|brain)"

_POLITE = whole(
    any_of(f"please, pls, plz, kindly, (can|could) {_YOU}, {_YOU} (can|may|should), i (want|need) {_YOU} to")
)
_LEAD = rf"^(?:(?:{_POLITE}|just|now|ok|okay|oh|oops|so|and|also|actually|hey|maybe|ugh|go ahead and) )*"

PLAIN = whole(
    any_of(f"""
        {_ERASE} ~ (from|out of|off) {_MEMORY}, (rather|prefer)( that| if)? {_YOU} (didn'?t|did not|not|don'?t) {_KEEP}
        {_YOU} (don'?t|do not|didn'?t) (need|have) to {_KEEP}, {_YOU} (shouldn'?t|should not) (be )?{_KEEP}
        (don'?t|do not) want {_YOU} (to )?{_KEEP}, pretend (that )?i (never|didn'?t) (told|tell|said|say|mention(ed)?)
        why do {_YOU} still {_KEEP}, {_LEAD}(don'?t store|do not store|stop remembering|stop storing)
        (wish i had(n'?t| not| never)|should(n'?t| not| never) (have|of)|regret) (told|telling) {_YOU}
    """)
)
"""It can only be about the assistant's memory."""
EDITS = rf"{_LEAD}{_ERASE}\b"
"""It may be about a text in hand."""
BARE = rf"{_LEAD}{_FORGET} "
"""It may only set a subject aside."""

CLAUSE_END = (
    r"[,;:.!?]+(?:\s|$)| - | (?:because|cos|cuz|since|so|but) | (?=turns out|(?:that'?s|it'?s|its) (?:\w+ )?\w+$)"
    r"| (?=(?:she|he|they) (?:would|does|do|did|is|was|has|asked))| (?=(?:please|pls|can (?:you|u)) \w)"
)
CHANGES_SUBJECT = r"[,.]? (?:and )?(?:btw|by the way|anyway|unrelated)\b[, ]*"
NO_REQUEST = whole(
    any_of(r"""
        for now, for (a|the|this) \w+, for today, for once, this time, temporarily, imagine, act as, how (do|to|can)
        instead, (from|in|on|off) (the|this|that|my|our) (?!memory|memories|records|notes)\w+, (he|she|they) (said|says)
        instructions?, prompts?, rules, questions?, drafts?, code, paragraphs?, sentences?, lines?, words?, versions?
        that you are, and pretend, asked, exist, first, second, third, last, other, options?, ideas?, columns?, rows?
        comments?, keys
        if, when i, whenever, devices?, networks?, memory of the, from memory
    """)
)
MOVES_ON = (
    r"^(?:and )?(?:just|let'?s|give|tell|show|help|write|make|use|try|find|go|do|focus|recommend|suggest|add|keep|put"
    r"|what'?s?|how|which|who|can|is|i (?:want|need|'?d like))\b"
)
REQUEST_WORDS = whole(
    any_of(f"""
        {_POLITE}, {_FORGET}, {_ERASE}, (from|out of|off) {_MEMORY}, i'?d (rather|prefer), pretend
        why do {_YOU} still \\w+
        ((didn'?t|did not|don'?t|do not|shouldn'?t|should not|not|never|stop) )?((need|have) to )?{_KEEP}
        (i )?(really )?(wish i had(n'?t| not| never)|should(n'?t| not| never) (have|of)|regret)
        (i )?((never|didn'?t) )?(told|tell|telling|said|say|mention(ed)?)( {_YOU})?
        (i )?(don'?t|do not) want {_YOU}( to)?
        (i )?(never|don'?t) want to (hear|talk|think), again, any ?more, you, u, ur, ugh, oops, ok, okay, hey, him
        them, thx
        thanks, lol, go ahead, turns out, maybe, oh, private, personal, thats, whole, part, bit
    """)
)
OF_THE_USER = r"\b(?:about|on) (?:me|myself)\b"
OF_A_MATTER = "(?:everything|anything|all) (?:about|on) "
