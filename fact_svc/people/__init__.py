"""The people in a user's memory: their profiles, their relationships, and the events that they took part in."""
