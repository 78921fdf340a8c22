"""Tells a repeat of a message from a clash, without keeping anything that a secret in it could be guessed from."""

import hmac

_KEY_MARK_BYTES, _SECRET_BYTES = 4, 5


class Fingerprints:
    def __init__(self, secret: str) -> None:
        self._key = hmac.digest(secret.encode(), b"message content", "sha256")
        self._key_mark = hmac.digest(self._key, b"", "sha256")[:_KEY_MARK_BYTES]

    def of(self, content: str) -> bytes:
        return self._key_mark + hmac.digest(self._key, content.encode(), "sha256")[:16]

    def of_secret(self, secret: str) -> bytes:
        return hmac.digest(self._key, secret.encode(), "sha256")[:_SECRET_BYTES]

    def can_check(self, fingerprint: bytes) -> bool:
        """False for one that was made before the bootstrap key changed."""
        return fingerprint.startswith(self._key_mark)
