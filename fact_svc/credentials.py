"""The two kinds of credential: keys, which are stored hashed, and users' tokens, which are signed and not stored."""

import hashlib
import hmac
import secrets
from datetime import datetime
from typing import NamedTuple

import jwt

from fact_svc.database import Database

_ALGORITHM = "HS256"


def new_secret() -> str:
    return f"tm_{secrets.token_hex(24)}"


def hashed(secret: str) -> bytes:
    """Keys are long and random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).digest()


class Token(NamedTuple):
    id: str
    key_id: str
    """The key that made it, and that it goes with."""
    owner_id: int
    """Erasure retires this, so that the token can't reach a later user of the same id."""
    expires_at: float


class TokenSigner:
    def __init__(self, bootstrap_key: str, salt: bytes) -> None:
        self._key = hmac.digest(salt, bootstrap_key.encode(), "sha256")

    def sign(self, key_id: str, owner_id: int, expires_at: datetime) -> str:
        claims = {"jti": secrets.token_hex(6), "key": key_id, "sub": str(owner_id), "exp": expires_at.timestamp()}
        return jwt.encode(claims, self._key, _ALGORITHM)

    def read(self, credential: str) -> Token | None:
        """None unless it is a token of ours. Its expiry is for the caller to check, by the service's clock."""
        if "." not in credential:
            return None
        try:
            claims = jwt.decode(credential, self._key, [_ALGORITHM], {"verify_exp": False})
        except jwt.InvalidTokenError:
            return None
        return Token(claims["jti"], claims["key"], int(claims["sub"]), claims["exp"])


async def install_bootstrap_key(database: Database, secret: str, now: datetime) -> TokenSigner:
    """It takes the place of the one before, and ends every token that was made until then."""
    async with database.transaction(now=now) as db:
        await db.run("add_default_tenant")
        await db.run("set_bootstrap_key", secret_hash=hashed(secret))
        return TokenSigner(secret, (await db.value("installation_salt")).bytes)
