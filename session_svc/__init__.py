"""The recent turns of each session, as typed, until their TTL. It is the only owner of Redis, and calls nobody."""
