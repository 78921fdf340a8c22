"""Who is calling and what they may do: keys, tokens, links, sessions and roles."""
