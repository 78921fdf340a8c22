"""What each signal adds to a score. A point more makes a row e times as likely to be the answer."""

# `python -m bench.ranking DATA --fit` prints these.
FITTED = {
    "words": 3.02,
    "words_for_a_list": -1.75,
    "words_all_found": 1.28,
    "words_introduced": 0.79,
    "words_of_question": 0.29,
    "meaning": 1.85,
    "meaning_alone": 3.14,
    "meaning_nearby": 4.21,
    "meaning_of_question": 1.88,
    "repeats_previous": -1.36,
    "follows_a_hit": 1.25,
    "speaker": 2.71,
    "date": 4.62,
    "time_wanted": 1.28,
    "name_wanted": 0.92,
    "has_date": 0.36,
    "has_name": 0.37,
    "first_person": 0.61,
    "asks": -0.28,
    "length": 0.31,
    "opening": 1.06,
}

# The sets have no lookup of bare words, no taste buried in a chat, no replaced fact and no request for a profile.
CHOSEN = {
    "exact": 4.0,
    "taste": 2.0,
    "outdated": -1.0,
    "profile": 10.0,
}

WEIGHTS = FITTED | CHOSEN
