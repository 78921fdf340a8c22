"""Whether two values of one predicate can hold side by side."""
