"""The servicers. Each takes a connection or the write lock, and calls one function."""
