"""What keeps a busy gateway fair and quick: permits for calls, a queue for searches, and rate limits."""
