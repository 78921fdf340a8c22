"""`tiermem demo`."""
