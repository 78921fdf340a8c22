"""Reads the files that users bring: memories to import, and catalogues. It calls no server."""
