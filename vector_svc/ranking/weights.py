"""What each signal adds to a score. A point more makes a row e times as likely to be the answer."""

# `python -m bench.ranking DATA --fit` prints these.
FITTED = {
    "words": 3.02,  # BM25 of the passage and the turns around it, scaled so that a vague match stays small
    "words_for_a_list": -1.75,  # the same when a list is wanted, whose items are spread over many sessions
    "words_all_found": 1.28,  # how much of the query stands in or next to the passage
    "words_introduced": 0.79,  # query words that the four turns before did not have
    "words_of_question": 0.29,  # the keyword match of the question that the passage answers
    "meaning": 1.85,  # its cosine, on a scale from the user's average to the best
    "meaning_alone": 3.14,  # its cosine, if it is in no conversation
    "meaning_nearby": 4.21,  # the best cosine among it and the turns around it
    "meaning_of_question": 1.88,  # the cosine of the question that it answers
    "repeats_previous": -1.36,  # its cosine to the turn before: an echo has no news
    "follows_a_hit": 1.25,  # the first pass ranked one of the two turns before it high
    "speaker": 2.71,  # it is from, or names, the speaker whom the query is after
    "date": 4.62,  # it was said at about the time asked about, or its own words point there
    "time_wanted": 1.28,  # the query asks when, and the passage has a time
    "name_wanted": 0.92,  # the query asks who, where or which, and the passage has a name
    "has_date": 0.36,  # this and the next five tell a turn with news in it from small talk
    "has_name": 0.37,
    "first_person": 0.61,
    "asks": -0.28,
    "length": 0.31,
    "opening": 1.06,
}

# The sets have no lookup of bare words, no taste buried in a chat, no replaced fact and no request for a profile.
CHOSEN = {
    "exact": 4.0,  # a query of bare words puts the passage that has them before its neighbours
    "taste": 2.0,  # a request for advice raises facts, and what the user said that they like, avoid or need
    "outdated": -1.0,  # a message whose fact was replaced
    "profile": 10.0,  # "What do you know about me?" puts facts first
}

WEIGHTS = FITTED | CHOSEN
