"""Merges the records of an export into a user's memory. Nothing in them is trusted, and each is taken at most once."""
