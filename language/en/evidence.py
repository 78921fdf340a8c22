"""What a sentence of a wordy message must have, or must not, for a doubtful value to be a fact. In lower case."""

from language.phrases import any_of, whole

NEEDED = {
    "health": r"""
        i (\w+ )?(have|had|has|get|got|take|am|was), i'?ve, i'?m (?!(look|think|try|plan|interest|consider)\w*)\w+
        suffer\w*, diagnos\w+, chronic, condition, disease, disorder, syndrome, medic\w+, prescri\w+, doctor, dr, pains?
        symptoms?, injur\w+, treat\w+, flare\w*, manag\w+, because of, due to, someone with, living with, bad, dodgy
        \w+(itis|osis|emia|algia), diabet\w+, asthma\w*, migraines?, anxiety, eczema, adhd, blood pressure, cholesterol
    """,
    "employer": r"""
        work(s|ed|ing)?, job, employ\w+, company, firm, hired, join\w*, start\w*, boss, manager, colleagues?, office
        shifts?, teach\w*, role, position, intern\w*, team, i'?m (a|an|at|with|the), i am, as an?, been (at|with), run
    """,
    "city": r"""
        liv(e|es|ed|ing), based, mov(e|ed|ing), relocat\w+, home, here, from, settled, resid\w+, local, native
        (i'?m|we'?re|i am|we are|been) in, flat, apartment, house, place, city, town
    """,
    "name": r"name, call\w*, i'?m, i am, this is, it'?s, here, go by, sign\w*, regards, thanks, cheers",
    "budget": r"""
        budget\w*, spend\w*, afford, max\w*, limit, cap, tops, at most, up to, under, aside, no more than, only have
        keep\w*, hold\w*, stick, spare, allow\w*
    """,
    "risk_tolerance": r"risk\w*, invest(or|ments?)?, portfolio, savings, stocks?, funds?, money, los(e|ing|s)",
    "skill": r"""
        i (can|know|speak|play|do|code|write|teach), good at, experience\w*, skill\w*, fluent, years?, expert\w*, level
        proficient, trained, certified, qualified, learn(ed|t), taught, comfortable, familiar, been \w+ing, background
    """,
    "constraint": r"""
        no, not, \w+n't, cant, dont, cannot, never, only, without, must, avoid\w*, limit\w*, unable, need\w*
        ha(ve|s) to, wheelchair, tight, small, tiny
    """,
}
"""By predicate."""
_NOT_YET = """
    thinking (of|about), meaning to, i'?ll, i will, consider(ing)?, planning to (buy|get|use|check)
    i'?d (like|love) to, looking (for|into|at), wondering
    (can|could|would) you, do you (have|know|think), how (can|do|should) i
"""
_OF_A_REPLY = "(like|love) (the (idea|sound|look)s? of|how|that|your|these|those|the suggestion)"
RULES_OUT = {"goal": _NOT_YET, "likes": f"{_NOT_YET}\n{_OF_A_REPLY}"}
"""By predicate, and before the value in its clause."""
CUT_OFF = whole(any_of("a, an, the, my, our, your, of, to, by, and, or, with, into, for, from, per")) + "$"
"""The end of a value that the reader has left in the middle."""
SAYS_NOTHING = any_of("""
    new, old, current, other, more, smaller, bigger, one, two, three, few, daily, weekly, per (day|week|month|year)
    (mon|tues|wednes|thurs|fri|satur|sun)days?, sound, idea, events?, things?, stuff, go, get, make, do, in
""")
"""A whole value that names no thing."""
