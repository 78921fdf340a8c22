"""Calls to an OpenAI-compatible chat model."""
