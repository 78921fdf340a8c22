"""Turns a readable list of phrases into a pattern."""


def any_of(listing: str) -> str:
    """Commas and line breaks divide the entries. Each may be a small pattern, and the longest is tried first."""
    entries = [entry.strip() for entry in listing.replace("\n", ",").split(",") if entry.strip()]
    return f"(?:{'|'.join(sorted(entries, key=len, reverse=True))})"
