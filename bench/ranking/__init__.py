"""Measures the ranker offline on labelled conversations, and fits its weights.

    python -m bench.ranking DATA         # recall by search, inside a context, and with no vectors
    python -m bench.ranking DATA --fit   # also cross-validates by user, and prints the weights for weights.py

`DATA/retrieval/` holds any of `locomo`, `realtalk`, `prefeval` and `memdaily` as `.jsonl`. A line is one user:
`messages: [{id, session, speaker, text, time}]` and `questions: [{text, evidence, kind}]`. Files of `{text}` lines in
`DATA/no-memory/` measure how often an unrelated message brings episodes. No server is needed.
"""
