"""The `tiermem` command: it runs the services, together or apart, and calls a running cluster as any client does."""
