"""The format of POST /v1/chat/completions."""
