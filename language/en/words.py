"""Small words of English, in lower case."""

STOP_WORDS = """
    a about after again all also am an and any are as at be because been before being between both but by can could
    did do does doing done during each for from had has have having he her here hers herself him himself his how i if
    in into is it its itself just me might mine more most much must my myself no nor not of off on once only onto or
    other our ours ourselves out over own s shall she should so some such t than that the their theirs them themselves
    then there these they this those through to too under until up us very was we were what when where which while who
    whom whose why will with would you your yours yourself
"""
"""They say nothing of a text's subject."""
IRREGULAR_FORMS = """
    become became|begin began begun|break broke broken|bring brought|build built|buy bought|catch caught
    |choose chose chosen|come came|dig dug|draw drew drawn|drink drank drunk|drive drove driven|eat ate eaten
    |fall fell fallen|feed fed|feel felt|fight fought|find found|fly flew flown|forget forgot forgotten
    |freeze froze frozen|get got gotten|give gave given|go went gone goes|grow grew grown|hang hung|hear heard
    |hide hid hidden|hold held|keep kept|know knew known|lead led|learn learnt|leave leaves left|lend lent
    |lose lost|make made|mean meant|meet met|pay paid|ride rode ridden|run ran|say said|see saw seen
    |seek sought|sell sold|send sent|shoot shot|sing sang sung|sit sat|sleep slept|speak spoke spoken|spend spent
    |stand stood|steal stole stolen|swim swam swum|take took taken|teach taught|tell told|think thought
    |throw threw thrown|understand understood|wake woke woken|wear wore worn|win won
    |write wrote written
"""
"""What a stemmer can't join: each entry is a base form, then its irregular forms."""
ASIDES = """
    a actually ah also and anyway bad but by cheers correct false hello hey hi hm hmm i i'm important incorrect is isn't
    it it's joke joking just kidding lie lied mind mistake more my never nevermind no nope not note now oh ok okay on
    one oops please right second so sorry thank thanks that that's the thing this thought thoughts true typo uh um wait
    was wasn't way well whoops wrong yeah yes you
"""
"""A text of these alone has no content."""
REGRETS = (
    r"(?:i )?(?:really )?(?:should(?:n'?t| not| never) (?:have|of|ve)|shouldn'?t'?ve|did(?:n'?t| not) mean to"
    r"|wish i had(?:n'?t| not)|regret) "
    r"(?:told|tell|telling|said|say|saying|mention|shar|sent|send|typ|writ|past)\w*(?: (?:you|u|any of|all))*"
    r"(?: (?:that|this|it))?|\b(?:it|that)(?:'?s| is| was)(?: too| a bit| kinda)? (?:personal|private)|\btmi\b"
    r"|overshar\w+|wrong (?:chat|window)"
)
"""They say no more than that the last message should not have been sent."""
YES = (
    r"(?:yes|yeah?|yep|yup|ya|aye|mhm|correct|right|exactly|indeed|sure|absolutely|definitely|certainly|true"
    r"|that(?:'s| is) (?:right|correct)|of course|i (?:am|do|have)|very much)\b(?!'t| not\b| no\b| never\b)"
)
NO = r"(?:no|nope|nah|not|never|used to|i(?: am|'m| do) not|i don't)\b"
