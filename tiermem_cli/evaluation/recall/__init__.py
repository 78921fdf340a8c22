"""Evidence recall on conversations.

`conversations` reads a line, `trial` plays it through a gateway, and `scoring` is the arithmetic.
"""
