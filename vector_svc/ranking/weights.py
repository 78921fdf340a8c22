"""What each signal adds to a score. A point more makes a row e times as likely to be the answer."""

# `python -m bench.ranking DATA --fit` prints these.
FITTED = {
    "words": 3.02,
    "words_for_a_list": -1.75,
    "words_all_found": 1.28,
    "words_introduced": 0.78,
    "words_of_question": 0.3,
    "meaning": 1.86,
    "meaning_alone": 3.13,
    "meaning_nearby": 4.19,
    "meaning_of_question": 1.88,
    "repeats_previous": -1.36,
    "follows_a_hit": 1.26,
    "speaker": 2.71,
    "date": 4.62,
    "time_wanted": 1.29,
    "name_wanted": 0.92,
    "has_date": 0.36,
    "has_name": 0.37,
    "first_person": 0.6,
    "asks": -0.28,
    "length": 0.31,
    "opening": 1.06,
}

# No public set looks up bare words, has facts that were replaced, or asks for a whole profile.
CHOSEN = {
    "exact": 4.0,
    "outdated": -1.0,
    "profile": 10.0,
}

WEIGHTS = FITTED | CHOSEN
