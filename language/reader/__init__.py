"""The trained reader: a small tagger that marks the values of facts, and people's names, in English and Chinese.

`training/` makes the files in `model/`, and says how.
"""
