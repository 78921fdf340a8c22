"""Candidate facts, which a user confirms and a reviewer approves."""
