"""The format of POST /v1/responses."""
