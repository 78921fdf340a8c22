"""Tiermem beside mem0 on the same conversations, and how its search bears growth. `make bench DATA=FOLDER` runs it."""
