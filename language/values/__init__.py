"""Whether two values of one predicate are the same, and whether they can hold side by side."""
