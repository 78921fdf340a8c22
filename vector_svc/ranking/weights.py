"""What each signal adds to a score. A point more makes a row e times as likely to be the answer."""

# `python -m bench.ranking DATA --fit` prints these.
FITTED = {
    "words": 0.5,
    "words_nearby": 0.6,
    "words_in_window": 2.6,
    "words_introduced": 0.6,
    "words_in_question": 0.54,
    "phrase": 0.23,
    "meaning": 0.0,
    "meaning_rel": 2.2,
    "meaning_alone": 3.31,
    "meaning_of_question": 1.68,
    "meaning_of_session": 3.6,
    "speaker": 2.58,
    "date": 4.97,
    "time_wanted": 1.22,
    "name_wanted": 1.1,
    "has_date": 0.37,
    "has_name": 0.38,
    "first_person": 0.48,
    "asks": -0.33,
    "length": 0.21,
    "opening": 1.2,
}

# No public set has facts that were replaced, or asks for a whole profile.
CHOSEN = {
    "outdated": -1.0,
    "profile": 10.0,
}

WEIGHTS = FITTED | CHOSEN
