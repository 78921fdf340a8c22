"""Trains the local reader. It is no part of an installed Tiermem."""
