"""Spots a request to remember or to forget in a user's message, in English and Chinese.

Forgetting destroys data, so a doubtful request is no request. Each language looks for a verb in the user's own words
(`message`), and then asks two things: do the words before it make it an order, and is its object a memory?
"""
