"""Reads the files that `tiermem import` takes.

`container` takes the file apart, `formats` tells whose pieces those are, and that format's module turns them into the
records of a Tiermem export. A record's id comes from its source, so the server takes it once.
"""
