"""Reads the products of a shop's export, for `tiermem catalog import`."""
