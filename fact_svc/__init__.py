"""The source of truth: tenants and keys, messages, facts, the change log and jobs.

It owns the PostgreSQL schema `tiermem`, redacts every text before writing it, and calls no other service.
"""
