"""Measures the ranker offline on labelled conversations, and fits its weights.

    python -m bench.ranking DATA         # recall by search, inside a context, and with no vectors
    python -m bench.ranking DATA --fit   # also cross-validates by user, and prints the weights for weights.py

`DATA/retrieval/` holds any of the sets that `__main__.py` names, as `.jsonl`. A line is one user, with
`messages: [{id, session, speaker, text, time}]`, which may have a `role`, and `questions: [{text, evidence, kind}]`.
Files of `{text}` lines in `DATA/no-memory/` measure how often an unrelated message brings episodes.
No server is needed, and `TIERMEM_EMBEDDING_*` choose the model.
"""
