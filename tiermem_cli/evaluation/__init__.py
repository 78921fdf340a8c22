"""`tiermem eval`: evidence recall on a file of conversations.

`conversations` reads the file, `trial` plays it through a gateway, and `scoring` is the arithmetic.
"""
