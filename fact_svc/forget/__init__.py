"""Forgetting: what must go, and its removal in one transaction."""
