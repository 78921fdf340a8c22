"""What each signal adds to a score. A point more makes a row e times as likely to be the answer."""

# `python -m bench.ranking DATA --fit` prints these.
FITTED = {
    "words": 1.53,  # BM25 of the passage and the turns around it, scaled so that a vague match stays small
    "words_for_a_list": -0.99,  # the same when a list is wanted, whose items are spread over many sessions
    "words_all_found": 2.02,  # how much of the query stands in or next to the passage
    "words_introduced": 1.16,  # query words that the four turns before did not have
    "words_of_question": 1.18,  # the keyword match of the question that the user answers in it
    "words_recalled": 1.96,  # its own BM25, when users ask about their past
    "meaning": 1.6,  # its cosine, on a scale from the user's average to the best
    "meaning_alone": 3.21,  # its cosine, if it is in no conversation
    "meaning_nearby": 2.68,  # the best cosine among it and the turns around it
    "meaning_of_session": 2.43,  # the best cosine in its conversation
    "stands_out": 7.04,  # its cosine over its conversation's mean, when help is wanted: an aside may be what matters
    "commonplace": -4.25,  # its cosine to the user's mean message, which is near every query
    "repeats_previous": -0.67,  # its cosine to the turn before: an echo has no news
    "follows_a_hit": 1.11,  # the first pass ranked one of the two turns before it high
    "speaker": 2.91,  # it is from, or names, the speaker whom the query is after
    "long_reply": -0.88,  # it has many words to match, and few of them about the user
    "date": 4.48,  # it was said at about the time asked about, or its own words point there
    "time_wanted": 1.08,  # the query asks when, and the passage has a time
    "name_wanted": 1.34,  # the query asks who, where or which, and the passage has a name
    "amount_wanted": 1.57,  # the query asks how many or how much, and the passage has a number
    "taste": 2.99,  # a request for advice raises facts, and what the user said that they like, avoid or need
    "instruction": 10.55,  # its cosine, when help is wanted and it says how to give that: "always name the source"
    "has_time": 0.27,  # this and the next four tell a turn with news in it from small talk
    "first_person": 0.6,
    "asks": -0.2,
    "length": 0.54,
    "opening": 1.11,
}

# The sets have no lookup of bare words, no replaced fact, no request for a profile, and few questions about others.
CHOSEN = {
    "exact": 4.0,  # a query of bare words puts the passage that has them before its neighbours
    "spoken_of": 3.0,  # it names the one whom the query is about, who never speaks
    "outdated": -2.0,  # a message whose fact was replaced, if the query asks how things stand now
    "profile": 10.0,  # "What do you know about me?" puts facts first
}

WEIGHTS = FITTED | CHOSEN
