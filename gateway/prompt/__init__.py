"""Pure functions from memories and recent turns to the text of a prompt, and from a reply to what the user sees."""
