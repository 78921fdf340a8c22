"""A user's memory as every service sees it: the vocabulary, the policy, and reads and writes that follow them."""
