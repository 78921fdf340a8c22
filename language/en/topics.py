"""The words by which people name, in English, what is remembered of them. `language/topics.py` reads them."""

CUES = {
    "city": r"""
        liv(e|es|ed|ing)(?= (in|at|on|near|now|and|these)\b|\W*$|,), resid(e|es|ing|ence), (?<!mail )address, city, town
        location, located, based( in)?, moved? to, home(?=\W*$| is| and), whereabouts, where(?= i am$| i stay)
    """,
    "hometown": r"""
        home ?town, (come|comes|came|am|is|i'm|originally) from, from(?=\W*$), grew up, birthplace, place of birth
        where(?= (\w+ ){1,3}born)
    """,
    "born": "born",
    "birthday": r"birthday, bday, birth ?date, date of birth, dob, when(?= (\w+ ){1,3}born)",
    "age": "age, aged, how old, years? old",
    "name": "(first |last |full |real |sur|nick)?name, named, called",
    "employer": r"""
        employers?, company, workplace, place of work, employed, (where|who)(?= (\w+ ){1,3}works?\b), works? (at|for)
    """,
    "occupation": "occupation, profession, job title, works? as, for a living, what i do$",
    "job": "jobs?, career, employment( history)?, work(s|ed|ing)?(?! out)",
    "education": "education, degree, stud(y|ied|ies|ying), graduated, school, university, college",
    "marital_status": "marital status, relationship status, love life",
    "diet": "diet, dietary( (restriction|preference|requirement|need)s?)?, eating habits",
    "reply_style": "(reply|response|answer|writing) (style|format|preferences?), repl(y|ies), answers?, responses",
    "budget": "budget, spending limit",
    "money": "finances, financial( situation)?, money",
    "risk_tolerance": "risk (tolerance|appetite|profile|preference)",
    "dislikes": """
        (don'?t|doesn'?t|do not|does not) (really )?(like|enjoy|love), dislikes?, hates?, loathe, can'?t stand
        not a fan
    """,
    "avoids": "(don'?t|doesn'?t|do not|can'?t|cannot|never) (eat|drink), avoids?",
    "favorite": "favou?rites?",
    "likes": """
        (?<!would )(?<!'d )(?<!thing )likes?, liked, liking, (?<!would )(?<!'d )loves?, loved, adores?
        enjoys?, prefers?, preferences?, fan( of)?, fond of, (i'?m|you're) into, hobby, hobbies, interests?
        interested, tastes?( in)?, lover, addict(ed)?, obsess(ed|ion)
    """,
    "allergy": "allerg(y|ies|ic|ens?), intoleran(t|ces?)",
    "health": "health( (history|records?))?, medical( (history|records?))?",
    "illness": """
        (health|medical) (condition|issue|problem|matter)s?, conditions?, illness(es)?, diseases?, diagnos(is|es|ed)
        suffers? from, mental health
    """,
    "pet": "pets?, animals",
    "owns": "owns?, bought, belongings, possessions",
    "skill": "skills?, good at",
    "habit": "habits?, routines?",
    "goal": "goals?, plans?, planning, aims?, dreams?, ambitions?, wants? to",
    "constraint": "constraints?, restrictions?",
}
ONE_OF_MANY = "allergy, allergen, intolerance, condition, illness, disease, diagnosis, pet, hobby, skill, habit, goal"
"""Such a cue means one fact, where its plural means them all."""
EVERY = "all, any, every, everything, anything, whatever, both"

SYNONYMS = """
    salary income earn earnings wage paycheck, trip travel vacation holiday, car vehicle drive, bike bicycle, dog puppy
    cat kitten, flat apartment, movie film, color colour, food dish meal cuisine, book novel, drink beverage
    medication medicine meds pill prescription prescribed, married marriage, divorce divorced, pregnant pregnancy
    diabetes diabetic, epilepsy epileptic, asthma asthmatic, afraid scared fear phobia, phone mobile cellphone telephone
    email mail, smoke smoker, fight argue argument row
"""
PAST = "used to, old, former, previous, previously, lived, worked"
NEGATIONS = r"not, never, no longer, cannot, \w+n't"
FIRST_PERSON = "i, im, ive, my, me, mine, myself, we, our, as an?"
SECOND_PERSON = "you, your, yours, youre"
THIRD_PERSON = "he, she, they, his, her, their"
SUPPOSES = "if, suppose, imagine, pretend, wish, translate"
POSSESSES = "i have, i'?ve got, i had, i take, i'?m on"
"""As in "I have a cat", which is not about liking cats."""
OFTEN = r"every \w+, always, usually, daily, often, never, can'?t live without, as usual"
ASKS_OF_SELF = r"""
    (?:what|which)(?: \w+)? (?:do|did|don'?t|can) i (?:\w+ )?(?:like|love|enjoy|hate|dislike|prefer)
    (?:know|remember|learned|learnt|stored|have|tell me)(?: \w+)? (?:about|on) (?:me|myself), who am i, describe me
    (?:what(?:'?s| is| are| were)|list|of|remember|know) my
    (?:hobbies|interests|likes|dislikes|fav\w*|goals?|skills|habits)
    how old am i, what am i into, what have i told you
"""
"""The answer is made of what is known about the user."""
MEDICINE = "meds, medications?, medicines?, pills?, tablets?, prescriptions?, drugs?"
TAKES = "takes?, taking, on, prescribed"
POINTS_BACK = "it, its, he, she, they, his, her, their, that, this"
"""A sentence that opens with one goes on about the one before."""

STOP_WORDS = """
    a an the i im ive me my mine myself we us our you your he she it its they his her their this that these those user
    am is are was were be been being have has had having do does did got get gets will would can could s m d ve ll re t
    of to in on at by for with from into about as and or but so than what where when which who whom how why there here
    very really quite much lot just also too still now currently current actually always usually all any some kind sort
    thing things stuff fact facts info information detail details memory note said say told tell mentioned mention data
    regarding related earlier please exact hi hello hey everything anything whatever both every know conversation chat
"""
LIGHT_VERBS = "eat drink play watch listen go use take drive speak keep make"
"""A value may be given with or without one: "I like drinking tea" is likes=tea."""
CATEGORIES = "music food cuisine movie film book game sport language"
"""Or with one of these nouns: "I like jazz music" is likes=jazz."""

GENERIC = """
    type stage chronic acute severe mild high low bad lower upper left right blood pressure pain back knee heart disease
    disorder syndrome condition problem problems attack attacks deficiency tablets pills daily major social general
    new north south east west san santa los las saint city town upon port fort lake united national first royal state
    ltd inc llc plc corp company group bank hospital school university college academy institute council department
    logistics systems solutions services technologies labs studio high primary degree master masters bachelor phd of the
    and dog cat puppy kitten called named mr mrs ms dr
"""
"""Such a word of a name or an illness gives nothing away by itself."""
EVERYDAY_NAMES = """
    bath reading nice split mobile derby sale hope hull cork phoenix buffalo turkey china jersey wells deal may will
    mark rose bill grace joy faith pat sue rob art dawn drew frank jack max summer april june ray sky amber holly ivy
    apple amazon shell target next boots gap meta square slack zoom visa orange oracle uber biscuit pepper ginger
    cookie coco mango peanut olive honey bear shadow lucky buddy ash stroke
"""
"""In lower case, one of these is an ordinary word, unless a preposition of place or a word of naming leads to it."""
LEADS_TO_A_NAME = "in, at, from, near, left, joined, called, named, i'?m, name'?s, name is, my, had an?"
FOLLOWS_A_VERB = "i, you, it, we, they, he, she, the, this, that, my, to, a"
MEDICAL = (
    "(?:itis|osis|iasis|emia|etes|epsy|oma|ism|phrenia|algia|pno?ea|oid|xia|pathy)$"
    "|^(?:bipolar|cancer|asthma|depression|anxiety|migraines?|eczema|dementia|crohn|parkinson|alzheimer|co?eliac|insulin)"
)
"""One word of an illness's name that tells of it alone."""
