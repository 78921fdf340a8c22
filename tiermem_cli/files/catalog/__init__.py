"""Reads the products of a shop's export, for `tiermem catalog import`.

A file gives rows (`sources`), a row gives a listing (`layouts`), and a product is its listing with its variants.
"""
