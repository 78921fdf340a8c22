"""Stored messages and their sessions."""
