"""Patterns for the parts of an English object that remembering and forgetting share."""

import re

from language.phrases import any_of

COURTESY = any_of("""
    please, pls, thanks, thank you, for me, ok, okay, will you, would you, now, right now, too, as well, completely
    entirely, permanently, forever, for good, any ?more, for (?:later|next time|the future|future reference), altogether
    from now on, going forward, (?<=this )about me, (?<=that )about me
""")
NEXT_REQUEST = re.compile(
    r"(?:[,;]|,? (?=and|but|then))(?= ?(?:(?:and|but|then|also|please) ){0,3}"
    + any_of("forget, remember, delete, erase, don'?t forget, can you, could you, tell me, give me, show me")
    + r"\b)"
)

YOUR_MEMORY = any_of("""
    (?:your |the |my )?(?:long[- ]term )?memor(?:y|ies), your (?:records|notes|mind|database), my profile
""")
_EARLIER = any_of(r"just now, earlier, before, previously, yesterday, last \w+, so far, today, above, a \w+ ago")
I_SAID = (
    r"i(?:'ve| have)? (?:just |ever |even )?(?:said|told you|mentioned|shared|wrote|typed|gave you|sent)"
    rf"(?: to you| with you)?(?: {_EARLIER})?"
)
RECORD = any_of("""
    memory, memories, facts?, information, info, details?, data, notes?, part, bit, thing, stuff, mentions?, records?
""")
JUST_SAID = re.compile(
    "(?:about )?"
    + any_of(f"""
        (?:all (?:of )?)?(?:that|this)(?: one| (?:last )?(?:message|{RECORD}))?(?: {I_SAID})?
        (?:what|the last thing) {I_SAID}, everything i just (?:said|told you), (?:that )?{I_SAID} (?:that|this|it)
        (?:my|the) (?:last|previous) (?:message|statement|thing|remark), the above
    """)
)
# "Remember this: …", "Don't save this, but …"
INTRODUCES = re.compile(
    rf"(?: (?:this|that|these|the following)(?: {RECORD}| down)?(?: {COURTESY})?)?(?: ?(?::|[—–]|- )|, but\b)\s*"
)

FIRST_PERSON = re.compile(r"(?:i|im|my|we|our)\b")
_FINITE_VERB = any_of("""
    is, isn't, are, aren't, was, were, has, have, will, can't, cannot, doesn't, don't, lives?, works?, likes, loves?
    hates?, prefers?, needs?, starts?, ends?, closes?, opens?, expires?, goes, falls?, takes?, comes?
    eats?, owes?, gets?
""")
STATEMENT = re.compile(rf"(?:(?!(?:i|we|you|when|where|that|which|who)\b)\S+ ){{1,6}}?{_FINITE_VERB}\b")
# After "that", these show it to begin a clause, and not to point at a thing as in "that trip".
BEGINS_CLAUSE = re.compile(
    r"(?:the|a|an|his|her|their|every|on|in|at|if|when|he|she|they|there|\w+'s) \S+ \S"
    r"|\w+ (?:(?!(?:i|we|you)\b)\w+ )?\w+(?:ed|[^s\W]s) (?!(?:i|we|you)\b)\S"
)
