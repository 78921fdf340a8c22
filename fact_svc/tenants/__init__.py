"""Tenants and their users: policy, consent and erasure."""
