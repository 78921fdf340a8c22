"""Decides which tiers of memory a turn needs. It stores nothing and calls no other service; only the `llm`
classifier calls a model."""
