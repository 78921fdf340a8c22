"""Benchmarks. They take the folder of the evaluation sets as an argument, and are no part of the package."""
