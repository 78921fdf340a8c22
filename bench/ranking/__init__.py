"""Measures the ranker offline on labelled conversations, and fits its weights."""
